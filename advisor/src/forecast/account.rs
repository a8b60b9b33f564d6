//! Several workloads on one account: the plan that they take in each month, and its invoice.

use std::rc::Rc;

use rust_decimal::Decimal;
use sanderling_catalog::{Dimension, Key, Parts, units::Usd};

use super::{
    grade::Grade,
    market::{Market, Seat, Set, Standing, members, room},
    placement::Lease,
    sums::{Reading, Sums},
};
use crate::{
    bill::{Cost, Placed, Rebate, bill_account},
    check::{Occupant, Sharing},
    evaluate::Evaluation,
    query::forecast::Offer,
};

/// One month of an account in which something runs.
#[derive(Clone)]
pub(super) struct Billed {
    pub plan: Parts,
    /// Of each workload that runs, in order.
    pub standings: Vec<Standing>,
    pub sums: Sums,
    /// What an offer takes off list prices over its term. It is worked out only where there is a budget.
    pub share_saved: Decimal,
}

/// One for each month of the forecast.
pub(super) type Months = Rc<[Option<Billed>]>;

/// One month in full.
pub(super) struct Shared<'a> {
    pub cost: Cost<'a>,
    /// The position among the evaluations of the one that the cost's sizes are of.
    pub lead: usize,
    pub evaluations: Vec<Evaluation<'a>>,
}

/// Each workload that runs, with its seat on one plan.
pub(super) type Seating<'m, 'a> = Vec<(usize, &'m Seat<'a>)>;

pub(super) fn rebate(offer: &Offer, month: usize) -> Option<Rebate> {
    (offer.covers(month) && !offer.discount.0.is_zero())
        .then_some(Rebate { share: offer.discount, covers_fees: offer.discount_fees })
}

impl<'a> Market<'a> {
    /// `None` if the plan is not sold to one of them.
    pub fn seating(&self, offering: usize, set: Set, month: usize, plan: Parts) -> Option<Seating<'_, 'a>> {
        let seat = |one| Some((one, self.seats(offering, one, month).iter().find(|seat| seat.plan == plan)?));
        self.running(set, month).map(seat).collect()
    }

    /// The plans that each of them could take alone, or else all that they are sold. Empty if nothing runs.
    pub fn seatings(&self, offering: usize, set: Set, month: usize) -> Vec<Seating<'_, 'a>> {
        let seats =
            self.running(set, month).next().map_or(&[][..], |first| self.seats(offering, first, month));
        let mut all =
            Vec::from_iter(seats.iter().filter_map(|seat| self.seating(offering, set, month, seat.plan)));
        let suits =
            |seating: &Seating<'_, '_>| seating.iter().all(|(_, seat)| !seat.standing.grade.falls_short());
        if all.iter().any(suits) {
            all.retain(suits);
        }
        all
    }

    /// Each month of the account, with the offer's discount if there is one. `None` if they cannot share a plan.
    pub fn account(&self, offering: usize, set: Set, offer: Option<usize>) -> Option<Months> {
        if let Some(known) = self.accounts.borrow().get(&Lease { offering, set, offer }) {
            return known.clone();
        }
        let months = match offer {
            None => self.months().map(|month| self.on_best_plan(offering, set, month)).collect(),
            Some(offer) => self.discounted(offering, set, &self.setting.query.offers[offer]),
        };
        let months = months.map(|months| self.with_budgets(Lease { offering, set, offer }, months));
        self.accounts.borrow_mut().insert(Lease { offering, set, offer }, months.clone());
        months
    }

    /// It keeps the plans that are best at list prices.
    fn discounted(&self, offering: usize, set: Set, offer: &Offer) -> Option<Months> {
        let discounted = |(month, billed): (usize, &Option<Billed>)| {
            let billed = billed.clone()?;
            // Nobody discounts the user's own machines.
            let Some(rebate) = rebate(offer, month).filter(|_| billed.plan != Parts::SELF_HOSTED) else {
                return Some(billed);
            };
            let seating = self.seating(offering, set, month, billed.plan)?;
            let sums = Sums::of(&bill_account(&self.placed(&seating, month), Some(rebate)).1);
            Some(Billed {
                sums: if billed.sums.is_lower_bound { sums.as_lower_bound() } else { sums },
                ..billed
            })
        };
        Some(self.account(offering, set, None)?.iter().enumerate().map(discounted).collect())
    }

    /// `Some(None)` if nothing runs.
    fn on_best_plan(&self, offering: usize, set: Set, month: usize) -> Option<Option<Billed>> {
        if self.running(set, month).next().is_none() {
            return Some(None);
        }
        let own_plan = members(set & self.users_of(offering))
            .find_map(|one| self.setting.starts[one].queries[0].incumbent_plan_of(&self.offerings[offering]));
        // The order of `estimate`, but that the user's own plan is kept for as long as it holds.
        let order = |seating: &Seating<'_, 'a>, standings: &[Standing], is_lower_bound: bool, figure: Usd| {
            let (seat, grade) =
                (seating[0].1, standings.iter().fold(Grade::default(), |sum, one| sum + one.grade));
            let failures: usize = standings.iter().map(|one| one.failures).sum();
            let leans = self.leaning(seating, month);
            (
                (standings.iter().any(|one| one.is_closed), grade.fails, failures),
                room(seat.configuration, grade.is_outgrown > 0),
                own_plan.is_some_and(|own| !seat.plan.overlaps(own.bit)),
                (standings.iter().any(|one| one.is_likely_to_fail), is_lower_bound, grade.unproven),
                is_lower_bound.then(|| (seat.configuration.fact(Key::QuoteOnly).is_yes(), grade.unpriced)),
                (leans.points_behind, figure + leans.handicap),
            )
        };
        let mut hopes = Vec::from_iter(self.seatings(offering, set, month).into_iter().map(|seating| {
            let standings = Vec::from_iter(seating.iter().map(|(_, seat)| seat.standing));
            let is_lower_bound = seating.iter().any(|(_, seat)| seat.sums.is_lower_bound);
            (
                order(
                    &seating,
                    &standings,
                    is_lower_bound,
                    least_invoice(&seating, None) + own_costs(&seating),
                ),
                seating,
            )
        }));
        hopes.sort_by_key(|&(hope, _)| hope);
        // Sharing cannot mend a check, so a plan that is no better alone than the best so far is not billed.
        let mut best = None;
        for (hope, seating) in hopes {
            if best.as_ref().is_some_and(|(best, _)| *best <= hope) {
                break;
            }
            let billed = self.billed(offering, &seating, month);
            let found = order(
                &seating,
                &billed.standings,
                billed.sums.is_lower_bound,
                billed.sums.figure(Reading::High),
            );
            if best.as_ref().is_none_or(|(best, _)| found < *best) {
                best = Some((found, billed));
            }
        }
        let (_, billed) = best?;
        let is_outgrown = billed.standings.iter().any(|one| one.grade.is_outgrown > 0);
        Some(Some(if is_outgrown { Billed { sums: billed.sums.as_lower_bound(), ..billed } } else { billed }))
    }

    fn billed(&self, offering: usize, seating: &Seating<'_, 'a>, month: usize) -> Billed {
        let (plan, share_saved) = (seating[0].1.plan, Decimal::ZERO);
        if let [(_, alone)] = seating[..] {
            return Billed { plan, standings: vec![alone.standing], sums: alone.sums, share_saved };
        }
        let Shared { cost, evaluations, .. } = self.shared(offering, seating, month, None);
        let standing = |(&(one, _), evaluation): (&(usize, _), &Evaluation<'_>)| {
            let mut standing = Standing::of(self.inputs(one, month).query, evaluation);
            standing.grade.unpriced = standing.grade.unpriced.max(cost.high.is_none().into());
            standing
        };
        Billed {
            plan,
            standings: seating.iter().zip(&evaluations).map(standing).collect(),
            sums: Sums::of(&cost),
            share_saved,
        }
    }

    fn placed(&self, seating: &Seating<'_, 'a>, month: usize) -> Vec<Placed<'a>> {
        seating.iter().map(|&(one, seat)| Placed::new(self.inputs(one, month), seat.configuration)).collect()
    }

    /// The account's bill, and each workload's checks beside the others.
    pub fn shared(
        &self,
        offering: usize,
        seating: &Seating<'_, 'a>,
        month: usize,
        rebate: Option<Rebate>,
    ) -> Shared<'a> {
        let placed = self.placed(seating, month);
        let (lead, cost) = bill_account(&placed, rebate);
        let peaks_at = |one: usize| &self.setting.query.workloads[one].peaks_at;
        let evaluate = |&(one, seat): &(usize, &Seat<'a>)| {
            let others = seating.iter().zip(&placed).filter(|((other, _), _)| *other != one);
            let neighbours = Vec::from_iter(others.map(|(&(other, _), placed)| Occupant {
                configuration: placed.configuration,
                demand: placed.paces[0].demand,
                sizes: &placed.paces[0].readings[0],
                is_at_peak: peaks_at(other) == peaks_at(one),
            }));
            let sharing = Sharing { neighbours: &neighbours, exceeds_allowance: cost.exceeds_allowance };
            self.evaluate(
                (offering, one, month),
                seat.configuration,
                (!neighbours.is_empty()).then_some(sharing),
            )
        };
        Shared { evaluations: seating.iter().map(evaluate).collect(), lead, cost }
    }
}

pub(super) fn own_costs(seating: &Seating<'_, '_>) -> Usd {
    Usd::sum(seating.iter().map(|(_, seat)| seat.sums.own))
}

/// A figure that the vendor's invoice for these seats cannot be below, under any reading. It needs no new bill.
pub(super) fn least_invoice(seating: &Seating<'_, '_>, rebate: Option<Rebate>) -> Usd {
    let facts = |key| seating.iter().map(move |(_, seat)| seat.configuration.fact(key));
    let least = |key| Usd(facts(key).map(|fact| fact.least().unwrap_or_default()).min().unwrap_or_default());
    let most = |key| facts(key).filter_map(|fact| fact.most()).max().unwrap_or_default();
    let left = |is_covered: fn(Rebate) -> bool| {
        Decimal::ONE
            - rebate.filter(|&rebate| is_covered(rebate)).map_or(Decimal::ZERO, |rebate| rebate.share.0)
    };
    let used =
        Usd::sum(seating.iter().map(|(_, seat)| seat.least_use)).times(Decimal::ONE - most(Key::Discount));
    let used = (used.times(left(|_| true)) - Usd(most(Key::MonthlyCredit))).max(Usd::ZERO);
    let first = seating[0].1.configuration;
    let add_ons = first.parts(Dimension::AddOn);
    let add_ons = Usd::sum(
        add_ons.map(|add_on| Usd(first.with_only(add_on).fact(Key::AddOnFee).least().unwrap_or_default())),
    );
    let fees = (least(Key::Fee) + add_ons).times(left(|rebate| rebate.covers_fees));
    (used + fees).max(least(Key::Minimum)).to_cents()
}
