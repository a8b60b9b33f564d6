//! The one rule that resolves claims: see "How claims resolve" in `docs/catalog.md`.

use std::sync::OnceLock;

use chrono::NaiveDate;
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Claim, Offering, Parts, Setting, Support, Value,
    cases::{Case, Cases},
    profile::Evidence,
};

/// Everything that has been claimed about one thing.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub struct Fact {
    rulings: Cases<Ruling>,
    claims: Vec<Claim>,
}

pub(crate) static UNCLAIMED: Fact = Fact { claims: Vec::new(), rulings: Cases::new() };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FactState")]
pub enum State {
    Known,
    Disputed,
    Unknown,
}

/// How a fact stands in one case. A query asks about thousands, so the usual questions are answered beforehand.
#[derive(Debug)]
struct Ruling {
    state: State,
    /// The value, if it is known and is a yes or no.
    support: Option<Support>,
    flags: u8,
    /// The position of the first survivor.
    first: u32,
    /// Meaningless without [`Flag::HasAmount`].
    least: Decimal,
    details: Box<Details>,
}

// Any larger, and the usual case would not fit one line of the processor's cache.
const _: () = assert!(size_of::<Ruling>() <= 32);

#[derive(Clone, Copy)]
enum Flag {
    IsAddressed = 1,
    IsYes = 2,
    IsNo = 4,
    HasAmount = 8,
    HasVeto = 16,
}

impl Ruling {
    #[inline]
    fn has(&self, flag: Flag) -> bool {
        self.flags & flag as u8 != 0
    }
}

/// Claims are given by position.
#[derive(Debug)]
#[repr(C, align(64))]
struct Details {
    words: OnceLock<Words>,
    evidence: OnceLock<Vec<Evidence>>,
    /// Each claim that applies, and whether it wins.
    judged: Vec<(usize, bool)>,
    survivors: Vec<usize>,
    veto: Option<usize>,
    most: Option<Decimal>,
}

#[derive(Debug)]
struct Words {
    /// The outcome, and then its remarks in brackets if it has any.
    text: String,
    outcome_ends: usize,
}

impl Fact {
    /// In the order of the file, then of the overlays.
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// The parts that it depends on: two configurations that have the same of these resolve it alike.
    #[inline]
    pub fn depends_on(&self) -> Parts {
        self.rulings.depends_on()
    }

    pub(crate) fn add(&mut self, claim: Claim) {
        let changes = [claim.from, claim.until.as_ref().and_then(NaiveDate::succ_opt)];
        self.rulings.distinguish(claim.scope.parts(), changes.into_iter().flatten());
        self.claims.push(claim);
    }

    /// Settles the fact for one configuration on one day.
    #[inline]
    pub fn resolve(&self, setting: Setting) -> Resolution<'_> {
        self.resolve_in(Case { setting, is_own_copy: false })
    }

    #[inline]
    pub(crate) fn resolve_in(&self, case: Case) -> Resolution<'_> {
        Resolution { fact: self, ruling: self.rulings.get(case, |case| self.rule(case)) }
    }

    #[cold]
    fn rule(&self, case: Case) -> Ruling {
        let applies = |claim: &Claim| {
            claim.applies(case.setting)
                && (!case.is_own_copy || claim.scope.parts().overlaps(Parts::SELF_HOSTED))
        };
        let applicable = self.claims.iter().enumerate().filter(|(_, claim)| applies(claim));
        let ranks: Vec<_> = applicable.map(|(index, claim)| (index, claim.rank())).collect();
        let best = ranks.iter().filter_map(|&(_, rank)| rank).max();
        let judged: Vec<(usize, bool)> = ranks
            .iter()
            .map(|&(index, rank)| (index, rank.zip(best).is_some_and(|(rank, best)| rank.is_peer_of(best))))
            .collect();
        let survives = |&(index, wins): &(usize, bool)| {
            (wins && self.claims[index].value != Value::Unknown).then_some(index)
        };
        let survivors: Vec<usize> = judged.iter().filter_map(survives).collect();

        let values = || survivors.iter().map(|&index| &self.claims[index].value);
        let state = match values().next() {
            None => State::Unknown,
            Some(first) if values().all(|value| value == first) => State::Known,
            Some(_) => State::Disputed,
        };
        let amounts =
            || values().take(if state == State::Known { 1 } else { usize::MAX }).filter_map(Value::amount);
        let applicable = || judged.iter().map(|&(index, _)| (index, &self.claims[index]));
        let lifts = |yes: &Claim, no: &Claim| {
            !yes.value.is_no()
                && ((yes.layer, yes.line) == (no.layer, no.line)
                    || (yes.layer > no.layer && yes.scope.parts().overlaps(no.scope.parts())))
        };
        let veto = applicable()
            .filter(|(_, claim)| best.is_some() && claim.value.is_no() && claim.is_traceable())
            .find(|(_, no)| !applicable().any(|(_, yes)| lifts(yes, no)))
            .map(|(index, _)| index);
        let (least, most) = (amounts().min(), amounts().max());
        let flags = [
            (Flag::IsAddressed, best.is_some()),
            (Flag::IsYes, state != State::Unknown && values().all(Value::is_yes)),
            (Flag::IsNo, state != State::Unknown && values().all(Value::is_no)),
            (Flag::HasAmount, least.is_some()),
            (Flag::HasVeto, veto.is_some()),
        ];
        let (words, evidence) = Default::default();
        Ruling {
            state,
            support: values().next().filter(|_| state == State::Known).and_then(Value::support),
            flags: flags.into_iter().filter(|&(_, holds)| holds).map(|(flag, _)| flag as u8).sum(),
            first: survivors.first().map_or(u32::MAX, |&index| index as u32),
            least: least.unwrap_or_default(),
            details: Box::new(Details { judged, survivors, veto, most, words, evidence }),
        }
    }
}

/// A fact as it stands for one configuration on one day.
#[derive(Clone, Copy)]
pub struct Resolution<'a> {
    fact: &'a Fact,
    ruling: &'a Ruling,
}

impl<'a> Resolution<'a> {
    /// Every claim about this configuration and day, winning or not.
    pub fn applicable(self) -> impl Iterator<Item = &'a Claim> + Clone {
        self.judged().map(|(claim, _)| claim)
    }

    /// Each applicable claim, and whether it wins.
    fn judged(self) -> impl Iterator<Item = (&'a Claim, bool)> + Clone {
        self.ruling.details.judged.iter().map(|&(index, wins)| (&self.fact.claims[index], wins))
    }

    /// True if this very claim applies and wins, even by saying that the fact is unknown.
    pub fn is_won_by(self, claim: &Claim) -> bool {
        self.judged().any(|(other, wins)| wins && std::ptr::eq(other, claim))
    }

    /// The claims that win, in the order of the file. Empty when the fact is unknown.
    #[inline]
    pub fn survivors(self) -> impl Iterator<Item = &'a Claim> {
        self.ruling.details.survivors.iter().map(|&index| &self.fact.claims[index])
    }

    /// The first survivor, which speaks for them all unless the fact is disputed.
    #[inline]
    pub fn first(self) -> Option<&'a Claim> {
        self.fact.claims.get(self.ruling.first as usize)
    }

    /// For a fact where each `no` stands alone: the first that neither its own `only on` nor an overlay lifts.
    #[inline]
    pub(crate) fn veto(self) -> Option<&'a Claim> {
        self.ruling.has(Flag::HasVeto).then(|| self.fact.claims.get(self.ruling.details.veto?))?
    }

    /// True if some claim wins, even one that only says that the fact is unknown.
    #[inline]
    pub fn is_addressed(self) -> bool {
        self.ruling.has(Flag::IsAddressed)
    }

    #[inline]
    pub fn values(self) -> impl Iterator<Item = &'a Value> {
        self.survivors().map(|claim| &claim.value)
    }

    #[inline]
    pub fn state(self) -> State {
        self.ruling.state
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

    /// Whether `test` holds of any survivor.
    #[inline]
    pub fn may_be(self, test: impl Fn(&Value) -> bool) -> bool {
        self.first().is_some_and(|claim| test(&claim.value))
            || (self.state() == State::Disputed && !self.rest_all(&|value| !test(value)))
    }

    #[cold]
    fn rest_all(self, test: &dyn Fn(&Value) -> bool) -> bool {
        self.values().skip(1).all(test)
    }

    #[inline]
    pub fn is_yes(self) -> bool {
        self.ruling.has(Flag::IsYes)
    }

    #[inline]
    pub fn is_no(self) -> bool {
        self.ruling.has(Flag::IsNo)
    }

    /// The smallest amount among the survivors.
    #[inline]
    pub fn least(self) -> Option<Decimal> {
        self.ruling.has(Flag::HasAmount).then_some(self.ruling.least)
    }

    /// The largest amount among the survivors.
    #[inline]
    pub fn most(self) -> Option<Decimal> {
        if self.state() == State::Disputed { self.ruling.details.most } else { self.least() }
    }

    /// What `test` says of a yes-or-no fact, as [`Resolution::agree`] would.
    #[inline]
    pub fn agree_on_support(self, test: impl Fn(Support) -> Option<bool>) -> Option<bool> {
        match self.state() {
            State::Disputed => self.agree(|value| value.support().and_then(&test))?,
            _ => test(self.ruling.support?),
        }
    }

    fn words(self) -> &'a Words {
        self.ruling.details.words.get_or_init(|| {
            let mut distinct: Vec<&Value> = Vec::new();
            for value in self.values() {
                if !distinct.contains(&value) {
                    distinct.push(value);
                }
            }
            let outcome = match distinct.iter().map(ToString::to_string).collect::<Vec<_>>().as_slice() {
                [] => "unknown".to_owned(),
                [only] => only.clone(),
                several => format!("disputed: {}", several.join(" or ")),
            };
            let notes = Some(self.notes().join("; ")).filter(|notes| !notes.is_empty());
            let remarks = notes.map(|notes| format!(" ({notes})")).unwrap_or_default();
            Words { outcome_ends: outcome.len(), text: outcome + &remarks }
        })
    }

    /// The outcome in words: `24 h`, `disputed: 10 GiB or 20 GiB`, `unknown`.
    pub fn describe(self) -> &'a str {
        self.describe_with_remarks().0
    }

    /// The same, and what may follow it: the [notes](Resolution::notes) in brackets after a space, or nothing.
    pub fn describe_with_remarks(self) -> (&'a str, &'a str) {
        let words = self.words();
        words.text.split_at(words.outcome_ends)
    }

    /// The notes on the winning claims, a winning `unknown` included.
    pub fn notes(self) -> Vec<&'a str> {
        let mut notes: Vec<&str> =
            self.judged().filter_map(|(claim, wins)| claim.note.as_deref().filter(|_| wins)).collect();
        notes.dedup();
        notes
    }

    /// Every applicable claim as it is cited, if there is one. `offering` is the one whose fact this is.
    pub fn evidence(self, offering: &Offering) -> Option<&'a Vec<Evidence>> {
        let cite =
            || Vec::from_iter(self.judged().map(|(claim, wins)| claim.evidence(wins, offering))).into();
        let Details { judged, evidence, .. } = &*self.ruling.details;
        (!judged.is_empty()).then(|| evidence.get_or_init(cite))
    }
}
