//! What a release has stored must open, and mean the same, in every later one.

use std::path::Path;

use sanderling_probes::{Finding, Ledger, Micros, ResourceKind, Sample, StopReason, Tag, Usage};
use sanderling_store::import::Results;
use sanderling_store::measurements::Selection;
use sanderling_store::{RunStatus, Store};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sqlx::{AssertSqlSafe, Connection, Executor};

use crate::{Database, at, on_both_engines};

on_both_engines!(
    a_store_of_format_1_reads_back_whole,
    an_earlier_store_gains_its_stop_reasons,
    of_earlier_entries_only_starts_at_providers_with_lifetimes_are_sure_to_end,
    imported_failures_get_the_same_blame_whether_stored_earlier_or_now,
    a_mock_in_a_store_of_format_1_is_kept_and_stops_counting
);

/// Each migration of format 1, with its SHA-256.
pub const FORMAT_1: [(&str, &str); 7] = [
    ("0001_samples.sql", "e7c9f1800d240eff41974b646c63c9897eae4f41af5438ee05dc5ffe84de6a30"),
    ("0002_ledger.sql", "c198b42a8ada152ba37996046b3376205d0d0fbbcacc91c30fa7c3301bb48091"),
    ("0010_series.sql", "7b522510f107f53877f4c48ad5d655e04326e9681b31823a80867833d2f613a2"),
    ("0020_catalog_revisions.sql", "762a1a04093c7e01e0495737f13803f1739d38848a4b3dcd30af09fc2439b9de"),
    ("0030_decisions.sql", "12b38c90672363668db6dcf82583489026694cae36652089cc31e50fe99a9a47"),
    ("0040_format_1.sql", "23fc65a78604c7c396a129e6f12046d279e0a671e422e8b388595a50774f9166"),
    ("0041_stalls.sql", "5556e31eb5d2c7e0f09ea0c24376c788528a569e586cd24de4d8e8f9b2fa6742"),
];

fn migration(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("migrations").join(name)).unwrap()
}

#[test]
fn released_migrations_never_change() {
    for (name, digest) in FORMAT_1 {
        assert_eq!(
            hex::encode(Sha256::digest(migration(name))),
            digest,
            "restore {name}, and add a migration"
        );
    }
}

/// Writes a store without today's code, and then opens it with that.
pub async fn written(database: &Database, migrations: &[(&str, &str)], rows: &str) -> Store {
    std::fs::write(database.folder.path().join("store.db"), "").unwrap();
    let mut script = String::from("CREATE TABLE sanderling_migrations (number BIGINT PRIMARY KEY);");
    for (name, _) in migrations {
        script += &format!("{}INSERT INTO sanderling_migrations VALUES ({});", migration(name), &name[..4]);
    }
    let mut connection = database.connect().await;
    connection.execute(AssertSqlSafe(script + rows)).await.unwrap();
    connection.close().await.unwrap();
    database.open().await
}

/// Later releases may add members, and may not lose or change any.
#[track_caller]
fn assert_has(found: &Value, expected: Value) {
    match expected {
        Value::Object(members) => members.into_iter().for_each(|(name, member)| {
            assert_has(found.get(&name).unwrap_or_else(|| panic!("no {name} in {found}")), member);
        }),
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "{found}");
            items.into_iter().enumerate().for_each(|(index, item)| assert_has(&found[index], item));
        }
        expected => assert_eq!(*found, expected),
    }
}

async fn a_store_of_format_1_reads_back_whole(database: Database) {
    let store = written(&database, &FORMAT_1, include_str!("format-1.sql")).await;
    assert_eq!((store.installation().as_str(), store.samples_revision().await.unwrap()), ("0badcafe", 7));
    samples_read_back(&store).await;
    ledger_reads_back(&store).await;
    runs_read_back(&store).await;
    records_read_back(&store).await;
}

async fn samples_read_back(store: &Store) {
    let whole = json!({
        "id": "whole", "publisher": null, "offering": "acme", "runtime": "vm", "started_at": "2026-01-01T00:00:00.250Z",
        "suite": "lifecycle", "mode": "burst", "concurrency": 2, "vantage": "Zoë's lab", "via": "proxy.example",
        "region": "eu", "image": "base", "size": {"vcpu": 0.5, "memory_mib": 512}, "connection": "warm",
        "probe_version": "1", "model": "small", "ok": true, "tti_ms": 8.0, "resumed_from": "memory",
        "stalled_ms": 0.5, "unsupported": ["egress"], "tokens": {"input": 3, "output": 4},
    });
    let steps = json!({
        "phases_ms": {
            "baseline": 1.5, "connect": 2.5, "create": 3.5, "first-exec": 4.5, "warm-exec": 5.5, "write": 6.5,
            "read": 7.5, "cpu-work": 8.5, "pause": 9.5, "resume": 10.5, "second-pause": 11.5, "second-resume": 12.5,
            "fork": 13.5, "snapshot": 14.5, "restore": 15.5, "destroy": 16.5,
        },
        "findings": [
            {"claim": "pause-keeps-files", "holds": true},
            {"claim": "pause-keeps-memory", "holds": true},
            {"claim": "fork-independent", "holds": false},
            {"claim": "size", "asked": {"memory_mib": 512}, "delivered": {"vcpu": 1.0}, "holds": true},
            {"claim": "cpu-work", "ms": 8.5},
            {"claim": "egress-blocked", "holds": true},
        ],
    });
    let failed = json!({
        "id": "failed", "ok": false, "tti_ms": null, "blame": "account", "connection": "new", "via": null,
        "error": {"phase": "first-exec", "kind": "no-credit", "message": "HTTP 402"},
    });
    let samples = json!(store.samples_of_run("stopped").await.unwrap());
    assert_has(&samples, json!([whole, failed]));
    assert_has(&samples[0], steps);

    let summaries = store.summaries(&Selection::default()).await.unwrap();
    let starts: Vec<_> = summaries.iter().filter(|summary| summary.operation.name() == "start").collect();
    let expected = json!([
        {"via": "proxy.example", "successes": 1, "at_once": 2, "includes_model_call": true},
        {"vantage": "lab", "attempts": 0, "excused": 1},
        {"offering": "bolt", "mode": "staggered", "publisher": {"name": "Someone", "url": "https://example.org"}},
    ]);
    assert_has(&json!(starts), expected);
    let finding = json!({
        "offering": "acme", "runtime": "vm", "found_at": "2026-01-01T00:00:00.250Z", "vantage": "lab",
        "via": "proxy.example", "sample": "whole", "claim": "fork-independent", "holds": false,
    });
    assert_has(&json!(store.latest_findings().await.unwrap()), json!([finding]));
}

async fn ledger_reads_back(store: &Store) {
    let [open] = &store.open_entries().await.unwrap()[..] else { panic!("one entry is open") };
    assert_eq!((open.kind, open.is_sample, open.charge), (ResourceKind::Snapshot, false, Micros(250)));
    assert_eq!(
        json!([open.tag.as_str(), open.target, open.run, open.id, open.host, open.driver, open.owner.0]),
        json!([
            "sl-0badcafe-6955ba4a-0000000001",
            "mine",
            "stopped",
            "snap-1",
            "bench",
            "e2b",
            "elsewhere/7/9"
        ])
    );
    assert_eq!(
        json!([open.site, open.attempts, open.last_error]),
        json!([{"E2B_API_URL": "proxy.example:8443"}, 2, "timeout: no answer"])
    );
    assert_eq!(
        [Some(open.opened_at), open.held_until, open.retry_at, open.expires_at, Some(open.tag.lease_end())],
        ["00:00:00", "00:01:00", "00:01:30", "01:00:00", "00:05:30"]
            .map(|time| Some(at(&format!("2026-01-01T{time}Z"))))
    );
    let closed = Tag::parse("sl-0badcafe-6955ba4a-0000000002").unwrap();
    assert_eq!(store.is_closed(&closed).await, Ok(Some(true)));
    assert_eq!(
        store.usage("mine", open.opened_at).await.unwrap(),
        Usage { today: Micros(14_050), this_month: Micros(14_050), samples_today: 1, open: 1 }
    );
}

async fn runs_read_back(store: &Store) {
    let stopped = json!({
        "id": "stopped", "target": "mine", "schedule": "hourly", "vantage": "lab", "suite": "lifecycle",
        "mode": "burst", "requested": 3, "started_at": "2026-01-01T00:00:00Z", "finished_at": "2026-01-01T00:00:06Z",
        "status": "stopped", "stop_reason": "daily-budget", "note": "it is spent",
    });
    let dead = json!({"id": "dead", "schedule": null, "status": "abandoned"});
    assert_has(&json!(store.runs(None, 9).await.unwrap()), json!([stopped, dead]));
    assert_eq!(store.last_slot("hourly", "lab").await.unwrap(), Some(at("2026-01-01T00:00:00Z")));
}

async fn records_read_back(store: &Store) {
    let revision =
        json!({"digest": "c0ffee", "version": "2026.1", "first_served_at": "2026-01-01T00:00:00Z"});
    assert_has(&json!(store.revisions().await.unwrap()), json!([revision]));
    assert_eq!(store.revisions_before_servings().await.unwrap(), store.revisions().await.unwrap());
    assert_eq!(store.servings().await.unwrap(), []);
    let files = json!({
        "index": {"name": "catalog.yaml", "text": "version: \"2026.1\"\n"},
        "offerings": [{"name": "acme.yaml", "text": "name: Acme\n"}], "overlays": [],
    });
    assert_has(&json!(store.revision_files("c0ffee").await.unwrap()), files);
    assert_eq!(store.decision("decade").await.unwrap().unwrap(), r#"{"format":1,"note":"Zoë"}"#);
    assert_eq!(store.alert_states("beef").await.unwrap()["teardown/mine"], "unconfirmed");
    let now = at("2026-01-02T00:00:00Z");
    let owed = store.claim_delivery("beef", now, now).await.unwrap().unwrap();
    assert_eq!(
        (&*owed.id, &*owed.body, owed.attempts),
        ("message-1", r#"{"event":"teardown.unconfirmed"}"#, 2)
    );
}

async fn an_earlier_store_gains_its_stop_reasons(database: Database) {
    let rows =
        "INSERT INTO probe_runs VALUES ('run', 'mine', NULL, 'lab', 'start', 'burst', 1, 0, 1, 'stopped',
        'the monthly budget of $1.00 does not cover $2.00 more: $0.00 is already reserved', 'someone', 0)";
    let run = written(&database, &FORMAT_1[..5], rows).await.run("run").await.unwrap().unwrap();
    assert_eq!((run.status, run.stop_reason), (RunStatus::Stopped, Some(StopReason::MonthlyBudget)));
}

async fn of_earlier_entries_only_starts_at_providers_with_lifetimes_are_sure_to_end(database: Database) {
    let mut rows = String::new();
    for (n, (suite, driver)) in
        [("start", "e2b"), ("start", "command"), ("lifecycle", "e2b")].iter().enumerate()
    {
        rows += &format!(
            "INSERT INTO probe_runs VALUES ('{n}', 'mine', NULL, 'lab', '{suite}', 'burst', 1, 0, 1, 'done', NULL, 'a', 0, NULL);
             INSERT INTO ledger (tag, kind, target, run, driver, opened_at, is_sample, charge, slots, owner, attempts)
             VALUES ('sl-0badcafe-6955ba4a-000000000{n}', 'sandbox', 'mine', '{n}', '{driver}', {n}, 1, 0, 1, 'a', 0);"
        );
    }
    let open = written(&database, &FORMAT_1, &rows).await.open_entries().await.unwrap();
    let read = open
        .into_iter()
        .map(|entry| (entry.lifetime.map(|time| time.as_secs()), entry.may_have_kin, entry.key));
    assert_eq!(read.collect::<Vec<_>>(), [(Some(300), false, None), (None, false, None), (None, true, None)]);
}

async fn a_mock_in_a_store_of_format_1_is_kept_and_stops_counting(database: Database) {
    let store = written(&database, &FORMAT_1, &include_str!("format-1.sql").replace("'acme'", "'e2b'")).await;
    let summaries = store.summaries(&Selection::default()).await.unwrap();
    assert!(summaries.iter().any(|summary| summary.via.is_some()));
    assert!(summaries.iter().all(|summary| summary.counts == summary.via.is_none()));
    assert_eq!(store.latest_findings().await.unwrap(), []);

    let long_before = at("2025-01-01T00:00:00Z");
    let mut real = Sample::new("real".into(), "run".into(), "e2b".into(), "lab".into(), long_before);
    (real.runtime, real.findings) = (Some("vm".into()), vec![Finding::ForkIndependent { holds: true }]);
    store.add_samples(&[real]).await.unwrap();
    assert_eq!(store.latest_findings().await.unwrap()[0].sample, "real");
}

async fn imported_failures_get_the_same_blame_whether_stored_earlier_or_now(database: Database) {
    use sanderling_probes::ErrorKind::{self, *};
    let cases = [
        ("Failed to fork sandbox pcz35m: Unauthorized", Some(BadCredentials)),
        ("Failed to create Vercel sandbox: Status code 400 is not ok", Some(BadRequest)),
        ("Command failed with exit code 127: Invalid or expired token", Some(BadCredentials)),
        ("getaddrinfo ENOTFOUND ctrl.example", Some(Unreachable)),
        (r#"{"code":403,"error":"no"}"#, Some(BadCredentials)),
        ("Namespace API error: 429 slow down", Some(RateLimited)),
        ("HTTP error! status: 402, or a bad request", Some(NoCredit)),
        ("HTTP error! status: 500, the registry said Unauthorized", None),
        ("UNAUTHENTICATED: token invalid", Some(BadCredentials)),
        ("401", Some(BadCredentials)),
        ("Create failed with status 422: invalid region", Some(BadRequest)),
        ("Status code 404 is not ok", None),
        ("Failed to start VM x400k1: Bad gateway", None),
        ("Request timed out after 400ms", None),
    ];
    let row = |id: &str, run: &str, publisher: &str, error: &str| {
        format!(
            "INSERT INTO samples (id, run, publisher, offering, started_at, suite, mode, concurrency, vantage, \
             connection, probe_version, ok, error, input_tokens, output_tokens) VALUES ('{id}', '{run}', \
             '{publisher}', 'acme', 0, 'start', 'sequential', 1, 'ci', 'warm', '1', 0, '{error}', 0, 0);"
        )
    };
    let rows =
        cases.iter().enumerate().map(|(at, case)| row(&format!("{at:02}"), "old", "ComputeSDK", case.0));
    let rows = rows.collect::<String>() + &row("other", "other", "Someone", "Unauthorized");
    let installation = "INSERT INTO installation VALUES (1, '0badcafe');";
    let store = written(&database, &FORMAT_1, &(rows + installation)).await;

    let iterations = cases.map(|(error, _)| json!({"ttiMs": 0, "error": error}));
    let results = json!([{"provider": "acme", "iterations": iterations}]);
    let file = database.folder.path().join("results.json");
    std::fs::write(&file, json!({"timestamp": "1970-01-01T00:00:01Z", "results": results}).to_string())
        .unwrap();
    store.import(Results::computesdk(&[file]).unwrap()).await.unwrap();

    for run in ["old", "computesdk:1000:sequential:acme"] {
        let samples = store.samples_of_run(run).await.unwrap().into_iter();
        let verdicts: Vec<_> = samples.map(|sample| (sample.error.unwrap().kind, sample.blame)).collect();
        assert_eq!(verdicts, cases.map(|(_, kind)| (kind, kind.map(ErrorKind::blame))), "{run}");
    }
    assert_eq!(store.samples_of_run("other").await.unwrap()[0].blame, None);
}
