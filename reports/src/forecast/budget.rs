//! The first option's cost over time, in tables whose rows and columns add up as they are shown.

use chrono::Datelike;
use rust_decimal::{Decimal, dec};
use sanderling_advisor::{
    dollars,
    forecasts::{Fit, Forecast, ForecastMonth, ForecastOption},
    query::forecast::Month,
};
use sanderling_catalog::units::Usd;

use super::words::{self, baseline, bounded, cost_heading, is_lower_bound};
use crate::{
    charts::{MonthCost, Series, cost_by_month},
    text::{counted, money},
    view::{Block, Cell, Layout, Section, Table},
};

const MOST_QUARTERS: usize = 8;
const PARTS: [&str; 5] = ["Usage", "Plan fees", "Offer", "Own costs", "Moving"];
const FEES: usize = 1;

#[derive(Clone, Copy, PartialEq)]
enum Period {
    Month,
    Quarter,
    Year,
}

impl Period {
    fn name(self, month: Month) -> String {
        match self {
            Self::Month => month.short_name(),
            Self::Quarter => month.quarter(),
            Self::Year => month.first_day().year().to_string(),
        }
    }

    /// By quarter, or by year if the quarters would not fit.
    fn of_summary(option: &ForecastOption) -> Self {
        if option.quarters.len() > MOST_QUARTERS { Self::Year } else { Self::Quarter }
    }

    fn split(self, option: &ForecastOption) -> impl Iterator<Item = &[ForecastMonth]> {
        option.months.chunk_by(move |one, next| self.name(one.month) == self.name(next.month))
    }

    /// `2027 Q1`, or `2027 Q1 (2 months)`.
    fn label(self, months: &[ForecastMonth]) -> String {
        let (name, (_, whole)) = (self.name(months[0].month), self.heading_and_months());
        if months.len() < whole { format!("{name} ({})", counted(months.len(), "month")) } else { name }
    }

    fn heading_and_months(self) -> (&'static str, usize) {
        match self {
            Self::Month => ("Month", 1),
            Self::Quarter => ("Quarter", 3),
            Self::Year => ("Year", 12),
        }
    }
}

/// One row of figures.
#[derive(Clone, Copy, Default)]
struct Sum {
    /// In the order of [`PARTS`].
    parts: [Usd; 5],
    amount: Usd,
    is_lower_bound: bool,
}

impl Sum {
    fn of_month(month: &ForecastMonth) -> Self {
        let of = month.breakdown;
        let parts = [of.usage, of.fees, of.offers, of.own_costs, of.moving];
        Self { parts, amount: month.amount, is_lower_bound: is_lower_bound(month) }
    }

    fn of_months(months: &[ForecastMonth]) -> Self {
        months.iter().map(Self::of_month).fold(Self::default(), Self::plus)
    }

    fn plus(self, other: Self) -> Self {
        Self {
            parts: std::array::from_fn(|part| self.parts[part] + other.parts[part]),
            amount: self.amount + other.amount,
            is_lower_bound: self.is_lower_bound || other.is_lower_bound,
        }
    }
}

/// Rounds the running totals and takes their differences, so that the rows add up to the rounded total.
fn rounded(rows: impl Iterator<Item = Sum>, decimals: u32) -> Vec<Sum> {
    let round = |sum: Usd| sum.rounded(decimals);
    let step = |before: Usd, more: Usd| round(before + more) - round(before);
    let mut before = Sum::default();
    let each = rows.map(|row| {
        let amount = step(before.amount, row.amount);
        let mut parts: [Usd; 5] = std::array::from_fn(|part| step(before.parts[part], row.parts[part]));
        // Usage takes up what is left, since the other parts are round sums that a reader knows.
        let largest = (0..PARTS.len()).max_by_key(|&part| row.parts[part]).unwrap_or_default();
        let taker = if row.parts[0].0 >= Decimal::TEN { 0 } else { largest };
        parts[taker] = parts.iter().fold(parts[taker] + amount, |left, &part| left - part);
        before = before.plus(row);
        Sum { parts, amount, ..row }
    });
    each.collect()
}

/// Rounds the amounts of `rows` likewise, but one that equals ours is shown as ours is, and nothing stays nothing.
fn rounded_beside(rows: &[Sum], ours: &[Sum], ours_shown: &[Sum], decimals: u32) -> Vec<Sum> {
    let settled = |index: usize| match rows[index].amount {
        amount if amount == Usd::ZERO => Some(amount),
        amount => ours.get(index).filter(|own| own.amount == amount).map(|_| ours_shown[index].amount),
    };
    let errors = (0..rows.len()).filter_map(|index| Some(rows[index].amount - settled(index)?));
    let (mut exact, mut shown) = (Usd::sum(errors), Usd::ZERO);
    let each = rows.iter().enumerate().map(|(index, row)| {
        let amount = settled(index).unwrap_or_else(|| {
            exact = exact + row.amount;
            let before = std::mem::replace(&mut shown, exact.rounded(decimals));
            shown - before
        });
        Sum { amount, ..*row }
    });
    each.collect()
}

fn table(forecast: &Forecast, first: &ForecastOption, period: Period, in_cents: bool) -> Table {
    let sums = |option| Vec::from_iter(period.split(option).map(Sum::of_months));
    let with_total = |mut rows: Vec<Sum>| {
        rows.push(rows.iter().copied().fold(Sum::default(), Sum::plus));
        rows
    };
    let (exact, decimals) = (sums(first), if in_cents { 2 } else { 0 });
    let ours = with_total(rounded(exact.iter().copied(), decimals));
    let baseline = baseline(forecast).map(|(option, heading)| {
        (with_total(rounded_beside(&sums(option), &exact, &ours, decimals)), heading)
    });
    let is_used = |&part: &usize| ours.iter().any(|sum| sum.parts[part] != Usd::ZERO);
    let mut parts = Vec::from_iter((0..PARTS.len()).filter(is_used));
    // Usage alone would only repeat the total.
    if parts == [0] {
        parts.clear();
    }

    let (heading, _) = period.heading_and_months();
    let mut headings = vec![heading];
    headings.extend(parts.iter().map(|&part| PARTS[part]));
    headings.push(cost_heading(forecast));
    headings.extend(baseline.as_ref().map(|(_, heading)| *heading));
    let numbers = 1..headings.len();
    let mut table = Table::new(Layout::Plain, headings).with_numbers(numbers);

    let names = period.split(first).map(|months| period.label(months));
    let show = if in_cents { money } else { dollars };
    let total = |sum: &Sum| bounded(sum.amount, sum.is_lower_bound, show);
    let part = |sum: &Sum, column: usize| match sum.parts[column] {
        amount if amount != Usd::ZERO => show(amount),
        _ if column == FEES && sum.is_lower_bound => "by quote".to_owned(),
        _ => "–".to_owned(),
    };
    for (index, (name, sum)) in names.chain(["Total".to_owned()]).zip(&ours).enumerate() {
        let mut cells = vec![name];
        cells.extend(parts.iter().map(|&column| part(sum, column)));
        cells.push(total(sum));
        cells.extend(baseline.iter().map(|(sums, _)| sums.get(index).map(total).unwrap_or_default()));
        table.push(cells.into_iter().map(Cell::new)).is_strong = index + 1 == ours.len();
    }
    table
}

fn caption(forecast: &Forecast, first: &ForecastOption, opening: &str) -> String {
    let baseline = baseline(forecast).map(|(option, _)| option);
    let has_lower_bound = baseline.into_iter().chain([first]).any(|option| option.total.is_none());
    let sentences = [
        Some(opening),
        first
            .offer
            .as_ref()
            .map(|_| "“Offer” nets discounts and credit against any prepayment or shortfall."),
        has_lower_bound.then_some("“At least” and its parts count published prices only."),
        baseline.filter(|option| option.fit == Fit::Fails).map(|_| "Staying fails a requirement."),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

fn chart(forecast: &Forecast, first: &ForecastOption) -> Option<String> {
    let series = |name: &'static str, option: &ForecastOption| {
        let cost = |month: &ForecastMonth| MonthCost {
            month: month.month,
            amount: month.amount,
            moving: month.breakdown.moving,
            is_lower_bound: is_lower_bound(month),
        };
        Series { name, months: option.months.iter().map(cost).collect(), total: option.figure() }
    };
    let growth = words::varies_with_growth(first).then_some([first.slower, first.faster]);
    let baseline = baseline(forecast).map(|(option, name)| series(name, option));
    cost_by_month(&series(cost_heading(forecast), first), baseline.as_ref(), growth)
}

/// As `dollars` does, so that the total is the headline's.
fn is_in_cents(option: &ForecastOption) -> bool {
    option.amount.0 < dec!(100)
}

/// Each period of the memo's budget, with its cost in words.
pub fn budget_periods(option: &ForecastOption) -> Vec<(String, String)> {
    let period = Period::of_summary(option);
    let sums = rounded(period.split(option).map(Sum::of_months), if is_in_cents(option) { 2 } else { 0 });
    let shown = sums.iter().map(|sum| bounded(sum.amount, sum.is_lower_bound, dollars));
    period.split(option).map(|months| period.label(months)).zip(shown).collect()
}

/// For the memo.
pub fn summary(forecast: &Forecast) -> Option<Section> {
    let first = forecast.options.first()?;
    let period = Period::of_summary(first);
    let title = match (forecast.is_advice, period == Period::Year) {
        (true, false) => "The budget by quarter",
        (true, true) => "The budget by year",
        (false, false) => "The nearest option by quarter",
        (false, true) => "The nearest option by year",
    };
    let in_cents = is_in_cents(first);
    let opening = if in_cents { "Before tax." } else { "Before tax, rounded so as to add up." };
    let block = Block::table(table(forecast, first, period, in_cents))
        .with_chart(chart(forecast, first))
        .captioned(caption(forecast, first, opening));
    Some(Section::new("budget", title, "", vec![block]))
}

/// For the appendix: every month, to the cent.
pub fn months(forecast: &Forecast) -> Option<Section> {
    let first = forecast.options.first()?;
    let block = Block::table(table(forecast, first, Period::Month, true)).captioned(caption(
        forecast,
        first,
        "In US dollars, before tax.",
    ));
    Some(Section::new("months", "Month by month", format!("{}.", words::prose(&first.label)), vec![block]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum(parts: [Decimal; 5]) -> Sum {
        Sum { parts: parts.map(Usd), amount: Usd(parts.iter().sum()), is_lower_bound: false }
    }

    #[test]
    fn halves_do_not_pile_up_and_a_round_fee_stays_round() {
        let quarter = sum([dec!(100.5), dec!(450), dec!(-20.5), dec!(0.5), dec!(0)]);
        let rows = rounded([quarter; 4].into_iter(), 0);
        // Each is $530.50, which would make $2,124 if rounded alone.
        assert_eq!(
            Vec::from_iter(rows.iter().map(|row| row.amount.0)),
            [531, 530, 531, 530].map(Decimal::from)
        );
        for row in rows {
            assert_eq!(row.parts.iter().map(|part| part.0).sum::<Decimal>(), row.amount.0);
            assert_eq!(row.parts[1].0, dec!(450));
        }
    }

    #[test]
    fn periods_that_cost_the_same_either_way_look_the_same() {
        let usage = |amount| sum([amount, dec!(0), dec!(0), dec!(0), dec!(0)]);
        let ours = [dec!(80.4), dec!(200.3), dec!(300.3)].map(usage);
        let shown = rounded(ours.into_iter(), 0);
        let theirs = rounded_beside(&[usage(dec!(100.0)), ours[1], ours[2]], &ours, &shown, 0);
        let amounts = |rows: &[Sum]| Vec::from_iter(rows.iter().map(|row| row.amount.0));
        assert_eq!(amounts(&shown), [80, 201, 300].map(Decimal::from));
        assert_eq!(amounts(&theirs), [100, 201, 300].map(Decimal::from));
    }

    #[test]
    fn rounding_never_makes_up_usage() {
        let rows = rounded([sum([dec!(0), dec!(10.5), dec!(0), dec!(200.5), dec!(0)])].into_iter(), 0);
        assert_eq!(rows[0].parts.map(|part| part.0), [0, 11, 0, 200, 0].map(Decimal::from));
    }
}
