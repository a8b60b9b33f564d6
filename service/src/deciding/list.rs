//! The saved decisions, each rechecked.

use std::sync::Arc;

use sanderling_decisions::{Recheck, Record, id_of};
use sanderling_store::Store;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{app::compute, failure::Result, http::paging::Next, snapshot::Snapshot};

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "DecisionPage")]
pub struct Rechecks {
    /// Newest first.
    pub decisions: Vec<Recheck>,
    pub unreadable: Vec<Unreadable>,
    #[serde(flatten)]
    pub next: Next,
}

/// A stored record that was edited, or that a later release wrote.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "UnreadableDecision")]
pub struct Unreadable {
    pub id: String,
    pub why: String,
}

impl Rechecks {
    /// Of every saved decision.
    pub async fn of(store: &Store, snapshot: &Arc<Snapshot>) -> Result<Self> {
        Self::of_digests(store, snapshot, &store.decision_digests().await?).await
    }

    pub async fn of_digests(store: &Store, snapshot: &Arc<Snapshot>, digests: &[String]) -> Result<Self> {
        let mut all = Self::default();
        for digest in digests {
            let (bytes, snapshot) = (super::stored(store, digest).await?, Arc::clone(snapshot));
            let recheck =
                move || Ok(Recheck::without_catalog_changes(&Record::read(&bytes)?, snapshot.knowledge())?);
            match compute(recheck).await {
                Ok(recheck) => all.decisions.push(recheck),
                Err(cause) => all.unreadable.push(Unreadable { id: id_of(digest), why: cause.to_string() }),
            }
        }
        Ok(all)
    }
}
