//! When each schedule can next run, and what stands in its way. It starts no program and reaches no provider.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use chrono::{DateTime, Datelike, Months, TimeDelta, Utc};
use sanderling_catalog::midnight;
use sanderling_probes::{AllowedRun, Entry, Ledger, Limits, Micros, Mode, Order, Period, Stop, StopReason};
use sanderling_probes::{Suite, Tag, Trigger, Usage};
use sanderling_store::Store;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Probing,
    prober::{ProbeError, Prober, patiently},
};
use crate::config::{Cadence, Schedule};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ProbeSchedule")]
pub struct ScheduleOutlook {
    pub name: String,
    pub target: String,
    pub suite: Suite,
    /// The job's name in the configuration.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<String>,
    pub mode: Mode,
    /// How many samples a run is to take.
    pub requested: u32,
    #[serde(flatten)]
    pub outlook: Outlook,
}

impl ScheduleOutlook {
    /// A `max_age` for someone who may just have mended a key file.
    pub const FRESH: Duration = Duration::from_secs(1);
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Outlook {
    /// The first slot in which a run can happen. Null if waiting alone will not bring one.
    pub next: Option<DateTime<Utc>>,
    /// How many samples the budget covers in that slot, as things stand.
    pub covered: u32,
    /// Why the coming slot will take no sample.
    pub blocked: Option<Blocked>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Blocked {
    /// The `stop_reason` that the run would have.
    pub reason: StopReason,
    pub note: String,
}

impl From<Stop> for Blocked {
    fn from(stop: Stop) -> Self {
        Self { reason: stop.reason(), note: stop.to_string() }
    }
}

/// What a run asks of its target's limits.
#[derive(Clone)]
pub(super) struct Demand {
    target: String,
    limits: Limits,
    is_burst: bool,
    samples: u32,
    /// Of one sample.
    charge: Micros,
    slots: u32,
}

impl Demand {
    pub(super) fn of(run: &AllowedRun) -> Self {
        let (plan, capabilities) = (&run.plan, run.target.driver.capabilities());
        let at_once = if plan.mode == Mode::Sequential { 1 } else { plan.samples.into() };
        Self {
            target: run.target.name.clone(),
            limits: run.target.limits,
            is_burst: plan.mode == Mode::Burst,
            samples: plan.samples,
            charge: run.target.price.map(|price| plan.worst_case(&capabilities, &price)).unwrap_or_default(),
            slots: (plan.peak(&capabilities) / at_once) as u32,
        }
    }
}

/// What each order's last check for an unattended run found. Checking a local or `command` target starts a
/// program, which only a start-up or a run may do.
#[derive(Default)]
pub(super) struct Readiness(Mutex<HashMap<OrderKey, Check>>);

type OrderKey = (String, &'static str, &'static str, u32, Option<String>);

#[derive(Clone)]
struct Check {
    at: Instant,
    found: Result<Demand, String>,
}

impl Readiness {
    pub(super) fn note(&self, order: &Order, run: &Result<AllowedRun, ProbeError>) {
        let found = run.as_ref().map(Demand::of).map_err(ToString::to_string);
        self.checks().insert(Self::key(order), Check { at: Instant::now(), found });
    }

    fn last(&self, order: &Order) -> Option<Check> {
        self.checks().get(&Self::key(order)).cloned()
    }

    fn key(order: &Order) -> OrderKey {
        (
            order.target.clone(),
            order.suite.as_str(),
            order.mode.as_str(),
            order.samples,
            order.job_name.clone(),
        )
    }

    fn checks(&self) -> MutexGuard<'_, HashMap<OrderKey, Check>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A demand, and what the ledger holds against it.
pub(super) struct Standing {
    demand: Demand,
    /// `open` leaves out what a run in progress is about to delete.
    usage: Usage,
    leftovers: usize,
    /// One sample's entry.
    entry: Entry,
    now: DateTime<Utc>,
}

impl Standing {
    pub(super) async fn read(store: &Store, demand: Demand) -> Result<Self, ProbeError> {
        let now = Utc::now();
        let mut left = patiently(store.open_entries()).await?;
        left.retain(|entry| entry.target == demand.target && !entry.is_held(now));
        let open = left.iter().map(|entry| u64::from(entry.slots)).sum();
        let mut entry = Entry::new(Tag::new(&store.installation(), now), &demand.target, "");
        (entry.is_sample, entry.charge, entry.slots) = (true, demand.charge, demand.slots);
        Ok(Self {
            usage: Usage { open, ..patiently(store.usage(&demand.target, now)).await? },
            leftovers: left.iter().filter(|entry| entry.is_reachable() && entry.is_unconfirmed(now)).count(),
            demand,
            entry,
            now,
        })
    }

    /// What would stop a run that began now before its first sample.
    pub(super) fn blocked_now(&self) -> Option<Blocked> {
        self.admit(&self.usage).err().map(Blocked::from)
    }

    /// A burst is admitted whole, and any other run a sample at a time.
    fn admit(&self, usage: &Usage) -> Result<(), Stop> {
        let Demand { limits, is_burst, samples, .. } = self.demand;
        if is_burst && self.leftovers > 0 {
            return Err(Stop::Leftovers(self.leftovers));
        }
        let entries = vec![self.entry.clone(); if is_burst { samples as usize } else { 1 }];
        limits.admit(usage, &entries).map_err(Stop::Refused)
    }

    /// If nothing more is spent before then.
    fn usage_at(&self, slot: DateTime<Utc>) -> Usage {
        let fresh = Usage { open: self.usage.open, ..Usage::default() };
        match slot {
            _ if slot < self.end_of(Period::Day) => self.usage,
            _ if slot < self.end_of(Period::Month) => Usage { this_month: self.usage.this_month, ..fresh },
            _ => fresh,
        }
    }

    fn end_of(&self, period: Period) -> DateTime<Utc> {
        let today = self.now.date_naive();
        let next = match period {
            Period::Day => today + TimeDelta::days(1),
            Period::Month => today - TimeDelta::days(today.day0().into()) + Months::new(1),
        };
        midnight(next)
    }

    fn covered(&self, mut usage: Usage) -> u32 {
        let Demand { limits, samples, charge, .. } = self.demand;
        for covered in 0..samples {
            if limits.admit(&usage, std::slice::from_ref(&self.entry)).is_err() {
                return covered;
            }
            usage.today = usage.today.plus(charge);
            usage.this_month = usage.this_month.plus(charge);
            usage.samples_today += 1;
        }
        samples
    }

    /// Budgets renew only as a day or a month begins, so three slots are all that need trying.
    fn outlook(&self, cadence: &Cadence) -> Outlook {
        let just_before = |period| self.end_of(period) - TimeDelta::milliseconds(1);
        let times = [self.now, just_before(Period::Day), just_before(Period::Month)];
        let mut blocked: Option<Blocked> = None;
        for slot in times.into_iter().filter_map(|time| cadence.after(time)) {
            let usage = self.usage_at(slot);
            match self.admit(&usage) {
                Ok(()) => return Outlook { next: Some(slot), covered: self.covered(usage), blocked },
                // The limit that lasts longest is the one to name.
                Err(stop) => blocked = Some(stop.into()),
            }
        }
        Outlook { next: None, covered: 0, blocked }
    }
}

impl Prober {
    /// A hosted target is checked again if its last check is older than `max_age`, since a key file can come or go.
    pub(super) async fn outlook(
        &self,
        schedule: &Schedule,
        store: &Store,
        max_age: Duration,
    ) -> Result<Outlook, ProbeError> {
        let (order, now) = (&schedule.order, Utc::now());
        if store.check_room().is_err() {
            let blocked = Blocked { reason: StopReason::Store, note: "the store's disk is full".into() };
            return Ok(Outlook { next: None, covered: 0, blocked: Some(blocked) });
        }
        let driver = self.config.target(&order.target).driver(&order.target);
        let is_hosted = driver.is_ok_and(|driver| driver.paid && !driver.offering.is_empty());
        if is_hosted && self.readiness.last(order).is_none_or(|check| check.at.elapsed() >= max_age) {
            // It notes what it finds.
            let _ = self.ready(order, self.plan(order), Trigger::Unattended).await;
        }
        let lacks = match self.readiness.last(order).map(|check| check.found) {
            Some(Ok(demand)) => return Ok(Standing::read(store, demand).await?.outlook(&schedule.cadence)),
            Some(Err(lacks)) => Some(lacks),
            None => self.lacked_in_last_slot(schedule, store).await?,
        };
        Ok(match lacks.map(|note| Blocked { reason: StopReason::NotReady, note }) {
            None => Outlook { next: schedule.cadence.after(now), covered: order.samples, blocked: None },
            blocked => Outlook { next: None, covered: 0, blocked },
        })
    }

    /// For `local`, which this process has not checked until it has had a slot.
    async fn lacked_in_last_slot(
        &self,
        schedule: &Schedule,
        store: &Store,
    ) -> Result<Option<String>, ProbeError> {
        let Some(slot) = schedule.cadence.latest(Utc::now()) else { return Ok(None) };
        let mut runs = patiently(store.last_stopped(StopReason::NotReady, slot)).await?.into_iter();
        let ours = runs.find(|run| run.target == schedule.order.target && run.vantage == self.config.vantage);
        Ok(ours.and_then(|run| run.note))
    }
}

impl Probing {
    /// One for each schedule, in the configuration's order. Its keys were checked within `max_age`.
    pub async fn outlooks(&self, max_age: Duration) -> Result<Vec<ScheduleOutlook>, ProbeError> {
        let mut outlooks = Vec::new();
        for schedule in &self.prober.config.schedules {
            let Order { target, suite, mode, samples, job_name, .. } = schedule.order.clone();
            let outlook = self.prober.outlook(schedule, &self.app.store, max_age).await?;
            outlooks.push(ScheduleOutlook {
                name: schedule.name.clone(),
                target,
                suite,
                job: job_name,
                mode,
                requested: samples,
                outlook,
            });
        }
        Ok(outlooks)
    }
}

#[cfg(test)]
mod tests {
    use sanderling_probes::Installation;

    use super::*;

    /// An hourly run of four samples at $1 each, with $5 a day and $20 a month, at noon on 10 March.
    fn hourly(change: impl FnOnce(&mut Standing)) -> (Option<StopReason>, Option<String>, u32) {
        let now = "2027-03-10T12:10:00Z".parse().unwrap();
        let (daily, monthly) = (Some(Micros::dollars(5)), Some(Micros::dollars(20)));
        let limits = Limits { daily, monthly, samples_per_day: Some(50), concurrency: Some(4) };
        let (target, charge) = ("acme".to_owned(), Micros::dollars(1));
        let mut entry = Entry::new(Tag::new(&Installation::random(), now), &target, "");
        (entry.is_sample, entry.charge, entry.slots) = (true, charge, 1);
        let demand = Demand { target, limits, is_burst: false, samples: 4, charge, slots: 1 };
        let mut standing = Standing { demand, usage: Usage::default(), leftovers: 0, entry, now };
        change(&mut standing);
        let Outlook { next, covered, blocked } = standing.outlook(&Cadence::Every(TimeDelta::hours(1)));
        (blocked.map(|blocked| blocked.reason), next.map(|next| next.format("%m-%d %R").to_string()), covered)
    }

    #[test]
    fn a_run_is_foreseen_for_the_first_slot_that_the_limits_allow() {
        use StopReason::*;
        let at = |time: &str| Some(time.to_owned());
        let spent = |today, month| {
            move |standing: &mut Standing| {
                standing.usage.today = Micros::dollars(today);
                standing.usage.this_month = Micros::dollars(month);
            }
        };
        assert_eq!(hourly(spent(0, 0)), (None, at("03-10 13:00"), 4));
        assert_eq!(hourly(spent(3, 3)), (None, at("03-10 13:00"), 2));
        assert_eq!(hourly(spent(5, 19)), (Some(DailyBudget), at("03-11 00:00"), 1));
        assert_eq!(hourly(spent(5, 20)), (Some(MonthlyBudget), at("04-01 00:00"), 4));
        assert_eq!(hourly(|one| one.usage.samples_today = 50), (Some(DailySamples), at("03-11 00:00"), 4));
        assert_eq!(hourly(|one| one.usage.open = 4), (Some(Concurrency), None, 0));
        assert_eq!(hourly(|one| one.demand.limits.daily = Some(Micros(1))), (Some(DailyBudget), None, 0));
        assert_eq!(hourly(|one| one.leftovers = 1), (None, at("03-10 13:00"), 4));
        assert_eq!(
            hourly(|one| (one.leftovers, one.demand.is_burst) = (1, true)),
            (Some(Leftovers), None, 0)
        );
        let burst = |one: &mut Standing| (one.usage.today, one.demand.is_burst) = (Micros::dollars(2), true);
        assert_eq!(hourly(burst), (Some(DailyBudget), at("03-11 00:00"), 4));
        let last_hour = |one: &mut Standing| {
            (one.usage.today, one.now) = (Micros::dollars(5), one.now + TimeDelta::hours(11));
        };
        assert_eq!(hourly(last_hour), (None, at("03-11 00:00"), 4));
    }
}
