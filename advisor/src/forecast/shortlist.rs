//! The placements that a buyer would ask about.

use sanderling_catalog::Offering;

use super::{
    market::{Market, Set, members},
    placement::{Lease, Placement},
    rank::{Judge, Lens},
    search::{Offers, Search},
    sums::Reading,
};
use crate::answer::forecast::OptionKind;

/// How many single vendors are listed, beside the incumbent.
const MOVES: usize = 3;

pub(super) struct Shortlist {
    /// Best first.
    pub placements: Vec<Placement>,
    /// Nothing moves, and nothing is signed. `None` with no incumbent.
    pub as_today: Option<Placement>,
}

/// The judge of this market, with its hurdle for another vendor set, and the best placement.
pub(super) fn judge<'m, 'a>(market: &'m Market<'a>) -> (Judge<'m, 'a>, Option<Placement>) {
    let mut judge = Judge::new(market);
    let Some(freely) = judge.best(&judge.everywhere()) else { return (judge, None) };
    judge.ask_of_vendors(market.total_of(&freely, Reading::Low));
    // Nothing is signed for work that cannot run.
    let offers = if market.grade_of(&freely).fails > 0 { Offers::None } else { Offers::Any };
    let best = judge.best(&Search { offers, ..judge.everywhere() });
    (judge, best)
}

impl Market<'_> {
    /// `None` if the query pins nothing, or names an offering that is gone.
    fn pinned(&self) -> Option<Placement> {
        let (query, pinned) = (self.setting.query, self.setting.query.pinned.as_ref()?);
        let lease = |(offering, seller): (usize, &Offering)| {
            let is_here =
                |&one: &usize| pinned.assignment.get(&query.workloads[one].name) == Some(&seller.id);
            let set = members(self.everyone()).filter(is_here).map(|one| 1 << one).sum();
            let offer = query
                .offers
                .iter()
                .position(|one| one.offering == seller.id && pinned.offers.contains(&one.id));
            Some(Lease { offering, set, offer }).filter(|&lease| set != 0 && self.is_possible(lease))
        };
        let placement = Vec::from_iter(self.offerings.iter().enumerate().filter_map(lease));
        (placement.iter().map(|lease| lease.set).sum::<Set>() == self.everyone()).then_some(placement)
    }
}

impl Judge<'_, '_> {
    pub fn shortlist(&self, best: Placement) -> Shortlist {
        let (market, everywhere) = (self.market, self.everywhere());
        let offers = 0..market.offer_sellers.len();
        let unsigned = Vec::from_iter(best.iter().map(|&lease| lease.unsigned()));
        let mut all = vec![Some(best), Some(unsigned), market.pinned()];

        let staying = self.staying(market.everyone());
        let as_today = staying
            .as_ref()
            .and_then(|staying| self.best(&Search { offers: Offers::None, ..staying.clone() }));
        all.push(as_today.clone());
        // The least change that works: only what fails where it is may move.
        let fitting = members(market.everyone())
            .filter(|&one| market.incumbents[one].is_none_or(|own| market.failing_month(own, one).is_none()));
        let least_change = self.staying(fitting.map(|one| 1 << one).sum());
        all.push(least_change.and_then(|staying| self.best(&Search { offers: Offers::None, ..staying })));
        for offers in offers.map(Offers::With) {
            all.push(self.best(&Search { offers, ..everywhere.clone() }));
            all.push(staying.as_ref().and_then(|staying| self.best(&Search { offers, ..staying.clone() })));
        }

        let mut single = Search { vendors: 1..=1, ..everywhere.clone() };
        let mut moves = 0;
        while let Some(found) = self.best(&single).filter(|_| moves < MOVES) {
            single.admitted[found[0].offering] = 0;
            moves += usize::from(market.kind_of(&found) == OptionKind::Move);
            all.push(Some(found));
        }
        all.push(self.best(&Search { vendors: 2..=usize::MAX, ..everywhere.clone() }));
        all.push(self.best(&Search { lens: Lens::Strict, ..everywhere.clone() }));
        all.push(self.best(&Search { lens: Lens::WithoutDoubts, ..everywhere }));

        let mut placements = Vec::new();
        for placement in all.into_iter().flatten() {
            placements.extend((!placements.contains(&placement)).then_some(placement));
        }
        placements[1..].sort_by_cached_key(|placement| self.rank_of(placement, Lens::Usual));
        Shortlist { placements, as_today }
    }

    /// Each of `kept` keeps its incumbent. Any other joins an incumbent if one can take it, and else goes anywhere.
    fn staying(&self, kept: Set) -> Option<Search<'static>> {
        let (market, offerings) = (self.market, 0..self.admitted.len());
        let users = |offering| market.users_of(offering) & kept;
        let placed: Set = offerings.clone().map(users).sum();
        let joining = |offering: usize| self.admitted[offering] & !placed & !market.users_of(offering);
        let can_join = offerings
            .clone()
            .filter(|&offering| users(offering) != 0)
            .fold(placed, |set, offering| set | joining(offering));
        let admitted = |offering: usize| match users(offering) {
            0 => joining(offering) & !can_join,
            users => users | joining(offering),
        };
        (placed != 0).then(|| Search { admitted: offerings.map(admitted).collect(), ..self.everywhere() })
    }
}
