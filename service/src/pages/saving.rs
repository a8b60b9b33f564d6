//! Saves a decision from the form under an answer or a forecast. Whatever goes wrong, the page says so and gives back what was typed.

use std::sync::Arc;

use axum::{
    body::Bytes,
    extract::{Request, State},
    http::{Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use sanderling_advisor::recommend;
use sanderling_catalog::document::Problem;
use sanderling_decisions::{Choice, Record, id_of};
use sanderling_reports::shared::sentence;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{
    ErrorPage, Page, Rendered,
    ask::answering,
    forecast, mistakes, protect, see_the_log,
    seen::{prices_shown, what_moved},
};
use crate::{
    app::App,
    deciding,
    failure::{Failure, Result},
    http::{admission::Limits, observe::request_id, request::Parameters},
    snapshot::Snapshot,
};

/// Above the longest question, title and note together, once they are encoded.
const LARGEST_FORM: usize = 512 << 10;

/// The form, as it was sent.
#[derive(Clone, serde::Serialize)]
struct Form {
    question: String,
    /// A forecast's file, in place of the question.
    forecast: Option<String>,
    /// [`prices_shown`] of the answer that the form was under, or the like of a forecast.
    seen: Option<String>,
    /// Empty if the buyer has yet to pick. A form without the field takes the advised offering.
    choose: Option<String>,
    title: Option<String>,
    note: Option<String>,
}

/// The form that saves a decision, as it was typed.
#[derive(Default)]
pub struct Draft {
    pub choose: Option<String>,
    pub title: Option<String>,
    pub note: Option<String>,
    mistake: Option<Problem>,
}

impl Draft {
    /// What is wrong with neither the name nor the note is set beside the choice.
    pub fn refused(self, problem: Problem) -> Self {
        let field = if matches!(&*problem.field, "note" | "title") { &problem.field } else { "choose" };
        Self { mistake: Some(Problem::new(&problem.message).under(field)), ..self }
    }

    /// For the `save` template. `subject` says what is to be saved.
    pub fn view(&self, subject: Value) -> Value {
        let at_fault = |field: &str| {
            self.mistake
                .as_ref()
                .filter(|mistake| mistake.field == field)
                .map(|mistake| sentence(&mistake.message))
        };
        json!({
            "subject": subject, "title": self.title, "note": Vec::from_iter(self.note.iter().flat_map(|note| note.lines())),
            "is_unsaved": self.mistake.is_some(),
            "choice_mistake": at_fault("choose"), "note_mistake": at_fault("note"), "title_mistake": at_fault("title"),
        })
    }
}

pub enum Attempt {
    /// With a digest of the request, by which a second click is known.
    Made(Box<Record>, String),
    /// Today's answer, with the form and what is to be put right in it.
    AskedAgain(Response),
}

fn digest(content: &Value) -> String {
    hex::encode(Sha256::digest(content.to_string()))
}

pub async fn save(State(app): State<Arc<App>>, body: Bytes) -> Rendered {
    let form = Form::read(&body)?;
    try_to_save(&app, form.clone()).await.or_else(|failure| {
        let why = match &failure {
            Failure::Failed(cause) => {
                let request_id = request_id();
                tracing::error!(request_id, "a decision was not saved: {cause}");
                format!("Something failed inside the service. {}", see_the_log(&request_id))
            }
            other => other.to_string(),
        };
        form.unsaved(failure.status(), &why)
    })
}

async fn try_to_save(app: &Arc<App>, form: Form) -> Result<Response> {
    let attempt = if let Some(file) = form.forecast.clone() {
        forecast::saving::attempt(app, file, form.seen.clone(), form.into_draft()).await?
    } else {
        let typed = Parameters::parse(form.question.as_bytes())?;
        let snapshot = app.snapshot_as_of(typed.as_of()).await?;
        deciding::lane_to_decide(&snapshot).run(move || form.attempt(&snapshot, &typed)).await?
    };
    match attempt {
        Attempt::Made(record, request) => {
            let digest = deciding::keep_once(&app.store, &record, &request).await?;
            Ok(Redirect::to(&format!("/decisions/{}", id_of(&digest))).into_response())
        }
        Attempt::AskedAgain(page) => Ok(page),
    }
}

/// Goes outside the admission of requests, so that a form which a busy service turns away is given back too.
pub async fn keep_what_is_turned_away(
    State(limits): State<Limits>,
    request: Request,
    next: Next,
) -> Response {
    let length =
        request.headers().get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    let is_form = request.method() == Method::POST && request.uri().path() == "/decisions";
    if !(is_form && length.is_some_and(|length: usize| length <= LARGEST_FORM)) {
        return next.run(request).await;
    }
    let (parts, body) = request.into_parts();
    let arrived = tokio::time::timeout(limits.for_client(), axum::body::to_bytes(body, LARGEST_FORM)).await;
    let Ok(Ok(body)) = arrived else {
        return Failure::Refused(StatusCode::REQUEST_TIMEOUT, "the form did not arrive whole".to_owned())
            .into_response();
    };
    let response = next.run(Request::from_parts(parts, body.clone().into())).await;
    if response.status() != StatusCode::SERVICE_UNAVAILABLE {
        return response;
    }
    let why = "The service is too busy. If it did save the decision at the last moment, trying again will not save a second.";
    let page = Form::read(&body).map_err(ErrorPage).and_then(|form| form.unsaved(response.status(), why));
    protect(page.into_response())
}

impl Form {
    fn read(body: &[u8]) -> Result<Self> {
        let mut fields = Parameters::parse(body)?;
        let has_choice = fields.0.iter().any(|(name, _)| name == "choose");
        Ok(Self {
            question: fields.take("question")?.unwrap_or_default(),
            forecast: fields.take("forecast")?,
            seen: fields.take("seen")?,
            choose: fields.take("choose")?.or(has_choice.then(String::new)),
            title: fields.take("title")?,
            note: fields.take("note")?,
        })
    }

    fn attempt(self, snapshot: &Snapshot, typed: &Parameters) -> Result<Attempt> {
        let mut query = typed.query(&[], &snapshot.catalog)?;
        let answer = recommend(snapshot.knowledge(), &query, None)?;
        if answer.ranked.is_empty() {
            return Err(Failure::bad_input(
                "nothing qualifies any more: today’s answer excludes every offering",
            ));
        }
        query.title.clone_from(&self.title);
        let choice = Choice { offering: self.choose.as_deref(), note: self.note.as_deref() };
        let prices = prices_shown(&answer);
        let decided = match choice.offering {
            Some("") => Err(Failure::bad_input("pick the offering that you chose")),
            _ => deciding::decide(snapshot, query, None, choice),
        };
        let (status, mistake) = match decided {
            Ok(record) if self.seen.as_ref().is_none_or(|seen| *seen == prices) => {
                let request = digest(&json!([self, prices, answer.catalog.digest, answer.as_of]));
                return Ok(Attempt::Made(Box::new(record), request));
            }
            Ok(record) => {
                let moved = what_moved(self.seen.as_deref().unwrap_or_default(), &answer, &record.chosen);
                let why = format!("{moved}. This page has today’s figures. Check them, and save again");
                (StatusCode::CONFLICT, Problem::new(why).under("choose"))
            }
            Err(failure) => (StatusCode::BAD_REQUEST, mistakes::first_problem(failure)),
        };
        let page = answering(snapshot, typed, self.into_draft().refused(mistake)).map_err(|page| page.0)?;
        Ok(Attempt::AskedAgain((status, page).into_response()))
    }

    fn into_draft(self) -> Draft {
        Draft { choose: self.choose, title: self.title, note: self.note, mistake: None }
    }

    /// The form alone, for when there is no answer to put it under.
    fn unsaved(&self, status: StatusCode, why: &str) -> Rendered {
        let note = Vec::from_iter(self.note.iter().flat_map(|note| note.lines()));
        let page = Page::new("unsaved", "The decision was not saved").status(status);
        page.with(
            json!({"why": sentence(why), "form": self, "has_choice": self.choose.is_some(), "note": note}),
        )
    }
}
