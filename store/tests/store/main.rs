//! The store's suite. Each case runs on SQLite and on PostgreSQL.

mod clock;
mod decisions;
mod filling;
mod format;
mod jobs;
mod ledger;
mod opening;
mod plans;
mod removing;
mod renaming;
mod rereadings;
mod runs;
mod samples;
mod usage;
mod vantage;

use sanderling_store::Store;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};

/// Turns `async fn case(database: Database)` into one test for each engine.
#[macro_export]
macro_rules! on_both_engines {
    ($($case:ident),+ $(,)?) => {$(
        mod $case {
            #[tokio::test]
            async fn sqlite() {
                super::$case($crate::Database::sqlite()).await;
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL at SANDERLING_TEST_POSTGRES"]
            async fn postgres() {
                super::$case($crate::Database::postgres().await).await;
            }
        }
    )+};
}

/// An empty database.
pub struct Database {
    pub url: String,
    pub folder: tempfile::TempDir,
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { url: format!("sqlite://{}/store.db", folder.path().display()), folder }
    }

    pub async fn postgres() -> Self {
        let server = std::env::var("SANDERLING_TEST_POSTGRES").expect("SANDERLING_TEST_POSTGRES is not set");
        let name = format!("test_{}", uuid::Uuid::new_v4().simple());
        let admin = Self { url: format!("{server}/postgres"), ..Self::sqlite() };
        admin.connect().await.execute(AssertSqlSafe(format!("CREATE DATABASE {name}"))).await.unwrap();
        Self { url: format!("{server}/{name}"), ..admin }
    }

    pub async fn open(&self) -> Store {
        Store::open(&self.url).await.unwrap()
    }

    /// A connection behind the store's back.
    pub async fn connect(&self) -> AnyConnection {
        sqlx::any::install_default_drivers();
        AnyConnection::connect(&self.url).await.unwrap()
    }
}

pub fn at(time: &str) -> chrono::DateTime<chrono::Utc> {
    time.parse().unwrap()
}
