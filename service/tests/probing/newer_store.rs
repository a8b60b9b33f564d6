//! A store written by a newer release is refused untouched.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use sqlx::{AnyConnection, Connection, Executor};

use crate::rig::*;

const COMMANDS: [&str; 8] = [
    "serve --listen 127.0.0.1:0",
    "recommend",
    "stats",
    "export",
    "decision list",
    "probe run e2b",
    "probe sweep",
    "store backup copy.db",
];

/// The connection is still open, so with a write-ahead log the change is only there.
async fn upgraded(rig: &Rig, first: &'static str) -> AnyConnection {
    rig.run("stats").await.expect(0);
    sqlx::any::install_default_drivers();
    let mut connection = AnyConnection::connect(&rig.database).await.unwrap();
    connection.execute(first).await.unwrap();
    connection.execute("INSERT INTO sanderling_migrations VALUES (9999)").await.unwrap();
    connection
}

/// Every file's bytes, but for the log's index: that is shared memory, which each reader marks.
fn files(folder: &Path) -> BTreeMap<OsString, Vec<u8>> {
    let read = |file: std::fs::DirEntry| match file.file_name() {
        name if name == "store.db-shm" => (name, Vec::new()),
        name => (name, std::fs::read(file.path()).unwrap()),
    };
    std::fs::read_dir(folder).unwrap().map(|file| read(file.unwrap())).collect()
}

async fn is_refused_untouched(rig: &Rig) {
    let before = files(rig.folder.path());
    for line in COMMANDS {
        rig.run(line).await.expect(1).says("written by a newer release");
        let after = files(rig.folder.path());
        assert!(after == before, "`{line}` left {:?} of {:?}, or changed one", after.keys(), before.keys());
    }
    assert!(rig.e2b.log().is_empty());
}

#[tokio::test]
async fn whatever_its_journal_mode() {
    for mode in ["PRAGMA journal_mode = WAL", "PRAGMA journal_mode = DELETE"] {
        let rig = Rig::new("").await;
        upgraded(&rig, mode).await.close().await.unwrap();
        is_refused_untouched(&rig).await;
    }
}

#[tokio::test]
async fn even_with_the_log_that_a_crash_leaves() {
    let (running, crashed) = (Rig::new("").await, Rig::new("").await);
    let _open = upgraded(&running, "PRAGMA journal_mode = WAL").await;
    for name in ["store.db", "store.db-wal", "store.db-shm"] {
        std::fs::copy(running.folder.path().join(name), crashed.folder.path().join(name)).unwrap();
    }
    is_refused_untouched(&crashed).await;
}
