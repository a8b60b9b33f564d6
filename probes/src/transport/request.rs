//! One request, from building it to a successful reply.

use std::sync::Arc;

use reqwest::{Client, RequestBuilder, multipart};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::pool::{Lane, Pool, causes};
use super::rejection::Classifier;
use super::{Endpoint, Exchange, Reply};
use crate::{Error, ErrorKind, Result};

#[must_use = "a request does nothing until it is sent"]
pub struct Request {
    pub(super) pool: Arc<Pool>,
    pub(super) lane: Lane,
    classifier: Classifier,
    builder: RequestBuilder,
    climbs: bool,
}

impl Request {
    pub(super) fn new(
        endpoint: &Endpoint,
        lane: Lane,
        climbs: bool,
        start: impl FnOnce(&Client) -> RequestBuilder,
    ) -> Self {
        Self {
            pool: endpoint.pool.clone(),
            classifier: endpoint.classifier,
            builder: start(&lane),
            lane,
            climbs,
        }
    }

    fn map(self, change: impl FnOnce(RequestBuilder) -> RequestBuilder) -> Self {
        Self { builder: change(self.builder), ..self }
    }

    /// A secret in it must be registered with the redactor.
    pub fn header(self, name: &str, value: impl AsRef<str>) -> Self {
        self.map(|builder| builder.header(name, value.as_ref()))
    }

    /// Appends parameters, such as `&[("limit", "100")]`. Those that are `None` are left out.
    pub fn query(self, parameters: &(impl Serialize + ?Sized)) -> Self {
        self.map(|builder| builder.query(parameters))
    }

    pub fn json(self, body: &(impl Serialize + ?Sized)) -> Self {
        self.map(|builder| builder.json(body))
    }

    pub fn body(self, content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        self.header("content-type", content_type).map(|builder| builder.body(body.into()))
    }

    pub fn multipart(self, form: multipart::Form) -> Self {
        self.map(|builder| builder.multipart(form))
    }

    /// A multipart body whose one part is this file, under the field name `file`.
    pub fn file(self, name: &str, content: &[u8]) -> Self {
        let part = multipart::Part::bytes(content.to_vec()).file_name(name.to_owned());
        self.multipart(multipart::Form::new().part("file", part))
    }

    /// The reply, once its head has arrived with a 2xx status.
    pub async fn send(self) -> Result<Reply> {
        let reply = self.exchange().await?;
        if (200..300).contains(&reply.status()) { Ok(reply) } else { Err(reply.into_error().await) }
    }

    /// Sends, and parses the reply as JSON.
    pub async fn fetch<T: DeserializeOwned>(self) -> Result<T> {
        self.send().await?.json().await
    }

    /// Sends, and gives the reply's body as it is.
    pub async fn download(self) -> Result<Vec<u8>> {
        Ok(self.send().await?.bytes().await?.into())
    }

    /// Sends, and reads the reply only so that the connection can be used again.
    pub async fn done(self) -> Result<()> {
        self.send().await?.bytes().await.map(drop)
    }

    /// The reply, whatever its status.
    pub(super) async fn exchange(self) -> Result<Reply> {
        let Self { pool, lane, classifier, builder, climbs } = self;
        if climbs {
            return Err(Error::new(ErrorKind::BadReply, "the provider gave an id that is only dots"));
        }
        let request = builder.build().map_err(|error| {
            let message = pool.redactor.excerpt(&format!("the request cannot be built: {}", causes(&error)));
            Error::new(ErrorKind::Internal, message).with_outcome_unknown(false)
        })?;
        let trace = pool.trace.then(|| Exchange::of(&request, pool.redactor.clone()));
        match lane.execute(request).await {
            Ok(response) => Ok(Reply::new(response, pool, lane, classifier, trace)),
            Err(error) => {
                let host = error.url().map_or("the provider", |url| url.authority());
                let (kind, what) = if error.is_connect() {
                    (ErrorKind::Unreachable, "no connection to")
                } else {
                    (ErrorKind::CutStream, "no reply from")
                };
                let message = pool.redactor.excerpt(&format!("{what} {host}: {}", causes(&error)));
                if let Some(trace) = trace {
                    trace.print('!', &message);
                }
                Err(Error::new(kind, message))
            }
        }
    }
}
