//! Turns a reply that is not a success into a short, typed error.

use std::time::Duration;

use chrono::Utc;
use http::HeaderMap;
use sanderling_catalog::retry_after;
use serde_json::Value;

use crate::{Error, ErrorKind, Redactor};

pub(super) type Classifier = fn(&Rejection) -> Error;

/// An HTTP status outside 2xx, or a gRPC status other than OK.
pub struct Rejection<'a> {
    pub status: u16,
    pub grpc_code: Option<u32>,
    /// The body parsed as JSON, or null.
    pub json: Value,
    headers: &'a HeaderMap,
    /// The start of the body, or the gRPC message.
    body: &'a str,
    redactor: &'a Redactor,
}

impl<'a> Rejection<'a> {
    pub(super) fn new(
        status: u16,
        grpc_code: Option<u32>,
        headers: &'a HeaderMap,
        body: &'a str,
        redactor: &'a Redactor,
    ) -> Self {
        Self {
            status,
            grpc_code,
            json: serde_json::from_str(body).unwrap_or_default(),
            headers,
            body,
            redactor,
        }
    }

    /// A header, or for gRPC a trailer.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    pub fn header_names(&self) -> impl Iterator<Item = &str> {
        self.headers.keys().map(|name| name.as_str())
    }

    /// The wait that a header gives in the form of `Retry-After`: seconds, or a date.
    pub fn wait_in(&self, header: &str) -> Option<Duration> {
        retry_after(self.header(header)?, self.header("date"), Utc::now())
    }

    /// Whether the body holds these words, in any case. A web page is not the API's word and says nothing.
    pub fn says(&self, words: &str) -> bool {
        !self.is_web_page() && self.body.to_lowercase().contains(&words.to_lowercase())
    }

    pub fn says_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.says(phrase))
    }

    /// The error that the status alone implies.
    pub fn usual(&self) -> Error {
        match (self.grpc_code, self.status) {
            (Some(code), _) => self.error(grpc_kind(code)),
            // Most often a wrong base URL, but a create may have taken effect first.
            (_, 300..=399) => self.error(ErrorKind::Setup).with_outcome_unknown(true),
            // A gateway's page does not prove that a sandbox is gone.
            (_, 404 | 410) if self.is_web_page() => self.error(ErrorKind::BadReply),
            // Every vendor's errors are JSON.
            (_, 404 | 410) => {
                Error { from_gateway: !self.json.is_object(), ..self.error(ErrorKind::NotFound) }
            }
            (_, status) => self.error(ErrorKind::from_status(status)),
        }
    }

    /// An error of this kind, with the provider's message and the wait that it asked for.
    pub fn error(&self, kind: ErrorKind) -> Error {
        let status = match self.grpc_code {
            Some(code) => format!("gRPC status {code}"),
            None => format!("HTTP {}", self.status),
        };
        let message = self.redactor.excerpt(&format!("{status}: {}", self.explanation()));
        Error::new(kind, message).with_retry_after(self.wait_in("retry-after"))
    }

    fn explanation(&self) -> &str {
        let places = ["/error/message", "/message", "/error", "/errors/0/message", "/errors/0", "/detail"];
        if (300..400).contains(&self.status) {
            "a redirect, which is never followed; check the base URL"
        } else if self.is_web_page() {
            "a web page instead of an answer"
        } else if self.body.trim().is_empty() {
            "no explanation"
        } else {
            places.iter().find_map(|place| self.json.pointer(place)?.as_str()).unwrap_or(self.body)
        }
    }

    fn is_web_page(&self) -> bool {
        self.body.trim_start().starts_with('<')
    }
}

/// The codes are those of `google.rpc.Code`.
fn grpc_kind(code: u32) -> ErrorKind {
    match code {
        3 | 11 | 12 => ErrorKind::BadRequest,
        4 => ErrorKind::Timeout,
        5 => ErrorKind::NotFound,
        6 | 9 | 10 => ErrorKind::Conflict,
        7 | 16 => ErrorKind::BadCredentials,
        8 => ErrorKind::RateLimited,
        _ => ErrorKind::Unavailable,
    }
}
