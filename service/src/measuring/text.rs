//! Summaries as text for a terminal.

use std::collections::BTreeSet;

use sanderling_advisor::{Estimate, Setback, Summary};
use sanderling_catalog::{
    list,
    units::{counted, grouped},
};
use sanderling_store::measurements::{comparable, too_close_to_call};

use super::stats::Stats;
use crate::output::table_if_any;
use crate::output::{or_dash, paragraph, table};

const HEADINGS: [&str; 11] = [
    "offering",
    "operation",
    "p50>",
    "its 95% interval>",
    "p90>",
    "p95>",
    "p99>",
    "succeeded>",
    "excused>",
    "trend>",
    "newest",
];

pub fn stats(stats: &Stats) -> String {
    let mut sections: Vec<(String, Vec<&Summary>)> = Vec::new();
    for summary in stats.measurements.iter().map(|measurement| &measurement.summary) {
        let heading = heading(summary);
        match sections.iter_mut().find(|(known, _)| *known == heading) {
            Some((_, rows)) => rows.push(summary),
            None => sections.push((heading, vec![summary])),
        }
    }
    let section = |(heading, rows): &(String, Vec<&Summary>)| {
        format!(
            "{heading}\n{}{}{}\n",
            table(&HEADINGS, rows.iter().map(|summary| row(summary, stats.window_minutes.is_some()))),
            setbacks(rows),
            ties(rows)
        )
    };
    let covers = match stats.window_minutes {
        Some(minutes) => {
            format!("the last {}, and a series with no sample in that time has none", span(minutes))
        }
        None => format!("the {} up to its newest sample", counted(stats.window_days, "day")),
    };
    let mut legend = format!(
        "Times are in milliseconds. Each row covers {covers}. A dash means too few \
         successes: p50 needs 5, p90 10, p95 20 and p99 100. An excused failure was caused by your account or \
         your machine, and does not count against the provider. The trend compares the median of the later half \
         of the window with the earlier half's.",
    );
    if stats.measurements.iter().any(|measurement| !measurement.summary.counts) {
        legend += " Samples from another address are not counted unless their target named its `offering` in the \
                   configuration. `sanderling probe remove` removes runs.";
    }
    sections.iter().map(section).collect::<String>() + &paragraph(&legend)
}

fn span(minutes: u32) -> String {
    match u64::from(minutes) {
        minutes if minutes.is_multiple_of(60) => counted(minutes / 60, "hour"),
        minutes => counted(minutes, "minute"),
    }
}

pub fn no_stats(sampled: &BTreeSet<String>, window_minutes: Option<u32>) -> String {
    if sampled.is_empty() {
        return "The store has no samples of starts yet. To get some:
  sanderling probe run local          time a sandbox on this machine, for free
  sanderling probe targets            see which providers you can probe with your keys
  sanderling import computesdk DIR    add the results/ of https://github.com/computesdk/benchmarks
"
        .to_owned();
    }
    let sampled = list(&Vec::from_iter(sampled), "and");
    let when = window_minutes.map(|minutes| format!(" of the last {}", span(minutes))).unwrap_or_default();
    paragraph(&format!("No samples{when} match these filters. The store has samples of {sampled}."))
}

fn heading(summary: &Summary) -> String {
    let who = summary.publisher.as_ref().map_or_else(
        || format!("Your probes from {}", summary.vantage),
        |publisher| format!("Published by {} ({})", publisher.name, publisher.url),
    );
    let mode = summary.at_once.map_or_else(|| summary.mode.to_string(), |size| format!("bursts of {size}"));
    let model = if summary.includes_model_call { ", including a model call" } else { "" };
    let uncounted = if summary.counts { "" } else { ", not counted in any answer" };
    format!("{who}: {mode}, probe version {}{model}{uncounted}", summary.probe_version)
}

fn subject(summary: &Summary) -> String {
    let via = summary.via.as_ref().map(|host| format!("via {host}"));
    let details =
        [&via, &summary.runtime, &summary.region, &summary.size, &summary.image].map(Option::as_deref);
    match details.into_iter().flatten().collect::<Vec<_>>().join(", ") {
        details if details.is_empty() => summary.offering.clone(),
        details => format!("{} ({details})", summary.offering),
    }
}

fn row(summary: &Summary, shows_time: bool) -> [String; 11] {
    let value = |estimate: Option<Estimate>| or_dash(estimate.map(|estimate| millis(estimate.value)));
    let succeeded = match summary.success_rate {
        Some(_) => format!("{}/{}", summary.successes, summary.attempts),
        None => summary.successes.to_string(),
    };
    [
        subject(summary),
        summary.operation.to_string(),
        value(summary.p50_ms),
        or_dash(summary.p50_ms.map(|median| format!("{} to {}", millis(median.low), millis(median.high)))),
        value(summary.p90_ms),
        value(summary.p95_ms),
        value(summary.p99_ms),
        succeeded,
        summary.excused.to_string(),
        or_dash(summary.trend.map(|ratio| format!("{:+}%", ((ratio - 1.0) * 100.0).round() as i64))),
        summary.last_sample.format(if shows_time { "%F %R UTC" } else { "%F" }).to_string(),
    ]
}

fn millis(ms: f64) -> String {
    if ms < 10.0 { format!("{ms:.1}") } else { grouped(ms.round()) }
}

/// The series whose latest attempts went worse than their rows show.
fn setbacks(rows: &[&Summary]) -> String {
    let line = |summary: &&Summary| {
        let (recent, operation) = (summary.recent?, summary.operation);
        let what = match summary.setback()? {
            Setback::Failures => format!("{} of the last {} succeeded", recent.successes, recent.attempts),
            Setback::Slower { .. } => {
                format!("the median of the last {} is {} ms", recent.timed, millis(recent.p50_ms?.value))
            }
        };
        Some([format!("Lately worse on {operation}: for {}, {what}.", subject(summary))])
    };
    let lines: Vec<_> = rows.iter().filter_map(line).collect();
    table_if_any(&[""], lines)
}

/// Each pair once, under the one with the lower median.
fn ties(rows: &[&Summary]) -> String {
    let mut lines = Vec::new();
    for peers in rows.chunk_by(|a, b| comparable(a, b)) {
        for (index, summary) in peers.iter().enumerate() {
            let close = peers[index + 1..].iter().filter(|peer| too_close_to_call(summary, peer));
            let names: Vec<String> = close.map(|peer| subject(peer)).collect();
            if !names.is_empty() {
                let (operation, first, others) = (summary.operation, subject(summary), list(&names, "and"));
                lines.push([format!("Too close to call on {operation}: {first} against {others}.")]);
            }
        }
    }
    table_if_any(&[""], lines)
}
