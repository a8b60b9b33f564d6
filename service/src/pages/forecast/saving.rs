//! Saves a forecast as a decision, unless its advice or its budget is no longer the one that was shown.

use std::sync::Arc;

use axum::{http::StatusCode, response::IntoResponse};
use sanderling_advisor::{ForecastQuery, forecast};
use sanderling_catalog::{
    Catalog,
    document::{Content, Node, Problem},
};
use sanderling_decisions::Record;
use serde_json::Value;

use super::{file, filling, form::Form, result, show};
use crate::{
    app::App,
    deciding::decide_forecast,
    failure::{Failure, Result},
    forecasting::{Traces, ask_forecast},
    globals::today,
    http::limits,
    pages::{
        mistakes::first_problem,
        saving::{Attempt, Draft},
        seen::budget_shown,
    },
    snapshot::Snapshot,
};

enum Outcome {
    Made(Box<Record>),
    /// Today's forecast, with what is to be put right in the form that saves it.
    Refused(StatusCode, Form, Value),
}

/// `text` is the forecast's file, and `seen` is [`budget_shown`] of the page that the form was on.
pub async fn attempt(app: &Arc<App>, text: String, seen: Option<String>, draft: Draft) -> Result<Attempt> {
    limits::check_document(text.len())?;
    let title = draft.title.clone();
    let read = move |catalog: &Catalog| {
        let mut tree = file::parse(&text)?;
        if matches!(tree.content, Content::Map(_)) && (title.is_some() || tree.get("title").is_some()) {
            tree.merge(Node::nested("title", Node::text(title.unwrap_or_default())));
        }
        Ok(ForecastQuery::read(&tree, catalog, today())?)
    };
    let outcome = ask_forecast(app, read, Vec::new(), move |snapshot, query, traces| {
        decide(snapshot, &query, &traces, seen.as_deref(), draft)
    });
    match outcome.await? {
        Outcome::Made(record) => {
            let request = record.content_digest();
            Ok(Attempt::Made(record, request))
        }
        Outcome::Refused(status, form, found) => {
            let page = show(app, form, Ok(Some(found))).await.map_err(|page| page.0)?;
            Ok(Attempt::AskedAgain((status, page).into_response()))
        }
    }
}

fn decide(
    snapshot: &Snapshot,
    query: &ForecastQuery,
    traces: &Traces,
    seen: Option<&str>,
    draft: Draft,
) -> Result<Outcome> {
    let now = forecast(snapshot.knowledge(), query, traces)?;
    let Some(first) = now.options.first().filter(|_| now.is_advice) else {
        return Err(Failure::bad_input(
            "no option fits in today’s forecast, so there is nothing to decide on",
        ));
    };
    let (status, mistake) = if seen.is_some_and(|seen| seen != budget_shown(&now)) {
        let why = format!(
            "this forecast has changed since you opened it: its advice is now “{}”, for {}. \
             This page has today’s figures. Check them, and save again",
            first.label,
            first.figure().shown()
        );
        (StatusCode::CONFLICT, Problem::new(why).under("choose"))
    } else {
        match decide_forecast(snapshot, query, traces, draft.note.as_deref()) {
            Ok(record) => return Ok(Outcome::Made(Box::new(record))),
            Err(failure @ Failure::BadInput(_)) => (StatusCode::BAD_REQUEST, first_problem(failure)),
            Err(other) => return Err(other),
        }
    };
    let form = filling::from_file(file::parse(&query.written.to_string())?);
    Ok(Outcome::Refused(status, form, result::view(&now, draft.refused(mistake))?))
}
