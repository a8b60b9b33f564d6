//! The reasons for a state, in words. They give no ages, so a reply changes only when something has happened.

use crate::output::minute;
use chrono::{DateTime, Utc};
use sanderling_advisor::{
    Summary, Tally,
    status::{Series, State, Status},
};
use sanderling_catalog::{Mode, units::grouped};
use sanderling_reports::shared::millis;

pub fn unsampled(is_scheduled: bool) -> &'static str {
    if is_scheduled {
        "It is scheduled, and has no samples yet. `sanderling probe targets` shows what holds up a schedule."
    } else {
        "You have not probed its starts."
    }
}

/// `counted` are the summaries behind `all`, and those with excused samples alone.
pub fn of(status: &Status, all: &[Series], counted: &[&Summary], now: DateTime<Utc>) -> Vec<String> {
    let newest = all.iter().max_by_key(|series| series.health.last_attempt);
    let mut sentences = match (status.current.split_first(), newest) {
        (Some((gravest, others)), _) => of_current(status.state, gravest, others),
        (None, Some(newest)) if now <= newest.current_until => {
            vec![format!("{}, which is too few to judge.", starts(newest.summary.newest_run(), ""))]
        }
        (None, Some(Series { health, .. })) => {
            let then = Some(health.state).filter(|&state| state != State::Unknown);
            let then = then.map(|state| format!(", when it was {}", state.name())).unwrap_or_default();
            vec![format!("No sample has counted since {}{then}.", minute(health.last_attempt))]
        }
        (None, None) if counted.iter().any(|summary| summary.attempts > 0) => {
            vec!["Only a part of its first burst is stored, which is too little to judge.".to_owned()]
        }
        (None, None) => Vec::new(),
    };
    let last_attempt = counted.iter().filter_map(|summary| Some(summary.recent?.last_attempt)).max();
    if counted.iter().any(|summary| summary.excused > 0 && Some(summary.last_sample) > last_attempt) {
        sentences.push(
            "The latest probes failed on your side (your account, set-up or prober), and do not count."
                .to_owned(),
        );
    }
    sentences
}

/// `would_be` is the state that these summaries would give if they counted.
pub fn uncounted(summaries: &[&Summary], would_be: State) -> Option<String> {
    let host = summaries.iter().max_by_key(|summary| summary.last_sample)?.via.as_ref()?;
    let shown = Some(would_be).filter(|&state| state != State::Unknown);
    let shown = shown.map(|state| format!(" would show it {}, but", state.name())).unwrap_or_default();
    Some(format!(
        "Samples via {host}{shown} do not count: name the target's `offering` in the configuration, and probe again."
    ))
}

fn of_current(state: State, gravest: &Series, others: &[Series]) -> Vec<String> {
    let (run, place) = (gravest.summary.newest_run(), place(gravest.summary, others));
    let slowdown = gravest.health.slowdown.filter(|_| gravest.health.state != State::Down);
    let mut sentences = Vec::new();
    if slowdown.is_none() || run.is_clearly_unreliable() {
        sentences.push(format!("{}.", starts(run, &place)));
    }
    sentences.extend(slowdown.map(|slow| {
        format!("Starts{place} take {}, against the usual {}.", millis(slow.ms), millis(slow.usual_ms))
    }));
    if state.is_trouble() && !others.is_empty() {
        let count = |state: State| {
            let count = others.iter().filter(|series| series.health.state == state).count();
            (count > 0).then(|| format!("{count} {}", state.name()))
        };
        let counts = Vec::from_iter(State::ALL.into_iter().filter_map(count));
        sentences.push(format!("Its other kinds of probe: {}.", counts.join(", ")));
    }
    if state == State::Degraded && gravest.health.state == State::Down && others.is_empty() {
        sentences.push("Later probes of another kind did better.".to_owned());
    }
    sentences
}

fn starts(Tally { successes, attempts }: Tally, place: &str) -> String {
    let (failed, all) = (grouped(attempts - successes), grouped(attempts));
    let last = if attempts == 1 { "start".to_owned() } else { format!("{all} starts") };
    match successes {
        0 => format!("The last {last}{place} failed"),
        _ if successes == attempts => format!("The last {last}{place} succeeded"),
        _ => format!("{failed} of the last {last}{place} failed"),
    }
}

/// ` (vm, in bursts of 20)`: the runtime and mode, and whatever else tells this series from the others.
fn place(summary: &Summary, others: &[Series]) -> String {
    let differing = |part: fn(&Summary) -> Option<String>| {
        part(summary).filter(|_| others.iter().any(|other| part(other.summary) != part(summary)))
    };
    let parts = [
        summary.runtime.clone(),
        summary.at_once.map(|size| format!("in bursts of {size}")),
        (summary.mode == Mode::Staggered).then(|| summary.mode.to_string()),
        differing(|one| Some(format!("from {}", one.vantage))),
        differing(|one| one.via.as_ref().map(|host| format!("via {host}"))),
        differing(|one| one.region.clone()),
        differing(|one| one.size.clone()),
        differing(|one| one.image.clone()),
    ];
    let parts = Vec::from_iter(parts.into_iter().flatten());
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
}
