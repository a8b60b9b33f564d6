//! A forecast as a document: a memo to sign, and then the evidence.

mod months;
mod workbook;

use sanderling_advisor::forecasts::Forecast;
use serde::Serialize;

use crate::{
    Error, Format, Templates,
    label::{label, prose},
    sources::Sources,
    view::{Block, Cell, Reference, Section},
};

const WIDEST_TITLE: usize = 90;

/// Everything that a forecast's report or page says, in no particular format.
#[derive(Clone, Debug, Serialize)]
pub struct ForecastReport<'a> {
    kind: &'static str,
    pub title: String,
    /// `January to December 2027`.
    period: String,
    headline: String,
    is_advice: bool,
    /// What the reader must know before any figure.
    warnings: Vec<Cell>,
    figures: Vec<KeyFigure>,
    /// The memo's sections, from the reasons to what it rests on. They have no numbers.
    memo: Vec<Section>,
    /// The appendix.
    sections: Vec<Section>,
    sources: Vec<Reference>,
    credit: Option<String>,
    as_of: String,
    catalog: String,
    version: &'static str,
    #[serde(skip)]
    forecast: &'a Forecast,
}

#[derive(Clone, Debug, Serialize)]
struct KeyFigure {
    label: &'static str,
    amount: String,
}

impl<'a> ForecastReport<'a> {
    pub fn new(forecast: &'a Forecast) -> Self {
        let mut sources = Sources::new(&forecast.sources, None);
        sources.cite(forecast.sources.iter().map(|source| &source.id));
        let listed = |id, title, texts: &[String]| {
            Section::new(id, title, "", vec![Block::list(texts.iter().map(|text| Cell::new(prose(text))))])
        };
        let mut memo = vec![
            listed("why", "Why", &forecast.reasons),
            listed("confirm", "What to get in writing", &forecast.confirm),
            listed("basis", "What it rests on", &forecast.notes),
        ];
        memo.retain(|section| !section.blocks.is_empty());
        let cost = forecast.options.first().map(|first| first.figure().shown());
        let title = forecast.title.as_deref().filter(|title| !title.trim().is_empty());
        Self {
            kind: "Sandbox budget memo",
            title: label(title.unwrap_or("Sandbox budget"), WIDEST_TITLE),
            period: format!("{} to {}", forecast.start.name(), forecast.end.name()),
            headline: prose(&forecast.headline),
            is_advice: forecast.is_advice,
            warnings: Vec::new(),
            figures: Vec::from_iter(cost.map(|amount| KeyFigure { label: "Cost", amount })),
            memo,
            sections: Vec::new(),
            credit: sources.credit([].into_iter()),
            sources: sources.cited,
            as_of: forecast.as_of.format("%-d %B %Y").to_string(),
            catalog: format!("{} ({})", forecast.catalog.version, forecast.catalog.short_digest()),
            version: env!("CARGO_PKG_VERSION"),
            forecast,
        }
    }

    /// The same forecast always gives the same bytes. [`Format::Json`] is what templates are given.
    pub fn render(&self, format: Format, templates: &Templates) -> Result<Vec<u8>, Error> {
        Ok(match format {
            Format::Html => self.html(templates)?.into_bytes(),
            Format::Markdown => self.markdown(templates)?.into_bytes(),
            Format::Xlsx => workbook::write(self.forecast).map_err(Error::write)?,
            Format::Csv => months::csv(self.forecast, self.credit.as_deref()).map_err(Error::write)?,
            Format::Json => (serde_json::to_string_pretty(self).map_err(Error::write)? + "\n").into_bytes(),
        })
    }

    pub fn html(&self, templates: &Templates) -> Result<String, Error> {
        Ok(templates.html("forecast", self)?)
    }

    pub fn markdown(&self, templates: &Templates) -> Result<String, Error> {
        Ok(templates.markdown("forecast", self)?)
    }
}
