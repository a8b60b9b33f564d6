//! The real sessions that a forecast's workloads start from. Only a command reads a path.

use std::{ffi::OsStr, path::Path, str::FromStr};

use axum::body::Bytes;
use indexmap::IndexMap;
use sanderling_advisor::{ForecastQuery, Trace, query::forecast::PlannedWorkload};
use sanderling_catalog::{document::Problem, units::grouped};
use sanderling_usage::{Limits, Options, read_bytes};

use super::ForecastFile;
use crate::{
    backend::Backend,
    cli::trace::read_trace,
    failure::{Failure, Result},
    globals::Globals,
    http::{limits, upload::Part},
    pulling::{Days, StoredTrace, target_of},
};

/// By the name of each workload that has one.
pub type Traces = IndexMap<String, Trace>;

/// For a command: files and folders beside the forecast's file, and stored usage.
pub async fn read_traces(query: &ForecastQuery, file: ForecastFile<'_>, globals: &Globals) -> Result<Traces> {
    let mut traces = Traces::new();
    for (workload, name) in traced(query) {
        let (days, options) = settings(workload, Limits::default()).map_err(|cause| file.blame(cause))?;
        let read = match name {
            "-" => Err(Failure::bad_input("a forecast's trace cannot be standard input; name a file")),
            _ if target_of(name).is_some() => read_trace(Path::new(name), days, &options, globals).await,
            _ => read_trace(&file.resolve(name), days, &options, globals).await,
        };
        traces.insert(workload.name.clone(), read.map_err(|cause| file.blame(blame(workload, cause)))?);
    }
    Ok(traces)
}

/// For a request: stored usage and uploads, not yet parsed, since parsing belongs in a lane.
pub(super) struct UnreadTraces(Vec<(Unread, Options)>);

enum Unread {
    Uploaded(Bytes),
    Stored(StoredTrace),
}

impl UnreadTraces {
    /// A request's limits on stored usage and on sessions are for all its traces together.
    pub async fn gather(query: &ForecastQuery, uploads: &[Part], backend: &Backend) -> Result<Self> {
        let (mut all, mut stored_bytes) = (Vec::new(), 0);
        let mut unused = Vec::from_iter(0..uploads.len());
        for (workload, name) in traced(query) {
            let (days, options) = settings(workload, limits::TRACE)?;
            let unread = if let Some(target) = target_of(name) {
                let stored = backend.stored_usage(target, days).await;
                let stored = stored.map_err(|cause| blame(workload, cause))?;
                stored_bytes += stored.bytes();
                Unread::Stored(stored)
            } else {
                let position = find_upload(name, query, uploads).map_err(|cause| blame(workload, cause))?;
                unused.retain(|&other| other != position);
                Unread::Uploaded(uploads[position].content.clone())
            };
            if stored_bytes > limits::STORED_USAGE {
                let why = format!(
                    "the workloads' stored usage is over the limit of {} MiB in all; choose days with `since` and `until`",
                    limits::STORED_USAGE >> 20
                );
                return Err(blame(workload, Problem::new(why)));
            }
            all.push((unread, options));
        }
        if let Some(&position) = unused.first() {
            let why = match &uploads[position].file_name {
                Some(name) => format!("`{name}` is uploaded, and no workload has it as its `trace`"),
                None => "this must be a file, with the name that a workload gives as its `trace`".to_owned(),
            };
            return Err(Problem::new(why).under("trace").into());
        }
        Ok(Self(all))
    }

    /// `query` is the one that they were gathered for.
    pub fn read(self, query: &ForecastQuery) -> Result<Traces> {
        let (mut traces, mut sessions) = (Traces::new(), 0);
        for ((workload, name), (unread, options)) in traced(query).zip(self.0) {
            let read = match unread {
                Unread::Uploaded(bytes) => read_bytes(&bytes, &options).map_err(|cause| cause.in_file(name)),
                Unread::Stored(stored) => stored.read(&options),
            };
            let trace = read.map_err(|cause| blame(workload, cause))?;
            sessions += trace.sessions.len();
            if sessions > limits::TRACE.sessions {
                let most = grouped(limits::TRACE.sessions);
                let why = format!("the workloads' traces have more than {most} sessions in all");
                return Err(blame(workload, Problem::new(why)));
            }
            traces.insert(workload.name.clone(), trace);
        }
        Ok(traces)
    }
}

/// Each workload that has a trace, with the trace's name.
pub(super) fn traced(query: &ForecastQuery) -> impl Iterator<Item = (&PlannedWorkload, &str)> {
    query.workloads.iter().filter_map(|workload| Some((workload, workload.trace.as_deref()?)))
}

/// The position of the upload with this name. Clients send no folders, so the last part of the name is enough,
/// unless another trace ends in it too.
fn find_upload(name: &str, query: &ForecastQuery, uploads: &[Part]) -> Result<usize, Problem> {
    let called = |wanted: &str| {
        let is_called = |&position: &usize| uploads[position].file_name.as_deref() == Some(wanted);
        Vec::from_iter((0..uploads.len()).filter(is_called))
    };
    let last = last_part(name);
    let twin = traced(query).map(|(_, other)| other).find(|&other| other != name && last_part(other) == last);
    let mut found = called(name);
    if found.is_empty() && twin.is_none() {
        found = called(last);
    }
    Err(Problem::new(match (found.as_slice(), twin) {
        (&[position], _) => return Ok(position),
        ([], Some(twin)) if !called(last).is_empty() => {
            format!("an upload called `{last}` could be `{name}` or `{twin}`; give them different names")
        }
        ([], _) => format!(
            "the service reads no files; upload `{name}` with the forecast, or name stored usage as in `usage:e2b`"
        ),
        _ => format!("{} uploads could be `{name}`; send it once", found.len()),
    }))
}

fn last_part(name: &str) -> &str {
    Path::new(name).file_name().and_then(OsStr::to_str).unwrap_or(name)
}

fn settings(workload: &PlannedWorkload, limits: Limits) -> Result<(Days, Options), Problem> {
    fn word<T: FromStr<Err = String>>(key: &str, text: Option<&str>) -> Result<Option<T>, Problem> {
        text.map(str::parse).transpose().map_err(|why| Problem::new(why).under(key))
    }
    let written = &workload.trace_options;
    let locate = |problem: Problem| workload.blame(problem.under("trace_options"));
    let days = Days { since: written.since, until: written.until };
    if workload.trace.as_deref().and_then(target_of).is_none() {
        days.refuse().map_err(|cause| locate(Problem::new(cause.to_string())))?;
    }
    let options = Options {
        dates: word("dates", written.dates.as_deref()).map_err(locate)?,
        decimal: word("decimal", written.decimal.as_deref()).map_err(locate)?,
        columns: written.column.clone(),
        skip_incomplete: written.skip_incomplete,
        by: None,
        limits,
    };
    Ok((days, options))
}

/// A mistake in a trace keeps its own file and line, inside the message.
fn blame(workload: &PlannedWorkload, cause: impl Into<Failure>) -> Failure {
    // The reader's messages advise flags, which a forecast does not have.
    const AS_KEYS: [(&str, &str); 4] = [
        ("--column", "column: [start=began_at]"),
        ("--skip-incomplete", "skip_incomplete: true"),
        ("--dates", "dates: day-first"),
        ("--decimal", "decimal: comma"),
    ];
    cause.into().map_problems(|problem| {
        let keys = AS_KEYS.iter().filter(|(flag, _)| problem.message.contains(flag)).map(|(_, key)| *key);
        let message = match Vec::from_iter(keys).join(", ").as_str() {
            "" => problem.to_string(),
            keys => {
                format!("{problem} (in a forecast, such flags are keys, as in `trace_options: {{{keys}}}`)")
            }
        };
        workload.blame(Problem::new(message).under("trace"))
    })
}
