//! Which timings count for a query, and which of them decides: see "Which timing decides" in `docs/ranking.md`.

use std::{borrow::Cow, cmp::Reverse, sync::OnceLock};

use chrono::{NaiveDate, TimeDelta};
use sanderling_catalog::{Dimension, Mode, Offering, Operation, same_spelling};

use crate::{
    Basis, Percentile, Summary, Timing,
    assess::Ask,
    configuration::Configuration,
    score::{Timed, timed_criteria},
};

/// Providers change their infrastructure often enough that an older measurement is marked.
const FRESH_FOR_DAYS: i64 = 90;

/// A timing, with what a query selects and orders it by.
pub(crate) struct Record {
    fresh: Shown,
    stale: OnceLock<Shown>,
    /// `None` for the default runtime.
    runtime: Option<String>,
    /// Where it was measured from, and by whom.
    vantages: [Option<String>; 2],
    /// Its publisher's place among the catalog's benchmarks.
    benchmark: usize,
}

/// A timing as answers show it.
#[derive(Debug)]
struct Shown {
    timing: Timing,
    median_in_words: OnceLock<String>,
}

impl Shown {
    fn new(timing: Timing) -> Self {
        Self { timing: timing.into(), median_in_words: OnceLock::new() }
    }

    fn describe(&self, rank: u8) -> Cow<'_, str> {
        let describe = || self.timing.describe(rank);
        if rank == 50 { self.median_in_words.get_or_init(describe).into() } else { describe().into() }
    }
}

impl Record {
    /// All that there are of one offering, in the order that suits a workload with no burst.
    pub fn all_of(offering: &Offering, summaries: &[Summary], benchmarks: &[String]) -> Vec<Self> {
        let record = |timing: Timing, runtime: &Option<String>, vantages| Self {
            benchmark: benchmarks
                .iter()
                .position(|name| same_spelling(name, &timing.by))
                .unwrap_or(usize::MAX),
            fresh: Shown::new(timing),
            stale: OnceLock::new(),
            runtime: runtime.clone(),
            vantages,
        };
        let stored =
            summaries.iter().filter(|summary| summary.offering == offering.id && summary.attempts > 0);
        let stored = stored.map(|summary| {
            let publisher = summary.publisher.as_ref().map(|publisher| publisher.name.clone());
            record(Timing::stored(summary), &summary.runtime, [Some(summary.vantage.clone()), publisher])
        });
        let published =
            offering.latency.iter().filter(|latency| latency.source.is_traceable()).map(|latency| {
                let vantages = [latency.vantage.clone(), Some(latency.source.who().to_owned())];
                record(Timing::published(latency, offering), &latency.runtime, vantages)
            });
        let mut records: Vec<Self> = stored.chain(published).collect();
        records.sort_by_key(|record| record.precedence(None, NaiveDate::MIN));
        records
    }

    /// Lower comes first. `burst` is the size of the workload's.
    fn precedence(&self, burst: Option<u64>, fresh_since: NaiveDate) -> impl Ord + use<> {
        let timing = &self.fresh.timing;
        let mode_fit = match (timing.mode, burst.filter(|_| timing.operation == Operation::Start)) {
            (Mode::Burst, Some(size)) => u8::from(timing.at_once.is_none_or(|at_once| at_once < size)),
            (Mode::Sequential, None) => 0,
            (Mode::Staggered, _) => 2,
            _ => 3,
        };
        let is_second_rate =
            (!timing.is_telling(), timing.includes_model_call, timing.basis == Basis::Claimed);
        let is_usual_and_fresh =
            timing.via.is_none() && timing.date.is_some_and(|date| date.day >= fresh_since);
        let newest = Reverse((is_usual_and_fresh, timing.date, timing.samples));
        (timing.operation, is_second_rate, mode_fit, timing.basis, timing.call_only, self.benchmark, newest)
    }

    fn is_admitted(&self, ask: &Ask<'_>) -> bool {
        let (policy, timing) = (&ask.query.evidence, &self.fresh.timing);
        // A claim is taken to have been made before it was read; a measurement was not.
        let counts = match timing.basis {
            Basis::Claimed => !policy.measured_only,
            _ => timing.date.is_none_or(|date| date.day <= ask.day),
        };
        let is_from =
            |wanted: &String| self.vantages.iter().flatten().any(|name| same_spelling(name, wanted));
        counts && ask.is_recent_enough(timing.date) && policy.vantage.as_ref().is_none_or(is_from)
    }

    /// It is stale if it is from before `fresh_since`.
    fn timing(&self, fresh_since: NaiveDate) -> &Shown {
        if self.fresh.timing.date.is_none_or(|date| date.day >= fresh_since) {
            return &self.fresh;
        }
        self.stale.get_or_init(|| Shown::new(Timing { is_stale: true, ..Timing::clone(&self.fresh.timing) }))
    }
}

/// The timings of one runtime, by operation, and for each the best evidence first.
#[derive(Debug)]
pub(crate) struct Timings<'a> {
    all: Vec<&'a Shown>,
    /// In the order of [`timed_criteria`].
    pub scored: [Timed; 3],
}

impl<'a> Timings<'a> {
    pub const NONE: &'a Self = &Self { all: Vec::new(), scored: [Timed::UNKNOWN; 3] };

    /// Those that the evidence policy admits.
    pub fn gather(ask: &Ask<'a>, configuration: &Configuration<'_>) -> Self {
        let offering = configuration.offering;
        let runtime = configuration.part(Dimension::Runtime).map(|part| part.id.as_str());
        let default_runtime = offering.parts_of(Dimension::Runtime).next().map(|part| part.id.as_str());
        let is_of_runtime =
            |record: &Record| runtime.is_none() || record.runtime.as_deref().or(default_runtime) == runtime;
        let all = &ask.knowledge.dossier(offering).timings;
        let mut records: Vec<&Record> = Vec::with_capacity(all.len());
        records.extend(all.iter().filter(|record| is_of_runtime(record) && record.is_admitted(ask)));
        let (burst, fresh_since) = (ask.query.workload.burst.size, ask.day - TimeDelta::days(FRESH_FOR_DAYS));
        // Nothing else makes the order depend on the query.
        if burst.is_some() || records.iter().any(|record| record.fresh.timing.via.is_some()) {
            records.sort_by_key(|record| record.precedence(burst, fresh_since));
        }
        let all = records.into_iter().map(|record| record.timing(fresh_since)).collect();
        let unscored = Self { all, scored: Self::NONE.scored };
        let score = |(_, operation)| Timed::new(unscored.median(operation, ask.query.evidence.vendor_claims));
        Self { scored: timed_criteria(ask.query).map(score), ..unscored }
    }

    pub fn of(&self, operation: Operation) -> impl Iterator<Item = &'a Timing> {
        self.shown(operation).map(|shown| &shown.timing)
    }

    fn shown(&self, operation: Operation) -> impl Iterator<Item = &'a Shown> {
        self.all.iter().copied().filter(move |shown| shown.timing.operation == operation)
    }

    /// The one that decides.
    pub fn best(&self, operation: Operation) -> Option<&'a Timing> {
        self.of(operation).next()
    }

    /// Claimed beside measured: `claims about 150 ms; measured 576 ms by ...`.
    pub fn describe(&self, operation: Operation, rank: u8) -> Option<String> {
        let best = self.shown(operation).next()?;
        let is_claim = |shown: &&Shown| shown.timing.basis == Basis::Claimed;
        Some(match self.shown(operation).find(is_claim).filter(|_| !is_claim(&best)) {
            Some(claim) => joined![claim.describe(rank), "; ", best.describe(rank)],
            None => best.describe(rank).into_owned(),
        })
    }

    /// The median to score and compare by, if the deciding timing is good for that.
    pub fn median(&self, operation: Operation, accepts_claims: bool) -> Option<Percentile> {
        let best = self
            .best(operation)
            .filter(|timing| timing.is_proof() || (accepts_claims && !timing.includes_model_call))?;
        let claimed = || {
            let time = best.advertised?.at_most()?;
            Some(Percentile { rank: 50, ms: time.millis_f64(), interval: None })
        };
        // With most attempts failing, the median attempt has no time at all.
        best.percentile(50)
            .copied()
            .or_else(claimed)
            .filter(|_| best.success_rate.is_none_or(|rate| rate.value >= 0.5))
    }

    pub fn all(&self) -> Vec<Timing> {
        self.all.iter().map(|shown| shown.timing.clone()).collect()
    }
}
