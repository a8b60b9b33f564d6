//! Whether the latest starts of a series are clearly slower than its own earlier ones.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use chrono::{DateTime, Utc};

use super::{Attempt, Slowdown, State};
use crate::summary::SLOWDOWN;

/// A slowdown takes this many starts to show, against a baseline of at least as many.
const TO_SHOW: usize = 5;
const TO_END: usize = 3;
/// A smaller delay is noise on a busy host, whatever multiple it is.
const LEAST_DELAY_MICROS: f64 = 100_000.0;

#[derive(Clone, Copy)]
struct Start {
    at: DateTime<Utc>,
    micros: i64,
    /// Less the prober's stalls.
    unstalled: i64,
}

#[derive(Default)]
pub(super) struct Speed {
    /// The starts before `latest`, without those of a slowdown, which would otherwise become the norm.
    baseline: RunningMedian,
    latest: VecDeque<Start>,
    is_slow: bool,
}

impl Speed {
    /// Speed alone never shows that a series is up.
    pub fn state(&self) -> State {
        if self.is_slow { State::Degraded } else { State::Unknown }
    }

    pub fn slowdown(&self) -> Option<Slowdown> {
        let usual = self.baseline.median().filter(|_| self.is_slow)?;
        let mut latest = Vec::from_iter(self.latest.iter().map(|start| start.micros));
        latest.sort_unstable();
        Some(Slowdown { ms: latest[latest.len() / 2] as f64 / 1000.0, usual_ms: usual as f64 / 1000.0 })
    }

    /// Takes one attempt or one burst. If a slowdown begins or ends, gives when.
    pub fn advance(&mut self, new: &[Attempt]) -> Option<DateTime<Utc>> {
        let start =
            |one: &Attempt| one.micros.map(|(micros, unstalled)| Start { at: one.at, micros, unstalled });
        let before = self.latest.len();
        self.latest.extend(new.iter().filter_map(start));
        let added = Some(self.latest.len() - before).filter(|&added| added > 0)?;
        for earlier in self.latest.drain(..self.latest.len().saturating_sub(added.max(TO_SHOW))) {
            if !self.is_slow {
                self.baseline.add(earlier.micros);
            }
        }

        let usual = self.baseline.median().filter(|_| self.baseline.count() >= TO_SHOW)? as f64;
        let limit = (usual * SLOWDOWN).max(usual + LEAST_DELAY_MICROS);
        let count = added.max(if self.is_slow { TO_END } else { TO_SHOW });
        let weighed = self.latest.range(self.latest.len() - count..);
        let slow = weighed.clone().filter(|start| start.unstalled as f64 > limit).count();
        // Of single starts, that is none of three to end it and all of five to show it.
        let changes = if self.is_slow { slow < count / 2 } else { slow * 5 > count * 4 };
        let began = weighed.map(|start| start.at).next().filter(|_| changes);
        self.is_slow ^= changes;
        began
    }
}

/// The lower and the upper half of the values, so that adding one costs a logarithm.
#[derive(Default)]
struct RunningMedian {
    lower: BinaryHeap<i64>,
    upper: BinaryHeap<Reverse<i64>>,
}

impl RunningMedian {
    fn add(&mut self, value: i64) {
        self.lower.push(value);
        self.upper.extend(self.lower.pop().map(Reverse));
        if self.upper.len() > self.lower.len() {
            self.lower.extend(self.upper.pop().map(|Reverse(least)| least));
        }
    }

    fn count(&self) -> usize {
        self.lower.len() + self.upper.len()
    }

    fn median(&self) -> Option<i64> {
        self.lower.peek().copied()
    }
}
