//! Claims, and the one rule that resolves them.

use std::sync::Arc;

use chrono::NaiveDate;
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Date, Dimension, Parts, Scope, Setting, Source, SourceKind, Value};

/// Equally strong claims made within this many days of each other are peers, not an update.
const PEER_DAYS: i64 = 30;

/// What some sources say about one fact.
#[derive(Clone, Debug)]
pub struct Claim {
    pub value: Value,
    pub sources: Vec<Arc<Source>>,
    pub scope: Scope,
    pub from: Option<NaiveDate>,
    pub until: Option<NaiveDate>,
    pub note: Option<String>,
    /// Why this claim beats those that the usual rule would prefer.
    pub overrules: Option<String>,
    /// Zero in an offering's file; otherwise the position of the overlay that made the claim, from one.
    pub layer: usize,
    pub line: Option<u32>,
}

/// Compared in order: being about an add-on, overlay, overruling, narrowness of scope, strength of source.
type Standing = (bool, usize, bool, usize, u8);

impl Claim {
    pub fn applies(&self, setting: Setting) -> bool {
        self.scope.covers(setting.parts) && self.held_on(setting.day)
    }

    pub fn held_on(&self, day: NaiveDate) -> bool {
        self.from.is_none_or(|from| from <= day) && self.until.is_none_or(|until| day <= until)
    }

    /// The date of the newest evidence for it.
    pub fn date(&self) -> Option<Date> {
        self.sources.iter().filter_map(|source| source.date).max()
    }

    pub fn is_from(&self, kind: SourceKind) -> bool {
        self.sources.iter().any(|source| source.kind == kind)
    }

    pub fn is_traceable(&self) -> bool {
        self.sources.iter().any(|source| source.is_traceable())
    }

    /// `None` for a claim that proves nothing.
    fn standing(&self) -> Option<Standing> {
        let strength = self.sources.iter().map(|source| source.strength()).max().unwrap_or(0);
        // A probe that passed ran on one account, so it does not lift what is said of particular plans.
        let narrowness = if self.is_from(SourceKind::OwnProbe) { 0 } else { self.scope.narrowness() };
        // An add-on is bought to change a fact, so a limit negotiated for the plan does not undo it.
        let is_of_add_on = self.scope.names(Dimension::AddOn);
        (strength > 0 || self.value == Value::Unknown).then_some((
            is_of_add_on,
            self.layer,
            self.overrules.is_some(),
            narrowness,
            strength,
        ))
    }

    fn recency(&self) -> Option<NaiveDate> {
        self.date().map(|date| date.day).max(self.from)
    }
}

/// Everything that has been claimed about one thing.
#[derive(Clone, Debug, Default)]
pub struct Fact {
    pub claims: Vec<Claim>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "FactState")]
#[serde(rename_all = "snake_case")]
pub enum State {
    Known,
    Disputed,
    Unknown,
}

impl Fact {
    /// Settles the fact: see "How claims resolve" in `docs/catalog.md`.
    pub fn resolve(&self, setting: Setting) -> Resolution<'_> {
        self.resolve_within(setting, None)
    }

    /// As [`Fact::resolve`], counting only the claims that name one of `named`.
    pub(crate) fn resolve_within(&self, setting: Setting, named: Option<Parts>) -> Resolution<'_> {
        let mut resolution = Resolution { claims: &self.claims, setting, named, best: None };
        resolution.best =
            resolution.applicable().filter_map(|claim| Some((claim.standing()?, claim.recency()))).max();
        resolution
    }
}

/// A fact as it stands for one configuration on one day. Resolving allocates nothing.
#[derive(Clone, Copy)]
pub struct Resolution<'a> {
    claims: &'a [Claim],
    setting: Setting,
    named: Option<Parts>,
    best: Option<(Standing, Option<NaiveDate>)>,
}

impl<'a> Resolution<'a> {
    /// Every claim about this configuration and day, winning or not.
    pub fn applicable(self) -> impl Iterator<Item = &'a Claim> {
        self.claims.iter().filter(move |claim| {
            claim.applies(self.setting) && self.named.is_none_or(|named| claim.scope.parts().overlaps(named))
        })
    }

    pub fn survives(self, claim: &Claim) -> bool {
        self.best.is_some_and(|(standing, newest)| {
            let outdated = claim
                .recency()
                .zip(newest)
                .is_some_and(|(own, newest)| (newest - own).num_days() > PEER_DAYS);
            claim.standing() == Some(standing) && !outdated
        })
    }

    /// The claims that win, in the order of the file. Empty when the fact is unknown.
    pub fn survivors(self) -> impl Iterator<Item = &'a Claim> {
        self.applicable().filter(move |claim| claim.value != Value::Unknown && self.survives(claim))
    }

    /// True if some claim wins, even one that only says that the fact is unknown.
    pub fn is_addressed(self) -> bool {
        self.best.is_some()
    }

    pub fn values(self) -> impl Iterator<Item = &'a Value> {
        self.survivors().map(|claim| &claim.value)
    }

    pub fn state(self) -> State {
        let mut values = self.values();
        match values.next() {
            None => State::Unknown,
            Some(first) if values.all(|value| value == first) => State::Known,
            Some(_) => State::Disputed,
        }
    }

    /// The value, if it is known and not disputed.
    pub fn known(self) -> Option<&'a Value> {
        let mut values = self.values();
        values.next().filter(|&first| values.all(|value| value == first))
    }

    /// Whether every surviving claim passes `test`, or every one fails it; `None` if neither.
    pub fn agree(self, test: impl Fn(&Value) -> bool) -> Option<bool> {
        let mut results = self.values().map(test);
        results.next().filter(|&first| results.all(|result| result == first))
    }

    pub fn is_yes(self) -> bool {
        self.agree(Value::is_yes) == Some(true)
    }

    pub fn is_no(self) -> bool {
        self.agree(Value::is_no) == Some(true)
    }

    /// The smallest amount among the survivors.
    pub fn least(self) -> Option<Decimal> {
        self.values().filter_map(Value::amount).min()
    }

    /// The largest amount among the survivors.
    pub fn most(self) -> Option<Decimal> {
        self.values().filter_map(Value::amount).max()
    }

    /// The outcome in words: `24 h`, `disputed: 10 GiB or 20 GiB`, `unknown`.
    pub fn describe(self) -> String {
        let mut values: Vec<&Value> = Vec::new();
        for value in self.values() {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        let words: Vec<String> = values.iter().map(ToString::to_string).collect();
        match words.len() {
            0 => "unknown".to_owned(),
            1 => words.concat(),
            _ => format!("disputed: {}", words.join(" or ")),
        }
    }

    /// The notes on the winning claims, a winning `unknown` included.
    pub fn notes(self) -> Vec<&'a str> {
        let winners = self.applicable().filter(|claim| self.survives(claim));
        let mut notes: Vec<&str> = winners.filter_map(|claim| claim.note.as_deref()).collect();
        notes.dedup();
        notes
    }
}
