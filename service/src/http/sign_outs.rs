//! Which sessions were signed out, on this replica or another.
//!
//! A signed-in request asks the store, so that a sign-out holds everywhere at once. While the store is slow
//! or down, requests go by a copy that is refreshed in the background, and do not wait.

use std::{
    collections::HashSet,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use chrono::Utc;
use sanderling_store::Store;
use tokio::time::sleep;

use super::token::Session;
use crate::{
    app::{STORE_PATIENCE, within},
    failure::Result,
};

/// The longest that a request waits for the store.
const PROMPT: Duration = Duration::from_millis(250);
const REFRESH_EVERY: Duration = Duration::from_secs(1);
/// A connection that has died silently must not stop the refreshing for ever.
const LONGEST_REFRESH: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct SignOuts(Mutex<Known>);

#[derive(Default)]
struct Known {
    /// Ids. It only grows, so that neither a late reply nor a restored backup brings a session back.
    ended: HashSet<String>,
    /// Ended here, and not yet in the store.
    unsaved: Vec<Session>,
    store_is_slow: bool,
}

impl SignOuts {
    pub async fn has_ended(&self, session: &Session, store: &Store) -> bool {
        let store_is_slow = self.known().store_is_slow;
        if !store_is_slow && self.read(store, PROMPT).await.is_err() {
            self.known().store_is_slow = true;
        }
        self.known().ended.contains(&session.id)
    }

    /// The session ends here at once. On an error, other replicas learn of it only when the store answers again.
    pub async fn end(&self, session: Session, store: &Store) -> Result<()> {
        {
            let mut known = self.known();
            known.ended.insert(session.id.clone());
            known.unsaved.push(session.clone());
        }
        self.save(&session, store).await
    }

    pub async fn load(&self, store: &Store) -> Result<()> {
        self.read(store, LONGEST_REFRESH).await
    }

    /// Never returns.
    pub async fn keep_in_step(&self, store: &Store) {
        loop {
            sleep(REFRESH_EVERY).await;
            let began = Instant::now();
            let is_prompt = self.load(store).await.is_ok() && began.elapsed() < PROMPT;
            self.known().store_is_slow = !is_prompt;
            let unsaved = self.known().unsaved.clone();
            for session in unsaved {
                // One that fails stays for the next round.
                let _ = self.save(&session, store).await;
            }
        }
    }

    async fn read(&self, store: &Store, patience: Duration) -> Result<()> {
        let ended = within(patience, store.ended_sessions(Utc::now())).await?;
        self.known().ended.extend(ended);
        Ok(())
    }

    async fn save(&self, session: &Session, store: &Store) -> Result<()> {
        within(STORE_PATIENCE, store.end_session(&session.id, session.expires_at)).await?;
        self.known().unsaved.retain(|unsaved| unsaved != session);
        Ok(())
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
