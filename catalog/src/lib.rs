//! Sourced facts and prices of sandbox providers.
//!
//! [`Files`] holds a catalog as text, and [`Catalog::load`] turns it into [`Offering`]s. Each fact of an
//! offering is a list of [`Claim`]s, which [`Fact::resolve`] settles for one [`Setting`]: a combination
//! of parts on a day. [`document`] and [`units`] read what people type, here and in the other crates.
//!
//! This crate knows nothing of queries, the network or the database. Its Rust types are internal to
//! Sanderling, and change in any release.

#[macro_use]
mod words;

mod catalog;
mod claim;
mod date;
pub mod diff;
pub mod document;
mod fact;
mod files;
mod host;
pub mod interrupt;
mod job;
mod keys;
mod latency;
mod lint;
mod meter;
mod mistakes;
mod movement;
mod names;
mod offering;
mod place;
pub mod profile;
mod rate;
mod read;
mod reread;
mod retry_after;
mod schema;
mod scope;
mod source;
pub mod starter;
pub mod units;
mod value;
mod watch;

pub use catalog::{Catalog, Observation, Revision};
pub use claim::Claim;
pub use date::{Date, midnight};
pub use fact::{Fact, Resolution, State};
pub use files::{File, Files};
pub use host::{Cloud, Host, HostView};
pub use job::{JobTime, JobTiming};
pub use keys::{Key, Topic};
pub use latency::{Advertised, Latency, Mode, Operation};
pub use lint::{Finding, PRICES_FRESH_FOR_DAYS, Review, review, review_with};
pub use meter::{Counts, Meter, Term, Tier};
pub use offering::{Class, Deployment, Event, EventKind, Offering, Pair, Shape};
pub use place::{Place, PlaceReading};
pub use rate::{Quantity, Rate, Thing};
pub use reread::{Drift, Listed, Outage, Rereading, Rereadings};
pub use retry_after::retry_after;
pub use schema::offering_schema;
pub use scope::{Dimension, Part, Parts, Scope, Setting};
pub use source::{Source, SourceKind};
pub use value::{Isolation, Kind, Pace, Status, Support, Value};
pub use watch::{Locator, Watch, first_number};
pub use words::{choose, closest, fold, list, same_spelling, suggestion};
