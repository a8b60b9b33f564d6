//! Checks of latency and of the success rate.

use sanderling_catalog::{Operation, units::grouped};

use super::{Wording, Writer};
use crate::{
    check::{Latency, Weakness},
    words::timings::{claimed_and_measured, shown},
};

const FEWEST_SAMPLES: u64 = 20;

impl Writer<'_> {
    pub(super) fn latency(&self, detail: Latency<'_>) -> Wording {
        let name = &self.configuration.offering.name;
        match detail {
            Latency::Limit { operation, rank, limit, state, timing, weakness } => {
                let figures = claimed_and_measured(self.evaluation, operation, rank);
                let figures = figures.unwrap_or_else(|| "not measured, and no figure is claimed".to_owned());
                let why = weakness.map(|weakness| format!("; {}", reason(weakness))).unwrap_or_default();
                let (verb, with_state) = (
                    operation.label(),
                    state.map(|size| format!(" with {size} of state")).unwrap_or_default(),
                );
                // Enough for five samples beyond the percentile.
                let samples = 500 / (100 - u64::from(rank));
                Wording {
                    timing: timing.map(|timing| shown(self.evaluation, timing)),
                    question: Some(format!(
                        "What is the p{rank} time of {name} to {verb}{with_state}, \
                         up to the first command that succeeds, and how was it measured?"
                    )),
                    probe: self.probe_arguments(operation, samples).filter(|_| state.is_none()),
                    ..Wording::new(format!("{verb} within {limit} at p{rank}{with_state}"), figures + &why)
                }
            }
            Latency::SuccessRate { least, timing } => {
                let measured = timing.and_then(|timing| {
                    let rate = timing.success_rate?;
                    let [value, low, high] =
                        [rate.value, rate.low, rate.high].map(|share| format!("{:.1}%", share * 100.0));
                    let (samples, by) = (grouped(timing.samples.unwrap_or(0)), &timing.by);
                    Some(format!("{value} of {samples} measured by {by} (95% interval {low} to {high})"))
                });
                // With no failures, the interval's lower end is n / (n + 3.84).
                let wanted = least.0.as_f64();
                let samples = (wanted < 1.0).then(|| (3.85 * wanted / (1.0 - wanted)).ceil() as u64);
                Wording {
                    timing: timing.map(|timing| shown(self.evaluation, timing)),
                    probe: samples.and_then(|samples| self.probe_arguments(Operation::Start, samples)),
                    ..Wording::new(
                        format!("at least {least} of starts succeed"),
                        measured.as_deref().unwrap_or("not measured"),
                    )
                }
            }
        }
    }

    fn probe_arguments(&self, operation: Operation, samples: u64) -> Option<String> {
        let samples = samples.max(FEWEST_SAMPLES);
        match (operation, self.inputs.query.burst_for(operation)) {
            (Operation::Start, Some(size)) => Some(format!("--mode burst --samples {size}")),
            (Operation::Start, None) => Some(format!("--samples {samples}")),
            (Operation::Unarchive, _) => None,
            _ => Some(format!("--suite lifecycle --samples {samples}")),
        }
    }
}

fn reason(weakness: Weakness) -> &'static str {
    match weakness {
        Weakness::IncludesModelCall => "a timing that includes a model call decides nothing",
        Weakness::LargerBurst => "only a larger burst than yours was measured",
        Weakness::VendorsFigure => "a vendor's figure cannot prove a limit",
        Weakness::CallOnly => "a timing of the call alone cannot prove a limit",
        Weakness::TooManyFailures => "too many attempts failed",
        Weakness::PercentileUnknown => "that percentile is not known",
        Weakness::TooClose => "too close to call",
        Weakness::SmallerBurst => "no burst as large as yours was measured",
        Weakness::LessState => "not measured with that much state",
        Weakness::PeersDisagree => "another timing, as good as this one, does not bear it out",
    }
}
