use reqwest::{Client, RequestBuilder};
use sanderling_standins::frame::{Fault, Op};
use serde_json::{Value, json};

use crate::rig::*;

const BUDGETED: &str = "schedules: []\ntargets: {e2b: {budget: {daily: 5}}}";

pub fn client() -> Client {
    #[expect(deprecated, reason = "the tests speak plain HTTP")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder().no_proxy().tls_certs_only([]).build().unwrap()
}

pub fn post(server: &Server, order: Value) -> RequestBuilder {
    client().post(format!("{}/v1/probe-runs", server.url)).json(&order)
}

pub async fn answer(request: RequestBuilder) -> (u16, Value) {
    let reply = request.send().await.unwrap();
    (reply.status().as_u16(), reply.json().await.unwrap())
}

pub async fn get(server: &Server, path: &str) -> (u16, Value) {
    answer(client().get(format!("{}/v1/probe-runs{path}", server.url)).bearer_auth(TOKEN)).await
}

#[tokio::test]
async fn a_requested_run_is_carried_out_and_listed() {
    let rig = Rig::new(BUDGETED).await;
    let server = rig.serve().await;
    let mut ids = Vec::new();
    for _ in 0..2 {
        let (status, run) =
            answer(post(&server, json!({"target": "e2b", "samples": 2})).bearer_auth(TOKEN)).await;
        assert!(matches!(status, 201 | 202), "{run}");
        let path = format!("/{}", run["id"].as_str().unwrap());
        let run =
            until(async || Some(get(&server, &path).await.1).filter(|run| run["status"] == "done")).await;
        assert_eq!((&run["samples"][1]["ok"], &run["unconfirmed"]), (&json!(true), &json!(0)));
        ids.push(run["id"].clone());
    }
    let (_, page) = get(&server, "?limit=1").await;
    assert_eq!((&page["runs"][0]["id"], page["samples"].as_array().unwrap().len()), (&ids[1], 2));
    let (_, page) = get(&server, &format!("?limit=1&after={}", page["next"].as_str().unwrap())).await;
    assert_eq!((&page["runs"][0]["id"], &page["next"]), (&ids[0], &json!(null)));
    assert_eq!((get(&server, "/absent").await.0, get(&server, "?limit=0").await.0), (404, 400));
}

#[tokio::test]
async fn a_request_spends_only_with_the_token_and_a_budget_and_names_nothing_but_a_target() {
    let rig = Rig::new("schedules: []").await;
    let server = rig.serve().await;
    let order = json!({"target": "e2b", "samples": 1});
    assert_eq!(answer(post(&server, order.clone())).await.0, 401);
    assert_eq!(answer(post(&server, order.clone()).bearer_auth(&TOKEN[1..])).await.0, 401);
    assert_eq!(answer(post(&server, order).bearer_auth(TOKEN)).await.0, 403);
    for order in [
        json!({"target": "e2b", "canary": rig.e2b.url()}),
        json!({"target": "command", "command": ["true"]}),
        json!({"target": "e2b", "samples": 1001}),
        json!({"target": "nobody"}),
        json!([]),
    ] {
        assert_eq!(answer(post(&server, order.clone()).bearer_auth(TOKEN)).await.0, 400, "{order}");
    }
    assert!(rig.e2b.log().is_empty());
}

#[tokio::test]
async fn a_run_outlives_its_request_and_shutdown_waits_for_its_teardown() {
    let rig = Rig::new(BUDGETED).await;
    rig.e2b.inject(Op::Exec, Fault::Hang, 1);
    let server = rig.serve().await;
    let request = || post(&server, json!({"target": "e2b"})).bearer_auth(TOKEN);
    let asking = tokio::spawn(request().send());
    rig.until_live(1).await;
    asking.abort();
    assert_eq!(answer(request()).await.0, 409, "one requested run at a time");
    server.stop().await;
    assert_eq!((rig.e2b.leftovers().len(), rig.e2b.history().len()), (0, 1));
}

#[tokio::test]
async fn a_providers_own_words_go_only_to_a_holder_of_the_token() {
    let rig = Rig::new(BUDGETED).await;
    rig.e2b.inject(Op::Exec, Fault::HtmlPage, 1);
    rig.run("probe run e2b --samples 1").await.expect(1);
    let server = rig.serve_with("--open-reads").await;
    assert_ne!(get(&server, "").await.1["samples"][0]["error"]["message"], "");
    let (_, open) = answer(client().get(format!("{}/v1/probe-runs", server.url))).await;
    assert_eq!(
        open["samples"][0]["error"],
        json!({"phase": "first-exec", "kind": "unavailable", "message": ""})
    );
}
