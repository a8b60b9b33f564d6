//! Compares use by its totals, day by day where the invoice has days.

use std::{cmp::Reverse, collections::BTreeMap};

use chrono::{Datelike, NaiveDate, NaiveTime, TimeDelta};
use indexmap::IndexMap;
use rust_decimal::Decimal;
use sanderling_catalog::{Dimension, Key, interrupt::checkpoint, midnight, units::Usd};

use super::{
    Comparison, Entry,
    month::clipped,
    ours::{Ours, replacing},
    overlay::Overlay,
    precision::{Precision, is_nothing, is_same_quantity},
};
use crate::{
    invoice::InvoiceRow,
    words::invoices::{Hint, Label},
};

const MOST_DAYS_SHOWN: usize = 3;
/// Fewer days than this may share a ratio by chance.
const FEWEST_STEADY_DAYS: usize = 3;

#[derive(Clone, Copy, Default)]
struct Day {
    invoiced: Option<Usd>,
    ours: Option<Usd>,
    rows: usize,
}

impl Day {
    fn sums(&self) -> (Usd, Usd, usize) {
        (self.invoiced.unwrap_or_default(), self.ours.unwrap_or_default(), self.rows)
    }

    fn difference(&self) -> Usd {
        self.invoiced.unwrap_or_default() - self.ours.unwrap_or_default()
    }
}

pub(super) fn compare(rows: &[&InvoiceRow], ours: &Ours<'_>, precision: Precision) -> Comparison {
    let (invoiced, our_use) = (Usd::sum(rows.iter().map(|row| row.cost())), ours.amount(|_| true));
    let whole = vec![Entry::new(Label::Use, (!rows.is_empty()).then_some(invoiced), Some(our_use))];
    let of_app = app_that_differs(rows, invoiced - our_use, precision);
    let days = match by_day(rows, ours) {
        Ok(days) => days,
        Err(hint) => return Comparison { entries: whole, hint: of_app.or(hint), overlay: None },
    };
    let differs = |day: &Day| {
        let (invoiced, ours, rows) = day.sums();
        !is_nothing(day.difference()) && !precision.of_days().agrees(invoiced, ours, rows)
    };
    let mut differing =
        Vec::from_iter(days.iter().filter(|(_, day)| differs(day)).map(|(&date, &day)| (date, day)));
    // Days that differ while the month agrees only count a session's time on another day.
    if differing.is_empty() || is_nothing(invoiced - our_use) {
        return Comparison { entries: whole, hint: of_app, overlay: None };
    }
    let sums = Vec::from_iter(days.values().map(Day::sums));
    let steady = precision.of_days().steady_ratio(&sums).filter(|_| differing.len() >= FEWEST_STEADY_DAYS);
    if let (Some(ratio), None) = (steady, &of_app) {
        let listed = ours.at_list_rates().amount(|_| true);
        let discount = Overlay::discount(invoiced, listed, precision.of_sum(rows.len()))
            .filter(|_| ratio < Decimal::ONE);
        let hint = Hint::Steady { ratio, days: days.len(), region: region_with_factor(ours, ratio) };
        return Comparison { entries: whole, hint: Some(hint), overlay: discount.map(Overlay::Discount) };
    }

    let dates = Vec::from_iter(differing.iter().map(|&(date, _)| date));
    differing.sort_by_key(|(_, day)| Reverse(day.difference().0.abs()));
    let hint = match differing[0] {
        _ if differing.iter().all(|(_, day)| day.invoiced.is_none()) => Hint::DaysNotInvoiced(dates),
        _ if differing.iter().all(|(_, day)| day.ours.is_none()) => Hint::DaysNotTraced(dates),
        (most, _) => Hint::Days { differing: dates, of: days.len(), most },
    };
    differing.truncate(MOST_DAYS_SHOWN);
    differing.sort_by_key(|&(date, _)| date);
    let shown = differing.iter().map(|&(date, day)| Entry::new(Label::Day(date), day.invoiced, day.ours));
    let mut entries = Vec::from_iter(shown);
    let rest = |all: Usd, of: fn(&Entry) -> Option<Usd>| Some(all - Usd::sum(entries.iter().filter_map(of)));
    let others = Label::OtherDays(days.len() - entries.len());
    let others =
        Entry::new(others, rest(invoiced, |entry| entry.invoiced), rest(our_use, |entry| entry.ours));
    entries.push(others);
    Comparison { entries, hint: of_app.or(Some(hint)), overlay: None }
}

/// Both sides of each day with any use. Where days cannot be compared, the error may say why.
fn by_day(rows: &[&InvoiceRow], ours: &Ours<'_>) -> Result<BTreeMap<NaiveDate, Day>, Option<Hint>> {
    let mut days = BTreeMap::<NaiveDate, Day>::new();
    let mut add = |date, amount| {
        let day = days.entry(date).or_default();
        (day.invoiced, day.rows) = (Some(day.invoiced.unwrap_or_default() + amount), day.rows + 1);
    };
    for row in rows.iter().filter(|row| row.cost() != Usd::ZERO) {
        checkpoint();
        let start = row.start.ok_or(None)?;
        let (first, end) = (start.date_naive(), row.end.unwrap_or(start));
        if end <= midnight(first) + TimeDelta::days(1) {
            add(first, row.cost());
        } else if row.held.is_some() {
            for date in first.iter_days().take_while(|&date| midnight(date) < end) {
                let part = clipped(row, midnight(date), midnight(date) + TimeDelta::days(1));
                add(date, part.map_or(Usd::ZERO, |part| part.amount));
            }
        } else {
            return Err(misaligned(rows));
        }
    }
    // An allowance belongs to no day.
    if ours.is_adjusted(|_| true) {
        return Err(None);
    }
    for day in ours.days.iter().filter(|day| day.amount != Usd::ZERO) {
        days.entry(day.day).or_default().ours = Some(day.amount.times(ours.share_paid));
    }
    Ok(days)
}

/// Says so if rows that are not days of UTC reach beyond the month.
fn misaligned(rows: &[&InvoiceRow]) -> Option<Hint> {
    let from = rows.iter().filter_map(|row| row.start).min()?;
    let to = rows.iter().filter_map(|row| row.end).max()?;
    let is_daily = rows
        .iter()
        .filter_map(|row| Some(row.end? - row.start?))
        .all(|length| length <= TimeDelta::hours(25));
    match is_daily {
        true => (from.time() != NaiveTime::MIN).then(|| Hint::DaysBeginAt(from.time())),
        false => (from.month() != (to - TimeDelta::seconds(1)).month())
            .then(|| Hint::Spans(from.date_naive(), to.date_naive())),
    }
}

/// The one app of several that is the whole difference, or that is all of our use.
fn app_that_differs(rows: &[&InvoiceRow], difference: Usd, precision: Precision) -> Option<Hint> {
    let mut apps = IndexMap::<&str, Usd>::new();
    for row in rows {
        let so_far = apps.entry(&row.app).or_default();
        *so_far = *so_far + row.cost();
    }
    if apps.len() < 2 || difference <= Usd::ZERO {
        return None;
    }
    let all = Usd::sum(apps.values().copied());
    let only = |amount: Usd| {
        let is_equal =
            |cost: Usd| is_nothing(cost - amount) || (cost - amount).0.abs() <= precision.of_sum(rows.len());
        match Vec::from_iter(apps.iter().filter(|&(_, &cost)| is_equal(cost)))[..] {
            [(&app, _)] => Some(app.to_owned()),
            _ => None,
        }
    };
    only(difference).map(Hint::AppNotTraced).or_else(|| only(all - difference).map(Hint::OnlyAppTraced))
}

fn region_with_factor(ours: &Ours<'_>, ratio: Decimal) -> Option<String> {
    let factor = |parts| replacing(ours.configuration(), parts).fact(Key::PriceFactor).least();
    let wanted = ours.configuration().fact(Key::PriceFactor).least()?.saturating_mul(ratio);
    let mut regions = ours.configuration().offering.parts_of(Dimension::Region);
    regions
        .find(|region| factor(region.bit).is_some_and(|factor| is_same_quantity(factor, wanted)))
        .map(|region| region.id.clone())
}
