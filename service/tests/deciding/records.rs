use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    fixtures::{ACME, home, in_store, save, sqlite, starts, with_flags},
    support::{Home, repository},
};

/// Written by the first release that had decisions, and relabelled as engine 0.0.1. Never regenerate it.
pub const FORMAT_1: &str = include_str!("fixtures/format-1.json");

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
    assert_eq!(
        result["differences"],
        json!([r#"answer.ranked[0].bill.total: saved "1.00", recomputed "100.00""#])
    );

    cheaper["engine"] = "0.0.1".into();
    let (code, result) = verify(resealed(cheaper.clone()), &[]);
    assert_eq!((code, &result["status"]), (Some(0), &json!("other_engine")));
    assert!(result["summary"].as_str().unwrap().contains("engine version 0.0.1"));
    assert_eq!(verify(resealed(cheaper), &["--digest", record["digest"].as_str().unwrap()]).0, Some(3));
}

#[test]
fn the_first_format_stays_readable() {
    let home = home();
    home.write("old.json", FORMAT_1);
    assert_eq!(verify(FORMAT_1, &[]).0, Some(0));
    let shown = home.ok(&["decision", "show", "old.json"]);
    for expected in [ACME, "$100.00", "Bölt | =1+1", "Zoë"] {
        assert!(shown.contains(expected), "{expected} is not in {shown}");
    }
    assert_eq!(home.json(&with_flags(&["decision", "recheck", "old.json"]))["status"], "holds");

    // As if a later release had changed the answer's types.
    let mut record: Value = serde_json::from_str(FORMAT_1).unwrap();
    record["answer"]["explanation"] = 7.into();
    home.write("odd.json", resealed(record));
    let shown = home.ok(&["decision", "show", "odd.json"]);
    assert!(shown.contains("Another release saved") && shown.contains("$200.00"), "{shown}");
}

/// Each release leaves a record in `fixtures/engines`. If the answer changes and the version does not, the
/// records that users hold are called forged.
#[test]
fn the_records_of_every_release_still_open_and_verify() {
    let folder = repository().join("service/tests/deciding/fixtures/engines");
    let own = folder.join(concat!(env!("CARGO_PKG_VERSION"), ".json"));
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() && !own.exists() {
        std::fs::write(&own, serde_json::from_str::<Value>(&exported()).unwrap().to_string() + "\n").unwrap();
    }
    assert!(own.exists(), "add this version's record with `UPDATE_SNAPSHOTS=1 cargo test --test deciding`");
    for entry in std::fs::read_dir(folder).unwrap() {
        let (home, file) = (Home::new(), std::fs::read(entry.unwrap().path()).unwrap());
        let (code, result) = verify(&file, &[]);
        assert_eq!(code, Some(0), "answers have changed, so raise the version: {result}");
        assert!(!result["summary"].as_str().unwrap().contains("cannot use its inputs"), "{result}");
        home.write("old.json", file);
        let shown = home.ok(&["decision", "show", "old.json"]);
        assert!(!shown.contains("Another release saved"), "give an answer's new fields a default");
    }
}

#[test]
fn a_later_engine_says_whether_the_figures_differ() {
    let mut record: Value = serde_json::from_str(&exported()).unwrap();
    record["engine"] = "0.0.1".into();
    for candidate in record["answer"]["ranked"].as_array_mut().unwrap() {
        for field in
            ["class", "region", "isolation", "preferences", "score", "timings", "start", "wait", "warnings"]
        {
            candidate.as_object_mut().unwrap().remove(field).unwrap();
        }
        candidate["checks"][0]["offered"] = "other words".into();
    }
    let (code, result) = verify(resealed(record.clone()), &[]);
    assert_eq!((code, &result["status"]), (Some(0), &json!("other_engine")));
    assert!(
        result["summary"].as_str().unwrap().contains("the same ranking, checks and monthly costs"),
        "{result}"
    );

    record["answer"]["ranked"][1]["bill"]["low"] = "1.00".into();
    let (_, result) = verify(resealed(record), &[]);
    assert!(
        result["summary"].as_str().unwrap().contains("another ranking, check or monthly cost"),
        "{result}"
    );
    assert!(result["differences"].to_string().contains("ranked[1].bill.low"), "{result}");
}

#[test]
fn what_is_not_a_record_is_named() {
    let newer = FORMAT_1.replacen("\"format\":1", "\"format\":2", 1);
    let cut = &FORMAT_1.as_bytes()[..500];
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
        store.add_decision("dead", chrono::Utc::now(), &edited).await.unwrap()
    });
    let list = home.json(&with_flags(&["decision", "list"]));
    assert_eq!((&list["decisions"][0]["id"], &list["decisions"][0]["rank"]), (&json!(id), &json!(2)));
    assert_eq!(list["unreadable"][0]["id"], "dead");
    for command in ["show", "recheck", "export"] {
        assert_eq!(home.run(&with_flags(&["decision", command, "dead"])).code, Some(3));
    }
}
