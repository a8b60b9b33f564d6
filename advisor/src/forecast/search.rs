//! Finds the best placement exactly, without billing most accounts.
//!
//! Dynamic programming over the offerings and the sets of workloads finds the best by rank, with a lower bound in
//! place of each account that has not been billed. Once that best has only billed accounts, nothing can beat it.

use std::ops::RangeInclusive;

use sanderling_catalog::interrupt::checkpoint;

use super::{
    market::{Set, members},
    placement::{Lease, Placement},
    rank::{Judge, Lens, Rank},
};

/// Which placements to choose among.
#[derive(Clone)]
pub(super) struct Search<'p> {
    pub lens: Lens<'p>,
    /// The workloads that each offering may take.
    pub admitted: Vec<Set>,
    pub offers: Offers,
    /// The upper end is 1, or else no limit.
    pub vendors: RangeInclusive<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Offers {
    Any,
    None,
    /// This one must be taken, and others may be.
    With(usize),
}

/// A lease with its rank, or with a lower bound on it.
struct Entry {
    lease: Lease,
    rank: Option<Rank>,
    is_exact: bool,
}

/// The best way found to place one set of workloads at so many vendors, and the entry and state that it came from.
#[derive(Clone, Copy)]
struct Step {
    rank: Rank,
    from: Option<(usize, usize)>,
}

impl Judge<'_, '_> {
    pub fn everywhere(&self) -> Search<'static> {
        Search {
            lens: Lens::Usual,
            admitted: self.admitted.clone(),
            offers: Offers::Any,
            vendors: 1..=usize::MAX,
        }
    }

    /// `None` if there is no such placement.
    pub fn best(&self, search: &Search<'_>) -> Option<Placement> {
        let mut entries =
            Vec::from_iter((0..search.admitted.len()).map(|offering| self.entries(offering, search)));
        loop {
            let chosen = self.best_by_bounds(&entries, search)?;
            if chosen.iter().all(|&(offering, entry)| entries[offering][entry].is_exact) {
                return Some(
                    chosen.iter().map(|&(offering, entry)| entries[offering][entry].lease).collect(),
                );
            }
            for (offering, entry) in chosen {
                let entry = &mut entries[offering][entry];
                (entry.rank, entry.is_exact) = (self.rank(entry.lease, search.lens), true);
            }
        }
    }

    fn entries(&self, offering: usize, search: &Search<'_>) -> Vec<Entry> {
        let (market, admitted) = (self.market, search.admitted[offering]);
        let own = (0..market.offer_sellers.len()).filter(|&offer| market.offer_sellers[offer] == offering);
        let offers = match search.offers {
            Offers::None => vec![None],
            Offers::With(offer) if market.offer_sellers[offer] == offering => vec![Some(offer)],
            Offers::Any | Offers::With(_) => [None].into_iter().chain(own.map(Some)).collect(),
        };
        let is_wanted =
            |set: &Set| set & !admitted == 0 && (*search.vendors.end() > 1 || *set == market.everyone());
        let leases = (1..=admitted)
            .filter(is_wanted)
            .flat_map(|set| offers.iter().map(move |&offer| Lease { offering, set, offer }));
        let entry = |lease| {
            checkpoint();
            let is_exact = self.is_known(lease);
            let rank =
                if is_exact { self.rank(lease, search.lens) } else { self.best_hope(lease, search.lens) };
            Entry { lease, rank, is_exact }
        };
        let query = market.setting.query;
        let may_sign = |lease: &Lease| {
            lease.offer.is_none_or(|offer| {
                members(lease.set).all(|one| query.workloads[one].may_sign(&query.offers[offer]))
            })
        };
        leases.filter(may_sign).map(entry).collect()
    }

    /// The offering and entry of each lease of the best placement, taking bounds for ranks.
    fn best_by_bounds(&self, entries: &[Vec<Entry>], search: &Search<'_>) -> Option<Vec<(usize, usize)>> {
        let everyone = self.market.everyone();
        // Vendors are counted only as far as the count matters.
        let most = self.free_vendors.max(*search.vendors.start());
        let state = |set: Set, vendors: usize| set * (most + 1) + vendors;
        let mut layers = vec![vec![None; state(everyone, most) + 1]];
        layers[0][0] = Some(Step { rank: Rank::default(), from: None });
        for (offering, entries) in entries.iter().enumerate() {
            checkpoint();
            let before = &layers[offering];
            let is_needed =
                matches!(search.offers, Offers::With(offer) if self.market.offer_sellers[offer] == offering);
            let skipping =
                |step: &Option<Step>| step.filter(|_| !is_needed).map(|step| Step { from: None, ..step });
            let mut after = Vec::from_iter(before.iter().map(skipping));
            for (position, entry) in entries.iter().enumerate() {
                let (Some(rank), rest) = (entry.rank, everyone & !entry.lease.set) else { continue };
                let subsets =
                    std::iter::successors(Some(rest), |&set| set.checked_sub(1).map(|less| less & rest));
                for (placed, vendors) in subsets.flat_map(|set| (0..=most).map(move |vendors| (set, vendors)))
                {
                    let Some(step) = before[state(placed, vendors)] else { continue };
                    let further =
                        if vendors >= self.free_vendors { self.further_vendor() } else { Rank::default() };
                    let rank = step.rank + rank + further;
                    let next = &mut after[state(placed | entry.lease.set, most.min(vendors + 1))];
                    if next.is_none_or(|next| rank < next.rank) {
                        *next = Some(Step { rank, from: Some((position, state(placed, vendors))) });
                    }
                }
            }
            layers.push(after);
        }
        let ends = (*search.vendors.start()..=most).map(|vendors| state(everyone, vendors));
        let (_, mut at) = ends.filter_map(|end| Some((layers[entries.len()][end]?.rank, end))).min()?;
        let mut chosen = Vec::new();
        for offering in (0..entries.len()).rev() {
            if let Some((entry, earlier)) = layers[offering + 1][at]?.from {
                chosen.insert(0, (offering, entry));
                at = earlier;
            }
        }
        Some(chosen)
    }
}
