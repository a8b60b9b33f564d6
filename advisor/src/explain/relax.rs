//! What asking for a little less would buy.

use sanderling_catalog::{Key, list, units::Usd};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    CheckStatus, Exclusion,
    bill::range,
    checks::{Mark, Need, Requirement, RequirementSet, requirements_among},
    outcome::Outcome,
    recommend::Standing,
};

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
    outcome.every_mark().any(is_scope_failure)
}

fn is_scope_failure((requirement, status): Mark) -> bool {
    use Need::{Allowance, Class, Exclude, Include, NonCommercial, Offered, Status};
    status == CheckStatus::Failed
        && matches!(
            requirement.need,
            Status | Class | Include | Exclude | Offered | NonCommercial | Allowance
        )
}

pub(super) fn near_misses(standings: &[Standing<'_>], excluded: &[Exclusion]) -> Vec<NearMiss> {
    let near_miss = |(standing, exclusion): (&Standing<'_>, &Exclusion)| {
        let best = standing.best;
        let check = exclusion
            .reasons()
            .next()
            .filter(|_| !is_out_of_scope(best) && best.requirements(CheckStatus::Failed).len() == 1)?;
        // Having no GPUs at all is not a near miss.
        if check.requirement == "gpu" && best.configuration.fact(Key::Gpu).is_no() {
            return None;
        }
        let (low, high) = (best.cost().low, best.cost().high);
        let cost = high.map(|_| text!(" ({})", range(low, high))).unwrap_or_default();
        let text = joined![
            exclusion.name,
            cost,
            " misses one requirement, \"",
            check.asked,
            "\": ",
            check.offered,
            "."
        ];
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
    let in_scope = |outcome: &&Outcome<'_>| !is_out_of_scope(outcome);
    let bests = standings.iter().map(|standing| standing.best).filter(in_scope);
    let enough: Vec<RequirementSet> = bests.map(|best| best.requirements(CheckStatus::Unproven)).collect();
    // One that needs more than is enough for another, whatever its bill, need not be billed.
    let may_be_minimal = |outcome: &&Outcome<'_>| {
        !outcome.unbilled_marks().any(is_scope_failure) && {
            let needs = requirements_among(outcome.unbilled_marks(), CheckStatus::Unproven);
            !enough.iter().any(|set| set.len() < needs.len() && set.iter().all(|one| needs.contains(one)))
        }
    };
    let outcomes = standings.iter().flat_map(|standing| standing.all).filter(may_be_minimal).filter(in_scope);
    let mut blocked: Vec<(RequirementSet, &Outcome<'_>)> =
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
    let requirements = Requirement::names(set);
    let named: Vec<String> = unlocked
        .iter()
        .map(|outcome| {
            text!(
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
        only_unproven: outcome.failed() == 0,
    };
    Relaxation {
        text: text!("Relaxing {} unlocks {}.", list(&requirements, "and"), list(&named, "and")),
        requirements,
        unlocks: unlocked.iter().map(unlock).collect(),
    }
}
