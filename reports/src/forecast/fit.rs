//! Keeps the memo to two printed pages, by moving whole items to the appendix.
//!
//! Heights are in points, and follow the print rules of `forecast.css`. They are worked out for the narrower of A4
//! and Letter, the shorter of the two, and DejaVu, which is wider than the fonts that the style sheet asks for.

use unicode_width::UnicodeWidthChar;

use super::KeyFigure;
use crate::view::{Block, Cell, Section, Table};

const WIDTH: f64 = 498.0;
const PAGE: f64 = 690.0;
const TEXT: f64 = 9.0;
const LEADING: f64 = 1.35;
/// How much wider than plain text these are.
const BOLD: f64 = 1.13;
const SERIF: f64 = 1.17;
const MASTHEAD: f64 = 26.0;
const HEADING: f64 = 27.0;
const CHART: f64 = 114.0;
const SIGNATURE: f64 = 37.0;

pub const CONTINUED: &str = "The memo, continued";

/// A section of the memo, with a list that can be cut short.
pub struct Part {
    section: Section,
    items: Vec<Cell>,
    shown: usize,
    /// Its claim on the room, beside the other parts'.
    share: f64,
    /// The title of the appendix's section that has the rest.
    rest_is_in: &'static str,
}

impl Part {
    pub fn new(section: Section, items: Vec<Cell>, share: f64) -> Self {
        Self { section, shown: items.len(), items, share, rest_is_in: CONTINUED }
    }

    /// For a list that a section of the appendix has in full anyway.
    pub fn whole_in(self, title: &'static str) -> Self {
        Self { rest_is_in: title, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.section.blocks.is_empty()
    }

    fn list(&self) -> Vec<Cell> {
        let more = match (self.shown, self.items.len() - self.shown) {
            (_, 0) => None,
            (0, _) => Some(format!("See “{}” in the appendix.", self.rest_is_in)),
            (_, rest) => Some(format!("And {rest} more, under “{}” in the appendix.", self.rest_is_in)),
        };
        self.items[..self.shown].iter().cloned().chain(more.map(Cell::new)).collect()
    }

    fn height(&self) -> f64 {
        self.height_with(&self.list())
    }

    /// With one line in place of its list.
    fn least_height(&self) -> f64 {
        self.height_with(&[Cell::default()])
    }

    fn height_with(&self, list: &[Cell]) -> f64 {
        HEADING + self.section.blocks.iter().map(block_height).sum::<f64>() + list_height(list)
    }
}

fn height(parts: &[Part]) -> f64 {
    parts.iter().map(Part::height).sum()
}

/// Takes items from the lists that are longest for their share. Each keeps its first for as long as it can.
fn shorten(parts: &mut [Part], room: f64) {
    while height(parts) > room {
        let excess = |part: &Part| list_height(&part.items[..part.shown]) / part.share;
        let order = |a: &&mut Part, b: &&mut Part| {
            (a.shown > 1).cmp(&(b.shown > 1)).then(excess(a).total_cmp(&excess(b)))
        };
        let Some(longest) = parts.iter_mut().filter(|part| part.shown > 0).max_by(order) else { return };
        longest.shown -= 1;
    }
}

pub struct Fitted {
    pub memo: Vec<Section>,
    /// The id of the section that opens page two. `None` if the memo runs on from page one by itself.
    pub overleaf: Option<&'static str>,
    /// What did not fit, under the title of its section.
    pub continued: Vec<Block>,
}

/// `front` goes under `opening` on page one, and `back` over `closing` on page two. If page one is full, the table
/// that ends it runs on to page two.
pub fn fit(mut front: Vec<Part>, mut back: Vec<Part>, opening: f64, closing: f64) -> Fitted {
    let last = front.last().and_then(|part| part.section.blocks.last());
    let (room, table) = (PAGE - opening, last.map_or(0.0, table_and_caption_height));
    shorten(&mut front, room + table);
    let carried = match height(&front) - room {
        ..=0.0 => 0.0,
        over if over <= table => table,
        over => over.max(HEADING + CHART + table),
    };
    let room = PAGE - carried - closing;
    // Only under a huge headline. The appendix has these tables too.
    if back.iter().map(Part::least_height).sum::<f64>() > room {
        back.iter_mut().for_each(|part| part.section.blocks.clear());
    }
    shorten(&mut back, room);

    let overleaf = back.first().filter(|_| carried == 0.0).map(|part| part.section.id);
    let parts = Vec::from_iter(front.into_iter().chain(back));
    let continued = (parts.iter().filter(|part| part.rest_is_in == CONTINUED))
        .map(|part| Block::list(part.items[part.shown..].to_vec()).headed(part.section.title))
        .collect();
    let memo = parts.into_iter().map(|part| {
        let list = Some(part.list()).filter(|list| !list.is_empty()).map(Block::list);
        Section { blocks: part.section.blocks.into_iter().chain(list).collect(), ..part.section }
    });
    Fitted { memo: memo.collect(), overleaf, continued }
}

pub fn is_long(headline: &str) -> bool {
    lines(headline, TEXT * 1.25 * SERIF, WIDTH) > 5.0
}

/// Of all that comes before the memo's first section.
pub fn opening_height(title: &str, headline: &str, warnings: &[Cell], figures: &[KeyFigure]) -> f64 {
    let serif = |text: &str, size: f64, leading: f64| lines(text, size * SERIF, WIDTH) * size * leading;
    let warning = |warning: &Cell| 13.0 + cell_lines(warning, TEXT, WIDTH - 18.0) * TEXT * LEADING;
    let across = |figure: &KeyFigure| width(&figure.amount, 14.5).max(width(figure.label, 7.8)) + 14.0;
    let figures = match figures.iter().map(across).sum::<f64>() {
        0.0 => 0.0,
        all if all <= WIDTH - 8.0 => 48.0,
        _ => 74.0,
    };
    let headline = if is_long(headline) {
        lines(headline, TEXT, WIDTH) * TEXT * LEADING
    } else {
        serif(headline, TEXT * 1.25, 1.3)
    };
    let headings = serif(title, TEXT * 1.9, 1.12) + 6.0 + headline;
    MASTHEAD + headings + warnings.iter().map(warning).sum::<f64>() + figures
}

pub fn approval_height(statement: &str, signers: usize) -> f64 {
    HEADING + lines(statement, TEXT, WIDTH) * TEXT * LEADING + SIGNATURE * signers as f64
}

fn list_height(items: &[Cell]) -> f64 {
    items.iter().map(|item| 2.3 + cell_lines(item, TEXT, WIDTH - 10.0) * TEXT * LEADING).sum()
}

fn block_height(block: &Block) -> f64 {
    table_and_caption_height(block) + if block.chart.is_some() { CHART } else { 0.0 }
}

fn table_and_caption_height(block: &Block) -> f64 {
    let size = TEXT * 0.86;
    let caption = block.caption.as_ref().map(|caption| 3.5 + lines(caption, size, WIDTH) * size * LEADING);
    block.table.as_ref().map_or(0.0, table_height) + caption.unwrap_or_default()
}

/// As a browser does, it gives each column its longest word, and shares out the rest by how much more each could use.
fn table_height(table: &Table) -> f64 {
    const SIZE: f64 = TEXT * 0.88;
    let heading = Vec::from_iter(table.columns.iter().map(|column| column.text.clone()));
    let mut rows = vec![(heading, SIZE * 0.9 * BOLD)];
    for row in &table.rows {
        let size = if row.is_strong { SIZE * BOLD } else { SIZE };
        rows.push((row.cells.iter().map(Cell::plain).collect(), size));
    }
    let extent = |column: usize| {
        rows.iter().fold((0.0_f64, 0.0_f64), |(least, most), (cells, size)| {
            let words = cells[column].split(' ').map(|word| width(word, *size));
            (words.fold(least, f64::max), most.max(width(&cells[column], *size)))
        })
    };
    let extents = Vec::from_iter((0..table.columns.len()).map(extent));
    let (least, most) = extents.iter().fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    let room = WIDTH - 1.4 * SIZE * table.columns.len() as f64;
    let given = if most <= room { 1.0 } else { ((room - least) / (most - least).max(1.0)).max(0.0) };
    let height = |(cells, size): &(Vec<String>, f64)| {
        let each = cells.iter().zip(&extents);
        let tallest =
            each.map(|(text, (least, most))| lines(text, *size, least + (most - least) * given + 0.1));
        tallest.fold(1.0, f64::max) * SIZE * 1.4 + 4.8
    };
    rows.iter().map(height).sum()
}

fn cell_lines(cell: &Cell, size: f64, room: f64) -> f64 {
    let label =
        cell.label.iter().flat_map(|label| label.split(' ')).map(|word| width(word, size * BOLD) + 1.0);
    wrap(label.chain(cell.text.split(' ').map(|word| width(word, size))), size, room)
}

fn lines(text: &str, size: f64, room: f64) -> f64 {
    wrap(text.split(' ').map(|word| width(word, size)), size, room)
}

/// How many lines words of these widths take.
fn wrap(words: impl Iterator<Item = f64>, size: f64, room: f64) -> f64 {
    let (mut lines, mut used) = (1.0, 0.0);
    for word in words {
        if used > 0.0 && used + word > room {
            (lines, used) = (lines + 1.0, 0.0);
        }
        // A word that is wider than a line is broken.
        lines += (word / room).floor();
        used += word % room + width(" ", size);
    }
    lines
}

fn width(text: &str, size: f64) -> f64 {
    let ems = |c: char| match c {
        ' ' | ',' | '.' | ':' | ';' | '\'' | '’' | 'i' | 'j' | 'l' | 'I' => 0.32,
        'f' | 'r' | 't' | '(' | ')' | '-' => 0.41,
        'c' | 's' | 'z' => 0.55,
        'm' | 'M' | 'W' | '%' | '@' => 1.0,
        'w' => 0.82,
        'a'..='z' | '0'..='9' | '$' => 0.635,
        'A'..='Z' => 0.76,
        c if c.width() == Some(2) => 1.25,
        _ => 0.85,
    };
    text.chars().map(ems).sum::<f64>() * size
}

#[cfg(test)]
mod tests {
    use super::*;

    fn part(id: &'static str, items: usize) -> Part {
        let items = (1..=items).map(|number| Cell::new(format!("{id} {number}"))).collect();
        Part::new(Section::new(id, id, "", Vec::new()), items, 1.0)
    }

    fn texts(block: &Block) -> Vec<&str> {
        block.items.iter().map(|item| item.text.as_str()).collect()
    }

    #[test]
    fn a_full_second_page_gives_up_its_longest_list_and_loses_nothing() {
        let fitted = fit(vec![part("front", 40)], vec![part("long", 60), part("short", 3)], 0.0, 100.0);
        assert_eq!(fitted.overleaf, Some("long"));
        let [front, long, short] = [0, 1, 2].map(|index| texts(&fitted.memo[index].blocks[0]));
        assert_eq!((front.len(), short.len()), (40, 3));
        let (rest, (notice, kept)) = (texts(&fitted.continued[1]), long.split_last().unwrap());
        assert_eq!(*notice, format!("And {} more, under “{CONTINUED}” in the appendix.", rest.len()));
        assert_eq!([kept, &rest].concat(), Vec::from_iter((1..=60).map(|number| format!("long {number}"))));
    }

    #[test]
    fn the_table_that_ends_a_full_first_page_runs_on_and_takes_room_from_the_second() {
        let mut table = Table::new(crate::view::Layout::Plain, ["Quarter"]);
        for _ in 0..10 {
            table.push([Cell::new("2027 Q1")]);
        }
        let shown = |opening: f64| {
            let budget = Section::new("budget", "budget", "", vec![Block::table(table.clone())]);
            let front = vec![part("front", 20), Part::new(budget, Vec::new(), 1.0)];
            let fitted = fit(front, vec![part("back", 40)], opening, 0.0);
            (fitted.overleaf, [0, 2].map(|index| fitted.memo[index].blocks[0].items.len()))
        };
        assert_eq!(shown(100.0), (Some("back"), [20, 40]));
        assert!(matches!(shown(250.0), (None, [20, ..40])), "{:?}", shown(250.0));
    }
}
