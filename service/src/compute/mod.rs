//! Two fixed pools of low-priority threads for CPU-bound work, so that a query never queues behind a long job.
//!
//! Nothing is refused here, so background work is never lost. Callers wait their turn in order, and
//! `http::admission` bounds how many requests can be waiting.

mod busy;
mod pause;

use std::{
    num::NonZeroUsize,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, LazyLock},
    thread,
    time::Duration,
};

use crossbeam_channel::{Receiver, Sender};
use sanderling_catalog::interrupt;
use tokio::{
    sync::{Semaphore, oneshot},
    time::timeout,
};
use tokio_util::sync::CancellationToken;

use self::{
    busy::BusyClock,
    pause::{Pause, Pauses},
};
use crate::{
    failure::{Failure, Result},
    memory,
};

/// Enough that a thread finds its next job without waiting for a caller to be woken.
const JOBS_A_THREAD: usize = 32;

/// How long a probe waits for work that has begun.
const PROBES_WAIT_FOR: Duration = Duration::from_secs(2);

/// How long a read of new samples waits for a probe or for long work, so that a finished run shows within a second.
const REFRESH_WAITS_FOR: Duration = Duration::from_millis(400);

type Job = Box<dyn FnOnce() + Send>;

/// The pool that a job runs on.
#[derive(Clone, Copy)]
pub enum Lane {
    /// A query or a page, which takes milliseconds. It waits for no probe.
    Quick,
    /// Whatever can take longer, such as a trace, a sweep or a report. It gives way to probes and to quick work.
    Long,
}

struct Pool {
    jobs: Sender<Job>,
    /// A job holds a place until it is run or dropped, so callers that leave cannot pile jobs up.
    places: Semaphore,
}

static THREADS: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
static QUICK: LazyLock<Pool> = LazyLock::new(|| Pool::start("compute", *THREADS, 10, JOBS_A_THREAD));
// With one place a thread, a pause waits only for the jobs that are running.
static LONG: LazyLock<Pool> = LazyLock::new(|| Pool::start("compute-long", *THREADS, 19, 1));
static PAUSES: LazyLock<Pauses> = LazyLock::new(|| Pauses::new(*THREADS, PROBES_WAIT_FOR));
static BUSY: BusyClock = BusyClock::new();

impl Lane {
    /// Runs CPU-bound work off the threads that serve requests. If this is dropped first, the work never starts,
    /// or stops at its next [`interrupt::checkpoint`].
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        match self {
            Self::Quick => QUICK.run(work).await,
            Self::Long => LONG.run(work).await,
        }
    }
}

/// Runs work in the quick lane.
pub async fn compute<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    Lane::Quick.run(work).await
}

/// For reading samples, which awaits and so cannot run on a pool. It keeps out of a probe's way if it can.
pub async fn in_turn<T>(work: impl Future<Output = T>) -> T {
    let _place = timeout(REFRESH_WAITS_FOR, LONG.places.acquire()).await;
    work.await
}

/// Lets the long work that has begun end, and holds back the rest.
pub async fn pause() -> Arc<Pause> {
    PAUSES.begin(&LONG.places).await
}

/// For how long, so far, any job has been running.
pub fn busy_time() -> Duration {
    BUSY.total()
}

/// Counts work outside the pools as busy time, until what it gives is dropped.
pub fn count_as_busy() -> impl Send {
    BUSY.run()
}

impl Pool {
    fn start(name: &str, threads: usize, niceness: i32, jobs_a_thread: usize) -> Self {
        let (jobs, queue) = crossbeam_channel::unbounded::<Job>();
        for queue in vec![queue; threads] {
            let work = move || {
                lower_priority(niceness);
                work_on(&queue);
            };
            if let Err(cause) = thread::Builder::new().name(name.to_owned()).spawn(work) {
                tracing::error!("cannot start a thread to compute on: {cause}");
            }
        }
        Self { jobs, places: Semaphore::new(threads * jobs_a_thread) }
    }

    async fn run<T: Send + 'static>(
        &'static self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let place = self.places.acquire().await.map_err(Failure::failed)?;
        let ((caller, outcome), abandoned) = (oneshot::channel(), CancellationToken::new());
        let _abandon_on_drop = abandoned.clone().drop_guard();
        let job = Box::new(move || {
            let _place = place;
            interrupt::abandon_when(move || abandoned.is_cancelled());
            interrupt::checkpoint();
            // The caller may still go after the last checkpoint.
            let _ = caller.send(work());
        });
        self.jobs.send(job).map_err(|_| Failure::failed("there is no thread to compute on"))?;
        outcome.await.map_err(|_| Failure::failed("a computation panicked"))?
    }
}

fn work_on(queue: &Receiver<Job>) {
    while let Some(job) = memory::give_back_while_waiting(queue) {
        let _running = BUSY.run();
        // A panic drops the job's sender, which tells its caller.
        let _ = catch_unwind(AssertUnwindSafe(job));
    }
}

/// Lets a running probe have the CPU first. Only on Linux does a thread have a priority of its own.
fn lower_priority(niceness: i32) {
    if cfg!(target_os = "linux")
        && let Err(cause) = rustix::process::nice(niceness)
    {
        tracing::warn!("queries run at the same priority as probes: {cause}");
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::{FutureExt, future::join_all};

    use super::*;

    fn one_thread() -> &'static Pool {
        Box::leak(Box::new(Pool::start("test", 1, 0, JOBS_A_THREAD)))
    }

    #[tokio::test]
    async fn a_panic_costs_one_job() {
        let pool = one_thread();
        assert!(matches!(pool.run::<()>(|| panic!("on purpose")).await, Err(Failure::Failed(_))));
        assert_eq!(pool.run(|| Ok(7)).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn jobs_whose_callers_have_gone_neither_run_nor_pile_up() {
        let pool = one_thread();
        let ((release, held), (runs, ran)) = (mpsc::channel::<()>(), mpsc::channel());
        let mut blocker = Box::pin(pool.run(move || held.recv().map_err(Failure::failed)));
        assert!((&mut blocker).now_or_never().is_none());
        for runs in vec![runs; 10 * JOBS_A_THREAD] {
            assert!(pool.run(move || runs.send(()).map_err(Failure::failed)).now_or_never().is_none());
        }
        assert!(pool.jobs.len() <= JOBS_A_THREAD);
        release.send(()).unwrap();
        blocker.await.unwrap();
        assert_eq!(ran.iter().count(), 0);
    }

    #[tokio::test]
    async fn a_job_stops_at_a_checkpoint_once_its_caller_has_gone() {
        let (pool, (begun, has_begun)) = (one_thread(), oneshot::channel());
        let endless = pool.run::<()>(move || {
            begun.send(()).unwrap();
            loop {
                interrupt::checkpoint();
            }
        });
        tokio::select! { _ = endless => unreachable!(), _ = has_begun => {} }
        assert_eq!(pool.run(|| Ok(7)).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn quick_work_goes_on_through_a_pause_that_holds_long_work() {
        let paused = pause().await;
        assert_eq!(compute(|| Ok(7)).await.unwrap(), 7);
        assert_eq!(LONG.places.available_permits(), 0);
        drop(paused);
        assert_eq!(Lane::Long.run(|| Ok(8)).await.unwrap(), 8);
    }

    #[tokio::test]
    async fn work_beyond_the_queue_waits_and_is_not_lost() {
        let (pool, numbers) = (one_thread(), 0..10 * JOBS_A_THREAD);
        let outcomes = join_all(numbers.clone().map(|number| pool.run(move || Ok(number)))).await;
        assert!(outcomes.into_iter().map(Result::unwrap).eq(numbers));
    }
}
