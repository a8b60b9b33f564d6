//! The cost of a forecast's first option, by quarter or by year.

use sanderling_advisor::forecasts::{Figure, Forecast, ForecastMonth, ForecastOption};
use sanderling_catalog::units::Usd;
use sanderling_reports::shared::budget_periods;

use crate::output::{table, width};

/// Before each column of a table.
const GAP: usize = 2;

/// Where an option has no total, even a priced month counts at its lowest reading, and is then a lower bound.
pub(super) fn sum_of(months: &[ForecastMonth]) -> Figure {
    let amount = Usd::sum(months.iter().map(|month| month.amount));
    let is_exact = months.iter().all(|month| month.total == Some(month.amount));
    Figure { total: is_exact.then_some(amount), amount }
}

/// The periods stand side by side, as far as the terminal allows.
pub(super) fn budget(forecast: &Forecast, first: &ForecastOption) -> String {
    let what = if forecast.is_advice { "Budget" } else { "Option 1" };
    let (mut out, mut headings, mut cells) = (String::new(), vec![String::new()], vec![what.to_owned()]);
    let laid_out = |headings: &[String], cells: &[String]| {
        table(&Vec::from_iter(headings.iter().map(String::as_str)), [cells.to_vec()])
    };
    for (period, cell) in budget_periods(first) {
        let heading = format!("{period}>");
        let columns = headings.iter().zip(&cells).chain([(&heading, &cell)]);
        if columns.map(|(heading, cell)| GAP + heading.len().max(cell.len())).sum::<usize>() > width().into()
        {
            out += &laid_out(&headings, &cells);
            headings.truncate(1);
            cells.truncate(1);
        }
        headings.push(heading);
        cells.push(cell);
    }
    out + &laid_out(&headings, &cells) + "\n"
}
