//! What the terminal, the page and the report all say of an audit.

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_advisor::{Audit, CauseKind, DayAmount, Example, Portion, PortionKind, Saving, SavingKind};
use sanderling_catalog::{
    list,
    units::{Usd, grouped},
};

use crate::{
    label::{label, prose},
    text::sentence,
};

/// Room for a UUID.
const WIDEST_ID: usize = 40;
pub const WIDEST_LABEL: usize = 60;

/// `2026-11` as `November 2026`.
pub fn month_name(month: &str) -> String {
    let first = format!("{month}-01").parse::<NaiveDate>();
    first.map_or_else(|_| month.to_owned(), |day| day.format("%B %Y").to_string())
}

/// What makes the bill doubtful or incomplete, each with a word or two to lead it.
pub fn warnings(audit: &Audit) -> Vec<(&'static str, String)> {
    let left_out = audit.trace.left_out.iter().map(ToString::to_string);
    let left_out = (!audit.trace.left_out.is_empty())
        .then(|| format!("{}, which the bill does not count.", list(&Vec::from_iter(left_out), "and")));
    let sentences = |pieces: Vec<String>| {
        let each = pieces.iter().map(|piece| format!("{}.", sentence(piece.trim_end_matches('.'))));
        (!pieces.is_empty()).then(|| Vec::from_iter(each).join(" "))
    };
    let found = [
        ("Does not fit", sentences(audit.misfits.iter().map(|check| check.shortfall()).collect())),
        ("Left out", left_out),
        ("Unpriced", sentences(audit.bill.unpriced.clone())),
    ];
    found.into_iter().filter_map(|(heading, text)| Some((heading, prose(&text?)))).collect()
}

/// Largest first, but a move last, since it is priced after the rest and is the most work.
pub fn savings(audit: &Audit) -> Vec<&Saving> {
    let mut savings = Vec::from_iter(&audit.savings);
    savings.sort_by_key(|saving| saving.kind == SavingKind::Move);
    savings
}

/// The offering's plan, and whether it was given.
pub fn plan(audit: &Audit) -> Option<String> {
    let assumed = if audit.plan_assumed { " (assumed: the cheapest that fits)" } else { "" };
    audit.bill.plan_name.as_ref().map(|name| format!("{name}{assumed}"))
}

/// Where to find a session: its sandbox's id, or else its place in the file, or else its start.
pub fn whereabouts(example: &Example) -> String {
    match (example.sandbox_id.as_deref().filter(|id| !id.trim().is_empty()), example.line) {
        (Some(id), _) => label(id, WIDEST_ID),
        (None, Some(line)) => format!("line {line}"),
        (None, None) => example.start.format("%F %T").to_string(),
    }
}

/// The first few sessions behind a saving, each sandbox once.
pub fn worst(saving: &Saving, most: usize) -> Vec<String> {
    let mut named = Vec::new();
    for place in saving.examples.iter().map(whereabouts) {
        if named.len() < most && !named.contains(&place) {
            named.push(place);
        }
    }
    named
}

pub fn portion_name(portion: &Portion, columns: usize) -> String {
    match portion.kind {
        PortionKind::Label => label(&portion.value, columns),
        PortionKind::Others => prose(&portion.value),
        PortionKind::NotByUse => "(fees and credits)".to_owned(),
    }
}

/// The dearest labels, then the rest together, then what belongs to no session. They add up to the bill.
pub fn top_portions(audit: &Audit, most: usize) -> Vec<Portion> {
    let of_kind = |kind| audit.by.iter().filter(move |portion| portion.kind == kind);
    // One more label takes no more room than a sum of the rest.
    let shown = if of_kind(PortionKind::Label).count() == most + 1 { most + 1 } else { most };
    let rest = of_kind(PortionKind::Label).skip(shown).chain(of_kind(PortionKind::Others));
    let rest = rest.cloned().reduce(|sum, portion| Portion {
        amount: sum.amount + portion.amount,
        sessions: sum.sessions + portion.sessions,
        ..sum
    });
    let rest = rest.map(|sum| Portion { value: "(others)".to_owned(), kind: PortionKind::Others, ..sum });
    let labels = of_kind(PortionKind::Label).take(shown).cloned();
    labels.chain(rest).chain(of_kind(PortionKind::NotByUse).cloned()).collect()
}

/// A portion's share of the use. Fees and credits have none, and would take the shares over 100%.
pub fn share(audit: &Audit, portion: &Portion) -> Option<String> {
    let is_use = |portion: &&Portion| portion.kind != PortionKind::NotByUse;
    let used: Decimal = audit.by.iter().filter(is_use).map(|portion| portion.amount.0).sum();
    let percent = Some(portion).filter(is_use)?.amount.0.checked_div(used)? * Decimal::ONE_HUNDRED;
    let is_tiny = percent > Decimal::ZERO && percent.round().is_zero();
    Some(if is_tiny { "<1%".to_owned() } else { format!("{}%", percent.round().normalize()) })
}

/// The first of the days that cost most, if any cost anything.
pub fn dearest_day(audit: &Audit) -> Option<&DayAmount> {
    audit.days.iter().rev().filter(|day| day.amount > Usd::ZERO).max_by_key(|day| day.amount)
}

pub fn cause_name(kind: CauseKind) -> &'static str {
    match kind {
        CauseKind::Volume => "Volume",
        CauseKind::Length => "Length",
        CauseKind::Size => "Size",
        CauseKind::Price => "Price",
        CauseKind::Plan => "Fees and credits",
    }
}

/// Each kind of saving that could not be looked for, and why.
pub fn gaps(audit: &Audit) -> Vec<String> {
    let alike = audit.not_looked_for.chunk_by(|one, next| one.text == next.text);
    let said = alike.map(|gaps| {
        let kinds = Vec::from_iter(gaps.iter().map(|gap| gap.kind.label()));
        prose(&format!("{}: {}.", sentence(&list(&kinds, "and")), gaps[0].text.trim_end_matches('.')))
    });
    said.collect()
}

/// The first few of the columns that nothing was read from.
pub fn unused_columns(audit: &Audit, most: usize) -> Option<String> {
    let all = &audit.trace.unused_columns;
    let more = (all.len() > most).then(|| format!("{} more", grouped(all.len() - most)));
    let named: Vec<String> = all.iter().take(most).map(|name| label(name, WIDEST_ID)).chain(more).collect();
    (!named.is_empty()).then(|| list(&named, "and"))
}

/// The days of the prices, which differ where the bill is of a past month.
pub fn price_days(audit: &Audit) -> String {
    if audit.priced_on == audit.as_of || audit.savings.is_empty() {
        format!("Prices of {}", audit.priced_on)
    } else {
        format!("Prices of {} (savings: {})", audit.priced_on, audit.as_of)
    }
}

/// The overlay's YAML, line by line, with its indents.
pub fn overlay_lines(audit: &Audit) -> Vec<String> {
    let overlay = audit.invoice.iter().flat_map(|invoice| &invoice.overlay);
    overlay
        .flat_map(|yaml| yaml.lines())
        .map(|line| line.chars().map(crate::escape::visible).collect())
        .collect()
}
