//! The sheets with no formulas, which hold the advisor's own words.

use sanderling_advisor::forecasts::Forecast;

use super::{LiveOption, Written};
use crate::{text::sentence, workbook::sheet::Sheet};

fn begin(name: &str, widths: &[f64]) -> Written<Sheet> {
    let mut sheet = Sheet::new(name)?;
    sheet.widths(widths)?;
    sheet.title(name)?;
    sheet.paragraph("As forecast: nothing on this sheet follows the inputs.")?;
    Ok(sheet)
}

/// Writes nothing if there are no paragraphs.
fn section(sheet: &mut Sheet, heading: &str, paragraphs: impl IntoIterator<Item: AsRef<str>>) -> Written<()> {
    let mut paragraphs = paragraphs.into_iter().peekable();
    if paragraphs.peek().is_some() {
        sheet.heading(heading)?;
    }
    paragraphs.try_for_each(|text| sheet.paragraph(text.as_ref()))
}

pub fn decision(forecast: &Forecast) -> Written<Sheet> {
    let mut sheet = begin("Decision", &[44.0, 14.0, 20.0, 20.0, 20.0, 56.0])?;
    section(&mut sheet, "The answer", [&forecast.headline].into_iter().chain(&forecast.reasons))?;
    for offer in &forecast.offers {
        let terms = format!("{}: {}.", offer.name, offer.terms);
        section(&mut sheet, &format!("Offer {}", offer.id), [&terms, &offer.text])?;
    }
    section(
        &mut sheet,
        "Whether it holds",
        [&forecast.confidence].into_iter().filter(|text| !text.is_empty()),
    )?;
    section(&mut sheet, "To get in writing", &forecast.confirm)?;
    let is_figure = [false, false, true, true, true, false];
    if !forecast.options.is_empty() {
        sheet.heading("Every option")?;
        let headings = ["Option", "Requirements", "Total", "Slower growth", "Faster growth", "Why not"];
        sheet.header(headings.into_iter().zip(is_figure))?;
    }
    for (position, option) in forecast.options.iter().enumerate() {
        let cells = [
            LiveOption { position, option }.title(),
            sentence(option.fit.label()),
            option.figure().shown(),
            option.slower.shown(),
            option.faster.shown(),
            option.why_not.clone().unwrap_or_default(),
        ];
        sheet.cells(cells.iter().map(String::as_str).zip(is_figure))?;
    }
    Ok(sheet)
}

pub fn events(options: &[LiveOption]) -> Written<Sheet> {
    let mut sheet = begin("Events", &[12.0, 26.0, 30.0, 80.0])?;
    for live in options {
        sheet.heading(&live.title())?;
        sheet.header(["Month", "Offering", "Plan", "What happens"].map(|heading| (heading, false)))?;
        for account in &live.option.accounts {
            for event in &account.events {
                let (month, plan) = (event.month.short_name(), event.plan.as_deref().unwrap_or_default());
                sheet.cells([&*month, &account.name, plan, &event.text].map(|text| (text, false)))?;
            }
        }
    }
    Ok(sheet)
}

pub fn assumptions(forecast: &Forecast) -> Written<Sheet> {
    let mut sheet = begin("Assumptions", &[34.0, 90.0])?;
    section(&mut sheet, "What every figure rests on", &forecast.notes)?;
    for workload in &forecast.workloads {
        section(&mut sheet, &workload.name, [sentence(&workload.summary)])?;
        if !workload.requirements.is_empty() {
            sheet.paragraph(&format!("Required: {}.", workload.requirements.join("; ")))?;
        }
        if !workload.assumptions.is_empty() {
            sheet.header([("Not stated", false), ("Assumed", false)])?;
        }
        for assumption in &workload.assumptions {
            let cells = [sentence(&assumption.label()), sentence(&assumption.value)];
            sheet.cells(cells.iter().map(|text| (text.as_str(), false)))?;
        }
    }
    Ok(sheet)
}
