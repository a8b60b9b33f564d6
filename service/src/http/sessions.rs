//! Signing a browser in and out, and the cookie that carries its session.

use axum::http::{HeaderMap, header};
use chrono::Utc;
use cookie::{Cookie, SameSite, time::Duration};
use sanderling_probes::Ledger;
use sanderling_store::Store;

use super::{
    browser::came_by_https,
    sign_outs::SignOuts,
    token::{SESSION_LASTS, Session, Token},
};
use crate::failure::Result;

const COOKIE: &str = "sanderling_session";

pub struct Sessions {
    pub(super) token: Token,
    store: Store,
    sign_outs: SignOuts,
}

impl Sessions {
    pub(super) async fn open(token: Token, store: Store) -> Result<Self> {
        let sign_outs = SignOuts::default();
        sign_outs.load(&store).await?;
        Ok(Self { token, store, sign_outs })
    }

    /// Never returns.
    pub async fn follow_sign_outs(&self) {
        self.sign_outs.keep_in_step(&self.store).await;
    }

    pub async fn is_signed_in(&self, headers: &HeaderMap) -> bool {
        for session in self.carried(headers) {
            if !self.sign_outs.has_ended(&session, &self.store).await {
                return true;
            }
        }
        false
    }

    /// The `Set-Cookie` that signs a browser in, if it typed the token.
    pub async fn sign_in(&self, typed: &str, headers: &HeaderMap) -> Option<String> {
        if !self.token.matches(typed) {
            return None;
        }
        // Once its cookie is replaced, nobody could sign an earlier session out. A failed write is retried.
        let _ = self.sign_out(headers).await;
        let signed = self.token.sign(&Session::starting(Utc::now()), &self.store.installation());
        Some(cookie(&signed, SESSION_LASTS.num_seconds(), headers))
    }

    /// Ends the browser's session. An error means that only this replica knows so far.
    pub async fn sign_out(&self, headers: &HeaderMap) -> Result<()> {
        let mut saved = Ok(());
        for session in self.carried(headers) {
            saved = saved.and(self.sign_outs.end(session, &self.store).await);
        }
        saved
    }

    /// The `Set-Cookie` that removes a browser's cookie.
    pub fn removal(headers: &HeaderMap) -> String {
        cookie("", 0, headers)
    }

    /// The genuine, unexpired sessions in a request's cookies.
    fn carried(&self, headers: &HeaderMap) -> Vec<Session> {
        let lines = headers.get_all(header::COOKIE).into_iter();
        // Other sites on this host may have set cookies that are not text.
        let cookies = lines.flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())));
        let ours = cookies.flatten().filter(|cookie| cookie.name() == COOKIE);
        ours.filter_map(|cookie| self.token.verify(cookie.value(), &self.store.installation(), Utc::now()))
            .collect()
    }
}

fn cookie(value: &str, seconds: i64, headers: &HeaderMap) -> String {
    Cookie::build((COOKIE, value))
        .path("/")
        .max_age(Duration::seconds(seconds))
        .http_only(true)
        // Lax, so that a shared link opens signed in.
        .same_site(SameSite::Lax)
        .secure(came_by_https(headers))
        .to_string()
}
