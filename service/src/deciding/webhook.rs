//! Receivers of alerts, and the delivery of what each is owed. A URL is a secret, so none is logged or stored.

use std::time::Duration;

use chrono::{TimeDelta, Utc};
use reqwest::{Client, header, redirect};
use sanderling_store::{Store, decisions::Delivery};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::Url;

use crate::failure::{Failure, Result};

const PATIENCE: Duration = Duration::from_secs(10);
/// After this, another replica takes over a message whose sender died.
const HOLD: TimeDelta = TimeDelta::seconds(60);
const GIVE_UP_AFTER: TimeDelta = TimeDelta::days(3);
const LONGEST_WAIT_SECONDS: i64 = 600;

/// One entry of `webhooks` in the configuration.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written")]
pub struct Webhook {
    address: Address,
    format: Format,
}

#[derive(Clone, Debug)]
enum Address {
    Stated(SecretString),
    InVariable(String),
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    #[default]
    Json,
    Slack,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    url: Option<String>,
    url_env: Option<String>,
    #[serde(default)]
    format: Format,
}

impl TryFrom<Written> for Webhook {
    type Error = &'static str;

    fn try_from(written: Written) -> Result<Self, Self::Error> {
        let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let address = match (written.url, written.url_env) {
            (Some(url), None) if web_address(&url).is_some() => Address::Stated(url.into()),
            (Some(_), None) => return Err("`url` must start with https:// or http://"),
            (None, Some(name)) if is_name(&name) => Address::InVariable(name),
            (None, Some(_)) => {
                return Err("`url_env` takes the name of an environment variable, not the URL");
            }
            _ => return Err("give either `url`, or `url_env` with the variable that holds it"),
        };
        Ok(Self { address, format: written.format })
    }
}

fn web_address(text: &str) -> Option<Url> {
    Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

pub struct Receiver {
    /// Stands for the URL in the store.
    pub key: String,
    /// Its place in the configuration, from one, for the log.
    number: usize,
    url: Url,
    format: Format,
    client: Client,
}

impl Receiver {
    pub fn new(webhook: &Webhook, number: usize) -> Result<Self> {
        let url = match &webhook.address {
            Address::Stated(url) => {
                web_address(url.expose_secret()).ok_or_else(|| "its URL is malformed".to_owned())
            }
            Address::InVariable(name) => (std::env::var(name).ok().as_deref().and_then(web_address))
                .ok_or_else(|| format!("{name} does not hold an https:// or http:// URL")),
        };
        let url = url.map_err(Failure::Failed)?;
        // It fails only if a provider is installed already.
        #[expect(deprecated, reason = "ring has no post-quantum key exchange, but it builds without CMake")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let agent = concat!("sanderling/", env!("CARGO_PKG_VERSION"));
        let builder =
            Client::builder().user_agent(agent).timeout(PATIENCE).redirect(redirect::Policy::none());
        // Plain HTTP must work on a machine that has no root certificates.
        let builder = if url.scheme() == "http" { builder.tls_certs_only([]) } else { builder };
        let (key, format) = (hex::encode(Sha256::digest(url.as_str())), webhook.format);
        Ok(Self { key, number, url, format, client: builder.build().map_err(Failure::failed)? })
    }

    /// Sends the messages that are due, in order, stopping at the first that is not accepted.
    pub async fn deliver(&self, store: &Store) -> Result<()> {
        while let Some(delivery) = store.claim_delivery(&self.key, Utc::now(), Utc::now() + HOLD).await? {
            let (number, id) = (self.number, &delivery.id);
            let retry_at = match self.send(&delivery).await {
                Ok(()) => None,
                Err(why) if Utc::now() - delivery.queued_at > GIVE_UP_AFTER => {
                    tracing::error!("webhook {number} {why}; giving up on message {id}");
                    None
                }
                Err(why) => {
                    let seconds = 2i64.saturating_pow(delivery.attempts).min(LONGEST_WAIT_SECONDS);
                    tracing::warn!("webhook {number} {why}; trying message {id} again in {seconds} s");
                    Some(Utc::now() + TimeDelta::seconds(seconds))
                }
            };
            store.settle_delivery(&self.key, id, retry_at).await?;
        }
        Ok(())
    }

    async fn send(&self, delivery: &Delivery) -> Result<(), String> {
        let body = match self.format {
            Format::Json => delivery.body.clone(),
            Format::Slack => for_slack(&delivery.body),
        };
        let request = self.client.post(self.url.clone()).header(header::CONTENT_TYPE, "application/json");
        // The client's own messages quote the URL.
        match request.header("Idempotency-Key", &delivery.id).body(body).send().await {
            Ok(reply) if reply.status().is_success() => Ok(()),
            Ok(reply) => Err(format!("answered {}", reply.status())),
            Err(cause) if cause.is_timeout() => Err("did not answer in time".to_owned()),
            Err(_) => Err("could not be reached".to_owned()),
        }
    }
}

/// Slack reads `<...>` as a link or a mention, and `mrkdwn` as formatting.
fn for_slack(body: &str) -> String {
    let event: Value = serde_json::from_str(body).unwrap_or_default();
    let text = event["text"].as_str().unwrap_or_default();
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    json!({"text": text, "mrkdwn": false}).to_string()
}
