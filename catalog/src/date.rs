use std::{fmt, str::FromStr};

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Utc};

/// When a day begins, in UTC.
pub fn midnight(day: NaiveDate) -> DateTime<Utc> {
    day.and_time(NaiveTime::MIN).and_utc()
}

/// A day, or a month where the source gives no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// The first day of the month when only the month is known.
    pub day: NaiveDate,
    pub month_only: bool,
}

impl From<NaiveDate> for Date {
    fn from(day: NaiveDate) -> Self {
        Self { day, month_only: false }
    }
}

impl FromStr for Date {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let numeric = text.replace(['/', '.'], "-");
        let parse = |text: &str, format| {
            NaiveDate::parse_from_str(text, format).ok().filter(|day| (1970..=9999).contains(&day.year()))
        };
        let day = ["%Y-%m-%d", "%d %B %Y", "%B %d, %Y", "%B %d %Y", "%d-%B-%Y"]
            .into_iter()
            .find_map(|format| parse(&numeric, format));
        // With the year last, it is taken only if day-first and month-first cannot differ.
        let year_last = match ["%d-%m-%Y", "%m-%d-%Y"].map(|format| parse(&numeric, format)) {
            [Some(one), Some(other)] if one != other => None,
            [one, other] => one.or(other),
        };
        day.or(year_last)
            .map(Self::from)
            .or_else(|| parse(&format!("{numeric}-01"), "%Y-%m-%d").map(|day| Self { day, month_only: true }))
            .ok_or_else(|| {
                format!("`{text}` is not a date, or is ambiguous; write it year first, as 2026-12-25")
            })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.month_only {
            write!(f, "{}-{:02}", self.day.year(), self.day.month())
        } else {
            self.day.fmt(f)
        }
    }
}

as_text!(Date);
text_schema!(Date as "DayOrMonth", {
    "description": "A day, or a month where the source gives no more",
    "pattern": "^[0-9]{4}-[0-9]{2}(-[0-9]{2})?$",
    "examples": ["2026-12-25", "2026-11"],
});
