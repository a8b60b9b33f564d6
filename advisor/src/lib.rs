//! Checks, bills and ranks sandbox providers for a workload.
//!
//! A [`Query`] and a [`Library`] of what is known go in; [`recommend`] gives an [`Answer`], [`estimate`] gives
//! bills and [`sweep`] gives cost curves. Each offering is expanded into its configurations, each configuration
//! is sized, billed and checked, and the best one stands for the offering.
//!
//! Everything here is a pure function: no I/O, no clock and no provider's name.

#[macro_use]
mod text;

mod answer;
mod assess;
mod bill;
mod checks;
mod configuration;
mod demand;
mod estimate;
mod explain;
mod library;
mod memo;
mod outcome;
mod probe_cost;
pub mod query;
mod quick;
mod recommend;
mod score;
mod session;
mod sizing;
mod summary;
mod sweep;
mod timing;
mod timings;
mod warnings;

pub use answer::{Answer, Candidate, Exclusion, OtherPlan, Verdict, Wait};
pub use bill::{Bill, Line, LineKind};
pub use checks::{Check, CheckStatus};
pub use demand::{Assumption, Load};
pub use estimate::{Estimates, Quote, estimate};
pub use explain::{
    Explanation, Incumbent, Move, NearMiss, Pareto, ParetoPoint, Relaxation, SecondSource, Sensitivity,
    Unlocked,
};
pub use library::{Knowledge, Library};
pub use probe_cost::{ProbeLoad, probe_cost};
pub use query::Query;
pub use recommend::recommend;
pub use score::{Criterion, Score};
pub use session::Session;
pub use summary::{Estimate, Publisher, Summary};
pub use sweep::{BreakEven, Curve, Sweep, SweepPoint, SweepRange, Variable, sweep};
pub use timing::{Basis, Percentile, Timing};
pub use warnings::{Warning, WarningKind};
