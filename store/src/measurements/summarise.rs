//! Turns the attempts of one series into its summaries.

use chrono::DateTime;
use rust_decimal::Decimal;
use sanderling_advisor::{Estimate, Publisher, Summary};
use sanderling_catalog::units::Memory;
use sanderling_catalog::{Mode, Operation};
use sanderling_probes::{Sample, Size};

use super::Selection;
use super::attempts::{Attempts, Outcome, Tried};
use super::percentile::{median, percentile, sorted};
use super::recent::recent;

/// `example` is any sample of the series.
pub(super) fn series(
    example: &Sample,
    mode: Mode,
    attempts: Attempts,
    selection: &Selection,
) -> Vec<Summary> {
    let mut summaries = Vec::new();
    for (operation, mut window) in attempts.by_operation() {
        let newest = window.iter().map(|one| one.at).max().filter(|_| selection.has_operation(operation));
        let Some(newest) = newest else { continue };
        window.retain(|one| one.at > newest - selection.window_millis());
        let [successes, failures, excused] = [Outcome::Success, Outcome::Failure, Outcome::Excused]
            .map(|outcome| window.iter().filter(|one| one.outcome == outcome).count() as u64);
        // A provider with no create call of its own reports only that step's failures.
        if operation == Operation::Create && successes == 0 {
            continue;
        }
        let times = sorted(window.iter().filter_map(|one| Some(one.micros?.0)));
        let unstalled = sorted(window.iter().filter_map(|one| Some(one.micros?.1)));
        let estimate = |percent| percentile(&times, &unstalled, percent);
        let is_later = |one: &Tried| one.at > newest - selection.window_millis() / 2;
        let [earlier, later] = [false, true].map(|half| {
            median(&sorted(
                window.iter().filter(|one| is_later(one) == half).filter_map(|one| Some(one.micros?.0)),
            ))
        });
        let time = |millis| DateTime::from_timestamp_millis(millis).unwrap_or_default();
        summaries.push(Summary {
            offering: example.offering.clone(),
            runtime: example.runtime.clone(),
            operation,
            mode,
            at_once: (mode == Mode::Burst).then_some(example.concurrency.into()),
            publisher: (example.publisher.clone())
                .map(|name| Publisher { name, url: example.source.clone().unwrap_or_default() }),
            vantage: example.vantage.clone(),
            via: example.via.clone(),
            counts: example.counts(),
            region: example.placement.region.clone(),
            image: example.placement.image.clone(),
            size: describe(example.placement.size),
            probe_version: example.probe_version.clone(),
            includes_model_call: example.model.is_some(),
            window_days: selection.window_days,
            first_sample: time(window.iter().map(|one| one.at).min().unwrap_or(newest)),
            last_sample: time(newest),
            attempts: successes + failures,
            successes,
            excused,
            // A delete that fails is in the ledger, not in a sample.
            success_rate: (successes + failures > 0 && operation != Operation::Destroy)
                .then(|| Estimate::wilson(successes, successes + failures)),
            p50_ms: estimate(50),
            p90_ms: estimate(90),
            p95_ms: estimate(95),
            p99_ms: estimate(99),
            trend: later.zip(earlier).map(|(now, then)| now / then).filter(|r| r.is_finite()),
            recent: recent(&window, example, operation == Operation::Start),
        });
    }
    summaries
}

fn describe(size: Size) -> Option<String> {
    let memory = size.memory_mib.map(|mib| Memory(Decimal::from(mib) * Decimal::from(1 << 20)).to_string());
    let parts = size.vcpu.map(|vcpu| format!("{vcpu} vCPU")).into_iter().chain(memory);
    parts.reduce(|vcpu, memory| format!("{vcpu}, {memory}"))
}
