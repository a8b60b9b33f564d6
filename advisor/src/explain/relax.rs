//! What asking for a little less would buy.

use sanderling_catalog::Key;

use crate::{
    check::{CheckId, CheckStatus, Finding},
    evaluate::Evaluation,
    query::Subject,
    rank::{Ranking, Standing, is_out_of_scope, sort_key},
};

const MOST_CONCESSIONS: usize = 8;

/// Requirements to give up together, and the offerings that would then meet the rest, best first.
pub(crate) struct Concession<'a> {
    pub requirements: Vec<CheckId<'a>>,
    pub unlocks: Vec<&'a Evaluation<'a>>,
}

/// A cheaper plan of a ranked offering, and the checks that stop it.
pub(crate) struct PassedOver<'a> {
    pub evaluation: &'a Evaluation<'a>,
    pub findings: Vec<&'a Finding<'a>>,
}

pub(super) fn near_misses<'a>(ranking: &'a Ranking<'a>) -> Vec<(&'a Evaluation<'a>, &'a Finding<'a>)> {
    let near_miss = |best: &'a Evaluation<'a>| {
        let finding = best.findings(CheckStatus::Failed).next()?;
        let has_no_gpus_at_all =
            finding.id.subject == Subject::Gpu && best.configuration.fact(Key::Gpu).is_no();
        let is_near = best.requirements(CheckStatus::Failed).len() == 1
            && !is_out_of_scope(best)
            && !has_no_gpus_at_all;
        is_near.then_some((best, finding))
    };
    ranking.excluded.iter().map(Standing::best).filter_map(near_miss).collect()
}

/// Each is minimal: no part of it would unlock anything alone.
pub(super) fn concessions<'a>(ranking: &'a Ranking<'a>) -> Vec<Concession<'a>> {
    let evaluations = ranking.ranked.iter().chain(&ranking.excluded).flat_map(Standing::all);
    let mut blocked: Vec<_> = evaluations
        .filter(|evaluation| !is_out_of_scope(evaluation))
        .map(|evaluation| (evaluation.requirements(CheckStatus::Unproven), evaluation))
        .collect();
    blocked.sort_by_cached_key(|(requirements, evaluation)| (requirements.len(), sort_key(evaluation)));

    let mut minimal: Vec<Concession<'_>> = Vec::new();
    for (requirements, evaluation) in blocked {
        let is_among = |id: &CheckId<'a>| requirements.contains(id);
        match minimal.iter_mut().find(|known| known.requirements.iter().all(is_among)) {
            None => minimal.push(Concession { requirements, unlocks: vec![evaluation] }),
            Some(known) => {
                let is_new =
                    known.unlocks.iter().all(|other| other.offering().id != evaluation.offering().id);
                known
                    .unlocks
                    .extend((is_new && known.requirements.len() == requirements.len()).then_some(evaluation));
            }
        }
    }
    minimal.truncate(MOST_CONCESSIONS);
    minimal
}

/// The offering's other plans that would have looked better on price, cheapest first.
pub(crate) fn passed_over<'a>(standing: &'a Standing<'a>) -> Vec<PassedOver<'a>> {
    let best = standing.best();
    let is_cheaper = |other: &&Evaluation<'_>| {
        other.cost.high.is_some_and(|high| best.cost.high.is_none_or(|chosen| high < chosen))
    };
    let outcome = |finding: &Finding<'a>| (finding.id.requirement(), finding.status);
    let stops_only_the_other = |finding: &&Finding<'a>| {
        finding.status != CheckStatus::Met
            && best.required.iter().all(|ours| outcome(ours) != outcome(finding))
    };
    let mut others: Vec<PassedOver<'_>> = (standing.best_on_other_plans().filter(is_cheaper))
        .map(|evaluation| PassedOver {
            evaluation,
            findings: evaluation.required.iter().filter(stops_only_the_other).collect(),
        })
        .filter(|other| !other.findings.is_empty())
        .collect();
    others.sort_by_key(|other| other.evaluation.cost.low);
    others
}
