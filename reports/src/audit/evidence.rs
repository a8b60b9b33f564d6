//! The sections that follow the advice.

use sanderling_advisor::{Audit, Cause, Change, Portion, PortionKind, Reconciliation};
use sanderling_catalog::{
    list,
    units::{Usd, counted, grouped},
};

use super::words::{self, WIDEST_LABEL, month_name};
use crate::{
    charts::{AmountBar, Tone, amounts, cost_by_day},
    label::{label, prose},
    sections::itemised,
    sources::Sources,
    text::or_dash,
    text::{money, sentence},
    view::{Block, Cell, Layout, Section, Table},
};

// These keep a usual report to three printed pages.
const LABELS_CHARTED: usize = 7;
const EXAMPLES_LISTED: usize = 3;
const COLUMNS_NAMED: usize = 30;

pub fn sections(audit: &Audit, sources: &mut Sources<'_>) -> Vec<Section> {
    let all = [
        Some(examples(audit)),
        Some(spending(audit)),
        audit.change.as_ref().map(|found| change(audit, found)),
        audit.invoice.as_ref().map(invoice),
        Some(bill(audit, sources)),
        Some(basis(audit)),
    ];
    let has_content =
        |section: &Section| !section.blocks.is_empty() || ["change", "invoice"].contains(&section.id);
    let kept = all.into_iter().flatten().filter(has_content);
    kept.zip(1..).map(|(section, number)| Section { number, ..section }).collect()
}

/// A chart, with its figures as a table for the formats that have no charts.
fn charted(chart: Option<String>, table: Table) -> Block {
    Block { is_table_folded: chart.is_some(), ..Block::table(table) }.with_chart(chart)
}

fn spending(audit: &Audit) -> Section {
    let lead = if audit.not_by_use == Usd::ZERO {
        "Days are in UTC.".to_owned()
    } else {
        let amount = money(audit.not_by_use);
        format!(
            "Days are in UTC. Fees, credits, allowances and minimums come to {amount}, and belong to no day."
        )
    };
    let by_label = (audit.by_column != "day").then(|| by_label(audit));
    Section::new(
        "spending",
        "Where the money went",
        lead,
        by_label.into_iter().chain([by_day(audit)]).collect(),
    )
}

fn by_label(audit: &Audit) -> Block {
    let column = label(&audit.by_column, WIDEST_LABEL);
    let mut table =
        Table::new(Layout::Plain, [&column, "Sessions", "Share of use", "Amount"]).with_numbers(1..=3);
    for portion in &audit.by {
        let sessions = (portion.kind != PortionKind::NotByUse).then(|| grouped(portion.sessions));
        table.push([
            Cell::verbatim(words::portion_name(portion, WIDEST_LABEL)),
            Cell::new(sessions.unwrap_or_default()),
            Cell::new(words::share(audit, portion).unwrap_or_default()),
            Cell::new(money(portion.amount)),
        ]);
    }
    let bar = |portion: &Portion| AmountBar {
        name: words::portion_name(portion, WIDEST_LABEL),
        from: Usd::ZERO,
        to: portion.amount,
        figure: money(portion.amount),
        tone: if portion.kind == PortionKind::Label { Tone::Whole } else { Tone::Other },
    };
    let bars = Vec::from_iter(words::top_portions(audit, LABELS_CHARTED).iter().map(bar));
    charted(amounts(&format!("Cost by {column}"), &bars), table).headed(format!("By {column}"))
}

fn by_day(audit: &Audit) -> Block {
    let mut table = Table::new(Layout::Plain, ["Day", "Sessions", "Amount"]).with_numbers([1, 2]);
    for day in audit.days.iter().filter(|day| day.sessions > 0 || day.amount != Usd::ZERO) {
        let name = day.day.format("%a %-d %b").to_string();
        table.push([name, grouped(day.sessions), money(day.amount)].map(Cell::new));
    }
    let chart = words::dearest_day(audit).and_then(|dearest| cost_by_day(&audit.days, dearest));
    charted(chart, table).headed("By day")
}

fn change(audit: &Audit, change: &Change) -> Section {
    let causes = || change.causes.iter().filter(|cause| cause.amount != Usd::ZERO);
    let mut table = Table::new(Layout::Plain, ["Cause", "What changed", "Amount"]).with_numbers([2]);
    for cause in causes() {
        let name = words::cause_name(cause.kind).to_owned();
        table.push([name, sentence(&prose(&cause.text)), cause.amount.signed(money)].map(Cell::new));
    }
    let bar = |cause: &Cause| AmountBar {
        name: words::cause_name(cause.kind).to_owned(),
        from: Usd::ZERO,
        to: cause.amount,
        figure: cause.amount.signed(money),
        tone: if cause.amount > Usd::ZERO { Tone::Rise } else { Tone::Fall },
    };
    let title = format!("The change from {} to {}", month_name(&change.from_month), month_name(&audit.month));
    let chart = amounts(&title, &Vec::from_iter(causes().map(bar)));
    Section::new("change", "What changed", prose(&change.text), vec![charted(chart, table)])
}

fn invoice(invoice: &Reconciliation) -> Section {
    let mut table = Table::new(Layout::Plain, ["Line", "Invoiced", "Our bill"]).with_numbers([1, 2]);
    let amount = |amount: Option<Usd>| Cell::new(or_dash(amount.map(money)));
    for line in &invoice.lines {
        let note = line.note.as_deref().map(|note| sentence(&prose(note)));
        let name = Cell::verbatim(label(&line.label, WIDEST_LABEL)).noting(note);
        table.push([name, amount(line.invoiced), amount(line.ours)]);
    }
    Section::new("invoice", "The invoice", prose(&invoice.text), vec![Block::table(table)])
}

fn examples(audit: &Audit) -> Section {
    let mut table = Table::new(Layout::Plain, ["Session", "Started, UTC", "What is wrong"]);
    for saving in audit.savings.iter().filter(|saving| !saving.examples.is_empty()) {
        let name = format!("{}: {}", sentence(saving.kind.label()), counted(saving.sessions, "session"));
        table.push([Cell::new(name), Cell::default(), Cell::default()]).is_strong = true;
        for example in saving.examples.iter().take(EXAMPLES_LISTED) {
            let template = example.template.as_deref().filter(|name| !name.trim().is_empty());
            let template = template.map(|name| format!(", {}", label(name, WIDEST_LABEL / 2)));
            table.push([
                Cell::verbatim(words::whereabouts(example) + &template.unwrap_or_default()),
                Cell::new(example.start.format("%-d %b %R").to_string()),
                Cell::new(sentence(&prose(&example.text))),
            ]);
        }
    }
    let lead = "For each saving, those that waste most.";
    Section::new("sessions", "The sessions behind the savings", lead, vec![Block::table(table)])
}

fn bill(audit: &Audit, sources: &mut Sources<'_>) -> Section {
    let items = audit.bill.notes.iter().map(|note| Cell::new(prose(note))).collect();
    let block = Block { items, ..Block::table(itemised(&audit.bill, sources)) };
    Section::new("bill", "The bill", "Worked out from the sessions, in US dollars, before tax.", vec![block])
}

fn basis(audit: &Audit) -> Section {
    let assumed = audit.assumptions.iter().map(ToString::to_string);
    let months = audit.months.iter().rev().take(12).rev().map(|month| {
        let total = month.total.map_or_else(|| "not fully priced".to_owned(), money);
        format!("{}{}: {total}", month_name(&month.month), if month.partial { " (in part)" } else { "" })
    });
    let listed = |heading: &str, items: Vec<String>| {
        (!items.is_empty()).then(|| Cell::new(prose(&format!("{}.", items.join("; ")))).labelled(heading))
    };
    let overlays = &audit.catalog.overlays;
    let items = [
        audit.trace.format.as_ref().map(|format| Cell::new(format!("{format}.")).labelled("Read as")),
        words::unused_columns(audit, COLUMNS_NAMED)
            .map(|names| Cell::verbatim(format!("{names}.")).labelled("Unused columns")),
        listed("Assumed", assumed.collect()),
        listed("Months", months.filter(|_| audit.months.len() > 1).collect()),
        (!overlays.is_empty()).then(|| {
            Cell::new(format!("Your own prices and facts are applied, from {}.", list(overlays, "and")))
        }),
        Some(Cell::new(format!("{}.", words::price_days(audit)))),
    ];
    let remarks = audit.trace.remarks.iter().map(|remark| Cell::new(prose(remark)));
    let block = Block::list(remarks.chain(items.into_iter().flatten()));
    Section::new("basis", "What it rests on", "", vec![block])
}
