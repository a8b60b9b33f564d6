//! A decision as lists and `decision show` give it.

use chrono::{DateTime, Utc};
use sanderling_advisor::{Answer, Candidate, Query};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::{Error, Record, id_of};

/// A decision in one line of a list.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "DecisionOverview")]
pub struct Overview {
    pub id: String,
    pub digest: String,
    pub engine: String,
    pub saved_at: DateTime<Utc>,
    pub title: Option<String>,
    pub note: Option<String>,
    pub chosen: String,
    pub name: String,
    pub runtime: Option<String>,
    pub plan: Option<String>,
    /// From one.
    pub rank: usize,
    /// The requirements that were not proved when it was chosen.
    pub unproven: Vec<String>,
    /// In words.
    pub monthly: String,
}

/// A decision with its question and answer, and without its bulky inputs.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Decision")]
pub struct Shown<'a> {
    #[serde(flatten)]
    pub overview: Overview,
    #[schemars(with = "Query")]
    query: &'a Value,
    /// As its `engine` wrote it, so it lacks whatever later releases have added.
    #[schemars(with = "Answer")]
    answer: &'a Value,
}

impl Overview {
    pub(crate) fn of(record: &Record, chosen: &Candidate) -> Self {
        let mut unproven: Vec<String> = chosen.unproven().map(|check| check.requirement.clone()).collect();
        // Two percentiles of one limit are two checks of one requirement.
        unproven.dedup();
        Self {
            id: id_of(&record.digest),
            digest: record.digest.clone(),
            engine: record.engine.clone(),
            saved_at: record.saved_at,
            title: record.query["title"].as_str().map(str::to_owned),
            note: record.note.clone(),
            chosen: record.chosen.clone(),
            name: chosen.name.clone(),
            runtime: chosen.runtime.clone(),
            plan: chosen.plan.clone(),
            rank: chosen.rank,
            unproven,
            monthly: chosen.bill.range(),
        }
    }
}

impl Record {
    pub fn overview(&self) -> Result<Overview, Error> {
        Ok(Overview::of(self, self.chosen_in(&self.read_answer()?)?))
    }

    pub fn shown(&self) -> Result<Shown<'_>, Error> {
        Ok(Shown { overview: self.overview()?, query: &self.query, answer: &self.answer })
    }
}
