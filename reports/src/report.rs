use chrono::NaiveDate;
use sanderling_advisor::{Answer, Knowledge, Query, Quote, Trace, estimate, recommend};
use sanderling_catalog::{document::Problem, list};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Error, Format, Templates,
    flat::Flat,
    sections::{Kind, Writer},
    text::sentence,
    view::{Cover, Reference, Section},
    workbook::{self, LiveBill},
};

/// Everything that a report says, in no particular format.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Report {
    pub(crate) kind: &'static str,
    pub(crate) title: String,
    pub(crate) workload: String,
    pub(crate) headline: String,
    pub(crate) as_of: String,
    pub(crate) catalog: String,
    pub(crate) version: &'static str,
    pub(crate) cover: Cover,
    pub(crate) sections: Vec<Section>,
    pub(crate) sources: Vec<Reference>,
    /// What the licences of its sources ask to have said.
    pub credit: Option<String>,
    pub(crate) day: NaiveDate,
    #[serde(skip)]
    pub(crate) bills: Vec<LiveBill>,
    #[serde(skip)]
    flat: Flat,
}

impl Report {
    /// Answers the query, and reports on the answer.
    pub fn new(knowledge: Knowledge<'_>, query: &Query, trace: Option<&Trace>) -> Result<Self, Problem> {
        let answer = recommend(knowledge, query, trace)?;
        Ok(Self::write(Writer::new(Kind::Report, &answer, Some(knowledge), &[])))
    }

    /// Reports on a saved answer alone. It has no break-even curves, and only the facts that the query asked about.
    pub fn of_answer(answer: &Answer) -> Self {
        Self::write(Writer::new(Kind::Report, answer, None, &[]))
    }

    /// Compares the offerings that the query includes, or else the whole market.
    ///
    /// Beyond a report, it sets their facts side by side and prices those that are ruled out.
    pub fn comparison(
        knowledge: Knowledge<'_>,
        query: &Query,
        trace: Option<&Trace>,
    ) -> Result<Self, Problem> {
        let answer = recommend(knowledge, query, trace)?;
        let mut quotes: Vec<Quote> = estimate(knowledge, query, trace)?.bills;
        quotes.retain(|quote| {
            // Across the market, a bill for work that an offering cannot do would only mislead.
            let is_telling = !query.include.is_empty() || (quote.fits && quote.bill.total.is_some());
            is_telling
                && quote.bill.month == answer.load.month
                && answer.ranked.iter().all(|ranked| ranked.offering != quote.bill.offering)
        });
        let report = Self::write(Writer::new(Kind::Comparison, &answer, Some(knowledge), &quotes));
        Ok(match answer.catalog.overlays.as_slice() {
            [] => report,
            overlays => report.with_notice(format!(
                "This was made with your own prices and facts, from your overlay ({}). Each is marked where it is used.",
                list(overlays, "and")
            )),
        })
    }

    /// Adds a sentence to the top of page one, such as what was decided and when.
    pub fn with_notice(mut self, notice: impl Into<String>) -> Self {
        self.cover.notices.push(notice.into());
        self
    }

    /// The same report always gives the same bytes.
    pub fn render(&self, format: Format, templates: &Templates) -> Result<Vec<u8>, Error> {
        Ok(match format {
            Format::Html => templates.html("report", self)?.into_bytes(),
            Format::Markdown => templates.markdown("report", self)?.into_bytes(),
            Format::Xlsx => workbook::write(self).map_err(Error::write)?,
            Format::Csv => self.flat.to_csv().map_err(Error::write)?,
            Format::Json => (serde_json::to_string_pretty(self).map_err(Error::write)? + "\n").into_bytes(),
        })
    }

    fn write(mut writer: Writer<'_>) -> Self {
        let answer = writer.answer;
        let names: Vec<&str> = writer.entries().iter().map(|entry| entry.name).collect();
        let (kind, untitled) = match writer.kind {
            Kind::Report => ("Sandbox provider report", "Which sandbox provider to use".to_owned()),
            Kind::Comparison => (
                "Sandbox provider comparison",
                match names.len() {
                    _ if answer.query.include.is_empty() => "The sandbox market".to_owned(),
                    1..=4 => list(&names, "and"),
                    count => format!("{count} offerings compared"),
                },
            ),
        };
        let (cover, sections, bills) = (writer.cover(), writer.sections(), writer.live_bills());
        Self {
            kind,
            title: answer.query.title.clone().filter(|title| !title.trim().is_empty()).unwrap_or(untitled),
            workload: sentence(&answer.load.summary),
            headline: answer.headline.clone(),
            as_of: answer.as_of.format("%-d %B %Y").to_string(),
            catalog: answer.catalog.label(),
            day: answer.as_of,
            version: env!("CARGO_PKG_VERSION"),
            cover,
            sections,
            bills,
            flat: writer.flat(),
            credit: writer.credit(),
            sources: writer.sources.cited,
        }
    }
}
