//! What templates are given. Every string is plain text, except for a chart and a link, which are already safe.

use sanderling_advisor::{CheckStatus, Verdict};
use sanderling_catalog::list;
use schemars::JsonSchema;
use serde::Serialize;

use crate::text::sentence;

/// The memo that opens the report.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "ReportCover")]
pub struct Cover {
    /// The headline, when it advises nothing or something unproven.
    pub alert: Option<String>,
    pub notices: Vec<String>,
    /// The number or the length of the sessions is a default.
    pub is_volume_assumed: bool,
    /// What the query requires, in one sentence.
    pub required: String,
    pub preferred: Option<String>,
    /// The advised offering, which is the incumbent where the advice is to stay.
    pub pick: Option<Pick>,
    pub why: Vec<Cell>,
    pub runner_up: Option<Pick>,
    /// What was passed over and why, the cheapest and the fastest.
    pub alternatives: Vec<Cell>,
    /// What to confirm before signing.
    pub risks: Vec<Cell>,
    pub more_risks: Option<String>,
    /// What giving up a requirement would unlock.
    pub relaxations: Vec<Cell>,
    /// The first few of the ranking, the advised offering and the incumbent.
    pub bars: Vec<Bar>,
    /// What the advice rests on: assumptions, and the catalog's date and age.
    pub basis: Vec<Cell>,
    pub counts: Vec<Count>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ReportBar")]
pub struct Bar {
    pub name: String,
    pub mark: Mark,
    pub cost: String,
    /// Of the longest bar.
    pub percent: u8,
    /// Something is unpriced, so the bar is only a floor.
    pub is_open: bool,
    pub is_advised: bool,
    /// `advised`, `in use today`, both or empty.
    pub role: String,
    /// The plan, the time to start, and a run of any job.
    pub details: String,
    pub concerns: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ReportPick")]
pub struct Pick {
    pub label: String,
    pub offering: String,
    pub name: String,
    pub configuration: String,
    pub standing: Cell,
    /// `at least`, for a bill with something unpriced.
    pub cost_prefix: Option<&'static str>,
    pub cost: String,
    pub has_cost: bool,
    pub is_range: bool,
    pub cost_notes: Vec<String>,
    /// Says that the cost is a lower bound or unknown, and what has no price.
    pub left_out: Option<String>,
    /// Of the runner-up: `$20.00 more`.
    pub difference: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ReportCount")]
pub struct Count {
    pub count: usize,
    pub label: &'static str,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ReportSection")]
pub struct Section {
    pub id: &'static str,
    pub number: usize,
    pub title: &'static str,
    pub lead: String,
    pub blocks: Vec<Block>,
}

impl Section {
    pub fn new(id: &'static str, title: &'static str, lead: impl Into<String>, blocks: Vec<Block>) -> Self {
        let blocks = blocks.into_iter().filter(|block| !block.is_empty()).collect();
        Self { id, number: 0, title, lead: lead.into(), blocks }
    }
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "ReportBlock")]
pub struct Block {
    pub heading: Option<String>,
    pub caption: Option<String>,
    /// SVG.
    pub chart: Option<String>,
    pub table: Option<Table>,
    /// The table only repeats the chart, for formats that have no charts.
    pub is_table_folded: bool,
    pub items: Vec<Cell>,
}

impl Block {
    pub fn table(mut table: Table) -> Self {
        if table.layout == Layout::Glance {
            table.write_key();
        }
        Self { table: Some(table).filter(|table| !table.rows.is_empty()), ..Self::default() }
    }

    pub fn list(items: impl IntoIterator<Item = Cell>) -> Self {
        Self { items: items.into_iter().collect(), ..Self::default() }
    }

    pub fn with_chart(self, chart: Option<String>) -> Self {
        Self { chart, ..self }
    }

    pub fn headed(self, heading: impl Into<String>) -> Self {
        Self { heading: Some(heading.into()), ..self }
    }

    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    fn is_empty(&self) -> bool {
        self.chart.is_none() && self.table.is_none() && self.items.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "ReportLayout")]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    Plain,
    /// Offerings side by side, in columns of one width.
    Matrix,
    /// Many narrow columns of marks.
    Glance,
    Bill,
}

/// The first cell of each row names it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ReportTable")]
pub struct Table {
    pub layout: Layout,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// What the symbols of a [`Layout::Glance`] stand for.
    pub key: Vec<Meaning>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ReportMeaning")]
pub struct Meaning {
    pub tone: &'static str,
    pub symbol: &'static str,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ReportColumn")]
pub struct Column {
    pub text: String,
    pub is_number: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ReportRow")]
pub struct Row {
    pub cells: Vec<Cell>,
    /// The recommendation, or a total.
    pub is_strong: bool,
}

impl Table {
    pub fn new<S: Into<String>>(layout: Layout, headings: impl IntoIterator<Item = S>) -> Self {
        let columns = headings.into_iter().map(|text| Column { text: text.into(), is_number: false });
        Self { layout, columns: columns.collect(), rows: Vec::new(), key: Vec::new() }
    }

    /// Says which columns hold figures.
    pub fn with_numbers(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        columns.into_iter().for_each(|index| self.columns[index].is_number = true);
        self
    }

    fn write_key(&mut self) {
        let mut marks: Vec<Mark> =
            self.rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.mark).collect();
        let order = |tone| ["met", "unproven", "failed"].iter().take_while(|other| **other != tone).count();
        marks.sort_by_key(|mark| (order(mark.tone), mark.symbol, mark.word));
        marks.dedup();
        for alike in marks.chunk_by(|one, other| (one.tone, one.symbol) == (other.tone, other.symbol)) {
            let words: Vec<String> = alike.iter().map(|mark| mark.word.to_lowercase()).collect();
            let text = sentence(&list(&words, "or"));
            self.key.push(Meaning { tone: alike[0].tone, symbol: alike[0].symbol, text });
        }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = Cell>) -> &mut Row {
        let align = |(cell, column): (Cell, &Column)| Cell { is_number: column.is_number, ..cell };
        self.rows
            .push(Row { cells: cells.into_iter().zip(&self.columns).map(align).collect(), is_strong: false });
        let last = self.rows.len() - 1;
        &mut self.rows[last]
    }
}

/// A table's cell or a list's item.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "ReportCell")]
pub struct Cell {
    pub mark: Option<Mark>,
    /// A word or two that lead the text.
    pub label: Option<String>,
    pub text: String,
    /// The numbers of its sources.
    pub refs: Vec<usize>,
    pub notes: Vec<Note>,
    pub is_number: bool,
    /// The text is from a user's file, so backticks in it are not code.
    pub is_verbatim: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ReportNote")]
pub struct Note {
    pub text: String,
    pub refs: Vec<usize>,
}

impl Cell {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn verbatim(text: impl Into<String>) -> Self {
        Self { is_verbatim: true, ..Self::new(text) }
    }

    pub fn marked(self, mark: Mark) -> Self {
        Self { mark: Some(mark), ..self }
    }

    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    pub fn citing(self, refs: Vec<usize>) -> Self {
        Self { refs, ..self }
    }

    pub fn noting<S: Into<String>>(mut self, notes: impl IntoIterator<Item = S>) -> Self {
        self.notes.extend(notes.into_iter().map(|text| Note { text: text.into(), refs: Vec::new() }));
        self
    }

    /// The first line, for a format with no markup.
    pub fn plain(&self) -> String {
        let pieces = [self.mark.map(|mark| mark.word), self.label.as_deref(), Some(&self.text)];
        pieces.into_iter().flatten().filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(": ")
    }
}

/// A status as a symbol and a word, so that it never rests on colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "ReportMark")]
pub struct Mark {
    pub tone: &'static str,
    pub symbol: &'static str,
    pub word: &'static str,
}

impl Mark {
    pub const NOT_CHECKED: Self = Self::neutral("–", "Not checked");
    pub const UNKNOWN: Self = Self::neutral("?", "Unknown");

    pub const fn good(word: &'static str) -> Self {
        Self { tone: "met", symbol: "✓", word }
    }

    pub const fn open(word: &'static str) -> Self {
        Self { tone: "unproven", symbol: "?", word }
    }

    pub const fn partly(word: &'static str) -> Self {
        Self { tone: "unproven", symbol: "~", word }
    }

    pub const fn caution(word: &'static str) -> Self {
        Self { tone: "unproven", symbol: "!", word }
    }

    pub const fn neutral(symbol: &'static str, word: &'static str) -> Self {
        Self { tone: "none", symbol, word }
    }

    pub const fn bad(word: &'static str) -> Self {
        Self { tone: "failed", symbol: "✕", word }
    }
}

impl From<CheckStatus> for Mark {
    fn from(status: CheckStatus) -> Self {
        match status {
            CheckStatus::Met => Self::good("Met"),
            CheckStatus::Unproven => Self::open("Unproven"),
            CheckStatus::Failed => Self::bad("Failed"),
        }
    }
}

impl From<Verdict> for Mark {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Meets => Self::good("Meets"),
            Verdict::Unproven => Self::open("Unproven"),
        }
    }
}

/// A numbered source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "ReportReference")]
pub struct Reference {
    pub number: usize,
    pub publisher: String,
    pub title: Option<String>,
    pub kind: String,
    /// When it was written or copied; or else `read` and a day, or `undated`.
    pub date: String,
    /// What its licence asks for.
    pub credit: Option<String>,
    pub link: Option<String>,
}
