//! What the advice says of speed: whose is a guess, how to measure it, and what a job would change.

use rust_decimal::Decimal;
use sanderling_catalog::{list, units::counted};

use super::{ANY_JOB, credit, failures, machine_of, measurers, method, method_for, probe, time, untimed};
use crate::{
    answer::Rival,
    demand::Demand,
    evaluate::Evaluation,
    explain::Saving,
    inputs::Inputs,
    job_summary::JobSummary,
    rank::tier,
    speed::{FEWEST_RUNS, Speeds, Timed},
    words::{bills::cost_range, label, monthly},
};

/// For after a cost that rests on a guess at the speed.
pub(crate) fn unmeasured_remark(evaluation: &Evaluation<'_>) -> &'static str {
    if evaluation.cost.is_speed_guessed { " (its speed is not measured)" } else { "" }
}

/// What the figure of an untimed configuration rests on.
pub(crate) fn guess(evaluation: &Evaluation<'_>) -> Option<String> {
    let speeds = evaluation.cost.demand.speeds.as_ref().filter(|_| evaluation.cost.is_speed_guessed)?;
    let (name, slowest) = (machine_of(evaluation), time(speeds.unmeasured_ms().1));
    Some(format!(
        "{name} is not timed, so it is judged as if a run took {slowest}; it could be slower still."
    ))
}

/// What to settle about the speed of the advised configuration.
pub(crate) fn cautions(evaluation: &Evaluation<'_>) -> Vec<String> {
    let Some((speed, speeds)) = evaluation.speed.zip(evaluation.cost.demand.speeds.as_ref()) else {
        return Vec::new();
    };
    let Some(Timed { summary, runs, .. }) = speed.timed else {
        return vec![format!("{}.{}", untimed(evaluation, speeds), how_to_measure(evaluation))];
    };
    let name = machine_of(evaluation);
    let failed = (summary.attempts() > summary.successes)
        .then(|| format!("On {name}, {}. Those are not in the bill.", failures(summary)));
    let few =
        (runs < FEWEST_RUNS).then(|| format!("The speed of {name} rests on only {}.", counted(runs, "run")));
    failed.into_iter().chain(few).collect()
}

/// The condition on an offering where the job fails, which is nothing that its vendor could confirm.
pub(crate) fn if_it_finishes(runs: &JobSummary) -> String {
    format!("if {} can be made to finish there ({})", runs.job, failures(runs))
}

fn how_to_measure(evaluation: &Evaluation<'_>) -> String {
    let failed = evaluation.speed.and_then(|speed| speed.failures).filter(|runs| runs.publisher.is_none());
    match probe(evaluation) {
        Some(command) if command.ends_with(ANY_JOB) => {
            format!(" Time a job of your own on it and its rivals: `{command}`.")
        }
        Some(command) => format!(" To measure it: `{command}`."),
        None if failed.is_some() => String::new(),
        None => " No built-in target measures it; a `command` target can, with `probe run --job`.".to_owned(),
    }
}

/// The sentences that follow the headline: the method, and what the untimed offerings leave open.
pub(crate) fn reasons(
    inputs: Inputs<'_>,
    advised: &Evaluation<'_>,
    ranked: &[&Evaluation<'_>],
) -> Vec<String> {
    let may_undercut = |other: &&&Evaluation<'_>| {
        other.offering().id != advised.offering().id
            && other.cost.is_speed_guessed
            && tier(other) <= tier(advised)
            && other.cost.high.is_some()
            && other.cost.low < advised.cost.low
    };
    let rival = ranked.iter().filter(may_undercut).min_by_key(|other| other.cost.low).map(|other| {
        let (name, range) = (machine_of(other), cost_range(other));
        let command = probe(other).map(|_| how_to_measure(other)).unwrap_or_default();
        format!("{name} is not timed, and may cost less or more ({range}).{command}")
    });
    method(inputs.demand).into_iter().chain(if_untimed(advised, ranked).or(rival)).collect()
}

/// What an untimed offering's lead rests on, and the best one that rests on a timing.
fn if_untimed(advised: &Evaluation<'_>, ranked: &[&Evaluation<'_>]) -> Option<String> {
    let guess = guess(advised)?;
    let timed = ranked.iter().find(|other| other.speed.is_some_and(|speed| speed.timed.is_some()));
    let timed = timed.map(|best| format!(" The best that is timed is {}, {}.", label(best), monthly(best)));
    Some(guess + &timed.unwrap_or_default())
}

/// A sentence to put before a sweep's conditions.
pub(crate) fn of_sweep(demand: &Demand<'_>, untimed: &[&str]) -> Option<String> {
    let (speeds, method) = (demand.speeds.as_ref()?, method_for(demand, "part ")?);
    let slowest = time(speeds.unmeasured_ms().1);
    let untimed = (!untimed.is_empty())
        .then(|| format!(" Not timed, and priced as if a run took {slowest}: {}.", list(untimed, "and")));
    Some(format!("{method} Each figure is the dear end of a range.{} ", untimed.unwrap_or_default()))
}

/// For CPU-heavy work on which the published speeds leave the advice as it is.
pub(crate) fn equal_speeds(speeds: &Speeds<'_>) -> String {
    let timings = &speeds.cohort.timings;
    let [fastest, slowest] = [0, timings.len() - 1].map(|position| time(timings[position].time.value));
    format!(
        "These bills assume equal speeds, yet {} takes from {fastest} to {slowest} ({}). Name a job to price by work done.",
        speeds.cohort.name(),
        measurers(speeds)
    )
}

/// `former` led at equal speeds, and `leader` does at these.
pub(crate) fn rival(speeds: &Speeds<'_>, former: &Evaluation<'_>, leader: &Evaluation<'_>) -> Rival {
    let timed = |one: &Evaluation<'_>| Some(one.speed?.timed?.time.value);
    let (job, ours, theirs) = (speeds.cohort.name(), label(former), label(leader));
    let costs = format!("{} a month against {}", cost_range(leader), cost_range(former));
    let finding = match (timed(former), timed(leader)) {
        (Some(slower), Some(faster)) => format!(
            "{theirs} would lead, at {costs}: it runs {job} in {}, and {} in {}",
            time(faster),
            machine_of(former),
            time(slower)
        ),
        (None, _) => format!(
            "{theirs} would lead, at {costs}, if {ours}, which is not timed, took {} to run {job}",
            time(speeds.unmeasured_ms().1)
        ),
        (Some(slower), None) => {
            format!(
                "{theirs} would lead, at {costs}: {} takes {} to run {job}",
                machine_of(former),
                time(slower)
            )
        }
    };
    Rival {
        offering: leader.offering().id.clone(),
        job: Some(job.clone()),
        saving: Saving::between(former, leader).expected.filter(|saving| saving.0 != Decimal::ZERO),
        text: format!(
            "These bills assume equal speeds. At published ones ({}), {finding}. Name {job} as the job to price by work done{}.",
            credit(speeds),
            if speeds.is_same_size { "" } else { ", at its size unless you state yours" }
        ),
    }
}
