//! The order in which catalogs were served. Replicas share it, and neither they nor restarts add to it.

use chrono::{DateTime, TimeDelta, Utc};
use sqlx::AnyConnection;

use crate::values::{millis, time};
use crate::{Result, Store};

/// A catalog that no replica has spoken of for this long is no longer served.
pub const LAPSES_AFTER: TimeDelta = TimeDelta::minutes(3);

/// One period in which a catalog was served.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Serving {
    /// From one, in order.
    pub number: i64,
    pub digest: String,
    pub version: String,
    pub since: DateTime<Utc>,
}

/// Why a replica says which catalog it serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Started,
    /// A reload replaced another catalog.
    Switched,
    /// It has served this one since it last said so.
    Continued,
}

struct Period {
    number: i64,
    since: i64,
    seen_at: i64,
}

impl Store {
    /// Notes that a replica serves a revision, which [`Store::keep_revision`] has kept.
    pub async fn note_serving(&self, digest: &str, occasion: Occasion, now: DateTime<Utc>) -> Result<()> {
        let mut transaction = self.begin_exclusive("servings").await?;
        let newest = last_period(&mut transaction, None).await?;
        let own = last_period(&mut transaction, Some(digest)).await?;
        let is_live =
            |period: &Period| (millis(now) - period.seen_at).abs() < LAPSES_AFTER.num_milliseconds();
        let goes_on = |own: &Period, newest: &Period| match occasion {
            _ if own.number == newest.number => true,
            Occasion::Switched => false,
            // Replicas are serving both, so this one has only restarted. A catalog that ended before the newest
            // began has come back.
            Occasion::Started => is_live(newest) && is_live(own) && own.seen_at > newest.since,
            Occasion::Continued => is_live(newest),
        };
        let number = match (own, newest) {
            (Some(own), Some(newest)) if goes_on(&own, &newest) => own.number,
            (_, newest) => newest.map_or(0, |newest| newest.number) + 1,
        };
        sqlx::query(
            "INSERT INTO servings (number, digest, since, seen_at) VALUES ($1, $2, $3, $3)
             ON CONFLICT (number) DO UPDATE SET seen_at = excluded.seen_at",
        )
        .bind(number)
        .bind(digest)
        .bind(millis(now))
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    }

    /// In the order in which they began.
    pub async fn servings(&self) -> Result<Vec<Serving>> {
        let rows: Vec<(i64, String, String, i64)> = sqlx::query_as(
            "SELECT number, digest, version, since FROM servings JOIN catalog_revisions USING (digest) ORDER BY number",
        )
        .fetch_all(&self.pool)
        .await?;
        rows.into_iter()
            .map(|(number, digest, version, since)| {
                Ok(Serving { number, digest, version, since: time(since)? })
            })
            .collect()
    }
}

/// Of one catalog, or of any.
async fn last_period(connection: &mut AnyConnection, digest: Option<&str>) -> Result<Option<Period>> {
    let row = sqlx::query_as(
        "SELECT number, since, seen_at FROM servings WHERE digest = COALESCE($1, digest) ORDER BY number DESC LIMIT 1",
    );
    let row: Option<(i64, i64, i64)> = row.bind(digest).fetch_optional(connection).await?;
    Ok(row.map(|(number, since, seen_at)| Period { number, since, seen_at }))
}
