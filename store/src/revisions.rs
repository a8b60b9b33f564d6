//! Every catalog revision that an answer was made from.

use chrono::{DateTime, Utc};
use sanderling_catalog::{Files, Revision, document::ascii_json};
use schemars::JsonSchema;
use serde::Serialize;

use crate::values::{from_json, millis, text, time, to_json};
use crate::{Result, Store, documents};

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
        let known =
            || sqlx::query("SELECT 1 FROM catalog_revisions WHERE digest = $1").bind(&revision.digest);
        if known().fetch_optional(&self.pool).await?.is_some() {
            return Ok(());
        }
        let mut transaction = self.begin_documents().await?;
        if known().fetch_optional(&mut *transaction).await?.is_none() {
            // In ASCII, as a decision's record has them, so that the two share their files.
            let document = documents::add(&mut transaction, &ascii_json(&to_json(files)?)).await?;
            sqlx::query(
                "INSERT INTO catalog_revisions (digest, version, first_served_at, document) VALUES ($1, $2, $3, $4)",
            )
            .bind(&revision.digest)
            .bind(text(&revision.version))
            .bind(millis(now))
            .bind(document)
            .execute(&mut *transaction)
            .await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Oldest first.
    pub async fn revisions(&self) -> Result<Vec<StoredRevision>> {
        self.read_revisions(
            "SELECT digest, version, first_served_at FROM catalog_revisions ORDER BY first_served_at, digest",
        )
        .await
    }

    /// Those that format 1 stored, by first use. It did not record whether, or in what order, they were served.
    pub async fn revisions_before_servings(&self) -> Result<Vec<StoredRevision>> {
        self.read_revisions(
            "SELECT digest, version, first_served_at FROM catalog_revisions WHERE predates_servings = 1
             ORDER BY first_served_at, digest",
        )
        .await
    }

    async fn read_revisions(&self, sql: &'static str) -> Result<Vec<StoredRevision>> {
        let rows: Vec<(String, String, i64)> = sqlx::query_as(sql).fetch_all(&self.pool).await?;
        rows.into_iter()
            .map(|(digest, version, at)| Ok(StoredRevision { digest, version, first_served_at: time(at)? }))
            .collect()
    }

    /// The files of the revision with this whole digest.
    pub async fn revision_files(&self, digest: &str) -> Result<Option<Files>> {
        let query = sqlx::query_scalar("SELECT document FROM catalog_revisions WHERE digest = $1");
        let Some(id) = query.bind(text(digest)).fetch_optional(&self.pool).await? else { return Ok(None) };
        self.document(id).await?.as_deref().map(from_json).transpose()
    }
}
