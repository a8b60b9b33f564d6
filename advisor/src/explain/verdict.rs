//! The sentences at the top of an answer.

use sanderling_catalog::list;

use crate::{
    Candidate, Criterion, Query, Verdict, WarningKind, assess::Ask, score::timed_criteria, timing::millis,
};

/// The name with the plan: `Acme (Pro)`.
pub(super) fn label(candidate: &Candidate) -> String {
    candidate
        .bill
        .plan_name
        .as_ref()
        .map_or_else(|| candidate.name.clone(), |plan| text!("{} ({plan})", candidate.name))
}

fn monthly(candidate: &Candidate) -> String {
    match candidate.bill.range().as_str() {
        "unpriced" => "with no known price".to_owned(),
        range => text!("for {range} a month"),
    }
}

pub(crate) fn headline(ranked: &[Candidate]) -> String {
    let has_incident =
        |first: &&Candidate| first.warnings.iter().any(|warning| warning.kind == WarningKind::Incident);
    let caution = ranked.first().filter(has_incident).map(|_| " Read its reported incident first.");
    result(ranked) + caution.unwrap_or_default()
}

fn result(ranked: &[Candidate]) -> String {
    let Some(first) = ranked.first() else {
        return "Nothing in this catalog meets every requirement.".to_owned();
    };
    let level = ranked
        .iter()
        .filter(|other| other.verdict == Verdict::Meets && other.score.total == first.score.total)
        .count();
    if first.verdict == Verdict::Meets && first.bill.high.is_none() && level > 1 {
        return text!(
            "{level} offerings meet every requirement, and none has a full price to rank it by. {} is listed first, {}.",
            label(first),
            monthly(first)
        );
    }
    if first.verdict == Verdict::Meets {
        return text!("{} is the best fit, {}.", label(first), monthly(first));
    }
    let open: Vec<&String> = first.unproven().map(|check| &check.asked).collect();
    text!(
        "Nothing is proved to meet every requirement. {} comes closest, {}, with this unproven: {}.",
        label(first),
        monthly(first),
        open.iter().map(|asked| asked.as_str()).collect::<Vec<_>>().join("; ")
    )
}

pub(super) fn why(query: &Query, ranked: &[Candidate]) -> Option<String> {
    let first = ranked.first()?;
    let standing =
        if first.verdict == Verdict::Meets { "meets every requirement" } else { "fails no requirement" };
    let name = &first.name;
    Some(match ranked.get(1) {
        None => text!("{name} is the only offering that {standing}."),
        Some(second) if second.verdict != first.verdict => {
            text!("{name} is the only offering that is proved to meet every requirement.")
        }
        Some(second) if second.unproven().count() > first.unproven().count() => {
            text!("{name} {standing}, and has fewer unproven checks than any other offering.")
        }
        Some(second) if first.tied_with.contains(&second.offering) => {
            text!("{name} {standing}, and is tied with {}: the evidence cannot tell them apart.", second.name)
        }
        Some(second) => {
            let pairs = first.score.criteria.iter().zip(&second.score.criteria);
            let lead =
                |(ours, theirs): &(&Criterion, &Criterion)| ours.weight * (ours.points - theirs.points);
            match pairs.filter(|pair| lead(pair) > 0.0).max_by(|a, b| lead(a).total_cmp(&lead(b))) {
                Some((ours, theirs)) => {
                    text!("{name} {standing}, and {}.", advantage(query, first, second, ours, theirs))
                }
                None => text!(
                    "{name} {standing}; nothing that is scored separates it from {}, so published rates, a measured start and the lowest certain cost decide.",
                    second.name
                ),
            }
        }
    })
}

fn advantage(
    query: &Query,
    first: &Candidate,
    second: &Candidate,
    ours: &Criterion,
    theirs: &Criterion,
) -> String {
    let (rival, name) = (&second.name, &ours.name);
    match (ours.value, theirs.value) {
        _ if ours.is_preference => {
            text!("meets your preference for {name} better than the runner-up, {rival}")
        }
        (Some(ours), Some(theirs)) if name == "cost" => {
            let by = match ((1.0 - ours / theirs) * 100.0).round() {
                percent if !(1.0..100.0).contains(&percent) => String::new(),
                percent if second.bill.high == Some(second.bill.low) => text!("{percent}% "),
                percent => text!("up to {percent}% "),
            };
            text!(
                "costs {by}less than the runner-up, {rival} ({} against {})",
                first.bill.range(),
                second.bill.range()
            )
        }
        (Some(ours), Some(theirs)) => {
            let [is_claim, is_rivals_claim] = [first, second].map(|candidate| {
                let operation = timed_criteria(query)
                    .into_iter()
                    .find(|(criterion, _)| criterion == name)
                    .map(|(_, operation)| operation);
                candidate
                    .timings
                    .iter()
                    .find(|timing| Some(timing.operation) == operation)
                    .is_some_and(|timing| !timing.is_proof())
            });
            let figure =
                |ms, is_claim| text!("{} {}", millis(ms), if is_claim { "claimed" } else { "measured" });
            let verb = if is_claim { "claims to be" } else { "is" };
            text!(
                "{verb} faster to {name} than the runner-up, {rival} ({} against {})",
                figure(ours, is_claim),
                figure(theirs, is_rivals_claim)
            )
        }
        _ if name == "cost" => text!("has a known price, which the runner-up, {rival}, does not"),
        _ => text!("has a known time to {name}, which the runner-up, {rival}, does not"),
    }
}

pub(crate) fn notes(ask: &Ask<'_>, ranked: &[Candidate]) -> Vec<String> {
    let (query, mut notes) = (ask.query, Vec::new());
    if query.weights.is_empty() {
        notes.push("No weights were given, so cost leads the ranking.".to_owned());
    }
    if query.evidence.vendor_claims {
        notes.push("Vendors' own latency figures are accepted as proof, as the query allows.".to_owned());
    }
    if ask.day != ask.knowledge.today {
        notes.push(text!(
            "Facts and prices that carry no dates of their own are taken to hold on {} too.",
            ask.day
        ));
    }
    if !ask.knowledge.catalog().revision.overlays.is_empty() {
        notes.push("Your overlay is applied; what it states is cited as yours.".to_owned());
    }
    for (name, operation) in timed_criteria(query) {
        let scored = ranked.iter().filter(|candidate| {
            candidate
                .score
                .criterion(name)
                .is_some_and(|criterion| criterion.weight > 0.0 && criterion.value.is_some())
        });
        let deciding = scored
            .filter_map(|candidate| candidate.timings.iter().find(|timing| timing.operation == operation));
        let measurers: indexmap::IndexSet<&str> = deciding
            .map(
                |timing| {
                    if timing.basis == crate::Basis::Claimed { "the vendors" } else { timing.by.as_str() }
                },
            )
            .collect();
        if measurers.len() > 1 {
            let measurers = list(&Vec::from_iter(measurers), "and");
            notes.push(text!("The times to {name} come from {measurers}, so they are not strictly comparable; `evidence.vantage` picks one."));
        }
    }
    notes
}
