//! Which runs wait for which in `serve`, so that they do not slow each other.

use std::sync::Arc;
use std::time::Duration;

use sanderling_probes::Order;
use tokio::sync::{Mutex, OwnedMutexGuard, OwnedRwLockReadGuard, RwLock, RwLockWriteGuard};
use tokio::time::timeout;

use crate::config::{LOCAL, ProbeConfig};

#[derive(Default)]
pub(super) struct Turns {
    probes: Arc<Mutex<()>>,
    /// A job can last for hours, so jobs have a turn of their own, and no probe waits for one.
    local_jobs: Arc<Mutex<()>>,
    /// Local starts share it and a local job takes it whole, since the job's load would count against them.
    host: Arc<RwLock<()>>,
}

/// Held during a run.
pub(super) type Turn = Option<OwnedMutexGuard<()>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    Probe,
    /// It takes this host's CPU.
    LocalJob,
    /// It takes next to nothing here.
    HostedJob,
}

impl Work {
    pub fn of(order: &Order, config: &ProbeConfig) -> Self {
        match order.job {
            None => Self::Probe,
            Some(_) if is_local(order, config) => Self::LocalJob,
            Some(_) => Self::HostedJob,
        }
    }
}

pub(super) fn is_local(order: &Order, config: &ProbeConfig) -> bool {
    let driver = config.target(&order.target).driver(&order.target);
    order.target == LOCAL || driver.is_ok_and(|driver| !driver.paid)
}

impl Turns {
    /// Keeps local jobs out while it is held. `None` if one is still running after `patience`.
    pub async fn quiet_host(&self, patience: Duration) -> Option<OwnedRwLockReadGuard<()>> {
        timeout(patience, self.host.clone().read_owned()).await.ok()
    }

    /// For a local job, once the local starts under way have ended.
    pub async fn whole_host(&self) -> RwLockWriteGuard<'_, ()> {
        self.host.write().await
    }

    /// A run waits for a probe for `patience` at most. Local jobs never overlap, and go in the order that they came.
    pub async fn take(&self, work: Work, patience: Duration) -> Turn {
        match work {
            Work::Probe => timeout(patience, self.probes.clone().lock_owned()).await.ok(),
            Work::LocalJob => {
                let turn = self.local_jobs.clone().lock_owned().await;
                drop(timeout(patience, self.probes.lock()).await);
                Some(turn)
            }
            Work::HostedJob => None,
        }
    }

    /// `None` while another local job runs.
    pub fn try_local_job(&self) -> Turn {
        self.local_jobs.clone().try_lock_owned().ok()
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn local_starts_and_a_local_job_never_overlap() {
        let turns = Turns::default();
        let starts = [turns.quiet_host(Duration::ZERO).await, turns.quiet_host(Duration::ZERO).await];
        assert!(starts.iter().all(Option::is_some) && turns.whole_host().now_or_never().is_none());
        drop(starts);
        let job = turns.whole_host().await;
        assert!(turns.quiet_host(Duration::ZERO).await.is_none());
        drop(job);
        assert!(turns.quiet_host(Duration::ZERO).await.is_some());
    }

    #[tokio::test]
    async fn only_a_local_job_waits_for_a_job() {
        let (turns, long) = (Turns::default(), Duration::from_secs(3600));
        let goes_at_once = |work| turns.take(work, long).now_or_never().is_some();
        let _hosted = turns.take(Work::HostedJob, long).await;
        let local = turns.take(Work::LocalJob, long).await;
        assert!(goes_at_once(Work::Probe) && goes_at_once(Work::HostedJob));
        assert!(!goes_at_once(Work::LocalJob) && turns.try_local_job().is_none());
        drop(local);
        assert!(goes_at_once(Work::LocalJob));
        let _probe = turns.take(Work::Probe, long).await;
        assert!(goes_at_once(Work::HostedJob) && !goes_at_once(Work::Probe) && !goes_at_once(Work::LocalJob));
    }
}
