//! What to probe, how, and what that can cost.

use std::sync::Arc;
use std::time::Duration;

use url::Url;

use crate::{Capabilities, CreateRate, Driver, DriverInfo, Fingerprint, Installation, Key, Language, Limits};
use crate::{Job, Micros, Mode, Price, Redactor, Result, Secrets, Settings, Site, Size, Suite, Tokens};

pub(crate) const START_LIFETIME: Duration = Duration::from_secs(300);

/// A driver with the account's limits.
#[derive(Clone)]
#[non_exhaustive]
pub struct Target {
    /// The ledger's name for it, under which budgets are kept.
    pub name: String,
    pub offering: String,
    pub runtime: Option<String>,
    pub driver: Arc<dyn Driver>,
    /// The driver's own name, which stays when the target is renamed.
    pub driver_name: String,
    pub site: Site,
    /// `None` if the driver takes none.
    pub key: Option<Key>,
    /// The host that it reaches in place of the vendor's usual one.
    pub via: Option<String>,
    /// The configuration names its offering, so its samples count even with `via`.
    pub vouched: bool,
    /// The one in the driver's settings.
    pub redactor: Redactor,
    /// `None` when it is free or its price is unknown.
    pub price: Option<Price>,
    pub limits: Limits,
    /// Those of the job that it was built for.
    pub secrets: Secrets,
    /// The size of its sandboxes without that job, which is what a stated price is for.
    pub(crate) ordinary_size: Size,
    /// Its image fixes the size, so the one in its placement is only what somebody stated.
    pub(crate) is_sized_by_image: bool,
}

impl Target {
    /// A target with no price or limits, whose offering has its name.
    pub fn new(name: &str, driver: Arc<dyn Driver>, redactor: Redactor) -> Self {
        let name = name.to_owned();
        let limits = Limits::default();
        Self {
            offering: name.clone(),
            driver_name: name.clone(),
            name,
            runtime: None,
            site: Site::default(),
            key: None,
            via: None,
            vouched: false,
            driver,
            redactor,
            price: None,
            limits,
            secrets: Secrets::new(),
            ordinary_size: Size::default(),
            is_sized_by_image: false,
        }
    }

    /// Builds a listed driver, with no price or limits.
    pub fn build(info: &DriverInfo, settings: &Settings) -> Result<Self> {
        let mut target = Self::new(info.target, (info.build)(settings)?, settings.redactor.clone());
        if !info.offering.is_empty() {
            target.offering = info.offering.to_owned();
        }
        target.runtime = info.runtime.map(str::to_owned);
        (target.site, target.via) = Site::of(info, settings)?;
        target.key = Key::of(info, settings);
        Ok(target)
    }

    /// What entries record of the account. Call it once the driver is prepared.
    pub(crate) fn fingerprint(&self, installation: &Installation) -> Option<Fingerprint> {
        let named = self.driver.account().map(|account| Key::new([account]));
        Some(named.as_ref().or(self.key.as_ref())?.fingerprint(installation))
    }

    /// Why its samples will count in no answer, and how to change that. `None` if they will count.
    pub fn why_uncounted(&self) -> Option<String> {
        let (host, name, offering) =
            (self.via.as_ref().filter(|_| !self.vouched)?, &self.name, &self.offering);
        Some(format!(
            "{host} is not the usual address of {offering}, so this run will not count in any answer. \
             If it does lead to {offering}, set `offering: {offering}` under `targets.{name}` in the configuration, \
             and probe again"
        ))
    }
}

/// One run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// Unique to the run.
    pub id: String,
    pub suite: Suite,
    pub mode: Mode,
    pub samples: u32,
    /// The interval of a staggered run.
    pub stagger: Duration,
    pub vantage: String,
    /// Turns on the lifecycle suite's egress test.
    pub canary: Option<Url>,
    pub patience: Patience,
    /// What the `job` suite runs.
    pub job: Option<Arc<Job>>,
    /// It ends early rather than fill the concurrency cap with sandboxes that are not confirmed gone.
    pub keeps_room: bool,
}

impl Plan {
    pub fn new(suite: Suite, mode: Mode, samples: u32) -> Self {
        Self {
            id: uuid::Uuid::new_v4().to_string(),
            suite,
            mode,
            samples,
            stagger: Duration::from_millis(200),
            vantage: crate::host_name(),
            canary: None,
            patience: Patience::default(),
            job: None,
            keeps_room: false,
        }
    }

    pub fn of_job(job: Arc<Job>, mode: Mode, samples: u32) -> Self {
        Self { job: Some(job), ..Self::new(Suite::Job, mode, samples) }
    }

    /// The lifetime that each create asks for. The probe ends before it does.
    pub fn lifetime(&self) -> Duration {
        match (&self.job, self.suite) {
            (Some(job), _) => job.lifetime(),
            (None, Suite::Start | Suite::Job) => START_LIFETIME,
            (None, Suite::Lifecycle) => Duration::from_secs(900),
        }
    }

    /// The most sandboxes that exist at once, when nothing is left over.
    pub fn peak(&self, capabilities: &Capabilities) -> u64 {
        let probes = if self.mode == Mode::Sequential { 1 } else { self.samples };
        u64::from(probes) * u64::from(self.slots(capabilities))
    }

    /// A warning, if this run creates sandboxes faster than the target's provider allows.
    pub fn why_too_fast(&self, target: &Target) -> Option<String> {
        let CreateRate { per_second, burst } = target.driver.capabilities().create_rate?;
        let launching = match self.mode {
            Mode::Sequential => return None,
            Mode::Staggered => self.stagger.as_secs_f64() * f64::from(self.samples.saturating_sub(1)),
            Mode::Burst => 0.0,
        };
        let allowed = burst.saturating_add((launching * f64::from(per_second)) as u32);
        let refused = self.samples.checked_sub(allowed).filter(|refused| *refused > 0)?;
        Some(format!(
            "{} allows {burst} creates at once and then {per_second} a second, so expect about {refused} of these \
             {} to be refused, which will not count against it. To avoid that, use the staggered mode with a \
             stagger of {}ms",
            target.offering,
            self.samples,
            1000_u32.div_ceil(per_second)
        ))
    }

    /// The most that one probe can cost, which is what it reserves.
    pub fn worst_case(&self, capabilities: &Capabilities, price: &Price) -> Micros {
        let steps = self.steps(capabilities);
        // A file step may be an exec too.
        let execs = 1 + u64::from(steps.warm_exec) + 2 * u64::from(steps.files);
        let tokens = steps.model_call.as_ref().map_or(Tokens::default(), |call| Tokens {
            input: call.max_input_tokens.saturating_mul(execs),
            output: call.max_output_tokens.saturating_mul(execs),
        });
        price.sandbox.times(1 + extra_sandboxes(&steps)).plus(price.of_tokens(tokens))
    }

    /// A probe's other sandboxes come one at a time.
    pub(crate) fn slots(&self, capabilities: &Capabilities) -> u32 {
        1 + u32::from(extra_sandboxes(&self.steps(capabilities)) > 0)
    }

    /// The capabilities that this run uses.
    pub(crate) fn steps(&self, capabilities: &Capabilities) -> Capabilities {
        let lifecycle = self.suite == Suite::Lifecycle;
        let scripted = lifecycle && runs_scripts(capabilities);
        Capabilities {
            warm_exec: lifecycle && capabilities.warm_exec,
            files: lifecycle && capabilities.files,
            pause: capabilities.pause.filter(|_| scripted),
            snapshot: scripted && capabilities.snapshot,
            restore: scripted && capabilities.snapshot && capabilities.restore,
            fork: scripted && capabilities.fork,
            egress_block: scripted && capabilities.egress_block && self.canary.is_some(),
            ..capabilities.clone()
        }
    }
}

/// The claim tests are shell scripts, and too many to send through a model.
pub(crate) fn runs_scripts(capabilities: &Capabilities) -> bool {
    capabilities.language == Language::Shell && capabilities.warm_exec && capabilities.model_call.is_none()
}

fn extra_sandboxes(steps: &Capabilities) -> u64 {
    u64::from(steps.fork) + u64::from(steps.restore) + 2 * u64::from(steps.egress_block)
}

/// How long to wait for a provider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patience {
    /// For one step. A create and the first verified answer after it share one.
    pub step: Duration,
    /// For a delete to be confirmed, before the sweeper takes over.
    pub teardown: Duration,
    /// For a sandbox to show up after a create whose outcome is unknown.
    pub grace: Duration,
    /// For a list to show what the provider never named, before that is taken as never made. `None` is an
    /// hour, or for ever at a provider without lifetimes, where a wrong guess would bill without end.
    pub unlisted: Option<Duration>,
    /// For the store to answer, and to come back at the end of a run.
    pub store: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        let seconds = Duration::from_secs;
        Self {
            step: seconds(120),
            teardown: seconds(30),
            grace: seconds(15),
            unlisted: None,
            store: seconds(20),
        }
    }
}
