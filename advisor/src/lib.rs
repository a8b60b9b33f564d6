//! Checks, bills and ranks sandbox providers for a workload.
//!
//! A [`Query`] and a [`Library`] of what is known go in; [`recommend`] gives an [`Answer`], [`estimate`] gives
//! bills and [`sweep`] gives cost curves. All three run one pipeline:
//!
//! ```text
//! expand ─► size ─► bill ─► check ─► score ─► rank ─► explain ─► words
//!           └──────── evaluate ──────────┘
//! ```
//!
//! A module imports only those declared above it here. Everything is a pure function: no I/O, no clock and no
//! provider's name. The Rust types are internal to Sanderling, and change in any release.

// What goes in.
pub mod query;

mod trace;

mod invoice;

mod health;

mod summary;

pub mod status;

mod job_summary;

mod speed;

mod timing;

mod library;

mod demand;

mod what_if;

mod waste;

mod inputs;

// The pipeline.
mod expand;

mod size;

mod bill;

mod check;

mod score;

mod evaluate;

mod rank;

mod grounds;

mod explain;

mod answer;

mod words;

// The ways in.
mod estimate;

mod audit;
mod by_speed;
mod forecast;
mod probe_cost;
mod recommend;
mod sweep;

pub use answer::forecast as forecasts;
pub use answer::{
    Action, Advice, Amounts, Answer, Assumption, Audit, Bill, Brief, Candidate, Cause, CauseKind, Change,
    ChangedClaim, Check, Concern, DayAmount, Example, Exclusion, Explanation, Gap, Incumbent, JobPoint,
    JobPricing, JobSpeed, Line, Load, MonthTotal, Move, NearMiss, OtherPlan, Portion, PortionKind,
    ReconciledLine, Reconciliation, Relaxation, Rival, Saving, SavingKind, SecondSource, Sensitivity,
    StartQueue, SweepInput, Unlocked, Wait, Warning,
};
pub use audit::{AuditOptions, BUILT_IN_GROUPINGS, audit};
pub use bill::LineKind;
pub use check::{CheckStatus, WarningKind};
pub use estimate::{Estimates, Quote, estimate, estimate_as_in_use};
pub use evaluate::Verdict;
pub use explain::{Pareto, ParetoPoint};
pub use forecast::{Ledger, forecast, settle};
pub use grounds::grounds;
pub use invoice::{ChargeCategory, Held, Invoice, InvoiceRow};
pub use job_summary::{JobSummary, StepSummary};
pub use library::{Knowledge, Library, ProbeTarget};
pub use probe_cost::{ProbeLoad, probe_cost};
pub use query::{ConcernKind, Query, forecast::ForecastQuery};
pub use recommend::recommend;
pub use score::{Criterion, Score};
pub use speed::name::JobName;
pub use summary::{Estimate, Publisher, Recent, Setback, Summary, Tally};
pub use sweep::{BreakEven, Curve, Sweep, SweepPoint, SweepRange, Variable, sweep};
pub use timing::{Basis, Percentile, Timing};
pub use trace::{Given, Labels, LeftOut, Session, Trace, TraceNotes};
pub use words::forecast::figures::dollars;
pub use words::{speed::run_time, timings::millis};
