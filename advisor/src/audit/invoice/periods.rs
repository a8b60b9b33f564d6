//! Finds which price differs, where an invoice prices each period of a sandbox as a whole.
//!
//! Each explanation is tried on every period: all rates lower by one share, or one resource's rate different.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{Counts, Parts, units::Usd};

use super::{
    Comparison, Entry,
    kinds::Resource,
    ours::{Ours, Priced},
    overlay::{Overlay, Price},
    precision::{Precision, is_same_quantity, total},
};
use crate::{
    invoice::{Held, InvoiceRow},
    words::invoices::{Hint, Label, Named, Quantities, Rates, Remark},
};

/// What a running sandbox is charged for, but for its disk.
const RESOURCES: [Resource; 3] = [Resource::Cpu, Resource::Memory, Resource::Gpu];

/// A period's price, and what it used in base units.
struct Period {
    cost: Usd,
    used: [Decimal; RESOURCES.len()],
    disk: Decimal,
}

/// Improves on the comparison by day, if the rows are periods.
pub(super) fn refine(
    by_day: Comparison,
    rows: &[&InvoiceRow],
    ours: &Ours<'_>,
    precision: Precision,
) -> Comparison {
    let Some(periods) =
        rows.iter().map(|row| period(row)).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    else {
        return by_day;
    };
    let (invoiced, our_use) = (Usd::sum(periods.iter().map(|period| period.cost)), ours.amount(|_| true));
    let prices = RESOURCES.map(|resource| ours.prices(|meter| Resource::of(meter) == resource));
    let counts_what_is_held =
        |priced: &Priced<'_>| matches!(priced.meter.counts, Counts::Vcpu | Counts::Memory | Counts::Gpu);
    if precision.agrees(invoiced, our_use, rows.len())
        || prices[0].is_empty()
        || !prices.iter().flatten().all(counts_what_is_held)
    {
        return by_day;
    }
    for (position, prices) in prices.iter().enumerate() {
        let held = total(periods.iter().map(|period| period.used[position]));
        let billed = total(prices.iter().map(|priced| priced.quantity.saturating_mul(priced.per)));
        if !is_same_quantity(held, billed) {
            let in_hours = |base_units| base_units / dec!(3600);
            let unit = [Counts::Vcpu, Counts::Memory, Counts::Gpu][position].example_unit().to_owned();
            let quantities =
                Quantities { invoiced: in_hours(held), ours: in_hours(billed), unit, worth: None };
            return Comparison { hint: Some(Hint::OtherUse(quantities)), overlay: None, ..by_day };
        }
    }
    if prices.iter().any(|prices| prices.len() > 1) {
        return by_day;
    }
    let trial =
        Trial { periods, prices: prices.map(|mut prices| prices.pop()), ours, precision, invoiced, our_use };
    trial.explain().unwrap_or(Comparison { hint: Some(Hint::SomePrice), overlay: None, ..by_day })
}

fn period(row: &InvoiceRow) -> Option<Period> {
    let Held { vcpus, memory_gib, disk_gib, gpus } = row.held?;
    let seconds = Decimal::new((row.end? - row.start?).num_milliseconds(), 3);
    let used = [vcpus, memory_gib, gpus].map(|held| held.saturating_mul(seconds));
    Some(Period { cost: row.cost(), used, disk: disk_gib.saturating_mul(seconds) })
}

/// Periods that used just what the trace did, at another price.
struct Trial<'o, 'e> {
    periods: Vec<Period>,
    prices: [Option<Priced<'e>>; RESOURCES.len()],
    ours: &'o Ours<'e>,
    precision: Precision,
    invoiced: Usd,
    our_use: Usd,
}

impl Trial<'_, '_> {
    /// The one explanation that fits. Periods of one size fit several, and then only a round figure tells.
    fn explain(&self) -> Option<Comparison> {
        let tried = (0..RESOURCES.len()).map(|position| self.one_rate(position)).chain([self.all_rates()]);
        let mut fitting = Vec::from_iter(tried.flatten());
        let is_proved = fitting.len() == 1;
        fitting.retain(|&(_, is_round)| is_proved || is_round);
        let (mut comparison, _) = fitting.pop().filter(|_| fitting.is_empty())?;
        if !is_proved || comparison.hint.is_some() {
            comparison.entries.iter_mut().for_each(|entry| entry.named = None);
            comparison.hint.get_or_insert(Hint::LikelyPrice);
        }
        Some(comparison)
    }

    fn one_rate(&self, position: usize) -> Option<(Comparison, bool)> {
        let priced = self.prices[position].as_ref()?;
        let (our_rate, difference) = (priced.rate.times(self.ours.share_paid), self.invoiced - self.our_use);
        let amount = our_rate.times(priced.quantity) + difference;
        let mut factors = [Decimal::ONE; RESOURCES.len()];
        factors[position] = amount.0.checked_div(our_rate.times(priced.quantity).0)?;
        let price = Price::implied(priced, self.ours, Parts::NONE, (amount, priced.quantity), self.error())?;
        let rates = Rates {
            invoiced: Some(price.paid),
            ours: our_rate,
            unit: priced.unit.to_string(),
            worth: difference,
            listed_on: self.ours.part_with_rate(priced, price.paid),
        };
        // Periods do not name their GPU, so another model's rate more likely means that model.
        let other_gpu = rates.listed_on.clone().filter(|_| priced.meter.counts == Counts::Gpu);
        let is_round = other_gpu.is_some() || self.is_round(price.listed.0, 3, priced.quantity);
        let overlay = Some(Overlay::Rates(vec![price]));
        let remark = Remark::RateOf(priced.meter.name.clone(), rates);
        let mut comparison = self.comparison(remark, overlay);
        if let Some(model) = other_gpu {
            (comparison.hint, comparison.overlay) = (Some(Hint::OtherGpu(model)), None);
        }
        self.fits(factors, Decimal::ONE).then_some((comparison, is_round))
    }

    fn all_rates(&self) -> Option<(Comparison, bool)> {
        let ratio = self.invoiced.0.checked_div(self.our_use.0)?;
        let listed = self.ours.at_list_rates().amount(|_| true);
        let discount = Overlay::discount(self.invoiced, listed, self.error());
        let is_round = discount.is_some_and(|share| self.is_round(share.0, 2, listed.0));
        let comparison = self.comparison(Remark::AllRates(ratio), discount.map(Overlay::Discount));
        self.fits([ratio; RESOURCES.len()], ratio).then_some((comparison, is_round))
    }

    fn comparison(&self, remark: Remark, overlay: Option<Overlay>) -> Comparison {
        let entry = Entry::new(Label::Use, Some(self.invoiced), Some(self.our_use)).named(Named::Rates);
        Comparison { entries: vec![Entry { remark: Some(remark), ..entry }], hint: None, overlay }
    }

    fn error(&self) -> Decimal {
        self.precision.of_sum(self.periods.len())
    }

    /// Whether a figure has so few digits, and is known so exactly, that this is hardly chance.
    fn is_round(&self, figure: Decimal, digits: u32, quantity: Decimal) -> bool {
        let last_place = Decimal::new(1, figure.scale());
        figure.round_sf(digits) == Some(figure)
            && last_place.saturating_mul(quantity) >= self.error() * dec!(40)
    }

    /// Whether every running period costs what it would with our rates multiplied by these factors.
    fn fits(&self, factors: [Decimal; RESOURCES.len()], disk_factor: Decimal) -> bool {
        let cost_of = |priced: &Priced<'_>, base_units: Decimal, factor| {
            let units = base_units.checked_div(priced.per).unwrap_or_default();
            priced.rate.times(self.ours.share_paid).times(units).times(factor)
        };
        let disks = self.ours.prices(|meter| Resource::of(meter) == Resource::Disk);
        self.periods.iter().filter(|period| !period.used[0].is_zero()).all(|period| {
            let each = self.prices.iter().zip(period.used).zip(factors);
            let least = Usd::sum(
                each.filter_map(|((priced, used), factor)| Some(cost_of(priced.as_ref()?, used, factor))),
            );
            // Some of a disk may be free.
            let most = least + Usd::sum(disks.iter().map(|disk| cost_of(disk, period.disk, disk_factor)));
            self.precision.agrees(period.cost, period.cost.min(most).max(least), 1)
        })
    }
}
