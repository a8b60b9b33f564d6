//! Each workload's query and demand in each month, as it grows and changes.

use indexmap::IndexMap;
use rust_decimal::{Decimal, RoundingStrategy::MidpointAwayFromZero, dec, prelude::ToPrimitive};
use sanderling_catalog::{
    Catalog,
    document::Problem,
    units::{Bytes, Seconds, Usd},
};

use crate::{
    demand::{Assumed, Demand, Replayer, query_for},
    library::Knowledge,
    query::{
        MOST_ALWAYS_ON, MOST_COUNTED, Monthly, Query, Workload,
        forecast::{ForecastQuery, Growth, PlannedWorkload},
    },
    trace::Trace,
};

/// Beyond this, or a query's own limits, a plan is refused, and a case that is only tried beside it stops growing.
const MOST_TIMES_AS_LARGE: Decimal = dec!(1_000_000);
/// How far growth is varied where the file gives no rate to halve.
const USUAL_SPREAD: Decimal = dec!(0.02);

/// How one workload departs from the plan.
#[derive(Clone, Copy)]
pub(super) struct Departure {
    /// Added to its growth in every month.
    pub growth: Decimal,
    /// Multiplies every month.
    pub factor: Decimal,
}

impl Departure {
    pub const NONE: Self = Self { growth: Decimal::ZERO, factor: Decimal::ONE };

    pub fn by_growth(growth: Decimal) -> Self {
        Self { growth, ..Self::NONE }
    }

    /// Of each workload: slower, and then faster.
    pub fn cases(query: &ForecastQuery) -> [Vec<Self>; 2] {
        let nothing_grows = !query.workloads.iter().any(|one| grows(one) || !one.volumes.is_empty());
        let of = |one: &PlannedWorkload, stated: Option<Growth>, sign: Decimal| {
            let fastest = one.phases.iter().map(|phase| phase.growth.0.abs()).max().unwrap_or_default();
            let spread =
                if nothing_grows || !one.volumes.is_empty() { USUAL_SPREAD } else { fastest / Decimal::TWO };
            // A fall is never taken more than halfway to nothing.
            let room = one.phases.iter().map(|phase| (Decimal::ONE + phase.growth.0) / Decimal::TWO).min();
            let spread = spread.min(room.unwrap_or(spread));
            Self::by_growth(stated.map_or(spread * sign, |stated| stated.0 - one.phases[0].growth.0))
        };
        [
            query.workloads.iter().map(|one| of(one, one.slower, Decimal::NEGATIVE_ONE)).collect(),
            query.workloads.iter().map(|one| of(one, one.faster, Decimal::ONE)).collect(),
        ]
    }
}

pub(super) fn grows(workload: &PlannedWorkload) -> bool {
    workload.phases.iter().any(|phase| !phase.growth.0.is_zero())
}

/// The query of each phase of each workload, with the GPU of its trace.
pub(super) fn phase_queries(
    query: &ForecastQuery,
    traces: &IndexMap<String, Trace>,
    catalog: &Catalog,
) -> Result<Vec<Vec<Query>>, Problem> {
    let of_workload = |one: &PlannedWorkload| {
        let trace = traces.get(&one.name);
        if one.trace.is_some() && trace.is_none() {
            return Err(Problem::new("its sessions were not given").under("trace"));
        }
        one.phases.iter().map(|phase| Ok(query_for(&phase.query, trace, catalog)?.into_owned())).collect()
    };
    query.workloads.iter().map(|one| of_workload(one).map_err(|problem| one.blame(problem))).collect()
}

/// A workload before it grows.
pub(super) struct Start<'a> {
    pub planned: &'a PlannedWorkload,
    /// One for each phase, as are the demands.
    pub queries: &'a [Query],
    pub demands: Vec<Demand<'a>>,
}

/// A workload in one month.
pub(super) struct Grown {
    /// Its budget is kept apart, since that is checked last.
    pub query: Query,
    pub budget: Option<Usd>,
    /// The rate that led here from the month before, if one did.
    pub growth: Option<Growth>,
    level: Level,
}

/// How many times as large as at the start the volume is, and the peak.
#[derive(Clone, Copy)]
struct Level {
    volume: Decimal,
    peak: Decimal,
}

impl<'a> Start<'a> {
    pub fn new(
        planned: &'a PlannedWorkload,
        queries: &'a [Query],
        trace: Option<&Trace>,
        knowledge: Knowledge<'a>,
    ) -> Result<Self, Problem> {
        let demand = |query| match trace {
            None => Ok(Demand::of(query, knowledge)),
            Some(trace) => Ok(Replayer::new(trace, &trace.sessions, query, knowledge)?.latest_month()),
        };
        let demands = queries.iter().map(demand).collect::<Result<_, Problem>>();
        Ok(Self { planned, queries, demands: demands.map_err(|problem| planned.blame(problem))? })
    }

    /// The sessions that the workload's other figures go with.
    fn sessions(&self) -> u64 {
        let (demand, listed) = (&self.demands[0], self.planned.volumes.iter().find(|&&count| count > 0));
        match (demand.typical(), listed) {
            (None, _) => demand.sessions(),
            (Some((0, _)), Some(&first)) => first,
            (Some(_), Some(&first)) if self.queries[0].workload.sessions.is_none() => first,
            (Some((sessions, _)), _) => sessions,
        }
    }

    /// One for each month of the forecast; `None` where it does not run.
    pub fn months(&self, count: usize, departure: Departure) -> Vec<Option<Grown>> {
        let (planned, first) = (self.planned, self.planned.months.start);
        let step = |level: Decimal, rate: Decimal| {
            (level * (Decimal::ONE + rate).max(dec!(0.01))).round_dp(16).min(MOST_TIMES_AS_LARGE)
        };
        // `trend` is the level by growth alone, and `anchors` the level at which each phase began.
        let (mut trend, mut own_peak, mut anchors) = (Decimal::ONE, Decimal::ONE, Vec::new());
        let base = Decimal::from(self.sessions());
        let mut all = Vec::from_iter((0..count).map(|_| None));
        for month in planned.months.clone() {
            let position = planned.phase_at(month);
            let phase = &planned.phases[position];
            let mut growth = (month > first && planned.volumes.is_empty()).then_some(phase.growth);
            if month > first {
                trend = step(trend, phase.growth.0 + departure.growth);
                own_peak = step(own_peak, planned.peak_growth.unwrap_or_default().0);
            }
            let restates = |key| position > 0 && phase.from == month && phase.restated.get(key).is_some();
            growth = growth.filter(|_| !restates("sessions") && !restates("always_on"));
            // New sessions take the other figures with them, unless there are none left to go by.
            let stated = phase.query.workload.sessions.filter(|&count| count > 0 && restates("sessions"));
            if let Some(level) = stated.and_then(|count| Decimal::from(count).checked_div(base)) {
                trend = level.min(MOST_TIMES_AS_LARGE);
            }
            let listed =
                planned.volumes.get(month - first).and_then(|&count| Decimal::from(count).checked_div(base));
            let volume = trend.saturating_mul(listed.unwrap_or(Decimal::ONE)).min(MOST_TIMES_AS_LARGE);
            let level = |volume| Level {
                volume,
                peak: if planned.peak_growth.is_some() { own_peak } else { volume },
            };
            if phase.from == month {
                anchors.push(level(if position == 0 { Decimal::ONE } else { volume }));
            }
            let level = level(volume * departure.factor);
            let mut query = Query {
                workload: self.workload_at(position, level, &anchors),
                ..self.queries[position].clone()
            };
            let Workload { sessions, always_on, retained, snapshots, volume, .. } = query.workload;
            let holds_nothing = always_on.max(retained) <= Some(0) && snapshots.or(volume).is_none();
            let is_idle = level.volume.is_zero() || (position > 0 && sessions == Some(0) && holds_nothing);
            let budget = query.require.budget.take().map(|budget| budget.0);
            all[month] = (!is_idle).then_some(Grown { query, budget, growth, level });
        }
        all
    }

    /// Each figure that counts something grows from the month in which the file last gave it.
    fn workload_at(&self, position: usize, level: Level, anchors: &[Level]) -> Workload {
        let (stated, phases) = (&self.queries[position].workload, &self.planned.phases[..=position]);
        let grown = |key: &str, amount: Decimal, of: fn(Level) -> Decimal| {
            let given_in = phases.iter().rposition(|phase| phase.restated.get(key).is_some()).unwrap_or(0);
            let factor = of(level).checked_div(of(anchors[given_in])).unwrap_or(Decimal::ONE);
            amount.saturating_mul(factor).round_dp(6)
        };
        let count = |key, most: u64| {
            move |count: u64| {
                let grown = grown(key, count.into(), |level| level.volume);
                grown.round_dp_with_strategy(0, MidpointAwayFromZero).to_u64().unwrap_or(most).min(most)
            }
        };
        let peak = |key| {
            move |count: u64| {
                let grown = grown(key, count.into(), |level| level.peak);
                grown.ceil().to_u64().unwrap_or(MOST_COUNTED).clamp(1, MOST_COUNTED)
            }
        };
        let size = |key| move |size: Bytes| Bytes(grown(key, size.0, |level| level.volume).ceil());
        let is_restated = phases[1..].iter().any(|phase| phase.restated.get("sessions").is_some());
        let sessions = stated.sessions.filter(|_| is_restated).unwrap_or(self.sessions());
        // A peak that is assumed follows the sessions by itself, unless it has a growth of its own.
        let assumed_peak = self.planned.peak_growth.map(|_| self.demands[0].peak.sandboxes);
        let mut workload = Workload {
            sessions: Some(count("sessions", MOST_COUNTED)(sessions)),
            always_on: stated.always_on.map(count("always_on", MOST_ALWAYS_ON)),
            retained: stated.retained.map(count("retained", MOST_COUNTED)),
            concurrency: stated.concurrency.or(assumed_peak).map(peak("concurrency")),
            snapshots: stated.snapshots.map(size("snapshots")),
            volume: stated.volume.map(size("volume")),
            cloud_bill: (stated.cloud_bill).map(|Monthly(bill)| {
                Monthly(Usd(grown("cloud_bill", bill.0, |level| level.volume)).to_cents())
            }),
            ..stated.clone()
        };
        workload.burst.size = stated.burst.size.map(peak("burst"));
        workload
    }

    pub fn demand<'g>(&self, month: usize, grown: &'g Grown, knowledge: Knowledge<'g>) -> Demand<'g>
    where
        'a: 'g,
    {
        match &self.demands[self.planned.phase_at(month)] {
            traced if traced.replay.is_some() => {
                let Level { volume, peak } = grown.level;
                // More work cannot fit under a peak that stays behind.
                let average = traced.running().0 / Seconds::MONTH.0 * volume;
                let least = average.checked_div(traced.peak.sandboxes.into()).unwrap_or_default().min(volume);
                traced.grown(&grown.query.workload, volume.round_dp(9), peak.max(least).round_dp(9))
            }
            _ => Demand::of(&grown.query, knowledge),
        }
    }

    /// A trace's own columns come before a query's values, so a change to one of those would do nothing.
    fn refuse_ignored_changes(&self) -> Result<(), Problem> {
        for ((phase, query), demand) in self.planned.phases.iter().zip(self.queries).zip(&self.demands) {
            let replaced = demand
                .assumed
                .iter()
                .filter_map(|one| if let Assumed::TraceReplaces(key) = one { Some(*key) } else { None });
            let mut replaced =
                replaced.chain((query.workload.gpu != phase.query.workload.gpu).then_some("gpu"));
            if let Some((key, node)) = replaced.find_map(|key| Some((key, phase.restated.get(key)?))) {
                let message = format!(
                    "the trace gives its own `{key}`, which a change cannot replace; end the workload with `until`, and add another"
                );
                return Err(Problem::new(message).under("changes").at(node.line));
            }
        }
        Ok(())
    }

    /// Refuses a plan that grows past what can be priced, or that changes what its trace decides.
    pub fn check(&self, query: &ForecastQuery) -> Result<(), Problem> {
        let is_too_large = |Grown { query, level, .. }: &Grown| {
            level.volume.max(level.peak) >= MOST_TIMES_AS_LARGE
                || query.workload.sessions >= Some(MOST_COUNTED)
                || query.workload.always_on >= Some(MOST_ALWAYS_ON)
        };
        self.refuse_ignored_changes().map_err(|problem| self.planned.blame(problem))?;
        let months = self.months(query.horizon.months, Departure::NONE);
        let Some(month) = months.iter().position(|month| month.as_ref().is_some_and(is_too_large)) else {
            return Ok(());
        };
        Err(self.planned.blame(Problem::new(format!(
            "by {} it reaches a million times its size, 10 billion sessions or 10 million always on, which is more \
             than can be forecast; growth is for a month, so write `100% a year` if a year is meant",
            query.horizon.start.plus(month)
        ))))
    }
}
