//! The default vantage of a SQLite store, and what an upgrade keeps.

use chrono::{TimeDelta, Utc};
use sanderling_store::Store;
use sqlx::{AssertSqlSafe, Connection, Executor};

use crate::Database;

/// A store of format 1, whose newest run had `--vantage vpn` on the host `second`.
async fn upgraded(database: &Database) -> Store {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations")).unwrap();
    let mut files = Vec::from_iter(files.map(|file| file.unwrap()));
    files.sort_by_key(|file| file.file_name());
    let mut script = String::from("CREATE TABLE sanderling_migrations (number BIGINT PRIMARY KEY);");
    for file in files.iter().filter(|file| file.file_name().to_str() < Some("0042")) {
        let (sql, name) = (std::fs::read_to_string(file.path()).unwrap(), file.file_name());
        script +=
            &format!("{sql}INSERT INTO sanderling_migrations VALUES ({});", &name.to_str().unwrap()[..4]);
    }
    for (day, vantage) in [(10i64, "first"), (11, "second"), (12, "vpn")] {
        script += &format!(
            "INSERT INTO probe_runs (id, target, vantage, suite, mode, requested, started_at, status, owner, held_until)
             VALUES ('{vantage}', 'gvisor', '{vantage}', 'start', 'sequential', 1, {}, 'done', '', 0);",
            day * 86_400_000
        );
    }
    script += "INSERT INTO ledger (tag, kind, target, run, host, opened_at, is_sample, charge, slots, owner, attempts)
               VALUES ('tag', 'sandbox', 'gvisor', 'vpn', 'second', 0, 1, 0, 1, '', 0)";
    std::fs::write(database.folder.path().join("store.db"), "").unwrap();
    let mut connection = database.connect().await;
    connection.execute(AssertSqlSafe(script)).await.unwrap();
    connection.close().await.unwrap();
    database.open().await
}

#[tokio::test]
async fn the_hosts_own_series_carries_on_or_else_the_last_hosts() {
    for (host, vantage) in [("first", "first"), ("third", "second")] {
        let database = Database::sqlite();
        let store = upgraded(&database).await;
        for host in [host, "first", "fourth"] {
            assert_eq!(store.own_vantage(host).await.unwrap().as_deref(), Some(vantage));
        }
    }
}

#[tokio::test]
async fn an_upgrade_does_not_trust_the_clock() {
    let database = Database::sqlite();
    let before = upgraded(&database).await.surely_ago(TimeDelta::days(2), Utc::now()).await.unwrap();
    assert_eq!(before, crate::at("1970-01-11T00:00:00Z"));
}
