//! What a workload takes of an account's quotas, alone or beside others.

use rust_decimal::Decimal;
use sanderling_catalog::{Key, Value, units::Seconds};

use super::Checker;
use crate::{
    demand::{Afterwards, Demand, Peak},
    expand::Configuration,
    query::Idle,
    size::Size,
};

/// The rest of an account that several workloads use.
#[derive(Clone, Copy)]
pub(crate) struct Sharing<'e, 'a> {
    pub neighbours: &'e [Occupant<'e, 'a>],
    /// Of the whole account's bill.
    pub exceeds_allowance: Option<bool>,
}

#[derive(Clone, Copy)]
pub(crate) struct Occupant<'e, 'a> {
    pub configuration: Configuration<'a>,
    pub demand: &'a Demand<'a>,
    pub sizes: &'e [Size<'a>],
    /// False of a neighbour that peaks at another time, and so counts at its average.
    pub is_at_peak: bool,
}

/// How much of one quota is taken, and by how many sandboxes.
#[derive(Clone, Copy, Default)]
pub(super) struct Draw {
    pub needed: Decimal,
    pub running: Decimal,
    pub kept: Decimal,
}

impl<'e, 'a> Checker<'e, 'a> {
    pub(super) fn occupant(&self) -> Occupant<'e, 'a> {
        Occupant {
            configuration: self.configuration,
            demand: self.inputs.demand,
            sizes: self.sizes,
            is_at_peak: true,
        }
    }

    /// The workload, and the neighbours that the same claims limit. One region or runtime may have a quota of its own.
    pub(super) fn drawing_on(&self, key: Key) -> impl Iterator<Item = Occupant<'e, 'a>> + use<'e, 'a> {
        let own = self.occupant();
        let shares = move |other: &Occupant<'e, 'a>| {
            let [ours, theirs] = [own, *other].map(|one| one.configuration.fact(key));
            ours.survivors().map(std::ptr::from_ref).eq(theirs.survivors().map(std::ptr::from_ref))
        };
        let neighbours = self.sharing.map_or(&[][..], |sharing| sharing.neighbours);
        [own].into_iter().chain(neighbours.iter().copied().filter(shares))
    }

    pub(super) fn sum_over(&self, key: Key, of: impl Fn(Occupant<'e, 'a>) -> Decimal) -> Decimal {
        self.drawing_on(key).map(of).fold(Decimal::ZERO, Decimal::saturating_add)
    }

    pub(super) fn draw_on(&self, key: Key) -> Draw {
        let mut draws = self.drawing_on(key).map(|one| one.draw_on(key));
        let own = draws.next().unwrap_or_default();
        draws.filter(|other| !other.needed.is_zero()).fold(own, |sum, other| Draw {
            needed: sum.needed.saturating_add(other.needed),
            running: sum.running.saturating_add(other.running),
            kept: sum.kept.saturating_add(other.kept),
        })
    }
}

impl Occupant<'_, '_> {
    /// The longest that a sandbox may be left running after its work.
    pub(super) fn longest_idle(self) -> Seconds {
        let timeout =
            |key| self.configuration.fact(key).most().filter(|&time| time != Decimal::MAX).map(Seconds);
        match self.demand.known.idle {
            None => Seconds::default(),
            Some(Idle::For(idle)) => timeout(Key::SleepsAfter).map_or(idle, |limit| limit.min(idle)),
            Some(Idle::Auto) => {
                timeout(Key::SleepsAfter).or_else(|| timeout(Key::IdleTimeout)).unwrap_or_default()
            }
        }
    }

    fn running(self) -> Decimal {
        let (demand, idle) = (self.demand, self.longest_idle());
        let peak = Decimal::from(demand.peak_when_idling(idle));
        if self.is_at_peak {
            return peak;
        }
        (demand.work().0.saturating_add(demand.idling_for(idle).0) / Seconds::MONTH.0).ceil().min(peak)
    }

    /// The share of its own peak at which it is counted.
    fn share_of_peak(self) -> Decimal {
        let share = || self.running().checked_div(self.demand.peak.sandboxes.into()).unwrap_or_default();
        if self.is_at_peak { Decimal::ONE } else { share().min(Decimal::ONE) }
    }

    /// At the sizes that were asked for.
    pub(super) fn peak(self) -> Peak {
        let (peak, share) = (self.demand.peak, self.share_of_peak());
        let [vcpu, memory, gpus] = [peak.vcpu, peak.memory, peak.gpus].map(|held| held.saturating_mul(share));
        Peak { vcpu, memory, gpus, ..peak }
    }

    pub(super) fn gpus(self) -> Decimal {
        let fewest = self.demand.groups.iter().map(|group| group.gpus).min().unwrap_or_default();
        self.peak().gpus.max(self.running().saturating_mul(fewest))
    }

    pub(super) fn most(self, of: impl Fn(&Size<'_>) -> Decimal) -> Decimal {
        self.sizes.iter().map(of).max().unwrap_or_default()
    }

    /// At the month's average pace. Sandboxes that are pooled and reused are not created again.
    pub(super) fn created_within(self, window: Seconds) -> Decimal {
        if self.demand.workload.reuse { Decimal::ZERO } else { self.demand.creations_within(window) }
    }

    fn draw_on(self, key: Key) -> Draw {
        let running = self.running();
        let counted = |kept| (running + kept, kept);
        let (needed, kept) = match key {
            Key::PoolVcpu => (self.pooled(running, |size| size.vcpu), Decimal::ZERO),
            Key::PoolMemory => (self.pooled(running, |size| size.memory), Decimal::ZERO),
            Key::PoolGpus => (self.pooled(running, |size| size.gpus), Decimal::ZERO),
            Key::PoolDisk => {
                let kept = self.kept_counted_by(Key::KeptCountsAsDisk);
                let of_kept = kept.saturating_mul(self.most(|size| size.disk));
                (self.pooled(running, |size| size.disk).saturating_add(of_kept), kept)
            }
            Key::MaxKept => counted(self.kept_at_once(Decimal::MAX)),
            _ => counted(self.kept_counted_by(Key::KeptCountsAsRunning)),
        };
        Draw { needed, running, kept }
    }

    /// A pool is drawn on at the sizes that are sold. Idling sandboxes of a trace take at least the smallest.
    fn pooled(self, running: Decimal, held: impl Fn(&Size<'_>) -> Decimal) -> Decimal {
        let held = || self.sizes.iter().map(&held);
        let at_work = self.demand.replay.as_ref().map(|replay| replay.timeline.peak(held()));
        let at_work = at_work.unwrap_or_default().saturating_mul(self.share_of_peak());
        running.saturating_mul(held().min().unwrap_or_default()).max(at_work)
    }

    /// The kept sandboxes that hold quota, if the fact says that they may. Archived ones do not.
    fn kept_counted_by(self, key: Key) -> Decimal {
        if !self.configuration.fact(key).may_be(Value::is_yes) {
            return Decimal::ZERO;
        }
        self.kept_at_once(self.configuration.fact(Key::ArchiveAfter).most().unwrap_or(Decimal::MAX))
    }

    /// The sandboxes that are kept at any moment, counting each session for at most so many seconds.
    fn kept_at_once(self, longest: Decimal) -> Decimal {
        if !self.demand.known.is_kept {
            return Decimal::ZERO;
        }
        let kept = self.demand.workload.kept.unwrap_or_default().millis();
        self.demand.kept_at_once(Afterwards { kept, ..Afterwards::NOTHING }, Seconds(longest)).ceil()
    }
}
