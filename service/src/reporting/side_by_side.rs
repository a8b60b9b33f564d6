//! A short comparison, which a terminal's table and the `compare` tool both show.

use chrono::NaiveDate;
use sanderling_advisor::{
    Answer, Bill, Check, Concern, Knowledge, Query, Timing, Trace, estimate, recommend,
};
use sanderling_catalog::{
    Offering,
    document::{Problem, same_key},
};
use sanderling_reports::shared::{a_run, credit, has_own_prices, ranked, reasons};

use crate::glance::{FACTS, Standing, measured_start};

/// Up to this many offerings are shown with their features.
const FEW: usize = 4;

pub struct SideBySide<'a> {
    pub answer: Answer,
    /// The ranked ones, and then any that were named and are ruled out.
    pub offerings: Vec<Compared<'a>>,
    pub others_ruled_out: usize,
}

pub struct Compared<'a> {
    pub offering: &'a Offering,
    pub verdict: String,
    /// `None` for work that it cannot do, whose bill would only mislead.
    pub bill: Option<Bill>,
    pub has_own_prices: bool,
    /// A run of the query's job, or else a start.
    pub timing: Option<String>,
    pub isolation: String,
    pub concerns: Vec<Concern>,
    /// What rules it out, or else what is unproven.
    pub shortfalls: Vec<Check>,
}

impl<'a> SideBySide<'a> {
    pub fn of(knowledge: Knowledge<'a>, query: &Query, trace: Option<&Trace>) -> Result<Self, Problem> {
        let (answer, quotes) =
            (recommend(knowledge, query, trace)?, estimate(knowledge, query, trace)?.bills);
        let (named, others) =
            answer.excluded.split_at(if query.include.is_empty() { 0 } else { answer.excluded.len() });
        let named = named.iter().filter(|out| query.include.iter().any(|id| same_key(id, &out.offering)));
        let compare = |id: &String| {
            let (offering, ranked) = (knowledge.catalog().offering(id).ok()?, ranked(&answer, id));
            let of_month = |bill: &&Bill| bill.offering == *id && bill.month == answer.load.month;
            let quoted = quotes.iter().filter(|quote| quote.fits).map(|quote| &quote.bill).find(of_month);
            let bill = ranked.map(|ranked| &ranked.bill).or(quoted);
            Some(Compared {
                offering,
                verdict: ranked.map_or_else(|| "ruled out".to_owned(), |ranked| ranked.verdict.to_string()),
                bill: bill.cloned(),
                has_own_prices: bill.is_some_and(|bill| has_own_prices(offering, bill, answer.as_of)),
                timing: match answer.job {
                    Some(_) => bill.and_then(a_run),
                    None => ranked.and_then(measured_start).map(Timing::brief),
                },
                isolation: ranked
                    .map_or_else(|| offering.listing(answer.as_of).isolation, |one| one.isolation.clone()),
                concerns: ranked.map(|one| one.concerns.clone()).unwrap_or_default(),
                shortfalls: match ranked {
                    Some(ranked) => ranked.unproven().cloned().collect(),
                    None => {
                        answer.excluded.iter().find(|out| out.offering == *id)?.reasons().cloned().collect()
                    }
                },
            })
        };
        let ids = answer.ranked.iter().map(|one| &one.offering).chain(named.map(|out| &out.offering));
        let offerings = ids.filter_map(compare).collect();
        let others_ruled_out = others.iter().filter(|out| !out.is_unasked()).count();
        Ok(Self { answer, offerings, others_ruled_out })
    }

    pub fn is_few(&self) -> bool {
        self.offerings.len() <= FEW
    }

    /// The sentences that follow the headline.
    pub fn advice(&self) -> impl Iterator<Item = &String> {
        let advice = &self.answer.advice;
        let rivals = advice.passed_over.iter().chain(&advice.by_speed).map(|rival| &rival.text);
        reasons(&self.answer).chain(rivals).chain(&advice.catalog_age)
    }

    pub fn timing_label(&self) -> &'static str {
        if self.answer.job.is_some() { "A run" } else { "Start" }
    }

    pub fn credit(&self) -> Option<String> {
        let sources = self.offerings.iter().flat_map(|one| one.offering.sources.values());
        credit(sources.map(|source| &**source).chain(&self.answer.sources))
    }
}

impl Compared<'_> {
    pub fn plan(&self) -> Option<&String> {
        self.bill.as_ref()?.plan_name.as_ref()
    }

    /// Each with its label.
    pub fn features(&self, day: NaiveDate) -> [(&'static str, String); FACTS.len()] {
        let profile = self.offering.profile(day);
        FACTS.map(|(key, label)| (label, Standing::in_profile(self.offering, &profile, key, day).to_string()))
    }
}
