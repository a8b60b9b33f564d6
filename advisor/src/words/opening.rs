//! The sentences at the top of an answer.

use indexmap::IndexSet;
use sanderling_catalog::list;

use super::{
    bills::cost_range, concerns::but_its_concerns, explanation::price_of, hosts::left_out, incumbent, label,
    monthly, proviso, subject_name, timings::millis,
};
use crate::{
    evaluate::{Evaluation, Verdict},
    explain::{Analysis, Concession, Lead},
    inputs::Inputs,
    query::{Query, Subject},
    rank::{are_tied, tier},
    score::Criterion,
    timing::Basis,
};

pub(super) fn headline(inputs: Inputs<'_>, analysis: &Analysis<'_>) -> String {
    if let Some(comparison) = &analysis.incumbent {
        return incumbent::headline(inputs, analysis, comparison);
    }
    let (query, ranked) = (inputs.query, &analysis.ranked);
    let only_named = match query.include.as_slice() {
        [id] => inputs.knowledge.catalog().offering(id).ok(),
        _ => None,
    };
    if let Some(beyond) = out_of_budget(inputs, analysis).filter(|_| only_named.is_none()) {
        return format!("{} is proved to meet every requirement {beyond}", nothing(query));
    }
    let Some(first) = ranked.first() else {
        let verb = if query.evidence.unknowns.is_some() { "is proved to meet" } else { "meets" };
        return match only_named {
            Some(offering) => format!("{} does not meet every requirement.", offering.name),
            None if is_limited(query) => {
                format!("None of the offerings{} {verb} every requirement.", scope(query))
            }
            None => format!("Nothing in this catalog {verb} every requirement."),
        };
    };
    let (name, cost, but) = (label(first), monthly(first), but_its_concerns(first));
    let is_level =
        |other: &&&Evaluation<'_>| tier(other) == tier(first) && other.score.total == first.score.total;
    let open = || proviso(inputs, first);
    let rival_estimate = ranked.get(1).filter(|second| first.cost.fleet.is_some() && are_tied(first, second));
    match first.verdict() {
        Verdict::Meets if only_named.is_some() => format!("{name} meets every requirement, {cost}{but}."),
        Verdict::Meets if first.cost.high.is_none() && ranked.iter().filter(is_level).count() > 1 => {
            let count = ranked.iter().filter(|other| other.verdict() == Verdict::Meets).count();
            let is_lowest = |other: &&Evaluation<'_>| first.cost.low < other.cost.low;
            let has_lowest = first.cost.fleet.is_some() && ranked[1..].iter().filter(is_level).all(is_lowest);
            let leads = if has_lowest { "has the lowest known cost of those" } else { "is listed first" };
            format!(
                "{count} offerings{} meet every requirement, but the first ones have no full price to rank them by. \
                 {name} {leads}, {cost}{but}.",
                scope(query)
            )
        }
        Verdict::Meets
            if let Some(second) = rival_estimate.filter(|second| second.cost.high != first.cost.high) =>
        {
            format!("{name} and {} are too close to call. The first serves {cost}{but}.", label(second))
        }
        Verdict::Meets if is_limited(query) => {
            format!("{name} is the best fit of the offerings{}, {cost}{but}.", scope(query))
        }
        Verdict::Meets => format!("{name} is the best fit, {cost}{but}."),
        Verdict::Unproven if only_named.is_some() => {
            format!("{name} would serve, {cost}, {}{but}.", open())
        }
        Verdict::Unproven => {
            format!(
                "{} is proved to meet every requirement. {name} comes closest, {cost}, {}{but}.",
                nothing(query),
                open()
            )
        }
    }
}

/// `within $50.00 a month. Without …`, where the budget alone rules out all that has a price for the work.
pub(super) fn out_of_budget(inputs: Inputs<'_>, analysis: &Analysis<'_>) -> Option<String> {
    let is_budget =
        |one: &&Concession<'_>| matches!(*one.requirements, [id] if id.subject == Subject::Budget);
    let unlocks = &analysis.concessions.iter().find(is_budget)?.unlocks;
    let best = unlocks.first().filter(|_| analysis.ranked.iter().all(|one| one.leaves_out_gpu()))?;
    let cheaper =
        unlocks.iter().filter(|one| one.high.is_some_and(|high| high < best.low)).min_by_key(|one| one.high);
    let cheaper =
        cheaper.map(|one| format!(" The cheapest is {}, {}.", one.offering.name, price_of(one, "")));
    Some(format!(
        "within {} a month. Without the budget, {} is the best fit, {}.{}",
        inputs.query.require.budget?.0.pretty(),
        best.offering.name,
        price_of(best, ""),
        cheaper.unwrap_or_default()
    ))
}

fn nothing(query: &Query) -> String {
    if is_limited(query) { format!("None of the offerings{}", scope(query)) } else { "Nothing".into() }
}

/// Whether the query leaves out part of the market by name.
fn is_limited(query: &Query) -> bool {
    !scope(query).is_empty()
}

/// What follows "offering" so that a sentence claims no more than was looked at.
fn scope(query: &Query) -> &'static str {
    match (query.include.is_empty(), query.exclude.is_empty()) {
        (false, _) => " that you named",
        (true, false) => " that you left in",
        (true, true) => "",
    }
}

pub(super) fn why(query: &Query, first: &Evaluation<'_>, lead: &Lead<'_>) -> String {
    let (name, scope) = (&first.offering().name, if is_limited(query) { " of those considered" } else { "" });
    let standing =
        if first.verdict() == Verdict::Meets { "meets every requirement" } else { "fails no requirement" };
    let among = match (first.verdict(), first.concerns.is_empty()) {
        (Verdict::Meets, true) => " among those that do and have no serious concern",
        (Verdict::Meets, false) => " among those that do",
        (Verdict::Unproven, true) => " among those with no serious concern",
        (Verdict::Unproven, false) => "",
    };
    match *lead {
        Lead::OnlyOneRanked if first.leaves_out_gpu() && first.verdict() == Verdict::Unproven => {
            format!("{name} is not ruled out only because too little is known of it.")
        }
        Lead::OnlyOneRanked if query.include.len() == 1 => "No other offering was considered.".to_owned(),
        Lead::OnlyOneRanked => format!("{name} is the only offering{scope} that {standing}."),
        Lead::OnlyOneProved => {
            format!("{name} is the only offering{scope} that is proved to meet every requirement.")
        }
        Lead::OnlyOneWithoutConcern => {
            format!("{name} is the only offering{scope} that {standing} and has no serious concern.")
        }
        Lead::OnlyOneWithGpuPrice => {
            format!("{name} {standing}, and alone has a price for the GPU{among}.")
        }
        Lead::FewestUnproven => format!("{name} {standing}, and has the least to prove{among}."),
        Lead::MostPromising if tier(first).lack_of_promise > 0 => {
            format!("{name} {standing}. The evidence is weak for it, and weaker for the others.")
        }
        Lead::MostPromising => {
            format!("{name} {standing}, and has the most promising evidence{among}.")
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
        Lead::TieBreak(second) if first.cost.high.is_none() && first.cost.low == second.cost.low => {
            format!(
                "{name} {standing}, as does {}. Neither has a full price, so their order means little.",
                second.offering().name
            )
        }
        Lead::TieBreak(second) if first.cost.high.is_none() && first.cost.fleet.is_some() => format!(
            "{name} {standing}, as does {} ({}). Neither has a full price, so either may prove the cheaper.",
            second.offering().name,
            cost_range(second)
        ),
        Lead::TieBreak(second) => format!(
            "{name} {standing}. Little separates it from {}: published rates, a measured start and the known \
             part of the bill decide.",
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
    let verb_of_time = if name == "exec" { "run a command" } else { name };
    match (ours.value, theirs.value) {
        _ if ours.is_preference => {
            let preference = name
                .parse()
                .map_or("preferences".into(), |subject| format!("preference on {}", subject_name(subject)));
            format!("meets your {preference} better than the runner-up, {rival}")
        }
        (Some(ours), Some(theirs)) if name == "cost" && ours >= theirs && second.cost.fleet.is_some() => {
            format!(
                "is likely to cost less than the runner-up, {rival}, whose figure ({}) leaves out its hosts' {}",
                cost_range(second),
                left_out(second)
            )
        }
        (Some(ours), Some(theirs)) if name == "cost" => {
            let by = match ((1.0 - ours / theirs) * 100.0).round() {
                percent if !(1.0..100.0).contains(&percent) => String::new(),
                // No one share is true of two ranges of speed.
                _ if first.speed.is_some()
                    && [first, second].iter().any(|one| one.cost.high != Some(one.cost.low)) =>
                {
                    String::new()
                }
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
            format!("{verb} faster to {verb_of_time} than the runner-up, {rival} ({ours} against {theirs})")
        }
        _ if name == "cost" && first.cost.fleet.is_some() => {
            format!("has a figure for the whole bill, while the runner-up, {rival}, has only a lower bound")
        }
        _ if name == "cost" => format!("has a full price, which the runner-up, {rival}, does not"),
        _ => format!("has a known time to {verb_of_time}, which the runner-up, {rival}, does not"),
    }
}

pub(super) fn notes(inputs: Inputs<'_>, ranked: &[&Evaluation<'_>]) -> Vec<String> {
    let (query, day, mut notes) = (inputs.query, inputs.day, Vec::new());
    if query.weights.is_empty() {
        notes.push("No weights were given, so cost leads among offerings that stand alike.".to_owned());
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
            let verb = operation.label();
            notes.push(format!(
                "The times to {verb} come from {measurers}, so they are not strictly comparable."
            ));
        }
    }
    notes
}
