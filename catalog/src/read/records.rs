//! Sources, published timings and events.

use std::sync::Arc;

use serde::Deserialize;

use super::Reader;
use crate::{
    Advertised, Date, Dimension, Event, EventKind, Key, Latency, Mode, Operation, Source, SourceKind,
    document::{Node, Problem},
    suggestion,
    units::{Bytes, Seconds},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LatencyRecord {
    of: Operation,
    claim: Option<Advertised>,
    p50: Option<Seconds>,
    p90: Option<Seconds>,
    p91: Option<Seconds>,
    p95: Option<Seconds>,
    p99: Option<Seconds>,
    samples: Option<u64>,
    succeeded: Option<u64>,
    mode: Option<Mode>,
    at_once: Option<u64>,
    vantage: Option<String>,
    #[serde(default)]
    call_only: bool,
    snapshot_size: Option<Bytes>,
    runtime: Option<String>,
    source: Option<String>,
    date: Option<Date>,
    note: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EventRecord {
    date: Date,
    kind: EventKind,
    text: String,
    #[serde(default)]
    unresolved: bool,
    #[serde(default)]
    concerns: Vec<String>,
    source: Option<String>,
}

/// Only web addresses are allowed, since reports turn them into links.
pub(super) fn check_url(url: &str) -> Result<(), Problem> {
    let is_web = url.starts_with("https://") || url.starts_with("http://");
    if is_web && !url.contains(char::is_whitespace) {
        Ok(())
    } else {
        Err(Problem::new(format!("`{url}` is not one web address starting with https://")))
    }
}

impl Reader<'_> {
    pub(super) fn sources(&mut self, node: &Node) {
        for entry in self.section(node, "sources") {
            let field = format!("sources.{}", entry.key);
            let source = entry.value.to::<Source>().and_then(|source| {
                source.url.as_deref().map_or(Ok(()), check_url).map_err(|problem| problem.under("url"))?;
                Ok(source)
            });
            // A broken source still counts as declared, so that its claims are not reported as well.
            let mut source = self
                .keep(source, &entry.value, &field)
                .unwrap_or_else(|| Source::titled("", SourceKind::ThirdParty, "unreadable source", None));
            source.id.clone_from(&entry.key);
            if self.layer > 0 {
                source.kind = SourceKind::User;
            }
            self.offering.sources.insert(entry.key.clone(), Arc::new(source));
        }
    }

    pub(super) fn latency(&mut self, node: &Node) {
        for item in node.get("latency").map_or(&[][..], Node::items) {
            let latency = self.keep(item.to().and_then(|record| self.latency_from(record)), item, "latency");
            self.offering.latency.extend(latency);
        }
    }

    fn latency_from(&self, record: LatencyRecord) -> Result<Latency, Problem> {
        let ranks =
            [(50, record.p50), (90, record.p90), (91, record.p91), (95, record.p95), (99, record.p99)];
        let percentiles: Vec<(u8, Seconds)> =
            ranks.into_iter().filter_map(|(rank, time)| Some((rank, time?))).collect();
        if !percentiles.is_sorted_by_key(|&(_, time)| time) {
            return Err(Problem::new("a higher percentile cannot be faster than a lower one"));
        }
        if record.claim.is_none() && percentiles.is_empty() && record.succeeded.is_none() {
            return Err(Problem::new("give a `claim`, a percentile such as `p50`, or how many `succeeded`"));
        }
        if record.succeeded > record.samples {
            return Err(Problem::new("`succeeded` needs `samples`, and cannot exceed it"));
        }
        self.check_runtime(record.runtime.as_deref())?;
        let source = self.cited(record.source.as_deref())?;
        Ok(Latency {
            operation: record.of,
            runtime: record.runtime,
            advertised: record.claim,
            percentiles,
            samples: record.samples,
            succeeded: record.succeeded,
            mode: record.mode.unwrap_or(Mode::Sequential),
            at_once: record.at_once,
            vantage: record.vantage,
            call_only: record.call_only,
            snapshot_size: record.snapshot_size,
            date: record.date.or(source.date),
            source,
            note: record.note,
        })
    }

    pub(super) fn check_runtime(&self, id: Option<&str>) -> Result<(), Problem> {
        let known = Vec::from_iter(self.offering.parts_of(Dimension::Runtime).map(|part| part.id.as_str()));
        match id.filter(|id| !known.contains(id)) {
            Some(id) => Err(Problem::new(format!("`{id}` is not a runtime; {}", suggestion(id, &known)))),
            None => Ok(()),
        }
    }

    pub(super) fn events(&mut self, node: &Node) {
        for item in node.get("events").map_or(&[][..], Node::items) {
            let event = item.to().and_then(|record: EventRecord| {
                let key = |name: &String| {
                    Key::named(name).ok_or_else(|| Problem::new(format!("`{name}` is not a fact")))
                };
                if record.unresolved && record.kind != EventKind::Incident {
                    return Err(Problem::new("only an `incident` can be `unresolved`"));
                }
                Ok(Event {
                    is_minor: false,
                    date: record.date,
                    kind: record.kind,
                    unresolved: record.unresolved,
                    concerns: record.concerns.iter().map(key).collect::<Result<_, _>>()?,
                    source: self.cited(record.source.as_deref())?,
                    text: record.text,
                })
            });
            let event = self.keep(event, item, "events");
            self.offering.events.extend(event);
        }
    }
}
