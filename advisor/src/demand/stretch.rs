//! The same month of work on a faster or a slower machine: see `docs/speed.md`.

use std::{collections::BTreeSet, rc::Rc};

use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_catalog::units::{Seconds, Share};

use super::{Demand, Group, Peak, Replay, Run, fixed_idle, whole};
use crate::speed::{Scale, Speeds, WorkSize};

const MILLION: u128 = 1_000_000;

/// How much of a turn's work is busy. All are in millionths.
#[derive(Clone, Copy, Debug)]
pub(super) struct Busy {
    vcpus: u128,
    /// The share of the vCPUs in use, where a turn does not say.
    cpu_share: u128,
    /// The share of the time that the query says is spent on the job.
    least_share: u128,
}

/// Turns a run into the same on another machine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    busy: Busy,
    /// Those of a [`Scale`], in millionths.
    factor: u128,
    vcpus: u128,
    /// A sandbox that is always on uses more or less CPU, and runs for as long.
    keeps_length: bool,
}

fn millionths(amount: Decimal) -> u128 {
    amount.saturating_mul(MILLION.into()).to_u128().unwrap_or_default()
}

fn times(amount: u64, millionths: u128) -> u64 {
    u64::try_from(u128::from(amount).saturating_mul(millionths).saturating_add(MILLION / 2) / MILLION)
        .unwrap_or(u64::MAX)
}

impl Busy {
    pub fn new(vcpu: Decimal, cpu_busy: Share, job_share: Option<Share>) -> Self {
        let [vcpus, cpu_share, least_share] =
            [vcpu, cpu_busy.0, job_share.unwrap_or_default().0].map(millionths);
        Self { vcpus: vcpus.max(1), cpu_share, least_share }
    }

    pub fn with_micro_vcpus(self, vcpus: u64) -> Self {
        Self { vcpus: vcpus.max(1).into(), ..self }
    }

    /// The milliseconds of the run's work that are not spent waiting.
    pub fn of(self, run: &Run) -> u64 {
        let by_cpu = match run.cpu_millis.get() {
            Some(used) => u64::try_from(u128::from(used) * MILLION / self.vcpus).unwrap_or(u64::MAX),
            None => times(run.work, self.cpu_share),
        };
        by_cpu.max(times(run.work, self.least_share)).min(run.work)
    }
}

impl Stretch {
    pub fn apply(self, run: &Run) -> Run {
        let busy = if self.keeps_length { 0 } else { self.busy.of(run) };
        let work = (run.work - busy).saturating_add(times(busy, self.factor));
        let assumed = || times(run.work, self.busy.vcpus * self.busy.cpu_share / MILLION);
        let cpu = times(run.cpu_millis.get().unwrap_or_else(assumed), self.factor);
        let most_cpu = if self.keeps_length { times(work, self.busy.vcpus) } else { u64::MAX / 2 };
        // A session that crosses the end of a month is split at the same share of its work.
        let moved = |elapsed: u64| match elapsed.checked_sub(run.work) {
            _ if elapsed == 0 || elapsed == u64::MAX => elapsed,
            Some(after) => work.saturating_add(after),
            None => (u128::from(elapsed) * u128::from(work)).div_ceil(run.work.into()) as u64,
        };
        let part = moved(run.part.start)..moved(run.part.end);
        Run { work, cpu_millis: times(cpu.min(most_cpu), self.vcpus).into(), part, ..run.clone() }
    }
}

impl<'a> Demand<'a> {
    /// With a copy for each speed, which [`Self::at`] gives.
    pub fn with_speeds(self, speeds: Option<Rc<Speeds<'a>>>) -> Self {
        let Some(speeds) = speeds else { return self };
        let scales = BTreeSet::from_iter(speeds.all_scales().filter(|&scale| scale != Scale::NONE));
        let stretched = scales.into_iter().map(|scale| self.stretch(scale, &speeds)).collect();
        Self { speeds: Some(speeds), stretched, ..self }
    }

    /// The work at a scale that its speeds give.
    pub fn at(&self, scale: Scale) -> &Self {
        self.stretched.iter().find(|other| other.scale == scale).unwrap_or(self)
    }

    /// Whether every session is of a size that `is_alike` accepts.
    pub fn has_only(&self, is_alike: impl Fn(WorkSize) -> bool) -> bool {
        self.groups
            .iter()
            .all(|group| is_alike(WorkSize { vcpu: Some(group.vcpu), memory: Some(group.memory) }))
    }

    fn stretch(&self, scale: Scale, speeds: &Rc<Speeds<'a>>) -> Self {
        let stretch = |(position, group): (usize, &Group)| {
            let busy = Busy::new(group.vcpu, self.cpu_busy, self.workload.job_share);
            let keeps_length = self.replay.is_none() && position > 0;
            let [factor, vcpus] = [scale.busy, scale.vcpus].map(millionths);
            let runs = group.runs.stretched(Stretch { busy, factor, vcpus, keeps_length });
            Group { runs, vcpu: group.vcpu * scale.vcpus, ..*group }
        };
        let groups = Vec::from_iter(self.groups.iter().enumerate().map(stretch));
        let (sandboxes, longest) = match self.replay {
            None => self.workload_with(&groups[0]),
            Some(ref replay) => self.trace_with(replay, &groups, scale.busy),
        };
        let crowding = Decimal::from(sandboxes).checked_div(self.peak.sandboxes.into());
        let crowding = crowding.unwrap_or(Decimal::ONE).trunc_with_scale(18);
        let crowded = |held: Decimal| held.saturating_mul(crowding).round_dp(3);
        let [vcpu, memory, gpus] =
            [self.peak.vcpu.saturating_mul(scale.vcpus), self.peak.memory, self.peak.gpus].map(crowded);
        let replay =
            |replay: &Replay| Replay { timeline: replay.timeline.crowded(crowding), ..replay.clone() };
        Self {
            month: self.month.clone(),
            groups,
            placements: self.placements.clone(),
            peak: Peak { sandboxes, vcpu, memory, gpus },
            longest,
            replay: self.replay.as_ref().map(replay),
            calendar_months: Vec::new(),
            assumed: Vec::new(),
            speeds: Some(Rc::clone(speeds)),
            scale,
            stretched: Vec::new(),
            ..*self
        }
    }

    /// The peak and the longest turn. Sessions arrive as they did, so the peak follows their length.
    fn workload_with(&self, sessions: &Group) -> (u64, Seconds) {
        let (before, always_on) = (&self.groups[0].runs, self.workload.always_on.unwrap_or(0));
        let (idle, at_once) = (fixed_idle(self.workload), self.peak.sandboxes.saturating_sub(always_on));
        let peak = follow(at_once, before.running(idle), sessions.runs.running(idle));
        let burst = self.workload.burst.size.unwrap_or(0).min(at_once);
        let peak = peak.min(whole(before.creations()).max(at_once)).max(burst);
        let longer = sessions.runs.work().0.checked_div(before.work().0).filter(|_| always_on == 0);
        let longest = self.longest.0.saturating_mul(longer.unwrap_or(Decimal::ONE));
        (peak.saturating_add(always_on), Seconds(longest.round_dp(3)))
    }

    fn trace_with(&self, replay: &Replay, groups: &[Group], factor: Decimal) -> (u64, Seconds) {
        let idle = fixed_idle(self.workload);
        let running = |groups: &[Group]| groups.iter().map(|group| group.runs.running(idle)).sum();
        let peak = (replay.timeline.peak_when_stretched(factor))
            .unwrap_or_else(|| follow(self.peak.sandboxes, running(&self.groups), running(groups)));
        let longest = groups.iter().map(|group| group.runs.longest()).max().unwrap_or(0);
        (peak, Seconds::from_millis(longest))
    }
}

/// A count that grows with the running time, from `before` to `after`.
fn follow(count: u64, before: Decimal, after: Decimal) -> u64 {
    let ratio = after.checked_div(before).unwrap_or(Decimal::ONE);
    whole(Decimal::from(count).saturating_mul(ratio).round_dp(6))
}
