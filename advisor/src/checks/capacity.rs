//! Whether the account can run and create as many sandboxes as the work needs.

use std::fmt::Display;

use rust_decimal::Decimal;
use sanderling_catalog::{
    Deployment, Key, Offering, Pace, Parts, State, Value,
    units::{Bytes, Memory, Number, Seconds},
};

use smallvec::SmallVec;

use super::{CheckStatus, Need, Sheet, Wording};
use crate::{WarningKind, bill::Cost, demand::ASSUMED_BURST_WINDOW, quick::Quick, sizing::Size};

/// Beyond this pace, a creation limit that is not published is unproven and no longer just a warning.
const BRISK: Pace = Pace { count: 60, window: Seconds(rust_decimal::dec!(60)) };

/// The limits that larger sandboxes use up sooner.
const BY_SIZE: [Key; 5] =
    [Key::PoolVcpu, Key::PoolMemory, Key::PoolDisk, Key::CreateVcpuRate, Key::ColdCreateVcpuRate];

/// The other facts that decide these checks.
const BY_COUNT: [Key; 10] = [
    Key::SleepsAfter,
    Key::IdleTimeout,
    Key::MaxSession,
    Key::Concurrency,
    Key::PoolGpus,
    Key::GpuCounts,
    Key::KeptCountsAsRunning,
    Key::KeptCountsAsDisk,
    Key::ArchiveAfter,
    Key::CreateRate,
];

/// The parts that can change how these checks end, for a given size of sandbox.
pub(crate) fn capacity_depends_on(offering: &Offering) -> Parts {
    BY_SIZE.into_iter().chain(BY_COUNT).map(|key| offering.fact(key).depends_on()).collect()
}

pub(crate) fn capacity_depends_on_size(offering: &Offering) -> bool {
    BY_SIZE.into_iter().any(|key| offering.has(key))
}

impl Sheet<'_> {
    pub(super) fn check_capacity(&mut self) {
        let workload = &self.ask.query.workload;
        let idle = self.subject.configuration.idle(workload);
        self.check_duration(idle);
        self.check_concurrency(idle);
        if !workload.reuse && self.subject.configuration.deployment != Deployment::SelfHosted {
            self.check_creation_rate(idle);
            if let Some(size) = workload.burst.size {
                self.check_burst(size, workload.burst.within.unwrap_or(ASSUMED_BURST_WINDOW));
            }
        }
        if let Some(volume) = self.ask.query.workload.volume
            && let Some(CheckStatus::Failed) = self.allows(Key::MaxVolume, volume.0)
        {
            self.warn(WarningKind::Size, |sheet| {
                text!(
                    "One volume holds at most {}, so {volume} needs several.",
                    sheet.resolve(Key::MaxVolume).describe()
                )
            });
        }
    }

    pub(super) fn check_allowance(&mut self, cost: &Cost) {
        if self.resolve(Key::HardStop).is_yes() && cost.exceeds_allowance != Some(false) {
            let status = cost.exceeds_allowance.map(|exceeds| !exceeds).into();
            self.record(Need::Allowance, status, |sheet| {
                sheet.wording(Key::HardStop, "a month of this work".to_owned(), |_| {
                    "the plan stops at its allowance, which this exceeds".to_owned()
                })
            });
        }
    }

    /// The count of sandboxes and each pooled quota, as one check that names the tightest.
    fn check_concurrency(&mut self, idle: Seconds) {
        let demand = self.ask.demand;
        let peak = demand.peak_when_idling(idle);
        let running = Decimal::from(peak);
        let keeps_any = demand.workload.kept.is_some() || demand.workload.retained.is_some();
        let kept = |key| {
            if keeps_any && self.resolve(key).may_be(Value::is_yes) {
                self.kept_unarchived()
            } else {
                Decimal::ZERO
            }
        };
        let (kept_sandboxes, kept_disks) = (kept(Key::KeptCountsAsRunning), kept(Key::KeptCountsAsDisk));
        let (mut known, mut open) = (SmallVec::<[_; 5]>::new(), None);
        for key in [Key::Concurrency, Key::PoolVcpu, Key::PoolMemory, Key::PoolDisk, Key::PoolGpus] {
            let binds = if key == Key::PoolGpus {
                demand.workload.gpu.is_some()
            } else {
                self.subject.configuration.offering.has(key) && self.resolve(key).is_addressed()
            };
            if binds {
                let needed = self.quota_needed(key, running, kept_sandboxes, kept_disks);
                match self.allows(key, needed) {
                    Some(status) => known.push((key, needed, status)),
                    None => open = open.or(Some(key)),
                }
            }
        }
        let with_kept = |count: Decimal| {
            if count.is_zero() { String::new() } else { text!(" and {} kept", Number(count)) }
        };
        let phrases = &self.ask.phrases;
        let at_once = || phrases.get(Need::Concurrency, [running], || sandboxes(running) + " at once");
        // Room in one quota proves nothing while another is known to exist and has no figure.
        let worst = known.iter().map(|&(.., status)| status).max();
        let Some(status) = worst.filter(|&status| open.is_none() || status == CheckStatus::Failed) else {
            let key = open.unwrap_or(Key::Concurrency);
            let kept = kept_sandboxes.or_more(kept_disks);
            let asked = || at_once() + &with_kept(kept);
            return self.unknown_limit(
                Need::Concurrency,
                key,
                demand.stated.concurrency || !kept.is_zero(),
                asked,
            );
        };
        self.record(Need::Concurrency, status, |sheet| {
            let fullness = |&(key, needed, status): &(Key, Decimal, CheckStatus)| {
                (status, sheet.resolve(key).least().and_then(|limit| needed.checked_div(limit)))
            };
            let (key, needed, _) = match *known {
                [only] => only,
                _ => known.into_iter().max_by_key(fullness).expect("the status is a quota's"),
            };
            let (figure, unit, kept): (&dyn Display, _, _) = match key {
                Key::PoolVcpu => (&Number(needed), " vCPUs", Decimal::ZERO),
                Key::PoolMemory => (&Memory(needed), " of memory", Decimal::ZERO),
                Key::PoolDisk => (&Bytes(needed), " of disk", kept_disks),
                Key::PoolGpus => (&Number(needed), " GPUs", Decimal::ZERO),
                _ => (&"", "", kept_sandboxes),
            };
            let asked = match unit {
                "" => at_once() + &with_kept(kept),
                _ => text!("{}{}, which is {figure}{unit}", at_once(), with_kept(kept)),
            };
            sheet.limit_wording(key, status, asked, unit)
        });
    }

    /// How much of one quota is taken by the running sandboxes and the kept ones that count toward it.
    fn quota_needed(
        &self,
        key: Key,
        running: Decimal,
        kept_sandboxes: Decimal,
        kept_disks: Decimal,
    ) -> Decimal {
        let (demand, sizes) = (self.ask.demand, self.subject.sizes);
        // A trace's peak is known for the sizes asked for, and each sandbox takes at least the smallest size sold.
        let pooled = |asked: Decimal, of: fn(&Size<'_>) -> Decimal| match &**sizes {
            [only] => running.times(of(only)),
            _ => asked.or_less(running.times(sizes.most(of))).or_more(running.times(sizes.least(of))),
        };
        let (peak, disk) = (&demand.peak, |size: &Size<'_>| size.disk);
        match key {
            Key::PoolVcpu => pooled(peak.vcpu, |size| size.vcpu),
            Key::PoolMemory => pooled(peak.memory, |size| size.memory),
            Key::PoolDisk if kept_disks.is_zero() => pooled(peak.disk, disk),
            Key::PoolDisk => pooled(peak.disk, disk).plus(kept_disks.times(sizes.most(disk))),
            Key::PoolGpus => running.times(self.subject.configuration.gpus(demand.workload)),
            _ if kept_sandboxes.is_zero() => running,
            _ => running.plus(kept_sandboxes),
        }
    }

    /// Kept sandboxes that still hold quota, as archived ones do not.
    #[inline(never)]
    fn kept_unarchived(&self) -> Decimal {
        let demand = self.ask.demand;
        let kept = demand
            .workload
            .kept
            .unwrap_or_default()
            .0
            .min(self.resolve(Key::ArchiveAfter).most().unwrap_or(Decimal::MAX));
        (Decimal::from(demand.sessions()) * kept / Seconds::MONTH.0).ceil()
            + Decimal::from(demand.workload.retained.unwrap_or(0))
    }

    /// The limit on creations, what one sandbox takes of it, and the words for its unit.
    fn creation_limit(&self) -> (Key, Decimal, &'static str) {
        if self.resolve(Key::CreateRate).state() == State::Unknown
            && self.resolve(Key::CreateVcpuRate).state() != State::Unknown
        {
            (Key::CreateVcpuRate, self.subject.sizes.most(|size| size.vcpu), " in vCPUs")
        } else {
            (Key::CreateRate, Decimal::ONE, "")
        }
    }

    fn judge_pace(&self, key: Key, test: impl Fn(Pace) -> Option<bool>) -> CheckStatus {
        self.judge(key, |value| value.passes(|limit| limit.pace().map_or(Some(true), &test)))
    }

    /// Slots are no use unless they can be filled as fast as sessions end.
    fn check_creation_rate(&mut self, idle: Seconds) {
        let (demand, (key, weight, unit)) = (self.ask.demand, self.creation_limit());

        let taken = |pace: Pace| demand.creations_within(pace.window, idle, weight);
        let (limit, status) = (
            self.resolve(key),
            self.judge_pace(key, |pace| Some(Decimal::from(pace.count).is_at_least(taken(pace)))),
        );
        if status == CheckStatus::Met && !demand.stated.concurrency {
            return;
        }
        let pace = limit.values().find_map(Value::pace).unwrap_or(BRISK);
        let is_demanding = || match limit.state() {
            State::Unknown => {
                demand.workload.burst.size.is_none() && !Decimal::from(BRISK.count).is_at_least(taken(BRISK))
            }
            _ => {
                let is_capped = limit.may_be(|limit| matches!(limit, Value::AtMost(_)));
                !is_capped || taken(pace).times(Decimal::TEN) > pace.count.into()
            }
        };
        if status == CheckStatus::Unproven && !is_demanding() {
            if demand.workload.burst.size.is_none() {
                self.unknown_limit(Need::CreationRate, key, false, String::new);
            }
            return;
        }
        if status == CheckStatus::Met && taken(pace).is_zero() {
            return;
        }
        self.record(Need::CreationRate, status, |sheet| {
            let asked = sheet.ask.phrases.get(Need::CreationRate, [pace.window.0, idle.0], || {
                let count = demand.creations_within(pace.window, idle, Decimal::ONE);
                match pace.window.0.checked_div(count).filter(|_| count < Decimal::ONE) {
                    Some(apart) => text!("a sandbox created every {}", Seconds(apart.round_dp(1))),
                    None => text!("{} created in {}", sandboxes(count.round_dp(2)), pace.window),
                }
            });
            let mut wording = sheet.limit_wording(key, CheckStatus::Met, asked, unit);
            if status == CheckStatus::Failed
                && demand.month.is_none()
                && demand.workload.concurrency.is_some()
                && let Some(share) = Decimal::from(pace.count).checked_div(taken(pace))
            {
                let busy = (Decimal::from(demand.peak.sandboxes) * share).round_dp(3).floor();
                wording.offered += &text!(
                    ", which keeps only {} of these sessions running; `reuse: true` assumes a pool",
                    Number(busy)
                );
            }
            wording
        });
    }

    #[inline(never)]
    fn check_burst(&mut self, size: u64, within: Seconds) {
        let (key, weight, unit) = self.creation_limit();
        let fits = |pace| burst_fits(Decimal::from(size).times(weight), within, pace);
        let cold = self.resolve(Key::ColdCreateVcpuRate);
        let must_ramp_up = cold.state() != State::Unknown
            && self.judge_pace(Key::ColdCreateVcpuRate, fits) != CheckStatus::Met;
        let status = self.judge_pace(key, fits).max(if must_ramp_up {
            CheckStatus::Unproven
        } else {
            CheckStatus::Met
        });
        self.record(Need::Burst, status, |sheet| {
            let mut wording = sheet.limit_wording(
                key,
                status,
                text!("{} created within {within}", sandboxes(size.into())),
                unit,
            );
            if must_ramp_up {
                wording.offered += &text!("; it starts at {} and ramps up", cold.describe());
            }
            Wording { probe: Some(text!("--mode burst --samples {size}")), ..wording }
        });
    }
}

fn sandboxes(count: Decimal) -> String {
    text!("{} {}", Number(count), if count == Decimal::ONE { "sandbox" } else { "sandboxes" })
}

/// Vendors do not say whether a window's allowance can be spent at once, so between the two readings it is unproven.
fn burst_fits(size: Decimal, within: Seconds, pace: Pace) -> Option<bool> {
    let windows = within.0 / pace.window.0;
    let [evenly, at_once] = [windows, windows.ceil()].map(|windows| windows.times(pace.count.into()));
    if size > at_once { Some(false) } else { (size <= evenly).then_some(true) }
}
