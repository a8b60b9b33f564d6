//! `report`, `compare` and `templates`.

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
};

use sanderling_reports::{Format, Report, Templates};

use super::{DEFAULT_FORMAT, render, side_by_side::SideBySide, table};
use crate::{
    cli::{query::QueryArgs, trace::TraceArgs},
    documents::{Destination, Style, save},
    failure::{Failure, Result},
    files::Readers,
    globals::Globals,
    output::{harmless, tell},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a report for a buyer: HTML, Markdown, a workbook or CSV
    #[command(after_help = "\
Examples:
  sanderling report examples/coding-agent.yaml --out report.html
  sanderling report --gpu H100 --budget 5000 --out report.xlsx
  sanderling report --trace sessions.csv --format md")]
    Report {
        #[command(flatten)]
        query: QueryArgs,
        #[command(flatten)]
        output: ReportOutput,
        #[command(flatten)]
        trace: TraceArgs,
    },
    /// Set a few offerings, or the whole market, side by side
    #[command(after_help = "\
On a terminal it prints a short table. Into a file or a pipe it writes the whole comparison, as HTML unless told otherwise.

Examples:
  sanderling compare e2b daytona modal
  sanderling compare e2b modal --query examples/coding-agent.yaml --out comparison.html
  sanderling compare --out market.xlsx")]
    Compare {
        #[command(flatten)]
        asked: QueryArgs,
        /// A query as YAML or JSON, or - for standard input. Flags override it
        #[arg(long, value_name = "FILE")]
        query: Option<PathBuf>,
        #[command(flatten)]
        output: ReportOutput,
        #[command(flatten)]
        trace: TraceArgs,
    },
    /// Copy the report templates into a folder, to edit them
    #[command(after_help = "\
Examples:
  sanderling templates our-templates
  sanderling report --templates our-templates --out report.html")]
    Templates {
        /// The folder to copy them into
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

#[derive(clap::Args)]
pub struct ReportOutput {
    /// html, md, xlsx, csv, json (what templates are given), or for a comparison, table [default: by --out's extension, or html]
    #[arg(long, help_heading = "Output")]
    format: Option<Style>,
    #[command(flatten)]
    destination: Destination,
}

impl ReportOutput {
    /// `others` are the styles that a file's name may choose beside a report's formats.
    fn style(&self, others: &[Style]) -> Result<Option<Style>> {
        let reports = Format::ALL.iter().copied().map(Style::Report);
        self.destination.style(self.format, &Vec::from_iter(reports.chain(others.iter().copied())))
    }

    fn render(&self, report: &Report, format: Format) -> Result<Vec<u8>> {
        render(report, format, self.destination.templates.as_deref())
    }
}

pub async fn run(command: Command, globals: &Globals) -> Result<()> {
    match command {
        Command::Report { query: asked, output, trace } => {
            globals.spare_inputs(output.destination.file(), asked.words.iter().chain(&trace.trace))?;
            let Style::Report(format) = output.style(&[])?.unwrap_or(Style::Report(DEFAULT_FORMAT)) else {
                return Err(Failure::bad_input(
                    "a report has no table form; `sanderling recommend` prints one",
                ));
            };
            let snapshot = globals.snapshot().await?;
            let query = asked.read(&snapshot.catalog)?;
            let trace = trace.read(&query, &asked.flags, None, globals).await?;
            let snapshot = globals.as_of(snapshot, query.as_of).await?;
            let report = Report::new(snapshot.knowledge(), &query, trace.as_ref())?;
            output.destination.write(&output.render(&report, format)?, Readers::of(&snapshot.files))
        }
        Command::Compare { asked, query, output, trace } => {
            let file = output.destination.file();
            globals.spare_inputs(file, asked.words.iter().chain(&query).chain(&trace.trace))?;
            let is_for_a_person = file.is_none() && std::io::stdout().is_terminal();
            let usual = if is_for_a_person { Style::Text } else { Style::Report(DEFAULT_FORMAT) };
            let style = output.style(&[Style::Text])?.unwrap_or(usual);
            let snapshot = globals.snapshot().await?;
            let query = asked.read_for_comparison(query.as_deref(), &snapshot.catalog)?;
            let trace = trace.read(&query, &asked.flags, None, globals).await?;
            let snapshot = globals.as_of(snapshot, query.as_of).await?;
            let (knowledge, trace) = (snapshot.knowledge(), trace.as_ref());
            let written = match style {
                Style::Text => {
                    harmless(&table::comparison(&SideBySide::of(knowledge, &query, trace)?)).into()
                }
                Style::Report(format) => {
                    output.render(&Report::comparison(knowledge, &query, trace)?, format)?
                }
            };
            output.destination.write(&written, Readers::of(&snapshot.files))
        }
        Command::Templates { folder } => copy_templates(&folder),
    }
}

/// A file that is already there may hold someone's edits, so it is kept.
fn copy_templates(folder: &Path) -> Result<()> {
    for (name, text) in Templates::built_in_files() {
        let path = folder.join(name);
        if path.exists() {
            tell(&format!("Kept {}", path.display()));
        } else {
            save(&path, text.as_bytes(), Readers::Usual)?;
        }
    }
    Ok(())
}
