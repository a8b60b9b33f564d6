use std::{cmp::Ordering, fmt, str::FromStr};

use rust_decimal::{Decimal, RoundingStrategy};

use super::number::{Digits, compare, parse_scaled, refuse_dotted_thousands};

/// US dollars. Displays, and serialises, as a bare exact decimal; [`Usd::pretty`] is for people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usd(pub Decimal);

impl Ord for Usd {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        compare(self.0, other.0)
    }
}

impl PartialOrd for Usd {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Usd {
    /// Rounded to the cent, half up, as invoices are.
    pub fn to_cents(self) -> Self {
        let mut cents = self.0.round_dp_with_strategy(2, RoundingStrategy::MidpointAwayFromZero);
        cents.rescale(2);
        Self(cents)
    }

    /// `$1,234.50`. An amount under a dollar keeps up to four decimals, and a tiny one three digits.
    pub fn pretty(self) -> String {
        // As nearly every invoice is.
        if self.0.scale() == 2 && self.0.mantissa() >= 100 {
            return ["$", Digits::grouped(self.0).as_str()].concat();
        }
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
        ["$", Digits::grouped(amount).as_str()].concat()
    }

    /// Reads a monthly sum as a person types it, where `3.000` is more likely thousands than a price.
    pub fn parse_monthly(text: &str) -> Result<Self, String> {
        if let Ok(whole) = text.parse::<u32>() {
            return Ok(Self(whole.into()));
        }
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
        f.pad(Digits::plain(self.0).as_str())
    }
}

as_text!(Usd);
