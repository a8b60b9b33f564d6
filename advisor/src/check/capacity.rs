//! Whether the account can run sandboxes as long, and as many at once, as the work needs.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{
    Class, Key,
    units::{Bytes, Seconds},
};

use super::{Caveat, CheckStatus, Checker, Detail, Occupant, occupant::Draw};
use crate::{
    demand::{ORDINARY_PEAK, Peak, usual_size},
    query::Subject,
};

/// Up to these, a limit that is not published is only a caveat. Eight GPUs are one machine's.
const ORDINARY_SESSION: Seconds = Seconds(dec!(3600));
const ORDINARY_GPUS: Decimal = dec!(8);

#[derive(Clone, Copy)]
pub(crate) enum Capacity {
    Duration {
        longest: Seconds,
        is_limit_known: bool,
    },
    /// `needed` is how much of the tightest quota they take; `None` if a quota has no figure.
    Concurrency {
        running: Decimal,
        kept: Decimal,
        needed: Option<Decimal>,
    },
    Volumes(Bytes),
    Allowance,
}

/// One limit on what runs at once, and how the work stands against it.
struct Quota {
    key: Key,
    draw: Draw,
    status: Option<CheckStatus>,
}

impl Checker<'_, '_> {
    pub(super) fn check_capacity(&mut self) {
        let (workload, idle) = (self.inputs.demand.workload, self.occupant().longest_idle());
        self.check_duration(idle);
        self.check_concurrency();
        if !workload.reuse && !self.is_self_hosted() {
            self.check_creations(idle);
        }
        let is_too_large =
            |volume: &Bytes| self.allows(Key::MaxVolume, volume.0) == Some(CheckStatus::Failed);
        let volume = workload.volume.filter(is_too_large);
        self.caveats.extend(volume.map(Caveat::SeveralVolumes));
        let stored = self.drawing_on(Key::PoolVolume).filter_map(|one| Some(one.demand.workload.volume?.0));
        if let Some(volume) = workload.volume.and(stored.reduce(Decimal::saturating_add)).map(Bytes)
            && let Some(status) = self.allows(Key::PoolVolume, volume.0)
        {
            self.record_on(
                Key::PoolVolume,
                Subject::Volume,
                status,
                Detail::Capacity(Capacity::Volumes(volume)),
            );
        }
        self.check_allowance();
    }

    fn check_duration(&mut self, idle: Seconds) {
        let demand = self.inputs.demand;
        // A sandbox that idles for longer than the time between its turns never pauses.
        let resumes = demand.workload.resumes.filter(|_| idle >= demand.longest_pause).unwrap_or(0);
        let further_turns = (demand.longest.0 + demand.longest_pause.0) * Decimal::from(resumes);
        let longest = Seconds(demand.longest.0 + further_turns + idle.0);
        let is_restartable = demand.workload.restartable;
        let detail = |is_limit_known| Detail::Capacity(Capacity::Duration { longest, is_limit_known });
        match self.allows(Key::MaxSession, longest.0) {
            None if is_restartable => {}
            None => self.record_unknown_limit(
                Key::MaxSession,
                Subject::Duration,
                longest > ORDINARY_SESSION,
                detail(false),
            ),
            Some(status) => {
                self.caveats.extend((status == CheckStatus::Failed).then_some(Caveat::Restarts(longest)));
                let status = if is_restartable { CheckStatus::Met } else { status };
                self.record_on(Key::MaxSession, Subject::Duration, status, detail(true));
            }
        }
    }

    /// The count of sandboxes and each pooled quota, as one check that names the tightest.
    fn check_concurrency(&mut self) {
        let quotas = self.quotas();
        let fullness = |quota: &&Quota| {
            (
                quota.status,
                self.fact(quota.key).least().and_then(|limit| quota.draw.needed.checked_div(limit)),
            )
        };
        let tightest = quotas.iter().max_by_key(fullness).and_then(|quota| Some((quota, quota.status?)));
        // Room in one quota proves nothing while another is known to exist and has no figure.
        let open = quotas.iter().find(|quota| quota.status.is_none());
        let detail =
            |running, kept, needed| Detail::Capacity(Capacity::Concurrency { running, kept, needed });
        if let Some((&Quota { key, draw, .. }, status)) =
            tightest.filter(|&(_, status)| open.is_none() || status == CheckStatus::Failed)
        {
            return self.record_on(
                key,
                Subject::Concurrency,
                status,
                detail(draw.running, draw.kept, Some(draw.needed)),
            );
        }
        let key = open.map_or(Key::Concurrency, |quota| quota.key);
        let [sandboxes, disks] = [Key::Concurrency, Key::PoolDisk].map(|key| self.draw_on(key));
        let (running, kept) = (sandboxes.running, sandboxes.kept.max(disks.kept));
        let (vcpu, memory) = usual_size(Class::Sandbox);
        let exceeds_ordinary = |key, each: Decimal, of: fn(Peak) -> Decimal| {
            quotas.iter().any(|quota| quota.key == key && quota.status.is_none())
                && self.sum_over(key, |one| of(one.peak())) > each * Decimal::from(ORDINARY_PEAK)
        };
        let is_demanding = running + kept > ORDINARY_PEAK.into()
            || exceeds_ordinary(Key::PoolMemory, memory.0, |peak| peak.memory)
            || exceeds_ordinary(Key::PoolVcpu, vcpu, |peak| peak.vcpu)
            || (self.inputs.demand.workload.gpu.is_some()
                && self.sum_over(Key::PoolGpus, Occupant::gpus) > ORDINARY_GPUS);
        self.record_unknown_limit(key, Subject::Concurrency, is_demanding, detail(running, kept, None));
    }

    /// The quotas that the catalog speaks of, and the one on GPUs whenever they are used.
    fn quotas(&self) -> Vec<Quota> {
        let keys = [Key::Concurrency, Key::MaxKept, Key::PoolVcpu, Key::PoolMemory, Key::PoolDisk];
        let spoken_of = keys.into_iter().filter(|&key| self.fact(key).is_addressed());
        let draws = spoken_of.chain(self.inputs.demand.workload.gpu.as_ref().map(|_| Key::PoolGpus));
        (draws.map(|key| (key, self.draw_on(key))))
            .filter(|(key, draw)| *key != Key::MaxKept || !draw.kept.is_zero())
            .map(|(key, draw)| Quota { key, draw, status: self.allows(key, draw.needed) })
            .collect()
    }

    /// A plan that stops at its allowance must cover the month.
    fn check_allowance(&mut self) {
        let exceeds = self.sharing.map_or(self.cost.exceeds_allowance, |sharing| sharing.exceeds_allowance);
        let fits = exceeds.map(|exceeds| !exceeds);
        if self.fact(Key::HardStop).is_yes() && fits != Some(true) {
            self.record_on(
                Key::HardStop,
                Subject::Allowance,
                fits.into(),
                Detail::Capacity(Capacity::Allowance),
            );
        }
    }
}
