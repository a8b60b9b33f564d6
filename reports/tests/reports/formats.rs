use std::path::Path;

use sanderling_advisor::{Query, query::presets};
use sanderling_catalog::{Catalog, Files};
use sanderling_reports::{Format, Report, Templates};

use crate::{assert_has, knowledge_of, report, text};

#[test]
fn html_is_one_file_that_asks_for_nothing() {
    let html = text(&report(""), Format::Html);
    for request in ["<script", " src=\"", "@import", "<iframe", "rel=\"stylesheet"] {
        assert!(!html.contains(request), "{request}");
    }
    assert_eq!(html.matches("url(").count(), html.matches("url(#").count());
    assert_has(
        &html,
        &[
            "Monthly cost by component. ",
            "Time to start. ",
            "Monthly cost against time",
            "Cost of 1,000 sessions, by",
        ],
    );
}

#[test]
fn csv_has_a_row_for_each_offering_and_leaves_unknowns_empty() {
    let csv = text(&report(""), Format::Csv);
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let headings = reader.headers().unwrap().clone();
    let wanted = ["rank", "offering", "verdict", "low_usd", "total_usd", "high_usd", "check.compliance.soc2"];
    let columns = wanted.map(|name| headings.iter().position(|heading| heading == name).unwrap());
    let rows: Vec<String> =
        reader.records().flatten().map(|row| columns.map(|column| &row[column]).join(",")).collect();
    let expected = [
        "1,tiered,meets,196.30,196.30,196.30,met",
        "2,awkward,meets,225.00,225.00,300.00,met",
        "3,quoted,unproven,,,,unproven",
        ",gratis,excluded,,,,failed",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn the_same_question_gives_the_same_bytes() {
    for &format in Format::ALL {
        let [one, other] = [(); 2].map(|()| report("").render(format, Templates::built_in()).unwrap());
        assert!(one == other, "{format}");
    }
}

#[test]
fn an_extension_names_a_format() {
    let of = |name: &str| Format::of_path(Path::new(name));
    assert_eq!(
        [of("a.HTML"), of("a.b.markdown"), of("a.xlsx")],
        [Some(Format::Html), Some(Format::Markdown), Some(Format::Xlsx)]
    );
    assert_eq!([of("a.pdf"), of("a.xls"), of("csv")], [None; 3]);
}

fn assert_renders(report: &Report, what: &str) {
    let html = text(report, Format::Html);
    assert!(!html.contains("NaN") && !html.contains("inf\"") && !html.contains("inf,"), "{what}");
    assert!(report.render(Format::Xlsx, Templates::built_in()).unwrap().starts_with(b"PK"), "{what}");
}

#[test]
fn extreme_workloads_can_be_drawn() {
    for workload in [
        "sessions: 0",
        "sessions: 1",
        "sessions: 0, always_on: 3",
        "sessions: 900M",
        "duration: 1ms",
        "cpu_busy: 0%",
    ] {
        assert_renders(&report(&format!("workload: {{{workload}}}")), workload);
    }
    assert_renders(
        &report(
            "workload: {sessions: 1}\nrequire: {isolation: container, compliance: []}\ninclude: [gratis]",
        ),
        "free",
    );
    assert_renders(&report(&format!("title: {}", "é".repeat(200))), "a long title");
}

#[test]
fn every_preset_can_be_reported_from_the_built_in_catalog() {
    let catalog = Catalog::load(&Files::built_in()).unwrap();
    for preset in presets() {
        let query = Query::parse(&format!("preset: {}", preset.name), &catalog).unwrap();
        assert_renders(&Report::new(knowledge_of(catalog.clone()), &query, None).unwrap(), &preset.name);
    }
}
