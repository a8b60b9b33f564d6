//! Which timings count for a query, and which of them decides: see "Which timing decides" in `docs/ranking.md`.

use std::cmp::Reverse;

use chrono::{NaiveDate, TimeDelta};
use sanderling_catalog::{Date, Dimension, Mode, Offering, Operation, same_spelling};

use super::{Basis, Percentile, Timing};
use crate::{query::Query, summary::Summary};

/// Providers change their infrastructure often enough that an older measurement is marked.
pub(crate) const FRESH_FOR_DAYS: i64 = 90;

/// A timing, with what a query selects and orders it by.
pub(crate) struct Record {
    timing: Timing,
    /// `None` if the offering has no runtimes.
    runtime: Option<String>,
    /// Where it was measured from, and by whom.
    vantages: [Option<String>; 2],
    /// Its publisher's position among the catalog's benchmarks.
    benchmark: usize,
}

/// The better evidence sorts first, and the first field that differs decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Precedence {
    operation: Operation,
    has_no_figure: bool,
    includes_model_call: bool,
    is_claim: bool,
    mode: ModeFit,
    basis: Basis,
    call_only: bool,
    benchmark: usize,
    is_stale_or_via_another_host: bool,
    newest: Reverse<Option<Date>>,
    most_samples: Reverse<Option<u64>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ModeFit {
    AsTheWorkload,
    SmallerBurst,
    Staggered,
    Other,
}

impl Record {
    /// All that there are of one offering.
    pub fn all_of(offering: &Offering, summaries: &[Summary], benchmarks: &[String]) -> Vec<Self> {
        let default_runtime = offering.parts_of(Dimension::Runtime).next().map(|part| &part.id);
        let record = |timing: Timing, runtime: &Option<String>, vantages| Self {
            benchmark: benchmarks
                .iter()
                .position(|name| same_spelling(name, &timing.by))
                .unwrap_or(usize::MAX),
            timing,
            runtime: runtime.as_ref().or(default_runtime).cloned(),
            vantages,
        };
        let stored =
            summaries.iter().filter(|summary| summary.offering == offering.id && summary.attempts > 0);
        let stored = stored.map(|summary| {
            let publisher = summary.publisher.as_ref().map(|publisher| publisher.name.clone());
            record(Timing::stored(summary), &summary.runtime, [Some(summary.vantage.clone()), publisher])
        });
        let published = offering.latency.iter().filter(|latency| latency.source.is_traceable());
        let published = published.map(|latency| {
            let vantages = [latency.vantage.clone(), Some(latency.source.who().to_owned())];
            record(Timing::published(latency, offering), &latency.runtime, vantages)
        });
        stored.chain(published).collect()
    }

    fn is_admitted(&self, query: &Query, day: NaiveDate) -> bool {
        let (policy, timing) = (&query.evidence, &self.timing);
        // A claim is taken to have been made before it was read; a measurement was not.
        let counts = match timing.basis {
            Basis::Claimed => !policy.measured_only,
            _ => timing.date.is_none_or(|date| date.day <= day),
        };
        let is_from =
            |wanted: &String| self.vantages.iter().flatten().any(|name| same_spelling(name, wanted));
        counts && policy.is_recent_enough(timing.date, day) && policy.vantage.as_ref().is_none_or(is_from)
    }

    /// `burst` is the size of the workload's.
    fn precedence(&self, burst: Option<u64>, fresh_since: NaiveDate) -> Precedence {
        let timing = &self.timing;
        let is_fresh = timing.date.is_some_and(|date| date.day >= fresh_since);
        Precedence {
            operation: timing.operation,
            has_no_figure: !timing.has_figure(),
            includes_model_call: timing.includes_model_call,
            is_claim: timing.basis == Basis::Claimed,
            mode: match (timing.mode, burst.filter(|_| timing.operation == Operation::Start)) {
                (Mode::Burst, Some(size)) if timing.at_once >= Some(size) => ModeFit::AsTheWorkload,
                (Mode::Burst, Some(_)) => ModeFit::SmallerBurst,
                (Mode::Sequential, None) => ModeFit::AsTheWorkload,
                (Mode::Staggered, _) => ModeFit::Staggered,
                _ => ModeFit::Other,
            },
            basis: timing.basis,
            call_only: timing.call_only,
            benchmark: self.benchmark,
            is_stale_or_via_another_host: !is_fresh || timing.via.is_some(),
            newest: Reverse(timing.date),
            most_samples: Reverse(timing.samples),
        }
    }
}

/// The timings that count for one configuration, by operation, and for each the best evidence first.
pub(crate) struct Selection<'a> {
    timings: Vec<(Precedence, &'a Timing)>,
    fresh_since: NaiveDate,
}

impl<'a> Selection<'a> {
    /// The records of this runtime that the query's evidence policy admits.
    pub fn new(records: &'a [Record], runtime: Option<&str>, query: &Query, day: NaiveDate) -> Self {
        let fresh_since = day - TimeDelta::days(FRESH_FOR_DAYS);
        let mut timings: Vec<_> = records
            .iter()
            .filter(|record| runtime.is_none() || record.runtime.as_deref() == runtime)
            .filter(|record| record.is_admitted(query, day))
            .map(|record| (record.precedence(query.workload.burst.size, fresh_since), &record.timing))
            .collect();
        timings.sort_by_key(|&(precedence, _)| precedence);
        Self { timings, fresh_since }
    }

    pub fn all(&self) -> impl Iterator<Item = &'a Timing> {
        self.timings.iter().map(|&(_, timing)| timing)
    }

    pub fn of(&self, operation: Operation) -> impl Iterator<Item = &'a Timing> {
        self.all().filter(move |timing| timing.operation == operation)
    }

    /// The one that is shown and scored. It decides a check only if its [peers](Self::peers_of) agree.
    pub fn best(&self, operation: Operation) -> Option<&'a Timing> {
        self.of(operation).next()
    }

    /// The timings that are as good evidence as this one, itself included. Only the file's order parts them.
    pub fn peers_of(&self, timing: &Timing) -> impl Iterator<Item = &'a Timing> {
        let own = self.timings.iter().find(|(_, other)| std::ptr::eq(*other, timing)).map(|&(own, _)| own);
        self.timings.iter().filter(move |(other, _)| Some(*other) == own).map(|&(_, peer)| peer)
    }

    pub fn is_stale(&self, timing: &Timing) -> bool {
        timing.date.is_some_and(|date| date.day < self.fresh_since)
    }

    /// The median to score and compare by, if the deciding timing is good for that.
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
