//! The `sanderling` program. Each command and route parses its input, calls a library crate and answers.
//!
//! `cli` and `http` hold the frames, with advice and the catalog, whose shared rules are in `asking` and
//! `listings`. Each other folder is one feature with its commands, routes and background work.

mod app;
mod asking;
mod auditing;
mod backend;
mod backup;
mod cli;
mod compute;
mod config;
mod deciding;
mod documents;
mod failure;
mod files;
mod forecasting;
mod glance;
mod globals;
mod http;
mod jobs;
mod listings;
mod logging;
mod mcp;
mod measuring;
mod memory;
mod metrics;
mod output;
mod pages;
mod probing;
mod pulling;
mod reporting;
mod secrets;
mod serve;
mod serving;
mod snapshot;
mod status;
mod summary;
mod text;
mod traces;
mod verifying;

fn main() -> std::process::ExitCode {
    memory::give_back_at_once();
    cli::main()
}
