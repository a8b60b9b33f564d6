//! The market: every offering in one sortable table.

use std::{cmp::Ordering, sync::Arc};

use axum::extract::State;
use chrono::NaiveDate;
use rust_decimal::prelude::ToPrimitive;
use sanderling_advisor::{Basis, Candidate, Query, Quote, estimate, recommend};
use sanderling_catalog::{
    Class, Isolation, Key, Offering, Operation, Setting, Status, Topic, profile::FactView,
};
use sanderling_reports::shared::{Mark, millis, round_range, sentence, term};
use serde::Serialize;
use serde_json::json;

use super::{Page, Rendered};
use crate::{
    app::{App, compute},
    http::request::Parameters,
    snapshot::Snapshot,
};

/// Each as its name in the URL and its heading. The columns of `FACTS` follow.
const COLUMNS: [(&str, &str); 4] =
    [("name", "Offering"), ("cost", "A month"), ("start", "Start"), ("isolation", "Isolation")];
const FACTS: [(Key, &str); 6] = [
    (Key::KeepsMemory, "Keeps memory"),
    (Key::Fork, "Fork"),
    (Key::Gpu, "GPUs"),
    (Key::Byoc, "Own cloud"),
    (Key::Soc2, "SOC 2"),
    (Key::Hipaa, "HIPAA"),
];

#[derive(Default, Serialize)]
struct Cell {
    text: String,
    mark: Option<Mark>,
    note: Option<String>,
    is_number: bool,
    /// Best first. What is unknown has none, and goes last either way.
    #[serde(skip)]
    order: Option<f64>,
}

#[derive(Serialize)]
struct Row {
    id: String,
    name: String,
    class: String,
    status: Option<Mark>,
    cells: Vec<Cell>,
    /// Unsorted, what is on sale comes first, by class.
    #[serde(skip)]
    group: (bool, Class),
}

pub async fn page(State(app): State<Arc<App>>, mut parameters: Parameters) -> Rendered {
    let (snapshot, sort) = (app.snapshot().await, parameters.take::<String>("sort")?.unwrap_or_default());
    compute(move || Ok(table(&snapshot, &sort))).await?
}

fn table(snapshot: &Snapshot, sort: &str) -> Rendered {
    let (knowledge, offerings) = (snapshot.knowledge(), &snapshot.catalog.offerings);
    let mut query = Query::default();
    let estimates = estimate(knowledge, &query, None)?;
    query.include = offerings.iter().map(|offering| offering.id.clone()).collect();
    let answer = recommend(knowledge, &query, None)?;
    let row = |offering: &Offering| {
        let profile = offering.profile(knowledge.today);
        let cells = [
            cost(
                offering,
                estimates.bills.iter().find(|quote| quote.bill.offering == offering.id),
                knowledge.today,
            ),
            start(answer.ranked.iter().find(|candidate| candidate.offering == offering.id)),
            isolation(&profile.facts, &profile.listing.isolation),
        ];
        let facts = FACTS.map(|(key, _)| support(offering, &profile.facts, key, knowledge.today));
        Row {
            id: offering.id.clone(),
            name: offering.name.clone(),
            class: term(offering.class.name()),
            status: status(profile.listing.status),
            group: (
                matches!(profile.listing.status, Some(Status::Closed | Status::NotHosted)),
                offering.class,
            ),
            cells: cells.into_iter().chain(facts).collect(),
        }
    };
    let mut rows: Vec<Row> = offerings.iter().map(row).collect();

    let columns: Vec<(&str, &str)> =
        COLUMNS.into_iter().chain(FACTS.map(|(key, heading)| (key.name(), heading))).collect();
    let is_reversed = sort.starts_with('-');
    let sorted = columns.iter().position(|column| column.0 == sort.trim_start_matches('-'));
    let directed = |order: Ordering| if is_reversed { order.reverse() } else { order };
    rows.sort_by_key(|row| row.name.to_lowercase());
    rows.sort_by(|a, b| match sorted {
        None => a.group.cmp(&b.group),
        Some(0) => directed(a.name.to_lowercase().cmp(&b.name.to_lowercase())),
        Some(column) => match (a.cells[column - 1].order, b.cells[column - 1].order) {
            (Some(a), Some(b)) => directed(a.total_cmp(&b)),
            (a, b) => a.is_none().cmp(&b.is_none()),
        },
    });
    let headings = columns.iter().enumerate().map(|(index, (name, heading))| {
        let direction = if is_reversed { ("descending", "▼") } else { ("ascending", "▲") };
        let direction = (Some(index) == sorted).then_some(direction);
        json!({
            "heading": heading, "direction": direction.map(|sorted| sorted.0), "arrow": direction.map(|sorted| sorted.1),
            "sort": format!("{}{name}", if Some(index) == sorted && !is_reversed { "-" } else { "" }),
            "is_number": matches!(*name, "cost" | "start"),
        })
    });
    let view =
        json!({"columns": headings.collect::<Vec<_>>(), "rows": rows, "workload": answer.load.summary});
    Page::new("market", "The market").with(view)
}

/// Nothing for an offering that is simply on sale.
pub fn status(status: Option<Status>) -> Option<Mark> {
    match status {
        Some(Status::Live) => None,
        Some(Status::Preview) => Some(Mark::partly("Preview")),
        Some(Status::Legacy) => Some(Mark::caution("Legacy")),
        Some(Status::Closed) => Some(Mark::bad("Closed")),
        Some(Status::NotHosted) => Some(Mark::neutral("–", "Not hosted")),
        None => Some(Mark::neutral("?", "Status unknown")),
    }
}

fn figure(text: String, note: Option<String>, order: Option<f64>) -> Cell {
    Cell { text, note, order, is_number: true, mark: None }
}

fn cost(offering: &Offering, quote: Option<&Quote>, day: NaiveDate) -> Cell {
    let Some(Quote { bill, fits, .. }) = quote else { return figure("–".to_owned(), None, None) };
    let has_tokens =
        offering.resolve(Key::TokensExtra, Setting { parts: offering.usual_parts(), day }).is_yes();
    let note = if !fits {
        Some("cannot do this work")
    } else if has_tokens {
        Some("plus tokens")
    } else if offering.class == Class::SelfRun {
        Some("your own hosts")
    } else {
        bill.plan_name.as_deref()
    };
    figure(
        round_range(bill),
        note.map(str::to_owned),
        bill.high.filter(|_| *fits).and_then(|high| high.0.to_f64()),
    )
}

fn start(candidate: Option<&Candidate>) -> Cell {
    let timings = candidate.iter().flat_map(|candidate| &candidate.timings);
    let mut measured = timings.filter(|timing| {
        timing.operation == Operation::Start
            && timing.basis != Basis::Claimed
            && !timing.call_only
            && !timing.includes_model_call
    });
    match measured.find_map(|timing| Some((timing, timing.percentile(50)?.ms))) {
        Some((timing, ms)) => {
            let by = if timing.basis == Basis::Own { "your probes" } else { &timing.by };
            figure(
                format!("{}{}", millis(ms), if timing.is_stale { "*" } else { "" }),
                Some(by.to_owned()),
                Some(ms),
            )
        }
        None => figure("–".to_owned(), None, None),
    }
}

fn isolation(facts: &[FactView], usual: &str) -> Cell {
    let cases = facts.iter().filter(|fact| fact.key == Key::Isolation.name()).flat_map(|fact| &fact.cases);
    let mut others: Vec<Isolation> =
        cases.filter(|case| case.value != usual).filter_map(|case| case.value.parse().ok()).collect();
    others.sort();
    others.dedup();
    let others: Vec<String> = others.iter().map(|other| term(other.name())).collect();
    Cell {
        text: sentence(usual),
        note: (!others.is_empty()).then(|| format!("or {}", others.join(", "))),
        order: usual.parse().ok().map(|usual: Isolation| -f64::from(usual.min(Isolation::Microvm) as u8)),
        ..Cell::default()
    }
}

fn support(offering: &Offering, facts: &[FactView], key: Key, day: NaiveDate) -> Cell {
    let fact = offering.resolve(key, Setting { parts: offering.usual_parts(), day });
    let cases = facts.iter().filter(|fact| fact.key == key.name()).flat_map(|fact| &fact.cases);
    let is_elsewhere =
        cases.clone().any(|case| !case.on.is_empty() && matches!(&*case.value, "yes" | "preview"));
    let is_hearsay = key.topic() == Topic::Compliance && fact.is_only_hearsay();
    let (mark, order) = match fact.describe().as_str() {
        "yes" if is_hearsay => (Mark::open("Reported"), 3),
        "yes" if cases.clone().any(|case| case.value == "no") => (Mark::partly("Some"), 1),
        "yes" => (Mark::good("Yes"), 0),
        _ if key == Key::Byoc && offering.class == Class::SelfRun => (Mark::good("Self-run"), 0),
        _ if is_elsewhere => (Mark::partly("Some"), 1),
        "preview" => (Mark::partly("Preview"), 2),
        "partial" => (Mark::partly("Partial"), 3),
        "no" if is_hearsay => (Mark::open("Reported absent"), 4),
        "no" => (Mark::neutral("✕", "No"), 5),
        "unknown" => return Cell { mark: Some(Mark::UNKNOWN), ..Cell::default() },
        _ => (Mark::open("Disputed"), 4),
    };
    Cell { mark: Some(mark), order: Some(order.into()), ..Cell::default() }
}
