//! Stay or move.

use sanderling_catalog::{Dimension, document::same_key, list, units::Usd};

use super::{
    bill,
    bills::cost_range,
    check, check_in_conflict,
    concerns::{but, but_its_concerns, in_full},
    label, monthly,
    opening::out_of_budget,
    plan_name, sentence, unproven,
};
use crate::{
    answer::{Action, Incumbent, Move},
    check::{CheckStatus, Concern, Detail, Finding},
    evaluate::{Evaluation, Verdict},
    explain::{Analysis, Comparison, Course, Reason, Saving, Switch, WORTH_MOVING},
    inputs::Inputs,
    query::{ConcernKind, Subject},
    rank::qualifies,
};

pub(super) fn incumbent(
    inputs: Inputs<'_>,
    analysis: &Analysis<'_>,
    comparison: &Comparison<'_>,
) -> Incumbent {
    let current = comparison.current;
    let bill = if current.can_do_the_work() {
        bill(current)
    } else {
        bill(current).unpriced_because("It cannot run this work")
    };
    Incumbent {
        offering: current.offering().id.clone(),
        verdict: qualifies(inputs.query, current).then(|| current.verdict()),
        bill,
        action: match comparison.course {
            Course::Stay | Course::NotWorthMoving | Course::StayIfConfirmed => Some(Action::Stay),
            Course::ChangePlan(_) => Some(Action::ChangePlan),
            Course::Move(_) => Some(Action::Move),
            Course::Stuck => None,
        },
        shortfalls: (current.findings(CheckStatus::Failed).chain(current.findings(CheckStatus::Unproven)))
            .map(|finding| check(inputs, current, finding).shortfall())
            .collect(),
        moves: comparison.switches.iter().map(|switch| one_move(inputs, switch)).collect(),
        advice: headline(inputs, analysis, comparison),
    }
}

pub(super) fn headline(inputs: Inputs<'_>, analysis: &Analysis<'_>, comparison: &Comparison<'_>) -> String {
    let Comparison { current, switches, course, .. } = comparison;
    let (ours, name) = (label(current), &current.offering().name);
    let stay = |evaluation: &Evaluation<'_>| {
        let serious =
            evaluation.concerns.iter().map(Concern::kind).filter(|&kind| kind != ConcernKind::RawMachine);
        format!("{}{}{}", monthly(evaluation), if_it_confirms(inputs, evaluation), but(serious))
    };
    let Some(Switch { to, saving, .. }) =
        switches.first().filter(|_| !matches!(course, Course::ChangePlan(_)))
    else {
        return match *course {
            Course::ChangePlan(better) => {
                let plan = |evaluation| terms(evaluation, [current, better]);
                format!(
                    "Stay with {name}, but change from {} to {}, {}.",
                    plan(current),
                    plan(better),
                    stay(better)
                )
            }
            Course::Stuck => {
                let rest =
                    out_of_budget(inputs, analysis).map_or(".".to_owned(), |beyond| format!(" {beyond}"));
                format!("{}, and nothing else qualifies{rest}", falls_short(inputs, comparison))
            }
            _ => format!("Stay with {ours}, {}.", stay(current)),
        };
    };
    let (theirs, effect) = (label(to), effect(*saving));
    let is_known = saving.low.or(saving.high).is_some();
    match *course {
        Course::Move(reason) => {
            let price = format!("{}{}{}", monthly(to), if_it_confirms(inputs, to), but_its_concerns(to));
            let why = match reason {
                Reason::FallsShort => format!("{}.", falls_short(inputs, comparison)),
                Reason::Concern => format!("{name} has a serious concern, and moving {effect}."),
                Reason::Saves => {
                    let by_plan = comparison.better_plan.map(|better| {
                        let (plan, saving) =
                            (terms(better, [current, better]), Saving::between(current, better));
                        format!(
                            ", though changing to {plan} and staying {}",
                            effect_with(saving, "would save", "would cost")
                        )
                    });
                    format!("That {effect}{}.", by_plan.unwrap_or_default())
                }
                Reason::Preferred => format!("It fits your preferences better, and {effect}."),
            };
            format!("Move from {} to {theirs}, {price}. {why}", as_stated(inputs, current))
        }
        Course::StayIfConfirmed => {
            let price = if is_known { format!("which {effect}") } else { monthly(to) };
            format!("Stay with {ours}, {}. If it does not, move to {theirs}, {price}.", stay(current))
        }
        Course::NotWorthMoving => {
            let may_be_worth_it =
                to.speed.is_some() && saving.high >= Some(current.cost.low.times(WORTH_MOVING));
            let verdict = match (saving.low > Some(Usd::ZERO), may_be_worth_it) {
                (true, true) => ", and only more timings can tell if that is worth the work",
                (true, false) => ", which is not enough to be worth the work",
                (false, _) => "",
            };
            format!("Stay with {ours}, {}. Moving to {theirs} {effect}{verdict}.", stay(current))
        }
        Course::Stay | Course::ChangePlan(_) | Course::Stuck => {
            format!("Stay with {ours}, {}.", stay(current))
        }
    }
}

/// The sentences that follow the headline.
pub(super) fn reasons(inputs: Inputs<'_>, comparison: &Comparison<'_>) -> Vec<String> {
    let Comparison { current, switches, course, .. } = comparison;
    let (name, best_move, mut reasons) = (&current.offering().name, switches.first(), Vec::new());
    match *course {
        Course::Stay => reasons.push(match best_move {
            Some(switch) if switch.to.concerns.is_empty() => format!("It ranks first. {}", one_move(inputs, switch).text),
            Some(_) => "It ranks first. The next in line has a serious concern.".to_owned(),
            None if inputs.query.include.iter().all(|id| same_key(id, &current.offering().id)) && !inputs.query.include.is_empty() => {
                "No other offering was considered.".to_owned()
            }
            None => "Nothing else that was considered qualifies.".to_owned(),
        }),
        Course::ChangePlan(better) => {
            reasons.push(if qualifies(inputs.query, current) {
                format!("That {}.", effect(Saving::between(current, better)))
            } else {
                format!("{}.", falls_short(inputs, comparison))
            });
        }
        Course::Move(reason) => {
            // A time or a rate is somebody's measurement, so the reader is told whose.
            let measured = current.findings(CheckStatus::Failed).filter(|one| matches!(one.detail, Detail::Latency(_)));
            reasons.extend(measured.map(|one| format!("The evidence on {name}: {}.", check(inputs, current, one).offered)));
            if reason == Reason::Concern {
                reasons.push(format!("Why leave {name}: {}", in_full(current)));
            }
            if current.can_do_the_work() && !current.leaves_out_gpu() && current.cost.low > Usd::ZERO {
                let saving = best_move.filter(|_| reason == Reason::FallsShort).map(|switch| switch.saving);
                let saving =
                    saving.map(|saving| format!(", so moving {}", effect(saving))).unwrap_or_default();
                reasons.push(format!("At {name} this work costs {} a month{saving}.", cost_range(current)));
            }
            reasons.extend(
                best_move.and_then(|switch| losses(inputs, switch)).map(|lost| format!("Moving {lost}.")),
            );
        }
        Course::NotWorthMoving => reasons.push(
            "Moving is advised only where it mends a fault, or is sure to save a tenth of the bill and $10 a month.".to_owned(),
        ),
        Course::StayIfConfirmed | Course::Stuck => {}
    }
    if let (Course::Move(Reason::FallsShort | Reason::Concern | Reason::Preferred), Some(better)) =
        (course, comparison.better_plan)
    {
        reasons.push(format!("If you stay instead, take {}, {}.", label(better), monthly(better)));
    }
    let has_choice = current.offering().parts_of(Dimension::Plan).count() > 1;
    let is_plan_given = inputs.query.incumbent_plan.is_some() || inputs.query.require.plan.is_some();
    if !is_plan_given && has_choice && current.can_do_the_work() {
        let plan = current.configuration.part(Dimension::Plan);
        reasons.extend(plan.map(|plan| {
            format!("Your plan was not given, so {} is assumed, the best fit there.", plan.name)
        }));
    }
    reasons
}

/// The plan of one of two configurations, and its runtime if a job prices theirs apart.
fn terms(one: &Evaluation<'_>, both: [&Evaluation<'_>; 2]) -> String {
    let [from, to] = both.map(|each| each.configuration.id(Dimension::Runtime));
    let runtime = one.configuration.part(Dimension::Runtime).filter(|_| one.speed.is_some() && from != to);
    let runtime = runtime.map(|runtime| format!("the {} runtime", runtime.name));
    Vec::from_iter(plan_name(&one.configuration).into_iter().chain(runtime)).join(" on ")
}

/// `, if it confirms SOC 2`, or nothing.
fn if_it_confirms(inputs: Inputs<'_>, evaluation: &Evaluation<'_>) -> String {
    match evaluation.verdict() {
        Verdict::Meets => String::new(),
        Verdict::Unproven => format!(", {}", super::proviso(inputs, evaluation)),
    }
}

/// With its plan only if the user gave one.
fn as_stated(inputs: Inputs<'_>, current: &Evaluation<'_>) -> String {
    if inputs.query.incumbent_plan.is_some() { label(current) } else { current.offering().name.clone() }
}

fn falls_short(inputs: Inputs<'_>, comparison: &Comparison<'_>) -> String {
    let (current, name) = (comparison.current, as_stated(inputs, comparison.current));
    let failed =
        |subject| current.findings(CheckStatus::Failed).find(|finding| finding.id.subject == subject);
    let lacking =
        current.findings(CheckStatus::Failed).filter(|finding| finding.id.subject != Subject::Budget);
    let lacking =
        lacking.map(|finding| check_in_conflict(inputs, comparison.standing, current, finding).asked);
    match (failed(Subject::Status), Vec::from_iter(lacking).as_slice()) {
        _ if failed(Subject::Exclude).is_some() => format!("You have ruled out {name}"),
        (Some(status), _) => {
            let offered = check(inputs, current, status).offered;
            format!("{name} cannot be used: {}", offered.split(" (").next().unwrap_or_default())
        }
        (None, []) if current.failed() > 0 => {
            format!("{name} is over budget at {} a month", cost_range(current))
        }
        (None, []) => {
            format!("{name} is not proved to offer {}", unproven(inputs, current))
        }
        (None, lacking) => format!("{name} does not offer {}", list(lacking, "or")),
    }
}

/// `saves $10.00 to $20.00 a month`, `costs $5.00 a month more`.
fn effect(saving: Saving) -> String {
    effect_with(saving, "saves", "costs")
}

pub(super) fn effect_with(saving: Saving, saves: &str, costs: &str) -> String {
    let span = |least: Usd, most: Usd| match least {
        _ if least == most => least.pretty(),
        _ if least == Usd::ZERO => format!("up to {}", most.pretty()),
        _ => format!("{} to {}", least.pretty(), most.pretty()),
    };
    let effect = match (saving.low, saving.high) {
        (Some(low), Some(high)) if (low, high) == (Usd::ZERO, Usd::ZERO) => format!("{costs} the same"),
        (Some(low), Some(high)) if low >= Usd::ZERO => format!("{saves} {} a month", span(low, high)),
        (Some(low), Some(high)) if high <= Usd::ZERO => {
            format!("{costs} {} a month more", span(Usd::ZERO - high, -low))
        }
        (Some(low), Some(high)) => {
            format!("may save {} a month or cost {} more", high.pretty(), (-low).pretty())
        }
        (Some(low), None) if low > Usd::ZERO => format!("{saves} at least {} a month", low.pretty()),
        (None, Some(high)) if high < Usd::ZERO => {
            format!("{costs} at least {} a month more", (-high).pretty())
        }
        _ => return "has an unknown effect on the bill".to_owned(),
    };
    effect + if saving.is_estimate { " on assumed hosts" } else { "" }
}

fn names(inputs: Inputs<'_>, switch: &Switch<'_>, findings: &[&Finding<'_>]) -> Vec<String> {
    findings.iter().map(|finding| check(inputs, switch.to, finding).asked).collect()
}

/// `loses fork`, of what the query prefers.
fn losses(inputs: Inputs<'_>, switch: &Switch<'_>) -> Option<String> {
    let is_preferred =
        |finding: &&Finding<'_>| switch.to.preferred.iter().any(|own| std::ptr::eq(own, *finding));
    let in_doubt = Vec::from_iter(switch.may_lose.iter().copied().filter(is_preferred));
    let clauses = [("loses", &switch.loses), ("may lose", &in_doubt)]
        .into_iter()
        .filter(|(_, findings)| !findings.is_empty())
        .map(|(verb, findings)| format!("{verb} {}", list(&names(inputs, switch, findings), "and")));
    Some(Vec::from_iter(clauses).join(", and ")).filter(|text| !text.is_empty())
}

fn one_move(inputs: Inputs<'_>, switch: &Switch<'_>) -> Move {
    let Switch { to, saving, loses, may_lose, gains, shares_api } = switch;
    let lost = losses(inputs, switch).map(|lost| format!(" and {lost}")).unwrap_or_default();
    let terms = format!("{lost}{}{}", if_it_confirms(inputs, to), but_its_concerns(to));
    Move {
        offering: to.offering().id.clone(),
        saving: saving.expected,
        saving_low: saving.low,
        saving_high: saving.high,
        loses: names(inputs, switch, loses),
        may_lose: names(inputs, switch, may_lose),
        gains: names(inputs, switch, gains),
        shares_api: *shares_api,
        text: sentence(&format!("moving to {} {}{terms}", label(to), effect(*saving))),
    }
}
