//! `/v1/audits`.

use std::sync::Arc;

use axum::{body::Bytes, extract::State, http::HeaderMap};
use sanderling_advisor::{Audit, Trace};

use super::{AuditRequest, Files};
use crate::{
    app::App,
    documents::{Document, Download},
    failure::Result,
    http::{Routes, request::Parameters, upload::Upload},
};

pub fn router() -> Routes {
    const WHAT: &str = "The audit, in the format that was asked for";
    Routes::about("Audits").get_and_post("/v1/audits", audits, |op| {
        op.parameter::<String>(
            "offering",
            "The offering that the sessions ran on. A known export names its own",
        )
        .parameter::<String>(
            "by",
            "A column of the trace, or `day`, `size`, `gpu`, `region`, `template` or `sandbox_id`",
        )
        .parameter::<String>("month", "The month to audit, as `2026-11`")
        .parameter::<String>("invoice", "The amount that was charged. A file goes in a form")
        .parameter_like(
            "format",
            "`html` and `md` are the report, and `text` is what the command prints",
            Audit::style_schema(),
        )
        .parameter::<bool>("verbose", "With `text`, show everything")
        .asks("audit", "Explain a month's bill from real sessions, and find what to change")
        .uploads(&[
            ("trace", "The sessions, unless the URL names stored usage"),
            ("invoice", "A FOCUS file, Modal's billing report or Daytona's priced periods"),
        ])
        .json::<Audit>(200, WHAT)
        .text(200, WHAT, "text/html")
        .text(200, WHAT, "text/markdown")
        .text(200, WHAT, "text/plain")
    })
}

async fn audits(
    State(app): State<Arc<App>>,
    mut parameters: Parameters,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Download> {
    let mut upload = Upload::read(&headers, &body).await?;
    let files = upload.as_mut().map(|upload| take_files(upload, &mut parameters)).transpose()?;
    let style = Audit::take_style(&mut parameters)?;
    let verbose = parameters.take_switch("verbose")?;
    let request = match files {
        Some(files) => AuditRequest::of_files(&app, parameters, files).await?,
        None => AuditRequest::of_body(&app, parameters, &headers, body).await?,
    };
    let show = move |_: &_, audit: Audit| {
        drop(upload);
        audit.download(style, verbose)
    };
    request.answer(&app, show).await
}

/// The form's other parts are parameters, which those of the URL override.
fn take_files(upload: &mut Upload, parameters: &mut Parameters) -> Result<Files> {
    let (mut trace, invoice) = (upload.take("trace")?, upload.take("invoice")?);
    let stored =
        trace.take_if(|part| part.file_name.is_none() && part.content.starts_with(Trace::STORED.as_bytes()));
    let stored = stored.map(|part| ("trace".to_owned(), String::from_utf8_lossy(&part.content).into_owned()));
    parameters.0.splice(..0, upload.take_fields()?.0.into_iter().chain(stored));
    Ok(Files {
        trace: trace.map(|part| part.content),
        invoice: invoice.map(|part| part.content),
        ..Files::default()
    })
}
