//! An audit: one screen, or everything.

use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_advisor::{Audit, Portion, PortionKind, Reconciliation, Saving, SavingKind};
use sanderling_catalog::units::{Usd, counted, grouped};
use sanderling_reports::shared::{audit_words as words, label, money, prose, sentence};

use super::{assumed, bills::itemised, bullets, revision, section, source_list};
use crate::output::or_dash;
use crate::output::table_if_any;
use crate::output::{paragraph, table};

const LABELS_SHOWN: usize = 3;
const SESSIONS_NAMED: usize = 2;
const COLUMNS_NAMED: usize = 5;
/// Of a label that shares its line with others.
const NARROW_LABEL: usize = 28;

pub fn audit(audit: &Audit, verbose: bool) -> String {
    let mut out = paragraph(&prose(&audit.headline));
    let warnings = words::warnings(audit).into_iter();
    out += &rows(
        warnings.map(|(heading, text)| ["!".to_owned(), format!("{}: {text}", heading.to_uppercase())]),
    );
    if !audit.savings.is_empty() {
        let row = |saving: &Saving| [money(saving.amount), advice(saving, verbose)];
        out += &format!("\n{}", table(&[">", ""], words::savings(audit).into_iter().map(row)));
    }
    out += &if verbose { everything(audit) } else { format!("\n{}", summary(audit)) };
    let more = if verbose { "" } else { " More: --verbose" };
    out + &paragraph(&format!("{}, {}.{more}", words::price_days(audit), revision(&audit.catalog)))
}

/// Two columns with no headings.
fn rows(rows: impl IntoIterator<Item = [String; 2]>) -> String {
    table_if_any(&["", ""], rows)
}

fn advice(saving: &Saving, verbose: bool) -> String {
    let worst = words::worst(saving, SESSIONS_NAMED);
    let see = (!verbose && !worst.is_empty()).then(|| format!("Worst: {}.", worst.join(", ")));
    let said = [
        Some(format!("{}: {}", kind(saving.kind), prose(&saving.text))),
        saving.caution.as_deref().map(prose),
        see,
    ];
    Vec::from_iter(said.into_iter().flatten()).join(" ")
}

/// As `--format json` names it.
fn kind(kind: SavingKind) -> &'static str {
    match kind {
        SavingKind::Abandoned => "ABANDONED",
        SavingKind::Idle => "IDLE",
        SavingKind::Oversized => "OVERSIZED",
        SavingKind::Plan => "PLAN",
        SavingKind::Move => "MOVE",
    }
}

fn summary(audit: &Audit) -> String {
    let portion = |portion: &Portion| {
        let share = words::share(audit, portion).map(|share| format!(" ({share})")).unwrap_or_default();
        format!("{} {}{share}", words::portion_name(portion, NARROW_LABEL), money(portion.amount))
    };
    let by = Vec::from_iter(words::top_portions(audit, LABELS_SHOWN).iter().map(portion)).join(" | ");
    let by_heading = format!("By {}", label(&audit.by_column, NARROW_LABEL / 2));
    let invoice = audit.invoice.as_ref().map(|invoice| {
        let overlay =
            if invoice.overlay.is_some() { " --verbose gives the overlay for its rates." } else { "" };
        format!("{}{overlay}", prose(&invoice.text))
    });
    let said = [
        (by_heading.as_str(), Some(by)),
        ("Each day", days(audit)),
        ("Change", audit.change.as_ref().map(|change| prose(&change.text))),
        ("Invoice", invoice),
        ("Unchecked", Some(words::gaps(audit).join(" "))),
        ("Trace", Some(reading(audit, COLUMNS_NAMED).join(" "))),
        ("Assumed", Some(assumptions(audit))),
    ];
    let filled = |(heading, text): (&str, Option<String>)| {
        Some([heading.to_owned(), text.filter(|text| !text.is_empty())?])
    };
    rows(said.into_iter().filter_map(filled))
}

fn assumptions(audit: &Audit) -> String {
    let each = audit.assumptions.iter().map(ToString::to_string);
    prose(&Vec::from_iter(each).join(", "))
}

/// How the trace was read.
fn reading(audit: &Audit, most_columns: usize) -> Vec<String> {
    let format = audit.trace.format.as_ref().map(|format| format!("Read as {format}."));
    let unused = words::unused_columns(audit, most_columns).map(|names| format!("Unused columns: {names}."));
    format.into_iter().chain(audit.trace.remarks.iter().map(|remark| prose(remark))).chain(unused).collect()
}

/// A sparkline, in which a day with no cost is a dot.
fn days(audit: &Audit) -> Option<String> {
    const LEVELS: [char; 9] = ['·', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let dearest = words::dearest_day(audit)?;
    let level = |amount: Usd| (amount.0 / dearest.amount.0 * Decimal::from(8)).ceil().to_usize();
    let line: String = audit.days.iter().map(|day| LEVELS[level(day.amount).unwrap_or_default()]).collect();
    Some(format!("{line}  dearest {}, {}", dearest.day.format("%a %-d %b"), money(dearest.amount)))
}

fn everything(audit: &Audit) -> String {
    let plan = words::plan(audit).map(|plan| format!(", {plan}")).unwrap_or_default();
    let bill = paragraph(&format!("Workload: {}.", prose(&audit.load.summary))) + &itemised(&audit.bill);
    let mut out =
        section(&format!("The bill for {}: {}{plan}", words::month_name(&audit.month), audit.name), bill);
    for saving in &audit.savings {
        let heading = format!(
            "{}: the worst of {}",
            sentence(saving.kind.label()),
            counted(saving.sessions, "session")
        );
        out += &section(&heading, examples(saving));
    }
    out += &section(&format!("By {}", label(&audit.by_column, words::WIDEST_LABEL)), portions(audit));
    let days = audit
        .days
        .iter()
        .map(|day| [day.day.format("%a %F").to_string(), grouped(day.sessions), money(day.amount)]);
    out += &section("Each day, in UTC", table(&["day", "sessions>", "use>"], days));
    out += &section("Each month", months(audit));
    if let Some(change) = &audit.change {
        let causes = change.causes.iter().map(|cause| {
            [words::cause_name(cause.kind).to_owned(), cause.amount.signed(money), prose(&cause.text)]
        });
        out += &section("What changed", bullets([prose(&change.text)]) + &table(&["", ">", ""], causes));
    }
    if let Some(invoice) = &audit.invoice {
        out += &section("The invoice", reconciliation(invoice));
        let overlay = words::overlay_lines(audit).into_iter().map(|line| line + "\n");
        out += &section("# An overlay with the invoice's rates", overlay.collect());
    }
    out += &section("Not looked for", bullets(words::gaps(audit)));
    out += &section("The trace", bullets(reading(audit, usize::MAX)));
    out += &section("Sources", source_list(&audit.sources));
    out + "\n" + &assumed(&audit.assumptions)
}

fn examples(saving: &Saving) -> String {
    if saving.examples.is_empty() {
        return String::new();
    }
    let name = |text: &Option<String>| or_dash(text.as_deref().map(|text| label(text, 36)));
    let rows = saving.examples.iter().map(|example| {
        [
            or_dash(example.line),
            name(&example.sandbox_id),
            name(&example.template),
            example.start.format("%F %R").to_string(),
            prose(&example.text),
        ]
    });
    table(&["line>", "sandbox", "template", "start, UTC", "what is wrong"], rows)
}

fn portions(audit: &Audit) -> String {
    let rows = audit.by.iter().map(|portion| {
        [
            words::portion_name(portion, words::WIDEST_LABEL),
            if portion.kind == PortionKind::NotByUse { String::new() } else { grouped(portion.sessions) },
            words::share(audit, portion).unwrap_or_default(),
            money(portion.amount),
        ]
    });
    table(&["", "sessions>", "share of use>", "amount>"], rows)
}

fn months(audit: &Audit) -> String {
    if audit.months.len() < 2 {
        return String::new();
    }
    let rows = audit.months.iter().map(|month| {
        [
            format!("{}{}", month.month, if month.partial { " (in part)" } else { "" }),
            grouped(month.sessions),
            month.total.map_or("not fully priced".to_owned(), money),
        ]
    });
    table(&["month", "sessions>", "bill>"], rows)
}

fn reconciliation(invoice: &Reconciliation) -> String {
    let amount = |amount: Option<Usd>| or_dash(amount.map(money));
    let rows = invoice.lines.iter().map(|line| {
        let note = line.note.as_deref().map(prose).unwrap_or_default();
        [label(&line.label, words::WIDEST_LABEL), amount(line.invoiced), amount(line.ours), note]
    });
    bullets([prose(&invoice.text)]) + &table_if_any(&["line", "invoiced>", "ours>", ""], rows)
}
