//! Checks of latency and of the success rate.

use sanderling_catalog::{
    Operation,
    units::{Share, grouped},
};

use super::{Wording, Writer};
use crate::{
    check::{CheckStatus, Latency, Weakness},
    timing::{Timing, fewest_samples},
    words::timings::{claim_beside, shown},
};

const FEWEST_SAMPLES: u64 = 20;
/// The most that one run of probes takes.
const MOST_SAMPLES: u64 = 1000;

impl Writer<'_> {
    pub(super) fn latency(&self, detail: Latency<'_>) -> Wording {
        match detail {
            Latency::Limit { operation, rank, limit, state, timing, overruled, weakness } => {
                let describe = |timing| shown(self.evaluation, timing).describe(rank);
                let claim = timing.and_then(|timing| claim_beside(self.evaluation, timing));
                let mut clauses =
                    Vec::from_iter(claim.into_iter().chain(timing).chain(overruled).map(describe));
                clauses.extend(weakness.map(|weakness| reason(weakness, rank)));
                if clauses.is_empty() {
                    clauses.push("not measured, and no figure is claimed".to_owned());
                }
                let (name, verb) = (&self.configuration.offering.name, operation.label());
                let with_state = state.map(|size| format!(" with {size} of state")).unwrap_or_default();
                // Five samples beyond the percentile, which leaves room for a failure or a slow one.
                let samples = 500 / (100 - u64::from(rank));
                Wording {
                    timing: timing.map(|timing| shown(self.evaluation, timing)),
                    question: Some(format!(
                        "What is the {} time of {name} to {verb}{with_state}, \
                         up to the first command that succeeds, and how was that measured?",
                        percentile(rank)
                    )),
                    probe: self.probe_arguments(operation, samples).filter(|_| state.is_none()),
                    ..Wording::new(
                        format!("a {} time to {verb} of at most {limit}{with_state}", percentile(rank)),
                        clauses.join("; "),
                    )
                }
            }
            Latency::SuccessRate { least, timing, overruled } => self.success_rate(least, timing, overruled),
        }
    }

    fn success_rate(&self, least: Share, timing: Option<&Timing>, overruled: Option<&Timing>) -> Wording {
        let describe = |timing| shown(self.evaluation, timing).describe_successes();
        let mut clauses = Vec::from_iter(timing.into_iter().chain(overruled).filter_map(describe));
        // With no failures, the interval's lower end is n / (n + 3.84).
        let wanted = least.0.as_f64();
        let samples = (wanted < 1.0).then(|| (3.85 * wanted / (1.0 - wanted)).ceil() as u64);
        match (timing, overruled, samples) {
            (None, ..) => clauses.push("not measured".to_owned()),
            (_, Some(_), _) => clauses.push(DISAGREE.to_owned()),
            _ if self.finding.status != CheckStatus::Unproven => {}
            (.., Some(samples)) => {
                clauses.push(format!("proving it takes at least {} starts", grouped(samples)));
            }
            (.., None) => clauses.push("no sample can prove that every start succeeds".to_owned()),
        }
        Wording {
            timing: timing.map(|timing| shown(self.evaluation, timing)),
            probe: samples.and_then(|samples| self.probe_arguments(Operation::Start, samples)),
            ..Wording::new(format!("a success rate of at least {least}"), clauses.join("; "))
        }
    }

    /// A run of at least this many samples that is like the workload, if there can be one.
    fn probe_arguments(&self, operation: Operation, samples: u64) -> Option<String> {
        let burst = self.inputs.query.burst_for(operation);
        let samples = samples.max(burst.unwrap_or(FEWEST_SAMPLES));
        match operation {
            _ if samples > MOST_SAMPLES => None,
            Operation::Start if burst.is_some() => Some(format!("--mode burst --samples {samples}")),
            Operation::Start => Some(format!("--samples {samples}")),
            Operation::Unarchive => None,
            _ => Some(format!("--suite lifecycle --samples {samples}")),
        }
    }
}

const DISAGREE: &str = "the two disagree, so neither decides";

fn reason(weakness: Weakness, rank: u8) -> String {
    match weakness {
        Weakness::IncludesModelCall => "that includes a model call, so it says little of the sandbox".into(),
        Weakness::LargerBurst => "that burst is larger than yours, which may start sooner".into(),
        Weakness::VendorsFigure => "a vendor's own figure is not proof".into(),
        Weakness::CallOnly => "only the API call was timed, and the real wait is longer".into(),
        Weakness::TooManyFailures => "too many attempts failed".into(),
        Weakness::TooFewSamples => {
            format!("proving a p{rank} takes at least {} samples", fewest_samples(rank))
        }
        Weakness::PercentileUnknown => format!("the p{rank} is not known"),
        Weakness::TooClose => "too close to call".into(),
        Weakness::SmallerBurst => "your burst is larger, and may start more slowly".into(),
        Weakness::LessState => "not measured with that much state".into(),
        Weakness::PeersDisagree => DISAGREE.into(),
    }
}

fn percentile(rank: u8) -> String {
    if rank == 50 { "median".to_owned() } else { format!("p{rank}") }
}
