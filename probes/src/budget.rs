//! What a target may spend, and the one rule that admits or refuses new sandboxes.

use std::fmt;

use rust_decimal::{dec, prelude::ToPrimitive};
use sanderling_catalog::units::Usd;
use serde::{Serialize, Serializer};

use crate::{Entry, Tokens};

/// Whole millionths of a US dollar. Arithmetic saturates, so a sum cannot wrap under a budget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Micros(pub i64);

impl Micros {
    pub const fn dollars(dollars: i64) -> Self {
        Self(dollars.saturating_mul(1_000_000))
    }

    /// Up, so that a reservation is never too small.
    pub(crate) fn rounded_up(amount: Usd) -> Self {
        let exact = amount.0.checked_mul(dec!(1_000_000));
        Self(exact.and_then(|micros| micros.ceil().to_i64()).unwrap_or(i64::MAX))
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    pub fn times(self, count: u64) -> Self {
        Self(self.0.saturating_mul(i64::try_from(count).unwrap_or(i64::MAX)))
    }

    /// Dollars as an exact decimal with at least two places.
    fn decimal(self) -> String {
        let fraction = format!("{:06}", self.0 % 1_000_000);
        format!("{}.{:0<2}", self.0 / 1_000_000, fraction.trim_end_matches('0'))
    }
}

impl fmt::Display for Micros {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.decimal())
    }
}

impl Serialize for Micros {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.decimal())
    }
}

/// What a target charges at worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Price {
    /// One sandbox that is busy for its whole lifetime.
    pub sandbox: Micros,
    pub million_input_tokens: Micros,
    pub million_output_tokens: Micros,
}

impl Price {
    /// Rounded up.
    pub fn of_tokens(&self, tokens: Tokens) -> Micros {
        let input = self.million_input_tokens.times(tokens.input);
        let millions = input.plus(self.million_output_tokens.times(tokens.output));
        Micros(millions.0.saturating_add(999_999) / 1_000_000)
    }
}

/// A target's limits, shared by every process that uses the store. Days and months are UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Limits {
    pub daily: Option<Micros>,
    pub monthly: Option<Micros>,
    pub samples_per_day: Option<u64>,
    /// Sandboxes at once, counting those not confirmed gone.
    pub concurrency: Option<u64>,
}

/// What a target has used of its [`Limits`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Usage {
    pub today: Micros,
    pub this_month: Micros,
    pub samples_today: u64,
    pub open: u64,
}

/// What a budget is for, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    Day,
    Month,
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Day => "daily",
            Self::Month => "monthly",
        })
    }
}

/// Why no sandbox may be made now.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[error("the {period} budget of {limit} does not cover {needed} more: {used} is already reserved")]
    Budget { period: Period, limit: Micros, used: Micros, needed: Micros },
    #[error("the cap of {limit} samples a day does not cover {needed} more: {used} are already taken")]
    Samples { limit: u64, used: u64, needed: u64 },
    #[error(
        "the cap of {limit} sandboxes at once does not cover {needed} more: {used} are running or not confirmed gone"
    )]
    Concurrency { limit: u64, used: u64, needed: u64 },
}

impl Limits {
    /// Whether all these entries fit on top of `usage`.
    pub fn admit(&self, usage: &Usage, entries: &[Entry]) -> Result<(), Refusal> {
        let needed = entries.iter().fold(Micros(0), |sum, entry| sum.plus(entry.charge));
        for (period, limit, used) in
            [(Period::Day, self.daily, usage.today), (Period::Month, self.monthly, usage.this_month)]
        {
            if let Some(limit) = limit.filter(|limit| used.plus(needed) > *limit) {
                return Err(Refusal::Budget { period, limit, used, needed });
            }
        }
        let (used, needed) = (usage.samples_today, entries.iter().filter(|e| e.is_sample).count() as u64);
        if let Some(limit) = self.samples_per_day.filter(|limit| used + needed > *limit) {
            return Err(Refusal::Samples { limit, used, needed });
        }
        let (used, needed) = (usage.open, entries.iter().map(|entry| u64::from(entry.slots)).sum::<u64>());
        if let Some(limit) = self.concurrency.filter(|limit| used + needed > *limit) {
            return Err(Refusal::Concurrency { limit, used, needed });
        }
        Ok(())
    }
}
