//! Stored usage, as a list and as a trace.

use std::collections::BTreeSet;
use std::ops::Range;

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_advisor::{Trace, query::Day};
use sanderling_catalog::midnight;
use sanderling_catalog::{document::Problem, suggestion};
use sanderling_store::{Store, usage::Source};
use sanderling_usage::{
    Options,
    pull::{Gap, Progress, skipped_remark},
    read_bytes,
};
use serde::Serialize;

use crate::{
    failure::{Failure, Result},
    secrets,
};

/// The target that a trace's name stands for, if it is no file.
pub fn target_of(trace: &str) -> Option<&str> {
    trace.strip_prefix(Trace::STORED)
}

/// The name of a target's stored usage, as a trace.
pub fn trace_of(target: &str) -> String {
    format!("{}{target}", Trace::STORED)
}

/// What is stored of one target.
#[derive(Serialize)]
pub struct Stored {
    pub target: String,
    /// What `--trace` takes.
    pub trace: String,
    pub driver: String,
    pub account: Option<String>,
    pub records: u64,
    /// When the first and the last session began.
    pub first: Option<DateTime<Utc>>,
    pub last: Option<DateTime<Utc>>,
    /// When the last pull that reached its end began.
    pub pulled_at: Option<DateTime<Utc>>,
    pub interrupted: bool,
    pub gaps: Vec<Gap>,
    /// The sandboxes whose usage the vendor did not find.
    pub skipped: BTreeSet<String>,
}

impl Stored {
    pub(super) async fn of(store: &Store, source: Source) -> Result<Self> {
        let (progress, extent) = (progress_of(&source)?, store.usage_extent(&source.target).await?);
        Ok(Self {
            trace: trace_of(&source.target),
            target: source.target,
            driver: source.driver,
            records: extent.records,
            first: extent.first,
            last: extent.last,
            interrupted: progress.is_interrupted(),
            account: progress.account,
            pulled_at: progress.pulled_at,
            gaps: progress.gaps,
            skipped: progress.skipped,
        })
    }
}

/// Every target that has been pulled, by name.
pub async fn list(store: &Store) -> Result<Vec<Stored>> {
    let mut all = Vec::new();
    for source in store.usage_sources().await? {
        all.push(Stored::of(store, source).await?);
    }
    Ok(all)
}

/// A target that has been pulled, without the counts that take a scan.
pub struct Pulled {
    pub target: String,
    pub offering: String,
    pub progress: Progress,
}

/// By name. One whose progress is damaged is left out; `usage list` reports it.
pub async fn pulled(store: &Store) -> Result<Vec<Pulled>> {
    let drivers = sanderling_probes::drivers();
    let one = |source: Source| {
        let driver = drivers.iter().find(|driver| driver.target == source.driver);
        let offering = driver.map(|driver| driver.offering).filter(|offering| !offering.is_empty());
        let offering = offering.unwrap_or(&source.driver).to_owned();
        Some(Pulled { progress: progress_of(&source).ok()?, offering, target: source.target })
    };
    Ok(store.usage_sources().await?.into_iter().filter_map(one).collect())
}

pub(super) fn progress_of(source: &Source) -> Result<Progress> {
    let unreadable =
        |cause| Failure::failed(format!("the stored usage of {} is damaged: {cause}", source.target));
    serde_json::from_str(&source.progress).map_err(unreadable)
}

pub(super) async fn find(store: &Store, target: &str) -> Result<Source> {
    let sources = store.usage_sources().await?;
    sources.iter().find(|source| source.target == target).cloned().ok_or_else(|| {
        let names: Vec<&str> = sources.iter().map(|source| source.target.as_str()).collect();
        let hint = match names[..] {
            [] => "`sanderling usage pull` fetches it".to_owned(),
            _ => suggestion(target, &names),
        };
        Failure::bad_input(format!("no usage of `{}` is stored; {hint}", secrets::hide(target)))
    })
}

/// The days, in UTC, on which the sessions that are wanted began.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Days {
    /// Of stored usage, only the sessions that began on this day or later, in UTC
    #[arg(long, value_name = "DAY")]
    pub since: Option<Day>,
    /// Of stored usage, only the sessions that began on this day or earlier
    #[arg(long, value_name = "DAY")]
    pub until: Option<Day>,
}

pub(super) fn start_of(day: Day) -> DateTime<Utc> {
    midnight(day.0)
}

impl Days {
    /// For a trace that is not stored usage, or none.
    pub fn refuse(self) -> Result<()> {
        if self.since.or(self.until).is_some() {
            return Err(Failure::bad_input(
                "`since` and `until` go only with stored usage, such as `usage:e2b`",
            ));
        }
        Ok(())
    }

    fn range(self) -> Result<Range<DateTime<Utc>>> {
        let end = self.until.and_then(|day| start_of(day).checked_add_signed(TimeDelta::days(1)));
        let range =
            self.since.map_or(DateTime::<Utc>::MIN_UTC, start_of)..end.unwrap_or(DateTime::<Utc>::MAX_UTC);
        if range.is_empty() { Err(Failure::bad_input("`since` is after `until`")) } else { Ok(range) }
    }
}

/// A target's records, fetched from the store and not yet parsed.
pub struct StoredTrace {
    name: String,
    /// JSON Lines.
    pub(super) lines: String,
    /// What is known to be missing from them.
    pub(super) remarks: Vec<String>,
}

impl StoredTrace {
    pub async fn load(store: &Store, target: &str, days: Days, most_bytes: usize) -> Result<Self> {
        let (progress, range) = (progress_of(&find(store, target).await?)?, days.range()?);
        let name = trace_of(target);
        let Some(lines) = store.usage_lines(target, range.clone(), most_bytes).await? else {
            let why = format!(
                "it is over the limit of {} MiB; choose days with `since` and `until`",
                most_bytes >> 20
            );
            return Err(Problem::new(why).in_file(name).into());
        };
        let gaps = progress.gaps.iter().filter(|gap| gap.from < range.end && range.start < gap.to);
        let mut remarks: Vec<String> = gaps.map(Gap::to_string).collect();
        remarks.extend(skipped_remark(&progress.skipped));
        if progress.is_interrupted() {
            remarks.push("The last pull has not finished, so some usage may be missing.".to_owned());
        }
        Ok(Self { name, lines, remarks })
    }

    pub fn bytes(&self) -> usize {
        self.lines.len()
    }

    /// A line that an error names is that line of `usage export`.
    pub fn read(&self, options: &Options) -> Result<Trace, Problem> {
        let read = match self.lines.as_bytes() {
            [] => Err(Problem::new(
                "no sessions are stored, or none for these days; `sanderling usage list` shows what is",
            )),
            lines => read_bytes(lines, options),
        };
        let mut trace = read.map_err(|problem| problem.in_file(&self.name))?;
        trace.notes.remarks.extend_from_slice(&self.remarks);
        Ok(trace)
    }
}
