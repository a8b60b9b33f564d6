//! Statistics of stored samples: all that the advisor sees of measurements.

use chrono::{DateTime, Utc};
use sanderling_catalog::{Mode, Operation};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One operation of one offering over one window, from samples that were taken the same way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    /// A catalog id, or a publisher's own name for a provider outside the catalog.
    pub offering: String,
    /// `None` when the samples do not say, which is taken as the default runtime.
    pub runtime: Option<String>,
    pub operation: Operation,
    pub mode: Mode,
    /// How many were launched together, for a burst.
    pub at_once: Option<u64>,
    /// `None` for the user's own probes.
    pub publisher: Option<Publisher>,
    pub vantage: String,
    /// The host that was probed in place of the vendor's usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    pub region: Option<String>,
    pub size: Option<String>,
    pub probe_version: String,
    /// Such timings are shown, and never ranked against a sandbox's.
    pub includes_model_call: bool,
    pub window_days: u32,
    pub first_sample: DateTime<Utc>,
    pub last_sample: DateTime<Utc>,
    /// Successes plus the failures blamed on the provider.
    pub attempts: u64,
    pub successes: u64,
    /// Failures blamed on the account or the prober, which count for nothing.
    pub excused: u64,
    /// As a fraction; `None` with no attempts.
    pub success_rate: Option<Estimate>,
    /// Milliseconds, over successes only. A percentile with too few samples is withheld.
    pub p50_ms: Option<Estimate>,
    pub p90_ms: Option<Estimate>,
    pub p95_ms: Option<Estimate>,
    pub p99_ms: Option<Estimate>,
    /// The median of the later half of the window over that of the earlier half, where both have one.
    pub trend: Option<f64>,
}

/// Who published imported samples.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Publisher {
    pub name: String,
    pub url: String,
}

/// A statistic with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Statistic")]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A success rate with its Wilson score interval. `attempts` must not be zero.
    pub fn wilson(successes: u64, attempts: u64) -> Self {
        const Z: f64 = 1.959_963_984_540_054;
        let (n, value) = (attempts as f64, successes as f64 / attempts as f64);
        let centre = value + Z * Z / (2.0 * n);
        let spread = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt();
        let [low, high] = [centre - spread, centre + spread].map(|end| end / (1.0 + Z * Z / n));
        Self { value, low: low.clamp(0.0, value), high: high.clamp(value, 1.0) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }
}
