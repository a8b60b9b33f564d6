//! Whether all the usage so far has run over the plan, which the latest month alone can hide.

use rust_decimal::Decimal;
use sanderling_advisor::dollars;
use sanderling_catalog::units::{Usd, grouped};

use super::{
    MonthCompared,
    actuals::{FEWEST_DAYS, MOST_DEPARTURE},
};

#[derive(Clone, Copy)]
pub enum Measure {
    Cost,
    MeteredUse,
    Hours,
}

impl Measure {
    pub fn shown(self, amount: Decimal) -> String {
        match self {
            Self::Cost => format!("{} at list prices", dollars(Usd(amount))),
            Self::MeteredUse => format!("{} of metered use at list prices", dollars(Usd(amount))),
            Self::Hours => format!("{} hours", grouped(amount.round())),
        }
    }

    /// A whole month at its pace, and as planned.
    pub fn of(self, month: &MonthCompared) -> Option<(Decimal, Decimal)> {
        let (pace, planned) = (month.pace?, month.planned);
        match self {
            Self::Cost => Some((pace.cost?.0, planned.cost?.0)),
            Self::MeteredUse => planned.cost.and(Some((month.charges?.usage.0, month.planned_use.0))),
            Self::Hours => Some((pace.hours, planned.hours)),
        }
    }
}

/// Of the days that have data.
pub struct Overrun {
    measure: Measure,
    used: Decimal,
    planned: Decimal,
}

impl Overrun {
    /// Hours count only if a month has no cost, since a trace's include idle time and the plan's do not.
    pub fn of(months: &[MonthCompared]) -> Option<Self> {
        let is_unpriced = |month: &MonthCompared| month.pace.is_some() && Measure::Cost.of(month).is_none();
        let hours = months.iter().any(is_unpriced).then_some(Measure::Hours);
        [Measure::Cost, Measure::MeteredUse].into_iter().chain(hours).find_map(|by| Self::by(by, months))
    }

    fn by(measure: Measure, months: &[MonthCompared]) -> Option<Self> {
        let [mut days, mut used, mut planned] = [Decimal::ZERO; 3];
        for month in months {
            let Some((is, was)) = measure.of(month) else { continue };
            days += month.days.0;
            used = used.saturating_add(is * month.share);
            planned = planned.saturating_add(was * month.share);
        }
        let is_over = days >= FEWEST_DAYS && used - planned > planned * MOST_DEPARTURE;
        is_over.then_some(Self { measure, used, planned })
    }

    pub fn excess(&self) -> String {
        self.measure.shown(self.used - self.planned)
    }

    pub fn in_words(&self, who: &str) -> String {
        let by = (self.used - self.planned).checked_div(self.planned);
        let by =
            by.map(|by| format!(", which is {}% above it", grouped((by * Decimal::ONE_HUNDRED).round())));
        format!(
            "On all the days with data, the usage of {who} came to {}, against a plan of {}{}.",
            self.measure.shown(self.used),
            self.measure.shown(self.planned),
            by.unwrap_or_default()
        )
    }
}
