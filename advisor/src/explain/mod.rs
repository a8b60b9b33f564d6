//! Why the ranking came out as it did, and what would change it.

mod alternatives;
mod incumbent;
mod relax;
mod tradeoffs;

pub(crate) use alternatives::{Fallback, Rivals};
pub(crate) use incumbent::{
    Comparison, Course, LEAST_WORTH_MOVING, Reason, Saving, Switch, WORTH_MOVING, current,
};
pub(crate) use relax::{Concession, Freed, PassedOver, passed_over};
use sanderling_catalog::Operation;
pub(crate) use tradeoffs::{Lead, TippingPoint};
pub use tradeoffs::{Pareto, ParetoPoint};

use crate::{
    check::Finding,
    evaluate::{Evaluation, Verdict},
    grounds::{Drifted, drifted},
    inputs::Inputs,
    query::Query,
    rank::{Ranking, Standing},
    trace::Trace,
};

pub(crate) struct Analysis<'a> {
    /// The best configuration of each ranked offering, in order.
    pub ranked: Vec<&'a Evaluation<'a>>,
    /// The first of them, or the incumbent where the advice is to stay.
    pub advised: Option<&'a Evaluation<'a>>,
    pub rivals: Rivals<'a>,
    pub lead: Option<Lead<'a>>,
    pub pareto: Pareto,
    pub tipping_points: Vec<TippingPoint<'a>>,
    /// Offerings that fail one requirement, each with the check that fails it.
    pub near_misses: Vec<(&'a Evaluation<'a>, &'a Finding<'a>)>,
    pub concessions: Vec<Concession<'a>>,
    pub second_source: Option<Fallback<'a>>,
    pub incumbent: Option<Comparison<'a>>,
    pub drifted: Vec<Drifted<'a>>,
}

/// `current` is the incumbent's evaluation.
pub(crate) fn explain<'a>(
    inputs: Inputs<'a>,
    trace: Option<&Trace>,
    ranking: &'a Ranking<'a>,
    current: Option<&'a Evaluation<'a>>,
) -> Analysis<'a> {
    let ranked: Vec<&Evaluation<'_>> = ranking.ranked.iter().map(Standing::best).collect();
    let nothing_meets = ranked.first().is_none_or(|first| first.verdict() != Verdict::Meets);
    let incumbent = compare(inputs.query, ranking, &ranked, current);
    let advised = incumbent.as_ref().map_or(ranked.first().copied(), Comparison::advised);
    Analysis {
        advised,
        rivals: advised
            .map(|advised| alternatives::rivals(inputs.query, advised, &ranked))
            .unwrap_or_default(),
        lead: tradeoffs::lead(&ranked),
        pareto: tradeoffs::pareto(inputs.query, &ranked),
        tipping_points: tradeoffs::tipping_points(inputs.query, &ranked),
        near_misses: relax::near_misses(ranking),
        concessions: if nothing_meets { relax::concessions(inputs, trace, ranking) } else { Vec::new() },
        second_source: advised.and_then(|advised| alternatives::second_source(advised, &ranked)),
        drifted: drifted(inputs, ranking, current),
        incumbent,
        ranked,
    }
}

fn compare<'a>(
    query: &Query,
    ranking: &'a Ranking<'a>,
    ranked: &[&'a Evaluation<'a>],
    current: Option<&'a Evaluation<'a>>,
) -> Option<Comparison<'a>> {
    let current = current?;
    let standing = ranking.standings().find(|standing| standing.offering().id == current.offering().id)?;
    Some(incumbent::compare(query, current, standing, ranked))
}

/// [`Analysis::advised`], without the rest.
pub(crate) fn advised<'a>(
    query: &Query,
    ranking: &'a Ranking<'a>,
    current: Option<&'a Evaluation<'a>>,
) -> Option<&'a Evaluation<'a>> {
    let ranked = Vec::from_iter(ranking.ranked.iter().map(Standing::best));
    compare(query, ranking, &ranked, current).map_or(ranked.first().copied(), |own| own.advised())
}

/// The measured medians that an agent waits for in one session: a start, and one operation for each call.
pub(crate) struct Waiting {
    pub start_ms: f64,
    pub calls: u64,
    pub operation: Operation,
    pub each_ms: f64,
}

impl Waiting {
    pub fn of(query: &Query, evaluation: &Evaluation<'_>) -> Option<Self> {
        let calls = query.workload.calls?;
        let operation = if query.asks_about_resuming() { query.resume_operation() } else { Operation::Exec };
        let median = |operation| Some(evaluation.timings.median(operation, false)?.ms);
        Some(Self { start_ms: median(Operation::Start)?, calls, operation, each_ms: median(operation)? })
    }

    pub fn total_ms(&self) -> f64 {
        self.start_ms + self.calls as f64 * self.each_ms
    }
}
