//! What asking for a little less would buy.

use sanderling_catalog::{
    Dimension, Key, Offering,
    units::{Seconds, Usd},
};

use crate::{
    check::{CheckId, CheckStatus, Finding},
    demand::Demand,
    evaluate::{Evaluation, Verdict, evaluate_each},
    inputs::Inputs,
    query::{ConcernKind, Query, Subject},
    rank::{Ranking, Standing, is_out_of_scope, rank, sort_key},
    trace::Trace,
};

const MOST_CONCESSIONS: usize = 8;
/// Each try asks the question again.
const MOST_TRIES: usize = 12;

/// Requirements to give up together, and the offerings that meet the rest when the question is asked without them.
pub(crate) struct Concession<'a> {
    pub requirements: Vec<CheckId<'a>>,
    pub query: Query,
    /// The sessions and their length, where giving up the GPU changes those that are assumed.
    pub other_volume: Option<(u64, Seconds)>,
    /// Best first. There is at least one.
    pub unlocks: Vec<Freed<'a>>,
}

/// An offering as it stands under the relaxed query.
pub(crate) struct Freed<'a> {
    pub offering: &'a Offering,
    pub plan: Option<String>,
    pub low: Usd,
    pub high: Option<Usd>,
    pub leaves_out_gpu: bool,
    pub is_estimate: bool,
    pub concerns: Vec<ConcernKind>,
    /// It failed nothing before, either.
    pub was_only_unproven: bool,
}

/// A cheaper plan of an offering, and the checks that stop it.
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

/// Each is minimal: no part of it was found to unlock anything alone.
pub(super) fn concessions<'a>(
    inputs: Inputs<'a>,
    trace: Option<&Trace>,
    ranking: &Ranking<'a>,
) -> Vec<Concession<'a>> {
    // Hundreds of configurations share a few requirements, and each test copies the query.
    let mut tested: Vec<(CheckId<'a>, bool)> = Vec::new();
    let mut is_stated = |id| match tested.iter().find(|(other, _)| *other == id) {
        Some(&(_, is_stated)) => is_stated,
        None => {
            let is_stated = without(inputs.query, &[id]) != *inputs.query;
            tested.push((id, is_stated));
            is_stated
        }
    };
    let mut in_the_way = |evaluation: &Evaluation<'a>| {
        let mut ids = evaluation.requirements(CheckStatus::Unproven);
        // What the query does not state goes with the requirement that implies it, or not at all.
        ids.retain(|&id| is_stated(id));
        ids
    };
    let in_scope =
        ranking.standings().flat_map(Standing::all).filter(|evaluation| !is_out_of_scope(evaluation));
    let mut blocked = Vec::from_iter(in_scope.map(|evaluation| (in_the_way(evaluation), evaluation)));
    blocked.sort_by_cached_key(|(requirements, evaluation)| (requirements.len(), sort_key(evaluation)));

    let (mut found, mut tried): (Vec<Concession<'_>>, Vec<&[CheckId<'_>]>) = Default::default();
    for (requirements, _) in &blocked {
        let is_within = |part: &[CheckId<'a>]| part.iter().all(|id| requirements.contains(id));
        let is_new = !tried.iter().any(|other| other.len() == requirements.len() && is_within(other))
            && !found.iter().any(|known| is_within(&known.requirements));
        if requirements.is_empty() || !is_new || tried.len() == MOST_TRIES || found.len() == MOST_CONCESSIONS
        {
            continue;
        }
        tried.push(requirements);
        // Giving up one of these changes which configurations there are, and so every other check.
        let reshapes = requirements.iter().any(|id| {
            matches!(
                id.subject,
                Subject::Gpu | Subject::Deployment | Subject::Cloud | Subject::Plan | Subject::Runtime
            )
        });
        // The budget may hold once the rest is given up.
        let may_be_freed = |standing: &&Standing<'a>| {
            let mut own = blocked.iter().filter(|(_, other)| other.offering().id == standing.offering().id);
            own.any(|(ids, _)| {
                reshapes || ids.iter().all(|id| id.subject == Subject::Budget || requirements.contains(id))
            })
        };
        let candidates = Vec::from_iter(ranking.standings().filter(may_be_freed));
        let query = without(inputs.query, requirements);
        let unlocks = ask_again(inputs, &query, trace, &candidates);
        if !unlocks.is_empty() {
            let volume = trace.is_none().then(|| Demand::of(&query, inputs.knowledge).typical()).flatten();
            let other_volume = volume.filter(|_| volume != inputs.demand.typical());
            found.push(Concession { requirements: requirements.clone(), query, other_volume, unlocks });
        }
    }
    found
}

/// Those of the candidates that meet the relaxed query, best first.
fn ask_again<'a>(
    inputs: Inputs<'a>,
    query: &Query,
    trace: Option<&Trace>,
    candidates: &[&Standing<'a>],
) -> Vec<Freed<'a>> {
    let other_work = (query.workload != inputs.query.workload)
        .then(|| Demand::one_month(query, inputs.knowledge, trace).ok())
        .flatten();
    let relaxed = Inputs { query, demand: other_work.as_ref().unwrap_or(inputs.demand), ..inputs };
    let mut offerings = Vec::from_iter(candidates.iter().map(|standing| standing.offering()));
    offerings.sort_by_key(|offering| &offering.id);
    let ranking = rank(query, offerings.into_iter().map(|offering| evaluate_each(relaxed, offering)));

    let freed = |now: &Evaluation<'_>| {
        let before = candidates.iter().find(|before| before.offering().id == now.offering().id)?;
        Some(Freed {
            offering: before.offering(),
            plan: now.configuration.id(Dimension::Plan).map(str::to_owned),
            low: now.cost.low,
            high: now.cost.high,
            leaves_out_gpu: now.leaves_out_gpu(),
            is_estimate: now.cost.fleet.is_some(),
            concerns: now.concerns.iter().map(|concern| concern.kind()).collect(),
            was_only_unproven: before.best().failed() == 0,
        })
    };
    let bests = ranking.ranked.iter().map(Standing::best);
    bests.filter(|best| best.verdict() == Verdict::Meets).filter_map(freed).collect()
}

/// The query with these requirements left out. A limit on length or pace is lifted by allowing restarts or reuse.
fn without(query: &Query, requirements: &[CheckId<'_>]) -> Query {
    let mut query = query.clone();
    let (work, asked) = (&mut query.workload, &mut query.require);
    for id in requirements {
        let item = id.listed_fact();
        match id.subject {
            Subject::Api => asked.api = None,
            Subject::Arch => asked.arch = None,
            Subject::Budget => asked.budget = None,
            Subject::Cloud => asked.cloud = None,
            Subject::Commitment => asked.commitment = None,
            Subject::Compliance => asked.compliance.retain(|standard| Some(standard.0) != item),
            Subject::Deployment => asked.deployment = None,
            Subject::Exec => asked.exec = Default::default(),
            Subject::Features => asked.features.retain(|feature| Some(feature.0) != item),
            Subject::Isolation => asked.isolation = None,
            Subject::Keeps => asked.keeps = None,
            Subject::Language => asked.language.clear(),
            Subject::Os => asked.os = None,
            Subject::Plan => asked.plan = None,
            Subject::Platform => asked.platform = None,
            Subject::Region => asked.region = None,
            Subject::Residency => asked.residency.retain(|held| Some(held.0) != item),
            Subject::Restore => asked.restore = Default::default(),
            Subject::Resume => asked.resume = Default::default(),
            Subject::Retention => asked.retention = None,
            Subject::Runtime => asked.runtime = None,
            Subject::Sdk => asked.sdk.clear(),
            Subject::SelfServe => asked.self_serve = false,
            Subject::Start => asked.start = Default::default(),
            Subject::SuccessRate => asked.success_rate = None,
            Subject::Unarchive => asked.unarchive = Default::default(),

            Subject::Burst => work.burst.within = None,
            Subject::Concurrency => work.concurrency = None,
            Subject::CreationRate => work.reuse = true,
            Subject::Disk => work.disk = None,
            Subject::Duration => work.restartable = true,
            Subject::Gpu => (work.gpu, work.gpu_count) = (None, None),
            Subject::Memory => work.memory = None,
            Subject::Vcpu => work.vcpu = None,
            Subject::Volume => work.volume = None,

            // Nobody can give these up.
            Subject::Allowance | Subject::Class | Subject::CpuBusy | Subject::Exclude | Subject::Include => {}
            Subject::Job | Subject::NonCommercial | Subject::Offered | Subject::Shape | Subject::Status => {}
        }
    }
    query
}

/// The offering's other plans that would have looked better on price than `best`, cheapest first.
pub(crate) fn passed_over<'a>(standing: &'a Standing<'a>, best: &Evaluation<'a>) -> Vec<PassedOver<'a>> {
    let is_cheaper = |other: &&Evaluation<'_>| {
        other.cost.high.is_some_and(|high| best.cost.high.is_none_or(|chosen| high < chosen))
    };
    let outcome = |finding: &Finding<'a>| (finding.id.requirement(), finding.status);
    let stops_only_the_other = |finding: &&Finding<'a>| {
        finding.status != CheckStatus::Met
            && best.required.iter().all(|ours| outcome(ours) != outcome(finding))
    };
    let mut others: Vec<PassedOver<'_>> =
        (standing.best_on_other_plans(best.configuration).filter(is_cheaper))
            .map(|evaluation| PassedOver {
                evaluation,
                findings: evaluation.required.iter().filter(stops_only_the_other).collect(),
            })
            .filter(|other| !other.findings.is_empty())
            .collect();
    others.sort_by_key(|other| other.evaluation.cost.low);
    others
}
