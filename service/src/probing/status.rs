//! Which targets are ready, what they have spent and what their schedules would cost.

use std::time::Duration;

use chrono::{TimeDelta, Utc};
use futures_util::future::{join_all, try_join_all};
use sanderling_probes::{Limits, Micros, Order, Trigger, Usage};
use serde::Serialize;

use super::forecast::{Blocked, Demand, Outlook, Standing};
use super::prober::{ProbeError, Prober, patiently};
use crate::config::Schedule;

/// A twelfth of a year, as in bills.
const MONTH: TimeDelta = TimeDelta::hours(730);

#[derive(Debug, Serialize)]
pub struct TargetStatus {
    pub target: String,
    /// For `local`, the runtime that it stands for.
    pub driver: Option<&'static str>,
    /// The host that it reaches in place of the vendor's usual one.
    pub via: Option<String>,
    /// False if it reaches another host and names no offering, so that no answer uses its samples.
    pub counts: bool,
    pub paid: bool,
    pub ready: bool,
    pub lacks: Option<String>,
    /// Why a target that is ready could not take even one sample now.
    pub blocked: Option<Blocked>,
    pub variables: Vec<&'static str>,
    pub verified: Option<&'static str>,
    /// The most that one sample of the start suite can cost. Null when free or unpriced.
    pub sample_cost: Option<Micros>,
    pub limits: Option<Limits>,
    pub usage: Usage,
    pub unconfirmed: usize,
    pub schedules: Vec<ScheduleStatus>,
}

#[derive(Debug, Serialize)]
pub struct ScheduleStatus {
    pub name: String,
    #[serde(flatten)]
    pub outlook: Outlook,
    pub samples_per_month: u64,
    /// At worst, before any budget stops it.
    pub monthly_cost: Option<Micros>,
    pub lacks: Option<String>,
}

impl Prober {
    /// It tries the local runtimes and starts the programs of `command` targets, but reaches no provider.
    pub async fn targets(&self) -> Result<Vec<TargetStatus>, ProbeError> {
        join_all(self.config.target_names().into_iter().map(|name| self.status(name)))
            .await
            .into_iter()
            .collect()
    }

    async fn status(&self, target: String) -> Result<TargetStatus, ProbeError> {
        let (order, now) = (Order { samples: 1, ..Order::new(&target) }, Utc::now());
        let job = self.ready(&order, self.plan(&order), Trigger::CommandLine).await;
        let info = job.as_ref().map(|job| job.info).ok().or(self.config_of(&target).driver(&target).ok());
        let foreseen = if job.is_ok() { None } else { self.foresee(&order).await };
        let priced = job.as_ref().ok().or(foreseen.as_ref());
        let entries = patiently(self.store.open_entries()).await?;
        let schedules = self.config.schedules.iter().filter(|schedule| schedule.order.target == target);
        let blocked = match &job {
            Ok(job) => Standing::read(&self.store, Demand::of(job)).await?.blocked_now(),
            Err(_) => None,
        };
        Ok(TargetStatus {
            blocked,
            driver: info.map(|info| info.target),
            via: job.as_ref().ok().and_then(|job| job.target.via.clone()),
            counts: !job.as_ref().is_ok_and(|job| job.target.why_uncounted().is_some()),
            paid: info.is_some_and(|info| info.paid),
            ready: job.is_ok(),
            lacks: job.as_ref().err().map(ToString::to_string),
            variables: info.iter().flat_map(|info| info.variables).map(|variable| variable.name).collect(),
            verified: info.map(|info| info.verified),
            sample_cost: priced.and_then(|job| job.worst_case()),
            limits: priced.map(|job| job.target.limits),
            usage: patiently(self.store.usage(&target, now)).await?,
            unconfirmed: entries
                .iter()
                .filter(|entry| entry.target == target && entry.is_unconfirmed(now))
                .count(),
            schedules: try_join_all(schedules.map(|schedule| self.schedule_status(schedule))).await?,
            target,
        })
    }

    async fn schedule_status(&self, schedule: &Schedule) -> Result<ScheduleStatus, ProbeError> {
        let (order, now) = (&schedule.order, Utc::now());
        let runs = schedule.cadence.count(now, now + MONTH).max(1);
        let priced = self.foresee(order).await;
        let allowed = self.ready(order, self.plan(order), Trigger::Unattended).await;
        Ok(ScheduleStatus {
            name: schedule.name.clone(),
            outlook: self.outlook(schedule, &self.store, Duration::MAX).await?,
            samples_per_month: runs * u64::from(order.samples),
            monthly_cost: priced.and_then(|job| job.worst_case()).map(|run| run.times(runs)),
            lacks: allowed.err().map(|why| why.to_string()),
        })
    }
}
