//! Which attempts stand for the present, and what state their failures show.
//!
//! Each state is harder to enter than to stay in, so that a provider near a threshold does not flap.

use std::ops::Range;

use super::{Attempt, State, Step};
use crate::summary::Tally;

/// This many failures in a row are an outage, and as many successes can end a short one.
const A_FEW: usize = 3;
/// A run of this many is judged by itself, and as many successes in a row end any outage.
const A_RUN: usize = 5;
/// Between scattered failures, five successes in a row are too common to show a recovery.
const AFTER_SCATTERED_FAILURES: usize = 10;
/// The attempts that stand in for a run which is too small to judge. Two failures in this many are no alarm.
const IN_PLACE_OF_A_RUN: usize = 20;

pub(super) struct Failures<'a> {
    attempts: &'a [Attempt],
    are_in_turn: bool,
    /// For each index, how many attempts before it succeeded.
    successes_before: Vec<u64>,
    /// How many of the latest attempts failed, or succeeded. One of the two is zero.
    failed_in_a_row: usize,
    succeeded_in_a_row: usize,
    state: State,
    judged: Range<usize>,
    /// Earlier attempts belong to a state that is over: they neither dilute an outage nor prolong it.
    floor: usize,
    /// The first failure of the present trouble.
    trouble_from: usize,
}

impl<'a> Failures<'a> {
    pub fn new(attempts: &'a [Attempt], are_in_turn: bool) -> Self {
        let mut successes_before = vec![0];
        for (index, attempt) in attempts.iter().enumerate() {
            successes_before.push(successes_before[index] + u64::from(attempt.succeeded));
        }
        Self {
            attempts,
            are_in_turn,
            successes_before,
            failed_in_a_row: 0,
            succeeded_in_a_row: 0,
            state: State::Unknown,
            judged: 0..0,
            floor: 0,
            trouble_from: 0,
        }
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn judged(&self) -> Tally {
        self.tally(&self.judged)
    }

    /// If the state changes, gives the attempt with which the new one began.
    pub fn advance(&mut self, step: &Step) -> Option<usize> {
        for attempt in &self.attempts[step.new.clone()] {
            (self.succeeded_in_a_row, self.failed_in_a_row) = if attempt.succeeded {
                (self.succeeded_in_a_row + 1, 0)
            } else {
                (0, self.failed_in_a_row + 1)
            };
        }
        self.judged = self.choose(step);
        let (was, end) = (self.state, step.new.end);
        self.state = self.verdict(step);
        if self.state.is_trouble() {
            self.floor = self.judged.start;
        } else if was.is_trouble() {
            self.floor = self.judged.start.max(end - self.succeeded_in_a_row);
        }
        if self.state == was {
            return None;
        }
        if self.state.is_trouble() && !was.is_trouble() {
            self.trouble_from = self.judged.clone().find(|&index| !self.attempts[index].succeeded)?;
        }
        Some(match self.state {
            State::Degraded if was != State::Down => self.trouble_from,
            _ if !self.has_order(step) => step.new.start,
            _ => (end - self.failed_in_a_row - self.succeeded_in_a_row).max(self.judged.start),
        })
    }

    fn tally(&self, range: &Range<usize>) -> Tally {
        let successes = self.successes_before[range.end] - self.successes_before[range.start];
        Tally { successes, attempts: range.len() as u64 }
    }

    /// Whether "in a row" means anything. Across bursts that are too small to judge, it does.
    fn has_order(&self, step: &Step) -> bool {
        self.are_in_turn || step.run.len() < A_RUN
    }

    /// Samples are stored one by one, so a run that is smaller than the last may be under way.
    fn may_be_unfinished(&self, step: &Step) -> bool {
        self.are_in_turn && step.run.len() < step.previous_run.len()
    }

    fn choose(&self, step: &Step) -> Range<usize> {
        let end = step.new.end;
        if self.is_outage(step) {
            return end - self.failed_in_a_row..end;
        }
        if self.run_decides(step) {
            return step.run.clone();
        }
        let latest = end.saturating_sub(IN_PLACE_OF_A_RUN).min(step.previous_run.start).max(self.floor)..end;
        if self.state.is_trouble() {
            let has_recovered = self.has_recovered(step, self.tally(&latest));
            return if has_recovered { end - self.succeeded_in_a_row..end } else { latest };
        }
        // The next attempt will tell an outage from two unlucky ones.
        let is_too_soon = step.run.len() < A_FEW && self.may_be_unfinished(step);
        if is_too_soon && self.tally(&latest).is_clearly_unreliable() { self.judged.clone() } else { latest }
    }

    fn is_outage(&self, step: &Step) -> bool {
        let is_scattered = self.state.is_trouble() && self.trouble_from < step.new.end - self.failed_in_a_row;
        self.has_order(step) && self.failed_in_a_row >= if is_scattered { A_RUN } else { A_FEW }
    }

    fn run_decides(&self, step: &Step) -> bool {
        let run = self.tally(&step.run);
        // A run with a failure in it ends earlier trouble only once it is whole.
        let is_open = self.state.is_trouble()
            && self.may_be_unfinished(step)
            && run.successes < run.attempts
            && !run.is_clearly_unreliable();
        run.mostly_failed() || (step.run.len() >= A_RUN && !is_open)
    }

    fn has_recovered(&self, step: &Step, latest: Tally) -> bool {
        let is_good_run = (A_FEW..=self.succeeded_in_a_row).contains(&step.run.len())
            && step.run.len() >= step.previous_run.len();
        let needed = match (latest.mostly_failed(), self.state) {
            (true, _) => A_RUN,
            (false, State::Down) => A_FEW,
            (false, _) => AFTER_SCATTERED_FAILURES,
        };
        is_good_run || self.succeeded_in_a_row >= needed
    }

    /// Up exactly when the tally raises no `failing` concern, and down only when it raises one in every mode.
    fn verdict(&self, step: &Step) -> State {
        let (tally, has_order) = (self.judged(), self.has_order(step));
        if !tally.is_clearly_unreliable() {
            let has_worked = self.successes_before[step.new.end] > 0;
            return if has_worked { State::Up } else { State::Unknown };
        }
        let goes_down = tally.successes * 3 < tally.attempts && (!has_order || self.failed_in_a_row > 0);
        let stays_down = self.state == State::Down
            && !step.follows_silence
            && (!has_order || self.succeeded_in_a_row < A_RUN);
        if tally.mostly_failed() && (goes_down || stays_down) { State::Down } else { State::Degraded }
    }
}
