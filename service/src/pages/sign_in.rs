//! Trades the token for a session, where the pages are not open to the caller.

use std::sync::Arc;

use axum::{
    Extension,
    body::Bytes,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Redirect},
};
use serde_json::json;

use super::{Page, Rendered};
use crate::http::{access::Access, request::Parameters};

pub async fn page(
    Extension(access): Extension<Arc<Access>>,
    headers: HeaderMap,
    mut parameters: Parameters,
) -> Rendered {
    form(&access, &headers, &local_path(parameters.take("next")?), StatusCode::OK)
}

pub async fn sign_in(Extension(access): Extension<Arc<Access>>, headers: HeaderMap, body: Bytes) -> Rendered {
    let mut fields = Parameters::parse(&body)?;
    let (typed, next) = (fields.take::<String>("token")?, local_path(fields.take("next")?));
    match access.sign_in(&typed.unwrap_or_default(), &headers) {
        Some(cookie) => Ok(([(header::SET_COOKIE, cookie)], Redirect::to(&next)).into_response()),
        None => form(&access, &headers, &next, StatusCode::FORBIDDEN),
    }
}

pub async fn sign_out(headers: HeaderMap) -> Rendered {
    Ok(([(header::SET_COOKIE, Access::sign_out(&headers))], Redirect::to("/sign-in")).into_response())
}

fn form(access: &Access, headers: &HeaderMap, next: &str, status: StatusCode) -> Rendered {
    Page::new("sign-in", "Sign in").status(status).with(json!({
        "next": next, "is_wrong": status != StatusCode::OK, "is_signed_in": access.is_signed_in(headers),
        "is_needless": access.trusts(headers), "has_token": access.has_token(),
    }))
}

/// The first page, unless `next` is a path on this service. A browser reads `\` as `/`, and skips tabs.
fn local_path(next: Option<String>) -> String {
    let is_local = |path: &String| {
        let is_plain = path.chars().all(|c| c.is_ascii_graphic());
        is_plain && path.strip_prefix('/').is_some_and(|rest| !rest.starts_with(['/', '\\']))
    };
    next.filter(is_local).unwrap_or_else(|| "/".to_owned())
}
