//! Which figures release 0.1.0 let the order of claims decide. Only those may differ in its records.

use std::collections::BTreeSet;

use sanderling_advisor::{Answer, Candidate, Check, CheckStatus};
use sanderling_catalog::{Key, Meter, Offering, State, Term};

use crate::figures::{self, Comparison, Difference, Kind, Value};

/// What one offering's disputes can reach.
#[derive(Default)]
struct Reach<'a> {
    /// The requirements that may have become unproven.
    requirements: Vec<&'a str>,
    widens_the_bill: bool,
}

/// True if its own disputes account for each offering whose figures differ, and the others keep their order.
pub fn explains(comparison: &Comparison<'_>) -> bool {
    let own = comparison.differences.iter().filter(|difference| difference.kind != Kind::Relative);
    let moved: BTreeSet<&str> = own.map(|difference| &*difference.offering).collect();
    let [saved_order, computed_order] = [comparison.saved, comparison.computed]
        .map(|answer| figures::order(answer).filter(|offering| !moved.contains(offering)));
    !moved.is_empty()
        && is_consistent(comparison.saved)
        && moved.iter().all(|id| {
            comparison.catalog.offering(id).is_ok_and(|offering| explains_one(offering, comparison))
        })
        && saved_order.eq(computed_order)
}

/// Whether an answer's order and budget checks follow from its own amounts, as they did in every release.
fn is_consistent(answer: &Answer) -> bool {
    let is_sound = |candidate: &Candidate| {
        let (bill, budget) = (&candidate.bill, answer.query.require.budget.map(|budget| budget.0));
        let claims_to_fit =
            candidate.checks.iter().any(|check| check.id == "budget" && check.status == CheckStatus::Met);
        bill.total.is_none_or(|total| bill.low <= total && Some(total) <= bill.high)
            && (!claims_to_fit || bill.high.is_some_and(|high| Some(high) <= budget))
    };
    let merit = |candidate: &Candidate| (candidate.unproven().count(), -candidate.score.total);
    answer.ranked.iter().all(is_sound) && answer.ranked.iter().map(merit).is_sorted()
}

fn explains_one(offering: &Offering, comparison: &Comparison<'_>) -> bool {
    let (id, saved) = (offering.id.as_str(), comparison.saved);
    let own: Vec<&Difference> = comparison.differences.iter().filter(|one| one.offering == id).collect();
    let reach = reach(offering, comparison.computed);
    if !own.iter().any(|one| one.kind == Kind::Configuration && is_on_both_sides(one)) {
        return own.iter().any(|one| reach.causes(one)) && reach.covers(&own, id, saved, comparison.computed);
    }
    // Another configuration now stands for the offering, so the saved one is recomputed in its place.
    let Some(pinned) = with_saved_configuration(id, comparison) else { return false };
    let differences = figures::differences(saved, &pinned);
    let is_own = |one: &&Difference| {
        one.offering == id && !PINNING_CHANGES.iter().any(|name| one.name.starts_with(name))
    };
    let own: Vec<&Difference> = differences.iter().filter(is_own).collect();
    let reach_when_pinned = self::reach(offering, &pinned);
    !(reach.requirements.is_empty() && reach_when_pinned.requirements.is_empty())
        && reach_when_pinned.covers(&own, id, saved, &pinned)
}

/// The figures that requiring a plan and a runtime adds or takes away.
const PINNING_CHANGES: [&str; 3] = ["checks.plan", "checks.runtime", "other_plans"];

/// Today's answer to the saved query, with the offering's saved plan and runtime required.
fn with_saved_configuration(id: &str, comparison: &Comparison<'_>) -> Option<Answer> {
    let saved = comparison.saved;
    let of_ranked = ranked(saved, id).map(|one| (&one.plan, &one.runtime));
    let of_excluded =
        saved.excluded.iter().find(|one| one.offering == id).map(|one| (&one.plan, &one.runtime));
    let (plan, runtime) = of_ranked.or(of_excluded)?;
    let mut query = comparison.computed.query.clone();
    (query.require.plan, query.require.runtime) = (plan.clone(), runtime.clone());
    (comparison.ask)(&query)
}

fn ranked<'a>(answer: &'a Answer, id: &str) -> Option<&'a Candidate> {
    answer.ranked.iter().find(|one| one.offering == id)
}

fn is_on_both_sides(difference: &Difference) -> bool {
    difference.saved.is_some() && difference.computed.is_some()
}

impl Reach<'_> {
    /// True of a bound that widened, or a check that is now unproven or no longer made, within this reach.
    fn causes(&self, difference: &Difference) -> bool {
        match (difference.kind, &difference.saved, &difference.computed) {
            (Kind::Bound, Some(Value::Dollars(was)), Some(Value::Dollars(is))) => {
                self.widens_the_bill && (is < was) == (difference.name == "bill.low")
            }
            // `checks.start.p99` is about `start`.
            (Kind::Status, _, None | Some(Value::Status(CheckStatus::Unproven))) => difference
                .name
                .split('.')
                .nth(1)
                .is_some_and(|requirement| self.requirements.contains(&requirement)),
            _ => false,
        }
    }

    /// Whether each of one offering's differences is caused by its disputes, or follows from one that is.
    fn covers(&self, differences: &[&Difference], id: &str, saved: &Answer, computed: &Answer) -> bool {
        let [Some(before), Some(after)] = [saved, computed].map(|answer| figures::requirements(answer, id))
        else {
            return false;
        };
        let is_unchanged_or_in_doubt = |requirement: &&str| {
            let (was, is) = (before.get(requirement), after.get(requirement));
            let is_pinned =
                matches!(*requirement, "plan" | "runtime") && (was, is) == (None, Some(&CheckStatus::Met));
            let is_in_doubt =
                self.requirements.contains(requirement) && is.is_none_or(|&is| is == CheckStatus::Unproven);
            was == is || is_pinned || is_in_doubt
        };
        let (was_ranked, is_ranked) = (ranked(saved, id), ranked(computed, id));
        let follows = |difference: &Difference| match difference.kind {
            Kind::Relative => true,
            _ if difference.name == "verdict" => {
                differences.iter().any(|one| one.kind == Kind::Status && self.causes(one))
            }
            // An answer gives other figures of an excluded offering than of a ranked one.
            _ if was_ranked.is_some() != is_ranked.is_some() => !is_on_both_sides(difference),
            // A bill with no total shows its cheapest reading.
            Kind::Detail if is_ranked.is_some_and(|one| one.bill.total.is_none()) => self.widens_the_bill,
            _ => self.widens_the_bill && difference.name.starts_with("other_plans"),
        };
        before.keys().chain(after.keys()).all(is_unchanged_or_in_doubt)
            && differences.iter().all(|one| self.causes(one) || follows(one))
    }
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
    let is_size_disputed = any_disputed(&[Key::VcpuSizes])
        || (computed.query.workload.gpu.is_some() && any_disputed(&[Key::GpuCounts]));
    if is_size_disputed {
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
    if is_size_disputed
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
    let mut units = prices.filter_map(|claim| claim.value.priced_unit());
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
