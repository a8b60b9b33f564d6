//! How often a series is sampled, and so how long a sample says anything of the present.

use chrono::{DateTime, TimeDelta, Utc};

/// Two runs may be missed.
const PERIODS: i32 = 3;
const SHORTEST: TimeDelta = TimeDelta::minutes(5);
/// A daily schedule stays current, unless it misses a run.
const LONGEST: TimeDelta = TimeDelta::hours(36);
/// An hourly schedule stays current until its second run.
const WITHOUT_A_PERIOD: TimeDelta = TimeDelta::minutes(90);
const GAPS_WEIGHED: usize = 5;

/// How long after its last attempt a series with this period still shows a state.
pub(super) fn current_for(period: Option<TimeDelta>) -> TimeDelta {
    period.map_or(WITHOUT_A_PERIOD, |period| (period.min(LONGEST) * PERIODS).clamp(SHORTEST, LONGEST))
}

/// The median of the latest gaps between these starts of runs.
pub(super) fn period(starts: &[DateTime<Utc>]) -> Option<TimeDelta> {
    let mut gaps = Vec::from_iter(starts.windows(2).rev().take(GAPS_WEIGHED).map(|pair| pair[1] - pair[0]));
    gaps.sort_unstable();
    gaps.get(gaps.len() / 2).copied()
}
