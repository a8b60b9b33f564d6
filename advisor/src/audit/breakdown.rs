//! A month's bill by day and by label. Each slice is metered alone, and the slices share the month's metered use.

use std::{borrow::Cow, cmp::Reverse};

use rust_decimal::Decimal;
use sanderling_catalog::{document::Problem, list, same_spelling, units::Usd};

use super::BUILT_IN_GROUPINGS;
use crate::{
    answer::{DayAmount, Portion, PortionKind},
    bill::metered_use,
    demand::{DAY_MILLIS, Demand, Replayer, day_of, falls_in},
    evaluate::Evaluation,
    trace::{Labels, Session, Trace},
    waste::heft,
    words,
};

const MOST_LABELS: usize = 100;
const OTHERS: u32 = u32::MAX;

/// Shares a sum out to the cent, in proportion.
fn apportion(sum: Usd, weights: &[Usd]) -> Vec<Usd> {
    let all = Usd::sum(weights.iter().copied());
    let (mut so_far, mut given) = (Usd::ZERO, Usd::ZERO);
    let share = |&weight: &Usd| {
        so_far = so_far + weight;
        let due = sum.times(so_far.0.checked_div(all.0).unwrap_or(Decimal::ZERO)).to_cents();
        due - std::mem::replace(&mut given, due)
    };
    weights.iter().map(share).collect()
}

pub(super) fn by_day(replayer: &Replayer<'_, '_>, billed: &Evaluation<'_>) -> Vec<DayAmount> {
    let meter = |midnight: i64| {
        let slice = replayer.slices(&(midnight..midnight + DAY_MILLIS), |_| 0).pop().map(|(_, slice)| slice);
        let amount = slice.as_ref().map_or(Usd::ZERO, |slice| metered_use(billed.configuration, slice));
        DayAmount { day: day_of(midnight), amount, sessions: slice.as_ref().map_or(0, Demand::sessions) }
    };
    let mut days = Vec::from_iter(billed.cost.demand.span().step_by(DAY_MILLIS as usize).map(meter));
    let shares = apportion(billed.cost.by_use(), &Vec::from_iter(days.iter().map(|day| day.amount)));
    days.iter_mut().zip(shares).for_each(|(day, share)| day.amount = share);
    days
}

/// What a bill is grouped by.
pub(super) enum Grouping<'t> {
    Column(Cow<'t, Labels>),
    Size,
    Day,
}

impl<'t> Grouping<'t> {
    pub fn of(trace: &'t Trace, asked: Option<&str>) -> Result<Self, Problem> {
        let column =
            |labels: &'t Option<Labels>| labels.as_ref().map(|labels| Self::Column(Cow::Borrowed(labels)));
        let Some(asked) = asked.filter(|_| trace.labels.is_none()) else {
            return Ok(column(&trace.labels).or(column(&trace.templates)).unwrap_or(Self::Size));
        };
        let named = |name: &str, values: &[String], of: fn(&Session) -> Option<u16>| {
            let of_sessions =
                trace.sessions.iter().map(|one| of(one).map_or(values.len() as u32, u32::from)).collect();
            let labels =
                Labels { name: name.to_owned(), values: [values, &[String::new()]].concat(), of_sessions };
            (!values.is_empty()).then_some(Self::Column(Cow::Owned(labels)))
        };
        let found = match BUILT_IN_GROUPINGS.into_iter().find(|name| same_spelling(name, asked)) {
            Some("day") => Some(Self::Day),
            Some("size") => Some(Self::Size),
            Some("gpu") => named("gpu", &trace.gpus, |session| session.gpu),
            Some("region") => named("region", &trace.regions, |session| session.region),
            Some("template") => column(&trace.templates),
            Some("sandbox_id") => column(&trace.sandbox_ids),
            _ => None,
        };
        found.ok_or_else(|| {
            let others = trace.notes.unused_columns.iter().take(20).map(String::as_str);
            let known = list(&Vec::from_iter(["day", "size"].into_iter().chain(others)), "or");
            Problem::new(format!("the trace has no column `{asked}`; group by {known}")).under("by")
        })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Column(labels) => &labels.name,
            Self::Size => "size",
            Self::Day => "day",
        }
    }

    /// Dearest first, and then whatever is not by use.
    pub fn portions(
        &self,
        replayer: &Replayer<'_, '_>,
        billed: &Evaluation<'_>,
        days: &[DayAmount],
        not_by_use: Usd,
    ) -> Vec<Portion> {
        let mut portions = match self {
            Self::Column(labels) => by_label(replayer, billed, &labels.of_sessions, |label, _| {
                words::audit::label(&labels.values[label as usize])
            }),
            Self::Size => {
                by_label(replayer, billed, replayer.classes(), |_, slice| words::audit::size(slice))
            }
            Self::Day => (days.iter().filter(|day| day.sessions > 0 || day.amount != Usd::ZERO))
                .map(|&DayAmount { day, amount, sessions }| Portion {
                    value: day.to_string(),
                    kind: PortionKind::Label,
                    amount,
                    sessions,
                })
                .collect(),
        };
        portions.sort_by_key(|portion| (portion.kind != PortionKind::Label, Reverse(portion.amount)));
        portions.extend((not_by_use != Usd::ZERO).then(|| Portion {
            value: words::audit::NOT_BY_USE.to_owned(),
            kind: PortionKind::NotByUse,
            amount: not_by_use,
            sessions: 0,
        }));
        portions
    }
}

fn by_label(
    replayer: &Replayer<'_, '_>,
    billed: &Evaluation<'_>,
    labels: &[u32],
    name: impl Fn(u32, &Demand<'_>) -> String,
) -> Vec<Portion> {
    let month = billed.cost.demand.span();
    let mut hefts = vec![0u128; labels.iter().max().map_or(0, |&last| last as usize + 1)];
    for (session, &label) in replayer.sessions.iter().zip(labels).filter(|(one, _)| falls_in(one, &month)) {
        hefts[label as usize] += heft(session) + 1;
    }
    let mut ranked = Vec::from_iter((0..hefts.len()).filter(|&label| hefts[label] > 0));
    let others = ranked.len().saturating_sub(MOST_LABELS);
    if others > 0 {
        ranked.select_nth_unstable_by_key(MOST_LABELS, |&label| (Reverse(hefts[label]), label));
        ranked[MOST_LABELS..].iter().for_each(|&label| hefts[label] = 0);
    }
    let label_of =
        |position: usize| if hefts[labels[position] as usize] > 0 { labels[position] } else { OTHERS };
    let slices = replayer.slices(&month, label_of);
    let metered = Vec::from_iter(slices.iter().map(|(_, slice)| metered_use(billed.configuration, slice)));
    let portion = |((label, slice), amount): (&(u32, Demand<'_>), Usd)| {
        let (value, kind) = match *label {
            OTHERS => (words::audit::others(others), PortionKind::Others),
            label => (name(label, slice), PortionKind::Label),
        };
        Portion { value, kind, amount, sessions: slice.sessions() }
    };
    slices.iter().zip(apportion(billed.cost.by_use(), &metered)).map(portion).collect()
}
