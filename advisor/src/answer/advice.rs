use chrono::NaiveDate;
use sanderling_catalog::units::Usd;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::query::ConcernKind;

/// What a reader who stops after the headline would wish they had been told.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Advice {
    /// The first-ranked offering, or the incumbent where the advice is to stay. `None` if nothing qualifies.
    pub offering: Option<String>,
    /// The sentences that follow the headline: why, and what counts against it.
    pub reasons: Vec<String>,
    /// The offerings that would rank ahead of it but for a concern, best first.
    pub passed_over: Vec<Rival>,
    /// Of those with its verdict, where that is another offering and is not among those passed over.
    pub cheapest: Option<Rival>,
    /// The same, by the time to start, or to resume if the query asks about that.
    pub fastest: Option<Rival>,
    /// An offering that is unproven, and costs less than half as much.
    pub unproven_rival: Option<Rival>,
    /// For CPU-heavy work with no job: the offering that would lead at published speeds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by_speed: Option<Rival>,
    /// What the query requires and prefers, as it was understood.
    pub requirements: Vec<String>,
    pub preferences: Vec<String>,
    /// What to settle before signing, gravest first.
    pub confirm: Vec<String>,
    /// Set once the catalog is old enough to matter.
    pub catalog_age: Option<String>,
    /// The claims behind this answer that `catalog verify` found changed. The first reasons tell of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changed: Vec<ChangedClaim>,
}

/// A claim that proves nothing, since its page shows another figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ChangedClaim {
    pub offering: String,
    /// A fact's key, or `meters.ID.TERM`.
    pub fact: String,
    /// The plans and other parts that it is about.
    pub on: Vec<String>,
    pub was: String,
    /// As the page prints it.
    pub now: String,
    pub url: String,
    pub seen_on: NaiveDate,
    pub text: String,
}

impl Advice {
    /// Every other offering that the opening speaks of.
    pub fn rivals(&self) -> impl Iterator<Item = &Rival> {
        let others = [&self.by_speed, &self.unproven_rival, &self.cheapest, &self.fastest];
        self.passed_over.iter().chain(others.into_iter().flatten())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rival {
    pub offering: String,
    /// What it would save a month over the advised offering; negative if it costs more. `None` if either has no total.
    #[serde(deserialize_with = "super::bill::signed_or_none")]
    pub saving: Option<Usd>,
    /// Only in `by_speed`: the job whose speeds would put it ahead, as `workload.job` takes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<String>,
    pub text: String,
}

/// Something serious enough to rank an offering after those with its verdict and no concern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Concern {
    pub kind: ConcernKind,
    pub text: String,
    pub sources: Vec<String>,
}

/// How long the last sandbox of a burst, or of a trace's busiest moment, waits under the limit on creations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StartQueue {
    pub least_seconds: f64,
    /// `None` if the limit is not known.
    pub most_seconds: Option<f64>,
    /// The time alone, as in `about 102 s`.
    pub time: String,
    pub text: String,
}
