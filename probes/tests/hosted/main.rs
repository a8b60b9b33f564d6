//! The drivers for hosted sandboxes, each against its stand-in.

#[macro_use]
mod support;

mod errors;
mod execs;
mod leaks;
mod options;
mod peculiarities;
mod shared_suites;
#[path = "../wire/subject.rs"]
mod subject;
