//! The cells to change, on the first sheet. Listed volumes are with their months, in `volumes`.

use std::ops::Range;

use rust_decimal::{Decimal, dec};
use rust_xlsxwriter::{DataValidation, DataValidationRule};
use sanderling_advisor::forecasts::{Forecast, ForecastOption, OfferVerdict, Volume, WorkloadForecast};
use sanderling_catalog::units::{Seconds, Usd};

use super::{
    LiveOption, Written,
    grid::{COUNT, PERCENT},
};
use crate::workbook::{
    expr::Expr,
    sheet::{MONEY, Sheet, input, number},
};

/// What an input holds, which decides how it is shown and what it refuses.
#[derive(Clone, Copy)]
pub enum Kind {
    Volume,
    Growth,
    Discount,
    Money,
}

impl Kind {
    fn shown(self) -> &'static str {
        match self {
            Self::Volume => COUNT,
            Self::Growth | Self::Discount => PERCENT,
            Self::Money => MONEY,
        }
    }

    /// Writes a cell to change.
    pub fn write(self, sheet: &mut Sheet, column: u16, value: f64) -> Written<Expr> {
        use DataValidationRule::{Between, GreaterThanOrEqualTo};
        let (rule, message) = match self {
            Self::Volume | Self::Money => (GreaterThanOrEqualTo(0.0), "Enter a number that is zero or more."),
            Self::Growth => (Between(-0.99, 10.0), "Enter the growth in a month, from -99% to 1,000%."),
            Self::Discount => (Between(0.0, 1.0), "Enter a discount from 0% to 100%."),
        };
        let validation = DataValidation::new().allow_decimal_number(rule).set_error_message(message)?;
        sheet.sheet.add_data_validation(sheet.row, column, sheet.row, column, &validation)?;
        sheet.figure(column, value, &input(self.shown()))
    }
}

/// What a workload's volume is counted in.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Sessions,
    /// Each of its sessions is a sandbox that runs all month.
    AlwaysOn,
}

impl Unit {
    pub fn of(workload: &WorkloadForecast) -> Self {
        let hours_in_month = Seconds::MONTH.0 / dec!(3600);
        let is_always_on = |volume: &Volume| volume.hours == Decimal::from(volume.sessions) * hours_in_month;
        if workload.months.iter().all(is_always_on) { Self::AlwaysOn } else { Self::Sessions }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Sessions => "sessions",
            Self::AlwaysOn => "sandboxes always on",
        }
    }
}

/// Where one month's volume comes from.
#[derive(Clone)]
pub enum Driver {
    /// It does not run, or its volumes are listed.
    None,
    Stated(Expr),
    Growth(Expr),
}

pub struct WorkloadInputs {
    /// For each month.
    pub drivers: Vec<Driver>,
    /// `None` if it moves in no live option.
    pub moving_cost: Option<Expr>,
}

pub struct OfferInputs<'a> {
    pub verdict: &'a OfferVerdict,
    /// By the positions of their months.
    pub terms: Vec<Range<usize>>,
    pub discount: Expr,
    pub commit: Expr,
    pub prepaid: Expr,
    /// With what is prepaid.
    pub credit: Expr,
}

pub struct Inputs<'a> {
    /// In the forecast's order.
    pub workloads: Vec<WorkloadInputs>,
    pub offers: Vec<OfferInputs<'a>>,
    /// Above zero once any has been changed.
    pub changed: Expr,
}

pub fn moves(workload: &WorkloadForecast, option: &ForecastOption) -> bool {
    workload.incumbent.is_some() && workload.incumbent.as_ref() != option.assignment.get(&workload.name)
}

impl<'a> Inputs<'a> {
    pub fn write(sheet: &mut Sheet, forecast: &'a Forecast, options: &[LiveOption]) -> Written<Self> {
        sheet.heading("Inputs: change any blue cell")?;
        sheet.header([("Input", false), ("Live", true), ("As forecast", true)])?;
        let mut table = Table { sheet, changes: Vec::new() };
        let workloads = forecast.workloads.iter().map(|workload| table.workload(workload, options));
        let workloads = workloads.collect::<Written<_>>()?;
        let is_taken =
            |offer: &&OfferVerdict| options.iter().any(|live| live.option.offers.contains(&offer.id));
        let offers = forecast.offers.iter().filter(is_taken).map(|offer| table.offer(offer, forecast));
        let offers = offers.collect::<Written<_>>()?;
        Ok(Self { workloads, offers, changed: table.changes.into_iter().sum() })
    }
}

struct Table<'a> {
    sheet: &'a mut Sheet,
    /// How far each input is from the forecast's figure.
    changes: Vec<Expr>,
}

impl Table<'_> {
    fn input(&mut self, label: &str, kind: Kind, value: f64) -> Written<Expr> {
        let live = kind.write(self.sheet, 1, value)?;
        let planned = self.sheet.figure(2, value, &number(kind.shown()))?;
        self.changes.push((live.clone() - planned).abs());
        self.sheet.texts([(0, label, false)])?;
        Ok(live)
    }

    fn money(&mut self, label: &str, sum: Usd) -> Written<Expr> {
        self.input(label, Kind::Money, sum.0.as_f64())
    }

    fn workload(&mut self, workload: &WorkloadForecast, options: &[LiveOption]) -> Written<WorkloadInputs> {
        let name = &workload.name;
        let drivers = if workload.growth.is_some() {
            self.drivers(workload)?
        } else {
            self.sheet
                .paragraph(&format!("{name}: each month's sessions are blue cells on the Volumes sheet"))?;
            vec![Driver::None; workload.months.len()]
        };
        let label = match workload.moving_cost {
            Some(_) => format!("{name}: cost of moving"),
            None => format!("{name}: cost of moving (none was given)"),
        };
        let does_move = options.iter().any(|live| moves(workload, live.option));
        let moving_cost = does_move.then(|| self.money(&label, workload.moving_cost.unwrap_or_default()));
        Ok(WorkloadInputs { drivers, moving_cost: moving_cost.transpose()? })
    }

    /// One input for each stated volume, and one for each stretch of months with the same growth.
    fn drivers(&mut self, workload: &WorkloadForecast) -> Written<Vec<Driver>> {
        let (name, unit) = (&workload.name, Unit::of(workload));
        let mut drivers = Vec::new();
        let mut stretch = None;
        let mut grown = 0.0;
        for (position, volume) in workload.months.iter().enumerate() {
            let count = volume.sessions as f64;
            grown *= 1.0 + volume.growth.unwrap_or_default().0.as_f64();
            // The file may state the number always on again, which is a step that growth does not explain.
            let is_step = unit == Unit::AlwaysOn && (grown - count).abs() > 0.501;
            let growth = volume.growth.filter(|_| !is_step);
            if growth.is_none() {
                grown = count;
            }
            let month = volume.month.short_name();
            drivers.push(match (growth, &stretch) {
                (None, _) if count == 0.0 => Driver::None,
                (None, _) => {
                    let label = format!("{name}: {} in {month}", unit.name());
                    Driver::Stated(self.input(&label, Kind::Volume, count)?)
                }
                (Some(growth), Some((rate, cell))) if growth == *rate => Driver::Growth(Expr::clone(cell)),
                (Some(growth), _) => {
                    let growing = workload.months[position..].iter().filter(|later| later.growth.is_some());
                    let last =
                        growing.take_while(|later| later.growth == Some(growth)).last().unwrap_or(volume);
                    let label = format!("{name}: growth a month, {month} to {}", last.month.short_name());
                    let cell = self.input(&label, Kind::Growth, growth.0.as_f64())?;
                    stretch = Some((growth, cell.clone()));
                    Driver::Growth(cell)
                }
            });
        }
        Ok(drivers)
    }

    fn offer<'f>(&mut self, verdict: &'f OfferVerdict, forecast: &Forecast) -> Written<OfferInputs<'f>> {
        let label = |what: &str| format!("Offer {}: {what}", verdict.id);
        let discount = self.input(&label("discount"), Kind::Discount, verdict.discount.0.as_f64())?;
        let commit = self.money(&label("commitment for each term"), verdict.commit)?;
        let (mut prepaid, mut credit) = (Expr::whole(0), Expr::whole(0));
        if verdict.credit > Usd::ZERO {
            prepaid = self.money(&label("prepaid for each term"), verdict.prepaid)?;
            let bonus = Usd(verdict.credit.0 - verdict.prepaid.0);
            credit = prepaid.clone() + self.money(&label("credit on top of what is prepaid"), bonus)?;
        }
        let terms = verdict
            .periods
            .iter()
            .filter_map(|&(first, last)| Some(first.since(forecast.start)?..last.since(forecast.start)? + 1));
        Ok(OfferInputs { verdict, terms: terms.collect(), discount, commit, prepaid, credit })
    }
}
