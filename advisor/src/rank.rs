//! Orders an offering's configurations, and then the offerings by their best: see `docs/ranking.md`.

use std::cmp::Reverse;

use sanderling_catalog::{Deployment, Dimension, Key, Offering, Value, units::Seconds};

use crate::{
    check::{Bound, CheckStatus, Creations, Detail, Finding, Latency, Sizing, Terms},
    evaluate::{Evaluation, Verdict},
    expand::Configuration,
    query::{Query, Subject, Unknowns},
};

/// One offering's configurations, best first. There is at least one.
pub(crate) struct Standing<'a>(Vec<Evaluation<'a>>);

pub(crate) struct Ranking<'a> {
    /// Those that meet every requirement, then those that fail none.
    pub ranked: Vec<Standing<'a>>,
    /// Nearest miss first.
    pub excluded: Vec<Standing<'a>>,
}

/// Takes each offering's evaluations. Those that nothing separates stay in the order given.
pub(crate) fn rank<'a>(query: &Query, offerings: impl Iterator<Item = Vec<Evaluation<'a>>>) -> Ranking<'a> {
    let standings = offerings.map(Standing::new);
    let (mut ranked, mut excluded): (Vec<_>, Vec<_>) =
        standings.partition(|standing| qualifies(query, standing.best()));
    ranked.sort_by_cached_key(|standing| sort_key(standing.best()));
    // What the query never admitted is less of a near miss than what fails a requirement.
    excluded.sort_by_cached_key(|standing| (is_out_of_scope(standing.best()), sort_key(standing.best())));
    Ranking { ranked, excluded }
}

pub(crate) fn qualifies(query: &Query, evaluation: &Evaluation<'_>) -> bool {
    let admits_unproven = query.evidence.unknowns != Some(Unknowns::Exclude);
    evaluation.failed() == 0 && (admits_unproven || evaluation.unproven() == 0)
}

/// What no score makes up for. Better sorts first, and the first field that differs decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tier {
    failed: usize,
    pub verdict: Verdict,
    pub has_concern: bool,
    pub leaves_out_gpu: bool,
    pub unproven: usize,
    /// Summed over the unproven checks.
    pub lack_of_promise: usize,
}

/// What the evidence on an unproven check suggests.
enum Promise {
    LikelyMet,
    Inconclusive,
    /// Nothing is known.
    None,
    Against,
}

pub(crate) fn tier(evaluation: &Evaluation<'_>) -> Tier {
    let unproven = evaluation.findings(CheckStatus::Unproven);
    Tier {
        failed: evaluation.failed(),
        verdict: evaluation.verdict(),
        has_concern: !evaluation.concerns.is_empty(),
        leaves_out_gpu: evaluation.leaves_out_gpu(),
        unproven: evaluation.unproven(),
        lack_of_promise: unproven.map(|finding| promise(evaluation, finding) as usize).sum(),
    }
}

/// Whether what is known speaks against one of its unproven checks.
pub(crate) fn is_likely_to_fail(evaluation: &Evaluation<'_>) -> bool {
    evaluation
        .findings(CheckStatus::Unproven)
        .any(|finding| matches!(promise(evaluation, finding), Promise::Against))
}

fn promise(evaluation: &Evaluation<'_>, finding: &Finding<'_>) -> Promise {
    let likely_if = |holds| if holds { Promise::LikelyMet } else { Promise::Inconclusive };
    match finding.detail {
        Detail::Latency(Latency::Limit { rank, limit, timing: Some(timing), .. }) => {
            let claimed = timing.advertised.and_then(|claim| claim.at_most()).map(Seconds::millis_f64);
            let figure = timing.nearest(rank).map(|percentile| percentile.low()).or(claimed);
            figure.map_or(Promise::None, |ms| likely_if(ms <= limit.millis_f64()))
        }
        Detail::Latency(Latency::SuccessRate { least, timing: Some(timing), .. }) => {
            likely_if(timing.success_rate.is_some_and(|rate| rate.value >= least.0.as_f64()))
        }
        Detail::Terms(Terms::Budget(_)) => likely_if(evaluation.cost.high.is_some()),
        Detail::Creations(Creations::Burst { must_ramp_up: true, .. }) => Promise::Against,
        _ => match finding.fact.map(|key| evaluation.configuration.fact(key)) {
            Some(fact) if fact.is_no() => Promise::Against,
            Some(fact) if !fact.is_unknown() => likely_if(
                !fact.may_be(|value| matches!(value, Value::AtLeast(_) | Value::AtMost(_)) || value.is_no()),
            ),
            _ => Promise::None,
        },
    }
}

/// Among configurations that fail as many checks, the nearest gives the reason: one that has the GPU and the size,
/// and then the one with the highest limit.
fn distance(evaluation: &Evaluation<'_>) -> impl Ord + use<> {
    let configuration = &evaluation.configuration;
    let offered = |finding: &Finding<'_>| {
        let isolation = (finding.id.subject == Subject::Isolation).then(|| configuration.isolation());
        let limit = match finding.detail {
            Detail::Sizing(Sizing::Resource { bound: Bound::LargestShape(_, most), .. }) => Some(most),
            _ => finding.fact.and_then(|key| configuration.fact(key).most()),
        };
        Reverse((limit, isolation))
    };
    let failed = || evaluation.findings(CheckStatus::Failed);
    let lacks_hardware = failed().any(|finding| matches!(finding.detail, Detail::Sizing(_)));
    (is_out_of_scope(evaluation), lacks_hardware, Vec::from_iter(failed().map(offered)))
}

/// Better sorts first.
pub(crate) fn sort_key(evaluation: &Evaluation<'_>) -> impl Ord + use<> {
    (tier(evaluation), merit(evaluation))
}

/// The order that there would be if concerns did not count.
pub(crate) fn sort_key_without_concerns(evaluation: &Evaluation<'_>) -> impl Ord + use<> {
    (Tier { has_concern: false, ..tier(evaluation) }, merit(evaluation))
}

fn merit(evaluation: &Evaluation<'_>) -> impl Ord + use<> {
    let Evaluation { configuration, cost, score, exact_score, .. } = evaluation;
    let start_ms = score.criterion("start").and_then(|start| start.value).unwrap_or(f64::INFINITY);
    // Floats that are not negative are in the order of their bits.
    (
        Reverse(exact_score.to_bits()),
        // Among equal scores: a known total, a price for compute, published rates, a faster start, a lower bound,
        // stronger isolation.
        (cost.high.is_none(), cost.high),
        cost.compute_priced(configuration.deployment),
        configuration.fact(Key::QuoteOnly).is_yes(),
        // Self-run software often costs the same, and only what happens to be installed here has been timed.
        Reverse(configuration.isolation().filter(|_| configuration.deployment == Deployment::SelfHosted)),
        start_ms.to_bits(),
        cost.low,
        Reverse(configuration.isolation()),
    )
}

/// True of a configuration that is closed to this user, or of a kind that the query never asked about.
pub(crate) fn is_out_of_scope(evaluation: &Evaluation<'_>) -> bool {
    use Subject::{Allowance, Class, Exclude, Include, NonCommercial, Offered, Status};
    let mut failed = evaluation.findings(CheckStatus::Failed).map(|finding| finding.id.subject);
    failed.any(|subject| {
        matches!(subject, Status | Class | Include | Exclude | Offered | NonCommercial | Allowance)
    })
}

impl<'a> Standing<'a> {
    pub fn new(mut evaluations: Vec<Evaluation<'a>>) -> Self {
        evaluations.sort_by_cached_key(|one| (one.failed(), distance(one), sort_key(one)));
        Self(evaluations)
    }

    pub fn best(&self) -> &Evaluation<'a> {
        &self.0[0]
    }

    pub fn offering(&self) -> &'a Offering {
        self.best().offering()
    }

    pub fn all(&self) -> &[Evaluation<'a>] {
        &self.0
    }

    /// If another configuration meets what `ours` fails, a check that `ours` passes and that one fails.
    pub fn conflict(
        &self,
        ours: &Evaluation<'a>,
        failed: &Finding<'a>,
    ) -> Option<(&Evaluation<'a>, &Finding<'a>)> {
        let fails = |evaluation: &Evaluation<'a>, id| {
            evaluation.findings(CheckStatus::Failed).any(|one| one.id == id)
        };
        let meets = |other: &&Evaluation<'a>| other.findings(CheckStatus::Met).any(|one| one.id == failed.id);
        let other = self.0.iter().filter(|other| !is_out_of_scope(other)).find(meets)?;
        Some((other, other.findings(CheckStatus::Failed).find(|finding| !fails(ours, finding.id))?))
    }

    /// The best configuration on each other plan of the chosen one's runtime.
    pub fn best_on_other_plans(&self, chosen: Configuration<'a>) -> impl Iterator<Item = &Evaluation<'a>> {
        let mut seen = vec![None, chosen.id(Dimension::Plan)];
        self.0.iter().filter(move |Evaluation { configuration, .. }| {
            let plan = configuration.id(Dimension::Plan);
            let is_first = configuration.id(Dimension::Runtime) == chosen.id(Dimension::Runtime)
                && !seen.contains(&plan);
            seen.extend(is_first.then_some(plan));
            is_first
        })
    }
}

impl<'a> Ranking<'a> {
    /// The ranked offerings, then the excluded.
    pub fn standings(&self) -> impl Iterator<Item = &Standing<'a>> {
        self.ranked.iter().chain(&self.excluded)
    }
}

/// True if the evidence cannot tell two ranked offerings apart.
pub(crate) fn are_tied(one: &Evaluation<'_>, other: &Evaluation<'_>) -> bool {
    one.score.is_tied_with(&other.score) && tier(one) == tier(other)
}
