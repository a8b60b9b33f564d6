//! The latest runs that took samples, however many runs since have taken none.

use chrono::Utc;
use sqlx::AssertSqlSafe;

use crate::clock::horizon;
use crate::runs::{COLUMNS, read};
use crate::values::millis;
use crate::{ProbeRun, Result, Store};

/// The condition of the index `probe_runs_sampled`.
const MAY_HAVE_SAMPLES: &str = "is_empty = 0 AND status <> 'missed'";

/// A target, a vantage and a mode.
type Key = (String, String, String);

impl Store {
    /// For each target, vantage and mode, up to `most` such runs, newest first. Runs of jobs are left out.
    pub async fn sampled_runs(&self, most: u32) -> Result<Vec<Vec<ProbeRun>>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM probe_runs
             WHERE {MAY_HAVE_SAMPLES} AND target = $1 AND vantage = $2 AND mode = $3 AND started_at < $4
               AND suite <> 'job' AND EXISTS (SELECT 1 FROM samples WHERE samples.run = probe_runs.id)
             ORDER BY started_at DESC LIMIT $5"
        );
        let (mut all, mut key) = (Vec::new(), Key::default());
        while let Some(next) = self.key_after(&key).await? {
            key = next;
            let query = sqlx::query(AssertSqlSafe(sql.as_str())).bind(&key.0).bind(&key.1).bind(&key.2);
            let rows =
                query.bind(millis(horizon(Utc::now()))).bind(i64::from(most)).fetch_all(&self.pool).await?;
            if !rows.is_empty() {
                all.push(rows.iter().map(read).collect::<Result<_>>()?);
            }
        }
        Ok(all)
    }

    /// One step into the index.
    async fn key_after(&self, (target, vantage, mode): &Key) -> Result<Option<Key>> {
        let sql = format!(
            "SELECT target, vantage, mode FROM probe_runs
             WHERE {MAY_HAVE_SAMPLES} AND (target, vantage, mode, started_at) > ($1, $2, $3, $4)
             ORDER BY target, vantage, mode LIMIT 1"
        );
        let query = sqlx::query_as(AssertSqlSafe(sql)).bind(target).bind(vantage).bind(mode).bind(i64::MAX);
        Ok(query.fetch_optional(&self.pool).await?)
    }
}
