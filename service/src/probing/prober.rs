//! The one path from an order to stored samples, which the command line, the API and the scheduler share.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use chrono::Utc;
use futures_util::future::join_all;
use sanderling_catalog::document::Problem;
use sanderling_catalog::{Catalog, suggestion};
use sanderling_probes::{AllowedRun, Control, DriverInfo, Ledger, LedgerError, NotAllowed, Order, Plan};
use sanderling_probes::{Report, SandboxUse, Sweep, SweepOptions, Trigger, Variables, local};
use sanderling_store::Store;
use tokio::sync::Mutex;
use tokio_util::task::TaskTracker;

use super::{building::not_ready, outlook::Readiness, pricing, turns::Turns};
use crate::app::App;
use crate::config::{LOCAL, ProbeConfig, TargetConfig};
use crate::failure::Failure;

/// How long a database that has gone silent may hold anything up.
const STORE_PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, thiserror::Error)]
pub enum ProbeError {
    #[error("{0}")]
    Invalid(Problem),
    /// A key or a program is missing.
    #[error("{0}")]
    NotReady(String),
    #[error(transparent)]
    NotAllowed(#[from] NotAllowed),
    #[error("the store failed: {0}")]
    Store(String),
}

impl From<ProbeError> for Failure {
    fn from(error: ProbeError) -> Self {
        match error {
            ProbeError::Invalid(problem) => problem.into(),
            ProbeError::NotReady(why) => Self::Refused(StatusCode::CONFLICT, why),
            ProbeError::NotAllowed(why @ NotAllowed::Job { .. }) => Self::bad_input(why.to_string()),
            ProbeError::NotAllowed(why) => Self::Refused(StatusCode::FORBIDDEN, why.to_string()),
            ProbeError::Store(_) => Self::failed(error),
        }
    }
}

impl From<LedgerError> for ProbeError {
    fn from(error: LedgerError) -> Self {
        Self::Store(error.to_string())
    }
}

pub(super) async fn patiently<T>(
    call: impl Future<Output = sanderling_store::Result<T>>,
) -> Result<T, ProbeError> {
    let answer = tokio::time::timeout(STORE_PATIENCE, call).await;
    answer
        .map_err(|_| ProbeError::Store("it does not answer".into()))?
        .map_err(|why| ProbeError::Store(why.to_string()))
}

/// Gives the catalog as it is now, where prices are needed.
type CurrentCatalog = Box<dyn Fn() -> Option<Arc<Catalog>> + Send + Sync>;

pub struct Prober {
    pub(super) store: Store,
    pub(super) config: ProbeConfig,
    catalog: CurrentCatalog,
    pub(super) variables: Variables,
    pub(super) trace_http: bool,
    pub(super) readiness: Readiness,
    pub(super) turns: Turns,
    /// Runs that requests started, which outlive them and which shutdown waits for.
    pub(super) requested: TaskTracker,
    /// Held by the one such run at a time.
    pub(super) requested_turn: Arc<Mutex<()>>,
}

impl Prober {
    pub(super) fn new(store: Store, config: ProbeConfig, catalog: CurrentCatalog) -> Self {
        Self {
            store,
            config,
            catalog,
            variables: Variables::from_process(),
            trace_http: false,
            readiness: Readiness::default(),
            turns: Turns::default(),
            requested: TaskTracker::new(),
            requested_turn: Arc::default(),
        }
    }

    /// One for a running service, which prices from the catalog that is being served.
    pub fn serving(app: &App, store: Store) -> Self {
        let snapshots = app.snapshots();
        Self::new(
            store,
            app.config.probes.clone(),
            Box::new(move || Some(snapshots.borrow().catalog.clone())),
        )
    }

    pub(super) fn catalog(&self) -> Option<Arc<Catalog>> {
        (self.catalog)()
    }

    pub(super) fn plan(&self, order: &Order) -> Plan {
        let mut plan = order.plan();
        plan.vantage.clone_from(&self.config.vantage);
        plan.patience = self.config.patience;
        plan
    }

    /// The target that a name stands for, and its driver.
    pub(super) async fn resolve(&self, name: &str) -> Result<(String, DriverInfo), ProbeError> {
        if name == LOCAL {
            let best = local::best(&self.settings(&TargetConfig::default())).await;
            return best
                .map(|info| (info.target.to_owned(), info))
                .map_err(|why| ProbeError::NotReady(why.message));
        }
        let info = self.config.target(name).driver(name).map_err(|_| {
            ProbeError::Invalid(Problem::new(format!(
                "there is no target `{name}`; {}",
                suggestion(name, &self.config.target_names())
            )))
        })?;
        Ok((name.to_owned(), info))
    }

    /// The run as it would be once a hosted target and its job have their variables. It is for prices, never to be run.
    pub(super) async fn foresee(&self, order: &Order) -> Option<AllowedRun> {
        let info = self.config.target(&order.target).driver(&order.target).ok().filter(|info| info.paid)?;
        let catalog = self.catalog();
        let prober = Self {
            variables: self.variables_with_stand_ins(&info, order.job.as_deref()),
            ..Self::new(self.store.clone(), self.config.clone(), Box::new(move || catalog.clone()))
        };
        prober.ready(order, self.plan(order), Trigger::CommandLine).await.ok()
    }

    /// Builds, prices and limits a target. It reaches no provider.
    pub(super) async fn ready(
        &self,
        order: &Order,
        plan: Plan,
        trigger: Trigger,
    ) -> Result<AllowedRun, ProbeError> {
        let run = self.allow(order, plan, trigger).await;
        if trigger == Trigger::Unattended {
            self.readiness.note(order, &run);
        }
        run
    }

    async fn allow(&self, order: &Order, mut plan: Plan, trigger: Trigger) -> Result<AllowedRun, ProbeError> {
        order.check().map_err(ProbeError::Invalid)?;
        if let Some(job) = &plan.job {
            self.config.check_job(job, &order.target)?;
        }
        let (name, info) = self.resolve(&order.target).await?;
        if let Some(job) = &mut plan.job {
            // What `images` says of `local` holds for the runtime that it stands for.
            if let Some(image) = job.images.get(&order.target).cloned() {
                Arc::make_mut(job).images.entry(name.clone()).or_insert(image);
            }
            job.check_driver(&name, &info)?;
        }
        let config = self.config.target(&name);
        let spending = config.spending();
        spending.check_budgeted(&name, &info, trigger)?;
        let target = self.build(&name, &info, plan.job.as_deref())?;
        // These find out what they can do only when prepared, which they do on this host.
        if !info.paid || info.offering.is_empty() {
            let silent = || sanderling_probes::Error::setup("it did not start in time");
            let prepared = tokio::time::timeout(plan.patience.step, target.driver.prepare()).await;
            prepared
                .unwrap_or_else(|_| Err(silent()))
                .map_err(|why| not_ready(&name, &target.redactor, &why))?;
        }
        plan.canary = plan.canary.or(config.canary.map(|canary| canary.0));
        let named = config.offering.as_deref();
        let list_price = |most: &SandboxUse| pricing::list_price(self.catalog()?.as_ref(), most, named);
        Ok(spending.allow(target, info, plan, trigger, list_price)?)
    }

    /// Refuses a schedule that could never run. One that only lacks a key may get it later.
    pub async fn check_schedules(&self) -> Result<(), Problem> {
        for schedule in self.config.schedules.iter().filter(|schedule| schedule.order.target != LOCAL) {
            match self.ready(&schedule.order, self.plan(&schedule.order), Trigger::Unattended).await {
                Err(ProbeError::NotAllowed(why)) => {
                    let problem = Problem::new(why.to_string()).at(schedule.line).under("schedules");
                    return Err(Problem { file: self.config.file.clone(), ..problem });
                }
                Err(why) => tracing::warn!(schedule = schedule.name, "{why}"),
                Ok(run) => {
                    for why in
                        [run.target.why_uncounted(), run.plan.why_too_fast(&run.target)].into_iter().flatten()
                    {
                        tracing::warn!(schedule = schedule.name, "{why}");
                    }
                }
            }
        }
        Ok(())
    }

    /// Carries out a run that is already recorded, and records its end.
    pub(super) async fn carry_out(&self, run: &AllowedRun, control: Control) -> Report {
        let report =
            sanderling_probes::run(&run.target, &run.plan, Arc::new(self.store.clone()), control).await;
        let note = report.stopped.as_ref().map(ToString::to_string).unwrap_or_default();
        let stopped = report.stopped.as_ref().map(|stop| (stop.reason(), note.as_str()));
        if let Err(why) = patiently(self.store.finish_run(&run.plan.id, stopped)).await {
            tracing::warn!("the end of the run is not recorded: {why}");
        }
        report
    }

    pub(super) fn sweep_options(&self) -> SweepOptions {
        SweepOptions { patience: self.config.patience, ..SweepOptions::default() }
    }

    /// The targets that have an abandoned entry whose back-off has passed.
    pub(super) async fn targets_due_a_sweep(&self) -> Result<Vec<String>, ProbeError> {
        let now = Utc::now();
        let mut entries = patiently(self.store.open_entries()).await?;
        entries.retain(|entry| entry.is_reachable() && !entry.is_held(now) && entry.is_due(now));
        let names: std::collections::BTreeSet<_> = entries.into_iter().map(|entry| entry.target).collect();
        Ok(names.into_iter().collect())
    }

    /// A store that cannot be written is no reason not to sweep.
    pub(super) async fn reopen_expired_early(&self, name: &str) {
        if let Err(why) = patiently(self.store.reopen_expired_early(name, Utc::now())).await {
            tracing::warn!("entries that a fast clock closed are not reopened: {why}");
        }
    }

    pub(super) async fn sweep_all(
        &self,
        names: &[String],
        options: SweepOptions,
    ) -> Result<Vec<Sweep>, ProbeError> {
        let tried = join_all(names.iter().map(|name| async move {
            if !options.dry_run {
                self.reopen_expired_early(name).await;
            }
            let target = self.resolve(name).await.and_then(|(name, info)| self.build(&name, &info, None))?;
            Ok::<_, ProbeError>(sanderling_probes::sweep(&target, &self.store, options).await)
        }));
        let mut sweeps = Vec::new();
        for (name, swept) in names.iter().zip(tried.await) {
            sweeps.push(match swept {
                Ok(swept) => swept?,
                // A target that cannot be built, say for want of its key, still shows what the others left of it.
                Err(why) => Sweep::unchecked(name, &self.store.unclosed(name).await?, why.to_string()),
            });
        }
        Ok(sweeps)
    }
}
