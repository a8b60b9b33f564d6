//! How one configuration did, without words. Most fall behind on their checks alone, so billing waits until it is needed.

use std::{
    cell::OnceCell,
    cmp::{Ordering, Reverse},
    rc::Rc,
};

use sanderling_catalog::{Key, units::Usd};

use crate::{
    Bill, CheckStatus, Score,
    assess::Ask,
    bill::{Cost, Metered, Order},
    checks::{Mark, Marks, RequirementSet, Sheet, requirements_among},
    configuration::Configuration,
    demand::Demand,
    quick::Quick,
    sizing::Sizes,
    timings::Timings,
};

/// What the checks look at, other than the bill.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub configuration: &'a Configuration<'a>,
    pub sizes: &'a Sizes<'a>,
    pub timings: &'a Timings<'a>,
}

/// The month that is billed, which for a trace is the dearest.
#[derive(Clone, Copy)]
pub(crate) struct Priced<'a> {
    pub order: Order<'a>,
    pub cost: &'a Cost,
}

/// One month of work on one configuration.
pub(crate) struct Month<'a> {
    pub sizes: Rc<Sizes<'a>>,
    pub metering: Rc<Metering<'a>>,
}

/// Shared by the configurations whose meters would read the same.
pub(crate) struct Metering<'a> {
    pub configuration: Configuration<'a>,
    pub demand: &'a Demand<'a>,
    pub sizes: Rc<Sizes<'a>>,
    pub metered: OnceCell<Metered>,
}

impl Metering<'_> {
    fn read(&self) -> &Metered {
        let Self { configuration, demand, sizes, metered } = self;
        metered.get_or_init(|| Order { configuration, demand, sizes }.metered())
    }
}

/// How many checks failed, and how many are unproven.
type Shortfall = (u32, u32);

fn add_up(so_far: Shortfall, marks: &[Mark]) -> Shortfall {
    let count = |(failed, unproven), &(_, status): &Mark| {
        (
            failed + u32::from(status == CheckStatus::Failed),
            unproven + u32::from(status == CheckStatus::Unproven),
        )
    };
    marks.iter().fold(so_far, count)
}

pub(crate) struct Outcome<'a> {
    ask: &'a Ask<'a>,
    pub configuration: Configuration<'a>,
    month: Month<'a>,
    /// Those of a trace.
    pub other_months: Vec<Month<'a>>,
    /// `None` where nothing that was measured or claimed is about such a configuration.
    timings: Option<Rc<Timings<'a>>>,
    /// The checks that do not depend on the bill.
    marks: Marks,
    /// Of those.
    least_shortfall: Shortfall,
    billed: OnceCell<Box<Billed>>,
}

struct Billed {
    /// Which of the other months is dearest, if any is.
    other_month: Option<usize>,
    cost: Cost,
    marks: Marks,
    shortfall: Shortfall,
    score: f64,
}

impl<'a> Outcome<'a> {
    pub fn new(
        ask: &'a Ask<'a>,
        configuration: Configuration<'a>,
        month: Month<'a>,
        timings: Option<Rc<Timings<'a>>>,
    ) -> Self {
        let (other_months, marks, least_shortfall, billed) = Default::default();
        Self { ask, configuration, month, other_months, timings, marks, least_shortfall, billed }
    }

    pub fn subject(&self) -> Subject<'_> {
        let timings = self.timings.as_deref().unwrap_or(Timings::NONE);
        Subject { configuration: &self.configuration, sizes: &self.month.sizes, timings }
    }

    pub fn sizes(&self) -> &Rc<Sizes<'a>> {
        &self.month.sizes
    }

    fn month(&self, other_month: Option<usize>) -> (Order<'_>, &Metering<'a>) {
        let Month { sizes, metering } = other_month.map_or(&self.month, |index| &self.other_months[index]);
        (Order { configuration: &self.configuration, demand: metering.demand, sizes }, metering)
    }

    fn billed(&self) -> &Billed {
        self.billed.get_or_init(|| {
            let cost_in = |month| {
                let (order, metering) = self.month(month);
                order.cost_of(metering.read())
            };
            let dearness = |cost: &Cost| {
                (cost.exceeds_allowance != Some(false), cost.high.is_none(), cost.high, cost.low)
            };
            let (mut other_month, mut cost) = (None, cost_in(None));
            for month in (0..self.other_months.len()).map(Some) {
                let other = cost_in(month);
                if dearness(&other) > dearness(&cost) {
                    (other_month, cost) = (month, other);
                }
            }
            let (subject, priced) =
                (self.subject(), Priced { order: self.month(other_month).0, cost: &cost });
            debug_assert!(cost.high.is_none_or(|high| self.least_cost().is_some_and(|least| high >= least)));
            let marks = Sheet::mark_bill(self.ask, subject, priced);
            let score =
                Score::total(self.ask, subject, cost.high, &Sheet::mark_preferred(self.ask, subject, priced));
            let shortfall = add_up(self.least_shortfall, &marks);
            Box::new(Billed { other_month, cost, marks, shortfall, score })
        })
    }

    pub fn cost(&self) -> &Cost {
        &self.billed().cost
    }

    pub fn priced(&self) -> Priced<'_> {
        Priced { order: self.month(self.billed().other_month).0, cost: self.cost() }
    }

    pub fn bill(&self) -> Bill {
        self.priced().order.bill(self.cost())
    }

    pub fn every_mark(&self) -> impl Iterator<Item = Mark> {
        self.unbilled_marks().chain(self.billed().marks.iter().copied())
    }

    pub fn requirements(&self, at_least: CheckStatus) -> RequirementSet {
        requirements_among(self.every_mark(), at_least)
    }

    pub fn failed(&self) -> u32 {
        self.billed().shortfall.0
    }

    pub fn unproven(&self) -> u32 {
        self.billed().shortfall.1
    }

    /// The first of those that rank highest. One that could not win with the best of bills is never billed.
    pub fn best_of<'o>(outcomes: impl Iterator<Item = &'o Self> + Clone) -> Option<&'o Self> {
        let likeliest = outcomes.clone().min_by_key(|outcome| outcome.least_shortfall)?.billed();
        let may_win = |outcome: &&Self| match outcome.least_shortfall.cmp(&likeliest.shortfall) {
            Ordering::Equal => outcome.billed.get().is_some() || outcome.highest_score() >= likeliest.score,
            order => order.is_lt(),
        };
        outcomes.filter(may_win).min_by(|a, b| a.rank(b))
    }

    /// No bill is below its plan's fee or minimum. `None` for a plan that is priced by quote, and so has no total.
    pub fn least_cost(&self) -> Option<Usd> {
        let least = |key| self.configuration.fact(key).least().unwrap_or_default();
        (!self.configuration.may_be_quoted())
            .then(|| Usd(least(Key::Fee).or_more(least(Key::Minimum)).floor()))
    }

    fn highest_score(&self) -> f64 {
        if self.ask.has_preferences {
            f64::INFINITY
        } else {
            Score::total(self.ask, self.subject(), self.least_cost(), &[])
        }
    }

    pub fn set_marks(&mut self, marks: Marks) {
        (self.least_shortfall, self.marks) = (add_up((0, 0), &marks), marks);
    }

    pub fn add_marks(&mut self, marks: &[Mark]) {
        self.least_shortfall = add_up(self.least_shortfall, marks);
        marks.iter().for_each(|&mark| self.marks.push(mark));
    }

    /// Those of the checks that do not depend on the bill.
    pub fn unbilled_marks(&self) -> impl Iterator<Item = Mark> + Clone {
        self.marks.iter().copied()
    }

    /// Better first: fewest failed checks, fewest unproven, highest score. Then what is known decides: a total,
    /// published rates, a measured start, the lowest cost that is certain, and the stronger isolation.
    pub fn place(&self) -> impl Ord + use<> {
        (self.merit(), self.tie_break())
    }

    /// Compares places, and seldom needs all of them.
    pub fn rank(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit()).then_with(|| self.tie_break().cmp(&other.tie_break()))
    }

    fn merit(&self) -> impl Ord + use<> {
        let Billed { shortfall, score, cost, .. } = self.billed();
        // Numbers that are not negative are in the order of their bits.
        (*shortfall, Reverse(score.to_bits()), cost.high.is_none(), cost.high)
    }

    fn tie_break(&self) -> impl Ord + use<> {
        let [start, ..] = &self.subject().timings.scored;
        let start = start.median.map_or(f64::INFINITY, |median| median.ms).to_bits();
        let is_quoted = self.configuration.fact(Key::QuoteOnly).is_yes();
        (is_quoted, start, self.cost().low, Reverse(self.configuration.isolation()))
    }
}

#[cfg(test)]
mod tests {
    use chrono::NaiveDate;
    use sanderling_catalog::{Catalog, Files};

    use super::*;
    use crate::{Library, Query, assess::by_offering, query::presets};

    #[test]
    fn billing_only_the_likely_finds_what_billing_all_would() {
        let library = Library::new(Catalog::load(&Files::built_in()).unwrap(), &[], Vec::new());
        let knowledge = library.on(NaiveDate::from_ymd_opt(2026, 12, 25).unwrap());
        let mut spared = 0;
        for preset in presets() {
            for more in [
                "",
                "workload: {sessions: 3}",
                "require: {budget: 90, region: eu}",
                "prefer: {features: [fork]}",
            ] {
                let query =
                    Query::parse(&format!("preset: {}\n{more}", preset.name), knowledge.catalog()).unwrap();
                let demand = Demand::from_workload(&query.workload);
                let ask = Ask::new(knowledge, &query, &demand);
                for all in by_offering(&ask.assess(&knowledge.catalog().offerings)) {
                    let best = Outcome::best_of(all.iter()).unwrap();
                    spared += all.iter().filter(|one| one.billed.get().is_none()).count();
                    let expected = all.iter().min_by(|a, b| a.rank(b)).unwrap();
                    assert!(
                        std::ptr::eq(best, expected),
                        "{} {more}: {}",
                        preset.name,
                        best.configuration.offering.id
                    );
                }
            }
        }
        assert!(spared > 0);
    }
}
