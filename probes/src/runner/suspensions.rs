//! Notices that the whole process did not run: it was stopped, or its machine slept or was paused.
//!
//! A stop shows on the steady clock, and a sleep only on the wall clock. The watch has a thread of its own, so
//! that a runtime that is merely busy does not look suspended.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

const TICK: Duration = Duration::from_millis(20);
/// A busy host does not keep a waking thread from the CPU for this long.
const SHORTEST: Duration = Duration::from_millis(250);
/// Unless our own sandboxes crowd it.
const SHORTEST_IN_A_CROWD: Duration = Duration::from_secs(1);

pub(super) struct Suspensions {
    shortest: Duration,
    reading: Mutex<Reading>,
}

#[derive(Clone, Copy)]
struct Reading {
    total: Duration,
    steady: Instant,
    wall: SystemTime,
}

impl Reading {
    fn advance(&mut self, steady: Instant, wall: SystemTime, shortest: Duration) -> Duration {
        let gap = (steady - self.steady).max(wall.duration_since(self.wall).unwrap_or_default());
        let total = if gap >= shortest { self.total + gap } else { self.total };
        *self = Self { total, steady, wall };
        total
    }
}

impl Suspensions {
    /// It watches until it is dropped.
    pub fn watch(is_crowded: bool) -> Arc<Self> {
        let reading = Reading { total: Duration::ZERO, steady: Instant::now(), wall: SystemTime::now() };
        let shortest = if is_crowded { SHORTEST_IN_A_CROWD } else { SHORTEST };
        let watch = Arc::new(Self { shortest, reading: Mutex::new(reading) });
        let weak = Arc::downgrade(&watch);
        std::thread::spawn(move || {
            while weak.upgrade().map(|watch| watch.total()).is_some() {
                std::thread::sleep(TICK);
            }
        });
        watch
    }

    /// The time lost so far, with a gap that the watching thread has yet to wake from.
    pub fn total(&self) -> Duration {
        let mut reading = self.reading.lock().unwrap_or_else(PoisonError::into_inner);
        reading.advance(Instant::now(), SystemTime::now(), self.shortest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_on_either_clock_is_a_suspension_and_a_clock_set_back_is_not() {
        let (steady, wall, hour) = (Instant::now(), SystemTime::now(), Duration::from_secs(3600));
        for (steady_now, wall_now, lost) in [
            (steady + TICK, wall + TICK, Duration::ZERO),
            (steady + hour, wall + hour, hour),
            (steady + TICK, wall + hour, hour),
            (steady + hour, wall + TICK, hour),
            (steady + TICK, wall - hour, Duration::ZERO),
        ] {
            let mut reading = Reading { total: Duration::ZERO, steady, wall };
            assert_eq!(reading.advance(steady_now, wall_now, SHORTEST), lost);
        }
    }
}
