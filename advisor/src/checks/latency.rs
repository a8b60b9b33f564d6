//! Latency limits. Weak evidence can fail a limit, but only a measurement of the real wait can prove one.

use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_catalog::{
    Mode, Operation,
    units::{Bytes, Seconds, Share, grouped},
};

use super::{CheckStatus, Need, Sheet, Wording};
use crate::{Basis, Timing};

impl Sheet<'_> {
    pub(super) fn check_latency(
        &mut self,
        requirement: Need,
        operation: Operation,
        rank: u8,
        limit: Seconds,
        state: Option<Bytes>,
    ) {
        let timing = self.subject.timings.best(operation);
        let state = state.filter(|_| !matches!(operation, Operation::Start | Operation::Exec));
        let (status, why) = timing.map_or((CheckStatus::Unproven, None), |timing| {
            self.weigh(timing, rank, limit.millis_f64(), state)
        });
        self.record(requirement, status, |sheet| {
            let figures = sheet.subject.timings.describe(operation, rank).unwrap_or_else(|| "not measured, and no figure is claimed".to_owned());
            let with_state = state.map(|size| text!(" with {size} of state")).unwrap_or_default();
            let name = &sheet.subject.configuration.offering.name;
            Wording {
                item: Some(format!("p{rank}")),
                asked: sheet.ask.phrases.get(requirement, [limit.0, rank.into(), state.map_or(Decimal::NEGATIVE_ONE, |size| size.0)], || text!("{} within {limit} at p{rank}{with_state}", operation.label())),
                offered: match why { Some(why) => joined![figures, "; ", why], None => figures },
                timing: timing.cloned(),
                question: (status == CheckStatus::Unproven && sheet.has_questions).then(|| text!(
                    "What is the p{rank} time of {name} to {}{with_state}, up to the first command that succeeds, and how was it measured?",
                    operation.label()
                )),
                probe: (state.is_none() && sheet.has_questions).then(|| sheet.probe_arguments(operation, rank)).flatten(),
                ..Wording::default()
            }
        });
    }

    /// The verdict, and for an unproven one the reason.
    fn weigh(
        &self,
        timing: &Timing,
        rank: u8,
        limit: f64,
        state: Option<Bytes>,
    ) -> (CheckStatus, Option<&'static str>) {
        let burst = self.burst_for(timing.operation);
        let measured_burst = timing.at_once.filter(|_| timing.mode == Mode::Burst);
        let is_lighter = burst.is_some_and(|size| measured_burst.is_none_or(|at_once| at_once < size));
        let is_heavier = timing.mode == Mode::Burst
            && burst.is_none_or(|size| measured_burst.is_none_or(|at_once| at_once > size));

        // A lower percentile bounds the one asked for from below, and a higher one from above.
        let below = timing.percentiles.iter().filter(|found| found.rank <= rank).map(|found| found.low());
        let at_least = below
            .chain(timing.advertised.and_then(|claim| claim.at_least()).map(Seconds::millis_f64))
            .reduce(f64::max);
        let above = timing.percentiles.iter().filter(|found| found.rank >= rank).map(|found| found.high());
        let typical = timing.advertised.and_then(|claim| claim.at_most()).filter(|_| rank == 50);
        let at_most = above.chain(typical.map(Seconds::millis_f64)).reduce(f64::min);

        let accepts_claims = self.ask.query.evidence.vendor_claims;
        let doubt = match () {
            () if timing.includes_model_call => "a timing that includes a model call decides nothing",
            () if at_least.is_some_and(|ms| ms > limit) && !is_heavier => return (CheckStatus::Failed, None),
            () if at_least.is_some_and(|ms| ms > limit) => "only a larger burst than yours was measured",
            () if timing.basis == Basis::Claimed && !accepts_claims => {
                "a vendor's figure cannot prove a limit"
            }
            () if timing.call_only && !accepts_claims => "a timing of the call alone cannot prove a limit",
            () if timing.success_rate.is_some_and(|rate| rate.value * 100.0 < f64::from(rank)) => {
                "too many attempts failed"
            }
            () if at_most.is_none() => "that percentile is not known",
            () if at_most.is_some_and(|ms| ms > limit) => "too close to call",
            () if is_lighter => "no burst as large as yours was measured",
            () if state > timing.snapshot_size => "not measured with that much state",
            () => return (CheckStatus::Met, None),
        };
        (CheckStatus::Unproven, Some(doubt))
    }

    fn burst_for(&self, operation: Operation) -> Option<u64> {
        self.ask.query.workload.burst.size.filter(|&size| size > 1 && operation == Operation::Start)
    }

    fn probe_arguments(&self, operation: Operation, rank: u8) -> Option<String> {
        // Five samples beyond the percentile, and never fewer than 20.
        let samples = (500 / (100 - u64::from(rank))).max(20);
        match (operation, self.burst_for(operation)) {
            (Operation::Start, Some(size)) => Some(text!("--mode burst --samples {size}")),
            (Operation::Start, None) => Some(text!("--samples {samples}")),
            (Operation::Unarchive, _) => None,
            _ => Some(text!("--suite lifecycle --samples {samples}")),
        }
    }

    pub(super) fn check_success_rate(&mut self, least: Share) {
        let mut starts =
            self.subject.timings.of(Operation::Start).filter(|timing| timing.basis != Basis::Claimed);
        let found = starts.find_map(|timing| Some((timing, timing.success_rate?)));
        let wanted = least.0.to_f64().unwrap_or(1.0);
        let holds = found.and_then(|(_, rate)| {
            if rate.high < wanted { Some(false) } else { (rate.low >= wanted).then_some(true) }
        });
        self.record(Need::SuccessRate, holds.into(), |sheet| Wording {
            asked: text!("at least {least} of starts succeed"),
            offered: found.map_or("not measured".to_owned(), |(timing, rate)| {
                let [value, low, high] =
                    [rate.value, rate.low, rate.high].map(|share| text!("{:.1}%", share * 100.0));
                text!(
                    "{value} of {} measured by {} (95% interval {low} to {high})",
                    grouped(timing.samples.unwrap_or(0)),
                    timing.by
                )
            }),
            timing: found.map(|(timing, _)| timing.clone()),
            // With no failures, the interval's lower end is n / (n + 3.84).
            probe: (wanted < 1.0).then(|| match sheet.burst_for(Operation::Start) {
                Some(size) => text!("--mode burst --samples {size}"),
                None => text!("--samples {}", (3.85 * wanted / (1.0 - wanted)).ceil().max(20.0)),
            }),
            ..Wording::default()
        });
    }
}
