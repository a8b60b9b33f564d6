//! How far an invoice's figures may be off through rounding alone.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::units::Usd;

use crate::invoice::InvoiceRow;

const HALF_CENT: Decimal = dec!(0.005);
/// Vendors round quantities too, so a figure that is this near to ours is the same.
const SLACK: Decimal = dec!(0.002);

/// The most that rounding moves each side.
#[derive(Clone, Copy)]
pub(super) struct Precision {
    of_row: Decimal,
    of_ours: Decimal,
}

impl Precision {
    /// Half of the last decimal place that any row uses, and at most half a cent.
    pub fn of(rows: &[InvoiceRow]) -> Self {
        let decimals = rows.iter().map(|row| row.cost().0.scale()).max().unwrap_or_default();
        Self { of_row: Decimal::new(5, decimals.clamp(2, 9) + 1), of_ours: Decimal::ZERO }
    }

    /// Our days are in whole cents, and adjusted to add up to the month.
    pub fn of_days(self) -> Self {
        Self { of_ours: dec!(0.01), ..self }
    }

    /// What rounding is likely to leave in a sum. Errors partly cancel, so it grows with the root of the count.
    pub fn of_sum(self, rows: usize) -> Decimal {
        self.of_row * Decimal::from(rows.min(2 * rows.isqrt()).max(1))
    }

    /// Whether the sum of this many rows is the same as our figure.
    pub fn agrees(self, invoiced: Usd, ours: Usd, rows: usize) -> bool {
        let gap = (invoiced - ours).0.abs();
        gap <= (self.of_row * Decimal::from(rows.max(1)) + self.of_ours)
            .saturating_add(invoiced.0.abs() * SLACK)
    }

    /// The one ratio of invoiced to ours that fits each of these sums of rows, if there is one.
    pub fn steady_ratio(self, sums: &[(Usd, Usd, usize)]) -> Option<Decimal> {
        let invoiced = Usd::sum(sums.iter().map(|&(invoiced, ..)| invoiced));
        let ratio = invoiced.0.checked_div(Usd::sum(sums.iter().map(|&(_, ours, _)| ours)).0)?;
        let fits = sums.iter().all(|&(invoiced, ours, rows)| self.agrees(invoiced, ours.times(ratio), rows));
        (fits && ratio > Decimal::ZERO).then_some(ratio)
    }
}

pub(super) fn total(numbers: impl Iterator<Item = Decimal>) -> Decimal {
    numbers.fold(Decimal::ZERO, Decimal::saturating_add)
}

/// True of what rounds to no cents.
pub(super) fn is_nothing(amount: Usd) -> bool {
    amount.0.abs() < HALF_CENT
}

pub(super) fn is_same_quantity(a: Decimal, b: Decimal) -> bool {
    a.saturating_sub(b).abs() <= a.abs().max(b.abs()) * SLACK
}

/// `amount` over `quantity`, in the fewest digits that give that amount to within `error`.
/// `None` if the amount is too small beside its error to fix a rate.
pub(super) fn shortest_rate(amount: Decimal, quantity: Decimal, error: Decimal) -> Option<Decimal> {
    let exact = amount.checked_div(quantity).filter(|rate| *rate > Decimal::ZERO)?;
    if amount.abs() < error.saturating_mul(dec!(50)) {
        return None;
    }
    let error = error.max(amount.abs() * dec!(0.000001));
    let mut rates = (1..=7).filter_map(|digits| exact.round_sf(digits));
    rates
        .find(|rate| rate.saturating_mul(quantity).saturating_sub(amount).abs() <= error)
        .map(|rate| rate.normalize())
}
