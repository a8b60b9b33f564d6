//! What a buyer should know about a candidate, given what they asked.

use sanderling_catalog::{
    Class, Deployment, Event, EventKind, Key, Mode, Operation, PRICES_FRESH_FOR_DAYS, Resolution, State,
    Status, Topic, Value, list,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Basis, Bill, Line, assess::Ask, outcome::Subject, score::timed_criteria};

/// Older events are left to the offering's page.
const RECENT_DAYS: i64 = 365;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Warning {
    pub kind: WarningKind,
    pub text: String,
    pub sources: Vec<String>,
}

/// Gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WarningKind {
    Incident,
    OpenEgress,
    Legacy,
    SessionLimit,
    NoInternet,
    Reliability,
    Preview,
    Preemptible,
    Licence,
    Residency,
    Class,
    Change,
    Size,
    Stale,
    UnknownLimit,
}

/// Adds to what the checks found, and orders the whole.
pub(crate) fn warnings(
    ask: &Ask<'_>,
    subject: Subject<'_>,
    bill: &Bill,
    from_checks: impl Iterator<Item = Warning>,
) -> Vec<Warning> {
    let (unknown, found): (Vec<_>, Vec<_>) =
        from_checks.partition(|warning| warning.kind == WarningKind::UnknownLimit);
    let mut all = Warnings { ask, subject, found };
    if !unknown.is_empty() {
        let limits: Vec<&String> = unknown.iter().map(|warning| &warning.text).collect();
        all.add(
            WarningKind::UnknownLimit,
            text!("No limit is known for {}.", list(&limits, "or")),
            Vec::new(),
        );
    }
    all.product();
    all.events();
    all.exposure();
    all.measurements();
    all.old_prices(bill);
    all.found.sort_by_key(|warning| warning.kind);
    all.found.dedup();
    all.found
}

struct Warnings<'a> {
    ask: &'a Ask<'a>,
    subject: Subject<'a>,
    found: Vec<Warning>,
}

impl<'a> Warnings<'a> {
    fn add(&mut self, kind: WarningKind, text: String, sources: Vec<String>) {
        self.found.push(Warning { kind, text, sources });
    }

    fn fact(&self, key: Key) -> Resolution<'a> {
        self.subject.configuration.fact(key)
    }

    /// A warning that rests on a fact, with that fact's notes and sources.
    fn add_from(&mut self, kind: WarningKind, key: Key, text: &str) {
        let (fact, offering) = (self.fact(key), self.subject.configuration.offering);
        let text = joined![text, fact.describe_with_remarks().1, "."];
        let sources =
            fact.survivors().flat_map(|claim| &claim.sources).map(|source| offering.cite(source)).collect();
        self.add(kind, text, sources);
    }

    fn product(&mut self) {
        let status = self.fact(Key::Status);
        if status.may_be(|value| *value == Value::Status(Status::Legacy)) {
            let text = if status.state() == State::Known {
                "This is a legacy product"
            } else {
                "This may be a legacy product"
            };
            self.add_from(WarningKind::Legacy, Key::Status, text);
        }
        if status.may_be(|value| *value == Value::Status(Status::Preview)) {
            self.add_from(WarningKind::Preview, Key::Status, "This is in preview");
        }
        if self.fact(Key::Internet).is_no() {
            self.add_from(
                WarningKind::NoInternet,
                Key::Internet,
                "Sandboxes cannot reach the open internet here; require `internet` if they must",
            );
        }
        if self.fact(Key::Preemptible).is_yes() {
            self.add_from(WarningKind::Preemptible, Key::Preemptible, "A sandbox can be preempted");
        }
        if self.subject.configuration.offering.class == Class::Machine {
            let text = "This is a raw machine API: your team builds the sandbox layer (commands, files, timeouts and clean-up).";
            self.add(WarningKind::Class, text.to_owned(), Vec::new());
        }
    }

    fn events(&mut self) {
        let (query, day, configuration) = (self.ask.query, self.ask.day, self.subject.configuration);
        let relied_on = |key: &Key| {
            [&query.require, &query.prefer].into_iter().any(|asked| {
                asked.features.iter().any(|feature| feature.0 == *key)
                    || asked.compliance.iter().any(|standard| standard.0 == *key)
                    || asked.keeps.is_some_and(|keeps| keeps.key() == *key)
                    || (asked.resume.is_set() && key.topic() == Topic::State)
            }) || (*key == Key::Gpu && query.workload.gpu.is_some())
        };
        let cares_about_licence =
            configuration.deployment != Deployment::Managed || relied_on(&Key::OpenSource);
        let kind_of = |event: &Event| {
            let age = (day - event.date.day).num_days();
            match event.kind {
                _ if age < 0 => None,
                _ if event.concerns.iter().any(relied_on) => Some(if event.kind == EventKind::Incident {
                    WarningKind::Incident
                } else {
                    WarningKind::Change
                }),
                EventKind::Incident if age <= RECENT_DAYS => Some(WarningKind::Incident),
                EventKind::Licence if age <= RECENT_DAYS || cares_about_licence => Some(WarningKind::Licence),
                EventKind::Closure => Some(WarningKind::Legacy),
                EventKind::Acquisition if age <= RECENT_DAYS => Some(WarningKind::Change),
                _ => None,
            }
        };
        for (kind, event) in
            configuration.offering.events.iter().filter_map(|event| Some((kind_of(event)?, event)))
        {
            self.add(
                kind,
                text!("{}: {}", event.date, event.text),
                vec![configuration.offering.cite(&event.source)],
            );
        }
    }

    fn exposure(&mut self) {
        let query = self.ask.query;
        if query.risk.private_data
            && query.risk.untrusted_input
            && !self.fact(Key::Internet).is_no()
            && !self.fact(Key::OpenByDefault).is_no()
        {
            let state = if self.fact(Key::OpenByDefault).is_yes() { "is" } else { "may be" };
            let controls = [Key::EgressBlock, Key::EgressDomains, Key::EgressCidr]
                .into_iter()
                .filter(|&key| self.fact(key).is_yes());
            let advice = match controls.map(Key::label).collect::<Vec<_>>().as_slice() {
                [] => "no way to close it is known for this plan".to_owned(),
                controls => text!("turn on {}", list(controls, "or")),
            };
            let text = text!(
                "Egress {state} open by default, so untrusted input could make the agent send your private data out; {advice}"
            );
            self.add_from(WarningKind::OpenEgress, Key::OpenByDefault, &text);
        }
        if query.require.region.is_some() {
            let residency = Key::ALL.iter().filter(|key| key.topic() == Topic::Residency);
            let elsewhere: Vec<Key> = residency.copied().filter(|&key| self.fact(key).is_no()).collect();
            for key in elsewhere {
                self.add_from(WarningKind::Residency, key, &text!("It is not true that {}", key.label()));
            }
        }
    }

    fn old_prices(&mut self, bill: &Bill) {
        let last_seen =
            |line: &Line| line.sources.iter().filter_map(|id| self.ask.knowledge.source(id)?.date).max();
        let dated = bill.lines.iter().filter_map(|line| Some((last_seen(line)?, line)));
        let oldest = dated.min_by_key(|&(date, _)| date);
        if let Some((date, line)) =
            oldest.filter(|(date, _)| (self.ask.day - date.day).num_days() > PRICES_FRESH_FOR_DAYS)
        {
            let text = text!("Confirm the prices: the line \"{}\" rests on a source of {date}.", line.label);
            self.add(WarningKind::Stale, text, line.sources.clone());
        }
    }

    fn measurements(&mut self) {
        let (query, timings) = (self.ask.query, self.subject.timings);
        let is_bursty = query.workload.burst.size.is_some() || self.ask.demand.peak.sandboxes >= 100;
        let burst =
            timings.of(Operation::Start).find(|timing| timing.mode == Mode::Burst).filter(|_| is_bursty);
        let runs = timings.best(Operation::Start).into_iter().chain(burst);
        for timing in runs.filter(|timing| timing.success_rate.is_some_and(|rate| rate.value < 0.95)) {
            self.add(
                WarningKind::Reliability,
                text!("Starts failed: {}.", timing.describe(50)),
                Vec::from_iter(timing.source.clone()),
            );
        }
        if let Some(size) = query.workload.burst.size {
            let largest = timings
                .of(Operation::Start)
                .filter(|timing| timing.mode == Mode::Burst)
                .filter_map(|timing| timing.at_once)
                .max();
            let text = match largest {
                Some(largest) if largest >= size => None,
                Some(largest) => Some(text!("The largest burst that anyone measured is {largest}.")),
                None => Some("Nobody has measured a burst.".to_owned()),
            };
            text.into_iter().for_each(|text| self.add(WarningKind::Reliability, text, Vec::new()));
        }
        let limits = [&query.require.start, &query.require.resume, &query.require.exec];
        for ((name, operation), limits) in timed_criteria(query).into_iter().zip(limits) {
            let decides = limits.is_set() || query.weights.contains_key(name);
            if let Some(timing) = timings
                .best(operation)
                .filter(|timing| decides && timing.is_stale && timing.basis != Basis::Claimed)
            {
                let text =
                    text!("The time to {} is over 90 days old: {}.", operation.label(), timing.describe(50));
                self.add(WarningKind::Stale, text, Vec::from_iter(timing.source.clone()));
            }
        }
    }
}
