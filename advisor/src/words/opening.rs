//! The sentences at the top of an answer.

use indexmap::IndexSet;
use sanderling_catalog::{list, units::Usd};

use super::{bills::cost_range, check, label, timings::millis};
use crate::{
    check::{Caveat, CheckStatus, WarningKind},
    evaluate::{Evaluation, Verdict},
    explain::Lead,
    inputs::Inputs,
    query::Query,
    score::Criterion,
    timing::Basis,
};

pub(super) fn headline(inputs: Inputs<'_>, ranked: &[&Evaluation<'_>]) -> String {
    let Some(first) = ranked.first() else {
        return "Nothing in this catalog meets every requirement.".to_owned();
    };
    let name = label(first);
    let cost = match (first.cost.low, first.cost.high) {
        (low, None) if low == Usd::ZERO => "with no known price".to_owned(),
        _ => format!("for {} a month", cost_range(first)),
    };
    let is_level = |other: &&&Evaluation<'_>| {
        other.verdict() == Verdict::Meets && other.score.total == first.score.total
    };
    let level = ranked.iter().filter(is_level).count();
    let result = match first.verdict() {
        Verdict::Meets if first.cost.high.is_none() && level > 1 => format!(
            "{level} offerings meet every requirement, and none has a full price to rank it by. \
             {name} is listed first, {cost}."
        ),
        Verdict::Meets => format!("{name} is the best fit, {cost}."),
        Verdict::Unproven => {
            let open =
                first.findings(CheckStatus::Unproven).map(|finding| check(inputs, first, finding).asked);
            let open = open.collect::<Vec<_>>().join("; ");
            format!(
                "Nothing is proved to meet every requirement. {name} comes closest, {cost}, with this unproven: {open}."
            )
        }
    };
    let has_incident =
        first.caveats.iter().any(|caveat| matches!(caveat, Caveat::Event(WarningKind::Incident, _)));
    result + if has_incident { " Read its reported incident first." } else { "" }
}

pub(super) fn why(query: &Query, first: &Evaluation<'_>, lead: &Lead<'_>) -> String {
    let name = &first.offering().name;
    let standing =
        if first.verdict() == Verdict::Meets { "meets every requirement" } else { "fails no requirement" };
    match *lead {
        Lead::OnlyOneRanked => format!("{name} is the only offering that {standing}."),
        Lead::OnlyOneProved => {
            format!("{name} is the only offering that is proved to meet every requirement.")
        }
        Lead::FewestUnproven => {
            format!("{name} {standing}, and has fewer unproven checks than any other offering.")
        }
        Lead::Tied(second) => {
            format!(
                "{name} {standing}, and is tied with {}: the evidence cannot tell them apart.",
                second.offering().name
            )
        }
        Lead::Criterion { runner_up, ours, theirs } => {
            format!("{name} {standing}, and {}.", advantage(query, (first, ours), (runner_up, theirs)))
        }
        Lead::TieBreak(second) => format!(
            "{name} {standing}; nothing that is scored separates it from {}, \
             so published rates, a measured start and the lowest certain cost decide.",
            second.offering().name
        ),
    }
}

fn advantage(
    query: &Query,
    (first, ours): (&Evaluation<'_>, &Criterion),
    (second, theirs): (&Evaluation<'_>, &Criterion),
) -> String {
    let (rival, name) = (&second.offering().name, &ours.name);
    match (ours.value, theirs.value) {
        _ if ours.is_preference => {
            format!("meets your preference for {name} better than the runner-up, {rival}")
        }
        (Some(ours), Some(theirs)) if name == "cost" => {
            let by = match ((1.0 - ours / theirs) * 100.0).round() {
                percent if !(1.0..100.0).contains(&percent) => String::new(),
                percent if second.cost.high == Some(second.cost.low) => format!("{percent}% "),
                percent => format!("up to {percent}% "),
            };
            format!(
                "costs {by}less than the runner-up, {rival} ({} against {})",
                cost_range(first),
                cost_range(second)
            )
        }
        (Some(ours), Some(theirs)) => {
            let timed = query.timed_criteria().into_iter().find(|(criterion, _)| criterion == name);
            let is_claim = |evaluation: &Evaluation<'_>| {
                timed
                    .and_then(|(_, operation)| evaluation.timings.best(operation))
                    .is_some_and(|timing| !timing.is_proof())
            };
            let figure =
                |ms, of| format!("{} {}", millis(ms), if is_claim(of) { "claimed" } else { "measured" });
            let (verb, ours, theirs) = (
                if is_claim(first) { "claims to be" } else { "is" },
                figure(ours, first),
                figure(theirs, second),
            );
            format!("{verb} faster to {name} than the runner-up, {rival} ({ours} against {theirs})")
        }
        _ if name == "cost" => format!("has a known price, which the runner-up, {rival}, does not"),
        _ => format!("has a known time to {name}, which the runner-up, {rival}, does not"),
    }
}

pub(super) fn notes(inputs: Inputs<'_>, ranked: &[&Evaluation<'_>]) -> Vec<String> {
    let (query, day, mut notes) = (inputs.query, inputs.day, Vec::new());
    if query.weights.is_empty() {
        notes.push("No weights were given, so cost leads the ranking.".to_owned());
    }
    if query.evidence.vendor_claims {
        notes.push("Vendors' own latency figures are accepted as proof, as the query allows.".to_owned());
    }
    if day != inputs.knowledge.today {
        notes.push(format!(
            "Facts and prices that carry no dates of their own are taken to hold on {day} too."
        ));
    }
    if !inputs.knowledge.catalog().revision.overlays.is_empty() {
        notes.push("Your overlay is applied; what it states is cited as yours.".to_owned());
    }
    for (name, operation) in query.timed_criteria() {
        let counts = |criterion: &Criterion| criterion.weight > 0.0 && criterion.value.is_some();
        let measurers: IndexSet<&str> = (ranked.iter())
            .filter(|evaluation| evaluation.score.criterion(name).is_some_and(counts))
            .filter_map(|evaluation| evaluation.timings.best(operation))
            .map(|timing| if timing.basis == Basis::Claimed { "the vendors" } else { &timing.by })
            .collect();
        if measurers.len() > 1 {
            let measurers = list(&Vec::from_iter(measurers), "and");
            notes.push(format!(
                "The times to {name} come from {measurers}, so they are not strictly comparable; \
                 `evidence.vantage` picks one."
            ));
        }
    }
    notes
}
