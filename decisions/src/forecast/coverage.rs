//! The time for which real usage is known. Outside it, no sessions does not mean no use.

use std::ops::Range;

use chrono::{DateTime, NaiveDate};
use sanderling_advisor::{Session, query::forecast::Month};

use super::Actual;

pub const DAY: i64 = 86_400_000;

/// In milliseconds since 1970.
pub struct Coverage {
    reach: Range<i64>,
    gaps: Vec<Range<i64>>,
}

fn midnight(day: NaiveDate) -> i64 {
    sanderling_catalog::midnight(day).timestamp_millis()
}

pub fn span_of(month: Month) -> Range<i64> {
    midnight(month.first_day())..midnight(month.plus(1).first_day())
}

fn overlap(one: &Range<i64>, other: &Range<i64>) -> Range<i64> {
    let start = one.start.max(other.start);
    start..one.end.min(other.end).max(start)
}

impl Coverage {
    /// From the day of the first session, to the last pull or else the day of the last session.
    pub fn of(actual: &Actual, today: NaiveDate) -> Self {
        let (sessions, day_of) = (&actual.trace.sessions, |moment: i64| moment.div_euclid(DAY) * DAY);
        // A session that runs a little past midnight says nothing of the next day.
        let last_day = |one: &Session| {
            (day_of(one.start) + DAY).max(day_of(one.start.saturating_add_unsigned(one.millis) + DAY / 2))
        };
        let start = sessions.iter().map(|one| day_of(one.start)).min().unwrap_or(i64::MAX);
        let end =
            actual.until.map(|at| at.timestamp_millis()).or_else(|| sessions.iter().map(last_day).max());
        let gaps = actual.gaps.iter().map(|gap| gap.start.timestamp_millis()..gap.end.timestamp_millis());
        Self { reach: start..end.unwrap_or(start).min(midnight(today) + DAY), gaps: gaps.collect() }
    }

    /// `None` if nothing is known.
    pub fn last_day(&self) -> Option<NaiveDate> {
        DateTime::from_timestamp_millis(self.reach.clone().next_back()?).map(|at| at.date_naive())
    }

    /// How many milliseconds of the month are known.
    pub fn within(&self, month: Month) -> i64 {
        let known = overlap(&self.reach, &span_of(month));
        let missing: i64 =
            self.gaps.iter().map(|gap| overlap(gap, &known)).map(|gap| gap.end - gap.start).sum();
        (known.end - known.start - missing).max(0)
    }

    /// True if the session is part of what is known of the month.
    pub fn has(&self, session: &Session, month: Month) -> bool {
        let known = overlap(&self.reach, &span_of(month));
        session.start < known.end
            && (session.start >= known.start || session.record_end() > known.start)
            && !self.gaps.iter().any(|gap| gap.contains(&session.start) && session.record_end() <= gap.end)
    }
}
