//! Audit: a form for a file of sessions, and what was found in it. The service keeps neither.

mod files;
mod form;
mod wording;

use std::sync::Arc;

use axum::{body::Bytes, extract::State, http::HeaderMap};
use sanderling_advisor::Audit;
use sanderling_reports::{AuditReport, Format};
use serde_json::{Value, json};

use self::form::{Form, Mistake};
use super::{Page, Rendered, stored::stored_usage, words};
use crate::{
    app::{App, compute},
    documents::{Document, Style},
    failure::{Failure, Result},
    http::{request::Parameters, upload::Upload},
};

/// The URL's parameters fill the form in.
pub async fn start(State(app): State<Arc<App>>, typed: Parameters) -> Rendered {
    show(&app, Form::unsent(typed), Ok(None)).await
}

pub async fn results(State(app): State<Arc<App>>, headers: HeaderMap, body: Bytes) -> Rendered {
    let upload = Upload::read(&headers, &body).await?;
    let form = Form::read(
        upload.ok_or_else(|| Failure::bad_input("the form must be sent as multipart/form-data"))?,
    )?;
    let found = match audit(&app, &form).await {
        Ok(found) => Ok(Some(found)),
        Err(Failure::BadInput(problems)) => Err(problems.iter().map(|problem| form.blame(problem)).collect()),
        Err(other) => return Err(other.into()),
    };
    show(&app, form, found).await
}

async fn audit(app: &Arc<App>, form: &Form) -> Result<Value> {
    form.request(app).await?.answer(app, |_, audit| view(audit)).await
}

fn view(mut audit: Audit) -> Result<Value> {
    wording::reword(&mut audit);
    // The report travels inside the page, since there is no file here to make it from later.
    let link = |format| audit.download(Style::Report(format), false).map(words::download);
    Ok(json!({
        "report": AuditReport::new(&audit), "html": link(Format::Html)?, "markdown": link(Format::Markdown)?,
        "json": link(Format::Json)?,
    }))
}

async fn show(app: &App, form: Form, found: Result<Option<Value>, Vec<Mistake>>) -> Rendered {
    let (snapshot, stored) = (app.latest(), stored_usage(app).await);
    let render = move || {
        let (page, found, mistakes) = Page::of_form("audit", found);
        Ok(page.with(json!({"form": form.view(&snapshot.catalog, &stored, &mistakes), "found": found})))
    };
    compute(render).await?
}
