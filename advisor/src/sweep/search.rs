//! Finds each step of a sweep at which the cheapest offering changes, without pricing every step.
//!
//! A stretch is split until nothing can be hidden in it. That rests on two laws: one configuration never costs less
//! further along, unless it reaches a tier that prices all of its use, and a check that ends the same way at both ends of a stretch does so all through it.

use std::{collections::HashMap, rc::Rc};

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{Offering, units::Usd};

use super::Variable;
use crate::{
    bill::{Item, Metered},
    check::{CheckStatus, Concern},
    demand::Demand,
    estimate::cheapest,
    evaluate::{Evaluation, evaluate_each},
    inputs::Inputs,
    library::Knowledge,
    query::{ConcernKind, Query, Subject},
};

/// Two curves that stay within a cent of each other could swap places without end.
const MOST_CHANGES: usize = 100;
/// Bounds the work that one request can ask for. Past it, only stretches whose ends have different leaders are split.
const MOST_PRICINGS: usize = 6_000;
/// How far rounding to the cent can move a point off the straight line between two others.
const ROUNDING: Decimal = dec!(0.01);

/// Offerings are named by their position.
pub(super) struct Change {
    /// The first step at which `after` is the cheapest, at `cost`.
    pub step: u64,
    pub before: Option<usize>,
    pub after: Option<usize>,
    pub cost: Option<Usd>,
}

/// One offering at one step.
struct Priced {
    /// Of the configuration that an estimate would take; `None` if it fails a check, is unpriced or may not be on sale.
    cost: Option<Usd>,
    /// One for each configuration, in the same order at every step.
    outcomes: Vec<Outcome>,
    hosts_assumed: bool,
    is_speed_guessed: bool,
    is_unproven: bool,
    concerns: Vec<ConcernKind>,
}

struct Outcome {
    low: Usd,
    high: Option<Usd>,
    /// The thresholds of the tiers that price all of a meter's use, at each of which the cost can fall.
    cliffs: Vec<Decimal>,
    /// The checks that are not met.
    open: Vec<(Subject, CheckStatus)>,
}

/// One offering at the two ends of a stretch.
struct Ends {
    index: usize,
    from: Rc<Priced>,
    to: Rc<Priced>,
}

pub(super) struct Search<'a> {
    knowledge: Knowledge<'a>,
    query: &'a Query,
    variable: Variable,
    offerings: &'a [&'a Offering],
    priced: HashMap<(u64, usize), Rc<Priced>>,
    changes: Vec<Change>,
    is_complete: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        knowledge: Knowledge<'a>,
        query: &'a Query,
        variable: Variable,
        offerings: &'a [&'a Offering],
    ) -> Self {
        let (priced, changes) = Default::default();
        Self { knowledge, query, variable, offerings, priced, changes, is_complete: true }
    }

    pub fn cost(&mut self, step: u64, index: usize) -> Option<Usd> {
        self.price(step, index).cost
    }

    pub fn assumes_hosts(&mut self, step: u64, index: usize) -> bool {
        self.price(step, index).hosts_assumed
    }

    pub fn guesses_speed(&mut self, step: u64, index: usize) -> bool {
        self.price(step, index).is_speed_guessed
    }

    /// Whether a check is unproven, and the concerns that count.
    pub fn drawbacks(&mut self, step: u64, index: usize) -> (bool, Vec<ConcernKind>) {
        let priced = self.price(step, index);
        (priced.is_unproven, priced.concerns.clone())
    }

    /// The cheapest of these offerings. A tie goes to the first id.
    pub fn leader(&mut self, step: u64, among: &[usize]) -> Option<usize> {
        let offerings = self.offerings;
        let costs =
            among.iter().filter_map(|&index| Some((self.cost(step, index)?, &offerings[index].id, index)));
        costs.min().map(|(.., index)| index)
    }

    /// The changes from the first of these steps to the last, in order, and whether those are all of them.
    pub fn changes(&mut self, steps: &[u64]) -> (Vec<Change>, bool) {
        let everyone = Vec::from_iter(0..self.offerings.len());
        for ends in steps.windows(2) {
            self.search(ends[0], ends[1], &everyone);
        }
        (std::mem::take(&mut self.changes), self.is_complete)
    }

    fn price(&mut self, step: u64, index: usize) -> Rc<Priced> {
        let priced = self.priced.entry((step, index)).or_insert_with(|| {
            let query = self.variable.set(self.query, step);
            let demand = Demand::of(&query, self.knowledge);
            let evaluations =
                evaluate_each(Inputs::new(self.knowledge, &query, &demand), self.offerings[index]);
            let outcomes = evaluations.iter().map(Outcome::of).collect();
            let is_named = !query.include.is_empty();
            let is_on_sale = |one: &Evaluation<'_>| {
                is_named
                    || one.findings(CheckStatus::Unproven).all(|open| open.id.subject != Subject::Offered)
            };
            let fitting = cheapest(evaluations).filter(|chosen| chosen.failed() == 0 && is_on_sale(chosen));
            let cost = fitting.as_ref().and_then(|chosen| chosen.cost.high);
            let hosts_assumed = cost.is_some() && fitting.iter().any(|chosen| chosen.cost.fleet.is_some());
            let is_speed_guessed =
                cost.is_some() && fitting.iter().any(|chosen| chosen.cost.is_speed_guessed);
            let is_unproven = fitting.iter().any(|chosen| chosen.unproven() > 0);
            let concerns = fitting.iter().flat_map(|chosen| &chosen.concerns).map(Concern::kind).collect();
            Rc::new(Priced { cost, outcomes, hosts_assumed, is_speed_guessed, is_unproven, concerns })
        });
        Rc::clone(priced)
    }

    /// `among` holds every offering that may lead anywhere in the stretch.
    fn search(&mut self, from: u64, to: u64, among: &[usize]) {
        let (before, after) = (self.leader(from, among), self.leader(to, among));
        if to - from == 1 {
            if before != after && self.changes.len() < MOST_CHANGES {
                let cost = after.and_then(|index| self.cost(to, index));
                self.changes.push(Change { step: to, before, after, cost });
            } else if before != after {
                self.is_complete = false;
            }
            return;
        }
        let at_ends =
            |&index: &usize| Ends { index, from: self.price(from, index), to: self.price(to, index) };
        let mut contenders = Vec::from_iter(among.iter().map(at_ends));
        let ceiling = contenders.iter().filter_map(Ends::most).min();
        contenders.retain(|ends| ends.least().is_some_and(|least| ceiling.is_none_or(|most| least <= most)));
        // Off the middle, where the steps of a billing increment are less likely to line up with the ends.
        let split = from + ((to - from) * 382 / 1000).max(1);
        if before == after {
            let is_alone = ceiling.is_some() && contenders.len() == 1;
            if is_alone || contenders.iter().all(|ends| self.is_straight(ends, [from, split, to])) {
                return;
            }
        }
        if self.changes.len() >= MOST_CHANGES || (before == after && self.priced.len() > MOST_PRICINGS) {
            self.is_complete = false;
            return;
        }
        let among = Vec::from_iter(contenders.iter().map(|ends| ends.index));
        self.search(from, split, &among);
        self.search(split, to, &among);
    }

    /// True if no check of the offering changes in the stretch, and each of its costs is a straight line.
    ///
    /// Two neighbouring steps are tried, since one alone could be the corner of a staircase.
    fn is_straight(&mut self, ends: &Ends, [from, split, to]: [u64; 3]) -> bool {
        ends.is_settled()
            && [split, split + 1].into_iter().all(|step| {
                let (inside, along) =
                    (self.price(step, ends.index), Decimal::from(step - from) / Decimal::from(to - from));
                ends.usable().all(|(position, first, last)| {
                    match (first.high, inside.outcomes[position].high, last.high) {
                        (Some(first), Some(found), Some(last)) => {
                            (found - first - (last - first).times(along)).0.abs() <= ROUNDING
                        }
                        costs => costs == (None, None, None),
                    }
                })
            })
    }
}

impl Outcome {
    fn of(evaluation: &Evaluation<'_>) -> Self {
        let open = evaluation.required.iter().filter(|finding| finding.status != CheckStatus::Met);
        let open = open.map(|finding| (finding.id.subject, finding.status)).collect();
        let cliffs = evaluation.cost.charges.iter().filter_map(|charge| match charge.item {
            Item::Usage(Metered { meter, tier: Some(tier), .. }) | Item::Free(meter, Some(tier)) => {
                meter.tiers_cover_all.then(|| tier.above.size())
            }
            _ => None,
        });
        Self { low: evaluation.cost.low, high: evaluation.cost.high, cliffs: cliffs.collect(), open }
    }
}

impl Ends {
    /// The configurations that may fit somewhere in the stretch, each with its position and its two outcomes.
    fn usable(&self) -> impl Iterator<Item = (usize, &Outcome, &Outcome)> {
        let pairs = self.from.outcomes.iter().zip(&self.to.outcomes).enumerate();
        pairs.map(|(position, (first, last))| (position, first, last)).filter(|(_, first, last)| {
            !first.open.iter().any(|check| check.1 == CheckStatus::Failed && last.open.contains(check))
        })
    }

    /// True if no check changes in the stretch, so that only price chooses among the configurations.
    fn is_settled(&self) -> bool {
        self.usable().all(|(_, first, last)| {
            first.open == last.open
                && first.cliffs == last.cliffs
                && first.high.is_some() == last.high.is_some()
        })
    }

    /// The least that it costs anywhere in the stretch; `None` if it nowhere both fits and has a price.
    fn least(&self) -> Option<Usd> {
        let priced = self.usable().filter(|(_, first, last)| first.high.or(last.high).is_some());
        let least = |(_, first, last): (usize, &Outcome, &Outcome)| {
            if first.cliffs == last.cliffs { first.high.unwrap_or(first.low) } else { Usd::ZERO }
        };
        priced.map(least).min()
    }

    /// The most that it costs in the stretch, if it surely fits and has a price all through.
    fn most(&self) -> Option<Usd> {
        if self.is_settled() {
            return self.to.cost;
        }
        // Nothing dearer is preferred to a configuration that meets every check.
        let proven = self.usable().filter(|(_, first, last)| {
            first.open.is_empty() && last.open.is_empty() && first.cliffs == last.cliffs
        });
        proven.filter_map(|(_, first, last)| first.high.and(last.high)).min()
    }
}
