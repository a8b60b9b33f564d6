//! Bills without a ranking: each offering on the cheapest plan that really fits.

use std::{borrow::Borrow, cmp::Reverse};

use chrono::NaiveDate;
use sanderling_catalog::document::same_key;
use sanderling_catalog::{Key, Offering, Revision, Source, Status, document::Problem};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    answer::{Assumption, Bill, Check, Concern, JobPricing, Load, OtherPlan, StartQueue},
    check::CheckStatus,
    demand::{Demand, query_for},
    evaluate::{Evaluation, evaluate_each},
    inputs::Inputs,
    library::Knowledge,
    query::{Query, Subject},
    rank::{Standing, is_likely_to_fail},
    trace::{Trace, TraceNotes},
    words,
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Estimates {
    pub catalog: Revision,
    pub as_of: NaiveDate,
    pub query: Query,
    /// One for a workload; one for each calendar month of a trace.
    pub loads: Vec<Load>,
    /// How the trace was read, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<TraceNotes>,
    /// Set if the query names a job.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<JobPricing>,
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
    /// Why the plans that cost less, or have a price at all, were passed over.
    pub other_plans: Vec<OtherPlan>,
    pub queue: Option<StartQueue>,
    pub concerns: Vec<Concern>,
}

/// Prices the offerings that the query includes, of any class, or else every one that is on sale.
pub fn estimate(
    knowledge: Knowledge<'_>,
    query: &Query,
    trace: Option<&Trace>,
) -> Result<Estimates, Problem> {
    estimate_where(knowledge, query, trace, |_| true)
}

/// As [`estimate`], but the incumbent is priced on `incumbent_plan`, which is what the user pays.
pub fn estimate_as_in_use(
    knowledge: Knowledge<'_>,
    query: &Query,
    trace: Option<&Trace>,
) -> Result<Estimates, Problem> {
    estimate_where(knowledge, query, trace, |one| {
        let is_incumbent = query.incumbent.as_ref().is_some_and(|id| same_key(id, &one.offering().id));
        let plan = query.incumbent_plan_of(one.offering()).filter(|_| is_incumbent);
        plan.is_none_or(|plan| one.configuration.setting.parts.overlaps(plan.bit))
    })
}

/// Each offering in the cheapest configuration that `is_wanted`, or of all if none is.
fn estimate_where(
    knowledge: Knowledge<'_>,
    query: &Query,
    trace: Option<&Trace>,
    is_wanted: impl Fn(&Evaluation<'_>) -> bool,
) -> Result<Estimates, Problem> {
    knowledge.validate(query)?;
    let query = &*query_for(query, trace, knowledge.catalog())?;
    let months = Demand::each_month(query, knowledge, trace)?;
    let (mut bills, mut job) = (Vec::new(), None);
    for demand in &months {
        let inputs = Inputs { admits_every_class: true, ..Inputs::new(knowledge, query, demand) };
        let evaluate = |offering| Standing::new(evaluate_each(inputs, offering));
        let standings = Vec::from_iter(offerings(knowledge, query).map(evaluate));
        let chosen = || {
            standings.iter().filter_map(|standing| {
                let wanted = cheapest(standing.all().iter().filter(|one| is_wanted(one)));
                Some((standing, wanted.or_else(|| cheapest(standing.all()))?))
            })
        };
        job =
            words::speed::pricing(demand, chosen().map(|(_, one)| Some(one).filter(|one| one.failed() == 0)));
        let mut quotes = Vec::from_iter(chosen().map(|(standing, one)| quote(inputs, standing, one)));
        quotes.sort_by_key(|quote| (!quote.fits, quote.bill.high.is_none(), quote.bill.high, quote.bill.low));
        bills.extend(quotes);
    }
    let cited = bills.iter().flat_map(|quote| {
        let checks = quote.checks.iter().chain(quote.other_plans.iter().flat_map(|plan| &plan.checks));
        let of_concerns = quote.concerns.iter().flat_map(|concern| &concern.sources);
        quote.bill.sources().chain(checks.flat_map(Check::sources)).chain(of_concerns)
    });
    let mut assumptions = months.first().map(words::assumptions).unwrap_or_default();
    assumptions.extend(bills.iter().any(|quote| quote.bill.hosts_assumed).then(words::hosts_assumption));
    Ok(Estimates {
        catalog: knowledge.catalog().revision.clone(),
        as_of: knowledge.day(query),
        query: query.clone(),
        loads: months.iter().map(words::load).collect(),
        trace: trace.map(|trace| trace.notes.clone()),
        job,
        assumptions,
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
/// A plan that would need restarts still beats one with no price, since an estimate exists to give a figure. So does
/// one that is over the budget, but not one that is said to lack what is required.
pub(crate) fn cheapest<'a, E: Borrow<Evaluation<'a>>>(evaluations: impl IntoIterator<Item = E>) -> Option<E> {
    evaluations.into_iter().min_by_key(|evaluation| {
        let evaluation = evaluation.borrow();
        let (failed, cost) = (evaluation.requirements(CheckStatus::Failed), &evaluation.cost);
        let fails = |subject| failed.iter().any(|requirement| requirement.subject == subject);
        let is_closed_to_user = fails(Subject::NonCommercial) || fails(Subject::Allowance);
        let needs_restarts = fails(Subject::Duration);
        let session_limit =
            needs_restarts.then(|| Reverse(evaluation.configuration.fact(Key::MaxSession).least()));
        let is_over_budget = fails(Subject::Budget);
        let failures = failed.len() - usize::from(needs_restarts) - usize::from(is_over_budget);
        (
            is_closed_to_user,
            failures,
            is_likely_to_fail(evaluation),
            cost.high.is_none(),
            is_over_budget,
            session_limit,
            evaluation.unproven(),
            cost.high,
            evaluation.configuration.fact(Key::QuoteOnly).is_yes(),
            cost.compute_priced(evaluation.configuration.deployment),
            cost.low,
        )
    })
}

fn quote<'a>(inputs: Inputs<'_>, standing: &'a Standing<'a>, chosen: &Evaluation<'a>) -> Quote {
    let open = chosen.findings(CheckStatus::Failed).chain(chosen.findings(CheckStatus::Unproven));
    Quote {
        bill: words::bill(chosen),
        fits: chosen.failed() == 0,
        checks: open.map(|finding| words::check(inputs, chosen, finding)).collect(),
        other_plans: words::other_plans(inputs, standing, chosen),
        queue: words::queue(inputs, chosen),
        concerns: words::concerns(chosen, &chosen.concerns),
    }
}
