//! The running total. Words are written only when asked for, since most bills are computed just to be compared.

use std::cell::{Cell, RefCell};

use rust_decimal::Decimal;
use sanderling_catalog::{Claim, Key, Resolution, State, units::Usd};

use super::{Line, LineKind, Order};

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
    pub sum: Decimal,
    /// `None` once a used meter has no price.
    pub usage: Option<Decimal>,
    pub is_priced: bool,
    pub exceeds_allowance: bool,
}

impl Default for Totals {
    fn default() -> Self {
        Self { sum: Decimal::ZERO, usage: Some(Decimal::ZERO), is_priced: true, exceeds_allowance: false }
    }
}

pub(super) struct Tally<'a> {
    pub order: Order<'a>,
    reading: Reading,
    pub words: Words,
    met_a_dispute: Cell<bool>,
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
        let (met_a_dispute, lines, unpriced, notes) = Default::default();
        Self { order, reading, words, met_a_dispute, totals, lines, unpriced, notes }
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
        self.note(|| {
            let why = fact.notes().first().map(|note| text!(" ({note})")).unwrap_or_default();
            text!("{} is {}{why}.", label(), fact.describe())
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
    #[inline(never)]
    pub fn fact(&self, key: Key, effect: Effect) -> Option<(Decimal, &'a Claim)> {
        let claim = self.pick(self.order.configuration.fact(key), effect, || text!("The {}", key.label()))?;
        Some((claim.value.amount()?, claim))
    }

    pub fn amount(&self, key: Key, effect: Effect) -> Option<Decimal> {
        self.fact(key, effect).map(|(amount, _)| amount)
    }

    /// Adds `quantity` at `rate`, and returns the amount.
    pub fn charge(
        &mut self,
        kind: LineKind,
        quantity: Decimal,
        rate: Decimal,
        words: impl Fn() -> Wording<'a>,
    ) -> Decimal {
        self.add_line(kind, quantity, rate, &words)
    }

    fn add_line(
        &mut self,
        kind: LineKind,
        quantity: Decimal,
        rate: Decimal,
        words: &dyn Fn() -> Wording<'a>,
    ) -> Decimal {
        let amount = quantity.saturating_mul(rate).round_dp(10);
        self.totals.sum = self.totals.sum.saturating_add(amount);
        if self.words == Words::All {
            let Wording { label, unit, claim, note } = words();
            let offering = self.order.configuration.offering;
            let sources = claim
                .into_iter()
                .flat_map(|claim| &claim.sources)
                .map(|source| offering.cite(source))
                .collect();
            let note = note.or_else(|| claim.and_then(|claim| claim.note.clone()));
            let (quantity, rate) = (quantity.round_dp(12).normalize(), Usd(rate.normalize()));
            self.lines.push(Line {
                kind,
                label,
                quantity,
                unit,
                rate,
                amount: Usd(amount.normalize()),
                note,
                sources,
            });
        }
        amount
    }

    /// Adds a sum for the month, unless it is zero.
    pub fn charge_once(&mut self, kind: LineKind, amount: Decimal, words: impl Fn() -> Wording<'a>) {
        if !amount.is_zero() {
            let sign = if amount.is_sign_negative() { Decimal::NEGATIVE_ONE } else { Decimal::ONE };
            self.charge(kind, sign, amount.abs(), words);
        }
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
        let cents = Usd(self.totals.sum).to_cents().0;
        if self.words == Words::All {
            let words = || Wording::monthly("Rounding to the cent", None);
            self.charge_once(LineKind::Rounding, cents - self.totals.sum, words);
        }
        self.totals.sum = cents;
    }
}
