//! Whether an offering starts sandboxes now: see `docs/status.md`.
//!
//! [`Judgement::of`] picks the attempts of a series that stand for the present. Their tally becomes
//! [`Summary::newest_run`](crate::summary::Summary::newest_run), on which the `failing` concern rests, and the state follows
//! from the same tally, so the two agree.

mod cadence;
mod failures;
mod history;
mod offering;
mod speed;

use std::ops::Range;

use chrono::{DateTime, Utc};
pub use history::{Judgement, LONGEST_RUN};
pub use offering::{Series, Status};

pub use crate::health::{Health, Slowdown, State};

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
