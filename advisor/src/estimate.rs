//! Bills without a ranking: each offering on the cheapest plan that really fits.

use std::cmp::Reverse;

use chrono::NaiveDate;
use sanderling_catalog::{Key, Offering, Revision, Source, Status, document::Problem};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Assumption, Bill, Check, CheckStatus, Knowledge, Load, Query, Session,
    assess::{Ask, by_offering},
    checks::{Need, Sheet},
    demand::Demand,
    outcome::Outcome,
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Estimates {
    pub catalog: Revision,
    pub as_of: NaiveDate,
    pub query: Query,
    /// One for a workload; one for each calendar month of a trace.
    pub loads: Vec<Load>,
    pub assumptions: Vec<Assumption>,
    /// By month, then those that fit, cheapest first.
    pub bills: Vec<Quote>,
    pub sources: Vec<Source>,
}

/// A bill, and whether the offering could really do the work.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Quote {
    #[serde(flatten)]
    pub bill: Bill,
    /// No check failed.
    pub fits: bool,
    /// The checks that are failed or unproven.
    pub checks: Vec<Check>,
}

/// Prices the offerings that the query includes, of any class, or else every one that is on sale.
pub fn estimate(
    knowledge: Knowledge<'_>,
    query: &Query,
    trace: Option<&[Session]>,
) -> Result<Estimates, Problem> {
    query.validate(knowledge.catalog())?;
    let months = Demand::months(&query.workload, trace)?;
    let mut bills = Vec::new();
    for demand in &months {
        let ask = Ask { admits_every_class: true, ..Ask::new(knowledge, query, demand) };
        let outcomes = ask.assess(offerings(knowledge, query));
        let mut quotes: Vec<Quote> =
            by_offering(&outcomes).filter_map(cheapest).map(|outcome| quote(&ask, outcome)).collect();
        quotes.sort_by_key(|quote| (!quote.fits, quote.bill.high.is_none(), quote.bill.high, quote.bill.low));
        bills.extend(quotes);
    }
    let evidence = bills.iter().flat_map(|quote| &quote.checks).flat_map(|check| &check.evidence);
    let cited = bills
        .iter()
        .flat_map(|quote| quote.bill.sources())
        .chain(evidence.flat_map(|evidence| &evidence.sources));
    Ok(Estimates {
        catalog: knowledge.catalog().revision.clone(),
        as_of: knowledge.day(query),
        query: query.clone(),
        loads: months.iter().map(Demand::load).collect(),
        assumptions: months.first().map(|month| month.assumptions.clone()).unwrap_or_default(),
        sources: knowledge.sources(cited),
        bills,
    })
}

pub(crate) fn offerings<'a>(
    knowledge: Knowledge<'a>,
    query: &'a Query,
) -> impl Iterator<Item = &'a Offering> {
    let day = knowledge.day(query);
    knowledge.catalog().offerings.iter().filter(move |offering| {
        let is_on_sale = || !matches!(offering.listing(day).status, Some(Status::Closed | Status::NotHosted));
        !query.excludes(&offering.id)
            && if query.include.is_empty() { is_on_sale() } else { query.includes(&offering.id) }
    })
}

/// The cheapest configuration that fails least.
///
/// A plan that would need restarts still beats one with no price, since an estimate exists to give a figure.
pub(crate) fn cheapest<'o, 'a>(outcomes: &'o [Outcome<'a>]) -> Option<&'o Outcome<'a>> {
    outcomes.iter().min_by_key(|outcome| {
        let failed = outcome.requirements(CheckStatus::Failed);
        let needs_restarts = failed.iter().any(|requirement| requirement.need == Need::Duration);
        let is_closed_to_user = failed
            .iter()
            .any(|requirement| matches!(requirement.need, Need::NonCommercial | Need::Allowance));
        let session_limit =
            needs_restarts.then(|| Reverse(outcome.configuration.fact(Key::MaxSession).least()));
        let cost = outcome.cost();
        let failures = failed.len() - usize::from(needs_restarts);
        (
            is_closed_to_user,
            failures,
            cost.high.is_none(),
            session_limit,
            outcome.unproven(),
            cost.high,
            cost.low,
        )
    })
}

fn quote(ask: &Ask<'_>, outcome: &Outcome<'_>) -> Quote {
    let mut checks = Sheet::only(ask, outcome, &|mark| mark.1 != CheckStatus::Met);
    checks.sort_by_key(|check| Reverse(check.status));
    Quote { bill: outcome.bill(), fits: outcome.failed() == 0, checks }
}
