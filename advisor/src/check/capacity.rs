//! Whether the account can run sandboxes as long, keep as many and create them as fast as the work needs.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{
    Key, Pace, Value,
    units::{Bytes, Seconds},
};

use super::{Caveat, CheckStatus, Checker, Detail, Resource};
use crate::{
    demand::ASSUMED_BURST_WINDOW,
    query::{Idle, Subject},
};

/// Beyond this pace, a creation limit that is not published is unproven and no longer just a caveat.
const BRISK: Pace = Pace { count: 60, window: Seconds(dec!(60)) };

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
    /// `kept_busy` is how many of the stated peak a limit that is too low can keep running.
    CreationRate {
        count: Decimal,
        window: Seconds,
        kept_busy: Option<Decimal>,
    },
    Burst {
        size: u64,
        within: Seconds,
        must_ramp_up: bool,
    },
    Allowance,
}

/// One limit on what runs at once, and how the work stands against it.
struct Quota {
    key: Key,
    needed: Decimal,
    /// The kept sandboxes that count toward it.
    kept: Decimal,
    status: Option<CheckStatus>,
}

impl Checker<'_, '_> {
    pub(super) fn check_capacity(&mut self) {
        let (workload, idle) = (self.inputs.demand.workload, self.longest_idle());
        self.check_duration(idle);
        self.check_concurrency(idle);
        if !workload.reuse && !self.is_self_hosted() {
            self.check_creation_rate(idle);
            if let Some(size) = workload.burst.size {
                self.check_burst(size, workload.burst.within.unwrap_or(ASSUMED_BURST_WINDOW));
            }
        }
        let is_too_large =
            |volume: &Bytes| self.allows(Key::MaxVolume, volume.0) == Some(CheckStatus::Failed);
        let volume = workload.volume.filter(is_too_large);
        self.caveats.extend(volume.map(Caveat::SeveralVolumes));
        self.check_allowance();
    }

    /// The longest that a sandbox may be left running after its work.
    fn longest_idle(&self) -> Seconds {
        let timeout = |key| self.fact(key).most().filter(|&time| time != Decimal::MAX).map(Seconds);
        match self.inputs.demand.workload.idle {
            None => Seconds::default(),
            Some(Idle::For(idle)) => timeout(Key::SleepsAfter).map_or(idle, |limit| limit.min(idle)),
            Some(Idle::Auto) => {
                timeout(Key::SleepsAfter).or_else(|| timeout(Key::IdleTimeout)).unwrap_or_default()
            }
        }
    }

    fn check_duration(&mut self, idle: Seconds) {
        let demand = self.inputs.demand;
        let (longest, is_restartable) = (Seconds(demand.longest.0 + idle.0), demand.workload.restartable);
        let detail = |is_limit_known| Detail::Capacity(Capacity::Duration { longest, is_limit_known });
        match self.allows(Key::MaxSession, longest.0) {
            None if is_restartable => {}
            None => self.record_unknown_limit(
                Key::MaxSession,
                Subject::Duration,
                demand.stated.duration,
                detail(false),
            ),
            Some(CheckStatus::Met) if !demand.stated.duration => {}
            Some(status) => {
                self.caveats.extend((status == CheckStatus::Failed).then_some(Caveat::Restarts(longest)));
                let status = if is_restartable { CheckStatus::Met } else { status };
                self.record_on(Key::MaxSession, Subject::Duration, status, detail(true));
            }
        }
    }

    /// The count of sandboxes and each pooled quota, as one check that names the tightest.
    fn check_concurrency(&mut self, idle: Seconds) {
        let demand = self.inputs.demand;
        let running = Decimal::from(demand.peak_when_idling(idle));
        let (kept_sandboxes, kept_disks) =
            (self.kept_counted_by(Key::KeptCountsAsRunning), self.kept_counted_by(Key::KeptCountsAsDisk));
        let quotas = self.quotas(running, kept_sandboxes, kept_disks);
        let fullness = |quota: &&Quota| {
            (quota.status, self.fact(quota.key).least().and_then(|limit| quota.needed.checked_div(limit)))
        };
        let tightest = quotas.iter().max_by_key(fullness).and_then(|quota| Some((quota, quota.status?)));
        // Room in one quota proves nothing while another is known to exist and has no figure.
        let open = quotas.iter().find(|quota| quota.status.is_none());
        let detail = |kept, needed| Detail::Capacity(Capacity::Concurrency { running, kept, needed });
        match tightest.filter(|&(_, status)| open.is_none() || status == CheckStatus::Failed) {
            Some((quota, status)) => {
                self.record_on(
                    quota.key,
                    Subject::Concurrency,
                    status,
                    detail(quota.kept, Some(quota.needed)),
                );
            }
            None => {
                let (key, kept) =
                    (open.map_or(Key::Concurrency, |quota| quota.key), kept_sandboxes.max(kept_disks));
                let is_stated = demand.stated.concurrency || !kept.is_zero();
                self.record_unknown_limit(key, Subject::Concurrency, is_stated, detail(kept, None));
            }
        }
    }

    /// The quotas that the catalog speaks of, and the one on GPUs whenever they are used.
    fn quotas(&self, running: Decimal, kept_sandboxes: Decimal, kept_disks: Decimal) -> Vec<Quota> {
        let peak = self.inputs.demand.peak;
        // A trace's peak is known for the sizes asked for, and each sandbox takes at least the smallest size sold.
        let pooled = |asked: Decimal, resource: Resource| {
            let all_at = |size| running.saturating_mul(resource.of(size));
            let totals = || self.sizes.iter().map(all_at);
            asked.clamp(totals().min().unwrap_or_default(), totals().max().unwrap_or_default())
        };
        let is_spoken_of = |key| self.fact(key).is_addressed();
        let mut quotas = Vec::new();
        let mut add =
            |key, needed, kept| quotas.push(Quota { key, needed, kept, status: self.allows(key, needed) });
        if is_spoken_of(Key::Concurrency) {
            add(Key::Concurrency, running + kept_sandboxes, kept_sandboxes);
        }
        if is_spoken_of(Key::PoolVcpu) {
            add(Key::PoolVcpu, pooled(peak.vcpu, Resource::Vcpu), Decimal::ZERO);
        }
        if is_spoken_of(Key::PoolMemory) {
            add(Key::PoolMemory, pooled(peak.memory, Resource::Memory), Decimal::ZERO);
        }
        if is_spoken_of(Key::PoolDisk) {
            let of_kept = kept_disks.saturating_mul(self.most(|size| size.disk));
            add(Key::PoolDisk, pooled(peak.disk, Resource::Disk).saturating_add(of_kept), kept_disks);
        }
        if self.inputs.demand.workload.gpu.is_some() {
            add(Key::PoolGpus, running.saturating_mul(self.most(|size| size.gpus)), Decimal::ZERO);
        }
        quotas
    }

    /// The kept sandboxes that hold quota, if the fact says that they may. Archived ones do not.
    fn kept_counted_by(&self, key: Key) -> Decimal {
        let demand = self.inputs.demand;
        if !self.fact(key).may_be(Value::is_yes) {
            return Decimal::ZERO;
        }
        let archived_after = self.fact(Key::ArchiveAfter).most().unwrap_or(Decimal::MAX);
        let each = demand.workload.kept.unwrap_or_default().0.min(archived_after);
        (Decimal::from(demand.sessions()) * each / Seconds::MONTH.0).ceil()
            + Decimal::from(demand.workload.retained.unwrap_or(0))
    }

    /// The limit on creations, and what one sandbox takes of it.
    fn creation_limit(&self) -> (Key, Decimal) {
        if self.fact(Key::CreateRate).is_unknown() && !self.fact(Key::CreateVcpuRate).is_unknown() {
            (Key::CreateVcpuRate, self.most(|size| size.vcpu))
        } else {
            (Key::CreateRate, Decimal::ONE)
        }
    }

    fn judge_pace(&self, key: Key, test: impl Fn(Pace) -> Option<bool>) -> CheckStatus {
        self.judge(key, |value| value.passes(|limit| limit.pace().map_or(Some(true), &test)))
    }

    /// Slots are no use unless they can be filled as fast as sessions end.
    fn check_creation_rate(&mut self, idle: Seconds) {
        let (demand, (key, weight)) = (self.inputs.demand, self.creation_limit());
        let created = |pace: Pace| demand.creations_within(pace.window, idle);
        let taken = |pace: Pace| created(pace).saturating_mul(weight).round_dp(6);
        let (limit, has_burst) = (self.fact(key), demand.workload.burst.size.is_some());
        let status = self.judge_pace(key, |pace| Some(taken(pace) <= pace.count.into()));
        let slowest = |pace: &Pace| (Value::Pace(*pace).amount(), pace.window);
        let pace = limit.values().filter_map(Value::pace).min_by_key(slowest).unwrap_or(BRISK);

        let is_worth_recording = match status {
            CheckStatus::Met => demand.stated.concurrency && !taken(pace).is_zero(),
            CheckStatus::Unproven if limit.is_unknown() => !has_burst && taken(BRISK) > BRISK.count.into(),
            // A limit that is known only by a ceiling is taken to allow a tenth of it.
            CheckStatus::Unproven if limit.may_be(|limit| matches!(limit, Value::AtMost(_))) => {
                taken(pace).saturating_mul(Decimal::TEN) > pace.count.into()
            }
            CheckStatus::Unproven | CheckStatus::Failed => true,
        };
        if is_worth_recording {
            let has_stated_peak = demand.month.is_none() && demand.workload.concurrency.is_some();
            let kept_busy = (status == CheckStatus::Failed && has_stated_peak)
                .then(|| Decimal::from(pace.count).checked_div(taken(pace)))
                .flatten()
                .map(|share| (Decimal::from(demand.peak.sandboxes) * share).round_dp(3).floor());
            let detail =
                Capacity::CreationRate { count: created(pace).round_dp(6), window: pace.window, kept_busy };
            self.record_on(key, Subject::CreationRate, status, Detail::Capacity(detail));
        } else if status == CheckStatus::Unproven && !has_burst {
            self.caveats.push(Caveat::UnknownLimit(key));
        }
    }

    fn check_burst(&mut self, size: u64, within: Seconds) {
        let (key, weight) = self.creation_limit();
        let fits = |pace| burst_fits(Decimal::from(size).saturating_mul(weight), within, pace);
        let must_ramp_up = !self.fact(Key::ColdCreateVcpuRate).is_unknown()
            && self.judge_pace(Key::ColdCreateVcpuRate, fits) != CheckStatus::Met;
        let at_best = if must_ramp_up { CheckStatus::Unproven } else { CheckStatus::Met };
        let detail = Detail::Capacity(Capacity::Burst { size, within, must_ramp_up });
        self.record_on(key, Subject::Burst, self.judge_pace(key, fits).max(at_best), detail);
    }

    /// A plan that stops at its allowance must cover the month.
    fn check_allowance(&mut self) {
        let fits = self.cost.exceeds_allowance.map(|exceeds| !exceeds);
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

/// Vendors do not say whether a window's allowance can be spent at once, so between the two readings it is unproven.
fn burst_fits(size: Decimal, within: Seconds, pace: Pace) -> Option<bool> {
    let windows = within.0 / pace.window.0;
    let [evenly, at_once] =
        [windows, windows.ceil()].map(|windows| windows.saturating_mul(pace.count.into()));
    if size > at_once { Some(false) } else { (size <= evenly).then_some(true) }
}
