//! What some sources say about one fact, and how much that counts for.

use std::{num::NonZeroU32, sync::Arc};

use chrono::{Datelike, NaiveDate};

use crate::{Date, Dimension, Offering, Scope, Setting, Source, SourceKind, Value, profile::Evidence};

/// Equally strong claims made within this many days of each other are peers, not an update.
const PEER_DAYS: u32 = 30;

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

/// Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// The tests in [`Claim::rank`], a byte each.
    standing: u64,
    /// The number of the newest day that the claim speaks of.
    recency: Option<NonZeroU32>,
}

impl Rank {
    /// True if a claim of this rank wins alongside the best one.
    pub fn is_peer_of(self, best: Self) -> bool {
        let is_outdated =
            self.recency.zip(best.recency).is_some_and(|(own, newest)| own.get() + PEER_DAYS < newest.get());
        self.standing == best.standing && !is_outdated
    }
}

impl Claim {
    #[inline]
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
    pub(crate) fn rank(&self) -> Option<Rank> {
        let strength = self.sources.iter().map(|source| source.strength()).max().unwrap_or(0);
        // A probe that passed ran on one account, so it does not lift what is said of particular plans.
        let narrowness = if self.is_from(SourceKind::OwnProbe) { 0 } else { self.scope.narrowness() };
        // An add-on is bought to change a fact, so a limit negotiated for the plan does not undo it.
        let is_of_add_on = self.scope.names(Dimension::AddOn);
        let [.., high, low] = self.layer.to_be_bytes();
        let tests =
            [0, 0, is_of_add_on.into(), high, low, self.overrules.is_some().into(), narrowness, strength];
        let newest = self.date().map(|date| date.day).max(self.from);
        let recency = newest.and_then(|day| NonZeroU32::new(day.num_days_from_ce().try_into().ok()?));
        (strength > 0 || self.value == Value::Unknown)
            .then_some(Rank { standing: u64::from_be_bytes(tests), recency })
    }

    /// The claim as it is cited. `offering` is the one that it is about.
    pub(crate) fn evidence(&self, holds: bool, offering: &Offering) -> Evidence {
        Evidence {
            value: self.value.to_string(),
            holds,
            sources: self.sources.iter().map(|source| offering.cite(source)).collect(),
            from: self.from,
            until: self.until,
            note: self.note.clone(),
            overrules: self.overrules.clone(),
        }
    }
}
