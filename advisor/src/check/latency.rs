//! Latency limits. Weak evidence can fail a limit, but only a measurement of the real wait can prove one.

use sanderling_catalog::{
    Mode, Operation,
    units::{Bytes, Seconds, Share},
};

use super::{Checker, Detail, finding::Item};
use crate::{
    query::Subject,
    summary::Setback,
    timing::{Basis, Decision, Percentile, Says, Timing},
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
        /// It would have decided, but `timing` is against it.
        overruled: Option<&'a Timing>,
        weakness: Option<Weakness>,
    },
    SuccessRate {
        least: Share,
        timing: Option<&'a Timing>,
        overruled: Option<&'a Timing>,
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
    TooFewSamples,
    PercentileUnknown,
    TooClose,
    SmallerBurst,
    LessState,
    /// Another timing would have decided, and this one is against it.
    PeersDisagree,
}

/// A limit on one percentile.
#[derive(Clone, Copy)]
struct Limit {
    rank: u8,
    ms: f64,
    state: Option<Bytes>,
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn check_latency(
        &mut self,
        subject: Subject,
        operation: Operation,
        rank: u8,
        limit: Seconds,
        state: Option<Bytes>,
    ) {
        let (best, wanted) = (self.timings.best(operation), Limit { rank, ms: limit.millis_f64(), state });
        // A claim is heard only if nothing is measured, and then only the best claims are.
        let is_only_claimed = best.is_some_and(|best| best.basis == Basis::Claimed);
        let tiers = self.timings.tiers(operation).take(if is_only_claimed { 1 } else { usize::MAX });
        let says = |timing: &Timing| match self.weigh(timing, wanted) {
            _ if timing.basis == Basis::Claimed && !is_only_claimed => Says::Nothing,
            Ok(false) if self.has_since_sped_up(timing) => Says::Suggests(false),
            Ok(holds) => Says::Settles(holds),
            Err(_) => self.suggestion(timing, wanted).map_or(Says::Nothing, Says::Suggests),
        };
        let decision = Decision::of(tiers, says).unless(|proof| self.outage_hidden_by(proof));

        let (timing, overruled) = (decision.timing().or(best), decision.overruled());
        let weakness = match decision {
            Decision::Settled { .. } => None,
            Decision::Disputed { .. } => Some(Weakness::PeersDisagree),
            Decision::Open => best.and_then(|best| self.weigh(best, wanted).err()),
        };
        let detail = Latency::Limit { operation, rank, limit, state, timing, overruled, weakness };
        self.record(subject.of(Item::Percentile(rank)), decision.holds().into(), Detail::Latency(detail));
    }

    /// Whether the timing is within the limit, or why it cannot say.
    fn weigh(&self, timing: &Timing, Limit { rank, ms: limit, state }: Limit) -> Result<bool, Weakness> {
        // A lower percentile bounds the one asked for from below, and a higher one from above. The low end of
        // an interval allows for a small sample, and a bare figure does not.
        let is_bound = |found: &&Percentile| {
            found.rank <= rank && (found.interval.is_some() || timing.has_samples_for(found.rank))
        };
        let below = timing.percentiles.iter().filter(is_bound).map(|found| found.low());
        let claimed = timing.advertised.and_then(|claim| claim.at_least());
        let is_over = below.chain(claimed.map(Seconds::millis_f64)).any(|ms| ms > limit);
        let above = timing.percentiles.iter().filter(|found| found.rank >= rank).map(|found| found.high());
        let typical = timing.advertised.and_then(|claim| claim.at_most()).filter(|_| rank == 50);
        let at_most = above.chain(typical.map(Seconds::millis_f64)).reduce(f64::min);

        if is_over && !self.is_heavier(timing) && !timing.includes_model_call {
            return Ok(false);
        }
        let accepts_claims = self.inputs.query.evidence.vendor_claims;
        let weaknesses = [
            (timing.includes_model_call, Weakness::IncludesModelCall),
            (is_over, Weakness::LargerBurst),
            (timing.basis == Basis::Claimed && !accepts_claims, Weakness::VendorsFigure),
            (timing.call_only && !accepts_claims, Weakness::CallOnly),
            (timing.succeeded_less_than(f64::from(rank) / 100.0), Weakness::TooManyFailures),
            (!timing.has_samples_for(rank), Weakness::TooFewSamples),
            (at_most.is_none(), Weakness::PercentileUnknown),
            (at_most.is_some_and(|ms| ms > limit), Weakness::TooClose),
            (self.is_lighter(timing), Weakness::SmallerBurst),
            (state > timing.snapshot_size, Weakness::LessState),
        ];
        weaknesses.into_iter().find(|&(applies, _)| applies).map_or(Ok(true), |(_, weakness)| Err(weakness))
    }

    /// The side of the limit on which a timing that cannot decide lies, so that worse evidence cannot take the other.
    fn suggestion(&self, timing: &Timing, Limit { rank, ms: limit, state }: Limit) -> Option<bool> {
        if timing.includes_model_call {
            return None;
        }
        let figures = || timing.percentiles.iter();
        let is_over = figures()
            .any(|found| found.rank <= rank && found.ms > limit && timing.has_samples_for(found.rank));
        let has_slowed = matches!(timing.setback, Some(Setback::Slower { .. }));
        if is_over || has_slowed || timing.suggests_less_success_than(f64::from(rank) / 100.0) {
            return Some(false);
        }
        let is_like_the_workload =
            !timing.call_only && !self.is_lighter(timing) && state <= timing.snapshot_size;
        let is_within = figures().any(|found| found.rank >= rank && found.ms <= limit);
        (is_like_the_workload && is_within && timing.has_samples_for(rank)).then_some(true)
    }

    /// True of a stale timing that a fresh burst beats, although a burst is the harder test.
    fn has_since_sped_up(&self, timing: &Timing) -> bool {
        let is_faster = |burst: &Timing| {
            burst.percentile(50).zip(timing.percentile(50)).is_some_and(|(now, then)| now.high() < then.low())
        };
        let is_harder = |other: &&Timing| other.mode == Mode::Burst && other.at_once >= timing.at_once;
        let mut bursts = self.timings.of(timing.operation).filter(is_harder);
        self.timings.is_stale(timing)
            && bursts.any(|burst| burst.is_proof() && !self.timings.is_stale(burst) && is_faster(burst))
    }

    /// True if fewer were started at once than the workload starts.
    fn is_lighter(&self, timing: &Timing) -> bool {
        let measured = timing.at_once.filter(|_| timing.mode == Mode::Burst);
        self.inputs.query.burst_for(timing.operation) > measured
    }

    /// True if more were started at once than the workload starts, or may have been.
    fn is_heavier(&self, timing: &Timing) -> bool {
        let burst = self.inputs.query.burst_for(timing.operation);
        timing.mode == Mode::Burst && burst.zip(timing.at_once).is_none_or(|(size, at_once)| at_once > size)
    }

    /// A run in any mode in which most starts failed, and which this proof does not make up for.
    fn outage_hidden_by(&self, proof: &Timing) -> Option<&'a Timing> {
        if proof.operation != Operation::Start {
            return None;
        }
        let outages = self.timings.failing_runs().filter(|run| run.tally().mostly_failed());
        outages.map(|run| run.timing).find(|outage| outage.date >= proof.date || self.outranks(outage, proof))
    }

    /// True of the user's own fresh run against a publisher's, and of a burst against a lighter load than theirs.
    fn outranks(&self, run: &Timing, proof: &Timing) -> bool {
        let is_own = run.basis == Basis::Own && proof.basis != Basis::Own;
        (is_own && (!self.timings.is_stale(run) || run.date >= proof.date))
            || (run.mode == Mode::Burst && self.is_lighter(proof))
    }

    pub(super) fn check_success_rate(&mut self, least: Share) {
        let wanted = least.0.as_f64();
        let has_rate = |timing: &&Timing| timing.basis != Basis::Claimed && timing.success_rate.is_some();
        let says = |timing: &Timing| match timing.success_rate.zip(timing.tally()) {
            Some((rate, _)) if rate.low >= wanted => Says::Settles(true),
            Some((_, tally)) if tally.is_clearly_under(wanted) => Says::Settles(false),
            _ if timing.suggests_less_success_than(wanted) => Says::Suggests(false),
            // Only a sample that could have proved it keeps worse evidence from failing it.
            Some((rate, tally)) if rate.value >= wanted && tally.could_prove(wanted) => Says::Suggests(true),
            _ => Says::Nothing,
        };
        let measured = || self.timings.of(Operation::Start).filter(has_rate);
        let failures_hidden_by = |proof| {
            measured().find(|run| run.suggests_less_success_than(wanted) && self.outranks(run, proof))
        };
        let decision =
            Decision::of(self.timings.tiers(Operation::Start).map(|tier| tier.filter(has_rate)), says)
                .unless(|proof| self.outage_hidden_by(proof).or_else(|| failures_hidden_by(proof)));

        // An open check shows the first run with failures, since they are why it is open.
        let with_failures = || measured().find(|run| run.suggests_less_success_than(wanted));
        let timing = decision.timing().or_else(with_failures).or_else(|| measured().next());
        let detail = Latency::SuccessRate { least, timing, overruled: decision.overruled() };
        self.record(Subject::SuccessRate, decision.holds().into(), Detail::Latency(detail));
    }
}
