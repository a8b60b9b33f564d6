//! The drivers for hosted sandboxes, each against its stand-in.

#[macro_use]
mod support;

mod daytona_v0;
mod errors;
mod execs;
mod jobs;
mod leaks;
mod options;
mod peculiarities;
mod relatives;
mod shared_suites;
#[path = "../wire/subject.rs"]
mod subject;
