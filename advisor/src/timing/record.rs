//! The timings of one offering, arranged once for every query.

use std::cmp::Reverse;

use chrono::NaiveDate;
use sanderling_catalog::{Offering, same_spelling};

use super::{Basis, Timing};
use crate::{
    query::Query,
    summary::{Summary, Tally},
};

/// A timing, with what a query selects and orders it by.
pub(crate) struct Record {
    pub(super) timing: Timing,
    /// `None` if the offering has no runtimes.
    pub(super) runtime: Option<String>,
    /// Where it was measured from, and by whom.
    vantages: [Option<String>; 2],
    /// Its publisher's position among the catalog's benchmarks.
    pub(super) benchmark: usize,
    /// One record of each series has it.
    pub(super) newest_run: Option<Tally>,
    /// It is the whole window of a series whose recent past is worse, and has a record of its own.
    pub(super) is_overtaken: bool,
}

impl Record {
    /// All that count for one offering. Their order settles which of equally good ones is shown, so it follows
    /// their content and not their files.
    pub fn all_of(offering: &Offering, summaries: &[Summary], benchmarks: &[String]) -> Vec<Self> {
        let record = |timing: Timing, runtime: &Option<String>, vantages, newest_run| Self {
            benchmark: benchmarks
                .iter()
                .position(|name| same_spelling(name, &timing.by))
                .unwrap_or(usize::MAX),
            timing,
            runtime: runtime.as_deref().or(offering.default_runtime()).map(str::to_owned),
            vantages,
            newest_run,
            is_overtaken: false,
        };
        let mut records = Vec::new();
        let own = summaries.iter().filter(|summary| summary.offering == offering.id);
        for summary in own.filter(|summary| summary.counts && summary.attempts > 0) {
            let publisher = summary.publisher.as_ref().map(|publisher| publisher.name.clone());
            let of_series = |timing, newest_run| {
                let vantages = [Some(summary.vantage.clone()), publisher.clone()];
                record(timing, &summary.runtime, vantages, newest_run)
            };
            let (window, newest_run) = (Timing::stored(summary), Some(summary.newest_run()));
            match Timing::after_setback(summary) {
                Some(recent) => records.extend([
                    of_series(recent, newest_run),
                    Self { is_overtaken: true, ..of_series(window, None) },
                ]),
                None => records.push(of_series(window, newest_run)),
            }
        }
        for latency in offering.latency.iter().filter(|latency| latency.source.is_traceable()) {
            let vantages = [latency.vantage.clone(), Some(latency.source.who().to_owned())];
            let timing = Timing::published(latency, offering);
            let run = timing.tally();
            records.push(record(timing, &latency.runtime, vantages, run));
        }
        records.sort_by_cached_key(|Self { timing, .. }| {
            let micros = Vec::from_iter(timing.percentiles.iter().map(|one| (one.ms * 1000.0) as u64));
            let claimed = timing.advertised.and_then(|claim| claim.at_most().or(claim.at_least()));
            let slowest_first = Reverse((micros, claimed.map(|time| time.millis())));
            (timing.setback.is_none(), Reverse(timing.samples), slowest_first, format!("{timing:?}"))
        });
        records
    }

    pub(super) fn is_admitted(&self, query: &Query, day: NaiveDate) -> bool {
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
}
