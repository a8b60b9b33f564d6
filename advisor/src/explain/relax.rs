//! What asking for a little less would buy.

use sanderling_catalog::{list, units::Usd};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CheckStatus, Exclusion, assess::Outcome, bill::range, checks::Requirement, recommend::Standing};

const MOST_RELAXATIONS: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NearMiss {
    pub offering: String,
    pub requirement: String,
    pub low: Usd,
    pub high: Option<Usd>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Relaxation {
    /// Give up all of these, or accept them unproven.
    pub requirements: Vec<String>,
    /// Best first.
    pub unlocks: Vec<Unlocked>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Unlocked {
    pub offering: String,
    pub plan: Option<String>,
    pub low: Usd,
    pub high: Option<Usd>,
    /// The requirements are only unproven for it, not failed.
    pub only_unproven: bool,
}

/// True of an offering that is closed, or of a kind that the query never asked about.
pub(crate) fn is_out_of_scope(outcome: &Outcome<'_>) -> bool {
    let is_scope = |key| {
        matches!(key, "status" | "class" | "include" | "exclude" | "offered" | "non_commercial" | "allowance")
    };
    outcome
        .marks
        .iter()
        .any(|(requirement, status)| *status == CheckStatus::Failed && is_scope(requirement.key))
}

pub(super) fn near_misses(standings: &[Standing<'_>], excluded: &[Exclusion]) -> Vec<NearMiss> {
    let near_miss = |(standing, exclusion): (&Standing<'_>, &Exclusion)| {
        let best = standing.best();
        let check = exclusion
            .reasons()
            .next()
            .filter(|_| best.requirements(CheckStatus::Failed).len() == 1 && !is_out_of_scope(best))?;
        // Having no GPUs at all is not a near miss.
        if check.requirement == "gpu" && best.configuration.fact(sanderling_catalog::Key::Gpu).is_no() {
            return None;
        }
        let (low, high) = (best.cost().low, best.cost().high);
        let cost = high.map(|_| format!(" ({})", range(low, high))).unwrap_or_default();
        let text = format!(
            "{}{cost} misses one requirement, \"{}\": {}.",
            exclusion.name, check.asked, check.offered
        );
        Some(NearMiss {
            offering: exclusion.offering.clone(),
            requirement: check.requirement.clone(),
            low,
            high,
            text,
        })
    };
    standings.iter().zip(excluded).filter_map(near_miss).collect()
}

/// Each set is minimal: no part of it would unlock anything alone.
pub(super) fn relaxations(standings: &[Standing<'_>]) -> Vec<Relaxation> {
    let outcomes = standings
        .iter()
        .flat_map(|standing| standing.0.iter().copied())
        .filter(|outcome| !is_out_of_scope(outcome));
    let mut blocked: Vec<(Vec<Requirement>, &Outcome<'_>)> =
        outcomes.map(|outcome| (outcome.requirements(CheckStatus::Unproven), outcome)).collect();
    blocked.sort_by(|a, b| a.0.len().cmp(&b.0.len()).then_with(|| a.1.rank(b.1)));

    let mut minimal: Vec<(&[Requirement], Vec<&Outcome<'_>>)> = Vec::new();
    for (set, outcome) in &blocked {
        match minimal
            .iter_mut()
            .find(|(smaller, _)| smaller.iter().all(|requirement| set.contains(requirement)))
        {
            None => minimal.push((set, vec![outcome])),
            Some((same, unlocked)) if same.len() == set.len() => {
                if unlocked
                    .iter()
                    .all(|other| other.configuration.offering.id != outcome.configuration.offering.id)
                {
                    unlocked.push(outcome);
                }
            }
            Some(_) => {}
        }
    }
    minimal.into_iter().take(MOST_RELAXATIONS).map(|(set, unlocked)| relaxation(set, &unlocked)).collect()
}

fn relaxation(set: &[Requirement], unlocked: &[&Outcome<'_>]) -> Relaxation {
    let requirements: Vec<String> = set.iter().map(Requirement::name).collect();
    let named: Vec<String> = unlocked
        .iter()
        .map(|outcome| {
            format!(
                "{} ({})",
                outcome.configuration.offering.name,
                range(outcome.cost().low, outcome.cost().high)
            )
        })
        .collect();
    let unlock = |outcome: &&Outcome<'_>| Unlocked {
        offering: outcome.configuration.offering.id.clone(),
        plan: outcome.configuration.id(sanderling_catalog::Dimension::Plan),
        low: outcome.cost().low,
        high: outcome.cost().high,
        only_unproven: outcome.count(CheckStatus::Failed) == 0,
    };
    Relaxation {
        text: format!("Relaxing {} unlocks {}.", list(&requirements, "and"), list(&named, "and")),
        requirements,
        unlocks: unlocked.iter().map(unlock).collect(),
    }
}
