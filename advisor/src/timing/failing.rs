//! Whether starts are failing, by the newest runs of each who measured them.

use std::cmp::Reverse;

use sanderling_catalog::{Operation, same_spelling};

use super::{Basis, Record, Selection, Timing};
use crate::summary::Tally;

/// A run in which too many starts failed.
#[derive(Clone, Copy)]
pub(crate) struct Failing<'a> {
    pub timing: &'a Timing,
    pub successes: u64,
    pub attempts: u64,
}

impl Failing<'_> {
    pub fn tally(&self) -> Tally {
        Tally { successes: self.successes, attempts: self.attempts }
    }
}

impl<'a> Selection<'a> {
    /// The gravest of the [failing runs](Self::failing_runs), and of equally grave ones the newest.
    pub fn failing(&self) -> Option<Failing<'a>> {
        self.failing_runs().min_by_key(|run| (!run.tally().mostly_failed(), Reverse(run.timing.date)))
    }

    /// The newest runs in the workload's mode that clearly fell short, and the newest in any mode that mostly
    /// failed. The user's probes and each publisher are judged apart, so that none hides another's failures.
    pub fn failing_runs(&self) -> impl Iterator<Item = Failing<'a>> {
        self.runs().filter_map(|(run, tally)| {
            let timing = &run.timing;
            let falls_short = timing.mode == self.mode && tally.is_clearly_unreliable();
            if !falls_short && !tally.mostly_failed() {
                return None;
            }
            let later = || {
                let others = self.runs().map(|(other, _)| other);
                others.filter(|other| other.runtime == run.runtime && other.timing.date > timing.date)
            };
            let in_its_mode = |other: &Record| other.timing.mode == timing.mode;
            let is_followed = later()
                .filter(|other| has_same_measurer(&other.timing, timing))
                .any(|other| !falls_short || in_its_mode(other));
            // Whoever saw it fail may never measure again.
            let is_outdated = self.is_stale(timing)
                && later().any(|other| in_its_mode(other) && !self.is_stale(&other.timing));
            let Tally { successes, attempts } = tally;
            (!is_followed && !is_outdated).then_some(Failing { timing, successes, attempts })
        })
    }

    /// The newest run of each series of starts, where it is large enough to judge.
    fn runs(&self) -> impl Iterator<Item = (&'a Record, Tally)> {
        self.records()
            .filter(|record| record.timing.operation == Operation::Start)
            .filter(|record| record.timing.basis != Basis::Claimed)
            .filter_map(|record| Some((record, record.newest_run.filter(|run| run.is_enough_to_judge())?)))
    }
}

fn has_same_measurer(one: &Timing, other: &Timing) -> bool {
    one.basis == other.basis && (one.basis == Basis::Own || same_spelling(&one.by, &other.by))
}
