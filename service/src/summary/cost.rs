//! What one cost is beside another, where either may be a range or only a lower bound.

use rust_decimal::Decimal;
use sanderling_advisor::{Amounts, dollars};
use sanderling_catalog::units::Usd;

#[derive(Clone, PartialEq)]
pub struct Cost {
    pub amounts: Amounts,
    /// `$120.00 to $130.00`.
    pub shown: String,
    /// It rests on assumed hosts.
    pub is_estimate: bool,
}

impl Cost {
    pub fn new(amounts: Amounts, shown: String) -> Self {
        Self { amounts, shown, is_estimate: false }
    }
}

/// What a cost is for.
#[derive(Clone, Copy)]
pub enum Period {
    Month,
    /// So many months.
    Forecast(usize),
}

impl Period {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Month => "A month",
            Self::Forecast(_) => "In all",
        }
    }
}

/// Each amount is negative for a fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Difference {
    Nothing,
    Exactly(Usd),
    /// Between the totals of ranges or estimates.
    About(Usd),
    AtLeast(Usd),
    /// Neither has a total, and what is priced is the same.
    NothingPriced,
    Unknown,
}

impl Difference {
    pub fn between(before: Option<&Cost>, after: Option<&Cost>) -> Self {
        let Some((before, after)) = before.zip(after) else { return Self::Unknown };
        let are_exact =
            [before, after].iter().all(|one| !one.is_estimate && one.amounts.high == Some(one.amounts.low));
        let (before, after) = (before.amounts, after.amounts);
        match (before.total, after.total) {
            (Some(_), Some(_)) if before == after => Self::Nothing,
            (Some(was), Some(is)) if are_exact => Self::Exactly(is - was),
            (Some(was), Some(is)) => Self::About(is - was),
            (None, None) if before == after && before.low > Usd::ZERO => Self::NothingPriced,
            _ => match (before.high, after.high) {
                (Some(most), _) if after.low > most => Self::AtLeast(after.low - most),
                (_, Some(most)) if most < before.low => Self::AtLeast(most - before.low),
                _ => Self::Unknown,
            },
        }
    }

    pub fn amount(self) -> Option<Usd> {
        match self {
            Self::Nothing => Some(Usd::ZERO.to_cents()),
            Self::Exactly(amount) | Self::About(amount) => Some(amount),
            Self::AtLeast(_) | Self::NothingPriced | Self::Unknown => None,
        }
    }

    pub fn is_nothing(self) -> bool {
        matches!(self, Self::Nothing | Self::NothingPriced)
    }

    /// `adds $412.00 a month`.
    pub fn in_words(self, period: Period) -> String {
        let (amount, bound) = match self {
            Self::Nothing => return "leaves the bill as it is".to_owned(),
            Self::NothingPriced => return "leaves the priced part of the bill as it is".to_owned(),
            Self::Unknown => return "has an unknown effect on the bill".to_owned(),
            Self::About(amount) if amount == Usd::ZERO => {
                return "moves only the range of the bill".to_owned();
            }
            Self::Exactly(amount) => (amount, ""),
            Self::About(amount) => (amount, "about "),
            Self::AtLeast(amount) => (amount, "at least "),
        };
        let verb = if amount > Usd::ZERO { "adds" } else { "saves" };
        let size = Usd(amount.0.abs());
        match period {
            Period::Month | Period::Forecast(..=1) => format!("{verb} {bound}{} a month", size.pretty()),
            Period::Forecast(months) => {
                let mean = dollars(Usd(size.0 / Decimal::from(months)));
                format!("{verb} {bound}{} over {months} months ({mean} a month on average)", dollars(size))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn effect(before: (i64, Option<i64>), after: (i64, Option<i64>)) -> String {
        let cost = |(low, high): (i64, Option<i64>)| {
            let (low, high) = (Usd(low.into()), high.map(|high| Usd(high.into())));
            Cost::new(Amounts { total: high.map(|_| low), low, high }, String::new())
        };
        Difference::between(Some(&cost(before)), Some(&cost(after))).in_words(Period::Month)
    }

    #[test]
    fn totals_are_subtracted() {
        assert_eq!(effect((100, Some(100)), (512, Some(512))), "adds $412.00 a month");
        assert_eq!(effect((100, Some(110)), (60, Some(66))), "saves about $40.00 a month");
        assert_eq!(effect((100, Some(110)), (100, Some(110))), "leaves the bill as it is");
        assert_eq!(effect((100, Some(110)), (100, Some(150))), "moves only the range of the bill");
    }

    #[test]
    fn a_lower_bound_never_becomes_a_saving() {
        assert_eq!(effect((100, Some(100)), (40, None)), "has an unknown effect on the bill");
        assert_eq!(effect((100, None), (150, Some(150))), "has an unknown effect on the bill");
        assert_eq!(effect((100, None), (150, None)), "has an unknown effect on the bill");
        assert_eq!(effect((0, None), (0, None)), "has an unknown effect on the bill");
        assert_eq!(effect((100, Some(110)), (150, None)), "adds at least $40.00 a month");
        assert_eq!(effect((100, None), (60, Some(70))), "saves at least $30.00 a month");
        assert_eq!(effect((100, None), (100, None)), "leaves the priced part of the bill as it is");
    }
}
