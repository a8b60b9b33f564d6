//! Sums over sessions. A trace has millions, so these work in whole milliseconds and remember their results.

use std::{cell::RefCell, collections::HashMap};

use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_catalog::units::Seconds;

/// A session, or the part of one that falls in a calendar month.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    /// Time that the session ran in earlier months.
    pub before: u64,
    pub millis: u64,
    pub cpu_millis: Option<u64>,
    pub ends: bool,
}

impl Run {
    pub fn whole(millis: u64, cpu_millis: Option<u64>) -> Self {
        Self { before: 0, millis, cpu_millis, ends: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Sum {
    Starts,
    Ends,
    Work,
    UnmeasuredWork,
    Billed { idle: u64, increment: u64, minimum: u64 },
    CpuAbove { micro_vcpus: u64 },
}

#[derive(Debug)]
pub(crate) struct Runs {
    runs: Vec<Run>,
    /// How many times each run happens.
    repeat: u64,
    sums: RefCell<HashMap<Sum, u128>>,
}

impl Runs {
    pub fn repeated(run: Run, repeat: u64) -> Self {
        Self { runs: vec![run], repeat, sums: RefCell::default() }
    }

    pub fn each(runs: Vec<Run>) -> Self {
        Self { runs, repeat: 1, sums: RefCell::default() }
    }

    fn sum(&self, name: Sum, term: impl Fn(&Run) -> u128) -> u128 {
        let compute = || self.runs.iter().map(&term).sum::<u128>() * u128::from(self.repeat);
        if self.runs.len() == 1 {
            compute()
        } else {
            *self.sums.borrow_mut().entry(name).or_insert_with(compute)
        }
    }

    fn count(&self, name: Sum, test: impl Fn(&Run) -> bool) -> u64 {
        u64::try_from(self.sum(name, |run| test(run).into())).unwrap_or(u64::MAX)
    }

    pub fn starts(&self) -> u64 {
        self.count(Sum::Starts, |run| run.before == 0)
    }

    pub fn ends(&self) -> u64 {
        self.count(Sum::Ends, |run| run.ends)
    }

    pub fn typical(&self) -> Seconds {
        Seconds::from_millis(self.runs.first().map_or(0, |run| run.millis))
    }

    pub fn work(&self) -> Seconds {
        Seconds(scaled(self.sum(Sum::Work, |run| run.millis.into()), 3))
    }

    /// Running time with each session's idle tail, rounded up to the increment and the minimum.
    pub fn billed(&self, idle: Seconds, increment: Seconds, minimum: Seconds) -> Seconds {
        let (idle, increment, minimum) = (idle.millis(), increment.millis().max(1), minimum.millis());
        let billed = |run: &Run| {
            if !run.ends {
                return run.millis.into();
            }
            let whole = (run.before + run.millis).saturating_add(idle).max(minimum);
            u128::from(whole.div_ceil(increment)) * u128::from(increment) - u128::from(run.before)
        };
        Seconds(scaled(self.sum(Sum::Billed { idle, increment, minimum }, billed), 3))
    }

    /// vCPU-seconds used above `floor` vCPUs. Sessions that do not say what they used take `busy` vCPUs.
    pub fn cpu_above(&self, floor: Decimal, busy: Decimal) -> Decimal {
        const MICRO: u128 = 1_000_000;
        let micro_vcpus = floor.saturating_mul(MICRO.into()).to_u64().unwrap_or(u64::MAX);
        let measured = self.sum(Sum::CpuAbove { micro_vcpus }, |run| {
            let used = u128::from(run.cpu_millis.unwrap_or(0)) * MICRO;
            used.saturating_sub(u128::from(run.millis) * u128::from(micro_vcpus))
        });
        let unmeasured =
            self.sum(Sum::UnmeasuredWork, |run| if run.cpu_millis.is_none() { run.millis.into() } else { 0 });
        let assumed = scaled(unmeasured, 3).saturating_mul((busy - floor).max(Decimal::ZERO));
        scaled(measured, 9).saturating_add(assumed)
    }
}

fn scaled(whole: u128, decimals: u32) -> Decimal {
    let exact =
        i128::try_from(whole).ok().and_then(|whole| Decimal::try_from_i128_with_scale(whole, decimals).ok());
    exact.unwrap_or(Decimal::MAX)
}

/// The moments at which a trace's sessions start, in milliseconds.
#[derive(Debug)]
pub(crate) struct Starts {
    sorted: Vec<i64>,
    most: RefCell<HashMap<u64, u64>>,
}

impl Starts {
    pub fn new(mut moments: Vec<i64>) -> Self {
        moments.sort_unstable();
        Self { sorted: moments, most: RefCell::default() }
    }

    pub fn moments(&self) -> &[i64] {
        &self.sorted
    }

    /// The most starts in any window of this many milliseconds.
    pub fn most_within(&self, window: u64) -> u64 {
        *self.most.borrow_mut().entry(window).or_insert_with(|| {
            let (mut first, mut most) = (0, 0);
            for (last, moment) in self.sorted.iter().enumerate() {
                while moment.abs_diff(self.sorted[first]) >= window.max(1) {
                    first += 1;
                }
                most = most.max(last - first + 1);
            }
            most as u64
        })
    }
}

/// When sandboxes begin and stop working, each list in order.
#[derive(Debug)]
pub(crate) struct Occupancy {
    begins: Vec<i64>,
    stops: Vec<i64>,
    peaks: RefCell<HashMap<u64, u64>>,
}

impl Occupancy {
    pub fn new(begins: Vec<i64>, stops: Vec<i64>) -> Self {
        Self { begins, stops, peaks: RefCell::default() }
    }

    /// The most at once when each runs on for `idle` milliseconds.
    pub fn peak(&self, idle: u64) -> u64 {
        *self.peaks.borrow_mut().entry(idle).or_insert_with(|| {
            let stopped_by =
                |moment: i64| self.stops.partition_point(|stop| stop.saturating_add_unsigned(idle) <= moment);
            self.begins
                .iter()
                .zip(1..)
                .map(|(&moment, begun)| (begun - stopped_by(moment)) as u64)
                .max()
                .unwrap_or(0)
        })
    }
}
