//! The workbook: a summary, bills as live formulas, a sheet for each other section, and the sources.

mod bills;
pub mod expr;
mod live;
pub mod sheet;

use chrono::NaiveDate;
pub use live::LiveBill;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, XlsxError};
use sheet::{MONEY, Sheet, flatten, number};

use crate::{
    Report,
    text::sentence,
    view::{Cell, Reference, Section},
};

/// Under Excel's limit of 2,080 characters.
const LONGEST_LINK: usize = 2000;

pub fn write(report: &Report) -> Result<Vec<u8>, XlsxError> {
    let mut bills = Sheet::new("Bills")?;
    let totals = bills::write(&mut bills, &report.bills)?;
    let mut sheets = vec![summary(report, &totals)?, bills];
    for section in report.sections.iter().filter(|section| section.id != "bills") {
        sheets.push(plain_section(section)?);
    }
    sheets.push(sources(&report.sources, report.credit.as_deref())?);
    save(sheets, report.day)
}

pub fn save(sheets: impl IntoIterator<Item = Sheet>, day: NaiveDate) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // Without a date of its own the file would carry the time of writing, and differ on every run.
    let created = ExcelDateTime::parse_from_str(&day.to_string())?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
    for sheet in sheets {
        workbook.push_worksheet(sheet.sheet);
    }
    workbook.save_to_buffer()
}

fn list(sheet: &mut Sheet, items: &[Cell]) -> Result<(), XlsxError> {
    items.iter().try_for_each(|item| sheet.paragraph(&flatten(item)))
}

/// `totals` are the rows of the bills' totals.
fn summary(report: &Report, totals: &[u32]) -> Result<Sheet, XlsxError> {
    let (mut sheet, cover) = (Sheet::new("Summary")?, &report.cover);
    sheet.widths(&[34.0, 13.0, 16.0, 18.0, 26.0, 48.0])?;
    sheet.title(&report.title)?;
    sheet.paragraph(&format!(
        "{}. As of {}, from catalog {}.",
        report.workload, report.as_of, report.catalog
    ))?;
    sheet.paragraph(&format!("Required: {}.", cover.required))?;
    cover.notices.iter().try_for_each(|notice| sheet.paragraph(notice))?;
    sheet.heading("The answer")?;
    sheet.paragraph(&report.headline)?;
    cover.pick.iter().flat_map(|pick| &pick.left_out).try_for_each(|text| sheet.paragraph(text))?;
    list(&mut sheet, &cover.why)?;
    list(&mut sheet, &cover.alternatives)?;
    list(&mut sheet, &cover.relaxations)?;
    if !totals.is_empty() {
        sheet.heading("Cost")?;
        let headings =
            ["Offering", "Verdict", "A month (live)", "A year (live)", "As answered", "Configuration"];
        sheet.header(headings.into_iter().zip([false, false, true, true, true, false]))?;
    }
    for (live, total_row) in report.bills.iter().zip(totals) {
        let (bill, row) = (&live.bill, sheet.row + 1);
        let total = bill.total.unwrap_or(bill.low).0;
        let shown = number(match bill.total {
            _ if bill.without_gpu => r#""GPU unpriced""#,
            Some(_) if bill.hosts_assumed => r#""an estimated "$#,##0.00"#,
            None if bill.hosts_assumed => r#""at least an estimated "$#,##0.00"#,
            Some(_) => MONEY,
            None => r#""at least "$#,##0.00;;"unpriced""#,
        });
        bills::formula(&mut sheet, 2, format!("Bills!E{total_row}"), total, &shown)?;
        bills::formula(&mut sheet, 3, format!("12*C{row}"), total.saturating_mul(12.into()), &shown)?;
        sheet.texts([
            (0, &*live.name, false),
            (1, live.verdict, false),
            (4, &bill.range(), true),
            (5, &live.configuration, false),
        ])?;
    }
    if !cover.risks.is_empty() {
        sheet.heading("Confirm before signing")?;
        list(&mut sheet, &cover.risks)?;
        cover.more_risks.iter().try_for_each(|more| sheet.paragraph(more))?;
    }
    sheet.heading("What it rests on")?;
    list(&mut sheet, &cover.basis)?;
    Ok(sheet)
}

fn plain_section(section: &Section) -> Result<Sheet, XlsxError> {
    let mut sheet = Sheet::new(&sentence(section.id))?;
    let mut widths = vec![34.0, 12.0];
    for table in section.blocks.iter().filter_map(|block| block.table.as_ref()) {
        widths.resize(widths.len().max(table.columns.len()), 14.0);
        for (column, cell) in table.rows.iter().flat_map(|row| row.cells.iter().enumerate()) {
            let longest = flatten(cell).lines().map(str::len).max().unwrap_or(0) as f64;
            let most = if table.columns.len() > 3 { 40.0 } else { 90.0 };
            widths[column] = f64::max(widths[column], (longest + 3.0).min(most));
        }
    }
    if section.blocks.iter().all(|block| block.table.is_none()) {
        widths[1] = 90.0;
    }
    sheet.widths(&widths)?;
    sheet.title(section.title)?;
    sheet.paragraph(&section.lead)?;
    for block in section.blocks.iter().filter(|block| block.table.is_some() || !block.items.is_empty()) {
        match &block.heading {
            Some(heading) => sheet.heading(heading)?,
            None => sheet.row += 1,
        }
        if let Some(table) = &block.table {
            sheet.header(table.columns.iter().map(|column| (column.text.as_str(), column.is_number)))?;
            for row in &table.rows {
                let texts: Vec<String> = row.cells.iter().map(flatten).collect();
                sheet.cells(
                    texts.iter().zip(&row.cells).map(|(text, cell)| (text.as_str(), cell.is_number)),
                )?;
            }
        }
        list(&mut sheet, &block.items)?;
    }
    Ok(sheet)
}

pub fn sources(cited: &[Reference], credit: Option<&str>) -> Result<Sheet, XlsxError> {
    let mut sheet = Sheet::new("Sources")?;
    sheet.widths(&[7.0, 30.0, 56.0, 26.0, 13.0, 70.0])?;
    sheet.title("Sources")?;
    sheet.header(["No.", "Publisher", "Title", "Kind", "Date", "Link"].map(|heading| (heading, false)))?;
    for source in cited {
        if let Some(link) = source.link.as_deref().filter(|link| link.len() <= LONGEST_LINK) {
            sheet.sheet.write_url(sheet.row, 5, link)?;
        }
        let (number, title) = (source.number.to_string(), source.title.as_deref().unwrap_or_default());
        sheet.cells(
            [&*number, &source.publisher, title, &source.kind, &source.date].map(|text| (text, false)),
        )?;
    }
    if let Some(credit) = credit {
        sheet.paragraph(credit)?;
    }
    Ok(sheet)
}
