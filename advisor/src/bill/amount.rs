//! Sums of money. Every line of a bill is rounded to ten decimals, so its total can be kept as a whole number.

use std::ops::{Add, AddAssign, Neg, Sub};

use rust_decimal::Decimal;
use sanderling_catalog::units::Usd;

const DECIMALS: u32 = 10;
const CENT: i128 = 10i128.pow(DECIMALS - 2);
/// The most digits that a decimal holds.
const LARGEST_MANTISSA: u128 = (1 << 96) - 1;

/// US dollars, exact to ten decimals. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Amount(i128);

impl Amount {
    pub const ZERO: Self = Self(0);
    /// What separately rounded lines can leave of a sum that should be zero.
    pub const TRACE: Self = Self(100);

    /// `quantity` at `rate` for each `per`, rounded once, half to even.
    #[inline(never)]
    pub fn of(quantity: Decimal, rate: Decimal, per: Decimal) -> Self {
        let digits = |number: Decimal| number.mantissa().unsigned_abs();
        let exact = || {
            let (product, divisor) = (digits(quantity).checked_mul(digits(rate))?, digits(per));
            let (up, down) = (DECIMALS + per.scale(), quantity.scale() + rate.scale());
            let (product, divisor) = match up.checked_sub(down) {
                Some(more) => (product.checked_mul(power_of_ten(more)?)?, divisor),
                None => (product, divisor.checked_mul(power_of_ten(down - up)?)?),
            };
            let whole = product.checked_div(divisor)?;
            let (below, above) = (product - whole * divisor, divisor - (product - whole * divisor));
            i128::try_from(whole + u128::from(below > above || (below == above && whole % 2 == 1))).ok()
        };
        match exact() {
            Some(size) if quantity.is_sign_negative() != rate.is_sign_negative() => Self(-size),
            Some(size) => Self(size),
            None => quantity.checked_div(per).unwrap_or(Decimal::MAX).saturating_mul(rate).into(),
        }
    }

    pub fn times(self, share: Decimal) -> Self {
        Self::of(self.dollars().0, share, Decimal::ONE)
    }

    /// Rounded to the cent, half up, as invoices are.
    pub fn to_cents(self) -> Self {
        Self(self.cents().saturating_mul(CENT))
    }

    fn cents(self) -> i128 {
        let away = self.0.saturating_add(self.0.signum() * CENT / 2);
        // Dividing 128 bits is slow, and seldom needed.
        i64::try_from(away).map_or_else(|_| away / CENT, |away| (away / CENT as i64).into())
    }

    /// With two decimals.
    pub fn invoice(self) -> Usd {
        decimal(self.cents(), 2)
    }

    /// With no more decimals than it needs.
    #[inline(never)]
    pub fn dollars(self) -> Usd {
        let Ok(mut digits) = i64::try_from(self.0) else {
            return Usd(decimal(self.0, DECIMALS).0.normalize());
        };
        let mut scale = DECIMALS;
        while scale > 0 && digits % 10 == 0 {
            (digits, scale) = (digits / 10, scale - 1);
        }
        Usd(Decimal::new(digits, scale))
    }
}

fn power_of_ten(power: u32) -> Option<u128> {
    const POWERS: [u128; 39] = {
        let (mut powers, mut index) = ([1; 39], 1);
        while index < powers.len() {
            powers[index] = powers[index - 1] * 10;
            index += 1;
        }
        powers
    };
    POWERS.get(power as usize).copied()
}

/// A sum too large for a decimal loses its last digits.
fn decimal(mut mantissa: i128, mut scale: u32) -> Usd {
    while mantissa.unsigned_abs() > LARGEST_MANTISSA && scale > 0 {
        (mantissa, scale) = (mantissa / 10, scale - 1);
    }
    Usd(Decimal::try_from_i128_with_scale(mantissa, scale).unwrap_or(Decimal::MAX))
}

impl From<Decimal> for Amount {
    fn from(dollars: Decimal) -> Self {
        let dollars = if dollars.scale() > DECIMALS { dollars.round_dp(DECIMALS) } else { dollars };
        let scale = power_of_ten(DECIMALS - dollars.scale()).unwrap_or(1) as i128;
        Self(match i64::try_from(dollars.mantissa()) {
            Ok(digits) => i128::from(digits) * i128::from(scale as i64),
            Err(_) => dollars.mantissa().saturating_mul(scale),
        })
    }
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Neg for Amount {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Sub for Amount {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{
        prelude::*,
        test_runner::{Config, RngSeed},
    };
    use rust_decimal::dec;

    use super::*;

    fn number() -> impl Strategy<Value = Decimal> {
        (-999_999_999..=999_999_999i64, 0..9u32).prop_map(|(digits, scale)| Decimal::new(digits, scale))
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_agrees_with_decimal_arithmetic(quantity in number(), rate in number(), per in 1..3_000_000u32) {
            let (amount, exact) = (Amount::of(quantity, rate, per.into()), quantity * rate / Decimal::from(per));
            prop_assert_eq!(amount.dollars().0, exact.round_dp(DECIMALS));
            prop_assert_eq!(amount.invoice(), amount.dollars().to_cents());
            prop_assert_eq!(amount.to_cents().dollars(), amount.invoice());
        }
    }

    #[test]
    fn halves_go_to_even_in_a_line_and_up_in_an_invoice() {
        let half_of = |dollars| Amount::of(dollars, Decimal::ONE, Decimal::TWO).dollars().0;
        assert_eq!(
            [dec!(1e-10), dec!(3e-10), dec!(-3e-10)].map(half_of),
            [dec!(0), dec!(2e-10), dec!(-2e-10)]
        );
        let invoice = |dollars| Amount::from(dollars).invoice().to_string();
        assert_eq!(
            [dec!(0.005), dec!(0.025), dec!(0.0049), dec!(7)].map(invoice),
            ["0.01", "0.03", "0.00", "7.00"]
        );
    }

    #[test]
    fn an_absurd_sum_stays_huge() {
        let huge = Amount::of(Decimal::MAX, Decimal::MAX, Decimal::ONE);
        assert!((huge + huge).invoice().0 > dec!(1e27));
    }
}
