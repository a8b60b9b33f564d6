//! Why a month's bill is what it is, and what to change.

use chrono::{DateTime, NaiveDate, Utc};
use sanderling_catalog::{
    Revision, Source,
    units::{Seconds, Usd},
};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Assumption, Bill, Check, Load, Reconciliation};
use crate::trace::TraceNotes;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Audit {
    /// The bill and what to do about it, in two or three sentences.
    pub headline: String,
    pub catalog: Revision,
    /// The day of the prices that `savings` are at.
    pub as_of: NaiveDate,
    /// The day of the prices that `bill` is at: the month's last, unless the query gives `as_of`.
    pub priced_on: NaiveDate,
    pub offering: String,
    pub name: String,
    pub plan: Option<String>,
    /// No plan was given, so it is the cheapest that fits.
    pub plan_assumed: bool,
    /// The calendar month that is audited, as `2026-11`.
    pub month: String,
    pub load: Load,
    pub trace: TraceNotes,
    /// The month's bill. `None` if anything is unpriced, and `bill.low` is then the least.
    pub total: Option<Usd>,
    pub bill: Bill,
    /// Where the trace does not fit this plan, which suggests that it was on another.
    pub misfits: Vec<Check>,
    /// Each calendar month of the trace, oldest first.
    pub months: Vec<MonthTotal>,
    /// The metered use of each day of the month, in UTC. With `not_by_use` they add up to the bill.
    pub days: Vec<DayAmount>,
    /// The part of the bill that belongs to no session: fees, credits, allowances and minimums. It may be negative.
    pub not_by_use: Usd,
    /// What `by` groups by.
    pub by_column: String,
    /// Dearest first. They add up to the bill.
    pub by: Vec<Portion>,
    /// `None` if the trace does not hold the month before.
    pub change: Option<Change>,
    /// Largest first. Each is priced after those with a lower `step`, so they add up.
    pub savings: Vec<Saving>,
    /// The month's bill with every saving taken.
    pub after_savings: Option<Usd>,
    /// What could not be looked for, and why.
    pub not_looked_for: Vec<Gap>,
    pub invoice: Option<Reconciliation>,
    pub assumptions: Vec<Assumption>,
    pub sources: Vec<Source>,
}

impl Audit {
    /// What every saving but a move comes to.
    pub fn saved_in_place(&self) -> Usd {
        self.saved_by(|kind| kind != SavingKind::Move)
    }

    pub fn saved_by(&self, counts: impl Fn(SavingKind) -> bool) -> Usd {
        Usd::sum(self.savings.iter().filter(|saving| counts(saving.kind)).map(|saving| saving.amount))
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MonthTotal {
    pub month: String,
    pub total: Option<Usd>,
    pub sessions: u64,
    /// The trace covers only part of it.
    pub partial: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct DayAmount {
    pub day: NaiveDate,
    pub amount: Usd,
    pub sessions: u64,
}

/// A part of the bill.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Portion {
    /// The user's own text, where `kind` is `label`.
    pub value: String,
    pub kind: PortionKind,
    pub amount: Usd,
    pub sessions: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PortionKind {
    Label,
    /// The smallest labels together, where there are over a hundred.
    Others,
    /// Fees, credits, allowances and minimums.
    NotByUse,
}

/// What changed since the month before.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "MonthlyChange")]
pub struct Change {
    pub from_month: String,
    pub from_total: Usd,
    /// Negative for a fall.
    pub amount: Usd,
    /// They add up to `amount`.
    pub causes: Vec<Cause>,
    /// All of it in a sentence or two.
    pub text: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Cause {
    pub kind: CauseKind,
    pub amount: Usd,
    /// Such as `12,000 sessions, up from 10,000`.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CauseKind {
    Volume,
    Length,
    /// What an hour costs at the same prices: sizes, GPUs, regions and CPU use.
    Size,
    Price,
    /// Fees, credits, allowances and minimums.
    Plan,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Saving {
    pub kind: SavingKind,
    /// Dollars in the audited month.
    pub amount: Usd,
    /// Its place in the order in which the savings are taken, from one.
    pub step: usize,
    /// What was found and the change to make, in two sentences.
    pub text: String,
    /// What to test or confirm first, and what the figure assumes.
    pub caution: Option<String>,
    /// How many sessions it changes.
    pub sessions: u64,
    /// The ten of them that waste most.
    pub examples: Vec<Example>,
    /// Where a change of plan or a move ends.
    pub offering: Option<String>,
    pub plan: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SavingKind {
    Abandoned,
    Idle,
    Oversized,
    Plan,
    Move,
}

impl SavingKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Abandoned => "abandoned sandboxes",
            Self::Idle => "idle tails",
            Self::Oversized => "oversized sandboxes",
            Self::Plan => "a better plan",
            Self::Move => "a move",
        }
    }
}

/// A session behind a saving.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "SessionExample")]
pub struct Example {
    /// Its line or row in the file.
    pub line: Option<u32>,
    pub sandbox_id: Option<String>,
    pub template: Option<String>,
    pub start: DateTime<Utc>,
    pub duration: Seconds,
    /// What is wrong with it, such as `idle for 23 h`.
    pub text: String,
}

/// A kind of saving that the trace cannot show.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Gap {
    pub kind: SavingKind,
    /// Such as `the trace has no idle_seconds column`.
    pub text: String,
}
