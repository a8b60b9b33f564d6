//! The sheet of bills. Each formula carries its value, for readers that do not recalculate.

use rust_decimal::{Decimal, prelude::ToPrimitive};
use rust_xlsxwriter::{Format, Formula, XlsxError};

use super::{
    LiveBill,
    live::{LiveLine, Rule},
    sheet::{MONEY, Sheet, input, number, references, strong},
};
use crate::{job::doubt_of_speed, reading::is_range};

const QUANTITY: u16 = 1;
const UNIT: u16 = 2;
const RATE: u16 = 3;
const AMOUNT: u16 = 4;
const TERM: u16 = 5;
const NOTE: u16 = 6;
const QUANTITIES: &str = "#,##0.00##";
const RATES: &str = "$#,##0.00########";

/// Gives the row of each bill's total, as formulas count rows.
pub fn write(sheet: &mut Sheet, bills: &[LiveBill]) -> Result<Vec<u32>, XlsxError> {
    sheet.widths(&[42.0, 16.0, 18.0, 15.0, 15.0, 16.0, 60.0])?;
    sheet.title("Itemised bills")?;
    sheet.paragraph(
        "Change any blue cell. Allowances, credits, discounts, minimums and rounding follow. The plan does not: its \
         limits are not checked again, and at another volume a different plan may be cheaper.",
    )?;
    if bills.iter().any(|bill| !bill.has_every_term) {
        sheet.paragraph("These bills come from a saved answer, so a minimum or a rounding rule that did not apply to it is missing.")?;
    }
    bills.iter().map(|bill| write_bill(sheet, bill)).collect()
}

fn write_bill(sheet: &mut Sheet, live: &LiveBill) -> Result<u32, XlsxError> {
    sheet.heading(&live.name)?;
    sheet.paragraph(&format!("{}. {}", live.verdict, live.configuration))?;
    let headings = ["Item", "Quantity", "Unit", "Rate", "Amount", "Plan's term", "Note"];
    sheet.header(headings.into_iter().zip([false, true, false, true, true, true, false]))?;
    let first = sheet.row + 1;
    for line in &live.lines {
        write_line(sheet, line, first)?;
    }
    let (bill, last) = (&live.bill, sheet.row);
    for what in &bill.unpriced {
        sheet.cells([(what.as_str(), false), ("", false), ("", false), ("", false), ("unpriced", true)])?;
    }
    let label = if bill.total.is_some() { "Total" } else { "At least" };
    (0..=NOTE).try_for_each(|column| sheet.text(column, if column == 0 { label } else { "" }, &strong()))?;
    let total = bill.total.unwrap_or(bill.low).0;
    formula(
        sheet,
        AMOUNT,
        format!("ROUND({},2)", sum_as_shown(first, last)),
        total,
        &strong().set_num_format(MONEY),
    )?;
    sheet.row += 1;
    let total_row = sheet.row;
    if let Some(cause) = doubt_of_speed(bill).filter(|_| is_range(bill)) {
        sheet.paragraph(&format!("The range is {}, as {cause}.", bill.range()))?;
    } else if is_range(bill) {
        sheet.paragraph(&format!(
            "Sources disagree, and allow {}. These lines take the first reading.",
            bill.range()
        ))?;
    }
    bill.idle_remark().iter().chain(&bill.notes).try_for_each(|note| sheet.paragraph(note))?;
    Ok(total_row)
}

/// The sum of these rows' amounts, each to the cent as it is shown.
fn sum_as_shown(first: u32, last: u32) -> String {
    if last < first { "0".to_owned() } else { format!("SUMPRODUCT(ROUND(ROUND(E{first}:E{last},8),2))") }
}

/// `first` is the row of the bill's first line.
fn write_line(
    sheet: &mut Sheet,
    LiveLine { line, rule, refs }: &LiveLine,
    first: u32,
) -> Result<(), XlsxError> {
    let (row, row_of) = (sheet.row + 1, |index: usize| first + index as u32);
    let sum_before =
        |end: u32| if end > first { format!("SUM(E{first}:E{})", end - 1) } else { "0".to_owned() };
    let above = sum_before(row);
    let derive = |sheet: &mut Sheet, quantity: String, of: usize| {
        formula(sheet, QUANTITY, quantity, line.quantity, &number(QUANTITIES))?;
        formula(sheet, RATE, format!("D{}", row_of(of)), line.rate.0, &number(RATES))
    };
    let product = format!("B{row}*D{row}");
    let (amount, term) = match rule {
        Rule::Input => {
            value(sheet, QUANTITY, line.quantity, QUANTITIES)?;
            value(sheet, RATE, line.rate.0, RATES)?;
            (product, None)
        }
        Rule::Allowance { of, size, shared } => {
            let taken: String = shared.iter().map(|&index| format!("+B{}", row_of(index))).collect();
            derive(sheet, format!("-MIN(B{},F{row}{taken})", row_of(*of)), *of)?;
            (product, Some((size, QUANTITIES)))
        }
        Rule::RoundUp { of } => {
            let beyond = format!("SUM(B{}:B{})", row_of(*of), row - 1);
            derive(sheet, format!("ROUNDUP(ROUND({beyond},9),0)-{beyond}"), *of)?;
            (product, None)
        }
        Rule::Discount(share) => (format!("-F{row}*{above}"), Some((share, "0.0#%"))),
        Rule::Credit(credit) => (format!("-MIN(F{row},{above})"), Some((credit, MONEY))),
        Rule::ShareOfUsage { share, end } => {
            (format!("F{row}*{}", sum_before(row_of(*end))), Some((share, "0.0#%")))
        }
        Rule::Minimum(minimum) => (format!("MAX(0,F{row}-{above})"), Some((minimum, MONEY))),
        // The inner rounding keeps binary fractions from tipping half a cent the wrong way.
        Rule::Rounding => (format!("ROUND(ROUND({above},8),2)-{}", sum_as_shown(first, row - 1)), None),
    };
    formula(sheet, AMOUNT, amount, line.amount.0, &number(MONEY))?;
    term.map_or(Ok(()), |(&term, shown)| value(sheet, TERM, term, shown))?;
    let has_unit = matches!(rule, Rule::Input | Rule::Allowance { .. } | Rule::RoundUp { .. });
    let note = format!("{}{}", line.note.as_deref().unwrap_or_default(), references(refs));
    let texts =
        [(0, line.label.as_str()), (UNIT, if has_unit { &line.unit } else { "" }), (NOTE, note.trim())];
    sheet.texts(texts.map(|(column, text)| (column, text, false)))
}

fn value(sheet: &mut Sheet, column: u16, value: Decimal, shown: &str) -> Result<(), XlsxError> {
    sheet
        .sheet
        .write_number_with_format(sheet.row, column, value.to_f64().unwrap_or_default(), &input(shown))
        .map(drop)
}

pub fn formula(
    sheet: &mut Sheet,
    column: u16,
    text: String,
    value: Decimal,
    format: &Format,
) -> Result<(), XlsxError> {
    let formula = Formula::new(text).set_result(value.normalize().to_string());
    sheet.sheet.write_formula_with_format(sheet.row, column, formula, format).map(drop)
}
