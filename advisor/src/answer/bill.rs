use rust_decimal::Decimal;
use sanderling_catalog::{Deployment, units::Usd};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::JobSpeed;
use crate::bill::LineKind;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Bill {
    pub offering: String,
    pub name: String,
    pub runtime: Option<String>,
    pub deployment: Deployment,
    pub plan: Option<String>,
    /// The plan with its add-ons, for people.
    pub plan_name: Option<String>,
    pub add_ons: Vec<String>,
    pub region: Option<String>,
    pub gpu: Option<String>,
    /// The sizes that are billed, which may be larger than those asked for.
    pub sizes: Vec<String>,
    /// The calendar month of a trace.
    pub month: Option<String>,
    /// They add up to `total`, or to `low` when there is no total.
    pub lines: Vec<Line>,
    /// The metered lines at list rates, before fees, allowances and credits; not rounded to cents.
    pub usage: Option<Usd>,
    /// The part of the metered lines that idle time causes. `None` if there is no idle time, or it is unpriced.
    #[serde(default)]
    pub idle: Option<Usd>,
    /// The month's invoice, taking the first reading of anything disputed. `None` if anything is unpriced.
    pub total: Option<Usd>,
    pub low: Usd,
    pub high: Option<Usd>,
    /// `total` over the sessions.
    pub per_session: Option<Usd>,
    /// Set if the query names a job.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<JobSpeed>,
    /// What will be charged for and has no known price.
    pub unpriced: Vec<String>,
    /// The work needs a GPU, and `low` has no charge for one.
    #[serde(default)]
    pub without_gpu: bool,
    /// The figures include the catalog's hosts in place of the user's own, so they are an estimate.
    #[serde(default)]
    pub hosts_assumed: bool,
    /// Disputed inputs, one-time credits, prepayments and whatever else the total leaves out.
    pub notes: Vec<String>,
}

/// A cost that may be a range, or only a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Amounts {
    /// `None` if anything is unpriced.
    pub total: Option<Usd>,
    pub low: Usd,
    pub high: Option<Usd>,
}

impl Amounts {
    /// An amount that was read back from a saved answer has lost its trailing zeros.
    pub(super) fn in_cents(total: Option<Usd>, low: Usd, high: Option<Usd>) -> Self {
        Self { total: total.map(Usd::to_cents), low: low.to_cents(), high: high.map(Usd::to_cents) }
    }
}

impl Bill {
    pub fn amounts(&self) -> Amounts {
        Amounts::in_cents(self.total, self.low, self.high)
    }

    /// The same configuration with no figures.
    pub(crate) fn unpriced_because(self, reason: &str) -> Self {
        let (lines, usage, idle, total, high, per_session, notes) = Default::default();
        Self {
            lines,
            usage,
            idle,
            total,
            low: Usd::ZERO,
            high,
            per_session,
            unpriced: vec![reason.to_owned()],
            notes,
            job: None,
            without_gpu: false,
            hosts_assumed: false,
            ..self
        }
    }

    /// The lines to show, each to the cent. A last one takes up any rounding, so that they add up to the total.
    pub fn shown_lines(&self) -> Vec<Line> {
        let charged = self.lines.iter().filter(|line| line.kind != LineKind::Rounding);
        let mut lines =
            Vec::from_iter(charged.map(|line| Line { amount: line.amount.to_cents(), ..line.clone() }));
        let rest = lines.iter().fold(self.total.unwrap_or(self.low), |rest, line| rest - line.amount);
        if rest != Usd::ZERO {
            lines.push(Line {
                kind: LineKind::Rounding,
                label: "Rounding".to_owned(),
                quantity: if rest < Usd::ZERO { Decimal::NEGATIVE_ONE } else { Decimal::ONE },
                unit: "month".to_owned(),
                rate: Usd(rest.0.abs()),
                amount: rest,
                note: None,
                sources: Vec::new(),
            });
        }
        lines
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = &String> {
        self.lines.iter().flat_map(|line| &line.sources).chain(self.job.iter().flat_map(|job| &job.source))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BillLine")]
pub struct Line {
    pub kind: LineKind,
    pub label: String,
    /// In `unit`s; negative for an allowance. `amount` is `quantity` times `rate`.
    pub quantity: Decimal,
    pub unit: String,
    pub rate: Usd,
    #[serde(deserialize_with = "signed")]
    pub amount: Usd,
    pub note: Option<String>,
    pub sources: Vec<String>,
}

/// Reads back an amount that may be negative, which nobody may type.
pub(super) fn signed<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Usd, D::Error> {
    <Decimal as Deserialize>::deserialize(deserializer).map(Usd)
}

pub(super) fn signed_or_none<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Usd>, D::Error> {
    Ok(Option::<Decimal>::deserialize(deserializer)?.map(Usd))
}
