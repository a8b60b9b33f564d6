//! A clock that runs only while the prober is behind with its work.
//!
//! An answer that arrives then waits inside its timed span, and would pass for the provider's slowness.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::Sample;

const TICK: Duration = Duration::from_millis(1);
/// Tokio rounds a timer up to the millisecond twice, so an idle runtime wakes this late too.
const ROUNDING: Duration = Duration::from_millis(2);

/// The share of the starts' time from which stalls are worth a warning.
const NOTABLE_SHARE: f64 = 0.1;

/// A task asks to be woken every tick, and the clock adds up how late it is.
pub(super) struct StallClock {
    reading: Mutex<Reading>,
}

#[derive(Clone, Copy)]
struct Reading {
    stalled: Duration,
    late_from: Instant,
}

impl Reading {
    fn new(stalled: Duration, now: Instant) -> Self {
        Self { stalled, late_from: now + TICK + ROUNDING }
    }

    fn at(self, now: Instant) -> Duration {
        self.stalled + now.saturating_duration_since(self.late_from)
    }
}

impl StallClock {
    /// It ticks until it is dropped.
    pub fn start() -> Arc<Self> {
        let clock = Arc::new(Self { reading: Mutex::new(Reading::new(Duration::ZERO, Instant::now())) });
        let weak = Arc::downgrade(&clock);
        tokio::spawn(async move {
            while weak.upgrade().map(|clock| clock.tick()).is_some() {
                sleep(TICK).await;
            }
        });
        clock
    }

    /// The total so far, with a stall that has not ended yet.
    pub fn stalled(&self) -> Duration {
        self.reading().at(Instant::now())
    }

    fn tick(&self) {
        let mut reading = self.reading();
        let now = Instant::now();
        *reading = Reading::new(reading.at(now), now);
    }

    fn reading(&self) -> MutexGuard<'_, Reading> {
        self.reading.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn warning(samples: &[Sample]) -> Option<String> {
    let starts = samples.iter().filter_map(|sample| sample.stalled_ms.zip(sample.tti_ms));
    let (stalled, all) = starts.fold((0.0, 0.0), |sums, start| (sums.0 + start.0, sums.1 + start.1));
    (stalled > all * NOTABLE_SHARE).then(|| {
        format!(
            "this host's CPU was behind for {:.0}% of the time that the starts took, so they may read too slow \
             and their intervals reach lower; start fewer at once, or probe from faster or idle cores",
            100.0 * stalled / all
        )
    })
}
