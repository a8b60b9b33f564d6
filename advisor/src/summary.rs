//! Statistics of stored samples: all that the advisor sees of measurements.

use chrono::{DateTime, Utc};
use sanderling_catalog::{Mode, Operation};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::health::Health;

/// A provider whose success rate is clearly under this is failing.
const RELIABLE: f64 = 0.95;
/// A recent median that is clearly over this multiple of the window's is a setback.
pub(crate) const SLOWDOWN: f64 = 1.5;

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
    /// False for samples from another host that the configuration did not give to the offering. No answer uses them.
    #[serde(default = "counted")]
    pub counts: bool,
    pub region: Option<String>,
    #[serde(default)]
    pub image: Option<String>,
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
    /// `None` with no attempts.
    #[serde(default)]
    pub recent: Option<Recent>,
}

/// Every summary in a record from before `counts` did count.
fn counted() -> bool {
    true
}

/// The end of a series: its newest run or, if that is too small, its latest attempts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Recent {
    /// The newest that is not excused.
    pub last_attempt: DateTime<Utc>,
    pub attempts: u64,
    pub successes: u64,
    /// How many successes the percentiles are of.
    pub timed: u64,
    pub p50_ms: Option<Estimate>,
    pub p90_ms: Option<Estimate>,
    pub p95_ms: Option<Estimate>,
    pub p99_ms: Option<Estimate>,
    /// For `status`. No answer reads it, so no record holds it.
    #[serde(skip)]
    pub health: Option<Health>,
}

/// How the end of a series is clearly worse than its whole window.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Setback {
    Failures,
    Slower {
        /// The window's median.
        usual_ms: f64,
    },
}

impl Summary {
    /// The whole window, if nothing is known of its end.
    pub fn newest_run(&self) -> Tally {
        let window = Tally { successes: self.successes, attempts: self.attempts };
        self.recent.map_or(window, |recent| Tally { successes: recent.successes, attempts: recent.attempts })
    }

    pub fn setback(&self) -> Option<Setback> {
        let (recent, run) = (self.recent?, self.newest_run());
        let fails_more = |usual: Estimate| run.mostly_failed() || run.is_clearly_under(usual.value);
        if run.attempts < self.attempts && self.success_rate.is_some_and(fails_more) {
            return Some(Setback::Failures);
        }
        let usual_ms = self.p50_ms?.value;
        (recent.p50_ms?.low > usual_ms * SLOWDOWN).then_some(Setback::Slower { usual_ms })
    }
}

/// How many attempts succeeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub successes: u64,
    pub attempts: u64,
}

impl Tally {
    pub fn is_enough_to_judge(self) -> bool {
        self.attempts >= 3
    }

    /// One failure can be anybody's bad luck, so it never counts against a provider by itself.
    pub(crate) fn failed_repeatedly(self) -> bool {
        self.attempts.saturating_sub(self.successes) >= 2
    }

    pub fn mostly_failed(self) -> bool {
        self.is_enough_to_judge() && self.successes * 2 < self.attempts
    }

    /// True if the whole interval of the success rate is under this fraction.
    pub(crate) fn is_clearly_under(self, rate: f64) -> bool {
        self.is_enough_to_judge()
            && self.failed_repeatedly()
            && Estimate::wilson(self.successes, self.attempts).high < rate
    }

    pub fn is_clearly_unreliable(self) -> bool {
        self.is_clearly_under(RELIABLE)
    }

    /// True if this many attempts, had all succeeded, would prove a success rate.
    pub(crate) fn could_prove(self, rate: f64) -> bool {
        self.attempts > 0 && Estimate::wilson(self.attempts, self.attempts).low >= rate
    }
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
