use sanderling_probes::{Settings, Target, drivers};
use serde_json::json;

fn built(target: &str, variables: &[(&str, &str)]) -> Target {
    let info = drivers().into_iter().find(|info| info.target == target).unwrap();
    let required = info.variables.iter().filter(|variable| variable.required);
    let variables = required.map(|variable| (variable.name, "made-up")).chain(variables.iter().copied());
    Target::build(&info, &Settings::with_variables(variables)).unwrap()
}

#[test]
fn a_site_has_unusual_addresses_and_accounts_and_no_key() {
    let worker = "CLOUDFLARE_SANDBOX_URL";
    for (target, variable, site, via) in [
        ("e2b", ("E2B_API_KEY", "rotated"), json!({}), None),
        ("e2b", ("E2B_API_URL", "https://API.e2b.app:443/"), json!({}), None),
        ("e2b", ("E2B_DOMAIN", "e2b.app"), json!({}), None),
        ("e2b", ("E2B_DOMAIN", "e2b.example"), json!({"E2B_DOMAIN": "e2b.example"}), Some("e2b.example")),
        ("e2b", ("E2B_API_URL", "http://[::1]:81/s3cret"), json!({"E2B_API_URL": "[::1]:81"}), Some("[::1]")),
        ("e2b", ("E2B_SANDBOX_URL", "https://mock.example"), json!({}), Some("mock.example")),
        ("fly-machines", ("FLY_APP", "mine"), json!({"FLY_APP": "mine"}), None),
        ("cloudflare-sandbox", (worker, "https://a.b.workers.dev"), json!({worker: "a.b.workers.dev"}), None),
        (
            "cloudflare-sandbox",
            (worker, "https://a.example"),
            json!({worker: "a.example"}),
            Some("a.example"),
        ),
    ] {
        let target = built(target, &[variable]);
        assert_eq!((json!(target.site), target.via.as_deref()), (site, via), "{variable:?}");
    }
}

#[tokio::test]
async fn every_driver_knows_a_stand_in_from_its_vendor() {
    for provider in sanderling_standins::providers() {
        let standin = sanderling_standins::frame::StandIn::start(provider).await.unwrap();
        let info = drivers().into_iter().find(|info| info.target == provider.id).unwrap();
        let target = Target::build(&info, &Settings::with_variables(standin.env())).unwrap();
        assert_eq!(target.via.as_deref(), Some("127.0.0.1"), "{}", provider.id);
    }
}
