//! `report`, `compare`, `templates`, their routes and scheduled reports, through the real program.

#[path = "../support/mod.rs"]
mod support;

use std::{fs, os::unix::fs::PermissionsExt};

use support::{Home, eventually, repository};

const QUERY: &str = include_str!("../../../reports/tests/reports/query.yaml");
const TRACE: &str = "start,duration\n2026-11-02T10:00:00Z,10m\n2026-11-02T10:05:00Z,20m\n";

/// A home that holds `query.yaml`, and the reports' fixture catalog in `catalog`.
fn home() -> Home {
    let home = Home::new();
    home.write("query.yaml", QUERY);
    for entry in fs::read_dir(repository().join("reports/tests/reports/catalog")).unwrap().flatten() {
        home.write(&format!("catalog/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
    }
    home
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').chain(["--catalog", "catalog"]).collect()
}

fn read(home: &Home, name: &str) -> String {
    fs::read_to_string(home.path(name)).unwrap_or_default()
}

#[test]
fn the_example_is_reported_as_html_on_standard_output() {
    let example = repository().join("examples/coding-agent.yaml");
    let html = Home::new().ok(&["report", example.to_str().unwrap()]);
    assert!(html.starts_with("<!doctype html>") && html.contains("<h1>A coding agent"));
}

#[test]
fn the_format_follows_the_file_unless_it_is_given() {
    let home = home();
    for (arguments, file, start) in [
        ("", "new/a.html", "<!doctype"),
        ("", "a.MD", "# "),
        ("", "a.csv", "rank,"),
        ("", "a.xlsx", "PK"),
        (" --format md", "a.txt", "# "),
    ] {
        assert_eq!(home.ok(&words(&format!("report query.yaml --out {file}{arguments}"))), "");
        assert!(fs::read(home.path(file)).unwrap().starts_with(start.as_bytes()), "{file}");
    }
}

#[test]
fn flags_and_traces_set_the_workload() {
    let home = home();
    home.write("trace.csv", TRACE);
    assert!(home.ok(&words("report query.yaml --sessions 3000 --format md")).contains("3,000 sessions"));
    assert!(home.ok(&words("report --trace trace.csv --format md")).contains("61 sessions"));
}

#[test]
fn bad_input_is_named_and_leaves_the_old_report() {
    let home = home();
    home.write("a.html", "old");
    home.write("broken/report.html.hbs", "{{titel}}");
    for (line, cause) in [
        ("report --out a.pdf", "print the HTML"),
        ("report --out a.html --format htlm", "`html`"),
        ("report --out a.html --memory 4096", "--memory"),
        ("report --out a.html --templates broken", "report.html.hbs, line 1"),
        ("report --out a.html --templates missing", "missing: cannot be read"),
        ("compare tiered gratsi --out a.html", "did you mean `gratis`"),
    ] {
        let ran = home.run(&words(line));
        assert_eq!(ran.code, Some(2), "{line}: {}", ran.err);
        assert!(ran.err.contains(cause), "{line}: {}", ran.err);
    }
    assert_eq!(read(&home, "a.html"), "old");
    let ran = home.run(&words("report --out a.html/b.html"));
    assert!(ran.code == Some(1) && ran.err.contains("cannot be written"), "{ran:?}");
}

#[test]
fn a_report_is_replaced_whole_and_not_written_in_place() {
    let home = home();
    let open_in_a_reader = fs::File::open(home.write("out/a.md", "old")).unwrap();
    home.ok(&words("report --out out/a.md"));
    assert_eq!(std::io::read_to_string(open_in_a_reader).unwrap(), "old");
    assert!(read(&home, "out/a.md").starts_with("# "));
    assert_eq!(fs::read_dir(home.path("out")).unwrap().count(), 1);
}

#[test]
fn the_built_in_templates_are_a_starting_point() {
    let home = home();
    home.ok(&["templates", "ours"]);
    assert_eq!(home.ok(&words("report --templates ours")), home.ok(&words("report")));
    home.write("ours/report.html.hbs", "Ours: {{cover.pick.name}}");
    home.ok(&["templates", "ours"]);
    assert_eq!(home.ok(&words("report query.yaml --templates ours")), "Ours: Tiered Cloud");
}

#[test]
fn routes_give_what_the_commands_give() {
    let home = home();
    home.write("sanderling.yaml", "schedules: []");
    home.write("trace.csv", TRACE);
    let server = home.serve(&["--catalog", "catalog"]);
    for (format, kind) in
        [("html", "text/html"), ("md", "text/markdown"), ("csv", "text/csv"), ("xlsx", "spreadsheetml")]
    {
        home.ok(&words(&format!("report query.yaml --out a.{format}")));
        let reply = server.post(&format!("/v1/reports?format={format}"), QUERY);
        assert!(
            reply.head.contains(kind) && reply.head.contains(&format!("sanderling-report.{format}")),
            "{}",
            reply.head
        );
        assert!(reply.body == fs::read(home.path(&format!("a.{format}"))).unwrap(), "{format}");
    }
    for (path, line) in [
        ("/v1/reports?sessions=77&as_of=2026-12-25", "report --sessions 77"),
        ("/v1/comparisons?offering=tiered,gratis&as_of=2026-12-25", "compare tiered gratis"),
        ("/v1/comparisons?format=csv&as_of=2026-12-25", "compare --format csv"),
    ] {
        assert_eq!(server.get(path).text(), home.ok(&words(&format!("{line} --as-of 2026-12-25"))), "{path}");
    }
    let traced =
        server.request("POST", "/v1/reports?format=md", &[("Content-Type", "text/csv")], TRACE.as_bytes());
    assert!(traced.text().contains("61 sessions"), "{}", traced.text());
    for path in ["/v1/reports?format=pdf", "/v1/reports?templates=catalog", "/v1/comparisons?offering=nobody"]
    {
        let reply = server.get(path);
        assert!(reply.status == 400 && reply.head.contains("problem+json"), "{path}: {}", reply.head);
    }
}

#[test]
fn serve_writes_reports_on_a_schedule_and_outlives_a_bad_query() {
    let home = home();
    home.write("etc/query.yaml", QUERY);
    home.write(
        "etc/sanderling.yaml",
        "schedules: []
reports:
  - {query: query.yaml, every: 1s, out: out/agent.md}
  - {compare: [], cron: '0 6 * * *', out: 'dated/market-{date}.csv'}",
    );
    let server = home.serve(&["--catalog", "catalog", "--config", "etc/sanderling.yaml"]);
    eventually("the first report", || read(&home, "etc/out/agent.md").contains("1,500 sessions"));
    let is_dated = |entry: fs::DirEntry| entry.file_name().to_string_lossy().starts_with("market-20");
    eventually("the comparison", || {
        fs::read_dir(home.path("etc/dated")).into_iter().flatten().flatten().any(is_dated)
    });

    let replace_query =
        |text: &str| fs::rename(home.write("next.yaml", text), home.path("etc/query.yaml")).unwrap();
    replace_query("workload: {sesions: 1}");
    eventually("the complaint", || server.log().contains("was not written"));
    assert!(read(&home, "etc/out/agent.md").contains("1,500 sessions"));
    replace_query("workload: {sessions: 77}");
    eventually("the next report", || read(&home, "etc/out/agent.md").contains("77 sessions"));
}

#[test]
fn a_bad_schedule_stops_serve_from_starting() {
    let home = home();
    for (entry, cause) in [
        ("{out: a.html}", "every"),
        ("{out: a.pdf, every: 1h}", ".xlsx"),
        ("{out: a.md, evry: 1h}", "`every`"),
    ] {
        home.write("sanderling.yaml", format!("schedules: []\nreports:\n  - {entry}"));
        let ran = home.run(&words("serve --listen 127.0.0.1:0"));
        assert_eq!(ran.code, Some(2), "{}", ran.err);
        assert!(ran.err.contains(cause) && ran.err.contains("line 3"), "{}", ran.err);
    }
}

#[test]
fn an_input_is_never_written_over() {
    let home = home();
    home.write("trace.csv", TRACE);
    for line in [
        "report --trace trace.csv --out ./trace.csv",
        "report query.yaml --format md --out query.yaml",
        "decision save query.yaml --out query.yaml",
    ] {
        let ran = home.run(&words(line));
        assert!(ran.code == Some(2) && ran.err.contains("also an input"), "{ran:?}");
    }
    assert_eq!([read(&home, "trace.csv"), read(&home, "query.yaml")], [TRACE, QUERY]);
}

#[test]
fn only_its_owner_reads_a_file_with_private_terms() {
    let home = Home::new();
    home.write("rates.yaml", "offerings: {e2b: {facts: {soc2: yes}}}");
    for name in ["plain.md", "report.md", "table.txt", "samples.csv", "scheduled.md", "shared.md"] {
        fs::set_permissions(home.write(name, ""), fs::Permissions::from_mode(0o644)).unwrap();
    }
    let mode = |name: &str| home.path(name).metadata().unwrap().permissions().mode() & 0o777;
    for (line, expected) in [
        ("report --include e2b --out plain.md", 0o644),
        ("report --include e2b --overlay rates.yaml --out report.md", 0o600),
        ("compare e2b modal --overlay rates.yaml --out new.xlsx", 0o600),
        ("compare e2b modal --overlay rates.yaml --format table --out table.txt", 0o600),
        ("export --out samples.csv", 0o600),
    ] {
        let words: Vec<&str> = line.split(' ').collect();
        home.ok(&words);
        assert_eq!(mode(words.last().unwrap()), expected, "{line}");
    }

    home.write(
        "sanderling.yaml",
        "schedules: []
reports:
  - {compare: [e2b, modal], every: 1s, out: scheduled.md}
  - {compare: [e2b, modal], every: 1s, out: shared.md, shared: true}",
    );
    let _server = home.serve(&["--overlay", "rates.yaml"]);
    eventually("the reports", || {
        ["scheduled.md", "shared.md"].iter().all(|name| !read(&home, name).is_empty())
    });
    assert_eq!([mode("scheduled.md"), mode("shared.md")], [0o600, 0o644]);
}
