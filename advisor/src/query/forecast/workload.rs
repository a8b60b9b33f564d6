//! One workload of a forecast: a query that grows, and changes on given months.

use std::ops::Range;

use rust_decimal::Decimal;
use sanderling_catalog::{
    Catalog,
    document::{Content, Node, Problem},
    units::{Seconds, Usd, counted},
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Growth, Horizon, Lump, Month, Offer, split};
use crate::query::{Day, Query};

pub const MOST_CHANGES: usize = 12;

/// The keys that a workload has beside a query's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ForecastWorkload")]
pub(super) struct Written {
    /// A month, from the second month on, such as 15%
    growth: Option<Growth>,
    /// The growth of the peak, if it is not that of the sessions
    peak_growth: Option<Growth>,
    /// The growth to try beside the plan. By default, half of it
    slower: Option<Growth>,
    /// By default, one and a half times the plan's
    faster: Option<Growth>,
    /// The sessions of each month, in place of growth
    volumes: Option<Vec<u64>>,
    /// Its first month, if that is later than the forecast's
    from: Option<Month>,
    /// Its last month
    until: Option<Month>,
    /// A name for when it peaks, such as night. Only peaks at the same time add up
    peaks_at: Option<String>,
    /// What leaving the incumbent would cost you, once
    moving_cost: Option<Lump>,
    /// Real sessions to start from: a file, or usage:TARGET
    trace: Option<String>,
    /// How to read the trace
    trace_options: Option<TraceOptions>,
}

pub(super) const KEYS: &[&str] = &[
    "growth",
    "peak_growth",
    "slower",
    "faster",
    "volumes",
    "from",
    "until",
    "peaks_at",
    "moving_cost",
    "trace",
    "trace_options",
];

/// As the flags that go with `--trace`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "ForecastTraceOptions")]
pub struct TraceOptions {
    /// Which column holds what, as in start=began_at
    pub column: Vec<String>,
    /// Leave out, and count, the rows that have no end
    pub skip_incomplete: bool,
    /// day-first or month-first
    pub dates: Option<String>,
    /// point or comma
    pub decimal: Option<String>,
    /// Of stored usage, the first day
    pub since: Option<Day>,
    /// Of stored usage, the last day
    pub until: Option<Day>,
}

/// The keys that a change has beside a query's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ForecastChange")]
pub(super) struct Change {
    /// The first month in which it holds
    from: Month,
    /// The growth from that month on
    growth: Option<Growth>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlannedWorkload {
    pub name: String,
    /// The positions of the months in which it runs.
    pub months: Range<usize>,
    /// In order. The first begins with the workload.
    pub phases: Vec<Phase>,
    /// The months of the changes that come after its last.
    pub late_changes: Vec<Month>,
    /// The sessions of each month in which it runs. Empty unless they are listed.
    pub volumes: Vec<u64>,
    pub peak_growth: Option<Growth>,
    pub slower: Option<Growth>,
    pub faster: Option<Growth>,
    pub peaks_at: Option<String>,
    /// It has an `include` of its own, and not only the whole file's.
    pub has_own_include: bool,
    /// `None` if the file does not say.
    pub moving_cost: Option<Usd>,
    /// A file, or `usage:TARGET`.
    pub trace: Option<String>,
    pub trace_options: TraceOptions,
    /// Where it is in the file.
    pub line: Option<u32>,
}

/// The months from one change to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Phase {
    /// The position of its first month.
    pub from: usize,
    pub query: Query,
    pub growth: Growth,
    /// The `workload` section of the change that begins it. A figure that is given there grows from there.
    pub(crate) restated: Node,
}

impl PlannedWorkload {
    /// `shared` is what the file says of every workload, and `shared_query` is that as a query.
    pub(super) fn read(
        name: &str,
        node: &Node,
        (shared, shared_query): (&Node, &Query),
        horizon: Horizon,
        catalog: &Catalog,
    ) -> Result<Self, Problem> {
        let fault = |key: &str, message: String| {
            Problem::new(message).under(key).at(node.get(key).and_then(|value| value.line))
        };
        let (own, stated) = split(node, &[KEYS, &["changes"]].concat(), &["as_of"])?;
        let (changes, own) = super::take(own, "changes");
        let written: Written = own.to()?;
        let position = |key, month: Option<Month>| {
            month.map(|month| horizon.position(month).map_err(|cause| fault(key, cause))).transpose()
        };
        let until = written.until.map(|month| month.min(horizon.last()));
        let first = position("from", written.from.filter(|&month| month > horizon.start))?.unwrap_or(0);
        let months = first..position("until", until)?.map_or(horizon.months, |last| last + 1);
        if months.is_empty() {
            return Err(fault("until", "this is before the workload's first month".to_owned()));
        }

        let mut layers = vec![shared.clone(), stated];
        let mut query = Query::read(layers.clone(), catalog)?;
        query.keep_lists_of(shared_query);
        let growth = written.growth.unwrap_or_default();
        let mut phases = vec![Phase { from: first, query, growth, restated: Node::default() }];
        if changes.items().len() > MOST_CHANGES {
            return Err(fault("changes", format!("a workload can have at most {MOST_CHANGES} changes")));
        }
        let mut all = Vec::new();
        for (index, change) in changes.items().iter().enumerate() {
            let locate = move |problem: Problem| problem.at(change.line).under(&format!("changes[{index}]"));
            let fixed = ["as_of", "incumbent", "incumbent_plan", "preset", "title"];
            let (own, stated) = split(change, &["from", "growth"], &fixed).map_err(locate)?;
            all.push((own.to::<Change>().map_err(locate)?, stated, locate));
        }
        all.sort_by_key(|(change, ..)| change.from);
        for (change, stated, locate) in all {
            // A change in the past has already happened.
            let from = change.from.since(horizon.start).unwrap_or(0).max(first);
            let restated = stated.get("workload").cloned().unwrap_or_default();
            let sets_volume = change.growth.is_some() || restated.get("sessions").is_some();
            if written.volumes.is_some() && sets_volume {
                return Err(locate(Problem::new("`volumes` already gives the sessions of every month")));
            }
            if written.trace.is_some()
                && ["sessions", "duration", "concurrency"].iter().any(|key| restated.get(key).is_some())
            {
                return Err(locate(Problem::new(
                    "a trace gives its own sessions; change `growth`, or list `volumes`",
                )));
            }
            layers.push(stated);
            let before = &phases[phases.len() - 1];
            let mut query = Query::read(layers.clone(), catalog).map_err(locate)?;
            query.keep_lists_of(&before.query);
            let mut phase = Phase { from, query, growth: change.growth.unwrap_or(before.growth), restated };
            if from == before.from {
                phase.restated.merge(before.restated.clone());
                phases.pop();
            }
            phases.push(phase);
        }
        let late = phases.iter().filter(|phase| phase.from >= months.end);
        let late_changes = late.map(|phase| horizon.start.plus(phase.from)).collect();
        phases.retain(|phase| phase.from < months.end);

        let listed = written.volumes.as_ref().map(Vec::len);
        let first_query = &phases[0].query;
        let is_always_on =
            first_query.workload.always_on > Some(0) && first_query.workload.sessions.is_none();
        let mistakes = [
            (
                listed.is_some() && written.growth.is_some(),
                "growth",
                "`volumes` already gives the sessions of every month; keep one of the two".to_owned(),
            ),
            (
                listed.is_some_and(|listed| listed != months.len()),
                "volumes",
                format!(
                    "it lists {} for {}; give one for each, with no commas inside them, as in [80000, 90k]",
                    counted(listed.unwrap_or(0), "number"),
                    counted(months.len(), "month")
                ),
            ),
            (
                written.volumes.as_ref().is_some_and(|all| all.iter().all(|&count| count == 0)),
                "volumes",
                "every month is zero".to_owned(),
            ),
            (
                listed.is_some() && is_always_on,
                "volumes",
                "these are sessions, and the workload has only `always_on`; use `growth` or `changes`"
                    .to_owned(),
            ),
            (
                written.slower.is_some_and(|slower| slower > phases[0].growth),
                "slower",
                format!("this is above the plan's growth, {}", phases[0].growth.pretty()),
            ),
            (
                written.faster.is_some_and(|faster| faster < phases[0].growth),
                "faster",
                format!("this is below the plan's growth, {}", phases[0].growth.pretty()),
            ),
            (
                written.trace_options.is_some() && written.trace.is_none(),
                "trace_options",
                "there is no `trace` to read".to_owned(),
            ),
        ];
        if let Some((_, key, message)) = mistakes.into_iter().find(|&(holds, ..)| holds) {
            return Err(fault(key, message));
        }
        Ok(Self {
            name: name.to_owned(),
            months,
            has_own_include: layers[1..].iter().any(|layer| layer.get("include").is_some()),
            phases,
            late_changes,
            volumes: written.volumes.unwrap_or_default(),
            peak_growth: written.peak_growth,
            slower: written.slower,
            faster: written.faster,
            peaks_at: written.peaks_at.map(|time| time.trim().to_lowercase()),
            moving_cost: written.moving_cost.map(|sum| sum.0),
            trace: written.trace,
            trace_options: written.trace_options.unwrap_or_default(),
            line: node.line.filter(|_| node.content != Content::Empty),
        })
    }

    /// As it stands in its first month.
    pub fn query(&self) -> &Query {
        &self.phases[0].query
    }

    /// False if the offer binds for longer than the workload's `commitment` allows.
    pub fn may_sign(&self, offer: &Offer) -> bool {
        let term = Seconds(Seconds::MONTH.0 * Decimal::from(offer.terms[0].len()));
        let mut longest = self.phases.iter().filter_map(|phase| phase.query.require.commitment);
        offer.obligation() == Usd::ZERO || longest.all(|longest| longest >= term)
    }

    /// The position of the phase that a month is in.
    pub fn phase_at(&self, month: usize) -> usize {
        self.phases.iter().rposition(|phase| phase.from <= month).unwrap_or(0)
    }

    /// Says that a mistake is this workload's.
    pub fn blame(&self, problem: Problem) -> Problem {
        problem.under(&self.name).under("workloads").at(self.line)
    }
}

impl Query {
    /// A later list of what is needed or ruled out adds to an earlier one, so that asking for HIPAA keeps SOC 2.
    fn keep_lists_of(&mut self, earlier: &Self) {
        fn keep<T: Clone + PartialEq>(later: &mut Vec<T>, earlier: &[T]) {
            later.retain(|item| !earlier.contains(item));
            later.splice(..0, earlier.iter().cloned());
        }
        for (later, earlier) in [(&mut self.require, &earlier.require), (&mut self.prefer, &earlier.prefer)] {
            keep(&mut later.compliance, &earlier.compliance);
            keep(&mut later.features, &earlier.features);
            keep(&mut later.residency, &earlier.residency);
            keep(&mut later.sdk, &earlier.sdk);
            keep(&mut later.language, &earlier.language);
        }
        keep(&mut self.exclude, &earlier.exclude);
    }
}
