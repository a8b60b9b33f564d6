//! Points in time, in the spellings of logs, databases and spreadsheets. All results are milliseconds
//! since 1970.

use std::ops::Range;

use chrono::format::Parsed;
use chrono::{DateTime, NaiveDate};
use rust_decimal::prelude::ToPrimitive;
use rust_decimal::{Decimal, dec};

use crate::DateOrder::{DayFirst, MonthFirst};
use crate::amounts;
use crate::habits::Habits;
use crate::time_formats::{DAY, Parts, WrittenDate};

/// The years 2000 to 2099. Anything else is a placeholder or a misreading.
const PLAUSIBLE: Range<i64> = 946_684_800_000..4_102_444_800_000;
/// 1970 as a spreadsheet's serial number.
const SERIAL_EPOCH: Decimal = dec!(25569);

pub(crate) fn plausible(millis: i64) -> Result<i64, String> {
    if PLAUSIBLE.contains(&millis) { Ok(millis) } else { Err("the year is not from 2000 to 2099".into()) }
}

/// A count since 1970 or a spreadsheet's serial day. Only one unit gives a plausible year.
pub(crate) fn from_number(
    number: Decimal,
    unit: Option<Decimal>,
    habits: &mut Habits,
) -> Result<i64, String> {
    let scaled = |number: Decimal, unit| {
        number.checked_mul(unit)?.round().to_i64().filter(|millis| PLAUSIBLE.contains(millis))
    };
    let counted = match unit {
        Some(unit) => scaled(number, unit),
        None => {
            [dec!(1000), dec!(1), dec!(0.001), dec!(0.000001)].into_iter().find_map(|u| scaled(number, u))
        }
    };
    habits.saw_time_of_day |= counted.is_some() || !number.is_integer();
    let serial = || scaled(number.checked_sub(SERIAL_EPOCH)?, DAY.into()).filter(|_| unit.is_none());
    counted.or_else(serial).ok_or_else(|| {
        format!("`{number}` is not a time from 2000 to 2099; write it as 2026-03-14 13:00:00 or as Unix time")
    })
}

pub(crate) fn from_text(text: &str, unit: Option<Decimal>, habits: &mut Habits) -> Result<i64, String> {
    if let Ok(time) = DateTime::parse_from_rfc3339(text) {
        habits.saw_time_of_day = true;
        return plausible(time.timestamp_millis());
    }
    let bytes = text.as_bytes();
    let is_number = bytes.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',' | b'e' | b'E' | b'+'))
        && bytes.iter().filter(|&&byte| byte == b'.').count() < 2;
    let is_compact_date =
        matches!(text.len(), 8 | 14) && text.starts_with("20") && !text.contains(['.', ',']);
    if is_number
        && !is_compact_date
        && let Ok((number, "")) = amounts::split(text, habits)
    {
        if text.find(['e', 'E']).is_some_and(|digits| digits <= "1.23456".len()) {
            return Err(format!("`{text}` has lost its last digits to a spreadsheet; export it in full"));
        }
        return from_number(number, unit, habits);
    }
    // chrono takes only a point before the fraction of a second.
    let with_points = text.replace(',', ".");
    let parts = Parts::of(&with_points).ok_or_else(|| {
        format!(
            "`{text}` is not a date and time such as 2026-03-14 13:00:00, 14 Mar 2026 13:00 or 1773493200"
        )
    })?;
    if let (Some(zone), None) = (parts.zone_name, parts.offset) {
        return Err(format!("`{zone}` in `{text}` is not UTC or an offset; write the zone as in -05:00"));
    }
    habits.saw_time_of_day |= parts.clock.is_some();
    let date = date(parts.date, text, habits)?;
    let midnight = sanderling_catalog::midnight(date).timestamp_millis();
    plausible(midnight + parts.clock.unwrap_or(0) - parts.offset.unwrap_or(0))
}

/// Whether a cell is a time of day with no date.
pub(crate) fn lacks_date(text: &str) -> bool {
    text.bytes().take(3).any(|byte| byte == b':')
        && Parts::of(&text.replace(',', ".")).is_some_and(|parts| parts.date.is_none())
}

fn date(written: Option<WrittenDate>, text: &str, habits: &mut Habits) -> Result<NaiveDate, String> {
    let incomplete = || format!("`{text}` lacks a day, month or year; write it as 2026-03-14 13:00:00");
    let fields = match written.ok_or_else(incomplete)? {
        WrittenDate::Certain(fields) => fields,
        WrittenDate::YearLast { day_first, month_first, separator } => {
            choose_order(day_first, month_first, separator, text, habits)?
        }
    };
    let year = fields.year().or(fields.year_mod_100().map(|year| 2000 + year));
    let (Some(year), Some(month), Some(day)) = (year, fields.month(), fields.day()) else {
        return Err(incomplete());
    };
    NaiveDate::from_ymd_opt(year, month, day)
        .ok_or_else(|| format!("`{text}` is not a date: month {month} of {year} has no day {day}"))
}

/// Picks the reading of `01/02/2026` that an option, the date itself or the rest of the file asks for.
fn choose_order(
    day_first: Option<Parsed>,
    month_first: Option<Parsed>,
    separator: Option<char>,
    text: &str,
    habits: &mut Habits,
) -> Result<Parsed, String> {
    let has_short_year = day_first.iter().chain(&month_first).any(|fields| fields.year().is_none());
    if has_short_year && separator == Some('-') {
        return Err(format!("`{text}` could start or end with the year; write it in four digits"));
    }
    // No locale writes the month first with dots.
    let usual = (separator == Some('.')).then_some(DayFirst);
    let doubt = || format!("`{text}` could have the day or the month first");
    let order = match habits.dates.known {
        Some(order) => order,
        None if month_first.is_none() => habits.dates.show(DayFirst),
        None if day_first.is_none() => habits.dates.show(MonthFirst),
        None if day_first == month_first => DayFirst,
        None => habits.dates.ask(habits.place, usual, doubt).unwrap_or(DayFirst),
    };
    let fields = if order == DayFirst { day_first } else { month_first };
    fields.ok_or_else(|| format!("`{text}` is not a date when read {order}"))
}
