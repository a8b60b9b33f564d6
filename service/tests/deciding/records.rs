use sanderling_probes::Finding;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    fixtures::{ACME, home, in_store, save, sqlite, starts, with_flags},
    support::Home,
};

/// Written by release 0.1.0. Never regenerate it.
pub const FIRST_RELEASE: &str = include_str!("fixtures/engines/0.1.0.json");

/// A record made from measurements, findings, an overlay and weights.
fn exported() -> String {
    let home = home();
    in_store(&sqlite(&home), async |store| store.add_samples(&starts("run", 30, 400.0)).await.unwrap());
    let overlay = home.write("private/rates.yaml", "offerings: {bolt: {facts: {soc2: yes}}}");
    let more = ["--weights", "start=1,cost=3", "--features", "fork", "--overlay", overlay.to_str().unwrap()];
    let id = save(&home, &[&more[..], &["--note", "Agreed\u{a0}by Zoë 🐦"]].concat());
    home.ok(&with_flags(&["decision", "export", &id[..6]]))
}

/// Verifies on a machine that has never seen the decision.
fn verify(file: impl AsRef<[u8]>, more: &[&str]) -> (Option<i32>, Value) {
    let elsewhere = Home::new();
    elsewhere.write("decision.json", file);
    let ran = elsewhere.run(&[&["decision", "verify", "decision.json", "--format", "json"], more].concat());
    assert!(!elsewhere.path(".local").exists(), "a file needs no store");
    (ran.code, serde_json::from_str(&ran.out).unwrap_or(Value::String(ran.err)))
}

/// The digest as the manual defines it.
pub fn resealed(mut record: Value) -> String {
    fn whole(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(whole),
            Value::Object(fields) => fields.values_mut().for_each(whole),
            _ if value.as_f64().is_some_and(|n| n.fract() == 0.0) => {
                *value = json!(value.as_f64().unwrap() as i64)
            }
            _ => {}
        }
    }
    record.as_object_mut().unwrap().remove("digest");
    record.sort_all_objects();
    whole(&mut record);
    record["digest"] = hex::encode(Sha256::digest(record.to_string())).into();
    record.to_string()
}

#[test]
fn a_record_verifies_elsewhere_however_it_was_saved() {
    let file = exported();
    let record: Value = serde_json::from_str(&file).unwrap();
    assert_eq!(record["summaries"][0]["successes"], 30);
    assert_eq!(record["findings"][0]["claim"], "fork-independent");
    assert!(file.is_ascii() && record["note"] == "Agreed\u{a0}by Zoë 🐦");
    assert!(!file.contains("private/"), "the record names a folder");
    let utf16 = [0xfeff].into_iter().chain(file.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 5] = [
        file.clone().into(),
        format!("\u{feff}{}", file.replace('\n', "\r\n")).into(),
        record.to_string().into(),
        resealed(record.clone()).into(),
        utf16,
    ];
    for variant in variants {
        let (code, result) = verify(variant, &["--digest", record["digest"].as_str().unwrap()]);
        assert_eq!((code, &result["status"]), (Some(0), &json!("verified")), "{result}");
    }
}

#[test]
fn any_edit_is_detected() {
    let file = exported();
    let record: Value = serde_json::from_str(&file).unwrap();
    let mut edits = vec![
        file.replacen("\"note\":", "\"note\": \"Refused\", \"note\":", 1),
        file.replacen("{", "{\"approved\": true,", 1),
        file.replace("$2.00 per hour", "$2.01 per hour"),
        file.replacen("\"successes\": 30", "\"successes\": 29", 1),
    ];
    for key in record.as_object().unwrap().keys().filter(|key| *key != "format") {
        let mut edited = record.clone();
        edited[key] = "0".into();
        edits.push(edited.to_string());
    }
    for edited in edits {
        assert_ne!(edited, file);
        let (code, result) = verify(edited, &[]);
        assert_eq!((code, &result["status"]), (Some(3), &json!("edited")), "{result}");
    }
}

#[test]
fn a_new_digest_does_not_hide_an_edit() {
    let record: Value = serde_json::from_str(&exported()).unwrap();
    let mut cheaper = record.clone();
    cheaper["answer"]["ranked"][0]["bill"]["total"] = "1.00".into();
    let (code, result) = verify(resealed(cheaper.clone()), &[]);
    assert_eq!((code, &result["status"]), (Some(3), &json!("not_reproduced")));
    assert_eq!(result["differences"], json!(["acme: bill.total: saved $1.00, computed $100.00"]));

    cheaper["engine"] = "999.0.0".into();
    let (code, result) = verify(resealed(cheaper.clone()), &[]);
    assert_eq!((code, &result["status"]), (Some(0), &json!("other_engine")));
    assert!(result["summary"].as_str().unwrap().contains("Sanderling 999.0.0"));
    assert_eq!(result["differences"], json!(["acme: bill.total: saved $1.00, computed $100.00"]));
    assert_eq!(verify(resealed(cheaper), &["--digest", record["digest"].as_str().unwrap()]).0, Some(3));
}

#[test]
fn a_record_of_the_first_release_opens_verifies_and_rechecks() {
    let (code, result) = verify(FIRST_RELEASE, &[]);
    assert_eq!((code, &result["status"]), (Some(0), &json!("other_engine")), "{result}");
    assert_eq!(result["differences"], json!(["answer: load.peak_concurrency: saved 20, computed 2"]));

    let home = home();
    let record: Value = serde_json::from_str(FIRST_RELEASE).unwrap();
    let digest = record["digest"].as_str().unwrap();
    in_store(&sqlite(&home), async |store| {
        store.add_decision(digest, chrono::Utc::now(), FIRST_RELEASE, None).await.unwrap()
    });
    let run = |command| home.ok(&with_flags(&["decision", command, digest]));
    let shown = run("show");
    for expected in [ACME, "$100.00", "bolt", "Zoë", "Required: microvm isolation"] {
        assert!(shown.contains(expected), "{expected} is not in {shown}");
    }
    assert!(run("recheck").contains("nothing moved"));
    assert_eq!(run("export"), FIRST_RELEASE);
    assert_eq!(home.json(&with_flags(&["decision", "show", digest]))["answer"], record["answer"]);
}

/// The probes name their tests, and the `decisions` crate knows which fact each name settles.
#[test]
fn every_finding_that_settles_a_fact_reaches_the_saved_answer() {
    let home = home();
    let mut samples = starts("run", 1, 400.0);
    samples[0].findings = vec![
        Finding::PauseKeepsFiles { holds: true },
        Finding::PauseKeepsMemory { holds: true },
        Finding::ForkIndependent { holds: true },
        Finding::EgressBlocked { holds: true },
        Finding::Size { asked: Default::default(), delivered: Default::default(), holds: Some(true) },
        Finding::CpuWork { ms: 12.5 },
    ];
    in_store(&sqlite(&home), async |store| store.add_samples(&samples).await.unwrap());
    home.write(
        "query.yaml",
        "require: {keeps: memory, features: [fork, egress_block, size_delivered]}\nprefer: {keeps: disk}",
    );
    let record = home.ok(&with_flags(&["decision", "export", &save(&home, &["--choose", "acme"])]));
    assert_eq!(verify(&record, &[]).1["status"], "verified");
    let record: Value = serde_json::from_str(&record).unwrap();
    assert_eq!(record["findings"].as_array().unwrap().len(), 6);
    let acme = &record["answer"]["ranked"][0];
    let checks = ["checks", "preferences"].into_iter().flat_map(|list| acme[list].as_array().unwrap());
    let probed = checks.filter(|check| check["evidence"].to_string().contains("acme/probe-"));
    assert_eq!(probed.count(), 5, "{acme:#}");
}

#[test]
fn what_is_not_a_record_is_named() {
    let newer = FIRST_RELEASE.replacen("\"format\":1", "\"format\":4", 1);
    let cut = &FIRST_RELEASE.as_bytes()[..500];
    for (file, why) in
        [(newer.as_bytes(), "upgrade"), (cut, "EOF"), (b"[]", "lacks `format`"), (b"", "not a decision")]
    {
        let (code, message) = verify(file, &[]);
        assert!(code == Some(2) && message.as_str().unwrap().contains(why), "{message}");
    }
    assert_eq!(Home::new().run(&["decision", "show", "abc123"]).code, Some(2));
}

#[test]
fn an_excluded_offering_cannot_be_chosen() {
    let home = home();
    for (flags, why) in [
        (["--choose", "crate"], "excludes Crate's {{box}}"),
        (["--choose", "acne"], "acme"),
        (["--budget", "1"], "excludes every offering"),
    ] {
        let ran = home.run(&with_flags(&[&["decision", "save", "query.yaml"], &flags[..]].concat()));
        assert!(ran.code == Some(2) && ran.err.contains(why), "{ran:?}");
    }
    let ran = home.run(&with_flags(&["decision", "save", "query.yaml", "--out", "missing/decision.json"]));
    assert_eq!(ran.code, Some(1));
    assert!(home.ok(&with_flags(&["decision", "list"])).contains("No decision is saved"));
}

#[test]
fn a_damaged_record_does_not_hide_the_others() {
    let home = home();
    let id = save(&home, &["--choose", "bolt", "--out", "decision.json"]);
    let edited = std::fs::read_to_string(home.path("decision.json")).unwrap().replace("200.00", "20.00");
    in_store(&sqlite(&home), async |store| {
        store.add_decision("dead", chrono::Utc::now(), &edited, None).await.unwrap()
    });
    let list = home.json(&with_flags(&["decision", "list"]));
    assert_eq!((&list["decisions"][0]["id"], &list["decisions"][0]["rank"]), (&json!(id), &json!(2)));
    assert_eq!(list["unreadable"][0]["id"], "dead");
    for command in ["show", "recheck", "export"] {
        assert_eq!(home.run(&with_flags(&["decision", command, "dead"])).code, Some(3));
    }
}
