//! The end of a series, which a month of earlier samples would drown: see "The recent past" in
//! `docs/measurements.md`.

use chrono::{DateTime, TimeDelta};
use polars::prelude::{DataFrame, PolarsResult};
use sanderling_advisor::{Recent, Tally};

use super::attempts::Outcome;
use super::percentile::{FEWEST_SAMPLES, percentile};
use crate::values::from_thousandths;

/// The attempts that stand in for a run which is too small to judge. Two failures in this many are no alarm.
const IN_PLACE_OF_A_RUN: usize = 20;
/// This many failures in a row are an outage, however well their run began.
const OUTAGE: usize = 10;
const LONGEST_RUN: TimeDelta = TimeDelta::days(1);

struct Attempt {
    at: i64,
    run: Option<u32>,
    succeeded: bool,
    /// As timed, and less the prober's stalls.
    micros: Option<(i64, i64)>,
}

/// `None` if every attempt is excused. `are_in_turn` says that each attempt has a time of its own, after the last.
pub(super) fn recent(window: &DataFrame, are_in_turn: bool) -> PolarsResult<Option<Recent>> {
    let attempts = newest_first(window)?;
    let Some(newest) = attempts.first() else { return Ok(None) };
    let is_of_newest_run = |attempt: &&Attempt| {
        attempt.run == newest.run && newest.at - attempt.at < LONGEST_RUN.num_milliseconds()
    };

    let run = tally(attempts.iter().filter(is_of_newest_run));
    let failed_in_a_row = attempts.iter().take_while(|attempt| !attempt.succeeded).count();
    let judged = if are_in_turn && failed_in_a_row >= OUTAGE {
        tally(attempts.iter().take(failed_in_a_row))
    } else if run.attempts >= FEWEST_SAMPLES as u64 || run.is_enough_to_judge() && run.mostly_failed() {
        // A run of three can show an outage, but not that one is over.
        run
    } else {
        tally(attempts.iter().take(IN_PLACE_OF_A_RUN))
    };

    let mut times: Vec<_> = attempts.iter().filter(is_of_newest_run).filter_map(|one| one.micros).collect();
    if times.len() < FEWEST_SAMPLES {
        times = attempts.iter().filter_map(|one| one.micros).take(FEWEST_SAMPLES).collect();
    }
    let (timed, unstalled): (Vec<_>, Vec<_>) = times.into_iter().unzip();
    let [timed, unstalled] = [timed, unstalled].map(|mut micros: Vec<i64>| {
        micros.sort_unstable();
        micros.into_iter().map(from_thousandths).collect::<Vec<_>>()
    });
    let [p50_ms, p90_ms, p95_ms, p99_ms] = [50, 90, 95, 99].map(|rank| percentile(&timed, &unstalled, rank));
    Ok(Some(Recent {
        last_attempt: DateTime::from_timestamp_millis(newest.at).unwrap_or_default(),
        attempts: judged.attempts,
        successes: judged.successes,
        timed: timed.len() as u64,
        p50_ms,
        p90_ms,
        p95_ms,
        p99_ms,
    }))
}

fn tally<'a>(attempts: impl Iterator<Item = &'a Attempt>) -> Tally {
    attempts.fold(Tally { successes: 0, attempts: 0 }, |sum, attempt| Tally {
        successes: sum.successes + u64::from(attempt.succeeded),
        attempts: sum.attempts + 1,
    })
}

/// Without the excused ones. Ties are broken by content, so that the database's order decides nothing.
fn newest_first(window: &DataFrame) -> PolarsResult<Vec<Attempt>> {
    let (at, run) = (window.column("at")?.i64()?, window.column("run")?.u32()?);
    let times = window.column("micros")?.i64()?.iter().zip(window.column("unstalled")?.i64()?.iter());
    let rows = window.column("outcome")?.u32()?.iter().zip(at.iter().zip(run.iter())).zip(times);
    let mut attempts: Vec<_> = rows
        .filter(|((outcome, _), _)| *outcome != Some(Outcome::Excused as u32))
        .map(|((outcome, (at, run)), (micros, unstalled))| Attempt {
            at: at.unwrap_or_default(),
            run,
            succeeded: outcome == Some(Outcome::Success as u32),
            micros: micros.zip(unstalled),
        })
        .collect();
    attempts.sort_by_key(|attempt| std::cmp::Reverse((attempt.at, attempt.succeeded, attempt.micros)));
    Ok(attempts)
}
