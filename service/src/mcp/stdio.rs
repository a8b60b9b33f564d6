//! `mcp`.

use std::io::IsTerminal;

use rmcp::{ServiceExt, service::ServerInitializeError, transport::stdio};

use super::Server;
use crate::{
    backend::Backend,
    failure::{Failure, Result},
    globals::Globals,
};

#[derive(clap::Args)]
#[command(after_help = "\
Your assistant starts this command itself. Its tools are recommend, explain, estimate, compare, forecast, audit and
status. They only read and compute. `sanderling serve` has the same tools at /mcp.

Examples:
  sanderling mcp
  sanderling mcp --overlay /home/us/our-rates.yaml")]
pub struct Args {}

/// Until the client closes standard input.
pub async fn run(globals: Globals) -> Result<()> {
    // A wrong path in the client's settings shows when it connects, and not at the first question.
    globals.load_catalog()?;
    if std::io::stdin().is_terminal() {
        tracing::warn!("waiting for an MCP client on standard input; Ctrl-D ends it");
    }
    match Server(Backend::Command(globals)).serve(stdio()).await {
        Ok(running) => running.waiting().await.map(drop).map_err(Failure::failed),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(cause) => Err(Failure::failed(format!("the MCP client did not connect: {cause}"))),
    }
}
