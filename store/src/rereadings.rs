//! What `catalog verify` found, day by day.

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use sanderling_catalog::midnight;
use sanderling_catalog::{Outage, Rereading, Rereadings};

use crate::measurements::{Selection, changes::Changes};
use crate::values::{millis, text, time};
use crate::{Result, Store};

/// Of one feed.
const MOST_OUTAGES: usize = 20;

fn start_of(day: NaiveDate) -> i64 {
    millis(midnight(day))
}

impl Store {
    /// Keeps the results of one run. They raise [`Self::samples_revision`], by which every replica learns of them.
    pub async fn add_rereadings(&self, found: &Rereadings, now: DateTime<Utc>) -> Result<()> {
        let mut transaction = self.begin_exclusive("rereadings").await?;
        for (claim, Rereading { day, changed_to }) in &found.claims {
            // The last result of a day stands for it, and any of a later day was written by a fast clock.
            for sql in [
                "DELETE FROM rereadings WHERE claim = $1 AND day >= $2",
                "UPDATE rereadings SET next_day = $2 WHERE claim = $1 AND next_day > $2",
            ] {
                sqlx::query(sql).bind(claim).bind(start_of(*day)).execute(&mut *transaction).await?;
            }
            sqlx::query("INSERT INTO rereadings (claim, day, next_day, changed_to) VALUES ($1, $2, $3, $4)")
                .bind(claim)
                .bind(start_of(*day))
                .bind(i64::MAX)
                .bind(changed_to.as_deref().map(text))
                .execute(&mut *transaction)
                .await?;
        }
        for (feed, outages) in &found.outages {
            // One that has left the feed is no longer going on.
            sqlx::query(
                "UPDATE outages SET resolved_at = lasted_until WHERE feed = $1 AND resolved_at IS NULL",
            )
            .bind(feed)
            .execute(&mut *transaction)
            .await?;
            for outage in outages {
                sqlx::query(
                    "INSERT INTO outages (feed, id, title, is_major, started_at, resolved_at, first_seen_at, lasted_until)
                     VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
                     ON CONFLICT (feed, id) DO UPDATE
                     SET title = excluded.title, is_major = excluded.is_major, started_at = excluded.started_at,
                         resolved_at = excluded.resolved_at, lasted_until = excluded.lasted_until",
                )
                .bind(feed)
                .bind(text(&outage.id))
                .bind(text(&outage.title))
                .bind(i64::from(outage.is_major))
                .bind(millis(outage.started_at))
                .bind(outage.resolved_at.map(millis))
                .bind(millis(outage.first_seen_at))
                .bind(millis(outage.resolved_at.unwrap_or(now)))
                .execute(&mut *transaction)
                .await?;
            }
        }
        Changes::default().publish(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// The results as they stood at the end of a day.
    pub async fn rereadings_on(&self, day: NaiveDate) -> Result<Rereadings> {
        let mut found = Rereadings::default();
        let sql = "SELECT claim, day, changed_to FROM rereadings WHERE next_day > $1 AND day <= $1";
        let rows: Vec<(String, i64, Option<String>)> =
            sqlx::query_as(sql).bind(start_of(day)).fetch_all(&self.pool).await?;
        for (claim, day, changed_to) in rows {
            found.claims.insert(claim, Rereading { day: time(day)?.date_naive(), changed_to });
        }

        let end = Selection::end_of(day);
        let query = sqlx::query_as(
            "SELECT feed, id, title, is_major, started_at, resolved_at, first_seen_at FROM outages
             WHERE lasted_until >= $1 AND first_seen_at <= $2 ORDER BY started_at DESC, id",
        );
        let since = start_of(day) - TimeDelta::days(Outage::RECENT_DAYS).num_milliseconds();
        type Row = (String, String, String, i64, i64, Option<i64>, i64);
        let rows: Vec<Row> = query.bind(since).bind(millis(end)).fetch_all(&self.pool).await?;
        for (feed, id, title, is_major, started_at, resolved_at, first_seen_at) in rows {
            let outage = Outage {
                id,
                title,
                is_major: is_major != 0,
                started_at: time(started_at)?,
                resolved_at: resolved_at.map(time).transpose()?.filter(|&at| at <= end),
                first_seen_at: time(first_seen_at)?,
            };
            let of_feed = found.outages.entry(feed).or_default();
            of_feed.extend((of_feed.len() < MOST_OUTAGES).then_some(outage));
        }
        Ok(found)
    }
}
