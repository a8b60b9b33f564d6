//! Everything known about how long an operation takes, best evidence first.

use std::cmp::Reverse;

use chrono::NaiveDate;
use sanderling_catalog::{
    Advertised, Date, Dimension, Latency, Mode, Offering, Operation, SourceKind, fold,
    units::{Bytes, grouped},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Estimate, Summary, assess::Ask};

/// Providers change their infrastructure often enough that an older measurement is marked.
const FRESH_FOR_DAYS: i64 = 90;

/// A published percentile has no interval, and is not taken to be more exact than this.
const MARGIN: f64 = 0.025;

/// Whose figure it is, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    /// The user's own probes, or their overlay.
    Own,
    /// An independent benchmark.
    Published,
    /// The vendor's word, or somebody's report of it.
    Claimed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Percentile {
    pub rank: u8,
    pub ms: f64,
    /// The 95% confidence interval, where the samples are at hand.
    pub interval: Option<(f64, f64)>,
}

impl Percentile {
    pub(crate) fn low(&self) -> f64 {
        self.interval.map_or(self.ms * (1.0 - MARGIN), |(low, _)| low)
    }

    pub(crate) fn high(&self) -> f64 {
        self.interval.map_or(self.ms * (1.0 + MARGIN), |(_, high)| high)
    }
}

/// One claim or one series of measurements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Timing {
    pub operation: Operation,
    pub basis: Basis,
    /// The publisher, or the vantage of the user's probes.
    pub by: String,
    /// The host that the user's probes reached in place of the vendor's usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    pub date: Option<Date>,
    pub is_stale: bool,
    pub mode: Mode,
    pub at_once: Option<u64>,
    pub advertised: Option<Advertised>,
    pub percentiles: Vec<Percentile>,
    pub samples: Option<u64>,
    pub success_rate: Option<Estimate>,
    /// The timing ends when the API call returns, so the real wait is longer.
    pub call_only: bool,
    pub includes_model_call: bool,
    pub snapshot_size: Option<Bytes>,
    /// The id of its source; `None` for stored samples.
    pub source: Option<String>,
}

/// `576 ms` or `21.5 s`.
pub(crate) fn millis(ms: f64) -> String {
    match ms {
        ms if ms >= 10_000.0 => format!("{:.1} s", ms / 1000.0),
        ms if ms >= 10.0 => format!("{} ms", grouped(ms.round())),
        ms => format!("{} ms", (ms * 10.0).round() / 10.0),
    }
}

impl Timing {
    pub fn percentile(&self, rank: u8) -> Option<&Percentile> {
        self.percentiles.iter().find(|percentile| percentile.rank == rank)
    }

    /// True of a real wait, measured by someone other than the vendor.
    pub(crate) fn is_proof(&self) -> bool {
        self.basis != Basis::Claimed && !self.call_only && !self.includes_model_call
    }

    /// The figure for `rank`, or the nearest that there is, with whose it is.
    pub fn describe(&self, rank: u8) -> String {
        let nearest = self.percentiles.iter().min_by_key(|percentile| percentile.rank.abs_diff(rank));
        let figure = match (nearest, self.advertised) {
            (Some(found), _) => {
                let name =
                    if (found.rank, rank) == (50, 50) { String::new() } else { format!("p{} ", found.rank) };
                format!("{name}{}", millis(found.ms))
            }
            (None, Some(advertised)) => advertised.to_string(),
            (None, None) if self.success_rate.is_some_and(|rate| rate.value == 0.0) => {
                "no success".to_owned()
            }
            (None, None) => "too few samples".to_owned(),
        };
        if self.basis == Basis::Claimed {
            return format!("claims {figure}");
        }
        let failures = self.success_rate.filter(|rate| rate.value < 1.0);
        let remarks = [
            nearest
                .and_then(|found| found.interval)
                .map(|(low, high)| format!("95% interval {} to {}", millis(low), millis(high))),
            (self.mode == Mode::Burst)
                .then(|| self.at_once.map_or("in a burst".to_owned(), |size| format!("burst of {size}"))),
            (self.mode == Mode::Staggered).then(|| "staggered".to_owned()),
            failures.map(|rate| format!("{:.0}% succeeded", (rate.value * 100.0).floor())),
            self.call_only.then(|| "API call only".to_owned()),
            self.includes_model_call.then(|| "includes a model call".to_owned()),
            self.is_stale.then(|| "stale".to_owned()),
        ];
        let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let when = self
            .date
            .map(|date| format!(" {} {date}", if date.month_only { "in" } else { "on" }))
            .unwrap_or_default();
        format!(
            "measured {figure} by {}{when}{}",
            self.by,
            if remarks.is_empty() { remarks } else { format!(" ({remarks})") }
        )
    }

    fn published(latency: &Latency, offering: &Offering, day: NaiveDate) -> Self {
        let is_measured = !latency.percentiles.is_empty() || latency.succeeded.is_some();
        let rate = latency
            .succeeded
            .zip(latency.samples)
            .filter(|&(_, all)| all > 0)
            .map(|(ok, all)| Estimate::wilson(ok, all));
        Self {
            operation: latency.operation,
            basis: match latency.source.kind {
                SourceKind::User | SourceKind::OwnProbe if is_measured => Basis::Own,
                SourceKind::Independent if is_measured => Basis::Published,
                _ => Basis::Claimed,
            },
            by: latency.source.who().to_owned(),
            via: None,
            date: latency.date,
            is_stale: is_stale(latency.date, day),
            mode: latency.mode,
            at_once: latency.at_once,
            advertised: latency.advertised,
            percentiles: latency
                .percentiles
                .iter()
                .map(|&(rank, time)| Percentile { rank, ms: time.millis_f64(), interval: None })
                .collect(),
            samples: latency.samples,
            success_rate: rate,
            call_only: latency.call_only,
            includes_model_call: false,
            snapshot_size: latency.snapshot_size,
            source: Some(offering.cite(&latency.source)),
        }
    }

    fn stored(summary: &Summary, day: NaiveDate) -> Self {
        let date = Some(summary.last_sample.date_naive().into());
        let ranks = [(50, summary.p50_ms), (90, summary.p90_ms), (95, summary.p95_ms), (99, summary.p99_ms)];
        let percentile = |(rank, estimate): (u8, Option<Estimate>)| {
            estimate.map(|estimate| Percentile {
                rank,
                ms: estimate.value,
                interval: Some((estimate.low, estimate.high)),
            })
        };
        let publisher = summary.publisher.as_ref();
        let via = summary.via.as_ref().map(|host| format!(" via {host}")).unwrap_or_default();
        Self {
            operation: summary.operation,
            basis: if publisher.is_some() { Basis::Published } else { Basis::Own },
            by: publisher.map_or_else(
                || format!("your probes from {}{via}", summary.vantage),
                |publisher| publisher.name.clone(),
            ),
            via: summary.via.clone(),
            date,
            is_stale: is_stale(date, day),
            mode: summary.mode,
            at_once: summary.at_once,
            advertised: None,
            percentiles: ranks.into_iter().filter_map(percentile).collect(),
            samples: Some(summary.attempts),
            success_rate: summary.success_rate,
            call_only: false,
            includes_model_call: summary.includes_model_call,
            snapshot_size: None,
            source: None,
        }
    }

    /// Has a latency, or shows that nothing succeeded.
    fn is_telling(&self) -> bool {
        !self.percentiles.is_empty()
            || self.advertised.is_some()
            || self.success_rate.is_some_and(|rate| rate.value == 0.0)
    }
}

fn is_stale(date: Option<Date>, day: NaiveDate) -> bool {
    date.is_some_and(|date| (day - date.day).num_days() > FRESH_FOR_DAYS)
}

/// The timings of one runtime.
#[derive(Debug, Default)]
pub(crate) struct Timings(Vec<Timing>);

impl Timings {
    /// What the evidence policy admits, ordered as "Which timing decides" in `docs/ranking.md` says.
    pub fn gather(ask: &Ask<'_>, offering: &Offering, runtime: Option<&str>) -> Self {
        let (policy, day) = (&ask.query.evidence, ask.day);
        let default_runtime = offering.parts_of(Dimension::Runtime).next().map(|part| part.id.as_str());
        let is_of_runtime =
            |named: &Option<String>| runtime.is_none() || named.as_deref().or(default_runtime) == runtime;
        let is_from_vantage = |names: [Option<&str>; 2]| {
            policy
                .vantage
                .as_ref()
                .is_none_or(|wanted| names.into_iter().flatten().any(|name| fold(name) == fold(wanted)))
        };
        let published = offering.latency.iter().filter(|latency| {
            is_of_runtime(&latency.runtime)
                && latency.source.is_traceable()
                && is_from_vantage([latency.vantage.as_deref(), Some(latency.source.who())])
        });
        let stored = ask.knowledge.summaries.iter().filter(|summary| {
            summary.offering == offering.id
                && summary.attempts > 0
                && is_of_runtime(&summary.runtime)
                && is_from_vantage([
                    Some(&summary.vantage),
                    summary.publisher.as_ref().map(|publisher| publisher.name.as_str()),
                ])
        });
        let mut timings: Vec<Timing> = stored
            .map(|summary| Timing::stored(summary, day))
            .chain(published.map(|latency| Timing::published(latency, offering, day)))
            // A claim is taken to have been made before it was read; a measurement was not.
            .filter(|timing| timing.basis == Basis::Claimed || timing.date.is_none_or(|date| date.day <= day))
            .filter(|timing| {
                ask.is_recent_enough(timing.date) && !(policy.measured_only && timing.basis == Basis::Claimed)
            })
            .collect();

        let burst = ask.query.workload.burst.size;
        let benchmarks = &ask.knowledge.catalog.benchmarks;
        timings.sort_by_key(|timing| {
            let mode_fit = match (timing.mode, burst.filter(|_| timing.operation == Operation::Start)) {
                (Mode::Burst, Some(size)) => u8::from(timing.at_once.is_none_or(|at_once| at_once < size)),
                (Mode::Sequential, None) => 0,
                (Mode::Staggered, _) => 2,
                _ => 3,
            };
            let benchmark =
                benchmarks.iter().position(|name| fold(name) == fold(&timing.by)).unwrap_or(usize::MAX);
            let is_second_rate =
                (!timing.is_telling(), timing.includes_model_call, timing.basis == Basis::Claimed);
            (
                timing.operation,
                is_second_rate,
                mode_fit,
                timing.basis,
                timing.call_only,
                benchmark,
                timing.via.is_some() || timing.is_stale,
                Reverse((timing.date, timing.samples)),
            )
        });
        Self(timings)
    }

    pub fn of(&self, operation: Operation) -> impl Iterator<Item = &Timing> {
        self.0.iter().filter(move |timing| timing.operation == operation)
    }

    /// The one that decides.
    pub fn best(&self, operation: Operation) -> Option<&Timing> {
        self.of(operation).next()
    }

    /// Claimed beside measured: `claims about 150 ms; measured 576 ms by ...`.
    pub fn describe(&self, operation: Operation, rank: u8) -> Option<String> {
        let best = self.best(operation)?;
        let claim =
            self.of(operation).find(|timing| timing.basis == Basis::Claimed && best.basis != Basis::Claimed);
        Some(
            claim
                .into_iter()
                .chain([best])
                .map(|timing| timing.describe(rank))
                .collect::<Vec<_>>()
                .join("; "),
        )
    }

    /// The median to score and compare by, if the deciding timing is good for that.
    pub fn median(&self, operation: Operation, accepts_claims: bool) -> Option<Percentile> {
        let best = self
            .best(operation)
            .filter(|timing| timing.is_proof() || (accepts_claims && !timing.includes_model_call))?;
        let claimed = || {
            best.advertised?.at_most().map(|time| Percentile {
                rank: 50,
                ms: time.millis_f64(),
                interval: None,
            })
        };
        // With most attempts failing, the median attempt has no time at all.
        best.percentile(50)
            .copied()
            .or_else(claimed)
            .filter(|_| best.success_rate.is_none_or(|rate| rate.value >= 0.5))
    }

    pub fn all(&self) -> &[Timing] {
        &self.0
    }
}
