//! A target's options reach the request in the vendor's units, or are refused before anything is sent.

use sanderling_probes::{Error, ErrorKind, Options, Settings, Size};
use sanderling_standins::frame::StandIn;
use sanderling_standins::provider;
use serde_json::json;

use crate::subject::{Subject, info, sandbox_targets, vendor_drivers};
use crate::support::create;

fn sized(vcpu: impl Into<Option<f64>>, memory_mib: impl Into<Option<u64>>) -> Options {
    Options { size: Size { vcpu: vcpu.into(), memory_mib: memory_mib.into() }, ..Options::default() }
}

fn with(name: &str, value: &str, options: Options) -> Options {
    Options { extra: [(name.into(), value.into())].into(), ..options }
}

async fn refusal(id: &str, options: Options, unset: &str) -> Error {
    let mut variables = StandIn::start(provider(id).unwrap()).await.unwrap().env();
    variables.remove(unset);
    let error = (info(id).build)(&Settings { options, ..Settings::with_variables(variables) }).err();
    error.filter(|error| error.kind == ErrorKind::Setup).unwrap_or_else(|| panic!("{id} took it"))
}

#[test]
fn every_target_but_daytonas_is_named_after_its_offering() {
    for info in vendor_drivers() {
        let offering = match info.target {
            "daytona" => "daytona-v2",
            "daytona-v0" => "daytona",
            same => same,
        };
        assert_eq!(info.offering, offering);
    }
}

#[tokio::test]
async fn four_vcpus_and_8_gib_are_asked_for_in_each_vendors_units() {
    for (id, wanted) in [
        ("e2b", json!({"/cpuCount": 4, "/memoryMB": 8192})),
        ("daytona", json!({"/cpu": 2.0, "/cores_max": 2.0, "/memory_mib": 8192, "/memory_max_mib": 8192})),
        ("daytona-v0", json!({"/snapshot": "daytona-large"})),
        ("modal", json!({"/milli_cpu": [2000, 2000], "/memory_mb": [8192, 8192]})),
        ("blaxel", json!({"/spec/runtime/memory": 8192})),
        ("vercel-sandbox", json!({"/resources/vcpus": 4})),
        ("fly-machines", json!({"/config/guest/cpus": 4, "/config/guest/memory_mb": 8192})),
        ("northflank", json!({"/billing/deploymentPlan": "nf-compute-400"})),
        ("together-code-sandbox", json!({"/cpu": 4.0, "/memory_bytes": 8_u64 << 30})),
        ("codesandbox", json!({"/tier": "Micro"})),
    ] {
        let mut subject = Subject::new(id);
        subject.options = sized(4.0, 8192);
        if id == "northflank" {
            subject.options = with("plan", "nf-compute-400", subject.options);
        }
        let (standin, target) = subject.start().await;
        assert_eq!(create(&target).await.placement.size, subject.options.size, "{id}");
        for (pointer, value) in wanted.as_object().unwrap() {
            let sent = standin.log().into_iter().find_map(|request| request.json.pointer(pointer).cloned());
            assert_eq!(sent.as_ref(), Some(value), "{id} {pointer}");
        }
    }
}

#[tokio::test]
async fn a_fly_machine_too_large_to_suspend_does_not_claim_a_pause() {
    let mut subject = Subject::new("fly-machines");
    subject.options = sized(2.0, None);
    assert_eq!(subject.start().await.1.driver.capabilities().pause, None);
}

#[tokio::test]
async fn what_a_provider_cannot_honour_is_refused_with_the_cause() {
    let region = Options { region: Some("eu".into()), ..Options::default() };
    let image = Options { image: Some("mine".into()), ..sized(2.0, None) };
    let mut cases = vec![
        ("daytona-v0", sized(2.0, 8192), "2 and 4 GiB"),
        ("daytona-v0", image.clone(), "`vcpu` and `memory`"),
        (
            "daytona-v0",
            Options { runtime: Some("windows".into()), ..Options::default() },
            "`container` and `vm`",
        ),
        ("novita", sized(4.0, 8192), "give an `image`"),
        ("novita", image, "`vcpu` and `memory`"),
        ("cubesandbox", sized(2.0, None), "no size"),
        ("e2b", sized(0.5, None), "whole number"),
        ("daytona", sized(1.5, None), "whole number"),
        ("blaxel", sized(2.0, 8192), "2 GiB with each vCPU"),
        ("vercel-sandbox", sized(None, 3000), "2 GiB with each vCPU"),
        ("codesandbox", sized(3.0, None), "1, 2, 4, 8"),
        ("northflank", sized(4.0, 8192), "`plan`"),
        ("northflank", with("plan", "nf-compute-400", Options::default()), "vCPUs and memory"),
        ("modal", with("pause", "yes", Options::default()), "`experimental`"),
    ];
    cases.extend(
        ["e2b", "northflank", "together-code-sandbox", "codesandbox", "novita", "cubesandbox"]
            .map(|id| (id, region.clone(), "no region")),
    );
    // Cloudflare rounds any size up to an instance type, and words a refusal as the interpreters do.
    for id in sandbox_targets().filter(|id| *id != "cloudflare-sandbox") {
        cases.push((id, with("pln", "x", Options::default()), "unknown option `pln`"));
        cases.extend([0.0, -1.0, f64::NAN, 1e30].map(|vcpu| (id, sized(vcpu, None), "vCPUs must be")));
        cases.extend([0, u64::MAX].map(|mib| (id, sized(None, mib), "memory must be")));
    }
    for (id, options, cause) in cases {
        let message = refusal(id, options, "").await.message;
        assert!(message.contains(cause), "{id}: {message}");
    }
}

#[tokio::test]
async fn a_missing_variable_is_named() {
    let required = vendor_drivers().flat_map(|info| {
        let required = info.variables.iter().filter(|variable| variable.required);
        required.map(move |variable| (info.target, variable.name))
    });
    for (id, name) in required
        .chain([("together-code-sandbox", "TOGETHER_SANDBOX_SNAPSHOT"), ("cubesandbox", "CUBE_TEMPLATE_ID")])
    {
        assert!(refusal(id, Options::default(), name).await.message.contains(name), "{id} {name}");
    }
}

#[test]
fn the_manual_names_every_variable() {
    let manual =
        concat!(include_str!("../../../docs/drivers.md"), include_str!("../../../docs/drivers-sandboxes.md"));
    for variable in vendor_drivers().flat_map(|info| info.variables) {
        assert!(manual.contains(&format!("`{}`", variable.name)), "{}", variable.name);
    }
}
