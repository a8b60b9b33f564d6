//! `report`, `compare` and `templates`.

use std::{
    io::{IsTerminal, Write},
    path::{Path, PathBuf},
};

use sanderling_reports::{Format, Report, Templates};

use super::{DEFAULT_FORMAT, TEMPLATES_VARIABLE, compare, render};
use crate::{
    cli::query::{QueryArgs, QueryFlags, TraceArgs},
    failure::{Failure, Result},
    files,
    globals::Globals,
    output::print_bytes,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the answer as a report for a buyer: HTML, Markdown, a workbook or CSV
    #[command(after_help = "\
Examples:
  sanderling report examples/coding-agent.yaml --out report.html
  sanderling report --gpu H100 --budget 5000 --out report.xlsx
  sanderling report --trace sessions.csv --format md")]
    Report {
        #[command(flatten)]
        query: QueryArgs,
        #[command(flatten)]
        destination: Destination,
        #[command(flatten)]
        trace: TraceArgs,
    },
    /// Set a few offerings, or the whole market, side by side in a report
    #[command(after_help = "\
Examples:
  sanderling compare e2b daytona modal --out comparison.html
  sanderling compare e2b modal --query examples/coding-agent.yaml
  sanderling compare --out market.xlsx")]
    Compare {
        /// The offerings to compare [default: all]
        #[arg(value_name = "ID", value_delimiter = ',')]
        ids: Vec<String>,
        /// A query as YAML or JSON, or - for standard input. Flags override it
        #[arg(long, value_name = "FILE")]
        query: Option<PathBuf>,
        #[command(flatten)]
        flags: QueryFlags,
        #[command(flatten)]
        destination: Destination,
        #[command(flatten)]
        trace: TraceArgs,
    },
    /// Copy the built-in report templates into a folder, to edit and use with --templates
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
pub struct Destination {
    /// html, md, xlsx, csv, or json for what templates are given [default: by --out's extension, or html]
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    /// A folder of your own templates (see `sanderling templates`)
    #[arg(long, env = TEMPLATES_VARIABLE, value_name = "DIR", help_heading = "Output")]
    templates: Option<PathBuf>,
}

impl Destination {
    fn file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| *path != Path::new("-"))
    }

    fn format(&self) -> Result<Format> {
        let format = match (self.format, self.file().filter(|path| path.extension().is_some())) {
            (Some(format), _) => format,
            (None, None) => DEFAULT_FORMAT,
            (None, Some(path)) => Format::of_path(path).ok_or_else(|| {
                Failure::bad_input(format!(
                    "--out: {} does not end in .html, .md, .xlsx or .csv; rename it or give --format. For a PDF, print the HTML",
                    path.display()
                ))
            })?,
        };
        if format == Format::Xlsx && self.file().is_none() && std::io::stdout().is_terminal() {
            return Err(Failure::bad_input("a workbook cannot be shown in a terminal; give --out FILE.xlsx"));
        }
        Ok(format)
    }

    fn write(&self, report: &Report, format: Format) -> Result<()> {
        let bytes = render(report, format, self.templates.as_deref())?;
        let Some(path) = self.file() else { return print_bytes(&bytes) };
        files::write_with_folders(path, &bytes)?;
        tell(&format!("Wrote {}", path.display()));
        Ok(())
    }
}

/// With standard error closed there is nobody to tell.
fn tell(message: &str) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

pub async fn run(command: Command, globals: &Globals) -> Result<()> {
    match command {
        Command::Report { query, destination, trace } => {
            globals.spare_inputs(destination.file(), &[&query.file, &trace.trace])?;
            let (format, snapshot) = (destination.format()?, globals.snapshot().await?);
            let (query, trace) = (query.read(&snapshot.catalog)?, trace.read()?);
            let snapshot = globals.as_of(snapshot, query.as_of).await?;
            destination.write(&Report::new(snapshot.knowledge(), &query, trace.as_deref())?, format)
        }
        Command::Compare { ids, query, flags, destination, trace } => {
            globals.spare_inputs(destination.file(), &[&query, &trace.trace])?;
            let (format, snapshot) = (destination.format()?, globals.snapshot().await?);
            let (query, trace) = (flags.read(query.as_deref(), &snapshot.catalog)?, trace.read()?);
            let snapshot = globals.as_of(snapshot, query.as_of).await?;
            destination.write(&compare(snapshot.knowledge(), query, &ids, trace.as_deref())?, format)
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
            files::write_with_folders(&path, text.as_bytes())?;
            tell(&format!("Wrote {}", path.display()));
        }
    }
    Ok(())
}
