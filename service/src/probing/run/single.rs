//! One target's run for a terminal: what it is about to do, and what it found.

use std::collections::{BTreeMap, BTreeSet};

use sanderling_catalog::list;
use sanderling_probes::{AllowedRun, Finding, Micros, Phase, Report, Sample, Size};
use sanderling_reports::shared::counted;

use crate::output::table;
use crate::probing::text::{leftover, money, short_id};

/// What a run is about to do and to cost.
pub(super) fn announcement(run: &AllowedRun, affordable: u32) -> String {
    let (plan, limits) = (&run.plan, &run.target.limits);
    let cost = match (run.info.paid, run.worst_case()) {
        (false, _) => "It runs on this host and costs nothing.".to_owned(),
        (true, Some(cost)) if affordable < plan.samples => format!(
            "Each {} reserves {}, the most that it can cost at list prices. The budget is {} a day and {} a month, \
             and what is left of it allows {affordable} of the {}.",
            if plan.job.is_some() { "run" } else { "sample" },
            money(Some(Micros(cost.0 / i64::from(plan.samples)))),
            money(limits.daily),
            money(limits.monthly),
            plan.samples
        ),
        (true, Some(cost)) => format!(
            "It reserves {}, the most that it can cost at list prices. The budget is {} a day and {} a month.",
            money(Some(cost)),
            money(limits.daily),
            money(limits.monthly)
        ),
        (true, None) => format!(
            "It costs money, and the price is unknown, so the limit is {} samples a day.",
            limits.samples_per_day.unwrap_or_default()
        ),
    };
    let risk = if run.lacks_lifetime() {
        " This provider never ends a sandbox by itself: each one bills until it is deleted."
    } else {
        ""
    };
    let what = match &plan.job {
        Some(job) => format!("{} of the job {}", counted(plan.samples, "run"), job.name),
        None => format!("{} of the {} suite", counted(plan.samples, "sample"), plan.suite),
    };
    let via = run.target.via.as_ref().map(|host| match run.target.why_uncounted() {
        Some(_) => {
            format!(" It goes to {host}, not to the usual address, so it will not count in any answer.")
        }
        None => format!(" It goes to {host}, and counts for {} as configured.", run.target.offering),
    });
    let is_named_otherwise = ![run.info.target, ""].contains(&run.info.offering);
    let via = via.or_else(|| is_named_otherwise.then(|| format!(" It counts for {}.", run.target.offering)));
    let pace = plan.why_too_fast(&run.target).map(|why| format!("\n{why}.")).unwrap_or_default();
    format!(
        "Probing {}: {what}, {}. {cost}{risk}{}{pace}",
        run.target.name,
        plan.mode,
        via.unwrap_or_default()
    )
}

pub(super) fn report(run: &AllowedRun, report: &Report) -> String {
    let samples = &report.samples;
    let succeeded = samples.iter().filter(|sample| sample.ok).count();
    let (name, vantage) = (&run.target.name, &run.plan.vantage);
    let mut parts =
        vec![format!("{name} from {vantage}: {succeeded} of {} succeeded", counted(samples.len(), "sample"))];
    parts.extend(timings(samples));
    if let Some(model) = samples.iter().find_map(|sample| sample.model.as_ref()) {
        parts.push(format!(
            "These times include calls to the model {model}, so they cannot be compared with a sandbox's."
        ));
    }
    let unsupported: BTreeSet<_> = samples.iter().flat_map(|sample| &sample.unsupported).collect();
    if !unsupported.is_empty() {
        let steps: Vec<_> = unsupported.iter().map(|phase| phase.as_str()).collect();
        parts.push(format!("This target does not offer these steps: {}.", list(&steps, "and")));
    }
    parts.extend(tally(
        "Claims tested",
        samples.iter().flat_map(|sample| &sample.findings).filter_map(finding),
    ));
    parts.extend(tally("Failures", samples.iter().filter_map(failure)));
    parts.extend(report.warnings.iter().map(|warning| format!("Note: {warning}.")));
    parts.extend(left_behind(name, report));
    if !samples.is_empty() {
        parts.push(format!("Stored as run {}.", short_id(&run.plan.id)));
    }
    parts.join("\n\n") + "\n"
}

pub(super) fn left_behind(target: &str, report: &Report) -> Option<String> {
    let lines: Vec<_> = report.leftovers.iter().map(leftover).collect();
    (!lines.is_empty())
        .then(|| format!("NOT CONFIRMED GONE; run `sanderling probe sweep {target}`:\n{}", lines.join("\n")))
}

/// The least, the median and the most.
pub(super) fn spread(mut times: Vec<f64>) -> Option<[f64; 3]> {
    times.sort_by(f64::total_cmp);
    Some([*times.first()?, times[(times.len() - 1) / 2], *times.last()?])
}

fn timings(samples: &[Sample]) -> Option<String> {
    let row = |name: &str, times: Vec<f64>| {
        let count = times.len().to_string();
        let [least, median, most] = spread(times)?.map(|ms| format!("{ms:.1}"));
        Some([name.to_owned(), count, least, median, most])
    };
    let interactive = row("time to interactive", samples.iter().filter_map(|sample| sample.tti_ms).collect());
    let phases = Phase::timed().map(|phase| {
        row(
            phase.as_str(),
            samples.iter().filter_map(|sample| sample.phases_ms.get(&phase).copied()).collect(),
        )
    });
    let rows: Vec<_> = std::iter::once(interactive).chain(phases).flatten().collect();
    let headings = ["milliseconds", "samples>", "least>", "median>", "most>"];
    (!rows.is_empty()).then(|| table(&headings, rows).trim_end().to_owned())
}

/// The commonest lines, each with how often it came.
pub(super) fn tally(title: &str, lines: impl Iterator<Item = String>) -> Option<String> {
    const SHOWN: usize = 12;
    let mut counts = BTreeMap::new();
    lines.for_each(|line| *counts.entry(line).or_insert(0) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let mut lines: Vec<_> =
        counts.iter().take(SHOWN).map(|(line, count)| format!("  {count} × {line}")).collect();
    lines.extend(
        (counts.len() > SHOWN)
            .then(|| format!("  and {} more, which --format json lists", counts.len() - SHOWN)),
    );
    (!lines.is_empty()).then(|| format!("{title}:\n{}", lines.join("\n")))
}

pub(super) fn finding(finding: &Finding) -> Option<String> {
    let answer = |question: &str, holds: bool| format!("{question}: {}", if holds { "yes" } else { "NO" });
    Some(match *finding {
        Finding::PauseKeepsFiles { holds } => answer("a pause keeps files", holds),
        Finding::PauseKeepsMemory { holds } => answer("a pause keeps a running process", holds),
        Finding::ForkIndependent { holds } => answer("a fork is an independent copy", holds),
        Finding::EgressBlocked { holds } => answer("the egress block holds", holds),
        Finding::Size { delivered, holds: None, .. } => format!("the size is {}", size(delivered)),
        Finding::Size { asked, delivered, holds: Some(holds) } => {
            format!(
                "{} (it has {})",
                answer(&format!("it has at least the {} asked for", size(asked)), holds),
                size(delivered)
            )
        }
        _ => return None,
    })
}

fn size(size: Size) -> String {
    let parts =
        [size.vcpu.map(|vcpu| format!("{vcpu} vCPU")), size.memory_mib.map(|mib| format!("{mib} MiB"))];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")
}

pub(super) fn failure(sample: &Sample) -> Option<String> {
    // A failed step is told with its output.
    let is_of_a_step = sample.job.as_ref().is_some_and(|run| run.failure.is_some());
    let (error, blame) = (sample.error.as_ref().filter(|_| !is_of_a_step)?, sample.blame?.as_str());
    let kind = error.kind?.as_str().replace('-', " ");
    Some(format!("{} failed ({kind}), blamed on the {blame}: {}", error.phase?, error.message))
}
