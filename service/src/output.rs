//! Results on standard output, for a terminal or a program.

use std::{
    io::{ErrorKind, Write},
    path::Path,
};

use chrono::{DateTime, Utc};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table, presets::NOTHING};
use sanderling_reports::shared::visible;
use serde::Serialize;

use crate::failure::{Failure, Result};

/// Used when output goes to a pipe or a file.
const USUAL_WIDTH: u16 = 120;
/// A column no wider than this is never wrapped.
const UNWRAPPED: u16 = 32;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    #[value(alias = "text")]
    Table,
    Json,
}

/// The `--format` flag.
#[derive(Clone, Copy, clap::Args)]
pub struct Output {
    /// How to print the result
    #[arg(long, value_enum, default_value_t, ignore_case = true, help_heading = "Output")]
    pub format: Format,
}

impl Output {
    pub fn is_json(self) -> bool {
        self.format == Format::Json
    }

    /// Prints `value` as JSON, or else what `text` makes of it.
    pub fn show<T: Serialize>(self, value: &T, text: impl FnOnce(&T) -> String) -> Result<()> {
        match self.format {
            Format::Json => print_json(value),
            Format::Table => print(&text(value)),
        }
    }
}

/// The file that `--out` names. `-` is standard output.
pub fn file_named(out: Option<&Path>) -> Option<&Path> {
    out.filter(|path| *path != Path::new("-"))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_bytes((serde_json::to_string_pretty(value).map_err(Failure::failed)? + "\n").as_bytes())
}

pub fn print(text: &str) -> Result<()> {
    print_bytes(harmless(text).as_bytes())
}

/// With a space for any character that could steer a terminal or reorder what it shows.
pub fn harmless(text: &str) -> String {
    text.chars().map(|c| if c == '\n' { c } else { visible(c) }).collect()
}

/// A line on standard error. Unlike `eprintln!`, this does not panic when the terminal has gone.
pub fn tell(message: &str) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// A reader that has gone away, as `head` does, is not an error.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::failed(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// The bytes of a file that the user named, or of standard input for `-`.
pub fn read_input(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = match path.to_str() {
        Some("-") => std::io::Read::read_to_end(&mut std::io::stdin(), &mut bytes).map(|_| bytes),
        _ => std::fs::read(path),
    };
    read.map_err(|error| Failure::bad_input(format!("{}: cannot be read: {error}", path.display())))
}

/// The terminal's columns or, in a pipe, those that `COLUMNS` gives.
pub fn width() -> u16 {
    let stated = || std::env::var("COLUMNS").ok()?.parse().ok();
    Table::new().width().or_else(stated).filter(|&width| width >= 40).unwrap_or(USUAL_WIDTH)
}

/// Columns of text that wrap to the terminal, indented by two. A heading that ends in `>` aligns its column right.
pub fn table<Row: IntoIterator<Item = String>>(
    headings: &[&str],
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).set_content_arrangement(ContentArrangement::Dynamic).set_width(width());
    if headings.iter().any(|heading| !heading.trim_end_matches('>').is_empty()) {
        table.set_header(headings.iter().map(|heading| heading.trim_end_matches('>').to_uppercase()));
    }
    table.add_rows(rows.into_iter().map(|row| row.into_iter().collect::<Vec<_>>()));
    let widths = table.column_max_content_widths();

    for ((column, heading), width) in table.column_iter_mut().zip(headings).zip(widths) {
        column.set_padding((2, 0));
        // Ids and figures stay whole; prose wraps.
        if width <= UNWRAPPED {
            column.set_constraint(ColumnConstraint::ContentWidth);
        }
        if heading.ends_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.lines().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// As [`table`], or nothing if there are no rows.
pub fn table_if_any<Row: IntoIterator<Item = String>>(
    headings: &[&str],
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut rows = rows.into_iter().peekable();
    if rows.peek().is_none() { String::new() } else { table(headings, rows) }
}

/// A time, to the minute.
pub fn minute(time: DateTime<Utc>) -> String {
    time.format("%F %R UTC").to_string()
}

/// A cell of a table.
pub fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

/// A paragraph that wraps to the terminal, with no indent.
pub fn paragraph(text: &str) -> String {
    table(&[""], [[text.to_owned()]]).lines().map(|line| line.trim_start().to_owned() + "\n").collect()
}
