//! An audit's opening, its labels, and the change since the month before.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{
    list,
    units::{Memory, Number, Seconds, Usd, counted, grouped},
};

use super::{bills::cost_range, plan_name};
use crate::{
    answer::{Assumption, Audit, Cause, CauseKind, Change, OtherPlan, Reconciliation, SavingKind},
    demand::Demand,
    evaluate::Evaluation,
};

pub(crate) const NOT_BY_USE: &str = "(fees, credits and allowances)";

pub(crate) fn label(value: &str) -> String {
    if value.is_empty() { "(none)".to_owned() } else { value.to_owned() }
}

pub(crate) fn others(count: usize) -> String {
    format!("({})", counted(count, "other"))
}

/// Of a slice that holds one class of sizes.
pub(crate) fn size(slice: &Demand<'_>) -> String {
    let Some(group) = slice.groups.first() else { return String::new() };
    let mib = Decimal::from(1 << 20);
    let placement = slice.placements.get(group.placement);
    let parts = [
        Some(format!("{} vCPU", Number(group.vcpu.round_dp(2).normalize()))),
        Some(Memory((group.memory.0 / mib).ceil() * mib).to_string()),
        group.disk.map(|disk| format!("{disk} disk")),
        placement.and_then(|one| one.gpu.as_ref()).map(|model| format!("{} × {model}", group.gpus)),
        placement.and_then(|one| one.region.clone()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

/// `1,204 hours`, or less roughly.
pub(super) fn hours(time: Seconds) -> String {
    match (time.0 / dec!(3600)).round() {
        hours if hours >= dec!(10) => format!("{} hours", grouped(hours)),
        _ => roughly(time.millis()),
    }
}

/// To the second under ten minutes, to the minute under two hours, and then to a tenth of an hour.
pub(super) fn roughly(millis: u64) -> String {
    let rounded = |step: u64| Seconds::from_millis((millis + step / 2) / step * step).to_string();
    match millis {
        ..1_000 => rounded(1),
        1_000..600_000 => rounded(1_000),
        600_000..7_200_000 => rounded(60_000),
        _ => format!("{} h", Number((Decimal::from(millis) / dec!(3_600_000)).round_dp(1).normalize())),
    }
}

fn month_name(month: &Demand<'_>) -> String {
    month.last_day().map(|day| day.format("%B %Y").to_string()).unwrap_or_default()
}

/// What the headline says beside an audit's own fields.
pub(crate) struct Context<'e, 'a> {
    pub billed: &'e Evaluation<'a>,
    /// The cheapest plan that fits, where the user's does not.
    pub fitting: Option<&'e Evaluation<'a>>,
    pub is_partial: bool,
    /// The bill at the prices that the savings are at.
    pub base: Usd,
    pub moves_to: Option<String>,
}

pub(crate) fn headline(audit: &Audit, context: Context<'_, '_>) -> String {
    let Context { billed, fitting, is_partial, base, moves_to } = context;
    let month = billed.cost.demand;
    let when = match is_partial {
        true => format!("the trace's {} of {}", counted(month.days(), "day"), month_name(month)),
        false => month_name(month),
    };
    let plan = if audit.plan_assumed { ", if that is your plan," } else { "" };
    let mut sentences =
        vec![format!("{}{plan} comes to {} for {when}.", super::label(billed), cost_range(billed))];
    sentences.splice(..0, audit.trace.what_if());
    if !audit.misfits.is_empty() {
        sentences.push(match fitting {
            Some(fitting) => format!(
                "The trace does not fit that plan; on {}, which it fits, it comes to {}.",
                plan_name(&fitting.configuration).unwrap_or_default(),
                cost_range(fitting)
            ),
            None => "The trace does not fit what is published of this offering.".to_owned(),
        });
    }
    if base != billed.cost.total_or_least() {
        sentences
            .push(format!("At today's prices, which the savings are at, it would be {}.", base.pretty()));
    }
    let in_place =
        || audit.savings.iter().filter(|one| one.kind != SavingKind::Move && one.amount > Usd::ZERO);
    let saved = audit.saved_in_place();
    sentences.push(match saved.0.checked_div(base.0).filter(|_| saved > Usd::ZERO) {
        Some(share) => {
            let each = Vec::from_iter(
                in_place().map(|one| format!("{} ({})", one.kind.label(), one.amount.pretty())),
            );
            let what = if each.len() > 1 {
                list(&each, "and")
            } else {
                in_place().map(|one| one.kind.label()).collect()
            };
            let share = match (share * dec!(100)).round() {
                percent if percent.is_zero() => "under 1%".to_owned(),
                percent => format!("{percent}%"),
            };
            format!("You could save {} of it ({share}) without moving: {what}.", saved.pretty())
        }
        None if !audit.savings.iter().all(|one| one.kind == SavingKind::Move) => {
            "Waste was found, but the plan's minimum or credit absorbs it.".to_owned()
        }
        None if audit.not_looked_for.iter().any(|gap| gap.kind != SavingKind::Move) => {
            "No waste was found, but the trace cannot show all of it.".to_owned()
        }
        None => "No waste was found.".to_owned(),
    });
    let more = if saved > Usd::ZERO { " more" } else { "" };
    let moving = audit.savings.iter().find(|one| one.kind == SavingKind::Move);
    sentences.extend(moving.zip(moves_to).map(|(one, name)| {
        format!("A move to {name} could save {}{more}, if it has what you need.", one.amount.pretty())
    }));
    sentences.extend(audit.invoice.as_ref().and_then(|invoice| of_invoice(invoice, audit.total)));
    sentences.join(" ")
}

/// Nothing if the invoice is within 2% of the bill, and all but 2% of it is explained.
fn of_invoice(invoice: &Reconciliation, total: Option<Usd>) -> Option<String> {
    let in_words = |difference: Usd| {
        let which = if difference > Usd::ZERO { "more" } else { "less" };
        let is_large = difference.0.abs() > invoice.amount.0.abs() * dec!(0.02);
        is_large.then(|| format!("The invoice is {} {which}", Usd(difference.0.abs()).pretty()))
    };
    match in_words(invoice.unexplained?) {
        Some(unexplained) => Some(format!("{unexplained} than we can explain.")),
        None => in_words(invoice.amount - total?)
            .map(|explained| format!("{explained}, for reasons that it shows.")),
    }
}

/// Why no cheaper plan was assumed. `passed_over` is cheapest first.
pub(crate) fn plan_chosen(audit: &Audit, passed_over: &[OtherPlan]) -> Option<Assumption> {
    let (plan, next) = (audit.bill.plan_name.as_ref()?, passed_over.last()?);
    let why = next.checks.first()?.shortfall();
    let value = format!("{plan}, since {} does not fit. {}", next.plan, why.trim_end_matches('.'));
    Some(Assumption { field: "plan".to_owned(), value })
}

/// Says that the trace has other months.
pub(crate) fn month_chosen(audit: &Audit) -> Option<Assumption> {
    let months = Vec::from_iter(audit.months.iter().filter(|month| month.sessions > 0));
    let [first, .., last] = months[..] else { return None };
    let value = format!("{}, of the trace's {} to {}", audit.month, first.month, last.month);
    Some(Assumption { field: "month".to_owned(), value })
}

/// Both months are at the earlier one's prices.
pub(crate) fn change(
    months: [&Evaluation<'_>; 2],
    amount: Usd,
    causes: &[(CauseKind, Usd)],
    is_partial: bool,
) -> Change {
    let from_to = |show: &dyn Fn(&Evaluation<'_>, &Demand<'_>) -> String| {
        let [then, now] = months.map(|month| show(month, month.cost.demand));
        format!("from {then} to {now}")
    };
    let mean =
        |month: &Demand<'_>| month.running().0.checked_div(month.sessions().into()).unwrap_or_default();
    let hourly = |billed: &Evaluation<'_>, month: &Demand<'_>| {
        Usd(billed.cost.by_use().0.checked_div(month.running().0 / dec!(3600)).unwrap_or_default()).pretty()
    };
    let cause = |&(kind, amount): &(CauseKind, Usd)| {
        let text = match kind {
            CauseKind::Volume => format!("sessions {}", from_to(&|_, month| grouped(month.sessions()))),
            CauseKind::Length => {
                format!("mean length {}", from_to(&|_, month| roughly(Seconds(mean(month)).millis())))
            }
            CauseKind::Size => format!("size and use {} an hour", from_to(&hourly)),
            CauseKind::Price => "the vendor's prices".to_owned(),
            CauseKind::Plan => "fees, credits and allowances".to_owned(),
        };
        Cause { kind, amount, text }
    };
    let causes = Vec::from_iter(causes.iter().map(cause));
    let largest = causes.iter().map(|cause| cause.amount.0.abs()).max().unwrap_or_default();
    let mut named = Vec::from_iter(causes.iter().filter(|cause| cause.amount.0.abs() * dec!(20) > largest));
    named.sort_by_key(|cause| std::cmp::Reverse(cause.amount.0.abs()));
    let named = Vec::from_iter(
        named.iter().map(|cause| format!("{} ({})", cause.text, cause.amount.signed(Usd::pretty))),
    );

    let (before, from_total) = (months[0].cost.demand, months[0].cost.total_or_least());
    let direction = match amount.cmp(&Usd::ZERO) {
        std::cmp::Ordering::Greater => format!("Up {} from", amount.pretty()),
        std::cmp::Ordering::Less => format!("Down {} from", (-amount).pretty()),
        std::cmp::Ordering::Equal => "The same as".to_owned(),
    };
    let why = if named.is_empty() { String::new() } else { format!(": {}", list(&named, "and")) };
    let partly = match is_partial {
        true => format!(
            " The trace holds {} days of that month and {} of this.",
            before.days(),
            months[1].cost.demand.days()
        ),
        false => String::new(),
    };
    let text = format!("{direction} {} in {}{why}.{partly}", from_total.pretty(), month_name(before));
    Change { from_month: before.month.clone().unwrap_or_default(), from_total, amount, causes, text }
}
