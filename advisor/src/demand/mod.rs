//! One month of work in the form that bills and checks need, from a workload or from a trace.

mod runs;
mod trace;

pub(crate) use runs::{Occupancy, Run, Runs, Starts};
use rust_decimal::{Decimal, dec, prelude::ToPrimitive};
use sanderling_catalog::units::{Bytes, GIB, Memory, Number, Seconds, Share};

use crate::query::{Idle, Workload};

/// Sessions of one size.
#[derive(Debug)]
pub(crate) struct Group {
    pub vcpu: Decimal,
    pub memory: Memory,
    pub disk: Option<Bytes>,
    pub runs: Runs,
}

/// What is running at the busiest moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Peak {
    pub sandboxes: u64,
    pub vcpu: Decimal,
    pub memory: Decimal,
    pub disk: Decimal,
}

/// Which quantities came from the user. An unknown limit is only a warning for the others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stated {
    pub vcpu: bool,
    pub memory: bool,
    pub duration: bool,
    pub concurrency: bool,
}

#[derive(Debug)]
pub(crate) struct Demand<'a> {
    pub workload: &'a Workload,
    pub month: Option<String>,
    pub groups: Vec<Group>,
    pub peak: Peak,
    pub longest: Seconds,
    pub cpu_busy: Share,
    /// When a trace's sessions start.
    pub starts: Option<Starts>,
    /// When each month of a trace has sandboxes running. Kept only for `idle: auto`, whose length varies by provider.
    occupancy: Vec<Occupancy>,
    /// The other months of a trace, when this one answers for them all.
    pub other_months: Vec<Demand<'a>>,
    pub stated: Stated,
    pub assumed: Vec<Assumed>,
}

/// Kept state of unstated size is not free.
pub(crate) const ASSUMED_KEPT_DISK: Bytes = Bytes(GIB);
pub(crate) const ASSUMED_BURST_WINDOW: Seconds = Seconds(dec!(60));
const ASSUMED_PEAK: u64 = 20;
/// The hours of the longest month, so that 10 sandboxes of 744 hours are 10 at once.
const LONGEST_MONTH: Decimal = dec!(2678400);

/// A default that was used because the query did not say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Assumed {
    Sessions(u64),
    Duration(Seconds),
    Vcpu(Number),
    Memory(Memory),
    CpuBusy(Share),
    Concurrency(u64),
    /// The work does not fit in the stated concurrency.
    MoreConcurrency {
        stated: u64,
        least: u64,
    },
    DefaultDisk,
    KeptDisk,
    NoIdling,
    BurstWindow,
    OneCall,
    NoEgress,
    TraceReplacesSessions,
    DearestMonth {
        of: usize,
    },
}

/// Fills in defaults, and remembers which it used.
#[derive(Default)]
struct Defaults(Vec<Assumed>);

impl Defaults {
    fn or<T: Copy>(&mut self, stated: Option<T>, default: T, assumed: fn(T) -> Assumed) -> T {
        self.0.extend(stated.is_none().then(|| assumed(default)));
        stated.unwrap_or(default)
    }

    fn vcpu(&mut self, workload: &Workload) -> Decimal {
        self.or(workload.vcpu, Number(Decimal::TWO), Assumed::Vcpu).0
    }

    fn memory(&mut self, workload: &Workload) -> Memory {
        let usual = Memory(GIB * dec!(4)).max(workload.memory_used.unwrap_or_default());
        self.or(workload.memory, usual, Assumed::Memory)
    }

    fn cpu_busy(&mut self, workload: &Workload) -> Share {
        self.or(workload.cpu_busy, Share(dec!(0.25)), Assumed::CpuBusy)
    }

    /// Adds the defaults that need no number of their own.
    fn finish(mut self, workload: &Workload) -> Vec<Assumed> {
        let is_kept = workload.kept.is_some() || workload.retained.is_some();
        let rest = [
            (workload.disk.is_none(), Assumed::DefaultDisk),
            (is_kept && workload.disk_used.or(workload.disk).is_none(), Assumed::KeptDisk),
            (workload.idle.is_none() && !is_kept, Assumed::NoIdling),
            (workload.burst.size.is_some() && workload.burst.within.is_none(), Assumed::BurstWindow),
            (workload.calls.is_none(), Assumed::OneCall),
            (workload.egress.is_none(), Assumed::NoEgress),
        ];
        self.0.extend(rest.into_iter().filter_map(|(is_used, assumed)| is_used.then_some(assumed)));
        self.0
    }
}

impl<'a> Demand<'a> {
    pub fn from_workload(workload: &'a Workload) -> Self {
        let mut defaults = Defaults::default();
        let always_on = workload.always_on.unwrap_or(0);
        let (usual_sessions, usual_duration) =
            if workload.gpu.is_some() { (1_000, dec!(3600)) } else { (10_000, dec!(300)) };
        let sessions =
            defaults.or(workload.sessions, if always_on > 0 { 0 } else { usual_sessions }, Assumed::Sessions);
        let usual_duration = Seconds(usual_duration).min(workload.longest.unwrap_or(Seconds::MONTH));
        let duration = if sessions > 0 {
            defaults.or(workload.duration, usual_duration, Assumed::Duration)
        } else {
            usual_duration
        };
        let (vcpu, memory, cpu_busy) =
            (defaults.vcpu(workload), defaults.memory(workload), defaults.cpu_busy(workload));

        let running = duration.0 + fixed_idle(workload).0;
        let sandboxes = peak(workload, sessions, running, &mut defaults);
        let group = |count, time: Seconds| Group {
            vcpu,
            memory,
            disk: workload.disk,
            runs: Runs::repeated(Run::whole(time.millis(), None), count),
        };
        let mut groups = vec![group(sessions, duration)];
        groups.extend((always_on > 0).then(|| group(always_on, Seconds::MONTH)));
        let count = Decimal::from(sandboxes);
        Self {
            workload,
            month: None,
            groups,
            peak: Peak { sandboxes, vcpu: count * vcpu, memory: count * memory.0, disk: Decimal::ZERO },
            longest: if always_on > 0 { Seconds::MONTH } else { workload.longest.unwrap_or(duration) },
            cpu_busy,
            starts: None,
            occupancy: Vec::new(),
            other_months: Vec::new(),
            stated: Stated {
                vcpu: workload.vcpu.is_some(),
                memory: workload.memory.or(workload.memory_used).is_some(),
                duration: workload.duration.or(workload.longest).is_some() || always_on > 0,
                concurrency: workload.concurrency.or(workload.burst.size).is_some() || always_on > 0,
            },
            assumed: defaults.finish(workload),
        }
    }

    /// The most of vCPU, memory and disk that any session asks for, where the user said.
    pub fn stated_size(&self) -> [Option<Decimal>; 3] {
        let groups = || self.groups.iter();
        [
            groups().map(|group| group.vcpu).max().filter(|_| self.stated.vcpu),
            groups().map(|group| group.memory.0).max().filter(|_| self.stated.memory),
            groups().filter_map(|group| Some(group.disk?.0)).max().filter(|disk| !disk.is_zero()),
        ]
    }

    pub fn sessions(&self) -> u64 {
        self.groups.iter().map(|group| group.runs.starts()).sum()
    }

    pub fn work(&self) -> Seconds {
        Seconds(self.groups.iter().map(|group| group.runs.work().0).sum())
    }

    /// A workload's sessions and their length, without those that are always on. `None` for a trace.
    pub fn typical(&self) -> Option<(u64, Seconds)> {
        self.groups
            .first()
            .filter(|_| self.month.is_none())
            .map(|group| (group.runs.starts(), group.runs.typical()))
    }

    /// Sandboxes at the peak, when each is left running for `idle`.
    pub fn peak_when_idling(&self, idle: Seconds) -> u64 {
        if self.workload.idle != Some(Idle::Auto) {
            return self.peak.sandboxes;
        }
        let with_idle = match self.typical() {
            Some((sessions, duration)) => {
                Some(peak(self.workload, sessions, duration.0 + idle.0, &mut Defaults::default()))
            }
            None => self.occupancy.iter().map(|month| month.peak(idle.millis())).max(),
        };
        with_idle.unwrap_or(0).max(self.peak.sandboxes)
    }

    /// Creations needed within `window`: what the trace shows, what keeps a stated peak busy, or twice the average.
    pub fn creations_within(&self, window: Seconds, idle: Seconds) -> Decimal {
        let Some((sessions, duration)) = self.typical() else {
            return self.starts.as_ref().map_or(0, |starts| starts.most_within(window.millis())).into();
        };
        let needed = match self.workload.concurrency {
            Some(_) => {
                let slots = self.peak_when_idling(idle).saturating_sub(self.workload.always_on.unwrap_or(0));
                Decimal::from(slots) * window.0 / (duration.0 + idle.0).max(dec!(0.001))
            }
            None => Decimal::TWO * Decimal::from(sessions) * window.0 / Seconds::MONTH.0,
        };
        needed.min(sessions.into())
    }
}

/// Idle time that does not depend on the provider.
fn fixed_idle(workload: &Workload) -> Seconds {
    match workload.idle {
        Some(Idle::For(time)) => time,
        _ => Seconds::default(),
    }
}

fn peak(workload: &Workload, sessions: u64, running: Decimal, defaults: &mut Defaults) -> u64 {
    let always_on = workload.always_on.unwrap_or(0);
    let average = |month: Decimal| Decimal::from(sessions) * running / month;
    let whole = |count: Decimal| count.ceil().to_u64().unwrap_or(u64::MAX).min(sessions);
    let least = whole(average(LONGEST_MONTH)) + always_on;
    match workload.concurrency {
        Some(stated) if stated >= least => stated,
        Some(stated) => {
            defaults.0.push(Assumed::MoreConcurrency { stated, least });
            least
        }
        None => {
            let usual = whole(average(Seconds::MONTH.0) * Decimal::TWO).max(ASSUMED_PEAK.min(sessions));
            defaults.or(None, usual.max(workload.burst.size.unwrap_or(0)) + always_on, Assumed::Concurrency)
        }
    }
}
