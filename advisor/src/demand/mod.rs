//! One month of work in the form that bills and checks need, from a workload or from a trace.

mod runs;
mod trace;

use std::cell::{OnceCell, RefCell};

pub(crate) use runs::{Occupancy, Run, Runs, Starts};
use rust_decimal::{Decimal, dec, prelude::ToPrimitive};
use sanderling_catalog::units::{Bytes, GIB, Memory, Number, Seconds, Share, grouped};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    query::{Idle, Workload},
    quick::Quick,
};

/// A default that the answer used because the query did not say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Assumption {
    pub field: String,
    pub value: String,
}

/// The work that was priced, stated or assumed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Load {
    /// The calendar month of a trace, as `2026-11`.
    pub month: Option<String>,
    pub sessions: u64,
    /// Time at work, summed over all sessions.
    pub hours: Number,
    pub peak_concurrency: u64,
    /// The most sessions that a trace starts within one second, and within one minute.
    pub peak_starts: Option<(u64, u64)>,
    pub longest: Seconds,
    pub summary: String,
}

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
    pub assumptions: Vec<Assumption>,
    summary: OnceCell<String>,
    creations: RefCell<Vec<(Question, Decimal)>>,
}

/// The arguments of [`Demand::creations_within`].
type Question = (u128, u128, u128);

/// Kept state of unstated size is not free.
pub(crate) const ASSUMED_KEPT_DISK: Bytes = Bytes(GIB);
pub(crate) const ASSUMED_BURST_WINDOW: Seconds = Seconds(dec!(60));
const ASSUMED_PEAK: u64 = 20;
/// The hours of the longest month, so that 10 sandboxes of 744 hours are 10 at once.
const LONGEST_MONTH: Decimal = dec!(2678400);

#[derive(Default)]
struct Assumed(Vec<Assumption>);

impl Assumed {
    fn or<T: std::fmt::Display>(&mut self, field: &str, stated: Option<T>, default: T) -> T {
        stated.unwrap_or_else(|| {
            self.note(field, grouped_if_number(&default));
            default
        })
    }

    fn note(&mut self, field: &str, value: impl Into<String>) {
        self.0.push(Assumption { field: field.to_owned(), value: value.into() });
    }

    fn vcpu(&mut self, workload: &Workload) -> Decimal {
        self.or("vcpu", workload.vcpu, Number(Decimal::TWO)).0
    }

    fn memory(&mut self, workload: &Workload) -> Memory {
        self.or(
            "memory",
            workload.memory,
            Memory(GIB * dec!(4)).max(workload.memory_used.unwrap_or_default()),
        )
    }

    fn cpu_busy(&mut self, workload: &Workload) -> Share {
        self.or("cpu_busy", workload.cpu_busy, Share(dec!(0.25)))
    }

    /// The defaults that need no number of their own.
    fn finish(mut self, workload: &Workload) -> Vec<Assumption> {
        let is_kept = workload.kept.is_some() || workload.retained.is_some();
        if workload.disk.is_none() {
            self.note("disk", "each provider's default");
        }
        if is_kept && workload.disk_used.or(workload.disk).is_none() {
            self.note("disk_used", format!("{ASSUMED_KEPT_DISK} in each kept sandbox"));
        }
        if workload.idle.is_none() && !is_kept {
            self.note("idle", "none; a sandbox is deleted when its work ends");
        }
        if workload.burst.size.is_some() && workload.burst.within.is_none() {
            self.note("burst.within", ASSUMED_BURST_WINDOW.to_string());
        }
        if workload.calls.is_none() {
            self.note("calls", "1 a session");
        }
        if workload.egress.is_none() {
            self.note("egress", "none");
        }
        self.0
    }
}

fn grouped_if_number(value: &impl std::fmt::Display) -> String {
    let text = value.to_string();
    text.parse::<u64>().map_or(text, grouped)
}

impl<'a> Demand<'a> {
    pub fn from_workload(workload: &'a Workload) -> Self {
        let mut assumed = Assumed::default();
        let always_on = workload.always_on.unwrap_or(0);
        let (usual_sessions, usual_duration) =
            if workload.gpu.is_some() { (1_000, dec!(3600)) } else { (10_000, dec!(300)) };
        let sessions =
            assumed.or("sessions", workload.sessions, if always_on > 0 { 0 } else { usual_sessions });
        let usual_duration = Seconds(usual_duration).min(workload.longest.unwrap_or(Seconds::MONTH));
        let duration = if sessions > 0 {
            assumed.or("duration", workload.duration, usual_duration)
        } else {
            usual_duration
        };
        let (vcpu, memory, cpu_busy) =
            (assumed.vcpu(workload), assumed.memory(workload), assumed.cpu_busy(workload));

        let running = duration.0 + fixed_idle(workload).0;
        let sandboxes = peak(workload, sessions, running, &mut assumed);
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
            assumptions: assumed.finish(workload),
            summary: OnceCell::new(),
            creations: RefCell::default(),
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
    fn typical(&self) -> Option<(u64, Seconds)> {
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
                Some(peak(self.workload, sessions, duration.0 + idle.0, &mut Assumed::default()))
            }
            None => self.occupancy.iter().map(|month| month.peak(idle.millis())).max(),
        };
        with_idle.unwrap_or(0).max(self.peak.sandboxes)
    }

    /// Creations needed within `window`: what the trace shows, what keeps a stated peak busy, or twice the average.
    /// Each counts as `weight`.
    pub fn creations_within(&self, window: Seconds, idle: Seconds, weight: Decimal) -> Decimal {
        // Most configurations ask the same few questions.
        let question = (window.0.bits(), idle.0.bits(), weight.bits());
        let known = self.creations.borrow().iter().find(|(asked, _)| *asked == question).map(|known| known.1);
        known.unwrap_or_else(|| {
            let count = self.count_creations(window, idle).times(weight).round_dp(6);
            self.creations.borrow_mut().push((question, count));
            count
        })
    }

    #[inline(never)]
    fn count_creations(&self, window: Seconds, idle: Seconds) -> Decimal {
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

    fn hours(&self) -> Number {
        Number((self.work().0 / dec!(3600)).round_dp(2).normalize())
    }

    /// The work in one line.
    pub fn summary(&self) -> &str {
        self.summary.get_or_init(|| self.summarise())
    }

    fn summarise(&self) -> String {
        let what = match self.typical().zip(self.groups.first()) {
            None => format!(
                "{} sessions and {} hours in {}",
                grouped(self.sessions()),
                self.hours(),
                self.month.as_deref().unwrap_or_default()
            ),
            Some(((sessions, duration), group)) => {
                let always_on = self.workload.always_on.filter(|&count| count > 0);
                let words = [
                    (sessions > 0 || always_on.is_none())
                        .then(|| format!("{} sessions a month of {duration}", grouped(sessions))),
                    always_on.map(|count| format!("{} always on", grouped(count))),
                    Some(format!("{} vCPU, {}, {} busy", Number(group.vcpu), group.memory, self.cpu_busy)),
                ];
                words.into_iter().flatten().collect::<Vec<_>>().join(", ")
            }
        };
        let gpu = self
            .workload
            .gpu
            .as_ref()
            .map(|gpu| format!(", {} × {gpu} GPU", self.workload.gpu_count.unwrap_or(1)));
        format!("{what}{}, {} at peak", gpu.unwrap_or_default(), grouped(self.peak.sandboxes))
    }

    pub fn load(&self) -> Load {
        Load {
            month: self.month.clone(),
            sessions: self.sessions(),
            hours: self.hours(),
            peak_concurrency: self.peak.sandboxes,
            peak_starts: self
                .starts
                .as_ref()
                .map(|starts| (starts.most_within(1_000), starts.most_within(60_000))),
            longest: self.longest,
            summary: self.summary().to_owned(),
        }
    }
}

/// Idle time that does not depend on the provider.
fn fixed_idle(workload: &Workload) -> Seconds {
    match workload.idle {
        Some(Idle::For(time)) => time,
        _ => Seconds::default(),
    }
}

fn peak(workload: &Workload, sessions: u64, running: Decimal, assumed: &mut Assumed) -> u64 {
    let always_on = workload.always_on.unwrap_or(0);
    let average = |month: Decimal| Decimal::from(sessions) * running / month;
    let whole = |count: Decimal| count.ceil().to_u64().unwrap_or(u64::MAX).min(sessions);
    let least = whole(average(LONGEST_MONTH)) + always_on;
    match workload.concurrency {
        Some(stated) if stated >= least => stated,
        Some(stated) => {
            let (least_text, stated) = (grouped(least), grouped(stated));
            assumed.note(
                "concurrency",
                format!("{least_text}, since this much work does not fit in the {stated} stated"),
            );
            least
        }
        None => {
            let usual = whole(average(Seconds::MONTH.0) * Decimal::TWO).max(ASSUMED_PEAK.min(sessions));
            assumed.or("concurrency", None, usual.max(workload.burst.size.unwrap_or(0)) + always_on)
        }
    }
}
