//! Turns the attempts of one series into its summaries.

use chrono::DateTime;
use polars::prelude::{ChunkAgg, ChunkCompareEq, ChunkCompareIneq, ChunkSort, DataFrame, PolarsResult};
use rust_decimal::Decimal;
use sanderling_advisor::{Estimate, Publisher, Summary};
use sanderling_catalog::units::Memory;
use sanderling_catalog::{Mode, Operation};
use sanderling_probes::{Sample, Size};

use super::Selection;
use super::attempts::{Attempts, Outcome};
use super::percentile::{median, percentile};
use super::recent::recent;
use crate::values::from_thousandths;

/// `example` is any sample of the series.
pub(super) fn series(
    example: &Sample,
    mode: Mode,
    attempts: Attempts,
    selection: &Selection,
) -> PolarsResult<Vec<Summary>> {
    let all = attempts.into_frame()?;
    let mut summaries = Vec::new();
    for &operation in Operation::ALL.iter().filter(|operation| selection.has_operation(**operation)) {
        let attempts = all.filter_seq(&all.column("operation")?.u32()?.equal(operation as u32))?;
        let Some(newest) = attempts.column("at")?.i64()?.max() else { continue };
        let window = between(&attempts, newest - selection.window_millis(), newest)?;
        let outcomes = window.column("outcome")?.u32()?;
        let [successes, failures, excused] = [Outcome::Success, Outcome::Failure, Outcome::Excused]
            .map(|outcome| outcomes.equal(outcome as u32).num_trues() as u64);
        // A provider with no create call of its own reports only that step's failures.
        if operation == Operation::Create && successes == 0 {
            continue;
        }
        let (times, unstalled) = (sorted(&window, "micros")?, sorted(&window, "unstalled")?);
        let estimate = |percent| percentile(&times, &unstalled, percent);
        let middle = newest - selection.window_millis() / 2;
        let earlier = median(&sorted(&between(&window, i64::MIN, middle)?, "micros")?);
        let later = median(&sorted(&between(&window, middle, newest)?, "micros")?);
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
            first_sample: time(window.column("at")?.i64()?.min().unwrap_or(newest)),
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
            recent: recent(&window, example, operation == Operation::Start)?,
        });
    }
    Ok(summaries)
}

fn between(attempts: &DataFrame, after: i64, through: i64) -> PolarsResult<DataFrame> {
    let at = attempts.column("at")?.i64()?;
    attempts.filter_seq(&(at.gt(after) & at.lt_eq(through)))
}

/// A column of times, in milliseconds.
fn sorted(attempts: &DataFrame, column: &str) -> PolarsResult<Vec<f64>> {
    Ok(attempts.column(column)?.i64()?.sort(false).iter().flatten().map(from_thousandths).collect())
}

fn describe(size: Size) -> Option<String> {
    let memory = size.memory_mib.map(|mib| Memory(Decimal::from(mib) * Decimal::from(1 << 20)).to_string());
    let parts = size.vcpu.map(|vcpu| format!("{vcpu} vCPU")).into_iter().chain(memory);
    parts.reduce(|vcpu, memory| format!("{vcpu}, {memory}"))
}
