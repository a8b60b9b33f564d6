//! The answer to a query. Saved decisions hold it, so fields are only ever added, with defaults.

use chrono::NaiveDate;
use sanderling_catalog::{Class, Revision, Source, units::Usd};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Assumption, Bill, Check, CheckStatus, Explanation, Load, Query, Score, Timing, Warning};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    /// The result in one sentence. When nothing meets the requirements, it says so first.
    pub headline: String,
    pub catalog: Revision,
    pub as_of: NaiveDate,
    pub query: Query,
    pub load: Load,
    pub assumptions: Vec<Assumption>,
    /// How the ranking was made, and what to bear in mind about all of it.
    pub notes: Vec<String>,
    /// Those that meet every requirement, then those that fail none; best first.
    pub ranked: Vec<Candidate>,
    /// Every other offering, nearest miss first.
    pub excluded: Vec<Exclusion>,
    pub explanation: Explanation,
    /// Every source that the answer cites, by id.
    pub sources: Vec<Source>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Meets,
    Unproven,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(if *self == Self::Meets { "meets" } else { "unproven" })
    }
}

/// An offering in its best configuration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Candidate {
    /// From one.
    pub rank: usize,
    pub offering: String,
    pub name: String,
    pub class: Class,
    pub runtime: Option<String>,
    pub plan: Option<String>,
    pub region: Option<String>,
    pub isolation: String,
    pub verdict: Verdict,
    /// Offerings that the evidence cannot tell from this one.
    pub tied_with: Vec<String>,
    pub checks: Vec<Check>,
    pub preferences: Vec<Check>,
    pub bill: Bill,
    pub score: Score,
    /// Claimed and measured times; for each operation the one that decides comes first.
    pub timings: Vec<Timing>,
    /// The start time in words, claimed beside measured.
    pub start: Option<String>,
    pub wait: Option<Wait>,
    pub warnings: Vec<Warning>,
    /// Why the plans that cost less, or have a price at all, were passed over.
    pub other_plans: Vec<OtherPlan>,
}

impl Candidate {
    pub fn unproven(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| check.status == CheckStatus::Unproven)
    }
}

/// The time that an agent spends waiting in one session, from measured medians.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Wait {
    pub total_ms: f64,
    pub start_ms: f64,
    pub calls: u64,
    /// `exec`, or a resume when the query sets a limit on resuming.
    pub operation: sanderling_catalog::Operation,
    pub each_ms: f64,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OtherPlan {
    pub plan: String,
    pub low: Usd,
    /// Only those that are not met.
    pub checks: Vec<Check>,
}

/// An offering that is out, in the configuration that came closest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Exclusion {
    pub offering: String,
    pub name: String,
    pub class: Class,
    pub runtime: Option<String>,
    pub plan: Option<String>,
    /// The checks that put it out. If `include` names it or nothing is ranked, every check, failed ones first.
    pub checks: Vec<Check>,
    /// The requirements that are not in `checks` and that it meets.
    pub also_met: Vec<String>,
    /// Those that are unproven.
    pub also_unproven: Vec<String>,
}

impl Exclusion {
    /// Every requirement that it was checked on, with the outcome of each check.
    pub fn statuses(&self) -> impl Iterator<Item = (&str, CheckStatus)> {
        let others = [(&self.also_unproven, CheckStatus::Unproven), (&self.also_met, CheckStatus::Met)];
        let others =
            others.into_iter().flat_map(|(names, status)| names.iter().map(move |name| (&**name, status)));
        self.checks.iter().map(|check| (check.requirement.as_str(), check.status)).chain(others)
    }

    /// The checks that put it out: the failed ones, or the unproven ones when the query excludes unknowns.
    pub fn reasons(&self) -> impl Iterator<Item = &Check> {
        let worst = self.checks.iter().map(|check| check.status).max();
        self.checks.iter().filter(move |check| Some(check.status) == worst)
    }
}
