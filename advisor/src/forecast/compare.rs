//! How the options stand against staying and against the first, and how the offers stand against list prices.

use sanderling_catalog::units::Usd;

use super::{
    break_even,
    market::Market,
    placement::{Lease, Placement},
    rank::{Judge, Lens},
};
use crate::{
    answer::forecast::{Fit, ForecastOption, OfferVerdict},
    query::forecast::Month,
    words::{self, forecast::Objection},
};

/// The month from whose end on an option has cost no more in all than staying. It is never before the last move.
pub(super) fn payback(option: &ForecastOption, staying: &ForecastOption, moved_in: usize) -> Option<Month> {
    let ahead_by = option.months.iter().zip(&staying.months).scan(Usd::ZERO, |ahead, (ours, theirs)| {
        *ahead = *ahead + theirs.amount - ours.amount;
        Some((ours.month, *ahead))
    });
    let ahead_by = Vec::from_iter(ahead_by);
    let ahead = ahead_by[moved_in..].iter().rev().take_while(|&&(_, ahead)| ahead >= Usd::ZERO);
    ahead.last().map(|&(month, _)| month).filter(|_| option.total.is_some() && option.amount < staying.amount)
}

impl Judge<'_, '_> {
    /// The first thing that puts `other` after `first`.
    pub fn objection(
        &self,
        first: &[Lease],
        other: &[Lease],
        [ours, theirs]: [&ForecastOption; 2],
    ) -> Objection {
        let [first_rank, rank] = [first, other].map(|one| self.rank_of(one, Lens::Usual).unwrap_or_default());
        let (best, grade) = (first_rank.grade, rank.grade);
        let [first_hurdle, hurdle] = [first, other].map(|one| self.moving_hurdle(one));
        let signing = self.signing_hurdle(other) - self.signing_hurdle(first);
        let by_grade = [
            (grade.fails, best.fails, Objection::FallsShort),
            (grade.is_outgrown, best.is_outgrown, Objection::FallsShort),
            (grade.is_unproven, best.is_unproven, Objection::Unproven),
            (grade.has_concern, best.has_concern, Objection::Concern),
            (grade.leaves_out_gpu, best.leaves_out_gpu, Objection::Unpriced),
            (grade.unproven, best.unproven, Objection::Unproven),
            (grade.lack_of_promise, best.lack_of_promise, Objection::LessPromising),
            (grade.unpriced, best.unpriced, Objection::Unpriced),
        ];
        let handicap =
            |placement: &[Lease]| Usd::sum(placement.iter().map(|&lease| self.leaning_of(lease).handicap));
        let has_range = ours.low < ours.amount || theirs.high > Some(theirs.amount);
        match by_grade.into_iter().find(|(theirs, ours, _)| theirs != ours) {
            _ if ours.fit == Fit::Fails && theirs.offer.is_some() => Objection::Unsignable,
            Some((.., objection)) => objection,
            None if rank.points_behind > first_rank.points_behind => Objection::Preferences,
            None if theirs.amount > ours.amount => Objection::Dearer,
            None if theirs.amount == ours.amount => Objection::NoBetter,
            None if handicap(other) > handicap(first) => Objection::Preferences,
            None if other.len() > first.len().max(self.free_vendors)
                && self.market.setting.query.vendor_cost.is_none() =>
            {
                let further = other.len() - first.len().max(self.free_vendors);
                Objection::NotWorthAVendor(
                    self.vendor_hurdle.times(further.into()),
                    (hurdle - first_hurdle).max(Usd::ZERO),
                )
            }
            // It clears the threshold as shown, and not at the ends of the ranges.
            None if has_range && ours.amount - theirs.amount > hurdle - first_hurdle + signing => {
                Objection::Range
            }
            None if hurdle > first_hurdle => Objection::NotWorthMoving(hurdle - first_hurdle),
            None if signing > Usd::ZERO => Objection::NotWorthSigning(signing),
            None => Objection::Range,
        }
    }
}

impl Market<'_> {
    /// The best placement that takes the offer, by its position, and its lease there.
    pub fn taking(offer: usize, placements: &[Placement]) -> Option<(usize, Lease)> {
        let lease =
            |placement: &Placement| placement.iter().copied().find(|lease| lease.offer == Some(offer));
        placements.iter().enumerate().find_map(|(position, placement)| Some((position, lease(placement)?)))
    }

    /// Its savings in the other cases, and its text, are left for the caller.
    pub fn verdict(&self, position: usize, taken: Option<(usize, Lease)>) -> OfferVerdict {
        let (query, lease) = (self.setting.query, taken.map(|(_, lease)| lease));
        let (offer, start) = (&query.offers[position], query.horizon.start);
        let ledger = lease.map(|lease| self.ledger(lease, self.shown_reading(&[lease])));
        let saving = lease.map(|lease| break_even::saving(self, lease));
        let at_risk = lease.filter(|_| offer.obligation() > Usd::ZERO);
        let pays = saving > Some(Usd::ZERO);
        OfferVerdict {
            id: offer.id.clone(),
            offering: offer.offering.clone(),
            name: self.offerings[self.offer_sellers[position]].name.clone(),
            terms: words::forecast::offers::terms(offer, query.horizon),
            discount: offer.discount,
            commit: offer.commit,
            prepaid: offer.prepaid,
            credit: offer.credit,
            periods: offer
                .terms
                .iter()
                .map(|term| (start.plus(term.start), start.plus(term.end - 1)))
                .collect(),
            discount_beyond: offer.discount_beyond != Some(false),
            discount_fees: offer.discount_fees,
            advised: taken.is_some_and(|(option, _)| option == 0),
            option: taken.map(|(option, _)| option),
            saving,
            saving_slower: None,
            saving_faster: None,
            is_partly_priced: lease.is_some_and(|lease| {
                let months = self.months_of(lease);
                let mut covered = self
                    .months()
                    .filter(|&month| offer.covers(month))
                    .filter_map(|month| months[month].as_ref());
                covered.any(|billed| billed.sums.is_lower_bound)
            }),
            shortfall: ledger.as_ref().map_or(Usd::ZERO, |ledger| ledger.shortfall).to_cents(),
            unused_credit: ledger.map_or(Usd::ZERO, |ledger| ledger.unused_credit).to_cents(),
            break_even_volume: at_risk.and_then(|lease| break_even::volume(self.setting, lease, pays)),
            break_even_growth: at_risk
                .map(|lease| break_even::growth(self.setting, lease, pays))
                .unwrap_or_default(),
            text: String::new(),
        }
    }
}
