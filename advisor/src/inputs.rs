use chrono::NaiveDate;

use crate::{demand::Demand, library::Knowledge, query::Query};

/// What every stage reads: one query about one month of work, and what is known on the day that it asks about.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub knowledge: Knowledge<'a>,
    pub query: &'a Query,
    pub demand: &'a Demand<'a>,
    pub day: NaiveDate,
    /// An estimate prices whatever it is asked to, where a ranking leaves out interpreters and the like.
    pub admits_every_class: bool,
}

impl<'a> Inputs<'a> {
    pub fn new(knowledge: Knowledge<'a>, query: &'a Query, demand: &'a Demand<'a>) -> Self {
        Self { knowledge, query, demand, day: knowledge.day(query), admits_every_class: false }
    }
}
