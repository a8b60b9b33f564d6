use std::{fmt, str::FromStr};

use rust_decimal::{Decimal, dec};

use super::number::{grouped, split_number};

pub const GIB: Decimal = dec!(1073741824);
/// A guest kernel keeps some memory for itself, so a sandbox that sees this share of a size has that size.
pub const LEAST_GUEST_MEMORY_SHARE: Decimal = rust_decimal::dec!(0.85);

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

/// Writes the size exactly, in the unit that takes fewest digits and at most three decimals.
fn write(f: &mut fmt::Formatter<'_>, bytes: Decimal, units: &[(&str, u64)]) -> fmt::Result {
    let thousandths = bytes.saturating_mul(Decimal::ONE_THOUSAND);
    let units = units.iter().map(|&(unit, size)| (unit, Decimal::from(size)));
    let shortest = units
        .filter(|&(_, size)| bytes >= size && (thousandths % size).is_zero())
        .map(|(unit, size)| (grouped((bytes / size).normalize()), unit))
        .min_by_key(|(count, _)| count.len());
    let (count, unit) = shortest.unwrap_or_else(|| (grouped(bytes.normalize()), "B"));
    write!(f, "{count} {unit}")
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
