//! A second source, and what leaving the incumbent would save and lose.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{Isolation, Key, Kind, Topic, Value, document::same_key, units::Usd};

use crate::{
    bill::{bill, dearness_at},
    demand::Demand,
    evaluate::Evaluation,
    expand::Configuration,
    query::{Query, Workload},
    rank::Ranking,
    size::size,
};

/// A saving smaller than this share of the bill is not called a reason to move.
const WORTH_MOVING: Decimal = dec!(0.1);

/// The best ranked offering of another vendor than the winner's.
pub(crate) struct Fallback<'a> {
    pub evaluation: &'a Evaluation<'a>,
    pub standby_cost: Option<Usd>,
    pub shares_api: Option<bool>,
    pub shares_cloud: Option<bool>,
}

/// The incumbent beside each other ranked offering.
pub(crate) struct Comparison<'a> {
    pub current: &'a Evaluation<'a>,
    pub switches: Vec<Switch<'a>>,
    pub advice: Advice,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Advice {
    Stay,
    SavesTooLittle,
    /// Another offering is better. The incumbent has this rank, from one.
    Outranked(usize),
    Excluded,
}

pub(crate) struct Switch<'a> {
    pub to: &'a Evaluation<'a>,
    pub saving: Option<Usd>,
    pub loses: Vec<Benefit>,
    pub may_lose: Vec<Benefit>,
    pub gains: Vec<Benefit>,
    pub shares_api: Option<bool>,
}

#[derive(Clone, Copy)]
pub(crate) enum Benefit {
    Isolation(Isolation),
    Fact(Key),
}

pub(super) fn second_source<'a>(ranked: &[&'a Evaluation<'a>]) -> Option<Fallback<'a>> {
    let (first, rest) = ranked.split_first()?;
    let is_other_vendor = |vendor: &String| vendor.is_empty() || *vendor != first.offering().vendor;
    let second = rest.iter().find(|other| is_other_vendor(&other.offering().vendor))?;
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
    let demand = Demand::from_workload(&workload);
    bill(configuration, &demand, &size(&configuration, &demand, dearness_at)).high
}

/// Whether two configurations have a word in common for this fact.
fn share(key: Key, one: &Evaluation<'_>, other: &Evaluation<'_>) -> Option<bool> {
    match (one.configuration.fact(key).known()?, other.configuration.fact(key).known()?) {
        (Value::Words(ours), Value::Words(theirs)) => Some(ours.iter().any(|word| theirs.contains(word))),
        _ => None,
    }
}

pub(super) fn incumbent<'a>(
    query: &Query,
    ranking: &'a Ranking<'a>,
    ranked: &[&'a Evaluation<'a>],
) -> Option<Comparison<'a>> {
    let id = query.incumbent.as_ref()?;
    let (position, current) =
        ranking.bests().enumerate().find(|(_, best)| same_key(&best.offering().id, id))?;
    let others = ranked.iter().filter(|other| other.offering().id != current.offering().id);
    let switches: Vec<Switch<'_>> = others.map(|other| switch(current, other)).collect();
    let saves_too_little = |best: &Switch<'_>| {
        let is_slight = best
            .saving
            .zip(current.cost.total)
            .is_some_and(|(saving, total)| saving < total.times(WORTH_MOVING));
        is_slight && best.to.verdict() == current.verdict() && query.weights.is_empty()
    };
    let advice = match position {
        _ if position >= ranked.len() => Advice::Excluded,
        0 => Advice::Stay,
        _ if switches.first().is_some_and(saves_too_little) => Advice::SavesTooLittle,
        _ => Advice::Outranked(position + 1),
    };
    Some(Comparison { current, switches, advice })
}

fn switch<'a>(from: &Evaluation<'_>, to: &'a Evaluation<'a>) -> Switch<'a> {
    let (mut loses, mut may_lose, mut gains) = (Vec::new(), Vec::new(), Vec::new());
    match from.configuration.isolation().zip(to.configuration.isolation()) {
        Some((was, is)) if !is.is_at_least(was) => loses.push(Benefit::Isolation(was)),
        Some((was, is)) if !was.is_at_least(is) => gains.push(Benefit::Isolation(is)),
        _ => {}
    }
    let is_benefit = |key: &Key| {
        key.kind() == Kind::Support
            && matches!(key.topic(), Topic::Compliance | Topic::State | Topic::Features | Topic::Network)
            && !matches!(key, Key::OpenByDefault | Key::SizeDelivered)
    };
    for key in Key::ALL.iter().copied().filter(is_benefit) {
        let (was, is) = (from.configuration.fact(key), to.configuration.fact(key));
        let changed = match (was.is_yes(), is.is_yes()) {
            (true, false) if is.is_no() => &mut loses,
            (true, false) => &mut may_lose,
            (false, true) if was.is_no() => &mut gains,
            _ => continue,
        };
        changed.push(Benefit::Fact(key));
    }
    let saving = from.cost.total.zip(to.cost.total).map(|(now, then)| now - then);
    Switch { to, saving, loses, may_lose, gains, shares_api: share(Key::Apis, from, to) }
}
