//! The advice, and the concerns behind it, on the pages.

use crate::{
    between,
    fixtures::{FLAGS, edit, home},
    page, says,
    support::Home,
};

const QUESTION: &str = "/answer?sessions=100&duration=1h&isolation=microvm";

/// Acme, the cheaper of the two microVMs, was once fast and now fails to start.
fn home_where_acme_fails() -> Home {
    let (home, today) = (home(), chrono::Utc::now().date_naive());
    let latency = format!(
        "latency:
  - {{of: start, p50: 83ms, samples: 100, succeeded: 100, source: old}}
  - {{of: start, mode: burst, at_once: 100, samples: 100, succeeded: 0, source: new}}
sources:
  old: {{kind: independent, publisher: Bench, url: 'https://bench.example/old', date: 2026-01-05}}
  new: {{kind: independent, publisher: Bench, url: 'https://bench.example/new', date: {today}}}"
    );
    edit(&home, "catalog/acme.yaml", "sources:", &latency);
    home
}

#[test]
fn the_top_card_says_what_was_passed_over_and_can_ask_again() {
    let home = home_where_acme_fails();
    let server = home.serve(&FLAGS);
    let html = page(&server, &format!("{QUESTION}&accept=legacy"), 200);
    let card = between(&html, "card verdict", "</section>");
    says(
        card,
        &["<h1>Bölt", "Passed over: Acme", "would save $100.00", "Required: micro", "Confirm before signing"],
    );
    says(between(&html, "id=\"ranked-acme\"", "</summary>"), &[">failing<", "0 of 100 started"]);
    says(&html, &["name=\"accept\" value=\"legacy\" checked", "name=\"incumbent-plan\""]);
    assert!(!html.contains("Score"));

    let again = between(card, "href=\"/answer?", "\"").replace("&amp;", "&");
    assert!(again.ends_with("&accept=failing%2Clegacy"), "{again}");
    says(&page(&server, &format!("/answer?{again}"), 200), &["<h1>Acme", "Accepted: It has been failing"]);
}

#[test]
fn staying_is_what_the_card_prices_and_the_decision_defaults_to() {
    let home = home();
    edit(&home, "catalog/bolt.yaml", "$2.00", "$1.05");
    let html = page(&home.serve(&FLAGS), &format!("{QUESTION}&incumbent=bolt"), 200);
    says(
        between(&html, "card verdict", "</section>"),
        &["<h1>Stay with Bölt", "<dd>$105.00</dd>", "<dd>$1,260</dd>"],
    );
    says(between(&html, "id=\"save-choose\"", "</select>"), &["value=\"bolt\" selected"]);
}

#[test]
fn the_market_an_offering_and_a_comparison_show_the_concern_and_the_fresh_start() {
    let home = home_where_acme_fails();
    let server = home.serve(&FLAGS);
    let market = page(&server, "/market", 200);
    let table = home.ok(&[&["compare", "acme", "bolt", "--format", "table"], &FLAGS[..]].concat());
    let offering = page(&server, "/market/acme", 200);
    for shown in [between(&market, "/market/acme", "</tr>"), between(&offering, "<h1>", "</header>"), &table]
    {
        says(&shown.to_lowercase(), &["failing", "0 of 100 started"]);
        assert!(!shown.contains("83 ms"), "{shown}");
    }
    says(&table, &["Passed over: Acme"]);
}
