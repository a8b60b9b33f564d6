//! A forecast as a workbook.

use rust_xlsxwriter::XlsxError;
use sanderling_advisor::forecasts::Forecast;

pub fn write(_: &Forecast) -> Result<Vec<u8>, XlsxError> {
    Err(XlsxError::ParameterError("a forecast has no workbook yet".to_owned()))
}
