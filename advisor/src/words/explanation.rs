//! What would change the ranking, and the alternatives to its winner.

use rust_decimal::Decimal;
use sanderling_catalog::{
    list,
    units::{Usd, grouped},
};

use super::{
    bills::{cost_range, range},
    check,
    concerns::{but, but_its_concerns},
    fact_name, in_brackets, incumbent, label, monthly,
    opening::why,
    subject_name, unproven, weights,
};
use crate::{
    answer::{Explanation, NearMiss, Relaxation, SecondSource, Sensitivity, Unlocked},
    check::{CheckId, Finding},
    evaluate::{Evaluation, Verdict},
    explain::{Analysis, Concession, Fallback, Freed, TippingPoint},
    inputs::Inputs,
    query::{Query, Subject},
};

pub(super) fn explanation(inputs: Inputs<'_>, analysis: &Analysis<'_>) -> Explanation {
    let winner = analysis.ranked.first();
    Explanation {
        why: winner.zip(analysis.lead.as_ref()).map(|(winner, lead)| why(inputs.query, winner, lead)),
        pareto: analysis.pareto.clone(),
        sensitivity: analysis.tipping_points.iter().filter_map(|point| sensitivity(winner?, point)).collect(),
        near_misses: analysis
            .near_misses
            .iter()
            .map(|(best, finding)| near_miss(inputs, best, finding))
            .collect(),
        relaxations: analysis.concessions.iter().map(relaxation).collect(),
        second_source: analysis.second_source.as_ref().map(|fallback| second_source(inputs, fallback)),
        incumbent: analysis
            .incumbent
            .as_ref()
            .map(|comparison| incumbent::incumbent(inputs, analysis, comparison)),
    }
}

fn sensitivity(winner: &Evaluation<'_>, point: &TippingPoint<'_>) -> Option<Sensitivity> {
    let (input, from, to, new_winner, condition) = match *point {
        TippingPoint::Cost { from, to, is_budget, new_winner } => {
            let by = match to / from {
                ratio if ratio < 1.01 => "even 1% more".to_owned(),
                ratio if ratio < 3.0 => format!("{:.0}% more", (ratio - 1.0) * 100.0),
                ratio => format!("{ratio:.0} times as much"),
            };
            let (sum, why) = (
                Usd(Decimal::try_from(to).ok()?).pretty(),
                if is_budget { ", which is the budget" } else { "" },
            );
            let condition = format!("{} costs {by} ({sum} a month{why})", winner.offering().name);
            ("cost".to_owned(), from, to, new_winner, condition)
        }
        TippingPoint::Weight { criterion, to, new_winner } => {
            // Every weight is given, since stating one drops the default weight of cost.
            let each = winner.score.criteria.iter().filter_map(|other| match other.name == criterion.name {
                true => Some((other.name.as_str(), to)),
                false => (other.weight > 0.0).then_some((other.name.as_str(), other.weight)),
            });
            let condition = format!("the weights are {}", weights(each));
            (format!("weights.{}", criterion.name), criterion.weight, to, new_winner, condition)
        }
    };
    let text = format!("{} leads if {condition}.", new_winner.offering().name);
    Some(Sensitivity { input, from, to, new_winner: new_winner.offering().id.clone(), text })
}

fn near_miss(inputs: Inputs<'_>, best: &Evaluation<'_>, finding: &Finding<'_>) -> NearMiss {
    let (offering, check) = (best.offering(), check(inputs, best, finding));
    // Over a budget, the shortfall gives the cost.
    let cost = in_brackets(
        best.cost
            .high
            .filter(|_| best.can_do_the_work() && finding.id.subject != Subject::Budget)
            .map(|_| format!("{} a month", cost_range(best))),
    );
    NearMiss {
        offering: offering.id.clone(),
        text: format!("{}{cost} misses one requirement. {}", offering.name, check.shortfall()),
        requirement: check.requirement,
        low: best.cost.low,
        high: best.cost.high,
    }
}

/// What the user does to be rid of a requirement.
fn giving_up(id: CheckId<'_>) -> String {
    match (id.listed_fact(), id.subject) {
        (Some(key), _) => format!("do without {}", fact_name(key)),
        (_, Subject::Duration) => "let long sessions restart".into(),
        (_, Subject::CreationRate) => "reuse sandboxes from a pool".into(),
        (_, Subject::Burst) => "drop the burst's deadline".into(),
        (_, Subject::Gpu) => "do without the GPU".into(),
        (_, Subject::Volume) => "do without the volumes".into(),
        (_, Subject::Budget) => "drop the budget".into(),
        (_, subject @ (Subject::Concurrency | Subject::Vcpu | Subject::Memory | Subject::Disk)) => {
            format!("make do with the default {}", subject_name(subject))
        }
        (_, subject) => format!("drop the requirement on {}", subject_name(subject)),
    }
}

/// `for $120.00 a month`, then `remark`, then any concern.
pub(super) fn price_of(freed: &Freed<'_>, remark: &str) -> String {
    let cost = match freed.high {
        None if freed.leaves_out_gpu || freed.low == Usd::ZERO => "with no known price".to_owned(),
        _ => format!("for {} a month{remark}", range(freed.low, freed.high, false, freed.is_estimate)),
    };
    cost + &but(freed.concerns.iter().copied())
}

fn relaxation(Concession { requirements, query, other_volume, unlocks }: &Concession<'_>) -> Relaxation {
    let steps = list(&Vec::from_iter(requirements.iter().copied().map(giving_up)), "and");
    let best = unlocks.first().map_or_else(String::new, |best| {
        let volume = other_volume
            .map(|(sessions, time)| format!(" at the {} sessions of {time} then assumed", grouped(sessions)));
        format!("{} meets the rest, {}", best.offering.name, price_of(best, &volume.unwrap_or_default()))
    });
    let others = match unlocks.as_slice() {
        [] | [_] => String::new(),
        [_, second] => format!(" So does {}{}.", second.offering.name, but(second.concerns.iter().copied())),
        [_, rest @ ..] => format!(" So do {} others.", rest.len()),
    };
    let unlocked = |freed: &Freed<'_>| Unlocked {
        offering: freed.offering.id.clone(),
        plan: freed.plan.clone(),
        low: freed.low,
        high: freed.high,
        only_unproven: freed.was_only_unproven,
    };
    let mut requirements: Vec<String> = requirements.iter().map(ToString::to_string).collect();
    requirements.sort();
    Relaxation {
        text: format!("If you {steps}, {best}.{others}"),
        requirements,
        // The preset's keys are in the query already, and it would put back those that were given up.
        query: Query { preset: None, ..query.clone() },
        unlocks: unlocks.iter().map(unlocked).collect(),
    }
}

fn second_source(inputs: Inputs<'_>, fallback: &Fallback<'_>) -> SecondSource {
    let Fallback { evaluation, standby_cost, shares_api, shares_cloud } = *fallback;
    let (name, verdict, but) = (label(evaluation), evaluation.verdict(), but_its_concerns(evaluation));
    let standing = match verdict {
        Verdict::Meets => format!("{name} meets the same requirements, {}{but}.", monthly(evaluation)),
        Verdict::Unproven => {
            let open = unproven(inputs, evaluation);
            format!("No second vendor is proved. {name} would serve if it confirms {open}{but}.")
        }
    };
    let standby =
        standby_cost.map(|cost| format!(" Standing by costs {} a month.", cost.pretty())).unwrap_or_default();
    let api = if shares_api == Some(true) {
        "It speaks the same API."
    } else {
        "It is not known to speak the same API."
    };
    let cloud = match shares_cloud {
        Some(true) => "Both run on the same cloud, so one outage could stop both.",
        Some(false) => "They run on different clouds.",
        None => "Whether they share a cloud is not known.",
    };
    let (offering, text) = (evaluation.offering().id.clone(), format!("{standing}{standby} {api} {cloud}"));
    SecondSource { offering, verdict, standby_cost, shares_api, shares_cloud, text }
}
