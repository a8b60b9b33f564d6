//! The commands, routes and storage of decisions, and the webhooks that tell what changed.

mod alerts;
mod cli;
mod list;
mod old_answers;
mod routes;
mod webhook;

pub use alerts::work;
use chrono::Utc;
pub use cli::{Command, run};
pub use list::Rechecks;
pub use routes::router;
use sanderling_advisor::Query;
use sanderling_catalog::document::Problem;
use sanderling_decisions::{Choice, Error, Inputs, Record};
use sanderling_store::Store;
pub use webhook::Webhook;

use crate::{
    failure::{Failure, Result},
    snapshot::Snapshot,
};

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Invalid(problems) => Self::BadInput(problems),
            Error::Edited(_) => Self::DoesNotHold(error.to_string()),
            // Only an uploaded record has limits.
            Error::TooLarge { most } => {
                let message = format!("over HTTP it can have at most {most}; use `sanderling decision`");
                Problem::new(message).under("catalog").into()
            }
            Error::NotARecord(_) | Error::LaterFormat(_) | Error::LaterAnswer(_) => {
                Self::bad_input(error.to_string())
            }
        }
    }
}

/// The record of a decision that is made now.
pub fn decide(snapshot: &Snapshot, query: Query, choice: Choice<'_>) -> Result<Record> {
    let knowledge = snapshot.knowledge();
    let inputs = Inputs {
        files: &snapshot.files,
        summaries: &snapshot.summaries,
        findings: &snapshot.findings,
        probe_targets: knowledge.probe_targets,
        today: knowledge.today,
    };
    Ok(Record::make(inputs, query, choice, Utc::now())?)
}

/// The digest of the saved decision whose id, or digest, starts with `id`.
async fn resolve(store: &Store, id: &str) -> Result<String> {
    let start = id.trim().to_lowercase();
    let mut digests = store.decision_digests().await?;
    digests.retain(|digest| !start.is_empty() && digest.starts_with(&start));
    match digests.as_slice() {
        [digest] => Ok(digest.clone()),
        [] => Err(Failure::NotFound(format!("no saved decision has the id `{id}`"))),
        _ => {
            Err(Failure::bad_input(format!("`{id}` starts {} decisions; give more of the id", digests.len())))
        }
    }
}

async fn stored(store: &Store, digest: &str) -> Result<Vec<u8>> {
    let record = store.decision(digest).await?.map(String::into_bytes);
    record.ok_or_else(|| Failure::NotFound(format!("no saved decision has the digest `{digest}`")))
}

/// The record of the saved decision with this id, as it is exported.
pub async fn find(store: &Store, id: &str) -> Result<Vec<u8>> {
    stored(store, &resolve(store, id).await?).await
}

pub async fn keep(store: &Store, record: &Record) -> Result<()> {
    Ok(store.add_decision(&record.digest, record.saved_at, &record.to_file()).await?)
}
