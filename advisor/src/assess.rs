//! Sizes, bills, checks and scores each configuration of an offering.

use std::{
    cmp::{Ordering, Reverse},
    rc::Rc,
};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{Date, Dimension, Key, Offering, units::Seconds};

use crate::{
    Bill, CheckStatus, Knowledge, Query, Score,
    bill::{Cost, Order},
    checks::{Mark, Requirement, Sheet},
    configuration::{Configuration, configurations},
    demand::Demand,
    sizing::{Size, sizes},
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
}

/// What the checks look at.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub configuration: &'a Configuration<'a>,
    pub sizes: &'a [Size<'a>],
    pub timings: &'a Timings<'a>,
    /// The month that is billed, which for a trace is the dearest.
    pub order: Order<'a>,
    pub cost: Cost,
}

impl Subject<'_> {
    pub fn bill(&self) -> Bill {
        self.order.bill(self.cost)
    }
}

/// How one configuration did, without words.
pub(crate) struct Outcome<'a> {
    pub configuration: Configuration<'a>,
    sizes: Vec<Size<'a>>,
    timings: Rc<Timings<'a>>,
    billed_month: &'a Demand<'a>,
    billed_sizes: Vec<Size<'a>>,
    pub cost: Cost,
    pub marks: Vec<Mark>,
    pub score: Score,
}

impl<'a> Ask<'a> {
    pub fn new(knowledge: Knowledge<'a>, query: &'a Query, demand: &'a Demand<'a>) -> Self {
        Self { knowledge, query, demand, day: knowledge.day(query), admits_every_class: false }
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
        let mut gathered: Vec<(Option<&str>, Rc<Timings<'a>>)> = Vec::new();
        let mut timings_of = |configuration: &Configuration<'a>| {
            if !configuration.is_as_measured() {
                return Rc::default();
            }
            let runtime = configuration.part(Dimension::Runtime).map(|part| part.id.as_str());
            gathered
                .iter()
                .find(|(other, _)| *other == runtime)
                .map(|(_, timings)| Rc::clone(timings))
                .unwrap_or_else(|| {
                    let timings = Rc::new(Timings::gather(self, offering, runtime));
                    gathered.push((runtime, Rc::clone(&timings)));
                    timings
                })
        };
        let assess = |configuration: Configuration<'a>| {
            let bill = |demand: &'a Demand<'a>| {
                let sizes = sizes(&configuration, demand);
                (Order { configuration: &configuration, demand, sizes: &sizes }.cost(), demand, sizes)
            };
            let dearness = |cost: Cost| {
                (cost.exceeds_allowance != Some(false), cost.high.is_none(), cost.high, cost.low)
            };
            let first = bill(self.demand);
            let (sizes, timings) = (first.2.clone(), timings_of(&configuration));
            let others = self.demand.other_months.iter().map(bill);
            let (cost, billed_month, billed_sizes) =
                others.fold(
                    first,
                    |dearest, other| if dearness(other.0) > dearness(dearest.0) { other } else { dearest },
                );
            let order = Order { configuration: &configuration, demand: billed_month, sizes: &billed_sizes };
            let subject =
                Subject { configuration: &configuration, sizes: &sizes, timings: &timings, order, cost };
            let marks = Sheet::required(self, subject, false).marks;
            let score = Score::of(self, subject, &Sheet::preferred(self, subject, false).marks);
            Outcome { configuration, sizes, timings, billed_month, billed_sizes, cost, marks, score }
        };
        configurations(offering, self.query, self.day).into_iter().map(assess).collect()
    }
}

impl Outcome<'_> {
    pub fn subject(&self) -> Subject<'_> {
        let order = Order {
            configuration: &self.configuration,
            demand: self.billed_month,
            sizes: &self.billed_sizes,
        };
        Subject {
            configuration: &self.configuration,
            sizes: &self.sizes,
            timings: &self.timings,
            order,
            cost: self.cost,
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
        let shortfall =
            |outcome: &Self| (outcome.count(CheckStatus::Failed), outcome.count(CheckStatus::Unproven));
        let known = |outcome: &Self| {
            let start = outcome.score.criterion("start").and_then(|start| start.value);
            let is_quoted = outcome.configuration.fact(Key::QuoteOnly).is_yes();
            (
                outcome.cost.high.is_none(),
                outcome.cost.high,
                is_quoted,
                start.unwrap_or(f64::INFINITY),
                outcome.cost.low,
                Reverse(outcome.configuration.isolation()),
            )
        };
        shortfall(self)
            .cmp(&shortfall(other))
            .then(other.score.total.total_cmp(&self.score.total))
            .then_with(|| known(self).partial_cmp(&known(other)).unwrap_or(Ordering::Equal))
    }
}
