//! Asks a decision's question again today, and says what moved.

use std::sync::Arc;

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_advisor::recommend;
use sanderling_catalog::diff;
use sanderling_store::Store;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    gist::{Cost, Entry, Gist},
    record::{Overview, Record, id_of, json},
};
use crate::{app::compute, failure::Result, globals::today, http::paging::Next, snapshot::Snapshot};

/// Worst last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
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

#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "DecisionChange")]
pub struct Change {
    /// `offering`, `query`, `requirement`, `evidence`, `configuration`, `cost` or `rival`.
    pub kind: &'static str,
    /// What this change alone does to the decision.
    pub effect: Status,
    pub text: String,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Recheck {
    #[serde(flatten)]
    pub decision: Overview,
    pub checked_on: NaiveDate,
    pub status: Status,
    pub holds: bool,
    pub summary: String,
    /// In words; `None` if the choice is no longer ranked.
    pub monthly_now: Option<String>,
    /// Gravest first.
    pub changes: Vec<Change>,
    /// How the chosen offering's entry in the catalog has changed. A list leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub catalog_changes: Option<Vec<diff::Change>>,
}

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "DecisionPage")]
pub struct Rechecks {
    /// Newest first.
    pub decisions: Vec<Recheck>,
    pub unreadable: Vec<Unreadable>,
    #[serde(flatten)]
    pub next: Next,
}

/// A stored record that was edited, or that a later release wrote.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "UnreadableDecision")]
pub struct Unreadable {
    pub id: String,
    pub why: String,
}

impl Rechecks {
    /// Of every saved decision.
    pub async fn of(store: &Store, snapshot: &Arc<Snapshot>) -> Result<Self> {
        Self::of_digests(store, snapshot, &store.decision_digests().await?).await
    }

    pub async fn of_digests(store: &Store, snapshot: &Arc<Snapshot>, digests: &[String]) -> Result<Self> {
        let mut all = Self::default();
        for digest in digests {
            let (bytes, snapshot) = (super::stored(store, digest).await?, Arc::clone(snapshot));
            let recheck =
                move || Record::read(&bytes).and_then(|record| Recheck::in_brief(&record, &snapshot));
            match compute(recheck).await {
                Ok(recheck) => all.decisions.push(recheck),
                Err(cause) => all.unreadable.push(Unreadable { id: id_of(digest), why: cause.to_string() }),
            }
        }
        Ok(all)
    }
}

impl Recheck {
    pub fn of(record: &Record, snapshot: &Snapshot) -> Result<Self> {
        let catalog_changes = record.snapshot().ok().map(|then| {
            let mut changes = diff::changes(&then.catalog, &snapshot.catalog, today());
            changes.retain(|change| change.offering == record.chosen);
            changes
        });
        Ok(Self { catalog_changes, ..Self::in_brief(record, snapshot)? })
    }

    fn in_brief(record: &Record, snapshot: &Snapshot) -> Result<Self> {
        let (saved, decision) = (record.gist()?, record.overview()?);
        let (place, was) = record.choice(&saved)?;
        let (mut changes, mut monthly_now) = (Changes::default(), None);
        match ask_again(record, snapshot) {
            _ if snapshot.catalog.offering(&record.chosen).is_err() => {
                changes.add("offering", Status::Broken, format!("{} is no longer in the catalog.", was.name));
            }
            Err(cause) => {
                changes.add(
                    "query",
                    Status::Broken,
                    format!("The question can no longer be asked: {cause}."),
                );
            }
            Ok(now) => {
                if let Some(is) = now.entry(&record.chosen) {
                    changes.of_requirements(was, is);
                    changes.of_bill(was, is);
                    changes.of_rivals(&saved, place, &now, is);
                    monthly_now = is.bill.map(Cost::describe);
                }
            }
        }
        let mut changes = changes.0;
        changes.sort_by_key(|change| std::cmp::Reverse(change.effect));
        let status = changes.first().map_or(Status::Holds, |gravest| gravest.effect);
        let summary = match status {
            Status::Holds if changes.is_empty() => {
                format!(
                    "The choice of {} still holds, and nothing moved in its cost, checks or rank.",
                    was.name
                )
            }
            Status::Holds => format!("The choice of {} still holds.", was.name),
            Status::Overtaken => {
                format!("The choice of {} no longer holds: it has been overtaken.", was.name)
            }
            Status::Broken => format!("The choice of {} no longer holds.", was.name),
        };
        let (checked_on, holds) = (today(), status == Status::Holds);
        Ok(Self { decision, checked_on, status, holds, summary, monthly_now, changes, catalog_changes: None })
    }
}

fn ask_again(record: &Record, snapshot: &Snapshot) -> Result<Gist> {
    let mut query = record.question()?;
    query.as_of = None;
    // That some other offering has left the catalog does not spoil the question.
    let is_listed = |id: &String| snapshot.catalog.offering(id).is_ok();
    query.include.retain(is_listed);
    query.exclude.retain(is_listed);
    query.incumbent = query.incumbent.filter(is_listed);
    Gist::of(&json(&recommend(snapshot.knowledge(), &query, None)?)?)
}

#[derive(Default)]
struct Changes(Vec<Change>);

impl Changes {
    fn add(&mut self, kind: &'static str, effect: Status, text: String) {
        self.0.push(Change { kind, effect, text });
    }

    fn of_requirements(&mut self, was: &Entry, is: &Entry) {
        for check in &is.checks {
            let earlier = was.checks.iter().find(|earlier| earlier.requirement == check.requirement);
            let before = earlier.map(|earlier| format!(" Before: {}.", earlier.offered)).unwrap_or_default();
            let (kind, effect, what) = match (was.status_of(&check.requirement), check.status.as_str()) {
                (_, "failed") => ("requirement", Status::Broken, "Now fails"),
                ("met", "unproven") => ("requirement", Status::Broken, "No longer proved"),
                ("unproven", "met") => ("requirement", Status::Holds, "Now proved"),
                // The budget's figure is the bill's, which has a change of its own.
                _ if check.requirement != "budget"
                    && earlier.is_some_and(|old| old.offered != check.offered) =>
                {
                    ("evidence", Status::Holds, "New evidence")
                }
                _ => continue,
            };
            self.add(kind, effect, format!("{what}: {}.{before}", check.describe()));
        }
        if is.bill.is_none() && self.0.iter().all(|change| change.effect != Status::Broken) {
            self.add("requirement", Status::Broken, format!("Now excluded: {}.", is.reasons().join("; ")));
        }
    }

    fn of_bill(&mut self, was: &Entry, is: &Entry) {
        let Some((old, new)) = was.bill.zip(is.bill) else { return };
        for (part, old, new) in [("plan", &was.plan, &is.plan), ("runtime", &was.runtime, &is.runtime)] {
            if old != new {
                let [old, new] = [old, new].map(|id| id.as_deref().unwrap_or("none"));
                self.add("configuration", Status::Holds, format!("Its best {part} is now {new}, not {old}."));
            }
        }
        if old != new {
            let (from, to) = (old.describe(), new.describe());
            let movement = match old.high.zip(new.high).filter(|(old, new)| old != new) {
                Some((old, new)) => {
                    let ratio = (new.0 - old.0).abs().checked_div(old.0);
                    let by = ratio.and_then(|ratio| ratio.checked_mul(Decimal::ONE_HUNDRED));
                    let by = by.map(|by| format!(" {}%", by.round_dp(1).normalize())).unwrap_or_default();
                    format!("{}{by}", if new > old { "rose" } else { "fell" })
                }
                None => "changed".to_owned(),
            };
            self.add(
                "cost",
                Status::Holds,
                format!("The monthly cost {movement}: it was {from}, and is {to}."),
            );
        }
    }

    fn of_rivals(&mut self, saved: &Gist, place: usize, now: &Gist, is: &Entry) {
        let (ahead, was) = (&saved.ranked[..place], &saved.ranked[place]);
        // Someone who passed over the leader had reasons that the ranking does not know.
        let led = ahead.iter().all(|rival| was.tied_with.contains(&rival.offering));
        let Some(place_now) = now.place(&is.offering) else {
            if let Some(first) = now.ranked.first() {
                self.add(
                    "rival",
                    Status::Holds,
                    format!("{} now ranks first ({}).", first.name, a_month(first)),
                );
            }
            return;
        };
        for (index, rival) in now.ranked.iter().enumerate().filter(|&(index, _)| index != place_now) {
            let place_before = saved.place(&rival.offering);
            let is_cheaper = rival
                .bill
                .and_then(|bill| bill.high)
                .zip(is.bill)
                .is_some_and(|(high, ours)| high < ours.low);
            let is_ahead = index < place_now && !is.tied_with.contains(&rival.offering);
            let was_ahead =
                place_before.is_some_and(|before| before < place) && !was.tied_with.contains(&rival.offering);
            let what = match (place_before, is_ahead && !was_ahead, is_cheaper) {
                (None, true, true) => "now qualifies, costs less and ranks ahead",
                (None, true, false) => "now qualifies and ranks ahead",
                (None, false, true) if rival.checks.iter().all(|check| check.status == "met") => {
                    "now qualifies and costs less"
                }
                (Some(_), true, true) => "now costs less and ranks ahead",
                (Some(_), true, false) => "now ranks ahead",
                _ => continue,
            };
            let effect = if led && is_ahead { Status::Overtaken } else { Status::Holds };
            self.add(
                "rival",
                effect,
                format!("{} {what} ({} against {}).", rival.name, a_month(rival), is.monthly()),
            );
        }
    }
}

fn a_month(entry: &Entry) -> String {
    match entry.monthly().as_str() {
        "unpriced" => "unpriced".to_owned(),
        monthly => format!("{monthly} a month"),
    }
}
