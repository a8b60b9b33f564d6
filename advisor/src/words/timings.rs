//! Times, with whose figure each is.

use sanderling_catalog::{Mode, Operation, units::grouped};

use crate::{
    answer::Wait,
    evaluate::Evaluation,
    explain::Waiting,
    timing::{Basis, Timing},
};

/// `576 ms` or `21.5 s`.
pub(super) fn millis(ms: f64) -> String {
    match ms {
        ms if ms >= 10_000.0 => format!("{:.1} s", ms / 1000.0),
        ms if ms >= 10.0 => format!("{} ms", grouped(ms.round() as u64)),
        ms => format!("{} ms", (ms * 10.0).round() / 10.0),
    }
}

/// One of the evaluation's timings, marked if it is stale on the day asked about.
pub(super) fn shown(evaluation: &Evaluation<'_>, timing: &Timing) -> Timing {
    Timing { is_stale: evaluation.timings.is_stale(timing), ..timing.clone() }
}

/// `claims about 150 ms; measured 576 ms by ...`.
pub(super) fn claimed_and_measured(
    evaluation: &Evaluation<'_>,
    operation: Operation,
    rank: u8,
) -> Option<String> {
    let best = evaluation.timings.best(operation)?;
    let claim = evaluation.timings.of(operation).find(|timing| timing.basis == Basis::Claimed);
    let both = claim.filter(|_| best.basis != Basis::Claimed).into_iter().chain([best]);
    Some(both.map(|timing| shown(evaluation, timing).describe(rank)).collect::<Vec<_>>().join("; "))
}

pub(super) fn wait(waiting: Waiting) -> Wait {
    let (total_ms, Waiting { start_ms, calls, operation, each_ms }) = (waiting.total_ms(), waiting);
    let [total, start, each] = [total_ms, start_ms, each_ms].map(millis);
    let text = format!("{total} a session: a start of {start} and {calls} × {each} to {}", operation.label());
    Wait { total_ms, start_ms, calls, operation, each_ms, text }
}

impl Timing {
    /// The figure for `rank`, or the nearest that there is, with whose it is.
    pub fn describe(&self, rank: u8) -> String {
        let nearest = self.percentiles.iter().min_by_key(|percentile| percentile.rank.abs_diff(rank));
        let figure = match (nearest, self.advertised) {
            (Some(found), _) => {
                let name =
                    if (found.rank, rank) == (50, 50) { String::new() } else { format!("p{} ", found.rank) };
                format!("{name}{}", millis(found.ms))
            }
            (None, Some(advertised)) => advertised.to_string(),
            (None, None) if self.success_rate.is_some_and(|rate| rate.value == 0.0) => {
                "no success".to_owned()
            }
            (None, None) => "too few samples".to_owned(),
        };
        if self.basis == Basis::Claimed {
            return format!("claims {figure}");
        }
        let failures = self.success_rate.filter(|rate| rate.value < 1.0);
        let remarks = [
            nearest
                .and_then(|found| found.interval)
                .map(|(low, high)| format!("95% interval {} to {}", millis(low), millis(high))),
            (self.mode == Mode::Burst)
                .then(|| self.at_once.map_or("in a burst".to_owned(), |size| format!("burst of {size}"))),
            (self.mode == Mode::Staggered).then(|| "staggered".to_owned()),
            failures.map(|rate| format!("{:.0}% succeeded", (rate.value * 100.0).floor())),
            self.call_only.then(|| "API call only".to_owned()),
            self.includes_model_call.then(|| "includes a model call".to_owned()),
            self.is_stale.then(|| "stale".to_owned()),
        ];
        let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let when = self
            .date
            .map(|date| format!(" {} {date}", if date.month_only { "in" } else { "on" }))
            .unwrap_or_default();
        format!(
            "measured {figure} by {}{when}{}",
            self.by,
            if remarks.is_empty() { remarks } else { format!(" ({remarks})") }
        )
    }
}
