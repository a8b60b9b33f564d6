//! `status`, and its route, messages, metric and card.

use chrono::{TimeDelta, Utc};
use sanderling_probes::{Blame, Sample};
use sanderling_standins::frame::{Fault, Op, Options, Refusal, StandIn};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    fixtures::{failure, in_store, sqlite},
    support::{Home, Server, eventually, says},
    webhooks::Receiver,
};

fn stand_in(runtime: &tokio::runtime::Runtime) -> StandIn {
    let (e2b, options) =
        (sanderling_standins::provider("e2b").unwrap(), Options { instant: true, ..Options::default() });
    runtime.block_on(StandIn::start_with(e2b, options)).unwrap()
}

fn probe(home: &Home, e2b: &StandIn, samples: &str) {
    home.command(&["probe", "run", "e2b", "--samples", samples]).envs(e2b.env()).output().unwrap();
}

fn once(server: &Server, holds: impl Fn(&Value) -> bool) -> Value {
    let first = || server.get("/v1/status").json()["offerings"][0].clone();
    eventually("a status", || holds(&first()));
    first()
}

#[test]
fn an_outage_and_its_end_are_each_told_once() {
    let (home, receiver, runtime) =
        (Home::new(), Receiver::start(0), tokio::runtime::Runtime::new().unwrap());
    let e2b = stand_in(&runtime);
    let hooks = format!("webhooks: [{{url: '{}'}}]", receiver.url);
    home.write("sanderling.yaml", format!("schedules: []\ntargets: {{e2b: {{offering: e2b}}}}\n{hooks}"));
    // Four starts make no baseline, so a busy machine cannot add a slowdown to this story.
    probe(&home, &e2b, "4");
    let replicas = [home.serve(&[]), home.serve(&[])];
    assert_eq!(once(&replicas[0], |one| one["state"] == "up")["why"], "The last 4 starts succeeded.");
    home.ok(&["status", "e2b", "--check"]);

    e2b.inject(Op::Create, Fault::Refuse(Refusal::Quota), usize::MAX);
    probe(&home, &e2b, "3");
    let excused = once(&replicas[0], |one| {
        one["why"].as_str().unwrap().contains("on your side (your account, set-up or prober)")
    });
    assert_eq!(excused["state"], "up");

    e2b.heal();
    e2b.inject(Op::Exec, Fault::Status(500), usize::MAX);
    probe(&home, &e2b, "3");
    let down = once(&replicas[0], |one| one["state"] == "down");
    assert_eq!(receiver.wait_for(1)[0]["text"], "e2b is down. The last 3 starts failed.");
    assert_eq!(receiver.wait_for(1)[0]["details"], down);
    assert_eq!(home.json(&["status"]), json!({"offerings": [down]}));
    let checked = home.run(&["status", "--check"]);
    assert_eq!((checked.code, checked.err.contains("e2b is down")), (Some(3), true));
    let metrics = [r#"offering_state{offering="e2b",state="down"} 1"#, r#"{offering="e2b",state="up"} 0"#];
    says(&replicas[0].get("/metrics").text(), &metrics);
    says(&replicas[0].get("/probes").text(), &["Status now", "Down", "The last 3 starts failed."]);

    drop(replicas);
    let replicas = [home.serve(&[]), home.serve(&[])];
    assert_eq!(once(&replicas[1], |_| true), down);
    e2b.heal();
    probe(&home, &e2b, "3");
    once(&replicas[1], |one| one["state"] == "up");
    // Messages arrive in order, so one for the first sight, or a repeat, would come before the last.
    assert_eq!(receiver.events(2), ["offering.down", "offering.up"]);
}

#[test]
fn time_alone_makes_a_state_unknown() {
    let (home, receiver) = (Home::new(), Receiver::start(0));
    home.write("sanderling.yaml", format!("schedules: []\nwebhooks: [{{url: '{}'}}]", receiver.url));
    let database = sqlite(&home);
    let server = home.serve(&["--database", &database]);
    // As if it had been told of the outage, which a slow machine might never see.
    let key = hex::encode(Sha256::digest(&receiver.url));
    in_store(&database, async |store| {
        store.note_first_state(&key, "offering/acme", "down", 0).await.unwrap()
    });
    // Runs a minute apart are current for five minutes, of which these have a few seconds left.
    let last = Utc::now() - TimeDelta::minutes(5) + TimeDelta::seconds(8);
    let failed = |age: i64| {
        let mut sample = failure(&format!("run {age}"), Blame::Provider, "503");
        sample.started_at = last - TimeDelta::minutes(age);
        sample
    };
    in_store(&database, async |store| store.add_samples(&[0, 1, 2].map(failed)).await.unwrap());
    let unknown = once(&server, |one| one["state"] == "unknown");
    says(unknown["why"].as_str().unwrap(), &["No sample has counted since", "when it was down"]);
    assert_eq!(receiver.events(1), ["offering.unknown"]);
}

#[test]
fn what_sets_no_state_says_why() {
    let (home, runtime) = (Home::new(), tokio::runtime::Runtime::new().unwrap());
    says(&home.ok(&["status"]), &["No offering is probed yet"]);
    assert_eq!(home.run(&["status", "--check"]).code, Some(3));
    probe(&home, &stand_in(&runtime), "3");
    says(
        &home.ok(&["status"]),
        &["e2b unknown", "would show it up, but do not count: name the target's `offering`"],
    );

    home.write(
        "daily.yaml",
        "targets: {modal: {budget: {daily: $1}}}\nschedules: [{target: modal, every: 1d}]",
    );
    says(
        &home.ok(&["status", "--config", "daily.yaml"]),
        &["modal unknown - It is scheduled, and has no samples yet."],
    );
    says(&home.ok(&["status", "Modal"]), &["modal unknown - You have not probed its starts."]);
}

#[test]
fn the_route_is_filtered_and_guarded_as_other_reads_are() {
    let home = Home::new();
    home.write("sanderling.yaml", "schedules: []");
    let database = sqlite(&home);
    let started = |offering: &str| {
        let mut sample =
            Sample::new(offering.into(), offering.into(), offering.into(), "here".into(), Utc::now());
        (sample.ok, sample.tti_ms) = (true, Some(300.0));
        sample
    };
    in_store(&database, async |store| store.add_samples(&["ours", "e2b"].map(started)).await.unwrap());
    let mut serve = home.command(&["serve", "--listen", "127.0.0.1:0", "--database", &database]);
    serve.env("SANDERLING_TOKEN", "a-made-up-token-that-is-long-enough");
    let server = home.serve_with(serve);
    let states = |query: &str| {
        let reply = server.get(&format!("/v1/status{query}")).json();
        Value::from_iter(
            reply["offerings"].as_array().unwrap().iter().map(|one| json!([one["offering"], one["state"]])),
        )
    };
    assert_eq!(states(""), json!([["e2b", "up"], ["ours", "up"]]));
    assert_eq!(states("?offering=ours,modal"), json!([["modal", "unknown"], ["ours", "up"]]));
    says(&server.get("/v1/status?offering=ourz").text(), &["did you mean `ours`?"]);
    assert_eq!(server.get("/v1/status?state=up").status, 400);
    assert_eq!(server.request("GET", "/v1/status", &[], b"").status, 401);
}
