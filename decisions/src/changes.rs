//! What moved for the chosen offering between the saved answer and today's, and what that does to the decision.

use std::collections::BTreeSet;

use rust_decimal::Decimal;
use sanderling_advisor::{Answer, Bill, Candidate, Check, CheckStatus, Exclusion, Timing, Verdict};
use schemars::JsonSchema;
use serde::Serialize;

/// Worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[schemars(rename = "DecisionStatus")]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Holds,
    /// It led the ranking, and another offering now clearly does.
    Overtaken,
    /// It is gone or excluded, or a requirement that it met is no longer proved.
    Broken,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Overtaken => "overtaken",
            Self::Broken => "broken",
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "DecisionChange")]
pub struct Change {
    /// `offering`, `query`, `requirement`, `evidence`, `configuration`, `cost` or `rival`.
    pub kind: &'static str,
    /// What this change alone does to the decision.
    pub effect: Status,
    pub text: String,
}

impl Change {
    pub(crate) fn new(kind: &'static str, effect: Status, text: String) -> Self {
        Self { kind, effect, text }
    }
}

/// `was` is the chosen offering in `saved`.
pub fn between(saved: &Answer, was: &Candidate, now: &Answer) -> Vec<Change> {
    let mut changes = Vec::new();
    if let Some(is) = ranked(now, &was.offering) {
        changes.extend(is.checks.iter().filter_map(|check| of_check(was, check)));
        changes.extend(of_configuration(was, is));
        changes.extend(of_cost(&was.bill, &is.bill));
        changes.extend(now.ranked.iter().filter_map(|rival| of_rival(saved, was, is, rival)));
    } else if let Some(exclusion) = now.excluded.iter().find(|other| other.offering == was.offering) {
        changes.extend(exclusion.checks.iter().filter_map(|check| of_check(was, check)));
        if changes.iter().all(|change| change.effect != Status::Broken) {
            let text = format!("Now excluded: {}.", reasons(exclusion));
            changes.push(Change::new("requirement", Status::Broken, text));
        }
        changes.extend(now.ranked.first().map(|first| {
            let text = format!("{} now ranks first ({}).", first.name, a_month(&first.bill));
            Change::new("rival", Status::Holds, text)
        }));
    }
    changes
}

fn ranked<'a>(answer: &'a Answer, offering: &str) -> Option<&'a Candidate> {
    answer.ranked.iter().find(|candidate| candidate.offering == offering)
}

fn of_check(was: &Candidate, check: &Check) -> Option<Change> {
    use CheckStatus::{Failed, Met, Unproven};
    let earlier = was.checks.iter().find(|earlier| earlier.id == check.id);
    // A check that nobody asked for is recorded only when it is not met.
    let (kind, effect, what) = match (earlier.map_or(Met, |earlier| earlier.status), check.status) {
        (_, Failed) => ("requirement", Status::Broken, "Now fails"),
        (Met, Unproven) => ("requirement", Status::Broken, "No longer proved"),
        (Unproven, Met) => ("requirement", Status::Holds, "Now proved"),
        _ if earlier.is_some_and(|earlier| !has_same_evidence(earlier, check)) => {
            ("evidence", Status::Holds, "New evidence")
        }
        _ => return None,
    };
    let before = earlier.map(|earlier| format!(" Before: {}.", earlier.offered)).unwrap_or_default();
    Some(Change::new(kind, effect, format!("{what}: {}.{before}", describe(check))))
}

/// Compares the values of the winning claims, and the figure of the timing that the check is about. Another source,
/// note, date or order of a list is no news.
fn has_same_evidence(one: &Check, other: &Check) -> bool {
    fn winning_values(check: &Check) -> BTreeSet<BTreeSet<&str>> {
        check
            .evidence
            .iter()
            .filter(|claim| claim.holds)
            .map(|claim| claim.value.split(", ").collect())
            .collect()
    }
    let rank = one.id.rsplit_once(".p").and_then(|(_, rank)| rank.parse::<u8>().ok());
    let figures = |timing: &Timing| {
        let nearest =
            rank.and_then(|rank| timing.percentiles.iter().min_by_key(|found| found.rank.abs_diff(rank)));
        (timing.basis, timing.advertised, nearest.copied(), timing.success_rate)
    };
    winning_values(one) == winning_values(other)
        && one.timing.as_ref().map(figures) == other.timing.as_ref().map(figures)
}

fn of_configuration(was: &Candidate, is: &Candidate) -> impl Iterator<Item = Change> {
    let parts = [("plan", &was.plan, &is.plan), ("runtime", &was.runtime, &is.runtime)];
    parts.into_iter().filter(|(_, old, new)| old != new).map(|(part, old, new)| {
        let [old, new] = [old, new].map(|id| id.as_deref().unwrap_or("none"));
        Change::new("configuration", Status::Holds, format!("Its best {part} is now {new}, not {old}."))
    })
}

fn of_cost(was: &Bill, is: &Bill) -> Option<Change> {
    if (was.low, was.high) == (is.low, is.high) {
        return None;
    }
    let movement = match was.high.zip(is.high).filter(|(old, new)| old != new) {
        Some((old, new)) => {
            let ratio = (new.0 - old.0).abs().checked_div(old.0);
            let percent = ratio.and_then(|ratio| ratio.checked_mul(Decimal::ONE_HUNDRED));
            let by = percent.map(|percent| format!(" {}%", percent.round_dp(1).normalize()));
            format!("{}{}", if new > old { "rose" } else { "fell" }, by.unwrap_or_default())
        }
        None => "changed".to_owned(),
    };
    let text = format!("The monthly cost {movement}: it was {}, and is {}.", was.range(), is.range());
    Some(Change::new("cost", Status::Holds, text))
}

/// `rival` is ranked today, as `is` is.
fn of_rival(saved: &Answer, was: &Candidate, is: &Candidate, rival: &Candidate) -> Option<Change> {
    let before = ranked(saved, &rival.offering);
    let is_cheaper = rival.bill.high.is_some_and(|high| high < is.bill.low);
    let has_passed = is_ahead(rival, is) && !before.is_some_and(|before| is_ahead(before, was));
    let what = match (before, has_passed, is_cheaper) {
        (None, true, true) => "now qualifies, costs less and ranks ahead",
        (None, true, false) => "now qualifies and ranks ahead",
        (None, false, true) if rival.verdict == Verdict::Meets => "now qualifies and costs less",
        (Some(_), true, true) => "now costs less and ranks ahead",
        (Some(_), true, false) => "now ranks ahead",
        _ => return None,
    };
    // Someone who passed over the leader had reasons that the ranking does not know.
    let led = !saved.ranked.iter().any(|other| is_ahead(other, was));
    let effect = if led && has_passed { Status::Overtaken } else { Status::Holds };
    let text = format!("{} {what} ({} against {}).", rival.name, a_month(&rival.bill), is.bill.range());
    Some(Change::new("rival", effect, text))
}

/// Both are of one answer. A tie is not a lead.
fn is_ahead(rival: &Candidate, chosen: &Candidate) -> bool {
    rival.rank < chosen.rank && !chosen.tied_with.contains(&rival.offering)
}

fn a_month(bill: &Bill) -> String {
    let is_unpriced = bill.high.is_none() && bill.low.0.is_zero();
    if is_unpriced { bill.range() } else { format!("{} a month", bill.range()) }
}

fn describe(check: &Check) -> String {
    format!("{}: {}", check.asked, check.offered)
}

/// The checks that put an offering out, in words.
pub fn reasons(exclusion: &Exclusion) -> String {
    exclusion.reasons().map(describe).collect::<Vec<_>>().join("; ")
}
