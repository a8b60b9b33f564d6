//! A second source, and the offerings that a reader would ask about beside the advised one.

use rust_decimal::Decimal;
use sanderling_catalog::{Class, Key, Operation, Value, document::same_key, units::Usd};

use crate::{
    bill::bill,
    demand::{Demand, usual_size},
    evaluate::{Evaluation, Verdict},
    expand::Configuration,
    query::{Query, Workload},
    rank::sort_key_without_concerns,
};

/// An unproven rival is worth a question when the advised offering costs this many times as much.
const MUCH_CHEAPER: Decimal = Decimal::TWO;

/// The best ranked offering of another vendor than the advised one's.
pub(crate) struct Fallback<'a> {
    pub evaluation: &'a Evaluation<'a>,
    pub standby_cost: Option<Usd>,
    pub shares_api: Option<bool>,
    pub shares_cloud: Option<bool>,
}

/// Other offerings than the advised one, each only if it is better in that way.
#[derive(Default)]
pub(crate) struct Rivals<'a> {
    /// Those that would rank ahead of it but for a concern, best first.
    pub held_back: Vec<&'a Evaluation<'a>>,
    pub cheapest: Option<&'a Evaluation<'a>>,
    pub fastest: Option<(&'a Evaluation<'a>, Operation)>,
    /// The best of those that are unproven and cost a fraction of it.
    pub unproven: Option<&'a Evaluation<'a>>,
}

pub(super) fn rivals<'a>(
    query: &Query,
    advised: &Evaluation<'_>,
    ranked: &[&'a Evaluation<'a>],
) -> Rivals<'a> {
    // The advice on the incumbent says all that there is to say of it.
    let is_spoken_of = |id: &str| {
        id == advised.offering().id || query.incumbent.as_ref().is_some_and(|own| same_key(own, id))
    };
    let others = || ranked.iter().copied().filter(|other| !is_spoken_of(&other.offering().id));
    let peers = || others().filter(|other| other.verdict() <= advised.verdict());
    let costs_less_than = |other: &Evaluation<'_>, limit| other.cost.high.is_some_and(|high| high < limit);

    let would_lead =
        |other: &&Evaluation<'_>| sort_key_without_concerns(other) < sort_key_without_concerns(advised);
    let mut held_back = Vec::from_iter(peers().filter(|other| !other.concerns.is_empty()).filter(would_lead));
    held_back.sort_by_cached_key(|other| sort_key_without_concerns(other));

    let operation = if query.asks_about_resuming() { query.resume_operation() } else { Operation::Start };
    // A stale time is no match for a fresh one. Floats that are not negative are in the order of their bits.
    let time = |evaluation: &Evaluation<'_>| {
        let median = evaluation.timings.median(operation, query.evidence.vendor_claims)?;
        Some((evaluation.timings.is_stale(evaluation.timings.best(operation)?), median.ms.to_bits()))
    };
    let is_faster = |other: &&Evaluation<'_>| {
        time(other).is_some_and(|theirs| time(advised).is_none_or(|ours| theirs < ours && theirs.1 < ours.1))
    };
    let fraction = Usd(advised.cost.low.0 / MUCH_CHEAPER);
    Rivals {
        held_back,
        cheapest: peers()
            .filter(|other| costs_less_than(other, advised.cost.low))
            .min_by_key(|other| other.cost.high),
        fastest: peers().filter(is_faster).min_by_key(|other| time(other)).map(|other| (other, operation)),
        unproven: others()
            .filter(|other| (advised.verdict(), other.verdict()) == (Verdict::Meets, Verdict::Unproven))
            .find(|other| costs_less_than(other, fraction)),
    }
}

pub(super) fn second_source<'a>(
    first: &Evaluation<'_>,
    ranked: &[&'a Evaluation<'a>],
) -> Option<Fallback<'a>> {
    let ours = first.offering();
    let second = ranked.iter().find(|other| {
        let theirs = other.offering();
        theirs.id != ours.id && (theirs.vendor.is_empty() || theirs.vendor != ours.vendor)
    })?;
    Some(Fallback {
        evaluation: second,
        standby_cost: standby_cost(second.configuration),
        shares_api: share(Key::Apis, first, second),
        shares_cloud: share(Key::RunsOn, first, second),
    })
}

/// What a configuration costs in a month with no use at all.
fn standby_cost(configuration: Configuration<'_>) -> Option<Usd> {
    let workload = Workload { sessions: Some(0), ..Workload::default() };
    let demand = Demand::from_workload(&workload, usual_size(Class::Sandbox));
    bill(configuration, &demand).high
}

/// Whether two configurations have a word in common for this fact.
pub(super) fn share(key: Key, one: &Evaluation<'_>, other: &Evaluation<'_>) -> Option<bool> {
    match (one.configuration.fact(key).known()?, other.configuration.fact(key).known()?) {
        (Value::Words(ours), Value::Words(theirs)) => Some(ours.iter().any(|word| theirs.contains(word))),
        _ => None,
    }
}
