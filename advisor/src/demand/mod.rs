//! One month of work in the form that bills and checks need, from a workload or from a trace.

mod classes;
mod period;
mod placements;
mod runs;
mod stretch;
mod timeline;
mod trace;
mod workload;

use std::{ops::Range, rc::Rc};

use chrono::NaiveDate;
pub(crate) use period::{DAY_MILLIS, day_of, falls_in};
pub(crate) use placements::{Placement, query_for};
pub(crate) use runs::{Afterwards, Run, Runs};
use rust_decimal::{Decimal, dec, prelude::ToPrimitive};
use sanderling_catalog::{
    Catalog, Class,
    document::Problem,
    units::{Bytes, GIB, Memory, Number, Seconds, Share},
};
pub(crate) use trace::{Replay, Replayer};

use crate::{
    library::Knowledge,
    query::{Idle, Query, Workload},
    speed::{Cohort, JobSize, Reference, Scale, Speeds, WorkSize},
    trace::Trace,
};

/// Sessions of one size.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub vcpu: Decimal,
    pub memory: Memory,
    pub disk: Option<Bytes>,
    pub gpus: Decimal,
    /// Its position in the demand's placements, if there are any.
    pub placement: usize,
    pub runs: Runs,
}

/// What is running at the busiest moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Peak {
    pub sandboxes: u64,
    pub vcpu: Decimal,
    pub memory: Decimal,
    pub gpus: Decimal,
}

/// What the workload and the trace say between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known {
    /// For the sessions that have no idle time of their own, if there are any.
    pub idle: Option<Idle>,
    pub has_own_idle: bool,
    pub has_egress: bool,
    /// Of every session.
    pub has_memory_used: bool,
    /// Of any session.
    pub has_peak_memory: bool,
    /// Something speaks of sandboxes that are paused or stopped.
    pub is_kept: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Demand<'a> {
    pub workload: &'a Workload,
    /// The calendar month of a trace.
    pub month: Option<String>,
    pub groups: Vec<Group>,
    /// A trace's GPU models and regions, the main one first. Empty for a workload.
    pub placements: Vec<Placement>,
    pub peak: Peak,
    /// The longest turn, and the longest time between two.
    pub longest: Seconds,
    pub longest_pause: Seconds,
    pub cpu_busy: Share,
    pub known: Known,
    /// Set if the work is that of a trace.
    pub replay: Option<Replay>,
    /// The months of a long trace. The dearest is billed in place of this one, which has the peaks of them all.
    pub calendar_months: Vec<Demand<'a>>,
    pub assumed: Vec<Assumed>,
    /// Set if the work is priced by the speed of a job.
    pub speeds: Option<Rc<Speeds<'a>>>,
    /// How it differs from the work as stated.
    pub scale: Scale,
    /// The same work at each other scale that `speeds` can give.
    stretched: Vec<Demand<'a>>,
}

/// Kept state of unstated size is not free.
pub(crate) const ASSUMED_KEPT_DISK: Bytes = Bytes(GIB);
/// This many sandboxes at once is an ordinary need, which any provider is taken to meet unless it says otherwise.
pub(crate) const ORDINARY_PEAK: u64 = 20;

/// A default that was used because the query did not say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Assumed {
    Sessions(u64),
    Duration(Seconds),
    Vcpu(Number),
    Memory(Memory),
    CpuBusy(Share),
    JobShare,
    Concurrency(u64),
    /// The work does not fit in the stated concurrency.
    MoreConcurrency {
        stated: u64,
        least: u64,
    },
    DefaultDisk,
    KeptDisk,
    NoIdling,
    OneCall,
    NoEgress,
    TraceReplacesSessions,
    /// The key of the workload that a column overrules.
    TraceReplaces(&'static str),
    QueryReplacesRegions,
    SizeClasses(usize),
    DearestMonth {
        of: usize,
    },
    ScaledTrace {
        days: u32,
        scale: Decimal,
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

    fn vcpu(&mut self, workload: &Workload, (usual, _): UsualSize) -> Decimal {
        self.or(workload.vcpu, Number(usual), Assumed::Vcpu).0
    }

    fn memory(&mut self, workload: &Workload, (_, usual): UsualSize) -> Memory {
        self.or(workload.memory, usual.max(workload.memory_used.unwrap_or_default()), Assumed::Memory)
    }

    fn cpu_busy(&mut self, workload: &Workload) -> Share {
        let usual = dec!(0.25).min(workload.job_share.map_or(Decimal::ONE, |share| share.0));
        self.or(workload.cpu_busy, Share(usual), Assumed::CpuBusy)
    }

    /// Adds the defaults that need no number of their own.
    fn finish(mut self, workload: &Workload, is_kept: bool) -> Vec<Assumed> {
        let rest = [
            (workload.job.is_some() && workload.job_share.is_none(), Assumed::JobShare),
            (workload.disk.is_none(), Assumed::DefaultDisk),
            (is_kept && workload.disk_used.or(workload.disk).is_none(), Assumed::KeptDisk),
            (workload.idle.is_none() && !is_kept, Assumed::NoIdling),
            (workload.calls.is_none(), Assumed::OneCall),
            (workload.egress.is_none(), Assumed::NoEgress),
        ];
        self.0.extend(rest.into_iter().filter_map(|(is_used, assumed)| is_used.then_some(assumed)));
        self.0
    }
}

/// The vCPUs and memory of a session that gives none.
pub(crate) type UsualSize = (Decimal, Memory);

/// What a demand takes from the library.
struct Basis<'a> {
    usual_size: UsualSize,
    job: Option<(Cohort<'a>, Reference<'a>)>,
}

impl<'a> Basis<'a> {
    /// The query is valid, and `size` is that of most of its work. Work like a job is of the job's size by default.
    fn of(query: &Query, knowledge: Knowledge<'a>, size: WorkSize) -> Self {
        let job = knowledge.job(query, size).and_then(Result::ok);
        let of_job =
            job.as_ref().map(|(cohort, _)| cohort).filter(|own| own.has_provider && own.size.suits(size));
        let usual = || usual_size(class_asked_about(query, knowledge.catalog()));
        Self { usual_size: of_job.map_or_else(usual, |own| (own.size.vcpu.0, own.size.memory)), job }
    }

    /// `is_same_size` says whether all the work is of the size that it is given.
    fn into_speeds(self, is_same_size: impl FnOnce(JobSize) -> bool) -> Option<Rc<Speeds<'a>>> {
        let (cohort, reference) = self.job?;
        Some(Rc::new(Speeds { is_same_size: is_same_size(cohort.size), cohort, reference, is_rough: false }))
    }
}

pub(crate) fn usual_size(class: Class) -> UsualSize {
    match class {
        Class::Sandbox | Class::Machine | Class::SelfRun => (Decimal::TWO, Memory(GIB * dec!(4))),
        Class::Interpreter => (Decimal::ONE, Memory(GIB)),
        Class::Isolate => (Decimal::ONE, Memory(GIB / dec!(8))),
    }
}

/// The class whose size is assumed: the smallest that the query asks for, or else the largest of the offerings named.
fn class_asked_about(query: &Query, catalog: &Catalog) -> Class {
    let memory = |class: &Class| usual_size(*class).1;
    let named =
        query.include.iter().filter_map(|id| catalog.offering(id).ok()).map(|offering| offering.class);
    query
        .require
        .class
        .iter()
        .copied()
        .min_by_key(memory)
        .or(named.max_by_key(memory))
        .unwrap_or(Class::Sandbox)
}

impl<'a> Demand<'a> {
    /// One month that stands for the workload or the trace.
    pub fn one_month(
        query: &'a Query,
        knowledge: Knowledge<'a>,
        trace: Option<&Trace>,
    ) -> Result<Self, Problem> {
        Ok(match trace {
            None => Self::of(query, knowledge),
            Some(trace) => Replayer::new(trace, &trace.sessions, query, knowledge)?.as_one_month(),
        })
    }

    /// The workload's month, or each calendar month of the trace. Never empty.
    pub fn each_month(
        query: &'a Query,
        knowledge: Knowledge<'a>,
        trace: Option<&Trace>,
    ) -> Result<Vec<Self>, Problem> {
        Ok(match trace {
            None => vec![Self::of(query, knowledge)],
            Some(trace) => Replayer::new(trace, &trace.sessions, query, knowledge)?.calendar_months(),
        })
    }

    /// The moments between which a trace's month lies. Empty for a workload.
    pub fn span(&self) -> Range<i64> {
        self.replay.as_ref().map_or(0..0, |replay| replay.span.clone())
    }

    /// How many days of a trace it holds.
    pub fn days(&self) -> u32 {
        self.replay.as_ref().map_or(0, |replay| replay.days)
    }

    /// Of a trace's calendar month.
    pub fn last_day(&self) -> Option<NaiveDate> {
        self.month.as_ref().map(|_| day_of(self.span().end - 1))
    }

    /// The sum of something over the groups.
    pub fn sum(&self, of: impl Fn(&Runs) -> Decimal) -> Decimal {
        self.groups.iter().map(|group| of(&group.runs)).fold(Decimal::ZERO, Decimal::saturating_add)
    }

    /// Sandboxes that are created.
    pub fn sessions(&self) -> u64 {
        whole(self.sum(Runs::creations).round())
    }

    /// Creations and resumes.
    pub fn turns(&self) -> u64 {
        whole(self.sum(Runs::turns).round())
    }

    pub fn work(&self) -> Seconds {
        Seconds(self.sum(|runs| runs.work().0))
    }

    /// The work, and the idle time that a trace records.
    pub fn running(&self) -> Seconds {
        Seconds(self.work().0.saturating_add(self.sum(|runs| runs.own_idle().0)))
    }

    /// The sandboxes that are paused or stopped at any moment, counting each pause for at most so long.
    pub fn kept_at_once(&self, after: Afterwards, longest: Seconds) -> Decimal {
        let retained = Decimal::from(self.workload.retained.unwrap_or(0));
        (self.sum(|runs| runs.kept(after, longest).0) / Seconds::MONTH.0).saturating_add(retained)
    }

    /// A workload's sessions and their length, without those that are always on. `None` for a trace.
    pub fn typical(&self) -> Option<(u64, Seconds)> {
        let runs = &self.groups.first().filter(|_| self.replay.is_none())?.runs;
        Some((
            whole(runs.creations()),
            Seconds(runs.work().0.checked_div(runs.creations()).unwrap_or_default().normalize()),
        ))
    }

    /// `None` if there are no sessions, apart from those that are always on.
    pub fn mean_session(&self) -> Option<Seconds> {
        match self.typical() {
            Some((sessions, duration)) => (sessions > 0).then_some(duration),
            None => self.work().0.checked_div(self.sessions().into()).map(|mean| Seconds(mean.round_dp(3))),
        }
    }

    /// Sandboxes at the peak, when each is left running for `idle`. Only `idle: auto` is not in the peak already.
    pub fn peak_when_idling(&self, idle: Seconds) -> u64 {
        match &self.replay {
            _ if self.known.idle != Some(Idle::Auto) => self.peak.sandboxes,
            Some(replay) => replay.timeline.peak_when_idling(idle.millis()),
            None => {
                let idling = whole(self.idling_for(idle).0 / Seconds::MONTH.0);
                self.peak.sandboxes.saturating_add(idling).min(self.sessions().max(self.peak.sandboxes))
            }
        }
    }

    /// The time that sandboxes run beyond their work, when each with no idle time of its own is left for `idle`.
    pub fn idling_for(&self, idle: Seconds) -> Seconds {
        Seconds(self.sum(|runs| runs.running(idle)) - self.work().0)
    }

    /// The creations within `window` at the month's average pace.
    pub fn creations_within(&self, window: Seconds) -> Decimal {
        Decimal::from(self.sessions()).saturating_mul(window.0) / Seconds::MONTH.0
    }
}

/// Rounded up.
fn whole(count: Decimal) -> u64 {
    count.ceil().to_u64().unwrap_or(u64::MAX)
}

/// Idle time that does not depend on the provider.
fn fixed_idle(workload: &Workload) -> Seconds {
    match workload.idle {
        Some(Idle::For(time)) => time,
        _ => Seconds::default(),
    }
}
