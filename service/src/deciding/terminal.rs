//! Decisions and their rechecks as text for a terminal.

use sanderling_decisions::{Overview, Recheck};
use sanderling_reports::shared::requirement_label;

use super::{ComparisonTable, Rechecks, Standing};
use crate::{
    output::minute,
    output::{or_dash, paragraph, table},
    text::{self, bullets},
};

pub(super) fn overview(decision: &Overview) -> String {
    let plan = decision.plan.as_ref().map(|plan| format!(", plan {plan}")).unwrap_or_default();
    let unproven = Vec::from_iter(decision.unproven.iter().map(|requirement| requirement_label(requirement)));
    let (chosen, cost) = match &decision.forecast {
        Some(forecast) => (
            decision.name.clone(),
            ("in all", Some(format!("{}, {} to {}", forecast.total, forecast.start, forecast.end))),
        ),
        None => (
            format!("{} ({}{plan}), ranked {}", decision.name, decision.chosen, decision.rank),
            ("a month", Some(decision.monthly.clone())),
        ),
    };
    let rows = [
        ("question", decision.title.clone()),
        ("chosen", Some(chosen)),
        ("unproven", Some(unproven.join(", ")).filter(|open| !open.is_empty())),
        ("usage", decision.frozen_usage().map(|sessions| format!("{sessions}, frozen in the record"))),
        cost,
        ("note", decision.note.clone()),
        ("saved", Some(format!("{} by Sanderling {}", minute(decision.saved_at), decision.engine))),
        ("retired", decision.retired_at.map(minute)),
        ("digest", Some(decision.digest.clone())),
    ];
    let rows = rows.into_iter().filter_map(|(label, value)| Some([label.to_owned(), value?]));
    let notice = decision.private_notice.as_deref().map(paragraph).unwrap_or_default();
    format!("Decision {}\n{}{notice}", decision.id, table(&["", ""], rows))
}

pub(super) fn list(all: &Rechecks) -> String {
    let mut in_order = Vec::from_iter(&all.decisions);
    in_order.sort_by_key(|recheck| Standing::of(recheck));
    let rows = in_order.into_iter().map(|recheck @ Recheck { decision, .. }| {
        let in_all = if decision.forecast.is_some() { " in all" } else { "" };
        let (then, now) = recheck.costs();
        [
            decision.id.clone(),
            decision.saved_at.date_naive().to_string(),
            or_dash(decision.title.as_ref()),
            decision.chosen.clone(),
            format!("{then}{in_all}"),
            or_dash(now.map(|now| format!("{now}{in_all}"))),
            Standing::of(recheck).name().to_lowercase(),
        ]
    });
    let unreadable = all.unreadable.iter().map(|record| format!("{}: {}\n", record.id, record.why));
    let readable = match (all.decisions.len(), all.unreadable.len()) {
        (0, 0) => "No decision is saved. `sanderling decision save QUERY.yaml` saves one.\n".to_owned(),
        (0, _) => String::new(),
        _ => table(&["id", "saved", "question", "chosen", "then>", "now>", "status"], rows),
    };
    readable + &unreadable.collect::<String>()
}

pub(super) fn recheck(result: &Recheck) -> String {
    const MOST_CATALOG_CHANGES: usize = 10;
    let mut out = paragraph(&result.summary) + &bullets(result.changes.iter().map(|change| &change.text));
    // Events and prices come first, and places and sources last.
    let mut changes = Vec::from_iter(result.catalog_changes.iter().flatten());
    changes.sort_by_key(|change| {
        let field = change.field.as_str();
        (
            !(field == "events" || field.ends_with("price") || field.ends_with("fee")),
            matches!(field, "place" | "sources"),
        )
    });
    let rest = changes.len().checked_sub(MOST_CATALOG_CHANGES).filter(|&rest| rest > 0);
    let rest = rest.map(|rest| format!("and {rest} more, which --format json lists"));
    let in_catalog =
        bullets(changes.iter().take(MOST_CATALOG_CHANGES).map(|change| &change.text).chain(&rest));
    for compared in result.actuals.iter().map(ComparisonTable::of) {
        let [month, data, figures @ ..] = compared.headings;
        let figures = figures.map(|heading| format!("{heading}>"));
        let headings = Vec::from_iter([month, data].into_iter().chain(figures.iter().map(String::as_str)));
        out += &text::section(&compared.title, table(&headings, compared.rows) + &bullets(compared.notes));
    }
    out += &text::section(&format!("In the catalog, for {}", result.decision.offerings()), in_catalog);
    out.extend(result.notes.iter().map(|note| format!("\n{}", paragraph(note))));
    let Overview { id, saved_at, retired_at, .. } = &result.decision;
    let retired = retired_at.map(|at| format!(", retired on {}", at.date_naive())).unwrap_or_default();
    out + &format!(
        "\nDecision {id}, saved on {}{retired} and rechecked on {}.\n",
        saved_at.date_naive(),
        result.checked_on
    )
}
