//! The running total. Words are written only when asked for, since most bills are computed just to be compared.

use std::cell::{Cell, OnceCell, RefCell};

use rust_decimal::Decimal;
use sanderling_catalog::{Claim, Key, Resolution, State, units::Usd};

use super::{Amount, Line, LineKind, Order};

const USUAL_MOST_LINES: usize = 6;

/// Which of several disputed values to take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    First,
    Low,
    High,
}

/// How much of a bill is put in words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Words {
    None,
    /// The notes, and what is unpriced.
    Remarks,
    All,
}

/// What a larger value of an input does to the bill.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Raises,
    Lowers,
}

#[derive(Clone, Copy)]
pub(super) struct Totals {
    pub sum: Amount,
    /// `None` once a used meter has no price.
    pub usage: Option<Amount>,
    pub is_priced: bool,
    pub exceeds_allowance: bool,
}

impl Default for Totals {
    fn default() -> Self {
        Self { sum: Amount::ZERO, usage: Some(Amount::ZERO), is_priced: true, exceeds_allowance: false }
    }
}

pub(super) struct Tally<'a> {
    pub order: Order<'a>,
    reading: Reading,
    pub words: Words,
    met_a_dispute: Cell<bool>,
    /// The time billed for the first group, by meters with no rules of their own about it.
    pub usual_running: OnceCell<Decimal>,
    pub totals: Totals,
    pub lines: Vec<Line>,
    pub unpriced: Vec<String>,
    pub notes: RefCell<Vec<String>>,
}

pub(super) fn add_once(texts: &mut Vec<String>, text: String) {
    if !texts.contains(&text) {
        texts.push(text);
    }
}

/// The words of a line.
pub(super) struct Wording<'a> {
    pub label: String,
    pub unit: String,
    pub claim: Option<&'a Claim>,
    pub note: Option<String>,
}

impl<'a> Wording<'a> {
    pub fn monthly(label: impl Into<String>, claim: Option<&'a Claim>) -> Self {
        Self { label: label.into(), unit: "month".to_owned(), claim, note: None }
    }
}

impl<'a> Tally<'a> {
    pub fn new(order: Order<'a>, reading: Reading, words: Words, totals: Totals) -> Self {
        let (met_a_dispute, usual_running, lines, unpriced, notes) = Default::default();
        Self { order, reading, words, met_a_dispute, usual_running, totals, lines, unpriced, notes }
    }

    pub fn met_a_dispute(&self) -> bool {
        self.met_a_dispute.get()
    }

    /// The claim that this reading takes. `label` names the input in the note about a dispute.
    #[inline]
    pub fn pick(
        &self,
        fact: Resolution<'a>,
        effect: Effect,
        label: impl Fn() -> String,
    ) -> Option<&'a Claim> {
        if fact.state() == State::Disputed { self.pick_among(fact, effect, &label) } else { fact.first() }
    }

    #[cold]
    fn pick_among(
        &self,
        fact: Resolution<'a>,
        effect: Effect,
        label: &dyn Fn() -> String,
    ) -> Option<&'a Claim> {
        self.met_a_dispute.set(true);
        self.note(|| match fact.notes().first() {
            Some(why) => joined![label(), " is ", fact.describe(), " (", why, ")."],
            None => joined![label(), " is ", fact.describe(), "."],
        });
        let amount = |claim: &&Claim| claim.value.amount();
        match (self.reading, effect) {
            (Reading::First, _) => fact.first(),
            (Reading::Low, Effect::Raises) | (Reading::High, Effect::Lowers) => {
                fact.survivors().min_by_key(amount)
            }
            _ => fact.survivors().max_by_key(amount),
        }
    }

    /// A fact of the configuration and its amount.
    #[inline]
    pub fn fact(&self, key: Key, effect: Effect) -> Option<(Decimal, &'a Claim)> {
        self.order.configuration.offering.has(key).then(|| self.claimed_fact(key, effect))?
    }

    #[inline(never)]
    fn claimed_fact(&self, key: Key, effect: Effect) -> Option<(Decimal, &'a Claim)> {
        self.pick_amount(self.order.configuration.fact(key), effect, || joined!["The ", key.label()])
    }

    /// As [`Tally::pick`], with the claim's amount.
    #[inline]
    pub fn pick_amount(
        &self,
        fact: Resolution<'a>,
        effect: Effect,
        label: impl Fn() -> String,
    ) -> Option<(Decimal, &'a Claim)> {
        if fact.state() == State::Disputed {
            let claim = self.pick_among(fact, effect, &label)?;
            return Some((claim.value.amount()?, claim));
        }
        fact.least().zip(fact.first())
    }

    #[inline]
    pub fn amount(&self, key: Key, effect: Effect) -> Option<Decimal> {
        self.fact(key, effect).map(|(amount, _)| amount)
    }

    /// Adds `quantity` at `rate` for each `per`, and returns the amount.
    #[inline]
    pub fn charge(
        &mut self,
        kind: LineKind,
        quantity: Decimal,
        (rate, per): (Decimal, Decimal),
        words: impl Fn() -> Wording<'a>,
    ) -> Amount {
        let amount = Amount::of(quantity, rate, per);
        self.totals.sum += amount;
        if self.words == Words::All {
            let quantity = quantity.checked_div(per).unwrap_or(Decimal::MAX).round_dp(12).normalize();
            self.add_line(kind, quantity, Usd(rate.normalize()), amount, &words);
        }
        amount
    }

    /// Adds a sum for the month, unless it is zero.
    #[inline]
    pub fn charge_once(&mut self, kind: LineKind, amount: Amount, words: impl Fn() -> Wording<'a>) {
        self.totals.sum += amount;
        if self.words == Words::All && amount != Amount::ZERO {
            let sign = if amount < Amount::ZERO { Decimal::NEGATIVE_ONE } else { Decimal::ONE };
            self.add_line(kind, sign, amount.max(-amount).dollars(), amount, &words);
        }
    }

    #[inline(never)]
    fn add_line(
        &mut self,
        kind: LineKind,
        quantity: Decimal,
        rate: Usd,
        amount: Amount,
        words: &dyn Fn() -> Wording<'a>,
    ) {
        let Wording { label, unit, claim, note } = words();
        let offering = self.order.configuration.offering;
        self.lines.reserve(USUAL_MOST_LINES.saturating_sub(self.lines.len()));
        self.lines.push(Line {
            kind,
            label,
            quantity,
            unit,
            rate,
            amount: amount.dollars(),
            note: note.or_else(|| claim?.note.clone()),
            sources: claim
                .map_or(&[][..], |claim| &claim.sources)
                .iter()
                .map(|source| offering.cite(source))
                .collect(),
        });
    }

    pub fn leave_unpriced(&mut self, what: impl FnOnce() -> String) {
        self.totals.is_priced = false;
        if self.words != Words::None {
            add_once(&mut self.unpriced, what());
        }
    }

    pub fn note(&self, text: impl FnOnce() -> String) {
        if self.words != Words::None {
            let text = text();
            add_once(&mut self.notes.borrow_mut(), text);
        }
    }

    pub fn round(&mut self) {
        // An invoice is rounded anyway, so only the line is missed.
        if self.words != Words::All {
            return;
        }
        let rest = self.totals.sum.to_cents() - self.totals.sum;
        self.charge_once(LineKind::Rounding, rest, || Wording::monthly("Rounding to the cent", None));
    }
}
