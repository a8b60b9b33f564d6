//! Whether an offering starts sandboxes now: see `docs/status.md`.
//!
//! [`Judgement::of`] picks the attempts of a series that stand for the present. Their tally becomes
//! [`Summary::newest_run`](crate::Summary::newest_run), on which the `failing` concern rests, and the state follows
//! from the same tally, so the two agree.

mod cadence;
mod failures;
mod history;
mod offering;
mod speed;

use std::ops::Range;

use chrono::{DateTime, TimeDelta, Utc};
pub use history::Judgement;
pub use offering::{Series, Status};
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

/// A success, or a failure that is the provider's.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub at: DateTime<Utc>,
    /// The same for all attempts of a run.
    pub run: u32,
    pub succeeded: bool,
    /// As timed, and less the prober's stalls.
    pub micros: Option<(i64, i64)>,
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

/// A point at which a series is judged: after each attempt, or after a whole burst. Ranges index the attempts.
struct Step {
    /// What was added since the last step.
    new: Range<usize>,
    /// The newest run, so far.
    run: Range<usize>,
    previous_run: Range<usize>,
    /// The attempts before these had grown too old to show a state.
    follows_silence: bool,
}
