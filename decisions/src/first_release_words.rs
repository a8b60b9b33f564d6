//! Fits an answer of release 0.1.0, which has no advice, to today's short form. No figure or status changes.

use sanderling_advisor::{Answer, Check};

/// What 0.1.0 asked in a clause, with the words that can follow "Needs".
const AS_NEEDS: [(&str, &str); 6] = [
    ("a pause keeps", "a pause that keeps"),
    ("a pause or stop keeps", "a pause or stop that keeps"),
    ("can be self-hosted", "self-hosting"),
    ("runs in your own cloud", "to run in your own cloud"),
    (" stay in the region", " that stay in the region"),
    ("egress rules also cover", "egress rules that also cover"),
];

pub fn fit_to_short_form(answer: &mut Answer) {
    // A decision always has something ranked, so only 0.1.0 advised nothing.
    let (None, Some(first)) = (&answer.advice.offering, answer.ranked.first()) else { return };
    let required = serde_json::json!(answer.query.require);
    let is_stated = |check: &&Check| check.id.split('.').next().is_some_and(|key| !required[key].is_null());
    answer.advice.requirements = first.checks.iter().filter(is_stated).map(need).collect();
    answer.advice.preferences = first.preferences.iter().map(need).collect();
    answer
        .advice
        .reasons
        .extend(answer.explanation.incumbent.iter().map(|incumbent| incumbent.advice.clone()));
    for check in answer.excluded.iter_mut().flat_map(|exclusion| &mut exclusion.checks) {
        check.asked = need(check);
    }
}

fn need(check: &Check) -> String {
    AS_NEEDS.iter().fold(check.asked.clone(), |asked, (clause, need)| asked.replace(clause, need))
}
