//! Whether a run may start, and the limits that it is then held to.

use sanderling_catalog::units::Usd;
use serde::Deserialize;

use crate::{
    Capabilities, DriverInfo, Limits, Micros, Mode, Plan, SandboxUse, StatedPrice, Target, Teardown,
};

/// The limits of a paid target that the configuration does not set.
const DEFAULT_DAILY: Micros = Micros::dollars(20);
const DEFAULT_MONTHLY: Micros = Micros::dollars(100);
const DEFAULT_UNPRICED_SAMPLES: u64 = 200;
const DEFAULT_CONCURRENCY: u64 = 20;

/// What the configuration lets one target spend.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spending {
    pub budget: Budget,
    pub concurrency: Option<u64>,
    pub price: StatedPrice,
    pub allow_no_lifetime: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Budget {
    pub daily: Option<Usd>,
    pub monthly: Option<Usd>,
    pub samples_per_day: Option<u64>,
}

/// Who asks for a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// Naming the target is the permission.
    CommandLine,
    /// A schedule or a request, which spends only what the configuration has budgeted.
    Unattended,
}

/// Why a run of the named target may not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAllowed {
    #[error("{0} costs money, so it runs unattended only with `targets.{0}.budget` in the configuration")]
    NoBudget(String),
    #[error("{0} costs money, and its budget is $0")]
    ZeroBudget(String),
    #[error(
        "{0} has no known price to hold to its budget; check its `offering` and `runtime`, \
         or set `targets.{0}.budget.samples_per_day` or a `price`"
    )]
    NoPrice(String),
    #[error("{0} never ends a sandbox by itself, so it needs `targets.{0}.allow_no_lifetime: true`")]
    NoLifetime(String),
    #[error("this burst is more than the {cap} sandboxes at once that `targets.{target}.concurrency` allows")]
    BurstOverCap { target: String, cap: u64 },
    #[error("{target} cannot run the job {job}: {why}")]
    Job { target: String, job: String, why: String },
}

/// A run that [`Spending::allow`] has priced, limited and let start.
pub struct AllowedRun {
    pub target: Target,
    pub plan: Plan,
    pub info: DriverInfo,
    capabilities: Capabilities,
}

impl AllowedRun {
    /// The most that the whole run can cost, if the target has a price.
    pub fn worst_case(&self) -> Option<Micros> {
        let each = self.plan.worst_case(&self.capabilities, &self.target.price?);
        Some(each.times(self.plan.samples.into()))
    }

    /// If every delete failed, its sandboxes would bill without end.
    pub fn lacks_lifetime(&self) -> bool {
        self.info.paid && !self.capabilities.lifetime && self.capabilities.teardown == Teardown::Deletable
    }
}

impl Budget {
    fn is_stated(&self) -> bool {
        *self != Self::default()
    }
}

impl Spending {
    /// Prices and limits a target whose driver is prepared, or says why it may not run.
    pub fn allow(
        &self,
        mut target: Target,
        info: DriverInfo,
        plan: Plan,
        trigger: Trigger,
        list_price: impl Fn(&SandboxUse) -> Option<Usd>,
    ) -> Result<AllowedRun, NotAllowed> {
        self.check_budgeted(&target.name, &info, trigger)?;
        if let Some(job) = &plan.job {
            job.check_driver(&target.name, &info)?;
            job.check_target(&target)?;
        }
        let capabilities = target.driver.capabilities();
        target.price = if info.paid { self.price.worst_case(&target, &plan, list_price) } else { None };
        let asked_at_once = if trigger == Trigger::CommandLine { plan.peak(&capabilities) } else { 0 };
        target.limits = if info.paid {
            self.paid_limits(target.price.is_some(), asked_at_once)
        } else {
            self.stated_limits()
        };
        let run = AllowedRun { target, plan, info, capabilities };
        if info.paid && run.target.price.is_none() {
            self.check_unpriced(&run.target)?;
        }
        if trigger == Trigger::Unattended {
            self.check_unattended(&run)?;
        }
        Ok(run)
    }

    /// The one rule of [`Spending::allow`] that needs no driver, so that none need be started to refuse.
    pub fn check_budgeted(&self, name: &str, info: &DriverInfo, trigger: Trigger) -> Result<(), NotAllowed> {
        if trigger == Trigger::Unattended && info.paid && !self.budget.is_stated() {
            return Err(NotAllowed::NoBudget(name.to_owned()));
        }
        Ok(())
    }

    /// The stated limits, with defaults for the rest. With no stated cap, `asked_at_once` sandboxes fit.
    pub fn paid_limits(&self, is_priced: bool, asked_at_once: u64) -> Limits {
        let Limits { daily, monthly, samples_per_day, concurrency } = self.stated_limits();
        Limits {
            daily: daily.or(monthly).or(Some(DEFAULT_DAILY)),
            monthly: monthly.or(daily.map(|daily| daily.times(31))).or(Some(DEFAULT_MONTHLY)),
            samples_per_day: samples_per_day.or((!is_priced).then_some(DEFAULT_UNPRICED_SAMPLES)),
            concurrency: concurrency.or(Some(DEFAULT_CONCURRENCY.max(asked_at_once))),
        }
    }

    fn stated_limits(&self) -> Limits {
        Limits {
            daily: self.budget.daily.map(Micros::rounded_up),
            monthly: self.budget.monthly.map(Micros::rounded_up),
            samples_per_day: self.budget.samples_per_day,
            concurrency: self.concurrency,
        }
    }

    /// With no price nothing counts against a budget in dollars, so it must not look like a limit.
    fn check_unpriced(&self, target: &Target) -> Result<(), NotAllowed> {
        if [target.limits.daily, target.limits.monthly].contains(&Some(Micros(0))) {
            return Err(NotAllowed::ZeroBudget(target.name.clone()));
        }
        if self.budget.is_stated() && self.budget.samples_per_day.is_none() {
            return Err(NotAllowed::NoPrice(target.name.clone()));
        }
        Ok(())
    }

    fn check_unattended(&self, run: &AllowedRun) -> Result<(), NotAllowed> {
        if run.lacks_lifetime() && !self.allow_no_lifetime {
            return Err(NotAllowed::NoLifetime(run.target.name.clone()));
        }
        match run.target.limits.concurrency {
            Some(cap) if run.plan.mode == Mode::Burst && run.plan.peak(&run.capabilities) > cap => {
                Err(NotAllowed::BurstOverCap { target: run.target.name.clone(), cap })
            }
            _ => Ok(()),
        }
    }
}
