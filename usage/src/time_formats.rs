//! Finds the date, the time of day and the zone in a cell, each with chrono's parser.
//!
//! They are read one by one, because a list of whole formats would need every combination of them.

use std::sync::LazyLock;

use chrono::Weekday;
use chrono::format::{Item, Parsed, StrftimeItems, parse_and_remainder};

/// In milliseconds, like the other amounts here.
pub(crate) const DAY: i64 = 24 * HOUR;
const HOUR: i64 = 3_600_000;

/// The ways to write one field. The first that fits is taken.
type Field = LazyLock<Vec<Format>>;

static YEAR: Field = Field::new(|| formats(&["%Y"]));
static ANY_YEAR: Field = Field::new(|| formats(&["%Y", "%y"]));
static MONTH: Field = Field::new(|| formats(&["%m"]));
/// The second is for `Sept`.
static MONTH_NAME: Field = Field::new(|| formats(&["%B", "%bt"]));
static DAY_NUMBER: Field = Field::new(|| formats(&["%d"]));
static ORDINAL_DAY: Field = Field::new(|| formats(&["%dst", "%dnd", "%drd", "%dth", "%d"]));
static COMPACT_DATE: Field = Field::new(|| formats(&["%Y%m%d", "%Y%m%d%H%M%S%.f"]));
static CLOCK: Field = Field::new(|| formats(&["%H:%M:%S%.f", "%H:%M", "%H:%M:%S", "%H%M%S%.f"]));
static END_OF_DAY: Field = Field::new(|| formats(&["24:00:00%.f", "24:00"]));
static AM_OR_PM: Field = Field::new(|| formats(&["%p"]));
/// What follows the sign. chrono's `%z` would refuse the single digit of `GMT+1`.
static OFFSET: Field = Field::new(|| formats(&["%H:%M", "%H%M", "%H"]));

static YEAR_FIRST_DATES: [&[&Field]; 3] =
    [&[&YEAR, &MONTH, &DAY_NUMBER], &[&COMPACT_DATE], &[&YEAR, &MONTH_NAME, &ORDINAL_DAY]];
/// The last two have their year after the time.
static NAMED_MONTH_DATES: [&[&Field]; 4] = [
    &[&ORDINAL_DAY, &MONTH_NAME, &ANY_YEAR],
    &[&MONTH_NAME, &ORDINAL_DAY, &ANY_YEAR],
    &[&MONTH_NAME, &ORDINAL_DAY],
    &[&ORDINAL_DAY, &MONTH_NAME],
];

/// Words that change nothing, since a time with no offset is UTC.
const FILLERS: [&str; 5] = ["t", "z", "utc", "gmt", "at"];

pub(crate) enum WrittenDate {
    Certain(Parsed),
    /// All in numbers. At least one of the two readings is possible.
    YearLast {
        day_first: Option<Parsed>,
        month_first: Option<Parsed>,
        separator: Option<char>,
    },
}

#[derive(Default)]
pub(crate) struct Parts<'a> {
    pub date: Option<WrittenDate>,
    /// Since midnight.
    pub clock: Option<i64>,
    pub offset: Option<i64>,
    pub zone_name: Option<&'a str>,
}

impl<'a> Parts<'a> {
    /// `None` unless all of the text is understood.
    pub fn of(mut text: &'a str) -> Option<Self> {
        let mut parts = Self::default();
        while let Some(next) = text.chars().next() {
            let after = &text[next.len_utf8()..];
            text = match next {
                '+' | '-' | '−' if parts.clock.is_some() && parts.date.is_some() => {
                    parts.take_offset(after, if next == '+' { 1 } else { -1 })?
                }
                // The zone's name, after its offset.
                '(' | '[' if parts.offset.is_some() => break,
                _ if is_separator(next) => after,
                _ => (parts.take_word(text))
                    .or_else(|| parts.take_date(text))
                    .or_else(|| parts.take_clock(text))
                    .or_else(|| parts.take_late_year(text))
                    .or_else(|| parts.take_zone_name(text))?,
            };
        }
        Some(parts)
    }

    // Each of these reads the start of the text, and returns the rest.

    fn take_word(&self, text: &'a str) -> Option<&'a str> {
        let (word, rest) = split_word(text)?;
        let is_filler = FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word));
        (is_filler || word.parse::<Weekday>().is_ok()).then_some(rest)
    }

    fn take_date(&mut self, text: &'a str) -> Option<&'a str> {
        if self.date.is_some() {
            return None;
        }
        let (date, rest) = certain_date(text, &YEAR_FIRST_DATES)
            .or_else(|| year_last_date(text))
            .or_else(|| certain_date(text, &NAMED_MONTH_DATES))?;
        if let WrittenDate::Certain(fields) = &date {
            // `20260314130000` is a date and a time in one run of digits.
            self.clock = self.clock.or(since_midnight(fields));
        }
        self.date = Some(date);
        // Web servers join the time to the date with a colon.
        Some(rest.strip_prefix(':').unwrap_or(rest))
    }

    fn take_clock(&mut self, text: &'a str) -> Option<&'a str> {
        if self.clock.is_some() {
            return None;
        }
        let (clock, rest) = match read(text, &[&CLOCK]) {
            Some((fields, rest)) => (since_midnight(&fields)?, rest),
            None => (DAY, read(text, &[&END_OF_DAY])?.1),
        };
        let (clock, rest) = match read(rest, &[&AM_OR_PM]) {
            Some(_) if clock >= 13 * HOUR => return None,
            Some((half, rest)) => (clock % (12 * HOUR) + i64::from(half.hour_div_12()?) * 12 * HOUR, rest),
            None => (clock, rest),
        };
        self.clock = Some(clock);
        Some(rest)
    }

    fn take_offset(&mut self, text: &'a str, sign: i64) -> Option<&'a str> {
        let mut fields = Parsed::new();
        let rest = read_field(&mut fields, text, &OFFSET)?;
        let offset = since_midnight(&fields).filter(|&offset| offset < 15 * HOUR)?;
        self.offset.replace(sign * offset).is_none().then_some(rest)
    }

    /// As in `Sat Mar 14 13:00:00 UTC 2026`.
    fn take_late_year(&mut self, text: &'a str) -> Option<&'a str> {
        let Some(WrittenDate::Certain(date)) = &mut self.date else { return None };
        if date.year().or(date.year_mod_100()).is_some() {
            return None;
        }
        read_field(date, text, &YEAR)
    }

    fn take_zone_name(&mut self, text: &'a str) -> Option<&'a str> {
        let is_zone = self.clock.is_some() && read(text, &[&AM_OR_PM]).is_none();
        let (word, rest) = split_word(text).filter(|_| is_zone)?;
        self.zone_name = Some(word);
        Some(rest)
    }
}

fn certain_date<'a>(text: &'a str, layouts: &[&[&Field]]) -> Option<(WrittenDate, &'a str)> {
    let (fields, rest) = layouts.iter().find_map(|fields| read(text, fields))?;
    Some((WrittenDate::Certain(fields), rest))
}

fn year_last_date(text: &str) -> Option<(WrittenDate, &str)> {
    let (day_first, rest) = read(text, &[&DAY_NUMBER, &MONTH, &ANY_YEAR]).unzip();
    let (month_first, same_rest) = read(text, &[&MONTH, &DAY_NUMBER, &ANY_YEAR]).unzip();
    let separator = text.chars().find(|c| !c.is_ascii_digit());
    Some((WrittenDate::YearLast { day_first, month_first, separator }, rest.or(same_rest)?))
}

/// Reads these fields from the start of the text, whatever separates them, and returns the rest.
fn read<'a>(mut text: &'a str, fields: &[&Field]) -> Option<(Parsed, &'a str)> {
    let mut parsed = Parsed::new();
    for field in fields {
        text = read_field(&mut parsed, text.trim_start_matches(is_separator), field)?;
    }
    Some((parsed, text))
}

fn read_field<'a>(parsed: &mut Parsed, text: &'a str, field: &[Format]) -> Option<&'a str> {
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    field.iter().filter(|format| format.digits.is_none_or(|needed| needed == digits)).find_map(|format| {
        // A format that fails may have set some fields.
        let mut attempt = parsed.clone();
        let rest = parse_and_remainder(&mut attempt, text, format.items.iter()).ok()?;
        format.may_end(&text[..text.len() - rest.len()], rest).then(|| {
            *parsed = attempt;
            rest
        })
    })
}

/// One of chrono's formats, made stricter. Alone, chrono takes fewer digits than there is room for and
/// stops anywhere: it finds the year 26 in `26/03/14`, the day 20 in `Mar 2026` and the year 13 in `Mar 14 13:00`.
struct Format {
    items: Vec<Item<'static>>,
    /// How many digits the text must start with.
    digits: Option<usize>,
    may_precede_colon: bool,
}

impl Format {
    fn new(format: &'static str) -> Self {
        let digits = match format {
            "%y" => Some(2),
            "%Y" | "%H%M" => Some(4),
            "%H%M%S%.f" => Some(6),
            "%Y%m%d" => Some(8),
            "%Y%m%d%H%M%S%.f" => Some(14),
            _ => None,
        };
        Self { items: StrftimeItems::new(format).collect(), digits, may_precede_colon: format == "%Y" }
    }

    /// Not inside a number, a word or a time of day.
    fn may_end(&self, taken: &str, rest: &str) -> bool {
        match (taken.bytes().last(), rest.bytes().next()) {
            (_, Some(b':')) => self.may_precede_colon,
            (Some(b'0'..=b'9'), Some(b'0'..=b'9')) => false,
            (Some(last), Some(next)) => !(last.is_ascii_alphabetic() && next.is_ascii_alphabetic()),
            _ => true,
        }
    }
}

fn formats(formats: &[&'static str]) -> Vec<Format> {
    formats.iter().copied().map(Format::new).collect()
}

fn since_midnight(fields: &Parsed) -> Option<i64> {
    let hour = fields.hour_div_12()? * 12 + fields.hour_mod_12()?;
    let seconds = (hour * 60 + fields.minute().unwrap_or(0)) * 60 + fields.second().unwrap_or(0);
    Some(i64::from(seconds * 1000 + fields.nanosecond().unwrap_or(0) / 1_000_000))
}

fn split_word(text: &str) -> Option<(&str, &str)> {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    (letters > 0).then(|| text.split_at(letters))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '-' | '/' | '.' | '_' | '\'')
}
