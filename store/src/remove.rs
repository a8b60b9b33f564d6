//! Removing runs. The ledger is never touched, so open entries stay open and spent budget stays spent.

use serde::Serialize;

use crate::measurements::changes::Changes;
use crate::prune::BETWEEN_BATCHES;
use crate::values::text;
use crate::{Result, Store, findings};

/// Runs removed in one transaction.
const BATCH: usize = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Removed {
    pub samples: u64,
    /// Those that were the latest of their test.
    pub findings: u64,
}

impl Store {
    /// Removes these runs with their samples and findings, each run wholly or not at all. Earlier findings take
    /// the place of those that go, which is least work if the oldest run comes first.
    pub async fn remove_runs(&self, ids: &[String]) -> Result<Removed> {
        let mut removed = Removed::default();
        for (index, batch) in ids.chunks(BATCH).enumerate() {
            if index > 0 {
                tokio::time::sleep(BETWEEN_BATCHES).await;
            }
            let mut transaction = self.begin_exclusive("removal").await?;
            let (before, mut changes) = (removed, Changes::default());
            for id in batch {
                let delete = |sql: &'static str| sqlx::query(sql).bind(text(id));
                let of_run = "DELETE FROM findings WHERE sample IN (SELECT id FROM samples WHERE run = $1)";
                removed.findings += delete(of_run).execute(&mut *transaction).await?.rows_affected();
                let of_run = sqlx::query_scalar("SELECT id FROM samples WHERE run = $1").bind(text(id));
                let samples: Vec<String> = of_run.fetch_all(&mut *transaction).await?;
                removed.samples += changes.delete(&mut transaction, &samples).await?;
                delete("DELETE FROM probe_runs WHERE id = $1").execute(&mut *transaction).await?;
            }
            if removed.findings > before.findings {
                findings::restore(&mut transaction).await?;
            }
            if removed != before {
                changes.publish(&mut transaction).await?;
            }
            transaction.commit().await?;
        }
        Ok(removed)
    }
}
