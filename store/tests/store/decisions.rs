//! Decisions, the files that they share with revisions, and the order in which revisions were served.

use chrono::TimeDelta;
use sanderling_catalog::{File, Files, Revision, document::ascii_json};
use sanderling_store::Store;
use sanderling_store::decisions::Alert;
use sanderling_store::servings::Occasion::{self, Continued, Started, Switched};
use serde_json::json;
use sqlx::{AssertSqlSafe, Row};

use crate::format::{FORMAT_1, written};
use crate::{Database, at, on_both_engines};

on_both_engines!(
    a_file_is_stored_once_and_freed_with_its_last_holder,
    the_records_of_format_1_come_to_share_their_files_byte_for_byte,
    one_request_saves_one_decision_until_it_is_retired,
    retiring_or_deleting_ends_a_decisions_alerts_and_no_others,
    a_catalog_that_comes_back_is_served_again,
    replicas_that_disagree_add_nothing_until_the_newer_catalog_lapses
);

const NOW: &str = "2026-01-01T00:00:00Z";

/// Two long files, and one long overlay for each name.
fn files(overlays: &[&str]) -> Files {
    let file = |name: &str| File::new(name, format!("# {name} \"Zoë\" 🐦 \\\n").repeat(100));
    Files {
        index: None,
        offerings: vec![file("acme"), file("bolt")],
        overlays: overlays.iter().map(|name| file(name)).collect(),
    }
}

/// Laid out as the program writes one.
fn record(note: &str, files: &Files) -> String {
    ascii_json(&format!("{:#}\n", json!({"note": note, "catalog": files})))
}

async fn keep(store: &Store, digest: &str, files: &Files) {
    let revision = Revision { version: "v".into(), digest: digest.into(), overlays: Vec::new() };
    store.keep_revision(&revision, files, at(NOW)).await.unwrap();
}

/// Of documents, strings, and references to strings.
async fn counts(database: &Database) -> [i64; 3] {
    let count = ["documents", "shared_strings", "document_strings"]
        .map(|table| format!("(SELECT COUNT(*) FROM {table})"));
    let sql = AssertSqlSafe(format!("SELECT {}", count.join(", ")));
    let row = sqlx::query(sql).fetch_one(&mut database.connect().await).await.unwrap();
    [0, 1, 2].map(|column| row.get(column))
}

async fn a_file_is_stored_once_and_freed_with_its_last_holder(database: Database) {
    let store = database.open().await;
    keep(&store, "plain", &files(&[])).await;
    let [first, second] = [record("one", &files(&["ours", "own"])), record("two", &files(&["ours"]))];
    store.add_decision("first", at(NOW), &first, None).await.unwrap();
    store.add_decision("second", at(NOW), &second, None).await.unwrap();
    assert_eq!(counts(&database).await, [3, 4, 9]);
    assert_eq!(store.decision("first").await.unwrap(), Some(first));

    store.delete_decision("first").await.unwrap();
    assert_eq!(counts(&database).await, [2, 3, 5]);
    assert_eq!(store.decision("first").await.unwrap(), None);
    assert_eq!(store.decision("second").await.unwrap(), Some(second));
    store.delete_decision("second").await.unwrap();
    assert_eq!(counts(&database).await, [1, 2, 2]);
    assert_eq!(store.revision_files("plain").await.unwrap(), Some(files(&[])));
}

async fn the_records_of_format_1_come_to_share_their_files_byte_for_byte(database: Database) {
    let released = include_str!("../../../decisions/tests/decisions/releases/0.1.0-other-plan.json");
    let (whole, damaged) =
        (record("whole", &files(&["ours"])), format!("{{\"cut\": \"ë\\ë{}", "x".repeat(2000)));
    let records = [("whole", &*whole), ("damaged", &*damaged), ("empty", ""), ("released", released)];
    let mut rows = String::new();
    for (digest, record) in records {
        rows += &format!("INSERT INTO decisions VALUES ('{digest}', 0, '{}');", record.replace('\'', "''"));
    }
    for (digest, time, overlays) in [("b", 1, &[][..]), ("a", 2, &["ours"][..])] {
        rows += &format!(
            "INSERT INTO catalog_revisions VALUES ('{digest}', 'v', {time}, '{}');",
            json!(files(overlays))
        );
    }
    let store = written(&database, &FORMAT_1, &rows).await;
    for (digest, record) in records {
        assert_eq!(store.decision(digest).await.unwrap().unwrap(), record);
    }
    assert_eq!(store.revision_files("a").await.unwrap(), Some(files(&["ours"])));
    store.delete_decision("released").await.unwrap();
    assert_eq!(counts(&database).await, [5, 3, 8]);
    assert_eq!(served(&store, &[("b", Started, 0)]).await, "b");
    let unordered = store.revisions_before_servings().await.unwrap();
    assert_eq!(Vec::from_iter(unordered.iter().map(|old| &*old.digest)), ["b", "a"]);
}

async fn one_request_saves_one_decision_until_it_is_retired(database: Database) {
    let store = database.open().await;
    let add = async |digest| store.add_decision(digest, at(NOW), "{}", Some("click")).await.unwrap();
    let (one, other) = tokio::join!(add("first"), add("second"));
    assert_eq!((&one, store.decisions().await.unwrap().len()), (&other, 1));
    for now in [NOW, "2027-01-01T00:00:00Z"] {
        assert_eq!(store.retire_decision(&one, at(now)).await.unwrap(), Some(at(NOW)));
    }
    assert_eq!(add("third").await, "third");
}

async fn retiring_or_deleting_ends_a_decisions_alerts_and_no_others(database: Database) {
    let store = database.open().await;
    let raise = async |digest: &str, state| {
        let body = json!({"details": {"digest": digest, "note": r#""digest":"retired""#}}).to_string();
        let alert =
            Alert { subject: &format!("decision/{digest}"), state, version: 1, id: digest, body: &body };
        store.raise_alert("hook", alert, at(NOW)).await.unwrap()
    };
    for digest in ["retired", "deleted", "watched"] {
        store.add_decision(digest, at(NOW), "{}", None).await.unwrap();
        assert!(raise(digest, "broken").await);
    }
    store.retire_decision("retired", at(NOW)).await.unwrap();
    store.delete_decision("deleted").await.unwrap();
    assert!(!raise("retired", "overtaken").await && !raise("deleted", "overtaken").await);
    assert_eq!(Vec::from_iter(store.alert_states("hook").await.unwrap().into_keys()), ["decision/watched"]);
    assert_eq!(store.claim_delivery("hook", at(NOW), at(NOW)).await.unwrap().unwrap().id, "watched");
    assert!(store.decision("retired").await.unwrap().is_some());
}

/// The order of the catalogs, after replicas have said this at these seconds.
async fn served(store: &Store, notes: &[(&str, Occasion, i64)]) -> String {
    for &(digest, occasion, second) in notes {
        keep(store, digest, &Files::default()).await;
        store.note_serving(digest, occasion, at(NOW) + TimeDelta::seconds(second)).await.unwrap();
    }
    store.servings().await.unwrap().into_iter().map(|serving| serving.digest).collect()
}

async fn a_catalog_that_comes_back_is_served_again(database: Database) {
    let store = database.open().await;
    keep(&store, "w", &Files::default()).await;
    assert_eq!(store.revisions_before_servings().await.unwrap(), []);
    let reloads =
        [("a", Started, 0), ("a", Started, 1), ("b", Switched, 2), ("b", Switched, 3), ("a", Switched, 4)];
    assert_eq!(served(&store, &reloads).await, "aba");
    keep(&store, "x", &Files::default()).await;
    assert_eq!(served(&store, &[("a", Continued, 5), ("a", Started, 6), ("a", Started, 9000)]).await, "aba");
    let restarts =
        [("a", Continued, 9001), ("b", Started, 9002), ("b", Continued, 9003), ("a", Started, 9004)];
    assert_eq!(served(&store, &restarts).await, "ababa");
    assert_eq!(served(&store, &[("c", Switched, -9000)]).await, "ababac", "the clock was put back");
}

async fn replicas_that_disagree_add_nothing_until_the_newer_catalog_lapses(database: Database) {
    let store = database.open().await;
    let rolling = [
        ("a", Started, 0),
        ("b", Started, 10),
        ("a", Continued, 20),
        ("a", Started, 21),
        ("b", Continued, 40),
    ];
    assert_eq!(served(&store, &rolling).await, "ab");
    assert_eq!(served(&store, &[("b", Started, 41), ("a", Continued, 200)]).await, "ab");
    assert_eq!(served(&store, &[("a", Continued, 230)]).await, "aba");
}
