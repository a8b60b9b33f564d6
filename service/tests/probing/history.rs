//! Listing and removing runs, and asking about the days before them.

use chrono::{TimeDelta, Utc};
use sanderling_probes::{Finding, Sample};
use serde_json::{Value, json};

use crate::api::client;
use crate::rig::*;

/// The user's own timing of E2B's start in an answer, or null.
pub fn own_start(answer: &Value) -> &Value {
    let e2b = answer["ranked"].as_array().unwrap().iter().find(|one| one["offering"] == "e2b").unwrap();
    let mut timings = e2b["timings"].as_array().unwrap().iter();
    timings.find(|timing| timing["basis"] == "own" && timing["operation"] == "start").unwrap_or(&Value::Null)
}

async fn get(server: &Server, path: &str) -> String {
    client()
        .get(format!("{}{path}", server.url))
        .bearer_auth(TOKEN)
        .send()
        .await
        .unwrap()
        .text()
        .await
        .unwrap()
}

async fn served(server: &Server, parameters: &str) -> Value {
    serde_json::from_str(&get(server, &format!("/v1/recommendations?include=e2b{parameters}")).await).unwrap()
}

#[tokio::test]
async fn a_removed_run_leaves_a_running_servers_answers_and_stays_paid_for() {
    let rig = Rig::new("targets: {e2b: {offering: e2b}}\nschedules: []").await;
    let first = rig.json("probe run e2b --samples 2", 0).await["id"].as_str().unwrap().to_owned();
    rig.run("probe run e2b --samples 5").await.expect(0);
    rig.run("probe runs").await.expect(0).says(&first[..8]).says("2 of 2");
    let (server, store) = (rig.serve().await, rig.store().await);
    let spent = store.usage("e2b", Utc::now()).await.unwrap();

    rig.run(&format!("probe remove {first} e2b")).await.expect(2).says("no run has the id `e2b`");
    rig.run("probe remove --target e2b --dry-run").await.expect(0).says("Would remove 2 runs with 7 samples");
    assert_eq!(own_start(&served(&server, "").await)["samples"], 7);
    assert_eq!(rig.json(&format!("probe remove {}", &first[..8]), 0).await["samples"], 2);
    until(async || (own_start(&served(&server, "").await)["samples"] == 5).then_some(())).await;
    rig.run("probe remove --target e2b").await.expect(0).says("Removed 1 run with 5 samples");
    until(async || own_start(&served(&server, "").await).is_null().then_some(())).await;
    assert_eq!(rig.json("probe runs", 0).await, json!({"runs": []}));
    assert_eq!(store.usage("e2b", Utc::now()).await.unwrap(), spent);
    server.stop().await;
}

#[tokio::test]
async fn a_past_day_is_answered_from_what_stats_shows_for_it() {
    let (rig, now) = (Rig::new("schedules: []").await, Utc::now());
    let samples = [(3, 432.0), (0, 9000.0)].into_iter().flat_map(|(days_ago, ms)| {
        (0..6).map(move |n| {
            let (id, at) = (format!("{days_ago}.{n}"), now - TimeDelta::days(days_ago));
            let mut sample = Sample::new(id, days_ago.to_string(), "e2b".into(), "lab".into(), at);
            (sample.ok, sample.tti_ms) = (true, Some(ms));
            sample.findings = vec![Finding::PauseKeepsMemory { holds: days_ago == 0 }];
            sample
        })
    });
    rig.store().await.add_samples(&samples.collect::<Vec<_>>()).await.unwrap();
    let day = (now - TimeDelta::days(2)).date_naive();
    let median = |answer: &Value| own_start(answer)["percentiles"][0]["ms"].clone();
    assert_eq!(
        rig.json(&format!("stats --as-of {day}"), 0).await["measurements"][0]["p50_ms"]["value"],
        432.0
    );

    let question = format!("--include e2b --as-of {day}");
    assert_eq!(median(&rig.json(&format!("recommend {question}"), 0).await), 432.0);
    rig.run(&format!("report {question} --format md")).await.expect(0).says("432 ms");
    rig.run(&format!("decision save {question} --out saved.json")).await.expect(0);
    let saved = std::fs::read(rig.folder.path().join("saved.json")).unwrap();
    assert_eq!(median(&serde_json::from_slice::<Value>(&saved).unwrap()["answer"]), 432.0);
    rig.run("decision verify saved.json").await.expect(0);

    let server = rig.serve().await;
    assert_eq!(median(&served(&server, &format!("&as_of={day}")).await), 432.0);
    assert_eq!(median(&served(&server, "").await), 9000.0);
    assert_eq!(served(&server, &format!("&as_of={day}&keeps=memory")).await["ranked"], json!([]));
    assert_ne!(served(&server, "&keeps=memory").await["ranked"], json!([]));
    for path in ["/answer", "/v1/reports"] {
        assert!(get(&server, &format!("{path}?include=e2b&as_of={day}")).await.contains("432 ms"), "{path}");
    }
    server.stop().await;
}
