//! Short cuts through decimal arithmetic. Sizes and limits are nearly all whole numbers, and a query compares thousands.

use rust_decimal::Decimal;
use sanderling_catalog::units::{GIB, compare, small};

pub(crate) trait Quick: Copy {
    fn is_at_least(self, other: Self) -> bool;
    /// False of the amount that stands for "unlimited".
    fn is_finite(self) -> bool;
    /// Equal only for the same number with the same decimals.
    fn bits(self) -> u128;
    fn up_to_multiple_of(self, step: Self) -> Option<Self>;
    /// From bytes.
    fn in_gib(self) -> Self;
    /// These three saturate. Unlike the operators they are not inlined, which would crowd the processor's cache.
    fn times(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;

    fn or_more(self, least: Self) -> Self {
        if self.is_at_least(least) { self } else { least }
    }

    fn or_less(self, most: Self) -> Self {
        if most.is_at_least(self) { self } else { most }
    }
}

impl Quick for Decimal {
    #[inline]
    fn is_at_least(self, other: Self) -> bool {
        compare(self, other).is_ge()
    }

    #[inline]
    fn is_finite(self) -> bool {
        self.bits() != Self::MAX.bits()
    }

    #[inline]
    fn bits(self) -> u128 {
        u128::from_le_bytes(self.serialize())
    }

    fn up_to_multiple_of(self, step: Self) -> Option<Self> {
        let quick =
            whole(self).zip(whole(step)).and_then(|(value, step)| value.checked_next_multiple_of(step));
        quick.map(Self::from).or_else(|| self.checked_div(step)?.ceil().checked_mul(step))
    }

    #[inline]
    fn in_gib(self) -> Self {
        whole(self)
            .filter(|bytes| bytes.is_multiple_of(1 << 30))
            .map_or_else(|| self / GIB, |bytes| (bytes >> 30).into())
    }

    #[inline(never)]
    fn times(self, other: Self) -> Self {
        self.saturating_mul(other)
    }

    #[inline(never)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(never)]
    fn minus(self, other: Self) -> Self {
        self.saturating_sub(other)
    }
}

fn whole(number: Decimal) -> Option<u64> {
    small(number).filter(|_| number.scale() == 0)
}

#[cfg(test)]
mod tests {
    use rust_decimal::dec;

    use super::*;

    #[test]
    fn short_cuts_agree_with_the_long_way() {
        let numbers =
            [dec!(0), dec!(0.25), dec!(1), dec!(1.00), dec!(7), GIB, GIB * dec!(1.5), u64::MAX.into()];
        for (one, other) in numbers.into_iter().flat_map(|one| numbers.map(|other| (one, other))) {
            assert_eq!((one.or_more(other), one.or_less(other)), (one.max(other), one.min(other)));
            assert_eq!(one.bits() == other.bits(), one.to_string() == other.to_string());
            assert_eq!(
                one.up_to_multiple_of(other),
                one.checked_div(other).map(|steps| steps.ceil() * other)
            );
            assert_eq!(one.in_gib(), one / GIB);
            assert!(one.is_finite() && !Decimal::MAX.is_finite());
        }
    }
}
