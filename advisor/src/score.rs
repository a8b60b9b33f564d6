//! Points on fixed scales, so that no offering's score depends on which others exist.

use rust_decimal::prelude::ToPrimitive;
use sanderling_catalog::{Operation, document::same_key, units::Usd};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    CheckStatus, Query,
    assess::{Ask, Subject},
    checks::Mark,
};

/// Halving a cost or a time earns this much.
pub(crate) const POINTS_PER_HALVING: f64 = 5.0;
/// Meeting a preference is worth as much as a quarter of the cost.
const POINTS_PER_PREFERENCE: f64 = 10.0;
/// What scores zero, as an unknown does.
const WORST_DOLLARS: f64 = 1e9;
const WORST_MILLIS: f64 = 600_000.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    /// The weighted mean of the criteria's points. Higher is better.
    pub total: f64,
    pub criteria: Vec<Criterion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Criterion {
    /// `cost`, `start`, `resume`, `exec`, or a key under `prefer`.
    pub name: std::borrow::Cow<'static, str>,
    pub weight: f64,
    pub points: f64,
    /// Dollars a month, milliseconds, or the share of a preference that is met. `None` when unknown.
    pub value: Option<f64>,
    /// The range that the value is known to lie in.
    pub range: Option<(f64, f64)>,
    pub is_preference: bool,
}

impl Criterion {
    /// True if the evidence cannot tell the two apart.
    fn is_level_with(&self, other: &Self) -> bool {
        match (self.range, other.range) {
            _ if self.is_preference => self.points == other.points,
            (Some((low, high)), Some((other_low, other_high))) => low <= other_high && other_low <= high,
            (one, other) => one.is_none() && other.is_none(),
        }
    }
}

/// The operation behind each timed criterion.
pub(crate) fn timed_criteria(query: &Query) -> [(&'static str, Operation); 3] {
    [("start", Operation::Start), ("resume", query.resume_operation()), ("exec", Operation::Exec)]
}

/// The weights of the criteria that every score has.
pub(crate) struct Weights {
    cost: f64,
    /// In the order of [`timed_criteria`].
    times: [f64; 3],
}

impl Weights {
    pub fn of(query: &Query) -> Self {
        let cost = weight(query, "cost").unwrap_or(if query.weights.is_empty() { 1.0 } else { 0.0 });
        Self { cost, times: timed_criteria(query).map(|(name, _)| weight(query, name).unwrap_or(0.0)) }
    }
}

fn weight(query: &Query, name: &str) -> Option<f64> {
    query.weights.iter().find(|(key, _)| same_key(key, name))?.1.0.to_f64()
}

impl Score {
    pub(crate) fn of(ask: &Ask<'_>, subject: Subject<'_>, preferences: &[Mark]) -> Self {
        let query = ask.query;
        let ratio = |name: &'static str, weight, value: Option<f64>, range, worst: f64| Criterion {
            name: name.into(),
            weight,
            points: value.map_or(0.0, |value| {
                (POINTS_PER_HALVING * (worst / (value + 1.0)).log2()).max(f64::MIN_POSITIVE)
            }),
            value,
            range,
            is_preference: false,
        };
        let dollars = |amount: Usd| amount.0.to_f64();
        let high = subject.cost.high.and_then(dollars);
        let low =
            || if subject.cost.high == Some(subject.cost.low) { high } else { dollars(subject.cost.low) };
        let mut criteria = Vec::with_capacity(4 + preferences.len());
        criteria.push(ratio(
            "cost",
            ask.weights.cost,
            high,
            high.and_then(|high| Some((low()?, high))),
            WORST_DOLLARS,
        ));
        for ((name, operation), weight) in timed_criteria(query).into_iter().zip(ask.weights.times) {
            let median = subject.timings.median(operation, query.evidence.vendor_claims);
            criteria.push(ratio(
                name,
                weight,
                median.map(|median| median.ms),
                median.map(|median| (median.low(), median.high())),
                WORST_MILLIS,
            ));
        }
        for marks in preferences.chunk_by(|a, b| a.0.key == b.0.key) {
            let met = marks.iter().filter(|&&(_, status)| status == CheckStatus::Met).count() as f64;
            let name = marks[0].0.key;
            criteria.push(Criterion {
                name: name.into(),
                weight: weight(query, name).unwrap_or(1.0),
                points: met * POINTS_PER_PREFERENCE,
                value: Some(met / marks.len() as f64),
                range: None,
                is_preference: true,
            });
        }
        let mut score = Self { total: 0.0, criteria };
        let weighted: f64 = score.criteria.iter().map(|criterion| criterion.weight * criterion.points).sum();
        score.total = weighted / score.total_weight().max(f64::MIN_POSITIVE);
        score
    }

    pub(crate) fn total_weight(&self) -> f64 {
        self.criteria.iter().map(|criterion| criterion.weight).sum()
    }

    pub fn criterion(&self, name: &str) -> Option<&Criterion> {
        self.criteria.iter().find(|criterion| criterion.name == name)
    }

    /// Too close to call on every criterion that counts, with at least one of them known.
    pub(crate) fn is_tied_with(&self, other: &Self) -> bool {
        let mut counted =
            self.criteria.iter().zip(&other.criteria).filter(|(criterion, _)| criterion.weight > 0.0);
        counted.clone().any(|(criterion, _)| !criterion.is_preference && criterion.value.is_some())
            && counted.all(|(criterion, other)| criterion.is_level_with(other))
    }

    /// Rounded for the answer, so that it is the same on every machine's maths library.
    pub(crate) fn rounded(mut self) -> Self {
        let round = |points: &mut f64| *points = (*points * 1e4).round() / 1e4;
        round(&mut self.total);
        self.criteria.iter_mut().for_each(|criterion| round(&mut criterion.points));
        self
    }
}
