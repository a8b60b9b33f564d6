//! The CSV: one row for each month of the first option.

use sanderling_advisor::forecasts::Forecast;
use sanderling_catalog::units::Usd;

use super::words::{is_lower_bound, staying};
use crate::flat::{defuse, to_csv};

const OF_THE_OPTION: [&str; 9] = [
    "option",
    "is_advice",
    "usage_usd",
    "fees_usd",
    "offers_usd",
    "own_costs_usd",
    "moving_usd",
    "amount_usd",
    "is_lower_bound",
];

/// Only text is defused, so that a discount stays a negative number.
pub fn csv(forecast: &Forecast, credit: Option<&str>) -> Result<Vec<u8>, csv::Error> {
    let of_workloads = forecast.workloads.iter().flat_map(|workload| {
        ["sessions", "hours", "peak"].map(|what| defuse(&format!("{what}.{}", workload.name)))
    });
    let fixed = [&["month", "quarter"][..], &OF_THE_OPTION, &["stay_usd", "stay_is_lower_bound"]].concat();
    let headings = fixed.into_iter().map(str::to_owned).chain(of_workloads).chain(["credit".to_owned()]);

    let cents = |amount: Usd| amount.to_cents().to_string();
    let staying = staying(forecast);
    let row = |index: usize| {
        let month = forecast.start.plus(index);
        let first = forecast.options.first().and_then(|first| {
            let month = first.months.get(index)?;
            let parts = month.breakdown;
            Some([
                defuse(&first.label),
                forecast.is_advice.to_string(),
                cents(parts.usage),
                cents(parts.fees),
                cents(parts.offers),
                cents(parts.own_costs),
                cents(parts.moving),
                cents(month.amount),
                is_lower_bound(month).to_string(),
            ])
        });
        let stay = (staying.and_then(|staying| staying.months.get(index)))
            .map(|month| [cents(month.amount), is_lower_bound(month).to_string()]);
        let mut row = vec![month.to_string(), month.quarter()];
        row.extend(first.unwrap_or_default());
        row.extend(stay.unwrap_or_default());
        for workload in &forecast.workloads {
            let volume = workload.months.get(index).map(|volume| {
                let hours = volume.hours.round_dp(2).normalize();
                [volume.sessions.to_string(), hours.to_string(), volume.peak.to_string()]
            });
            row.extend(volume.unwrap_or_default());
        }
        row.push(defuse(credit.unwrap_or_default()));
        row
    };
    let rows = (0..=forecast.end.since(forecast.start).unwrap_or_default()).map(row);
    to_csv([Vec::from_iter(headings)].into_iter().chain(rows))
}
