//! Asks a decision's question again today.

use std::cmp::Reverse;

use chrono::NaiveDate;
use sanderling_advisor::{Answer, Knowledge, recommend};
use sanderling_catalog::diff;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Change, Error, Overview, Record, Status, changes};

#[derive(Clone, Debug, Serialize, JsonSchema)]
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

impl Recheck {
    pub fn of(record: &Record, knowledge: Knowledge<'_>) -> Result<Self, Error> {
        let catalog_changes = record.load_catalog().ok().map(|then| {
            let mut changes = diff::changes(&then, knowledge.catalog(), knowledge.today);
            changes.retain(|change| change.offering == record.chosen);
            changes
        });
        Ok(Self { catalog_changes, ..Self::without_catalog_changes(record, knowledge)? })
    }

    /// Faster, because it does not load the record's catalog.
    pub fn without_catalog_changes(record: &Record, knowledge: Knowledge<'_>) -> Result<Self, Error> {
        let saved = record.read_answer()?;
        let chosen = record.chosen_in(&saved)?;
        let (mut changes, monthly_now) = match ask_again(record, knowledge) {
            Ok(Some(now)) => {
                let ranked = now.ranked.iter().find(|candidate| candidate.offering == chosen.offering);
                (changes::between(&saved, chosen, &now), ranked.map(|candidate| candidate.bill.range()))
            }
            Ok(None) => {
                let text = format!("{} is no longer in the catalog.", chosen.name);
                (vec![Change::new("offering", Status::Broken, text)], None)
            }
            Err(cause) => {
                let text = format!("The question can no longer be asked: {cause}.");
                (vec![Change::new("query", Status::Broken, text)], None)
            }
        };
        changes.sort_by_key(|change| Reverse(change.effect));
        let status = changes.first().map_or(Status::Holds, |gravest| gravest.effect);
        let outcome = match status {
            Status::Holds if changes.is_empty() => {
                "still holds, and nothing moved in its cost, checks or rank"
            }
            Status::Holds => "still holds",
            Status::Overtaken => "no longer holds: it has been overtaken",
            Status::Broken => "no longer holds",
        };
        Ok(Self {
            decision: Overview::of(record, chosen),
            checked_on: knowledge.today,
            status,
            holds: status == Status::Holds,
            summary: format!("The choice of {} {outcome}.", chosen.name),
            monthly_now,
            changes,
            catalog_changes: None,
        })
    }
}

/// `None` if the chosen offering has left the catalog.
fn ask_again(record: &Record, knowledge: Knowledge<'_>) -> Result<Option<Answer>, Error> {
    let is_listed = |id: &String| knowledge.catalog().offering(id).is_ok();
    if !is_listed(&record.chosen) {
        return Ok(None);
    }
    let mut query = record.read_query()?;
    query.as_of = None;
    // That some other offering has left the catalog does not spoil the question. An `include` names the chosen
    // one, so it cannot become empty, which would let every offering in.
    query.include.retain(is_listed);
    query.exclude.retain(is_listed);
    query.incumbent = query.incumbent.filter(is_listed);
    Ok(Some(recommend(knowledge, &query, None)?))
}
