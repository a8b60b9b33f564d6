//! A target whose variables point away from the vendor, or away from where its sandboxes were made.

use chrono::{TimeDelta, Utc};
use sanderling_probes::Sample;
use sanderling_standins::frame::{Fault, Op, Refusal};
use serde_json::json;

use crate::history::own_start;
use crate::rig::*;

/// A rig whose stand-in still runs a sandbox that a run could not delete.
async fn leaky() -> Rig {
    let rig = Rig::new("timeouts: {teardown: 1s, grace: 1s}").await;
    rig.e2b.inject(Op::Destroy, Fault::Refuse(Refusal::WrongKey), usize::MAX);
    assert_eq!(rig.json("probe run e2b --samples 1", 1).await["unconfirmed"], 1);
    rig.e2b.heal();
    rig.configure("");
    rig
}

#[tokio::test]
async fn absence_at_another_address_closes_nothing() {
    let (rig, other) = (leaky().await, Rig::new("").await);
    let elsewhere = async |line| finish(rig.command(line).envs(other.e2b.env()).spawn().unwrap()).await;
    elsewhere("probe sweep --dry-run").await.expect(0).says("made elsewhere (E2B_API_URL was 127.0.0.1:");
    elsewhere("probe sweep").await.expect(1).says("--same-account");
    assert_eq!((rig.store().await.open_entries().await.unwrap().len(), rig.e2b.leftovers().len()), (1, 1));
    assert!(other.e2b.log().iter().all(|logged| logged.op != Op::Destroy));

    rig.run("probe sweep").await.expect(0).says("confirmed gone");
    assert!(rig.e2b.leftovers().is_empty());
}

#[tokio::test]
async fn the_operator_can_vouch_for_a_new_address() {
    let (rig, restarted) = (leaky().await, Rig::new("").await);
    let mut sweep = rig.command("probe sweep e2b --same-account");
    finish(sweep.envs(restarted.e2b.env()).spawn().unwrap()).await.expect(0).says("confirmed gone");
    assert!(rig.store().await.open_entries().await.unwrap().is_empty());
}

#[tokio::test]
async fn a_sandbox_that_the_new_address_lists_is_deleted_there() {
    let rig = leaky().await;
    let alias = rig.e2b.env()["E2B_API_URL"].replace("127.0.0.1", "localhost");
    finish(rig.command("probe sweep").env("E2B_API_URL", alias).spawn().unwrap()).await.expect(0);
    assert!(rig.e2b.leftovers().is_empty() && rig.store().await.open_entries().await.unwrap().is_empty());
}

#[tokio::test]
async fn samples_from_another_address_count_only_for_an_offering_that_is_named() {
    let rig = Rig::new("vantage: lab").await;
    let ran = rig.run("probe run e2b --samples 5").await.expect(0);
    ran.says("will not count in any answer").says("set `offering: e2b` under `targets.e2b`");
    rig.run("probe targets").await.says("via 127.0.0.1").says("not counted");
    rig.run("stats --offering e2b").await.says("e2b (via 127.0.0.1").says("not counted in any answer");
    let own = async || own_start(&rig.json("recommend --include e2b", 0).await).clone();
    assert!(own().await.is_null());

    rig.configure("vantage: lab\ntargets: {e2b: {offering: e2b}}");
    assert_eq!(rig.json("probe run e2b --samples 6", 0).await["counts"], true);
    let timing = own().await;
    assert_eq!(json!([timing["by"], timing["samples"]]), json!(["your probes from lab via 127.0.0.1", 6]));

    let direct = (0..5).map(|n| {
        let at = Utc::now() - TimeDelta::days(2);
        let mut sample = Sample::new(n.to_string(), "earlier".into(), "e2b".into(), "lab".into(), at);
        (sample.ok, sample.tti_ms) = (true, Some(400.0));
        sample
    });
    rig.store().await.add_samples(&direct.collect::<Vec<_>>()).await.unwrap();
    assert_eq!(own().await["by"], "your probes from lab");
}
