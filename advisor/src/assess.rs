//! Sizes, bills, checks and scores each configuration of an offering.

use std::{cmp::Ordering, rc::Rc};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{Date, Dimension, Key, Offering, Parts, units::Seconds};

use crate::{
    Bill, CheckStatus, Knowledge, Query, Score,
    bill::{Cost, Metered, Order, metering_depends_on},
    checks::{Mark, Requirement, Sheet},
    configuration::{Configuration, Wishes},
    demand::Demand,
    memo::Memo,
    query::Requirements,
    score::Weights,
    sizing::{Size, sizes, sizing_depends_on},
    timings::Timings,
};

/// One question about one month of work.
pub(crate) struct Ask<'a> {
    pub knowledge: Knowledge<'a>,
    pub query: &'a Query,
    pub demand: &'a Demand<'a>,
    pub day: NaiveDate,
    /// An estimate prices whatever it is asked to.
    pub admits_every_class: bool,
    pub wishes: Wishes<'a>,
    pub weights: Weights,
    pub has_preferences: bool,
}

/// What the checks look at.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub configuration: &'a Configuration<'a>,
    pub sizes: &'a [Size<'a>],
    pub timings: &'a Timings<'a>,
    /// The month that is billed, which for a trace is the dearest.
    pub order: Order<'a>,
    pub cost: &'a Cost,
}

impl Subject<'_> {
    pub fn bill(&self) -> Bill {
        self.order.bill(self.cost)
    }
}

/// How one configuration did, without words.
pub(crate) struct Outcome<'a> {
    pub configuration: Configuration<'a>,
    sizes: Rc<[Size<'a>]>,
    /// `None` where nothing that was measured or claimed is about such a configuration.
    timings: Option<Rc<Timings<'a>>>,
    billed: Billed<'a>,
    pub marks: Vec<Mark>,
    /// How many checks failed, and how many are unproven.
    shortfall: (usize, usize),
    pub score: Score,
}

impl<'a> Ask<'a> {
    pub fn new(knowledge: Knowledge<'a>, query: &'a Query, demand: &'a Demand<'a>) -> Self {
        Self {
            knowledge,
            query,
            demand,
            day: knowledge.day(query),
            admits_every_class: false,
            wishes: Wishes::of(query),
            weights: Weights::of(query),
            has_preferences: query.prefer != Requirements::default(),
        }
    }

    /// Whether evidence of this date passes the query's `max_age`.
    pub fn is_recent_enough(&self, date: Option<Date>) -> bool {
        self.query.evidence.max_age.is_none_or(|limit| {
            date.is_some_and(|date| {
                Decimal::from((self.day - date.day).num_days()) * Seconds::DAY.0 <= limit.0
            })
        })
    }

    /// Every configuration of the offering, defaults first. Never empty.
    pub fn assess(&self, offering: &'a Offering) -> Vec<Outcome<'a>> {
        let mut timings = Memo::new(offering.all_of(Dimension::Runtime));
        let (mut month, mut fits) = (Month::new(offering, self.demand), Sheet::memo(offering));
        let mut others: Vec<Month<'a>> =
            self.demand.other_months.iter().map(|demand| Month::new(offering, demand)).collect();
        let assess = |configuration: Configuration<'a>| {
            let timings = configuration.is_as_measured().then(|| {
                let runtime = configuration.part(Dimension::Runtime).map(|part| part.id.as_str());
                Rc::clone(timings.get(&configuration, |_| Rc::new(Timings::gather(self, offering, runtime))))
            });
            let dearness = |cost: Cost| {
                (cost.exceeds_allowance != Some(false), cost.high.is_none(), cost.high, cost.low)
            };
            let mut billed = month.bill(&configuration);
            let sizes = Rc::clone(&billed.sizes);
            for other in others.iter_mut().map(|month| month.bill(&configuration)) {
                billed = if dearness(other.cost) > dearness(billed.cost) { other } else { billed };
            }
            let mut outcome = Outcome {
                configuration,
                sizes,
                timings,
                billed,
                marks: Vec::new(),
                shortfall: (0, 0),
                score: Score::default(),
            };
            let subject = outcome.subject();
            (outcome.marks, outcome.score) = (
                Sheet::mark(self, subject, &mut fits),
                Score::of(self, subject, &Sheet::preferred(self, subject, false).marks),
            );
            outcome.shortfall = (outcome.count(CheckStatus::Failed), outcome.count(CheckStatus::Unproven));
            outcome
        };
        self.wishes.configurations(offering, self.day).into_iter().map(assess).collect()
    }
}

/// Sizes and bills one month of work on each configuration of one offering.
struct Month<'a> {
    demand: &'a Demand<'a>,
    sizes: Memo<Rc<[Size<'a>]>>,
    /// For each set of sizes that has been met.
    metered: Vec<(Rc<[Size<'a>]>, Memo<Metered>)>,
    metering_depends_on: Parts,
}

struct Billed<'a> {
    demand: &'a Demand<'a>,
    sizes: Rc<[Size<'a>]>,
    cost: Cost,
}

impl<'a> Month<'a> {
    fn new(offering: &Offering, demand: &'a Demand<'a>) -> Self {
        Self {
            demand,
            sizes: Memo::new(sizing_depends_on(offering)),
            metered: Vec::new(),
            metering_depends_on: metering_depends_on(offering),
        }
    }

    fn bill(&mut self, configuration: &Configuration<'a>) -> Billed<'a> {
        let demand = self.demand;
        let sizes =
            Rc::clone(self.sizes.get(configuration, |configuration| sizes(configuration, demand).into()));
        let is_same =
            |others: &[Size<'a>]| others.iter().zip(&*sizes).all(|(other, size)| other.is_billed_as(size));
        let index = self.metered.iter().position(|(others, _)| is_same(others)).unwrap_or_else(|| {
            self.metered.push((Rc::clone(&sizes), Memo::new(self.metering_depends_on)));
            self.metered.len() - 1
        });
        let metered = *self.metered[index]
            .1
            .get(configuration, |configuration| Order { configuration, demand, sizes: &sizes }.metered());
        Billed { demand, cost: Order { configuration, demand, sizes: &sizes }.cost_of(metered), sizes }
    }
}

impl Outcome<'_> {
    pub fn cost(&self) -> &Cost {
        &self.billed.cost
    }

    pub fn subject(&self) -> Subject<'_> {
        let (configuration, Billed { demand, sizes, cost }) = (&self.configuration, &self.billed);
        Subject {
            configuration,
            sizes: &self.sizes,
            timings: self.timings.as_deref().unwrap_or(Timings::NONE),
            order: Order { configuration, demand, sizes },
            cost,
        }
    }

    /// The requirements whose checks ended this way or worse, each once.
    pub fn requirements(&self, at_least: CheckStatus) -> Vec<Requirement> {
        let mut found: Vec<Requirement> =
            self.marks.iter().filter(|mark| mark.1 >= at_least).map(|mark| mark.0).collect();
        found.sort();
        found.dedup();
        found
    }

    pub fn count(&self, status: CheckStatus) -> usize {
        self.marks.iter().filter(|mark| mark.1 == status).count()
    }

    /// Better first: fewest failed checks, fewest unproven, highest score. Then what is known decides: a total,
    /// published rates, a measured start, the lowest cost that is certain, and the stronger isolation.
    pub fn rank(&self, other: &Self) -> Ordering {
        let start = |outcome: &Self| {
            outcome.score.criterion("start").and_then(|start| start.value).unwrap_or(f64::INFINITY)
        };
        let is_quoted = |outcome: &Self| outcome.configuration.fact(Key::QuoteOnly).is_yes();
        let (ours, theirs) = (self.cost(), other.cost());
        self.shortfall
            .cmp(&other.shortfall)
            .then(other.score.total.total_cmp(&self.score.total))
            .then_with(|| (ours.high.is_none(), ours.high).cmp(&(theirs.high.is_none(), theirs.high)))
            .then_with(|| is_quoted(self).cmp(&is_quoted(other)))
            .then_with(|| start(self).total_cmp(&start(other)))
            .then_with(|| ours.low.cmp(&theirs.low))
            .then_with(|| other.configuration.isolation().cmp(&self.configuration.isolation()))
    }
}
