//! A worksheet that is written from the top down. Text is always stored as text, never as a formula.

use rust_xlsxwriter::{
    ConditionalFormatFormula, Format, FormatAlign, FormatBorder, Formula, Worksheet, XlsxError,
};

use super::expr::Expr;
use crate::{escape::visible, view::Cell};

pub const MONEY: &str = "$#,##0.00;-$#,##0.00";
const INK: u32 = 0x16_25_2d;
const QUIET: u32 = 0x5a_67_6d;
const RULE: u32 = 0xd9_de_df;
const LINE_HEIGHT: f64 = 15.0;
/// Under Excel's limits of 32,767 characters in a cell and 409 points in a row.
const LONGEST_TEXT: usize = 30_000;
const TALLEST_ROW: f64 = 400.0;

fn plain() -> Format {
    Format::new().set_font_color(INK).set_align(FormatAlign::Top)
}

pub fn number(shown: &str) -> Format {
    plain().set_num_format(shown)
}

/// Blue on a tint, and boxed: the accountant's sign of a cell to change.
pub fn input(shown: &str) -> Format {
    number(shown)
        .set_font_color(0x00_00_ff)
        .set_background_color(0xf0_f6_fc)
        .set_border(FormatBorder::Thin)
        .set_border_color(RULE)
}

pub fn strong() -> Format {
    plain().set_bold().set_border_top(FormatBorder::Thin)
}

/// For a conditional format.
pub fn warning() -> Format {
    Format::new().set_font_color(0x9c_00_06).set_background_color(0xff_c7_ce)
}

pub fn references(refs: &[usize]) -> String {
    refs.iter().map(|number| format!(" [{number}]")).collect()
}

/// A cell with its notes, each on a line.
pub fn flatten(cell: &Cell) -> String {
    let notes = cell.notes.iter().map(|note| format!("\n{}{}", note.text, references(&note.refs)));
    [cell.plain(), references(&cell.refs)].into_iter().chain(notes).collect()
}

pub struct Sheet {
    pub sheet: Worksheet,
    /// The next to be written, from zero.
    pub row: u32,
    widths: Vec<f64>,
}

impl Sheet {
    pub fn new(name: &str) -> Result<Self, XlsxError> {
        let mut sheet = Worksheet::new();
        sheet.set_name(name)?.set_screen_gridlines(false).set_landscape().set_print_fit_to_pages(1, 0);
        Ok(Self { sheet, row: 0, widths: Vec::new() })
    }

    /// At least two.
    pub fn widths(&mut self, widths: &[f64]) -> Result<(), XlsxError> {
        self.widths = widths.to_vec();
        (0..)
            .zip(widths)
            .try_for_each(|(column, &width)| self.sheet.set_column_width(column, width).map(drop))
    }

    pub fn text(&mut self, column: u16, text: &str, format: &Format) -> Result<(), XlsxError> {
        let keep = |c: char| if c == '\n' { c } else { visible(c) };
        let text: String = text.chars().take(LONGEST_TEXT).map(keep).collect();
        self.sheet.write_string_with_format(self.row, column, text, format).map(drop)
    }

    /// Gives a reference to the cell.
    pub fn figure(&mut self, column: u16, value: f64, format: &Format) -> Result<Expr, XlsxError> {
        self.sheet.write_number_with_format(self.row, column, value, format)?;
        Ok(Expr::cell(&self.sheet.name(), self.row, column, value))
    }

    /// Gives a reference to the cell.
    pub fn formula(&mut self, column: u16, expr: &Expr, format: &Format) -> Result<Expr, XlsxError> {
        let name = self.sheet.name();
        // Adding zero takes the sign off a negative zero.
        let formula = Formula::new(expr.text_on(&name)).set_result((expr.value + 0.0).to_string());
        self.sheet.write_formula_with_format(self.row, column, formula, format)?;
        Ok(Expr::cell(&name, self.row, column, expr.value))
    }

    pub fn title(&mut self, text: &str) -> Result<(), XlsxError> {
        self.text(0, text, &plain().set_bold().set_font_size(18))?;
        self.end_row(2.0)
    }

    pub fn heading(&mut self, text: &str) -> Result<(), XlsxError> {
        self.row += 1;
        self.text(0, text, &plain().set_bold().set_font_size(13).set_font_color(0x0b_5c_66))?;
        self.end_row(1.4)
    }

    /// Across every column.
    pub fn paragraph(&mut self, text: &str) -> Result<(), XlsxError> {
        let format = plain().set_text_wrap();
        self.sheet.merge_range(self.row, 0, self.row, self.widths.len() as u16 - 1, "", &format)?;
        self.text(0, text, &format)?;
        self.end_row(lines(text, self.widths.iter().sum()))
    }

    /// A line that shows `alarm`, in red, while `count` is above zero, and otherwise `calm`. Both go into a
    /// formula, so they are our own words, of at most 255 characters.
    pub fn alert(&mut self, count: &Expr, alarm: &'static str, calm: &'static str) -> Result<(), XlsxError> {
        let (row, format) = (self.row, plain().set_text_wrap().set_font_color(QUIET));
        let test = format!("{}>0", count.text_on(&self.sheet.name()));
        let formula = Formula::new(format!(r#"IF({test},"{alarm}","{calm}")"#))
            .set_result(if count.value > 0.0 { alarm } else { calm });
        self.sheet.merge_range(row, 0, row, self.widths.len() as u16 - 1, "", &format)?;
        self.sheet.write_formula_with_format(row, 0, formula, &format)?;
        let is_alarm = format!(r#"=$A${}<>"{calm}""#, row + 1);
        let red = ConditionalFormatFormula::new().set_rule(is_alarm.as_str()).set_format(warning());
        self.sheet.add_conditional_format(row, 0, row, 0, &red)?;
        self.end_row(lines(alarm, self.widths.iter().sum()))
    }

    /// Each with whether it is set to the right.
    pub fn header<'a>(
        &mut self,
        headings: impl IntoIterator<Item = (&'a str, bool)>,
    ) -> Result<(), XlsxError> {
        let format = plain().set_bold().set_font_color(0xff_ff_ff).set_background_color(INK);
        self.fill((0..).zip(headings).map(|(column, (text, is_number))| (column, text, is_number)), &format)
    }

    /// A row of a table, from its first column.
    pub fn cells<'a>(&mut self, cells: impl IntoIterator<Item = (&'a str, bool)>) -> Result<(), XlsxError> {
        let format = plain().set_border_bottom(FormatBorder::Thin).set_border_bottom_color(RULE);
        self.fill((0..).zip(cells).map(|(column, (text, is_number))| (column, text, is_number)), &format)
    }

    /// Finishes a row that also has figures.
    pub fn texts<'a>(
        &mut self,
        texts: impl IntoIterator<Item = (u16, &'a str, bool)>,
    ) -> Result<(), XlsxError> {
        self.fill(texts, &plain())
    }

    /// Finishes a row of totals.
    pub fn strong_label(&mut self, label: &str) -> Result<(), XlsxError> {
        self.fill([(0, label, false)], &strong())
    }

    fn fill<'a>(
        &mut self,
        texts: impl IntoIterator<Item = (u16, &'a str, bool)>,
        format: &Format,
    ) -> Result<(), XlsxError> {
        let mut tallest = 1.0_f64;
        for (column, text, is_number) in texts {
            let side = if is_number { FormatAlign::Right } else { FormatAlign::Left };
            self.text(
                column,
                text,
                &format
                    .clone()
                    .set_text_wrap()
                    .set_align(side)
                    .set_indent(u8::from(column > 0 && !is_number)),
            )?;
            tallest = tallest.max(lines(text, self.widths.get(usize::from(column)).copied().unwrap_or(10.0)));
        }
        self.end_row(tallest)
    }

    /// Heights are set here because a spreadsheet does not fit merged cells by itself.
    fn end_row(&mut self, lines: f64) -> Result<(), XlsxError> {
        self.sheet.set_row_height(self.row, (lines * LINE_HEIGHT + 2.0).min(TALLEST_ROW))?;
        self.row += 1;
        Ok(())
    }
}

fn lines(text: &str, width: f64) -> f64 {
    text.lines()
        .map(|line| (line.chars().count() as f64 / (width - 1.0)).ceil().max(1.0))
        .sum::<f64>()
        .max(1.0)
}
