//! Reports on a small frozen catalog with awkward names, a zero price and unknowns.

mod content;
mod escaping;
mod forecast_memo;
mod formats;
mod job;
mod memo;
mod templates;

use std::{path::Path, sync::LazyLock};

use sanderling_advisor::{Knowledge, Library, Query};
use sanderling_catalog::{Catalog, Files, document};
use sanderling_reports::{Format, Report, Templates};
use serde_json::Value;

fn knowledge_of(catalog: Catalog) -> Knowledge<'static> {
    Box::leak(Box::new(Library::new(catalog, &[], Vec::new()))).on("2026-12-25".parse().unwrap())
}

fn catalog_files() -> Files {
    Files::from_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reports/catalog")).unwrap()
}

fn knowledge() -> Knowledge<'static> {
    static KNOWLEDGE: LazyLock<Knowledge> =
        LazyLock::new(|| knowledge_of(Catalog::load(&catalog_files()).unwrap()));
    *KNOWLEDGE
}

/// `query.yaml`, with these changes laid over it.
fn query(changes: &str) -> Query {
    let layers = [include_str!("query.yaml"), changes].map(|text| document::parse(text).unwrap());
    Query::read(layers, knowledge().catalog()).unwrap()
}

fn report(changes: &str) -> Report {
    Report::new(knowledge(), &query(changes), None).unwrap()
}

fn comparison(changes: &str) -> Report {
    Report::comparison(knowledge(), &query(changes), None).unwrap()
}

fn text(report: &Report, format: Format) -> String {
    String::from_utf8(report.render(format, Templates::built_in()).unwrap()).unwrap()
}

fn view(report: &Report) -> Value {
    serde_json::from_str(&text(report, Format::Json)).unwrap()
}

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "`{piece}` is not in:\n{text}");
    }
}
