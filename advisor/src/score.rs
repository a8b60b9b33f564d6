//! Points on fixed scales, so that no offering's score depends on which others exist.

use rust_decimal::prelude::ToPrimitive;
use sanderling_catalog::{Operation, document::same_key, units::Usd};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CheckStatus, Percentile, Query, assess::Ask, bill::Cost, checks::Mark, outcome::Subject};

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

/// Points for a cost or a time. `worst` is what scores zero.
fn points(value: Option<f64>, worst: f64) -> f64 {
    value.map_or(0.0, |value| (POINTS_PER_HALVING * (worst / (value + 1.0)).log2()).max(f64::MIN_POSITIVE))
}

/// An invoice is in whole cents, which convert far sooner than decimals do.
fn dollars(invoice: Usd) -> f64 {
    match (i64::try_from(invoice.0.mantissa()), invoice.0.scale()) {
        (Ok(whole), 0) => whole as f64,
        (Ok(cents), 2) => cents as f64 / 100.0,
        _ => invoice.0.as_f64(),
    }
}

/// One of [`timed_criteria`], which is the same for all configurations of a runtime.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timed {
    pub median: Option<Percentile>,
    points: f64,
}

impl Timed {
    pub const UNKNOWN: Self = Self { median: None, points: 0.0 };

    pub fn new(median: Option<Percentile>) -> Self {
        Self { median, points: points(median.map(|median| median.ms), WORST_MILLIS) }
    }
}

fn preferences<'p>(query: &'p Query, marks: &'p [Mark]) -> impl Iterator<Item = Criterion> + 'p {
    marks.chunk_by(|a, b| a.0.need == b.0.need).map(|marks| {
        let met = marks.iter().filter(|&&(_, status)| status == CheckStatus::Met).count() as f64;
        let name = marks[0].0.need.name();
        Criterion {
            name: name.into(),
            weight: weight(query, name).unwrap_or(1.0),
            points: met * POINTS_PER_PREFERENCE,
            value: Some(met / marks.len() as f64),
            range: None,
            is_preference: true,
        }
    })
}

impl Score {
    /// Only the total, which is all that ranking needs.
    pub(crate) fn total(ask: &Ask<'_>, subject: Subject<'_>, high: Option<Usd>, preferred: &[Mark]) -> f64 {
        let (mut weighted, mut weights) = (0.0, 0.0);
        let mut add =
            |weight: f64, points: f64| (weighted, weights) = (weighted + weight * points, weights + weight);
        add(ask.weights.cost, points(high.map(dollars), WORST_DOLLARS));
        ask.weights
            .times
            .iter()
            .zip(&subject.timings.scored)
            .for_each(|(&weight, timed)| add(weight, timed.points));
        preferences(ask.query, preferred).for_each(|criterion| add(criterion.weight, criterion.points));
        weighted / weights.max(f64::MIN_POSITIVE)
    }

    /// Rounded, so that an answer is the same on every machine's maths library.
    pub(crate) fn of(ask: &Ask<'_>, subject: Subject<'_>, cost: &Cost, preferred: &[Mark]) -> Self {
        let high = cost.high.map(dollars);
        let price = Criterion {
            name: "cost".into(),
            weight: ask.weights.cost,
            points: points(high, WORST_DOLLARS),
            value: high,
            range: high.map(|high| (dollars(cost.low), high)),
            is_preference: false,
        };
        let times = timed_criteria(ask.query).into_iter().zip(ask.weights.times).zip(subject.timings.scored);
        let times = times.map(|(((name, _), weight), Timed { median, points })| Criterion {
            name: name.into(),
            weight,
            points,
            value: median.map(|median| median.ms),
            range: median.map(|median| (median.low(), median.high())),
            is_preference: false,
        });
        let round = |points: f64| (points * 1e4).round() / 1e4;
        let criteria = [price].into_iter().chain(times).chain(preferences(ask.query, preferred));
        Self {
            total: round(Self::total(ask, subject, cost.high, preferred)),
            criteria: criteria
                .map(|criterion| Criterion { points: round(criterion.points), ..criterion })
                .collect(),
        }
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
}
