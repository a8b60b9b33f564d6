//! The cost of a forecast's first option, by quarter or by year.

use rust_decimal::{Decimal, RoundingStrategy};
use sanderling_advisor::forecasts::{Figure, Forecast, ForecastMonth, ForecastOption};
use sanderling_catalog::units::{Usd, counted};

use crate::output::{table, width};

/// With more, the budget goes by years.
const MOST_QUARTERS: usize = 8;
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
    let is_by_year = first.quarters.len() > MOST_QUARTERS;
    let period = |one: &ForecastMonth| {
        if is_by_year { one.month.first_day().format("%Y").to_string() } else { one.month.quarter() }
    };
    let what = if forecast.is_advice { "Budget" } else { "Option 1" };
    let (mut out, mut headings, mut cells) = (String::new(), vec![String::new()], vec![what.to_owned()]);
    let laid_out = |headings: &[String], cells: &[String]| {
        table(&Vec::from_iter(headings.iter().map(String::as_str)), [cells.to_vec()])
    };
    // As in the memo, running totals are rounded, so that the periods add up to the total that is shown.
    let decimals = if first.amount.0 < Decimal::ONE_HUNDRED { 2 } else { 0 };
    let round =
        |sum: Usd| Usd(sum.0.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero));
    let mut before = Usd::ZERO;
    for months in first.months.chunk_by(|a, b| period(a) == period(b)) {
        let is_whole = months.len() == if is_by_year { 12 } else { 3 };
        let part =
            if is_whole { String::new() } else { format!(" ({})", counted(months.len() as u64, "month")) };
        let exact = sum_of(months);
        let shown = Figure { amount: round(before + exact.amount) - round(before), ..exact }.shown();
        before = before + exact.amount;
        let (heading, cell) = (format!("{}{part}>", period(&months[0])), shown);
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
