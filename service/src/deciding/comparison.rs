//! Real usage beside a forecast's plan, as the table that the command and the page both show.

use sanderling_advisor::dollars;
use sanderling_catalog::{list, units::grouped};
use sanderling_decisions::{Comparison, MonthCompared, Totals};
use serde::Serialize;

#[derive(Serialize)]
pub struct ComparisonTable<'a> {
    pub title: String,
    /// Those after the first two are over figures.
    pub headings: [&'static str; 6],
    pub rows: Vec<[String; 6]>,
    pub notes: Vec<&'a str>,
}

impl<'a> ComparisonTable<'a> {
    pub fn of(comparison: &'a Comparison) -> Self {
        let Comparison { source, name, workloads, whole_account, months, notes, .. } = comparison;
        let source = source.as_ref().map(|source| format!(", from {source}")).unwrap_or_default();
        let cost = if *whole_account { "List cost" } else { "Metered cost" };
        let pace = "A partial month is scaled to a whole one at its pace, all but its peak.";
        let pace = months.iter().any(|month| month.partial).then_some(pace);
        Self {
            title: format!("Actual / planned, for {} at {name}{source}", list(workloads, "and")),
            headings: ["Month", "Data", "Sessions", "Hours", "Peak", cost],
            rows: months.iter().map(row).collect(),
            notes: pace.into_iter().chain(notes.iter().map(String::as_str)).collect(),
        }
    }
}

fn row(month: &MonthCompared) -> [String; 6] {
    let pair = |figure: fn(Totals) -> Option<String>| {
        let [actual, planned] = [month.pace, Some(month.planned)]
            .map(|totals| totals.and_then(figure).unwrap_or_else(|| "?".to_owned()));
        format!("{actual} / {planned}")
    };
    let data = match month.pace {
        None => "none".to_owned(),
        Some(_) if month.partial => format!("{} d, at pace", month.days),
        Some(_) => "whole".to_owned(),
    };
    [
        month.month.to_string(),
        data,
        pair(|totals| Some(grouped(totals.sessions))),
        pair(|totals| Some(grouped(totals.hours.round()))),
        pair(|totals| Some(grouped(totals.peak))),
        pair(|totals| totals.cost.map(dollars)),
    ]
}
