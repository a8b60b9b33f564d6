//! Each workload's volume and peak, month by month.

use rust_xlsxwriter::{ConditionalFormatCell, ConditionalFormatCellRule};
use sanderling_advisor::forecasts::{Forecast, WorkloadForecast};

use super::{
    Written,
    grid::{COUNT, Grid, Look, Row, TOTAL, column},
    inputs::{Driver, Inputs, Kind, Unit},
};
use crate::workbook::{
    expr::Expr,
    sheet::{Sheet, warning},
};

const LEAD: &str = "Use and peaks follow each workload's volume in proportion. A month in which the forecast has no \
                    volume has no price, so it cannot be changed here.";

pub struct Volumes {
    /// For each workload, its live volume over that of the forecast.
    pub ratios: Vec<Row>,
    /// Above zero while any month's peak is above the planned one.
    pub above_plan: Expr,
    /// Above zero once a listed volume has been changed.
    pub changed: Expr,
}

pub fn write(forecast: &Forecast, inputs: &Inputs) -> Written<(Sheet, Volumes)> {
    let mut grid = Grid::new("Volumes", LEAD, forecast)?;
    let (mut ratios, mut above_plan, mut changed) = (Vec::new(), Vec::new(), Vec::new());
    for (workload, inputs) in forecast.workloads.iter().zip(&inputs.workloads) {
        let unit = Unit::of(workload);
        let look = if unit == Unit::Sessions { Look::flow(COUNT) } else { Look::level(COUNT) };
        grid.sheet.heading(&workload.name)?;
        let label = format!("As forecast, {}", unit.name());
        let planned = grid.figures(&label, look, |month| workload.months[month].sessions as f64)?;
        let label = format!("Live, {}", unit.name());
        let live = match workload.growth {
            Some(_) => grown(&mut grid, &label, look, &inputs.drivers, &planned)?,
            None => {
                let live = listed(&mut grid, &label, &planned)?;
                let difference = |month| (live.at(month) - planned.at(month)).abs();
                changed.push(grid.formulas("Changed by, up or down", Look::flow(COUNT), difference)?.total());
                live
            }
        };
        let ratio = grid.some_formulas("Live over forecast", Look::level("0.0%"), |month, _| {
            (planned.at(month).value > 0.0).then(|| live.at(month) / planned.at(month))
        })?;
        above_plan.push(peaks(&mut grid, workload, [&planned, &live, &ratio])?);
        ratios.push(ratio);
    }
    let (above_plan, changed) = (above_plan.into_iter().sum(), changed.into_iter().sum());
    Ok((grid.sheet, Volumes { ratios, above_plan, changed }))
}

fn listed(grid: &mut Grid, label: &str, planned: &Row) -> Written<Row> {
    grid.row(label, Look::flow(COUNT).strong(), |sheet, month, _, _| match planned.at(month).value {
        0.0 => Ok(0.0),
        sessions => Ok(Kind::Volume.write(sheet, column(month), sessions)?.value),
    })
}

/// Growth compounds before rounding, so that a small workload still grows.
fn grown(grid: &mut Grid, label: &str, look: Look, drivers: &[Driver], planned: &Row) -> Written<Row> {
    let exact =
        grid.some_formulas("With growth, before rounding", Look::level("#,##0.00"), |month, earlier| {
            match drivers[month].clone() {
                Driver::None => None,
                Driver::Stated(volume) => Some(volume),
                Driver::Growth(rate) => Some(earlier.at(month.checked_sub(1)?) * (Expr::whole(1) + rate)),
            }
        })?;
    grid.reconciled(label, look.strong(), |month| {
        let runs = !matches!(drivers[month], Driver::None);
        runs.then(|| (exact.at(month).round(0), planned.at(month).value))
    })
}

/// Gives the number of months whose peak is above the planned one.
fn peaks(grid: &mut Grid, workload: &WorkloadForecast, [planned, live, ratio]: [&Row; 3]) -> Written<Expr> {
    let look = Look::level(COUNT);
    let peak = grid.figures("Peak as forecast", look, |month| workload.months[month].peak as f64)?;
    grid.formulas("Peak, live", look, |month| (peak.at(month) * ratio.at(month)).round_up())?;
    let label = "Months whose peak is above the planned one";
    let above = grid.formulas(label, Look::flow(COUNT), |month| {
        live.at(month).if_above(planned.at(month), Expr::whole(1), Expr::whole(0))
    })?;
    let red = ConditionalFormatCell::new()
        .set_rule(ConditionalFormatCellRule::GreaterThan(0))
        .set_format(warning());
    grid.sheet.sheet.add_conditional_format(above.row, TOTAL, above.row, column(grid.months - 1), &red)?;
    Ok(above.total())
}
