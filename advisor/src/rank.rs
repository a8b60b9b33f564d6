//! Orders an offering's configurations, and then the offerings by their best: see `docs/ranking.md`.

use std::cmp::Reverse;

use sanderling_catalog::{Dimension, Key};

use crate::{
    check::CheckStatus,
    evaluate::Evaluation,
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
    let standings = offerings.map(|mut evaluations| {
        evaluations.sort_by_cached_key(sort_key);
        Standing(evaluations)
    });
    let admits_unproven = query.evidence.unknowns != Some(Unknowns::Exclude);
    let (mut ranked, mut excluded): (Vec<_>, Vec<_>) = standings.partition(|standing| {
        standing.best().failed() == 0 && (admits_unproven || standing.best().unproven() == 0)
    });
    ranked.sort_by_cached_key(|standing| sort_key(standing.best()));
    // What the query never admitted is less of a near miss than what fails a requirement.
    excluded.sort_by_cached_key(|standing| (is_out_of_scope(standing.best()), sort_key(standing.best())));
    Ranking { ranked, excluded }
}

/// Better sorts first.
pub(crate) fn sort_key(evaluation: &Evaluation<'_>) -> impl Ord + use<> {
    let Evaluation { configuration, cost, score, exact_score, .. } = evaluation;
    let start_ms = score.criterion("start").and_then(|start| start.value).unwrap_or(f64::INFINITY);
    // Floats that are not negative are in the order of their bits.
    (
        evaluation.failed(),
        evaluation.unproven(),
        Reverse(exact_score.to_bits()),
        // Among equal scores: a known total, published rates, a faster start, a lower bound, stronger isolation.
        (cost.high.is_none(), cost.high),
        configuration.fact(Key::QuoteOnly).is_yes(),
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
    pub fn best(&self) -> &Evaluation<'a> {
        &self.0[0]
    }

    pub fn all(&self) -> &[Evaluation<'a>] {
        &self.0
    }

    /// The best configuration on each other plan of the best one's runtime.
    pub fn best_on_other_plans(&self) -> impl Iterator<Item = &Evaluation<'a>> {
        let chosen = self.best().configuration;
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
    /// The best configuration of each offering, the ranked ones first.
    pub fn bests(&self) -> impl Iterator<Item = &Evaluation<'a>> {
        self.ranked.iter().chain(&self.excluded).map(Standing::best)
    }
}

/// True if the evidence cannot tell two ranked offerings apart.
pub(crate) fn are_tied(one: &Evaluation<'_>, other: &Evaluation<'_>) -> bool {
    one.unproven() == other.unproven() && one.score.is_tied_with(&other.score)
}
