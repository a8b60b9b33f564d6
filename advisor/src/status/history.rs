//! Replays a series from its oldest attempt, so that its state and `since` depend on the samples alone.

use chrono::TimeDelta;

use super::{Attempt, Health, State, Step, cadence, failures::Failures, speed::Speed};
use crate::summary::Tally;

/// Attempts further apart are not of one run, whatever their ids.
pub const LONGEST_RUN: TimeDelta = TimeDelta::days(1);

/// What a series says of the present.
pub struct Judgement {
    /// The attempts that stand for the present.
    pub tally: Tally,
    pub health: Health,
}

impl Judgement {
    /// `attempts` are oldest first. `are_in_turn` is false if the order within a run means nothing, as in a burst.
    pub fn of(attempts: &[Attempt], are_in_turn: bool) -> Option<Self> {
        let (first, last) = (attempts.first()?, attempts.last()?);
        let (mut failures, mut speed) = (Failures::new(attempts, are_in_turn), Speed::default());
        let (mut state, mut since, mut follows_trouble) = (State::Unknown, first.at, false);
        let (mut run_starts, mut previous_run) = (Vec::new(), 0..0);
        while let Some(opening) = attempts.get(previous_run.end) {
            let start = previous_run.end;
            let is_of_run = |one: &&Attempt| one.run == opening.run && one.at - opening.at < LONGEST_RUN;
            let run = start..start + attempts[start..].iter().take_while(is_of_run).count();
            let current_for = cadence::current_for(cadence::period(&run_starts));
            let was_silent = attempts[..start].last().is_some_and(|one| opening.at - one.at > current_for);
            let stride = if are_in_turn { 1 } else { run.len() };
            for from in run.clone().step_by(stride) {
                let step = Step {
                    new: from..from + stride,
                    run: start..from + stride,
                    previous_run: previous_run.clone(),
                    follows_silence: was_silent && from == start,
                };
                let failures_changed = failures.advance(&step).map(|index| attempts[index].at);
                let speed_changed = speed.advance(&attempts[step.new.clone()]);
                let next = failures.state().max(speed.state());
                if next != state {
                    follows_trouble = state.is_trouble();
                    since = failures_changed.max(speed_changed).map_or(since, |began| began.max(since));
                    state = next;
                }
                if step.follows_silence {
                    since = opening.at;
                }
            }
            run_starts.push(opening.at);
            previous_run = run;
        }
        let (slowdown, period) = (speed.slowdown(), cadence::period(&run_starts));
        let health = Health { state, since, last_attempt: last.at, follows_trouble, slowdown, period };
        Some(Self { tally: failures.judged(), health })
    }
}
