//! `/v1/decisions`.

use std::sync::Arc;

use axum::{
    Json,
    body::Bytes,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use chrono::NaiveDate;
use sanderling_advisor::{ForecastQuery, query::Day};
use sanderling_catalog::{Catalog, document::Problem};
use sanderling_decisions::{
    Choice, LONGEST_NOTE, Limits, Overview, Recheck, Record, SHORTEST_DIGEST, Shown, Usage, Verification,
    id_of, verify,
};
use serde_json::json;

use super::{
    Actuals, Rechecks, decide, decide_forecast, lane_to_decide, lane_to_recheck,
    saved::{self, Deleted, Retired, find, keep_once, resolve},
};
use crate::{
    app::{App, compute},
    asking::ask,
    compute::Lane,
    failure::Result,
    forecasting::{ask_forecast, read_query, receive},
    globals::today,
    http::{
        Routes, limits,
        openapi::Operation,
        paging::{PageSize, Paging},
        question::Question,
        request::Parameters,
        upload::is_multipart,
    },
    pulling::{Days, target_of},
    snapshot::Snapshot,
    traces::flag_names,
};

const ID: &str = "The decision's id, or any start of its digest that no other has";
const EXAMPLE_ID: &str = "3f9a1c07be52";
const EDITED: &str = "The record was edited after it was saved";
const VERIFICATION: &str = "What was found, whether or not it is verified";
const RECHECK: &str = "What has moved, whether or not the choice holds";

type Shared = State<Arc<App>>;

pub fn router() -> Routes {
    Routes::about("Decisions")
        .get("/v1/decisions", list, |op| {
            op.named("listDecisions", "List the saved decisions, newest first, each rechecked now")
                .paged(PageSize::SMALL)
                .json::<Rechecks>(200, "A page of decisions")
        })
        .post("/v1/decisions", save, |op| {
            let note = json!({"type": "string", "maxLength": LONGEST_NOTE});
            op.parameter::<String>("choose", "The chosen offering; by default, the advised one")
                .parameter_like("note", "Why, in your own words", note)
                .asks("saveDecision", "Freeze a question, all that is known, the answer and a choice")
                .json::<Overview>(201, "It is saved, or the very same was saved earlier today")
                .located(201, "The decision")
        })
        .post("/v1/decisions/forecast", save_forecast, |op| {
            let note = json!({"type": "string", "maxLength": LONGEST_NOTE});
            let agent = json!({"workload": {"sessions": 80000}, "growth": "15%"});
            op.named("saveForecastDecision", "Freeze a forecast, all that is known and its first option")
                .explained("It takes a forecast's file and its traces as `/v1/forecast` does.")
                .parameter_like("note", "Why, in your own words", note)
                .parameter::<Day>("as_of", "The day whose prices and facts to use, in place of the file's")
                .body::<ForecastQuery>("application/json", Some(json!({"workloads": {"agent": agent}})))
                .body::<ForecastQuery>("application/yaml", None)
                .uploads(&[
                    ("forecast", "The forecast's file"),
                    ("trace", "Sessions, under the file name that a workload gives. It may be repeated"),
                ])
                .json::<Overview>(201, "It is saved, or the very same was saved earlier today")
                .located(201, "The decision")
        })
        .post("/v1/decisions/verify", verify_file, |op| {
            let digest = json!({"type": "string", "minLength": SHORTEST_DIGEST});
            op.named("verifyRecord", "Recompute an exported decision from its own inputs")
                .parameter_like(
                    "digest",
                    "The digest or id that it must have, from a place that you trust",
                    digest,
                )
                .body::<Record>("application/json", None)
                .json::<Verification>(200, VERIFICATION)
        })
        .post("/v1/decisions/recheck", recheck_file, |op| {
            op.named("recheckRecord", "Ask an exported decision's question again today")
                .body::<Record>("application/json", None)
                .rechecks()
                .refuses(409, EDITED)
        })
        .get("/v1/decisions/{id}", show, |op| {
            op.named("getDecision", "Show a decision with its answer as it was saved")
                .by_decision()
                .json::<Shown<'_>>(200, "The decision")
        })
        .delete("/v1/decisions/{id}", delete, |op| {
            op.named("deleteDecision", "Remove a decision and its queued alerts for good")
                .by_whole_decision_id()
                .json::<Deleted>(200, "It is gone")
        })
        .post("/v1/decisions/{id}/retire", retire, |op| {
            op.named("retireDecision", "Keep a decision, and raise no more alerts about it")
                .by_whole_decision_id()
                .json::<Retired>(200, "It is retired")
        })
        .get("/v1/decisions/{id}/export", export, |op| {
            op.named("exportDecision", "Give a decision as one file, which needs no store")
                .by_decision()
                .json::<Record>(200, "The record, with the entries of overlays that its answer used")
        })
        .get("/v1/decisions/{id}/verify", verify_saved, |op| {
            op.named("verifyDecision", "Recompute a saved decision from its own inputs")
                .by_decision_id()
                .json::<Verification>(200, VERIFICATION)
        })
        .get("/v1/decisions/{id}/recheck", recheck_saved, |op| {
            op.named("recheckDecision", "Ask a saved decision's question again today")
                .by_decision()
                .rechecks()
        })
        .post("/v1/decisions/{id}/recheck", recheck_on_usage, |op| {
            op.named("recheckDecisionOnUsage", "Ask a saved decision's question again today, of newer usage")
                .by_decision()
                .takes_trace()
                .parameter::<Vec<String>>("workload", "Of a forecast, each workload that the usage is of")
                .rechecks()
        })
}

impl Operation<'_> {
    /// Its path names a saved decision, whose record it does not read.
    pub fn by_decision_id(self) -> Self {
        self.by_id(ID, EXAMPLE_ID)
    }

    /// It cannot be undone, so the start of an id is not enough.
    pub fn by_whole_decision_id(self) -> Self {
        self.by_id_of_at_least(SHORTEST_DIGEST, "The decision's whole id, or its digest", EXAMPLE_ID)
    }

    fn rechecks(self) -> Self {
        self.parameter::<Day>(
            "as_of",
            "The day whose prices, facts and measurements to use; by default, today",
        )
        .json::<Recheck>(200, RECHECK)
    }

    /// It reads the saved decision that its path names.
    pub fn by_decision(self) -> Self {
        self.by_decision_id().refuses(409, EDITED)
    }
}

async fn list(State(app): Shared, parameters: Parameters) -> Result<Json<Rechecks>> {
    let (paging, all) = (Paging::only(parameters, PageSize::SMALL)?, app.store.decisions().await?);
    let (page, next) = paging.page_of(&all, |saved| &saved.digest)?;
    let rechecks = Rechecks::of(&app.store, &app.latest(), page, Lane::Quick).await?;
    Ok(Json(Rechecks { next, ..rechecks }))
}

async fn save(
    State(app): Shared,
    mut parameters: Parameters,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response> {
    let (choice, note) = (parameters.take::<String>("choose")?, parameters.take::<String>("note")?);
    let flags = flag_names(&parameters.0);
    let question = Question::receive(&app, parameters, &headers, body, None).await?;
    let lane = match question.lane() {
        Lane::Quick => lane_to_decide(&app.latest()),
        Lane::Long => Lane::Long,
    };
    let record = ask(
        &app,
        lane,
        |catalog: &_| question.read(catalog),
        move |snapshot, query, trace| {
            let usage = trace.map(|trace| Usage { trace, flags: &flags });
            decide(snapshot, query, usage, Choice { offering: choice.as_deref(), note: note.as_deref() })
        },
    )
    .await?;
    keep(&app, &record).await
}

async fn save_forecast(
    State(app): Shared,
    mut parameters: Parameters,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response> {
    let (file, traces, upload) = receive(&headers, body, &mut parameters).await?;
    let (note, as_of) = (parameters.take::<String>("note")?, parameters.take("as_of")?);
    parameters.finish(&["note", "as_of"])?;
    let read = move |catalog: &Catalog| Ok(read_query(&file, as_of, catalog)?);
    let record = ask_forecast(&app, read, traces, move |snapshot, query, traces| {
        drop(upload);
        decide_forecast(snapshot, &query, &traces, note.as_deref())
    });
    keep(&app, &record.await?).await
}

async fn keep(app: &App, record: &Record) -> Result<Response> {
    let kept = find(&app.store, &keep_once(&app.store, record, &record.content_digest()).await?).await?;
    let saved = compute(move || kept.overview(&kept.record()?)).await?;
    let location = [(header::LOCATION, format!("/v1/decisions/{}", saved.id))];
    Ok((StatusCode::CREATED, location, Json(saved)).into_response())
}

async fn show(State(app): Shared, Path(id): Path<String>, parameters: Parameters) -> Result<Response> {
    parameters.finish(&[])?;
    let found = find(&app.store, &id).await?;
    compute(move || Ok(Json(found.shown(&found.record()?)?).into_response())).await
}

async fn retire(State(app): Shared, Path(id): Path<String>, parameters: Parameters) -> Result<Json<Retired>> {
    parameters.finish(&[])?;
    saved::retire(&app.store, &id).await.map(Json)
}

async fn delete(State(app): Shared, Path(id): Path<String>, parameters: Parameters) -> Result<Json<Deleted>> {
    parameters.finish(&[])?;
    saved::delete(&app.store, &id).await.map(Json)
}

async fn export(State(app): Shared, Path(id): Path<String>, parameters: Parameters) -> Result<Response> {
    parameters.finish(&[])?;
    let bytes = find(&app.store, &id).await?.bytes;
    compute(move || {
        let id = id_of(&Record::read(&bytes)?.digest);
        let headers = [
            (header::CONTENT_TYPE, "application/json".to_owned()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename=\"decision-{id}.json\"")),
        ];
        Ok((headers, bytes).into_response())
    })
    .await
}

async fn verify_saved(
    State(app): Shared,
    Path(id): Path<String>,
    parameters: Parameters,
) -> Result<Json<Verification>> {
    parameters.finish(&[])?;
    let digest = resolve(&app.store, &id).await?.digest;
    let bytes = find(&app.store, &digest).await?.bytes;
    Lane::Long.run(move || Ok(Json(verify(&bytes, Some(&digest), Limits::NONE)?))).await
}

async fn verify_file(mut parameters: Parameters, body: Bytes) -> Result<Json<Verification>> {
    let digest = parameters.take::<String>("digest")?;
    parameters.finish(&["digest"])?;
    Lane::Long.run(move || Ok(Json(verify(&body, digest.as_deref(), Limits::UPLOAD)?))).await
}

/// Removes `as_of`, and gives that day or today, with what had been measured by then.
async fn take_day(app: &Arc<App>, parameters: &mut Parameters) -> Result<(NaiveDate, Arc<Snapshot>)> {
    let as_of: Option<Day> = parameters.take("as_of")?;
    Ok((as_of.map_or_else(today, |day| day.0), app.snapshot_as_of(as_of).await?))
}

async fn recheck_saved(
    State(app): Shared,
    Path(id): Path<String>,
    mut parameters: Parameters,
) -> Result<Json<Recheck>> {
    let (day, snapshot) = take_day(&app, &mut parameters).await?;
    parameters.finish(&["as_of"])?;
    let (found, record) = find(&app.store, &id).await?.with_record().await?;
    let record = Arc::new(record);
    let actuals = Actuals::found(&app.store, &record, day, limits::STORED_USAGE).await?;
    lane_to_recheck(&record)
        .run(move || found.recheck(&record, snapshot.knowledge_on(day), actuals).map(Json))
        .await
}

async fn recheck_on_usage(
    State(app): Shared,
    Path(id): Path<String>,
    mut parameters: Parameters,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Json<Recheck>> {
    let (day, snapshot) = take_day(&app, &mut parameters).await?;
    let (found, record) = find(&app.store, &id).await?.with_record().await?;
    if is_multipart(&headers) {
        let how = "this route takes no form; send the CSV as the body, as with \
                   `curl -H 'Content-Type: text/csv' --data-binary @sessions.csv`";
        return Err(Problem::new(how).under("trace").into());
    }
    let workloads = parameters.take_each("workload");
    let stored = parameters.0.iter().find_map(|(name, value)| target_of(value).filter(|_| name == "trace"));
    if let Some(target) = stored.filter(|_| record.is_forecast() && body.is_empty()).map(str::to_owned) {
        parameters.take::<String>("trace")?;
        let days = Days { since: parameters.take("since")?, until: parameters.take("until")? };
        parameters.finish(&["trace", "since", "until", "workload"])?;
        let actuals = Actuals::named(&app.store, &target, days, workloads, limits::STORED_USAGE).await?;
        return Lane::Long
            .run(move || found.recheck(&record, snapshot.knowledge_on(day), actuals).map(Json))
            .await;
    }
    let question = Question::receive(&app, parameters, &headers, body, None).await?;
    Lane::Long
        .run(move || {
            let (query, newer) = question.read(&snapshot.catalog)?;
            if query != Parameters::default().query(&[], &snapshot.catalog)? {
                return Err(Problem::new("a recheck asks the saved question, so it takes no query").into());
            }
            let newer = newer.ok_or_else(|| Problem::new("send the usage to recheck on").under("trace"))?;
            found.recheck(&record, snapshot.knowledge_on(day), Actuals::given(newer, workloads)).map(Json)
        })
        .await
}

async fn recheck_file(State(app): Shared, mut parameters: Parameters, body: Bytes) -> Result<Json<Recheck>> {
    let (day, snapshot) = take_day(&app, &mut parameters).await?;
    parameters.finish(&["as_of"])?;
    let read = move || {
        let record = Record::read(&body)?;
        Limits::UPLOAD.check_recheck(&record)?;
        Ok(record)
    };
    let record = Arc::new(Lane::Long.run(read).await?);
    let actuals = Actuals::found(&app.store, &record, day, limits::STORED_USAGE).await?;
    Lane::Long.run(move || actuals.recheck(&record, snapshot.knowledge_on(day), Recheck::of).map(Json)).await
}
