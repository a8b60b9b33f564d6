//! What is said of an invoice beside our bill.

use chrono::{NaiveDate, NaiveTime};
use rust_decimal::Decimal;
use sanderling_catalog::{
    list,
    units::{Number, Share, Usd},
};

use super::bills::{all_unpriced, cost_range};
use crate::evaluate::Evaluation;

pub(crate) struct Finding<'m> {
    pub amount: Usd,
    /// The audited month, and what the invoice has for others.
    pub left_out: Option<(&'m str, Usd)>,
    /// Set where the invoice holds only use, and our bill holds more.
    pub our_use: Option<Usd>,
    pub named: Vec<(Named, Usd)>,
    pub unexplained: Option<Usd>,
    pub hint: Option<Hint>,
}

/// A cause of a difference that the invoice itself shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Named {
    Rates,
    Fees,
    Credits,
    OwnCosts,
    /// The part of our bill that a file of use alone cannot hold.
    NotInvoiced,
    OtherProducts,
    Adjustments,
    Tax,
}

/// What may lie behind the unexplained part.
pub(crate) enum Hint {
    Unpriced,
    Rounding,
    InRange,
    WithoutFee,
    WithoutCredit,
    UseAlone,
    OtherPlan(String),
    Higher,
    /// With the discount that would do it, if one could.
    Lower(Option<Decimal>),
    Steady {
        ratio: Decimal,
        days: usize,
        region: Option<String>,
    },
    Days {
        differing: Vec<NaiveDate>,
        of: usize,
        most: NaiveDate,
    },
    DaysNotInvoiced(Vec<NaiveDate>),
    DaysNotTraced(Vec<NaiveDate>),
    DaysBeginAt(NaiveTime),
    Spans(NaiveDate, NaiveDate),
    AppNotTraced(String),
    OnlyAppTraced(String),
    OtherUse(Quantities),
    SomePrice,
    LikelyPrice,
    OtherGpu(String),
    OtherVendor(String),
    MostlyIn(Label, Option<Box<Remark>>),
}

#[derive(Clone)]
pub(crate) enum Label {
    /// The names of meters, or of the invoice's rows.
    Text(Vec<String>),
    /// A meter, on these GPUs, shapes or regions.
    On(String, Vec<String>),
    Use,
    OtherUse,
    Unmatched,
    Day(NaiveDate),
    OtherDays(usize),
    NotByUse,
    Fees,
    Credits,
    OwnCosts,
    OtherProducts,
    Adjustments,
    Tax,
}

/// Why the two sides of a line differ.
#[derive(Clone)]
pub(crate) enum Remark {
    Differs(Option<Quantities>, Option<Rates>),
    RateOf(String, Rates),
    AllRates(Decimal),
    NoOneRate,
    NoQuantity,
    Elsewhere(Vec<String>),
    NotInFile,
    NotInOurBill,
    Netted,
    FeeOf(String),
    /// The names of the invoice's rows.
    Of(Vec<String>),
}

#[derive(Clone)]
pub(crate) struct Quantities {
    pub invoiced: Decimal,
    pub ours: Decimal,
    pub unit: String,
    /// What the difference costs at our rate.
    pub worth: Option<Usd>,
}

#[derive(Clone)]
pub(crate) struct Rates {
    /// `None` if the rows show no one rate.
    pub invoiced: Option<Usd>,
    pub ours: Usd,
    pub unit: String,
    /// What the difference costs on the invoice's quantity.
    pub worth: Usd,
    /// The region or GPU for which the catalog has the invoice's rate.
    pub listed_on: Option<String>,
}

pub(crate) fn not_a_month(month: &str) -> String {
    format!("`{month}` is not a month such as 2026-11")
}

pub(crate) fn of_another_month(its_own: &str, audited: &str) -> String {
    format!("the invoice is for {its_own} and has nothing for {audited}, the month that is audited")
}

pub(crate) fn finding(finding: &Finding<'_>, evaluation: &Evaluation<'_>) -> String {
    let Finding { amount, left_out, our_use, named, unexplained, hint } = finding;
    let invoice = match left_out {
        Some((month, rest)) => {
            format!("{} for {month} ({} of other months is left out)", cents(*amount), cents(*rest))
        }
        None => cents(*amount),
    };
    let at_least = if unexplained.is_none() { "at least " } else { "" };
    let sides = match (our_use, evaluation.cost.total) {
        (Some(used), _) => format!(
            "The invoice has {invoice} with no plan fee or credit, and our use alone is {at_least}{}",
            cents(*used)
        ),
        (None, Some(total)) => format!("The invoice is {invoice} and our bill is {}", cents(total)),
        (None, None) => format!("The invoice is {invoice} and our bill is {}", cost_range(evaluation)),
    };
    let causes = Vec::from_iter(
        named.iter().map(|&(cause, amount)| format!("{} ({})", name(cause), amount.signed(cents))),
    );
    let causes = (!causes.is_empty()).then(|| format!("they differ in {}", list(&causes, "and")));
    let rest = unexplained.map(|rest| match rest.0.is_zero() {
        true => "nothing is unexplained".to_owned(),
        false if rest < Usd::ZERO => format!("the invoice is {} lower than we can explain", cents(-rest)),
        false => format!("the invoice is {} higher than we can explain", cents(rest)),
    });
    let verdict = Vec::from_iter(causes.into_iter().chain(rest)).join(", and ");
    let first = if verdict.is_empty() { format!("{sides}.") } else { format!("{sides}: {verdict}.") };
    match hint {
        Some(hint) => format!("{first} {}", self::hint(hint, evaluation)),
        None => first,
    }
}

fn name(cause: Named) -> &'static str {
    match cause {
        Named::Rates => "rates",
        Named::Fees => "fees",
        Named::Credits => "credits",
        Named::OwnCosts => "your own costs",
        Named::NotInvoiced => "fees and credits",
        Named::OtherProducts => "other products",
        Named::Adjustments => "adjustments",
        Named::Tax => "tax",
    }
}

fn hint(hint: &Hint, evaluation: &Evaluation<'_>) -> String {
    match hint {
        Hint::Unpriced => {
            let unpriced = all_unpriced(evaluation);
            let what = Vec::from_iter(unpriced.iter().filter_map(|text| text.split(':').next().map(str::to_owned)));
            format!("What is unexplained is not known, since ours has no price for: {}.", some_of(&what))
        }
        Hint::Rounding => "The rounding of its rows could account for that.".into(),
        Hint::InRange => format!("Sources differ on some terms, and that is within our range of {}.", cost_range(evaluation)),
        Hint::WithoutFee => "That equals the plan's fee, which may be billed apart.".into(),
        Hint::WithoutCredit => "That equals the plan's monthly credit, which the invoice may not deduct.".into(),
        Hint::UseAlone => "The invoice equals our metered use, so it may leave out fees and credits.".into(),
        Hint::OtherPlan(plan) => format!("That is what the fee of the plan `{plan}` would change, so you may be on it."),
        Hint::Higher => "A total cannot show whether that is tax, other products, higher rates or use that the trace lacks.".into(),
        Hint::Lower(Some(share)) => format!("A discount of {} on use would do that, but so would a credit.", percent(*share)),
        Hint::Lower(None) => "No discount on use could do that; check the plan, and any credit.".into(),
        Hint::Steady { ratio, days, region } => {
            let cause = match region {
                Some(region) => format!("as in the region `{region}`"),
                None if *ratio < Decimal::ONE => "which suggests a discount".to_owned(),
                None => "which suggests a factor on the rates, or larger sandboxes".to_owned(),
            };
            format!("It is {} ours on each of {days} days, {cause}.", against(*ratio))
        }
        Hint::Days { differing, of, most } => match differing.len() {
            ..=3 => format!("They differ on {}.", days(differing)),
            count => format!("They differ on {count} of {of} days, most on {most}."),
        },
        Hint::DaysNotInvoiced(dates) => format!("The invoice has no use on {}, and the trace has.", days(dates)),
        Hint::DaysNotTraced(dates) => format!("The trace has no use on {}, and the invoice has.", days(dates)),
        Hint::DaysBeginAt(time) => {
            format!("Its days begin at {} UTC, so some use at the month's ends may count in another month.", time.format("%H:%M"))
        }
        Hint::Spans(from, to) => format!("Its rows run from {from} to {to}, and our bill is for a calendar month."),
        Hint::AppNotTraced(app) => format!("That equals the cost of the app {}, which the trace may not cover.", shortened(app)),
        Hint::OnlyAppTraced(app) => format!("Ours equals the cost of the app {}, so the trace may cover no other.", shortened(app)),
        Hint::OtherUse(used) => format!("Its periods hold {}.", quantities(used)),
        Hint::OtherGpu(model) => format!("The rate of the GPU `{model}` would account for it, so check the model."),
Hint::OtherVendor(vendor) => format!("The invoice is from {}, and our bill is for {}.", shortened(vendor), evaluation.offering().name),
Hint::MostlyIn(line, why) => {
let why = why.as_ref().map(|why| format!(": {}", remark(why))).unwrap_or_default();
format!("Most of that is in the line \"{}\"{why}.", label(line))
}
Hint::SomePrice => "Its periods hold the same CPU, memory and GPUs as the trace, but do not show which price differs.".into(),
        Hint::LikelyPrice => "The overlay's price would account for it, but the periods are too alike to rule out others.".into(),
    }
}

pub(crate) fn label(label: &Label) -> String {
    match label {
        Label::Text(names) if names.is_empty() => "Other use".into(),
        Label::Text(names) => some_of(names),
        Label::On(meter, parts) if parts.is_empty() => meter.clone(),
        Label::On(meter, parts) => format!("{meter}, {}", some_of(parts)),
        Label::Use => "Metered use".into(),
        Label::OtherUse => "Other use".into(),
        Label::Unmatched => "Not matched to a meter".into(),
        Label::Day(day) => day.to_string(),
        Label::OtherDays(1) => "The other day".into(),
        Label::OtherDays(count) => format!("The other {count} days"),
        Label::NotByUse => "Fees, credits and allowances".into(),
        Label::Fees => "Plan fees".into(),
        Label::Credits => "Credits".into(),
        Label::OwnCosts => "Your own costs".into(),
        Label::OtherProducts => "Other products".into(),
        Label::Adjustments => "Adjustments".into(),
        Label::Tax => "Tax".into(),
    }
}

pub(crate) fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Differs(used, rate) => {
            Vec::from_iter(used.iter().map(quantities).chain(rate.iter().map(rates))).join("; ")
        }
        Remark::RateOf(meter, rate) => format!("{meter} at {}", rates(rate)),
        Remark::AllRates(ratio) => format!("every period is {} ours", against(*ratio)),
        Remark::NoOneRate => "the same quantity; a rate, a tier or an allowance differs".into(),
        Remark::NoQuantity => "no quantity to compare, so it may be use or the rate".into(),
        Remark::Elsewhere(parts) => format!("billed on {}, whose rate our bill does not use", some_of(parts)),
        Remark::NotInFile => "not in the invoice".into(),
        Remark::NotInOurBill => "not in our bill".into(),
        Remark::Netted => "the invoice has already taken this off its use".into(),
        Remark::FeeOf(plan) => format!("that is the fee of the plan `{plan}`"),
        Remark::Of(names) if names.is_empty() => "rows with no name".into(),
        Remark::Of(names) => some_of(names),
    }
}

fn quantities(Quantities { invoiced, ours, unit, worth }: &Quantities) -> String {
    let shown = |number: Decimal| {
        Number(if number.abs() < Decimal::ONE {
            number.round_sf(3).unwrap_or(number)
        } else {
            number.round_dp(2)
        })
    };
    let unit = if unit.ends_with(['s', 'B']) || unit.starts_with(char::is_numeric) {
        unit.clone()
    } else {
        format!("{unit}s")
    };
    let times = if unit.starts_with(char::is_numeric) { "× " } else { "" };
    let worth = worth.map(|worth| format!(" ({})", worth.signed(cents))).unwrap_or_default();
    format!("{} {times}{unit} against our {}{worth}", shown(*invoiced), shown(*ours))
}

fn rates(Rates { invoiced, ours, unit, worth, listed_on }: &Rates) -> String {
    let Some(invoiced) = invoiced else {
        return format!("{} at no one rate, against our {} per {unit}", worth.signed(cents), ours.exact());
    };
    let listed = listed_on.as_ref().map(|part| format!(", which is the rate on {part}")).unwrap_or_default();
    format!(
        "{} per {unit}{listed}{} against our {} ({})",
        invoiced.exact(),
        if listed.is_empty() { "" } else { "," },
        ours.exact(),
        worth.signed(cents)
    )
}

/// `15% below` or `20% above`.
fn against(ratio: Decimal) -> String {
    let side = if ratio < Decimal::ONE { "below" } else { "above" };
    format!("{} {side}", percent((ratio - Decimal::ONE).abs()))
}

fn percent(share: Decimal) -> String {
    // A share is multiplied by a hundred to be written, which an absurd one would not survive.
    Share(share.min(Decimal::from(u32::MAX)).round_dp(3)).to_string()
}

fn cents(amount: Usd) -> String {
    amount.to_cents().pretty()
}

fn days(dates: &[NaiveDate]) -> String {
    match dates {
        [first, _, _, .., last] => format!("{} days from {first} to {last}", dates.len()),
        _ => list(&Vec::from_iter(dates.iter().map(NaiveDate::to_string)), "and"),
    }
}

/// The first two names, and a count of the rest.
fn some_of(names: &[String]) -> String {
    let more = (names.len() > 2).then(|| format!("{} more", names.len() - 2));
    list(&Vec::from_iter(names.iter().take(2).map(|name| shortened(name)).chain(more)), "and")
}

/// A vendor's text, on one line and of a length that fits it.
fn shortened(name: &str) -> String {
    const LONGEST: usize = 40;
    let shown = name.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(name.chars().nth(LONGEST).map(|_| '…')).collect()
}
