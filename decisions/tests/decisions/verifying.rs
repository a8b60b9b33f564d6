use sanderling_decisions::{Error, Outcome, Record};
use serde_json::{Value, json};

use crate::{World, resealed, reword, verify_resealed};

/// It ranks cedar ($50), alder ($115) and birch ($200 to $250), and excludes dogwood.
const QUERY: &str = "workload: {sessions: 100, duration: 1h}\nrequire: {isolation: microvm, budget: 500}";

fn saved_by(engine: &str, query: &str) -> Value {
    let mut record = json!(World::made_up().try_save(query, None).unwrap());
    record["engine"] = engine.into();
    record
}

/// `edits` are JSON pointers into the answer, with their new values.
fn with(mut record: Value, edits: &[(&str, Value)]) -> Value {
    for (pointer, value) in edits {
        *record["answer"].pointer_mut(pointer).unwrap() = value.clone();
    }
    record
}

#[track_caller]
fn assert_status(record: &Value, status: Outcome) {
    let result = verify_resealed(record);
    assert_eq!((result.status, result.ok), (status, status != Outcome::NotReproduced), "{result:#?}");
}

#[test]
fn other_words_verify_whatever_the_engine() {
    for engine in [env!("CARGO_PKG_VERSION"), "0.1.0", "999.0.0"] {
        let mut record = saved_by(engine, QUERY);
        reword(&mut record);
        assert_status(&record, Outcome::Verified);
    }
}

#[test]
fn each_figure_that_differs_is_named() {
    let record = saved_by(env!("CARGO_PKG_VERSION"), QUERY);
    for (pointer, value, expected) in [
        ("/ranked/1/plan", "free", "alder: plan: saved free, computed pro"),
        ("/ranked/1/verdict", "unproven", "alder: verdict: saved unproven, computed meets"),
        ("/ranked/1/checks/0/status", "failed", "alder: checks.isolation: saved failed, computed met"),
        ("/ranked/1/bill/total", "114.99", "alder: bill.total: saved $114.99, computed $115.00"),
        ("/ranked/2/bill/high", "210.00", "birch: bill.high: saved $210.00, computed $250.00"),
        ("/ranked/0/bill/lines/0/rate", "0.4", "cedar: bill.lines[0].rate: saved $0.40, computed $0.50"),
        ("/ranked/0/bill/lines/0/amount", "-1", "cedar: bill.lines[0].amount: saved -$1.00, computed $50.00"),
        (
            "/excluded/0/checks/0/status",
            "unproven",
            "dogwood: checks.isolation: saved unproven, computed failed",
        ),
        (
            "/explanation/near_misses/0/low",
            "1",
            "dogwood: explanation.near_misses.low: saved $1.00, computed $300.00",
        ),
    ] {
        let result = verify_resealed(&with(record.clone(), &[(pointer, value.into())]));
        assert_eq!((result.status, result.differences), (Outcome::NotReproduced, vec![expected.to_owned()]));
    }

    let mut swapped = record.clone();
    swapped["answer"]["ranked"].as_array_mut().unwrap().swap(1, 2);
    let expected = ["birch: position: saved 2, computed 3", "alder: position: saved 3, computed 2"];
    assert_eq!(verify_resealed(&swapped).differences, expected);

    let mut shorter = record;
    shorter["answer"]["excluded"] = json!([]);
    assert!(
        verify_resealed(&shorter)
            .differences
            .contains(&"dogwood: verdict: saved none, computed excluded".to_owned())
    );
}

#[test]
fn only_a_later_release_may_have_any_other_figures() {
    let own = env!("CARGO_PKG_VERSION");
    let cheaper = |engine: &str| with(saved_by(engine, QUERY), &[("/ranked/1/bill/total", json!("1.00"))]);
    for engine in [own, &format!("{own}+patched"), "0.1.0", "0.1.0-rc.1", "0.0.1", "v999", "999", ""] {
        assert_status(&cheaper(engine), Outcome::NotReproduced);
    }
    let result = verify_resealed(&cheaper("999.0.0"));
    assert_eq!((result.status, result.ok), (Outcome::OtherEngine, true));
    assert_eq!(result.differences, ["alder: bill.total: saved $1.00, computed $115.00"]);
}

#[test]
fn the_first_release_may_differ_where_claims_are_in_dispute() {
    let gpus = "workload: {gpu: H100, gpu_count: 4}";
    for (query, edit) in [
        (QUERY, ("/ranked/2/bill/low", json!("190.00"))),
        (QUERY, ("/ranked/2/checks/1/status", json!("unproven"))),
        (gpus, ("/ranked/0/checks/0/status", json!("failed"))),
    ] {
        let edited = |engine| with(saved_by(engine, query), std::slice::from_ref(&edit));
        let result = verify_resealed(&edited("0.1.0"));
        assert_eq!((result.status, result.differences.len()), (Outcome::OtherEngine, 1), "{result:#?}");
        assert!(result.summary.contains("the order of claims"), "{result:#?}");
        for engine in ["0.2.0", "0.0.1", "unknown"] {
            assert_status(&edited(engine), Outcome::NotReproduced);
        }
    }
}

#[test]
fn a_dispute_excuses_nothing_else() {
    let record = saved_by("0.1.0", QUERY);
    let bound = ("/ranked/2/bill/low", json!("190.00"));
    for edits in [
        // Birch's price is in dispute, which moves neither its total nor a check that is settled.
        vec![bound.clone(), ("/ranked/2/bill/total", json!("190.00"))],
        vec![("/ranked/2/checks/0/status", json!("failed"))],
        // Nothing of Alder's is in dispute, and no amount of Cedar's.
        vec![bound.clone(), ("/ranked/1/bill/low", json!("1.00"))],
        vec![("/ranked/0/checks/0/status", json!("unproven"))],
        // Dogwood's dispute is about GPUs, and none was asked for.
        vec![("/excluded/0/checks/0/status", json!("met"))],
    ] {
        assert_status(&with(record.clone(), &edits), Outcome::NotReproduced);
    }
    let mut swapped = with(record, &[bound]);
    swapped["answer"]["ranked"].as_array_mut().unwrap().swap(0, 1);
    assert_status(&swapped, Outcome::NotReproduced);
}

#[test]
fn a_record_that_cannot_be_recomputed_passes_only_if_a_later_release_saved_it() {
    for (pointer, value) in [
        ("/catalog/offerings/0/text", "not: [a catalog"),
        ("/query/workload", "large"),
        ("/answer/ranked/0/verdict", "doubtful"),
        ("/chosen", "dogwood"),
    ] {
        for (engine, status) in [("0.1.0", Outcome::NotReproduced), ("999.0.0", Outcome::OtherEngine)] {
            let mut record = saved_by(engine, QUERY);
            *record.pointer_mut(pointer).unwrap() = value.into();
            assert_status(&record, status);
        }
    }
}

#[test]
fn an_answer_of_a_later_release_opens_if_it_only_adds_fields() {
    let mut record = saved_by("999.0.0", QUERY);
    record["answer"]["ranked"][0]["novelty"] = 7.into();
    assert_status(&record, Outcome::Verified);
    let later = Record::read(&resealed(with(record, &[("/ranked/0/verdict", json!("doubtful"))]))).unwrap();
    assert!(matches!(later.overview(), Err(Error::LaterAnswer(engine)) if engine == "999.0.0"));
}

#[test]
fn the_largest_and_smallest_amounts_read_back() {
    for workload in ["sessions: 1000000000, duration: 20h", "sessions: 7, duration: 1ms", "sessions: 0"] {
        let query = format!("workload: {{{workload}}}\nincumbent: alder");
        assert_status(&saved_by(env!("CARGO_PKG_VERSION"), &query), Outcome::Verified);
    }
}
