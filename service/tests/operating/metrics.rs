use std::{
    fs::File,
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    process::Command,
    sync::{Arc, RwLock},
    thread,
};

use sanderling_standins::frame::{Fault, Op, Refusal};

use crate::{
    access::{read_with, session},
    rig::*,
    support::{Server, eventually, repository},
};

const CONFIG: &str = "
schedules: []
timeouts: {teardown: 1s, grace: 1s}
targets:
  e2b: {budget: {daily: 5}, price: {sandbox: 0.25}}
  unpriced: {driver: e2b, offering: unlisted, budget: {samples_per_day: 9}}
";
const UNCONFIRMED: &str = r#"sanderling_unconfirmed_sandboxes{target="e2b"}"#;

pub fn probe(server: &Server, target: &str, samples: u32) {
    let run = server.start_probe(target, samples).header("location").unwrap().to_owned();
    eventually("the run to end", || server.get(&run).json()["status"] != "running");
}

/// Three samples of `e2b`, of which one fails, and one of `unpriced`.
fn after_probes(rig: &Rig) -> Server {
    let server = rig.serve(&[]);
    rig.e2b.inject(Op::Exec, Fault::HtmlPage, 1);
    probe(&server, "e2b", 3);
    probe(&server, "unpriced", 1);
    server
}

#[test]
fn probes_and_spend_are_counted_and_an_unpriced_target_has_no_dollars() {
    let rig = Rig::new(CONFIG);
    let server = after_probes(&rig);
    for (series, value) in [
        (r#"samples_total{blame="none",outcome="ok",target="e2b"}"#, Some(2.0)),
        (r#"samples_total{blame="provider",outcome="failed",target="e2b"}"#, Some(1.0)),
        (r#"phase_duration_seconds_count{phase="create",target="e2b"}"#, Some(3.0)),
        (r#"start_duration_seconds_count{target="e2b"}"#, Some(2.0)),
        (r#"spend_dollars{period="month",target="e2b"}"#, Some(0.75)),
        (r#"budget_dollars{period="day",target="e2b"}"#, Some(5.0)),
        (r#"spend_dollars{period="month",target="unpriced"}"#, None),
        (r#"budget_dollars{period="day",target="unpriced"}"#, None),
        (r#"samples_allowed{period="day",target="unpriced"}"#, Some(9.0)),
    ] {
        assert_eq!(server.metric(&format!("sanderling_probe_{series}")), value, "{series}");
    }
    assert!(server.get("/v1/measurements?offering=e2b").text().contains(r#""attempts":3"#));
}

#[test]
fn a_client_cannot_add_label_values() {
    let rig = Rig::new(CONFIG);
    let server = rig.serve(&[]);
    for word in ["odd1", "odd2"] {
        server.get(&format!("/v1/offerings/{word}"));
        server.request(word, &format!("/{word}"), &[BEARER], b"");
    }
    for labels in [r#"method="GET",route="/v1/offerings/{id}""#, r#"method="other",route="unmatched""#] {
        assert_eq!(
            server.metric(&format!(r#"sanderling_http_requests_total{{{labels},status="404"}}"#)),
            Some(2.0)
        );
    }
    assert!(!server.get("/metrics").text().contains("odd"));
}

#[test]
fn unconfirmed_sandboxes_outlive_a_restart_and_are_unknown_without_the_store() {
    let rig = Rig::new(CONFIG);
    let server = rig.serve(&[]);
    assert_eq!([server.metric(UNCONFIRMED), server.metric("sanderling_store_up")], [Some(0.0), Some(1.0)]);
    rig.e2b.inject(Op::Destroy, Fault::Refuse(Refusal::WrongKey), usize::MAX);
    probe(&server, "e2b", 1);
    drop(server);

    let server = rig.serve(&[]);
    server.until_metric(UNCONFIRMED, 1.0);
    std::fs::remove_file(rig.home.path("store.db")).unwrap();
    assert_eq!([server.metric(UNCONFIRMED), server.metric("sanderling_store_up")], [None, Some(0.0)]);
    assert_eq!([server.get("/healthz").status, server.get("/readyz").status], [200, 503]);
}

#[test]
#[ignore = "needs promtool"]
fn promtool_accepts_the_metrics_and_the_alerts_use_only_those() {
    let receiver = TcpListener::bind("127.0.0.1:0").unwrap();
    let webhooks = format!("webhooks: [{{url: 'http://{}'}}]", receiver.local_addr().unwrap());
    let rig = Rig::new(&(CONFIG.replace("[]", "[{target: e2b, cron: '0 0 29 2 *'}]") + &webhooks));
    let metrics = after_probes(&rig).get("/metrics").text();
    let scraped = rig.home.write("metrics.txt", &metrics);
    for arguments in ["check metrics", "check rules alerts.yml", "test rules alerts.test.yml"] {
        let mut promtool = Command::new("promtool");
        promtool.args(arguments.split(' ')).current_dir(repository().join("deploy"));
        let checked = promtool.stdin(File::open(&scraped).unwrap()).output().unwrap();
        assert!(checked.status.success(), "{checked:?}");
    }
    let rules = std::fs::read_to_string(repository().join("deploy/alerts.yml")).unwrap();
    let words = rules.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    for name in words.filter(|word| word.starts_with("sanderling_")) {
        assert!(metrics.contains(&format!("# TYPE {name} ")), "there is no metric {name}");
    }
}

/// Passes connections on to `server`, and holds every byte while `gate` is locked for writing.
fn relay(server: String, gate: Arc<RwLock<()>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let pump = move |from: &TcpStream, to: &TcpStream| {
        let (mut from, mut to, gate) =
            (from.try_clone().unwrap(), to.try_clone().unwrap(), Arc::clone(&gate));
        thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(length @ 1..) = from.read(&mut bytes) {
                drop(gate.read());
                let _ = to.write_all(&bytes[..length]);
            }
            let _ = to.shutdown(std::net::Shutdown::Both);
        });
    };
    thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let far = TcpStream::connect(&server).unwrap();
            pump(&near, &far);
            pump(&far, &near);
        }
    });
    address
}

#[test]
#[ignore = "needs PostgreSQL at SANDERLING_TEST_POSTGRES"]
fn a_silent_store_fails_readiness_and_holds_up_no_query() {
    let postgres = std::env::var("SANDERLING_TEST_POSTGRES").expect("SANDERLING_TEST_POSTGRES is not set");
    let name = format!("test_{}", uuid::Uuid::new_v4().simple());
    let create = [&format!("{postgres}/postgres"), "-qXc", &format!("CREATE DATABASE {name}")];
    assert!(Command::new("psql").args(create).status().unwrap().success());
    let ((user, address), gate) = (postgres.split_once('@').unwrap(), Arc::new(RwLock::new(())));
    let database = format!("{user}@{}/{name}", relay(address.to_owned(), Arc::clone(&gate)));
    let rig = Rig::new(CONFIG);
    // A time limit shorter than the wait for the store shows which queries wait.
    let server = rig.serve(&["--database", &database, "--request-timeout", "1.5s"]);
    let (signed_in, signed_out) = (session(&server), session(&server));
    rig.serve(&["--database", &database]).request("POST", "/sign-out", &[("Cookie", &signed_out)], b"");
    assert_eq!(read_with(&server, &signed_out), 401);
    assert_eq!(server.get("/readyz").status, 200);

    let silence = gate.write();
    assert_eq!(server.get("/v1/offerings/e2b").status, 200);
    server.until_logged("the store does not answer");
    assert_eq!([server.get("/v1/offerings/e2b").status, server.get("/readyz").status], [200, 503]);
    assert_eq!([server.metric(UNCONFIRMED), server.metric("sanderling_store_up")], [None, Some(0.0)]);
    assert_eq!([read_with(&server, &signed_in), read_with(&server, &signed_out)], [200, 401]);
    drop(silence);
    server.until_logged("the store answers again");
    assert_eq!(server.get("/readyz").status, 200);
}
