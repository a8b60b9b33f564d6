//! One way to place the workloads, and what it costs.

use rust_decimal::Decimal;
use sanderling_catalog::units::Usd;

use super::{
    account::{Billed, Months},
    grade::Grade,
    ledger::{Ledger, settle},
    market::{Market, Set, Standing, members},
    sums::Reading,
};
use crate::{
    answer::forecast::{Figure, OptionKind},
    query::forecast::Offer,
};

/// Some workloads at one offering, with or without an offer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Lease {
    pub offering: usize,
    pub set: Set,
    pub offer: Option<usize>,
}

impl Lease {
    /// The same workloads there, at list prices.
    pub fn unsigned(self) -> Self {
        Self { offer: None, ..self }
    }
}

/// Each workload is in one lease. They are in the order of their offerings.
pub(super) type Placement = Vec<Lease>;

impl<'a> Market<'a> {
    pub fn offer_of(&self, lease: Lease) -> Option<&'a Offer> {
        lease.offer.map(|offer| &self.setting.query.offers[offer])
    }

    /// Empty if the workloads cannot share a plan.
    pub fn months_of(&self, lease: Lease) -> Months {
        self.account(lease.offering, lease.set, lease.offer).unwrap_or_default()
    }

    pub fn is_possible(&self, lease: Lease) -> bool {
        self.account(lease.offering, lease.set, None).is_some()
    }

    /// The vendor's invoice in each month, with any offer's discount.
    pub fn invoices(&self, lease: Lease, reading: Reading) -> Vec<Usd> {
        let (months, invoice) = (self.months_of(lease), |billed: &Billed| billed.sums.invoice(reading));
        self.months()
            .map(|month| months.get(month).and_then(Option::as_ref).map_or(Usd::ZERO, invoice))
            .collect()
    }

    pub fn ledger(&self, lease: Lease, reading: Reading) -> Ledger {
        let offer = self.offer_of(lease);
        settle(offer, &self.invoices(lease.unsigned(), reading), &self.invoices(lease, reading))
    }

    /// What is paid to the vendor and for the user's own machines, over all the months.
    pub fn cost_of(&self, lease: Lease, reading: Reading) -> Usd {
        let months = self.months_of(lease);
        Usd::sum(self.ledger(lease, reading).paid)
            + Usd::sum(months.iter().flatten().map(|billed| billed.sums.own))
    }

    pub fn is_lower_bound(&self, lease: Lease) -> bool {
        !self.is_possible(lease)
            || self.months_of(lease).iter().flatten().any(|billed| billed.sums.is_lower_bound)
    }

    /// The worst that each of its workloads does in any month, and whether it has a grave concern.
    pub fn grades(&self, lease: Lease, of: fn(Standing) -> Grade) -> Vec<(usize, Grade, bool)> {
        let fails = (!self.is_possible(lease)).into();
        let mut all =
            Vec::from_iter(members(lease.set).map(|one| (one, Grade { fails, ..Grade::default() }, false)));
        for (month, billed) in self.months_of(lease).iter().enumerate() {
            let running = all.iter_mut().filter(|(one, ..)| self.grown[*one][month].is_some());
            for ((_, worst, is_grave), standing) in
                running.zip(billed.iter().flat_map(|billed| &billed.standings))
            {
                (*worst, *is_grave) = (worst.worst(of(*standing)), *is_grave || standing.has_grave_concern);
            }
        }
        all
    }

    pub fn grade_of(&self, placement: &[Lease]) -> Grade {
        let each = placement.iter().flat_map(|&lease| self.grades(lease, Standing::whole));
        each.fold(Grade::default(), |sum, (_, grade, _)| sum + grade)
    }

    /// Those that leave an incumbent for this offering.
    pub fn movers(&self, lease: Lease) -> impl Iterator<Item = usize> {
        members(lease.set).filter(move |&one| self.incumbents[one].is_some_and(|own| own != lease.offering))
    }

    /// Each workload that moves does so in its first month.
    pub fn moving_cost_in(&self, placement: &[Lease], month: usize) -> Usd {
        let movers = placement.iter().flat_map(|&lease| self.movers(lease));
        let moving = movers.filter(|&one| self.first_month(one) == Some(month));
        Usd::sum(moving.filter_map(|one| self.setting.query.workloads[one].moving_cost))
    }

    /// In every month.
    pub fn vendor_cost(&self, placement: &[Lease]) -> Usd {
        self.setting
            .query
            .vendor_cost
            .unwrap_or_default()
            .times(Decimal::from(placement.len().saturating_sub(1)))
    }

    pub fn total_of(&self, placement: &[Lease], reading: Reading) -> Usd {
        let beside =
            self.months().map(|month| self.moving_cost_in(placement, month) + self.vendor_cost(placement));
        (Usd::sum(placement.iter().map(|&lease| self.cost_of(lease, reading))) + Usd::sum(beside)).to_cents()
    }

    /// The reading that is shown and added up.
    pub fn shown_reading(&self, placement: &[Lease]) -> Reading {
        if placement.iter().any(|&lease| self.is_lower_bound(lease)) { Reading::Low } else { Reading::First }
    }

    pub fn figure_of(&self, placement: &[Lease], reading: Reading) -> Figure {
        match self.shown_reading(placement) {
            Reading::Low => Figure { total: None, amount: self.total_of(placement, Reading::Low) },
            _ => {
                let amount = self.total_of(placement, reading);
                Figure { total: Some(amount), amount }
            }
        }
    }

    pub fn kind_of(&self, placement: &[Lease]) -> OptionKind {
        let stays =
            |&lease: &Lease| self.users_of(lease.offering) != 0 && self.movers(lease).next().is_none();
        match placement {
            _ if placement.iter().all(stays) => OptionKind::Stay,
            [_] => OptionKind::Move,
            _ => OptionKind::Split,
        }
    }
}
