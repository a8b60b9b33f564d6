//! Sums over many months, as a budget gives them.

use rust_decimal::Decimal;
use sanderling_catalog::units::{Usd, grouped};

use crate::answer::forecast::{Figure, Fit, ForecastOption};

/// To the dollar, as in `$12,345`. A sum under $100 keeps its cents.
pub fn dollars(sum: Usd) -> String {
    let size = sum.0.abs();
    if size < Decimal::ONE_HUNDRED && !size.fract().is_zero() {
        return sum.to_cents().pretty();
    }
    let whole = grouped(Usd(size).rounded(0).0);
    format!("{}${whole}", if sum < Usd::ZERO { "-" } else { "" })
}

impl Figure {
    /// `$12,345`, `at least $12,345` or `unpriced`.
    pub fn shown(self) -> String {
        match self.total {
            Some(_) => dollars(self.amount),
            None if self.amount == Usd::ZERO => "unpriced".to_owned(),
            None => format!("at least {}", dollars(self.amount)),
        }
    }
}

impl ForecastOption {
    pub fn figure(&self) -> Figure {
        Figure { total: self.total, amount: self.amount }
    }
}

impl Fit {
    /// For a table.
    pub fn label(self) -> &'static str {
        match self {
            Self::Meets => "meets",
            Self::Unproven => "unproven",
            Self::Outgrown => "outgrown",
            Self::Fails => "fails",
        }
    }
}
