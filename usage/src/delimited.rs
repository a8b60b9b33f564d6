//! CSV, as programs and spreadsheets save it.

use csv::{ReaderBuilder, StringRecord};
use sanderling_catalog::document::{Problem, decode};
use sanderling_catalog::{fold, interrupt::checkpoint, units::grouped};

use crate::columns::{Columns, Role};
use crate::{Cell, DecimalMark, Row, Table, Visit};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down the header may be.
const PREAMBLE_LINES: usize = 100;
/// A header is looked for in no more than this many bytes.
const LONGEST_HEADER: usize = 1 << 16;
/// As many as a spreadsheet holds.
const MOST_COLUMNS: usize = 16_384;

/// A place is a byte offset.
pub(crate) struct Delimited {
    text: String,
    separator: u8,
    header: StringRecord,
    columns: Columns,
    /// Where the rows begin.
    body: usize,
}

impl Delimited {
    pub fn open(bytes: &[u8]) -> Result<Self, Problem> {
        let text = decode(bytes)?;
        if text.trim_start().starts_with(['{', '[']) && text.trim_end().ends_with(['}', ']']) {
            return Err(Problem::new("this is JSON, and a trace is CSV or Parquet"));
        }
        let (place, separator) = find_header(&text).ok_or_else(|| Problem::new("the trace is empty"))?;
        let (header, length) = first_record(&text[place..], separator);
        let at = |problem: Problem, place| problem.at(u32::try_from(line_at(&text, place)).ok());
        if header.len() > MOST_COLUMNS {
            return Err(at(
                Problem::new(format!("a trace has at most {} columns", grouped(MOST_COLUMNS))),
                place,
            ));
        }
        let mut columns =
            Columns::find(&header.iter().collect::<Vec<_>>()).map_err(|problem| at(problem, place))?;
        let mut body = place + length;
        let (below, length) = first_record(&text[body..], separator);
        if columns.take_units(&below.iter().collect::<Vec<_>>()).map_err(|problem| at(problem, body))? {
            body += length;
        }
        Ok(Self { text, separator, header, columns, body })
    }

    /// Whether a record holds no session and hides none.
    fn is_decoration(&self, record: &StringRecord, place: usize) -> bool {
        let start = record.get(self.start_index()).unwrap_or_default().trim_start();
        if start.starts_with(|c: char| c.is_ascii_digit()) || record.as_slice().contains('\n') {
            return false;
        }
        let mut filled = record.iter().map(str::trim).filter(|cell| !cell.is_empty());
        let Some(first) = filled.next() else { return true };
        let is_total = ["total", "totals", "grandtotal", "sum"].contains(&fold(first).as_str())
            && !start.contains(|c: char| c.is_ascii_digit());
        if is_total && self.text[place..].trim().lines().nth(20).is_none() {
            tracing::warn!("line {} of the trace is a total, and is left out", self.number_of(place));
            return true;
        }
        let is_remark = first.starts_with("```") || first.starts_with("# ") && filled.next().is_none();
        // Joined files repeat the header.
        is_remark || record.iter().map(fold).eq(self.header.iter().map(fold))
    }

    fn start_index(&self) -> usize {
        self.columns.get(Role::Start).map_or(0, |column| column.index)
    }

    fn row<'r>(&self, record: &'r StringRecord) -> Result<Row<'r>, Problem> {
        if record.as_slice().contains('\n') && record.iter().any(|cell| self.hides_rows(cell)) {
            return Err(Problem::new(
                "a quote that is not closed swallows the rows below; close or remove it",
            ));
        }
        let miscounted = |hint| {
            let (cells, headings) = (record.len(), self.header.len());
            Problem::new(format!("the header has {headings} cells and this row has {cells}{hint}"))
        };
        if record.len() > self.header.len()
            && record.iter().skip(self.header.len()).any(|c| !c.trim().is_empty())
        {
            return Err(miscounted("; put quotes round a value that holds the separator"));
        }
        let mut row = [Cell::Empty; Role::ALL.len()];
        for (role, column) in self.columns.iter() {
            row[role as usize] = Cell::of_text(record.get(column.index).ok_or_else(|| miscounted(""))?);
        }
        Ok(row)
    }

    /// Whether a later line of a cell has something like a start where a row would.
    fn hides_rows(&self, cell: &str) -> bool {
        cell.lines().skip(1).any(|line| {
            let cells: Vec<&str> = line.split(char::from(self.separator)).collect();
            cells.len() >= self.header.len()
                && cells[self.start_index()].bytes().filter(u8::is_ascii_digit).count() >= 4
        })
    }
}

impl Table for Delimited {
    const PLACES: &'static str = "line";

    fn columns(&self) -> &Columns {
        &self.columns
    }

    /// Spreadsheets use semicolons where decimals have a comma, but programs use them anywhere.
    fn usual_mark(&self) -> Option<DecimalMark> {
        (self.separator != b';').then_some(DecimalMark::Point)
    }

    fn each_row(&self, visit: &mut Visit<'_>) -> Result<(), Problem> {
        let mut reader = reader(&self.text[self.body..], self.separator);
        let mut record = StringRecord::new();
        loop {
            checkpoint();
            let place = self.body + reader.position().byte() as usize;
            match reader.read_record(&mut record) {
                Ok(false) => return Ok(()),
                Ok(true) if self.is_decoration(&record, place) => {}
                Ok(true) => visit(place, self.row(&record))?,
                Err(error) => return Err(self.locate(Problem::new(error.to_string()), place)),
            }
        }
    }

    fn number_of(&self, place: usize) -> usize {
        line_at(&self.text, place)
    }

    fn locate(&self, problem: Problem, place: usize) -> Problem {
        problem.at(u32::try_from(self.number_of(place)).ok())
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// The first record and the bytes that it takes.
fn first_record(text: &str, separator: u8) -> (StringRecord, usize) {
    let mut reader = reader(&text[..text.floor_char_boundary(LONGEST_HEADER)], separator);
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    (record, reader.position().byte() as usize)
}

/// The place and separator of the first full header, or else of the line that comes closest.
fn find_header(text: &str) -> Option<(usize, u8)> {
    let mut separators = SEPARATORS.to_vec();
    let (mut place, mut closest) = (0, None);
    for line in text.split_inclusive('\n').take(PREAMBLE_LINES) {
        if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', stated, ..] =
            line.trim_start_matches('"').as_bytes()
            && (stated.is_ascii_punctuation() || matches!(stated, b'\t' | b' '))
        {
            separators.insert(0, *stated);
        } else if !line.trim().is_empty() {
            for &separator in &separators {
                checkpoint();
                let (record, _) = first_record(&text[place..], separator);
                let cells: Vec<&str> = record.iter().take(MOST_COLUMNS).collect();
                let (known, is_enough) = Columns::recognised(&cells);
                if is_enough {
                    return Some((place, separator));
                }
                let score = (known, cells.len());
                if closest.is_none_or(|(best, _)| score > best) {
                    closest = Some((score, (place, separator)));
                }
            }
        }
        place += line.len();
    }
    closest.map(|(_, header)| header)
}

/// The line of the record that is read from a place, which may be before some empty lines.
fn line_at(text: &str, place: usize) -> usize {
    let empty_lines = text[place..].bytes().take_while(|&byte| byte == b'\n').count();
    1 + text[..place].matches('\n').count() + empty_lines
}
