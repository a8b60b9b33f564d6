//! The time and cost of one run of a job, worded alike wherever they are shown.

use sanderling_advisor::{Bill, JobPoint, JobPricing, JobSpeed, run_time};
use sanderling_catalog::units::Usd;
use serde::Serialize;

const NOT_MEASURED: &str = "not measured";

/// A job on each offering of an answer or an estimate.
#[derive(Serialize)]
pub struct JobTable {
    /// What was timed, and how to read the figures.
    pub caption: String,
    /// Fastest first.
    pub measured: Vec<Measured>,
    /// In the order of the bills.
    pub unmeasured: Vec<Unmeasured>,
}

#[derive(Serialize)]
pub struct Measured {
    pub offering: String,
    pub name: String,
    pub time: String,
    /// `None` if its ends read the same, as with one run.
    pub interval: Option<String>,
    pub cost: String,
    pub is_on_front: bool,
    pub runs: u64,
    pub date: Option<String>,
    pub source: Option<String>,
}

#[derive(Serialize)]
pub struct Unmeasured {
    pub offering: String,
    pub name: String,
    /// The ranges that are assumed.
    pub time: String,
    pub cost: String,
    pub probe: Option<String>,
}

impl JobTable {
    /// An offering with several bills, as for the months of a trace, gets one row.
    pub fn new<'a>(job: &JobPricing, bills: impl IntoIterator<Item = &'a Bill>) -> Self {
        let mut speeds: Vec<(&Bill, &JobSpeed)> = Vec::new();
        for bill in bills {
            let is_new = speeds.iter().all(|(other, _)| other.offering != bill.offering);
            speeds.extend(bill.job.as_ref().filter(|_| is_new).map(|speed| (bill, speed)));
        }
        let measured = |point: &JobPoint| {
            let (time, interval) =
                (run_time(point.seconds), time_range(point.low_seconds, point.high_seconds));
            Measured {
                offering: point.offering.clone(),
                name: point.name.clone(),
                interval: (interval != time).then_some(interval),
                time,
                cost: cost_range(point.cost, point.cost),
                is_on_front: point.on_front,
                runs: point.runs,
                date: point.date.map(|date| date.to_string()),
                source: point.source.clone(),
            }
        };
        let unmeasured = speeds.iter().filter(|(_, speed)| speed.seconds.is_none());
        let unmeasured = unmeasured.map(|(bill, speed)| Unmeasured {
            offering: bill.offering.clone(),
            // Another of its runtimes may be among the measured.
            name: match bill
                .runtime
                .as_ref()
                .filter(|_| job.runs.iter().any(|point| point.offering == bill.offering))
            {
                Some(runtime) => format!("{} ({runtime})", bill.name),
                None => bill.name.clone(),
            },
            time: time_range(speed.low_seconds, speed.high_seconds),
            cost: cost_range(speed.low_cost, speed.high_cost),
            probe: speed.probe.clone(),
        });
        let JobPricing { name, version, size, by, .. } = job;
        Self {
            caption: format!(
                "One run of {name} (version {version}) at {size}, timed by {by}. A time is the median, with its 95% \
                 interval, or the fastest to the slowest of under six runs. A cost is at list rates, with the CPU busy."
            ),
            measured: job.runs.iter().map(measured).collect(),
            unmeasured: unmeasured.collect(),
        }
    }
}

/// An offering's point can be of another runtime than its bill, if that one is not measured.
pub fn is_point_of(bill: &Bill, point: &JobPoint) -> bool {
    bill.offering == point.offering
        && bill.job.as_ref().is_some_and(|speed| speed.seconds == Some(point.seconds))
}

/// Why the job's speed gives the bill two ends, if it does.
pub fn doubt_of_speed(bill: &Bill) -> Option<&'static str> {
    let speed = bill.job.as_ref().filter(|speed| speed.is_uncertain)?;
    Some(if speed.seconds.is_some() { "its speed is not known exactly" } else { "its speed is not measured" })
}

/// `54 s` or `not measured`. `None` without a job.
pub fn time_a_run(bill: &Bill) -> Option<String> {
    Some(bill.job.as_ref()?.seconds.map_or_else(|| NOT_MEASURED.to_owned(), run_time))
}

/// `$0.00497` or `unpriced`. `None` unless a job is measured there.
pub fn cost_a_run(bill: &Bill) -> Option<String> {
    let speed = bill.job.as_ref().filter(|speed| speed.seconds.is_some())?;
    Some(cost_range(speed.cost, speed.cost))
}

/// Both: `54 s, $0.00497` or `not measured`.
pub fn a_run(bill: &Bill) -> Option<String> {
    let time = time_a_run(bill)?;
    Some(cost_a_run(bill).map_or_else(|| time.clone(), |cost| format!("{time}, {cost}")))
}

/// `52 to 57 s`, or one time if both ends read the same.
fn time_range(low: f64, high: f64) -> String {
    let (low, high) = (run_time(low), run_time(high));
    match low.split_once(' ') {
        _ if low == high => low,
        Some((figure, unit)) if high.ends_with(&format!(" {unit}")) => format!("{figure} to {high}"),
        _ => format!("{low} to {high}"),
    }
}

fn cost_range(low: Option<Usd>, high: Option<Usd>) -> String {
    match low.zip(high).map(|(low, high)| (low.pretty(), high.pretty())) {
        Some((low, high)) if low == high => low,
        Some((low, high)) => format!("{low} to {high}"),
        None => "unpriced".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_of_times_names_each_unit_once() {
        let ranges = [(52.4, 138.2), (0.42, 4.24), (54.1, 54.4), (0.2, 0.3)];
        assert_eq!(
            ranges.map(|(low, high)| time_range(low, high)),
            ["52 to 138 s", "420 ms to 4.2 s", "54 s", "200 to 300 ms"]
        );
    }
}
