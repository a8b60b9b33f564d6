//! What no saving makes up for, in the order that `recommend` ranks by.

use std::ops::Add;

use crate::{
    answer::forecast::Fit,
    bill::Priced,
    check::CheckStatus,
    evaluate::Evaluation,
    query::Query,
    rank::{qualifies, tier},
};

/// Of one workload, or summed over several. Better sorts first, and the first field that differs decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Grade {
    pub fails: u16,
    /// It fails only quotas.
    pub is_outgrown: u16,
    pub is_unproven: u16,
    pub has_concern: u16,
    pub leaves_out_gpu: u16,
    pub unproven: u16,
    pub lack_of_promise: u16,
    /// Zero with a total, and more the less a lower bound says.
    pub unpriced: u16,
}

impl Grade {
    pub fn of(query: &Query, evaluation: &Evaluation<'_>) -> Self {
        let (tier, cost) = (tier(evaluation), &evaluation.cost);
        let failed = || evaluation.findings(CheckStatus::Failed);
        let is_refused_as_unproven = evaluation.failed() == 0 && !qualifies(query, evaluation);
        let count = |count: usize| count.min(1_000) as u16;
        Self {
            fails: (failed().any(|finding| !finding.is_of_a_quota()) || is_refused_as_unproven).into(),
            is_outgrown: failed().any(|finding| finding.is_of_a_quota()).into(),
            is_unproven: (tier.unproven > 0).into(),
            has_concern: tier.has_concern.into(),
            leaves_out_gpu: tier.leaves_out_gpu.into(),
            unproven: count(tier.unproven),
            lack_of_promise: count(tier.lack_of_promise),
            unpriced: match cost.compute_priced(evaluation.configuration.deployment) {
                _ if cost.high.is_some() => 0,
                Priced::Wholly => 1,
                Priced::Partly => 2,
                Priced::Not => 3,
            },
        }
    }

    /// Combines two grades field by field.
    pub fn zip(self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        Self {
            fails: combine(self.fails, other.fails),
            is_outgrown: combine(self.is_outgrown, other.is_outgrown),
            is_unproven: combine(self.is_unproven, other.is_unproven),
            has_concern: combine(self.has_concern, other.has_concern),
            leaves_out_gpu: combine(self.leaves_out_gpu, other.leaves_out_gpu),
            unproven: combine(self.unproven, other.unproven),
            lack_of_promise: combine(self.lack_of_promise, other.lack_of_promise),
            unpriced: combine(self.unpriced, other.unpriced),
        }
    }

    pub fn worst(self, other: Self) -> Self {
        self.zip(other, u16::max)
    }

    /// A budget is one more check of the same workload.
    pub fn with_budget(self, budget: Self) -> Self {
        Self { unproven: self.unproven + budget.unproven, ..self.worst(budget) }
    }

    /// Only what keeps the work from running, or its cost from being known.
    pub fn without_doubts(self) -> Self {
        Self { is_unproven: 0, has_concern: 0, unproven: 0, lack_of_promise: 0, ..self }
    }

    pub fn falls_short(self) -> bool {
        self.fails + self.is_outgrown > 0
    }

    pub fn fit(self) -> Fit {
        let found =
            [(self.fails, Fit::Fails), (self.is_outgrown, Fit::Outgrown), (self.is_unproven, Fit::Unproven)];
        found.into_iter().find(|&(count, _)| count > 0).map_or(Fit::Meets, |(_, fit)| fit)
    }
}

impl Add for Grade {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, u16::saturating_add)
    }
}
