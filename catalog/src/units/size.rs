use std::{fmt, str::FromStr};

use rust_decimal::{Decimal, dec};

use super::number::{Digits, split_number};

pub const GIB: Decimal = dec!(1073741824);

/// Bytes in a unit. With `binary`, `GB` means GiB.
pub(crate) fn bytes_in(unit: &str, binary: bool) -> Option<Decimal> {
    let unit = unit.to_lowercase();
    let unit = unit.trim_end_matches('s');
    let power = match unit.chars().next()? {
        'b' if unit == "b" || unit == "byte" => return Some(Decimal::ONE),
        letter => 1 + "kmgt".find(letter)?,
    };
    let base: u64 = match &unit[1..] {
        "ib" | "i" | "ibibyte" | "ebibyte" => 1024,
        "" | "b" | "ilobyte" | "egabyte" | "igabyte" | "erabyte" | "ig" if binary => 1024,
        "" | "b" | "ilobyte" | "egabyte" | "igabyte" | "erabyte" | "ig" => 1000,
        _ => return None,
    };
    Some(base.pow(u32::try_from(power).ok()?).into())
}

fn parse(text: &str, binary: bool) -> Result<Decimal, String> {
    match split_number(text)? {
        (number, "") if number.is_zero() => Ok(number),
        (number, "") => {
            Err(format!("`{text}` has no unit, so it is ambiguous; write {number}MiB or {number}GiB"))
        }
        (number, unit) => bytes_in(unit, binary)
            .map(|bytes| number * bytes)
            .ok_or_else(|| format!("`{unit}` is not a unit of size; use MB, MiB, GB, GiB, TB or TiB")),
    }
}

/// Writes the size exactly, in the unit that takes fewest digits. `units` are largest first.
fn write(f: &mut fmt::Formatter<'_>, bytes: Decimal, units: &[(&str, u64)]) -> fmt::Result {
    // A count may have up to three decimals.
    let bytes = bytes.normalize();
    let scale = 3u32.checked_sub(bytes.scale()).map_or(0, |missing| 10u128.pow(missing));
    let thousandths = u128::try_from(bytes.mantissa()).unwrap_or(0) * scale;
    let mut shortest: Option<(Digits, &str)> = None;
    for &(unit, size) in units {
        let size = u128::from(size);
        if thousandths < size * 1000 || !thousandths.is_multiple_of(size) {
            continue;
        }
        let (count, is_whole) = (thousandths / size, thousandths.is_multiple_of(size * 1000));
        let count = Digits::grouped(match u64::try_from(count) {
            Ok(count) if is_whole => (count / 1000).into(),
            _ => Decimal::from_i128_with_scale(count as i128, 3).normalize(),
        });
        if shortest.as_ref().is_none_or(|(other, _)| count.len() < other.len()) {
            shortest = Some((count, unit));
        }
        // A count in a smaller unit is larger, so only one with decimals can be bettered.
        if is_whole {
            break;
        }
    }
    let (count, unit) = shortest.unwrap_or_else(|| (Digits::grouped(bytes), "B"));
    count.write_with(f, unit)
}

/// An amount of disk or traffic, in bytes. A GB is 10⁹ bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub Decimal);

/// An amount of memory, in bytes. A GB is a GiB, as it is for everyone who sells RAM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Memory(pub Decimal);

impl FromStr for Bytes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse(text, false).map(Self)
    }
}

impl FromStr for Memory {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse(text, true).map(Self)
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(
            f,
            self.0,
            &[
                ("TiB", 1 << 40),
                ("TB", 1_000_000_000_000),
                ("GiB", 1 << 30),
                ("GB", 1_000_000_000),
                ("MiB", 1 << 20),
                ("MB", 1_000_000),
                ("KiB", 1 << 10),
                ("kB", 1000),
            ],
        )
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(f, self.0, &[("TiB", 1 << 40), ("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)])
    }
}
