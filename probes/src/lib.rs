//! Creates, times and tears down real sandboxes.
//!
//! A [`Driver`] speaks one provider's protocol and classifies its errors. It never times, retries
//! a measurement or decides what a failure means: the runner does that, alike for every provider.
//! [`drivers`] lists them all, each with a [`DriverInfo`] that builds it from [`Settings`].
//!
//! [`run`] carries out a [`Plan`] on a [`Target`] and gives [`Sample`]s. It commits an [`Entry`] to
//! the [`Ledger`] before each create, within the target's [`Limits`]. [`sweep`] deletes what a run
//! could not. [`behaviour::check`] is the suite that every driver passes. The drivers and their
//! HTTP client are private, and are reached only through [`drivers`], or for reads alone through a [`Reader`].
//!
//! [`Spending`] holds the rules on what an [`Order`] may start and spend, and gives the [`AllowedRun`].
//! An order may carry a [`Job`]: the user's own steps, which are then what each probe times.
//!
//! This crate knows nothing of SQL, serving or ranking. Its Rust types are internal to Sanderling, and
//! may change in any release.

pub mod behaviour;
pub mod local;

mod budget;
mod capabilities;
mod cloudflare;
mod command;
mod common;
mod driver;
mod error;
mod files;
mod hosted;
mod interpreters;
mod job;
mod key;
mod ledger;
mod listing;
mod options;
mod order;
mod paging;
mod plan;
mod polling;
mod pricing;
mod reader;
mod redact;
mod registry;
mod runner;
mod sample;
mod sandbox;
mod scripts;
mod settings;
mod site;
mod spending;
mod sweep;
mod tag;
mod teardown;
mod transport;

pub use budget::{Limits, Micros, Period, Price, Refusal, Usage};
pub use capabilities::{Capabilities, CreateRate, Keeps, Language, ModelCall, Teardown};
pub use driver::Driver;
pub use error::{Blame, Error, ErrorKind, Result};
pub use job::{Job, JobRun, JobStep, JobSupport, Secrets, StepFailure, StepTime};
pub use key::{Fingerprint, Key};
pub use ledger::{Entry, HOLD, Ledger, LedgerError, MemoryLedger, Note, Outcome, Owner, host_name};
pub use listing::Listing;
pub use order::Order;
pub use plan::{Patience, Plan, Target};
pub use pricing::{SandboxUse, StatedPrice, Unasked};
pub use reader::Reader;
pub use redact::Redactor;
pub use registry::{DriverInfo, Variable, drivers};
pub use runner::{Control, MakeWay, OnSample, Report, Stop, Way, run};
pub use sample::{Failure, Finding, Mode, PROBE_VERSION, Phase, Sample, StopReason, Suite};
pub use sandbox::{
    Connection, Egress, Id, Output, Placement, Resource, ResourceKind, Sandbox, Size, Snapshot, Spec, Tokens,
};
pub use settings::{Options, Settings, Variables};
pub use site::Site;
pub use spending::{AllowedRun, Budget, NotAllowed, Spending, Trigger};
pub use sweep::{Foreign, Leftover, Sweep, SweepOptions, sweep};
pub use tag::{Installation, Tag};
pub use transport::is_secret;
