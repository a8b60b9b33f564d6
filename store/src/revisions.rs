//! Every catalog revision that an answer was made from.

use chrono::{DateTime, Utc};
use sanderling_catalog::{Files, Revision};
use schemars::JsonSchema;
use serde::Serialize;

use crate::values::{from_json, millis, text, time, to_json};
use crate::{Result, Store};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StoredRevision {
    pub digest: String,
    pub version: String,
    pub first_served_at: DateTime<Utc>,
}

impl Store {
    /// Keeps a revision, unless it is already there.
    pub async fn keep_revision(&self, revision: &Revision, files: &Files, now: DateTime<Utc>) -> Result<()> {
        // Nearly every call finds it, and a read takes no write lock.
        let known = sqlx::query("SELECT 1 FROM catalog_revisions WHERE digest = $1").bind(&revision.digest);
        if known.fetch_optional(&self.pool).await?.is_some() {
            return Ok(());
        }
        let mut transaction = self.begin_write().await?;
        sqlx::query(
            "INSERT INTO catalog_revisions (digest, version, first_served_at, files) VALUES ($1, $2, $3, $4) \
             ON CONFLICT DO NOTHING",
        )
        .bind(&revision.digest)
        .bind(text(&revision.version))
        .bind(millis(now))
        .bind(to_json(files)?)
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    }

    /// Oldest first.
    pub async fn revisions(&self) -> Result<Vec<StoredRevision>> {
        let rows: Vec<(String, String, i64)> = sqlx::query_as(
            "SELECT digest, version, first_served_at FROM catalog_revisions ORDER BY first_served_at, digest",
        )
        .fetch_all(&self.pool)
        .await?;
        rows.into_iter()
            .map(|(digest, version, at)| Ok(StoredRevision { digest, version, first_served_at: time(at)? }))
            .collect()
    }

    /// The files of the revision with this whole digest.
    pub async fn revision_files(&self, digest: &str) -> Result<Option<Files>> {
        let files: Option<String> =
            sqlx::query_scalar("SELECT files FROM catalog_revisions WHERE digest = $1")
                .bind(text(digest))
                .fetch_optional(&self.pool)
                .await?;
        files.as_deref().map(from_json).transpose()
    }
}
