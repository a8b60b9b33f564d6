//! Tells the store which catalog this replica serves, so that Changes has them in order.

use std::time::Duration;

use chrono::Utc;
use sanderling_store::{Store, servings::Occasion};
use tokio::time::{sleep, timeout};

use crate::{
    app::{App, STORE_PATIENCE},
    failure::Result,
    snapshot::Snapshot,
};

/// Well within [`sanderling_store::servings::LAPSES_AFTER`].
const CONFIRM_EVERY: Duration = Duration::from_secs(30);

pub async fn note(store: &Store, snapshot: &Snapshot, occasion: Occasion) -> Result<()> {
    Ok(store.note_serving(&snapshot.catalog.revision.digest, occasion, Utc::now()).await?)
}

/// Runs inside `serve`. It confirms once more as the service stops, by which a restart is told from a change.
pub async fn work(app: &App) {
    while !app.shutdown.is_cancelled() {
        app.shutdown.run_until_cancelled(sleep(CONFIRM_EVERY)).await;
        let snapshot = app.latest();
        if let Ok(Err(cause)) =
            timeout(STORE_PATIENCE, note(&app.store, &snapshot, Occasion::Continued)).await
        {
            tracing::warn!("cannot note which catalog is served: {cause}");
        }
    }
}
