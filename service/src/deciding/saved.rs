//! The decisions in the store, by id: what the command line, the API and the pages all do with them.

use chrono::{DateTime, Utc};
use sanderling_advisor::Knowledge;
use sanderling_decisions::{Overview, Recheck, Record, SHORTEST_DIGEST, Shown, id_of};
use sanderling_store::{Store, decisions::SavedDecision};
use schemars::JsonSchema;
use serde::Serialize;

use super::Actuals;
use crate::{
    compute::compute,
    failure::{Failure, Result},
};

/// A record as it is exported, with what only the store knows of it.
pub struct Found {
    pub bytes: Vec<u8>,
    pub retired_at: Option<DateTime<Utc>>,
}

impl Found {
    pub fn record(&self) -> Result<Record> {
        Ok(Record::read(&self.bytes)?)
    }

    /// As [`Found::record`], off the threads that serve requests.
    pub async fn with_record(self) -> Result<(Self, Record)> {
        compute(move || self.record().map(|record| (self, record))).await
    }

    pub fn overview(&self, record: &Record) -> Result<Overview> {
        Ok(Overview { retired_at: self.retired_at, ..record.overview()? })
    }

    pub fn shown<'a>(&self, record: &'a Record) -> Result<Shown<'a>> {
        Ok(record.shown(self.overview(record)?))
    }

    pub fn recheck(&self, record: &Record, knowledge: Knowledge<'_>, actuals: Actuals) -> Result<Recheck> {
        let mut recheck = actuals.recheck(record, knowledge, Recheck::of)?;
        recheck.decision.retired_at = self.retired_at;
        Ok(recheck)
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "RetiredDecision")]
pub struct Retired {
    pub id: String,
    pub digest: String,
    /// When it was first retired.
    pub retired_at: DateTime<Utc>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "DeletedDecision")]
pub struct Deleted {
    pub id: String,
    pub digest: String,
}

fn not_found(id: &str) -> Failure {
    Failure::NotFound(format!("no saved decision has the id `{id}`"))
}

/// The saved decision whose id, or digest, starts with `id`.
pub async fn resolve(store: &Store, id: &str) -> Result<SavedDecision> {
    let start = id.trim().to_lowercase();
    let mut fitting = store.decisions().await?;
    fitting.retain(|saved| !start.is_empty() && saved.digest.starts_with(&start));
    if fitting.len() > 1 {
        return Err(Failure::bad_input(format!(
            "`{id}` starts {} decisions; give more of the id",
            fitting.len()
        )));
    }
    fitting.pop().ok_or_else(|| not_found(id))
}

/// As [`resolve`], for what cannot be undone: a slip of a few characters must not name some other decision.
async fn resolve_whole(store: &Store, id: &str) -> Result<SavedDecision> {
    if id.trim().chars().count() < SHORTEST_DIGEST {
        return Err(Failure::bad_input(format!(
            "`{id}` is not a whole id; to retire or delete a decision, give all {SHORTEST_DIGEST} characters"
        )));
    }
    resolve(store, id).await
}

pub async fn find(store: &Store, id: &str) -> Result<Found> {
    let saved = resolve(store, id).await?;
    let file = store.decision(&saved.digest).await?.ok_or_else(|| not_found(id))?;
    Ok(Found { bytes: file.into_bytes(), retired_at: saved.retired_at })
}

/// Keeps the record unless the same `request` has already saved a decision, and gives the digest of the one kept.
pub async fn keep_once(store: &Store, record: &Record, request: &str) -> Result<String> {
    Ok(store.add_decision(&record.digest, record.saved_at, &record.to_file(), Some(request)).await?)
}

pub async fn retire(store: &Store, id: &str) -> Result<Retired> {
    let digest = resolve_whole(store, id).await?.digest;
    let retired_at = store.retire_decision(&digest, Utc::now()).await?.ok_or_else(|| not_found(id))?;
    Ok(Retired { id: id_of(&digest), digest, retired_at })
}

pub async fn delete(store: &Store, id: &str) -> Result<Deleted> {
    let digest = resolve_whole(store, id).await?.digest;
    store.delete_decision(&digest).await?;
    Ok(Deleted { id: id_of(&digest), digest })
}
