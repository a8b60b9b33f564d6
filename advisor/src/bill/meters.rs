//! The metered charges, with their allowances.

use rust_decimal::Decimal;
use sanderling_catalog::{
    Claim, Counts, Deployment, Dimension, Key, Meter, Parts, Quantity, Setting, Shape, Term, Thing, Tier,
    Value,
    units::{Bytes, Seconds, Usd},
};

use super::{
    Input, Item, Metered, Note, Unpriced,
    quantities::{Use, effect_of},
    reading::Effect,
    tally::Tally,
    tiers::Band,
};
use crate::{
    demand::{Afterwards, Group},
    query::Region,
    size::{Size, sellers},
};

/// Use of a meter that has one price.
#[derive(Clone, Copy)]
struct Lot<'a> {
    shape: Option<&'a Shape>,
    /// The parts of one configuration that sells it.
    sold_on: Parts,
    /// The parts that all its sellers have, and some other lot's do not.
    apart: Parts,
    quantity: Decimal,
}

enum Price<'a> {
    Free(&'a Claim),
    /// With the catalog's reason, if it gives one.
    Unknown(Option<&'a str>),
    /// `rate` for each `per` base units, with the region's factor worked in.
    Known {
        claim: &'a Claim,
        metered: Metered<'a>,
        rate: Usd,
        per: Decimal,
    },
}

impl<'a> Tally<'_, 'a> {
    /// The use of all the account's workloads is added up first, so that they share each allowance and tier.
    pub fn add_meters(&mut self) {
        let mut habits = Vec::new();
        self.for_each_tenant(|tally| habits.push(tally.habits()));
        for meter in &self.configuration.offering.meters {
            self.tries_every_value = meter.tiers_cover_all;
            let before = self.sum;
            self.add_meter(meter, &habits);
            let added = self.sum - before;
            if !meter.credited {
                self.uncredited = self.uncredited + added;
            }
            if meter.tiers.is_empty() && !meter.round_up {
                self.firm_use = self.firm_use + added;
            }
            if std::mem::take(&mut self.is_counting_hosts) {
                self.fees_on_hosts = self.fees_on_hosts + added;
            }
        }
        self.tries_every_value = false;
        for (position, &(_, pauses)) in habits.iter().enumerate() {
            self.as_tenant(position, |tally| {
                sellers(tally.sizes).into_iter().for_each(|seller| tally.require_meters(seller, pauses));
                tally.note_regions_not_sold();
            });
        }
    }

    /// What happens after the work, and whether any sandbox is then paused.
    fn habits(&mut self) -> (Afterwards, bool) {
        let after = self.afterwards();
        let is_kept = |group: &Group| !group.runs.kept(after, Seconds(Decimal::MAX)).0.is_zero();
        let may_be_kept = self.demand.known.is_kept || after.sleeps_after != u64::MAX;
        (after, may_be_kept && self.groups().iter().any(is_kept))
    }

    fn is_metered_by(&self, meter: &Meter) -> bool {
        self.sizes.iter().any(|size| is_on(meter, size))
    }

    /// False of something that the workload does without, whose unknown or disputed terms then do not matter.
    fn may_use(&self, what: Use, pauses: bool) -> bool {
        let workload = self.demand.workload;
        match what {
            Use::Compute | Use::Disk | Use::Capacity | Use::Loading => true,
            Use::Gpu => workload.gpu.is_some(),
            Use::Egress => self.demand.known.has_egress,
            Use::KeptState => pauses || workload.retained.is_some_and(|count| count > 0),
            Use::Pausing => pauses,
            Use::Snapshots => workload.snapshots.is_some(),
            Use::Volumes => workload.volume.is_some(),
        }
    }

    fn add_meter(&mut self, meter: &'a Meter, habits: &[(Afterwards, bool)]) {
        let (mut lots, mut first_user) = (Vec::new(), None);
        for (position, &(after, pauses)) in habits.iter().enumerate() {
            let is_known = self.as_tenant(position, |tally| {
                let is_used = tally.is_metered_by(meter) && tally.may_use(Use::of(meter.counts), pauses);
                !is_used || tally.add_lots(meter, after, &mut lots).is_some()
            });
            if !is_known {
                return self.leave_usage_unpriced(Unpriced::Quantity(meter));
            }
            first_user = first_user.or((!lots.is_empty()).then_some(position));
        }
        let shared = lots.iter().map(|lot| lot.apart).reduce(both).unwrap_or_default();
        lots.iter_mut().for_each(|lot| lot.apart = lot.apart.without(shared));
        if let Some(position) = first_user {
            self.as_tenant(position, |tally| tally.charge_lots(meter, lots));
        }
    }

    fn charge_lots(&mut self, meter: &'a Meter, lots: Vec<Lot<'a>>) {
        let counts_used_memory = matches!(
            meter.counts,
            Counts::UsedMemory | Counts::KeptUsedMemory | Counts::MemoryWritten | Counts::MemoryRead
        );
        if counts_used_memory && self.demand.known.has_peak_memory {
            self.notes.push(Note::PeakMemoryIsUsed);
        } else if counts_used_memory && !self.demand.known.has_memory_used {
            self.notes.push(Note::AllMemoryIsUsed);
        }
        let holder = self.configuration.offering.allowance_holder(meter);
        let included = holder.term(Term::Included, self.configuration.setting);
        let included = self.pick(Input::Term(holder, Term::Included), included, effect_of(Term::Included));
        let mut allowance = match included.map(|claim| &claim.value) {
            Some(Value::Quantity(quantity)) => self.base_units(quantity).unwrap_or_default(),
            _ => Decimal::ZERO,
        };
        let drawn = self.drawn.iter().filter(|(from, _)| std::ptr::eq(*from, holder));
        allowance -= drawn.map(|&(_, covered)| covered).sum::<Decimal>().min(allowance);
        let all = lots.iter().fold(Decimal::ZERO, |all, lot| all.saturating_add(lot.quantity));
        let mut used = Decimal::ZERO;
        for lot @ Lot { shape, sold_on, quantity, .. } in lots {
            let stretch = used..used.saturating_add(quantity);
            used = stretch.end;
            let Some(bands) =
                self.as_sold_on(sold_on, |tally| tally.bands(meter, tally.setting_of(shape), stretch, all))
            else {
                return self.leave_usage_unpriced(Unpriced::Quantity(meter));
            };
            for (tier, quantity) in bands {
                let covered = quantity.min(allowance);
                allowance -= covered;
                self.drawn.extend(included.map(|_| (holder, covered)));
                self.as_sold_on(sold_on, |tally| {
                    tally.add_band(meter, lot, (tier, quantity), covered, included)
                });
            }
        }
    }

    /// Charges for use at one price, less the part that the allowance has `covered`.
    fn add_band(
        &mut self,
        meter: &'a Meter,
        lot: Lot<'a>,
        (tier, quantity): Band<'a>,
        covered: Decimal,
        included: Option<&'a Claim>,
    ) {
        match self.price(meter, lot, tier) {
            Price::Known { claim, metered, rate, per } => {
                let amount = self.charge(Item::Usage(metered), quantity, (rate, per), Some(claim));
                self.usage = self.usage.map(|usage| usage + amount);
                if !covered.is_zero() {
                    self.charge(Item::Allowance(metered), -covered, (rate, per), included);
                }
                if meter.round_up {
                    self.round_up(metered, (quantity - covered).checked_div(per), rate);
                }
            }
            Price::Free(claim) => {
                self.charge(Item::Free(meter, tier), quantity, (Usd::ZERO, Decimal::ONE), Some(claim));
            }
            Price::Unknown(_) if covered == quantity => {
                self.usage = None;
                self.notes.push(Note::WithinAllowance(meter));
            }
            Price::Unknown(reason) => {
                self.exceeds_allowance |= included.is_some();
                self.leave_usage_unpriced(Unpriced::Price(meter, tier, reason));
            }
        }
    }

    fn setting_of(&self, shape: Option<&Shape>) -> Setting {
        self.configuration.setting.with(shape.map_or(Parts::NONE, |shape| shape.bit))
    }

    /// Adds how much of a meter is used at each price; `None` if that cannot be known.
    fn add_lots(&mut self, meter: &'a Meter, after: Afterwards, lots: &mut Vec<Lot<'a>>) -> Option<()> {
        for (group, size) in self.sizes.iter().enumerate().filter(|(_, size)| is_on(meter, size)) {
            let quantity = self.quantity(meter, group, after)?;
            let (shape, sold_on) = (size.shape.filter(|_| meter.is_priced_by_shape()), size.sold_on);
            let bit = |shape: Option<&Shape>| shape.map(|shape| shape.bit);
            let is_alike = |lot: &&mut Lot<'_>| {
                bit(lot.shape) == bit(shape) && self.is_priced_alike(meter, shape, [lot.sold_on, sold_on])
            };
            match lots.iter_mut().find(is_alike) {
                Some(lot) => {
                    (lot.quantity, lot.apart) =
                        (lot.quantity.saturating_add(quantity), both(lot.apart, sold_on))
                }
                None if quantity.is_zero() => {}
                None => lots.push(Lot { shape, sold_on, apart: sold_on, quantity }),
            }
        }
        Some(())
    }

    /// Whether the same claims price a meter on two configurations, so that it needs only one line.
    fn is_priced_alike(&self, meter: &Meter, shape: Option<&Shape>, [one, other]: [Parts; 2]) -> bool {
        let grounds = |parts: Parts| {
            let seller = self.configuration.as_parts(parts | shape.map_or(Parts::NONE, |shape| shape.bit));
            let of_tiers = meter.tiers.iter().map(|tier| tier.price.resolve(seller.setting));
            let prices = of_tiers.chain([meter.term(Term::Price, seller.setting)]);
            let facts = prices.chain([Key::VcpusPerCore, Key::Month].map(|key| seller.fact(key)));
            let claims = Vec::from_iter(
                facts.flat_map(|fact| Vec::from_iter(fact.survivors().map(std::ptr::from_ref))),
            );
            let factor =
                meter.regional.then(|| (seller.id(Dimension::Region), seller.fact(Key::PriceFactor).most()));
            (claims, factor)
        };
        one == other || grounds(one) == grounds(other)
    }

    /// Charges for the rest of the last priced unit.
    fn round_up(&mut self, metered: Metered<'a>, units: Option<Decimal>, rate: Usd) {
        if let Some(rest) = units.map(|units| units.ceil() - units).filter(|rest| !rest.is_zero()) {
            self.charge(Item::RoundUp(metered), rest, (rate, Decimal::ONE), None);
        }
    }

    fn price(&mut self, meter: &'a Meter, lot: Lot<'a>, tier: Option<&'a Tier>) -> Price<'a> {
        let Lot { shape, apart, .. } = lot;
        let setting = self.setting_of(shape);
        let (input, price) = match tier {
            Some(tier) => (Input::TierPrice(meter, tier), tier.price.resolve(setting)),
            None => (Input::Term(meter, Term::Price), meter.term(Term::Price, setting)),
        };
        // The lowest rate may not give the lowest bill if units are rounded up, or convert by the core or the month.
        let is_comparable = !meter.round_up && price.agree(Value::priced_unit).is_some();
        let effect = if is_comparable { effect_of(Term::Price) } else { Effect::Either };
        let reason = price.is_unknown().then(|| price.notes().first().copied()).flatten();
        let claim = self.pick(input, price, effect);
        let Some((claim, Value::Rate(rate))) = claim.map(|claim| (claim, &claim.value)) else {
            return Price::Unknown(reason);
        };
        let Some(unit) = &rate.per else { return Price::Free(claim) };
        let factor =
            if meter.regional { self.amount(Key::PriceFactor, Effect::Raises) } else { Some(Decimal::ONE) };
        let Some((factor, per)) = factor.zip(self.base_units(unit)) else { return Price::Unknown(None) };
        Price::Known {
            claim,
            metered: Metered { meter, shape, tier, unit, factor, apart },
            rate: rate.price.times(factor),
            per,
        }
    }

    /// The one place where cores become vCPUs, and the vendor's months become seconds.
    pub fn base_units(&mut self, quantity: &Quantity) -> Option<Decimal> {
        let mut vcpus_per_core = Decimal::ONE;
        if quantity.thing == Thing::Core {
            vcpus_per_core = self.amount(Key::VcpusPerCore, Effect::Lowers)?;
            self.notes.push(Note::VcpusPerCore(vcpus_per_core));
        }
        let month = if quantity.period == Some(Seconds::MONTH) { self.month() } else { Seconds::MONTH };
        Some(quantity.in_base_units(month, vcpus_per_core))
    }

    /// Something that the work uses and no meter covers is unknown, not free.
    fn require_meters(&mut self, seller: Parts, pauses: bool) {
        let workload = self.demand.workload;
        let sold = || self.groups().iter().zip(self.sizes).filter(|(_, size)| size.sold_on == seller);
        let has_sessions =
            sold().any(|(group, _)| !group.runs.turns().is_zero() || !group.runs.work().0.is_zero());
        let has_gpus = sold().any(|(_, size)| !size.gpus.is_zero());
        let each = workload.egress.unwrap_or_default().0;
        let sends =
            self.demand.known.has_egress && sold().any(|(group, _)| !group.runs.egress(each).is_zero());
        let parts = seller | sold().map(|(_, size)| size.parts()).collect();
        let is_some = |size: Option<Bytes>| size.is_some_and(|size| !size.0.is_zero());
        let is_kept = pauses || workload.retained.is_some_and(|count| count > 0);
        // In the user's own cloud, all but the vendor's charge for compute is on the cloud bill.
        let is_managed = self.configuration.setting.parts.overlaps(Parts::MANAGED);
        let is_charged_by_share = !is_managed && !self.configuration.fact(Key::CloudShare).is_unknown();
        for (what, is_used) in [
            (Use::Compute, has_sessions && !is_charged_by_share),
            (Use::Gpu, is_managed && has_sessions && has_gpus),
            (Use::Egress, is_managed && sends),
            (Use::KeptState, is_managed && is_kept),
            (Use::Snapshots, is_managed && is_some(workload.snapshots)),
            (Use::Volumes, is_managed && is_some(workload.volume)),
        ] {
            let covers = |meter: &Meter| match (what, Use::of(meter.counts)) {
                _ if meter.dependent || !meter.applies(parts) => false,
                // A GPU's price may include the machine around it, but that of its memory does not include the GPU.
                (Use::Compute, Use::Gpu) => has_gpus,
                (Use::Gpu, _) => meter.counts == Counts::Gpu,
                (_, counted) => counted == what,
            };
            let mut meters = self.configuration.offering.meters.iter();
            if is_used && !meters.any(|meter| covers(meter) && self.is_metered_by(meter)) {
                self.leave_usage_unpriced(Unpriced::NoMeter(what));
            }
        }
    }

    fn note_regions_not_sold(&mut self) {
        let (demand, is_managed) = (self.demand, self.configuration.deployment == Deployment::Managed);
        for (position, placement) in demand.placements.iter().enumerate() {
            let Some(region) = placement.region.as_deref().filter(|_| is_managed) else {
                continue;
            };
            let mut sold =
                self.groups().iter().zip(self.sizes).filter(|(group, _)| group.placement == position);
            let seller = sold.next().map(|(_, size)| size.seller(self.configuration));
            if seller.is_some_and(|seller| seller.is_in(Region::new(region)) == Some(false)) {
                self.notes.push(Note::RegionNotSold(region));
            }
        }
    }
}

fn both(one: Parts, other: Parts) -> Parts {
    one.without(one.without(other))
}

fn is_on(meter: &Meter, size: &Size<'_>) -> bool {
    meter.applies(size.sold_on | size.parts())
}
