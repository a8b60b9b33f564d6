//! The `sanderling` program. Each command and route parses its input, calls a library crate and answers.
//!
//! `cli` and `http` hold the frames, with advice and the catalog. Each other folder is one feature
//! with its commands, routes and background work.

mod app;
mod backup;
mod cli;
mod compute;
mod config;
mod deciding;
mod failure;
mod files;
mod globals;
mod http;
mod logging;
mod measuring;
mod metrics;
mod output;
mod pages;
mod probing;
mod reporting;
mod serve;
mod snapshot;
mod text;

/// A query makes thousands of small allocations, on which the system's allocator is much slower.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Its delayed purge needs later allocations to set it off, so an idle service would keep its peak.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    cli::main()
}
