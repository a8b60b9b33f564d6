//! Background work that runs once for each slot of its cadence, whichever replica takes the slot.

use chrono::{DateTime, Utc};
use sanderling_store::{Result, Store};

use super::Cadence;

/// In place of a vantage: the work gives the same result anywhere.
const EVERYWHERE: &str = "";

pub struct Slots<'a> {
    store: &'a Store,
    /// The key of the slots in the store.
    name: String,
    cadence: &'a Cadence,
    done: Option<DateTime<Utc>>,
}

impl<'a> Slots<'a> {
    pub fn new(store: &'a Store, name: String, cadence: &'a Cadence) -> Self {
        Self { store, name, cadence, done: None }
    }

    /// Waits until this process has taken a slot. It starts with the latest, unless some replica has taken that.
    pub async fn take_next(&mut self) {
        loop {
            let slot = self.cadence.latest(Utc::now());
            if let Some(due) = slot.filter(|_| slot != self.done) {
                match self.take(due).await {
                    Ok(is_ours) => {
                        self.done = slot;
                        if is_ours {
                            return;
                        }
                    }
                    Err(cause) => tracing::warn!("`{}` is waiting for the store: {cause}", self.name),
                }
            }
            let wait = self.cadence.wait_after(Utc::now());
            tokio::time::sleep(wait).await;
        }
    }

    async fn take(&self, due: DateTime<Utc>) -> Result<bool> {
        self.store.rewind_slot(&self.name, EVERYWHERE, due, Utc::now()).await?;
        self.store.take_slot(&self.name, EVERYWHERE, due).await
    }
}
