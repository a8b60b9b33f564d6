//! What a request is answered from, so that a route and a tool of `sanderling mcp` share one path.

use std::sync::Arc;

use sanderling_advisor::query::Day;

use crate::{
    app::App,
    failure::Result,
    globals::Globals,
    http::limits,
    pulling::{Days, StoredTrace},
    snapshot::Snapshot,
};

#[derive(Clone)]
pub enum Backend {
    Service(Arc<App>),
    /// Reads the files and the store afresh for each request, as a command does, and holds nothing open between.
    Command(Globals),
}

impl From<&Arc<App>> for Backend {
    fn from(app: &Arc<App>) -> Self {
        Self::Service(Arc::clone(app))
    }
}

impl From<&Self> for Backend {
    fn from(backend: &Self) -> Self {
        backend.clone()
    }
}

impl Backend {
    pub async fn latest(&self) -> Result<Arc<Snapshot>> {
        match self {
            Self::Service(app) => Ok(app.latest()),
            Self::Command(globals) => globals.snapshot().await.map(Arc::new),
        }
    }

    /// `latest` as it is or, for a past day, with what had been measured by then.
    pub async fn as_of(&self, latest: Arc<Snapshot>, as_of: Option<Day>) -> Result<Arc<Snapshot>> {
        match (self, latest.past_day(as_of)) {
            (_, None) => Ok(latest),
            (Self::Service(app), Some(_)) => app.snapshot_as_of(as_of).await,
            (Self::Command(globals), Some(day)) => globals.until(&latest, day).await.map(Arc::new),
        }
    }

    pub async fn stored_usage(&self, target: &str, days: Days) -> Result<StoredTrace> {
        match self {
            Self::Service(app) => StoredTrace::load(&app.store, target, days, limits::STORED_USAGE).await,
            Self::Command(globals) => {
                globals
                    .with_store_to_read(async |store| {
                        StoredTrace::load(store, target, days, usize::MAX).await
                    })
                    .await
            }
        }
    }
}
