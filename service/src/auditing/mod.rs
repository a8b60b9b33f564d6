//! `audit` and its route. Its page is in `pages`, and its text for a terminal in `text`.

mod cli;
mod request;
mod routes;

pub use cli::{Args, run};
pub use request::{AuditRequest, Files};
pub use routes::router;
use sanderling_advisor::{Audit, Invoice};
use sanderling_catalog::document::Problem;
use sanderling_reports::{AuditReport, Error, Format, Templates};
use sanderling_usage::Options;

use crate::{documents::Document, text};

impl Document for Audit {
    const WHAT: &str = "an audit";
    const REPORTS: &[Format] = &[Format::Html, Format::Markdown];

    fn stem(&self) -> String {
        format!("audit-{}", self.month)
    }

    fn text(&self, verbose: bool) -> String {
        text::audit(self, verbose)
    }

    fn report(&self, format: Format, templates: &Templates) -> Result<Vec<u8>, Error> {
        let report = AuditReport::new(self);
        let text = if format == Format::Html { report.html(templates) } else { report.markdown(templates) };
        text.map(String::into_bytes)
    }
}

/// An invoice seldom comes from where the trace does, so the trace's order of dates and decimal mark apply only if
/// it cannot be read without them.
fn read_invoice(bytes: &[u8], of_trace: &Options) -> Result<Invoice, Problem> {
    let alone = Options { limits: of_trace.limits, ..Options::default() };
    match sanderling_usage::read_invoice(bytes, &alone) {
        Err(_) if of_trace.dates.is_some() || of_trace.decimal.is_some() => sanderling_usage::read_invoice(
            bytes,
            &Options { dates: of_trace.dates, decimal: of_trace.decimal, ..alone },
        ),
        read => read,
    }
}

/// Whether this was meant as an amount and not as a file's name, even if it is a wrong one such as `€300`.
fn is_amount(typed: &str) -> bool {
    const UNITS: [&str; 7] = ["usd", "us$", "dollars", "eur", "gbp", "k", "m"];
    let figure = UNITS.iter().fold(typed.to_lowercase(), |text, unit| text.replace(unit, ""));
    figure.contains(|c: char| c.is_ascii_digit()) && !figure.contains(|c: char| c.is_alphabetic() || c == '/')
}
