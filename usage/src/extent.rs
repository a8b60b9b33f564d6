//! Bounds the work of billing a trace, which follows its months as well as its rows.

use std::collections::HashSet;

use sanderling_advisor::Session;
use sanderling_catalog::document::Problem;
use sanderling_catalog::units::grouped;

/// How large a trace may be.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// A small Parquet file can hold more rows than memory does.
    pub sessions: usize,
    /// What the columns that are read from a Parquet file may unpack to.
    pub unpacked_bytes: u64,
    /// Calendar months with a session in them. Each has its own bills.
    pub months: usize,
    /// A session is split at the end of each month that it outlasts, and every part is kept.
    pub splits: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { sessions: 20_000_000, unpacked_bytes: 8 << 30, months: usize::MAX, splits: 5_000_000 }
    }
}

/// What the sessions so far come to.
#[derive(Default)]
pub(crate) struct Extent {
    sessions: usize,
    splits: usize,
    months: HashSet<i32>,
}

impl Extent {
    /// Counts a session, and refuses the trace at the first one that takes it past a limit.
    pub fn add(&mut self, session: &Session, limits: Limits) -> Result<(), Problem> {
        let (first, last) = session.months().into_inner();
        self.sessions += 1;
        self.splits += last.abs_diff(first) as usize;
        self.months.extend(first..=last);
        let refuse = |what: &str, most: usize, advice: &str| {
            Err(Problem::new(format!("the trace has more than {} {what}; {advice}", grouped(most))))
        };
        if self.sessions > limits.sessions {
            Err(limits.too_many_sessions())
        } else if self.months.len() > limits.months {
            refuse("calendar months", limits.months, "check its dates, or split it")
        } else if self.splits > limits.splits {
            let what = "month ends inside its sessions";
            refuse(what, limits.splits, "check the unit of its durations, or split it")
        } else {
            Ok(())
        }
    }
}

impl Limits {
    pub(crate) fn too_many_sessions(self) -> Problem {
        Problem::new(format!("the trace has more than {} sessions; split it", grouped(self.sessions)))
    }
}
