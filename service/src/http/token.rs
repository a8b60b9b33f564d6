//! The service's one secret, and the sessions that are signed with it.
//!
//! A session is its expiry and a signature, so it needs no storage: every replica with the token accepts it.

use chrono::{DateTime, TimeDelta, Utc};
use hmac::{Hmac, KeyInit, Mac};
use sanderling_catalog::document::{check_utf8_by_line, decode};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::{
    failure::{Failure, Result},
    output::read_input,
};

pub const TOKEN_VARIABLE: &str = "SANDERLING_TOKEN";
pub const SESSION_LASTS: TimeDelta = TimeDelta::hours(12);
pub const SHORTEST_TOKEN: usize = 16;

pub struct Token {
    /// Digests are of one length, so comparing them does not reveal the token's.
    digest: [u8; 32],
    signer: Hmac<Sha256>,
    pub is_easy_to_guess: bool,
}

impl Token {
    /// Reads `SANDERLING_TOKEN`, or else the file that `SANDERLING_TOKEN_FILE` names.
    pub fn from_environment() -> Result<Option<Self>> {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        let text = match (variable(TOKEN_VARIABLE), variable(&format!("{TOKEN_VARIABLE}_FILE"))) {
            (Some(token), _) => token,
            (None, Some(path)) => {
                let fault = |why| Failure::bad_input(format!("{TOKEN_VARIABLE}_FILE: {path} {why}"));
                let token = decode(&read_input(path.as_ref())?)
                    .and_then(|text| check_utf8_by_line(&text).map(|()| text))
                    .map_err(|problem| fault(format!("cannot be read: {problem}")))?;
                if token.trim().is_empty() {
                    return Err(fault("holds no token".to_owned()));
                }
                token
            }
            (None, None) => return Ok(None),
        };
        Self::new(text.trim()).map(Some)
    }

    pub(super) fn new(token: &str) -> Result<Self> {
        Ok(Self {
            digest: Sha256::digest(token).into(),
            signer: Hmac::new_from_slice(token.as_bytes()).map_err(Failure::failed)?,
            is_easy_to_guess: token.len() < SHORTEST_TOKEN,
        })
    }

    /// In constant time.
    pub fn matches(&self, given: &str) -> bool {
        Sha256::digest(given.trim()).as_slice().ct_eq(&self.digest).into()
    }

    pub fn new_session(&self, now: DateTime<Utc>) -> String {
        self.session_until((now + SESSION_LASTS).timestamp())
    }

    pub fn accepts_session(&self, session: &str, now: DateTime<Utc>) -> bool {
        let expiry = session.split_once('.').and_then(|(expiry, _)| expiry.parse::<i64>().ok());
        expiry.is_some_and(|expiry| {
            now.timestamp() < expiry && self.session_until(expiry).as_bytes().ct_eq(session.as_bytes()).into()
        })
    }

    fn session_until(&self, expiry: i64) -> String {
        let signature = self.signer.clone().chain_update(format!("sanderling session {expiry}")).finalize();
        format!("{expiry}.{}", hex::encode(signature.into_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_holds_only_for_its_token_and_until_its_own_expiry() {
        let (token, now) = (Token::new("made-up").unwrap(), Utc::now());
        let session = token.new_session(now);
        assert!(token.accepts_session(&session, now + SESSION_LASTS - TimeDelta::seconds(1)));
        assert!(!token.accepts_session(&session, now + SESSION_LASTS));
        assert!(!token.accepts_session(&format!("9{session}"), now));
        assert!(!Token::new("another").unwrap().accepts_session(&session, now));
    }
}
