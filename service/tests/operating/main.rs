//! Running the real binary as an operator would: access, overload, logs, metrics, start-up and shutdown.

mod access;
mod deploy;
mod logs;
mod metrics;
mod overload;
mod rig;
mod runs;
mod starting;
mod stopping;
#[path = "../support/mod.rs"]
mod support;
