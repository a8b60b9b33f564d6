//! The parts of a trace's sessions that fall between two moments.

use std::ops::Range;

use chrono::{DateTime, Datelike, Months, NaiveDate};
use indexmap::IndexMap;
use rust_decimal::Decimal;
use sanderling_catalog::units::{Bytes, Memory};

use super::{
    Afterwards, Group, Run, Runs,
    classes::Asked,
    stretch::Busy,
    timeline::{Change, Stop, Timeline},
};
use crate::trace::Session;

pub(crate) const DAY_MILLIS: i64 = 86_400_000;

/// The sessions of one class of sizes.
struct Members {
    first: Asked,
    runs: Vec<Run>,
    /// Their weights, and those times their vCPUs, memory and disk.
    sums: [u128; 4],
}

pub(super) struct Period {
    /// In milliseconds since 1970.
    pub span: Range<i64>,
    classes: IndexMap<u32, Members>,
    /// `None` where only the metered use is wanted, since sorting these is most of the work.
    moments: Option<(Vec<Change>, Vec<i64>)>,
    /// Set where the sessions may be stretched.
    busy: Option<Busy>,
    stops: Vec<Stop>,
    pub longest: u64,
    pub longest_kept: u64,
}

impl Period {
    pub fn new(span: Range<i64>, has_timeline: bool, busy: Option<Busy>) -> Self {
        let moments = has_timeline.then(Default::default);
        Self { span, classes: IndexMap::new(), moments, busy, stops: Vec::new(), longest: 0, longest_kept: 0 }
    }

    /// Takes a session that [`falls_in`] it. `idle` is for one that has none of its own.
    pub fn add(&mut self, session: &Session, size: Asked, class: u32, idle: u64) {
        let (Range { start, end }, since) = (self.span.clone(), |moment: i64| moment.abs_diff(session.start));
        let is_only_kept = session.resumes && session.millis == 0;
        let own_idle =
            session.idle_millis.get().or(is_only_kept.then_some(0)).map(|idle| idle.min(session.millis));
        let run = Run {
            work: session.millis - own_idle.unwrap_or(0),
            idle: own_idle.into(),
            kept: session.kept_millis,
            cpu_millis: session.cpu_millis,
            // No sandbox runs in no memory, so a zero was not measured.
            peak_memory: session.peak_memory_bytes.get().filter(|&peak| peak > 0).into(),
            egress: session.egress_bytes,
            resumes: session.resumes,
            part: since(start.max(session.start))..if session.record_end() <= end {
                u64::MAX
            } else {
                since(end)
            },
        };
        let entry = self.classes.entry(class);
        let group = entry.index() as u32;
        let members = entry.or_insert_with(|| Members { first: size, runs: Vec::new(), sums: [0; 4] });
        let amounts = [1, size.micro_vcpus, size.memory, size.disk.get().unwrap_or(0)];
        for (sum, amount) in members.sums.iter_mut().zip(amounts) {
            *sum += run.weight() * u128::from(amount);
        }

        let (stop, _) = run.stop_and_kept(Afterwards { idle, ..Afterwards::NOTHING });
        if let Some((changes, creations)) = &mut self.moments
            && (run.begins() || stop > run.part.start)
        {
            let change = |elapsed, starts| Change {
                moment: session.start.saturating_add_unsigned(elapsed),
                starts,
                group,
            };
            let stop = change(stop.clamp(1, run.part.end), false);
            changes.extend([change(run.part.start, true), stop]);
            self.stops.extend(self.busy.map(|busy| {
                let all = u128::from(busy.with_micro_vcpus(size.micro_vcpus).of(&run));
                let in_period = all * u128::from(run.within(0..run.work)) / u128::from(run.work.max(1));
                (stop.moment, in_period as u64)
            }));
            creations.extend((run.begins() && !run.resumes).then_some(session.start));
            self.longest = self.longest.max(session.millis);
        }
        self.longest_kept = self.longest_kept.max(session.kept_millis.get().unwrap_or(0));
        members.runs.push(run);
    }

    /// A class of several sizes is priced at their mean over time, which is exact wherever the price is proportional.
    pub fn into_groups(self, scale: Decimal) -> (Vec<Group>, Timeline) {
        let group = |Members { first, runs, sums: [weight, vcpus, memory, disk] }| Group {
            vcpu: Decimal::from_i128_with_scale(vcpus.div_ceil(weight) as i128, 6).normalize(),
            memory: Memory(memory.div_ceil(weight).into()),
            disk: first.disk.get().map(|_| Bytes(disk.div_ceil(weight).into())),
            gpus: first.gpus.into(),
            placement: first.placement.into(),
            runs: Runs::each(runs, scale),
        };
        let (changes, creations) = self.moments.unwrap_or_default();
        (self.classes.into_values().map(group).collect(), Timeline::new(changes, creations, self.stops))
    }
}

pub(crate) fn falls_in(session: &Session, span: &Range<i64>) -> bool {
    span.contains(&session.start) || (session.start < span.start && session.record_end() > span.start)
}

pub(crate) fn day_of(moment: i64) -> NaiveDate {
    DateTime::from_timestamp_millis(moment).unwrap_or_default().date_naive()
}

/// When its calendar month begins and ends, in UTC.
pub(super) fn month_around(moment: i64) -> Range<i64> {
    let midnight = |day| sanderling_catalog::midnight(day).timestamp_millis();
    let first = day_of(moment).with_day(1);
    let span =
        first.and_then(|first| Some(midnight(first)..midnight(first.checked_add_months(Months::new(1))?)));
    span.filter(|span| span.contains(&moment)).unwrap_or(moment..i64::MAX)
}
