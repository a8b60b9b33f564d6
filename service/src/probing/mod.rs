//! Probes: commands, routes and the scheduler. All three go through [`Prober`].

mod accounts;
mod building;
mod commands;
mod history;
mod outcome;
mod outlook;
mod pricing;
mod prober;
mod requested;
mod routes;
mod run;
mod scheduler;
mod status;
mod text;
mod turns;

use std::sync::Arc;

use sanderling_probes::{AllowedRun, Control, Sample, Way};
use tokio::{runtime::Handle, sync::Mutex};

pub use self::accounts::{Account, Accounts};
pub use self::commands::{Command, run};
pub use self::outcome::{RunOutcome, RunResult};
pub use self::outlook::ScheduleOutlook;
use self::prober::Prober;
pub use self::routes::router;
use crate::{app::App, compute, config::LOCAL, failure::Result};

/// The probe side of a running service. It has its own runtime and its own connections to the store,
/// so that no request can hold up a stopwatch or a write to the ledger.
pub struct Probing {
    app: Arc<App>,
    prober: Prober,
    runtime: Handle,
    priced: Mutex<accounts::Priced>,
}

impl Probing {
    /// Checks the configuration before the service says that it is listening.
    pub fn start(app: &Arc<App>, runtime: &Handle) -> Result<Arc<Self>> {
        raise_the_limit_on_open_files();
        // A connection is driven by the runtime that opened it.
        let open = async {
            let mut prober = Prober::serving(app, app.globals.open_store().await?);
            prober.config.settle_vantage(&prober.store).await?;
            prober.check_options()?;
            prober.check_schedules().await?;
            Result::<_>::Ok(prober)
        };
        let prober = tokio::task::block_in_place(|| runtime.block_on(open))?;
        for schedule in prober.config.schedules.iter().filter(|schedule| schedule.order.target != LOCAL) {
            app.metrics.expect_samples(&schedule.order.target);
        }
        Ok(Arc::new(Self {
            app: Arc::clone(app),
            prober,
            runtime: runtime.clone(),
            priced: Mutex::default(),
        }))
    }

    /// Schedules and sweeps until `app.shutdown` is cancelled, and returns once teardown is done.
    pub async fn work(self: &Arc<Self>) {
        if self.runtime.spawn(scheduler::run(Arc::clone(self))).await.is_err() {
            tracing::error!("the scheduler panicked");
        }
    }

    pub async fn close(&self) {
        self.prober.store.close().await;
    }

    /// Carries out a run that is already recorded, and tells the metrics, the queries and the log.
    async fn carry_out(&self, allowed: &AllowedRun) {
        let (app, target, run) = (Arc::clone(&self.app), allowed.target.name.clone(), &allowed.plan.id);
        app.metrics.expect_samples(&target);
        let on_sample = Arc::new(move |sample: &Sample| app.metrics.sampled(&target, sample));
        let mut control = Control::new(self.app.shutdown.clone());
        control.on_sample = Some(on_sample);
        // A job lasts too long for other work to wait for it.
        let is_job = allowed.plan.job.is_some();
        if !is_job {
            control.make_way = Some(Arc::new(|| Box::pin(async { compute::pause().await as Way })));
            control.busy_time = Some(Arc::new(compute::busy_time));
        }
        let is_local_job = is_job && !allowed.info.paid;
        let host = if is_local_job { Some(self.prober.turns.whole_host().await) } else { None };
        let busy = is_local_job.then(compute::count_as_busy);
        let report = self.prober.carry_out(allowed, control).await;
        drop((busy, host));
        self.app.catch_up().await;

        let succeeded = RunResult::of(&report.samples).succeeded;
        let (samples, unconfirmed) = (report.samples.len(), report.unconfirmed);
        tracing::info!(run, samples, succeeded, unconfirmed, "probed {}", allowed.target.name);
        for warning in &report.warnings {
            tracing::warn!(run, "{warning}");
        }
        if let Some(stopped) = report.stopped {
            tracing::warn!(run, "the run of {} stopped: {stopped}", allowed.target.name);
        }
    }
}

/// A burst needs a few descriptors for each sandbox, and the usual soft limit is 1,024 or less.
fn raise_the_limit_on_open_files() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    const ENOUGH: u64 = 10_240;
    let limit = getrlimit(Resource::Nofile);
    if limit.current.is_some_and(|current| current < ENOUGH) {
        let current = Some(limit.maximum.unwrap_or(ENOUGH).min(ENOUGH));
        // If it is refused, a large burst fails and is blamed on the prober.
        let _ = setrlimit(Resource::Nofile, Rlimit { current, ..limit });
    }
}
