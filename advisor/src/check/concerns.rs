//! What is serious enough to rank a configuration after others with the same verdict.

use chrono::NaiveDate;
use sanderling_catalog::{
    Class, Deployment, Event, EventKind, Key, Operation, Status, Value, units::Seconds,
};

use crate::{
    expand::Configuration,
    inputs::Inputs,
    query::ConcernKind,
    timing::{Basis, Failing, Selection},
};

/// A security incident that is resolved stops counting after this long.
const INCIDENT_DAYS: i64 = 90;

#[derive(Clone, Copy)]
pub(crate) enum Concern<'a> {
    Failing(Failing<'a>),
    Legacy,
    Closing { on: NaiveDate, notice: Option<&'a Event> },
    Incident(&'a Event),
    RawMachine,
    SlowStart { start_ms: f64, session: Seconds },
}

impl Concern<'_> {
    pub fn kind(&self) -> ConcernKind {
        match self {
            Self::Failing(_) => ConcernKind::Failing,
            Self::Legacy | Self::Closing { .. } => ConcernKind::Legacy,
            Self::Incident(_) => ConcernKind::Incident,
            Self::RawMachine => ConcernKind::RawMachine,
            Self::SlowStart { .. } => ConcernKind::SlowStart,
        }
    }
}

/// Gravest first, whether or not the query accepts them.
pub(crate) fn concerns<'a>(
    inputs: Inputs<'a>,
    configuration: Configuration<'a>,
    timings: &Selection<'a>,
) -> Vec<Concern<'a>> {
    let (query, day, offering) = (inputs.query, inputs.day, configuration.offering);
    // A copy that the user hosts is not touched by what happens to the vendor's service.
    let is_own_copy = configuration.deployment == Deployment::SelfHosted && offering.class != Class::SelfRun;

    // Choosing a runtime that nobody measured must not hide how the vendor's others did.
    let of_any_runtime;
    let starts = if is_own_copy || timings.of(Operation::Start).any(|timing| timing.basis != Basis::Claimed) {
        timings
    } else {
        of_any_runtime = Selection::new(inputs.knowledge.timings(offering), None, query, day);
        &of_any_runtime
    };

    let mut found = Vec::from_iter(starts.failing().map(Concern::Failing));
    if configuration.fact(Key::Status).may_be(|status| *status == Value::Status(Status::Legacy)) {
        found.push(Concern::Legacy);
    }
    if !is_own_copy {
        found.extend(closing(configuration, day));
        let counts = |event: &&Event| {
            let age = (day - event.date.day).num_days();
            // An incident that is dated by its month alone may have been on the last day of it.
            let most_days = INCIDENT_DAYS + if event.date.month_only { 30 } else { 0 };
            event.kind == EventKind::Incident && age >= 0 && (event.unresolved || age <= most_days)
        };
        found.extend(offering.events.iter().rev().filter(counts).map(Concern::Incident));
    }
    let names_machines =
        [&query.require, &query.prefer].iter().any(|asked| asked.class.contains(&Class::Machine));
    if offering.class == Class::Machine && !names_machines {
        found.push(Concern::RawMachine);
    }
    if let Some((start, session)) = starts.median(Operation::Start, false).zip(inputs.demand.mean_session())
        && start.ms > session.millis_f64() / 2.0
    {
        found.push(Concern::SlowStart { start_ms: start.ms, session });
    }
    found
}

/// A closure that is known on this day: from an event, or from a status that turns closed on a later one.
fn closing(configuration: Configuration<'_>, day: NaiveDate) -> Option<Concern<'_>> {
    let is_announced =
        |on: NaiveDate, source: Option<NaiveDate>| on <= day || source.is_none_or(|source| source <= day);
    let by_event = configuration.offering.events.iter().find(|event| {
        event.kind == EventKind::Closure
            && is_announced(event.date.day, event.source.date.map(|date| date.day))
    });
    let by_status = || {
        let claims = configuration.offering.fact(Key::Status).claims().iter();
        claims
            .filter(|claim| claim.value == Value::Status(Status::Closed) && claim.is_traceable())
            .filter(|claim| claim.scope.covers(configuration.setting.parts))
            .find_map(|claim| {
                claim.from.filter(|&on| on > day && is_announced(on, claim.date().map(|date| date.day)))
            })
    };
    let from_event = by_event.map(|event| Concern::Closing { on: event.date.day, notice: Some(event) });
    from_event.or_else(|| by_status().map(|on| Concern::Closing { on, notice: None }))
}
