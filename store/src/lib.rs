//! Samples, ledger and catalog revisions on SQLite or PostgreSQL.
//!
//! [`Store::open`] takes a URL and brings the schema up to date. One set of queries serves both
//! engines. The store is the probes' [`Ledger`](sanderling_probes::Ledger), and keeps their samples,
//! runs and schedule slots. [`back_up`] copies a SQLite store.
//!
//! This crate is a part of the `sanderling` program. Its Rust types are internal and free to change.

pub mod decisions;
pub mod export;
pub mod import;
pub mod jobs;
pub mod measurements;
pub mod revisions;
pub mod servings;
pub mod usage;

mod backup;
mod by_series;
mod clock;
mod database;
mod documents;
mod error;
mod findings;
mod ledger;
mod migrate;
mod opening;
mod outbox;
mod place;
mod prune;
mod remove;
mod rereadings;
mod runs;
mod samples;
mod sessions;
mod slots;
mod spend;
mod trends;
mod values;
mod vantage;

pub use backup::back_up;
pub use clock::MARK_UPTIME_EVERY;
pub use database::Store;
pub use error::{Error, Result};
pub use findings::LatestFinding;
pub use outbox::Delivery;
pub use place::Place;
pub use remove::Removed;
pub use runs::{ProbeRun, RunFilter, RunStatus};
pub use slots::Claim;
