//! Which targets are ready, what they have spent and what their schedules would cost.

use std::time::Duration;

use chrono::{TimeDelta, Utc};
use futures_util::future::{join_all, try_join_all};
use sanderling_probes::{Limits, Micros, Order, Trigger, Usage};
use serde::Serialize;

use super::outlook::{Blocked, Demand, Outlook, Standing};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<String>,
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
        let run = self.ready(&order, self.plan(&order), Trigger::CommandLine).await;
        let info = run.as_ref().map(|run| run.info).ok().or(self.config.target(&target).driver(&target).ok());
        let foreseen = if run.is_ok() { None } else { self.foresee(&order).await };
        let priced = run.as_ref().ok().or(foreseen.as_ref());
        let entries = patiently(self.store.open_entries()).await?;
        let schedules = self.config.schedules.iter().filter(|schedule| schedule.order.target == target);
        let blocked = match &run {
            Ok(run) => Standing::read(&self.store, Demand::of(run)).await?.blocked_now(),
            Err(_) => None,
        };
        Ok(TargetStatus {
            blocked,
            driver: info.map(|info| info.target),
            via: run.as_ref().ok().and_then(|run| run.target.via.clone()),
            counts: !run.as_ref().is_ok_and(|run| run.target.why_uncounted().is_some()),
            paid: info.is_some_and(|info| info.paid),
            ready: run.is_ok(),
            lacks: run.as_ref().err().map(ToString::to_string),
            variables: info.iter().flat_map(|info| info.variables).map(|variable| variable.name).collect(),
            verified: info.map(|info| info.verified),
            sample_cost: priced.and_then(|run| run.worst_case()),
            limits: priced.map(|run| run.target.limits),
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
            job: order.job_name.clone(),
            outlook: self.outlook(schedule, &self.store, Duration::MAX).await?,
            samples_per_month: runs * u64::from(order.samples),
            monthly_cost: priced.and_then(|run| run.worst_case()).map(|run| run.times(runs)),
            lacks: allowed.err().map(|why| why.to_string()),
        })
    }
}
