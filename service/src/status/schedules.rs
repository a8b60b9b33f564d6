//! Which offerings the configuration probes on a schedule, and how often.

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_advisor::Summary;
use sanderling_catalog::Mode;
use sanderling_probes::{Suite, local};

use crate::config::{Cadence, LOCAL, ProbeConfig, Schedule};

/// The schedules that time starts, each with its offering and runtime. `local` has none until it has run.
pub struct Schedules<'a>(Vec<(&'a Schedule, Option<Subject>)>);

type Subject = (String, Option<String>);

impl<'a> Schedules<'a> {
    pub fn of(config: &'a ProbeConfig) -> Self {
        let subject = |name: &str| {
            let target = config.target(name);
            target.driver(name).ok().map(|driver| target.offering_and_runtime(name, &driver))
        };
        let of_starts = config.schedules.iter().filter(|schedule| schedule.order.suite != Suite::Job);
        Self(of_starts.map(|schedule| (schedule, subject(&schedule.order.target))).collect())
    }

    pub fn offerings(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|(_, subject)| Some(subject.as_ref()?.0.as_str()))
    }

    /// Whether a schedule probes the offering through this target.
    pub fn probes(&self, target: &str, offering: &str) -> bool {
        self.0.iter().filter(|(schedule, _)| schedule.order.target == target).any(|(_, subject)| {
            subject
                .as_ref()
                .map_or(target == LOCAL && local::RUNTIMES.contains(&offering), |(id, _)| id == offering)
        })
    }

    /// The shortest period of the schedules that probe this series' offering and runtime in this mode.
    pub fn period_of(&self, summary: &Summary, mode: Mode) -> Option<TimeDelta> {
        let takes = |(schedule, subject): &&(&Schedule, Option<Subject>)| {
            let is_its_subject = match subject {
                Some((offering, runtime)) => *offering == summary.offering && *runtime == summary.runtime,
                None => {
                    schedule.order.target == LOCAL && local::RUNTIMES.contains(&summary.offering.as_str())
                }
            };
            is_its_subject && schedule.order.mode.as_str() == mode.name()
        };
        self.0
            .iter()
            .filter(takes)
            .filter_map(|(schedule, _)| period(&schedule.cadence, summary.last_sample))
            .min()
    }
}

/// The shorter of two gaps, so that a schedule for office hours does not keep its last run current all night.
fn period(cadence: &Cadence, at: DateTime<Utc>) -> Option<TimeDelta> {
    let (slot, next) = (cadence.latest(at)?, cadence.after(at)?);
    Some((next - slot).min(cadence.after(next)? - next))
}
