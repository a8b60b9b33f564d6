//! The figures that a forecast keeps of one month's bill.

use sanderling_catalog::units::Usd;

use crate::bill::{Cost, Item};

/// Which figure of a range to take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    First,
    Low,
    High,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    /// With no total, all three are the lower bound.
    first: Usd,
    low: Usd,
    high: Usd,
    pub is_lower_bound: bool,
    /// Metered use at list prices, and what allowances and the catalog's discount take off it.
    pub usage: Usd,
    pub allowances: Usd,
    pub fees: Usd,
    /// What is paid up to the plan's minimum.
    pub top_up: Usd,
    /// The user's own machines and labour, which the vendor does not bill.
    pub own: Usd,
}

impl Sums {
    pub fn of(cost: &Cost<'_>) -> Self {
        let mut sums = Self {
            first: cost.total_or_least(),
            low: cost.low,
            high: cost.high.unwrap_or(cost.low),
            is_lower_bound: cost.high.is_none(),
            ..Self::default()
        };
        for charge in &cost.charges {
            let (sum, amount) = match charge.item {
                Item::Usage(_) | Item::RoundUp(_) => (&mut sums.usage, charge.amount),
                Item::Allowance(_) | Item::Discount => (&mut sums.allowances, -charge.amount),
                Item::Fee | Item::AddOnFee(_) | Item::AddOnShare(_) | Item::CloudShare => {
                    (&mut sums.fees, charge.amount)
                }
                Item::Minimum => (&mut sums.top_up, charge.amount),
                Item::Hosts | Item::AssumedHosts(_) | Item::Labour | Item::CloudBill => {
                    (&mut sums.own, charge.amount)
                }
                Item::Free(..) | Item::Credit | Item::Rebate(_) | Item::RebateOnFees(_) | Item::Rounding => {
                    continue;
                }
            };
            *sum = *sum + amount;
        }
        Self { own: sums.own.to_cents().min(sums.low), ..sums }
    }

    pub fn as_lower_bound(self) -> Self {
        Self { first: self.low, high: self.low, is_lower_bound: true, ..self }
    }

    pub fn figure(&self, reading: Reading) -> Usd {
        match reading {
            Reading::First => self.first,
            Reading::Low => self.low,
            Reading::High => self.high,
        }
    }

    /// What the vendor bills.
    pub fn invoice(&self, reading: Reading) -> Usd {
        self.figure(reading) - self.own
    }
}
