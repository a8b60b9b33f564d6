//! The backup and restore of `docs/store.md`, step by step.

use std::os::unix::fs::PermissionsExt;

use sanderling_standins::frame::{Fault, Op, Refusal};
use serde_json::{Value, json};
use tokio::process::Command;

use crate::rig::*;

const CONFIG: &str = "timeouts: {teardown: 1s, grace: 1s}\nschedules: []";

/// Leaves samples, a decision, a catalog revision and one open entry, and gives the decision's id.
async fn use_it(rig: &Rig) -> String {
    rig.run("probe run e2b --samples 5").await.expect(0);
    rig.e2b.inject(Op::Destroy, Fault::Refuse(Refusal::WrongKey), usize::MAX);
    rig.run("probe run e2b --samples 1").await.expect(1);
    rig.e2b.heal();
    rig.json("decision save", 0).await["id"].as_str().unwrap().to_owned()
}

async fn contents(rig: &Rig, decision: &str) -> Value {
    let store = rig.store().await;
    let contents = json!({
        "samples": samples(&store).await,
        "runs": runs(&store).await,
        "open": format!("{:?}", store.open_entries().await.unwrap()),
        "usage": store.usage("e2b", runs(&store).await[0].started_at).await.unwrap(),
        "revisions": store.revisions().await.unwrap(),
        "decision": rig.json(&format!("decision show {decision}"), 0).await,
    });
    store.close().await;
    assert_eq!(["samples", "revisions"].map(|list| contents[list].as_array().unwrap().len()), [6, 1]);
    contents
}

async fn is_restored(rig: &Rig, decision: &str, before: Value) {
    assert_eq!(contents(rig, decision).await, before);
    rig.run(&format!("decision verify {decision}")).await.expect(0);
    assert_eq!(rig.e2b.leftovers().len(), 1);
    rig.run("probe sweep e2b").await.expect(0).says("confirmed gone");
    assert!(rig.e2b.leftovers().is_empty());
}

#[tokio::test]
async fn sqlite_comes_back_whole() {
    let rig = Rig::new(CONFIG).await;
    let path = |name: &str| rig.folder.path().join(name);
    let decision = use_it(&rig).await;
    let before = contents(&rig, &decision).await;
    rig.run("store backup Zoë's?.db").await.expect(0).says("Backed up the store");
    assert_eq!(path("Zoë's?.db").metadata().unwrap().permissions().mode() & 0o777, 0o600);

    rig.run("decision save --sessions 7").await.expect(0);
    for side_file in ["store.db-wal", "store.db-shm"] {
        let _ = std::fs::remove_file(path(side_file));
    }
    std::fs::copy(path("Zoë's?.db"), path("store.db")).unwrap();
    assert_eq!(rig.json("decision list", 0).await["decisions"].as_array().unwrap().len(), 1);
    is_restored(&rig, &decision, before).await;
}

#[tokio::test]
async fn a_backup_is_consistent_while_the_service_writes() {
    let schedule = "schedules: [{target: e2b, every: 1h, samples: 1000}]";
    let mut rig = Rig::new(&format!("targets: {{e2b: {{budget: {{daily: $99}}}}}}\n{schedule}")).await;
    rig.e2b.delay(Op::Exec, std::time::Duration::from_millis(50));
    let server = rig.serve().await;
    until(async || (rig.e2b.history().len() > 5).then_some(())).await;
    rig.run("store backup copy.db").await.expect(0);
    server.stop().await;

    rig.database = format!("sqlite://{}/copy.db", rig.folder.path().display());
    let copy = rig.store().await;
    let run = runs(&copy).await.remove(0);
    let entries = copy.usage("e2b", run.started_at).await.unwrap().samples_today as usize;
    // Each sample is committed before the next entry is, and all of it was still in the log.
    let samples = samples(&copy).await.len();
    assert!(run.finished_at.is_none() && samples >= 5 && (samples..=samples + 1).contains(&entries));
}

#[tokio::test]
async fn a_backup_replaces_nothing_and_makes_no_store() {
    let rig = Rig::new("").await;
    let names = || std::fs::read_dir(&rig.folder).unwrap().count();
    rig.run("store backup copy.db").await.expect(1).says("cannot open the store");
    assert_eq!(names(), 1);
    rig.run("stats").await.expect(0);
    let store = std::fs::read(rig.folder.path().join("store.db")).unwrap();
    for (line, words) in [
        ("store backup store.db", "it exists"),
        ("store backup sanderling.yaml", "it exists"),
        ("store backup missing/copy.db", "missing/copy.db"),
        ("store backup copy.db --database sqlite://sanderling.yaml", "not a Sanderling store"),
        ("store backup copy.db --database postgres://me:hunter2@db.invalid/store", "pg_dump"),
    ] {
        assert!(!rig.run(line).await.expect(1).says(words).stderr.contains("hunter2"));
    }
    assert!(names() == 2 && std::fs::read(rig.folder.path().join("store.db")).unwrap() == store);
}

#[tokio::test]
#[ignore = "needs PostgreSQL at SANDERLING_TEST_POSTGRES"]
async fn postgres_comes_back_whole() {
    let (mut rig, empty) = (Rig::on_postgres(CONFIG).await, Rig::on_postgres("").await);
    let decision = use_it(&rig).await;
    let before = contents(&rig, &decision).await;
    let dump = rig.folder.path().join("backup.dump").display().to_string();
    for line in [
        &["pg_dump", "--format", "custom", "--file", &dump, &rig.database][..],
        &["pg_restore", "--no-owner", "--single-transaction", "--dbname", &empty.database, &dump],
    ] {
        assert!(Command::new(line[0]).args(&line[1..]).status().await.unwrap().success());
    }
    rig.database = empty.database;
    is_restored(&rig, &decision, before).await;
}
