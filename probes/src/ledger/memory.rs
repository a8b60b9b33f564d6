//! A ledger that lasts as long as the process, for tests and benchmarks.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use chrono::{DateTime, Datelike, Utc};

use super::{Entry, Ledger, LedgerError, Note, Outcome};
use crate::{Installation, Limits, Sample, Tag, Usage};

pub struct MemoryLedger {
    installation: Installation,
    contents: Mutex<Contents>,
}

#[derive(Default)]
struct Contents {
    entries: HashMap<Tag, (Entry, Option<Outcome>)>,
    samples: Vec<Sample>,
}

impl Default for MemoryLedger {
    fn default() -> Self {
        Self { installation: Installation::random(), contents: Mutex::default() }
    }
}

impl MemoryLedger {
    pub fn samples(&self) -> Vec<Sample> {
        self.lock().samples.clone()
    }

    /// Every entry, with its outcome if it is closed.
    pub fn entries(&self) -> Vec<(Entry, Option<Outcome>)> {
        self.lock().entries.values().cloned().collect()
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Contents {
    fn usage(&self, target: &str, now: DateTime<Utc>) -> Usage {
        let mut usage = Usage::default();
        for (entry, outcome) in self.entries.values().filter(|(entry, _)| entry.target == target) {
            if outcome.is_none() {
                usage.open += u64::from(entry.slots);
            }
            let day = entry.opened_at.date_naive();
            if (day.year(), day.month()) >= (now.year(), now.month()) {
                usage.this_month = usage.this_month.plus(entry.charge);
            }
            if day >= now.date_naive() {
                usage.today = usage.today.plus(entry.charge);
                usage.samples_today += u64::from(entry.is_sample);
            }
        }
        usage
    }

    fn change_open(&mut self, tag: &Tag, change: impl FnOnce(&mut Entry, &mut Option<Outcome>)) {
        if let Some((entry, outcome @ None)) = self.entries.get_mut(tag) {
            change(entry, outcome);
        }
    }

    fn apply(&mut self, note: Note) {
        match note {
            Note::Held { run, until } => {
                for (entry, _) in self.entries.values_mut().filter(|(entry, _)| entry.run == run) {
                    entry.held_until = entry.held_until.and(Some(until));
                }
            }
            Note::Identified { tag, id } => self.change_open(&tag, |entry, _| entry.id = Some(id)),
            Note::Adopted { tag, site, key } => {
                self.change_open(&tag, |entry, _| (entry.site, entry.key) = (Some(site), key))
            }
            Note::Charged { tag, charge } => self.change_open(&tag, |entry, _| entry.charge = charge),
            Note::Closed { tag, outcome, .. } => self.change_open(&tag, |_, slot| *slot = Some(outcome)),
            Note::Unconfirmed { tag, attempts, retry_at, error } => self.change_open(&tag, |entry, _| {
                entry.held_until = None;
                entry.slots = 1;
                entry.attempts = attempts;
                entry.retry_at = Some(retry_at);
                entry.last_error = Some(error);
            }),
            Note::Sample(sample) => {
                if self.samples.iter().all(|kept| kept.id != sample.id) {
                    self.samples.push(*sample);
                }
            }
        }
    }
}

#[async_trait]
impl Ledger for MemoryLedger {
    fn installation(&self) -> Installation {
        self.installation.clone()
    }

    async fn open(&self, entries: &[Entry], limits: &Limits) -> Result<(), LedgerError> {
        let mut contents = self.lock();
        if let Some(first) = entries.first() {
            limits.admit(&contents.usage(&first.target, first.opened_at), entries)?;
        }
        contents.entries.extend(entries.iter().map(|entry| (entry.tag.clone(), (entry.clone(), None))));
        Ok(())
    }

    async fn write(&self, notes: &[Note]) -> Result<(), LedgerError> {
        let mut contents = self.lock();
        notes.iter().cloned().for_each(|note| contents.apply(note));
        Ok(())
    }

    async fn all_unclosed(&self) -> Result<Vec<Entry>, LedgerError> {
        let open = self.entries().into_iter().filter(|(_, end)| end.is_none());
        Ok(open.map(|(entry, _)| entry).collect())
    }

    async fn is_closed(&self, tag: &Tag) -> Result<Option<bool>, LedgerError> {
        Ok(self.lock().entries.get(tag).map(|(_, outcome)| outcome.is_some()))
    }
}
