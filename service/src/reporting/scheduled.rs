//! The `reports` section of the configuration, and the work of writing them.

use std::{
    num::NonZeroU16,
    path::{Path, PathBuf},
    sync::Arc,
};

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_advisor::{Query, Trace, query::Day};
use sanderling_catalog::{Catalog, document::Problem, units::Seconds};
use sanderling_reports::{Format, Report, Templates};
use sanderling_usage::Options;
use serde::Deserialize;

use super::{compare, render};
use crate::{
    app::App,
    cli::query::QueryFlags,
    compute::Lane,
    config::Cadence,
    documents::templates_folder,
    failure::Result,
    files::{self, Readers},
    globals::today,
    pulling::{Days, StoredTrace, target_of},
    secrets,
    snapshot::Snapshot,
};

#[derive(Clone, Deserialize)]
#[serde(try_from = "Written")]
pub struct ScheduledReport {
    written: Written,
    format: Format,
    cadence: Cadence,
    /// In the configuration file.
    pub line: Option<u32>,
}

/// Paths are relative to the configuration file.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    /// `{date}` in it stands for the day.
    out: String,
    every: Option<Seconds>,
    cron: Option<String>,
    query: Option<PathBuf>,
    /// `usage:TARGET`.
    trace: Option<String>,
    /// Takes only this many days of the trace, up to yesterday.
    days: Option<NonZeroU16>,
    /// The offerings to compare; empty for the whole market.
    compare: Option<Vec<String>>,
    format: Option<Format>,
    templates: Option<PathBuf>,
    /// Other users may read it, even if it was made with an overlay or stored usage.
    #[serde(default)]
    shared: bool,
}

impl TryFrom<Written> for ScheduledReport {
    type Error = Problem;

    fn try_from(written: Written) -> Result<Self, Problem> {
        let cadence = Cadence::new(written.every, written.cron.as_deref())?;
        let format =
            written.format.or_else(|| Format::of_path(Path::new(&written.out))).ok_or_else(|| {
                Problem::new("name a file that ends in .html, .md, .xlsx or .csv, or give `format`")
                    .under("out")
            })?;
        if written.trace.as_deref().map_or(written.days.is_some(), |trace| target_of(trace).is_none()) {
            return Err(Problem::new("name stored usage, such as `usage:e2b`").under("trace"));
        }
        Ok(Self { written, format, cadence, line: None })
    }
}

impl ScheduledReport {
    fn path(&self, folder: &Path, slot: DateTime<Utc>) -> PathBuf {
        folder.join(self.written.out.replace("{date}", &slot.date_naive().to_string()))
    }

    fn query(&self, catalog: &Catalog, folder: &Path) -> Result<Query> {
        let file = self.written.query.as_ref().map(|file| folder.join(file));
        QueryFlags::default().read(file.as_deref(), catalog)
    }

    async fn stored_trace(&self, app: &App) -> Result<Option<StoredTrace>> {
        let Some(target) = self.written.trace.as_deref().and_then(target_of) else { return Ok(None) };
        let ago = |days: u16| Some(Day(today() - TimeDelta::days(days.into())));
        let days = self.written.days.map(|days| Days { since: ago(days.get()), until: ago(1) });
        StoredTrace::load(&app.store, target, days.unwrap_or_default(), usize::MAX).await.map(Some)
    }

    fn render(
        &self,
        snapshot: &Snapshot,
        query: Query,
        trace: Option<&Trace>,
        folder: &Path,
    ) -> Result<Vec<u8>> {
        let (written, knowledge) = (&self.written, snapshot.knowledge());
        let report = match &written.compare {
            Some(ids) => compare(knowledge, query, ids, trace)?,
            None => Report::new(knowledge, &query, trace)?,
        };
        let own = written.templates.as_ref().map(|templates| folder.join(templates));
        let templates = own.or_else(templates_folder);
        render(&report, self.format, templates.as_deref())
    }

    async fn write(&self, app: &Arc<App>, folder: &Path, path: PathBuf) -> Result<()> {
        let (report, folder) = (self.clone(), folder.to_owned());
        let query = report.query(&app.latest().catalog, &folder)?;
        let snapshot = app.snapshot_as_of(query.as_of).await?;
        let stored = self.stored_trace(app).await?;
        let readers = match stored {
            _ if report.written.shared => Readers::Usual,
            Some(_) => Readers::Owner,
            None => Readers::of(&snapshot.files),
        };
        Lane::Long
            .run(move || {
                let trace = stored.map(|stored| stored.read(&Options::default())).transpose()?;
                files::write_with_folders(
                    &path,
                    &report.render(&snapshot, query, trace.as_ref(), &folder)?,
                    readers,
                )
            })
            .await
    }

    /// Writes it once for each slot, starting with the latest if its file is missing or older than that.
    async fn keep_written(&self, app: &Arc<App>, folder: &Path) {
        let written_at =
            |slot| std::fs::metadata(self.path(folder, slot)).and_then(|file| file.modified()).ok();
        // A file dated in the future was written by a fast clock.
        let is_written = |slot| {
            written_at(slot).is_some_and(|time| (slot..=Utc::now()).contains(&DateTime::<Utc>::from(time)))
        };
        let mut done = None;
        while !app.shutdown.is_cancelled() {
            let (slot, last) = (self.cadence.latest(Utc::now()), done);
            done = slot;
            // At the start, and after the clock has been set back, only the file can tell.
            let is_due = |&slot: &DateTime<Utc>| {
                last != Some(slot) && (last.is_some_and(|last| last < slot) || !is_written(slot))
            };
            if let Some(slot) = slot.filter(is_due) {
                let path = self.path(folder, slot);
                let shown = path.display().to_string();
                match self.write(app, folder, path).await {
                    Ok(()) => tracing::info!("wrote the report {shown}"),
                    Err(cause) => tracing::error!("the report {shown} was not written: {cause}"),
                }
            }
            let wait = self.cadence.wait_after(done.unwrap_or_else(Utc::now));
            app.shutdown.run_until_cancelled(tokio::time::sleep(wait)).await;
        }
    }
}

fn folder(app: &App) -> &Path {
    app.globals.config.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
}

/// Tries the templates and each report, so that a mistake stops `serve` and does not wait for its slot.
pub fn check(app: &App) -> Result<()> {
    if let Some(templates) = templates_folder() {
        Templates::from_folder(&templates)?;
    }
    for report in &app.config.reports {
        let (snapshot, folder) = (app.latest(), folder(app));
        let query = report.query(&snapshot.catalog, folder);
        if let Err(cause) = query.and_then(|query| report.render(&snapshot, query, None, folder)) {
            let problem = Problem::new(secrets::hide(&cause.to_string())).at(report.line).under("reports");
            return Err(Problem { file: app.config.probes.file.clone(), ..problem }.into());
        }
    }
    Ok(())
}

/// Runs inside `serve`, and returns once `app.shutdown` is cancelled.
pub async fn work(app: &Arc<App>) {
    futures_util::future::join_all(
        app.config.reports.iter().map(|report| report.keep_written(app, folder(app))),
    )
    .await;
}
