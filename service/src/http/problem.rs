//! Every error leaves as an RFC 9457 problem document with a request id, or to a browser as a page.

use axum::{
    Json,
    extract::Request,
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use sanderling_catalog::document::Problem;
use schemars::JsonSchema;
use serde::Serialize;

use super::browser::{is_navigation, wants_page};
use crate::{failure::Failure, pages};

/// An error, as RFC 9457 lays it out.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Problem")]
pub struct ProblemDocument {
    /// `about:blank`: the status says what kind of error it is.
    r#type: &'static str,
    #[schemars(example = &"Bad Request")]
    title: &'static str,
    status: u16,
    #[schemars(example = &"budgte: unknown parameter `budgte`; did you mean `budget`?")]
    detail: String,
    /// The path that was asked for.
    instance: String,
    /// Names the request in the service's log.
    request_id: String,
    /// For bad input, each mistake.
    errors: Vec<Problem>,
}

/// Left on a response for [`describe_errors`], which knows the request.
#[derive(Clone)]
struct Cause {
    detail: String,
    problems: Vec<Problem>,
}

impl Failure {
    pub fn status(&self) -> StatusCode {
        match self {
            Self::BadInput(_) => StatusCode::BAD_REQUEST,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Refused(status, _) => *status,
            Self::DoesNotHold(_) => StatusCode::CONFLICT,
            Self::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let (status, detail) = (self.status(), self.to_string());
        let problems = if let Self::BadInput(problems) = self { problems } else { Vec::new() };
        (status, axum::Extension(Cause { detail, problems })).into_response()
    }
}

/// Rewrites failures, and the framework's own plain-text refusals. A page that is already HTML is left alone.
pub async fn describe_errors(request: Request, next: Next) -> Response {
    let uri = request.uri().clone();
    let is_for_a_person = wants_page(request.headers())
        && (!uri.path().starts_with("/v1/") || is_navigation(request.headers()));
    let response = next.run(request).await;
    let status = response.status();
    let is_plain = response
        .headers()
        .get(header::CONTENT_TYPE)
        .is_none_or(|kind| kind.as_bytes().starts_with(b"text/plain"));
    if !(status.is_client_error() || status.is_server_error()) || !is_plain {
        return response;
    }
    let (mut parts, body) = response.into_parts();
    let (title, id) = (status.canonical_reason().unwrap_or("Error"), super::observe::request_id());
    let Cause { mut detail, problems } = match parts.extensions.remove() {
        Some(cause) => cause,
        None => {
            let said = axum::body::to_bytes(body, 4096).await.unwrap_or_default();
            let detail = match status {
                _ if !said.is_empty() => String::from_utf8_lossy(&said).into_owned(),
                StatusCode::NOT_FOUND => format!("there is nothing at `{}`", uri.path()),
                _ => format!("{title}: {}", uri.path()),
            };
            Cause { detail, problems: Vec::new() }
        }
    };
    if status == StatusCode::INTERNAL_SERVER_ERROR {
        tracing::error!(request_id = id, "{} failed: {detail}", uri.path());
        detail =
            "Something failed inside the service. Its log has the cause, under this request id.".to_owned();
    }
    parts.headers.remove(header::CONTENT_LENGTH);
    if is_for_a_person && let Some(page) = pages::refusal(status, &detail, &id) {
        let (mut of_page, body) = page.into_parts();
        if parts.headers.contains_key(header::CACHE_CONTROL) {
            of_page.headers.remove(header::CACHE_CONTROL);
        }
        parts.headers.extend(of_page.headers);
        return Response::from_parts(parts, body);
    }
    let document = ProblemDocument {
        r#type: "about:blank",
        title,
        status: status.as_u16(),
        detail,
        instance: uri.path().to_owned(),
        request_id: id,
        errors: problems,
    };
    parts.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
    if status == StatusCode::UNAUTHORIZED {
        parts.headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    Response::from_parts(parts, Json(document).into_response().into_body())
}
