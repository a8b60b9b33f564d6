//! Bounds the requests in flight, the bodies that they buffer and the time that they take.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{DefaultBodyLimit, Request, State},
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::{FutureExt, StreamExt};
use sanderling_catalog::units::Seconds;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use super::LARGEST_BODY;
use crate::{app::App, config::duration, failure::Failure, metrics::Shed};

/// For all bodies together.
const BUFFERED_BYTES: usize = 128 << 20;
const RETRY_AFTER_SECONDS: &str = "1";

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Overload")]
pub struct Limits {
    /// Requests in flight at once; more are answered with 503
    #[arg(long, default_value_t = 256, env = "SANDERLING_MAX_REQUESTS", value_name = "N",
        value_parser = clap::value_parser!(u16).range(1..=512))]
    max_requests: u16,
    /// The longest that a request may take. A client has half of it to send its headers, or its body
    #[arg(long, default_value = "60s", env = "SANDERLING_REQUEST_TIMEOUT", value_name = "TIME", value_parser = time_limit)]
    request_timeout: Duration,
}

fn time_limit(text: &str) -> Result<Duration, String> {
    let limit = duration(text.parse::<Seconds>()?);
    let allowed = Duration::from_secs(1)..=Duration::from_secs(3600);
    allowed.contains(&limit).then_some(limit).ok_or_else(|| "it must be from 1s to 1h".to_owned())
}

impl Limits {
    /// How long a client may take to send headers, to send a body, or to resume reading.
    pub fn for_client(self) -> Duration {
        self.request_timeout / 2
    }
}

pub struct Admission {
    app: Arc<App>,
    limits: Limits,
    requests: Semaphore,
    bytes: Arc<Semaphore>,
}

/// A body that counts against [`BUFFERED_BYTES`] for as long as anything holds it, even an abandoned job.
#[derive(Default)]
struct Buffered {
    bytes: Vec<u8>,
    room: Option<OwnedSemaphorePermit>,
}

impl Buffered {
    fn push(&mut self, chunk: &[u8], room: OwnedSemaphorePermit) {
        self.bytes.extend_from_slice(chunk);
        match &mut self.room {
            Some(held) => held.merge(room),
            None => self.room = Some(room),
        }
    }
}

impl AsRef<[u8]> for Buffered {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

enum Refusal {
    Shed(Shed),
    Failed(Failure),
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

pub async fn admit(State(admission): State<Arc<Admission>>, request: Request, next: Next) -> Response {
    let limit = match timeout(admission.limits.request_timeout, admission.serve(request, next)).await {
        Ok(Ok(response)) => return response,
        Ok(Err(Refusal::Failed(failure))) => return failure.into_response(),
        Ok(Err(Refusal::Shed(limit))) => limit,
        Err(_) => Shed::TimeLimit,
    };
    admission.app.metrics.shed(limit);
    let why = match limit {
        Shed::Requests => "the service is busy with as many requests as it takes at once".to_owned(),
        Shed::Bodies => "the service is busy with as many large bodies as it holds at once".to_owned(),
        Shed::TimeLimit => {
            format!("the request met the time limit of {:?}", admission.limits.request_timeout)
        }
    };
    ([(header::RETRY_AFTER, RETRY_AFTER_SECONDS)], Failure::Refused(StatusCode::SERVICE_UNAVAILABLE, why))
        .into_response()
}

impl Admission {
    pub fn new(app: &Arc<App>, limits: Limits) -> Arc<Self> {
        let requests = Semaphore::new(limits.max_requests.into());
        Arc::new(Self {
            app: Arc::clone(app),
            limits,
            requests,
            bytes: Arc::new(Semaphore::new(BUFFERED_BYTES)),
        })
    }

    async fn serve(&self, mut request: Request, next: Next) -> Result<Response, Refusal> {
        let _place = self.requests.try_acquire().map_err(|_| Refusal::Shed(Shed::Requests))?;
        let _counted = self.app.metrics.request_in_flight();
        if !request.body().is_end_stream() {
            let (body, patience) = (std::mem::take(request.body_mut()), self.limits.for_client());
            let late = |_| {
                Failure::Refused(
                    StatusCode::REQUEST_TIMEOUT,
                    format!("the body did not arrive in {patience:?}"),
                )
            };
            *request.body_mut() = timeout(patience, self.receive(body)).await.map_err(late)??.into();
            DefaultBodyLimit::max(LARGEST_BODY).apply(&mut request);
        }
        let outcome = AssertUnwindSafe(next.run(request)).catch_unwind().await;
        Ok(outcome.map_err(|_| Failure::failed("the route panicked"))?)
    }

    async fn receive(&self, body: Body) -> Result<Bytes, Refusal> {
        check_size(body.size_hint().lower())?;
        let (mut chunks, mut buffered) = (body.into_data_stream(), Buffered::default());
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(|_| Failure::bad_input("the body was cut short or badly framed"))?;
            check_size((buffered.bytes.len() + chunk.len()) as u64)?;
            let room = Arc::clone(&self.bytes).try_acquire_many_owned(chunk.len() as u32);
            buffered.push(&chunk, room.map_err(|_| Refusal::Shed(Shed::Bodies))?);
        }
        Ok(Bytes::from_owner(buffered))
    }
}

fn check_size(bytes: u64) -> Result<(), Failure> {
    if bytes > LARGEST_BODY as u64 {
        let why = format!("the body is over the limit of {} MiB", LARGEST_BODY >> 20);
        return Err(Failure::Refused(StatusCode::PAYLOAD_TOO_LARGE, why));
    }
    Ok(())
}
