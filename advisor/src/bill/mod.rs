//! A month's bill, as lines that a reader can redo by hand.

mod amount;
mod hosts;
mod meters;
mod plan;
mod quantities;
mod tally;

use amount::Amount;
pub(crate) use meters::MeterParts;
use rust_decimal::Decimal;
use sanderling_catalog::{Deployment, Dimension, units::Usd};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tally::{Reading, Tally, Totals, Words, add_once};

use crate::{configuration::Configuration, demand::Demand, sizing::Size};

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
    /// The month's invoice, taking the first reading of anything disputed. `None` if anything is unpriced.
    pub total: Option<Usd>,
    pub low: Usd,
    pub high: Option<Usd>,
    /// `total` over the sessions.
    pub per_session: Option<Usd>,
    /// What will be charged for and has no known price.
    pub unpriced: Vec<String>,
    /// Disputed inputs, one-time credits, prepayments and whatever else the total leaves out.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BillLine")]
pub struct Line {
    pub kind: LineKind,
    pub label: String,
    /// In `unit`s; negative for an allowance. `amount` is `quantity` times `rate`.
    #[serde(serialize_with = "digits")]
    pub quantity: Decimal,
    pub unit: String,
    pub rate: Usd,
    #[serde(deserialize_with = "signed")]
    pub amount: Usd,
    pub note: Option<String>,
    pub sources: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BillLineKind")]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Usage,
    /// Metered use of another product that this one needs.
    Dependent,
    Allowance,
    /// Use rounded up to whole priced units.
    RoundUp,
    Discount,
    Credit,
    Fee,
    AddOn,
    /// What is left to pay of a monthly minimum.
    Minimum,
    /// The user's own hosts, labour or cloud bill.
    OwnCost,
    /// To the nearest cent.
    Rounding,
}

impl Bill {
    pub(crate) fn sources(&self) -> impl Iterator<Item = &String> {
        self.lines.iter().flat_map(|line| &line.sources)
    }

    /// The monthly cost in words: `$120.00`, `$120.00 to $130.00` or `at least $120.00`.
    pub fn range(&self) -> String {
        range(self.low, self.high)
    }
}

/// As a decimal writes itself, but sooner.
fn digits<S: serde::Serializer>(number: &Decimal, serializer: S) -> Result<S::Ok, S::Error> {
    Usd(*number).serialize(serializer)
}

/// Reads back an amount that may be negative, which nobody may type.
fn signed<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Usd, D::Error> {
    <Decimal as Deserialize>::deserialize(deserializer).map(Usd)
}

pub(crate) fn signed_or_none<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Usd>, D::Error> {
    Ok(Option::<Decimal>::deserialize(deserializer)?.map(Usd))
}

pub(crate) fn range(low: Usd, high: Option<Usd>) -> String {
    match high {
        Some(high) if high == low => high.pretty(),
        Some(high) => joined![low.pretty(), " to ", high.pretty()],
        None if low.0.is_zero() => "unpriced".to_owned(),
        None => joined!["at least ", low.pretty()],
    }
}

/// The figures of a bill without its words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    usage: Option<Amount>,
    most_usage: Option<Amount>,
    pub total: Option<Usd>,
    pub low: Usd,
    pub high: Option<Usd>,
    /// Whether use goes beyond the plan's allowances and credit; `None` if the readings disagree.
    pub exceeds_allowance: Option<bool>,
}

impl Cost {
    /// Usage under the dearest reading of anything disputed.
    pub fn most_usage(&self) -> Option<Usd> {
        self.most_usage.map(Amount::dollars)
    }
}

/// What one bill is made from.
#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    pub configuration: &'a Configuration<'a>,
    pub demand: &'a Demand<'a>,
    /// One for each of the demand's groups.
    pub sizes: &'a [Size<'a>],
}

/// What the meters, or the user's own hosts, come to under each reading, before the plan's terms.
pub(crate) struct Metered {
    first: Totals,
    /// Under the low and the high reading, if anything was disputed.
    bounds: Option<Box<[Totals; 2]>>,
}

impl<'a> Order<'a> {
    fn meter(self, reading: Reading, words: Words) -> Tally<'a> {
        let mut tally = Tally::new(self, reading, words, Totals::default());
        if self.configuration.deployment == Deployment::SelfHosted {
            tally.add_hosts();
        } else {
            tally.add_meters();
        }
        tally
    }

    /// The tally that adds up to `cost`, with all that any reading leaves unpriced.
    fn in_words(self, cost: &Cost, words: Words) -> Tally<'a> {
        let read = |reading, words| {
            let mut tally = self.meter(reading, words);
            tally.add_plan();
            tally
        };
        let mut tally = read(Reading::First, words);
        if cost.total.is_none() && tally.met_a_dispute() {
            if tally.totals.sum.invoice() != cost.low {
                tally = read(Reading::Low, words);
            }
            for what in read(Reading::High, Words::Remarks).unpriced {
                add_once(&mut tally.unpriced, what);
            }
        }
        tally
    }

    /// What keeps `cost` from being one figure.
    pub fn open_points(self, cost: &Cost) -> Vec<String> {
        let tally = self.in_words(cost, Words::Remarks);
        if tally.unpriced.is_empty() { tally.notes.into_inner() } else { tally.unpriced }
    }

    pub fn metered(self) -> Metered {
        let first = self.meter(Reading::First, Words::None);
        let bounds = first.met_a_dispute().then(|| {
            [Reading::Low, Reading::High].map(|reading| self.meter(reading, Words::None).totals).into()
        });
        Metered { first: first.totals, bounds }
    }

    pub fn cost(self) -> Cost {
        self.cost_of(&self.metered())
    }

    /// `metered` is this order's, or that of one which differs only in parts that meters do not depend on.
    pub fn cost_of(self, metered: &Metered) -> Cost {
        let invoice = |reading, totals| {
            let mut tally = Tally::new(self, reading, Words::None, totals);
            tally.add_plan();
            (tally.totals, tally.met_a_dispute())
        };
        let (first, is_plan_disputed) = invoice(Reading::First, metered.first);
        let Some([low, high]) =
            metered.bounds.as_deref().copied().or(is_plan_disputed.then_some([metered.first; 2]))
        else {
            let (sum, usage) = (first.sum.invoice(), first.usage);
            let total = first.is_priced.then_some(sum);
            return Cost {
                usage,
                most_usage: usage,
                total,
                low: sum,
                high: total,
                exceeds_allowance: Some(first.exceeds_allowance),
            };
        };
        let (low, high) = (invoice(Reading::Low, low).0, invoice(Reading::High, high).0);
        let is_priced = first.is_priced && low.is_priced && high.is_priced;
        // A cheaper reading of one input can cost more overall, so the bounds take in the first reading too.
        Cost {
            usage: first.usage,
            most_usage: high.usage.zip(first.usage).map(|(high, first)| high.max(first)),
            total: is_priced.then_some(first.sum.invoice()),
            low: low.sum.min(first.sum).invoice(),
            high: is_priced.then(|| high.sum.max(first.sum).invoice()),
            exceeds_allowance: (low.exceeds_allowance == high.exceeds_allowance)
                .then_some(low.exceeds_allowance),
        }
    }

    /// The same in words. `cost` is this order's.
    pub fn bill(self, cost: &Cost) -> Bill {
        let configuration = self.configuration;
        let tally = self.in_words(cost, Words::All);
        let mut sizes: Vec<String> = self.sizes.iter().map(Size::describe).collect();
        sizes.sort();
        sizes.dedup();
        let sessions = Decimal::from(self.demand.sessions());
        Bill {
            offering: configuration.offering.id.clone(),
            name: configuration.offering.name.clone(),
            runtime: configuration.id(Dimension::Runtime),
            deployment: configuration.deployment,
            plan: configuration.id(Dimension::Plan),
            plan_name: configuration.plan_name(),
            add_ons: configuration.parts(Dimension::AddOn).map(|part| part.id.clone()).collect(),
            region: configuration.id(Dimension::Region),
            gpu: configuration.id(Dimension::Gpu),
            sizes,
            month: self.demand.month.clone(),
            lines: tally.lines,
            usage: cost.usage.map(|usage| usage.dollars()),
            total: cost.total,
            low: cost.low,
            high: cost.high,
            per_session: cost
                .total
                .and_then(|total| total.0.checked_div(sessions))
                .map(|each| Usd(each.round_dp(8).normalize())),
            unpriced: tally.unpriced,
            notes: tally.notes.into_inner(),
        }
    }
}

/// What a configuration costs in a month with no use at all.
pub(crate) fn standby_cost(configuration: &Configuration<'_>) -> Option<Usd> {
    let workload = crate::query::Workload { sessions: Some(0), ..Default::default() };
    let demand = Demand::from_workload(&workload);
    Order { configuration, demand: &demand, sizes: &crate::sizing::sizes(configuration, &demand) }.cost().high
}
