//! What moved for the chosen offering between the saved answer and today's, and what that does to the decision.

use std::collections::BTreeSet;

use rust_decimal::Decimal;
use sanderling_advisor::{
    Answer, Bill, Candidate, ChangedClaim, Check, CheckStatus, Concern, ConcernKind, Exclusion, Timing,
    Verdict,
};
use sanderling_catalog::units::Usd;
use schemars::JsonSchema;
use serde::Serialize;

/// Worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[schemars(rename = "DecisionStatus")]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Holds,
    /// It led, and another offering now clearly does.
    Overtaken,
    /// Only of a forecast: actual usage has departed from the plan.
    OffPlan,
    /// It is gone or excluded, or a requirement that it met is no longer proved.
    Broken,
}

impl Status {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Overtaken => "overtaken",
            Self::OffPlan => "off_plan",
            Self::Broken => "broken",
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "DecisionChange")]
pub struct Change {
    /// `offering`, `query`, `usage`, `job`, `commitment`, `requirement`, `concern`, `evidence`, `configuration`, `cost` or
    /// `rival`; or `rules` for what a later release's rules would have changed even if nothing else had.
    pub kind: &'static str,
    /// What this change alone does to the decision.
    pub effect: Status,
    pub text: String,
    #[serde(skip)]
    pub(crate) subject: Subject,
}

/// What a change is about, whatever its words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Offering,
    Query,
    Usage,
    /// A job's version or speed.
    Job,
    MissingJob,
    Commitment,
    Exclusion,
    Requirement(String, CheckStatus),
    Evidence(String),
    /// A fact, and the parts that its changed claim is about.
    Drift(String, Vec<String>),
    NewConcern(ConcernKind),
    LiftedConcern(ConcernKind),
    Configuration(&'static str, Option<String>),
    Cost,
    Rival(String),
}

impl Change {
    pub(crate) fn new(subject: Subject, effect: Status, text: String) -> Self {
        let kind = match subject {
            Subject::Offering => "offering",
            Subject::Query => "query",
            Subject::Usage => "usage",
            Subject::Job | Subject::MissingJob => "job",
            Subject::Commitment => "commitment",
            Subject::Exclusion | Subject::Requirement(..) => "requirement",
            Subject::Evidence(_) | Subject::Drift(..) => "evidence",
            Subject::NewConcern(_) | Subject::LiftedConcern(_) => "concern",
            Subject::Configuration(..) => "configuration",
            Subject::Cost => "cost",
            Subject::Rival(_) => "rival",
        };
        Self { kind, effect, text, subject }
    }
}

/// The chosen offering on the day of the decision.
#[derive(Clone, Copy)]
pub struct Before<'a> {
    pub answer: &'a Answer,
    pub chosen: &'a Candidate,
    /// The same by this release's rules, with which today's cost and evidence are compared.
    pub restated: &'a Candidate,
}

pub fn between(before: Before<'_>, now: &Answer) -> Vec<Change> {
    let was = before.chosen;
    let mut changes = of_drift(before, now);
    if let Some(is) = ranked(now, &was.offering) {
        changes.extend(is.checks.iter().filter_map(|check| of_check(before, check)));
        changes.extend(of_concerns(&was.concerns, &is.concerns));
        changes.extend(of_configuration(was, is));
        changes.extend(of_cost(&before.restated.bill, &is.bill));
        changes.extend(now.ranked.iter().filter_map(|rival| of_rival(before, now, is, rival)));
    } else if let Some(exclusion) = now.excluded.iter().find(|other| other.offering == was.offering) {
        changes.extend(exclusion.checks.iter().filter_map(|check| of_check(before, check)));
        if changes.iter().all(|change| change.effect != Status::Broken) {
            let text = format!("Now excluded. {}", reasons(exclusion));
            changes.push(Change::new(Subject::Exclusion, Status::Broken, text));
        }
        changes.extend(now.ranked.first().map(|first| {
            let text = format!("{} now ranks first ({}).", first.name, a_month(&first.bill));
            Change::new(Subject::Rival(first.offering.clone()), Status::Holds, text)
        }));
    }
    changes
}

pub fn ranked<'a>(answer: &'a Answer, offering: &str) -> Option<&'a Candidate> {
    answer.ranked.iter().find(|candidate| candidate.offering == offering)
}

/// What it does to a check or to the cost is a change of its own.
fn of_drift(before: Before<'_>, now: &Answer) -> Vec<Change> {
    let is_same = |one: &ChangedClaim, other: &ChangedClaim| {
        (&one.offering, &one.fact, &one.on, &one.now) == (&other.offering, &other.fact, &other.on, &other.now)
    };
    let own = now.advice.changed.iter().filter(|claim| claim.offering == before.chosen.offering);
    own.filter(|claim| !before.answer.advice.changed.iter().any(|known| is_same(known, claim)))
        .map(|claim| {
            Change::new(
                Subject::Drift(claim.fact.clone(), claim.on.clone()),
                Status::Holds,
                claim.text.clone(),
            )
        })
        .collect()
}

fn of_check(before: Before<'_>, check: &Check) -> Option<Change> {
    use CheckStatus::{Failed, Met, Unproven};
    let [earlier, restated] =
        [before.chosen, before.restated].map(|was| was.checks.iter().find(|one| one.id == check.id));
    let (asked, offered) = (&check.asked, &check.offered);
    let status = Subject::Requirement(check.id.clone(), check.status);
    // Some checks are recorded only when they are not met.
    let (subject, effect, text) = match (earlier.map_or(Met, |earlier| earlier.status), check.status) {
        (_, Failed) => (status, Status::Broken, format!("Now fails. {}", check.shortfall())),
        // The release that saved it did not ask this, so no proof was lost.
        (Met, Unproven) if earlier.is_none() && restated.is_some_and(|one| one.status == Unproven) => {
            (status, Status::Holds, format!("Now counted as unproven. {}", check.shortfall()))
        }
        (Met, Unproven) => (status, Status::Broken, format!("No longer proved. {}", check.shortfall())),
        (Unproven, Met) => (status, Status::Holds, format!("Now proved: {asked}. The evidence: {offered}.")),
        _ if restated.is_some_and(|restated| !has_same_evidence(restated, check)) => (
            Subject::Evidence(check.id.clone()),
            Status::Holds,
            format!("New evidence on {asked}: {offered}."),
        ),
        _ => return None,
    };
    let before = earlier.map(|earlier| format!(" Before: {}.", earlier.offered)).unwrap_or_default();
    Some(Change::new(subject, effect, text + &before))
}

/// A concern alone overturns nothing. The rivals that it lets past do.
pub fn of_concerns(was: &[Concern], is: &[Concern]) -> Vec<Change> {
    // Each incident is news. Any other concern is one, however its figures move.
    let is_same = |one: &Concern, other: &Concern| {
        one.kind == other.kind && (one.kind != ConcernKind::Incident || cited(one).eq(cited(other)))
    };
    let (mut changes, mut unmatched) = (Vec::new(), Vec::from_iter(was));
    // Incidents are listed newest first, and the older ones are those that were known.
    for concern in is.iter().rev() {
        if let Some(position) = unmatched.iter().position(|known| is_same(known, concern)) {
            unmatched.remove(position);
        } else {
            let text = format!("There is a serious concern. {}", concern.text);
            changes.insert(0, Change::new(Subject::NewConcern(concern.kind), Status::Holds, text));
        }
    }
    changes.extend(unmatched.into_iter().map(|concern| {
        let text = format!("A concern no longer counts. Before: {}", concern.text);
        Change::new(Subject::LiftedConcern(concern.kind), Status::Holds, text)
    }));
    changes
}

/// Without the numbers of overlays, which a record that leaves some out counts differently.
fn cited(concern: &Concern) -> impl Iterator<Item = &str> {
    concern.sources.iter().map(|id| id.split_once("/overlay-").map_or(&**id, |(offering, _)| offering))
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
        let nearest = rank.and_then(|rank| timing.nearest(rank));
        let success_rate = timing.success_rate.map(|rate| rate.value);
        (timing.basis, timing.advertised, nearest.map(|found| (found.rank, found.ms)), success_rate)
    };
    winning_values(one) == winning_values(other)
        && one.timing.as_ref().map(figures) == other.timing.as_ref().map(figures)
}

fn of_configuration<'a>(was: &'a Candidate, is: &'a Candidate) -> impl Iterator<Item = Change> {
    let parts = [
        ("plan", [&was.plan, &is.plan], [&was.bill.plan_name, &is.bill.plan_name]),
        ("runtime", [&was.runtime, &is.runtime], [&was.runtime, &is.runtime]),
    ];
    parts.into_iter().filter(|(_, [old, new], _)| old != new && new.is_some()).map(
        |(part, [_, id], names)| {
            let [old, new] = names.map(|name| name.as_deref().unwrap_or("none"));
            let text = format!("Its best {part} is now {new}, not {old}.");
            Change::new(Subject::Configuration(part, id.clone()), Status::Holds, text)
        },
    )
}

pub fn of_cost(was: &Bill, is: &Bill) -> Option<Change> {
    if (was.low, was.high) == (is.low, is.high) {
        return None;
    }
    let movement = movement(was.high, is.high);
    let text = format!("The monthly cost {movement}: it was {}, and is {}.", was.range(), is.range());
    Some(Change::new(Subject::Cost, Status::Holds, text))
}

/// `rose 12.5%`, or `changed` unless both are known and differ.
pub fn movement(was: Option<Usd>, is: Option<Usd>) -> String {
    match was.zip(is).filter(|(old, new)| old != new) {
        Some((old, new)) => {
            let ratio = (new.0 - old.0).abs().checked_div(old.0);
            let percent = ratio.and_then(|ratio| ratio.checked_mul(Decimal::ONE_HUNDRED));
            let by = percent.map(|percent| format!(" {}%", percent.round_dp(1).normalize()));
            format!("{}{}", if new > old { "rose" } else { "fell" }, by.unwrap_or_default())
        }
        None => "changed".to_owned(),
    }
}

/// `rival` and `is` are ranked in `now`.
fn of_rival(before: Before<'_>, now: &Answer, is: &Candidate, rival: &Candidate) -> Option<Change> {
    let Before { answer: saved, chosen: was, .. } = before;
    let earlier = ranked(saved, &rival.offering);
    let is_cheaper = rival.bill.high.is_some_and(|high| high < is.bill.low);
    let has_passed = is_ahead(rival, is) && !earlier.is_some_and(|earlier| is_ahead(earlier, was));
    // An incumbent leads for as long as the advice is to stay, whatever its rank.
    let is_incumbent = now.explanation.incumbent.as_ref().is_some_and(|own| own.offering == is.offering);
    let overtakes = if is_incumbent {
        is_advised(saved, was) && is_advised(now, rival) && is_ahead(rival, is)
    } else {
        // Someone who passed over the leader had reasons that the ranking does not know.
        has_passed && !saved.ranked.iter().any(|other| is_ahead(other, was))
    };
    let what = match (earlier, has_passed, is_cheaper) {
        _ if is_incumbent && overtakes => "is now worth moving to",
        (None, true, true) => "now qualifies, costs less and ranks ahead",
        (None, true, false) => "now qualifies and ranks ahead",
        (None, false, true) if rival.verdict == Verdict::Meets && rival.concerns.is_empty() => {
            "now qualifies and costs less"
        }
        (Some(_), true, true) => "now costs less and ranks ahead",
        (Some(_), true, false) => "now ranks ahead",
        _ => return None,
    };
    let effect = if overtakes { Status::Overtaken } else { Status::Holds };
    let has_prices = [rival, is].iter().any(|one| one.bill.high.is_some() || !one.bill.low.0.is_zero());
    let costs = has_prices.then(|| format!(" ({} against {})", a_month(&rival.bill), is.bill.range()));
    let text = format!("{} {what}{}.", rival.name, costs.unwrap_or_default());
    Some(Change::new(Subject::Rival(rival.offering.clone()), effect, text))
}

fn is_advised(answer: &Answer, candidate: &Candidate) -> bool {
    answer.advised().is_some_and(|advised| advised.offering == candidate.offering)
}

/// Both are of one answer. A tie is not a lead.
fn is_ahead(rival: &Candidate, chosen: &Candidate) -> bool {
    rival.rank < chosen.rank && !chosen.tied_with.contains(&rival.offering)
}

fn a_month(bill: &Bill) -> String {
    let is_unpriced = bill.high.is_none() && bill.low.0.is_zero();
    if is_unpriced { bill.range() } else { format!("{} a month", bill.range()) }
}

/// The checks that put an offering out, as sentences.
pub fn reasons(exclusion: &Exclusion) -> String {
    exclusion.reasons().map(Check::shortfall).collect::<Vec<_>>().join(" ")
}
