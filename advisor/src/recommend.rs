//! From a query to a ranked answer.

use std::{cell::OnceCell, cmp::Reverse};

use sanderling_catalog::{Dimension, Key, Operation, document::Problem};

use crate::{
    Answer, Bill, Candidate, Check, CheckStatus, Exclusion, Knowledge, OtherPlan, Query, Score, Session,
    Verdict, Wait,
    assess::{Ask, by_offering},
    checks::{Mark, Marks, Sheet, requirements_that_are},
    demand::Demand,
    explain,
    outcome::Outcome,
    query::Unknowns,
    timing::millis,
    timings::Timings,
    warnings::warnings,
};

/// As many as the processor's cache has room for. Each batch is taken as far as it can go before the next.
const OFFERINGS_A_BATCH: usize = 24;

/// One offering's configurations.
pub(crate) struct Standing<'a> {
    pub all: &'a [Outcome<'a>],
    pub best: &'a Outcome<'a>,
    /// If that fails nothing, the best on each other plan of its runtime that may cost less, best first.
    other_plans: Vec<&'a Outcome<'a>>,
}

impl<'a> Standing<'a> {
    fn of(all: &'a [Outcome<'a>]) -> Option<Self> {
        let best = Outcome::best_of(all.iter())?;
        let (offering, chosen) = (best.configuration.offering, best.configuration.setting.parts);
        let plans = offering.all_of(Dimension::Plan);
        let (runtime, kinds) =
            (chosen & offering.all_of(Dimension::Runtime), plans | offering.all_of(Dimension::Runtime));
        let may_cost_less = |one: &Outcome<'_>| {
            one.least_cost().is_some_and(|least| best.cost().high.is_none_or(|high| least < high))
        };
        let best_on = |plan| {
            let on_plan =
                all.iter().filter(move |one| one.configuration.setting.parts & kinds == runtime | plan);
            on_plan.clone().any(may_cost_less).then(|| Outcome::best_of(on_plan))?
        };
        let others = plans.without(chosen).each().take_while(|_| best.failed() == 0);
        let mut other_plans: Vec<_> = others.filter_map(best_on).collect();
        other_plans.sort_by(|a, b| a.rank(b));
        Some(Self { all, best, other_plans })
    }

    fn is_admitted(&self, query: &Query) -> bool {
        self.best.failed() == 0
            && (self.best.unproven() == 0 || query.evidence.unknowns != Some(Unknowns::Exclude))
    }
}

/// Ranks every offering for the query. With a trace, each is billed for its dearest month.
pub fn recommend(
    knowledge: Knowledge<'_>,
    query: &Query,
    trace: Option<&[Session]>,
) -> Result<Answer, Problem> {
    query.validate(knowledge.catalog())?;
    knowledge.check_vantage(query)?;
    let demand = Demand::busiest(Demand::months(&query.workload, trace)?);
    let ask = Ask::new(knowledge, query, &demand);
    let batches = knowledge.catalog().offerings.chunks(OFFERINGS_A_BATCH);
    let outcomes = Vec::from_iter(batches.clone().map(|_| OnceCell::new()));
    let (mut admitted, mut refused) = (Vec::new(), Vec::new());
    for (offerings, outcomes) in batches.zip(&outcomes) {
        let outcomes: &Vec<_> = outcomes.get_or_init(|| ask.assess(offerings));
        let (inside, outside): (Vec<_>, Vec<_>) =
            by_offering(outcomes).filter_map(Standing::of).partition(|standing| standing.is_admitted(query));
        admitted.extend(candidates(&ask, &inside).into_iter().zip(inside));
        // Its words depend on whether anything is ranked, so they may have to wait.
        let early =
            |standing: &Standing<'_>| (!admitted.is_empty()).then(|| exclusion(&ask, standing.best, true));
        refused.extend(outside.into_iter().map(|standing| (early(&standing), standing)));
    }
    admitted.sort_by_cached_key(|(_, standing)| standing.best.place());
    let (mut ranked, mut standings): (Vec<Candidate>, Vec<Standing<'_>>) = admitted.into_iter().unzip();
    ranked.iter_mut().zip(1..).for_each(|(candidate, rank)| candidate.rank = rank);
    mark_ties(&mut ranked);

    // What the query never admitted is less of a near miss than what fails a requirement.
    refused
        .sort_by_cached_key(|(_, standing)| (explain::is_out_of_scope(standing.best), standing.best.place()));
    let mut excluded = Vec::with_capacity(refused.len());
    for (early, standing) in refused {
        excluded.push(early.unwrap_or_else(|| exclusion(&ask, standing.best, !ranked.is_empty())));
        standings.push(standing);
    }

    let explanation = explain::explain(&ask, &standings, &ranked, &excluded);
    Ok(Answer {
        headline: explain::headline(&ranked),
        catalog: knowledge.catalog().revision.clone(),
        as_of: ask.day,
        query: query.clone(),
        load: demand.load(),
        assumptions: demand.assumptions.clone(),
        notes: explain::notes(&ask, &ranked),
        sources: knowledge.sources(cited(&ranked, &excluded, &explanation)),
        ranked,
        excluded,
        explanation,
    })
}

/// Their ranks and ties are not yet known. As in [`Ask::assess`], each step is taken for them all before the next.
fn candidates(ask: &Ask<'_>, standings: &[Standing<'_>]) -> Vec<Candidate> {
    let bills = Vec::from_iter(standings.iter().map(|standing| standing.best.bill()));
    let sheets = Vec::from_iter(standings.iter().map(|standing| Sheet::required(ask, standing.best)));
    let others = Vec::from_iter(standings.iter().map(|standing| other_plans(ask, standing)));
    let parts = standings.iter().zip(bills).zip(sheets).zip(others);
    parts
        .map(|(((standing, bill), required), others)| candidate(ask, standing.best, bill, required, others))
        .collect()
}

fn candidate(
    ask: &Ask<'_>,
    outcome: &Outcome<'_>,
    bill: Bill,
    required: Sheet<'_>,
    other_plans: Vec<OtherPlan>,
) -> Candidate {
    let (subject, preferred) = (outcome.subject(), Sheet::preferred(ask, outcome));
    let (configuration, offering) = (subject.configuration, subject.configuration.offering);
    Candidate {
        rank: 0,
        offering: offering.id.clone(),
        name: offering.name.clone(),
        class: offering.class,
        runtime: configuration.id(Dimension::Runtime),
        plan: configuration.id(Dimension::Plan),
        region: configuration.id(Dimension::Region),
        isolation: configuration.fact(Key::Isolation).describe().to_owned(),
        verdict: if outcome.unproven() == 0 { Verdict::Meets } else { Verdict::Unproven },
        tied_with: Vec::new(),
        checks: required.checks,
        score: Score::of(ask, subject, outcome.cost(), &preferred.marks),
        preferences: preferred.checks,
        timings: subject.timings.all(),
        start: subject.timings.describe(Operation::Start, 50),
        wait: wait(ask.query, subject.timings),
        warnings: warnings(ask, subject, &bill, required.warnings.into_iter().chain(preferred.warnings)),
        bill,
        other_plans,
    }
}

fn exclusion(ask: &Ask<'_>, outcome: &Outcome<'_>, is_any_ranked: bool) -> Exclusion {
    let configuration = &outcome.configuration;
    let worst = if outcome.failed() > 0 { CheckStatus::Failed } else { CheckStatus::Unproven };
    let is_whole = !is_any_ranked || ask.query.includes(&configuration.offering.id);
    let mut checks = if is_whole {
        Sheet::required(ask, outcome).checks
    } else {
        Sheet::only(ask, outcome, &|mark| mark.1 == worst)
    };
    checks.sort_by_key(|check| Reverse(check.status));
    let marks: Marks = outcome.every_mark().collect();
    let [also_met, also_unproven] =
        [CheckStatus::Met, CheckStatus::Unproven].map(|status| match is_whole || status == worst {
            true => Vec::new(),
            false => requirements_that_are(status, &marks),
        });
    Exclusion {
        offering: configuration.offering.id.clone(),
        name: configuration.offering.name.clone(),
        class: configuration.offering.class,
        runtime: configuration.id(Dimension::Runtime),
        plan: configuration.id(Dimension::Plan),
        checks,
        also_met,
        also_unproven,
    }
}

/// Only those with as many unproven checks can tie, and the ranking puts them together.
fn mark_ties(ranked: &mut [Candidate]) {
    for peers in ranked.chunk_by_mut(|one, next| one.unproven().count() == next.unproven().count()) {
        // In this order, each list is in the order of the ranking.
        for last in 1..peers.len() {
            let Some((one, earlier)) = peers[..=last].split_last_mut() else { continue };
            for other in earlier.iter_mut().filter(|other| other.score.is_tied_with(&one.score)) {
                other.tied_with.push(one.offering.clone());
                one.tied_with.push(other.offering.clone());
            }
        }
    }
}

fn wait(query: &Query, timings: &Timings<'_>) -> Option<Wait> {
    let calls = query.workload.calls?;
    let resumes =
        query.require.resume.is_set() || query.prefer.resume.is_set() || query.weights.contains_key("resume");
    let operation = if resumes { query.resume_operation() } else { Operation::Exec };
    let [start_ms, each_ms] =
        [timings.median(Operation::Start, false)?.ms, timings.median(operation, false)?.ms];
    let total_ms = start_ms + calls as f64 * each_ms;
    let text = text!(
        "{} a session: a start of {} and {calls} × {} to {}",
        millis(total_ms),
        millis(start_ms),
        millis(each_ms),
        operation.label()
    );
    Some(Wait { total_ms, start_ms, calls, operation, each_ms, text })
}

/// For each other plan that would have looked better on price, what stops it.
fn other_plans(ask: &Ask<'_>, standing: &Standing<'_>) -> Vec<OtherPlan> {
    let best = standing.best;
    let stopped = |outcome: &&Outcome<'_>| {
        let high = outcome.cost().high?;
        best.cost().high.is_none_or(|chosen| high < chosen).then_some(())?;
        let is_new = |mark: Mark| mark.1 != CheckStatus::Met && best.every_mark().all(|ours| ours != mark);
        let checks = Some(Sheet::only(ask, outcome, &is_new)).filter(|checks| !checks.is_empty())?;
        Some(OtherPlan { plan: outcome.configuration.plan_name()?, low: outcome.cost().low, checks })
    };
    let mut others: Vec<OtherPlan> = standing.other_plans.iter().filter_map(stopped).collect();
    others.sort_by_key(|other| other.low);
    others
}

fn cited<'a>(
    ranked: &'a [Candidate],
    excluded: &'a [Exclusion],
    explanation: &'a explain::Explanation,
) -> Vec<&'a String> {
    let add_checks = |ids: &mut Vec<&'a String>, checks: &'a [Check]| {
        for check in checks {
            check.evidence.iter().for_each(|evidence| ids.extend(&evidence.sources));
            ids.extend(check.timing.as_ref().and_then(|timing| timing.source.as_ref()));
        }
    };
    let mut ids = Vec::with_capacity(16 * (ranked.len() + excluded.len()));
    for candidate in ranked {
        add_checks(&mut ids, &candidate.checks);
        add_checks(&mut ids, &candidate.preferences);
        candidate.other_plans.iter().for_each(|plan| add_checks(&mut ids, &plan.checks));
        candidate.bill.sources().for_each(|id| ids.push(id));
        ids.extend(candidate.timings.iter().filter_map(|timing| timing.source.as_ref()));
        candidate.warnings.iter().for_each(|warning| ids.extend(&warning.sources));
    }
    excluded.iter().for_each(|exclusion| add_checks(&mut ids, &exclusion.checks));
    ids.extend(explanation.incumbent.iter().flat_map(|incumbent| incumbent.bill.sources()));
    ids
}
