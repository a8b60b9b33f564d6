//! How long an operation takes, by one claim or one series of measurements.

mod selection;

use sanderling_catalog::{Advertised, Date, Latency, Mode, Offering, Operation, SourceKind, units::Bytes};
use schemars::JsonSchema;
pub(crate) use selection::{FRESH_FOR_DAYS, Record, Selection};
use serde::{Deserialize, Serialize};

use crate::summary::{Estimate, Summary};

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

    /// True of a real wait, measured by someone other than the vendor.
    pub(crate) fn is_proof(&self) -> bool {
        self.basis != Basis::Claimed && !self.call_only && !self.includes_model_call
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
            call_only: latency.call_only,
            includes_model_call: false,
            snapshot_size: latency.snapshot_size,
            source: Some(offering.cite(&latency.source)),
        }
    }

    fn stored(summary: &Summary) -> Self {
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
            is_stale: false,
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
    fn has_figure(&self) -> bool {
        !self.percentiles.is_empty()
            || self.advertised.is_some()
            || self.success_rate.is_some_and(|rate| rate.value == 0.0)
    }
}
