//! The page, the API, the commands and the metrics agree on what runs found, and on which can happen.

use chrono::{Datelike, Months, TimeDelta, Utc};
use sanderling_probes::{Mode, Plan, StopReason, Suite};
use sanderling_standins::frame::{Fault, Op, Refusal};
use sanderling_store::{ProbeRun, Store};
use serde_json::{Value, json};

use crate::{
    metrics::probe,
    rig::*,
    support::{Server, eventually},
};

/// The part of the Probes page from this heading to the end of its section.
#[track_caller]
fn section(server: &Server, heading: &str) -> String {
    let page = server.get("/probes").text();
    let rest =
        page.split_once(&format!(">{heading}</h2>")).unwrap_or_else(|| panic!("no {heading}: {page}")).1;
    rest.split_once("</section>").unwrap().0.to_owned()
}

fn command(rig: &Rig, args: &[&str]) -> String {
    let mut command = rig.home.command(&[args, &["--database", "sqlite://store.db"]].concat());
    String::from_utf8(command.envs(rig.e2b.env()).output().unwrap().stdout).unwrap()
}

#[test]
fn a_run_is_done_only_if_every_sample_succeeded() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&[]);
    for failures in [0, 1, 2] {
        if failures > 0 {
            rig.e2b.inject(Op::Exec, Fault::HtmlPage, failures);
        }
        probe(&server, "e2b", 2);
    }
    let recent = section(&server, "Recent runs");
    let rows: Vec<&str> = recent.split("<tr>").skip(2).collect();
    let marks =
        [("failed", "Failed", "0 of 2"), ("unproven", "Partly failed", "1 of 2"), ("met", "Done", "2 of 2")];
    assert_eq!(rows.len(), marks.len());
    for (row, (tone, word, tally)) in rows.iter().zip(marks) {
        assert!(row.contains(&format!("mark {tone}")) && row.contains(word) && row.contains(tally), "{row}");
    }

    let listed: Value = serde_json::from_str(&command(&rig, &["probe", "runs", "--format", "json"])).unwrap();
    for runs in [server.get("/v1/probe-runs").json(), listed] {
        let found = runs["runs"].as_array().unwrap().iter().map(|run| json!([run["outcome"], run["failed"]]));
        assert_eq!(Value::from_iter(found), json!([["failed", 2], ["partly-failed", 1], ["succeeded", 0]]));
    }
    let text = command(&rig, &["probe", "runs"]);
    assert!(text.contains("0 of 2  failed") && text.contains("1 of 2  partly failed"), "{text}");
}

#[test]
fn refused_slots_hide_neither_the_trend_nor_the_last_real_run() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&[]);
    rig.e2b.inject(Op::Exec, Fault::HtmlPage, 1);
    probe(&server, "e2b", 3);
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let store = Store::open(&format!("sqlite://{}", rig.home.path("store.db").display())).await.unwrap();
        let mut plan = Plan::new(Suite::Start, Mode::Sequential, 3);
        plan.vantage = store.runs(None, 1).await.unwrap().remove(0).vantage;
        for slot in 0..450 {
            plan.id = format!("refused-{slot}");
            store.add_run(&ProbeRun::starting("e2b", &plan)).await.unwrap();
            store.finish_run(&plan.id, Some((StopReason::DailyBudget, "it is spent"))).await.unwrap();
        }
    });
    let trend = section(&server, "e2b");
    assert!(trend.contains("2 of 3 succeeded") && trend.contains("of 3 samples"), "{trend}");
    let recent = section(&server, "Recent runs");
    assert_eq!(recent.matches("Not run").count(), 1, "{recent}");
    assert!(recent.contains("And 399 more like it") && recent.contains("Partly failed"), "{recent}");
}

#[test]
fn next_runs_are_those_that_can_happen() {
    let rig = Rig::new(
        "
timeouts: {teardown: 1s, grace: 1s}
targets:
  e2b: {budget: {daily: 5, monthly: 1}, price: {sandbox: 0.5}}
  full: {driver: e2b, budget: {daily: 9}, price: {sandbox: 0.5}, concurrency: 1}
  daytona: {budget: {daily: 9}, price: {sandbox: 0.5}}
  absent: {driver: command, command: [/nonexistent/driver], budget: {samples_per_day: 9}}
schedules:
  - {name: spent, target: e2b, every: 1s, samples: 3}
  - {name: leaky, target: full, cron: '0 0 29 2 *'}
  - {name: keyless, target: daytona, every: 1d}
  - {name: unstartable, target: absent, cron: '0 0 29 2 *'}
",
    );
    let server = rig.serve(&[]);
    server.until_metric(
        r#"sanderling_probe_schedule_blocked{reason="monthly-budget",schedule="spent",target="e2b"}"#,
        1.0,
    );
    eventually("teardown", || rig.e2b.history().len() == 2 && rig.e2b.leftovers().is_empty());
    assert!(section(&server, "Next runs").contains("-02-29 00:00 UTC"));
    rig.e2b.inject(Op::Destroy, Fault::Refuse(Refusal::WrongKey), usize::MAX);
    probe(&server, "full", 1);

    let today = Utc::now().date_naive();
    let renewal = today - TimeDelta::days(today.day0().into()) + Months::new(1);
    let expected = json!([
        ["monthly-budget", format!("{renewal}T00:00:00Z"), 2],
        ["concurrency", null, 0],
        ["not-ready", null, 0],
        ["not-ready", null, 0],
    ]);
    let outlook = |one: &Value| json!([one["blocked"]["reason"], one["next"], one["covered"]]);
    let served = server.get("/v1/probe-schedules").json();
    assert_eq!(Value::from_iter(served["schedules"].as_array().unwrap().iter().map(outlook)), expected);

    let listed: Value =
        serde_json::from_str(&command(&rig, &["probe", "targets", "--format", "json"])).unwrap();
    let target =
        |name| listed["targets"].as_array().unwrap().iter().find(|one| one["target"] == name).unwrap();
    let targets = ["e2b", "full", "daytona", "absent"].map(|name| outlook(&target(name)["schedules"][0]));
    assert_eq!(json!(targets), expected);
    assert!(command(&rig, &["probe", "targets"]).contains("not now"));

    let next = section(&server, "Next runs");
    let (due, held_up) = next.split_once("Held up").unwrap();
    assert_eq!(due.matches(" UTC").count(), 1, "{due}");
    assert!(due.contains(&format!("{renewal} 00:00 UTC")) && due.contains("covers only 2"), "{due}");
    for reason in [
        "the monthly budget of $1.00",
        "DAYTONA_API_KEY",
        "once they are confirmed gone",
        "absent is not ready",
    ] {
        assert!(held_up.contains(reason), "{reason} is not in {held_up}");
    }
    let timestamp = r#"sanderling_probe_next_run_timestamp_seconds{schedule="keyless",target="daytona"}"#;
    assert_eq!(server.metric(timestamp), None);
}
