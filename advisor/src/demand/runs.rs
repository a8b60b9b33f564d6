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
    /// What turns the days of a trace into a month.
    scale: Decimal,
    sums: RefCell<HashMap<Sum, u128>>,
}

impl Runs {
    pub fn repeated(run: Run, repeat: u64) -> Self {
        Self { runs: vec![run], repeat, scale: Decimal::ONE, sums: RefCell::default() }
    }

    pub fn each(runs: Vec<Run>, scale: Decimal) -> Self {
        Self { runs, repeat: 1, scale, sums: RefCell::default() }
    }

    /// The sum of a term that has this many decimals.
    fn sum(&self, name: Sum, decimals: u32, term: impl Fn(&Run) -> u128) -> Decimal {
        let compute = || self.runs.iter().map(&term).sum::<u128>() * u128::from(self.repeat);
        let whole = if self.runs.len() == 1 {
            compute()
        } else {
            *self.sums.borrow_mut().entry(name).or_insert_with(compute)
        };
        let exact = i128::try_from(whole)
            .ok()
            .and_then(|whole| Decimal::try_from_i128_with_scale(whole, decimals).ok());
        exact.unwrap_or(Decimal::MAX).saturating_mul(self.scale)
    }

    pub fn starts(&self) -> Decimal {
        self.sum(Sum::Starts, 0, |run| (run.before == 0).into())
    }

    pub fn ends(&self) -> Decimal {
        self.sum(Sum::Ends, 0, |run| run.ends.into())
    }

    pub fn typical(&self) -> Seconds {
        Seconds::from_millis(self.runs.first().map_or(0, |run| run.millis))
    }

    pub fn work(&self) -> Seconds {
        Seconds(self.sum(Sum::Work, 3, |run| run.millis.into()))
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
        Seconds(self.sum(Sum::Billed { idle, increment, minimum }, 3, billed))
    }

    /// vCPU-seconds used above `floor` vCPUs. Sessions that do not say what they used take `busy` vCPUs.
    pub fn cpu_above(&self, floor: Decimal, busy: Decimal) -> Decimal {
        const MICRO: u128 = 1_000_000;
        let micro_vcpus = floor.saturating_mul(MICRO.into()).to_u64().unwrap_or(u64::MAX);
        let measured = self.sum(Sum::CpuAbove { micro_vcpus }, 9, |run| {
            let used = u128::from(run.cpu_millis.unwrap_or(0)) * MICRO;
            used.saturating_sub(u128::from(run.millis) * u128::from(micro_vcpus))
        });
        let unmeasured = self
            .sum(Sum::UnmeasuredWork, 3, |run| if run.cpu_millis.is_none() { run.millis.into() } else { 0 });
        let assumed = unmeasured.saturating_mul((busy - floor).max(Decimal::ZERO));
        measured.saturating_add(assumed)
    }
}
