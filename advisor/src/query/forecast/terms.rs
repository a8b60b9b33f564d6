//! The values that only a forecast has.

use std::{fmt, str::FromStr};

use rust_decimal::{Decimal, dec, prelude::ToPrimitive};
use sanderling_catalog::{
    as_text, fold, text_schema,
    units::{NUMBER_PATTERN, Number, Seconds, Usd},
};

/// The change from one month to the next, as a share. Negative for a fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Growth(pub Decimal);

impl FromStr for Growth {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mistake = || format!("`{text}` is not a rate of growth such as 15%, -5% or 100% a year");
        let (number, period) = match text.split_once('%') {
            None if text.trim() == "0" => return Ok(Self::default()),
            parts => parts.ok_or_else(mistake)?,
        };
        let months: f64 = match fold(period).as_str() {
            "" | "mo" | "month" | "amonth" | "permonth" | "monthly" | "mom" => 1.0,
            "quarter" | "aquarter" | "perquarter" | "quarterly" | "qoq" => 3.0,
            "y" | "yr" | "year" | "ayear" | "peryear" | "yearly" | "annually" | "yoy" => 12.0,
            _ => return Err(mistake()),
        };
        let share = match number.trim().strip_prefix(['-', '−']) {
            Some(fall) => -fall.parse::<Number>()?.0,
            None => number.parse::<Number>()?.0,
        } / Decimal::ONE_HUNDRED;
        if share <= Decimal::NEGATIVE_ONE {
            return Err(format!(
                "`{text}` leaves nothing; to end a workload, write `until` and its last month"
            ));
        }
        let root =
            Decimal::try_from((1.0 + share.as_f64()).powf(1.0 / months) - 1.0).map_err(|_| mistake())?;
        match if months == 1.0 { share } else { root }.round_dp(10).normalize() {
            monthly if monthly > Decimal::TEN => Err(format!("`{text}` is more than 1,000% a month")),
            monthly => Ok(Self(monthly)),
        }
    }
}

impl Growth {
    /// To a tenth of a point: `5.9%`.
    pub fn pretty(self) -> String {
        Self(self.0.round_dp(3)).to_string()
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}%", (self.0 * Decimal::ONE_HUNDRED).normalize()))
    }
}

/// A whole number of months: `12`, `12mo` or `1y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Months(pub usize);

impl FromStr for Months {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let in_months = |time: Seconds| time.0 / Seconds::MONTH.0;
        let count = text.parse().map(|bare: Number| bare.0).or_else(|_| text.parse().map(in_months));
        match count.ok().filter(|count| count.fract().is_zero() && *count <= dec!(100000)) {
            Some(count) if count.is_zero() => Err("this must be at least one month".to_owned()),
            Some(count) => Ok(Self(count.to_usize().unwrap_or(usize::MAX))),
            None => Err(format!("`{text}` is not a whole number of months; write it as 12, 12mo or 3y")),
        }
    }
}

impl fmt::Display for Months {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}mo", self.0)
    }
}

/// Dollars in all, and not for each month or year.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lump(pub Usd);

impl FromStr for Lump {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_lowercase();
        if ["/", "month", "year", "annual"].iter().any(|period| lower.contains(period)) {
            return Err(format!("`{text}` has a period; write the whole sum, as in $60,000"));
        }
        match Usd::parse_monthly(text)? {
            sum if sum.0 > dec!(1e12) => Err(format!("`{text}` is more than $1 trillion")),
            sum => Ok(Self(sum.to_cents())),
        }
    }
}

impl fmt::Display for Lump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

as_text!(Growth, Months, Lump);
text_schema!(Growth as "Growth", {
    "description": "A change from one month to the next, or over a quarter or a year",
    "pattern": format!("^-?{NUMBER_PATTERN}%( a (month|quarter|year))?$"),
    "examples": ["15%"],
});
text_schema!(Months as "Months", {
    "type": ["string", "integer"],
    "pattern": "^[0-9]+ ?(mo|y)?$",
    "examples": ["12mo"],
});
text_schema!(Lump as "Lump", {
    "description": "US dollars in all",
    "type": ["string", "number"],
    "pattern": format!("^\\$?{NUMBER_PATTERN}$"),
    "examples": ["60000"],
});
