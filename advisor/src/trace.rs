//! A user's real sessions. A trace has millions, so they are held as whole numbers.

use std::ops::RangeInclusive;

use chrono::{DateTime, Datelike};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A whole number that a session may leave out, in half the room of an `Option`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Given(Option<std::num::NonZeroU64>);

impl Given {
    pub const NONE: Self = Self(None);

    pub fn get(self) -> Option<u64> {
        self.0.map(|stored| stored.get() - 1)
    }

    pub fn is_some(self) -> bool {
        self.0.is_some()
    }
}

impl From<u64> for Given {
    fn from(number: u64) -> Self {
        Self(number.saturating_add(1).try_into().ok())
    }
}

impl From<Option<u64>> for Given {
    fn from(number: Option<u64>) -> Self {
        number.map_or(Self::NONE, Self::from)
    }
}

/// One stretch in which a sandbox ran. What it leaves out comes from the query's workload.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Session {
    /// Milliseconds since 1970.
    pub start: i64,
    /// How long it ran, idle time included. A sandbox that is only seen paused has none, and `resumes`.
    pub millis: u64,
    /// The end of that time, in which it did no work. At most `millis`.
    pub idle_millis: Given,
    /// How long it was then paused or stopped, until it was resumed or deleted.
    pub kept_millis: Given,
    /// CPU time used, summed over its vCPUs.
    pub cpu_millis: Given,
    pub micro_vcpus: Given,
    pub memory_bytes: Given,
    pub peak_memory_bytes: Given,
    pub disk_bytes: Given,
    pub egress_bytes: Given,
    /// How many GPUs. Zero is a session without one.
    pub gpu_count: Option<u16>,
    /// The position of its model in [`Trace::gpus`].
    pub gpu: Option<u16>,
    /// Its position in [`Trace::regions`].
    pub region: Option<u16>,
    /// The sandbox existed already, so this is no creation.
    pub resumes: bool,
    /// The provider ended it at a time limit.
    pub timed_out: bool,
    /// Its line or row in the user's file, from one; zero if it has none.
    pub place: u32,
}

impl Trace {
    /// In place of a file's name, `usage:acme` is the stored usage of the target `acme`.
    pub const STORED: &str = "usage:";
}

impl Session {
    /// Ten years: far above anything real, and low enough that no bill overflows.
    pub const LONGEST_MILLIS: u64 = 3653 * 86_400_000;
    /// As far above, and for the same reason.
    pub const MOST_VCPUS: u64 = 4096;
    /// Of memory or of disk.
    pub const MOST_BYTES: u64 = 64 << 40;

    /// The calendar months in which it runs or is kept, counted from the year 0. It is split at the end of each but
    /// the last.
    pub fn months(&self) -> RangeInclusive<i32> {
        let number = |millis| {
            let moment = DateTime::from_timestamp_millis(millis).unwrap_or_default();
            moment.year() * 12 + moment.month0().cast_signed()
        };
        number(self.start)..=number(self.record_end().saturating_sub(1).max(self.start))
    }

    /// False for a sandbox that is only seen paused.
    pub(crate) fn ran(&self) -> bool {
        !self.resumes || self.millis > 0
    }

    pub(crate) fn work_millis(&self) -> u64 {
        self.millis.saturating_sub(self.idle_millis.get().unwrap_or(0))
    }

    /// The vCPUs that its work kept busy on average.
    pub(crate) fn busy_vcpus(&self) -> Option<f64> {
        Some(self.cpu_millis.get()? as f64 / self.work_millis().max(1_000) as f64)
    }

    /// When it stopped running or, if it was then kept, when that ended.
    pub fn record_end(&self) -> i64 {
        self.start.saturating_add_unsigned(self.millis.saturating_add(self.kept_millis.get().unwrap_or(0)))
    }

    /// As if it had been stopped this long after its start, with no idle time. One that was kept is kept from then.
    pub(crate) fn ended_after(&self, millis: u64) -> Self {
        let millis = millis.max(1).min(self.millis);
        let kept = self.kept_millis.get().map(|kept| kept + (self.millis - millis));
        Self { millis, idle_millis: 0.into(), kept_millis: kept.into(), ..*self }
    }
}

/// How many of the sessions that ran give a value.
#[derive(Clone, Copy, Default)]
pub(crate) struct Coverage {
    pub given: u64,
    pub blank: u64,
}

impl Coverage {
    /// Of several columns, in one pass.
    pub fn of<const N: usize>(sessions: &[Session], has: impl Fn(&Session) -> [bool; N]) -> [Self; N] {
        let mut all = [Self::default(); N];
        for session in sessions {
            for (coverage, is_given) in all.iter_mut().zip(has(session)) {
                if is_given || session.ran() {
                    coverage.count(is_given);
                }
            }
        }
        all
    }

    pub fn count(&mut self, is_given: bool) {
        *if is_given { &mut self.given } else { &mut self.blank } += 1;
    }

    /// Nine in ten are enough to speak for the rest.
    pub fn is_nearly_whole(self) -> bool {
        self.is_any() && self.blank * 9 <= self.given
    }

    pub fn is_any(self) -> bool {
        self.given > 0
    }

    pub fn is_whole(self) -> bool {
        self.is_any() && self.blank == 0
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    pub sessions: Vec<Session>,
    /// GPU models and regions, as the file writes them.
    pub gpus: Vec<String>,
    pub regions: Vec<String>,
    pub sandbox_ids: Option<Labels>,
    /// The template or image that each sandbox was made from.
    pub templates: Option<Labels>,
    /// The column that an audit was asked to group by.
    pub labels: Option<Labels>,
    pub notes: TraceNotes,
}

impl From<Vec<Session>> for Trace {
    fn from(sessions: Vec<Session>) -> Self {
        Self { sessions, ..Self::default() }
    }
}

/// A column of the user's own text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    /// The column's heading.
    pub name: String,
    /// Each value once. A blank cell is the empty one.
    pub values: Vec<String>,
    /// For each session, the position of its value.
    pub of_sessions: Vec<u32>,
}

impl Labels {
    pub fn of(&self, session: usize) -> &str {
        &self.values[self.of_sessions[session] as usize]
    }
}

/// How a trace was read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TraceNotes {
    /// The vendor's export that it was recognised as.
    pub format: Option<String>,
    /// The offering that such an export comes from.
    pub offering: Option<String>,
    /// Sessions that are not in any bill.
    pub left_out: Vec<LeftOut>,
    /// The headings of the columns that nothing was read from.
    pub unused_columns: Vec<String>,
    /// What was taken for granted in reading it. Whole sentences.
    pub remarks: Vec<String>,
    /// What flags put in place of its columns, such as `2 vCPU in place of the trace's vCPU count`.
    pub what_ifs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LeftOut {
    /// Completes "left out: 3 …", as `still running` does.
    pub reason: String,
    pub count: u64,
}
