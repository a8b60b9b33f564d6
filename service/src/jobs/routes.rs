//! `/v1/jobs`.

use std::sync::Arc;

use axum::{Json, extract::State};
use sanderling_advisor::query::Day;

use super::listing::Jobs;
use crate::{
    app::App,
    failure::Result,
    http::{
        Routes,
        paging::{PageSize, Paging},
        request::Parameters,
    },
    listings::day_or_today,
};

pub fn router() -> Routes {
    Routes::about("Probes").get("/v1/jobs", list, |op| {
        op.named("listJobs", "List the jobs, with each provider's time and cost for a run")
            .parameter::<String>("name", "Only this job, or one of its steps: `NAME[@VERSION][/STEP]`")
            .parameter::<Day>("as_of", "Leave out the runs after this day, in UTC, and use its prices")
            .paged(PageSize::LARGE)
            .json::<Jobs>(200, "A page of jobs, one for each version and size")
    })
}

async fn list(State(app): State<Arc<App>>, mut parameters: Parameters) -> Result<Json<Jobs>> {
    let (name, as_of) = (parameters.take::<String>("name")?, parameters.take("as_of")?);
    let paging = Paging::take(&mut parameters, PageSize::LARGE)?;
    parameters.finish(&[&["name", "as_of"][..], &Paging::NAMES].concat())?;
    let snapshot = app.snapshot_as_of(as_of).await?;
    let mut all = Jobs::new(snapshot.knowledge(), &app.config, name.as_deref(), day_or_today(as_of))?.jobs;
    // A group has no key, so `next` is its position.
    let (page, next) = paging.places(&Vec::from_iter((0..all.len()).map(|place| place.to_string())))?;
    Ok(Json(Jobs { jobs: all.drain(page).collect(), next }))
}
