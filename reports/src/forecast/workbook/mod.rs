//! A forecast as a workbook, in which volumes, growth, offers and the cost of moving are live.
//!
//! Figures flow one way: `inputs`, `volumes`, `invoices` (with `offer`), `months`, and then `budget`, which shares the
//! first sheet with the inputs. Where a formula does not give the forecast's own figure, a fixed line holds the
//! remainder.

mod budget;
mod grid;
mod inputs;
mod invoices;
mod months;
mod offer;
mod plain;
mod volumes;

use rust_xlsxwriter::XlsxError;
use sanderling_advisor::forecasts::{Forecast, ForecastOption};

use self::{budget::Budget, inputs::Inputs};
use crate::{
    sources::Sources,
    workbook::{save, sources},
};

type Written<T> = Result<T, XlsxError>;

/// An option whose accounts are given month by month, so that it can be worked out again.
#[derive(Clone, Copy)]
struct LiveOption<'a> {
    /// Among all the forecast's options.
    position: usize,
    option: &'a ForecastOption,
}

impl<'a> LiveOption<'a> {
    fn all(forecast: &'a Forecast) -> Vec<Self> {
        let all = forecast.options.iter().enumerate().map(|(position, option)| Self { position, option });
        all.filter(|live| live.option.accounts.iter().all(|account| !account.months.is_empty())).collect()
    }

    fn title(self) -> String {
        format!("{}. {}", self.position + 1, self.option.label)
    }
}

pub fn write(forecast: &Forecast, notices: &[String]) -> Written<Vec<u8>> {
    let options = LiveOption::all(forecast);
    let mut budget = Budget::begin(forecast, &options, notices)?;
    let inputs = Inputs::write(&mut budget.sheet, forecast, &options)?;
    let (volumes_sheet, volumes) = volumes::write(forecast, &inputs)?;
    let (invoices_sheet, invoices) = invoices::write(forecast, &options, &inputs, &volumes)?;
    let (months_sheet, costs) = months::write(forecast, &options, &inputs, &invoices)?;

    let mut cited = Sources::new(&forecast.sources, None);
    cited.cite(forecast.sources.iter().map(|source| &source.id));
    let sheets = [
        budget.finish(&inputs, &volumes, &costs)?,
        months_sheet,
        volumes_sheet,
        invoices_sheet,
        plain::decision(forecast)?,
        plain::events(&options)?,
        plain::assumptions(forecast)?,
        sources(&cited.cited, cited.credit([].into_iter()).as_deref())?,
    ];
    save(sheets, forecast.as_of)
}
