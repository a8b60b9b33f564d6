//! From a query to a ranked answer.

use std::cmp::Reverse;

use sanderling_catalog::{Dimension, Key, Operation, document::Problem};

use crate::{
    Answer, Candidate, CheckStatus, Exclusion, Knowledge, OtherPlan, Query, Session, Verdict, Wait,
    assess::{Ask, Outcome, by_offering},
    checks::Sheet,
    demand::Demand,
    explain,
    query::Unknowns,
    timing::millis,
    timings::Timings,
    warnings::warnings,
};

/// One offering's configurations, best first.
pub(crate) struct Standing<'a>(pub Vec<&'a Outcome<'a>>);

impl<'a> Standing<'a> {
    fn of(outcomes: &'a [Outcome<'a>]) -> Self {
        let mut outcomes = Vec::from_iter(outcomes);
        outcomes.sort_by(|a, b| a.rank(b));
        Self(outcomes)
    }

    pub fn best(&self) -> &'a Outcome<'a> {
        self.0[0]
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
    let outcomes = ask.assess(&knowledge.catalog().offerings);
    let mut standings: Vec<Standing<'_>> = by_offering(&outcomes).map(Standing::of).collect();
    standings.sort_by(|a, b| a.best().rank(b.best()));

    let worst_ranked = if query.evidence.unknowns == Some(Unknowns::Exclude) {
        CheckStatus::Met
    } else {
        CheckStatus::Unproven
    };
    let count =
        standings.partition_point(|standing| standing.best().marks.iter().all(|mark| mark.1 <= worst_ranked));
    let mut ranked: Vec<Candidate> =
        standings[..count].iter().zip(1..).map(|(standing, rank)| candidate(&ask, standing, rank)).collect();
    mark_ties(&mut ranked);
    // What the query never admitted is less of a near miss than what fails a requirement.
    standings[count..].sort_by_key(|standing| explain::is_out_of_scope(standing.best()));
    let excluded: Vec<Exclusion> =
        standings[count..].iter().map(|standing| exclusion(&ask, standing.best())).collect();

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

fn candidate(ask: &Ask<'_>, standing: &Standing<'_>, rank: usize) -> Candidate {
    let (outcome, subject) = (standing.best(), standing.best().subject());
    let (configuration, offering) = (subject.configuration, subject.configuration.offering);
    let (required, preferred) = (Sheet::required(ask, subject), Sheet::preferred(ask, subject, true));
    debug_assert_eq!(required.marks, outcome.marks);
    let bill = subject.bill();
    Candidate {
        rank,
        offering: offering.id.clone(),
        name: offering.name.clone(),
        class: offering.class,
        runtime: configuration.id(Dimension::Runtime),
        plan: configuration.id(Dimension::Plan),
        region: configuration.id(Dimension::Region),
        isolation: configuration.fact(Key::Isolation).describe(),
        verdict: if outcome.count(CheckStatus::Unproven) == 0 { Verdict::Meets } else { Verdict::Unproven },
        tied_with: Vec::new(),
        checks: required.checks,
        preferences: preferred.checks,

        score: outcome.score.clone().rounded(),
        timings: subject.timings.all(),
        start: subject.timings.describe(Operation::Start, 50),
        wait: wait(ask.query, subject.timings),
        warnings: warnings(ask, subject, &bill, [required.warnings, preferred.warnings].concat()),
        bill,
        other_plans: other_plans(ask, standing),
    }
}

fn exclusion(ask: &Ask<'_>, outcome: &Outcome<'_>) -> Exclusion {
    let configuration = &outcome.configuration;
    let Sheet { marks, mut checks, .. } = Sheet::required(ask, outcome.subject());
    debug_assert_eq!(marks, outcome.marks);
    checks.sort_by_key(|check| Reverse(check.status));
    Exclusion {
        offering: configuration.offering.id.clone(),
        name: configuration.offering.name.clone(),
        class: configuration.offering.class,
        runtime: configuration.id(Dimension::Runtime),
        plan: configuration.id(Dimension::Plan),
        checks,
    }
}

fn mark_ties(ranked: &mut [Candidate]) {
    for index in 0..ranked.len() {
        let one = &ranked[index];
        let is_tied = |other: &&Candidate| {
            other.rank != one.rank
                && other.unproven().count() == one.unproven().count()
                && one.score.is_tied_with(&other.score)
        };
        ranked[index].tied_with = ranked.iter().filter(is_tied).map(|other| other.offering.clone()).collect();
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
    let text = format!(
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
    let best = standing.best();
    let bit = |outcome: &Outcome<'_>, dimension| outcome.configuration.part(dimension).map(|part| part.bit);
    let mut seen = vec![bit(best, Dimension::Plan)];
    let mut others = Vec::new();
    for outcome in
        standing.0.iter().filter(|outcome| bit(outcome, Dimension::Runtime) == bit(best, Dimension::Runtime))
    {
        let looks_better =
            outcome.cost().high.is_some_and(|high| best.cost().high.is_none_or(|chosen| high < chosen));
        if seen.contains(&bit(outcome, Dimension::Plan)) {
            continue;
        }
        seen.push(bit(outcome, Dimension::Plan));
        if let Some(plan) = outcome.configuration.plan_name().filter(|_| looks_better) {
            let checks = Sheet::only(ask, outcome.subject(), &|mark| {
                mark.1 != CheckStatus::Met && !best.marks.contains(&mark)
            });
            others.extend((!checks.is_empty()).then_some(OtherPlan {
                plan,
                low: outcome.cost().low,
                checks,
            }));
        }
    }
    others.sort_by_key(|other: &OtherPlan| other.low);
    others
}

fn cited<'a>(
    ranked: &'a [Candidate],
    excluded: &'a [Exclusion],
    explanation: &'a explain::Explanation,
) -> Vec<&'a String> {
    let of_check = |check: &'a crate::Check| {
        check
            .evidence
            .iter()
            .flat_map(|evidence| &evidence.sources)
            .chain(check.timing.iter().flat_map(|timing| &timing.source))
    };
    let mut ids = Vec::new();
    for candidate in ranked {
        let others = candidate.other_plans.iter().flat_map(|plan| &plan.checks);
        ids.extend(candidate.checks.iter().chain(&candidate.preferences).chain(others).flat_map(of_check));
        ids.extend(candidate.bill.sources());
        ids.extend(candidate.timings.iter().flat_map(|timing| &timing.source));
        ids.extend(candidate.warnings.iter().flat_map(|warning| &warning.sources));
    }
    ids.extend(excluded.iter().flat_map(|exclusion| &exclusion.checks).flat_map(of_check));
    ids.extend(explanation.incumbent.iter().flat_map(|incumbent| incumbent.bill.sources()));
    ids
}
