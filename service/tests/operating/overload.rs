use std::{io::Write, process::Command};

use rustix::process::Signal;
use sanderling_standins::frame::{Fault, Op};

use crate::{rig::*, support::eventually};

const IN_FLIGHT: &str = "sanderling_http_requests_in_flight";
const CONNECTIONS: &str = "sanderling_http_connections";

#[test]
fn when_full_it_sheds_requests_but_not_health_checks_reloads_or_probes() {
    let rig =
        Rig::new("targets: {e2b: {budget: {daily: 20}}}\nschedules: [{target: e2b, every: 2s, samples: 1}]");
    let server = rig.serve(&["--max-requests", "2", "--request-timeout", "10m"]);
    let held = [server.begin_query(), server.begin_query()];
    server.until_metric(IN_FLIGHT, 2.0);

    let shed = server.get("/v1/recommendations");
    assert_eq!((shed.status, shed.header("retry-after")), (503, Some("1")));
    assert_eq!(shed.json()["status"], 503);
    assert_eq!(server.metric(r#"sanderling_http_requests_shed_total{limit="requests"}"#), Some(1.0));
    assert_eq!([server.get("/healthz").status, server.get("/readyz").status], [200, 200]);
    server.signal(Signal::HUP);
    server.until_logged("reloaded the catalog");
    let made = rig.e2b.history().len();
    eventually("another probe", || rig.e2b.history().len() > made);

    let [answered, abandoned] = held;
    drop(abandoned);
    assert!(finish(answered).starts_with("HTTP/1.0 200"));
    server.until_metric(IN_FLIGHT, 0.0);
    assert_eq!(server.get("/v1/recommendations").status, 200);
}

#[test]
fn two_hundred_clients_at_once_are_all_served() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&["--request-timeout", "10m"]);
    let head = head_of_post("/v1/estimates?offering=e2b", 2);
    let mut held: Vec<_> = (0..200).map(|_| server.send(&head)).collect();
    server.until_metric(IN_FLIGHT, 200.0);
    held.iter_mut().for_each(|stream| stream.write_all(b"{}").unwrap());
    assert!(held.into_iter().all(|stream| until_closed(stream).starts_with("HTTP/1.0 200")));
}

#[test]
fn bodies_are_bounded_together_and_their_room_comes_back() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&["--request-timeout", "10m"]);
    let largest = vec![b' '; 4 << 20];
    let head = head_of_post("/v1/recommendations", largest.len());
    let upload = |_| {
        let mut stream = server.send(&head);
        // The one that is shed is hung up on.
        let _ = stream.write_all(&largest[1..]);
        stream
    };
    let unfinished: Vec<_> = (0..33).map(upload).collect();
    let shed = || server.metric(r#"sanderling_http_requests_shed_total{limit="bodies"}"#);
    eventually("an upload to be shed", || shed() >= Some(1.0));
    drop(unfinished);
    server.until_metric(IN_FLIGHT, 0.0);
    assert_ne!(server.post("/v1/decisions/verify", &largest).status, 503);
}

#[test]
fn a_slow_client_is_hung_up_on_and_a_slow_request_is_refused() {
    let rig = Rig::new(BUDGETED);
    rig.e2b.inject(Op::Exec, Fault::Hang, 1);
    let server = rig.serve(&["--request-timeout", "4s"]);
    let (half_a_head, no_body) = (server.send("GET /healthz HTTP/1.1\r\nHo"), server.begin_query());
    let never_reads = cfg!(target_os = "linux")
        .then(|| server.send(&"GET /style.css HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(1000)));

    let late = server.start_probe("e2b", 1);
    assert_eq!((late.status, &late.json()["detail"]), (503, &"the request met the time limit of 4s".into()));
    assert_eq!(until_closed(half_a_head), "");
    assert!(until_closed(no_body).starts_with("HTTP/1.0 408"));
    server.until_metric(CONNECTIONS, 1.0);
    drop(never_reads);
}

#[test]
fn idle_connections_neither_use_up_the_descriptors_nor_lock_out_a_health_check() {
    let rig = Rig::new(BUDGETED);
    let serve = rig.serve_command(&["--request-timeout", "1h"]);
    let mut limited = Command::new("/bin/sh");
    limited
        .args(["-c", r#"ulimit -n 128 && exec "$@""#, "sh"])
        .arg(serve.get_program())
        .args(serve.get_args());
    limited.env_clear().envs(serve.get_envs().filter_map(|(name, value)| Some((name, value?))));
    limited.current_dir(rig.home.path(""));
    let server = rig.home.serve_with(limited);

    let mut idle: Vec<_> = (0..80).map(|_| server.send("")).collect();
    assert_eq!(server.get("/healthz").status, 200);
    assert_eq!(until_closed(idle.pop().unwrap()), "");
    // Three quarters of half the descriptors may stay, beside the scrape's own.
    server.until_metric(CONNECTIONS, 49.0);
}

#[test]
#[cfg(target_os = "linux")]
fn queries_compute_at_a_lower_priority_than_probes_run() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&[]);
    assert_eq!(server.get("/v1/recommendations").status, 200);
    let niceness_of = |name: &str| -> Vec<i32> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap();
        let stats =
            threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("stat")).ok());
        stats
            .filter_map(|stat| stat.split_once(&format!("({name}) "))?.1.split(' ').nth(16)?.parse().ok())
            .collect()
    };
    let own = rustix::process::getpriority_process(None).unwrap();
    let cores = std::thread::available_parallelism().unwrap().get();
    eventually("a low-priority thread a core", || niceness_of("compute") == vec![(own + 10).min(19); cores]);
    assert_eq!(niceness_of("probes").into_iter().max(), Some(own));
}
