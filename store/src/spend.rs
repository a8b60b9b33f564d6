//! What a target has used of its budgets.
//!
//! An entry that is dated on a later day was opened before the clock was set back. It counts on the day when that
//! is noticed: so setting the clock back frees no budget, and a fast clock does not use up every day to come.

use chrono::{DateTime, Datelike, TimeDelta, Utc};
use sanderling_catalog::midnight;
use sanderling_probes::{Micros, Usage};
use sqlx::AnyConnection;

use crate::Result;
use crate::values::{count, millis};

fn start_of_day(now: DateTime<Utc>) -> DateTime<Utc> {
    midnight(now.date_naive())
}

pub(crate) async fn notice_later_days(
    connection: &mut AnyConnection,
    target: &str,
    now: DateTime<Utc>,
) -> Result<()> {
    sqlx::query(
        "UPDATE ledger SET noticed_at = $2 WHERE target = $1 AND opened_at >= $3 AND noticed_at IS NULL",
    )
    .bind(target)
    .bind(millis(now))
    .bind(millis(start_of_day(now) + TimeDelta::days(1)))
    .execute(connection)
    .await?;
    Ok(())
}

pub(crate) async fn usage(connection: &mut AnyConnection, target: &str, now: DateTime<Utc>) -> Result<Usage> {
    let day = start_of_day(now);
    let (this_month, today, samples_today, open): (i64, i64, i64, i64) = sqlx::query_as(
        "SELECT CAST(COALESCE(SUM(charge), 0) AS BIGINT),
                CAST(COALESCE(SUM(CASE WHEN spent_at >= $3 THEN charge END), 0) AS BIGINT),
                CAST(COALESCE(SUM(CASE WHEN spent_at >= $3 THEN is_sample END), 0) AS BIGINT),
                (SELECT CAST(COALESCE(SUM(slots), 0) AS BIGINT) FROM ledger WHERE target = $1 AND closed_at IS NULL)
         FROM (
             SELECT opened_at AS spent_at, charge, is_sample FROM ledger
             WHERE target = $1 AND opened_at >= $2 AND opened_at < $4
             UNION ALL
             SELECT COALESCE(noticed_at, $3), charge, is_sample FROM ledger
             WHERE target = $1 AND opened_at >= $4 AND COALESCE(noticed_at, $3) >= $2
         ) AS spend",
    )
    .bind(target)
    .bind(millis(day.with_day(1).unwrap_or(day)))
    .bind(millis(day))
    .bind(millis(day + TimeDelta::days(1)))
    .fetch_one(connection)
    .await?;
    let (samples_today, open) = (count(samples_today)?, count(open)?);
    Ok(Usage { today: Micros(today), this_month: Micros(this_month), samples_today, open })
}
