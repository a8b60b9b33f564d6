//! When nothing has changed, a decision verifies, and rechecks with no changes.

use proptest::{
    prelude::*,
    sample::{select, subsequence},
    test_runner::{Config, RngSeed, TestRunner},
};
use sanderling_advisor::{query::presets, recommend};
use sanderling_catalog::Files;
use sanderling_decisions::{Limits, Outcome, Record, Status, verify};
use serde::Deserialize;
use serde_json::json;

use crate::{TODAY, World, in_crate};

#[track_caller]
fn assert_unchanged(world: &World, record: &Record, query: &str) {
    let recheck = world.recheck(record);
    assert!(recheck.status == Status::Holds && recheck.changes.is_empty(), "{query}\n{recheck:#?}");
}

fn examples() -> Vec<String> {
    let folders = ["../examples", "../examples/questions"].map(|folder| in_crate(folder).read_dir().unwrap());
    let paths = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| {
            path.extension().is_some_and(|ending| ending == "yaml")
                && !path.ends_with("overlay.yaml")
                && !path.ends_with("forecast.yaml")
        })
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn every_preset_and_example_rechecks_with_no_changes() {
    let world = World::of(Files::built_in());
    let mut queries = examples();
    assert!(queries.len() > 20);
    queries.extend(presets().iter().map(|preset| format!("preset: {}", preset.name)));
    // Saving loads the whole catalog, which is slow, so each answer is put into one small record instead.
    let mut record = json!(World::made_up().save("", "alder"));
    for text in &queries {
        let query = world.query(text);
        let answer = recommend(world.library.on(TODAY), &query, None).unwrap();
        (record["query"], record["answer"]) = (json!(query), json!(answer));
        for candidate in answer.ranked.iter().take(2) {
            record["chosen"] = json!(candidate.offering);
            assert_unchanged(&world, &Record::deserialize(&record).unwrap(), text);
        }
    }
}

/// Any of the entries, as the inside of a YAML list or map.
fn any_of(entries: &'static [&'static str]) -> impl Strategy<Value = String> {
    subsequence(entries, 0..=entries.len()).prop_map(|entries| entries.join(", "))
}

fn requirements() -> impl Strategy<Value = String> {
    let parts = (
        any_of(&["p50: 500ms", "p90: 2s", "p95: 5s", "p99: 9s"]),
        any_of(&["p50: 200ms", "p99: 1s"]),
        any_of(&["python", "go", "rust"]),
        any_of(&["bash", "python"]),
        any_of(&["fork", "pty"]),
        any_of(&["compliance: [soc2, hipaa]", "retention: 1d", "budget: 230", "success_rate: 90%"]),
    );
    parts.prop_map(|(start, exec, sdk, language, features, more)| {
        format!("start: {{{start}}}, exec: {{{exec}}}, sdk: [{sdk}], language: [{language}], features: [{features}], {more}")
    })
}

fn query() -> impl Strategy<Value = String> {
    let parts = (
        (1..300u32, select(&["10m", "1h"][..]), any_of(&["kept: 7d", "calls: 5", "concurrency: 10"])),
        requirements(),
        proptest::option::of(requirements()),
        any_of(&["alder", "birch", "cedar"]),
        select(&["", "incumbent: birch", "exclude: [dogwood]", "weights: {start: 2, cost: 1}"][..]),
    );
    parts.prop_map(|((sessions, duration, workload), require, prefer, include, more)| {
        format!(
            "workload: {{sessions: {sessions}, duration: {duration}, {workload}}}\nrequire: {{{require}}}\n\
             prefer: {{{}}}\ninclude: [{include}]\n{more}",
            prefer.unwrap_or_default()
        )
    })
}

#[test]
fn any_choice_for_a_generated_query_verifies_and_rechecks_with_no_changes() {
    let world = World::made_up();
    let config =
        Config { cases: 48, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() };
    let saved = std::cell::Cell::new(0);
    let check = |query: String| {
        for candidate in recommend(world.library.on(TODAY), &world.query(&query), None).unwrap().ranked {
            let record = world.save(&query, &candidate.offering);
            assert_unchanged(&world, &record, &query);
            let result = verify(record.to_file().as_bytes(), None, Limits::NONE).unwrap();
            assert_eq!(result.status, Outcome::Verified, "{result:#?}");
            saved.set(saved.get() + 1);
        }
        Ok(())
    };
    TestRunner::new(config).run(&query(), check).unwrap();
    assert!(saved.get() > 25, "only {} decisions were saved", saved.get());
}
