//! A request's query, and its trace if it has one.

use axum::{
    body::Bytes,
    http::{HeaderMap, header},
};
use sanderling_advisor::{Query, Trace};
use sanderling_catalog::{Catalog, document::Problem};
use sanderling_usage::{Options, read_bytes};

use super::{browser::text, limits, request::Parameters};
use crate::{
    backend::Backend,
    compute::Lane,
    failure::Result,
    pulling::{Days, StoredTrace, target_of},
    traces::flag_names,
};

/// What was asked, not yet parsed, since parsing belongs in a [`Lane`].
pub struct Question {
    parameters: Parameters,
    /// The query as YAML or JSON. It may be empty.
    document: Bytes,
    trace: Option<(Unread, Options)>,
}

enum Unread {
    Body(Bytes),
    Stored(StoredTrace),
}

impl Question {
    /// A route first takes out its own parameters. `by` is the column to take labels from.
    pub async fn receive(
        backend: impl Into<Backend>,
        parameters: Parameters,
        headers: &HeaderMap,
        body: Bytes,
        by: Option<String>,
    ) -> Result<Self> {
        let named = parameters.clone().take::<String>("trace")?;
        let (document, trace) = match named.as_deref() {
            Some("body") => (Bytes::new(), Some(body)),
            None if is_trace(headers, &body) => (Bytes::new(), Some(body)),
            Some(name) if target_of(name).is_none() => {
                return Err(Problem::new("write `body`, or `usage:` and a target").under("trace").into());
            }
            Some(_) if is_trace(headers, &body) && !body.is_empty() => {
                return Err(Problem::new("the body is a trace too; send only one").under("trace").into());
            }
            Some(_) | None => (body, None),
        };
        Self::new(&backend.into(), parameters, document, trace, by).await
    }

    /// With no `trace`, the parameter of that name may name stored usage.
    pub async fn new(
        backend: &Backend,
        mut parameters: Parameters,
        document: Bytes,
        trace: Option<Bytes>,
        by: Option<String>,
    ) -> Result<Self> {
        let named = parameters.take::<String>("trace")?;
        let days = Days { since: parameters.take("since")?, until: parameters.take("until")? };
        let trace = if let Some(target) = named.as_deref().and_then(target_of) {
            Unread::Stored(backend.stored_usage(target, days).await?)
        } else {
            days.refuse()?;
            let Some(bytes) = trace else { return Ok(Self { parameters, document, trace: None }) };
            Unread::Body(bytes)
        };
        let options = Options {
            dates: parameters.take("dates")?,
            decimal: parameters.take("decimal")?,
            columns: parameters.take_each("column"),
            skip_incomplete: parameters.take_switch("skip_incomplete")?,
            by,
            limits: limits::TRACE,
        };
        Ok(Self { parameters, document, trace: Some((trace, options)) })
    }

    pub fn lane(&self) -> Lane {
        if self.trace.is_some() { Lane::Long } else { Lane::Quick }
    }

    pub fn read(self, catalog: &Catalog) -> Result<(Query, Option<Trace>)> {
        let query = self.parameters.query(&self.document, catalog)?;
        let mut trace = match self.trace {
            None => return Ok((query, None)),
            Some((Unread::Body(bytes), options)) => read_bytes(&bytes, &options)?,
            Some((Unread::Stored(stored), options)) => stored.read(&options)?,
        };
        trace.apply_flags(&query, &flag_names(&self.parameters.0))?;
        Ok((query, Some(trace)))
    }
}

/// By the body's type, or because it is a JSON array, which no query is.
fn is_trace(headers: &HeaderMap, body: &[u8]) -> bool {
    let kind = text(headers, header::CONTENT_TYPE).unwrap_or_default().to_lowercase();
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    ["text/csv", "parquet", "ndjson", "jsonl"].iter().any(|known| kind.contains(known))
        || body.trim_ascii_start().starts_with(b"[")
}
