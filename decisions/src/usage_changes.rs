//! How newer usage differs from that of a decision.

use chrono::DateTime;
use rust_decimal::Decimal;
use sanderling_advisor::{Load, Session, Trace};
use sanderling_catalog::{
    list,
    units::{GIB, Seconds, counted, grouped},
};

use crate::{Change, Status, changes::Subject};

/// A label, and a value in words.
type Figure = (&'static str, String);

const NOT_GIVEN: &str = "not given";

/// Empty if the sessions are the same. `then` is `None` for a decision on a stated workload. `loads` are the saved
/// answer's and today's, if the question can still be asked.
pub fn between(then: Option<&Trace>, now: &Trace, loads: Option<[&Load; 2]>) -> Vec<Change> {
    let opening = match then {
        Some(then)
            if (&then.sessions, &then.gpus, &then.regions) == (&now.sessions, &now.gpus, &now.regions) =>
        {
            return Vec::new();
        }
        Some(then) => format!("The usage differs: it was {}, and is {}.", extent(then), extent(now)),
        None => format!("The usage differs: it was a stated workload, and is {}.", extent(now)),
    };
    let sides = [loads.map(|loads| loads.map(of_load)), then.map(|then| [then, now].map(of_sessions))];
    let pairs = sides.into_iter().flatten().flat_map(|[was, is]| was.into_iter().zip(is));
    let moved = pairs
        .filter(|(was, is)| was != is)
        .map(|((label, was), (_, is))| format!("{label}: {was} then, {is} now."));
    [opening].into_iter().chain(moved).map(|text| Change::new(Subject::Usage, Status::Holds, text)).collect()
}

/// Its sessions are in the order of their starts.
fn extent(trace: &Trace) -> String {
    let day = |session: Option<&Session>| {
        session
            .and_then(|session| DateTime::from_timestamp_millis(session.start))
            .unwrap_or_default()
            .date_naive()
    };
    let sessions = &trace.sessions;
    format!(
        "{} from {} to {}",
        counted(sessions.len(), "session"),
        day(sessions.first()),
        day(sessions.last())
    )
}

/// These are of a month, so that traces of different lengths compare.
fn of_load(load: &Load) -> Vec<Figure> {
    vec![
        ("Sessions a month", grouped(load.sessions)),
        ("Hours a month", load.hours.to_string()),
        ("Sandboxes at the peak", grouped(load.peak_concurrency)),
        ("Longest session", load.longest.to_string()),
    ]
}

fn of_sessions(trace: &Trace) -> Vec<Figure> {
    // Over the sessions that give the value.
    let mean = |value: fn(&Session) -> Option<u64>| {
        let given = trace.sessions.iter().filter_map(value);
        let (sum, count) = given.fold((0u128, 0u128), |(sum, count), one| (sum + u128::from(one), count + 1));
        Decimal::from(sum).checked_div(count.into())
    };
    let amount = |mean: Option<Decimal>, size: Decimal, unit: &str| {
        mean.map_or(NOT_GIVEN.to_owned(), |mean| format!("{}{unit}", (mean / size).round_dp(2).normalize()))
    };
    let time = |millis: Option<Decimal>| {
        millis.map_or(NOT_GIVEN.to_owned(), |millis| {
            Seconds((millis / Decimal::ONE_THOUSAND).round_dp(1).normalize()).to_string()
        })
    };
    let names = |names: &[String]| if names.is_empty() { NOT_GIVEN.to_owned() } else { list(names, "and") };
    let (million, percent) = (Decimal::from(1_000_000), Decimal::new(1, 2));
    vec![
        ("Mean length", time(mean(|one| Some(one.millis)))),
        ("Mean idle time", time(mean(|one| one.idle_millis.get()))),
        ("Mean paused time", time(mean(|one| one.kept_millis.get()))),
        ("Mean CPU time", time(mean(|one| one.cpu_millis.get()))),
        ("Mean vCPUs", amount(mean(|one| one.micro_vcpus.get()), million, "")),
        ("Mean memory", amount(mean(|one| one.memory_bytes.get()), GIB, " GiB")),
        ("Mean peak memory", amount(mean(|one| one.peak_memory_bytes.get()), GIB, " GiB")),
        ("Mean disk", amount(mean(|one| one.disk_bytes.get()), GIB, " GiB")),
        ("Mean egress", amount(mean(|one| one.egress_bytes.get()), million, " MB")),
        ("Mean GPUs", amount(mean(|one| one.gpu_count.map(u64::from)), Decimal::ONE, "")),
        ("Sessions that resume", amount(mean(|one| Some(one.resumes.into())), percent, "%")),
        ("Sessions that time out", amount(mean(|one| Some(one.timed_out.into())), percent, "%")),
        ("GPU models", names(&trace.gpus)),
        ("Regions", names(&trace.regions)),
    ]
}
