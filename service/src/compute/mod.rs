//! A fixed pool of low-priority threads for CPU-bound work.
//!
//! Nothing is refused here, so background work is never lost. Callers wait their turn in order, and
//! `http::admission` bounds how many requests can be waiting.

mod pause;

use std::{
    num::NonZeroUsize,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, LazyLock},
    thread,
    time::Duration,
};

use crossbeam_channel::{Receiver, Sender};
use tokio::sync::{Semaphore, oneshot};

use self::pause::{Pause, Pauses};
use crate::{
    failure::{Failure, Result},
    memory,
};

/// Enough that a thread finds its next job without waiting for a caller to be woken.
const JOBS_A_THREAD: usize = 32;

/// How long a probe waits for work that has begun.
const PROBES_WAIT_FOR: Duration = Duration::from_secs(2);

type Job = Box<dyn FnOnce() + Send>;

struct Pool {
    jobs: Sender<Job>,
    /// A job holds a place until it is run or dropped, so callers that leave cannot pile jobs up.
    places: Semaphore,
    pauses: Pauses,
}

static POOL: LazyLock<Pool> =
    LazyLock::new(|| Pool::start(thread::available_parallelism().map_or(1, NonZeroUsize::get)));

/// Runs CPU-bound work off the threads that serve requests. If this is dropped first, the work never starts.
pub async fn compute<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    POOL.run(work).await
}

/// For work that is heavy but awaits, so cannot run on the pool. It keeps out of a probe's way all the same.
pub async fn in_turn<T>(work: impl Future<Output = T>) -> T {
    let _place = POOL.places.acquire().await;
    work.await
}

/// Lets the work that has begun end, and holds back the rest.
pub async fn pause() -> Arc<Pause> {
    POOL.pauses.begin(&POOL.places).await
}

impl Pool {
    fn start(threads: usize) -> Self {
        let (jobs, queue) = crossbeam_channel::unbounded::<Job>();
        for queue in vec![queue; threads] {
            if let Err(cause) =
                thread::Builder::new().name("compute".to_owned()).spawn(move || work_on(&queue))
            {
                tracing::error!("cannot start a thread to compute on: {cause}");
            }
        }
        let places = threads * JOBS_A_THREAD;
        Self { jobs, places: Semaphore::new(places), pauses: Pauses::new(places, PROBES_WAIT_FOR) }
    }

    async fn run<T: Send + 'static>(
        &'static self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let place = self.places.acquire().await.map_err(Failure::failed)?;
        let (caller, outcome) = oneshot::channel();
        let job = Box::new(move || {
            let _place = place;
            if !caller.is_closed() {
                // The caller may still go while the work runs.
                let _ = caller.send(work());
            }
        });
        self.jobs.send(job).map_err(|_| Failure::failed("there is no thread to compute on"))?;
        outcome.await.map_err(|_| Failure::failed("a computation panicked"))?
    }
}

fn work_on(queue: &Receiver<Job>) {
    lower_priority();
    while let Some(job) = memory::give_back_while_waiting(queue) {
        // A panic drops the job's sender, which tells its caller.
        let _ = catch_unwind(AssertUnwindSafe(job));
    }
}

/// Lets a running probe have the CPU first. Only on Linux does a thread have a priority of its own.
fn lower_priority() {
    const NICENESS: i32 = 10;
    if cfg!(target_os = "linux")
        && let Err(cause) = rustix::process::nice(NICENESS)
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
        Box::leak(Box::new(Pool::start(1)))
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
    async fn work_beyond_the_queue_waits_and_is_not_lost() {
        let (pool, numbers) = (one_thread(), 0..10 * JOBS_A_THREAD);
        let outcomes = join_all(numbers.clone().map(|number| pool.run(move || Ok(number)))).await;
        assert!(outcomes.into_iter().map(Result::unwrap).eq(numbers));
    }
}
