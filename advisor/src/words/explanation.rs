//! What would change the ranking, and the alternatives to its winner.

use rust_decimal::Decimal;
use sanderling_catalog::{Dimension, list, units::Usd};

use super::{bill, bills::cost_range, check, in_brackets, label, opening::why, part_id};
use crate::{
    answer::{Explanation, Incumbent, Move, NearMiss, Relaxation, SecondSource, Sensitivity, Unlocked},
    check::{CheckId, CheckStatus, Finding},
    evaluate::{Evaluation, Verdict},
    explain::{Advice, Analysis, Benefit, Comparison, Concession, Fallback, Switch, TippingPoint},
    inputs::Inputs,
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
        second_source: analysis.second_source.as_ref().map(second_source),
        incumbent: analysis.incumbent.as_ref().map(incumbent),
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
            let (name, from) = (&criterion.name, criterion.weight);
            let (direction, to) = (if to < from { "falls" } else { "rises" }, (to * 100.0).round() / 100.0);
            let condition = format!("the weight of {name} {direction} from {from} past {to}");
            (format!("weights.{name}"), from, to, new_winner, condition)
        }
    };
    let text = format!("{} leads if {condition}.", new_winner.offering().name);
    Some(Sensitivity { input, from, to, new_winner: new_winner.offering().id.clone(), text })
}

fn near_miss(inputs: Inputs<'_>, best: &Evaluation<'_>, finding: &Finding<'_>) -> NearMiss {
    let (offering, check) = (best.offering(), check(inputs, best, finding));
    let cost = in_brackets(best.cost.high.map(|_| cost_range(best)));
    NearMiss {
        offering: offering.id.clone(),
        text: format!(
            "{}{cost} misses one requirement, \"{}\": {}.",
            offering.name, check.asked, check.offered
        ),
        requirement: check.requirement,
        low: best.cost.low,
        high: best.cost.high,
    }
}

fn in_alphabetical_order(requirements: &[CheckId<'_>]) -> Vec<String> {
    let mut names: Vec<String> = requirements.iter().map(ToString::to_string).collect();
    names.sort();
    names
}

fn relaxation(Concession { requirements, unlocks }: &Concession<'_>) -> Relaxation {
    let requirements = in_alphabetical_order(requirements);
    let named: Vec<String> =
        unlocks.iter().map(|one| format!("{} ({})", one.offering().name, cost_range(one))).collect();
    let unlocked = |evaluation: &&Evaluation<'_>| Unlocked {
        offering: evaluation.offering().id.clone(),
        plan: part_id(&evaluation.configuration, Dimension::Plan),
        low: evaluation.cost.low,
        high: evaluation.cost.high,
        only_unproven: evaluation.failed() == 0,
    };
    Relaxation {
        text: format!("Relaxing {} unlocks {}.", list(&requirements, "and"), list(&named, "and")),
        requirements,
        unlocks: unlocks.iter().map(unlocked).collect(),
    }
}

/// The requirement of each unproven check, as prose.
fn unproven(evaluation: &Evaluation<'_>) -> String {
    let findings = evaluation.findings(CheckStatus::Unproven);
    list(&Vec::from_iter(findings.map(|finding| finding.id.requirement().to_string())), "and")
}

/// `, which is unproven on x,` or nothing.
fn aside_on_unproven(evaluation: &Evaluation<'_>) -> String {
    match evaluation.verdict() {
        Verdict::Meets => String::new(),
        Verdict::Unproven => format!(", which is unproven on {},", unproven(evaluation)),
    }
}

fn second_source(fallback: &Fallback<'_>) -> SecondSource {
    let Fallback { evaluation, standby_cost, shares_api, shares_cloud } = *fallback;
    let (name, verdict) = (label(evaluation), evaluation.verdict());
    let standing = match verdict {
        Verdict::Meets => {
            format!("{name} meets the same requirements, for {} a month.", cost_range(evaluation))
        }
        Verdict::Unproven => {
            format!("No second vendor is proved; {name} would serve if it confirms {}.", unproven(evaluation))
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

fn incumbent(Comparison { current, switches, advice }: &Comparison<'_>) -> Incumbent {
    let moves: Vec<Move> = switches.iter().map(one_move).collect();
    let (name, aside) = (&current.offering().name, aside_on_unproven(current));
    let best_move = moves.first().map_or("Nothing else qualifies either.", |best| &best.text);
    let sentence = match advice {
        Advice::Stay => format!("Stay: {name}{aside} ranks first."),
        Advice::SavesTooLittle => format!(
            "Stay, unless a feature draws you: moving from {name} to {} saves under a tenth of the bill.",
            switches.first().map_or("another", |best| &best.to.offering().name)
        ),
        Advice::Outranked(rank) => format!("{name}{aside} ranks at {rank}. {best_move}"),
        Advice::Excluded => {
            match in_alphabetical_order(&current.requirements(CheckStatus::Failed)).as_slice() {
                [] => format!("{name} is not proved to meet the requirements. {best_move}"),
                failed => format!("{name} fails on {}. {best_move}", list(failed, "and")),
            }
        }
    };
    Incumbent {
        offering: current.offering().id.clone(),
        verdict: (*advice != Advice::Excluded).then(|| current.verdict()),
        bill: bill(current),
        moves,
        advice: sentence,
    }
}

fn one_move(switch: &Switch<'_>) -> Move {
    let benefit = |benefit: &Benefit| match benefit {
        Benefit::Isolation(isolation) => format!("{isolation} isolation"),
        Benefit::Fact(key) => key.label().to_owned(),
    };
    let [loses, may_lose, gains]: [Vec<String>; 3] = [&switch.loses, &switch.may_lose, &switch.gains]
        .map(|benefits| benefits.iter().map(benefit).collect());
    let money = match switch.saving {
        Some(saving) if saving == Usd::ZERO => "costs the same".to_owned(),
        Some(saving) if saving < Usd::ZERO => format!("costs {} a month more", (-saving).pretty()),
        Some(saving) => format!("saves {} a month", saving.pretty()),
        None => "has an unknown effect on cost".to_owned(),
    };
    let lost = if loses.is_empty() { "nothing that is known".to_owned() } else { loses.join("; ") };
    let unsure = in_brackets(
        (!may_lose.is_empty()).then(|| format!("{} more features are unconfirmed", may_lose.len())),
    );
    Move {
        offering: switch.to.offering().id.clone(),
        saving: switch.saving,
        loses,
        may_lose,
        gains,
        shares_api: switch.shares_api,
        text: format!(
            "Moving to {}{} {money}, and loses: {lost}{unsure}.",
            label(switch.to),
            aside_on_unproven(switch.to)
        ),
    }
}
