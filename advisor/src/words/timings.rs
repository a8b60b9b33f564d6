//! Times, with whose figure each is.

use sanderling_catalog::{Mode, Operation, units::grouped};

use crate::{
    answer::Wait,
    evaluate::Evaluation,
    explain::Waiting,
    summary::{Setback, Tally},
    timing::{Basis, Failing, Timing},
};

/// `576 ms` or `21.5 s`.
pub fn millis(ms: f64) -> String {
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

/// The vendor's figure for what this timing measured.
pub(super) fn claim_beside<'a>(evaluation: &Evaluation<'a>, timing: &Timing) -> Option<&'a Timing> {
    let claim = evaluation.timings.of(timing.operation).find(|other| other.basis == Basis::Claimed);
    claim.filter(|_| timing.basis != Basis::Claimed)
}

/// `measured 576 ms by ...; claims about 150 ms`.
pub(super) fn claimed_and_measured(
    evaluation: &Evaluation<'_>,
    operation: Operation,
    rank: u8,
) -> Option<String> {
    let best = evaluation.timings.best(operation)?;
    let both = [best].into_iter().chain(claim_beside(evaluation, best));
    Some(both.map(|timing| shown(evaluation, timing).describe(rank)).collect::<Vec<_>>().join("; "))
}

/// `0 of 100 starts succeeded in Bench's burst of 2026-10-16`, or `your last 15 starts from eu-1 failed, on 2026-12-31`.
pub(super) fn failed_starts(failing: &Failing<'_>) -> String {
    let (timing, successes, attempts) =
        (failing.timing, grouped(failing.successes), grouped(failing.attempts));
    let Some(vantage) = &timing.vantage else {
        let whose = if timing.basis == Basis::Own { "your".to_owned() } else { format!("{}'s", timing.by) };
        let run = match timing.mode {
            Mode::Sequential => "run",
            Mode::Staggered => "staggered run",
            Mode::Burst => "burst",
        };
        let date = timing.date.map(|date| format!(" of {date}")).unwrap_or_default();
        return format!("{successes} of {attempts} starts succeeded in {whose} {run}{date}");
    };
    let how = if timing.mode == Mode::Burst { " in a burst" } else { "" };
    match failing.successes {
        0 => format!("your last {attempts} starts from {vantage} failed{how},{}", timing.when()),
        _ => {
            let failed = grouped(failing.attempts - failing.successes);
            format!("{failed} of your last {attempts} starts from {vantage} failed{how},{}", timing.when())
        }
    }
}

pub(super) fn wait(waiting: Waiting) -> Wait {
    let (total_ms, Waiting { start_ms, calls, operation, each_ms }) = (waiting.total_ms(), waiting);
    let [total, start, each] = [total_ms, start_ms, each_ms].map(millis);
    let text = format!("{total} a session: a start of {start} and {calls} × {each} to {}", operation.label());
    Wait { total_ms, start_ms, calls, operation, each_ms, text }
}

impl Timing {
    /// For a cell of a table: `576 ms`, `1,134 ms, burst`, `576 ms, stale` or `0 of 100 started`.
    pub fn brief(&self) -> String {
        let failed = self.tally().filter(|tally| tally.mostly_failed());
        let figure = match failed {
            Some(tally) if self.operation == Operation::Start => format!("{} started", out_of(tally)),
            Some(tally) => format!("{} succeeded", out_of(tally)),
            None => self.figure(50).unwrap_or_else(|| "too few samples".to_owned()),
        };
        let is_claim = self.basis == Basis::Claimed;
        let labels = [
            (self.mode != Mode::Sequential && failed.is_none(), self.mode.name()),
            (is_claim, "claimed"),
            (self.call_only, "call only"),
            (self.includes_model_call, "with a model call"),
            (self.is_stale && !is_claim, "stale"),
        ];
        labels
            .into_iter()
            .filter(|&(applies, _)| applies)
            .fold(figure, |cell, (_, label)| cell + ", " + label)
    }

    /// The figure for `rank`, or the nearest that there is, with whose it is.
    pub fn describe(&self, rank: u8) -> String {
        let figure = self.figure(rank);
        if self.basis == Basis::Claimed {
            return format!("claims {}", figure.as_deref().unwrap_or("no figure"));
        }
        let Some(figure) = figure else {
            let too_few = || format!("too few samples from {}{}", self.by, self.when());
            return self.describe_successes().unwrap_or_else(too_few);
        };
        let interval = self.nearest(rank).and_then(|found| found.interval);
        let failures = self.tally().filter(|tally| tally.successes < tally.attempts);
        let slowdown = match self.setback {
            Some(Setback::Slower { usual_ms }) => Some(format!("the median is usually {}", millis(usual_ms))),
            Some(Setback::Failures) | None => None,
        };
        let remarks = [
            interval.map(|(low, high)| format!("95% interval {} to {}", millis(low), millis(high))),
            slowdown,
            failures.map(|tally| format!("{} succeeded", out_of(tally))),
            self.call_only.then(|| "API call only".to_owned()),
            self.includes_model_call.then(|| "includes a model call".to_owned()),
        ];
        format!("measured {figure} by {}{}{}", self.by, self.when(), self.remarks(remarks))
    }

    /// `98 of 100 succeeded, measured by Bench on 2026-10-16 (burst of 100)`.
    pub(super) fn describe_successes(&self) -> Option<String> {
        let (tally, by) = (out_of(self.tally()?), &self.by);
        let latest = if self.setback.is_some() { " in the latest attempts" } else { "" };
        Some(format!("{tally} succeeded{latest}, measured by {by}{}{}", self.when(), self.remarks([])))
    }

    /// `576 ms` where a median is wanted and known, and otherwise `p95 988 ms` or `under 1 s`.
    fn figure(&self, rank: u8) -> Option<String> {
        match self.nearest(rank) {
            Some(found) if (found.rank, rank) == (50, 50) => Some(millis(found.ms)),
            Some(found) => Some(format!("p{} {}", found.rank, millis(found.ms))),
            None => self.advertised.map(|advertised| advertised.to_string()),
        }
    }

    /// ` on 2026-10-16`, ` in 2026-10`, or nothing.
    fn when(&self) -> String {
        let day = self.date.map(|date| format!(" {} {date}", if date.month_only { "in" } else { "on" }));
        day.unwrap_or_default()
    }

    /// These remarks in brackets, after the mode and before the age.
    fn remarks<const N: usize>(&self, others: [Option<String>; N]) -> String {
        let mode = match (self.mode, self.at_once) {
            (Mode::Sequential, _) => None,
            (Mode::Staggered, _) => Some("staggered".to_owned()),
            (Mode::Burst, Some(size)) => Some(format!("burst of {}", grouped(size))),
            (Mode::Burst, None) => Some("in a burst".to_owned()),
        };
        let image = self.image.as_ref().map(|image| format!("image {image}"));
        let all = [mode, image].into_iter().chain(others).chain([self.is_stale.then(|| "stale".to_owned())]);
        let remarks = all.flatten().collect::<Vec<_>>().join(", ");
        if remarks.is_empty() { remarks } else { format!(" ({remarks})") }
    }
}

fn out_of(tally: Tally) -> String {
    format!("{} of {}", grouped(tally.successes), grouped(tally.attempts))
}

#[cfg(test)]
mod tests;
