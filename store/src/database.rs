//! Opening the store, and all that differs between its two engines.

use std::fs::OpenOptions;
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sanderling_probes::Installation;
use sqlx::any::AnyPoolOptions;
use sqlx::{Any, AnyConnection, AnyPool, Connection, Executor, Transaction};

use crate::place::{self, Place};
use crate::{Error, Result, migrate};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// A handle to the database. Clones share its connections.
#[derive(Clone)]
pub struct Store {
    pub(crate) pool: AnyPool,
    pub(crate) installation: Installation,
    engine: Arc<Engine>,
}

enum Engine {
    Sqlite { path: PathBuf, inode: u64 },
    Postgres,
}

impl Store {
    /// Opens `sqlite://PATH`, making the file and its folder if need be, or `postgres://...`, and
    /// applies the migrations that it lacks. A store written by a newer release is left untouched.
    pub async fn open(url: &str) -> Result<Self> {
        let place = Place::parse(url)?;
        let (engine, options) = match &place {
            Place::Server(url) => (Engine::Postgres, place::options(url.as_str())?),
            Place::File(path) => {
                let (path, inode) = make_file(path).map_err(|why| place.cannot_open(why))?;
                if place::has_log(&path) {
                    refuse_if_newer(&path).await?;
                }
                let options = place::options(&place::file_url(&path)?)?;
                (Engine::Sqlite { path, inode }, options)
            }
        };
        let settings = match engine {
            // FULL, because a ledger entry must survive a power cut once its create is sent.
            // A small cache, because each connection keeps its own and the system's holds the same pages.
            Engine::Sqlite { .. } => {
                "PRAGMA busy_timeout = 10000; PRAGMA synchronous = FULL; PRAGMA cache_size = -512"
            }
            // A frozen replica must not hold a lock for ever.
            Engine::Postgres => {
                "SET lock_timeout = '10s'; SET idle_in_transaction_session_timeout = '60s'; \
                 SET client_min_messages = 'error'"
            }
        };
        // A pool would hide the cause of a failure behind its own timeout.
        let trial = async {
            let mut connection = AnyConnection::connect_with(&options).await?;
            connection.execute(settings).await?;
            connection.close().await
        };
        let tried = tokio::time::timeout(CONNECT_TIMEOUT * 2, trial).await;
        tried.map_err(|_| place.cannot_open("no answer"))?.map_err(|why| place.cannot_open(why))?;

        // A connection to a file costs a thread and its memory, and cannot be cut.
        let is_server = matches!(engine, Engine::Postgres);
        let pool = AnyPoolOptions::new()
            .max_connections(if is_server { 8 } else { 4 })
            .test_before_acquire(is_server)
            .acquire_timeout(CONNECT_TIMEOUT)
            .after_connect(move |connection, _| {
                Box::pin(async move { connection.execute(settings).await.map(drop) })
            })
            .connect_lazy_with(options);
        let mut store = Self { pool, installation: Installation::random(), engine: Arc::new(engine) };
        match migrate::bring_up_to_date(&store).await {
            Ok(installation) => store.installation = installation,
            Err(error) => {
                store.close().await;
                return Err(if let Error::Database(why) = error { place.cannot_open(why) } else { error });
            }
        }
        Ok(store)
    }

    /// Whether the database answers, for a readiness check.
    pub async fn check(&self) -> Result<()> {
        self.check_file()?;
        self.samples_revision().await.map(drop)
    }

    /// Closes the connections, which folds SQLite's write-ahead log into its file.
    pub async fn close(&self) {
        self.pool.close().await;
    }

    pub(crate) fn is_sqlite(&self) -> bool {
        matches!(*self.engine, Engine::Sqlite { .. })
    }

    /// A transaction that will write. Keep it short, and never hold it across a call to a provider.
    pub(crate) async fn begin_write(&self) -> Result<Transaction<'static, Any>> {
        self.check_file()?;
        // SQLite does not wait for the lock when a transaction that has read begins to write.
        Ok(self.pool.begin_with(if self.is_sqlite() { "BEGIN IMMEDIATE" } else { "BEGIN" }).await?)
    }

    /// A write transaction that excludes, across all replicas, every other one with this key.
    pub(crate) async fn begin_exclusive(&self, key: &str) -> Result<Transaction<'static, Any>> {
        let mut transaction = self.begin_write().await?;
        if !self.is_sqlite() {
            sqlx::query("SELECT 1 FROM pg_advisory_xact_lock(hashtextextended($1, 0))")
                .bind(format!("sanderling {key}"))
                .execute(&mut *transaction)
                .await?;
        }
        Ok(transaction)
    }

    /// SQLite would go on committing to a deleted file.
    fn check_file(&self) -> Result<()> {
        match &*self.engine {
            Engine::Sqlite { path, inode } if !path.metadata().is_ok_and(|file| file.ino() == *inode) => {
                Err(Error::Gone(path.display().to_string()))
            }
            _ => Ok(()),
        }
    }
}

/// Makes the file, for its owner alone, and its folder, if need be. Gives its real path and its inode.
fn make_file(path: &Path) -> io::Result<(PathBuf, u64)> {
    let path = std::path::absolute(path)?;
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    // Closing a second descriptor of an existing file would drop this process's locks on it.
    match OpenOptions::new().write(true).create_new(true).mode(0o600).open(&path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok((path.canonicalize()?, path.metadata()?.ino())),
    }
}

/// A connection to an existing file that leaves it as it was. One that may write folds a crashed process's
/// log into the file as it closes, and one that may not leaves a new log behind.
pub(crate) async fn look_into(path: &Path) -> Result<AnyConnection> {
    let mode = if place::has_log(path) { "ro" } else { "rw" };
    let options = place::options(&format!("{}?mode={mode}", place::file_url(path)?))?;
    Ok(AnyConnection::connect_with(&options).await?)
}

/// Any other fault shows again, with its cause, when the store is opened for good.
async fn refuse_if_newer(path: &Path) -> Result<()> {
    let Ok(mut connection) = look_into(path).await else { return Ok(()) };
    let applied = migrate::applied(&mut connection).await;
    let _ = connection.close().await;
    if let Err(newer @ Error::Newer(_)) = applied { Err(newer) } else { Ok(()) }
}
