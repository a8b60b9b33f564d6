use sanderling_catalog::units::Usd;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Amounts, Bill};
use crate::{evaluate::Verdict, explain::Pareto, query::Query};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Explanation {
    /// Why the first candidate is first, in one sentence.
    pub why: Option<String>,
    pub pareto: Pareto,
    /// How far the winner's cost, or a weight, must move before another offering leads.
    pub sensitivity: Vec<Sensitivity>,
    /// Offerings that fail exactly one requirement.
    pub near_misses: Vec<NearMiss>,
    /// When nothing meets every requirement: the smallest sets to give up, and what each unlocks.
    pub relaxations: Vec<Relaxation>,
    pub second_source: Option<SecondSource>,
    pub incumbent: Option<Incumbent>,
}

impl Explanation {
    /// The cost at an offering that only the budget rules out. Of a range, the total is its low end.
    pub fn over_budget(&self, offering: &str) -> Option<Amounts> {
        let miss =
            self.near_misses.iter().find(|miss| miss.offering == offering && miss.requirement == "budget")?;
        Some(Amounts::in_cents(miss.high.map(|_| miss.low), miss.low, miss.high))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sensitivity {
    /// `cost` for the winner's own cost, or `weights.NAME`.
    pub input: String,
    /// Dollars a month, or a weight.
    pub from: f64,
    pub to: f64,
    pub new_winner: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct NearMiss {
    pub offering: String,
    pub requirement: String,
    pub low: Usd,
    pub high: Option<Usd>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Relaxation {
    /// Give up all of these, or accept them unproven.
    pub requirements: Vec<String>,
    /// The query without them, which gives the figures in `unlocks`.
    #[serde(default)]
    pub query: Query,
    /// Best first.
    pub unlocks: Vec<Unlocked>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Unlocked {
    pub offering: String,
    pub plan: Option<String>,
    pub low: Usd,
    pub high: Option<Usd>,
    /// The requirements are only unproven for it, not failed.
    pub only_unproven: bool,
}

/// The best offering from another vendor that stands as well against the requirements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SecondSource {
    pub offering: String,
    pub verdict: Verdict,
    /// Its fees and minimum with no use at all. `None` if they are not published.
    pub standby_cost: Option<Usd>,
    /// Whether it speaks an API of the winner's; `None` if that is not known.
    pub shares_api: Option<bool>,
    /// Whether both run on one cloud, and so can fail together.
    pub shares_cloud: Option<bool>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Incumbent {
    pub offering: String,
    /// `None` if it fails a requirement.
    pub verdict: Option<Verdict>,
    /// On `incumbent_plan`, or else on its best plan. It has no lines if the incumbent cannot do the work.
    pub bill: Bill,
    /// `None` if neither it nor anything else qualifies.
    #[serde(default)]
    pub action: Option<Action>,
    /// Each check that it fails, and then each that is unproven, as a sentence.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shortfalls: Vec<String>,
    /// One for each other ranked offering.
    pub moves: Vec<Move>,
    /// Stay or move, in one sentence.
    pub advice: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Stay,
    ChangePlan,
    Move,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Move {
    pub offering: String,
    /// A month; negative if it costs more. `None` if either bill has no total.
    #[serde(deserialize_with = "super::bill::signed_or_none")]
    pub saving: Option<Usd>,
    /// The least and the most that it saves, over the ranges of both bills. `None` where that end is open.
    #[serde(default, deserialize_with = "super::bill::signed_or_none")]
    pub saving_low: Option<Usd>,
    #[serde(default, deserialize_with = "super::bill::signed_or_none")]
    pub saving_high: Option<Usd>,
    /// Of what the query asks for, what the incumbent has and this does not.
    pub loses: Vec<String>,
    /// What the incumbent has and this is not known to have.
    pub may_lose: Vec<String>,
    pub gains: Vec<String>,
    pub shares_api: Option<bool>,
    pub text: String,
}
