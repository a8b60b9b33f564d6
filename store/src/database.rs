//! The handle to the store, and how its two engines differ once they are open.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sanderling_probes::Installation;
use sqlx::{Any, AnyPool, Transaction};

use crate::{Error, Result};

/// A handle to the database. Clones share its connections.
#[derive(Clone)]
pub struct Store {
    pub(crate) pool: AnyPool,
    pub(crate) installation: Installation,
    pub(crate) engine: Arc<Engine>,
}

pub(crate) enum Engine {
    Sqlite { path: PathBuf, inode: u64 },
    Postgres,
}

impl Store {
    /// Whether the database answers and has room, for a readiness check.
    pub async fn check(&self) -> Result<()> {
        self.check_file()?;
        self.check_room()?;
        self.samples_revision().await.map(drop)
    }

    /// Reads go on working on a full disk, so they do not show it.
    pub fn check_room(&self) -> Result<()> {
        match &*self.engine {
            Engine::Sqlite { path, .. } if is_on_full_disk(path) => {
                Err(Error::Full(path.display().to_string()))
            }
            _ => Ok(()),
        }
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

/// A file system that reports no size, as some in memory do, is never full.
pub(crate) fn is_on_full_disk(path: &Path) -> bool {
    rustix::fs::statvfs(path).is_ok_and(|disk| disk.f_blocks > 0 && disk.f_bavail == 0)
}
