//! The running total of one reading of a bill.

use std::{mem::replace, ops::RangeInclusive};

use rust_decimal::Decimal;
use sanderling_catalog::{Claim, Deployment, Key, Meter, Parts, Resolution, Term, units::Usd};

use super::{
    Charge, Fleet, Input, Item, Margin, Note, Rebate, Rentals, Tenant, Unpriced,
    reading::{Effect, Reading},
};
use crate::{demand::Demand, expand::Configuration, size::Size};

/// Each charge is rounded to this many decimals, half to even, so that the lines add up exactly.
const DECIMALS: u32 = 10;

pub(super) struct Tally<'s, 'a> {
    pub configuration: Configuration<'a>,
    pub demand: &'a Demand<'a>,
    /// One for each of the demand's groups that is billed, from the one at `first_group`.
    pub sizes: &'s [Size<'a>],
    pub first_group: usize,
    /// What the user's machines may be estimated from.
    pub rentals: Option<Rentals<'a>>,
    /// The other workloads on the same account.
    pub others: &'s [Tenant<'s, 'a>],
    pub rebate: Option<Rebate>,
    pub fleet: Option<Fleet<'a>>,
    pub margin: Margin,
    /// The vendor's charges that grow with the hosts, and not with the work.
    pub fees_on_hosts: Usd,
    /// Set once the meter that is being added has counted whole hosts.
    pub is_counting_hosts: bool,
    /// Bills the sessions as if each ended with its work.
    pub skips_idle: bool,
    /// Set while more use may cost less, so that no reading of a dispute can be assumed the cheapest.
    pub tries_every_value: bool,
    pub reading: Reading<'a>,
    pub sum: Usd,
    /// The metered charges at list rates; `None` once a used meter has no price.
    pub usage: Option<Usd>,
    /// The part of the metered charges that the monthly credit does not pay for.
    pub uncredited: Usd,
    /// The part of them that more use on the account could not lower: no tier prices it, and it is not rounded up.
    pub firm_use: Usd,
    /// How much has been drawn on each meter's allowance.
    pub drawn: Vec<(&'a Meter, Decimal)>,
    pub exceeds_allowance: bool,
    pub charges: Vec<Charge<'a>>,
    pub unpriced: Vec<Unpriced<'a>>,
    pub notes: Vec<Note<'a>>,
}

impl<'s, 'a> Tally<'s, 'a> {
    pub fn new(
        configuration: Configuration<'a>,
        demand: &'a Demand<'a>,
        sizes: &'s [Size<'a>],
        reading: Reading<'a>,
    ) -> Self {
        let (sum, exceeds_allowance, charges, unpriced, notes) = Default::default();
        let usage = Some(Usd::ZERO);
        Self {
            configuration,
            demand,
            sizes,
            first_group: 0,
            rentals: None,
            others: &[],
            rebate: None,
            firm_use: Usd::ZERO,
            fleet: None,
            margin: Margin::default(),
            fees_on_hosts: Usd::ZERO,
            is_counting_hosts: false,
            skips_idle: false,
            tries_every_value: false,
            reading,
            sum,
            usage,
            uncredited: Usd::ZERO,
            drawn: Vec::new(),
            exceeds_allowance,
            charges,
            unpriced,
            notes,
        }
    }

    /// Adds up the whole invoice.
    pub fn add_up(mut self) -> Self {
        match self.configuration.deployment {
            Deployment::SelfHosted => self.for_each_tenant(Self::add_self_hosting),
            Deployment::Managed | Deployment::Byoc => self.add_meters(),
        }
        self.add_plan();
        self.margin = self.margin_of_hosts();
        self
    }

    /// Does something on the configuration that sells some of a trace's sessions.
    pub fn as_sold_on<T>(&mut self, parts: Parts, act: impl FnOnce(&mut Self) -> T) -> T {
        let own = replace(&mut self.configuration.setting.parts, parts);
        let result = act(self);
        self.configuration.setting.parts = own;
        result
    }

    /// The positions of the account's workloads. Its own is the first.
    pub fn tenants(&self) -> RangeInclusive<usize> {
        0..=self.others.len()
    }

    /// Does something for one of the account's workloads. It must not be called from within another such call.
    pub fn as_tenant<T>(&mut self, position: usize, act: impl FnOnce(&mut Self) -> T) -> T {
        let Some(other) = position.checked_sub(1).map(|position| self.others[position]) else {
            return act(self);
        };
        let own = self.swap(other);
        let result = act(self);
        self.swap(own);
        result
    }

    fn swap(&mut self, tenant: Tenant<'s, 'a>) -> Tenant<'s, 'a> {
        Tenant {
            configuration: replace(&mut self.configuration, tenant.configuration),
            demand: replace(&mut self.demand, tenant.demand),
            sizes: replace(&mut self.sizes, tenant.sizes),
            rentals: replace(&mut self.rentals, tenant.rentals),
        }
    }

    pub fn for_each_tenant(&mut self, mut act: impl FnMut(&mut Self)) {
        self.tenants().for_each(|position| self.as_tenant(position, &mut act));
    }

    /// The claim that this reading takes. A dispute is noted.
    pub fn pick(&mut self, input: Input<'a>, fact: Resolution<'a>, effect: Effect) -> Option<&'a Claim> {
        let claim = self.reading.pick(&fact, if self.tries_every_value { Effect::Either } else { effect });
        // An unknown term is otherwise taken for none, which is safe only of one that lowers the bill.
        if claim.is_none()
            && !matches!(
                (input, effect),
                (Input::Term(_, Term::Price) | Input::TierPrice(..), _) | (_, Effect::Lowers)
            )
        {
            self.unpriced.extend(fact.changed().map(|changed| Unpriced::Changed(input, changed)));
        } else if fact.is_disputed() {
            self.notes.push(Note::Disputed(input, fact));
        }
        claim
    }

    /// The amount of one of the configuration's facts, and the claim that gives it.
    pub fn claimed_amount(&mut self, key: Key, effect: Effect) -> Option<(Decimal, &'a Claim)> {
        let claim = self.pick(Input::Fact(key), self.configuration.fact(key), effect)?;
        Some((claim.value.amount()?, claim))
    }

    pub fn amount(&mut self, key: Key, effect: Effect) -> Option<Decimal> {
        self.claimed_amount(key, effect).map(|(amount, _)| amount)
    }

    /// Adds `quantity` at `rate` for each `per`, and returns the amount.
    pub fn charge(
        &mut self,
        item: Item<'a>,
        quantity: Decimal,
        (rate, per): (Usd, Decimal),
        claim: Option<&'a Claim>,
    ) -> Usd {
        // Dividing last keeps the most digits, but the product of absurd inputs may not fit.
        let exact = quantity.checked_mul(rate.0).and_then(|product| product.checked_div(per));
        let amount =
            exact.unwrap_or_else(|| quantity.checked_div(per).unwrap_or(Decimal::MAX).saturating_mul(rate.0));
        let amount = Usd(amount.round_dp(DECIMALS));
        self.sum = self.sum + amount;
        self.charges.push(Charge { item, quantity, per, rate, amount, claim });
        amount
    }

    /// Adds a sum for the month, unless it is zero.
    pub fn charge_once(&mut self, item: Item<'a>, amount: Usd, claim: Option<&'a Claim>) {
        let rate = Usd(amount.0.abs().round_dp(DECIMALS));
        if rate != Usd::ZERO {
            let sign = if amount < Usd::ZERO { Decimal::NEGATIVE_ONE } else { Decimal::ONE };
            self.charge(item, sign, (rate, Decimal::ONE), claim);
        }
    }

    pub fn leave_usage_unpriced(&mut self, what: Unpriced<'a>) {
        self.usage = None;
        self.unpriced.push(what);
    }
}
