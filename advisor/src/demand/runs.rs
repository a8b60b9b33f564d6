//! Sums over sessions. A trace has millions, so these work in whole milliseconds and remember their results.

use std::{cell::RefCell, collections::HashMap, ops::Range, rc::Rc};

use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_catalog::units::Seconds;

use super::stretch::Stretch;
use crate::trace::Given;

/// One turn of a sandbox: it works, idles, and is then kept or deleted. What is not given comes from [`Afterwards`].
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub work: u64,
    pub idle: Given,
    /// Until its next turn, or the end of the record. Idle time that is not its own comes out of this.
    pub kept: Given,
    pub cpu_millis: Given,
    pub peak_memory: Given,
    pub egress: Given,
    pub resumes: bool,
    /// The time since its start that falls in the period being billed. Its last part has no end.
    pub part: Range<u64>,
}

/// What happens after the work, at one provider. All are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Afterwards {
    /// For the runs that have none of their own.
    pub idle: u64,
    pub kept: u64,
    /// The provider puts an idle sandbox to sleep, which turns the rest of the idle time into kept time.
    pub sleeps_after: u64,
    /// As if each sandbox were paused or deleted the moment that its work ends.
    pub skips_idle: bool,
}

impl Afterwards {
    pub const NOTHING: Self = Self { idle: 0, kept: 0, sleeps_after: u64::MAX, skips_idle: false };

    /// How long a run with no idle time of its own stays awake.
    pub fn awake(self) -> Seconds {
        Seconds::from_millis(if self.skips_idle { 0 } else { self.idle.min(self.sleeps_after) })
    }
}

impl Run {
    pub fn of(work: u64) -> Self {
        let [idle, kept, cpu_millis, peak_memory, egress] = [Given::NONE; 5];
        Self { work, idle, kept, cpu_millis, peak_memory, egress, resumes: false, part: 0..u64::MAX }
    }

    /// When it stops running, and how long it is then kept.
    pub fn stop_and_kept(&self, after: Afterwards) -> (u64, u64) {
        let until_next = self.kept.get().map(|kept| kept + self.idle.get().unwrap_or(0));
        let idle = match self.idle.get() {
            _ if after.skips_idle => 0,
            Some(own) => own,
            None => after.idle.min(until_next.unwrap_or(u64::MAX)),
        };
        let awake = idle.min(after.sleeps_after);
        (self.work.saturating_add(awake), until_next.unwrap_or(idle.saturating_add(after.kept)) - awake)
    }

    /// How much of this stretch of its life falls in the period.
    pub(super) fn within(&self, stretch: Range<u64>) -> u64 {
        stretch.end.min(self.part.end).saturating_sub(stretch.start.max(self.part.start))
    }

    /// It is created or resumed in the period. A sandbox that is only seen paused never is.
    pub fn begins(&self) -> bool {
        self.part.start == 0 && !self.never_runs()
    }

    fn never_runs(&self) -> bool {
        self.resumes && self.work == 0 && self.idle.get() == Some(0)
    }

    fn stops_in_period(&self, stop: u64) -> bool {
        (self.part.start == 0 || self.part.start < stop) && stop <= self.part.end && !self.never_runs()
    }

    /// The period's share of an amount that is spread evenly over the work.
    fn share_of(&self, amount: Given) -> u128 {
        let by = |elapsed: u64| match u128::from(amount.get().unwrap_or(0)) {
            _ if elapsed == 0 => 0,
            all if elapsed >= self.work => all,
            all => all * u128::from(elapsed) / u128::from(self.work),
        };
        by(self.part.end) - by(self.part.start)
    }

    /// What it counts for in a mean over time.
    pub fn weight(&self) -> u128 {
        self.within(0..self.work + self.idle.get().unwrap_or(0)).max(1).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Sum {
    Creations,
    Turns,
    Pauses(Afterwards),
    Work,
    OwnIdle,
    UnmeasuredWork,
    Billed { after: Afterwards, increment: u64, minimum: u64 },
    Kept { after: Afterwards, longest: u64 },
    CpuAbove { micro_vcpus: u64 },
    Egress,
    CreationsWithoutEgress,
    Weight,
    WeightWithPeak,
    PeakMemory { floor: u64 },
}

#[derive(Clone, Debug)]
pub(crate) struct Runs {
    runs: Rc<Vec<Run>>,
    /// How many times each of a workload's runs happens. Empty for a trace.
    repeats: Vec<u64>,
    /// What turns the days of a trace into a month.
    scale: Decimal,
    /// Applied to each run as it is summed, so that a trace is held once for every speed.
    stretch: Option<Stretch>,
    /// Before scaling, so that every month of a forecast shares them.
    sums: Rc<RefCell<HashMap<Sum, u128>>>,
}

impl Runs {
    pub fn repeated(each: impl IntoIterator<Item = (Run, u64)>) -> Self {
        let (runs, repeats) = each.into_iter().unzip();
        Self { runs: Rc::new(runs), repeats, scale: Decimal::ONE, stretch: None, sums: Rc::default() }
    }

    pub fn each(runs: Vec<Run>, scale: Decimal) -> Self {
        Self { runs: Rc::new(runs), repeats: Vec::new(), scale, stretch: None, sums: Rc::default() }
    }

    pub fn times(&self, factor: Decimal) -> Self {
        Self { scale: self.scale.saturating_mul(factor), ..self.clone() }
    }

    pub(super) fn stretched(&self, stretch: Stretch) -> Self {
        Self { stretch: Some(stretch), sums: Rc::default(), ..self.clone() }
    }

    fn read<T>(&self, run: &Run, term: impl Fn(&Run) -> T) -> T {
        self.stretch.map_or_else(|| term(run), |stretch| term(&stretch.apply(run)))
    }

    /// In milliseconds, with the idle time that a trace records.
    pub(super) fn longest(&self) -> u64 {
        let length = |run: &Run| run.work.saturating_add(run.idle.get().unwrap_or(0));
        self.runs.iter().map(|run| self.read(run, length)).max().unwrap_or(0)
    }

    /// Seconds of running, when each turn with no idle time of its own is left for `idle`.
    pub(super) fn running(&self, idle: Seconds) -> Decimal {
        let exactly = Seconds::default();
        self.billed(Afterwards { idle: idle.millis(), ..Afterwards::NOTHING }, exactly, exactly).0
    }

    fn whole_sum(&self, name: Sum, term: impl Fn(&Run) -> u128) -> u128 {
        let term = |run: &Run| self.read(run, &term);
        if self.repeats.is_empty() {
            return *self.sums.borrow_mut().entry(name).or_insert_with(|| self.runs.iter().map(term).sum());
        }
        let each = self.runs.iter().zip(&self.repeats);
        each.fold(0, |sum, (run, &repeats)| sum.saturating_add(term(run).saturating_mul(repeats.into())))
    }

    /// The sum of a term that has this many decimals.
    fn sum(&self, name: Sum, decimals: u32, term: impl Fn(&Run) -> u128) -> Decimal {
        let exact = i128::try_from(self.whole_sum(name, term))
            .ok()
            .and_then(|whole| Decimal::try_from_i128_with_scale(whole, decimals).ok());
        exact.unwrap_or(Decimal::MAX).saturating_mul(self.scale)
    }

    pub fn creations(&self) -> Decimal {
        self.sum(Sum::Creations, 0, |run| (run.begins() && !run.resumes).into())
    }

    /// Creations and resumes.
    pub fn turns(&self) -> Decimal {
        self.sum(Sum::Turns, 0, |run| run.begins().into())
    }

    pub fn pauses(&self, after: Afterwards) -> Decimal {
        self.sum(Sum::Pauses(after), 0, |run| {
            let (stop, kept) = run.stop_and_kept(after);
            (kept > 0 && run.stops_in_period(stop)).into()
        })
    }

    pub fn work(&self) -> Seconds {
        Seconds(self.sum(Sum::Work, 3, |run| run.within(0..run.work).into()))
    }

    /// The idle time that a trace records.
    pub fn own_idle(&self) -> Seconds {
        let idle = |run: &Run| run.within(run.work..run.work + run.idle.get().unwrap_or(0)).into();
        Seconds(self.sum(Sum::OwnIdle, 3, idle))
    }

    /// Running time with each turn's idle tail, rounded up to the increment and the minimum.
    pub fn billed(&self, after: Afterwards, increment: Seconds, minimum: Seconds) -> Seconds {
        let (increment, minimum) = (increment.millis().max(1), minimum.millis());
        let billed = |run: &Run| {
            let (stop, _) = run.stop_and_kept(after);
            if !run.stops_in_period(stop) {
                return run.within(0..stop).into();
            }
            u128::from(stop.max(minimum).div_ceil(increment)) * u128::from(increment)
                - u128::from(run.part.start)
        };
        Seconds(self.sum(Sum::Billed { after, increment, minimum }, 3, billed))
    }

    /// Time paused or stopped, counting no more than `longest` of each pause.
    pub fn kept(&self, after: Afterwards, longest: Seconds) -> Seconds {
        let longest = longest.millis();
        Seconds(self.sum(Sum::Kept { after, longest }, 3, |run| {
            let (stop, kept) = run.stop_and_kept(after);
            run.within(stop..stop.saturating_add(kept.min(longest))).into()
        }))
    }

    /// vCPU-seconds used above `floor` vCPUs. Sessions that do not say what they used take `busy` vCPUs.
    pub fn cpu_above(&self, floor: Decimal, busy: Decimal) -> Decimal {
        const MICRO: u128 = 1_000_000;
        let micro_vcpus = floor.saturating_mul(MICRO.into()).to_u64().unwrap_or(u64::MAX);
        let work = |run: &Run| u128::from(run.within(0..run.work));
        let measured = self.sum(Sum::CpuAbove { micro_vcpus }, 9, |run| {
            (run.share_of(run.cpu_millis) * MICRO).saturating_sub(work(run) * u128::from(micro_vcpus))
        });
        let unmeasured =
            self.sum(Sum::UnmeasuredWork, 3, |run| if run.cpu_millis.is_some() { 0 } else { work(run) });
        measured.saturating_add(unmeasured.saturating_mul((busy - floor).max(Decimal::ZERO)))
    }

    /// Bytes sent. A sandbox that does not say sends `each`.
    pub fn egress(&self, each: Decimal) -> Decimal {
        let is_unmeasured = |run: &Run| (run.begins() && !run.resumes && !run.egress.is_some()).into();
        let assumed = self.sum(Sum::CreationsWithoutEgress, 0, is_unmeasured).saturating_mul(each);
        self.sum(Sum::Egress, 0, |run| run.share_of(run.egress)).saturating_add(assumed)
    }

    /// The mean bytes in use, taking each session at its peak or else at `unmeasured`, and at no less than `floor`.
    pub fn memory_used(&self, floor: Decimal, unmeasured: Decimal) -> Decimal {
        let (unmeasured, floor) = (unmeasured.max(floor), floor.to_u64().unwrap_or(u64::MAX));
        let measured = self
            .whole_sum(Sum::WeightWithPeak, |run| if run.peak_memory.is_some() { run.weight() } else { 0 });
        if measured == 0 {
            return unmeasured;
        }
        let peaks = self.whole_sum(Sum::PeakMemory { floor }, |run| {
            run.peak_memory.get().map_or(0, |peak| run.weight() * u128::from(peak.max(floor)))
        });
        let share = Decimal::from(measured) / Decimal::from(self.whole_sum(Sum::Weight, Run::weight));
        Decimal::from(peaks / measured) * share + unmeasured.saturating_mul(Decimal::ONE - share)
    }
}
