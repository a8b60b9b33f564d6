//! A base URL and the credentials that belong to it.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use futures_util::future::try_join_all;
use http::{HeaderMap, HeaderName, HeaderValue, Method, Version};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use secrecy::{ExposeSecret, SecretString};
use url::Url;

use super::pool::{Lane, Pool};
use super::rejection::Classifier;
use super::{Protocol, Rejection, Request};
use crate::{Error, ErrorKind, Redactor, Result, Settings};

/// Servers commonly allow 100 streams on an HTTP/2 connection. Any more would queue on our side, inside the
/// timed span, so a large burst gets several connections.
const STREAMS_PER_CONNECTION: usize = 64;

/// Cheap to clone. Clones, and endpoints made by [`Endpoint::at`], share their connections.
#[derive(Clone)]
pub struct Endpoint {
    pub(super) pool: Arc<Pool>,
    pub(super) classifier: Classifier,
    base: Url,
    headers: HeaderMap,
}

/// Text made safe as one segment of a path.
pub fn segment(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(text, RESERVED).to_string()
}

fn parse_base(text: &str) -> Option<Url> {
    let text = match text.strip_prefix("ws") {
        Some(rest) => &format!("http{rest}"),
        None => text,
    };
    Url::parse(text).ok().filter(|url| {
        let is_bare = url.username().is_empty() && url.password().is_none();
        matches!(url.scheme(), "http" | "https")
            && is_bare
            && url.query().is_none()
            && url.fragment().is_none()
    })
}

impl Endpoint {
    /// A control plane, with connections of its own. Nothing is sent.
    pub(super) fn new(settings: &Settings, url: &str, protocol: Protocol) -> Result<Self> {
        let base =
            parse_base(url).ok_or_else(|| Error::setup("the base URL is not an https:// or http:// URL"))?;
        let pool = Arc::new(Pool::new(settings, &base, protocol)?);
        Ok(Self { pool, classifier: |rejection| rejection.usual(), base, headers: HeaderMap::new() })
    }

    /// A control plane at the URL in `variable`, or else at the default.
    pub fn configured(
        settings: &Settings,
        variable: &str,
        default: &str,
        protocol: Protocol,
    ) -> Result<Self> {
        let url = settings.optional(variable)?.unwrap_or_else(|| default.to_owned());
        // The value is left out, in case a key was put there by mistake.
        if parse_base(&url).is_none() {
            return Err(Error::setup(format!(
                "{variable} must be an https:// or http:// URL with no password or query"
            )));
        }
        Self::new(settings, &url, protocol)
    }

    /// An endpoint that the provider named, with the same classifier and **none** of this one's headers.
    /// `ws` and `wss` count as `http` and `https`. An encrypted endpoint never leads to a plain one.
    pub fn at(&self, url: &str) -> Result<Self> {
        let base = parse_base(url).filter(|base| base.scheme() == "https" || self.base.scheme() == "http");
        let base = base.ok_or_else(|| {
            Error::new(
                ErrorKind::BadReply,
                "the provider named an endpoint that is malformed or not encrypted",
            )
        })?;
        Ok(Self { pool: self.pool.clone(), classifier: self.classifier, base, headers: HeaderMap::new() })
    }

    /// Sets how this vendor's refusals are read.
    pub fn classify(self, classifier: fn(&Rejection) -> Error) -> Self {
        Self { classifier, ..self }
    }

    /// Adds a header to every request.
    pub fn header(self, name: &str, value: &str) -> Result<Self> {
        self.with_header(name, value, false)
    }

    /// Adds `name: {prefix}{secret}` to every request, and redacts the secret from now on.
    pub fn secret_header(self, name: &str, prefix: &str, secret: &SecretString) -> Result<Self> {
        self.pool.redactor.register(secret.expose_secret());
        self.with_header(name, &format!("{prefix}{}", secret.expose_secret()), true)
    }

    pub fn bearer(self, secret: &SecretString) -> Result<Self> {
        self.secret_header("authorization", "Bearer ", secret)
    }

    fn with_header(mut self, name: &str, value: &str, sensitive: bool) -> Result<Self> {
        let unfit =
            || Error::setup(format!("the value for the {name} header holds a character that HTTP forbids"));
        let mut value = HeaderValue::from_str(value).map_err(|_| unfit())?;
        value.set_sensitive(sensitive);
        self.headers.insert(HeaderName::try_from(name).map_err(|_| unfit())?, value);
        Ok(self)
    }

    pub fn url(&self) -> &Url {
        &self.base
    }

    pub fn redactor(&self) -> &Redactor {
        &self.pool.redactor
    }

    /// `path` is appended to the base URL's own. Pass ids through [`segment`].
    pub fn request(&self, method: Method, path: &str) -> Request {
        self.request_on(self.pool.least_busy(), method, path, self.headers.clone())
    }

    pub fn get(&self, path: &str) -> Request {
        self.request(Method::GET, path)
    }

    pub fn post(&self, path: &str) -> Request {
        self.request(Method::POST, path)
    }

    pub fn put(&self, path: &str) -> Request {
        self.request(Method::PUT, path)
    }

    pub fn delete(&self, path: &str) -> Request {
        self.request(Method::DELETE, path)
    }

    fn request_on(&self, lane: Lane, method: Method, path: &str, headers: HeaderMap) -> Request {
        let mut url = self.base.clone();
        let (path, query) = path.split_once('?').map_or((path, None), |(path, query)| (path, Some(query)));
        if !path.is_empty() {
            url.set_path(&format!("{}{path}", self.base.path().trim_end_matches('/')));
        }
        url.set_query(query);
        // An id of `..` would aim the request, perhaps a delete, at the parent resource.
        let climbs = path.split('/').any(|part| part == "." || part == "..");
        Request::new(self, lane, climbs, |client| client.request(method, url).headers(headers))
    }

    /// One `HEAD` of the base URL, with no credentials, so that it costs the account nothing. Any status will do.
    pub async fn ping(&self) -> Result<()> {
        self.touch(self.pool.least_busy()).await.map(drop)
    }

    /// The `Date` of the reply to such a request.
    pub async fn clock(&self) -> Result<DateTime<Utc>> {
        let reply =
            self.request_on(self.pool.least_busy(), Method::HEAD, "", HeaderMap::new()).exchange().await?;
        let date = reply.header("date").and_then(|date| DateTime::parse_from_rfc2822(date).ok());
        Ok(date.ok_or_else(|| Error::unsupported("clock"))?.to_utc())
    }

    async fn touch(&self, lane: Lane) -> Result<Version> {
        Ok(self.request_on(lane, Method::HEAD, "", HeaderMap::new()).exchange().await?.version())
    }

    /// Opens enough connections for this many requests at once.
    pub async fn connect(&self, concurrency: usize) -> Result<()> {
        let first = self.pool.least_busy();
        let lanes = if self.touch(first.clone()).await? == Version::HTTP_2 {
            self.pool.lanes(concurrency.div_ceil(STREAMS_PER_CONNECTION))?
        } else {
            vec![first; concurrency]
        };
        if lanes.len() > 1 {
            try_join_all(lanes.into_iter().map(|lane| self.touch(lane))).await?;
        }
        Ok(())
    }

    /// Lets go of every shared connection, for a provider that keeps a sandbox awake while one is open.
    pub fn close_connections(&self) -> Result<()> {
        self.pool.reset()
    }
}
