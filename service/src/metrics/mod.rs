//! Prometheus metrics. Those here count what this process has done; `scrape` adds what the store holds.

mod scrape;

use std::time::Duration;

use axum::http::{Method, StatusCode};
use prometheus::{HistogramOpts, HistogramVec, IntCounterVec, IntGauge, Opts, Registry, core::Collector};
use sanderling_probes::{Blame, Sample};

pub use self::scrape::{MEDIA_TYPE, scrape};
use crate::failure::{Failure, Result};

const REQUEST_SECONDS: [f64; 12] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0, 60.0];
const PROBE_SECONDS: [f64; 13] = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 120.0];

/// Why a request was turned away.
#[derive(Clone, Copy)]
pub enum Shed {
    Requests,
    Bodies,
    TimeLimit,
}

impl Shed {
    fn label(self) -> &'static str {
        match self {
            Self::Requests => "requests",
            Self::Bodies => "bodies",
            Self::TimeLimit => "time-limit",
        }
    }
}

/// What became of one attempt to send a webhook's message.
#[derive(Clone, Copy)]
pub enum Sent {
    Delivered,
    Retried,
    Dropped,
}

impl Sent {
    fn label(self) -> &'static str {
        match self {
            Self::Delivered => "delivered",
            Self::Retried => "retried",
            Self::Dropped => "dropped",
        }
    }
}

pub struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    request_seconds: HistogramVec,
    shed: IntCounterVec,
    in_flight: IntGauge,
    connections: IntGauge,
    samples: IntCounterVec,
    phase_seconds: HistogramVec,
    start_seconds: HistogramVec,
    messages: IntCounterVec,
    verified: IntCounterVec,
}

/// Counts in a gauge until it is dropped.
pub struct Counted(IntGauge);

impl Counted {
    fn by(gauge: &IntGauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}

impl Metrics {
    pub fn new() -> Result<Self> {
        let registry = Registry::new();
        let gauge = |name: &str, help: &str| register(&registry, IntGauge::new(name, help));
        let counter = |name: &str, help: &str, labels: &[&str]| {
            register(&registry, IntCounterVec::new(Opts::new(name, help), labels))
        };
        let histogram = |name: &str, help: &str, labels: &[&str], buckets: &[f64]| {
            let options = HistogramOpts::new(name, help).buckets(buckets.to_vec());
            register(&registry, HistogramVec::new(options, labels))
        };
        let metrics = Self {
            requests: counter(
                "sanderling_http_requests_total",
                "Requests answered.",
                &["route", "method", "status"],
            )?,
            request_seconds: histogram(
                "sanderling_http_request_duration_seconds",
                "From a request's headers to its response.",
                &["route", "method"],
                &REQUEST_SECONDS,
            )?,
            shed: counter(
                "sanderling_http_requests_shed_total",
                "Requests answered with 503, by the limit that they met.",
                &["limit"],
            )?,
            in_flight: gauge(
                "sanderling_http_requests_in_flight",
                "Requests admitted and not yet answered.",
            )?,
            connections: gauge("sanderling_http_connections", "Open connections.")?,
            samples: counter(
                "sanderling_probe_samples_total",
                "Samples that this process took.",
                &["target", "outcome", "blame"],
            )?,
            phase_seconds: histogram(
                "sanderling_probe_phase_duration_seconds",
                "Steps of a probe that succeeded.",
                &["target", "phase"],
                &PROBE_SECONDS,
            )?,
            start_seconds: histogram(
                "sanderling_probe_start_duration_seconds",
                "From sending create to the first verified answer.",
                &["target"],
                &PROBE_SECONDS,
            )?,
            messages: counter(
                "sanderling_webhook_messages_total",
                "Attempts to send a message, by the webhook's place in the configuration.",
                &["webhook", "outcome"],
            )?,
            verified: counter(
                "sanderling_catalog_claims_verified_total",
                "Watched claims that this process read on its schedule, by what it found.",
                &["status"],
            )?,
            registry,
        };
        for limit in [Shed::Requests, Shed::Bodies, Shed::TimeLimit] {
            metrics.shed.with_label_values(&[limit.label()]);
        }
        Ok(metrics)
    }

    /// `route` is a pattern and never a path, so that clients cannot add series.
    pub fn answered(&self, route: &str, method: &Method, status: StatusCode, took: Duration) {
        let method = match method.as_str() {
            known @ ("GET" | "HEAD" | "POST") => known,
            _ => "other",
        };
        self.requests.with_label_values(&[route, method, status.as_str()]).inc();
        self.request_seconds.with_label_values(&[route, method]).observe(took.as_secs_f64());
    }

    pub fn shed(&self, limit: Shed) {
        self.shed.with_label_values(&[limit.label()]).inc();
    }

    pub fn request_in_flight(&self) -> Counted {
        Counted::by(&self.in_flight)
    }

    pub fn open_connection(&self) -> Counted {
        Counted::by(&self.connections)
    }

    /// Starts a target's counters at zero, without which Prometheus misses their first rise.
    pub fn expect_samples(&self, target: &str) {
        self.samples.with_label_values(&[target, "ok", "none"]);
        for blame in [Blame::Provider, Blame::Account, Blame::Prober] {
            self.samples.with_label_values(&[target, "failed", blame.as_str()]);
        }
    }

    /// As [`Self::expect_samples`], for a webhook.
    pub fn expect_messages(&self, webhook: usize) {
        for sent in [Sent::Delivered, Sent::Retried, Sent::Dropped] {
            self.messages.with_label_values(&[&webhook.to_string(), sent.label()]);
        }
    }

    pub fn sent(&self, webhook: usize, sent: Sent) {
        self.messages.with_label_values(&[&webhook.to_string(), sent.label()]).inc();
    }

    /// How many claims a run found changed, unreachable and confirmed.
    pub fn verified(&self, counts: [usize; 3]) {
        for (status, count) in ["changed", "unreachable", "confirmed"].into_iter().zip(counts) {
            self.verified.with_label_values(&[status]).inc_by(count as u64);
        }
    }

    pub fn sampled(&self, target: &str, sample: &Sample) {
        let outcome = match sample.blame {
            _ if sample.ok => "ok",
            Some(Blame::Job) => "job-failed",
            _ => "failed",
        };
        self.samples.with_label_values(&[target, outcome, sample.blame.map_or("none", Blame::as_str)]).inc();
        // A job starts in the user's image, so its times are not the target's.
        if sample.job.is_some() {
            return;
        }
        for (phase, ms) in &sample.phases_ms {
            self.phase_seconds.with_label_values(&[target, phase.as_str()]).observe(ms / 1000.0);
        }
        if let Some(ms) = sample.tti_ms {
            self.start_seconds.with_label_values(&[target]).observe(ms / 1000.0);
        }
    }
}

fn register<M: Collector + Clone + 'static>(registry: &Registry, metric: prometheus::Result<M>) -> Result<M> {
    let metric = metric.map_err(Failure::failed)?;
    registry.register(Box::new(metric.clone())).map_err(Failure::failed)?;
    Ok(metric)
}
