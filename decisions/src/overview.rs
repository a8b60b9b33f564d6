//! A decision as lists and `decision show` give it.

use chrono::{DateTime, Utc};
use sanderling_advisor::{Answer, Candidate, Query, forecasts::Forecast};
use sanderling_catalog::{list, units::counted};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::{Chosen, Error, Record, id_of};

/// A decision in one line of a list.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[schemars(rename = "DecisionOverview")]
pub struct Overview {
    pub id: String,
    pub digest: String,
    pub engine: String,
    pub saved_at: DateTime<Utc>,
    /// Since when it raises no alerts. It is kept by the store, so a record from a file has none.
    pub retired_at: Option<DateTime<Utc>>,
    pub title: Option<String>,
    pub note: Option<String>,
    /// The offering's id. Of a forecast, those of the chosen option, joined by `+`.
    pub chosen: String,
    /// Of the offering, or of a forecast's option.
    pub name: String,
    pub runtime: Option<String>,
    pub plan: Option<String>,
    /// From one.
    pub rank: usize,
    /// The requirements that were not proved when it was chosen.
    pub unproven: Vec<String>,
    /// In words. Of a forecast, that of its mean month.
    pub monthly: String,
    /// Only of a decision on a forecast.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forecast: Option<Chosen>,
    /// How many real sessions it froze, if it was made on a trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frozen_sessions: Option<u64>,
    /// The offerings whose private terms, from overlays or offers, are in the record.
    pub private_terms: Vec<String>,
    /// What to say of those wherever the record is saved, shown or handed out.
    #[serde(skip)]
    pub private_notice: Option<String>,
}

/// A decision with its question and answer, and without its bulky inputs.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Decision")]
pub struct Shown<'a> {
    #[serde(flatten)]
    pub overview: Overview,
    /// Absent from a decision on a forecast, as is `answer`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Query>")]
    query: Option<&'a Value>,
    /// As its `engine` wrote it, so it lacks whatever later releases have added.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Answer>")]
    answer: Option<&'a Value>,
    /// Only of a decision on a forecast. Its `query` is the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Forecast>")]
    saved_forecast: Option<&'a Value>,
}

impl Overview {
    /// What was chosen, without a forecast's offers and moves.
    pub fn offerings(&self) -> &str {
        self.forecast.as_ref().map_or(&self.name, |forecast| &forecast.names)
    }

    /// `1,200 sessions`, if it was made on a trace.
    pub fn frozen_usage(&self) -> Option<String> {
        self.frozen_sessions.map(|count| counted(count, "session"))
    }

    pub(crate) fn of(record: &Record, saved: &Answer, chosen: &Candidate) -> Self {
        Self {
            title: record.query["title"].as_str().map(str::to_owned),
            name: chosen.name.clone(),
            runtime: chosen.runtime.clone(),
            plan: chosen.plan.clone(),
            rank: chosen.rank,
            unproven: unproven(chosen),
            monthly: chosen.bill.range(),
            ..Self::of_envelope(record, record.private_terms_in(saved).into_iter())
        }
    }

    /// What does not come from the answer. `private` are the ids and names of the offerings whose terms it holds.
    pub(crate) fn of_envelope<'a>(
        record: &Record,
        private: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let (private_terms, names): (_, Vec<&str>) = private.map(|(id, name)| (id.to_owned(), name)).unzip();
        let notice = || {
            format!("This decision holds your private terms for {}. Share it with care.", list(&names, "and"))
        };
        Self {
            id: id_of(&record.digest),
            digest: record.digest.clone(),
            engine: record.engine.clone(),
            saved_at: record.saved_at,
            note: record.note.clone(),
            chosen: record.chosen.clone(),
            frozen_sessions: record.frozen_sessions(),
            private_terms,
            private_notice: (!names.is_empty()).then(notice),
            ..Self::default()
        }
    }
}

pub(crate) fn unproven(candidate: &Candidate) -> Vec<String> {
    let mut unproven = Vec::from_iter(candidate.unproven().map(|check| check.requirement.clone()));
    // Two percentiles of one limit are two checks of one requirement.
    unproven.dedup();
    unproven
}

impl Record {
    pub fn overview(&self) -> Result<Overview, Error> {
        if self.is_forecast() {
            return Ok(Overview::of_forecast(self, &self.read_forecast()?));
        }
        let saved = self.read_answer()?;
        Ok(Overview::of(self, &saved, self.chosen_in(&saved)?))
    }

    pub fn shown(&self, overview: Overview) -> Shown<'_> {
        let of_answer = |part| (!self.is_forecast()).then_some(part);
        let saved_forecast = self.is_forecast().then_some(&self.answer);
        Shown { overview, query: of_answer(&self.query), answer: of_answer(&self.answer), saved_forecast }
    }
}
