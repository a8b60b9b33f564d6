//! What each option costs by month and quarter, and what it saves.

use std::ops::Range;

use sanderling_advisor::forecasts::{Breakdown, Forecast, ForecastOption, Quarter, WorkloadForecast};
use sanderling_catalog::units::Usd;

use super::{
    LiveOption, Written,
    grid::{Grid, Look, Row, TOTAL, column, cost, remainder, remainder_label},
    inputs::{Inputs, moves},
    invoices::Invoices,
    offer::Settled,
};
use crate::workbook::{
    expr::Expr,
    sheet::{MONEY, Sheet, number},
};

const LEAD: &str = "What each option costs, from the Invoices sheet. Offers are what discounts and credit take off, and \
                    what prepayments and shortfalls add.";
pub const PARTS: [&str; 5] = ["Use", "Fees", "Offers", "Own costs (fixed)", "Moving"];

pub struct Costs<'a> {
    pub live: LiveOption<'a>,
    /// As in `PARTS`.
    pub parts: [Row; 5],
    pub total: Row,
    pub offers: Vec<OfferCosts>,
}

pub struct OfferCosts {
    pub id: String,
    /// Against the same assignment with no offer.
    pub saving: Expr,
    pub shortfall: Expr,
    pub expired: Expr,
}

pub fn write<'a>(
    forecast: &Forecast,
    options: &[LiveOption<'a>],
    inputs: &Inputs,
    invoices: &[Vec<Invoices>],
) -> Written<(Sheet, Vec<Costs<'a>>)> {
    let mut grid = Grid::new("Months", LEAD, forecast)?;
    let mut all = Vec::new();
    for (&live, accounts) in options.iter().zip(invoices) {
        grid.sheet.heading(&live.title())?;
        let parts = parts(&mut grid, forecast, live.option, inputs, accounts)?;
        let total = totals(&mut grid, live.option, &parts)?;
        let taken = accounts.iter().filter_map(|account| Some((&account.list, account.offer.as_ref()?)));
        let offers = taken.map(|(list, offer)| offer_costs(&mut grid.sheet, forecast, live, list, offer));
        all.push(Costs { live, parts, total, offers: offers.collect::<Written<_>>()? });
    }
    Ok((grid.sheet, all))
}

/// Each quarter, with the positions of its months.
pub fn quarters(option: &ForecastOption) -> impl Iterator<Item = (&Quarter, Range<usize>)> {
    option.quarters.iter().scan(0, |end, quarter| {
        *end += quarter.months;
        Some((quarter, *end - quarter.months..*end))
    })
}

/// The option that this one's saving is measured from.
pub fn staying<'c, 'a>(
    forecast: &Forecast,
    option: &ForecastOption,
    all: &'c [Costs<'a>],
) -> Option<&'c Costs<'a>> {
    option.saving.and(crate::forecast::words::saved_against(forecast))?;
    all.iter().find(|costs| Some(costs.live.position) == forecast.as_today)
}

fn parts(
    grid: &mut Grid,
    forecast: &Forecast,
    option: &ForecastOption,
    inputs: &Inputs,
    accounts: &[Invoices],
) -> Written<[Row; 5]> {
    let [usage, fees, offers, own_costs, moving] = PARTS;
    let figure = |month: usize, part: fn(&Breakdown) -> Usd| part(&option.months[month].breakdown).0.as_f64();
    let of_accounts =
        |term: &dyn Fn(&Invoices) -> Option<Expr>| accounts.iter().filter_map(term).sum::<Expr>();
    let usage = grid.reconciled(usage, Look::MONEY, |month| {
        let sum = of_accounts(&|account| Some(account.usage.at(month).round(2)));
        Some((sum, figure(month, |parts| parts.usage)))
    })?;
    let fees = grid.reconciled(fees, Look::MONEY, |month| {
        let sum = of_accounts(&|account| Some(account.list.at(month))) - usage.at(month);
        Some((sum, figure(month, |parts| parts.fees)))
    })?;
    let offers = grid.reconciled(offers, Look::MONEY, |month| {
        let sum =
            of_accounts(&|account| Some(account.offer.as_ref()?.paid.at(month) - account.list.at(month)));
        Some((sum, figure(month, |parts| parts.offers)))
    })?;
    let own_costs = grid.figures(own_costs, Look::MONEY, |month| figure(month, |parts| parts.own_costs))?;
    let moving = grid.reconciled(moving, Look::MONEY, |month| {
        let movers = forecast.workloads.iter().zip(&inputs.workloads).filter(|(workload, _)| {
            moves(workload, option) && month_of_move(workload, option) == Some(month)
        });
        let sum = movers.filter_map(|(_, inputs)| inputs.moving_cost.clone()).sum();
        Some((sum, figure(month, |parts| parts.moving)))
    })?;
    Ok([usage, fees, offers, own_costs, moving])
}

/// It is the workload's first month, which is before its first work if its listed volumes begin with zero.
fn month_of_move(workload: &WorkloadForecast, option: &ForecastOption) -> Option<usize> {
    let first_work = workload.months.iter().position(|volume| !volume.hours.is_zero())?;
    let cost = workload.moving_cost.unwrap_or_default();
    option.months[..=first_work].iter().rposition(|month| month.breakdown.moving >= cost)
}

fn totals(grid: &mut Grid, option: &ForecastOption, parts: &[Row]) -> Written<Row> {
    let lower_bounds = Vec::from_iter(option.months.iter().map(|month| month.total.is_none()));
    let look = Look::MONEY.at_least(&lower_bounds);
    let total = grid.reconciled("Total", look.strong(), |month| {
        Some((parts.iter().map(|part| part.at(month)).sum(), option.months[month].amount.0.as_f64()))
    })?;
    for (quarter, months) in quarters(option) {
        let format = number(cost(quarter.total.is_none()));
        grid.sheet.formula(column(months.end - 1), &total.over(months), &format)?;
    }
    grid.sheet.texts([(0, "Quarter, in its last month", false)])?;
    grid.figures("Total as forecast", look, |month| option.months[month].amount.0.as_f64())?;
    Ok(total)
}

fn offer_costs(
    sheet: &mut Sheet,
    forecast: &Forecast,
    live: LiveOption,
    list: &Row,
    offer: &Settled,
) -> Written<OfferCosts> {
    let label = format!("Offer {}: saving against no offer", offer.id);
    let mut saving = list.total() - offer.paid.total();
    // With no offer the forecast may take other plans, and so have another figure.
    let verdict = forecast.offers.iter().find(|one| one.id == offer.id && one.option == Some(live.position));
    let rest = verdict.and_then(|verdict| verdict.saving).map(|figure| remainder(figure.0.as_f64(), &saving));
    if let Some(rest) = rest.filter(|&rest| rest != 0.0) {
        saving = saving + sheet.figure(TOTAL, rest, &number(MONEY))?;
        sheet.texts([(0, remainder_label(&label).as_str(), false)])?;
    }
    let saving = sheet.formula(TOTAL, &saving, &number(MONEY))?;
    sheet.texts([(0, label.as_str(), false)])?;
    let expired = offer.expired.iter().map(Row::total).sum();
    Ok(OfferCosts { id: offer.id.clone(), saving, shortfall: offer.shortfall.total(), expired })
}
