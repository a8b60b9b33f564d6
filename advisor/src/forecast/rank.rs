//! What makes one placement better than another. Every part is a sum over accounts, which the search relies on.

use std::{cell::RefCell, collections::HashMap, ops::Add};

use rust_decimal::{Decimal, dec, prelude::ToPrimitive};
use sanderling_catalog::units::Usd;

use super::{
    account::{Billed, Seating, least_invoice, own_costs, rebate},
    grade::Grade,
    leaning::Leaning,
    ledger::settle,
    market::{Market, Set, Standing, members},
    placement::Lease,
    sums::Reading,
};
use crate::explain::{LEAST_WORTH_MOVING, WORTH_MOVING};

/// Another vendor need never save more than this in a month to be worth having.
const MOST_ASKED_OF_A_VENDOR: Usd = Usd(dec!(1000));

/// An offer must save this share of what it commits the user to, since no volume is certain.
const WORTH_SIGNING: Decimal = dec!(0.05);

/// Better sorts first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub grade: Grade,
    pub points_behind: i64,
    /// The cost, with what preferences, moves and further vendors must make up for.
    pub cents: i128,
}

impl Add for Rank {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            grade: self.grade + other.grade,
            points_behind: self.points_behind + other.points_behind,
            cents: self.cents + other.cents,
        }
    }
}

fn cents(sum: Usd) -> i128 {
    sum.times(Decimal::ONE_HUNDRED).0.round().to_i128().unwrap_or_default()
}

/// How a search looks at the market.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lens<'p> {
    /// As `recommend` does: an incumbent at the bottom of its range, and the others at the top of theirs.
    Usual,
    /// The same, as if nothing were unproven or had a concern.
    WithoutDoubts,
    /// As if there were no incumbent whose doubts could be waited out.
    Strict,
    /// The offerings of this placement at the top of their ranges, and the others at the bottom.
    Against(&'p [Lease]),
}

pub(super) struct Judge<'m, 'a> {
    pub market: &'m Market<'a>,
    /// The workloads that each offering may take.
    pub admitted: Vec<Set>,
    /// What each workload must save by moving, beside the cost of it.
    hurdles: Vec<Usd>,
    /// The grade of each workload alone, at the best offering other than its incumbent.
    best_elsewhere: Vec<Option<Grade>>,
    /// How many vendors can be had for nothing, and what each further one must save.
    pub free_vendors: usize,
    pub vendor_hurdle: Usd,
    hopes: RefCell<HashMap<Lease, Option<Hope>>>,
}

/// What a lease's rank is made from: exactly, or at best.
struct Hope {
    grades: Vec<(usize, Grade, bool)>,
    leaning: Leaning,
    cost: Usd,
}

impl<'m, 'a> Judge<'m, 'a> {
    pub fn new(market: &'m Market<'a>) -> Self {
        let offerings = 0..market.offerings.len();
        let admitted = Vec::from_iter(offerings.clone().map(|offering| market.admitted_at(offering)));
        let alone = |offering, one: usize| Lease { offering, set: 1 << one, offer: None };
        let months = Decimal::from(market.months().len());
        // A workload bears its share of what a move of the whole account would have to save.
        let hurdle = |one: usize| {
            let offering = market.incumbents[one]?;
            let (set, cost) = (market.users_of(offering), |lease| market.cost_of(lease, Reading::Low));
            let whole = cost(Lease { offering, set, offer: None }).times(WORTH_MOVING);
            let apart = Usd::sum(members(set).map(|other| cost(alone(offering, other))));
            let share = cost(alone(offering, one)).0.checked_div(apart.0);
            let share = share.unwrap_or(Decimal::ONE / Decimal::from(set.count_ones()));
            Some(whole.max(LEAST_WORTH_MOVING.times(months)).times(share))
        };
        let best_elsewhere = |one: usize| {
            let own = market.incumbents[one]?;
            let others = offerings.clone().filter(|&other| other != own && admitted[other] >> one & 1 == 1);
            others.map(|other| market.grade_of(&[alone(other, one)])).min()
        };
        let in_use = offerings.clone().filter(|&offering| market.users_of(offering) != 0).count();
        let stated = market.setting.query.vendor_cost;
        Self {
            market,
            hurdles: members(market.everyone()).map(|one| hurdle(one).unwrap_or_default()).collect(),
            best_elsewhere: members(market.everyone()).map(best_elsewhere).collect(),
            admitted,
            free_vendors: if stated.is_some() { 1 } else { in_use.max(1) },
            vendor_hurdle: stated.unwrap_or_default().times(months),
            hopes: RefCell::default(),
        }
    }

    /// Unless the file says what a vendor costs, one must save a share of `least`, the bill with any number of them.
    pub fn ask_of_vendors(&mut self, least: Usd) {
        let months = Decimal::from(self.market.months().len());
        let [floor, ceiling] = [LEAST_WORTH_MOVING, MOST_ASKED_OF_A_VENDOR].map(|sum| sum.times(months));
        if self.market.setting.query.vendor_cost.is_none() {
            self.vendor_hurdle = least.times(WORTH_MOVING).clamp(floor, ceiling);
        }
    }

    /// What one vendor more than the free ones adds.
    pub fn further_vendor(&self) -> Rank {
        Rank { cents: cents(self.vendor_hurdle), ..Rank::default() }
    }

    pub fn moving_hurdle(&self, placement: &[Lease]) -> Usd {
        Usd::sum(placement.iter().flat_map(|&lease| self.market.movers(lease)).map(|one| self.hurdles[one]))
    }

    pub fn signing_hurdle(&self, placement: &[Lease]) -> Usd {
        let offers = placement.iter().filter_map(|&lease| self.market.offer_of(lease));
        Usd::sum(
            offers.map(|offer| offer.obligation().times(Decimal::from(offer.terms.len()) * WORTH_SIGNING)),
        )
    }

    pub fn rank_of(&self, placement: &[Lease], lens: Lens<'_>) -> Option<Rank> {
        let further = (self.free_vendors..placement.len()).map(|_| Some(self.further_vendor()));
        let each = placement.iter().map(|&lease| self.rank(lease, lens));
        each.chain(further).try_fold(Rank::default(), |sum, rank| Some(sum + rank?))
    }

    /// `None` if the workloads cannot share a plan.
    pub fn rank(&self, lease: Lease, lens: Lens<'_>) -> Option<Rank> {
        let market = self.market;
        market.account(lease.offering, lease.set, None)?;
        let is_at_top = match lens {
            Lens::Usual | Lens::WithoutDoubts | Lens::Strict => {
                lease.set & market.users_of(lease.offering) == 0
            }
            Lens::Against(placement) => placement.iter().any(|own| own.offering == lease.offering),
        };
        let seats = self.seatings_of(lease).into_iter().flat_map(|(_, seating)| seating);
        let margins = seats.map(|(_, seat)| seat.margin);
        let hope = Hope {
            grades: self.grades_together(lease),
            leaning: self.leaning_of(lease),
            cost: if is_at_top {
                market.cost_of(lease, Reading::High) + Usd::sum(margins)
            } else {
                market.cost_of(lease, Reading::Low)
            },
        };
        Some(self.rank_from(lease, &hope, lens))
    }

    fn grades_alone(&self, lease: Lease) -> Vec<(usize, Grade, bool)> {
        // Under an offer, a workload's budget depends on the others, which help to use the commitment up.
        let of = if lease.offer.is_some() { |one: Standing| one.grade } else { Standing::whole };
        members(lease.set)
            .flat_map(|one| self.market.grades(Lease { set: 1 << one, offer: None, ..lease }, of))
            .collect()
    }

    /// Each workload's own grade, with what sharing adds counted once. Otherwise a workload would be sent to another
    /// vendor only to get away from a doubt that its neighbour has anyway.
    fn grades_together(&self, lease: Lease) -> Vec<(usize, Grade, bool)> {
        let worst =
            |all: &[(usize, Grade, bool)]| all.iter().fold(Grade::default(), |worst, one| worst.worst(one.1));
        let (mut grades, users) =
            (self.grades_alone(lease), lease.set & self.market.users_of(lease.offering));
        let mut counted = worst(&grades);
        // Those that are here today answer for what they cause, and the newcomers for the rest.
        for (set, answerable) in [(users, users), (lease.set, lease.set & !users)] {
            let Some(first) = grades.iter_mut().find(|one| answerable >> one.0 & 1 == 1) else { continue };
            let together = worst(&self.market.grades(Lease { set, offer: None, ..lease }, |one| one.grade));
            (first.1, counted) =
                (first.1 + together.zip(counted, u16::saturating_sub), counted.worst(together));
        }
        for (own, (_, budget, _)) in grades.iter_mut().zip(self.market.grades(lease, |one| one.budget)) {
            own.1 = if lease.offer.is_some() { own.1.with_budget(budget) } else { own.1.worst(budget) };
        }
        // What a move into a lower bound saves is not known, whoever made it one.
        let movers = Vec::from_iter(self.market.movers(lease).filter(|_| self.market.is_lower_bound(lease)));
        grades
            .iter_mut()
            .filter(|one| movers.contains(&one.0))
            .for_each(|one| one.1.unpriced = one.1.unpriced.max(1));
        grades
    }

    /// On the plan that it takes in each month.
    fn seatings_of(&self, lease: Lease) -> Vec<(usize, Seating<'m, 'a>)> {
        let (market, months) = (self.market, self.market.months_of(lease.unsigned()));
        let seating =
            |month: usize, billed: &Billed| market.seating(lease.offering, lease.set, month, billed.plan);
        months
            .iter()
            .enumerate()
            .filter_map(|(month, billed)| Some((month, seating(month, billed.as_ref()?)?)))
            .collect()
    }

    pub fn leaning_of(&self, lease: Lease) -> Leaning {
        let each =
            self.seatings_of(lease).into_iter().map(|(month, seating)| self.market.leaning(&seating, month));
        each.fold(Leaning::default(), Leaning::add)
    }

    /// Whether [`Self::rank`] needs no new bill.
    pub fn is_known(&self, lease: Lease) -> bool {
        self.market.accounts.borrow().contains_key(&lease)
    }

    /// A rank that the lease cannot beat, from its workloads' bills alone.
    pub fn best_hope(&self, lease: Lease, lens: Lens<'_>) -> Option<Rank> {
        let mut hopes = self.hopes.borrow_mut();
        let hope = hopes.entry(lease).or_insert_with(|| self.hope(lease)).as_ref()?;
        Some(self.rank_from(lease, hope, lens))
    }

    fn hope(&self, lease: Lease) -> Option<Hope> {
        let market = self.market;
        let offer = market.offer_of(lease);
        let mut hope =
            Hope { grades: self.grades_alone(lease), leaning: Leaning::default(), cost: Usd::ZERO };
        let [mut list, mut discounted] = [0; 2].map(|_| vec![Usd::ZERO; market.months().len()]);
        for month in market.months().filter(|&month| market.running(lease.set, month).next().is_some()) {
            let seatings = market.seatings(lease.offering, lease.set, month);
            let least = |rebate| seatings.iter().map(|seating| least_invoice(seating, rebate)).min();
            list[month] = least(None)?;
            discounted[month] =
                offer.and_then(|offer| least(Some(rebate(offer, month)?))).unwrap_or(list[month]);
            hope.cost = hope.cost + seatings.iter().map(own_costs).min()?;
            let leanings = Vec::from_iter(seatings.iter().map(|seating| market.leaning(seating, month)));
            let points_behind = leanings.iter().map(|leaning| leaning.points_behind).min()?;
            hope.leaning = hope.leaning
                + Leaning { points_behind, handicap: leanings.iter().map(|one| one.handicap).min()? };
        }
        Some(Hope { cost: hope.cost + Usd::sum(settle(offer, &list, &discounted).paid), ..hope })
    }

    fn rank_from(&self, lease: Lease, hope: &Hope, lens: Lens<'_>) -> Rank {
        let market = self.market;
        let counted = |&(one, grade, is_grave): &(usize, Grade, bool)| {
            // As in `recommend`, a doubt or a missing price is no reason to leave, and a grave concern is.
            let rival = self.best_elsewhere[one].filter(|rival| {
                let must_leave = grade.falls_short() || (is_grave && rival.has_concern == 0);
                market.incumbents[one] == Some(lease.offering) && !must_leave && lens != Lens::Strict
            });
            // Nor is a move known to save anything unless it has a total.
            let grade = rival.map_or(grade, |rival| Grade { unpriced: 0, ..rival.min(grade) });
            if lens == Lens::WithoutDoubts { grade.without_doubts() } else { grade }
        };
        let moving = market.movers(lease).filter_map(|one| market.setting.query.workloads[one].moving_cost);
        let cost = hope.cost
            + hope.leaning.handicap
            + Usd::sum(moving)
            + self.moving_hurdle(&[lease])
            + self.signing_hurdle(&[lease]);
        Rank {
            grade: hope.grades.iter().map(counted).fold(Grade::default(), Grade::add),
            points_behind: hope.leaning.points_behind,
            // An offer that saves nothing is not signed.
            cents: cents(cost) + i128::from(lease.offer.is_some()),
        }
    }
}
