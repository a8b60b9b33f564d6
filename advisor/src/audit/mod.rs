//! Why a month of real usage cost what it did, and what to change: see `docs/audit.md`.

mod breakdown;
mod change;
mod invoice;
mod savings;
mod subject;
mod switches;

use breakdown::Grouping;
use sanderling_catalog::{Counts, Dimension, document::Problem, list, units::Usd};
use subject::{WHOLE_MONTH, priced_on};

use crate::{
    answer::{Audit, MonthTotal},
    check::CheckStatus,
    demand::{Replayer, query_for},
    estimate::cheapest,
    evaluate::{Evaluation, evaluate, evaluate_each},
    inputs::Inputs,
    invoice::Invoice,
    library::Knowledge,
    query::Query,
    rank::Standing,
    trace::Trace,
    words,
};

/// What an audit takes beside a query. The user's plan is the query's `plan`, or else its `incumbent_plan`.
#[derive(Clone, Debug, Default)]
pub struct AuditOptions {
    /// By default, the query's incumbent, or the offering whose export the trace is.
    pub offering: Option<String>,
    /// One of [`BUILT_IN_GROUPINGS`], or the column that is in the trace's `labels`.
    pub by: Option<String>,
    /// As `2026-11`. By default, the invoice's, or the trace's last whole one.
    pub month: Option<String>,
    pub invoice: Option<Invoice>,
}

/// What any trace can be grouped by, if it has no column of that name.
pub const BUILT_IN_GROUPINGS: [&str; 6] = ["day", "size", "gpu", "region", "template", "sandbox_id"];

pub fn audit(
    knowledge: Knowledge<'_>,
    query: &Query,
    trace: Trace,
    options: &AuditOptions,
) -> Result<Audit, Problem> {
    knowledge.validate(query)?;
    let catalog = knowledge.catalog();
    let query = query_for(query, Some(&trace), catalog)?;
    let query = &subject::as_incumbent(&query, options.offering.as_deref(), &trace, catalog)?;
    let offering = catalog.offering(query.incumbent.as_deref().unwrap_or_default()).map_err(Problem::new)?;
    if options.invoice.is_some() && !trace.notes.what_ifs.is_empty() {
        let changes = list(&trace.notes.what_ifs, "and");
        let message = format!("an invoice is for what really ran, and this asks what if: {changes}");
        return Err(Problem::new(message).under("invoice"));
    }
    let grouping = Grouping::of(&trace, options.by.as_deref())?;

    let replayer = Replayer::new(&trace, &trace.sessions, query, knowledge)?;
    let months = replayer.calendar_months();
    let invoiced = options.invoice.as_ref().and_then(Invoice::month);
    let position = match (&options.month, invoiced) {
        (None, Some(month)) => subject::choose_month(&months, Some(&month)).map_err(|problem| {
            Problem::new(format!("it is for {month}, and {}", problem.message)).under("invoice")
        }),
        (month, _) => subject::choose_month(&months, month.as_deref()),
    }?;
    let demand = &months[position];
    let inputs = Inputs { admits_every_class: true, ..Inputs::new(knowledge, query, demand) };
    let standing = Standing::new(evaluate_each(inputs, offering));
    let own = subject::on_own_plan(query, &standing)?;
    let configuration = own.configuration;

    let bill = |demand| {
        let on = |day| evaluate(Inputs { demand, day, ..inputs }, configuration.on(day));
        // The catalog may not reach back to an old month.
        Some(on(priced_on(inputs, demand)))
            .filter(|then| then.cost.total.is_some())
            .unwrap_or_else(|| on(inputs.day))
    };
    let bills = Vec::from_iter(months.iter().map(bill));
    let billed = &bills[position];
    let days = breakdown::by_day(&replayer, billed);
    let not_by_use = days.iter().fold(billed.cost.total_or_least(), |rest: Usd, day| rest - day.amount);
    let month = demand.month.clone().unwrap_or_default();
    let reconcile = |invoice| invoice::reconcile(invoice, billed, &month, &days, not_by_use);
    let misfits = billed.findings(CheckStatus::Failed).filter(|finding| finding.is_of_the_work());

    let mut audit = Audit {
        headline: String::new(),
        catalog: catalog.revision.clone(),
        as_of: inputs.day,
        priced_on: billed.configuration.setting.day,
        offering: offering.id.clone(),
        name: offering.name.clone(),
        plan: configuration.id(Dimension::Plan).map(str::to_owned),
        plan_assumed: query.incumbent_plan.is_none() && offering.parts_of(Dimension::Plan).count() > 1,
        load: words::load(demand),
        trace: trace.notes.clone(),
        total: billed.cost.total,
        bill: words::bill(billed),
        misfits: misfits.map(|finding| words::check(inputs, billed, finding)).collect(),
        months: bills.iter().map(month_total).collect(),
        not_by_use,
        by_column: grouping.name().to_owned(),
        by: grouping.portions(&replayer, billed, &days, not_by_use),
        change: bills[..position].last().and_then(|before| change::change(inputs, before, billed)),
        savings: Vec::new(),
        after_savings: None,
        not_looked_for: Vec::new(),
        invoice: options.invoice.as_ref().map(reconcile).transpose()?,
        assumptions: words::assumptions(demand),
        sources: Vec::new(),
        days,
        month,
    };
    drop((grouping, replayer));
    let found = savings::find(inputs, configuration, trace)?;
    (audit.savings, audit.after_savings, audit.not_looked_for) = (found.taken, found.after, found.gaps);
    audit.savings.sort_by_key(|saving| std::cmp::Reverse(saving.amount));
    let bills_calls = offering.meters.iter().any(|meter| meter.counts == Counts::Calls);
    audit.assumptions.retain(|assumed| assumed.field != "calls" || bills_calls);
    audit.assumptions.extend(words::audit::month_chosen(&audit).filter(|_| options.month.is_none()));
    let passed_over = words::other_plans(inputs, &standing, own);
    audit.assumptions.extend(words::audit::plan_chosen(&audit, &passed_over).filter(|_| audit.plan_assumed));
    audit.sources = knowledge.sources(audit.bill.sources().chain(&found.sources));
    let fitting = (!audit.misfits.is_empty()).then(|| cheapest(standing.all())).flatten();
    let context = words::audit::Context {
        billed,
        fitting: fitting.filter(|other| other.failed() == 0),
        is_partial: demand.days() < WHOLE_MONTH,
        base: found.before,
        moves_to: found.moves_to,
    };
    audit.headline = words::audit::headline(&audit, context);
    Ok(audit)
}

fn month_total(billed: &Evaluation<'_>) -> MonthTotal {
    let month = billed.cost.demand;
    MonthTotal {
        month: month.month.clone().unwrap_or_default(),
        total: billed.cost.total,
        sessions: month.sessions(),
        partial: month.days() < WHOLE_MONTH,
    }
}
