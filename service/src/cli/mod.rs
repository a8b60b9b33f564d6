//! The command line.

mod advice;
mod authoring;
pub mod catalog;
mod first_tries;
mod help;
mod operands;
pub mod query;
pub mod trace;

use std::{ffi::OsString, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use sanderling_catalog::document::Problem;

use crate::{
    auditing, deciding,
    failure::{Failure, Result},
    forecasting,
    globals::Globals,
    logging::{self, LogFormat},
    measuring,
    output::{Output, print_bytes},
    probing, reporting, secrets, serve,
};

const EXAMPLES: &str = "\
Examples:
  sanderling recommend --gpu H100 --budget 5000
  sanderling recommend --sessions 50000 --duration 10m --hipaa --region Frankfurt
  sanderling compare e2b modal vercel
  sanderling audit e2b --trace examples/traces/month.csv
  sanderling forecast examples/forecast.yaml

`sanderling COMMAND --help` explains one command.
Exit status: 0 done, 1 failed, 2 bad input, 3 a check does not hold.";

/// Which sandbox provider should run your agent's code, what it will cost, and how you know.
#[derive(Parser)]
#[command(name = "sanderling", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    globals: Globals,
    /// How to write the log, on standard error. RUST_LOG sets its level
    #[arg(
        long,
        global = true,
        env = "SANDERLING_LOG_FORMAT",
        value_enum,
        default_value_t,
        ignore_case = true,
        value_name = "FORMAT",
        help_heading = "Log"
    )]
    log_format: LogFormat,
}

#[derive(Subcommand)]
enum Command {
    /// Say which provider fits your work best, and what it will cost
    Recommend(advice::RecommendArgs),
    /// Itemise the bill at each provider, or see how it moves with use
    Estimate(advice::EstimateArgs),
    /// Explain a bill from your real sessions, and find what to change
    Audit(auditing::Args),
    /// Cost the months ahead, and say whether to stay, move or sign
    Forecast(forecasting::Args),
    /// List the ready-made questions for common cases
    #[command(after_help = "\
Examples:
  sanderling presets
  sanderling recommend coding-agent")]
    Presets(Output),
    #[command(flatten)]
    Reporting(reporting::Command),
    /// Save a choice, verify it, and check later that it still holds
    #[command(
        subcommand,
        after_help = "\
Examples:
  sanderling decision save query.yaml --out decision.json
  sanderling decision verify decision.json
  sanderling decision recheck decision.json"
    )]
    Decision(deciding::Command),
    /// Look up what is known of each provider, and check your own rates
    #[command(
        subcommand,
        after_help = "\
Examples:
  sanderling catalog list
  sanderling catalog show e2b
  sanderling catalog check --overlay our-rates.yaml"
    )]
    Catalog(catalog::Command),
    /// Create, time and tear down real sandboxes
    #[command(
        subcommand,
        after_help = "\
Examples:
  sanderling probe targets
  sanderling probe run local
  sanderling probe sweep"
    )]
    Probe(probing::Command),
    /// Say which probed providers are up, degraded or down now
    Status(crate::status::Args),
    /// List how long real work takes on each provider, and its cost
    Jobs(crate::jobs::Args),
    #[command(flatten)]
    Measuring(measuring::Command),
    /// Fetch your real sessions from a provider, to use as a trace
    #[command(
        subcommand,
        after_help = "\
Examples:
  sanderling usage pull e2b
  sanderling usage list
  sanderling estimate --trace usage:e2b"
    )]
    Usage(crate::pulling::Command),
    /// Back up your measurements and decisions
    #[command(
        subcommand,
        after_help = "\
Examples:
  sanderling store backup backup.db"
    )]
    Store(crate::backup::Command),
    /// Serve the pages and the API, and run the scheduled probes
    Serve(serve::Args),
    /// Give your AI assistant these answers, as an MCP server
    Mcp(crate::mcp::Args),
    /// Print a script that completes commands and flags in your shell
    #[command(after_help = "\
Examples:
  sanderling completions bash > ~/.local/share/bash-completion/completions/sanderling
  sanderling completions zsh > ~/.zfunc/_sanderling
  sanderling completions fish > ~/.config/fish/completions/sanderling.fish")]
    Completions {
        /// The shell that will read it
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

pub fn main() -> ExitCode {
    let Cli { command, globals, log_format } = match parse(std::env::args_os().collect()) {
        Ok(cli) => cli,
        Err(failure) => {
            logging::report(LogFormat::default(), &failure);
            return failure.exit_code().into();
        }
    };
    logging::start(log_format, matches!(command, Command::Serve(_)));
    let runtime = tokio::runtime::Runtime::new().map_err(Failure::failed);
    match runtime.and_then(|runtime| runtime.block_on(run(command, globals))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            logging::report(log_format, &failure);
            failure.exit_code().into()
        }
    }
}

fn command() -> clap::Command {
    help::grouped(Cli::command())
}

fn parse(typed: Vec<OsString>) -> Result<Cli> {
    let read = |words: &[OsString]| Cli::from_arg_matches(&command().try_get_matches_from(words)?);
    read(&typed).or_else(|refusal| {
        // Help and the version come as refusals too.
        if !refusal.use_stderr() {
            refusal.exit();
        }
        let spelled = first_tries::spell_out(Cli::command(), typed).map_err(Failure::bad_input)?;
        read(&spelled).map_err(|refusal| match refusal.to_string().strip_prefix("error: ") {
            // Reported like any other failure, so that no secret is quoted.
            Some(message) if secrets::hide_typed(message) != message => {
                Problem { message: message.trim_end().to_owned(), ..Problem::default() }.into()
            }
            _ => refusal.exit(),
        })
    })
}

async fn run(command: Command, globals: Globals) -> Result<()> {
    match command {
        Command::Recommend(args) => advice::recommend(args, &globals).await,
        Command::Estimate(args) => advice::estimate(args, &globals).await,
        Command::Audit(args) => auditing::run(args, &globals).await,
        Command::Forecast(args) => forecasting::run(args, &globals).await,
        Command::Presets(output) => advice::presets(output),
        Command::Reporting(command) => reporting::run(command, &globals).await,
        Command::Decision(command) => deciding::run(command, &globals).await,
        Command::Catalog(command) => catalog::run(command, &globals).await,
        Command::Probe(command) => probing::run(command, &globals).await,
        Command::Status(args) => crate::status::run(args, &globals).await,
        Command::Jobs(args) => crate::jobs::run(args, &globals).await,
        Command::Measuring(command) => measuring::run(command, &globals).await,
        Command::Usage(command) => crate::pulling::run(command, &globals).await,
        Command::Store(command) => crate::backup::run(command, &globals).await,
        Command::Serve(args) => serve::run(args, globals).await,
        Command::Mcp(_) => crate::mcp::run(globals).await,
        Command::Completions { shell } => completions(shell),
    }
}

fn completions(shell: Shell) -> Result<()> {
    // Into memory, since the generator panics if its reader goes away.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "sanderling", &mut script);
    print_bytes(&script)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is wrong with the help of the command at `path`, and of those under it.
    fn faults(command: &clap::Command, path: &str) -> Vec<String> {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let examples: Vec<_> = help.lines().filter(|line| line.starts_with("  sanderling ")).collect();
        let mut found = Vec::new();
        if !examples.iter().any(|example| example.trim().starts_with(path)) {
            found.push(format!("`{path}` has no example"));
        }
        for example in examples {
            let words = shlex::split(example).unwrap();
            let own = words.iter().take_while(|word| !["|", ">", "<"].contains(&word.as_str()));
            let own = first_tries::spell_out(Cli::command(), own.map(OsString::from).collect()).unwrap();
            found.extend(Cli::try_parse_from(own).err().map(|fault| format!("{example}: {fault}")));
        }
        let unexplained = command.get_arguments().filter(|argument| argument.get_help().is_none());
        found.extend(unexplained.map(|argument| format!("`{path}` does not explain {}", argument.get_id())));
        for inner in command.get_subcommands() {
            found.extend(faults(inner, &format!("{path} {}", inner.get_name())));
        }
        found
    }

    #[test]
    fn every_command_explains_its_arguments_and_has_examples_that_parse() {
        assert_eq!(faults(&Cli::command(), "sanderling"), [""; 0]);
    }
}
