//! Summaries that are kept up to date by reading only the series that changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sanderling_advisor::Summary;

use super::{Selection, in_order, present};
use crate::{Result, Store};

/// The summaries of a selection, by series. Clones share them.
#[derive(Clone, Default)]
pub struct Summaries {
    selection: Selection,
    /// [`Store::samples_revision`] when they were read.
    revision: Option<i64>,
    by_series: BTreeMap<String, Arc<[Summary]>>,
    /// For each series with samples dated in the future, the time of the first, in milliseconds.
    upcoming: BTreeMap<String, i64>,
}

impl Summaries {
    /// None have been read yet.
    pub fn new(selection: Selection) -> Self {
        Self { selection, ..Self::default() }
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn revision(&self) -> Option<i64> {
        self.revision
    }

    /// Whether a refresh is due, given the store's revision.
    pub fn is_behind(&self, revision: i64) -> bool {
        self.revision != Some(revision) || self.arrived_by(present()).next().is_some()
    }

    /// Those that can be compared are next to each other, the fastest first.
    pub fn to_vec(&self) -> Vec<Summary> {
        in_order(self.by_series.values().flat_map(|summaries| summaries.iter().cloned()).collect())
    }

    /// These summaries as they are now.
    pub async fn refreshed(&self, store: &Store) -> Result<Self> {
        // Read first, so that samples which arrive meanwhile cause another refresh.
        let (revision, now) = (store.samples_revision().await?, present());
        let (mut next, changed): (Self, BTreeSet<String>) = match self.revision {
            // The revision falls only when the store has been restored from a backup.
            Some(known) if known <= revision => {
                let changed = store.series_changed_since(known).await?;
                (self.clone(), changed.into_iter().chain(self.arrived_by(now).cloned()).collect())
            }
            _ => {
                let all = store.series().await?.into_iter().map(|(series, _)| series);
                (Self::new(self.selection.clone()), all.collect())
            }
        };
        next.revision = Some(revision);
        for series in changed {
            next.read(store, series, now).await?;
        }
        Ok(next)
    }

    /// The series with a sample that is no longer in the future.
    fn arrived_by(&self, now: i64) -> impl Iterator<Item = &String> {
        self.upcoming.iter().filter(move |(_, at)| **at <= now).map(|(series, _)| series)
    }

    async fn read(&mut self, store: &Store, series: String, now: i64) -> Result<()> {
        self.by_series.remove(&series);
        self.upcoming.remove(&series);
        let example = store.example_of(&series).await?;
        let Some(example) = example.filter(|example| self.selection.admits(example)) else { return Ok(()) };
        let summaries = store.summaries_of(&series, example, &self.selection, now).await?;
        if let Some(at) = store.first_sample_after(&series, now).await? {
            self.upcoming.insert(series.clone(), at);
        }
        self.by_series.insert(series, summaries.into());
        Ok(())
    }
}
