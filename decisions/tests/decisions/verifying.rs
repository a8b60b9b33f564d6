use sanderling_decisions::{Error, Outcome, Record};
use serde_json::{Value, json};

use crate::{World, resealed, reword, verify_resealed};

/// It ranks cedar ($50), alder ($115) and birch ($200 to $250), and excludes dogwood.
const QUERY: &str = "workload: {sessions: 100, duration: 1h}\nrequire: {isolation: microvm, budget: 500}\nrisk: {accept: [incident]}";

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
        ("/as_of", "2020-01-01", "answer: as_of: saved 2020-01-01, computed 2026-12-31"),
        ("/load/hours", "7", "answer: load.hours: saved 7, computed 100"),
        ("/ranked/1/isolation", "vm", "alder: isolation: saved vm, computed microvm"),
        ("/ranked/2/bill/sizes/0", "64 vCPU, 4 GiB", "birch: bill.sizes: saved 64, computed 2"),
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
fn the_advice_and_its_figures_are_compared() {
    let world = World::made_up().edited(
        "cedar",
        "increment: 1s @docs",
        "increment: 1s @docs\n  create_rate: 5 per second @docs",
    );
    let query = "workload: {sessions: 100, duration: 1h, idle: 1h, burst: 50}\nincumbent: birch\ninclude: [alder, birch, cedar]";
    let record = json!(world.try_save(query, None).unwrap());
    assert_status(&record, Outcome::Verified);
    let ranked = record["answer"]["ranked"].as_array().unwrap();
    let of = |id: &str, rest: &str| {
        format!("/ranked/{}/{rest}", ranked.iter().position(|one| one["offering"] == id).unwrap())
    };
    for (pointer, value, name) in [
        ("/advice/offering".to_owned(), json!("alder"), "answer: advice.offering"),
        (of("alder", "concerns"), json!([]), "alder: concerns: saved none, computed incident"),
        (of("cedar", "queue/least_seconds"), json!(1), "cedar: queue.least_seconds"),
        (of("cedar", "bill/idle"), json!("1"), "cedar: bill.idle: saved $1.00, computed $50.00"),
        ("/explanation/incumbent/action".to_owned(), json!("stay"), "action: saved stay, computed move"),
        ("/explanation/incumbent/moves/0/saving_low".to_owned(), json!("1"), "moves.saving_low"),
        ("/explanation/incumbent/moves/0/saving_high".to_owned(), json!("1"), "moves.saving_high"),
    ] {
        let result = verify_resealed(&with(record.clone(), &[(&pointer, value)]));
        assert!(!result.ok && matches!(&*result.differences, [only] if only.contains(name)), "{result:#?}");
    }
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
