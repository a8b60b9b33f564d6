//! How long an operation takes, by one claim or one series of measurements.

mod decision;
mod failing;
mod record;
mod selection;

pub(crate) use decision::{Decision, Says};
pub(crate) use failing::Failing;
pub(crate) use record::Record;
use sanderling_catalog::{Advertised, Date, Latency, Mode, Offering, Operation, SourceKind, units::Bytes};
use schemars::JsonSchema;
pub(crate) use selection::{FRESH_FOR_DAYS, Selection};
use serde::{Deserialize, Serialize};

use crate::summary::{Estimate, Setback, Summary, Tally};

/// A published percentile has no interval, and is not taken to be more exact than this.
const MARGIN: f64 = 0.025;

/// The fewest samples of which the slowest is over this percentile 39 times in 40: 36 for p90, 72 for p95 and 368
/// for p99. Five do for the median, which they bound 31 times in 32.
pub(crate) fn fewest_samples(rank: u8) -> u64 {
    if rank <= 50 { 5 } else { (0.025_f64.ln() / (f64::from(rank.min(99)) / 100.0).ln()).ceil() as u64 }
}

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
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
    /// Where the user's probes ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vantage: Option<String>,
    /// The image that the user's probes started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// The host that the user's probes reached in place of the vendor's usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    pub date: Option<Date>,
    pub is_stale: bool,
    pub mode: Mode,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_once: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub advertised: Option<Advertised>,
    pub percentiles: Vec<Percentile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub samples: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub success_rate: Option<Estimate>,
    /// Set if these are the latest attempts of a series, which went worse than its whole window.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setback: Option<Setback>,
    /// The timing ends when the API call returns, so the real wait is longer.
    pub call_only: bool,
    pub includes_model_call: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot_size: Option<Bytes>,
    /// The id of its source; `None` for stored samples.
    pub source: Option<String>,
}

impl Timing {
    pub fn percentile(&self, rank: u8) -> Option<&Percentile> {
        self.percentiles.iter().find(|percentile| percentile.rank == rank)
    }

    /// The percentile for `rank`, or the nearest that there is.
    pub fn nearest(&self, rank: u8) -> Option<&Percentile> {
        self.percentiles.iter().min_by_key(|percentile| percentile.rank.abs_diff(rank))
    }

    /// True of a real wait, measured by someone other than the vendor.
    pub(crate) fn is_proof(&self) -> bool {
        self.basis != Basis::Claimed && !self.call_only && !self.includes_model_call
    }

    pub(crate) fn tally(&self) -> Option<Tally> {
        let (rate, attempts) = self.success_rate.zip(self.samples)?;
        Some(Tally { successes: (rate.value * attempts as f64).round() as u64, attempts })
    }

    /// A figure that does not say how many samples it is of is taken at its word.
    pub(crate) fn has_samples_for(&self, rank: u8) -> bool {
        let timed = self.tally().map(|tally| tally.successes).or(self.samples);
        timed.is_none_or(|timed| timed >= fewest_samples(rank))
    }

    pub(crate) fn succeeded_less_than(&self, fraction: f64) -> bool {
        self.success_rate.is_some_and(|rate| rate.value < fraction)
    }

    /// As [`Self::succeeded_less_than`], and not for a single failure.
    pub(crate) fn suggests_less_success_than(&self, fraction: f64) -> bool {
        self.succeeded_less_than(fraction) && self.tally().is_some_and(Tally::failed_repeatedly)
    }

    fn published(latency: &Latency, offering: &Offering) -> Self {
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
            vantage: None,
            image: None,
            via: None,
            date: latency.date,
            is_stale: false,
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
            setback: None,
            call_only: latency.call_only,
            includes_model_call: false,
            snapshot_size: latency.snapshot_size,
            source: Some(offering.cite(&latency.source)),
        }
    }

    fn stored(summary: &Summary) -> Self {
        // Attempts that were excused do not make old figures new.
        let last_attempt = summary.recent.map_or(summary.last_sample, |recent| recent.last_attempt);
        let publisher = summary.publisher.as_ref();
        let via = summary.via.as_ref().map(|host| format!(" via {host}")).unwrap_or_default();
        Self {
            operation: summary.operation,
            basis: if publisher.is_some() { Basis::Published } else { Basis::Own },
            by: publisher.map_or_else(
                || format!("your probes from {}{via}", summary.vantage),
                |publisher| publisher.name.clone(),
            ),
            vantage: publisher.is_none().then(|| summary.vantage.clone()),
            image: summary.image.clone(),
            via: summary.via.clone(),
            date: Some(last_attempt.date_naive().into()),
            is_stale: false,
            mode: summary.mode,
            at_once: summary.at_once,
            advertised: None,
            percentiles: percentiles([summary.p50_ms, summary.p90_ms, summary.p95_ms, summary.p99_ms]),
            samples: Some(summary.attempts),
            success_rate: summary.success_rate,
            setback: None,
            call_only: false,
            includes_model_call: summary.includes_model_call,
            snapshot_size: None,
            source: None,
        }
    }

    /// The end of a series by itself, if it went worse than the whole window.
    fn after_setback(summary: &Summary) -> Option<Self> {
        let (setback, recent, run) = (summary.setback()?, summary.recent?, summary.newest_run());
        let times = percentiles([recent.p50_ms, recent.p90_ms, recent.p95_ms, recent.p99_ms]);
        let (percentiles, samples, success_rate) = match setback {
            // The success rate is still the window's to tell.
            Setback::Slower { .. } => (times, recent.timed, None),
            Setback::Failures => (
                if run.mostly_failed() { Vec::new() } else { times },
                run.attempts,
                Some(Estimate::wilson(run.successes, run.attempts)),
            ),
        };
        let (samples, setback) = (Some(samples), Some(setback));
        Some(Self { percentiles, samples, success_rate, setback, ..Self::stored(summary) })
    }

    /// Has a latency, or shows that most attempts failed.
    fn has_figure(&self) -> bool {
        !self.percentiles.is_empty()
            || self.advertised.is_some()
            || self.tally().is_some_and(Tally::mostly_failed)
    }
}

/// From a summary's p50, p90, p95 and p99.
fn percentiles(estimates: [Option<Estimate>; 4]) -> Vec<Percentile> {
    let percentile = |(rank, estimate): (u8, Option<Estimate>)| {
        estimate.map(|Estimate { value, low, high }| Percentile {
            rank,
            ms: value,
            interval: Some((low, high)),
        })
    };
    [50, 90, 95, 99].into_iter().zip(estimates).filter_map(percentile).collect()
}
