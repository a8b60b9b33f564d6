//! The summaries of a selection, kept up to date.

use sanderling_advisor::Summary;

use super::{Selection, in_order, present};
use crate::by_series::BySeries;
use crate::{Result, Store};

#[derive(Clone, Default)]
pub struct Summaries {
    selection: Selection,
    by_series: BySeries<Summary>,
}

impl Summaries {
    /// None have been read yet.
    pub fn new(selection: Selection) -> Self {
        Self { selection, ..Self::default() }
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// [`Store::samples_revision`] when they were read.
    pub fn revision(&self) -> Option<i64> {
        self.by_series.revision
    }

    /// Whether a refresh is due, given the store's revision.
    pub fn is_behind(&self, revision: i64) -> bool {
        self.by_series.is_behind(revision, present())
    }

    /// Those that can be compared are next to each other, the fastest first.
    pub fn to_vec(&self) -> Vec<Summary> {
        in_order(self.by_series.to_vec())
    }

    /// These summaries as they are now.
    pub async fn refreshed(&self, store: &Store) -> Result<Self> {
        let now = present();
        let (mut by_series, changed) = self.by_series.begin_refresh(store, now).await?;
        let changed = match changed {
            Some(changed) => changed,
            None => store.series().await?.into_iter().map(|(series, _)| series).collect(),
        };
        for series in changed {
            let (summaries, upcoming) =
                match store.example_of(&series).await?.filter(|example| self.selection.admits(example)) {
                    Some(example) => (
                        store.summaries_of(&series, example, &self.selection, now).await?,
                        store.first_sample_after(&series, now).await?,
                    ),
                    None => (Vec::new(), None),
                };
            by_series.set(series, summaries, upcoming);
        }
        Ok(Self { selection: self.selection.clone(), by_series })
    }
}
