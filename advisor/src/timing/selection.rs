//! Which timings count for a query, and in what order: see "Which timing decides" in `docs/ranking.md`.

use std::cmp::Reverse;

use chrono::{NaiveDate, TimeDelta};
use sanderling_catalog::{Date, Mode, Operation};

use super::{Basis, Percentile, Record, Timing};
use crate::query::Query;

/// Providers change their infrastructure often enough that an older measurement is marked.
pub(crate) const FRESH_FOR_DAYS: i64 = 90;

/// The better evidence sorts first, and the first field that differs decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Precedence {
    operation: Operation,
    has_no_figure: bool,
    includes_model_call: bool,
    is_claim: bool,
    call_only: bool,
    is_stale_or_undated: bool,
    mode: ModeFit,
    basis: Basis,
    benchmark: usize,
    is_via_another_host: bool,
    newest: Reverse<Option<Date>>,
    is_overtaken: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ModeFit {
    AsTheWorkload,
    SmallerBurst,
    Staggered,
    Other,
}

impl Precedence {
    fn of(record: &Record, query: &Query, fresh_since: NaiveDate) -> Self {
        let timing = &record.timing;
        Self {
            operation: timing.operation,
            has_no_figure: !timing.has_figure(),
            includes_model_call: timing.includes_model_call,
            is_claim: timing.basis == Basis::Claimed,
            call_only: timing.call_only,
            is_stale_or_undated: timing.date.is_none_or(|date| date.day < fresh_since),
            mode: match (timing.mode, query.burst_for(timing.operation)) {
                (Mode::Burst, Some(size)) if timing.at_once >= Some(size) => ModeFit::AsTheWorkload,
                (Mode::Burst, Some(_)) => ModeFit::SmallerBurst,
                (Mode::Sequential, None) => ModeFit::AsTheWorkload,
                (Mode::Staggered, _) => ModeFit::Staggered,
                _ => ModeFit::Other,
            },
            basis: timing.basis,
            benchmark: record.benchmark,
            is_via_another_host: timing.via.is_some(),
            newest: Reverse(timing.date),
            is_overtaken: record.is_overtaken,
        }
    }
}

/// The timings that count for one configuration, by operation, and for each the best evidence first.
pub(crate) struct Selection<'a> {
    records: Vec<(Precedence, &'a Record)>,
    fresh_since: NaiveDate,
    /// How the workload starts its sandboxes.
    pub(super) mode: Mode,
}

impl<'a> Selection<'a> {
    /// The records of this runtime, or with `None` of every runtime, that the query's evidence policy admits.
    pub fn new(records: &'a [Record], runtime: Option<&str>, query: &Query, day: NaiveDate) -> Self {
        let fresh_since = day - TimeDelta::days(FRESH_FOR_DAYS);
        let mut records: Vec<_> = records
            .iter()
            .filter(|record| runtime.is_none() || record.runtime.as_deref() == runtime)
            .filter(|record| record.is_admitted(query, day))
            .map(|record| (Precedence::of(record, query, fresh_since), record))
            .collect();
        records.sort_by_key(|&(precedence, _)| precedence);
        let mode = if query.burst_for(Operation::Start).is_some() { Mode::Burst } else { Mode::Sequential };
        Self { records, fresh_since, mode }
    }

    pub(super) fn records(&self) -> impl Iterator<Item = &'a Record> {
        self.records.iter().map(|&(_, record)| record)
    }

    pub fn all(&self) -> impl Iterator<Item = &'a Timing> {
        self.records().map(|record| &record.timing)
    }

    pub fn of(&self, operation: Operation) -> impl Iterator<Item = &'a Timing> {
        self.all().filter(move |timing| timing.operation == operation)
    }

    /// The one that is shown and scored. A check may rest on another, if this one cannot decide it.
    pub fn best(&self, operation: Operation) -> Option<&'a Timing> {
        self.of(operation).next()
    }

    /// An operation's timings in groups of equally good evidence, the best group first.
    pub fn tiers(&self, operation: Operation) -> impl Iterator<Item = impl Iterator<Item = &'a Timing>> {
        self.records
            .chunk_by(|(one, _), (other, _)| one == other)
            .filter(move |tier| tier[0].0.operation == operation)
            .map(|tier| tier.iter().map(|&(_, record)| &record.timing))
    }

    pub fn is_stale(&self, timing: &Timing) -> bool {
        timing.date.is_some_and(|date| date.day < self.fresh_since)
    }

    /// The median to score and compare by, if the best timing is good for that.
    pub fn median(&self, operation: Operation, accepts_claims: bool) -> Option<Percentile> {
        let best = self.best(operation)?;
        let is_accepted = best.is_proof() || (accepts_claims && !best.includes_model_call);
        // With most attempts failing, the median attempt has no time at all.
        let mostly_succeeds = best.success_rate.is_none_or(|rate| rate.value >= 0.5);
        let claimed =
            || Some(Percentile { rank: 50, ms: best.advertised?.at_most()?.millis_f64(), interval: None });
        best.percentile(50).copied().or_else(claimed).filter(|_| is_accepted && mostly_succeeds)
    }
}
