//! Expands offerings into their configurations, and sizes and checks each.

use std::{cell::OnceCell, rc::Rc};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{Date, Dimension, Offering, profile::Evidence, units::Seconds};

use crate::{
    Knowledge, Query,
    checks::{Marks, Phrases, Sheet, Want},
    configuration::{Configuration, Wishes},
    demand::Demand,
    memo::Memo,
    outcome::{Metering, Month, Outcome, Subject},
    query::Requirements,
    score::Weights,
    sizing::{Sizes, sizes},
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
    pub required: Vec<Want<'a>>,
    pub implied: Vec<Want<'a>>,
    pub preferred: Vec<Want<'a>>,
    pub has_preferences: bool,
    /// The policy may set aside what a fact's winning claims say.
    pub weighs_evidence: bool,
    /// See [`Demand::stated_size`].
    pub stated_size: [Option<Decimal>; 3],
    /// For every check that cites nothing.
    pub no_evidence: Vec<Evidence>,
    pub phrases: Phrases,
}

impl<'a> Ask<'a> {
    pub fn new(knowledge: Knowledge<'a>, query: &'a Query, demand: &'a Demand<'a>) -> Self {
        let wishes = Wishes::of(query);
        Self {
            knowledge,
            query,
            demand,
            day: knowledge.day(query),
            admits_every_class: false,
            required: Want::stated(query, &query.require, wishes.required_region),
            implied: Want::implied(query),
            preferred: Want::stated(query, &query.prefer, wishes.preferred_region),
            wishes,
            weighs_evidence: query.evidence.max_age.is_some() || query.evidence.measured_only,
            stated_size: demand.stated_size(),
            weights: Weights::of(query),
            has_preferences: query.prefer != Requirements::default(),
            no_evidence: Vec::new().into(),
            phrases: Phrases::default(),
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
    pub fn assess(&'a self, offerings: impl IntoIterator<Item = &'a Offering>) -> Vec<Outcome<'a>> {
        let configurations = self.wishes.configurations(offerings, self.day);
        let mut timings = Memo::new(|offering| offering.all_of(Dimension::Runtime));
        let unchecked = |(configuration, month): (&Configuration<'a>, Month<'a>)| {
            let gather = |of: &Configuration<'a>| Rc::new(Timings::gather(self, of));
            let timings =
                configuration.is_as_measured().then(|| Rc::clone(timings.get(configuration, gather)));
            Outcome::new(self, *configuration, month, timings)
        };
        let mut outcomes: Vec<Outcome<'a>> =
            configurations.iter().zip(self.months(&configurations, self.demand)).map(unchecked).collect();
        for demand in &self.demand.other_months {
            for (outcome, month) in outcomes.iter_mut().zip(self.months(&configurations, demand)) {
                outcome.other_months.push(month);
            }
        }

        for outcome in &mut outcomes {
            outcome.set_marks(Sheet::mark_terms(self, outcome.subject()));
        }
        self.mark_sizes(&mut outcomes);
        self.mark_capacities(&mut outcomes);
        outcomes
    }

    fn mark_sizes(&self, outcomes: &mut [Outcome<'a>]) {
        let mut found = Memo::new(|offering| self.knowledge.dossier(offering).size_checks_depend_on);
        for outcome in outcomes {
            let marks = found.get(&outcome.configuration, |configuration| {
                Sheet::mark_size(self, Subject { configuration, ..outcome.subject() })
            });
            outcome.add_marks(marks);
        }
    }

    fn mark_capacities(&self, outcomes: &mut [Outcome<'a>]) {
        let mut found = Memo::new(|offering| self.knowledge.dossier(offering).capacity_depends_on);
        for outcome in outcomes {
            let is_by_size = self.knowledge.dossier(outcome.configuration.offering).capacity_depends_on_size;
            let serves =
                |(sizes, _): &(Rc<Sizes<'a>>, Marks)| !is_by_size || sizes.is_same_as(outcome.sizes());
            let (_, marks) = found.get_if(&outcome.configuration, serves, |configuration| {
                let marks = Sheet::mark_capacity(self, Subject { configuration, ..outcome.subject() });
                (Rc::clone(outcome.sizes()), marks)
            });
            outcome.add_marks(marks);
        }
    }

    /// The month of work on each configuration.
    fn months(&self, configurations: &[Configuration<'a>], demand: &'a Demand<'a>) -> Vec<Month<'a>> {
        let mut sizing = Memo::new(|offering| self.knowledge.dossier(offering).sizing_depends_on);
        let mut metering =
            Memo::new(|offering| self.knowledge.dossier(offering).metering.depends_on(demand.workload));
        let month = |configuration| {
            let sizes: &Rc<Sizes<'a>> =
                sizing.get(configuration, |configuration| sizes(configuration, demand).into());
            let is_same = |other: &Rc<Metering<'a>>| other.sizes.is_same_as(sizes);
            let metering = metering.get_if(configuration, is_same, |&configuration| {
                Rc::new(Metering { configuration, demand, sizes: Rc::clone(sizes), metered: OnceCell::new() })
            });
            Month { sizes: Rc::clone(sizes), metering: Rc::clone(metering) }
        };
        configurations.iter().map(month).collect()
    }
}

/// Splits what [`Ask::assess`] gives.
pub(crate) fn by_offering<'o, 'a>(outcomes: &'o [Outcome<'a>]) -> impl Iterator<Item = &'o [Outcome<'a>]> {
    outcomes.chunk_by(|one, next| std::ptr::eq(one.configuration.offering, next.configuration.offering))
}
