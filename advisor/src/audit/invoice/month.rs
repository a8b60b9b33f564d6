//! The part of an invoice that falls in one month.

use chrono::{DateTime, Datelike, Months, NaiveDate, Utc};
use rust_decimal::Decimal;
use sanderling_catalog::midnight;
use sanderling_catalog::{document::Problem, units::Usd};

use crate::{
    invoice::{Invoice, InvoiceRow},
    words::invoices as words,
};

/// The month's rows, with any that have no date, and the amount of the rest.
pub(super) fn rows_of(invoice: &Invoice, month: &str) -> Result<(Vec<InvoiceRow>, Usd), Problem> {
    let first: NaiveDate =
        format!("{month}-01").parse().map_err(|_| Problem::new(words::not_a_month(month)))?;
    let (from, to) = (midnight(first), midnight(first + Months::new(1)));
    let of_month = |row: &InvoiceRow| match row.day() {
        Some(_) if row.held.is_some() => clipped(row, from, to),
        Some(day) if day.with_day(1) != Some(first) => None,
        _ => Some(row.clone()),
    };
    let rows = Vec::from_iter(invoice.rows().iter().filter_map(of_month));
    if let Some(its_own) = invoice.month().filter(|_| rows.iter().all(|row| row.start.is_none())) {
        return Err(Problem::new(words::of_another_month(&its_own, month)).under("invoice"));
    }
    let amount = |rows: &[InvoiceRow]| Usd::sum(rows.iter().map(|row| row.amount));
    let left_out = amount(invoice.rows()) - amount(&rows);
    Ok((rows, left_out))
}

/// The part of a sandbox's period that lies between two moments. Its price is even over its time.
pub(super) fn clipped(row: &InvoiceRow, from: DateTime<Utc>, to: DateTime<Utc>) -> Option<InvoiceRow> {
    let (start, end) = (row.start?, row.end?);
    if from <= start && start < to && end <= to {
        return Some(row.clone());
    }
    let (inside_from, inside_to) = (start.max(from), end.min(to));
    let inside = Some((inside_to - inside_from).num_milliseconds()).filter(|&millis| millis > 0)?;
    let share = Decimal::from(inside) / Decimal::from((end - start).num_milliseconds());
    Some(InvoiceRow {
        start: Some(inside_from),
        end: Some(inside_to),
        amount: row.amount.times(share),
        ..row.clone()
    })
}
