//! The end of a series, which a month of earlier samples would drown: see "The recent past" in
//! `docs/measurements.md`.

use chrono::DateTime;
use sanderling_advisor::Recent;
use sanderling_advisor::status::{Attempt, Judgement, LONGEST_RUN};
use sanderling_probes::{Mode, Sample};

use super::attempts::{Outcome, Tried};
use super::percentile::{FEWEST_SAMPLES, percentile, sorted};

/// `None` if every attempt is excused, or of a first burst that is under way. `example` is any sample of the series,
/// and `is_of_starts` says that each sample has a row in `window`.
pub(super) fn recent(window: &[Tried], example: &Sample, is_of_starts: bool) -> Option<Recent> {
    let attempts = oldest_first(window);
    let newest = attempts.last()?;
    let (is_own, is_burst) = (example.publisher.is_none(), example.mode == Mode::Burst);

    let judged = match is_own && is_burst && is_of_starts {
        true => without_a_burst_under_way(&attempts, window, example.concurrency as usize),
        false => &attempts,
    };
    // A publisher gives one time for a whole run.
    let Judgement { tally, health } = Judgement::of(judged, is_own && !is_burst)?;

    let of_newest_run =
        attempts.iter().filter(|one| one.run == newest.run && newest.at - one.at < LONGEST_RUN);
    let mut times: Vec<_> = of_newest_run.filter_map(|one| one.micros).collect();
    if times.len() < FEWEST_SAMPLES {
        times = attempts.iter().rev().filter_map(|one| one.micros).take(FEWEST_SAMPLES).collect();
    }
    let (timed, unstalled): (Vec<_>, Vec<_>) = times.into_iter().unzip();
    let [timed, unstalled] = [timed, unstalled].map(sorted);
    let [p50_ms, p90_ms, p95_ms, p99_ms] = [50, 90, 95, 99].map(|rank| percentile(&timed, &unstalled, rank));
    Some(Recent {
        last_attempt: newest.at,
        attempts: tally.attempts,
        successes: tally.successes,
        timed: timed.len() as u64,
        p50_ms,
        p90_ms,
        p95_ms,
        p99_ms,
        health: Some(health),
    })
}

/// Quick failures are stored first and time-outs last, so a part of a burst misleads. The newest waits until all
/// `expected` are stored, unless most of that many have already failed.
fn without_a_burst_under_way<'a>(
    attempts: &'a [Attempt],
    window: &[Tried],
    expected: usize,
) -> &'a [Attempt] {
    let Some(newest) = attempts.chunk_by(|one, next| one.run == next.run).next_back() else {
        return attempts;
    };
    let stored = window.iter().filter(|one| one.run == newest[0].run).count();
    let failed = newest.iter().filter(|attempt| !attempt.succeeded).count();
    let is_under_way = stored < expected && failed * 2 <= expected;
    if is_under_way { &attempts[..attempts.len() - newest.len()] } else { attempts }
}

/// Without the excused ones. Ties are broken by content, so that the database's order decides nothing.
fn oldest_first(window: &[Tried]) -> Vec<Attempt> {
    let mut attempts =
        Vec::from_iter(window.iter().filter(|one| one.outcome != Outcome::Excused).map(|one| Attempt {
            at: DateTime::from_timestamp_millis(one.at).unwrap_or_default(),
            run: one.run,
            succeeded: one.outcome == Outcome::Success,
            micros: one.micros,
        }));
    attempts.sort_by_key(|attempt| (attempt.at, attempt.succeeded, attempt.micros));
    attempts
}
