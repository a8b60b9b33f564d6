//! Why the ranking came out as it did, and what would change it.

mod alternatives;
mod relax;
mod tradeoffs;
mod verdict;

pub use alternatives::{Incumbent, Move, SecondSource};
pub(crate) use relax::is_out_of_scope;
pub use relax::{NearMiss, Relaxation, Unlocked};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use tradeoffs::{Pareto, ParetoPoint, Sensitivity};
pub(crate) use verdict::{headline, notes};

use crate::{Candidate, Exclusion, Verdict, assess::Ask, recommend::Standing};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Explanation {
    /// Why the first candidate is first, in one sentence.
    pub why: Option<String>,
    pub pareto: Pareto,
    /// How far the winner's cost, or a weight, must move before another offering leads.
    pub sensitivity: Vec<Sensitivity>,
    /// Offerings that fail exactly one requirement.
    pub near_misses: Vec<NearMiss>,
    /// When nothing meets every requirement: the smallest sets to give up, and what each unlocks.
    pub relaxations: Vec<Relaxation>,
    pub second_source: Option<SecondSource>,
    pub incumbent: Option<Incumbent>,
}

/// `standings` are in the order of `ranked`, then of `excluded`.
pub(crate) fn explain(
    ask: &Ask<'_>,
    standings: &[Standing<'_>],
    ranked: &[Candidate],
    excluded: &[Exclusion],
) -> Explanation {
    let nothing_meets = ranked.first().is_none_or(|first| first.verdict != Verdict::Meets);
    Explanation {
        why: verdict::why(ask.query, ranked),
        pareto: tradeoffs::pareto(ask.query, ranked),
        sensitivity: tradeoffs::sensitivity(ask.query, ranked),
        near_misses: relax::near_misses(&standings[ranked.len()..], excluded),
        relaxations: if nothing_meets { relax::relaxations(standings) } else { Vec::new() },
        second_source: alternatives::second_source(standings, ranked),
        incumbent: alternatives::incumbent(ask, standings, ranked),
    }
}
