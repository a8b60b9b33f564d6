//! Runs that a request starts. They outlive it, and shutdown waits for them.

use std::{sync::Arc, time::Duration};

use axum::http::StatusCode;
use sanderling_probes::{Order, Trigger};
use sanderling_store::ProbeRun;
use tokio::{task::JoinHandle, time::timeout};

use super::{Probing, prober::patiently};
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
        let job = prober.ready(&order, prober.plan(&order), Trigger::Unattended).await?;

        // Tracked before the check, so that shutdown either waits for this run or prevents it.
        let tracked = prober.requested.token();
        if self.app.shutdown.is_cancelled() {
            return Err(Failure::Refused(StatusCode::SERVICE_UNAVAILABLE, "the service is stopping".into()));
        }
        patiently(prober.store.add_run(&ProbeRun::starting(&job.target.name, &job.plan))).await?;
        let id = job.plan.id.clone();
        let running = tokio::spawn(async move {
            let _held = (tracked, only_one);
            let turn = timeout(LONGEST_TURN, self.prober.turn.lock());
            let _turn = self.app.shutdown.run_until_cancelled(turn).await;
            self.carry_out(&job).await;
        });
        Ok(Requested { id, running })
    }
}
