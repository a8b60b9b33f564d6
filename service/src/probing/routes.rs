//! `/v1/probe-runs`.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json};
use chrono::Utc;
use sanderling_catalog::document::{self, Problem};
use sanderling_probes::Sample;
use sanderling_store::{ProbeRun, Store};
use serde::Serialize;

use super::{Probing, prober::patiently, requested::Requested};
use crate::app::App;
use crate::failure::{Failure, Result};
use crate::http::Routes;
use crate::http::access::MaySpend;
use crate::http::request::Parameters;

/// A run that takes longer is answered with 202.
const WAIT_FOR_RUN: Duration = Duration::from_secs(10);
const USUAL_PAGE: u32 = 20;
const LARGEST_PAGE: u32 = 100;
/// A page ends early once it has this many samples.
const SAMPLES_ON_A_PAGE: usize = 1000;

/// Whether the caller has the token, and so may read a provider's own words.
type Trusted = Result<MaySpend>;

pub fn router(probing: &Arc<Probing>) -> Routes {
    Routes::new()
        .route("/v1/probe-runs", get(list).post(start).layer(Extension(probing.clone())))
        .route("/v1/probe-runs/{id}", get(show))
}

#[derive(Serialize)]
struct RunView {
    #[serde(flatten)]
    run: ProbeRun,
    samples: Vec<Sample>,
    unconfirmed: usize,
}

#[derive(Serialize)]
struct Page {
    runs: Vec<ProbeRun>,
    /// Those of the runs on this page.
    samples: Vec<Sample>,
    /// Across all runs.
    unconfirmed: usize,
    /// The value of `after` for the next page.
    next: Option<String>,
}

async fn start(
    _: MaySpend,
    State(app): State<Arc<App>>,
    Extension(probing): Extension<Arc<Probing>>,
    parameters: Parameters,
    body: Bytes,
) -> Result<Response> {
    parameters.finish(&[] as &[&str])?;
    let Requested { id, running } = probing.request(document::read(&body)?).await?;
    let finished = tokio::time::timeout(WAIT_FOR_RUN, running).await.is_ok();
    let status = if finished { StatusCode::CREATED } else { StatusCode::ACCEPTED };
    let view = view(&app.store, &id, true).await?;
    Ok((status, [(header::LOCATION, format!("/v1/probe-runs/{id}"))], Json(view)).into_response())
}

async fn show(
    trusted: Trusted,
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
) -> Result<Json<RunView>> {
    view(&app.store, &id, trusted.is_ok()).await.map(Json)
}

async fn list(
    trusted: Trusted,
    State(app): State<Arc<App>>,
    mut parameters: Parameters,
) -> Result<Json<Page>> {
    let (limit, after) =
        (parameters.take("limit")?.unwrap_or(USUAL_PAGE), parameters.take::<String>("after")?);
    parameters.finish(&["limit", "after"])?;
    if !(1..=LARGEST_PAGE).contains(&limit) {
        return Err(Problem::new(format!("it must be from 1 to {LARGEST_PAGE}")).under("limit").into());
    }
    let unconfirmed = unconfirmed(&app.store, None).await?;
    let mut page = Page { runs: Vec::new(), samples: Vec::new(), unconfirmed, next: None };
    for run in patiently(app.store.runs(after.as_deref(), limit + 1)).await? {
        if page.runs.len() == limit as usize || page.samples.len() >= SAMPLES_ON_A_PAGE {
            page.next = page.runs.last().map(|last| last.id.clone());
            break;
        }
        page.samples.extend(samples(&app.store, &run.id, trusted.is_ok()).await?);
        page.runs.push(run);
    }
    Ok(Json(page))
}

async fn view(store: &Store, id: &str, trusted: bool) -> Result<RunView> {
    let run = patiently(store.run(id))
        .await?
        .ok_or_else(|| Failure::NotFound("there is no such probe run".into()))?;
    Ok(RunView {
        run,
        samples: samples(store, id, trusted).await?,
        unconfirmed: unconfirmed(store, Some(id)).await?,
    })
}

async fn samples(store: &Store, run: &str, trusted: bool) -> Result<Vec<Sample>> {
    let mut samples = patiently(store.samples_of_run(run)).await?;
    for error in samples.iter_mut().filter(|_| !trusted).filter_map(|sample| sample.error.as_mut()) {
        error.message.clear();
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
