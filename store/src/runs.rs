//! The history of probe runs, and the schedule slots that replicas claim.

use chrono::{DateTime, Utc};
use sanderling_probes::{HOLD, Mode, Owner, Plan, StopReason, Suite};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Row};

use crate::values::{count, millis, text, time, variant};
use crate::{Result, Store};

const COLUMNS: &str = "id, target, schedule, vantage, suite, mode, requested, started_at, finished_at, \
    status, note, owner, held_until, stop_reason";

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ProbeRun {
    pub id: String,
    pub target: String,
    /// `None` for a run that someone asked for.
    pub schedule: Option<String>,
    pub vantage: String,
    pub suite: Suite,
    pub mode: Mode,
    /// How many samples it was to take.
    pub requested: u32,
    pub started_at: DateTime<Utc>,
    pub finished_at: Option<DateTime<Utc>>,
    pub status: RunStatus,
    /// Set when the status is `stopped`.
    pub stop_reason: Option<StopReason>,
    /// Why it was stopped or missed, in words.
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RunStatus {
    Running,
    Done,
    /// It ended early.
    Stopped,
    /// Its process died.
    Abandoned,
    /// A gap in a schedule.
    Missed,
}

impl RunStatus {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Done => "done",
            Self::Stopped => "stopped",
            Self::Abandoned => "abandoned",
            Self::Missed => "missed",
        }
    }
}

impl ProbeRun {
    /// A run of this plan that starts now.
    pub fn starting(target: &str, plan: &Plan) -> Self {
        Self {
            id: plan.id.clone(),
            target: target.to_owned(),
            schedule: None,
            vantage: plan.vantage.clone(),
            suite: plan.suite,
            mode: plan.mode,
            requested: plan.samples,
            started_at: Utc::now(),
            finished_at: None,
            status: RunStatus::Running,
            stop_reason: None,
            note: None,
        }
    }

    /// The record of a gap, in place of this run.
    pub fn missed(&self, why: String) -> Self {
        let id = uuid::Uuid::new_v4().to_string();
        Self {
            id,
            finished_at: Some(self.started_at),
            status: RunStatus::Missed,
            note: Some(why),
            ..self.clone()
        }
    }
}

/// Which runs to find.
#[derive(Clone, Copy, Debug)]
pub enum RunFilter<'a> {
    Target(&'a str),
    IdStartsWith(&'a str),
}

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
    pub async fn add_run(&self, run: &ProbeRun) -> Result<()> {
        let mut transaction = self.begin_write().await?;
        insert(&mut transaction, run).await?;
        Ok(transaction.commit().await?)
    }

    /// Ends a run, with the reason and its wording if it stopped early.
    pub async fn finish_run(&self, id: &str, stopped: Option<(StopReason, &str)>) -> Result<()> {
        let status = if stopped.is_some() { RunStatus::Stopped } else { RunStatus::Done };
        sqlx::query(
            "UPDATE probe_runs SET finished_at = $2, status = $3, stop_reason = $4, note = $5 WHERE id = $1",
        )
        .bind(id)
        .bind(millis(Utc::now()))
        .bind(status.as_str())
        .bind(stopped.map(|(reason, _)| reason.as_str()))
        .bind(stopped.map(|(_, note)| text(note)))
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    pub async fn run(&self, id: &str) -> Result<Option<ProbeRun>> {
        let sql = format!("SELECT {COLUMNS} FROM probe_runs WHERE id = $1");
        sqlx::query(AssertSqlSafe(sql))
            .bind(text(id))
            .fetch_optional(&self.pool)
            .await?
            .as_ref()
            .map(read)
            .transpose()
    }

    /// Runs, newest first, starting after the one whose id is `after`.
    pub async fn runs(&self, after: Option<&str>, limit: u32) -> Result<Vec<ProbeRun>> {
        let older = "WHERE (started_at, id) < (SELECT started_at, id FROM probe_runs WHERE id = $2)";
        let filter = if after.is_some() { older } else { "" };
        let sql =
            format!("SELECT {COLUMNS} FROM probe_runs {filter} ORDER BY started_at DESC, id DESC LIMIT $1");
        let query = sqlx::query(AssertSqlSafe(sql)).bind(i64::from(limit));
        let query = after.into_iter().fold(query, |query, id| query.bind(text(id)));
        query.fetch_all(&self.pool).await?.iter().map(read).collect()
    }

    /// The runs that pass the filter, newest first. It can read the whole history, so it is for commands.
    pub async fn find_runs(&self, filter: RunFilter<'_>, limit: u32) -> Result<Vec<ProbeRun>> {
        let (condition, value) = match filter {
            RunFilter::Target(target) => ("target = $2", target),
            RunFilter::IdStartsWith(start) => ("SUBSTR(id, 1, LENGTH($2)) = $2", start),
        };
        let sql = format!(
            "SELECT {COLUMNS} FROM probe_runs WHERE {condition} ORDER BY started_at DESC, id DESC LIMIT $1"
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(i64::from(limit)).bind(text(value));
        query.fetch_all(&self.pool).await?.iter().map(read).collect()
    }

    /// For each target, the last run that was stopped for this reason since then.
    pub async fn last_stopped(&self, reason: StopReason, since: DateTime<Utc>) -> Result<Vec<ProbeRun>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM (
                 SELECT *, ROW_NUMBER() OVER (PARTITION BY target ORDER BY finished_at DESC, id) AS place
                 FROM probe_runs WHERE stop_reason = $1 AND finished_at >= $2
             ) AS stopped WHERE place = 1 ORDER BY target"
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(reason.as_str()).bind(millis(since));
        query.fetch_all(&self.pool).await?.iter().map(read).collect()
    }

    /// The latest slot that a schedule has dealt with at a vantage.
    pub async fn last_slot(&self, schedule: &str, vantage: &str) -> Result<Option<DateTime<Utc>>> {
        last_slot(&mut *self.pool.acquire().await?, schedule, vantage).await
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
         WHERE excluded.due_at > schedule_slots.due_at",
    );
    Ok(query.bind(schedule).bind(vantage).bind(millis(due)).execute(connection).await?.rows_affected() == 1)
}

async fn insert(connection: &mut AnyConnection, run: &ProbeRun) -> Result<()> {
    let sql = format!(
        "INSERT INTO probe_runs ({COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)"
    );
    sqlx::query(AssertSqlSafe(sql))
        .bind(&run.id)
        .bind(&run.target)
        .bind(&run.schedule)
        .bind(&run.vantage)
        .bind(run.suite.as_str())
        .bind(run.mode.as_str())
        .bind(i64::from(run.requested))
        .bind(millis(run.started_at))
        .bind(run.finished_at.map(millis))
        .bind(run.status.as_str())
        .bind(run.note.as_deref().map(text))
        .bind(Owner::this_process().0)
        .bind(millis(run.started_at + HOLD))
        .bind(run.stop_reason.map(StopReason::as_str))
        .execute(connection)
        .await?;
    Ok(())
}

fn read(row: &AnyRow) -> Result<ProbeRun> {
    let mut status = variant(row.try_get("status")?)?;
    if status == RunStatus::Running
        && (time(row.try_get("held_until")?)? < Utc::now() || Owner(row.try_get("owner")?).is_known_dead())
    {
        status = RunStatus::Abandoned;
    }
    Ok(ProbeRun {
        id: row.try_get("id")?,
        target: row.try_get("target")?,
        schedule: row.try_get("schedule")?,
        vantage: row.try_get("vantage")?,
        suite: variant(row.try_get("suite")?)?,
        mode: variant(row.try_get("mode")?)?,
        requested: count(row.try_get("requested")?)?,
        started_at: time(row.try_get("started_at")?)?,
        finished_at: row.try_get::<Option<i64>, _>("finished_at")?.map(time).transpose()?,
        status,
        stop_reason: row.try_get::<Option<String>, _>("stop_reason")?.map(variant).transpose()?,
        note: row.try_get("note")?,
    })
}
