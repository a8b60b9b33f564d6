//! `usage`: pulling sessions from vendors, on request or on a schedule, and reading back what is stored.

mod cli;
mod run;
mod schedule;
mod stored;

pub use cli::{Command, run};
pub use schedule::{ScheduledPull, check, last_pulls, work};
pub use stored::{Days, Pulled, Stored, StoredTrace, list, pulled, target_of, trace_of};
