//! The part of an answer that a decision rests on, read from JSON so that it outlives the advisor's types.

use sanderling_catalog::units::Usd;
use serde::Deserialize;
use serde_json::Value;

use crate::failure::{Failure, Result};

#[derive(Deserialize)]
pub struct Gist {
    pub headline: String,
    /// Best first.
    pub ranked: Vec<Entry>,
    pub excluded: Vec<Entry>,
}

#[derive(Deserialize)]
pub struct Entry {
    pub offering: String,
    pub name: String,
    pub runtime: Option<String>,
    pub plan: Option<String>,
    pub checks: Vec<Check>,
    /// `None` for an offering that is excluded.
    pub bill: Option<Cost>,
    #[serde(default)]
    pub tied_with: Vec<String>,
}

#[derive(Deserialize)]
pub struct Check {
    pub requirement: String,
    pub status: String,
    pub asked: String,
    pub offered: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct Cost {
    pub low: Usd,
    pub high: Option<Usd>,
}

impl Gist {
    pub fn of(answer: &Value) -> Result<Self> {
        Self::deserialize(answer).map_err(|cause| Failure::bad_input(format!("answer: {cause}")))
    }

    /// From zero; `None` for an offering that is not ranked.
    pub fn place(&self, offering: &str) -> Option<usize> {
        self.ranked.iter().position(|entry| entry.offering == offering)
    }

    /// Whether both rank the same offerings in one order, with the same monthly costs and checks, however worded.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let agree = |(one, other): (&Entry, &Entry)| {
            let is_alike =
                |check: &Check| one.status_of(&check.requirement) == other.status_of(&check.requirement);
            one.offering == other.offering
                && one.bill == other.bill
                && one.checks.iter().chain(&other.checks).all(is_alike)
        };
        self.ranked.len() == other.ranked.len() && self.ranked.iter().zip(&other.ranked).all(agree)
    }

    pub fn entry(&self, offering: &str) -> Option<&Entry> {
        self.ranked.iter().chain(&self.excluded).find(|entry| entry.offering == offering)
    }
}

impl Entry {
    /// The checks that an excluded offering is out for.
    pub fn reasons(&self) -> Vec<String> {
        let worst =
            if self.checks.iter().any(|check| check.status == "failed") { "failed" } else { "unproven" };
        self.checks.iter().filter(|check| check.status == worst).map(Check::describe).collect()
    }

    /// A check that nobody asked for is recorded only when it is not met.
    pub fn status_of(&self, requirement: &str) -> &str {
        self.checks.iter().find(|check| check.requirement == requirement).map_or("met", |check| &check.status)
    }

    pub fn monthly(&self) -> String {
        self.bill.map_or_else(|| "unpriced".to_owned(), Cost::describe)
    }
}

impl Check {
    pub fn describe(&self) -> String {
        format!("{}: {}", self.asked, self.offered)
    }
}

impl Cost {
    pub fn describe(self) -> String {
        match self.high {
            Some(high) if high == self.low => high.pretty(),
            Some(high) => format!("{} to {}", self.low.pretty(), high.pretty()),
            None if self.low.0.is_zero() => "unpriced".to_owned(),
            None => format!("at least {}", self.low.pretty()),
        }
    }
}
