//! Every sentence of an answer, made last and only for what is shown. Nothing here changes a figure or a status.

mod advice;
pub(crate) mod audit;
mod bills;
mod checks;
mod concerns;
mod drift;
mod explanation;
pub(crate) mod forecast;
mod hosts;
mod incumbent;
pub(crate) mod invoices;
mod names;
mod opening;
pub(crate) mod savings;
pub(crate) mod speed;
pub(crate) mod sweeps;
pub(crate) mod timings;
mod warnings;
mod workload;

use std::cmp::Reverse;

pub(crate) use bills::bill;
pub(crate) use checks::{check, queue};
pub(crate) use concerns::concerns;
pub(crate) use hosts::hosts_assumption;
pub(crate) use names::plan_name;
use names::{fact_name, label, monthly, proviso, sentence, subject_name, unproven, weights};
use sanderling_catalog::{Deployment, Dimension, Key, Operation, Resolution};
pub(crate) use workload::{assumptions, load};

use crate::{
    answer::{Answer, Bill, Candidate, Check, Exclusion, OtherPlan},
    check::{CheckStatus, Finding},
    evaluate::Evaluation,
    expand::Configuration,
    explain::{Analysis, PassedOver, Waiting, passed_over},
    inputs::Inputs,
    query::Subject,
    rank::{Ranking, Standing, are_tied, qualifies},
};

pub(crate) fn answer<'r>(inputs: Inputs<'_>, ranking: &'r Ranking<'r>, analysis: &Analysis<'_>) -> Answer {
    let ranked =
        ranking.ranked.iter().zip(1..).map(|(standing, rank)| candidate(inputs, standing, rank, analysis));
    let excluded =
        ranking.excluded.iter().map(|standing| exclusion(inputs, standing, ranking.ranked.is_empty()));
    let has_estimate = analysis.ranked.iter().any(|one| one.cost.fleet.is_some());
    let qualifying =
        |standing: &'r Standing<'r>| standing.all().iter().filter(|one| qualifies(inputs.query, one));
    let answer = Answer {
        headline: opening::headline(inputs, analysis),
        advice: drift::leading(advice::advice(inputs, ranking, analysis), analysis),
        catalog: inputs.knowledge.catalog().revision.clone(),
        as_of: inputs.day,
        query: inputs.query.clone(),
        load: load(inputs.demand),
        trace: None,
        job: speed::pricing(inputs.demand, ranking.ranked.iter().map(qualifying)),
        assumptions: assumptions(inputs.demand)
            .into_iter()
            .chain(has_estimate.then(hosts_assumption))
            .collect(),
        notes: opening::notes(inputs, &analysis.ranked)
            .into_iter()
            .chain(has_estimate.then(hosts::margin))
            .collect(),
        ranked: ranked.collect(),
        excluded: excluded.collect(),
        explanation: explanation::explanation(inputs, analysis),
        sources: Vec::new(),
    };
    let of_runs = answer.job.iter().flat_map(|job| &job.runs).flat_map(|point| &point.source);
    Answer { sources: inputs.knowledge.sources(cited(&answer).into_iter().chain(of_runs)), ..answer }
}

fn candidate(inputs: Inputs<'_>, standing: &Standing<'_>, rank: usize, analysis: &Analysis<'_>) -> Candidate {
    let (best, ranked) = (standing.best(), &analysis.ranked);
    let (configuration, offering) = (&best.configuration, best.offering());
    let tied = ranked.iter().filter(|other| other.offering().id != offering.id && are_tied(best, other));
    Candidate {
        rank,
        offering: offering.id.clone(),
        name: offering.name.clone(),
        class: offering.class,
        runtime: part_id(configuration, Dimension::Runtime),
        plan: part_id(configuration, Dimension::Plan),
        region: part_id(configuration, Dimension::Region),
        isolation: configuration.fact(Key::Isolation).describe(),
        licence: (configuration.deployment == Deployment::SelfHosted).then(|| {
            let licence = configuration.fact(Key::Licence);
            licence.describe() + &in_brackets(licence.notes())
        }),
        verdict: best.verdict(),
        concerns: concerns(best, &best.concerns),
        accepted_concerns: concerns(best, &best.accepted),
        tied_with: tied.map(|other| other.offering().id.clone()).collect(),
        checks: best.required.iter().map(|finding| check(inputs, best, finding)).collect(),
        preferences: best.preferred.iter().map(|finding| check(inputs, best, finding)).collect(),
        bill: bill(best),
        score: best.score.clone(),
        timings: best.timings.all().map(|timing| timings::shown(best, timing)).collect(),
        start: timings::claimed_and_measured(best, Operation::Start, 50),
        wait: Waiting::of(inputs.query, best).map(timings::wait),
        queue: queue(inputs, best),
        warnings: drift::warnings(analysis, &offering.id).chain(warnings::warnings(best)).collect(),
        other_plans: other_plans(inputs, standing, best),
    }
}

/// Why the offering's plans that cost less than the chosen one were passed over.
pub(crate) fn other_plans<'a>(
    inputs: Inputs<'_>,
    standing: &'a Standing<'a>,
    chosen: &Evaluation<'a>,
) -> Vec<OtherPlan> {
    let other_plan = |PassedOver { evaluation, findings }| OtherPlan {
        plan: plan_name(&evaluation.configuration).unwrap_or_default(),
        low: evaluation.cost.low,
        checks: findings.into_iter().map(|finding| check(inputs, evaluation, finding)).collect(),
    };
    passed_over(standing, chosen).into_iter().map(other_plan).collect()
}

/// Shows every check if the query names the offering or nothing is ranked, and otherwise those that put it out.
fn exclusion(inputs: Inputs<'_>, standing: &Standing<'_>, nothing_is_ranked: bool) -> Exclusion {
    let (best, offering) = (standing.best(), standing.offering());
    let worst = if best.failed() > 0 { CheckStatus::Failed } else { CheckStatus::Unproven };
    let is_whole = nothing_is_ranked || inputs.query.includes(&offering.id);
    let is_shown = |status| is_whole || status == worst;

    // What it lacks comes before its price, which is then for other work.
    let mut shown = Vec::from_iter(best.required.iter().filter(|finding| is_shown(finding.status)));
    shown.sort_by_key(|one| {
        (
            Reverse(one.status),
            one.id.subject != Subject::Gpu && one.id.subject != Subject::Status,
            one.id.subject == Subject::Budget,
        )
    });
    let mut checks =
        Vec::from_iter(shown.into_iter().map(|finding| check_in_conflict(inputs, standing, best, finding)));
    if worst == CheckStatus::Failed {
        // Nothing is asked of a vendor that is out whatever it answers.
        checks.iter_mut().for_each(|check| (check.question, check.probe) = (None, None));
    }
    // The requirements whose worst check ended this way, with the budget last.
    let also = |status| {
        let worst_of =
            |id| best.required.iter().filter(|one| one.id.requirement() == id).map(|one| one.status).max();
        let mut ids = best.requirements(status);
        ids.retain(|&id| !is_shown(status) && worst_of(id) == Some(status));
        ids.sort_by_key(|id| matches!(id.subject, Subject::Budget | Subject::Allowance));
        ids.iter().map(ToString::to_string).collect()
    };
    Exclusion {
        offering: offering.id.clone(),
        name: offering.name.clone(),
        class: offering.class,
        runtime: part_id(&best.configuration, Dimension::Runtime),
        plan: part_id(&best.configuration, Dimension::Plan),
        checks,
        also_met: also(CheckStatus::Met),
        also_unproven: also(CheckStatus::Unproven),
    }
}

/// A check that the offering fails only because of another requirement names that one too.
fn check_in_conflict<'a>(
    inputs: Inputs<'_>,
    standing: &Standing<'a>,
    evaluation: &Evaluation<'a>,
    finding: &Finding<'a>,
) -> Check {
    let own = check(inputs, evaluation, finding);
    if finding.status != CheckStatus::Failed {
        return own;
    }
    match standing.conflict(evaluation, finding) {
        Some((other, cause)) => Check {
            asked: format!("{} together with {}", own.asked, check(inputs, other, cause).asked),
            ..own
        },
        None => own,
    }
}

/// The id of each source that the answer cites, in order and with repeats.
fn cited(answer: &Answer) -> Vec<&String> {
    let mut ids = Vec::new();
    for candidate in &answer.ranked {
        let of_other_plans = candidate.other_plans.iter().flat_map(|plan| &plan.checks);
        ids.extend(
            candidate
                .checks
                .iter()
                .chain(&candidate.preferences)
                .chain(of_other_plans)
                .flat_map(Check::sources),
        );
        ids.extend(candidate.bill.sources());
        ids.extend(candidate.timings.iter().flat_map(|timing| &timing.source));
        ids.extend(candidate.warnings.iter().flat_map(|warning| &warning.sources));
        let concerns = candidate.concerns.iter().chain(&candidate.accepted_concerns);
        ids.extend(concerns.flat_map(|concern| &concern.sources));
    }
    ids.extend(answer.excluded.iter().flat_map(|exclusion| &exclusion.checks).flat_map(Check::sources));
    ids.extend(answer.explanation.incumbent.iter().map(|incumbent| &incumbent.bill).flat_map(Bill::sources));
    ids
}

fn part_id(configuration: &Configuration<'_>, dimension: Dimension) -> Option<String> {
    configuration.id(dimension).map(str::to_owned)
}

/// ` (first; second)`, or nothing.
fn in_brackets<S: std::borrow::Borrow<str>>(remarks: impl IntoIterator<Item = S>) -> String {
    let remarks = Vec::from_iter(remarks).join("; ");
    if remarks.is_empty() { remarks } else { format!(" ({remarks})") }
}

/// The ids of the sources of a fact's winning claims.
fn sources_of(fact: &Resolution<'_>, configuration: &Configuration<'_>) -> Vec<String> {
    fact.survivors().flat_map(|claim| configuration.offering.cite_all(claim)).collect()
}
