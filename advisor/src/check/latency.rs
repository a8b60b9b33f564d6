//! Latency limits. Weak evidence can fail a limit, but only a measurement of the real wait can prove one.

use sanderling_catalog::{
    Mode, Operation,
    units::{Bytes, Seconds, Share},
};

use super::{CheckStatus, Checker, Detail, finding::Item};
use crate::{
    query::Subject,
    timing::{Basis, Timing},
};

#[derive(Clone, Copy)]
pub(crate) enum Latency<'a> {
    Limit {
        operation: Operation,
        rank: u8,
        limit: Seconds,
        /// The size of the state that it must have been measured with.
        state: Option<Bytes>,
        timing: Option<&'a Timing>,
        weakness: Option<Weakness>,
    },
    SuccessRate {
        least: Share,
        timing: Option<&'a Timing>,
    },
}

/// Why a timing neither proves nor fails a limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weakness {
    IncludesModelCall,
    LargerBurst,
    VendorsFigure,
    CallOnly,
    TooManyFailures,
    PercentileUnknown,
    TooClose,
    SmallerBurst,
    LessState,
    PeersDisagree,
}

impl Checker<'_, '_> {
    pub(super) fn check_latency(
        &mut self,
        subject: Subject,
        operation: Operation,
        rank: u8,
        limit: Seconds,
        state: Option<Bytes>,
    ) {
        let timing = self.timings.best(operation);
        let outcome = timing.map(|timing| {
            let weigh = |timing| self.weigh(timing, rank, limit.millis_f64(), state);
            let outcome = weigh(timing);
            let peers_agree = self.timings.peers_of(timing).all(|peer| weigh(peer).ok() == outcome.ok());
            outcome.and_then(|holds| if peers_agree { Ok(holds) } else { Err(Weakness::PeersDisagree) })
        });
        let (holds, weakness) = (outcome.and_then(Result::ok), outcome.and_then(Result::err));
        let detail = Latency::Limit { operation, rank, limit, state, timing, weakness };
        self.record(subject.of(Item::Percentile(rank)), holds.into(), Detail::Latency(detail));
    }

    /// Whether the timing is within the limit, in milliseconds, or why it cannot say.
    fn weigh(&self, timing: &Timing, rank: u8, limit: f64, state: Option<Bytes>) -> Result<bool, Weakness> {
        let burst = self.inputs.query.burst_for(timing.operation);
        let measured_burst = timing.at_once.filter(|_| timing.mode == Mode::Burst);
        let is_lighter = burst.is_some_and(|size| measured_burst.is_none_or(|at_once| at_once < size));
        let is_heavier = timing.mode == Mode::Burst
            && burst.is_none_or(|size| measured_burst.is_none_or(|at_once| at_once > size));

        // A lower percentile bounds the one asked for from below, and a higher one from above.
        let below = timing.percentiles.iter().filter(|found| found.rank <= rank).map(|found| found.low());
        let claimed = timing.advertised.and_then(|claim| claim.at_least());
        let is_over = below.chain(claimed.map(Seconds::millis_f64)).any(|ms| ms > limit);
        let above = timing.percentiles.iter().filter(|found| found.rank >= rank).map(|found| found.high());
        let typical = timing.advertised.and_then(|claim| claim.at_most()).filter(|_| rank == 50);
        let at_most = above.chain(typical.map(Seconds::millis_f64)).reduce(f64::min);

        if is_over && !is_heavier && !timing.includes_model_call {
            return Ok(false);
        }
        let accepts_claims = self.inputs.query.evidence.vendor_claims;
        let weaknesses = [
            (timing.includes_model_call, Weakness::IncludesModelCall),
            (is_over, Weakness::LargerBurst),
            (timing.basis == Basis::Claimed && !accepts_claims, Weakness::VendorsFigure),
            (timing.call_only && !accepts_claims, Weakness::CallOnly),
            (
                timing.success_rate.is_some_and(|rate| rate.value * 100.0 < f64::from(rank)),
                Weakness::TooManyFailures,
            ),
            (at_most.is_none(), Weakness::PercentileUnknown),
            (at_most.is_some_and(|ms| ms > limit), Weakness::TooClose),
            (is_lighter, Weakness::SmallerBurst),
            (state > timing.snapshot_size, Weakness::LessState),
        ];
        weaknesses.into_iter().find(|&(applies, _)| applies).map_or(Ok(true), |(_, weakness)| Err(weakness))
    }

    pub(super) fn check_success_rate(&mut self, least: Share) {
        let has_rate = |timing: &&Timing| timing.basis != Basis::Claimed && timing.success_rate.is_some();
        let timing = self.timings.of(Operation::Start).find(has_rate);
        let holds = |timing: &Timing| match timing.success_rate? {
            rate if rate.high < least.0.as_f64() => Some(false),
            rate => (rate.low >= least.0.as_f64()).then_some(true),
        };
        let peers_agree = |timing: &&Timing| {
            self.timings.peers_of(timing).filter(has_rate).all(|peer| holds(peer) == holds(timing))
        };
        let status: CheckStatus = timing.filter(peers_agree).and_then(holds).into();
        self.record(Subject::SuccessRate, status, Detail::Latency(Latency::SuccessRate { least, timing }));
    }
}
