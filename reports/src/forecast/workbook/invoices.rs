//! Each account's invoices, from its workloads' volumes and its plan's terms.

use sanderling_advisor::forecasts::{Account, AccountMonth, Forecast};
use sanderling_catalog::units::Usd;

use super::{
    LiveOption, Written,
    grid::{Grid, Look, Row, cell_of},
    inputs::Inputs,
    offer::{self, Settled},
    volumes::Volumes,
};
use crate::workbook::{expr::Expr, sheet::Sheet};

const LEAD: &str = "An invoice is the use after allowances, less any discount and the plan's credit, plus fees, and at \
                    least the plan's minimum. Lines marked fixed stay as forecast.";

pub struct Invoices {
    /// Metered use, less the plan's allowances and credit.
    pub usage: Row,
    pub list: Row,
    pub offer: Option<Settled>,
}

/// Gives the accounts of each option.
pub fn write(
    forecast: &Forecast,
    options: &[LiveOption],
    inputs: &Inputs,
    volumes: &Volumes,
) -> Written<(Sheet, Vec<Vec<Invoices>>)> {
    let mut grid = Grid::new("Invoices", LEAD, forecast)?;
    let mut all = Vec::new();
    for live in options {
        let accounts = live.option.accounts.iter().map(|account| {
            grid.sheet.heading(&format!("{}: account at {}", live.title(), account.name))?;
            write_account(&mut grid, account, forecast, inputs, volumes)
        });
        all.push(accounts.collect::<Written<_>>()?);
    }
    Ok((grid.sheet, all))
}

fn write_account(
    grid: &mut Grid,
    account: &Account,
    forecast: &Forecast,
    inputs: &Inputs,
    volumes: &Volumes,
) -> Written<Invoices> {
    let months = &account.months;
    let plans = (2..).zip(months).map(|(column, month)| (column, month.plan.as_deref().unwrap_or(""), true));
    grid.sheet.texts([(0, "Plan (fixed)", false)].into_iter().chain(plans))?;
    let plan = Plan::write(grid, account, forecast, volumes)?;
    let usage = grid.formulas("Use after allowances and credit", Look::MONEY, |month| {
        plan.use_after_credit(month, None)
    })?;
    let lower_bounds = Vec::from_iter(months.iter().map(|month| month.is_lower_bound));
    let look = Look::MONEY.at_least(&lower_bounds);
    let list = grid.reconciled("Invoice at list prices", look.strong(), |month| {
        let invoice = plan.invoice(month, usage.at(month) + cell_of(&plan.fees, month));
        Some((invoice, months[month].list.0.as_f64()))
    })?;
    let Some(offer) = inputs.offers.iter().find(|offer| account.offer.as_ref() == Some(&offer.verdict.id))
    else {
        return Ok(Invoices { usage, list, offer: None });
    };
    let kept = Expr::whole(1) - offer.discount.clone();
    let discounted = grid.reconciled("Invoice with the discount", look, |month| {
        offer.term_of(month)?;
        let fees = (plan.fees.iter().map(|fees| fees.at(month)))
            .map(|fees| if offer.verdict.discount_fees { fees * kept.clone() } else { fees });
        let invoice = plan.invoice(month, plan.use_after_credit(month, Some(&kept)) + fees.sum());
        Some((invoice, months[month].discounted.0.as_f64()))
    })?;
    let settled = offer::settle(grid, offer, months, (&list, &discounted), look)?;
    Ok(Invoices { usage, list, offer: Some(settled) })
}

/// The rows that an invoice is made of. A term that the plan lacks has no row.
struct Plan {
    metered: Row,
    credit: Option<Row>,
    fees: Option<Row>,
    minimum: Option<Row>,
}

impl Plan {
    fn write(grid: &mut Grid, account: &Account, forecast: &Forecast, volumes: &Volumes) -> Written<Self> {
        let mut uses = Vec::new();
        for (workload, ratio) in forecast.workloads.iter().zip(&volumes.ratios) {
            let name = &workload.name;
            let usage =
                |month: usize| account.months[month].usage.get(name).map_or(0.0, |sum| sum.0.as_f64());
            let label = format!("{name}: use as forecast (fixed)");
            if let Some(planned) = grid.figures_if_any(&label, Look::MONEY, usage)? {
                let scaled = |month| planned.at(month) * ratio.at(month);
                uses.push(grid.formulas(&format!("{name}: use, live"), Look::MONEY, scaled)?);
            }
        }
        let fixed = |grid: &mut Grid, label: &str, term: fn(&AccountMonth) -> Usd| {
            grid.figures_if_any(label, Look::MONEY, |month| term(&account.months[month]).0.as_f64())
        };
        let allowances =
            fixed(grid, "Allowances and the plan's own discount (fixed)", |month| month.allowances)?;
        let metered = grid.formulas("Use after allowances", Look::MONEY, |month| {
            (uses.iter().map(|row| row.at(month)).sum::<Expr>() - cell_of(&allowances, month)).at_least_zero()
        })?;
        Ok(Self {
            metered,
            credit: fixed(grid, "The plan's monthly credit (fixed)", |month| month.credit)?,
            fees: fixed(grid, "Fees of the plan and its add-ons (fixed)", |month| month.fees)?,
            minimum: fixed(grid, "The plan's minimum (fixed)", |month| month.minimum)?,
        })
    }

    /// `kept` is the share that a discount leaves.
    fn use_after_credit(&self, month: usize, kept: Option<&Expr>) -> Expr {
        let metered = kept.into_iter().fold(self.metered.at(month), |sum, kept| sum * kept.clone());
        match &self.credit {
            Some(credit) => (metered - credit.at(month)).at_least_zero(),
            None => metered,
        }
    }

    fn invoice(&self, month: usize, charges: Expr) -> Expr {
        self.minimum.iter().fold(charges, |sum, minimum| sum.max(minimum.at(month))).round(2)
    }
}
