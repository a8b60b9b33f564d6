//! The records in `releases/` were saved by the releases that they are named after. Never regenerate them.

use std::collections::BTreeSet;

use sanderling_advisor::{Answer, Check};
use sanderling_decisions::{Limits, Outcome, Record, verify};
use serde_json::Value;

use crate::{World, reword, verify_resealed};

/// It has an incumbent, preferences, and several percentiles and list items.
const THOROUGH: &str = include_str!("releases/0.1.0-thorough.json");
/// Nothing in it is proved to meet every requirement, so it has relaxations. It also has other plans.
const UNPROVEN: &str = include_str!("releases/0.1.0-unproven.json");
/// The order of two claims on `gpu_counts` decided its choice's status.
const DISPUTED: &str = include_str!("releases/0.1.0-disputed.json");
/// The order of two timings of one date and source decided it.
const TIED_TIMINGS: &str = include_str!("releases/0.1.0-tied-timings.json");
/// Its plan is no longer the best, now that every reading of a disputed increment counts.
const OTHER_PLAN: &str = include_str!("releases/0.1.0-other-plan.json");

fn ids(checks: &[Check]) -> Vec<&str> {
    checks.iter().map(|check| &*check.id).collect()
}

fn read_answer(file: &str) -> Answer {
    let record = Record::read(file.as_bytes()).unwrap();
    record.read_answer().expect("a field that is added to an answer needs `#[serde(default)]`")
}

#[test]
fn the_first_releases_figures_are_reproduced() {
    for file in [THOROUGH, UNPROVEN] {
        let result = verify(file.as_bytes(), None, Limits::NONE).unwrap();
        assert_eq!(
            result.status,
            Outcome::Verified,
            "a change of figures belongs in `releases.rs`: {result:#?}"
        );
        let recheck = World::made_up().recheck(&Record::read(file.as_bytes()).unwrap());
        assert!(recheck.changes.is_empty(), "{recheck:#?}");

        let mut reworded: Value = serde_json::from_str(file).unwrap();
        reword(&mut reworded);
        assert_eq!(verify_resealed(&reworded).status, Outcome::Verified);
    }
}

#[test]
fn a_status_that_the_order_of_claims_decided_is_not_called_an_edit() {
    let result = verify(DISPUTED.as_bytes(), None, Limits::NONE).unwrap();
    assert_eq!(result.status, Outcome::OtherEngine, "{result:#?}");
    assert!(result.ok && !result.differences.is_empty(), "{result:#?}");
    assert!(result.differences.iter().all(|line| line.starts_with("dogwood: ")), "{result:#?}");
}

#[test]
fn a_status_that_the_order_of_timings_decided_is_not_called_an_edit() {
    let result = verify(TIED_TIMINGS.as_bytes(), None, Limits::NONE).unwrap();
    assert_eq!(result.status, Outcome::OtherEngine, "{result:#?}");
    assert!(
        result.differences.contains(&"elm: checks.start.p50: saved met, computed unproven".to_owned()),
        "{result:#?}"
    );
}

#[test]
fn a_plan_that_no_longer_stands_for_its_offering_is_recomputed_and_held_to_its_figures() {
    let result = verify(OTHER_PLAN.as_bytes(), None, Limits::NONE).unwrap();
    assert_eq!(result.status, Outcome::OtherEngine, "{result:#?}");
    assert!(
        result.differences.iter().any(|line| line.contains("plan: saved free, computed pro")),
        "{result:#?}"
    );
    for (field, value) in
        [("bill/total", "1.00"), ("bill/high", "1.00"), ("bill/low", "9999.00"), ("plan", "ghost")]
    {
        let mut edited: Value = serde_json::from_str(OTHER_PLAN).unwrap();
        *edited.pointer_mut(&format!("/answer/ranked/0/{field}")).unwrap() = value.into();
        assert_eq!(verify_resealed(&edited).status, Outcome::NotReproduced, "{field}");
    }
}

/// A type that no frozen answer holds could gain a field without a default, and no test would fail.
#[test]
fn the_frozen_answers_hold_every_part_of_an_answer() {
    fn add_filled(value: &Value, filled: &mut BTreeSet<String>) {
        value.as_array().into_iter().flatten().for_each(|item| add_filled(item, filled));
        for (key, field) in value.as_object().into_iter().flatten() {
            if field.is_object() || field[0].is_object() {
                filled.insert(key.clone());
                add_filled(field, filled);
            }
        }
    }
    let mut filled = BTreeSet::new();
    for file in [THOROUGH, UNPROVEN] {
        add_filled(&serde_json::json!(read_answer(file)), &mut filled);
    }
    let parts = "assumptions bill catalog checks criteria evidence excluded explanation incumbent lines load moves \
        near_misses other_plans pareto percentiles points preferences query ranked relaxations score second_source \
        sensitivity sources success_rate timing timings unlocks wait warnings";
    let missing: Vec<&str> = parts.split(' ').filter(|part| !filled.contains(*part)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn the_first_releases_checks_get_ids() {
    assert!(!THOROUGH.contains("start.p50"));
    let answer = read_answer(THOROUGH);
    let alder = answer.ranked.iter().find(|candidate| candidate.offering == "alder").unwrap();
    let required = [
        "isolation",
        "retention",
        "start.p50",
        "start.p95",
        "sdk.python",
        "sdk.go",
        "language.bash",
        "keeps",
        "retention.kept",
        "duration",
    ];
    assert_eq!(ids(&alder.checks), required);
    assert_eq!(ids(&alder.preferences), ["compliance.soc2", "exec.p50", "exec.p99", "features.fork"]);
    let cedar = answer.excluded.iter().find(|exclusion| exclusion.offering == "cedar").unwrap();
    assert_eq!(ids(&cedar.checks), ["start.p95", "sdk.go", "retention.kept"]);

    let with_plans = read_answer(UNPROVEN).ranked.into_iter().find(|candidate| candidate.offering == "alder");
    assert_eq!(ids(&with_plans.unwrap().other_plans[0].checks), ["duration"]);
}
