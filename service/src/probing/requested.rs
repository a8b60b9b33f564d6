//! Runs that a request starts. They outlive it, and shutdown waits for them.

use std::{sync::Arc, time::Duration};

use axum::http::StatusCode;
use sanderling_probes::{Order, Trigger};
use sanderling_store::ProbeRun;
use tokio::task::JoinHandle;

use super::{
    Probing,
    prober::patiently,
    turns::{Work, is_local},
};
use crate::failure::{Failure, Result};

/// How long a requested run waits for a scheduled one to end.
const LONGEST_TURN: Duration = Duration::from_secs(30);

pub(super) struct Requested {
    pub id: String,
    pub running: JoinHandle<()>,
}

impl Probing {
    /// Records a run and starts it. Even its driver is built on the probes' runtime, which then owns its pipes.
    pub(super) async fn request(self: Arc<Self>, order: Order) -> Result<Requested> {
        self.runtime.clone().spawn(self.begin(order)).await.map_err(Failure::failed)?
    }

    async fn begin(self: Arc<Self>, order: Order) -> Result<Requested> {
        let prober = &self.prober;
        let busy = |_| Failure::Refused(StatusCode::CONFLICT, "another requested run is still going".into());
        let only_one = Arc::clone(&prober.requested_turn).try_lock_owned().map_err(busy)?;
        let run = prober.ready(&order, prober.plan(&order), Trigger::Unattended).await?;

        // The run is recorded before it waits, and would look abandoned long before a job had ended.
        let work = Work::of(&order, &prober.config);
        let host = if work == Work::LocalJob {
            Some(prober.turns.try_local_job().ok_or_else(host_is_busy)?)
        } else {
            None
        };
        let mut quiet = None;
        if work == Work::Probe && is_local(&order, &prober.config) {
            quiet = Some(prober.turns.quiet_host(Duration::ZERO).await.ok_or_else(host_is_busy)?);
        }

        // Tracked before the check, so that shutdown either waits for this run or prevents it.
        let tracked = prober.requested.token();
        if self.app.shutdown.is_cancelled() {
            return Err(Failure::Refused(StatusCode::SERVICE_UNAVAILABLE, "the service is stopping".into()));
        }
        patiently(prober.store.add_run(&ProbeRun::starting(&run.target.name, &run.plan))).await?;
        let id = run.plan.id.clone();
        let running = tokio::spawn(async move {
            let _held = (tracked, only_one, quiet);
            let _turn = match host {
                Some(turn) => Some(turn),
                None => self
                    .app
                    .shutdown
                    .run_until_cancelled(self.prober.turns.take(work, LONGEST_TURN))
                    .await
                    .flatten(),
            };
            self.carry_out(&run).await;
        });
        Ok(Requested { id, running })
    }
}

fn host_is_busy() -> Failure {
    Failure::Refused(StatusCode::CONFLICT, "a scheduled job is running on this host".into())
}
