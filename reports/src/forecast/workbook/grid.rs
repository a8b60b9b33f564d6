//! A sheet with a column for each month, after the rows' labels and totals.

use std::ops::Range;

use rust_xlsxwriter::Format;
use sanderling_advisor::forecasts::Forecast;
use sanderling_catalog::units::Usd;

use super::{LiveOption, Written};
use crate::workbook::{
    expr::Expr,
    sheet::{MONEY, Sheet, number, strong},
};

pub const COUNT: &str = "#,##0";
pub const PERCENT: &str = "0.0##%";
pub const TOTAL: u16 = 1;
const AT_LEAST: &str = r#""at least "$#,##0.00;"at least "-$#,##0.00;"unpriced""#;
const REMAINDER: &str = "remainder to the forecast (fixed)";
const FIRST_MONTH: u16 = 2;
const LABEL_WIDTH: f64 = 52.0;
/// Paragraphs span no more columns than fit on a screen.
const PROSE_COLUMNS: usize = 6;
const MONTHS_ON_A_PAGE: usize = 12;

/// The number format of a cost.
pub fn cost(is_lower_bound: bool) -> &'static str {
    if is_lower_bound { AT_LEAST } else { MONEY }
}

/// A column in which the forecast's largest sum still shows after it has grown a hundredfold.
pub fn money_width(forecast: &Forecast) -> f64 {
    let width = |amount: Usd, total: Option<Usd>| {
        amount.to_cents().pretty().len() + if total.is_some() { 4 } else { 4 + "at least".len() }
    };
    let widths =
        LiveOption::all(forecast).into_iter().map(|live| width(live.option.amount, live.option.total));
    widths.fold(14, usize::max) as f64
}

/// What must be added to a formula's value to give the forecast's figure.
pub fn remainder(figure: f64, formula: &Expr) -> f64 {
    ((figure - formula.value) * 1e4).round() / 1e4 + 0.0
}

/// How a row is shown.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    shown: &'static str,
    has_total: bool,
    is_strong: bool,
    /// For each month, or empty.
    lower_bounds: &'a [bool],
}

impl<'a> Look<'a> {
    /// Money that adds up over the months.
    pub const MONEY: Self = Self::flow(MONEY);

    pub const fn flow(shown: &'static str) -> Self {
        Self { shown, has_total: true, is_strong: false, lower_bounds: &[] }
    }

    /// A figure that does not add up over the months, such as a balance.
    pub const fn level(shown: &'static str) -> Self {
        Self { has_total: false, ..Self::flow(shown) }
    }

    pub fn strong(self) -> Self {
        Self { is_strong: true, ..self }
    }

    pub fn at_least(self, lower_bounds: &'a [bool]) -> Self {
        Self { lower_bounds, ..self }
    }

    fn format(self, is_lower_bound: bool) -> Format {
        let shown = if is_lower_bound { AT_LEAST } else { self.shown };
        if self.is_strong { strong().set_num_format(shown) } else { number(shown) }
    }
}

/// A row that is written, to which later formulas refer. An empty cell counts as zero.
#[derive(Clone)]
pub struct Row {
    sheet: &'static str,
    pub row: u32,
    values: Vec<f64>,
}

impl Row {
    pub fn at(&self, month: usize) -> Expr {
        Expr::cell(self.sheet, self.row, column(month), self.values[month])
    }

    pub fn over(&self, months: Range<usize>) -> Expr {
        let columns = column(months.start)..column(months.end);
        Expr::sum_across(self.sheet, self.row, columns, &self.values[months])
    }

    pub fn total(&self) -> Expr {
        self.over(0..self.values.len())
    }
}

pub fn column(month: usize) -> u16 {
    FIRST_MONTH + month as u16
}

/// The cell of a row that is left out where it would be all zeros.
pub fn cell_of(row: &Option<Row>, month: usize) -> Expr {
    row.iter().map(|row| row.at(month)).sum()
}

pub struct Grid {
    pub sheet: Sheet,
    pub months: usize,
    name: &'static str,
}

impl Grid {
    pub fn new(name: &'static str, lead: &str, forecast: &Forecast) -> Written<Self> {
        let months = forecast.end.since(forecast.start).unwrap_or(0) + 1;
        let (mut sheet, width) = (Sheet::new(name)?, money_width(forecast));
        let mut widths = [width; PROSE_COLUMNS];
        widths[0] = LABEL_WIDTH;
        sheet.widths(&widths)?;
        sheet.sheet.set_column_range_width(FIRST_MONTH, column(months - 1), width)?;
        sheet.title(name)?;
        sheet.paragraph(lead)?;
        let names = Vec::from_iter((0..months).map(|month| forecast.start.plus(month).short_name()));
        let headings = names.iter().map(|name| (name.as_str(), true));
        sheet.header([("", false), ("Total", true)].into_iter().chain(headings))?;
        let header = sheet.row - 1;
        sheet.sheet.set_freeze_panes(header + 1, 1)?.set_repeat_rows(header, header)?;
        sheet.sheet.set_repeat_columns(0, 0)?;
        sheet.sheet.set_print_fit_to_pages(months.div_ceil(MONTHS_ON_A_PAGE) as u16, 0);
        Ok(Self { sheet, months, name })
    }

    /// `write` fills one month's cell and gives its value. It is given the row so far.
    pub fn row(
        &mut self,
        label: &str,
        look: Look,
        mut write: impl FnMut(&mut Sheet, usize, &Row, &Format) -> Written<f64>,
    ) -> Written<Row> {
        let mut row = Row { sheet: self.name, row: self.sheet.row, values: Vec::new() };
        for month in 0..self.months {
            let format = look.format(look.lower_bounds.get(month) == Some(&true));
            let value = write(&mut self.sheet, month, &row, &format)?;
            row.values.push(value);
        }
        if look.has_total {
            self.sheet.formula(TOTAL, &row.total(), &look.format(look.lower_bounds.contains(&true)))?;
        }
        if look.is_strong { self.sheet.strong_label(label) } else { self.sheet.texts([(0, label, false)]) }?;
        Ok(row)
    }

    pub fn figures(&mut self, label: &str, look: Look, figure: impl Fn(usize) -> f64) -> Written<Row> {
        self.row(label, look, |sheet, month, _, format| {
            Ok(sheet.figure(column(month), figure(month), format)?.value)
        })
    }

    /// Writes nothing if every figure is zero.
    pub fn figures_if_any(
        &mut self,
        label: &str,
        look: Look,
        figure: impl Fn(usize) -> f64,
    ) -> Written<Option<Row>> {
        let has_any = (0..self.months).any(|month| figure(month) != 0.0);
        has_any.then(|| self.figures(label, look, figure)).transpose()
    }

    pub fn formulas(&mut self, label: &str, look: Look, formula: impl Fn(usize) -> Expr) -> Written<Row> {
        self.some_formulas(label, look, |month, _| Some(formula(month)))
    }

    /// `formula` is given the row so far, and leaves a cell empty with `None`.
    pub fn some_formulas(
        &mut self,
        label: &str,
        look: Look,
        formula: impl Fn(usize, &Row) -> Option<Expr>,
    ) -> Written<Row> {
        self.row(label, look, |sheet, month, earlier, format| match formula(month, earlier) {
            Some(expr) => Ok(sheet.formula(column(month), &expr, format)?.value),
            None => Ok(0.0),
        })
    }

    /// A row that opens on the forecast's own figures. What its formulas lack of them goes on a line above it.
    pub fn reconciled(
        &mut self,
        label: &str,
        look: Look,
        formula_and_figure: impl Fn(usize) -> Option<(Expr, f64)>,
    ) -> Written<Row> {
        let cells = Vec::from_iter((0..self.months).map(formula_and_figure));
        let lacking =
            |month: usize| cells[month].as_ref().map_or(0.0, |(expr, figure)| remainder(*figure, expr));
        let rest = self.figures_if_any(&remainder_label(label), Look::flow(look.shown), lacking)?;
        self.some_formulas(label, look, |month, _| {
            cells[month].clone().map(|(expr, _)| expr + cell_of(&rest, month))
        })
    }
}

pub fn remainder_label(of: &str) -> String {
    format!("{of}: {REMAINDER}")
}
