//! The log, on standard error.

use std::{
    io::{IsTerminal, Write},
    panic::PanicHookInfo,
};

use tracing::Level;
use tracing_subscriber::EnvFilter;

use crate::{failure::Failure, secrets};

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    #[default]
    Text,
    Json,
}

/// Only Sanderling's own crates log unless `RUST_LOG` asks for more.
pub fn start(format: LogFormat, is_service: bool) {
    let usual = if is_service { "sanderling=info" } else { "sanderling=warn" };
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(usual));
    // sqlx would quote a misspelt `password=` in the URL, and a malformed line of `.pgpass`.
    let filter = filter.add_directive("sqlx_postgres::options=off".parse().unwrap_or_default());
    let log = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr)
        .with_target(false)
        .with_ansi(format == LogFormat::Text && std::io::stderr().is_terminal())
        .log_internal_errors(false);
    match format {
        LogFormat::Json => log.json().flatten_event(true).init(),
        LogFormat::Text if is_service => log.init(),
        LogFormat::Text => log.without_time().init(),
    }
    if is_service {
        std::panic::set_hook(Box::new(log_panic));
    }
}

/// A formatted message is left out, since it may quote a query.
fn log_panic(panic: &PanicHookInfo<'_>) {
    let place = panic.location().map(ToString::to_string).unwrap_or_default();
    tracing::error!(cause = panic.payload().downcast_ref::<&str>().copied(), "panicked at {place}");
}

/// Says why the program is ending.
pub fn report(format: LogFormat, failure: &Failure) {
    let message = secrets::hide_typed(&failure.to_string());
    if format == LogFormat::Json && tracing::enabled!(Level::ERROR) {
        tracing::error!("{message}");
    } else {
        let label = if matches!(failure, Failure::DoesNotHold(_)) { "" } else { "error: " };
        // With standard error closed there is nobody left to tell.
        let _ = writeln!(std::io::stderr(), "{label}{message}");
    }
}
