//! The pages as HTML, through the real program. `service/tests/browser` has the journeys in Chromium.

#[path = "../deciding/fixtures/mod.rs"]
mod fixtures;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/timed.rs"]
mod timed;

mod advice;
mod asking;
mod changes;
mod deciding;
mod forecasting;
mod jobs;
mod reading;
mod truthful;

use rustix::process::Signal;
use support::{Reply, Server, eventually};

const ACME: &str = "Acme &lt;script&gt;alert(1)&lt;/script&gt; &amp; Sons";

/// A page, which must have this status, a strict policy and no markup from outside.
#[track_caller]
fn page(server: &Server, path: &str, status: u16) -> String {
    checked(server, path, &server.get(path), status)
}

#[track_caller]
fn checked(server: &Server, path: &str, reply: &Reply, status: u16) -> String {
    assert_eq!(reply.status, status, "{path}: {}", server.log());
    assert!(reply.head.contains("content-security-policy: default-src 'none'; style-src 'self';"), "{path}");
    let html = reply.text();
    for markup in [
        "<script",
        "<img src=x",
        "<u>",
        "<i>",
        "<compared>",
        "<1>",
        "<7>",
        "<!channel",
        "\"javascript:",
        " style=",
    ] {
        assert!(!html.contains(markup), "{path} holds {markup}");
    }
    html
}

/// Returns once the service has reloaded its catalog, or failed to.
fn reload(server: &Server) {
    let reloads = || server.log().matches("reloaded").count();
    let before = reloads();
    server.signal(Signal::HUP);
    eventually("a reload", || reloads() > before);
}

#[track_caller]
fn says(html: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(html.contains(phrase), "{phrase} is not in {html}");
    }
}

/// The text after the first `start`, up to `end`.
#[track_caller]
fn between<'a>(html: &'a str, start: &str, end: &str) -> &'a str {
    let rest = html.split_once(start).unwrap_or_else(|| panic!("{start} is not in {html}")).1;
    rest.split_once(end).unwrap().0
}
