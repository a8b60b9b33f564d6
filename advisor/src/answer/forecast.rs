//! The months ahead, and what to do about them. Saved decisions hold it, so fields are only ever added, with defaults.
//!
//! As in a bill, `total` takes the first reading of anything disputed, and is `None` if anything is unpriced.
//! `amount` is what to show and add up: the total where the whole option has one, and otherwise the lower bound.

use chrono::NaiveDate;
use indexmap::IndexMap;
use rust_decimal::Decimal;
use sanderling_catalog::{
    Revision, Source,
    units::{Bytes, Share, Usd},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Amounts, Assumption, Bill, Check, Concern, Load,
    bill::{signed, signed_or_none},
};
use crate::{
    query::forecast::{Growth, Month},
    trace::TraceNotes,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Forecast {
    /// The decision and its cost, in a sentence or two.
    pub headline: String,
    /// The sentences that follow: why, and what counts against it. The offers and the cases have their own.
    pub reasons: Vec<String>,
    /// False if no option fits. The first is then the nearest, and no advice.
    pub is_advice: bool,
    pub title: Option<String>,
    pub catalog: Revision,
    pub as_of: NaiveDate,
    pub start: Month,
    /// The last month.
    pub end: Month,
    /// The forecast's file, with its `start` filled in.
    pub query: serde_json::Value,
    pub workloads: Vec<WorkloadForecast>,
    /// Best first. Empty if a workload has no incumbent and nothing can run it.
    pub options: Vec<ForecastOption>,
    /// The position of the option in which nothing moves and nothing is signed. `None` with no incumbent.
    pub as_today: Option<usize>,
    /// In the order of the file.
    pub offers: Vec<OfferVerdict>,
    /// The first option under slower and faster growth, and under the catalog's ranges if it has any.
    pub cases: Vec<Case>,
    /// The first option comes first in every case.
    pub holds: bool,
    /// The cases in a sentence or two.
    pub confidence: String,
    /// What to get in writing before signing, gravest first.
    pub confirm: Vec<String>,
    /// What every figure rests on. Each workload has its own assumptions too.
    pub notes: Vec<String>,
    pub sources: Vec<Source>,
}

impl Forecast {
    /// The first option meets every requirement in every month.
    pub fn is_proved(&self) -> bool {
        self.is_advice && self.options.first().is_some_and(|first| first.fit == Fit::Meets)
    }

    pub fn has_incumbent(&self) -> bool {
        self.workloads.iter().any(|workload| workload.incumbent.is_some())
    }

    /// The best option in which nothing moves, with an offer or without, wherever it puts a new workload. With no
    /// incumbent, that is the first.
    pub fn staying(&self) -> Option<&ForecastOption> {
        self.options.iter().find(|option| {
            let stays = |one: &WorkloadForecast| {
                one.incumbent.as_ref().is_none_or(|own| option.assignment.get(&one.name) == Some(own))
            };
            self.workloads.iter().all(stays)
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WorkloadForecast {
    pub name: String,
    /// Its size and growth in one line.
    pub summary: String,
    /// What it requires, with the month from which a later requirement holds.
    pub requirements: Vec<String>,
    pub incumbent: Option<String>,
    pub moving_cost: Option<Usd>,
    /// That of its first month. `None` where its volumes are listed.
    pub growth: Option<Growth>,
    /// The work of its first month.
    pub load: Load,
    /// How its trace was read, if it has one.
    pub trace: Option<TraceNotes>,
    pub assumptions: Vec<Assumption>,
    /// One for each month of the forecast.
    pub months: Vec<Volume>,
}

/// All zero in a month when the workload does not run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Volume {
    pub month: Month,
    pub sessions: u64,
    /// Time at work, summed over all sandboxes.
    pub hours: Decimal,
    pub peak: u64,
    /// What is held all month, as it has grown.
    pub retained: Option<u64>,
    pub snapshots: Option<Bytes>,
    pub volume: Option<Bytes>,
    /// What led here from the month before. `None` in its first month, and where the file gives the figure.
    pub growth: Option<Growth>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OptionKind {
    /// Every workload is where it is today, and any new one joins them.
    Stay,
    /// Every workload is at one offering.
    Move,
    Split,
}

/// How an option stands in its worst month. Better comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    Meets,
    Unproven,
    /// The work grows past the last published plan, so the figure is a lower bound.
    Outgrown,
    Fails,
}

/// One way to place the workloads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ForecastOption {
    pub kind: OptionKind,
    /// The id of the offer that it takes, or of the first if it takes several.
    pub offer: Option<String>,
    pub offers: Vec<String>,
    /// The offering of each workload.
    pub assignment: IndexMap<String, String>,
    /// `Stay on Acme, with the offer annual`.
    pub label: String,
    pub fit: Fit,
    pub concerns: Vec<Concern>,
    /// They add up to the total, and include the cost of moving.
    pub months: Vec<ForecastMonth>,
    /// By calendar quarter.
    pub quarters: Vec<Quarter>,
    pub total: Option<Usd>,
    /// Under the cheapest reading of the catalog, and the dearest. With no `high`, `low` is a lower bound.
    pub low: Usd,
    pub high: Option<Usd>,
    pub amount: Usd,
    pub breakdown: Breakdown,
    /// The same assignment and offers at slower growth, and at faster.
    pub slower: Figure,
    pub faster: Figure,
    /// Its amount below that of staying with no offer; negative if it costs more. `None` if it has no total, or
    /// there is no staying that works.
    #[serde(deserialize_with = "signed_or_none")]
    pub saving: Option<Usd>,
    /// From the end of this month on, a move has cost no more than the best way to stay. `None` if that is not in the forecast.
    pub payback: Option<Month>,
    /// Why it is not the first option. `None` of the first.
    pub why_not: Option<String>,
    pub accounts: Vec<Account>,
}

impl ForecastOption {
    pub fn amounts(&self) -> Amounts {
        Amounts::in_cents(self.total, self.low, self.high)
    }

    /// Those of every workload, in its worst month.
    pub fn checks(&self) -> impl Iterator<Item = &Check> {
        self.accounts.iter().flat_map(|account| &account.checks).flat_map(|of| &of.checks)
    }
}

/// A sum that may be only a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Figure {
    pub total: Option<Usd>,
    pub amount: Usd,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ForecastMonth {
    pub month: Month,
    pub total: Option<Usd>,
    pub amount: Usd,
    pub breakdown: Breakdown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Quarter {
    /// As `2027 Q1`.
    pub quarter: String,
    /// How many of its months are in the forecast.
    pub months: usize,
    pub total: Option<Usd>,
    pub amount: Usd,
    pub breakdown: Breakdown,
}

/// The parts of an amount, which add up to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Breakdown {
    /// Metered use at list prices, less the plans' allowances and credits.
    pub usage: Usd,
    /// Of plans and add-ons, with any top-up to a monthly minimum.
    pub fees: Usd,
    /// What offers change: discounts and credit lower it, and prepayments and shortfalls raise it.
    #[serde(deserialize_with = "signed")]
    pub offers: Usd,
    /// The user's own hosts and labour, and `vendor_cost`.
    pub own_costs: Usd,
    pub moving: Usd,
}

/// The workloads at one offering, which share its plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Account {
    pub offering: String,
    pub name: String,
    pub workloads: Vec<String>,
    pub offer: Option<String>,
    /// The plan that it starts on, and each month in which a plan or a quota runs out.
    pub events: Vec<PlanEvent>,
    /// One for each month of the forecast. Only of the first option and of those that stay or take an offer.
    pub months: Vec<AccountMonth>,
    /// The invoices of its first and last month, with an offer's discount. Only of the first option.
    pub bills: Vec<Bill>,
    /// Each workload's checks in its worst month: all of them for the first option, and otherwise those not met.
    pub checks: Vec<WorkloadChecks>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlanEventKind {
    Start,
    /// A quota or an allowance runs out, and another plan or add-on takes over.
    RunsOut,
    /// A requirement begins that the plan, or the offering, cannot meet.
    Requirement,
    /// Another plan has become the better buy.
    Cheaper,
    /// From here a check is unproven.
    Unproven,
    /// From here the figure is a lower bound.
    LowerBound,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlanEvent {
    pub month: Month,
    pub kind: PlanEventKind,
    /// The plan from this month on, with its add-ons.
    pub plan: Option<String>,
    /// Whole sentences, which name neither the month nor the offering.
    pub text: String,
}

/// One month of an account. With `d` for the offer's discount and `f` for that on fees, the vendor's invoice is
/// `max(minimum, (usage - allowances) × (1 - d) - credit + fees × (1 - f))`, where the credit takes no more than the use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AccountMonth {
    pub month: Month,
    pub plan: Option<String>,
    /// Each workload's share of the metered use at list prices. One that does not run is left out.
    pub usage: IndexMap<String, Usd>,
    /// With the catalog's own discount, if the plan has one.
    #[serde(deserialize_with = "signed")]
    pub allowances: Usd,
    /// The plan's monthly credit, used or not.
    pub credit: Usd,
    pub fees: Usd,
    pub minimum: Usd,
    pub own_costs: Usd,
    /// The vendor's invoice with no offer, and with its discount.
    pub list: Usd,
    pub discounted: Usd,
    /// What is paid to the vendor, with any prepayment or shortfall.
    pub paid: Usd,
    pub is_lower_bound: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WorkloadChecks {
    pub workload: String,
    pub month: Month,
    pub runtime: Option<String>,
    pub region: Option<String>,
    pub checks: Vec<Check>,
}

/// Whether to sign one offer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OfferVerdict {
    pub id: String,
    pub offering: String,
    pub name: String,
    /// `20% off usage for a commitment of $60,000 over 12 months`.
    pub terms: String,
    pub discount: Share,
    /// For each term.
    pub commit: Usd,
    pub prepaid: Usd,
    pub credit: Usd,
    /// The first and last month of each term.
    pub periods: Vec<(Month, Month)>,
    pub discount_beyond: bool,
    pub discount_fees: bool,
    /// The first option takes it.
    pub advised: bool,
    /// The position among the options of the best that takes it. `None` if no workload can run there.
    pub option: Option<usize>,
    /// That option's amount below the same assignment without the offer; negative if it loses.
    #[serde(deserialize_with = "signed_or_none")]
    pub saving: Option<Usd>,
    #[serde(deserialize_with = "signed_or_none")]
    pub saving_slower: Option<Usd>,
    #[serde(deserialize_with = "signed_or_none")]
    pub saving_faster: Option<Usd>,
    /// Some month of its terms has no total, so the saving counts published prices only.
    pub is_partly_priced: bool,
    /// Committed and not used, which is paid in the term's last month.
    pub shortfall: Usd,
    /// Credit that expires.
    pub unused_credit: Usd,
    /// The share of the planned volume below which it stops paying. `None` if it pays at any, or at none.
    pub break_even_volume: Option<Decimal>,
    /// The monthly growth of each growing workload there, below which it stops paying.
    pub break_even_growth: IndexMap<String, Growth>,
    /// The verdict in a few sentences.
    pub text: String,
}

impl OfferVerdict {
    /// What must be paid in each term, whatever is used.
    pub fn owed_each_term(&self) -> Usd {
        self.commit.max(self.prepaid)
    }

    pub fn owed_in_all(&self) -> Usd {
        self.owed_each_term().times(self.periods.len().into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CaseKind {
    Slower,
    Faster,
    /// The first option's prices at the top of their ranges, and all others at the bottom.
    Ranges,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Case {
    pub kind: CaseKind,
    /// `agent at 7.5% a month`.
    pub label: String,
    /// What the first option costs in this case.
    pub cost: Figure,
    pub fit: Fit,
    /// The first option is still the best.
    pub holds: bool,
    /// If it is not, the label of the one that is, and its cost.
    pub best: Option<String>,
    pub best_cost: Option<Figure>,
    /// If that one is no cheaper, what puts it first.
    pub why: Option<String>,
}
