//! Who may do what. docs/operation.md has the table.

use std::{net::SocketAddr, sync::Arc};

use axum::{
    extract::{FromRequestParts, MatchedPath, Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header, request::Parts},
    middleware::Next,
    response::{IntoResponse, Response},
};
use clap::builder::BoolishValueParser;
use sanderling_store::Store;

use super::{
    browser::{came_through_proxy, has_foreign_origin, names_loopback, text, wants_page},
    sessions::Sessions,
    token::{TOKEN_VARIABLE, Token},
};
use crate::{
    failure::{Failure, Result},
    pages::ask_to_sign_in,
};

/// What the sign-in page needs. They hold nothing private.
const ASSETS: [&str; 2] = ["/style.css", "/icon.svg"];
const SIGNING: [&str; 2] = ["/sign-in", "/sign-out"];
/// Routes that take a POST only for its body, and change nothing.
const COMPUTATIONS: &[&str] = &[
    "/audit",
    "/forecast",
    "/mcp",
    "/v1/audits",
    "/v1/forecast",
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
    /// Let anyone read and compute, overlays, decisions, usage, spend and metrics included. Saving and probing need the token
    #[arg(long, env = "SANDERLING_OPEN_READS", value_parser = BoolishValueParser::new())]
    open_reads: bool,
    /// Do not start without a token. With --open-reads on loopback, serve under any host name, as a proxy may need
    #[arg(long, env = "SANDERLING_REQUIRE_TOKEN", value_parser = BoolishValueParser::new())]
    require_token: bool,
}

/// A policy that has been checked against the address and the token.
pub struct Rules {
    token: Option<Token>,
    open_reads: bool,
    /// Whether a caller with neither the token nor a session must address the service as localhost.
    is_for_localhost: bool,
}

impl Rules {
    pub fn new(address: SocketAddr, policy: Policy, token: Option<Token>) -> Result<Self> {
        let is_loopback = address.ip().to_canonical().is_loopback();
        let why = match token {
            None if !is_loopback => {
                format!("{address} can be reached from other machines, so set {TOKEN_VARIABLE}")
            }
            None if policy.require_token => format!("--require-token needs {TOKEN_VARIABLE} to be set"),
            _ => {
                let is_for_localhost = is_loopback && !policy.require_token;
                return Ok(Self { token, open_reads: policy.open_reads, is_for_localhost });
            }
        };
        Err(Failure::bad_input(why))
    }

    /// The store holds the sign-outs.
    pub async fn enforce(self, store: &Store) -> Result<Arc<Access>> {
        let sessions = match self.token {
            Some(token) => Some(Sessions::open(token, store.clone()).await?),
            None => None,
        };
        Ok(Arc::new(Access {
            sessions,
            open_reads: self.open_reads,
            is_for_localhost: self.is_for_localhost,
        }))
    }
}

pub struct Access {
    /// `None` if the service has no token.
    pub sessions: Option<Sessions>,
    open_reads: bool,
    is_for_localhost: bool,
}

/// Who sent a request. The guard leaves it for the handlers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    /// It sent the token itself.
    Bearer,
    SignedIn,
    /// A user of this machine, where the service has no token.
    Local,
    Stranger,
}

impl Access {
    /// Runs inside `serve`, until it is dropped.
    pub async fn work(&self) {
        if let Some(sessions) = &self.sessions {
            sessions.follow_sign_outs().await;
        }
    }

    async fn caller(&self, Parts { version, headers, .. }: &Parts) -> Caller {
        match &self.sessions {
            Some(sessions) if bearer(headers).is_some_and(|given| sessions.token.matches(given)) => {
                Caller::Bearer
            }
            Some(sessions) if sessions.is_signed_in(headers).await => Caller::SignedIn,
            None if !self.open_reads && !came_through_proxy(*version, headers) => Caller::Local,
            _ => Caller::Stranger,
        }
    }

    fn unauthorized(&self) -> Failure {
        let why = match self.sessions {
            Some(_) => "send the token as `Authorization: Bearer TOKEN`".to_owned(),
            None => format!(
                "this is off until the service is started with {TOKEN_VARIABLE}; \
                 without it, nothing is probed on request, and no request through a proxy is trusted"
            ),
        };
        Failure::Refused(StatusCode::UNAUTHORIZED, why)
    }

    fn check(&self, caller: Caller, request: &Parts) -> Result<()> {
        let (headers, route) = (&request.headers, route(request));
        let is_safe = matches!(request.method, Method::GET | Method::HEAD);
        let is_open_read = self.open_reads && (is_safe || COMPUTATIONS.contains(&route));
        let is_public = ASSETS.contains(&route) || SIGNING.contains(&route);
        let is_elsewhere = self.is_for_localhost && (!names_loopback(headers) || has_foreign_origin(headers));
        let forbid = |why: &str| Err(Failure::Refused(StatusCode::FORBIDDEN, why.to_owned()));
        match caller {
            Caller::Bearer => Ok(()),
            Caller::Local | Caller::Stranger if is_elsewhere && self.sessions.is_none() => forbid(&format!(
                "without a token, only requests made to localhost from its own pages are served; \
                 behind a reverse proxy, start the service with {TOKEN_VARIABLE}"
            )),
            Caller::Stranger if is_elsewhere && is_open_read && !is_public => forbid(
                "on loopback, reads are open only to requests made to localhost from its own pages; \
                 sign in, or start the service with --require-token to open them under any name",
            ),
            _ if is_open_read => Ok(()),
            _ if !is_safe && has_foreign_origin(headers) => {
                forbid("a form may be sent only from this service's own pages")
            }
            Caller::Stranger if !is_public => Err(self.unauthorized()),
            Caller::SignedIn | Caller::Local | Caller::Stranger => Ok(()),
        }
    }
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = text(headers, header::AUTHORIZATION)?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

fn route(request: &Parts) -> &str {
    request.extensions.get::<MatchedPath>().map_or("", MatchedPath::as_str)
}

pub async fn guard(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    let (mut request, body) = request.into_parts();
    let caller = access.caller(&request).await;
    let is_private = access.sessions.is_some() && !ASSETS.contains(&route(&request));
    let mut response = match access.check(caller, &request) {
        Ok(()) => {
            request.extensions.insert(caller);
            request.extensions.insert(access);
            next.run(Request::from_parts(request, body)).await
        }
        Err(Failure::Refused(StatusCode::UNAUTHORIZED, _)) if wants_page(&request.headers) => {
            ask_to_sign_in(&access, &request, body).await
        }
        Err(refusal) => refusal.into_response(),
    };
    if is_private {
        // Back shows even a `no-cache` page again without asking, and so after a sign-out.
        response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    response
}

/// A handler that takes this runs only for a caller who sends the token itself.
pub struct MaySpend;

impl<S: Sync> FromRequestParts<S> for MaySpend {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let access = parts
            .extensions
            .get::<Arc<Access>>()
            .ok_or_else(|| Failure::failed("a route is outside the guard"))?;
        (parts.extensions.get() == Some(&Caller::Bearer)).then_some(Self).ok_or_else(|| access.unauthorized())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Here, where nothing is bound.
    #[test]
    fn beyond_loopback_a_token_is_needed() {
        let policy = Policy { open_reads: true, require_token: false };
        for address in ["0.0.0.0:1", "[::]:1"] {
            let rules = |token| Rules::new(address.parse().unwrap(), policy, token);
            assert!(rules(None).is_err());
            assert!(!rules(Token::new("made-up-and-long-enough").ok()).unwrap().is_for_localhost);
        }
    }
}
