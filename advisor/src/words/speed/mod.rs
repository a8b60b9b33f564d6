//! How the speed of a job went into the bills.

mod advice;

pub(crate) use advice::{
    cautions, equal_speeds, guess, if_it_finishes, of_sweep, reasons, rival, unmeasured_remark,
};
use indexmap::IndexSet;
use sanderling_catalog::{
    Deployment, Dimension, Offering, list,
    units::{Seconds, Share, Usd, counted, grouped},
};

use super::in_brackets;
use crate::{
    answer::{JobPoint, JobPricing, JobSpeed},
    bill::cost_of_run,
    demand::Demand,
    evaluate::Evaluation,
    job_summary::JobSummary,
    speed::{JobSize, OtherVersion, Reference, Speed, Speeds, Timed},
};

/// A publisher's job cannot be run here, so a command names one of the user's own.
const ANY_JOB: &str = "YOUR-JOB.yaml";

/// An interval whose ends are this far apart is said in place of its median.
const WIDE: f64 = 1.5;

/// `54 s`, `2.9 s` or `21 min`.
pub fn run_time(seconds: f64) -> String {
    match seconds {
        ..0.995 => format!("{:.0} ms", seconds * 1000.0),
        ..9.95 => format!("{seconds:.1} s"),
        ..999.5 => format!("{seconds:.0} s"),
        _ => format!("{} min", grouped((seconds / 60.0).round() as u64)),
    }
}

fn time(ms: f64) -> String {
    run_time(ms / 1000.0)
}

fn size(JobSize { vcpu, memory }: JobSize) -> String {
    format!("{vcpu} vCPU, {memory}")
}

fn seconds(ms: f64) -> f64 {
    ms.round() / 1000.0
}

/// With its runtime, where it has several.
fn machine(offering: &Offering, runtime: Option<&str>) -> String {
    let has_several = offering.parts_of(Dimension::Runtime).count() > 1;
    let runtime = runtime.filter(|_| has_several).and_then(|id| offering.part(id));
    format!("{}{}", offering.name, in_brackets(runtime.map(|part| part.name.as_str())))
}

fn machine_of(evaluation: &Evaluation<'_>) -> String {
    machine(evaluation.offering(), evaluation.configuration.id(Dimension::Runtime))
}

fn measurers(speeds: &Speeds<'_>) -> String {
    let who = |timed: &Timed<'_>| match (&timed.summary.publisher, &timed.summary.source) {
        (Some(publisher), _) => publisher.name.clone(),
        (None, Some(_)) => "your overlay".to_owned(),
        (None, None) => "your probes".to_owned(),
    };
    list(&Vec::from_iter(speeds.cohort.timings.iter().map(who).collect::<IndexSet<_>>()), "and")
}

/// `StarSling, 2026-08-19, at 4 vCPU, 8 GiB`.
fn credit(speeds: &Speeds<'_>) -> String {
    let days = speeds.cohort.timings.iter().filter_map(|timed| timed.summary.last_day());
    let when = match (days.clone().min(), days.max()) {
        (Some(first), Some(last)) if first < last => format!(", {first} to {last}"),
        (first, _) => first.map(|day| format!(", {day}")).unwrap_or_default(),
    };
    format!("{}{when}, at {}", measurers(speeds), size(speeds.cohort.size))
}

/// The reference and the method.
pub(crate) fn method(demand: &Demand<'_>) -> Option<String> {
    let part = match demand.replay {
        None => format!("{} ", Share(demand.cpu_busy.0.max(demand.workload.job_share.unwrap_or_default().0))),
        Some(_) => "part ".to_owned(),
    };
    method_for(demand, &part)
}

/// `part` is what follows "the busy".
fn method_for(demand: &Demand<'_>, part: &str) -> Option<String> {
    let speeds = demand.speeds.as_ref()?;
    let middle = time(speeds.cohort.middle_ms());
    let reference = match (speeds.reference, speeds.reference_time(), speeds.cohort.timings.len()) {
        (Reference::On { offering, runtime, .. }, took, _) => {
            let name = machine(offering, runtime.map(|part| &*part.id));
            match took {
                Some(took) if took.high > took.low * WIDE => {
                    format!(
                        "on {name}, where a run takes anything from {} to {}",
                        time(took.low),
                        time(took.high)
                    )
                }
                Some(took) => format!("on {name}, where a run takes {}", time(took.value)),
                None => format!("on {name}, which is not timed, so every other bill is a wide range"),
            }
        }
        (Reference::Middle, _, 1) => format!("where a run takes {middle}, as on the only offering timed"),
        (Reference::Middle, _, count) => {
            format!("where a run takes {middle}, the median of {count} timed runtimes")
        }
    };
    let job = speeds.cohort.job;
    let version = speeds.cohort.other_version.map(|OtherVersion { version, is_newer }| match is_newer {
        true => format!(
            " A newer version, {job}@{version}, is passed over, since it has no time on such offerings."
        ),
        false => format!(" An older version, {job}@{version}, is timed on more offerings."),
    });
    let version = version.unwrap_or_default();
    let other_size = if !speeds.cohort.has_provider {
        " Only software on your own host is timed, so the bill of every provider is a guess."
    } else if speeds.is_same_size {
        ""
    } else {
        " Your work is of another size, where the speeds may not hold, so each range also covers no difference."
    };
    Some(format!(
        "Priced by work done: the busy {part}of a session follows each offering's time for {} ({}). \
         Sessions are as long as stated {reference}.{other_size}{version}",
        speeds.cohort.name(),
        credit(speeds)
    ))
}

/// Takes each offering's configurations that can do the work, best first.
pub(crate) fn pricing<'e, 'a: 'e, E: IntoIterator<Item = &'e Evaluation<'a>>>(
    demand: &Demand<'_>,
    offerings: impl Iterator<Item = E>,
) -> Option<JobPricing> {
    let speeds = demand.speeds.as_ref()?;
    let point = |evaluation: &Evaluation<'_>| {
        let Timed { time, runs, summary, .. } = evaluation.speed?.timed?;
        Some(JobPoint {
            offering: evaluation.offering().id.clone(),
            name: machine_of(evaluation),
            seconds: seconds(time.value),
            low_seconds: seconds(time.low),
            high_seconds: seconds(time.high),
            cost: run_cost(evaluation, speeds, time.value),
            on_front: false,
            runs,
            date: summary.last_day(),
            source: summary.source.clone(),
        })
    };
    let mut runs = Vec::from_iter(offerings.filter_map(|each| each.into_iter().find_map(point)));
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds).then(a.cost.cmp(&b.cost)));
    let mut cheapest: Option<Usd> = None;
    for run in runs.iter_mut().filter(|run| run.cost.is_some()) {
        run.on_front = cheapest.is_none() || run.cost < cheapest;
        cheapest = if run.on_front { run.cost } else { cheapest };
    }
    Some(JobPricing {
        name: speeds.cohort.name(),
        version: speeds.cohort.version.to_owned(),
        size: size(speeds.cohort.size),
        is_same_size: speeds.is_same_size,
        by: measurers(speeds),
        reference: match speeds.reference {
            Reference::Middle => None,
            Reference::On { offering, .. } => Some(offering.id.clone()),
        },
        reference_seconds: speeds.reference_ms().map(seconds),
        text: method(demand)?,
        runs,
    })
}

fn run_cost(evaluation: &Evaluation<'_>, speeds: &Speeds<'_>, ms: f64) -> Option<Usd> {
    let configuration = evaluation.configuration;
    let bought = evaluation.speed.and_then(|speed| speed.timed?.summary.billed_vcpu);
    let size = JobSize { vcpu: bought.unwrap_or(speeds.cohort.size.vcpu), ..speeds.cohort.size };
    let is_priced_by_run = configuration.deployment == Deployment::Managed && configuration.is_as_measured();
    is_priced_by_run.then(|| cost_of_run(configuration, size, Seconds::from_millis(ms.round() as u64)))?
}

pub(super) fn job_speed(evaluation: &Evaluation<'_>) -> Option<JobSpeed> {
    let (speed, demand) = (evaluation.speed?, evaluation.cost.demand);
    let (speeds, timed) = (demand.speeds.as_ref()?, speed.timed);
    let (low, high) = timed.map_or_else(|| speeds.unmeasured_ms(), |timed| (timed.time.low, timed.time.high));
    Some(JobSpeed {
        seconds: timed.map(|timed| seconds(timed.time.value)),
        low_seconds: seconds(low),
        high_seconds: seconds(high),
        cost: timed.and_then(|timed| run_cost(evaluation, speeds, timed.time.value)),
        low_cost: run_cost(evaluation, speeds, low),
        high_cost: run_cost(evaluation, speeds, high),
        factor: demand.scale.busy.as_f64(),
        is_uncertain: speed.factors.low < speed.factors.high,
        session_seconds: demand.mean_session().map(|session| seconds(session.millis_f64())),
        peak_concurrency: demand.peak.sandboxes,
        runs: timed.map_or(0, |timed| timed.runs),
        date: timed.and_then(|timed| timed.summary.last_day()),
        source: timed.and_then(|timed| timed.summary.source.clone()),
        probe: probe(evaluation),
        text: note(evaluation)?,
    })
}

fn probe(evaluation: &Evaluation<'_>) -> Option<String> {
    let cohort = &evaluation.cost.demand.speeds.as_ref()?.cohort;
    let target =
        evaluation.probe_target.filter(|_| evaluation.speed.is_some_and(|own| own.timed.is_none()))?;
    let is_own = cohort.timings.iter().any(|timed| timed.summary.publisher.is_none());
    let own = format!("{}@{}", cohort.job, cohort.version);
    Some(format!("sanderling probe run {} --job {}", target.name, if is_own { &own } else { ANY_JOB }))
}

/// What the bill of one configuration rests on.
pub(crate) fn note(evaluation: &Evaluation<'_>) -> Option<String> {
    let (Speed { timed, is_reference, factors, .. }, demand) = (evaluation.speed?, evaluation.cost.demand);
    let (speeds, name) = (demand.speeds.as_ref()?, machine_of(evaluation));
    let job = speeds.cohort.name();
    let known = match timed {
        Some(Timed { time: took, runs, .. }) if took.low < took.high => format!(
            "{name} runs {job} in {} ({} to {}, {}).",
            time(took.value),
            time(took.low),
            time(took.high),
            counted(runs, "run")
        ),
        Some(Timed { time: took, runs, .. }) => {
            format!("{name} runs {job} in {} ({}).", time(took.value), counted(runs, "run"))
        }
        None if is_reference => format!("{}.", untimed(evaluation, speeds)),
        None => {
            let (low, high) = speeds.unmeasured_ms();
            format!(
                "{}, so it is taken to need {} to {}.",
                untimed(evaluation, speeds),
                time(low),
                time(high)
            )
        }
    };
    let bought = timed.and_then(|timed| timed.summary.billed_vcpu).map(|vcpu| {
        format!(" That took {vcpu} of its vCPUs, where the others had {}.", speeds.cohort.size.vcpu)
    });
    let known = known + &bought.unwrap_or_default();
    if is_reference {
        return Some(format!("{known} It is the reference, so its sessions are as stated."));
    }
    let end = match demand.scale.busy {
        _ if factors.low == factors.high || (timed.is_some() && speeds.reference_ms().is_some()) => "",
        factor if factor == factors.high => ", the slow end",
        _ => ", the fast end",
    };
    let session = demand.mean_session().map(|mean| format!("sessions of {}, and ", time(mean.millis_f64())));
    Some(format!(
        "{known} The bill's lines are for {} times the busy time{end}: {}{} at the peak.",
        demand.scale.busy,
        session.unwrap_or_default(),
        grouped(demand.peak.sandboxes)
    ))
}

/// `Acme has not been timed on build`, or why its runs do not count.
fn untimed(evaluation: &Evaluation<'_>, speeds: &Speeds<'_>) -> String {
    let (configuration, cohort, name) = (evaluation.configuration, &speeds.cohort, machine_of(evaluation));
    if !configuration.is_as_measured() {
        return format!("{name} has not been timed on {} on such machines", cohort.name());
    }
    let others = cohort.others_on(configuration.offering, configuration.id(Dimension::Runtime));
    let other_size = others.filter_map(JobSize::of).find(|own| !own.is_like(cohort.size));
    match (evaluation.speed.and_then(|speed| speed.failures), other_size) {
        (Some(runs), _) => format!("{name} has no time for {}, since {}", cohort.name(), failures(runs)),
        (None, Some(own)) => {
            let (job, own) = (cohort.name(), size(own));
            format!(
                "{name} was timed on {job} only at {own}, which does not compare; give the job its `vcpu` and `memory`"
            )
        }
        (None, None) => format!("{name} has not been timed on {}", cohort.name()),
    }
}

/// `3 of 4 runs failed or timed out`. A publisher gives no count of its failures.
pub(super) fn failures(runs: &JobSummary) -> String {
    match runs.attempts() {
        0 => "only some of its steps finished".to_owned(),
        all => format!("{} of {} failed or timed out", all - runs.successes, counted(all, "run")),
    }
}
