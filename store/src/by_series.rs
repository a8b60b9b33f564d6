//! Summaries that are kept up to date by reading only the series that changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::{Result, Store};

/// Clones share the summaries.
#[derive(Clone)]
pub(crate) struct BySeries<T> {
    /// [`Store::samples_revision`] when they were read.
    pub revision: Option<i64>,
    summaries: BTreeMap<String, Arc<[T]>>,
    /// For each series with samples dated in the future, the time of the first, in milliseconds.
    upcoming: BTreeMap<String, i64>,
}

impl<T> Default for BySeries<T> {
    fn default() -> Self {
        Self { revision: None, summaries: BTreeMap::new(), upcoming: BTreeMap::new() }
    }
}

impl<T: Clone> BySeries<T> {
    /// Whether a refresh is due, given the store's revision.
    pub fn is_behind(&self, revision: i64, now: i64) -> bool {
        self.revision != Some(revision) || self.arrived_by(now).next().is_some()
    }

    pub fn to_vec(&self) -> Vec<T> {
        self.summaries.values().flat_map(|summaries| summaries.iter().cloned()).collect()
    }

    /// What to go on from, and the series to read again into it. `None` means all of them.
    pub async fn begin_refresh(&self, store: &Store, now: i64) -> Result<(Self, Option<BTreeSet<String>>)> {
        // Read first, so that samples which arrive meanwhile cause another refresh.
        let revision = store.samples_revision().await?;
        let (next, changed) = match self.revision {
            // The revision falls only when the store has been restored from a backup.
            Some(known) if known <= revision => {
                let changed = store.series_changed_since(known).await?.into_iter();
                (self.clone(), Some(changed.chain(self.arrived_by(now).cloned()).collect()))
            }
            _ => (Self::default(), None),
        };
        Ok((Self { revision: Some(revision), ..next }, changed))
    }

    /// `upcoming` is the time of the series' first sample that is dated in the future.
    pub fn set(&mut self, series: String, summaries: Vec<T>, upcoming: Option<i64>) {
        match upcoming {
            Some(at) => self.upcoming.insert(series.clone(), at),
            None => self.upcoming.remove(&series),
        };
        self.summaries.insert(series, summaries.into());
    }

    /// The series with a sample that is no longer in the future.
    fn arrived_by(&self, now: i64) -> impl Iterator<Item = &String> {
        self.upcoming.iter().filter(move |(_, at)| **at <= now).map(|(series, _)| series)
    }
}
