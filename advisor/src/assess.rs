//! Sizes, bills, checks and scores each configuration of an offering.

use std::{cmp::Ordering, rc::Rc};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{Date, Dimension, Key, Offering, units::Seconds};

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

    /// Every configuration of these offerings, by offering and defaults first. Each has at least one.
    ///
    /// Each step is taken for them all before the next, which keeps its code in the processor's cache.
    pub fn assess(&self, offerings: impl IntoIterator<Item = &'a Offering>) -> Vec<Outcome<'a>> {
        let configurations = self.wishes.configurations(offerings, self.day);
        let mut timings = Memo::new(|offering| offering.all_of(Dimension::Runtime));
        let unchecked = |(configuration, billed): (&Configuration<'a>, Billed<'a>)| {
            let gather = |of: &Configuration<'a>| Rc::new(Timings::gather(self, of));
            Outcome {
                configuration: *configuration,
                sizes: Rc::clone(&billed.sizes),
                timings: configuration
                    .is_as_measured()
                    .then(|| Rc::clone(timings.get(configuration, gather))),
                billed,
                marks: Vec::new(),
                shortfall: (0, 0),
                score: Score::default(),
            }
        };
        let mut outcomes: Vec<Outcome<'a>> =
            configurations.iter().zip(bill(&configurations, self.demand)).map(unchecked).collect();
        let dearness =
            |cost: &Cost| (cost.exceeds_allowance != Some(false), cost.high.is_none(), cost.high, cost.low);
        for month in &self.demand.other_months {
            for (outcome, other) in outcomes.iter_mut().zip(bill(&configurations, month)) {
                if dearness(&other.cost) > dearness(outcome.cost()) {
                    outcome.billed = other;
                }
            }
        }

        let subjects: Vec<Subject<'_>> = outcomes.iter().map(Outcome::subject).collect();
        let marks = Sheet::mark(self, &subjects);
        for (outcome, marks) in outcomes.iter_mut().zip(marks) {
            outcome.marks = marks;
            outcome.shortfall = (outcome.count(CheckStatus::Failed), outcome.count(CheckStatus::Unproven));
            outcome.score =
                Score::of(self, outcome.subject(), &Sheet::preferred(self, outcome.subject(), false).marks);
        }
        outcomes
    }
}

/// Splits what [`Ask::assess`] gives.
pub(crate) fn by_offering<'o, 'a>(outcomes: &'o [Outcome<'a>]) -> impl Iterator<Item = &'o [Outcome<'a>]> {
    outcomes.chunk_by(|one, next| std::ptr::eq(one.configuration.offering, next.configuration.offering))
}

/// One month of work on one configuration.
struct Billed<'a> {
    demand: &'a Demand<'a>,
    sizes: Rc<[Size<'a>]>,
    cost: Cost,
}

fn bill<'a>(configurations: &[Configuration<'a>], demand: &'a Demand<'a>) -> Vec<Billed<'a>> {
    let mut sizing = Memo::new(sizing_depends_on);
    let size = |configuration| {
        (
            configuration,
            Rc::clone(sizing.get(configuration, |configuration| sizes(configuration, demand).into())),
        )
    };
    let sized: Vec<(&Configuration<'a>, Rc<[Size<'a>]>)> = configurations.iter().map(size).collect();

    let mut metering = Memo::new(metering_depends_on);
    let mut metered = Vec::with_capacity(sized.len());
    for (configuration, sizes) in &sized {
        let is_same = |(others, _): &(&[Size<'a>], Metered)| {
            others.iter().zip(&**sizes).all(|(other, size)| other.is_billed_as(size))
        };
        let meter =
            |configuration: &Configuration<'a>| (&**sizes, Order { configuration, demand, sizes }.metered());
        metered.push(metering.get_if(configuration, is_same, meter).1);
    }

    let invoice = |((configuration, sizes), metered): ((_, Rc<[Size<'a>]>), _)| Billed {
        demand,
        cost: Order { configuration, demand, sizes: &sizes }.cost_of(metered),
        sizes,
    };
    sized.into_iter().zip(metered).map(invoice).collect()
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
