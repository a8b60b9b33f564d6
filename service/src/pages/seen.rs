//! What a buyer saw of an answer, which its form carries, and what has moved since.

use std::collections::BTreeMap;

use sanderling_advisor::{Answer, Candidate, Verdict, forecasts::Forecast};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// A new catalog can move every price, and the page has them all.
const MOST_NAMED: usize = 3;

/// Digests of what a buyer weighs in a ranked offering. Timings, and the ranks that follow from them, move with
/// every sample.
struct Terms<'a> {
    monthly: &'a str,
    verdict: &'a str,
    bill: &'a str,
}

fn short_digest(content: Value) -> String {
    hex::encode(&Sha256::digest(content.to_string())[..6])
}

/// The [`Terms`] of each ranked offering, after a digest of its id.
pub fn prices_shown(answer: &Answer) -> String {
    let terms = |Candidate { offering, verdict, bill, .. }: &Candidate| {
        let lines = Vec::from_iter(bill.lines.iter().map(|line| (line.quantity, line.rate)));
        let whole_bill = json!([bill.plan, bill.low, bill.high, lines]);
        [json!(offering), json!(bill.range()), json!(verdict), whole_bill].map(short_digest).join(".")
    };
    let mut all = Vec::from_iter(answer.ranked.iter().map(terms));
    all.sort();
    all.join("-")
}

/// What a buyer approves in a forecast: the option that is advised, and its cost in each month.
pub fn budget_shown(forecast: &Forecast) -> String {
    short_digest(json!(forecast.options.first().map(|first| {
        let months = Vec::from_iter(first.months.iter().map(|month| (month.total, month.amount)));
        json!([first.assignment, first.offers, first.fit, first.low, first.high, months])
    })))
}

/// `None` unless [`prices_shown`] wrote it.
fn read(shown: &str) -> Option<BTreeMap<&str, Terms<'_>>> {
    let offerings = shown.split('-').map(|offering| match Vec::from_iter(offering.split('.'))[..] {
        [id, monthly, verdict, bill] => Some((id, Terms { monthly, verdict, bill })),
        _ => None,
    });
    offerings.collect()
}

/// How today's answer differs from the one that was `seen`, the `chosen` offering first.
pub fn what_moved(seen: &str, answer: &Answer, chosen: &str) -> String {
    let shown = prices_shown(answer);
    let (Some(mut then), Some(now)) = (read(seen), read(&shown)) else {
        return "this answer may have changed since you opened it".to_owned();
    };
    let mut ranked = Vec::from_iter(&answer.ranked);
    ranked.sort_by_key(|candidate| candidate.offering != chosen);
    let (mut moves, mut unmoved) = (Vec::new(), String::new());
    for candidate in ranked {
        let id = short_digest(json!(candidate.offering));
        let (was, is) = (then.remove(&*id), &now[&*id]);
        if candidate.offering == chosen && was.as_ref().is_some_and(|was| was.monthly == is.monthly) {
            unmoved = format!(". The price of your choice, {}, is the same", candidate.name);
        }
        moves.extend(moves_of(candidate, was.as_ref(), is));
    }
    for id in then.into_keys() {
        let out = answer.excluded.iter().find(|out| short_digest(json!(out.offering)) == id);
        moves.push(out.map_or_else(
            || "an offering has left the catalog".to_owned(),
            |out| format!("{} no longer qualifies", out.name),
        ));
    }
    if moves.len() > MOST_NAMED {
        let rest = moves.split_off(MOST_NAMED).len();
        moves.push(format!("and {rest} more"));
    }
    format!("this answer has changed since you opened it: {}{unmoved}", moves.join("; "))
}

fn moves_of(candidate: &Candidate, was: Option<&Terms<'_>>, is: &Terms<'_>) -> Vec<String> {
    let name = &candidate.name;
    let Some(was) = was else { return vec![format!("{name} is now ranked")] };
    let mut moves = Vec::new();
    if was.monthly != is.monthly {
        moves.push(format!("a month of {name} is now {}", candidate.bill.range()));
    } else if was.bill != is.bill {
        moves.push(format!("the bill of {name} has another plan or other lines"));
    }
    if was.verdict != is.verdict {
        let when = if candidate.verdict == Verdict::Meets { "now" } else { "no longer" };
        moves.push(format!("{name} is {when} proved to fit"));
    }
    moves
}
