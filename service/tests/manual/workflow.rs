//! The page on CI: its summary, and the example workflow's own script as GitHub would run it.

use std::{path::Path, process::Command};

use sanderling_catalog::document;

use crate::support::{DAY, Home, repository};

/// The exit status, and what the run's page shows.
fn price(base: Option<&str>, head: &str) -> (Option<i32>, String) {
    let workflow = std::fs::read_to_string(repository().join("examples/workflows/sandbox-cost.yml")).unwrap();
    let workflow = document::parse(&workflow).unwrap();
    let mut steps = workflow.get("jobs.cost.steps").unwrap().items().iter();
    let step = steps.find(|step| step.field::<String>("id").unwrap().as_deref() == Some("price")).unwrap();

    let home = Home::new();
    let query = |workload| {
        format!("as_of: 2026-12-25\nincumbent: e2b\nrequire: {{budget: 1000}}\nworkload: {workload}\n")
    };
    home.write("head/sandbox.yaml", query(head));
    base.map(|base| home.write("base/sandbox.yaml", query(base)));
    let program = Path::new(env!("CARGO_BIN_EXE_sanderling")).parent().unwrap();
    let mut bash = Command::new("bash");
    bash.args(["-e", "-c", &step.field::<String>("run").unwrap().unwrap()]).current_dir(home.path(""));
    bash.env_clear().env("HOME", home.path("")).env("GITHUB_STEP_SUMMARY", "page.md");
    let ran = bash.env("PATH", format!("{}:/usr/bin:/bin", program.display())).output().unwrap();
    (ran.status.code(), std::fs::read_to_string(home.path("page.md")).unwrap())
}

#[test]
#[ignore = "needs bash"]
fn the_workflow_reports_a_change_and_fails_one_over_budget() {
    let base = Some("{sessions: 1000}");
    for (base, head, code, says) in [
        (base, "{sessions: 2000}", 0, "**This change adds $"),
        (base, "{sessions: 2000000}", 3, "**The check fails.**"),
        (None, "{sessions: 2000}", 0, "Workload: 2,000 sessions"),
        (base, "{sesions: 2000}", 2, "did you mean `sessions`"),
    ] {
        let (status, page) = price(base, head);
        assert!(status == Some(code) && page.contains(says), "{head}: {status:?}\n{page}");
    }
}

#[test]
fn the_summary_in_the_manual_is_the_real_one() {
    let (home, page) = (Home::new(), std::fs::read_to_string(repository().join("docs/ci.md")).unwrap());
    let shown = page.split("```markdown\n").nth(1).unwrap().split("```").next().unwrap();
    let asked = ["recommend", "--incumbent", "e2b", "--as-of", DAY, "--sessions"];
    home.write("main.json", home.json(&[&asked[..], &["10000"]].concat()).to_string());
    let real = home.ok(&[&asked[..], &["40000", "--baseline", "main.json"]].concat());
    assert!(shown.lines().count() > 5 && real.starts_with(shown), "{real}");
}
