//! Cost a run against time a run.

use sanderling_advisor::{Estimate, JobSummary, Library, Publisher};
use sanderling_catalog::Catalog;
use sanderling_reports::{Format, Report, Templates};
use serde_json::Value;

use crate::{assert_has, catalog_files, query, report, text, view};

/// Twelve runs, within a tenth of `seconds`.
fn timed(job: &str, offering: &str, seconds: f64) -> JobSummary {
    JobSummary {
        job: job.into(),
        version: "abc123".into(),
        offering: offering.into(),
        runtime: None,
        publisher: Some(Publisher { name: "A Benchmark".into(), url: "https://bench.example".into() }),
        source: Some("tiered/bench".into()),
        via: None,
        counts: true,
        region: None,
        image: None,
        vcpu: Some("2".parse().unwrap()),
        billed_vcpu: None,
        memory: Some("4GiB".parse().unwrap()),
        last_run: Some("2026-12-01T00:00:00Z".parse().unwrap()),
        successes: 12,
        job_failures: 0,
        provider_failures: 0,
        excused: 0,
        time_ms: Some(Estimate { value: seconds * 1000.0, low: seconds * 900.0, high: seconds * 1100.0 }),
        steps: Vec::new(),
    }
}

fn report_on(jobs: &[JobSummary], changes: &str) -> Report {
    let library = Library::new(Catalog::load(&catalog_files()).unwrap(), &[], vec!["awkward".into()]);
    Report::new(library.with_jobs(jobs).on("2026-12-25".parse().unwrap()), &query(changes), None).unwrap()
}

fn both(job: &str) -> [JobSummary; 2] {
    [timed(job, "tiered", 60.0), timed(job, "awkward", 120.0)]
}

const JOB: &str = "workload: {job: build}";

/// The text of each cell of the section's tables.
fn rows(report: &Report) -> Vec<String> {
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let section = items(&view(report)["sections"]).into_iter().find(|one| one["id"] == "job").unwrap();
    let rows = items(&section["blocks"]).into_iter().flat_map(|block| items(&block["table"]["rows"]));
    let cell = |cell: &Value| cell["text"].as_str().unwrap().to_owned();
    rows.map(|row| Vec::from_iter(items(&row["cells"]).iter().map(cell)).join("; ")).collect()
}

#[test]
fn the_section_has_the_method_each_time_and_its_source() {
    let report = report_on(&both("build"), JOB);
    // Tiered is $0.14 an hour and $0.001 a session. Awkward is $0.60 an hour, at the first reading of its price.
    assert_eq!(
        rows(&report),
        [
            "Tiered Cloud; 60 s; 54 to 66 s; $0.00333; A Benchmark",
            r#"=1+1 <b>"A&B"</b> | *x*; 120 s; 108 to 132 s; $0.02; A Benchmark"#,
            "Quoted Compute; 45 to 180 s; unpriced; –",
        ]
    );
    assert_has(
        &text(&report, Format::Markdown),
        &[
            "## 2. Cost a run against time a run\n\nPriced by work done",
            "Tiered Cloud<br>Nothing is both cheaper and faster |",
            "</sup><br>2026-12-01, 12 runs |",
            "| 60 s<br>$0.00333 |",
            "| not measured |",
            "A run: 60 s, $0.00333",
        ],
    );
    let html = text(&report, Format::Html);
    let chart = html.split("aria-label=\"Cost a run against time a run. ").nth(1).unwrap();
    let chart = chart.split("</svg>").next().unwrap();
    assert_has(chart, &["Tiered Cloud: $0.00333 and 60 s; ", ">$0.005<", "The advice"]);
    // A line and two ends for each point, and for the key.
    assert_eq!(chart.matches("class=\"whisker\"").count(), 9);
}

#[test]
fn a_range_from_speed_is_not_blamed_on_sources() {
    let report = report_on(&[timed("build", "tiered", 60.0)], JOB);
    let markdown = text(&report, Format::Markdown);
    assert_has(
        &markdown,
        &[
            "Its speed is not known exactly, so the cost is a range.",
            "as its speed is not measured",
            "`sanderling probe run awkward --job YOUR-JOB.yaml`",
        ],
    );
    assert!(!markdown.contains("as sources disagree") && !markdown.contains("Which is right?"), "{markdown}");

    // The reference's sessions are as stated, so its range is from its disputed price alone.
    let report = report_on(&both("build"), "workload: {job: build, job_reference: awkward}");
    assert_has(
        &text(&report, Format::Markdown),
        &["$225.00 to $300.00 as sources disagree", "Which is right?"],
    );
}

#[test]
fn csv_gives_only_the_ends_where_the_job_is_not_measured() {
    let csv = text(&report_on(&both("build"), JOB), Format::Csv);
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let headings = reader.headers().unwrap().clone();
    let wanted = ["offering", "job", "run_seconds", "run_low_seconds", "run_high_seconds", "run_usd"];
    let columns = wanted.map(|name| headings.iter().position(|heading| heading == name).unwrap());
    let rows = reader.records().map(Result::unwrap).map(|row| columns.map(|column| &row[column]).join(","));
    assert_eq!(
        Vec::from_iter(rows),
        [
            "tiered,build,60,54,66,0.00333333",
            "awkward,build,120,108,132,0.02",
            "quoted,build,,45,180,",
            "gratis,build,,,,"
        ]
    );
}

#[test]
fn known_jobs_change_nothing_unless_one_is_named() {
    let (plain, with_known) = (report(""), report_on(&both("build"), ""));
    for format in [Format::Html, Format::Markdown, Format::Csv] {
        let shown = text(&with_known, format);
        assert_eq!(shown, text(&plain, format));
        assert!(!shown.contains("A run") && !shown.contains("run_seconds"), "{format}");
    }
}

#[test]
fn the_name_of_a_job_stays_text() {
    let name = "=2+2 <u>|*a*";
    let report = report_on(&both(name), &format!("workload: {{job: '{name}'}}"));
    let [html, markdown, csv] =
        [Format::Html, Format::Markdown, Format::Csv].map(|format| text(&report, format));
    assert!(html.contains("One run of =2+2 &lt;u&gt;|*a*") && !html.contains("<u>"));
    assert!(markdown.contains(r"One run of =2+2 \<u\>\|\*a\*") && !markdown.contains("<u>"));
    assert!(csv.contains(",'=2+2 <u>|*a*,") && !csv.contains(",=2+2"));
    assert!(report.render(Format::Xlsx, Templates::built_in()).is_ok());
}

#[test]
fn a_rival_at_published_speeds_is_among_the_alternatives() {
    let jobs = [timed("build", "tiered", 600.0), timed("build", "awkward", 10.0)];
    let shown = view(&report_on(&jobs, "workload: {cpu_busy: 100%}"));
    assert_has(shown["cover"]["alternatives"][0]["text"].as_str().unwrap(), &["equal speeds", "would lead"]);
}
