use std::{fmt, str::FromStr};

use rust_decimal::{Decimal, dec, prelude::ToPrimitive};

/// Small enough that a quantity times its unit cannot overflow.
const LARGEST: Decimal = dec!(1e15);

/// Splits `1,500.5 GB` into its number and whatever follows.
pub(crate) fn split_number(text: &str) -> Result<(Decimal, &str), String> {
    let text = text.trim();
    if text.starts_with(['-', '−']) {
        return Err(format!("`{text}` cannot be negative"));
    }
    let unsigned = text.trim_start_matches('+');
    let mut end =
        unsigned.find(|c: char| !c.is_ascii_digit() && !".,_' ".contains(c)).unwrap_or(unsigned.len());
    let digits = unsigned[..end].trim_end();
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut groups = whole.split([',', '_', '\'', ' ']);
    let first = groups.next().unwrap_or_default();
    let is_grouped = first.len() < whole.len();
    let groups_of_three =
        (1..=3).contains(&first.len()) && first != "0" && groups.all(|group| group.len() == 3);
    if (is_grouped && !groups_of_three) || fraction.contains(|c: char| !c.is_ascii_digit()) {
        return Err(format!(
            "`{text}` is ambiguous; use a point for decimals and commas for thousands, as in 1,234.5"
        ));
    }
    if whole.is_empty() && fraction.is_empty() {
        return Err(format!("`{text}` does not start with a number"));
    }
    let mut plain = format!("0{}.{fraction}0", whole.replace(|c: char| !c.is_ascii_digit(), ""));
    let number = match exponent(&unsigned[end..]) {
        Some(exponent) => {
            plain.push_str(exponent);
            end += exponent.len();
            Decimal::from_scientific(&plain)
        }
        None => plain.parse(),
    };
    match number {
        Ok(number) if number <= LARGEST => Ok((number.round_dp(15).normalize(), unsigned[end..].trim())),
        _ => Err(format!("`{text}` is out of range")),
    }
}

/// The `e-6` that may follow a number.
fn exponent(text: &str) -> Option<&str> {
    let signed = text.strip_prefix(['e', 'E'])?;
    let digits = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < digits.len()).then(|| &text[..text.len() - rest.len()])
}

/// Reads a number that may end in `k`, `M` or `million`, where `50.000` could be fifty thousand.
pub(super) fn parse_scaled(text: &str) -> Result<Decimal, String> {
    let (number, suffix) = split_number(text)?;
    let scale = match suffix.to_lowercase().as_str() {
        "" => Decimal::ONE,
        "k" | "thousand" => dec!(1e3),
        "m" | "million" => dec!(1e6),
        "bn" | "billion" => dec!(1e9),
        _ => return Err(format!("`{}` is not a plain number such as 5000 or 5k", text.trim())),
    };
    Some(number * scale)
        .filter(|&number| number <= LARGEST)
        .ok_or_else(|| format!("`{}` is out of range", text.trim()))
}

/// Refuses `50.000`, which is fifty thousand in much of Europe.
pub(super) fn refuse_dotted_thousands(text: &str) -> Result<(), String> {
    let digits = text.trim_matches(|c: char| !c.is_ascii_digit());
    match digits.split_once('.') {
        Some(("0", _)) => Ok(()),
        Some((whole, fraction))
            if whole.len() <= 3
                && fraction.len() == 3
                && fraction.parse::<u16>().is_ok()
                && !text.ends_with(['k', 'K', 'm', 'M']) =>
        {
            Err(format!(
                "`{text}` is ambiguous; write {whole}{fraction} for thousands, or use fewer decimals"
            ))
        }
        _ => Ok(()),
    }
}

/// Reads a count: `50000`, `50,000`, `50k` or `2 million`.
pub fn parse_whole(text: &str) -> Result<u64, String> {
    refuse_dotted_thousands(text.trim())?;
    let number = parse_scaled(text)?;
    number
        .to_u64()
        .filter(|_| number.fract().is_zero())
        .ok_or_else(|| format!("`{text}` is not a whole number"))
}

/// Writes a number with commas between thousands.
pub fn grouped(number: impl fmt::Display) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with('-'));
    let mut position = text.find('.').unwrap_or(text.len());
    while position > first_digit + 3 {
        position -= 3;
        text.insert(position, ',');
    }
    text
}

/// `1 session`, `1,200 sessions`.
pub fn counted(count: impl fmt::Display, thing: &str) -> String {
    let count = grouped(count);
    format!("{count} {thing}{}", if count == "1" { "" } else { "s" })
}

/// A plain number, such as vCPUs or a weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number(pub Decimal);

impl FromStr for Number {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (number, unit) = split_number(text)?;
        match unit.to_lowercase().trim_end_matches('s') {
            "" | "vcpu" | "cpu" => Ok(Self(number)),
            "core" => Err(format!("`{text}` is ambiguous, as a core may be one vCPU or two; give vCPUs")),
            _ => Err(format!("`{text}` is not a plain number")),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&grouped(self.0.normalize()))
    }
}

/// A fraction between 0 and 1, written as a percentage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share(pub Decimal);

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (number, unit) = split_number(text)?;
        let share = match unit.to_lowercase().as_str() {
            "%" | "percent" => number / Decimal::ONE_HUNDRED,
            // A fraction cannot be mistaken, but 1 could be all or 1%.
            "" if number < Decimal::ONE => number,
            "" => {
                return Err(format!(
                    "`{text}` is ambiguous without a % sign; write {number}% if that is meant"
                ));
            }
            _ => return Err(format!("`{text}` is not a percentage such as 15%")),
        };
        if share > Decimal::ONE { Err(format!("`{text}` is more than 100%")) } else { Ok(Self(share)) }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", (self.0 * Decimal::ONE_HUNDRED).normalize())
    }
}
