use std::{
    fmt,
    ops::{Add, Neg, Sub},
    str::FromStr,
};

use rust_decimal::{Decimal, RoundingStrategy};

use super::number::{grouped, parse_scaled, refuse_dotted_thousands};

/// US dollars. Displays, and serialises, as a bare exact decimal; [`Usd::pretty`] is for people.
///
/// Arithmetic saturates, so an absurd sum stays huge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Usd(pub Decimal);

impl Add for Usd {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Usd {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Usd {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Usd {
    pub const ZERO: Self = Self(Decimal::ZERO);

    pub fn sum(amounts: impl IntoIterator<Item = Self>) -> Self {
        amounts.into_iter().fold(Self::ZERO, Add::add)
    }

    pub fn times(self, factor: Decimal) -> Self {
        Self(self.0.saturating_mul(factor))
    }

    /// Rounded to the cent, half up, as invoices are.
    pub fn to_cents(self) -> Self {
        let Self(mut cents) = self.rounded(2);
        cents.rescale(2);
        Self(cents)
    }

    /// A half goes away from zero.
    pub fn rounded(self, decimals: u32) -> Self {
        Self(self.0.round_dp_with_strategy(decimals, RoundingStrategy::MidpointAwayFromZero))
    }

    /// As `show` writes it, with a `+` before a rise.
    pub fn signed(self, show: fn(Self) -> String) -> String {
        format!("{}{}", if self > Self::ZERO { "+" } else { "" }, show(self))
    }

    /// `$1,234.50`. An amount under a dollar keeps up to four decimals, and a tiny one three digits.
    pub fn pretty(self) -> String {
        let size = self.0.abs();
        let shown = match size {
            size if size >= Decimal::ONE => Self(size).to_cents().0,
            size if size >= Decimal::new(1, 2) => size.round_dp(4),
            size => size.round_sf(3).unwrap_or(size),
        };
        let text = Self(shown).exact();
        if self.0 < Decimal::ZERO { format!("-{text}") } else { text }
    }

    /// `$0.000014`: every digit, as a rate needs.
    pub fn exact(self) -> String {
        let mut amount = self.0.normalize();
        if amount.scale() < 2 {
            amount.rescale(2);
        }
        format!("${}", grouped(amount))
    }

    /// Reads a monthly sum as a person types it, where `3.000` is more likely thousands than a price.
    pub fn parse_monthly(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let endings = ["/month", "/ month", "/mo", "per month", "a month", "monthly"];
        let amount = endings.iter().find_map(|ending| lower.strip_suffix(ending)).unwrap_or(text).trim();
        refuse_dotted_thousands(amount)?;
        amount.parse()
    }
}

impl FromStr for Usd {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_lowercase();
        if lower.contains(['€', '£', '¥']) || lower.contains("eur") || lower.contains("gbp") {
            return Err(format!("`{text}` is not in US dollars; convert it, as in $3,000"));
        }
        let bare = ["us$", "usd", "dollars", "$"].iter().fold(lower, |text, mark| text.replace(mark, ""));
        match bare.trim().strip_prefix('-') {
            Some(_) => Err(format!("`{text}` cannot be negative")),
            None if bare.contains(|c: char| c.is_ascii_digit()) => parse_scaled(&bare).map(Self),
            None => Err(format!("`{text}` is not an amount of dollars such as $3,000")),
        }
    }
}

impl fmt::Display for Usd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string())
    }
}

as_text!(Usd);
