//! Jobs as text for a terminal.

use indexmap::IndexSet;
use sanderling_advisor::{JobSummary, run_time};
use sanderling_catalog::{list, units::counted};

use super::listing::{JobGroup, JobRow, Jobs};
use crate::output::table_if_any;
use crate::output::{or_dash, paragraph, table};

const YOURS: &str = "your probes";

/// One line for each job, of the version and size that ran last.
pub fn overview(all: &Jobs) -> String {
    let line = |groups: &[JobGroup]| {
        let group = &groups[0];
        let offerings = IndexSet::<_>::from_iter(group.timings.iter().map(|row| &row.summary.offering));
        let by = IndexSet::<_>::from_iter(group.timings.iter().map(|row| timed_by(&row.summary)));
        [
            group.name.clone(),
            group.version.clone(),
            if by.is_empty() { "not run yet".to_owned() } else { list(&Vec::from_iter(by), "and") },
            or_dash(size(group)),
            offerings.len().to_string(),
            or_dash(group.last_run),
            group.steps.len().to_string(),
            if groups.len() > 1 { format!("+{}", groups.len() - 1) } else { String::new() },
        ]
    };
    let by_name = Vec::from_iter(all.jobs.chunk_by(|a, b| a.name == b.name));
    let has_others = by_name.iter().any(|groups| groups.len() > 1);
    let others = if has_others { "others>" } else { "" };
    let headings = ["job", "version", "timed by", "size", "offerings>", "newest", "steps>", others];
    let legend = format!(
        "{}`sanderling jobs NAME` shows each provider's time and cost, and `sanderling probe run TARGET --job FILE` \
         times your own work.",
        if has_others { "OTHERS counts its other versions and sizes. " } else { "" }
    );
    format!("{}\n{}{}", table(&headings, by_name.into_iter().map(line)), paragraph(&legend), credits(all))
}

/// A table for each version and size.
pub fn timings(all: &Jobs) -> String {
    let groups = all.jobs.iter().map(group).collect::<String>();
    if all.jobs.iter().all(|group| group.timings.is_empty()) {
        return groups;
    }
    let legend = "Times compare only within a table. Each is a median; with under six runs, its interval is from the \
                  fastest to the slowest. A cost is at list rates with the CPU busy, and a dash is unknown.";
    groups + &paragraph(legend) + &credits(all)
}

fn group(group: &JobGroup) -> String {
    let JobGroup { name, version, .. } = group;
    let step = group.step.as_ref().map(|step| format!("/{step}")).unwrap_or_default();
    let steps = match group.step.is_none() && !group.steps.is_empty() {
        true => table(&[""], [[format!("Steps: {}.", group.steps.join(", "))]]),
        false => String::new(),
    };
    if let Some(key) = &group.run_as {
        let command = format!("sanderling probe run TARGET --job {key}");
        return format!("{name}{step}, version {version}, has not been run. To run it: {command}\n{steps}\n");
    }
    let size = size(group).unwrap_or_else(|| "an unknown size".to_owned());
    let has_rates = group.timings.iter().all(|row| has_success_rate(row, group));
    let runs = if has_rates { "succeeded>" } else { "runs timed>" };
    let headings = ["offering", "time>", "its 95% interval>", runs, "cost a run>", "timed by", "newest"];
    let rows = table(&headings, group.timings.iter().map(|one| row(one, group)));
    let notes = Vec::from_iter(group.timings.iter().filter_map(|one| note(one, group)).map(|note| [note]));
    let notes = table_if_any(&[""], notes);
    format!("{name}{step}, version {version}, at {size}\n{rows}{steps}{notes}\n")
}

fn row(row: &JobRow, group: &JobGroup) -> [String; 7] {
    let summary = &row.summary;
    [
        subject(summary),
        or_dash(row.seconds.map(|time| run_time(time.value))),
        or_dash(
            row.seconds
                .filter(|_| row.runs > 1)
                .map(|it| format!("{} to {}", run_time(it.low), run_time(it.high))),
        ),
        match has_success_rate(row, group) {
            true => format!("{}/{}", row.runs, summary.attempts()),
            false => row.runs.to_string(),
        },
        or_dash(row.cost.map(|cost| cost.pretty())),
        timed_by(summary).to_owned(),
        or_dash(summary.last_day()),
    ]
}

/// A publisher's failures are not counted, and a step is not attempted once an earlier one has failed.
fn has_success_rate(row: &JobRow, group: &JobGroup) -> bool {
    row.summary.publisher.is_none() && group.step.is_none()
}

/// What its row cannot show.
fn note(row: &JobRow, group: &JobGroup) -> Option<String> {
    let summary = &row.summary;
    let failures = [
        (summary.job_failures, "failed or timed out at a step"),
        (summary.provider_failures, "failed at the provider"),
        (summary.excused, "excused, for a fault of your account or machine"),
    ];
    let failures = failures.into_iter().filter(|(count, _)| *count > 0);
    let mut parts = Vec::from_iter(failures.map(|(count, what)| format!("{} {what}", counted(count, "run"))));
    let untimed =
        Vec::from_iter(group.steps.iter().filter(|name| summary.steps.iter().all(|it| it.name != **name)));
    if summary.publisher.is_some() && row.seconds.is_none() {
        parts.push(match untimed.is_empty() {
            true => "no one sandbox has a time for every step".to_owned(),
            false => format!("no time was published for {}", list(&untimed, "or")),
        });
    }
    if !summary.counts {
        parts.push("not counted in any answer".to_owned());
    }
    (!parts.is_empty()).then(|| format!("{}: {}.", subject(summary), parts.join("; ")))
}

fn subject(summary: &JobSummary) -> String {
    let via = summary.via.as_ref().map(|host| format!("via {host}"));
    let details = [&summary.runtime, &via, &summary.region, &summary.image].map(Option::as_deref);
    match details.into_iter().flatten().collect::<Vec<_>>().join(", ") {
        details if details.is_empty() => summary.offering.clone(),
        details => format!("{} ({details})", summary.offering),
    }
}

fn timed_by(summary: &JobSummary) -> &str {
    summary.publisher.as_ref().map_or(YOURS, |publisher| &publisher.name)
}

fn size(group: &JobGroup) -> Option<String> {
    Some(format!("{} vCPU, {}", group.vcpu?, group.memory?))
}

/// One line each, so that a terminal can follow the links.
fn credits(all: &Jobs) -> String {
    let publishers =
        all.jobs.iter().flat_map(|group| &group.timings).filter_map(|row| row.summary.publisher.as_ref());
    let lines = publishers.map(|publisher| format!("Published by {}: {}\n", publisher.name, publisher.url));
    IndexSet::<_>::from_iter(lines).into_iter().collect()
}
