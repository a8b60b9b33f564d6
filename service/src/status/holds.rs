//! The scheduled runs that a cap or a budget stopped, which explain why a state is not renewed.

use chrono::{TimeDelta, Utc};
use sanderling_probes::StopReason;
use sanderling_store::{ProbeRun, Store};

/// No state lasts longer.
const LOOK_BACK: TimeDelta = TimeDelta::hours(36);

const HOLDS: [(StopReason, &str); 5] = [
    (StopReason::DailyBudget, "are held by the daily budget"),
    (StopReason::MonthlyBudget, "are held by the monthly budget"),
    (StopReason::DailySamples, "are held by the cap on samples a day"),
    (
        StopReason::Concurrency,
        "are held by the cap on sandboxes at once, which counts those not confirmed gone",
    ),
    (StopReason::Leftovers, "are held back while earlier sandboxes are not confirmed gone"),
];

/// The last such run of each target, for each reason.
pub async fn read(store: &Store) -> sanderling_store::Result<Vec<ProbeRun>> {
    let mut runs = Vec::new();
    for (reason, _) in HOLDS {
        runs.extend(store.last_stopped(reason, Utc::now() - LOOK_BACK).await?);
    }
    Ok(runs)
}

pub(super) fn in_words(run: &ProbeRun) -> Option<String> {
    let (_, held) = HOLDS.iter().find(|(reason, _)| Some(*reason) == run.stop_reason)?;
    Some(format!("Its scheduled probes {held}."))
}
