//! Opening the store, to write or only to read. A file that is found to be damaged or newer is left as it is.

use std::fs::OpenOptions;
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sanderling_probes::Installation;
use sqlx::any::{AnyConnectOptions, AnyPoolOptions};
use sqlx::{AnyConnection, Connection, Executor};

use crate::database::Engine;
use crate::place::{self, Place};
use crate::{Error, Result, Store, migrate};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// FULL, because a ledger entry must survive a power cut once its create is sent.
/// A small cache, because each connection keeps its own and the system's holds the same pages.
const TO_WRITE: &str = "PRAGMA busy_timeout = 10000; PRAGMA synchronous = FULL; PRAGMA cache_size = -512";
const TO_READ: &str = "PRAGMA busy_timeout = 10000; PRAGMA query_only = ON; PRAGMA cache_size = -512";
/// In exclusive mode SQLite keeps the log's index in memory, and not in a file.
const TO_READ_ALONE: &str = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY";
/// A frozen replica must not hold a lock for ever.
const ON_A_SERVER: &str = "SET lock_timeout = '10s'; SET idle_in_transaction_session_timeout = '60s'; \
    SET client_min_messages = 'error'";

/// When to read the whole of a SQLite file for damage, which takes seconds for a large one.
#[derive(Clone, Copy, PartialEq)]
enum Check {
    BeforeAnUpgrade,
    Always,
}

impl Store {
    /// Opens `sqlite://PATH`, making the file and its folder if need be, or `postgres://...`, and
    /// applies the migrations that it lacks.
    pub async fn open(url: &str) -> Result<Self> {
        Self::to_write(&Place::parse(url)?, Check::BeforeAnUpgrade).await
    }

    /// As [`Store::open`], but only if no part of a SQLite file is damaged.
    pub async fn open_if_sound(url: &str) -> Result<Self> {
        Self::to_write(&Place::parse(url)?, Check::Always).await
    }

    /// As [`Store::open`], but a SQLite file that is up to date cannot be written to, and needs no room on its disk.
    pub async fn open_to_read(url: &str) -> Result<Self> {
        let place = Place::parse(url)?;
        if let Place::File(path) = &place
            && let Ok((path, inode)) = identify(path)
        {
            match Self::to_read(&place, &path, inode).await {
                Err(Error::Outdated) => {}
                opened => return opened,
            }
        }
        Self::to_write(&place, Check::BeforeAnUpgrade).await
    }

    async fn to_write(place: &Place, check: Check) -> Result<Self> {
        let store = match place {
            Place::Server(url) => connect(place, Engine::Postgres, url.as_str(), ON_A_SERVER).await?,
            Place::File(path) => {
                let (path, inode) = make_file(path).map_err(|why| place.cannot_open(why))?;
                refuse_if_newer_or_damaged(place, &path, check).await?;
                let url = place::file_url(&path)?;
                connect(place, Engine::Sqlite { path, inode }, &url, TO_WRITE).await?
            }
        };
        let installation = migrate::bring_up_to_date(&store).await;
        store.ready(place, installation).await
    }

    async fn to_read(place: &Place, path: &Path, inode: u64) -> Result<Self> {
        let open = async |parameters: &str, settings| {
            let url = format!("{}?{parameters}", place::file_url(path)?);
            let store =
                connect(place, Engine::Sqlite { path: path.to_owned(), inode }, &url, settings).await?;
            let installation = migrate::require_up_to_date(&store).await;
            store.ready(place, installation).await
        };
        let why = match open(traceless_mode(path), TO_READ).await {
            Err(Error::Open { why, .. }) => why,
            opened => return opened,
        };
        let store = open(unlocked_mode(path), TO_READ_ALONE).await?;
        tracing::warn!(
            "the store {place} can be read but not written; its disk may be full or read-only: {why}"
        );
        Ok(store)
    }

    async fn ready(self, place: &Place, installation: Result<Installation>) -> Result<Self> {
        match installation {
            Ok(installation) => Ok(Self { installation, ..self }),
            Err(error) => {
                self.close().await;
                Err(place.locate(error))
            }
        }
    }
}

async fn connect(place: &Place, engine: Engine, url: &str, settings: &'static str) -> Result<Store> {
    let (options, is_server) = (place::options(url)?, matches!(engine, Engine::Postgres));
    // A pool would hide the cause of a failure behind its own timeout.
    let tried = tokio::time::timeout(CONNECT_TIMEOUT * 2, try_out(&options, settings, is_server)).await;
    tried.map_err(|_| place.cannot_open("no answer"))?.map_err(|why| place.locate(why))?;

    // A connection to a file costs a thread and its memory, and cannot be cut.
    let pool = AnyPoolOptions::new()
        .max_connections(if is_server { 8 } else { 4 })
        .test_before_acquire(is_server)
        .acquire_timeout(CONNECT_TIMEOUT)
        .after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(settings).await.map(drop) })
        })
        .connect_lazy_with(options);
    Ok(Store { pool, installation: Installation::random(), engine: Arc::new(engine) })
}

async fn try_out(options: &AnyConnectOptions, settings: &'static str, is_server: bool) -> Result<()> {
    let mut connection = AnyConnection::connect_with(options).await?;
    let tried = async {
        // A pooler that mixes up two clients' prepared statements fails here, and not in the middle of a run.
        if is_server {
            let mut other = AnyConnection::connect_with(options).await?;
            sqlx::query("SELECT 1").execute(&mut connection).await?;
            sqlx::query("SELECT 1").execute(&mut other).await?;
            other.close().await?;
        }
        connection.execute(settings).await
    }
    .await;
    let closed = connection.close().await;
    Ok(tried.and(closed)?)
}

/// Makes the file, for its owner alone, and its folder, if need be.
fn make_file(path: &Path) -> io::Result<(PathBuf, u64)> {
    let path = std::path::absolute(path)?;
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    // Closing a second descriptor of an existing file would drop this process's locks on it.
    match OpenOptions::new().write(true).create_new(true).mode(0o600).open(&path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
        Err(_) if was_emptied(&path) => {
            tracing::warn!(
                "the store {} is an empty file, and begins afresh; if it held data, restore a backup",
                path.display()
            );
        }
        _ => {}
    }
    identify(&path)
}

fn was_emptied(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() == 0)
}

/// A file's real path and its inode.
fn identify(path: &Path) -> io::Result<(PathBuf, u64)> {
    Ok((path.canonicalize()?, path.metadata()?.ino()))
}

/// The mode in which reading leaves a file as it was. A connection that may write folds a crashed process's
/// log into the file as it closes, and one that may not leaves a new log behind.
fn traceless_mode(path: &Path) -> &'static str {
    if place::log_size(path).is_some() { "mode=ro" } else { "mode=rw" }
}

/// Readers and writers meet in a side file. Where there is no room for it nobody is writing, and this mode needs none.
fn unlocked_mode(path: &Path) -> &'static str {
    match place::log_size(path) {
        None | Some(0) => "mode=ro&immutable=1",
        Some(_) => "mode=ro&vfs=unix-none",
    }
}

/// As [`look_into`], for a file on a full disk.
pub(crate) async fn look_into_alone(path: &Path) -> Result<AnyConnection> {
    let options = place::options(&format!("{}?{}", place::file_url(path)?, unlocked_mode(path)))?;
    let mut connection = AnyConnection::connect_with(&options).await?;
    connection.execute(TO_READ_ALONE).await?;
    Ok(connection)
}

/// A connection to an existing file that leaves it as it was.
pub(crate) async fn look_into(path: &Path) -> Result<AnyConnection> {
    let options = place::options(&format!("{}?{}", place::file_url(path)?, traceless_mode(path)))?;
    Ok(AnyConnection::connect_with(&options).await?)
}

/// Any other fault shows again, with its cause, when the store is opened for good.
async fn refuse_if_newer_or_damaged(place: &Place, path: &Path, check: Check) -> Result<()> {
    let Ok(mut connection) = look_into(path).await else { return Ok(()) };
    let looked = async {
        if migrate::missing(&mut connection).await?.is_empty() && check == Check::BeforeAnUpgrade {
            return Ok(());
        }
        let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&mut connection).await?;
        match verdict.lines().last().unwrap_or_default() {
            "ok" => Ok(()),
            why => Err(Error::Damaged { place: place.to_string(), why: why.to_owned() }),
        }
    }
    .await;
    let _ = connection.close().await;
    match looked.map_err(|error| place.locate(error)) {
        Err(refusal @ (Error::Newer(_) | Error::Damaged { .. })) => Err(refusal),
        _ => Ok(()),
    }
}
