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

/// Birch with a billing increment in dispute, which makes an hour cost $2 to $5.
fn with_disputed_increment(engine: &str) -> Value {
    let world = World::made_up().edited("birch", "increment: 1s", "increment: 1s or 2h");
    let mut record = json!(
        world.try_save(&QUERY.replace("budget: 500", "budget: 400, compliance: [soc2]"), None).unwrap()
    );
    record["engine"] = engine.into();
    record
}

/// A pointer into Birch's part of the answer.
fn of_birch(record: &Value, rest: &str) -> String {
    let ranked = record["answer"]["ranked"].as_array().unwrap();
    format!("/ranked/{}/{rest}", ranked.iter().position(|one| one["offering"] == "birch").unwrap())
}

#[test]
fn the_first_release_may_differ_in_what_the_order_of_claims_decided() {
    let gpus = "workload: {gpu: H100, gpu_count: 4}";
    let high = of_birch(&with_disputed_increment("0.1.0"), "bill/high");
    let edited = |engine| {
        [
            with(with_disputed_increment(engine), &[(&high, json!("450.00"))]),
            with(saved_by(engine, gpus), &[("/ranked/0/checks/0/status", json!("met"))]),
        ]
    };
    for result in edited("0.1.0").iter().map(verify_resealed) {
        assert_eq!((result.status, result.differences.len()), (Outcome::OtherEngine, 1), "{result:#?}");
        assert!(result.summary.contains("the order of claims"), "{result:#?}");
    }
    for record in ["0.2.0", "0.0.1", "unknown"].into_iter().flat_map(edited) {
        assert_status(&record, Outcome::NotReproduced);
    }
}

#[test]
fn a_dispute_excuses_nothing_else() {
    let record = with_disputed_increment("0.1.0");
    let narrower = (of_birch(&record, "bill/high"), json!("450.00"));
    for (rest, value) in [
        ("bill/total", "210.00"),
        ("bill/low", "1.00"),
        ("bill/lines/0/rate", "1"),
        ("isolation", "vm"),
        ("checks/0/status", "failed"),
        // Its SOC 2 is disputed too, but no release let the order of claims decide that.
        ("checks/1/status", "met"),
    ] {
        let edit = (&*of_birch(&record, rest), json!(value));
        assert_status(&with(record.clone(), std::slice::from_ref(&edit)), Outcome::NotReproduced);
        assert_status(
            &with(record.clone(), &[edit, (&narrower.0, narrower.1.clone())]),
            Outcome::NotReproduced,
        );
    }
    let mut without_birch = record.clone();
    without_birch["answer"]["ranked"].as_array_mut().unwrap().retain(|one| one["offering"] != "birch");
    assert_status(&without_birch, Outcome::NotReproduced);

    let plain = saved_by("0.1.0", QUERY);
    // Birch's price is in dispute, and Dogwood's count of GPUs, which were not asked for.
    for edit in [("/ranked/2/bill/high", json!("240.00")), ("/excluded/0/checks/0/status", json!("met"))] {
        assert_status(&with(plain.clone(), &[edit]), Outcome::NotReproduced);
    }
}

#[test]
fn no_edit_to_a_first_release_record_of_the_built_in_catalog_is_excused() {
    let query = "require: {budget: 150, compliance: [soc2]}";
    let mut record = json!(World::of(sanderling_catalog::Files::built_in()).try_save(query, None).unwrap());
    record["engine"] = "0.1.0".into();
    let ranked = record["answer"]["ranked"].as_array().unwrap().len();
    assert!(ranked > 1);
    for index in 0..ranked {
        for (rest, value) in [("plan", "ghost"), ("bill/low", "0.01"), ("checks/0/status", "failed")] {
            assert_status(
                &with(record.clone(), &[(&format!("/ranked/{index}/{rest}"), json!(value))]),
                Outcome::NotReproduced,
            );
        }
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
