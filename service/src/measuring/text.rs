//! Summaries as text for a terminal.

use std::collections::BTreeSet;

use sanderling_advisor::{Estimate, Summary};
use sanderling_catalog::{list, units::grouped};
use sanderling_store::measurements::{comparable, too_close_to_call};

use super::stats::Stats;
use crate::output::{paragraph, table};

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
        format!("{heading}\n{}{}\n", table(&HEADINGS, rows.iter().copied().map(row)), ties(rows))
    };
    let legend = format!(
        "Times are in milliseconds, over the successes in the {} up to each row's newest sample. A dash \
         means too few samples: p50 needs 5, p90 10, p95 20 and p99 100. Excused failures are the account's or \
         the prober's, and do not count. Trend is the change in the median from the first half of those days \
         to the second.",
        counted(stats.window_days.into(), "day"),
    );
    sections.iter().map(section).collect::<String>() + &paragraph(&legend)
}

pub fn no_stats(sampled: &BTreeSet<String>) -> String {
    if sampled.is_empty() {
        return "The store has no samples yet. To get some:
  sanderling probe run local          time a sandbox on this machine, for free
  sanderling probe targets            see which providers you can probe with your keys
  sanderling import computesdk DIR    add the results/ of https://github.com/computesdk/benchmarks
"
        .to_owned();
    }
    let sampled = list(&Vec::from_iter(sampled), "and");
    paragraph(&format!("No samples match these filters. The store has samples of {sampled}."))
}

fn heading(summary: &Summary) -> String {
    let who = summary.publisher.as_ref().map_or_else(
        || format!("Your probes from {}", summary.vantage),
        |publisher| format!("Published by {} ({})", publisher.name, publisher.url),
    );
    let mode = summary.at_once.map_or_else(|| summary.mode.to_string(), |size| format!("bursts of {size}"));
    let model = if summary.includes_model_call { ", including a model call" } else { "" };
    format!("{who}: {mode}, probe version {}{model}", summary.probe_version)
}

fn subject(summary: &Summary) -> String {
    let via = summary.via.as_ref().map(|host| format!("via {host}"));
    let details = [&via, &summary.runtime, &summary.region, &summary.size].map(Option::as_deref);
    match details.into_iter().flatten().collect::<Vec<_>>().join(", ") {
        details if details.is_empty() => summary.offering.clone(),
        details => format!("{} ({details})", summary.offering),
    }
}

fn row(summary: &Summary) -> [String; 11] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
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
        summary.last_sample.date_naive().to_string(),
    ]
}

fn millis(ms: f64) -> String {
    if ms < 10.0 { format!("{ms:.1}") } else { grouped(ms.round()) }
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
    if lines.is_empty() { String::new() } else { table(&[""], lines) }
}

pub fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", grouped(count), if count == 1 { "" } else { "s" })
}
