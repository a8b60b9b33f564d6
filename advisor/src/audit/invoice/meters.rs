//! Compares use resource by resource, and splits each difference into quantity and rate.

use indexmap::IndexSet;
use rust_decimal::{Decimal, dec};
use sanderling_catalog::{Counts, Dimension, Meter, Parts, units::Usd};

use super::{
    Comparison, Entry,
    kinds::{Kind, Resource, Sorted},
    names_by_cost,
    ours::{Ours, Priced},
    overlay::{Overlay, Price},
    precision::{Precision, is_nothing, is_same_quantity, total},
    units::{self, Gigabyte},
};
use crate::words::invoices::{Label, Named, Quantities, Rates, Remark};

pub(super) fn compare(used: &[&Sorted<'_>], ours: &Ours<'_>, precision: Precision) -> Comparison {
    // Vendors list every service in every region, used or not.
    let is_blank = |one: &Sorted<'_>| {
        one.row.cost() == Usd::ZERO && one.row.quantities.iter().all(|(used, _)| used.is_zero())
    };
    let rows_of = |resource| {
        Vec::from_iter(used.iter().copied().filter(|one| one.kind == Kind::Use(resource) && !is_blank(one)))
    };
    // An invoice with one line for disks has those of stopped sandboxes in it.
    let has_one_disk_line =
        rows_of(Some(Resource::Kept)).is_empty() && !rows_of(Some(Resource::Disk)).is_empty();
    let resource_of = |meter: &Meter| match meter.counts {
        Counts::KeptDisk | Counts::KeptUsedDisk if has_one_disk_line && !meter.dependent => Resource::Disk,
        _ => Resource::of(meter),
    };
    let invoiced =
        used.iter().filter_map(|one| if let Kind::Use(resource) = one.kind { resource } else { None });
    let resources: IndexSet<Resource> =
        ours.metered().map(|(meter, _)| resource_of(meter)).chain(invoiced).collect();

    let mut lines = Lines { ours, precision, entries: Vec::new(), prices: Vec::new() };
    for resource in resources {
        lines.add_resource(&rows_of(Some(resource)), |meter| resource_of(meter) == resource);
    }
    let unmatched = rows_of(None);
    if !unmatched.is_empty() {
        let remark = Some(Remark::Of(names(&unmatched)));
        lines.entries.push(Entry { remark, ..Entry::new(Label::Unmatched, Some(cost(&unmatched)), None) });
    }
    let overlay = (!lines.prices.is_empty()).then_some(Overlay::Rates(lines.prices));
    Comparison { entries: lines.entries, hint: None, overlay }
}

struct Lines<'o, 'e> {
    ours: &'o Ours<'e>,
    precision: Precision,
    entries: Vec<Entry>,
    prices: Vec<Price>,
}

impl Lines<'_, '_> {
    fn add_resource(&mut self, rows: &[&Sorted<'_>], is_wanted: impl Fn(&Meter) -> bool) {
        let prices = self.ours.prices(&is_wanted);
        let Some(first) = prices.first() else {
            let entry = Entry::new(Label::Text(names(rows)), Some(cost(rows)), None);
            return self.entries.push(Entry { remark: Some(Remark::NotInOurBill), ..entry });
        };
        let meters: IndexSet<String> = prices.iter().map(|priced| priced.meter.name.clone()).collect();
        let label = Label::Text(meters.into_iter().collect());
        let whole =
            Entry::new(label, (!rows.is_empty()).then(|| cost(rows)), Some(self.ours.amount(&is_wanted)));
        if rows.is_empty() {
            return self.entries.push(Entry { remark: Some(Remark::NotInFile), ..whole });
        }
        let is_at = |one: &Sorted<'_>, priced: &Priced<'_>| match one.parts {
            Parts::NONE => prices.len() == 1,
            parts => {
                let listed = self.ours.rates_on(priced, parts);
                listed.contains(&priced.rate) || listed.is_empty() && prices.len() == 1
            }
        };
        let is_plain = !self.ours.is_adjusted(&is_wanted)
            && prices.iter().all(|priced| std::ptr::eq(priced.meter, first.meter))
            && (prices.len() == 1 || first.meter.tiers.is_empty());
        let mut of_prices = vec![Vec::new(); prices.len()];
        let (mut is_divided, mut elsewhere) = (true, Parts::NONE);
        for &one in rows {
            let mut positions = (0..prices.len()).filter(|&position| is_at(one, &prices[position]));
            match (positions.next(), positions.next()) {
                (Some(position), None) => of_prices[position].push(one),
                (Some(_), Some(_)) => is_divided = false,
                (None, _) => (is_divided, elsewhere) = (false, elsewhere | one.parts),
            }
        }
        let elsewhere = self.ids(elsewhere);
        if is_plain && is_divided {
            for (priced, rows) in prices.iter().zip(&of_prices) {
                self.add_price(priced, rows, prices.len() > 1);
            }
        } else if self.precision.agrees(cost(rows), whole.ours.unwrap_or_default(), rows.len()) {
            self.entries.push(whole);
        } else if is_plain && !elsewhere.is_empty() {
            self.entries.push(Entry { remark: Some(Remark::Elsewhere(elsewhere)), ..whole });
        } else {
            self.entries.push(Entry { remark: self.of_quantity_alone(rows, &prices), ..whole });
        }
    }

    /// Where allowances, tiers or several prices apply, no one rate follows from an amount.
    fn of_quantity_alone(&self, rows: &[&Sorted<'_>], prices: &[Priced<'_>]) -> Option<Remark> {
        let first = &prices[0];
        let is_addable = |one: &Priced<'_>| {
            one.unit.thing == first.unit.thing && one.unit.period.is_some() == first.unit.period.is_some()
        };
        let base_units = total(prices.iter().map(|priced| priced.quantity.saturating_mul(priced.per)));
        let all = Priced { quantity: base_units.checked_div(first.per)?, ..first.clone() };
        let invoiced =
            total(self.quantities(rows, &all).filter(|_| prices.iter().all(is_addable))?.into_iter());
        Some(match is_same_quantity(invoiced, all.quantity) {
            true => Remark::NoOneRate,
            false => Remark::Differs(
                Some(Quantities { invoiced, ours: all.quantity, unit: all.unit.to_string(), worth: None }),
                None,
            ),
        })
    }

    fn add_price(&mut self, priced: &Priced<'_>, rows: &[&Sorted<'_>], is_one_of_several: bool) {
        let parts: Parts = rows.iter().map(|one| one.parts).collect();
        let label = match is_one_of_several {
            true => {
                let used = priced
                    .claims
                    .iter()
                    .map(|&(claim, used)| if used == Parts::NONE { claim.scope.parts() } else { used });
                Label::On(priced.meter.name.clone(), self.ids(used.collect()))
            }
            false => Label::Text(vec![priced.meter.name.clone()]),
        };
        let our_rate = priced.rate.times(self.ours.share_paid);
        let (invoiced, our_amount) = (cost(rows), our_rate.times(priced.quantity));
        let mut entry = Entry::new(label, (!rows.is_empty()).then_some(invoiced), Some(our_amount));
        let Some(each) = self.quantities(rows, priced).filter(|_| !rows.is_empty()) else {
            let differs =
                !self.precision.agrees(invoiced, our_amount, rows.len()) && !is_nothing(entry.difference());
            entry.remark =
                differs.then_some(if rows.is_empty() { Remark::NotInFile } else { Remark::NoQuantity });
            return self.entries.push(entry);
        };
        let quantity = total(each.iter().copied());
        let at_our_rate = our_rate.times(quantity);
        let is_same_use = is_same_quantity(quantity, priced.quantity);
        let quantities = (!is_same_use && !is_nothing(at_our_rate - our_amount)).then(|| Quantities {
            invoiced: quantity,
            ours: priced.quantity,
            unit: priced.unit.to_string(),
            worth: Some(at_our_rate - our_amount),
        });
        if self.precision.agrees(invoiced, at_our_rate, rows.len()) || is_nothing(invoiced - at_our_rate) {
            entry.remark = quantities.map(|quantities| Remark::Differs(Some(quantities), None));
            return self.entries.push(entry);
        }

        let pairs = rows.iter().zip(each).map(|(one, quantity)| (one.row.cost(), Usd(quantity), 1));
        let is_steady = self.precision.steady_ratio(&Vec::from_iter(pairs)).is_some();
        // More use than ours may have reached a tier.
        let is_one_rate = is_steady && (is_same_use || priced.meter.tiers.is_empty());
        let error = self.precision.of_sum(rows.len());
        let price =
            Price::implied(priced, self.ours, parts, (invoiced, quantity), error).filter(|_| is_one_rate);
        let rates = Rates {
            invoiced: price.as_ref().map(|price| price.paid),
            ours: our_rate,
            unit: priced.unit.to_string(),
            worth: invoiced - at_our_rate,
            listed_on: price.as_ref().and_then(|price| self.ours.part_with_rate(priced, price.paid)),
        };
        // The invoice may then be of other work, or of another GPU than the trace says.
        let is_far_off = quantity / dec!(2) > priced.quantity || priced.quantity / dec!(2) > quantity;
        let is_other_gpu =
            priced.meter.counts == Counts::Gpu && rates.listed_on.is_some() && !self.names_gpu(parts);
        let price = price.filter(|_| !is_far_off && !is_other_gpu);
        entry.named = price.is_some().then_some((Named::Rates, rates.worth));
        entry.remark = Some(Remark::Differs(quantities, Some(rates)));
        self.prices.extend(price);
        self.entries.push(entry);
    }

    /// Each row's quantity in the price's unit, reading `GB` in the way that agrees with our quantity or our rate.
    fn quantities(&self, rows: &[&Sorted<'_>], priced: &Priced<'_>) -> Option<Vec<Decimal>> {
        let read = |gigabyte| -> Option<Vec<Decimal>> {
            rows.iter().map(|one| units::quantity(one.row, priced, self.ours, gigabyte)).collect()
        };
        let agrees = |each: &[Decimal]| {
            let quantity = total(each.iter().copied());
            let at_our_rate = priced.rate.times(self.ours.share_paid).times(quantity);
            is_same_quantity(quantity, priced.quantity)
                || self.precision.agrees(cost(rows), at_our_rate, rows.len())
        };
        let [usual, other] = Gigabyte::readings(priced.meter.counts).map(read);
        let (usual, other) = (usual?, other?);
        Some(if !agrees(&usual) && agrees(&other) { other } else { usual })
    }

    fn names_gpu(&self, parts: Parts) -> bool {
        self.ours.configuration().offering.parts_of(Dimension::Gpu).any(|gpu| gpu.bit.overlaps(parts))
    }

    fn ids(&self, parts: Parts) -> Vec<String> {
        let offering = self.ours.configuration().offering;
        let all = [Dimension::Gpu, Dimension::Shape, Dimension::Region]
            .into_iter()
            .flat_map(|kind| offering.parts_of(kind));
        all.filter(|part| part.bit.overlaps(parts)).map(|part| part.id.clone()).collect()
    }
}

fn cost(rows: &[&Sorted<'_>]) -> Usd {
    Usd::sum(rows.iter().map(|one| one.row.cost()))
}

fn names(rows: &[&Sorted<'_>]) -> Vec<String> {
    names_by_cost(rows.iter().map(|one| one.row))
}
