//! Decisions and webhooks.
//!
//! A [`Record`] freezes a question, all that was known and the answer, under a digest. `verify` repeats
//! the past from it, `recheck` holds it against today, and `alerts` tells webhook receivers what changed.

mod alerts;
mod cli;
mod digest;
mod gist;
mod recheck;
mod record;
mod routes;
mod upload;
mod verify;
mod webhook;

pub use alerts::work;
pub use cli::{Command, run};
pub use recheck::{Recheck, Rechecks, Status};
pub use record::Record;
pub use routes::router;
use sanderling_store::Store;
pub use verify::{Outcome, verify};
pub use webhook::Webhook;

use crate::failure::{Failure, Result};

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
    Ok(store.add_decision(&record.digest, record.saved_at, &record.to_file()?).await?)
}
