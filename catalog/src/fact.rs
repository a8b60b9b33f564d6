//! The one rule that resolves claims: see "How claims resolve" in `docs/catalog.md`.
//!
//! A query resolves thousands of facts, so what does not depend on the configuration is worked out on loading.

use chrono::NaiveDate;
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Claim, Offering, Parts, Setting, Shared, Value, claim::Rank, profile::Evidence};

/// Everything that has been claimed about one thing.
#[derive(Clone, Debug)]
pub struct Fact {
    claims: Vec<Claim>,
    /// One for each claim.
    entries: Vec<Entry>,
    /// The positions of the claims that prove something.
    best_first: Vec<u32>,
    /// Every part that some claim names.
    named: Parts,
    /// The outcome, if it is the same for every configuration and day.
    constant: Option<Winners>,
}

/// All that resolving needs of most claims, kept small and together.
#[derive(Clone, Copy, Debug)]
struct Entry {
    named: Parts,
    /// It has dates, or names several kinds of part, so having one of `named` is not enough.
    has_more_conditions: bool,
    says_unknown: bool,
    /// Some claim of the same standing could apply together with it.
    may_have_peers: bool,
    rank: Option<Rank>,
}

/// Claims are given by position.
#[derive(Clone, Copy, Debug)]
struct Winners {
    best: Option<u32>,
    /// The survivors lie among the claims in `first..end`.
    first: u32,
    end: u32,
    has_losers_between: bool,
    state: State,
}

impl Winners {
    const NONE: Self =
        Self { best: None, first: 0, end: 0, has_losers_between: false, state: State::Unknown };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FactState")]
pub enum State {
    Known,
    Disputed,
    Unknown,
}

impl Default for Fact {
    fn default() -> Self {
        Self::UNCLAIMED.clone()
    }
}

impl Fact {
    pub(crate) const UNCLAIMED: &Self = &Self {
        claims: Vec::new(),
        entries: Vec::new(),
        best_first: Vec::new(),
        named: Parts::NONE,
        constant: Some(Winners::NONE),
    };

    /// In the order of the file, then of the overlays.
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// The parts that it depends on: two configurations that have the same of these resolve it alike.
    #[inline]
    pub fn depends_on(&self) -> Parts {
        self.named
    }

    pub(crate) fn add(&mut self, claim: Claim) {
        let mut entry = Entry {
            named: claim.scope.parts(),
            has_more_conditions: claim.scope.narrowness() > 1 || claim.from.or(claim.until).is_some(),
            says_unknown: claim.value == Value::Unknown,
            may_have_peers: false,
            rank: claim.rank(),
        };
        if let Some(rank) = entry.rank {
            for (other, its) in self.claims.iter().zip(&mut self.entries) {
                if its.rank.is_some_and(|its| its.has_standing_of(rank))
                    && other.scope.can_hold_with(&claim.scope)
                {
                    (its.may_have_peers, entry.may_have_peers) = (true, true);
                }
            }
            let place =
                self.best_first.partition_point(|&index| self.entries[index as usize].rank >= entry.rank);
            self.best_first.insert(place, self.claims.len() as u32);
        }
        let was_constant = self.constant.take().is_some();
        self.claims.push(claim);
        self.entries.push(entry);
        self.named |= entry.named;
        if was_constant && entry.named == Parts::NONE && !entry.has_more_conditions {
            self.constant = Some(self.resolve(Setting { parts: Parts::NONE, day: NaiveDate::MIN }).winners);
        }
    }

    /// Settles the fact for one configuration on one day.
    #[inline]
    pub fn resolve(&self, setting: Setting) -> Resolution<'_> {
        self.resolve_for(setting, false)
    }

    /// With `is_own_copy`, only the claims about self-hosting count.
    #[inline]
    pub(crate) fn resolve_for(&self, setting: Setting, is_own_copy: bool) -> Resolution<'_> {
        let winners = match self.constant {
            Some(_) if is_own_copy => Winners::NONE,
            Some(winners) => winners,
            None => self.winners(setting, is_own_copy),
        };
        Resolution { fact: self, setting, is_own_copy, winners }
    }

    /// The positions of the claims about this configuration and day.
    #[inline]
    fn applying(&self, setting: Setting, is_own_copy: bool) -> impl Iterator<Item = usize> + Clone {
        (0..self.entries.len()).filter(move |&index| self.applies(index, setting, is_own_copy))
    }

    #[inline(always)]
    fn applies(&self, index: usize, setting: Setting, is_own_copy: bool) -> bool {
        let entry = &self.entries[index];
        (entry.named.overlaps(setting.parts) || entry.named == Parts::NONE)
            && (!is_own_copy || entry.named.overlaps(Parts::SELF_HOSTED))
            && (!entry.has_more_conditions || self.claims[index].applies(setting))
    }

    pub(crate) fn claims_about(&self, setting: Setting) -> impl Iterator<Item = &Claim> + Clone {
        self.applying(setting, false).map(|index| &self.claims[index])
    }

    #[inline(never)]
    fn winners(&self, setting: Setting, is_own_copy: bool) -> Winners {
        let mut applying = self
            .best_first
            .iter()
            .map(|&index| index as usize)
            .filter(|&index| self.applies(index, setting, is_own_copy));
        let Some(best) = applying.next() else { return Winners::NONE };
        let mut winners = Winners { best: Some(best as u32), ..Winners::NONE };
        let (mut first, mut last) = (best, best);
        if self.entries[best].may_have_peers {
            for peer in applying.filter(|&index| self.wins(index, winners.best)) {
                (first, last) = (first.min(peer), last.max(peer));
            }
        }
        if first == last && !self.entries[best].says_unknown {
            return Winners { first: first as u32, end: first as u32 + 1, state: State::Known, ..winners };
        }
        for index in first..last + 1 {
            if !self.applies(index, setting, is_own_copy) || !self.survives(index, winners.best) {
                continue;
            }
            if winners.state == State::Unknown {
                (winners.first, winners.state) = (index as u32, State::Known);
            } else {
                winners.has_losers_between |= winners.end < index as u32;
                if self.claims[index].value != self.claims[winners.first as usize].value {
                    winners.state = State::Disputed;
                }
            }
            winners.end = index as u32 + 1;
        }
        winners
    }

    fn wins(&self, index: usize, best: Option<u32>) -> bool {
        let best = best.and_then(|best| self.entries[best as usize].rank);
        self.entries[index].rank.zip(best).is_some_and(|(rank, best)| rank.is_peer_of(best))
    }

    fn survives(&self, index: usize, best: Option<u32>) -> bool {
        !self.entries[index].says_unknown && self.wins(index, best)
    }
}

/// A fact as it stands for one configuration on one day. Resolving allocates nothing.
#[derive(Clone, Copy)]
pub struct Resolution<'a> {
    fact: &'a Fact,
    setting: Setting,
    is_own_copy: bool,
    winners: Winners,
}

impl<'a> Resolution<'a> {
    /// Every claim about this configuration and day, winning or not.
    pub fn applicable(self) -> impl Iterator<Item = &'a Claim> {
        self.judged().map(|(claim, _)| claim)
    }

    /// Each applicable claim, and whether it wins.
    fn judged(self) -> impl Iterator<Item = (&'a Claim, bool)> {
        let Self { fact, setting, is_own_copy, winners } = self;
        fact.applying(setting, is_own_copy)
            .map(move |index| (&fact.claims[index], fact.wins(index, winners.best)))
    }

    /// True if this very claim applies and wins, even by saying that the fact is unknown.
    pub fn is_won_by(self, claim: &Claim) -> bool {
        self.judged().any(|(other, wins)| wins && std::ptr::eq(other, claim))
    }

    /// The claims that win, in the order of the file. Empty when the fact is unknown.
    #[inline]
    pub fn survivors(self) -> impl Iterator<Item = &'a Claim> {
        let Self { fact, setting, is_own_copy, winners } = self;
        let survives = move |&index: &usize| {
            !winners.has_losers_between
                || (fact.survives(index, winners.best) && fact.applies(index, setting, is_own_copy))
        };
        (winners.first as usize..winners.end as usize).filter(survives).map(|index| &fact.claims[index])
    }

    /// The first survivor, which speaks for them all unless the fact is disputed.
    #[inline]
    pub fn first(self) -> Option<&'a Claim> {
        (self.winners.state != State::Unknown).then(|| &self.fact.claims[self.winners.first as usize])
    }

    /// True if some claim wins, even one that only says that the fact is unknown.
    #[inline]
    pub fn is_addressed(self) -> bool {
        self.winners.best.is_some()
    }

    #[inline]
    pub fn values(self) -> impl Iterator<Item = &'a Value> {
        self.survivors().map(|claim| &claim.value)
    }

    #[inline]
    pub fn state(self) -> State {
        self.winners.state
    }

    /// The value, if it is known and not disputed.
    #[inline]
    pub fn known(self) -> Option<&'a Value> {
        self.first().filter(|_| self.state() == State::Known).map(|claim| &claim.value)
    }

    /// What `test` says of the survivors, if it says the same of each.
    #[inline]
    pub fn agree<T: PartialEq>(self, test: impl Fn(&Value) -> T) -> Option<T> {
        let first = test(&self.first()?.value);
        (self.state() == State::Known || self.rest_all(&|value| test(value) == first)).then_some(first)
    }

    #[cold]
    fn rest_all(self, test: &dyn Fn(&Value) -> bool) -> bool {
        self.values().skip(1).all(test)
    }

    #[inline]
    pub fn is_yes(self) -> bool {
        self.agree(Value::is_yes) == Some(true)
    }

    #[inline]
    pub fn is_no(self) -> bool {
        self.agree(Value::is_no) == Some(true)
    }

    /// The smallest amount among the survivors.
    pub fn least(self) -> Option<Decimal> {
        match self.state() {
            State::Disputed => self.amounts().min(),
            _ => self.first()?.value.amount(),
        }
    }

    /// The largest amount among the survivors.
    pub fn most(self) -> Option<Decimal> {
        match self.state() {
            State::Disputed => self.amounts().max(),
            _ => self.first()?.value.amount(),
        }
    }

    fn amounts(self) -> impl Iterator<Item = Decimal> {
        self.values().filter_map(Value::amount)
    }

    /// The outcome in words: `24 h`, `disputed: 10 GiB or 20 GiB`, `unknown`.
    pub fn describe(self) -> String {
        if self.state() != State::Disputed {
            return self.first().map_or("unknown", Claim::value_in_words).to_owned();
        }
        let mut distinct: Vec<&Claim> = Vec::new();
        for claim in self.survivors() {
            if distinct.iter().all(|other| other.value != claim.value) {
                distinct.push(claim);
            }
        }
        let words: Vec<&str> = distinct.into_iter().map(Claim::value_in_words).collect();
        format!("disputed: {}", words.join(" or "))
    }

    /// The notes on the winning claims, a winning `unknown` included.
    pub fn notes(self) -> Vec<&'a str> {
        let mut notes: Vec<&str> =
            self.judged().filter_map(|(claim, wins)| claim.note.as_deref().filter(|_| wins)).collect();
        notes.dedup();
        notes
    }

    /// Every applicable claim as it is cited. `offering` is the one whose fact this is.
    pub fn evidence(self, offering: &Offering) -> Vec<Shared<Evidence>> {
        self.judged().map(|(claim, wins)| claim.evidence(wins, offering)).collect()
    }
}
