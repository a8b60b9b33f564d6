//! `recommend`, `estimate` and `catalog`, as commands and as routes.

mod agreement;
mod answers;
mod catalogs;
mod commands;
mod first_tries;
mod jobs;
mod routes;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/timed.rs"]
mod timed;
mod traces;

use serde_json::Value;

/// An offering that costs this much an hour.
fn acme(dollars: &str) -> String {
    format!(
        "name: Acme\nclass: sandbox\nfacts:\n  status: live @docs\n  managed: yes @docs
meters:\n  time: {{name: Compute, counts: time, price: ${dollars} per hour @docs}}
sources:\n  docs: {{kind: vendor-docs, url: 'https://acme.example', date: 2026-12-01}}\n"
    )
}

fn example(name: &str) -> String {
    support::repository().join("examples").join(name).display().to_string()
}

fn of<'a>(list: &'a Value, offering: &str) -> &'a Value {
    list.as_array()
        .unwrap()
        .iter()
        .find(|item| item["offering"] == offering)
        .unwrap_or_else(|| panic!("no {offering}"))
}
