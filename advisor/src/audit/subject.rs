//! Which offering, plan and month an audit is of.

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{Catalog, Date, Dimension, document::Problem, list};

use crate::{
    demand::Demand, estimate::cheapest, evaluate::Evaluation, inputs::Inputs, query::Query, rank::Standing,
    trace::Trace,
};

/// A trace that reaches this many days of a month is taken to hold all of it, since some days are quiet.
pub(super) const WHOLE_MONTH: u32 = 25;

/// The query with the audited offering and plan as its incumbent's, so that it can rank the others too.
pub(super) fn as_incumbent(
    query: &Query,
    named: Option<&str>,
    trace: &Trace,
    catalog: &Catalog,
) -> Result<Query, Problem> {
    let only_included = query.include.first().filter(|_| query.include.len() == 1);
    let of_export = trace.notes.offering.as_ref().filter(|id| catalog.offering(id).is_ok());
    let name = named.or(query.incumbent.as_ref().or(only_included).or(of_export).map(String::as_str));
    let offering = name.map_or_else(
        || Err("say which offering the sessions ran on".to_owned()),
        |name| catalog.offering_called(name),
    );
    let offering = offering.map_err(|cause| Problem::new(cause).under("offering"))?;

    if query.workload.job_reference.is_some() {
        let message = "the sessions of an audit ran on the audited offering, so that is the reference";
        return Err(Problem::new(message).under("workload.job_reference"));
    }

    let mut query = query.clone();
    let is_same = query.incumbent.as_ref().is_some_and(|id| *id == offering.id);
    query.incumbent_plan = query.require.plan.take().or(query.incumbent_plan.filter(|_| is_same));
    query.incumbent = Some(offering.id.clone());
    // What ran is billed as it ran, on whichever runtime.
    query.workload.job_reference = query.workload.job.as_ref().map(|_| offering.id.clone());
    query.exclude.retain(|id| *id != offering.id);
    if query.include == [offering.id.clone()] {
        query.include.clear();
    } else if !query.include.is_empty() {
        query.include.push(offering.id.clone());
    }
    query.validate(catalog).map_err(|problem| match problem.field.as_str() {
        "incumbent_plan" => Problem::new(problem.message).under("plan"),
        _ => problem,
    })?;
    Ok(query)
}

/// The month that is asked for; or the last whole one; or the last that is more than the end or start of another.
pub(super) fn choose_month(months: &[Demand<'_>], asked: Option<&str>) -> Result<usize, Problem> {
    let name = |month: &Demand<'_>| month.month.clone().unwrap_or_default();
    if let Some(asked) = asked.map(str::trim) {
        let day = asked.parse::<Date>().or_else(|_| format!("1 {asked}").parse());
        let not_a_month =
            |_| Problem::new(format!("`{asked}` is not a month; write it as 2026-11")).under("month");
        let wanted = day.map_err(not_a_month)?.day.format("%Y-%m").to_string();
        let found = months.iter().position(|month| name(month) == wanted);
        return found.ok_or_else(|| {
            let (first, last) = (name(&months[0]), name(&months[months.len() - 1]));
            let held = if months.len() > 2 {
                format!("{first} to {last}")
            } else {
                list(&Vec::from_iter(months.iter().map(name)), "and")
            };
            Problem::new(format!("the trace has no sessions in `{asked}`; it holds {held}")).under("month")
        });
    }
    let most = months.iter().map(Demand::running).max().unwrap_or_default();
    let is_whole = |month: &Demand<'_>| month.days() >= WHOLE_MONTH && month.turns() > 0;
    let is_substantial = |month: &Demand<'_>| month.running().0 >= most.0 / Decimal::from(4);
    Ok(months.iter().rposition(is_whole).or(months.iter().rposition(is_substantial)).unwrap_or(0))
}

/// The day whose prices a month is billed at.
pub(super) fn priced_on(inputs: Inputs<'_>, month: &Demand<'_>) -> NaiveDate {
    month.last_day().filter(|_| inputs.query.as_of.is_none()).map_or(inputs.day, |last| last.min(inputs.day))
}

/// The offering on the user's plan, or else on the cheapest that fits, as `estimate` chooses.
pub(super) fn on_own_plan<'s, 'a>(
    query: &Query,
    standing: &'s Standing<'a>,
) -> Result<&'s Evaluation<'a>, Problem> {
    let offering = standing.offering();
    let plan = query.incumbent_plan_of(offering).map(|plan| plan.id.as_str());
    let on_plan = |one: &&Evaluation<'_>| plan.is_none() || one.configuration.id(Dimension::Plan) == plan;
    cheapest(standing.all().iter().filter(on_plan)).ok_or_else(|| {
        Problem::new(format!("{} does not sell this plan for the trace's work", offering.name)).under("plan")
    })
}
