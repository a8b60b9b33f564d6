//! Applies the numbered files of `migrations/`. sqlx's own migrator takes no lock on SQLite, where
//! two processes often start together.

use std::time::Duration;

use chrono::Utc;
use sanderling_probes::Installation;
use sqlx::{AnyConnection, Executor};

use crate::values::millis;
use crate::{Error, Result, Store, documents};

const MIGRATIONS: &[(i64, &str)] = include!(concat!(env!("OUT_DIR"), "/migrations.rs"));

/// A store that is up to date is only read, so it opens even while another process writes.
pub(crate) async fn bring_up_to_date(store: &Store) -> Result<Installation> {
    let is_current = missing(&mut *store.pool.acquire().await?).await?.is_empty();
    if store.is_sqlite() {
        use_write_ahead_log(store).await?;
    }
    if !is_current {
        let mut transaction = store.begin_exclusive("migrations").await?;
        transaction
            .execute("CREATE TABLE IF NOT EXISTS sanderling_migrations (number BIGINT PRIMARY KEY)")
            .await?;
        for (number, sql) in missing(&mut transaction).await? {
            transaction.execute(sql).await?;
            if number == documents::MIGRATION {
                documents::move_in(&mut transaction).await?;
            }
            sqlx::query("INSERT INTO sanderling_migrations VALUES ($1)")
                .bind(number)
                .execute(&mut *transaction)
                .await?;
        }
        sqlx::query("INSERT INTO installation (only_row, id) VALUES (1, $1) ON CONFLICT DO NOTHING")
            .bind(Installation::random().to_string())
            .execute(&mut *transaction)
            .await?;
        sqlx::query(
            "INSERT INTO uptime (position, began_at, ended_at) VALUES (0, $1, $1) ON CONFLICT DO NOTHING",
        )
        .bind(millis(Utc::now()))
        .execute(&mut *transaction)
        .await?;
        transaction.commit().await?;
    }
    installation(store).await
}

/// As [`bring_up_to_date`], for a store that must not be written to.
pub(crate) async fn require_up_to_date(store: &Store) -> Result<Installation> {
    match missing(&mut *store.pool.acquire().await?).await?.is_empty() {
        true => installation(store).await,
        false => Err(Error::Outdated),
    }
}

async fn installation(store: &Store) -> Result<Installation> {
    let id: String = sqlx::query_scalar("SELECT id FROM installation").fetch_one(&store.pool).await?;
    Installation::parse(&id).ok_or_else(|| Error::Corrupt(format!("the installation id {id:?}")))
}

pub(crate) async fn missing(connection: &mut AnyConnection) -> Result<Vec<(i64, &'static str)>> {
    let applied = applied(connection).await?;
    Ok(MIGRATIONS.iter().filter(|(number, _)| !applied.contains(number)).copied().collect())
}

/// The migrations that a database has, or [`Error::Newer`] if this release lacks one of them.
pub(crate) async fn applied(connection: &mut AnyConnection) -> Result<Vec<i64>> {
    let has_table = if connection.backend_name() == "SQLite" {
        "SELECT COUNT(*) FROM sqlite_master WHERE name = 'sanderling_migrations'"
    } else {
        "SELECT COUNT(to_regclass('sanderling_migrations'))"
    };
    let applied: Vec<i64> = match sqlx::query_scalar(has_table).fetch_one(&mut *connection).await? {
        0i64 => Vec::new(),
        _ => sqlx::query_scalar("SELECT number FROM sanderling_migrations").fetch_all(connection).await?,
    };
    match applied.iter().find(|number| MIGRATIONS.iter().all(|(known, _)| known != *number)) {
        Some(unknown) => Err(Error::Newer(*unknown)),
        None => Ok(applied),
    }
}

/// Changing the journal mode ignores the busy timeout, hence the retries.
async fn use_write_ahead_log(store: &Store) -> Result<()> {
    let mut tries_left = 100;
    loop {
        match store.pool.execute("PRAGMA journal_mode = WAL").await {
            Err(sqlx::Error::Database(error)) if tries_left > 0 && error.code().as_deref() == Some("5") => {
                tries_left -= 1;
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
            result => return Ok(result.map(drop)?),
        }
    }
}
