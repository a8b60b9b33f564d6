//! Which run counts as failing, and how that is said.

use sanderling_catalog::{Catalog, File, Files};
use serde_json::json;

use super::failed_starts;
use crate::{
    query::Query,
    summary::{Estimate, Summary},
    timing::{Record, Selection},
};

/// A run's mode, its day in December, and how many of how many attempts succeeded.
type Run = (&'static str, u32, u64, u64);

fn failing(published: &[Run], own: &[Run], query: &str) -> Option<String> {
    let entries = published.iter().map(|(mode, day, successes, attempts)| {
        format!(
            "{{of: start, mode: {mode}, date: 2026-12-{day}, samples: {attempts}, succeeded: {successes}, source: b}}"
        )
    });
    let text = format!(
        "name: Acme\nvendor: Acme\nclass: sandbox
sources: {{b: {{kind: independent, publisher: Bench, url: 'https://a.example', date: 2026-12-01}}}}
facts: {{status: live @b, managed: yes @b}}\nlatency: [{}]",
        Vec::from_iter(entries).join(", ")
    );
    let files = Files { offerings: vec![File::new("acme.yaml", text)], ..Files::default() };
    let catalog = Catalog::load(&files).unwrap();
    let summary = |&(mode, day, successes, attempts): &Run| {
        let at = format!("2026-12-{day}T00:00:00Z");
        let summary = json!({
            "offering": "acme", "operation": "start", "mode": mode, "vantage": "eu-1", "probe_version": "1",
            "includes_model_call": false, "window_days": 30, "first_sample": at, "last_sample": at, "excused": 0,
            "attempts": attempts, "successes": successes, "success_rate": Estimate::wilson(successes, attempts),
        });
        serde_json::from_value::<Summary>(summary).unwrap()
    };
    let records = Record::all_of(&catalog.offerings[0], &Vec::from_iter(own.iter().map(summary)), &[]);
    let (query, today) = (Query::parse(query, &catalog).unwrap(), "2026-12-31".parse().unwrap());
    Selection::new(&records, None, &query, today).failing().map(|run| failed_starts(&run))
}

#[test]
fn neither_the_user_nor_a_publisher_hides_the_others_failures() {
    assert_eq!(
        failing(&[("sequential", 10, 100, 100), ("burst", 16, 0, 100)], &[("sequential", 31, 50, 50)], "")
            .unwrap(),
        "0 of 100 starts succeeded in Bench's burst of 2026-12-16"
    );
    assert_eq!(
        failing(&[("sequential", 31, 100, 100)], &[("sequential", 30, 0, 15)], "").unwrap(),
        "your last 15 starts from eu-1 failed, on 2026-12-30"
    );
}

#[test]
fn falling_short_counts_only_in_the_workloads_mode() {
    let runs = [("burst", 16, 85, 100), ("sequential", 20, 100, 100)];
    assert_eq!(failing(&runs, &[], ""), None);
    assert!(failing(&runs, &[], "workload: {burst: 50}").unwrap().starts_with("85 of 100"));
    assert_eq!(failing(&[("sequential", 20, 93, 100)], &[], ""), None);
}

#[test]
fn a_later_run_lifts_it_and_a_tiny_one_decides_nothing() {
    assert_eq!(failing(&[("burst", 16, 0, 100), ("burst", 20, 100, 100)], &[], ""), None);
    assert_eq!(failing(&[], &[("burst", 16, 0, 20), ("sequential", 20, 10, 10)], ""), None);
    assert!(failing(&[], &[("burst", 16, 0, 20), ("sequential", 20, 1, 1)], "").is_some());
    assert_eq!(failing(&[], &[("sequential", 20, 0, 2)], ""), None);
    assert_eq!(failing(&[], &[("sequential", 20, 2, 3)], ""), None);
}
