//! The probes' ledger, shared by every process that uses the store.

use std::time::Duration;

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use sanderling_probes::{Entry, Installation, Ledger, LedgerError, Limits, Micros, Note, Outcome, Owner};
use sanderling_probes::{Fingerprint, Refusal, Tag, Usage};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Row};

use crate::values::{count, from_json, millis, text, time, to_json, variant};
use crate::{Error, Result, Store, samples, spend};

const COLUMNS: &str = "tag, kind, target, run, resource, host, opened_at, expires_at, is_sample, charge, \
    slots, owner, held_until, attempts, retry_at, last_error, driver, site, key_fingerprint, lifetime, may_have_kin";

impl From<Error> for LedgerError {
    fn from(error: Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

#[async_trait]
impl Ledger for Store {
    fn installation(&self) -> Installation {
        self.installation.clone()
    }

    async fn open(&self, entries: &[Entry], limits: &Limits) -> Result<(), LedgerError> {
        Ok(self.admit(entries, limits).await??)
    }

    async fn write(&self, notes: &[Note]) -> Result<(), LedgerError> {
        let mut transaction = self.begin_write().await?;
        let mut samples = Vec::new();
        for note in notes {
            match note {
                Note::Sample(sample) => samples.push(&**sample),
                note => apply(&mut transaction, note).await?,
            }
        }
        samples::insert(&mut transaction, &samples).await?;
        Ok(transaction.commit().await.map_err(Error::from)?)
    }

    async fn all_unclosed(&self) -> Result<Vec<Entry>, LedgerError> {
        Ok(self.open_entries().await?)
    }

    async fn is_closed(&self, tag: &Tag) -> Result<Option<bool>, LedgerError> {
        let query = sqlx::query_scalar("SELECT closed_at FROM ledger WHERE tag = $1").bind(tag.as_str());
        let closed_at: Option<Option<i64>> = query.fetch_optional(&self.pool).await.map_err(Error::from)?;
        Ok(closed_at.map(|at| at.is_some()))
    }
}

impl Store {
    /// Every target's open entries, oldest first.
    pub async fn open_entries(&self) -> Result<Vec<Entry>> {
        let sql = format!("SELECT {COLUMNS} FROM ledger WHERE closed_at IS NULL");
        let rows = sqlx::query(AssertSqlSafe(sql)).fetch_all(&self.pool).await?;
        let mut entries = rows.iter().map(read).collect::<Result<Vec<_>>>()?;
        // Sorted here so that the query uses the index of open entries.
        entries.sort_by_key(|entry| entry.opened_at);
        Ok(entries)
    }

    /// Reopens a target's entries that a fast clock closed as past a lifetime which has not yet ended.
    pub async fn reopen_expired_early(&self, target: &str, now: DateTime<Utc>) -> Result<()> {
        let sql = "UPDATE ledger SET closed_at = NULL, outcome = NULL, expires_at = NULL, held_until = NULL
            WHERE target = $1 AND closed_at > $2 AND outcome = 'expires' AND opened_at <= $2
              AND expires_at > $2 AND expires_at BETWEEN opened_at + lifetime AND closed_at";
        let mut transaction = self.begin_write().await?;
        sqlx::query(sql).bind(target).bind(millis(now)).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// What a target has used of its limits on the UTC day and month of `now`.
    pub async fn usage(&self, target: &str, now: DateTime<Utc>) -> Result<Usage> {
        spend::usage(&mut *self.pool.acquire().await?, target, now).await
    }

    /// The targets that have an open entry, or one that was closed since then.
    pub async fn targets_used_since(&self, then: DateTime<Utc>) -> Result<Vec<String>> {
        // One step into an index for each target. PostgreSQL would scan the table for an EXISTS in place of MAX.
        let sql = "WITH RECURSIVE targets (name) AS (
                SELECT MIN(target) FROM ledger
                UNION ALL
                SELECT (SELECT MIN(target) FROM ledger WHERE target > name) FROM targets WHERE name IS NOT NULL
            )
            SELECT name FROM targets
            WHERE EXISTS (SELECT 1 FROM ledger WHERE target = name AND closed_at IS NULL)
               OR (SELECT MAX(closed_at) FROM ledger WHERE target = name AND closed_at >= $1) IS NOT NULL
            ORDER BY name";
        Ok(sqlx::query_scalar(sql).bind(millis(then)).fetch_all(&self.pool).await?)
    }

    async fn admit(&self, entries: &[Entry], limits: &Limits) -> Result<Result<(), Refusal>> {
        let Some(first) = entries.first() else { return Ok(Ok(())) };
        let mut transaction = self.begin_exclusive(&format!("ledger {}", first.target)).await?;
        if *limits != Limits::default() {
            spend::notice_later_days(&mut transaction, &first.target, first.opened_at).await?;
            let usage = spend::usage(&mut transaction, &first.target, first.opened_at).await?;
            if let Err(refusal) = limits.admit(&usage, entries) {
                transaction.commit().await?;
                return Ok(Err(refusal));
            }
        }
        let sql = format!(
            "INSERT INTO ledger ({COLUMNS})
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18,
                     $19, $20, $21)"
        );
        for entry in entries {
            sqlx::query(AssertSqlSafe(sql.as_str()))
                .bind(entry.tag.as_str())
                .bind(entry.kind.as_str())
                .bind(&entry.target)
                .bind(&entry.run)
                .bind(entry.id.as_deref().map(text))
                .bind(&entry.host)
                .bind(millis(entry.opened_at))
                .bind(entry.expires_at.map(millis))
                .bind(i64::from(entry.is_sample))
                .bind(entry.charge.0)
                .bind(i64::from(entry.slots))
                .bind(&entry.owner.0)
                .bind(entry.held_until.map(millis))
                .bind(i64::from(entry.attempts))
                .bind(entry.retry_at.map(millis))
                .bind(entry.last_error.as_deref().map(text))
                .bind(&entry.driver)
                .bind(entry.site.as_ref().map(to_json).transpose()?)
                .bind(entry.key.as_ref().map(|key| key.0.as_str()))
                .bind(entry.lifetime.map(|lifetime| lifetime.as_millis() as i64))
                .bind(i64::from(entry.may_have_kin))
                .execute(&mut *transaction)
                .await?;
        }
        transaction.commit().await?;
        Ok(Ok(()))
    }
}

async fn apply(connection: &mut AnyConnection, note: &Note) -> Result<()> {
    let change = |tag: &Tag, columns: &str| {
        let sql = format!("UPDATE ledger SET {columns} WHERE tag = $1 AND closed_at IS NULL");
        sqlx::query(AssertSqlSafe(sql)).bind(tag.to_string())
    };
    let query = match note {
        Note::Held { run, until } => {
            let hold = |sql| sqlx::query(sql).bind(run).bind(millis(*until));
            hold("UPDATE probe_runs SET held_until = $2 WHERE id = $1").execute(&mut *connection).await?;
            hold(
                "UPDATE ledger SET held_until = $2 WHERE run = $1 AND closed_at IS NULL AND held_until IS NOT NULL",
            )
        }
        Note::Identified { tag, id } => change(tag, "resource = $2").bind(text(id)),
        Note::Adopted { tag, site, key } => change(tag, "site = $2, key_fingerprint = $3")
            .bind(to_json(site)?)
            .bind(key.as_ref().map(|key| key.0.as_str())),
        Note::Charged { tag, charge } => change(tag, "charge = $2").bind(charge.0),
        Note::Closed { tag, at, outcome } => {
            let expiry = if let Outcome::Expires(expiry) = outcome { Some(millis(*expiry)) } else { None };
            change(tag, "closed_at = $2, outcome = $3, expires_at = $4")
                .bind(millis(*at))
                .bind(outcome.as_str())
                .bind(expiry)
        }
        Note::Unconfirmed { tag, attempts, retry_at, error } => {
            change(tag, "held_until = NULL, slots = 1, attempts = $2, retry_at = $3, last_error = $4")
                .bind(i64::from(*attempts))
                .bind(millis(*retry_at))
                .bind(text(error))
        }
        Note::Sample(_) => return Ok(()),
    };
    query.execute(connection).await?;
    Ok(())
}

fn read(row: &AnyRow) -> Result<Entry> {
    let optional_time = |column| row.try_get::<Option<i64>, _>(column)?.map(time).transpose();
    let tag: String = row.try_get("tag")?;
    let tag = Tag::parse(&tag).ok_or_else(|| Error::Corrupt(format!("the tag {tag:?}")))?;
    let mut entry = Entry::new(tag, &row.try_get::<String, _>("target")?, &row.try_get::<String, _>("run")?);
    entry.kind = variant(row.try_get("kind")?)?;
    entry.id = row.try_get("resource")?;
    entry.host = row.try_get("host")?;
    entry.driver = row.try_get("driver")?;
    entry.site = row.try_get::<Option<String>, _>("site")?.as_deref().map(from_json).transpose()?;
    entry.key = row.try_get::<Option<String>, _>("key_fingerprint")?.map(Fingerprint);
    entry.lifetime =
        row.try_get::<Option<i64>, _>("lifetime")?.map(count).transpose()?.map(Duration::from_millis);
    entry.may_have_kin = row.try_get::<i64, _>("may_have_kin")? == 1;
    entry.opened_at = time(row.try_get("opened_at")?)?;
    entry.expires_at = optional_time("expires_at")?;
    entry.is_sample = row.try_get::<i64, _>("is_sample")? == 1;
    entry.charge = Micros(row.try_get("charge")?);
    entry.slots = count(row.try_get("slots")?)?;
    entry.owner = Owner(row.try_get("owner")?);
    entry.held_until = optional_time("held_until")?;
    entry.attempts = count(row.try_get("attempts")?)?;
    entry.retry_at = optional_time("retry_at")?;
    entry.last_error = row.try_get("last_error")?;
    Ok(entry)
}
