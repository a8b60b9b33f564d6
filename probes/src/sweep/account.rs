//! Whether an entry was made in the account that the target reaches now. If not, "not found" proves nothing.

use futures_util::{StreamExt, stream};
use tokio::time::Instant;

use super::{AT_ONCE, Sweeper};
use crate::teardown::guarded;
use crate::{Entry, Error, Note};

impl Sweeper<'_> {
    /// Why the entry may be another account's.
    pub(super) fn doubt(&self, entry: &Entry) -> Option<Error> {
        let why = match (self.moved(entry), &entry.key) {
            (Some(changes), _) => format!("it was made elsewhere ({changes}); set that back and sweep"),
            (None, key) if *key == self.key => return None,
            (None, Some(_)) => "it was made with another key; sweep with that key".to_owned(),
            (None, None) => {
                "the key that made it was not recorded; sweep with a key that finds it".to_owned()
            }
        };
        let end = entry.ends_by(self.options.patience);
        let end = end
            .map(|end| format!("; the provider ends it by {}", end.format("%F %T UTC")))
            .unwrap_or_default();
        Some(Error::setup(format!("{why}, or pass --same-account if this is the same account{end}")))
    }

    fn moved(&self, entry: &Entry) -> Option<String> {
        self.target.site.changes_since(entry.site.as_ref()?)
    }

    /// Gives today's site and key to the doubted entries that are shown to be this account's. The notes keep
    /// that for later sweeps, when the resource that showed it is gone.
    pub(super) async fn adopt(&self, entries: &mut [Entry]) -> Vec<Note> {
        let is_doubted = |entry: &Entry| self.can_ask_about(entry) && self.doubt(entry).is_some();
        let doubted: Vec<&Entry> = entries.iter().filter(|entry| is_doubted(entry)).collect();
        let found = if self.options.same_account { Vec::new() } else { self.found_here(&doubted).await };
        let mut notes = Vec::new();
        for entry in entries.iter_mut().filter(|entry| is_doubted(entry)) {
            if self.options.same_account || found.iter().any(|found| share_an_account(found, entry)) {
                let (site, key) = (self.target.site.clone(), self.key.clone());
                (entry.site, entry.key) = (Some(site.clone()), key.clone());
                notes.push(Note::Adopted { tag: entry.tag.clone(), site, key });
            }
        }
        notes
    }

    async fn found_here(&self, entries: &[&Entry]) -> Vec<Entry> {
        if self.prepared.is_err() || !entries.iter().any(|entry| self.is_due(entry)) {
            return Vec::new();
        }
        let listing = &self.remover.list().await;
        let lookups = entries.iter().map(|&entry| async move {
            (listing.has(&entry.tag) || self.exists_by_id(entry).await).then(|| entry.clone())
        });
        let found: Vec<_> = stream::iter(lookups.collect::<Vec<_>>()).buffered(AT_ONCE).collect().await;
        found.into_iter().flatten().collect()
    }

    /// At another address the same id could be another's sandbox.
    async fn exists_by_id(&self, entry: &Entry) -> bool {
        let driver = &self.target.driver;
        match entry.resource().filter(|_| driver.has_global_ids() && self.moved(entry).is_none()) {
            Some(resource) => {
                guarded(Instant::now() + self.options.patience.teardown, driver.exists(&resource)).await
                    == Ok(true)
            }
            None => false,
        }
    }
}

fn share_an_account(one: &Entry, other: &Entry) -> bool {
    (&one.site, &one.key) == (&other.site, &other.key) && (one.key.is_some() || one.run == other.run)
}
