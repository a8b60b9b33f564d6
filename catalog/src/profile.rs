//! An offering laid out for reading: every claim, with how it stands on one day.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Claim, Class, Date, Dimension, EventKind, Fact, JobTime, JobTiming, Key, Offering, Operation, Parts,
    Resolution, Scope, Setting, Source, State, Status, Topic, Value,
    units::{Memory, Number},
};

/// An offering in one line of a list.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Listing {
    pub id: String,
    pub name: String,
    pub vendor: String,
    pub class: Class,
    /// The worst that any winning claim says; `None` if nothing is known for that day.
    pub status: Option<Status>,
    /// Of the default runtime.
    pub isolation: String,
    pub url: Option<String>,
    pub summary: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Profile {
    #[serde(flatten)]
    pub listing: Listing,
    pub parts: Vec<PartView>,
    pub facts: Vec<FactView>,
    pub latency: Vec<LatencyView>,
    pub jobs: Vec<JobView>,
    pub events: Vec<EventView>,
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PartView {
    pub id: String,
    pub name: String,
    pub kind: Dimension,
    /// The size, for a shape.
    pub size: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FactView {
    /// A fact's key, `together.KEY+KEY` or `meters.ID.TERM`.
    pub key: String,
    pub label: String,
    pub topic: Topic,
    /// How it stands in general, and for each set of parts that a claim singles out.
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "FactCase")]
pub struct Case {
    /// The parts; empty for the general case.
    pub on: Vec<String>,
    pub state: State,
    pub value: String,
    /// The claims made about exactly these parts.
    pub claims: Vec<Evidence>,
}

/// A claim as answers and pages cite it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    pub value: String,
    /// False for a claim that lost, has lapsed or cannot be traced.
    pub holds: bool,
    /// Each as `offering/source`.
    pub sources: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<NaiveDate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<NaiveDate>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overrules: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct LatencyView {
    pub operation: Operation,
    pub runtime: Option<String>,
    pub figures: String,
    pub date: Option<Date>,
    pub source: String,
    pub note: Option<String>,
}

/// The timing of one job on one runtime, at one size.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "PublishedJob")]
pub struct JobView {
    pub job: String,
    pub version: String,
    /// `None` if the offering names no runtimes.
    pub runtime: Option<String>,
    pub vcpu: Number,
    /// What had to be bought to get those, if that is more.
    pub billed_vcpu: Option<Number>,
    pub memory: Memory,
    /// Of the whole job; `None` if only some of its steps were timed.
    pub time: Option<JobTime>,
    pub steps: Vec<StepView>,
    pub date: Option<Date>,
    pub source: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "PublishedStep")]
pub struct StepView {
    pub name: String,
    pub time: JobTime,
}

impl JobView {
    pub fn size(&self) -> String {
        let billed = self.billed_vcpu.map(|vcpu| format!(" (billed as {vcpu})")).unwrap_or_default();
        format!("{} vCPU{billed} and {}", self.vcpu, self.memory)
    }

    /// The whole job's time in words.
    pub fn figures(&self) -> String {
        self.time.map_or_else(|| "only some steps were timed".to_owned(), |time| time.to_string())
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct EventView {
    pub date: Date,
    pub kind: EventKind,
    /// An incident whose fix or cause has not been published.
    pub unresolved: bool,
    pub text: String,
    pub source: String,
}

impl Evidence {
    /// Something that one source states and nothing contests.
    pub fn stated(value: String, source: String) -> Self {
        Self {
            value,
            holds: true,
            sources: vec![source],
            from: None,
            until: None,
            note: None,
            overrules: None,
        }
    }

    /// A claim, with whether it wins in `resolution`.
    pub fn of(claim: &Claim, resolution: &Resolution<'_>, offering: &Offering) -> Self {
        Self {
            value: claim.value.to_string(),
            holds: resolution.is_won_by(claim),
            sources: offering.cite_all(claim).collect(),
            from: claim.from,
            until: claim.until,
            note: claim.note.clone(),
            overrules: claim.overrules.clone(),
        }
    }
}

/// A configuration to stand for each scope that the fact's claims name, the widest first.
pub(crate) fn cases<'a>(offering: &Offering, fact: &'a Fact, day: NaiveDate) -> Vec<(Parts, &'a Scope)> {
    let mut scopes: Vec<&Scope> = Vec::new();
    for claim in fact.claims() {
        if !scopes.contains(&&claim.scope) {
            scopes.push(&claim.scope);
        }
    }
    scopes.sort_by_key(|scope| scope.narrowness());
    // Of a scope's alternatives, take one for which no other scope has a claim today, if there is one.
    let stand_in = |scope: &Scope| {
        let others = fact.claims().iter().filter(|claim| claim.scope != *scope && claim.held_on(day));
        let contested = others.fold(Parts::NONE, |all, claim| all | claim.scope.parts());
        Dimension::ALL.iter().fold(Parts::NONE, |parts, &dimension| {
            let named = offering.parts_of(dimension).filter(|part| part.bit.overlaps(scope.parts()));
            named.min_by_key(|part| part.bit.overlaps(contested)).map_or(parts, |part| parts | part.bit)
        })
    };
    scopes.into_iter().map(|scope| (stand_in(scope), scope)).collect()
}

impl Offering {
    /// The id that answers cite one of its sources by.
    pub fn cite(&self, source: &Source) -> String {
        format!("{}/{}", self.id, source.id)
    }

    /// The ids of a claim's sources.
    pub fn cite_all(&self, claim: &Claim) -> impl Iterator<Item = String> {
        claim.sources.iter().map(|source| self.cite(source))
    }

    pub fn listing(&self, day: NaiveDate) -> Listing {
        let setting = Setting { parts: self.usual_parts(), day };
        let status = self.resolve(Key::Status, setting);
        Listing {
            id: self.id.clone(),
            name: self.name.clone(),
            vendor: self.vendor.clone(),
            class: self.class,
            status: status
                .values()
                .filter_map(|value| if let Value::Status(status) = value { Some(*status) } else { None })
                .max(),
            isolation: self.resolve(Key::Isolation, setting).describe(),
            url: self.url.clone(),
            summary: self.summary.clone(),
        }
    }

    pub fn profile(&self, day: NaiveDate) -> Profile {
        let latency = self.latency.iter().filter(|latency| latency.date.is_none_or(|date| date.day <= day));
        let jobs = self.jobs.iter().filter(|timing| timing.date.is_none_or(|date| date.day <= day));
        let events = self.events.iter().filter(|event| event.date.day <= day);
        let mut facts =
            Vec::from_iter(self.claimed().map(|(key, label, fact)| self.fact_view(key, label, fact, day)));
        facts.sort_by_key(|fact| fact.topic as u8);
        Profile {
            listing: self.listing(day),
            parts: self.part_views(),
            facts,
            latency: latency
                .map(|latency| LatencyView {
                    operation: latency.operation,
                    runtime: latency.runtime.clone(),
                    figures: latency.describe(),
                    date: latency.date,
                    source: self.cite(&latency.source),
                    note: latency.note.clone(),
                })
                .collect(),
            jobs: jobs.map(|timing| self.job_view(timing)).collect(),
            events: events
                .map(|event| EventView {
                    date: event.date,
                    kind: event.kind,
                    unresolved: event.unresolved,
                    text: event.text.clone(),
                    source: self.cite(&event.source),
                })
                .collect(),
            sources: self
                .sources
                .values()
                .map(|source| Source { id: self.cite(source), ..Source::clone(source) })
                .collect(),
        }
    }

    fn job_view(&self, timing: &JobTiming) -> JobView {
        JobView {
            job: timing.job.clone(),
            version: timing.version.clone(),
            runtime: timing.runtime_in(self).map(str::to_owned),
            vcpu: timing.vcpu,
            billed_vcpu: timing.billed_vcpu,
            memory: timing.memory,
            time: timing.time,
            steps: timing.steps.iter().cloned().map(|(name, time)| StepView { name, time }).collect(),
            date: timing.date,
            source: self.cite(&timing.source),
        }
    }

    fn part_views(&self) -> Vec<PartView> {
        let is_declared = |kind| !matches!(kind, Dimension::Deployment | Dimension::AnyGpu | Dimension::Spot);
        let size = |bit| {
            let shape = self.shapes.iter().find(|shape| shape.bit == bit)?;
            let words = [
                shape.vcpu.map(|vcpu| format!("{vcpu} vCPU")),
                shape.memory.map(|memory| memory.to_string()),
                shape.disk.map(|disk| format!("{disk} disk")),
            ];
            Some(words.into_iter().flatten().collect::<Vec<_>>().join(", "))
        };
        self.parts
            .iter()
            .filter(|part| is_declared(part.dimension))
            .map(|part| PartView {
                id: part.id.clone(),
                name: part.name.clone(),
                kind: part.dimension,
                size: size(part.bit),
            })
            .collect()
    }

    fn fact_view(&self, key: String, label: String, fact: &Fact, day: NaiveDate) -> FactView {
        let topic = match Key::named(&key) {
            Some(known) => known.topic(),
            None if key.starts_with("together.") => Topic::Features,
            None => Topic::Billing,
        };
        let case = |(parts, scope): (Parts, &Scope)| {
            let resolution = fact.resolve(Setting { parts, day });
            let own = fact.claims().iter().filter(|claim| claim.scope == *scope);
            Case {
                on: self.scope_ids(scope),
                state: resolution.state(),
                value: resolution.describe(),
                claims: own.map(|claim| Evidence::of(claim, &resolution, self)).collect(),
            }
        };
        FactView { key, label, topic, cases: cases(self, fact, day).into_iter().map(case).collect() }
    }
}
