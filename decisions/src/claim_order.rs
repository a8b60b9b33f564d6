//! Which figures release 0.1.0 let the order of claims decide. Only those may differ in its records.

use std::collections::BTreeSet;

use sanderling_advisor::{Answer, Check, CheckStatus};
use sanderling_catalog::{Key, Meter, Offering, State, Term, Value as Claimed, units::Seconds};

use crate::figures::{self, Comparison, Difference, Kind, Value};

/// What one offering's disputes can reach.
#[derive(Default)]
struct Reach<'a> {
    /// The requirements that may have become unproven.
    requirements: Vec<&'a str>,
    widens_the_bill: bool,
    changes_the_size: bool,
}

/// True if its own disputes account for each offering whose figures differ, and the others keep their order.
pub fn explains(comparison: &Comparison<'_>) -> bool {
    let own = comparison.differences.iter().filter(|difference| difference.kind != Kind::Relative);
    let moved: BTreeSet<&str> = own.map(|difference| &*difference.offering).collect();
    let [saved_order, computed_order] = [comparison.saved, comparison.computed]
        .map(|answer| figures::order(answer).filter(|offering| !moved.contains(offering)));
    !moved.is_empty()
        && moved.iter().all(|id| {
            comparison.catalog.offering(id).is_ok_and(|offering| explains_one(offering, comparison))
        })
        && saved_order.eq(computed_order)
}

fn explains_one(offering: &Offering, comparison: &Comparison<'_>) -> bool {
    let (id, reach) = (offering.id.as_str(), reach(offering, comparison.computed));
    let own = || comparison.differences.iter().filter(|difference| difference.offering == id);
    let [Some(saved), Some(computed)] =
        [comparison.saved, comparison.computed].map(|answer| figures::requirements(answer, id))
    else {
        return false;
    };
    let is_both_ways = |difference: &&Difference| difference.saved.is_some() && difference.computed.is_some();
    let mut other_parts =
        own().filter(is_both_ways).filter(|difference| difference.kind == Kind::Configuration).peekable();
    if other_parts.peek().is_some() {
        // Another configuration has other figures throughout.
        let is_real = |part: &Value| part.to_string().split(" and ").all(|id| offering.part(id).is_some());
        return reach.changes_the_size && other_parts.all(|difference| difference.saved.iter().all(is_real));
    }

    let is_reached = |requirement: &str| reach.requirements.contains(&requirement);
    let is_now_in_doubt = |requirement: &str, status: Option<CheckStatus>| {
        is_reached(requirement) && status.is_none_or(|status| status == CheckStatus::Unproven)
    };
    let requirements_agree = saved.keys().chain(computed.keys()).all(|&requirement| {
        saved.get(requirement) == computed.get(requirement)
            || is_now_in_doubt(requirement, computed.get(requirement).copied())
    });
    // `checks.start.p99` is about `start`.
    let is_a_cause = |difference: &Difference| match (&difference.saved, &difference.computed) {
        (Some(Value::Dollars(was)), Some(Value::Dollars(is))) if difference.kind == Kind::Bound => {
            reach.widens_the_bill && (is < was) == (difference.name == "bill.low")
        }
        (_, None | Some(Value::Status(CheckStatus::Unproven))) => {
            difference.kind == Kind::Status && difference.name.split('.').nth(1).is_some_and(is_reached)
        }
        _ => false,
    };
    let [was_ranked, ranked] = [comparison.saved, comparison.computed]
        .map(|answer| answer.ranked.iter().find(|one| one.offering == id));
    let follows = |difference: &Difference| match difference.kind {
        Kind::Relative => true,
        _ if difference.name == "verdict" => saved != computed,
        // An answer gives other figures of an excluded offering than of a ranked one.
        _ if was_ranked.is_some() != ranked.is_some() => !is_both_ways(&difference),
        // A bill with no total shows its cheapest reading.
        Kind::Detail if ranked.is_some_and(|one| one.bill.total.is_none()) => reach.widens_the_bill,
        _ => reach.widens_the_bill && difference.name.starts_with("other_plans"),
    };
    requirements_agree
        && own().any(is_a_cause)
        && own().all(|difference| is_a_cause(difference) || follows(difference))
}

fn reach<'a>(offering: &Offering, computed: &'a Answer) -> Reach<'a> {
    let facts = offering.profile(computed.as_of).facts;
    let is_disputed = |key: &str| {
        facts
            .iter()
            .any(|fact| fact.key == key && fact.cases.iter().any(|case| case.state == State::Disputed))
    };
    let any_disputed = |keys: &[Key]| keys.iter().any(|key| is_disputed(key.name()));
    let has_uneven_term = |meter: &Meter| {
        let is_disputed = |term: Term| is_disputed(&format!("meters.{}.{term}", meter.id));
        is_disputed(Term::Increment)
            || (is_disputed(Term::Price) && (meter.round_up || has_prices_in_unlike_units(meter)))
    };

    let mut reach = Reach::default();
    if any_disputed(&[Key::VcpuSizes])
        || (computed.query.workload.gpu.is_some() && any_disputed(&[Key::GpuCounts]))
    {
        reach.changes_the_size = true;
        reach.requirements.extend([
            "gpu",
            "vcpu",
            "memory",
            "disk",
            "cpu_busy",
            "keeps",
            "concurrency",
            "creation_rate",
            "burst",
        ]);
    }
    if reach.changes_the_size
        || any_disputed(&[Key::Increment, Key::Month, Key::SleepsAfter, Key::IdleTimeout])
        || offering.meters.iter().any(has_uneven_term)
    {
        reach.widens_the_bill = true;
        reach.requirements.extend(["budget", "allowance"]);
    }
    if any_disputed(&[Key::CreateRate, Key::CreateVcpuRate]) {
        reach.requirements.push("creation_rate");
    }
    let timed = checks(computed, &offering.id).filter(|check| has_tied_timing(offering, check));
    reach.requirements.extend(timed.map(|check| check.requirement.as_str()));
    reach
}

fn has_prices_in_unlike_units(meter: &Meter) -> bool {
    let prices = meter.terms().flat_map(|(_, fact)| fact.claims());
    let mut units = prices.filter_map(|claim| match &claim.value {
        Claimed::Rate(rate) => rate.per.as_ref().map(|per| (per.thing, per.period == Some(Seconds::MONTH))),
        _ => None,
    });
    units.next().is_some_and(|first| units.any(|unit| unit != first))
}

fn checks<'a>(answer: &'a Answer, id: &str) -> impl Iterator<Item = &'a Check> {
    let ranked = answer.ranked.iter().filter(move |one| one.offering == id);
    let excluded = answer.excluded.iter().filter(move |one| one.offering == id);
    ranked
        .flat_map(|one| one.checks.iter().chain(&one.preferences))
        .chain(excluded.flat_map(|one| &one.checks))
}

/// True if the check rests on a published timing, and another of the same date and method stands beside it.
fn has_tied_timing(offering: &Offering, check: &Check) -> bool {
    let Some(timing) = &check.timing else { return false };
    let method = (timing.operation, timing.mode, timing.date, timing.samples);
    offering.latency.iter().filter(|run| (run.operation, run.mode, run.date, run.samples) == method).count()
        > 1
}
