//! Status while a schedule's probes are held, and after.

use sanderling_standins::frame::{Fault, Op};
use serde_json::Value;

use crate::api::client;
use crate::rig::*;

fn config(budget: &str, schedule: &str) -> String {
    format!(
        "targets: {{e2b: {{offering: e2b, price: {{sandbox: 1}}, budget: {budget}}}}}\n\
         schedules: [{{target: e2b, every: 2s, {schedule}}}]"
    )
}

async fn until_status(server: &Server, state: &str, why: &str) -> Value {
    until(async || {
        let reply =
            client().get(format!("{}/v1/status", server.url)).bearer_auth(TOKEN).send().await.unwrap();
        let all: Value = reply.error_for_status().unwrap().json().await.unwrap();
        let one = all["offerings"][0].clone();
        (one["state"] == state && one["why"].as_str().unwrap().contains(why)).then_some(one)
    })
    .await
}

/// With the default cap and timeouts, under which an unanswered create holds its place for 7 minutes.
#[tokio::test]
async fn status_recovers_while_an_outages_creates_are_not_confirmed_gone() {
    let recovers = async |schedule: &str| {
        let rig = Rig::new(&config("{monthly: 9999}", schedule)).await;
        rig.e2b.inject(Op::Create, Fault::Status(503), usize::MAX);
        let (store, server) = (rig.store().await, rig.serve().await);
        until_status(&server, "down", "held back while earlier sandboxes are not confirmed gone").await;
        rig.e2b.heal();
        until_status(&server, "up", "succeeded").await;
        server.stop().await;
        let open = store.open_entries().await.unwrap().len();
        assert!((10..20).contains(&open), "{open} are open with {schedule}");
    };
    tokio::join!(recovers("samples: 10"), recovers("samples: 30"), recovers("samples: 5, mode: burst"));
}

#[tokio::test]
async fn status_names_the_budget_that_holds_its_probes() {
    let rig = Rig::new(&config("{daily: 99, monthly: 3}", "samples: 3")).await;
    let server = rig.serve().await;
    let served = until_status(&server, "up", "held by the monthly budget").await;
    assert_eq!(rig.json("status", 0).await["offerings"][0], served);
}
