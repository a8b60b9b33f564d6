//! `/v1/probe-runs` and `/v1/probe-schedules`.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use chrono::Utc;
use sanderling_catalog::document;
use sanderling_probes::{Order, Sample};
use sanderling_store::{ProbeRun, Store};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::{Probing, RunResult, ScheduleOutlook, prober::patiently, requested::Requested};
use crate::app::App;
use crate::failure::{Failure, Result};
use crate::http::access::MaySpend;
use crate::http::paging::{Next, PageSize, Paging};
use crate::http::request::Parameters;
use crate::http::{Routes, limits};

/// A run that takes longer is answered with 202.
const WAIT_FOR_RUN: Duration = Duration::from_secs(10);
/// A page ends early once it has this many samples.
const SAMPLES_ON_A_PAGE: usize = 1000;

const UNTRUSTED: &str =
    "Without the token, the `message` of a sample's error and the `output` of a job's failed step are empty.";

/// Whether the caller has the token, and so may read a provider's own words and what a job printed.
type Trusted = Result<MaySpend>;

pub fn router(probing: &Arc<Probing>) -> Routes {
    Routes::about("Probes")
        .post("/v1/probe-runs", start, |op| {
            op.named("startProbeRun", "Create, time and tear down real sandboxes")
                .explained(
                    "This spends money on a paid target, within the budget that its configuration gives.",
                )
                .spends()
                .body::<Order>("application/json", Some(json!({"target": "e2b", "samples": 5})))
                .json::<RunView>(201, "The finished run")
                .located(201, "The run")
                .json::<RunView>(202, "The run so far; ask for it again until its `status` is not `running`")
                .located(202, "The run")
                .refuses(403, "The target is paid, and its configuration does not let it spend unattended")
                .refuses(409, "Another requested run or a local job is still going, or a key, a secret or a program is missing")
        })
        .get("/v1/probe-schedules", schedules, |op| {
            op.named("listProbeSchedules", "List the schedules, with the next run that can happen")
                .paged(PageSize::LARGE)
                .json::<SchedulePage>(200, "A page of schedules, in the configuration's order")
        })
        .layer(Extension(probing.clone()))
        .get("/v1/probe-runs", list, |op| {
            op.named("listProbeRuns", "List probe runs with their samples, newest first")
                .explained(UNTRUSTED)
                .paged(PageSize::SMALL)
                .json::<RunPage>(200, "A page of runs, which ends early once it has 1,000 samples")
        })
        .get("/v1/probe-runs/{id}", show, |op| {
            op.named("getProbeRun", "Show a probe run")
                .explained(UNTRUSTED)
                .by_id("The run's id", "7d0c3a52-6f0b-4a53-9a0e-0c1f6f6a2b11")
                .json::<RunView>(200, "The run and its samples")
        })
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ProbeRun")]
struct RunWithResult {
    #[serde(flatten)]
    run: ProbeRun,
    #[serde(flatten)]
    result: RunResult,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ProbeRunWithSamples")]
struct RunView {
    #[serde(flatten)]
    run: RunWithResult,
    samples: Vec<Sample>,
    /// How many of its resources are not proved gone.
    unconfirmed: usize,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ProbeRunPage")]
struct RunPage {
    runs: Vec<RunWithResult>,
    /// Those of the runs on this page.
    samples: Vec<Sample>,
    /// How many resources are not proved gone, across all runs.
    unconfirmed: usize,
    #[serde(flatten)]
    next: Next,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ProbeSchedulePage")]
struct SchedulePage {
    schedules: Vec<ScheduleOutlook>,
    #[serde(flatten)]
    next: Next,
}

async fn schedules(
    Extension(probing): Extension<Arc<Probing>>,
    parameters: Parameters,
) -> Result<Json<SchedulePage>> {
    let paging = Paging::only(parameters, PageSize::LARGE)?;
    let mut all = probing.outlooks(ScheduleOutlook::FRESH).await?;
    let (places, next) = paging.places(&all.iter().map(|schedule| &schedule.name).collect::<Vec<_>>())?;
    Ok(Json(SchedulePage { schedules: all.drain(places).collect(), next }))
}

async fn start(
    _: MaySpend,
    State(app): State<Arc<App>>,
    Extension(probing): Extension<Arc<Probing>>,
    parameters: Parameters,
    body: Bytes,
) -> Result<Response> {
    parameters.finish(&[])?;
    limits::check_document(body.len())?;
    let Requested { id, running } = probing.clone().request(order(&body, &probing)?).await?;
    let finished = tokio::time::timeout(WAIT_FOR_RUN, running).await.is_ok();
    let status = if finished { StatusCode::CREATED } else { StatusCode::ACCEPTED };
    let view = view(&app.store, &id, true).await?;
    Ok((status, [(header::LOCATION, format!("/v1/probe-runs/{id}"))], Json(view)).into_response())
}

fn order(body: &[u8], probing: &Probing) -> Result<Order> {
    let written = document::parse(&document::decode(body)?)?;
    let order: Order = written.to()?;
    let Some(name) = &order.job_name else { return Ok(order) };
    let job = probing.prober.config.jobs.configured(name).map_err(|problem| problem.under("job"))?;
    Ok(job.order(order, written.field("samples")?, written.field("suite")?))
}

async fn show(
    trusted: Trusted,
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    parameters: Parameters,
) -> Result<Json<RunView>> {
    parameters.finish(&[])?;
    view(&app.store, &id, trusted.is_ok()).await.map(Json)
}

async fn list(
    trusted: Trusted,
    State(app): State<Arc<App>>,
    parameters: Parameters,
) -> Result<Json<RunPage>> {
    let Paging { limit, after } = Paging::only(parameters, PageSize::SMALL)?;
    if let Some(after) = &after {
        patiently(app.store.run(after)).await?.ok_or_else(Paging::lost)?;
    }
    let unconfirmed = unconfirmed(&app.store, None).await?;
    let mut page = RunPage { runs: Vec::new(), samples: Vec::new(), unconfirmed, next: Next::default() };
    for run in patiently(app.store.runs(after.as_deref(), limit as u32 + 1)).await? {
        if page.runs.len() == limit || page.samples.len() >= SAMPLES_ON_A_PAGE {
            page.next = Next { next: page.runs.last().map(|last| last.run.id.clone()) };
            break;
        }
        let samples = samples(&app.store, &run.id, trusted.is_ok()).await?;
        page.runs.push(RunWithResult { run, result: RunResult::of(&samples) });
        page.samples.extend(samples);
    }
    Ok(Json(page))
}

async fn view(store: &Store, id: &str, trusted: bool) -> Result<RunView> {
    let run = patiently(store.run(id))
        .await?
        .ok_or_else(|| Failure::NotFound("there is no such probe run".into()))?;
    let samples = samples(store, id, trusted).await?;
    Ok(RunView {
        run: RunWithResult { run, result: RunResult::of(&samples) },
        samples,
        unconfirmed: unconfirmed(store, Some(id)).await?,
    })
}

async fn samples(store: &Store, run: &str, trusted: bool) -> Result<Vec<Sample>> {
    let mut samples = patiently(store.samples_of_run(run)).await?;
    for sample in samples.iter_mut().filter(|_| !trusted) {
        if let Some(error) = &mut sample.error {
            error.message.clear();
        }
        if let Some(failure) = sample.job.as_mut().and_then(|run| run.failure.as_mut()) {
            failure.output.clear();
        }
    }
    Ok(samples)
}

async fn unconfirmed(store: &Store, run: Option<&str>) -> Result<usize> {
    let (entries, now) = (patiently(store.open_entries()).await?, Utc::now());
    Ok(entries
        .iter()
        .filter(|entry| run.is_none_or(|run| run == entry.run) && entry.is_unconfirmed(now))
        .count())
}
