use std::net::TcpStream;

use rustix::process::Signal;

use crate::{rig::*, support::eventually};

#[test]
fn a_request_in_flight_is_answered_and_no_new_one_is_taken() {
    for signal in [Signal::TERM, Signal::INT] {
        let rig = Rig::new(BUDGETED);
        let mut server = rig.serve(&[]);
        let (idle, in_flight) =
            (server.send("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"), server.begin_query());
        server.until_metric("sanderling_http_requests_in_flight", 1.0);
        server.signal(signal);
        eventually("the port to close", || TcpStream::connect(&server.address).is_err());
        assert!(until_closed(idle).starts_with("HTTP/1.1 200"));
        let answer = finish(in_flight);
        assert!(answer.starts_with("HTTP/1.0 200") && answer.ends_with('}'), "{answer}");
        assert!(server.child.wait().unwrap().success());
        assert!(!server.log().contains("hanging up") && !rig.home.path("store.db-wal").exists());
    }
}
