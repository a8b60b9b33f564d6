//! `report`, `compare` and `templates`.

use std::{
    io::{IsTerminal, Write},
    path::{Path, PathBuf},
    str::FromStr,
};

use sanderling_reports::{Format, Report, Templates};

use super::{DEFAULT_FORMAT, TEMPLATES_VARIABLE, render, table};
use crate::{
    cli::{query::QueryArgs, trace::TraceArgs},
    failure::{Failure, Result},
    files::{self, Readers},
    globals::Globals,
    output::{print, print_bytes},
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

/// What `--format` takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Table,
    Document(Format),
}

impl FromStr for Style {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_table = ["table", "text"].iter().any(|name| name.eq_ignore_ascii_case(text));
        if is_table { Ok(Self::Table) } else { text.parse().map(Self::Document) }
    }
}

#[derive(clap::Args)]
pub struct Destination {
    /// html, md, xlsx, csv, json (what templates are given), or for a comparison, table [default: by --out's extension, or html]
    #[arg(long, help_heading = "Output")]
    format: Option<Style>,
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

    fn wants_table(&self) -> bool {
        let is_for_a_person = self.file().is_none() && std::io::stdout().is_terminal();
        self.format.map_or(is_for_a_person, |style| style == Style::Table)
    }

    fn format(&self) -> Result<Format> {
        let format = match (self.format, self.file().filter(|path| path.extension().is_some())) {
            (Some(Style::Document(format)), _) => format,
            (Some(Style::Table), _) => {
                return Err(Failure::bad_input("a report has no table form; `sanderling recommend` prints one"));
            }
            (None, None) => DEFAULT_FORMAT,
            (None, Some(path)) => Format::of_path(path).ok_or_else(|| {
                Failure::bad_input(format!(
                    "--out: {} does not end in .html, .md, .xlsx or .csv; rename it or give --format. For a PDF, print the HTML",
                    path.display()
                ))
            })?,
        };
        if format == Format::Xlsx {
            check_workbook_destination(self.file())?;
        }
        Ok(format)
    }

    fn write(&self, report: &Report, format: Format, readers: Readers) -> Result<()> {
        let bytes = render(report, format, self.templates.as_deref())?;
        self.file().map_or_else(|| print_bytes(&bytes), |path| save(path, &bytes, readers))
    }
}

pub fn check_workbook_destination(out: Option<&Path>) -> Result<()> {
    if out.is_none() && std::io::stdout().is_terminal() {
        return Err(Failure::bad_input("a workbook cannot be shown in a terminal; give --out FILE.xlsx"));
    }
    Ok(())
}

pub fn save(path: &Path, bytes: &[u8], readers: Readers) -> Result<()> {
    files::write_with_folders(path, bytes, readers)?;
    let private = if readers == Readers::Owner {
        ", which only you can read, since it was made with your private terms"
    } else {
        ""
    };
    tell(&format!("Wrote {}{private}", path.display()));
    Ok(())
}

/// With standard error closed there is nobody to tell.
fn tell(message: &str) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

pub async fn run(command: Command, globals: &Globals) -> Result<()> {
    match command {
        Command::Report { query: asked, destination, trace } => {
            globals.spare_inputs(destination.file(), asked.words.iter().chain(&trace.trace))?;
            let (format, snapshot) = (destination.format()?, globals.snapshot().await?);
            let query = asked.read(&snapshot.catalog)?;
            let trace = trace.read(&query, &asked.flags, None, globals).await?;
            let snapshot = globals.as_of(snapshot, query.as_of).await?;
            destination.write(
                &Report::new(snapshot.knowledge(), &query, trace.as_ref())?,
                format,
                Readers::of(&snapshot.files),
            )
        }
        Command::Compare { asked, query, destination, trace } => {
            globals.spare_inputs(destination.file(), asked.words.iter().chain(&query).chain(&trace.trace))?;
            let format = (!destination.wants_table()).then(|| destination.format()).transpose()?;
            let snapshot = globals.snapshot().await?;
            let query = asked.read_for_comparison(query.as_deref(), &snapshot.catalog)?;
            let trace = trace.read(&query, &asked.flags, None, globals).await?;
            let snapshot = globals.as_of(snapshot, query.as_of).await?;
            let (knowledge, trace) = (snapshot.knowledge(), trace.as_ref());
            let readers = Readers::of(&snapshot.files);
            let Some(format) = format else {
                let text = table::comparison(knowledge, &query, trace)?;
                return destination
                    .file()
                    .map_or_else(|| print(&text), |path| save(path, text.as_bytes(), readers));
            };
            destination.write(&Report::comparison(knowledge, &query, trace)?, format, readers)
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
