//! Percentiles with 95% confidence intervals that assume no distribution.

use sanderling_advisor::Estimate;

/// The chance left out at each end of an interval.
const TAIL: f64 = 0.025;
/// The range of five samples holds the median 94% of the time, and that of four only 88%.
pub(super) const FEWEST_SAMPLES: usize = 5;

/// A percentile's nearest rank, withheld until there is a slower sample above it.
fn rank(count: usize, percent: usize) -> Option<usize> {
    let rank = (count * percent).div_ceil(100);
    (count >= FEWEST_SAMPLES && rank < count).then_some(rank)
}

pub(super) fn median(sorted: &[f64]) -> Option<f64> {
    rank(sorted.len(), 50).map(|rank| sorted[rank - 1])
}

/// `unstalled` are the same times less the prober's stalls, also sorted. The provider's own time lies
/// between the two, so the interval covers both.
///
/// The number of samples below the true percentile is binomial, which gives the ranks of the
/// interval. A rank that falls outside the samples is clamped to them.
pub(crate) fn percentile(sorted: &[f64], unstalled: &[f64], percent: usize) -> Option<Estimate> {
    let count = sorted.len();
    let rank = rank(count, percent)?;
    let share = percent as f64 / 100.0;
    // In logarithms, because the first terms underflow for a few thousand samples.
    let (mut log_chance, log_odds) = (count as f64 * (1.0 - share).ln(), (share / (1.0 - share)).ln());
    let (mut at_most, mut low, mut high) = (0.0, 1, count);
    for below in 0..count {
        at_most += log_chance.exp();
        if at_most <= TAIL {
            low = below + 1;
        } else if at_most >= 1.0 - TAIL {
            high = below + 1;
            break;
        }
        log_chance += ((count - below) as f64 / (below + 1) as f64).ln() + log_odds;
    }
    Some(Estimate { value: sorted[rank - 1], low: unstalled[low - 1], high: sorted[high - 1] })
}

/// Microseconds as milliseconds, in the order that a percentile needs.
pub(super) fn sorted(micros: impl IntoIterator<Item = i64>) -> Vec<f64> {
    let mut micros = Vec::from_iter(micros);
    micros.sort_unstable();
    micros.into_iter().map(crate::values::from_thousandths).collect()
}
