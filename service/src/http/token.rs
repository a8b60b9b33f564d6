//! The service's one secret, and the sessions that are signed with it.

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};
use hmac::{Hmac, KeyInit, Mac};
use sanderling_probes::{Installation, Variables};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::failure::{Failure, Result};

pub const TOKEN_VARIABLE: &str = "SANDERLING_TOKEN";
pub const SESSION_LASTS: TimeDelta = TimeDelta::hours(12);
/// How far replicas' clocks may differ.
const SKEW: TimeDelta = TimeDelta::minutes(10);
const SHORTEST_TOKEN: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    pub id: String,
    pub expires_at: DateTime<Utc>,
}

impl Session {
    pub fn starting(now: DateTime<Utc>) -> Self {
        Self { id: hex::encode(rand::random::<[u8; 16]>()), expires_at: now.trunc_subsecs(0) + SESSION_LASTS }
    }
}

pub struct Token {
    /// Digests are of one length, so comparing them does not reveal the token's.
    digest: [u8; 32],
    signer: Hmac<Sha256>,
}

impl Token {
    /// Reads `SANDERLING_TOKEN`, or else the file that `SANDERLING_TOKEN_FILE` names.
    pub fn from_environment() -> Result<Option<Self>> {
        // Such a variable would otherwise count as unset, and leave the service open.
        for name in [TOKEN_VARIABLE, &format!("{TOKEN_VARIABLE}_FILE")] {
            if std::env::var_os(name).is_some_and(|value| value.to_str().is_none()) {
                return Err(Failure::bad_input(format!("{name} is not UTF-8")));
            }
        }
        let token =
            Variables::from_process().get(TOKEN_VARIABLE).map_err(|why| Failure::bad_input(why.message))?;
        token.as_deref().map(Self::new).transpose()
    }

    pub(super) fn new(token: &str) -> Result<Self> {
        if token.len() < SHORTEST_TOKEN {
            return Err(Failure::bad_input(format!(
                "{TOKEN_VARIABLE} is easy to guess; use at least {SHORTEST_TOKEN} characters, \
                 such as `openssl rand -hex 32` prints"
            )));
        }
        Ok(Self {
            digest: Sha256::digest(token).into(),
            signer: Hmac::new_from_slice(token.as_bytes()).map_err(Failure::failed)?,
        })
    }

    /// In constant time.
    pub fn matches(&self, given: &str) -> bool {
        Sha256::digest(given.trim()).as_slice().ct_eq(&self.digest).into()
    }

    /// The signature covers the store's installation, since another store would not know of a sign-out.
    pub fn sign(&self, session: &Session, installation: &Installation) -> String {
        let claim = format!("{}.{}", session.id, session.expires_at.timestamp());
        let signed = self.signer.clone().chain_update(format!("sanderling session {installation} {claim}"));
        format!("{claim}.{}", hex::encode(signed.finalize().into_bytes()))
    }

    /// The session that [`Token::sign`] made this text from, unless it has expired.
    pub fn verify(&self, text: &str, installation: &Installation, now: DateTime<Utc>) -> Option<Session> {
        let mut parts = text.split('.');
        let id = parts.next()?.to_owned();
        let session = Session { id, expires_at: DateTime::from_timestamp(parts.next()?.parse().ok()?, 0)? };
        let is_genuine: bool = self.sign(&session, installation).as_bytes().ct_eq(text.as_bytes()).into();
        // One that was made by a fast clock must not outlive the others.
        let is_current = now < session.expires_at && session.expires_at <= now + SESSION_LASTS + SKEW;
        (is_genuine && is_current).then_some(session)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_session_holds_only_for_its_token_and_store_and_until_its_own_expiry() {
        let (token, now) = (Token::new("made-up-and-long-enough").unwrap(), Utc::now());
        let (session, here) = (Session::starting(now), Installation::random());
        let signed = token.sign(&session, &here);
        assert_eq!(token.verify(&signed, &here, now + SESSION_LASTS - TimeDelta::seconds(1)), Some(session));
        assert_eq!(token.verify(&signed, &here, now + SESSION_LASTS), None);
        assert_eq!(token.verify(&signed, &here, now - TimeDelta::days(3)), None);
        assert_eq!(token.verify(&format!("9{signed}"), &here, now), None);
        assert_eq!(token.verify(&signed.replacen('.', ".9", 1), &here, now), None);
        assert_eq!(token.verify(&signed, &Installation::random(), now), None);
        assert_eq!(Token::new("another-and-long-enough").unwrap().verify(&signed, &here, now), None);
    }
}
