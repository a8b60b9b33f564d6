//! The volume and the growth at which an offer stops paying. Each trial bills the account's months again.

use indexmap::IndexMap;
use rust_decimal::{Decimal, dec};
use sanderling_catalog::units::Usd;

use super::{
    market::{Market, Setting, members},
    placement::Lease,
    volumes::{Departure, grows},
};
use crate::query::forecast::Growth;

/// Where the searches end: at these shares of the planned volume, and this far from the planned growth.
const VOLUMES: [Decimal; 2] = [dec!(0.001), dec!(16)];
const GROWTH: Decimal = dec!(0.5);
const PRECISION: Decimal = dec!(0.001);

/// What the lease's offer saves against list prices; negative if it loses.
pub(super) fn saving(market: &Market<'_>, lease: Lease) -> Usd {
    let reading = market.shown_reading(&[lease]);
    (market.cost_of(lease.unsigned(), reading) - market.cost_of(lease, reading)).to_cents()
}

/// The share of the planned volume. `pays` is whether the offer does at the plan.
pub(super) fn volume(setting: Setting<'_>, lease: Lease, pays: bool) -> Option<Decimal> {
    let between = if pays { [VOLUMES[0], Decimal::ONE] } else { [Decimal::ONE, VOLUMES[1]] };
    crossing(between, pays, |factor| pays_at(setting, lease, |_| Departure { factor, ..Departure::NONE }))
}

/// The growth of each of its workloads that grows, or of each if none does. All move by the same number of points.
pub(super) fn growth(setting: Setting<'_>, lease: Lease, pays: bool) -> IndexMap<String, Growth> {
    let planned = &setting.query.workloads;
    let by_rate =
        || members(lease.set).filter(|&one| planned[one].volumes.is_empty() && planned[one].months.len() > 1);
    let any_grows = by_rate().any(|one| grows(&planned[one]));
    let varied = Vec::from_iter(by_rate().filter(|&one| grows(&planned[one]) || !any_grows));
    let between = if pays { [-GROWTH, Decimal::ZERO] } else { [Decimal::ZERO, GROWTH] };
    let pays_with = |shift| {
        pays_at(setting, lease, |one| {
            if varied.contains(&one) { Departure::by_growth(shift) } else { Departure::NONE }
        })
    };
    let shift = (!varied.is_empty()).then(|| crossing(between, pays, pays_with)).flatten();
    let rate = |&one: &usize| {
        let rate = (planned[one].phases[0].growth.0 + shift?).max(dec!(-0.99));
        Some((planned[one].name.clone(), Growth(rate.round_dp(3).normalize())))
    };
    varied.iter().filter_map(rate).collect()
}

fn pays_at(setting: Setting<'_>, lease: Lease, departure: impl Fn(usize) -> Departure) -> bool {
    let departures = Vec::from_iter((0..setting.starts.len()).map(departure));
    setting.with_market(&departures, |market| saving(market, lease) > Usd::ZERO)
}

/// Bisects to where it begins to pay. The plan is at the upper end if it pays there, and else at the lower.
fn crossing(
    [mut low, mut high]: [Decimal; 2],
    plan_pays: bool,
    pays: impl Fn(Decimal) -> bool,
) -> Option<Decimal> {
    if pays(if plan_pays { low } else { high }) == plan_pays {
        return None;
    }
    while high - low > PRECISION * low.max(Decimal::ONE) {
        let middle = ((low + high) / Decimal::TWO).round_dp(6);
        *if pays(middle) { &mut high } else { &mut low } = middle;
    }
    Some(((low + high) / Decimal::TWO).round_dp(3).normalize())
}
