//! How much of each meter a month's work uses: in vCPUs, GiB or items, times seconds where time counts.

use rust_decimal::Decimal;
use sanderling_catalog::{
    Counts, Key, Meter, Setting, Term,
    units::{Bytes, Seconds},
};

use super::tally::{Effect, Tally};
use crate::{
    demand::{ASSUMED_KEPT_DISK, Group},
    query::Idle,
    quick::Quick,
    sizing::Size,
};

/// What happens to a sandbox after its work.
#[derive(Clone, Copy)]
pub(super) struct Afterwards {
    pub idle: Seconds,
    pub kept: Seconds,
}

impl<'a> Tally<'a> {
    /// A provider that always puts an idle sandbox to sleep turns the rest of the idle time into kept time.
    pub fn afterwards(&mut self) -> Afterwards {
        let workload = self.order.demand.workload;
        let kept = workload.kept.unwrap_or_default();
        let finite = |key| self.amount(key, Effect::Raises).filter(|&time| time.is_finite());
        let (idle, asleep) = match workload.idle {
            None => (Decimal::ZERO, Decimal::ZERO),
            Some(Idle::For(Seconds(idle))) => {
                let awake = finite(Key::SleepsAfter).map_or(idle, |limit| limit.or_less(idle));
                (awake, idle.minus(awake))
            }
            Some(Idle::Auto) => match finite(Key::SleepsAfter).or_else(|| finite(Key::IdleTimeout)) {
                Some(timeout) => {
                    self.note(|| text!("Each session idles for {} before it is stopped.", Seconds(timeout)));
                    (timeout, Decimal::ZERO)
                }
                None => {
                    self.totals.usage = None;
                    self.leave_unpriced(|| "idle time: nothing is known to stop an idle sandbox".to_owned());
                    (Decimal::ZERO, Decimal::ZERO)
                }
            },
        };
        Afterwards { idle: Seconds(idle), kept: Seconds(kept.0.plus(asleep)) }
    }

    pub fn month(&self) -> Seconds {
        self.amount(Key::Month, Effect::Lowers).map_or(Seconds::MONTH, Seconds)
    }

    fn gpus(&self) -> Decimal {
        self.order.configuration.gpus(self.order.demand.workload)
    }

    #[inline(never)]
    fn term(&self, meter: &'a Meter, term: Term, setting: Setting, effect: Effect) -> Option<Decimal> {
        let label = || text!("{}: \"{}\"", meter.name, term.label());
        Some(self.pick_amount(meter.term(term, setting), effect, label)?.0)
    }

    /// One group's use of a meter; `None` if it cannot be known. `is_first` takes what belongs to no group.
    pub fn quantity(
        &self,
        meter: &'a Meter,
        group: &Group,
        size: &Size<'_>,
        after: Afterwards,
        is_first: bool,
    ) -> Option<Decimal> {
        let (demand, workload) = (self.order.demand, self.order.demand.workload);
        let setting = self.order.configuration.setting.with(size.parts());
        let term = |term, effect| meter.has(term).then(|| self.term(meter, term, setting, effect))?;
        let billed_time = || {
            let rule = |own, key| {
                Seconds(
                    term(own, Effect::Raises)
                        .or_else(|| self.amount(key, Effect::Raises))
                        .unwrap_or_default(),
                )
            };
            let is_idle_free =
                !after.idle.0.is_zero() && term(Term::Idle, Effect::Raises) == Some(Decimal::ZERO);
            let idle = if is_idle_free { Seconds::default() } else { after.idle };
            group
                .runs
                .billed(
                    idle,
                    rule(Term::Increment, Key::Increment),
                    rule(Term::MinimumTime, Key::MinimumTime),
                )
                .0
        };
        let running = || {
            let is_usual = is_first
                && ![Term::Increment, Term::MinimumTime, Term::Idle].into_iter().any(|term| meter.has(term));
            if is_usual { *self.usual_running.get_or_init(billed_time) } else { billed_time() }
        };
        let all_month = |count: Decimal| if is_first { count.times(self.month().0) } else { Decimal::ZERO };
        let gib = |size: Option<Bytes>| size.unwrap_or_default().0.in_gib();
        let kept = || {
            let each =
                term(Term::MaxTime, Effect::Raises).map_or(after.kept.0, |most| after.kept.0.or_less(most));
            let retained = workload.retained.map(|count| all_month(count.into())).unwrap_or_default();
            each.times(group.runs.ends().into()).plus(retained)
        };
        let charged = |size: Decimal| {
            let size = term(Term::FixedSize, Effect::Raises).unwrap_or(size);
            let size = term(Term::MinSize, Effect::Raises).map_or(size, |least| size.or_more(least));
            term(Term::FreeSize, Effect::Lowers).map_or(size, |free| size.minus(free).max(Decimal::ZERO))
        };
        let gib_for = |bytes: Decimal, time: &dyn Fn() -> Decimal| charged(bytes).in_gib().times(time());
        let cpu_with = |floor: Decimal| {
            let idling = if floor.is_zero() { floor } else { floor.times(running()) };
            idling.plus(group.runs.cpu_above(floor, size.needed_vcpu.times(demand.cpu_busy.0)))
        };
        let used_memory = workload.memory_used.map_or(size.needed_memory, |used| used.0);
        let used_disk = workload.disk_used.or(group.disk);
        let sessions = || Decimal::from(group.runs.starts());

        Some(match meter.counts {
            Counts::Vcpu => charged(size.vcpu).times(running()),
            Counts::ActiveVcpu => cpu_with(charged(Decimal::ZERO)),
            Counts::LargerVcpu => {
                let smallest = self.amount(Key::MinVcpu, Effect::Raises).unwrap_or_default();
                cpu_with(charged(
                    workload.cpu_reserved.map_or(size.vcpu, |share| size.vcpu.times(share.0).max(smallest)),
                ))
            }
            Counts::Memory => gib_for(size.memory, &running),
            Counts::UsedMemory => gib_for(used_memory, &running),
            Counts::Disk => gib_for(size.disk, &running),
            Counts::UsedDisk => gib_for(used_disk.unwrap_or_default().0, &running),
            Counts::Time => running(),

            Counts::Gpu => self.gpus().times(running()),
            Counts::GpuMemory => {
                gib_for(self.gpus().times(self.amount(Key::GpuMemory, Effect::Raises)?), &running)
            }
            Counts::Sessions => sessions(),
            Counts::Calls => sessions().times(workload.calls.unwrap_or(1).into()),
            Counts::Egress => sessions().times(gib(workload.egress)),

            Counts::KeptDisk if !size.disk.is_zero() => gib_for(size.disk, &kept),
            Counts::KeptDisk | Counts::KeptUsedDisk => {
                gib_for(used_disk.unwrap_or(ASSUMED_KEPT_DISK).0, &kept)
            }
            Counts::KeptMemory => gib_for(size.memory, &kept),
            Counts::KeptUsedMemory => gib_for(used_memory, &kept),
            Counts::Snapshots => all_month(gib(workload.snapshots)),
            Counts::Volume => all_month(gib(workload.volume)),
        })
    }
}
