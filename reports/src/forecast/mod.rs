//! A forecast as a document: a memo to sign, and then the evidence.

pub(crate) mod budget;
mod choices;
mod evidence;
mod fit;
mod memo;
mod months;
mod words;
mod workbook;

use sanderling_advisor::forecasts::Forecast;
use schemars::JsonSchema;
use serde::Serialize;

use self::memo::Approval;
use crate::{
    Error, Format, Templates,
    label::label,
    sources::Sources,
    view::{Cell, Reference, Section},
};

const WIDEST_TITLE: usize = 90;

/// Everything that a forecast's report or page says, in no particular format.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ForecastReport<'a> {
    kind: &'static str,
    pub title: String,
    /// `January to December 2027`.
    period: String,
    headline: String,
    /// It is too long for large type.
    is_headline_long: bool,
    is_advice: bool,
    /// What the reader must know before any figure.
    warnings: Vec<Cell>,
    figures: Vec<KeyFigure>,
    /// The memo's sections, from the reasons to what it rests on. They have no numbers.
    memo: Vec<Section>,
    /// The id of the section of the memo that must open page two, if any.
    overleaf: Option<&'static str>,
    approval: Approval,
    /// The appendix.
    sections: Vec<Section>,
    sources: Vec<Reference>,
    credit: Option<String>,
    as_of: String,
    catalog: String,
    version: &'static str,
    /// They are the first of the warnings too.
    #[serde(skip)]
    notices: Vec<String>,
    #[serde(skip)]
    forecast: &'a Forecast,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "ReportKeyFigure")]
struct KeyFigure {
    label: &'static str,
    amount: String,
}

impl<'a> ForecastReport<'a> {
    pub fn new(forecast: &'a Forecast) -> Self {
        Self::with_notices(forecast, Vec::from_iter(memo::private_notice(forecast)))
    }

    /// The notices stand under the headline, as they do in an answer's report. They take the place of the one
    /// on private terms, since a saved decision has its own.
    pub fn with_notices(forecast: &'a Forecast, notices: Vec<String>) -> Self {
        let title = forecast.title.as_deref().filter(|title| !title.trim().is_empty());
        let (title, headline) =
            (label(title.unwrap_or("Sandbox budget"), WIDEST_TITLE), words::prose(&forecast.headline));
        let warnings = notices.iter().cloned().map(Cell::verbatim).chain(memo::warnings(forecast));
        let (warnings, figures) = (Vec::from_iter(warnings), memo::figures(forecast));
        let (approval, [front, back]) = (memo::approval(forecast), memo::parts(forecast));
        let opening = fit::opening_height(&title, &headline, &warnings, &figures);
        let closing = fit::approval_height(&approval.statement, approval.signers.len());
        let fitted = fit::fit(front, back, opening, closing);

        let mut sources = Sources::new(&forecast.sources, None);
        let sections = evidence::sections(forecast, fitted.continued, &mut sources);
        // Those of the other options, which no bill or check cites.
        sources.cite(forecast.sources.iter().map(|source| &source.id));
        Self {
            kind: "Budget memo",
            title,
            period: words::span(forecast.start, forecast.end),
            is_headline_long: fit::is_long(&headline),
            headline,
            is_advice: forecast.is_advice,
            warnings,
            figures,
            memo: fitted.memo,
            // With no option there is no budget, and too little for two pages.
            overleaf: fitted.overleaf.filter(|_| !forecast.options.is_empty()),
            approval,
            sections,
            credit: sources.credit([].into_iter()),
            sources: sources.cited,
            as_of: forecast.as_of.format("%-d %B %Y").to_string(),
            catalog: forecast.catalog.label(),
            version: env!("CARGO_PKG_VERSION"),
            notices,
            forecast,
        }
    }

    /// The same forecast always gives the same bytes. [`Format::Json`] is what templates are given.
    pub fn render(&self, format: Format, templates: &Templates) -> Result<Vec<u8>, Error> {
        Ok(match format {
            Format::Html => self.html(templates)?.into_bytes(),
            Format::Markdown => self.markdown(templates)?.into_bytes(),
            Format::Xlsx => workbook::write(self.forecast, &self.notices).map_err(Error::write)?,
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
