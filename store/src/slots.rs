//! The slots of schedules, which replicas claim.

use chrono::{DateTime, Utc};
use sqlx::{AnyConnection, AssertSqlSafe};

use crate::clock::horizon;
use crate::runs::{COLUMNS, insert, read};
use crate::values::{millis, time};
use crate::{ProbeRun, Result, RunStatus, Store};

/// The result of claiming a schedule's slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// The run is recorded, and is the caller's to carry out. `previous` is the slot claimed before.
    Won { previous: Option<DateTime<Utc>> },
    /// This slot or a later one has been dealt with.
    Taken,
    /// The schedule's last run is still going, so this slot is recorded as missed.
    Overlap,
}

impl Store {
    /// The latest slot that a schedule has dealt with at a vantage.
    pub async fn last_slot(&self, schedule: &str, vantage: &str) -> Result<Option<DateTime<Utc>>> {
        last_slot(&mut *self.pool.acquire().await?, schedule, vantage).await
    }

    /// Whether any vantage has dealt with this slot of a schedule.
    pub async fn is_slot_taken_anywhere(&self, schedule: &str, due: DateTime<Utc>) -> Result<bool> {
        let query = sqlx::query("SELECT 1 FROM schedule_slots WHERE schedule = $1 AND due_at >= $2 LIMIT 1");
        Ok(query.bind(schedule).bind(millis(due)).fetch_optional(&self.pool).await?.is_some())
    }

    /// Brings a schedule that a fast clock took into the future back to the current slot, and says whether it did.
    /// That slot counts as dealt with, and so does the one that it had reached, so neither is paid for twice.
    pub async fn rewind_slot(
        &self,
        schedule: &str,
        vantage: &str,
        current: DateTime<Utc>,
        now: DateTime<Utc>,
    ) -> Result<bool> {
        let query = sqlx::query(
            "UPDATE schedule_slots SET ahead_at = due_at, due_at = $3
             WHERE schedule = $1 AND vantage = $2 AND due_at > $4",
        );
        let query = query.bind(schedule).bind(vantage).bind(millis(current)).bind(millis(horizon(now)));
        Ok(query.execute(&self.pool).await?.rows_affected() == 1)
    }

    /// Gives each slot of a schedule to one caller for each vantage, and only in rising order.
    /// For work that is not a probe run.
    pub async fn take_slot(&self, schedule: &str, vantage: &str, due: DateTime<Utc>) -> Result<bool> {
        let mut transaction = self.begin_write().await?;
        let taken = advance(&mut transaction, schedule, vantage, due).await?;
        transaction.commit().await?;
        Ok(taken)
    }

    /// Takes the slot of a run's schedule and records the run, unless the last one is still going.
    pub async fn claim_slot(&self, run: &ProbeRun, due: DateTime<Utc>) -> Result<Claim> {
        let schedule = run.schedule.as_deref().unwrap_or_default();
        let mut transaction = self.begin_exclusive(&format!("slot {schedule}")).await?;
        let previous = last_slot(&mut transaction, schedule, &run.vantage).await?;
        if !advance(&mut transaction, schedule, &run.vantage, due).await? {
            transaction.rollback().await?;
            return Ok(Claim::Taken);
        }
        let sql = format!(
            "SELECT {COLUMNS} FROM probe_runs
             WHERE finished_at IS NULL AND target = $1 AND vantage = $2 AND schedule = $3"
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(&run.target).bind(&run.vantage).bind(schedule);
        let unfinished =
            query.fetch_all(&mut *transaction).await?.iter().map(read).collect::<Result<Vec<_>>>()?;
        let claim = if unfinished.iter().any(|earlier| earlier.status == RunStatus::Running) {
            insert(&mut transaction, &run.missed("the previous run was still going".into())).await?;
            Claim::Overlap
        } else {
            insert(&mut transaction, run).await?;
            Claim::Won { previous }
        };
        transaction.commit().await?;
        Ok(claim)
    }
}

async fn last_slot(
    connection: &mut AnyConnection,
    schedule: &str,
    vantage: &str,
) -> Result<Option<DateTime<Utc>>> {
    let query = sqlx::query_scalar("SELECT due_at FROM schedule_slots WHERE schedule = $1 AND vantage = $2");
    query.bind(schedule).bind(vantage).fetch_optional(connection).await?.map(time).transpose()
}

async fn advance(
    connection: &mut AnyConnection,
    schedule: &str,
    vantage: &str,
    due: DateTime<Utc>,
) -> Result<bool> {
    let query = sqlx::query(
        "INSERT INTO schedule_slots (schedule, vantage, due_at) VALUES ($1, $2, $3)
         ON CONFLICT (schedule, vantage) DO UPDATE SET due_at = excluded.due_at
         WHERE excluded.due_at > schedule_slots.due_at
             AND (schedule_slots.ahead_at IS NULL OR schedule_slots.ahead_at <> excluded.due_at)",
    );
    Ok(query.bind(schedule).bind(vantage).bind(millis(due)).execute(connection).await?.rows_affected() == 1)
}
