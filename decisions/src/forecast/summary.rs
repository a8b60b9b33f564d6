//! What a recheck's summary says of real usage: the money at risk, and how much was compared.

use chrono::NaiveDate;
use sanderling_advisor::query::forecast::Month;

use super::{Comparison, overrun::Overrun};
use crate::{Recheck, Status};

impl Recheck {
    /// Its `status` and `summary` are still those at the planned volumes.
    pub(super) fn summary_with_usage(&self, is_off_plan: bool) -> String {
        let is_one = self.actuals.len() == 1;
        let extent = String::from_iter(self.actuals.iter().map(|one| one.extent(self.checked_on, is_one)));
        let as_planned = &self.summary;
        if is_off_plan {
            let off_plan = off_plan(&self.actuals);
            return match as_planned.strip_prefix("The ").filter(|_| self.status != Status::Broken) {
                Some(rest) => format!("{off_plan}{extent} Usage aside, the {rest}"),
                None => format!("{as_planned} {off_plan}{extent}"),
            };
        }
        let verdict = if self.actuals.is_empty() {
            "The usage could not be compared."
        } else if self.actuals.iter().any(|one| one.judged().is_some()) {
            "The usage that was compared is on plan."
        } else {
            "There is too little usage in the forecast's months to judge it by."
        };
        format!("{as_planned} {verdict}{extent}")
    }
}

/// It gives an offer's sums only of a comparison that still has its `commitment`.
pub fn off_plan(actuals: &[Comparison]) -> String {
    match Vec::from_iter(actuals.iter().filter_map(Comparison::at_risk)).join("; ") {
        risks if risks.is_empty() => "Actual usage is off the plan.".to_owned(),
        risks => format!("Actual usage is off the plan: {risks}."),
    }
}

impl Comparison {
    fn at_risk(&self) -> Option<String> {
        let left = self.commitment.as_ref().filter(|one| one.off_plan && !one.on_pace);
        let left = left.map(|one| format!("this pace would leave {}", one.left_over()));
        let over = Overrun::of(&self.months).map(|over| format!("it is over by {} so far", over.excess()));
        let risk = left.or(over).or_else(|| {
            let (month, _) = self.judged()?;
            let (measure, is, was) = month.against_plan()?;
            let (side, by) = (if is > was { "over" } else { "under" }, measure.shown((is - was).abs()));
            let verb = if month.partial { "is on pace to be" } else { "was" };
            month.is_off_plan().then(|| format!("{} {verb} {side} by {by}", month.month.name()))
        })?;
        Some(format!("at {}, {risk}", self.name))
    }

    /// This month counts as one so far only if it has data.
    fn extent(&self, today: NaiveDate, is_alone: bool) -> String {
        let compared = self.months.iter().filter(|one| one.pace.is_some()).count();
        let so_far = self.months.iter().filter(|one| one.pace.is_some() || one.month < Month::of(today));
        let months = match so_far.count() {
            0 => "no month of the forecast".to_owned(),
            1 => format!("{compared} of 1 month so far"),
            all => format!("{compared} of the {all} months so far"),
        };
        let partial = match self.months.iter().filter(|one| one.partial).count() {
            0 => String::new(),
            count => format!(" ({count} in part)"),
        };
        let whose = if is_alone { String::new() } else { format!(" for {}", self.who()) };
        let end = self.last_day.map(|day| format!(", and ends on {}", day.format("%-d %B %Y")));
        format!(" The data{whose} covers {months}{partial}{}.", end.unwrap_or_default())
    }
}
