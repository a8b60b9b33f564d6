//! An audit that a route, the page or a tool was asked for.

use std::sync::Arc;

use axum::{body::Bytes, http::HeaderMap};
use sanderling_advisor::{Audit, AuditOptions, audit};
use sanderling_catalog::{Catalog, document::Problem};
use sanderling_usage::Options;

use super::{is_amount, read_invoice};
use crate::{
    app::App,
    asking::ask_with,
    backend::Backend,
    compute::Lane,
    failure::Result,
    http::{limits, question::Question, request::Parameters},
    snapshot::Snapshot,
};

/// What was uploaded in a form, or given to a tool as text.
#[derive(Default)]
pub struct Files {
    /// It may be empty.
    pub query: Bytes,
    pub trace: Option<Bytes>,
    pub invoice: Option<Bytes>,
}

pub struct AuditRequest {
    question: Question,
    options: OwnParameters,
}

/// What an audit takes beside a query and a trace.
struct OwnParameters {
    offering: Option<String>,
    by: Option<String>,
    month: Option<String>,
    invoice: Option<(Bytes, Options)>,
}

impl AuditRequest {
    /// With a body that is a trace or a query, as for any other question.
    pub async fn of_body(
        app: &Arc<App>,
        mut parameters: Parameters,
        headers: &HeaderMap,
        body: Bytes,
    ) -> Result<Self> {
        let options = OwnParameters::take(&mut parameters, None)?;
        let question = Question::receive(app, parameters, headers, body, options.by.clone()).await?;
        Ok(Self { question, options })
    }

    pub async fn of_files(
        backend: impl Into<Backend>,
        mut parameters: Parameters,
        files: Files,
    ) -> Result<Self> {
        let named = parameters.clone().take::<String>("trace")?;
        if files.trace.is_some() && named.is_some_and(|named| named != "body") {
            return Err(Problem::new("give a file or stored usage, not both").under("trace").into());
        }
        let options = OwnParameters::take(&mut parameters, files.invoice)?;
        let question =
            Question::new(&backend.into(), parameters, files.query, files.trace, options.by.clone()).await?;
        Ok(Self { question, options })
    }

    /// Reading, auditing and `show` all run in the long lane.
    pub async fn answer<T: Send + 'static>(
        self,
        backend: impl Into<Backend>,
        show: impl FnOnce(&Snapshot, Audit) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Self { question, options: OwnParameters { offering, by, month, invoice } } = self;
        let read = move |catalog: &Catalog| {
            let called = offering.map(|name| catalog.offering_called(&name).map(|found| found.id.clone()));
            let offering = called.transpose().map_err(|why| Problem::new(why).under("offering"))?;
            let invoice = invoice.map(|(bytes, options)| read_invoice(&bytes, &options)).transpose();
            let invoice = invoice.map_err(|problem| problem.under("invoice"))?;
            let (query, trace) = question.read(catalog)?;
            let trace = trace.ok_or_else(|| {
                let how = "an audit is of real sessions; send them as the body, or name stored usage as in `usage:e2b`";
                Problem::new(how).under("trace")
            })?;
            Ok((query, (trace, AuditOptions { offering, by, month, invoice })))
        };
        ask_with(backend, Lane::Long, read, |snapshot, query, (trace, options)| {
            show(snapshot, audit(snapshot.knowledge(), &query, trace, &options)?)
        })
        .await
    }
}

impl OwnParameters {
    fn take(parameters: &mut Parameters, invoice: Option<Bytes>) -> Result<Self> {
        let refuse = |why: String| Err(Problem::new(why).under("invoice").into());
        let invoice = match (parameters.take::<String>("invoice")?, invoice) {
            (None, file) => file,
            (Some(_), Some(_)) => return refuse("give an amount or a file, not both".to_owned()),
            (Some(amount), None) if is_amount(&amount) => Some(amount.into()),
            (Some(other), None) => {
                return refuse(format!(
                    "`{other}` is not an amount such as 1250.40; a file must be uploaded"
                ));
            }
        };
        let (offering, month) = (parameters.take("offering")?, parameters.take("month")?);
        let by: Option<String> = parameters.take("by")?;
        // The trace's reader takes these too.
        let mut shared = parameters.clone();
        let (dates, decimal) = (shared.take("dates")?, shared.take("decimal")?);
        let invoice = invoice
            .map(|bytes| (bytes, Options { dates, decimal, limits: limits::TRACE, ..Options::default() }));
        Ok(Self { offering, by, month, invoice })
    }
}
