//! A limit on creations is a queue. It fails only a stated deadline, or work that it cannot keep up with.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{Key, Pace, Value, units::Seconds};

use super::{Caveat, CheckStatus, Checker, Detail, Occupant};
use crate::{
    demand::{ORDINARY_PEAK, Replay},
    query::Subject,
};

/// Up to this average pace, a limit that is not published is only a caveat.
const ORDINARY_PACE: Pace = Pace { count: 30, window: Seconds(dec!(60)) };
/// A limit that is known only by a ceiling is taken to allow this share of it.
const SHARE_OF_A_CEILING: Decimal = dec!(0.05);
/// A limit that holds a trace's start back for longer than this has not kept up.
const LONGEST_WAIT: Seconds = Seconds(dec!(3600));

#[derive(Clone, Copy)]
pub(crate) enum Creations {
    /// The month's average.
    Rate {
        count: Decimal,
        window: Seconds,
    },
    /// The starts of a trace, as they came.
    Replayed(Queue),
    Burst {
        size: u64,
        within: Option<Seconds>,
        queue: Queue,
        must_ramp_up: bool,
    },
}

/// How long the last sandbox waits to be created, over the readings of the limit.
#[derive(Clone, Copy)]
pub(crate) struct Queue {
    pub least: Seconds,
    /// `None` if the limit is unknown, or known only by a ceiling.
    pub most: Option<Seconds>,
    /// The limit starts lower and rises with use, and `most` is at its lowest.
    pub ramps_up: bool,
}

impl Queue {
    /// `wait` gives the least and the most under one pace; `None` if that allows no creation.
    fn under<'v>(
        limits: impl Iterator<Item = &'v Value>,
        wait: impl Fn(Pace) -> Option<[Seconds; 2]>,
    ) -> Self {
        let each = limits.map(|limit| {
            let range = limit.pace().map_or(Some(Default::default()), &wait);
            let least = range.filter(|_| !matches!(limit, Value::AtLeast(_))).unwrap_or_default()[0];
            let most = range.filter(|_| !matches!(limit, Value::AtMost(_))).map(|[_, most]| most);
            Self { least, most, ramps_up: false }
        });
        let widest = |one: Self, other: Self| Self {
            least: one.least.min(other.least),
            most: one.most.zip(other.most).map(|(one, other)| one.max(other)),
            ..one
        };
        each.reduce(widest).unwrap_or(Self { least: Seconds::default(), most: None, ramps_up: false })
    }
}

/// The fact that limits creations, and what one sandbox takes of it.
#[derive(Clone, Copy)]
struct Limit {
    key: Key,
    weight: Decimal,
}

impl Checker<'_, '_> {
    pub(super) fn check_creations(&mut self, idle: Seconds) {
        let demand = self.inputs.demand;
        let limit = if self.fact(Key::CreateRate).is_unknown() && !self.fact(Key::CreateVcpuRate).is_unknown()
        {
            Limit { key: Key::CreateVcpuRate, weight: self.most(|size| size.vcpu) }
        } else {
            Limit { key: Key::CreateRate, weight: Decimal::ONE }
        };
        match &demand.replay {
            Some(replay) => self.check_replayed_starts(limit, replay),
            None => self.check_average_rate(limit, idle),
        }
        if let Some(size) = demand.workload.burst.size {
            self.check_burst(limit, size, demand.workload.burst.within);
        }
    }

    fn judge_pace(&self, key: Key, test: impl Fn(Pace) -> Option<bool>) -> CheckStatus {
        self.judge(key, |value| value.passes(|limit| limit.pace().map_or(Some(true), &test)))
    }

    fn slowest_pace(&self, key: Key) -> Option<Pace> {
        self.fact(key)
            .values()
            .filter_map(Value::pace)
            .min_by_key(|pace| (Value::Pace(*pace).amount(), pace.window))
    }

    /// How much of a limit the month's average takes in one of its windows.
    fn taken(&self, limit: Limit, pace: Pace) -> Decimal {
        let taken = |one: Occupant<'_, '_>| {
            let weight =
                if limit.key == Key::CreateVcpuRate { one.most(|size| size.vcpu) } else { Decimal::ONE };
            one.created_within(pace.window).saturating_mul(weight)
        };
        self.sum_over(limit.key, taken).round_dp(6)
    }

    fn record_rate(&mut self, limit: Limit, status: CheckStatus, detail: Creations) {
        let fact = self.fact(limit.key);
        let is_ordinary = || match self.slowest_pace(limit.key) {
            None => fact.is_unknown() && self.taken(limit, ORDINARY_PACE) <= ORDINARY_PACE.count.into(),
            Some(pace) => {
                fact.may_be(|limit| matches!(limit, Value::AtMost(_)))
                    && self.taken(limit, pace) <= Decimal::from(pace.count) * SHARE_OF_A_CEILING
            }
        };
        if status == CheckStatus::Unproven && is_ordinary() && fact.changed().is_none() {
            self.caveats.push(Caveat::UnknownLimit(limit.key));
        } else {
            self.record_on(limit.key, Subject::CreationRate, status, Detail::Creations(detail));
        }
    }

    fn average_rate(&self, limit: Limit) -> (CheckStatus, Creations) {
        let status = self.judge_pace(limit.key, |pace| Some(self.taken(limit, pace) <= pace.count.into()));
        let window = self.slowest_pace(limit.key).unwrap_or(ORDINARY_PACE).window;
        (
            status,
            Creations::Rate { count: self.sum_over(limit.key, |one| one.created_within(window)), window },
        )
    }

    fn check_average_rate(&mut self, limit: Limit, idle: Seconds) {
        let demand = self.inputs.demand;
        let Some(duration) = demand.mean_session() else { return };
        let (status, rate) = self.average_rate(limit);
        self.record_rate(limit, status, rate);

        // Slots are no use unless they can be filled as fast as sessions end.
        let slots = demand.peak_when_idling(idle).saturating_sub(demand.workload.always_on.unwrap_or(0));
        let kept_busy = self.slowest_pace(limit.key).and_then(|pace| {
            let created = Decimal::from(pace.count).saturating_mul(duration.0 + idle.0) / pace.window.0;
            Some(created.checked_div(limit.weight)?.floor())
        });
        if let Some(kept_busy) = kept_busy.filter(|&busy| slots > ORDINARY_PEAK && busy < slots.into()) {
            self.caveats.push(Caveat::PeakOutOfReach { limit: limit.key, kept_busy, peak: slots });
        }
    }

    fn check_replayed_starts(&mut self, limit: Limit, replay: &Replay) {
        let wait = |pace| replay.timeline.longest_wait(pace, limit.weight);
        let status =
            self.judge_pace(limit.key, |pace| Some(wait(pace).is_some_and(|wait| wait <= LONGEST_WAIT)));
        let queue = Queue::under(self.fact(limit.key).values(), |pace| Some([wait(pace)?; 2]));
        // Other workloads' starts are not in the trace, so the account's average must fit too.
        let together =
            self.sharing.map(|_| self.average_rate(limit)).filter(|&(average, _)| average > status);
        let (status, detail) = together.unwrap_or((status, Creations::Replayed(queue)));
        self.record_rate(limit, status, detail);
        self.queue = Some(queue).filter(|queue| !queue.most.unwrap_or(queue.least).0.is_zero());
    }

    fn check_burst(&mut self, limit: Limit, size: u64, within: Option<Seconds>) {
        let taken = Decimal::from(size).saturating_mul(limit.weight);
        let (fact, cold) = (self.fact(limit.key), self.fact(Key::ColdCreateVcpuRate));
        let limits = fact.values().chain(cold.values().filter(|_| !fact.is_unknown()));
        let queue = Queue {
            ramps_up: !cold.is_unknown(),
            ..Queue::under(limits, |pace| time_to_create(taken, pace))
        };
        self.queue = Some(queue);

        let detail = |must_ramp_up| Detail::Creations(Creations::Burst { size, within, queue, must_ramp_up });
        match within {
            None if queue.most.is_none() => self.caveats.push(Caveat::UnknownLimit(limit.key)),
            None => self.record_on(limit.key, Subject::Burst, CheckStatus::Met, detail(!cold.is_unknown())),
            Some(deadline) => {
                let fits = |pace| match time_to_create(taken, pace) {
                    Some([_, evenly]) if evenly <= deadline => Some(true),
                    Some([at_once, _]) if at_once < deadline => None,
                    _ => Some(false),
                };
                let must_ramp_up =
                    !cold.is_unknown() && self.judge_pace(Key::ColdCreateVcpuRate, fits) != CheckStatus::Met;
                let at_best = if must_ramp_up { CheckStatus::Unproven } else { CheckStatus::Met };
                let status = self.judge_pace(limit.key, fits).max(at_best);
                self.record_on(limit.key, Subject::Burst, status, detail(must_ramp_up));
            }
        }
    }
}

/// Vendors do not say whether a window's allowance can be spent at once, so this gives the time if it can, and
/// then the time if creations are spread evenly.
fn time_to_create(count: Decimal, pace: Pace) -> Option<[Seconds; 2]> {
    let windows = count.checked_div(pace.count.into())?;
    Some(
        [windows.ceil() - Decimal::ONE, windows]
            .map(|windows| Seconds(windows.saturating_mul(pace.window.0).round_dp(6))),
    )
}
