//! A clock that runs only while a job does, so that a probe can tell how much of its time it shared.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

pub(super) struct BusyClock(Mutex<Reading>);

struct Reading {
    jobs: usize,
    /// `None` while no job runs.
    since: Option<Instant>,
    before: Duration,
}

/// Keeps the clock running until it is dropped.
pub(super) struct Running<'a>(&'a BusyClock);

impl BusyClock {
    pub const fn new() -> Self {
        Self(Mutex::new(Reading { jobs: 0, since: None, before: Duration::ZERO }))
    }

    pub fn run(&self) -> Running<'_> {
        let mut reading = self.reading();
        reading.jobs += 1;
        reading.since.get_or_insert_with(Instant::now);
        Running(self)
    }

    pub fn total(&self) -> Duration {
        let reading = self.reading();
        reading.before + reading.since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    fn reading(&self) -> MutexGuard<'_, Reading> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        let mut reading = self.0.reading();
        reading.jobs -= 1;
        if reading.jobs == 0
            && let Some(since) = reading.since.take()
        {
            reading.before += since.elapsed();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_runs_until_the_last_job_ends() {
        let clock = BusyClock::new();
        let advances = || {
            let before = clock.total();
            std::thread::sleep(Duration::from_millis(1));
            clock.total() > before
        };
        assert!(!advances());
        let (first, second) = (clock.run(), clock.run());
        drop(first);
        assert!(advances());
        drop(second);
        assert!(!advances() && !clock.total().is_zero());
    }
}
