//! Probe results for a terminal.

use std::collections::{BTreeMap, BTreeSet};

use sanderling_catalog::list;
use sanderling_probes::{
    AllowedRun, Finding, Foreign, Leftover, Micros, Outcome, Phase, Report, Sample, Size, Sweep,
};
pub(super) use sanderling_reports::shared::counted;
use sanderling_store::RunStatus;

use super::history::{Listed, Removal, SHORT_ID};
use super::status::TargetStatus;
use super::{RunOutcome, is_jobs_fault};
use crate::output::table;

/// What a run is about to do and to cost.
pub(super) fn announcement(run: &AllowedRun) -> String {
    let (plan, limits) = (&run.plan, &run.target.limits);
    let cost = match (run.info.paid, run.worst_case()) {
        (false, _) => "It runs on this host and costs nothing.".to_owned(),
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
        Some(job) => format!("{} of the job {}", counted(plan.samples as usize, "run"), job.name),
        None => format!("{} of the {} suite", counted(plan.samples as usize, "sample"), plan.suite),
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

pub(super) fn not_confirmed(count: usize) -> String {
    let verb = if count == 1 { "is" } else { "are" };
    format!("{} {verb} not confirmed gone, and may still bill", counted(count, "resource"))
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
    let (error, blame) = (sample.error.as_ref().filter(|_| !is_jobs_fault(sample))?, sample.blame?.as_str());
    let kind = error.kind?.as_str().replace('-', " ");
    Some(format!("{} failed ({kind}), blamed on the {blame}: {}", error.phase?, error.message))
}

fn leftover(leftover: &Leftover) -> String {
    let id = leftover.id.as_ref().map_or("with no known id".into(), |id| id.replace(char::is_control, " "));
    let why = leftover.error.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
    format!("  {} {id} (tag {}){why}", leftover.kind.as_str(), leftover.tag)
}

pub(super) fn sweeps(sweeps: &[Sweep], dry_run: bool) -> String {
    if sweeps.is_empty() {
        return "This store has probed nothing and no key is set, so no provider was asked. To ask one, name it: \
                `sanderling probe sweep TARGET`.\n"
            .into();
    }
    let lines = sweeps
        .iter()
        .flat_map(|one| sweep(one, dry_run).into_iter().map(|said| format!("{}: {said}\n", one.target)));
    lines.collect()
}

fn sweep(sweep: &Sweep, dry_run: bool) -> Vec<String> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for found in &sweep.leftovers {
        let place_and_title = match found.outcome {
            Some(Outcome::Expires(_)) => (1, "past the lifetime at which the provider ends it"),
            Some(Outcome::Unlisted) => (2, "never named or listed by the provider, so taken as never made"),
            Some(_) => (0, "confirmed gone"),
            None if dry_run => (3, "would delete"),
            None => (3, "NOT CONFIRMED GONE"),
        };
        groups.entry(place_and_title).or_default().push(leftover(found));
    }
    let mut said: Vec<_> =
        groups.iter().map(|((_, title), found)| format!("{title}\n{}", found.join("\n"))).collect();
    let what = if sweep.lacks_snapshot_list { "no sandbox" } else { "nothing" };
    match &sweep.error {
        Some(why) => {
            said.push(format!("the provider's list is incomplete, so more may be left behind: {why}"))
        }
        None if !said.is_empty() || !sweep.in_use.is_empty() => {}
        None if sweep.others.is_empty() && sweep.others_error.is_none() => {
            said.push(format!("{what} is left behind"))
        }
        None => said.push(format!("this installation has left {what} behind")),
    }
    if !sweep.in_use.is_empty() {
        let in_use: Vec<_> = sweep.in_use.iter().map(leftover).collect();
        said.push(format!("left alone, as a run may still be using it\n{}", in_use.join("\n")));
    }
    if sweep.lacks_snapshot_list {
        said.push("this server has no list of snapshots, so only those in the ledger were looked for".into());
    }
    if !sweep.others.is_empty() {
        let others: Vec<_> = sweep.others.iter().map(foreign).collect();
        said.push(format!(
            "left alone, as another installation's: sweep with its store, or delete at the provider\n{}",
            others.join("\n")
        ));
    }
    if let Some(why) = sweep.others_error.as_ref().filter(|_| sweep.error.is_none()) {
        said.push(format!("the list of other installations' sandboxes is incomplete: {why}"));
    }
    said
}

fn foreign(other: &Foreign) -> String {
    let state = if other.lease_end < chrono::Utc::now() { "its probe is over" } else { "it may be in use" };
    format!(
        "  {} {} (tag {}): {state}",
        other.kind.as_str(),
        other.id.replace(char::is_control, " "),
        other.tag
    )
}

pub(super) fn targets(targets: &[TargetStatus]) -> String {
    let row = |status: &TargetStatus| {
        let name = &status.target;
        let cost = match (status.paid, status.sample_cost) {
            (false, _) => "free".into(),
            (true, None) if status.limits.is_none() => "-".into(),
            (true, None) => "unknown".into(),
            (true, cost) => money(cost),
        };
        let lacks = status
            .lacks
            .as_ref()
            .map(|lacks| lacks.trim_start_matches(&format!("{name} is not ready: ")).to_owned());
        let mut details =
            Vec::from_iter(lacks.or(status.blocked.as_ref().map(|blocked| blocked.note.clone())));
        details.extend(status.driver.filter(|driver| driver != name).map(|driver| format!("uses {driver}")));
        details.extend(status.via.as_ref().map(|host| format!("via {host}")));
        details.extend(
            (!status.counts).then(|| "not counted in any answer; name its `offering` to change that".into()),
        );
        if let Some(limits) = status.limits.filter(|_| status.ready && status.sample_cost.is_some()) {
            let [today, daily, month, monthly] =
                [Some(status.usage.today), limits.daily, Some(status.usage.this_month), limits.monthly]
                    .map(money);
            details.push(format!("reserved {today} of {daily} today, {month} of {monthly} this month"));
        }
        details
            .extend((status.unconfirmed > 0).then(|| format!("{} NOT CONFIRMED GONE", status.unconfirmed)));
        for schedule in &status.schedules {
            let over = schedule
                .monthly_cost
                .zip(status.limits.and_then(|limits| limits.monthly))
                .is_some_and(|(cost, limit)| cost > limit);
            let cost = match (status.paid, schedule.monthly_cost) {
                (false, _) => "free".into(),
                (true, None) => "at an unknown cost".into(),
                (true, cost) => format!(
                    "at most {}{}",
                    money(cost),
                    if over { "\nthat is over the monthly budget, so runs will stop early" } else { "" }
                ),
            };
            let what = schedule.job.as_ref().map_or("samples".into(), |job| format!("runs of {job}"));
            details.push(format!(
                "schedule {}: {} {what} a month, {cost}",
                schedule.name, schedule.samples_per_month
            ));

            if let Some(blocked) = schedule.outlook.blocked.as_ref().filter(|_| status.ready) {
                details.push(format!("held up: {}", blocked.note));
            }
            details.push(match schedule.outlook.next {
                Some(next) => format!("next run at {}", next.format("%F %R UTC")),
                None => "no run until that is mended".into(),
            });
        }
        let ready = match (status.ready, &status.blocked) {
            (false, _) => "no",
            (true, Some(_)) => "not now",
            (true, None) => "yes",
        };
        [name.clone(), ready.into(), cost, details.join("\n")]
    };
    table(&["target", "ready", "a sample, at most>", ""], targets.iter().map(row))
}

pub(super) fn runs(runs: &[Listed]) -> String {
    if runs.is_empty() {
        return "No runs are stored. Try `sanderling probe run local`, which is free.\n".into();
    }
    let row = |listed: &Listed| {
        let run = &listed.run;
        let remarks = [
            (listed.result.outcome == RunOutcome::Failed).then(|| "failed".to_owned()),
            (listed.result.outcome == RunOutcome::PartlyFailed).then(|| "partly failed".to_owned()),
            (listed.result.job_failed > 0).then(|| format!("a step failed in {}", listed.result.job_failed)),
            (run.status != RunStatus::Done).then(|| match run.stop_reason {
                Some(reason) => format!("stopped: {}", reason.as_str().replace('-', " ")),
                None => run.status.as_str().to_owned(),
            }),
            listed.via.as_ref().map(|host| format!("via {host}")),
            (!listed.counts).then(|| "not counted".to_owned()),
        ];
        [
            short_id(&run.id),
            run.started_at.format("%Y-%m-%d %H:%M").to_string(),
            run.target.clone(),
            format!(
                "{}{}, {}",
                run.suite,
                listed.job.as_ref().map(|job| format!(" {job}")).unwrap_or_default(),
                run.mode
            ),
            format!("{} of {}", listed.result.succeeded, listed.samples),
            remarks.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ]
    };
    table(&["run", "started (UTC)", "target", "what", "succeeded>", ""], runs.iter().map(row))
}

pub(super) fn removal(removal: &Removal) -> String {
    let (count, samples) = (counted(removal.runs.len(), "run"), counted(removal.samples, "sample"));
    let verb = if removal.dry_run { "Would remove" } else { "Removed" };
    let mut text =
        format!("{}\n{verb} {count} with {samples}. What was spent stays spent.\n", runs(&removal.runs));
    if removal.unconfirmed > 0 {
        let resources = counted(removal.unconfirmed, "resource");
        text += &format!("NOT CONFIRMED GONE: {resources}. Run `sanderling probe sweep`.\n");
    }
    text
}

pub(super) fn short_id(id: &str) -> String {
    id.chars().take(SHORT_ID).collect()
}

pub(super) fn money(amount: Option<Micros>) -> String {
    let usd = |amount: Micros| sanderling_catalog::units::Usd(rust_decimal::Decimal::new(amount.0, 6));
    amount.map_or("no limit".into(), |amount| usd(amount).pretty())
}
