//! Our bill, in the terms in which an invoice states it.

use rust_decimal::Decimal;
use sanderling_catalog::{Claim, Dimension, Key, Meter, Parts, Quantity, Term, Value, units::Usd};

use super::kinds::Resource;
use crate::{
    answer::DayAmount,
    bill::{Charge, Item},
    evaluate::Evaluation,
    expand::Configuration,
};

#[derive(Clone, Copy)]
pub(super) struct Ours<'e> {
    pub evaluation: &'e Evaluation<'e>,
    pub days: &'e [DayAmount],
    /// What is left of a list rate after the user's discount.
    pub share_paid: Decimal,
    /// A bill's lines are net of allowances, and those of a report of usage are not.
    deducts_allowances: bool,
}

/// Our use of one meter at one price.
#[derive(Clone)]
pub(super) struct Priced<'e> {
    pub meter: &'e Meter,
    pub unit: Quantity,
    /// Base units in a `unit`.
    pub per: Decimal,
    /// With the region's `factor`, and before any discount.
    pub rate: Usd,
    pub factor: Decimal,
    /// In `unit`s.
    pub quantity: Decimal,
    /// The claims that give the price, each with the parts that are known to have been used at it.
    pub claims: Vec<(&'e Claim, Parts)>,
}

impl<'e> Ours<'e> {
    pub fn new(evaluation: &'e Evaluation<'e>, days: &'e [DayAmount], deducts_allowances: bool) -> Self {
        let discount = evaluation.cost.charges.iter().find(|charge| matches!(charge.item, Item::Discount));
        let discount = discount.and_then(|charge| charge.claim?.value.amount()).unwrap_or_default();
        Self { evaluation, days, share_paid: Decimal::ONE - discount, deducts_allowances }
    }

    pub fn at_list_rates(self) -> Self {
        Self { share_paid: Decimal::ONE, ..self }
    }

    pub fn configuration(&self) -> Configuration<'e> {
        self.evaluation.configuration
    }

    pub fn sum_of(&self, is_wanted: impl Fn(Item<'_>) -> bool) -> Usd {
        let charges = self.evaluation.cost.charges.iter();
        Usd::sum(charges.filter(|charge| is_wanted(charge.item)).map(|charge| charge.amount))
    }

    /// The charges for use, each with its meter.
    pub fn metered(&self) -> impl Iterator<Item = (&'e Meter, &'e Charge<'e>)> + use<'e> {
        let deducts_allowances = self.deducts_allowances;
        self.evaluation.cost.charges.iter().filter_map(move |charge| match charge.item {
            Item::Usage(metered) => Some((metered.meter, charge)),
            Item::Free(meter, _) => Some((meter, charge)),
            Item::Allowance(metered) | Item::RoundUp(metered) if deducts_allowances => {
                Some((metered.meter, charge))
            }
            _ => None,
        })
    }

    /// What the use of these meters costs.
    pub fn amount(&self, is_wanted: impl Fn(&Meter) -> bool) -> Usd {
        let charges = self.metered().filter(|(meter, _)| is_wanted(meter));
        Usd::sum(charges.map(|(_, charge)| charge.amount)).times(self.share_paid)
    }

    pub fn amount_of(&self, resource: Resource) -> Usd {
        self.amount(|meter| Resource::of(meter) == resource)
    }

    /// Whether an allowance, or rounding up, keeps the cost of these meters from being quantity times rate.
    pub fn is_adjusted(&self, is_wanted: impl Fn(&Meter) -> bool) -> bool {
        self.metered().any(|(meter, charge)| {
            is_wanted(meter) && matches!(charge.item, Item::Allowance(_) | Item::RoundUp(_))
        })
    }

    /// The use of these meters at each price. Free use counts only where there is no other.
    pub fn prices(&self, is_wanted: impl Fn(&Meter) -> bool) -> Vec<Priced<'e>> {
        let mut prices: Vec<Priced<'e>> = Vec::new();
        for priced in
            self.metered().filter(|(meter, _)| is_wanted(meter)).filter_map(|(_, charge)| priced(charge))
        {
            let is_same = |other: &&mut Priced<'e>| {
                std::ptr::eq(other.meter, priced.meter)
                    && (other.rate, other.per, other.factor) == (priced.rate, priced.per, priced.factor)
            };
            match prices.iter_mut().find(is_same) {
                Some(same) => {
                    same.quantity = same.quantity.saturating_add(priced.quantity);
                    same.claims.extend(priced.claims);
                }
                None => prices.push(priced),
            }
        }
        if prices.iter().any(|priced| priced.rate != Usd::ZERO) {
            prices.retain(|priced| priced.rate != Usd::ZERO || !priced.meter.tiers.is_empty());
        }
        prices
    }

    /// What the catalog may charge for one of this price's units on those parts.
    pub fn rates_on(&self, priced: &Priced<'_>, parts: Parts) -> Vec<Usd> {
        let own = priced.claims.first().map_or(Parts::NONE, |&(_, own)| own);
        let configuration = replacing(replacing(self.configuration(), own), parts);
        let factor = if priced.meter.regional { configuration.fact(Key::PriceFactor).least() } else { None };
        let in_our_unit = |value: &Value| match value {
            Value::Rate(rate) if rate.per.as_ref() == Some(&priced.unit) => Some(rate.price),
            Value::Rate(rate) => Some(Usd(rate.unit_price().saturating_mul(priced.unit.size()).round_dp(12))),
            _ => None,
        };
        let price = priced.meter.term(Term::Price, configuration.setting);
        price
            .values()
            .filter_map(in_our_unit)
            .map(|rate| rate.times(factor.unwrap_or(Decimal::ONE)))
            .collect()
    }

    /// The region or GPU for which the catalog has this rate, if there is one.
    pub fn part_with_rate(&self, priced: &Priced<'_>, rate: Usd) -> Option<String> {
        let offering = self.configuration().offering;
        let mut parts = offering.parts_of(Dimension::Gpu).chain(offering.parts_of(Dimension::Region));
        let has_rate =
            |bit| self.rates_on(priced, bit).iter().any(|listed| listed.times(self.share_paid) == rate);
        parts.find(|part| has_rate(part.bit)).map(|part| part.id.clone())
    }
}

/// The configuration with these parts in place of its own of the same kinds.
pub(super) fn replacing(configuration: Configuration<'_>, parts: Parts) -> Configuration<'_> {
    let mut kinds = vec![Dimension::Runtime, Dimension::Region, Dimension::Gpu, Dimension::Shape];
    kinds.retain(|&kind| configuration.offering.parts_of(kind).any(|part| part.bit.overlaps(parts)));
    configuration.without(&kinds).with(parts)
}

fn priced<'e>(charge: &Charge<'e>) -> Option<Priced<'e>> {
    let (meter, unit, per, factor, parts) = match charge.item {
        Item::Usage(metered) => {
            let parts = metered.apart | metered.shape.map_or(Parts::NONE, |shape| shape.bit);
            (metered.meter, metered.unit.clone(), charge.per, metered.factor, parts)
        }
        Item::Free(meter, _) => {
            let unit: Quantity = meter.counts.example_unit().parse().ok()?;
            let per = unit.size();
            (meter, unit, per, Decimal::ONE, Parts::NONE)
        }
        _ => return None,
    };
    let claims = Vec::from_iter(charge.claim.map(|claim| (claim, parts)));
    Some(Priced {
        meter,
        unit,
        per,
        rate: charge.rate,
        factor,
        quantity: charge.quantity.checked_div(per)?,
        claims,
    })
}
