//! The real usage that a recheck is made on: what the user gives, or for a forecast what has been pulled.

use std::sync::Arc;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use sanderling_advisor::{Knowledge, Trace, query::Day};
use sanderling_catalog::document::Problem;
use sanderling_catalog::midnight;
use sanderling_decisions::{Actual, Recheck, Record, StoredUsage};
use sanderling_store::Store;
use sanderling_usage::Options;

use crate::{
    app::compute,
    failure::{Failure, Result},
    pulling::{Days, Pulled, StoredTrace, pulled},
};

/// Where all of a target's usage is too large to read, the latest days to try in its place.
const LATEST_DAYS: [i64; 3] = [92, 31, 10];

/// Not yet parsed, since parsing belongs in a lane.
#[derive(Default)]
pub struct Actuals {
    file: Option<Trace>,
    /// Those that the file is of.
    workloads: Vec<String>,
    stored: Vec<(StoredTrace, Actual)>,
    notes: Vec<String>,
}

/// When each target was last pulled. A forecast's recheck is out of date once this changes.
#[derive(Clone, Default, PartialEq)]
pub struct Pulls(Vec<(String, Option<DateTime<Utc>>)>);

impl Pulls {
    pub async fn of(store: &Store) -> Result<Self> {
        Ok(Self(pulled(store).await?.into_iter().map(|one| (one.target, one.progress.pulled_at)).collect()))
    }
}

impl Actuals {
    /// `workloads` are those of a forecast that it is of.
    pub fn given(trace: Trace, workloads: Vec<String>) -> Self {
        Self { file: Some(trace), workloads, ..Self::default() }
    }

    /// Stored usage that the user names, to compare a forecast with.
    pub async fn named(
        store: &Store,
        target: &str,
        days: Days,
        workloads: Vec<String>,
        most_bytes: usize,
    ) -> Result<Self> {
        let unread = StoredTrace::load(store, target, days, most_bytes).await?;
        let source = pulled(store).await?.into_iter().find(|one| one.target == target);
        let stored = source.map(|source| (unread, about(&source, workloads, days.until)));
        Ok(Self { stored: stored.into_iter().collect(), ..Self::default() })
    }

    /// The stored usage of a forecast's accounts for a recheck on `day`, up to `most_bytes` in all. There is none for any other decision.
    pub async fn found(
        store: &Store,
        record: &Arc<Record>,
        day: NaiveDate,
        most_bytes: usize,
    ) -> Result<Self> {
        let sources = if record.is_forecast() { pulled(store).await? } else { Vec::new() };
        if sources.is_empty() {
            return Ok(Self::default());
        }
        let stored =
            |one: &Pulled| StoredUsage { target: one.target.clone(), offering: one.offering.clone() };
        let (stored, record) = (Vec::from_iter(sources.iter().map(stored)), Arc::clone(record));
        // The recheck says why a record cannot be read.
        let wanted = compute(move || Ok(record.usage_wanted(&stored, day).unwrap_or_default())).await?;
        let (mut found, mut bytes_left) = (Self { notes: wanted.notes, ..Self::default() }, most_bytes);
        for (target, workloads) in wanted.targets {
            let Some(source) = sources.iter().find(|one| one.target == target) else { continue };
            if let Some(unread) = found.load(store, &target, day, bytes_left).await? {
                bytes_left = bytes_left.saturating_sub(unread.bytes());
                found.stored.push((unread, Actual { is_unasked: true, ..about(source, workloads, None) }));
            }
        }
        Ok(found)
    }

    /// As much of the latest usage as fits, with a note if that is not all of it.
    async fn load(
        &mut self,
        store: &Store,
        target: &str,
        day: NaiveDate,
        most_bytes: usize,
    ) -> Result<Option<StoredTrace>> {
        let latest = LATEST_DAYS.map(|days| Some(day - TimeDelta::days(days)));
        for since in [None].into_iter().chain(latest) {
            match StoredTrace::load(store, target, Days { since: since.map(Day), until: None }, most_bytes)
                .await
            {
                Ok(unread) => {
                    self.notes.extend(since.map(|day| {
                        format!(
                            "The usage of {target} is too large to read whole here, so sessions that began before \
                             {day} are left out. `sanderling decision recheck` reads it all."
                        )
                    }));
                    return Ok(Some(unread));
                }
                Err(Failure::BadInput(_)) => {}
                Err(failure) => return Err(failure),
            }
        }
        self.notes.push(format!(
            "The usage of {target} is too large to compare here. `sanderling decision recheck` reads it all."
        ));
        Ok(None)
    }

    /// `plain` makes the recheck that takes no usage.
    pub fn recheck(
        self,
        record: &Record,
        knowledge: Knowledge<'_>,
        plain: fn(&Record, Knowledge<'_>) -> Result<Recheck, sanderling_decisions::Error>,
    ) -> Result<Recheck> {
        let Self { file, workloads, stored, mut notes } = self;
        if !record.is_forecast() {
            if !workloads.is_empty() {
                return Err(Problem::new("this is only for a decision on a forecast")
                    .under("workload")
                    .into());
            }
            return Ok(match file {
                Some(newer) => Recheck::on_usage(record, knowledge, newer)?,
                None => plain(record, knowledge)?,
            });
        }
        let mut all = Vec::from_iter(file.map(|trace| Actual { trace, workloads, ..Actual::default() }));
        for (unread, about) in stored {
            match unread.read(&Options { skip_incomplete: true, ..Options::default() }) {
                Ok(trace) => all.push(Actual { trace, ..about }),
                Err(cause) if about.is_unasked => {
                    notes.push(format!("Stored usage is not compared: {cause}."))
                }
                Err(cause) => return Err(cause.into()),
            }
        }
        let mut recheck = plain(record, knowledge)?;
        recheck.compare(record, knowledge, &all)?;
        recheck.notes.extend(notes);
        Ok(recheck)
    }
}

/// All that a comparison needs to know of stored usage, other than its sessions.
fn about(source: &Pulled, workloads: Vec<String>, last_day: Option<Day>) -> Actual {
    let cut = last_day.and_then(|day| day.0.succ_opt()).map(midnight);
    Actual {
        trace: Trace::default(),
        workloads,
        target: Some(source.target.clone()),
        offering: Some(source.offering.clone()),
        is_unasked: false,
        until: source.progress.pulled_at.map(|at| cut.map_or(at, |cut| at.min(cut))),
        gaps: source.progress.gaps.iter().map(|gap| gap.from..gap.to).collect(),
    }
}
