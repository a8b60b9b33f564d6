//! The history of probe runs.

use chrono::{DateTime, Utc};
use sanderling_probes::{HOLD, Mode, Owner, Plan, StopReason, Suite};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Row};

use crate::clock::horizon;
use crate::values::{count, millis, text, time, variant};
use crate::{Result, Store};

pub(crate) const COLUMNS: &str = "id, target, schedule, vantage, suite, mode, requested, started_at, finished_at, \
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
            "UPDATE probe_runs SET finished_at = $2, status = $3, stop_reason = $4, note = $5,
                 is_empty = CASE WHEN EXISTS (SELECT 1 FROM samples WHERE run = $1) THEN 0 ELSE 1 END
             WHERE id = $1",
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

    /// Runs, newest first, starting after the one whose id is `after`. Those that a fast clock dated in the
    /// future come last, where they hide no other.
    pub async fn runs(&self, after: Option<&str>, limit: u32) -> Result<Vec<ProbeRun>> {
        let future = millis(horizon(Utc::now()));
        let (time, id) = match after {
            None => (future, String::new()),
            Some(id) => match self.run(id).await? {
                Some(run) => (millis(run.started_at), run.id),
                None => return Ok(Vec::new()),
            },
        };
        if after.is_some() && time >= future {
            return self.runs_between(future, (time, &id), limit).await;
        }
        let mut runs = self.runs_between(i64::MIN, (time, &id), limit).await?;
        runs.extend(self.runs_between(future, (i64::MAX, ""), limit - runs.len() as u32).await?);
        Ok(runs)
    }

    /// From a time up to a time and id, newest first.
    async fn runs_between(&self, from: i64, to: (i64, &str), limit: u32) -> Result<Vec<ProbeRun>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM probe_runs WHERE started_at >= $1 AND (started_at, id) < ($2, $3)
             ORDER BY started_at DESC, id DESC LIMIT $4"
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(from).bind(to.0).bind(to.1).bind(i64::from(limit));
        query.fetch_all(&self.pool).await?.iter().map(read).collect()
    }

    /// The runs that pass the filter, in the same order. It can read the whole history, so it is for commands.
    pub async fn find_runs(&self, filter: RunFilter<'_>, limit: u32) -> Result<Vec<ProbeRun>> {
        let (condition, value) = match filter {
            RunFilter::Target(target) => ("target = $2", target),
            RunFilter::IdStartsWith(start) => ("SUBSTR(id, 1, LENGTH($2)) = $2", start),
        };
        let sql = format!(
            "SELECT {COLUMNS} FROM probe_runs WHERE {condition}
             ORDER BY CASE WHEN started_at < $3 THEN 0 ELSE 1 END, started_at DESC, id DESC LIMIT $1"
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(i64::from(limit)).bind(text(value));
        query.bind(millis(horizon(Utc::now()))).fetch_all(&self.pool).await?.iter().map(read).collect()
    }

    /// For each target, the last run that was stopped for this reason between then and now.
    pub async fn last_stopped(&self, reason: StopReason, since: DateTime<Utc>) -> Result<Vec<ProbeRun>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM (
                 SELECT *, ROW_NUMBER() OVER (PARTITION BY target ORDER BY finished_at DESC, id) AS place
                 FROM probe_runs WHERE stop_reason = $1 AND finished_at >= $2 AND finished_at <= $3
             ) AS stopped WHERE place = 1 ORDER BY target"
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(reason.as_str()).bind(millis(since));
        query.bind(millis(horizon(Utc::now()))).fetch_all(&self.pool).await?.iter().map(read).collect()
    }
}

pub(crate) async fn insert(connection: &mut AnyConnection, run: &ProbeRun) -> Result<()> {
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

pub(crate) fn read(row: &AnyRow) -> Result<ProbeRun> {
    let mut status = variant(row.try_get("status")?)?;
    // No run with a right clock holds on beyond this.
    let holds = Utc::now()..horizon(Utc::now()) + HOLD;
    if status == RunStatus::Running
        && (!holds.contains(&time(row.try_get("held_until")?)?)
            || Owner(row.try_get("owner")?).is_known_dead())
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
