//! Targets that share a vendor or a protocol, and must share nothing else.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::units::Usd;
use sanderling_probes::{
    ErrorKind, Installation, Listing, Micros, SandboxUse, Settings, Size, Spending, Trigger, drivers,
};
use sanderling_standins::frame::{Fault, Op, StandIn};
use sanderling_standins::hosted::cubesandbox::{CUBESANDBOX, WITHOUT_KEYS};
use sanderling_standins::hosted::e2b::OLD_TEMPLATE;
use sanderling_standins::provider;

use crate::subject::{Subject, one_start, probe};
use crate::support::{create, expect, one_lifecycle, start};

const FAMILIES: [&[&str]; 2] = [&["daytona", "daytona-v0"], &["e2b", "novita", "cubesandbox"]];

fn pairs() -> impl Iterator<Item = (&'static str, &'static str)> {
    let of = |family: &'static [&'static str]| {
        family.iter().flat_map(move |a| family.iter().map(move |b| (*a, *b)))
    };
    FAMILIES.into_iter().flat_map(of).filter(|(a, b)| a != b)
}

/// Why the target cannot be built from these variables. Building sends nothing.
fn refusal(target: &str, variables: impl IntoIterator<Item = (String, String)>) -> Option<String> {
    let info = drivers().into_iter().find(|info| info.target == target).unwrap();
    (info.build)(&Settings::with_variables(variables)).err().map(|error| error.message)
}

#[tokio::test]
async fn a_relatives_variables_neither_configure_a_target_nor_reach_its_server() {
    for (id, relative) in pairs() {
        let other = StandIn::start(provider(relative).unwrap()).await.unwrap();
        let mut theirs = other.env();
        theirs
            .iter_mut()
            .filter(|(name, _)| name.ends_with("_KEY"))
            .for_each(|(_, key)| *key = "their0key".into());
        assert!(refusal(id, theirs.clone()).is_some_and(|why| why.starts_with("set ")), "{id} {relative}");

        let standin = StandIn::start(provider(id).unwrap()).await.unwrap();
        let target = Subject::new(id).target_with(theirs.into_iter().chain(standin.env()));
        expect(&standin, &target, &one_start(), None).await;
        assert!(
            other.log().is_empty() && !standin.log().iter().any(|sent| sent.contains("their0key")),
            "{id}"
        );
    }
}

#[tokio::test]
async fn an_address_that_the_driver_cannot_serve_is_refused() {
    for (id, name, value, cause) in [
        ("daytona-v0", "DAYTONA_API_URL", "https://api.daytona.com", "names Daytona v2"),
        ("novita", "NOVITA_DOMAIN", "sandbox.novita.ai", "older platform"),
        ("cubesandbox", "CUBE_API_URL", "https://cube.invalid", "without TLS"),
        ("cubesandbox", "CUBE_API_URL", "cube.invalid:3000", "must be an https:// or http:// URL"),
        ("cubesandbox", "CUBE_PROXY_NODE_IP", "node-1", "an IP address"),
        ("cubesandbox", "CUBE_PROXY_PORT_HTTP", "80000", "a port number"),
    ] {
        let mut variables = StandIn::start(provider(id).unwrap()).await.unwrap().env();
        variables.insert(name.into(), value.into());
        assert!(refusal(id, variables).is_some_and(|why| why.contains(cause)), "{id} {name}");
    }
}

#[tokio::test]
async fn a_daemon_with_no_default_user_is_given_the_sdks() {
    for id in ["e2b", "novita"] {
        let mut subject = Subject::new(id);
        subject.options.image = Some(OLD_TEMPLATE.into());
        subject.options.size = Size { vcpu: Some(2.0), memory_mib: Some(512) };
        let (standin, target) = subject.start().await;
        let mut sandbox = create(&target).await;
        target.driver.exec(&mut sandbox, "true").await.unwrap();
        target.driver.write_file(&mut sandbox, "a.txt", b"a").await.unwrap();
        let log = standin.log();
        let sent = |op: Op| log.iter().find(|sent| sent.op == op).unwrap();
        // "user:" in base64.
        assert_eq!(sent(Op::Exec).headers["authorization"], "Basic dXNlcjo=", "{id}");
        assert_eq!(sent(Op::Files).query["username"], "user", "{id}");
    }
}

#[tokio::test]
async fn a_cube_cluster_that_asks_for_no_key_is_sent_none() {
    let standin = StandIn::start(WITHOUT_KEYS).await.unwrap();
    let mut variables = standin.env();
    variables.remove("CUBE_API_KEY");
    variables.insert("E2B_API_KEY".into(), "their0key".into());
    expect(&standin, &Subject::new("cubesandbox").target_with(variables), &one_lifecycle(), None).await;
    assert!(standin.log().iter().all(|sent| !sent.headers.contains_key("x-api-key")));
}

#[tokio::test]
async fn cubes_key_does_not_go_to_a_host_that_only_a_reply_names() {
    let standin = StandIn::start(CUBESANDBOX).await.unwrap();
    let mut variables = standin.env();
    variables.remove("CUBE_PROXY_NODE_IP");
    // An HTTP proxy takes the place of DNS.
    variables.insert("HTTP_PROXY".into(), standin.sandbox_url().into());
    variables.insert("NO_PROXY".into(), "127.0.0.1".into());
    expect(&standin, &Subject::new("cubesandbox").target_with(variables), &one_start(), None).await;
    let exec = standin.log().into_iter().find(|sent| sent.op == Op::Exec).unwrap();
    assert!(!exec.headers.contains_key("x-api-key"));
}

#[tokio::test]
async fn cube_is_listed_beyond_its_first_hundred_nodes() {
    let (_standin, target) = start(CUBESANDBOX).await;
    let sandbox = create(&target).await;
    let listed = Listing::whole(&*target.driver, sandbox.spec.tag.installation()).await;
    assert_eq!(listed, Ok(vec![sandbox.resource()]));
    assert_eq!(Listing::whole(&*target.driver, &Installation::random()).await, Ok(vec![]));
}

#[tokio::test]
async fn an_unanswered_create_on_a_cube_node_that_the_list_omits_stays_open() {
    let (standin, target) = start(answering!(CUBESANDBOX, "/v2/sandboxes", 200, "[]")).await;
    standin.inject(Op::Create, Fault::CommitThenFail, 1);
    let mut plan = one_start();
    plan.patience.unlisted = None;
    let report = probe(&target, &plan).await;
    assert_eq!((report.unconfirmed, standin.leftovers().len()), (1, 1));
}

#[tokio::test]
async fn a_template_that_cube_lacks_is_a_fault_of_the_set_up() {
    let mut subject = Subject::new("cubesandbox");
    subject.options.image = Some("tpl-other".into());
    let (standin, target) = subject.start().await;
    expect(&standin, &target, &one_start(), Some(ErrorKind::Setup)).await;
}

#[tokio::test]
async fn a_daytona_reservation_covers_the_dearest_cpu_and_the_snapshots_disk() {
    let made_up_price = |most: &SandboxUse| {
        let dollars = match (&*most.offering, most.runtime.as_deref()) {
            ("daytona-v2", None) => dec!(1),
            ("daytona-v2", Some("linux-zen5")) => dec!(3),
            ("daytona", Some("container")) => most.disk?.0 / Decimal::from(1 << 30),
            _ => return None,
        };
        Some(Usd(dollars))
    };
    for (id, dollars) in [("daytona", 3), ("daytona-v0", 8)] {
        let (_standin, target) = start(provider(id).unwrap()).await;
        let info = drivers().into_iter().find(|info| info.target == id).unwrap();
        let job = Spending::default().allow(target, info, one_start(), Trigger::CommandLine, made_up_price);
        assert_eq!(job.unwrap().worst_case(), Some(Micros::dollars(dollars)), "{id}");
    }
}

#[tokio::test]
async fn an_e2b_reservation_covers_the_largest_template_unless_its_size_is_stated() {
    // $10 a vCPU and $1 a GiB.
    let made_up_price = |most: &SandboxUse| {
        let gib = most.memory.map_or(dec!(4), |memory| memory.0 / Decimal::from(1 << 30));
        Some(Usd(most.vcpu.map_or(dec!(2), |vcpu| vcpu.0) * dec!(10) + gib))
    };
    let stated = Size { vcpu: Some(1.0), memory_mib: Some(1024) };
    for (template, size, dollars) in [
        (None, Size::default(), 24),
        (Some("ours"), Size::default(), 88),
        (Some("ours"), Size { memory_mib: None, ..stated }, 18),
        (Some("ours"), stated, 11),
    ] {
        let mut subject = Subject::new("e2b");
        (subject.options.image, subject.options.size) = (template.map(Into::into), size);
        let (_standin, target) = subject.start().await;
        let info = drivers().into_iter().find(|info| info.target == "e2b").unwrap();
        let run = Spending::default().allow(target, info, one_start(), Trigger::CommandLine, made_up_price);
        assert_eq!(run.unwrap().worst_case(), Some(Micros::dollars(dollars)), "{template:?} {size:?}");
    }
}
