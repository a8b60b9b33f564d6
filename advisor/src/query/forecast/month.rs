use std::{fmt, str::FromStr};

use chrono::{Datelike, NaiveDate};
use sanderling_catalog::{Date, as_text, text_schema};

/// A calendar month.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Month(i32);

impl Month {
    pub fn of(day: NaiveDate) -> Self {
        Self(day.year() * 12 + day.month0() as i32)
    }

    pub fn plus(self, months: usize) -> Self {
        Self(self.0 + months as i32)
    }

    /// `None` if `earlier` is later.
    pub fn since(self, earlier: Self) -> Option<usize> {
        usize::try_from(self.0 - earlier.0).ok()
    }

    pub fn first_day(self) -> NaiveDate {
        NaiveDate::from_ymd_opt(self.0 / 12, self.0 as u32 % 12 + 1, 1).unwrap_or(NaiveDate::MAX)
    }

    /// `April 2027`.
    pub fn name(self) -> String {
        self.first_day().format("%B %Y").to_string()
    }

    /// `Apr 2027`.
    pub fn short_name(self) -> String {
        self.first_day().format("%b %Y").to_string()
    }

    /// Of the calendar year: `2027 Q2`.
    pub fn quarter(self) -> String {
        format!("{} Q{}", self.0 / 12, self.0 % 12 / 3 + 1)
    }
}

impl FromStr for Month {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let date = text.parse::<Date>().or_else(|_| format!("1 {text}").parse());
        match date.map(|date| date.day) {
            Ok(day) if day.year() > 2200 => Err(format!("`{text}` is too far ahead")),
            Ok(day) if day.day() == 1 => Ok(Self::of(day)),
            Ok(day) => {
                Err(format!("`{text}` is a day, and a forecast goes by months; write {}", Self::of(day)))
            }
            Err(_) => Err(format!("`{text}` is not a month; write it year first, as 2027-04")),
        }
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}-{:02}", self.0 / 12, self.0 % 12 + 1))
    }
}

as_text!(Month);
text_schema!(Month as "Month", {"pattern": "^[0-9]{4}-[0-9]{2}$", "examples": ["2027-04"]});
