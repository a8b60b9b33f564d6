//! Which series of samples have changed, for every replica to see.

use std::collections::BTreeSet;

use sqlx::{AnyConnection, AssertSqlSafe};

use crate::values::text;
use crate::{Result, Store};

/// Ids in one statement, well within both engines' limits on parameters.
const IDS_AT_ONCE: usize = 500;

impl Store {
    /// A number that rises whenever any replica adds or deletes samples, or verifies the catalog. It costs one row to read.
    pub async fn samples_revision(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT value FROM counters WHERE name = 'samples'")
            .fetch_one(&self.pool)
            .await?)
    }

    pub(crate) async fn series_changed_since(&self, revision: i64) -> Result<Vec<String>> {
        let sql = "SELECT series FROM series_changes WHERE revision > $1";
        Ok(sqlx::query_scalar(sql).bind(revision).fetch_all(&self.pool).await?)
    }
}

/// The series that one transaction changes.
#[derive(Default)]
pub(crate) struct Changes(BTreeSet<String>);

impl Changes {
    /// Notes the series of these samples, which must be in the store.
    pub async fn touch(&mut self, connection: &mut AnyConnection, ids: &[impl AsRef<str>]) -> Result<()> {
        for ids in ids.chunks(IDS_AT_ONCE) {
            let these = places(ids.len());
            // The concatenation keeps SQLite off the index that holds every run of a job.
            let sql = format!(
                "SELECT series FROM series_samples WHERE id IN ({these})
                 UNION SELECT job_series FROM samples WHERE id IN ({these}) AND job_series || '' <> ''"
            );
            let query = sqlx::query_scalar::<_, String>(AssertSqlSafe(sql));
            let query = ids.iter().fold(query, |query, id| query.bind(text(id.as_ref())));
            self.0.extend(query.fetch_all(&mut *connection).await?);
        }
        Ok(())
    }

    /// Deletes these samples, and gives how many there were.
    pub async fn delete(&mut self, connection: &mut AnyConnection, ids: &[String]) -> Result<u64> {
        self.touch(connection, ids).await?;
        let mut deleted = 0;
        for ids in ids.chunks(IDS_AT_ONCE) {
            let sql = format!("DELETE FROM samples WHERE id IN ({})", places(ids.len()));
            let query = ids.iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, id| query.bind(text(id)));
            deleted += query.execute(&mut *connection).await?.rows_affected();
        }
        Ok(deleted)
    }

    /// Raises the revision. Call it last in a transaction, since other writers wait for the counter's row; that
    /// wait is also why revisions are committed in order.
    pub async fn publish(self, connection: &mut AnyConnection) -> Result<()> {
        let sql = "UPDATE counters SET value = value + 1 WHERE name = 'samples' RETURNING value";
        let revision: i64 = sqlx::query_scalar(sql).fetch_one(&mut *connection).await?;
        for series in self.0 {
            let sql = "INSERT INTO series_changes (series, revision) VALUES ($1, $2)
                       ON CONFLICT (series) DO UPDATE SET revision = excluded.revision";
            sqlx::query(sql).bind(series).bind(revision).execute(&mut *connection).await?;
        }
        Ok(())
    }
}

/// `$1,$2,…`
fn places(count: usize) -> String {
    (1..=count).map(|place| format!("${place}")).collect::<Vec<_>>().join(",")
}
