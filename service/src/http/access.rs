//! Who may do what. docs/operation.md has the table.

use std::{net::SocketAddr, sync::Arc};

use axum::{
    extract::{FromRequestParts, MatchedPath, Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header, request::Parts},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use chrono::Utc;
use clap::builder::BoolishValueParser;
use cookie::{Cookie, SameSite, time::Duration};

use super::{
    browser::{came_by_https, came_through_proxy, has_foreign_origin, names_loopback, text, wants_page},
    token::{SESSION_LASTS, SHORTEST_TOKEN, TOKEN_VARIABLE, Token},
};
use crate::failure::{Failure, Result};

const SESSION_COOKIE: &str = "sanderling_session";
/// The sign-in page and what it needs.
const PUBLIC: [&str; 4] = ["/sign-in", "/sign-out", "/style.css", "/icon.svg"];
/// Routes that take a POST only for its body, and change nothing.
const COMPUTATIONS: [&str; 6] = [
    "/v1/recommendations",
    "/v1/estimates",
    "/v1/reports",
    "/v1/comparisons",
    "/v1/decisions/verify",
    "/v1/decisions/recheck",
];

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Access")]
pub struct Policy {
    /// Let anyone read and compute, overlays and decisions included. Saving and probing need the token
    #[arg(long, env = "SANDERLING_OPEN_READS", value_parser = BoolishValueParser::new())]
    open_reads: bool,
    /// Guard a loopback address like any other, as it needs behind a reverse proxy or on a shared machine
    #[arg(long, env = "SANDERLING_REQUIRE_TOKEN", value_parser = BoolishValueParser::new())]
    require_token: bool,
}

pub struct Access {
    token: Option<Token>,
    /// Whether callers are taken to be the users of this machine.
    is_local: bool,
    open_reads: bool,
}

impl Access {
    pub fn new(address: SocketAddr, policy: Policy, token: Option<Token>) -> Result<Self> {
        let is_loopback = address.ip().to_canonical().is_loopback();
        let is_local = is_loopback && !policy.require_token;
        let why = match &token {
            None if !is_loopback => {
                format!("{address} can be reached from other machines, so set {TOKEN_VARIABLE}")
            }
            None if policy.require_token => format!("--require-token needs {TOKEN_VARIABLE} to be set"),
            Some(token) if token.is_easy_to_guess && !is_local => {
                format!("{TOKEN_VARIABLE} is easy to guess; use at least {SHORTEST_TOKEN} characters")
            }
            _ => return Ok(Self { token, is_local, open_reads: policy.open_reads }),
        };
        Err(Failure::bad_input(why))
    }

    /// Whether the caller may use the pages in full without signing in.
    pub fn trusts(&self, headers: &HeaderMap) -> bool {
        self.is_local && !self.open_reads && !came_through_proxy(headers)
    }

    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    pub fn is_signed_in(&self, headers: &HeaderMap) -> bool {
        let Some(token) = &self.token else { return false };
        let lines = headers.get_all(header::COOKIE).into_iter();
        // Other sites on this host may have set cookies that are not text.
        let cookies = lines.flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())));
        cookies.flatten().any(|cookie| {
            cookie.name() == SESSION_COOKIE && token.accepts_session(cookie.value(), Utc::now())
        })
    }

    /// The `Set-Cookie` that signs a browser in, if it typed the token.
    pub fn sign_in(&self, typed: &str, headers: &HeaderMap) -> Option<String> {
        let token = self.token.as_ref().filter(|token| token.matches(typed))?;
        Some(session_cookie(&token.new_session(Utc::now()), SESSION_LASTS.num_seconds(), headers))
    }

    /// The `Set-Cookie` that signs a browser out.
    pub fn sign_out(headers: &HeaderMap) -> String {
        session_cookie("", 0, headers)
    }

    fn bears_token(&self, headers: &HeaderMap) -> bool {
        let given = text(headers, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
        let bearer = given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        self.token.as_ref().zip(bearer).is_some_and(|(token, (_, given))| token.matches(given))
    }

    fn unauthorized(&self) -> Failure {
        let why = match self.token {
            Some(_) => "send the token as `Authorization: Bearer TOKEN`".to_owned(),
            None => format!("this is off until the service is started with {TOKEN_VARIABLE}"),
        };
        Failure::Refused(StatusCode::UNAUTHORIZED, why)
    }

    fn check(&self, request: &Request) -> Result<()> {
        let headers = request.headers();
        if self.bears_token(headers) {
            return Ok(());
        }
        let forbid = |why: &str| Err(Failure::Refused(StatusCode::FORBIDDEN, why.to_owned()));
        if self.is_local && (!names_loopback(headers) || has_foreign_origin(headers)) {
            return forbid(
                "on loopback, only requests made to localhost from its own pages are served; \
                 behind a reverse proxy, start the service with --require-token",
            );
        }
        let route = request.extensions().get::<MatchedPath>().map_or("", MatchedPath::as_str);
        let is_safe = matches!(*request.method(), Method::GET | Method::HEAD);
        let is_read = is_safe || COMPUTATIONS.contains(&route);
        if self.trusts(headers) || (self.open_reads && is_read) {
            Ok(())
        } else if !PUBLIC.contains(&route) && !self.is_signed_in(headers) {
            Err(self.unauthorized())
        } else if !is_safe && has_foreign_origin(headers) {
            forbid("a form may be sent only from this service's own pages")
        } else {
            Ok(())
        }
    }
}

fn session_cookie(session: &str, seconds: i64, headers: &HeaderMap) -> String {
    Cookie::build((SESSION_COOKIE, session))
        .path("/")
        .max_age(Duration::seconds(seconds))
        .http_only(true)
        // Lax, so that a shared link opens signed in.
        .same_site(SameSite::Lax)
        .secure(came_by_https(headers))
        .to_string()
}

pub async fn guard(State(access): State<Arc<Access>>, mut request: Request, next: Next) -> Response {
    match access.check(&request) {
        Ok(()) => {}
        Err(Failure::Refused(StatusCode::UNAUTHORIZED, _)) if wants_page(request.headers()) => {
            return lead_to_sign_in(&request);
        }
        Err(refusal) => return refusal.into_response(),
    }
    let has_cookie = request.headers().contains_key(header::COOKIE);
    request.extensions_mut().insert(access);
    let mut response = next.run(request).await;
    let is_never_stored = text(response.headers(), header::CACHE_CONTROL) == Some("no-store");
    if has_cookie && !is_never_stored {
        // A shared cache knows to skip what `Authorization` obtained, but not what a cookie did.
        response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("private, no-cache"));
    }
    response
}

/// Afterwards the browser goes on to the page that it asked for, or back to the one whose form it sent.
fn lead_to_sign_in(request: &Request) -> Response {
    let page = match *request.method() {
        Method::GET | Method::HEAD => Some(request.uri().clone()),
        _ => text(request.headers(), header::REFERER).and_then(|page| page.parse().ok()),
    };
    let next = page.as_ref().and_then(Uri::path_and_query).map_or("/", |path| path.as_str());
    let next: String = url::form_urlencoded::byte_serialize(next.as_bytes()).collect();
    Redirect::to(&format!("/sign-in?next={next}")).into_response()
}

/// A handler that takes this runs only for a caller who sends the token itself, on loopback too.
pub struct MaySpend;

impl<S: Sync> FromRequestParts<S> for MaySpend {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let access = parts
            .extensions
            .get::<Arc<Access>>()
            .ok_or_else(|| Failure::failed("a route is outside the guard"))?;
        access.bears_token(&parts.headers).then_some(Self).ok_or_else(|| access.unauthorized())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Here, where nothing is bound.
    #[test]
    fn beyond_loopback_a_good_token_is_needed_and_nobody_is_trusted() {
        let policy = Policy { open_reads: false, require_token: false };
        for address in ["0.0.0.0:1", "[::]:1"] {
            let access = |token: Option<&str>| {
                Access::new(address.parse().unwrap(), policy, token.map(|token| Token::new(token).unwrap()))
            };
            assert!(access(None).is_err() && access(Some("short")).is_err());
            let guarded = access(Some("a-made-up-token-that-is-long-enough")).unwrap();
            assert!(matches!(
                guarded.check(&Request::default()),
                Err(Failure::Refused(StatusCode::UNAUTHORIZED, _))
            ));
        }
    }
}
