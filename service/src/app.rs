//! What a running service shares between its routes and its background work.

use std::{
    sync::{
        Arc, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use chrono::{DateTime, Utc};
use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared},
};
use sanderling_advisor::query::Day;
use sanderling_store::Store;
use tokio::{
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
    snapshot::Snapshot,
};

/// A store that takes longer than this over a small read counts as down.
pub const STORE_PATIENCE: Duration = Duration::from_secs(2);
/// Queries that arrive within this of one look at the store share it.
const LOOK_LASTS: Duration = Duration::from_millis(5);
/// How long a query waits for new summaries before it answers from the old.
const WAIT_FOR_REFRESH: Duration = Duration::from_secs(20);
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
    snapshot: watch::Sender<Arc<Snapshot>>,
    /// Held while a snapshot is being built, so that an older one never replaces a newer.
    rebuilding: Mutex<()>,
    last_look: std::sync::Mutex<Option<Look>>,
    /// While this is set, queries do not wait for the store.
    store_is_down: AtomicBool,
    failed_reload: watch::Sender<Option<FailedReload>>,
}

/// Why the files on disk are not the ones being served.
#[derive(Clone)]
pub struct FailedReload {
    pub at: DateTime<Utc>,
    pub cause: String,
}

/// One read of the store's count of changes, and the refresh that it may call for.
struct Look {
    began: Instant,
    done: Shared<BoxFuture<'static, ()>>,
}

impl App {
    pub async fn open(globals: Globals) -> Result<Arc<Self>> {
        let config = Config::load(&globals)?;
        let unmeasured = Snapshot::without_measurements(globals.catalog_files()?)?;
        let store = globals.open_store().await?;
        let snapshot = watch::Sender::new(Arc::new(unmeasured.served_from(&store).await?));
        Ok(Arc::new(Self {
            globals,
            config,
            store,
            metrics: Metrics::new()?,
            shutdown: CancellationToken::new(),
            snapshot,
            rebuilding: Mutex::default(),
            last_look: std::sync::Mutex::default(),
            store_is_down: AtomicBool::new(false),
            failed_reload: watch::Sender::new(None),
        }))
    }

    /// The current snapshot, rebuilt first if any replica has changed the samples.
    pub async fn snapshot(self: &Arc<Self>) -> Arc<Snapshot> {
        if !self.store_is_down.load(Ordering::Relaxed) {
            self.recent_look().await;
        }
        self.latest()
    }

    /// The current snapshot or, for a past day, one of what had been measured by then.
    pub async fn snapshot_as_of(self: &Arc<Self>, as_of: Option<Day>) -> Result<Arc<Snapshot>> {
        let snapshot = self.snapshot().await;
        match snapshot.past_day(as_of) {
            Some(day) => in_time(snapshot.cached_until(day, &self.store)).await,
            None => Ok(snapshot),
        }
    }

    /// The last snapshot built, without asking the store.
    pub fn latest(&self) -> Arc<Snapshot> {
        Arc::clone(&self.snapshot.borrow())
    }

    /// Wakes whenever the snapshot is replaced.
    pub fn snapshots(&self) -> watch::Receiver<Arc<Snapshot>> {
        self.snapshot.subscribe()
    }

    /// Makes the next query ask the store, however recently another has.
    pub fn expect_new_samples(&self) {
        *self.last_look() = None;
    }

    /// Whether the store answers, and promptly.
    pub async fn store_is_up(&self) -> bool {
        matches!(timeout(STORE_PATIENCE, self.store.check()).await, Ok(Ok(())))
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
        let unmeasured = compute(move || Snapshot::without_measurements(globals.catalog_files()?)).await?;
        self.snapshot.send_replace(Arc::new(in_time(unmeasured.served_from(&self.store)).await?));
        Ok(self.latest())
    }

    fn last_look(&self) -> MutexGuard<'_, Option<Look>> {
        self.last_look.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recent_look(self: &Arc<Self>) -> Shared<BoxFuture<'static, ()>> {
        let mut last = self.last_look();
        last.take_if(|look| look.began.elapsed() >= LOOK_LASTS);
        // In a task of its own, so that it goes on if the client that began it hangs up.
        let begin = || Look {
            began: Instant::now(),
            done: tokio::spawn(Arc::clone(self).look()).map(drop).boxed().shared(),
        };
        last.get_or_insert_with(begin).done.clone()
    }

    async fn look(self: Arc<Self>) {
        let Ok(Ok(revision)) = timeout(STORE_PATIENCE, self.store.samples_revision()).await else {
            if !self.store_is_down.swap(true, Ordering::Relaxed) {
                tokio::spawn(self.wait_for_store());
            }
            return;
        };
        if Some(revision) != self.latest().samples_revision {
            let refresh = tokio::spawn(async move {
                if let Err(cause) = in_time(self.refresh(revision)).await {
                    tracing::warn!("answering from older measurements: {cause}");
                }
            });
            let _ = timeout(WAIT_FOR_REFRESH, refresh).await;
        }
    }

    async fn wait_for_store(self: Arc<Self>) {
        tracing::warn!("the store does not answer, so queries use the measurements that were last read");
        while !self.store_is_up().await {
            sleep(STORE_PATIENCE / 4).await;
        }
        self.store_is_down.store(false, Ordering::Relaxed);
        tracing::info!("the store answers again");
    }

    async fn refresh(&self, revision: i64) -> Result<()> {
        let _rebuilding = self.rebuilding.lock().await;
        let latest = self.latest();
        // The count falls only when the store has been restored from a backup.
        if latest.samples_revision < Some(revision)
            || latest.samples_revision > Some(self.store.samples_revision().await?)
        {
            self.snapshot.send_replace(Arc::new(in_turn(latest.measured_by(&self.store)).await?));
        }
        Ok(())
    }
}

async fn in_time<T>(rebuild: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(LONGEST_REBUILD, rebuild).await.map_err(|_| Failure::failed("the store does not answer"))?
}
