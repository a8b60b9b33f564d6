//! Turns real sessions into one [`Demand`] for each calendar month, in UTC.

use std::collections::BTreeMap;

use chrono::{DateTime, Datelike, Months, NaiveTime};
use indexmap::IndexMap;
use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_catalog::{
    document::Problem,
    units::{Bytes, Memory, Seconds},
};

use super::{Assumed, Defaults, Demand, Group, Occupancy, Peak, Run, Runs, Starts, Stated, fixed_idle};
use crate::{
    query::{Idle, Workload},
    session::Session,
};

type Size = (Decimal, Decimal, Option<Decimal>);

#[derive(Default)]
struct Month {
    end: i64,
    runs: IndexMap<Size, Vec<Run>>,
    starts: Vec<i64>,
    /// A moment, whether a sandbox starts or stops then, and the position of its size in `runs`.
    changes: Vec<(i64, bool, u32)>,
    longest: u64,
}

impl<'a> Demand<'a> {
    /// The workload's month, or each month of the trace. Never empty.
    pub fn months(workload: &'a Workload, trace: Option<&[Session]>) -> Result<Vec<Self>, Problem> {
        match trace {
            None => Ok(vec![Self::from_workload(workload)]),
            Some([]) => Err(Problem::new("the trace holds no sessions")),
            Some(_) if workload.always_on.is_some_and(|count| count > 0) => {
                Err(Problem::new("this cannot be added to a trace; put those sandboxes in the trace as rows")
                    .under("workload.always_on"))
            }
            Some(sessions) => Ok(Self::from_trace(workload, sessions)),
        }
    }

    /// A session that crosses midnight at the end of a month is split there.
    fn from_trace(workload: &'a Workload, sessions: &[Session]) -> Vec<Self> {
        let mut defaults = Defaults::default();
        let any_session = |test: fn(&Session) -> bool| sessions.iter().any(test);
        let vcpu = if any_session(|session| session.vcpu.is_none()) {
            defaults.vcpu(workload)
        } else {
            Default::default()
        };
        let memory = if any_session(|session| session.memory.is_none()) {
            defaults.memory(workload)
        } else {
            Default::default()
        };
        let busy = if any_session(|session| session.cpu_millis.is_none()) {
            defaults.cpu_busy(workload)
        } else {
            Default::default()
        };
        if workload.sessions.or(workload.concurrency).is_some() || workload.duration.is_some() {
            defaults.0.push(Assumed::TraceReplacesSessions);
        }
        let mut assumed = defaults.finish(workload);
        assumed.retain(|&default| {
            default != Assumed::DefaultDisk || any_session(|session| session.disk.is_none())
        });
        let stated = Stated {
            vcpu: workload.vcpu.is_some() || any_session(|session| session.vcpu.is_some()),
            memory: workload.memory.is_some() || any_session(|session| session.memory.is_some()),
            duration: true,
            concurrency: true,
        };

        let idle = fixed_idle(workload).millis();
        let mut months = BTreeMap::new();
        for session in sessions {
            let disk = session.disk.or(workload.disk).map(|disk| disk.0);
            let size = (session.vcpu.map_or(vcpu, |vcpu| vcpu.0), session.memory.unwrap_or(memory).0, disk);
            add(&mut months, session, size, idle);
        }
        let demand = |(start, mut month): (i64, Month)| Demand {
            workload,
            month: DateTime::from_timestamp_millis(start)
                .map(|start| format!("{}-{:02}", start.year(), start.month())),
            peak: month.peak(),
            longest: Seconds::from_millis(month.longest),
            cpu_busy: busy,
            starts: Some(Starts::new(month.starts)),
            occupancy: Vec::from_iter((workload.idle == Some(Idle::Auto)).then(|| {
                let moments = |starts| {
                    month.changes.iter().filter(|change| change.1 == starts).map(|change| change.0).collect()
                };
                Occupancy::new(moments(true), moments(false))
            })),
            other_months: Vec::new(),
            groups: month
                .runs
                .into_iter()
                .map(|((vcpu, memory, disk), runs)| Group {
                    vcpu,
                    memory: Memory(memory),
                    disk: disk.map(Bytes),
                    runs: Runs::each(runs),
                })
                .collect(),
            stated,
            assumed: assumed.clone(),
        };
        months.into_iter().map(demand).collect()
    }

    /// The month with the most work, made to answer for the peaks and sizes of all of them.
    pub fn busiest(mut months: Vec<Self>) -> Self {
        let index = (0..months.len()).max_by_key(|&index| months[index].work()).unwrap_or(0);
        let mut busiest = months.swap_remove(index);
        if months.is_empty() {
            return busiest;
        }
        let all = months.iter().chain([&busiest]).filter_map(|month| month.starts.as_ref());
        busiest.starts = Some(Starts::new(all.flat_map(Starts::moments).copied().collect()));
        busiest.assumed.push(Assumed::DearestMonth { of: months.len() + 1 });
        for month in &mut months {
            let (peak, other) = (&mut busiest.peak, month.peak);
            peak.sandboxes = peak.sandboxes.max(other.sandboxes);
            (peak.vcpu, peak.memory, peak.disk) =
                (peak.vcpu.max(other.vcpu), peak.memory.max(other.memory), peak.disk.max(other.disk));
            busiest.longest = busiest.longest.max(month.longest);
            busiest.occupancy.append(&mut month.occupancy);
            for group in &month.groups {
                let size = |group: &Group| (group.vcpu, group.memory, group.disk);
                if busiest.groups.iter().all(|own| size(own) != size(group)) {
                    busiest.groups.push(Group { runs: Runs::each(Vec::new()), ..*group });
                }
            }
        }
        busiest.other_months = months;
        busiest
    }
}

fn add(months: &mut BTreeMap<i64, Month>, session: &Session, size: Size, idle: u64) {
    let (mut at, mut before) = (session.start.timestamp_millis(), 0);
    loop {
        let month = month_of(months, at);
        let left = session.millis - before;
        let millis = left.min(month.end.abs_diff(at));
        let ends = millis == left;
        // CPU time is spread evenly over the session.
        let used_by = |elapsed: u64, cpu: u64| {
            u128::from(cpu) * u128::from(elapsed) / u128::from(session.millis.max(1))
        };
        let share =
            |cpu| if ends { u128::from(cpu) } else { used_by(before + millis, cpu) } - used_by(before, cpu);
        let cpu_millis = session.cpu_millis.map(|cpu| u64::try_from(share(cpu)).unwrap_or(cpu));

        let entry = month.runs.entry(size);
        let position = u32::try_from(entry.index()).unwrap_or(u32::MAX);
        entry.or_default().push(Run { before, millis, cpu_millis, ends });
        let stop = at.saturating_add_unsigned((millis + if ends { idle } else { 0 }).max(1));
        month.changes.extend([(at, true, position), (stop, false, position)]);
        month.starts.extend((before == 0).then_some(at));
        month.longest = month.longest.max(session.millis);
        if ends {
            return;
        }
        (at, before) = (month.end, before + millis);
    }
}

fn month_of(months: &mut BTreeMap<i64, Month>, moment: i64) -> &mut Month {
    let known = months.range(..=moment).next_back().filter(|(_, month)| moment < month.end);
    let (start, end) = known
        .map(|(&start, month)| (start, month.end))
        .or_else(|| bounds(moment))
        .unwrap_or((moment, i64::MAX));
    months.entry(start).or_insert_with(|| Month { end, ..Month::default() })
}

fn bounds(moment: i64) -> Option<(i64, i64)> {
    let first = DateTime::from_timestamp_millis(moment)?.date_naive().with_day(1)?;
    let [start, end] = [first, first.checked_add_months(Months::new(1))?];
    Some((
        start.and_time(NaiveTime::MIN).and_utc().timestamp_millis(),
        end.and_time(NaiveTime::MIN).and_utc().timestamp_millis(),
    ))
}

impl Month {
    /// Stops sort before starts, so a session that ends as another begins does not overlap it.
    fn peak(&mut self) -> Peak {
        let whole = |amount: Decimal| amount.ceil().to_i128().unwrap_or(0);
        let sizes: Vec<[i128; 4]> = self
            .runs
            .keys()
            .map(|&(vcpu, memory, disk)| {
                [1, whole(vcpu * Decimal::ONE_THOUSAND), whole(memory), whole(disk.unwrap_or_default())]
            })
            .collect();
        self.changes.sort_unstable();
        let (mut now, mut most) = ([0; 4], [0; 4]);
        for (_, starts, position) in self.changes.iter().copied() {
            for (index, amount) in sizes[position as usize].into_iter().enumerate() {
                now[index] += if starts { amount } else { -amount };
                most[index] = most[index].max(now[index]);
            }
        }
        let [sandboxes, milli_vcpus, memory, disk] = most.map(Decimal::from);
        Peak {
            sandboxes: sandboxes.to_u64().unwrap_or(u64::MAX),
            vcpu: milli_vcpus / Decimal::ONE_THOUSAND,
            memory,
            disk,
        }
    }
}
