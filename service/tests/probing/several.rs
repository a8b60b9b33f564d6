//! Several targets in one command, without a job.

use rustix::process::Signal;
use sanderling_standins::frame::{Fault, Op};
use serde_json::{Value, json};

use crate::rig::*;

const THREE: &str = "targets:
  e2b: {price: {sandbox: $1}}
  poor: {driver: e2b, price: {sandbox: $2}, budget: {daily: $3}}
  unpriced: {driver: e2b, offering: unlisted}";

fn each(printed: &Value, key: &str) -> Value {
    printed["runs"].as_array().unwrap().iter().map(|run| run[key].clone()).collect()
}

#[tokio::test]
async fn one_target_without_a_job_keeps_its_released_json() {
    let printed = Rig::new("").await.json("probe run e2b --samples 1", 0).await;
    let mut keys = Vec::from_iter(printed.as_object().unwrap().keys());
    keys.sort();
    let released = [
        "counts",
        "id",
        "leftovers",
        "samples",
        "stopped",
        "target",
        "unconfirmed",
        "warnings",
        "worst_case",
    ];
    assert_eq!(keys, released);
    assert!(printed["samples"][0].get("job").is_none());
}

#[tokio::test]
async fn the_whole_cost_comes_first_and_one_budget_does_not_stop_the_others() {
    let rig = Rig::new(THREE).await;
    let ran = rig.run("probe run poor e2b --samples 2 --format json").await.expect(1);
    assert!(
        ran.stderr.starts_with("Probing 2 targets. Together they can cost at most $6.00.\n"),
        "{}",
        ran.stderr
    );
    let printed = ran.says("the run of poor stopped: the daily budget of $3.00").json();
    assert_eq!(
        (each(&printed, "target"), each(&printed, "succeeded")),
        (json!(["poor", "e2b"]), json!([1, 2]))
    );
    assert_eq!((&printed["worst_case"], &printed["job"]), (&json!("6.00"), &json!(null)));
    assert_eq!((rig.e2b.history().len(), rig.e2b.leftovers().len()), (3, 0));
}

#[tokio::test]
async fn an_unknown_price_is_not_counted_as_nothing() {
    let ran = Rig::new(THREE).await.run("probe run e2b unpriced --samples 1 --format json").await.expect(0);
    assert_eq!(
        ran.says("at most $1.00, plus an unknown amount for unpriced").json()["worst_case"],
        json!(null)
    );
}

#[tokio::test]
async fn one_targets_failure_does_not_stop_the_next_and_both_are_in_one_table() {
    let rig = Rig::new(THREE).await;
    rig.e2b.inject(Op::Exec, Fault::HtmlPage, 1);
    let ran = rig.run("probe run e2b poor --samples 1").await.expect(1).says("no sample of e2b succeeded");
    let row = |name: &str| ran.stdout.lines().find(|line| line.starts_with(&format!("  {name} "))).unwrap();
    assert!(row("e2b").contains("0 of 1") && row("poor").contains("1 of 1"), "{}", ran.stdout);
    assert_eq!(ran.stdout.matches("TARGET").count(), 1);
    ran.says("e2b: first-exec failed");
}

#[tokio::test]
async fn every_target_is_checked_before_anything_is_made() {
    let rig = Rig::new(THREE).await;
    rig.run("probe run e2b daytona").await.expect(1).says("DAYTONA_API_KEY");
    rig.run("probe run e2b poor e2b").await.expect(2).says("e2b is named twice");
    rig.run("probe run e2b daytona modl").await.expect(2).says("DAYTONA_API_KEY").says("`modal`");
    let ran = rig.run("probe run e2b poor --samples 0").await.expect(2);
    assert_eq!(ran.stderr.matches("from 1 to 1000").count(), 1);
    assert!(rig.e2b.log().is_empty() && runs(&rig.store().await).await.is_empty());
}

#[tokio::test]
async fn an_interrupt_tears_down_and_starts_no_other_target() {
    let rig = Rig::new(THREE).await;
    rig.e2b.inject(Op::Exec, Fault::Hang, 1);
    let child = rig.spawn("probe run e2b poor --samples 1 --format json");
    rig.until_live(1).await;
    signal(&child, Signal::INT);
    let printed = finish(child).await.expect(1).json();
    assert_eq!(each(&printed, "stopped"), json!(["interrupted", "interrupted"]));
    assert_eq!((&printed["runs"][1]["id"], runs(&rig.store().await).await.len()), (&json!(null), 1));
    assert_eq!((rig.e2b.history().len(), rig.e2b.leftovers().len()), (1, 0));
}
