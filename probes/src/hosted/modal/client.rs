//! Calls to Modal's control plane: credentials, the short-lived token and refusals.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use chrono::Utc;
use prost::Message;
use tokio::sync::Mutex;

use super::messages::{RetryPolicy, Status, Text};
use crate::common;
use crate::transport::{Endpoint, Protocol, Rejection, Request};
use crate::{Error, Result, Settings};

pub const API_URL: &str = "https://api.modal.com";
/// The server wants a client version. This is that of the SDK whose messages we send.
const CLIENT_VERSION: &str = "1.7.1";
/// The token is renewed this long before it expires.
const TOKEN_MARGIN_SECONDS: i64 = 60;

pub struct Client {
    pub api: Endpoint,
    /// The same endpoint with the token that calls about sandboxes need, and when that expires.
    with_token: Mutex<Option<(Endpoint, i64)>>,
}

impl Client {
    pub fn new(settings: &Settings) -> Result<Self> {
        let api = Endpoint::configured(settings, "MODAL_SERVER_URL", API_URL, Protocol::Grpc)?
            .secret_header("x-modal-token-id", "", &settings.secret("MODAL_TOKEN_ID")?)?
            .secret_header("x-modal-token-secret", "", &settings.secret("MODAL_TOKEN_SECRET")?)?
            .header("x-modal-client-type", "1")?
            .header("x-modal-client-version", CLIENT_VERSION)?;
        Ok(Self { api: api.classify(refusal), with_token: Mutex::default() })
    }

    /// A call that the account's credentials are enough for.
    pub fn call(&self, method: &str) -> Request {
        request(&self.api, method)
    }

    pub async fn renew_token(&self) -> Result<()> {
        *self.with_token.lock().await = Some(self.fetch_token().await?);
        Ok(())
    }

    async fn fetch_token(&self) -> Result<(Endpoint, i64)> {
        let token = self.call("AuthTokenGet").grpc_unary::<Text>(&()).await?.value;
        let expires = expiry(&token).unwrap_or(i64::MAX);
        Ok((self.api.clone().secret_header("x-modal-auth-token", "", &token.into())?, expires))
    }

    pub async fn sandbox_call<R: Message + Default>(
        &self,
        method: &str,
        message: &impl Message,
    ) -> Result<R> {
        let request = {
            let mut held = self.with_token.lock().await;
            let fresh =
                held.take().filter(|(_, expires)| *expires > Utc::now().timestamp() + TOKEN_MARGIN_SECONDS);
            let current = match fresh {
                Some(current) => current,
                None => self.fetch_token().await.map_err(|error| error.with_outcome_unknown(false))?,
            };
            request(&held.insert(current).0, method)
        };
        request.grpc_unary(message).await
    }
}

fn request(endpoint: &Endpoint, method: &str) -> Request {
    endpoint
        .post(&format!("/modal.client.ModalClient/{method}"))
        .header("x-idempotency-key", uuid::Uuid::new_v4().to_string())
        .header("x-retry-attempt", "0")
        .header("x-modal-timestamp", Utc::now().timestamp().to_string())
}

fn expiry(jwt: &str) -> Option<i64> {
    let claims = URL_SAFE_NO_PAD.decode(jwt.split('.').nth(1)?.trim_end_matches('=')).ok()?;
    Some(serde_json::from_slice::<serde_json::Value>(&claims).ok()?["exp"].as_f64()? as i64)
}

fn refusal(rejection: &Rejection) -> Error {
    let error = common::by_wording(rejection);
    let retry_after = requested_wait(rejection).or(error.retry_after);
    error.with_retry_after(retry_after)
}

fn requested_wait(rejection: &Rejection) -> Option<Duration> {
    let status =
        STANDARD_NO_PAD.decode(rejection.header("grpc-status-details-bin")?.trim_end_matches('=')).ok()?;
    let details = Status::decode(&status[..]).ok()?.details;
    let policy = details.iter().find(|detail| detail.type_url.ends_with(".RPCRetryPolicy"))?;
    Duration::try_from_secs_f32(RetryPolicy::decode(&policy.value[..]).ok()?.retry_after_secs).ok()
}
