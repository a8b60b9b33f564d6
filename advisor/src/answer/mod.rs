//! The answer to a query. Saved decisions hold it, so fields are only ever added, with defaults.

mod advice;
mod audit;
mod bill;
mod brief;
mod explanation;
pub mod forecast;
mod job;
mod reconciliation;
mod sweep;

pub use advice::{Advice, ChangedClaim, Concern, Rival, StartQueue};
pub use audit::{
    Audit, Cause, CauseKind, Change, DayAmount, Example, Gap, MonthTotal, Portion, PortionKind, Saving,
    SavingKind,
};
pub use bill::{Amounts, Bill, Line};
pub use brief::Brief;
use chrono::NaiveDate;
pub use explanation::{
    Action, Explanation, Incumbent, Move, NearMiss, Relaxation, SecondSource, Sensitivity, Unlocked,
};
pub use job::{JobPoint, JobPricing, JobSpeed};
pub use reconciliation::{ReconciledLine, Reconciliation};
use sanderling_catalog::{
    Class, Revision, Source,
    profile::Evidence,
    units::{Number, Seconds, Usd},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use sweep::SweepInput;

use crate::{
    check::{CheckStatus, WarningKind},
    evaluate::Verdict,
    query::Query,
    score::Score,
    timing::Timing,
    trace::TraceNotes,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    /// The advice in a sentence or two. With an incumbent, it is to stay or to move.
    pub headline: String,
    #[serde(default)]
    pub advice: Advice,
    pub catalog: Revision,
    pub as_of: NaiveDate,
    pub query: Query,
    pub load: Load,
    /// How the trace was read, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<TraceNotes>,
    /// Set if the query names a job.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<JobPricing>,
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

impl Answer {
    /// The ranked offering that the advice ends on, or the first where it names none. `None` if the advice is to
    /// stay with an incumbent that the query leaves out.
    pub fn advised(&self) -> Option<&Candidate> {
        self.ranked.iter().find(|one| self.advice.offering.as_ref().is_none_or(|id| *id == one.offering))
    }
}

/// A default that the answer used because the query did not say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Assumption {
    pub field: String,
    pub value: String,
}

/// The work that was priced, stated or assumed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Load {
    /// The calendar month of a trace, as `2026-11`.
    pub month: Option<String>,
    /// The days of a trace that it holds. With no `month`, they are scaled to a month of 730 hours.
    #[serde(default)]
    pub trace_days: Option<u32>,
    /// The trace covers only part of `month`, and nothing is scaled.
    #[serde(default)]
    pub partial: bool,
    pub sessions: u64,
    /// Times that a sandbox is resumed, which are not among the sessions.
    #[serde(default)]
    pub resumes: u64,
    /// Time at work, summed over all sessions, with the idle time that a trace records.
    pub hours: Number,
    pub peak_concurrency: u64,
    /// The most sessions that a trace starts within one second, and within one minute.
    pub peak_starts: Option<(u64, u64)>,
    pub longest: Seconds,
    pub summary: String,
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
    /// Where the buyer would host it.
    #[serde(default)]
    pub licence: Option<String>,
    pub verdict: Verdict,
    /// Gravest first.
    #[serde(default)]
    pub concerns: Vec<Concern>,
    /// Those that do not count, because the query accepts their kind.
    #[serde(default)]
    pub accepted_concerns: Vec<Concern>,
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
    #[serde(default)]
    pub queue: Option<StartQueue>,
    pub warnings: Vec<Warning>,
    /// Why the plans that cost less, or have a price at all, were passed over.
    pub other_plans: Vec<OtherPlan>,
}

impl Candidate {
    pub fn unproven(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| check.status == CheckStatus::Unproven)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    /// The requirement with its percentile or list item: `budget`, `start.p99`, `sdk.python`.
    #[serde(default)]
    pub id: String,
    /// The query's key, with the item for a list: `budget`, `compliance.soc2`.
    pub requirement: String,
    pub status: CheckStatus,
    pub asked: String,
    pub offered: String,
    /// Every claim that bears on it, the losing ones too.
    pub evidence: Vec<Evidence>,
    /// The timing that decided a latency check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timing: Option<Timing>,
    /// For an unproven check, what to ask the vendor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// For an unproven check, the command that would settle it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub probe: Option<String>,
}

impl Check {
    pub(crate) fn sources(&self) -> impl Iterator<Item = &String> {
        let of_timing = self.timing.iter().flat_map(|timing| &timing.source);
        self.evidence.iter().flat_map(|evidence| &evidence.sources).chain(of_timing)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Warning {
    pub kind: WarningKind,
    pub text: String,
    pub sources: Vec<String>,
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

    /// True if it is out because the query does not consider it: by its class, or by `include` or `exclude`.
    pub fn is_unasked(&self) -> bool {
        self.reasons().any(|check| ["class", "include", "exclude"].contains(&&*check.requirement))
    }

    /// The checks that put it out: the failed ones, or the unproven ones when the query excludes unknowns.
    pub fn reasons(&self) -> impl Iterator<Item = &Check> {
        let worst = self.checks.iter().map(|check| check.status).max();
        self.checks.iter().filter(move |check| Some(check.status) == worst)
    }
}
