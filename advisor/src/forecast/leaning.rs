//! What preferences and weights add to a cost, so that one workload ranks as it does in `recommend`.

use std::ops::Add;

use rust_decimal::Decimal;
use sanderling_catalog::units::Usd;

use super::{account::Seating, market::Market, sums::Reading};
use crate::score::POINTS_PER_HALVING;

/// Beyond so many doublings, a handicap would drown the other workloads' costs.
const MOST_DOUBLINGS: f64 = 20.0;

/// How far seats fall short of the best that their workloads could have on all but cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Leaning {
    /// In thousandths, of workloads that give cost no weight.
    pub points_behind: i64,
    /// For the others, the cost that would lose as many points.
    pub handicap: Usd,
}

impl Add for Leaning {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            points_behind: self.points_behind + other.points_behind,
            handicap: self.handicap + other.handicap,
        }
    }
}

impl<'a> Market<'a> {
    pub fn leaning(&self, seating: &Seating<'_, 'a>, month: usize) -> Leaning {
        let each = seating.iter().map(|&(one, seat)| {
            let behind = (self.most_merit(one, month) - seat.merit).max(0.0);
            if seat.cost_weight == 0.0 {
                return Leaning { points_behind: (behind * 1e3) as i64, handicap: Usd::ZERO };
            }
            let doublings = (behind / seat.cost_weight / POINTS_PER_HALVING).min(MOST_DOUBLINGS);
            let dearer = Decimal::try_from(doublings.exp2() - 1.0).unwrap_or_default().round_dp(6);
            let cost = seat.sums.figure(Reading::High) + Usd(Decimal::ONE);
            Leaning { points_behind: 0, handicap: cost.times(dearer).to_cents() }
        });
        each.fold(Leaning::default(), Leaning::add)
    }

    /// At any offering that can run the workload in this month.
    fn most_merit(&self, workload: usize, month: usize) -> f64 {
        let query = self.inputs(workload, month).query;
        if query.weights.is_empty() && query.prefer == Default::default() {
            return 0.0;
        }
        *self.most_merit[workload][month].get_or_init(|| {
            let seats = (0..self.offerings.len()).flat_map(|offering| self.seats(offering, workload, month));
            seats.filter(|seat| seat.standing.grade.fails == 0).map(|seat| seat.merit).fold(0.0, f64::max)
        })
    }
}
