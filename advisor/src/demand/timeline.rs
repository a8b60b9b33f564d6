//! When a trace's sandboxes start and stop. A trace has millions, so results are remembered.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_catalog::{Pace, units::Seconds};

/// A sandbox starts or stops. Stops sort first, so a session that ends as another begins does not overlap it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Change {
    /// In milliseconds.
    pub moment: i64,
    pub starts: bool,
    /// The position of its size among the demand's groups.
    pub group: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    recorded: Rc<Recorded>,
    /// How many sandboxes each recorded one stands for, once a forecast has grown the trace.
    scale: Decimal,
    /// How many times as many run at once, once their sessions are stretched. They are created as before.
    crowding: Decimal,
}

/// When a sandbox stops, and for how many milliseconds it was busy before.
pub(super) type Stop = (i64, u64);

#[derive(Debug, Default)]
struct Recorded {
    changes: Vec<Change>,
    /// When sandboxes are created. A session that runs on from an earlier month is not.
    creations: Vec<i64>,
    /// Empty unless the query names a job.
    stops: Vec<Stop>,
    stretched_peaks: RefCell<HashMap<Decimal, u64>>,
    peaks: RefCell<HashMap<Vec<i128>, i128>>,
    idling_peaks: RefCell<HashMap<u64, u64>>,
    waits: RefCell<HashMap<(u128, u128), u128>>,
}

impl Timeline {
    pub(super) fn new(mut changes: Vec<Change>, mut creations: Vec<i64>, mut stops: Vec<Stop>) -> Self {
        changes.sort_unstable();
        creations.sort_unstable();
        stops.sort_unstable();
        Self {
            recorded: Rc::new(Recorded { changes, creations, stops, ..Recorded::default() }),
            scale: Decimal::ONE,
            crowding: Decimal::ONE,
        }
    }

    pub(super) fn times(&self, factor: Decimal) -> Self {
        Self { scale: self.scale.saturating_mul(factor), ..self.clone() }
    }

    pub(super) fn crowded(&self, crowding: Decimal) -> Self {
        Self { crowding, ..self.clone() }
    }

    fn scaled(&self, count: u64) -> u64 {
        super::whole(Decimal::from(count).saturating_mul(self.scale))
    }

    /// The most of something that is held at once, given how much one sandbox of each group holds.
    pub fn peak(&self, held: impl IntoIterator<Item = Decimal>) -> Decimal {
        let thousandths = |amount: Decimal| amount.saturating_mul(Decimal::ONE_THOUSAND).ceil().to_i128();
        let held = held.into_iter().map(|amount| thousandths(amount).unwrap_or(0)).collect();
        let most = *self.recorded.peaks.borrow_mut().entry(held).or_insert_with_key(|held: &Vec<i128>| {
            let running = self.recorded.changes.iter().scan(0, |now, change| {
                *now += held[change.group as usize] * if change.starts { 1 } else { -1 };
                Some(*now)
            });
            running.max().unwrap_or(0)
        });
        Decimal::try_from_i128_with_scale(most, 3).map_or(Decimal::MAX, |most| {
            most.saturating_mul(self.crowding).round_dp(3).saturating_mul(self.scale).normalize()
        })
    }

    /// The most sandboxes at once when each runs on for `idle` milliseconds.
    pub fn peak_when_idling(&self, idle: u64) -> u64 {
        let most = *self.recorded.idling_peaks.borrow_mut().entry(idle).or_insert_with(|| {
            self.most_at_once(self.moments(false).map(|stop| stop.saturating_add_unsigned(idle)))
        });
        self.scaled(super::whole(Decimal::from(most).saturating_mul(self.crowding)))
    }

    /// The most sandboxes at once when each starts as it did, and is busy for `factor` times as long. `None` if
    /// their busy times were not kept.
    pub(super) fn peak_when_stretched(&self, factor: Decimal) -> Option<u64> {
        let Recorded { stops, stretched_peaks, .. } = &*self.recorded;
        let replay = || {
            let longer = (factor - Decimal::ONE).as_f64();
            let moved = |&(stop, busy): &Stop| stop.saturating_add((busy as f64 * longer) as i64);
            let mut stops = Vec::from_iter(stops.iter().map(moved));
            stops.sort_unstable();
            self.most_at_once(stops.into_iter())
        };
        (!stops.is_empty())
            .then(|| self.scaled(*stretched_peaks.borrow_mut().entry(factor).or_insert_with(replay)))
    }

    fn moments(&self, starts: bool) -> impl Iterator<Item = i64> {
        self.recorded.changes.iter().filter(move |change| change.starts == starts).map(|change| change.moment)
    }

    /// `stops` are in order, and each is after its own start.
    fn most_at_once(&self, stops: impl Iterator<Item = i64>) -> u64 {
        let mut stops = stops.peekable();
        let running = self.moments(true).scan(0, |now, start| {
            *now += 1;
            while stops.next_if(|&stop| stop <= start).is_some() {
                *now -= 1;
            }
            Some(*now)
        });
        running.max().unwrap_or(0)
    }

    /// The most creations in any window of this many milliseconds.
    pub fn most_created_within(&self, window: u64) -> u64 {
        let (mut first, mut most) = (0, 0);
        for (last, moment) in self.recorded.creations.iter().enumerate() {
            while moment.abs_diff(self.recorded.creations[first]) >= window.max(1) {
                first += 1;
            }
            most = most.max(last - first + 1);
        }
        self.scaled(most as u64)
    }

    /// The longest that a creation queues under a limit, when each takes `weight` of it and a whole window's
    /// allowance can be spent at once. `None` if the limit allows none.
    pub fn longest_wait(&self, limit: Pace, weight: Decimal) -> Option<Seconds> {
        const NANOS_IN_A_MILLI: u128 = 1_000_000;
        let window = u128::from(limit.window.millis()) * NANOS_IN_A_MILLI;
        let weight = weight.saturating_mul(self.scale);
        let apart =
            Decimal::from(window).saturating_mul(weight).checked_div(limit.count.into())?.to_u128()?;
        let nanos = *self.recorded.waits.borrow_mut().entry((apart, window)).or_insert_with(|| {
            // The backlog is how long the limit needs to get through all that has been asked of it.
            let (mut backlog, mut longest) = (0u128, 0);
            for (index, moment) in self.recorded.creations.iter().enumerate() {
                let since_last = moment.abs_diff(self.recorded.creations[index.saturating_sub(1)]);
                backlog =
                    backlog.saturating_sub(u128::from(since_last) * NANOS_IN_A_MILLI).saturating_add(apart);
                longest = backlog.saturating_sub(window.max(apart)).max(longest);
            }
            longest
        });
        Some(Seconds::from_millis(u64::try_from(nanos / NANOS_IN_A_MILLI).unwrap_or(u64::MAX)))
    }
}
