//! Numbers in a cell, whichever marks they are written with.

use rust_decimal::Decimal;

use crate::DecimalMark::{self, Comma, Point};
use crate::habits::Habits;

/// Splits `1.234,5 MB` into its number and what follows.
pub(crate) fn split<'a>(text: &'a str, habits: &mut Habits) -> Result<(Decimal, &'a str), String> {
    // Most cells are this simple.
    if let Ok(whole) = text.parse::<u64>() {
        return Ok((whole.into(), ""));
    }
    let unsigned = text.strip_prefix('+').unwrap_or(text);
    let end = unsigned.find(|c: char| !c.is_ascii_digit() && !is_mark(c)).unwrap_or(unsigned.len());
    let (digits, rest) = (unsigned[..end].trim_end(), &unsigned[end..]);
    if text.starts_with(['-', '−']) {
        return Err(format!("`{text}` cannot be negative"));
    }
    let not_a_number = || format!("`{text}` is not a number");
    let (whole, fraction) = match decimal_mark(digits, habits) {
        Some(Point) => digits.split_once('.'),
        Some(Comma) => digits.split_once(','),
        None => None,
    }
    .unwrap_or((digits, ""));
    if !is_well_grouped(whole) || fraction.contains(is_mark) || whole.len() + fraction.len() == 0 {
        return Err(not_a_number());
    }
    // Floats printed in full have more decimals than mean anything.
    let fraction = &fraction[..fraction.len().min(12)];
    let mantissa = (whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit))
        .try_fold(0i128, |sum, digit| sum.checked_mul(10)?.checked_add(i128::from(digit - b'0')));
    let (exponent, rest) = split_exponent(rest);
    let scale = fraction.len() as i32 - i32::from(exponent);
    let number = mantissa.and_then(|mantissa| match u32::try_from(scale) {
        Ok(scale) => Decimal::try_from_i128_with_scale(mantissa, scale).ok(),
        Err(_) => {
            let whole = mantissa.checked_mul(10i128.checked_pow(scale.unsigned_abs())?)?;
            Decimal::try_from_i128_with_scale(whole, 0).ok()
        }
    });
    Ok((number.ok_or_else(|| format!("`{text}` is out of range"))?, rest.trim_start()))
}

fn is_mark(c: char) -> bool {
    matches!(c, '.' | ',' | ' ' | '\'' | '’' | '_' | '\u{a0}' | '\u{202f}')
}

fn is_well_grouped(whole: &str) -> bool {
    let mut groups = whole.split(is_mark);
    let first = groups.next().unwrap_or_default();
    first.len() == whole.len() || (may_lead_thousands(first) && groups.all(|group| group.len() == 3))
}

fn may_lead_thousands(digits: &str) -> bool {
    (1..=3).contains(&digits.len()) && !digits.starts_with('0')
}

/// `None` for a number with neither mark.
fn decimal_mark(digits: &str, habits: &mut Habits) -> Option<DecimalMark> {
    let last = digits.bytes().rposition(|byte| matches!(byte, b'.' | b','))?;
    let (before, after) = (&digits[..last], &digits[last + 1..]);
    let (mark, other) = if digits.as_bytes()[last] == b'.' { (Point, Comma) } else { (Comma, Point) };
    if before.as_bytes().contains(&digits.as_bytes()[last]) {
        return Some(habits.decimal.show(other));
    }
    if after.len() != 3 || !may_lead_thousands(before) {
        return Some(habits.decimal.show(mark));
    }
    let doubt = || format!("`{digits}` could be {before}{after} or have three decimals");
    Some(habits.decimal.ask(habits.place, habits.usual_mark, doubt).unwrap_or(mark))
}

fn split_exponent(text: &str) -> (i16, &str) {
    let exponent = text.strip_prefix(['e', 'E']).and_then(|signed| {
        let digits = signed.strip_prefix(['+', '-']).unwrap_or(signed);
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((signed[..signed.len() - rest.len()].parse().ok()?, rest))
    });
    exponent.unwrap_or((0, text))
}
