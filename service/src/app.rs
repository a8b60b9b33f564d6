//! What a running service shares between its routes and its background work.

use std::{sync::Arc, time::Duration};

use axum::http::StatusCode;
use chrono::{DateTime, Utc};
use sanderling_advisor::query::Day;
use sanderling_store::{ProbeRun, Store, servings::Occasion};
use tokio::{
    runtime::Handle,
    sync::{Mutex, watch},
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

pub use crate::compute::compute;
use crate::{
    compute::in_turn,
    config::Config,
    failure::{Failure, Result},
    globals::Globals,
    metrics::Metrics,
    serving,
    snapshot::Snapshot,
};

/// A store that takes longer than this over a small read counts as down.
pub const STORE_PATIENCE: Duration = Duration::from_secs(2);
/// How soon samples that another process stores are noticed.
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// How long the end of a run waits for its samples to be in the answers.
const CATCH_UP_WITHIN: Duration = Duration::from_secs(1);
/// A connection that has died silently must not keep the next rebuild out for ever.
const LONGEST_REBUILD: Duration = Duration::from_secs(300);

pub struct App {
    pub globals: Globals,
    /// As it was at start-up.
    pub config: Config,
    /// For requests and the work beside them. Probes have connections of their own.
    pub store: Store,
    pub metrics: Metrics,
    /// Cancelled on Ctrl-C or SIGTERM.
    pub shutdown: CancellationToken,
    /// The latest runs that a limit stopped, as the scheduler last read them.
    pub held_runs: watch::Sender<Vec<ProbeRun>>,
    snapshot: watch::Sender<Arc<Snapshot>>,
    /// Held while a snapshot is being built, so that an older one never replaces a newer.
    rebuilding: Mutex<()>,
    /// The one that drives the connections of `store`.
    runtime: Handle,
    failed_reload: watch::Sender<Option<FailedReload>>,
}

/// Why the files on disk are not the ones being served.
#[derive(Clone)]
pub struct FailedReload {
    pub at: DateTime<Utc>,
    pub cause: String,
}

impl App {
    /// From here until shutdown, the snapshot follows the store.
    pub async fn open(globals: Globals) -> Result<Arc<Self>> {
        let config = Config::load(&globals)?;
        let unmeasured = Snapshot::without_measurements(globals.catalog_files()?)?;
        let store = globals.open_store().await?;
        let first = unmeasured.served_from(&store).await?;
        serving::note(&store, &first, Occasion::Started).await?;
        let snapshot = watch::Sender::new(Arc::new(first));
        let app = Arc::new(Self {
            globals,
            config,
            store,
            metrics: Metrics::new()?,
            shutdown: CancellationToken::new(),
            held_runs: watch::Sender::new(Vec::new()),
            snapshot,
            rebuilding: Mutex::default(),
            runtime: Handle::current(),
            failed_reload: watch::Sender::new(None),
        });
        tokio::spawn(app.shutdown.clone().run_until_cancelled_owned(Arc::clone(&app).follow_samples()));
        Ok(app)
    }

    /// The current snapshot or, for a past day, one of what had been measured by then.
    pub async fn snapshot_as_of(self: &Arc<Self>, as_of: Option<Day>) -> Result<Arc<Snapshot>> {
        let snapshot = self.latest();
        let Some(day) = snapshot.past_day(as_of) else { return Ok(snapshot) };
        if let Some(past) = snapshot.cached(day) {
            return Ok(past);
        }
        if self.samples_revision().await.is_err() {
            let why = "a past day's measurements are in the store, which does not answer";
            return Err(Failure::Refused(StatusCode::SERVICE_UNAVAILABLE, why.to_owned()));
        }
        within(LONGEST_REBUILD, snapshot.cached_until(day, &self.store)).await
    }

    /// The last snapshot built. It never waits for the store.
    pub fn latest(&self) -> Arc<Snapshot> {
        Arc::clone(&self.snapshot.borrow())
    }

    /// Wakes whenever the snapshot is replaced.
    pub fn snapshots(&self) -> watch::Receiver<Arc<Snapshot>> {
        self.snapshot.subscribe()
    }

    /// Keeps the snapshot up to date with every replica's samples.
    async fn follow_samples(self: Arc<Self>) {
        let mut was_current = true;
        loop {
            let refreshed = self.refresh().await;
            match &refreshed {
                Err(cause) if was_current => {
                    tracing::warn!(%cause, "the store does not answer, so queries use the measurements that were last read")
                }
                Ok(()) if !was_current => tracing::info!("the store answers again"),
                _ => {}
            }
            was_current = refreshed.is_ok();
            sleep(if was_current { LOOK_EVERY } else { STORE_PATIENCE / 4 }).await;
        }
    }

    /// Gives samples that were just stored a moment to reach the answers.
    pub async fn catch_up(self: &Arc<Self>) {
        let app = Arc::clone(self);
        // `follow_samples` reports a failure.
        let _ = timeout(CATCH_UP_WITHIN, self.runtime.spawn(async move { app.refresh().await })).await;
    }

    /// Whether the store answers promptly, and has room.
    pub async fn store_is_up(&self) -> bool {
        within(STORE_PATIENCE, self.store.check()).await.is_ok()
    }

    /// Reads the catalog and overlays again. On any failure the old ones go on serving.
    pub async fn reload(&self) -> Result<Arc<Snapshot>> {
        let reloaded = self.try_reload().await;
        let failed = |cause: &Failure| FailedReload { at: Utc::now(), cause: cause.to_string() };
        self.failed_reload.send_replace(reloaded.as_ref().err().map(failed));
        reloaded
    }

    /// The last reload, if it failed.
    pub fn failed_reload(&self) -> Option<FailedReload> {
        self.failed_reload.borrow().clone()
    }

    async fn try_reload(&self) -> Result<Arc<Snapshot>> {
        let _rebuilding = self.rebuilding.lock().await;
        let globals = self.globals.clone();
        let read = move || Snapshot::without_measurements(globals.catalog_files()?);
        let unmeasured = compute(read).await?.succeeding(&self.latest());
        let new = within(LONGEST_REBUILD, unmeasured.served_from(&self.store)).await?;
        if new.catalog.revision.digest != self.latest().catalog.revision.digest {
            within(LONGEST_REBUILD, serving::note(&self.store, &new, Occasion::Switched)).await?;
        }
        self.snapshot.send_replace(Arc::new(new));
        Ok(self.latest())
    }

    async fn samples_revision(&self) -> Result<i64> {
        within(STORE_PATIENCE, self.store.samples_revision()).await
    }

    async fn refresh(&self) -> Result<()> {
        let _rebuilding = self.rebuilding.lock().await;
        let revision = self.samples_revision().await?;
        let latest = self.latest();
        if latest.is_behind(revision) {
            self.snapshot.send_replace(Arc::new(
                within(LONGEST_REBUILD, in_turn(latest.measured_by(&self.store))).await?,
            ));
        }
        Ok(())
    }
}

/// A call to the store, which fails if it takes longer than `patience`.
pub async fn within<T, E: Into<Failure>>(
    patience: Duration,
    call: impl Future<Output = Result<T, E>>,
) -> Result<T> {
    let answer = timeout(patience, call).await.map_err(|_| Failure::failed("the store does not answer"))?;
    answer.map_err(Into::into)
}
