//! How one series of starts stands now. `status` works it out, and a summary carries it.

use chrono::{DateTime, TimeDelta, Utc};
use schemars::JsonSchema;
use serde::Serialize;

/// Those that samples can show are in order of gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "OfferingState")]
pub enum State {
    Unknown,
    Up,
    Degraded,
    Down,
}

impl State {
    pub const ALL: [Self; 4] = [Self::Up, Self::Degraded, Self::Down, Self::Unknown];

    pub fn name(self) -> &'static str {
        match self {
            Self::Unknown => "unknown",
            Self::Up => "up",
            Self::Degraded => "degraded",
            Self::Down => "down",
        }
    }

    pub fn is_trouble(self) -> bool {
        matches!(self, Self::Degraded | Self::Down)
    }
}

/// The state of one series at its last attempt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Health {
    /// Unknown if there are only one or two attempts, which failed.
    pub state: State,
    pub since: DateTime<Utc>,
    pub last_attempt: DateTime<Utc>,
    /// The state before this one was degraded or down.
    pub follows_trouble: bool,
    pub slowdown: Option<Slowdown>,
    /// The usual time from one run to the next. `None` after a single run.
    pub period: Option<TimeDelta>,
}

/// The median of the latest starts, and that of the starts before the slowdown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slowdown {
    pub ms: f64,
    pub usual_ms: f64,
}
