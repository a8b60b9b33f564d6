//! Turns real sessions into a month of work: each calendar month in UTC, or all of them scaled to one.

use std::{collections::BTreeMap, ops::Range, rc::Rc};

use chrono::Datelike;
use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_catalog::{
    document::Problem,
    interrupt::checkpoint,
    units::{Memory, Seconds, Share},
};

use super::{
    Assumed, Basis, Defaults, Demand, Group, Known, Peak,
    classes::{Asked, Classes, MOST_CLASSES, VCPU, classify},
    fixed_idle,
    period::{DAY_MILLIS, Period, day_of, falls_in, month_around},
    placements::Placements,
    stretch::Busy,
    timeline::Timeline,
};
use crate::{
    library::Knowledge,
    query::{Query, Workload},
    speed::{Scale, Speeds, WorkSize},
    trace::{Coverage, Given, Session, Trace},
};

/// Every month is priced by itself, so a trace of many years has fewer classes of sizes.
const MOST_CLASSES_IN_ALL_MONTHS: i64 = 5_000;

/// The part of a trace that a demand stands for.
#[derive(Clone, Debug)]
pub(crate) struct Replay {
    pub timeline: Timeline,
    /// In milliseconds since 1970.
    pub span: Range<i64>,
    /// How many days of the trace it holds.
    pub days: u32,
    /// It is a calendar month that the trace covers only part of.
    pub is_partial: bool,
    /// It is some of a month's sessions, and bears none of what is held all month. Its timeline is empty.
    pub is_slice: bool,
    /// Sessions of the user's file that are in no month.
    pub left_out: u64,
}

/// A user's sessions, with what they leave out taken from the workload or assumed.
pub(crate) struct Replayer<'s, 'a> {
    pub sessions: &'s [Session],
    workload: &'a Workload,
    usual: Usual,
    classes: Classes,
    cpu_busy: Share,
    known: Known,
    assumed: Vec<Assumed>,
    speeds: Option<Rc<Speeds<'a>>>,
    left_out: u64,
    /// The first start, the last start and the last end, in milliseconds.
    reach: [i64; 3],
}

impl<'a> Demand<'a> {
    /// A trace's month with `volume` times the sessions and `peak` times as many at once, beside another workload.
    pub fn grown<'w>(&self, workload: &'w Workload, volume: Decimal, peak: Decimal) -> Demand<'w>
    where
        'a: 'w,
    {
        let times = |amount: Decimal| amount.saturating_mul(peak);
        let Peak { sandboxes, vcpu, memory, gpus } = self.peak;
        let grown = |replay: &Replay| Replay { timeline: replay.timeline.times(peak), ..replay.clone() };
        Demand {
            workload,
            month: None,
            groups: self
                .groups
                .iter()
                .map(|group| Group { runs: group.runs.times(volume), ..*group })
                .collect(),
            placements: self.placements.clone(),
            peak: Peak {
                sandboxes: super::whole(times(sandboxes.into())),
                vcpu: times(vcpu),
                memory: times(memory),
                gpus: times(gpus),
            },
            longest: self.longest,
            longest_pause: self.longest_pause,
            cpu_busy: self.cpu_busy,
            known: self.known,
            replay: self.replay.as_ref().map(grown),
            calendar_months: Vec::new(),
            assumed: Vec::new(),
            speeds: self.speeds.clone(),
            scale: self.scale,
            stretched: self.stretched.iter().map(|other| other.grown(workload, volume, peak)).collect(),
        }
    }
}

/// The size that most of the work has, as far as the sessions or the workload give it.
fn main_size(sessions: &[Session], workload: &Workload) -> WorkSize {
    let mut time = BTreeMap::<_, u128>::new();
    for session in sessions {
        *time.entry((session.micro_vcpus.get(), session.memory_bytes.get())).or_default() +=
            u128::from(session.millis);
    }
    let (vcpus, memory) = time.into_iter().max_by_key(|&(_, time)| time).unwrap_or_default().0;
    WorkSize {
        vcpu: vcpus.map(vcpus_of).or(workload.vcpu.map(|vcpu| vcpu.0)),
        memory: memory.map(|bytes| Memory(bytes.into())).or(workload.memory),
    }
}

fn vcpus_of(micro_vcpus: u64) -> Decimal {
    Decimal::from(micro_vcpus) / Decimal::from(VCPU)
}

/// The size of a session that gives none.
struct Usual {
    micro_vcpus: u64,
    memory: u64,
    disk: Option<u64>,
    placements: Placements,
}

impl Usual {
    fn size_of(&self, session: &Session) -> Asked {
        Asked {
            micro_vcpus: session.micro_vcpus.get().unwrap_or(self.micro_vcpus),
            memory: session.memory_bytes.get().unwrap_or(self.memory),
            disk: session.disk_bytes.get().or(self.disk).into(),
            gpus: self.placements.gpus_of(session),
            placement: self.placements.position_of(session),
        }
    }
}

impl<'s, 'a> Replayer<'s, 'a> {
    /// `sessions` are the trace's, perhaps changed. `query` is from [`query_for`](super::query_for).
    pub fn new(
        trace: &Trace,
        sessions: &'s [Session],
        query: &'a Query,
        knowledge: Knowledge<'a>,
    ) -> Result<Self, Problem> {
        let workload = &query.workload;
        let size = workload.job.as_ref().map(|_| main_size(sessions, workload));
        let basis = Basis::of(query, knowledge, size.unwrap_or_default());
        if sessions.is_empty() {
            return Err(Problem::new("the trace holds no sessions"));
        }
        for (field, count, what) in [
            ("workload.always_on", workload.always_on, "put those sandboxes in the trace as rows"),
            ("workload.resumes", workload.resumes, "rows with one sandbox_id are one sandbox that resumes"),
        ] {
            if count.is_some_and(|count| count > 0) {
                return Err(Problem::new(format!("this cannot be added to a trace; {what}")).under(field));
            }
        }
        let [vcpu, memory, disk, cpu, idle, egress, peak, kept] = Coverage::of(sessions, |one| {
            let Session { micro_vcpus, memory_bytes, disk_bytes, cpu_millis, idle_millis, .. } = *one;
            let rest = [one.egress_bytes, one.peak_memory_bytes, one.kept_millis];
            [micro_vcpus, memory_bytes, disk_bytes, cpu_millis, idle_millis, rest[0], rest[1], rest[2]]
                .map(Given::is_some)
        });
        let mut defaults = Defaults::default();
        let whole = |amount: Decimal| amount.ceil().to_u64().unwrap_or(u64::MAX);
        let usual = Usual {
            micro_vcpus: if vcpu.is_whole() {
                0
            } else {
                whole(defaults.vcpu(workload, basis.usual_size) * Decimal::from(VCPU))
            },
            memory: if memory.is_whole() { 0 } else { whole(defaults.memory(workload, basis.usual_size).0) },
            disk: workload.disk.map(|disk| whole(disk.0)),
            placements: Placements::of(trace, sessions, query),
        };
        let cpu_busy = if cpu.is_whole() { Share::default() } else { defaults.cpu_busy(workload) };

        let reach = sessions.iter().fold([i64::MAX, i64::MIN, i64::MIN], |[first, last, end], session| {
            [first.min(session.start), last.max(session.start), end.max(session.record_end())]
        });
        let months = (reach[2] - reach[0]) / (30 * DAY_MILLIS) + 1;
        let most = MOST_CLASSES.min((MOST_CLASSES_IN_ALL_MONTHS / months) as usize);
        let classes = classify(sessions.iter().map(|session| usual.size_of(session)), most)?;

        let is_other_length = |time: Seconds| sessions.iter().any(|one| one.work_millis() != time.millis());
        if workload.sessions.or(workload.concurrency).is_some()
            || workload.duration.is_some_and(is_other_length)
        {
            defaults.0.push(Assumed::TraceReplacesSessions);
        }
        let replaced = [
            ("vcpu", vcpu, workload.vcpu.is_some()),
            ("memory", memory, workload.memory.is_some()),
            ("disk", disk, workload.disk.is_some()),
            ("cpu_busy", cpu, workload.cpu_busy.is_some()),
            ("idle", idle, workload.idle.is_some()),
            ("egress", egress, workload.egress.is_some()),
            ("memory_used", peak, workload.memory_used.is_some()),
        ];
        let replaced = replaced.into_iter().filter(|&(_, column, is_stated)| is_stated && column.is_whole());
        defaults.0.extend(replaced.map(|(field, ..)| Assumed::TraceReplaces(field)));
        defaults.0.extend(
            (!usual.placements.follows_regions && !trace.regions.is_empty())
                .then_some(Assumed::QueryReplacesRegions),
        );
        defaults.0.extend((!classes.are_exact).then_some(Assumed::SizeClasses(classes.count)));
        let is_kept = workload.is_kept() || kept.is_any();
        let mut assumed = defaults.finish(workload, is_kept);
        assumed.retain(|default| match default {
            Assumed::DefaultDisk | Assumed::KeptDisk => !disk.is_whole(),
            Assumed::NoIdling => !idle.is_any(),
            Assumed::NoEgress => !egress.is_any(),
            _ => true,
        });
        let known = Known {
            idle: workload.idle.filter(|_| !idle.is_whole()),
            has_own_idle: idle.is_any(),
            has_egress: workload.egress.is_some() || egress.is_any(),
            has_memory_used: workload.memory_used.is_some() || peak.is_whole(),
            has_peak_memory: peak.is_any(),
            is_kept,
        };
        let left_out = trace.notes.left_out.iter().map(|some| some.count).sum();
        let speeds = basis.into_speeds(|timed_at| {
            sessions.iter().map(|session| usual.size_of(session)).all(|size| {
                let memory = Some(Memory(size.memory.into()));
                timed_at.suits(WorkSize { vcpu: Some(vcpus_of(size.micro_vcpus)), memory })
            })
        });
        Ok(Self { sessions, workload, usual, classes, cpu_busy, known, assumed, speeds, left_out, reach })
    }

    /// The class of each session's size.
    pub fn classes(&self) -> &[u32] {
        &self.classes.of_sessions
    }

    /// Each calendar month as it was. A session that crosses midnight at the end of one is split there.
    pub fn calendar_months(&self) -> Vec<Demand<'a>> {
        let mut months: BTreeMap<i64, Period> = BTreeMap::new();
        let idle = fixed_idle(self.workload).millis();
        for (session, &class) in self.sessions.iter().zip(self.classes()) {
            checkpoint();
            let mut moment = session.start;
            while moment == session.start || moment < session.record_end() {
                let known = months.range(..=moment).next_back().map(|(_, month)| month.span.clone());
                let span =
                    known.filter(|span| span.contains(&moment)).unwrap_or_else(|| month_around(moment));
                moment = span.end;
                let month = months.entry(span.start).or_insert_with(|| self.new_period(span, true));
                month.add(session, self.usual.size_of(session), class, idle);
            }
        }
        months.into_values().map(|month| self.as_it_was(month)).collect()
    }

    /// The calendar month between these moments.
    pub fn month(&self, span: &Range<i64>) -> Demand<'a> {
        self.as_it_was(self.period(span))
    }

    /// The same, as if the days that the trace holds of it had gone on all month. Its peaks are as they were.
    pub fn month_at_its_pace(&self, span: &Range<i64>) -> Demand<'a> {
        let (days, _) = self.days_covered(span);
        let scale = Decimal::from((span.end - span.start) / DAY_MILLIS) / Decimal::from(days.max(1));
        self.demand(self.period(span), None, scale.round_dp(6), (days, false), false)
    }

    /// The use between two moments, for each label that `label_of` gives to the position of a session.
    pub fn slices(&self, span: &Range<i64>, label_of: impl Fn(usize) -> u32) -> Vec<(u32, Demand<'a>)> {
        let slice = |(label, period)| (label, self.demand(period, None, Decimal::ONE, (0, true), true));
        self.sorted(span, false, label_of).into_iter().map(slice).collect()
    }

    /// The whole trace as one month. If it covers a calendar month from end to end, its months are billed instead.
    pub fn as_one_month(&self) -> Demand<'a> {
        let [first, last, end] = self.reach;
        // A week of office hours spans six days and a bit, and its last session may run a little past the seventh.
        let days = ((last - first) / DAY_MILLIS + 1).max((end - first + DAY_MILLIS / 2) / DAY_MILLIS);
        let scale = (Seconds::MONTH.0 / (Seconds::DAY.0 * Decimal::from(days))).round_dp(6);
        let days = u32::try_from(days).unwrap_or(u32::MAX);

        let mut demand = self.demand(self.period(&(first..i64::MAX)), None, scale, (days, false), false);
        let mut months =
            std::iter::successors(Some(month_around(first)), |month| Some(month_around(month.end)))
                .take_while(|month| month.start <= last);
        if months.any(|month| !self.days_covered(&month).1) {
            demand.calendar_months = self.calendar_months();
            demand.assumed.push(Assumed::DearestMonth { of: demand.calendar_months.len() });
        } else {
            demand.assumed.push(Assumed::ScaledTrace { days, scale });
        }
        demand
    }

    /// The last calendar month that it covers from end to end, or else all of it scaled to a month.
    pub fn latest_month(&self) -> Demand<'a> {
        let [first, last, _] = self.reach;
        let months =
            std::iter::successors(Some(month_around(last)), |month| Some(month_around(month.start - 1)));
        let is_whole = |month: &Range<i64>| {
            !self.days_covered(month).1 && self.sessions.iter().any(|one| month.contains(&one.start))
        };
        match months.take_while(|month| month.end > first).find(is_whole) {
            Some(month) => self.month(&month),
            None => self.as_one_month(),
        }
    }

    /// How many days of a month the trace reaches, and whether that is not all of them.
    fn days_covered(&self, &Range { start, end }: &Range<i64>) -> (u32, bool) {
        let [first, last, last_end] = self.reach;
        let day = |moment: i64| moment.div_euclid(DAY_MILLIS);
        let days = day(last.max(last_end - 1).min(end - 1)) - day(first.max(start)) + 1;
        (u32::try_from(days).unwrap_or(0), days < (end - start) / DAY_MILLIS)
    }

    fn new_period(&self, span: Range<i64>, has_timeline: bool) -> Period {
        let busy =
            self.speeds.as_ref().map(|_| Busy::new(Decimal::ONE, self.cpu_busy, self.workload.job_share));
        Period::new(span, has_timeline, busy)
    }

    fn sorted(
        &self,
        span: &Range<i64>,
        has_timeline: bool,
        label_of: impl Fn(usize) -> u32,
    ) -> BTreeMap<u32, Period> {
        let (mut periods, idle) = (BTreeMap::new(), fixed_idle(self.workload).millis());
        for (position, session) in self.sessions.iter().enumerate().filter(|(_, one)| falls_in(one, span)) {
            checkpoint();
            let period = periods
                .entry(label_of(position))
                .or_insert_with(|| self.new_period(span.clone(), has_timeline));
            period.add(session, self.usual.size_of(session), self.classes()[position], idle);
        }
        periods
    }

    fn period(&self, span: &Range<i64>) -> Period {
        let only = self.sorted(span, true, |_| 0).into_values().next();
        only.unwrap_or_else(|| self.new_period(span.clone(), true))
    }

    fn as_it_was(&self, month: Period) -> Demand<'a> {
        let (day, covered) = (day_of(month.span.start), self.days_covered(&month.span));
        let name = format!("{}-{:02}", day.year(), day.month());
        self.demand(month, Some(name), Decimal::ONE, covered, false)
    }

    fn demand(
        &self,
        period: Period,
        month: Option<String>,
        scale: Decimal,
        (days, is_partial): (u32, bool),
        is_slice: bool,
    ) -> Demand<'a> {
        let (span, [longest, longest_pause]) =
            (period.span.clone(), [period.longest, period.longest_kept].map(Seconds::from_millis));
        let (groups, timeline) = period.into_groups(scale);
        let peak_of = |held: fn(&Group) -> Decimal| timeline.peak(groups.iter().map(held));
        let peak = Peak {
            sandboxes: peak_of(|_| Decimal::ONE).to_u64().unwrap_or(u64::MAX),
            vcpu: peak_of(|group| group.vcpu),
            memory: peak_of(|group| group.memory.0),
            gpus: if self.workload.gpu.is_some() { peak_of(|group| group.gpus) } else { Decimal::ZERO },
        };
        let demand = Demand {
            workload: self.workload,
            month,
            groups,
            placements: self.usual.placements.all.clone(),
            peak,
            longest,
            longest_pause,
            cpu_busy: self.cpu_busy,
            known: self.known,
            replay: Some(Replay { timeline, span, days, is_partial, is_slice, left_out: self.left_out }),
            calendar_months: Vec::new(),
            assumed: self.assumed.clone(),
            speeds: None,
            scale: Scale::NONE,
            stretched: Vec::new(),
        };
        demand.with_speeds(self.speeds.clone().filter(|_| !is_slice))
    }
}
