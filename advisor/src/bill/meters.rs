//! The metered lines, with their allowances.

use rust_decimal::Decimal;
use sanderling_catalog::{Claim, Counts, Key, Meter, Offering, Parts, Quantity, Term, Thing, Value};

use smallvec::SmallVec;

use super::{
    LineKind,
    quantities::Afterwards,
    tally::{Effect, Tally, Wording},
};
use crate::{query::Workload, quick::Quick};

/// A price that applies, with the region's factor worked in.
struct Price<'a> {
    claim: &'a Claim,
    unit: &'a Quantity,
    base_units: Decimal,
    rate: Decimal,
    factor: Decimal,
}

/// How much of a meter is used, for each shape that has its own price.
type Uses<'a> = SmallVec<[(Parts, Option<&'a str>, Decimal); 1]>;

enum Pricing<'a> {
    Priced(Price<'a>),
    Free,
    Unknown,
}

/// The facts that are read for the metered lines, beside the meters' own terms.
const METERING: [Key; 10] = [
    Key::SleepsAfter,
    Key::IdleTimeout,
    Key::Month,
    Key::Increment,
    Key::MinimumTime,
    Key::MinVcpu,
    Key::VcpusPerCore,
    Key::PriceFactor,
    Key::GpuCounts,
    Key::GpuMemory,
];

/// The parts that can change what a given size of sandbox comes to at list rates.
pub(crate) struct MeterParts {
    of_facts: Parts,
    of_meters: Vec<(Counts, Parts)>,
}

impl MeterParts {
    pub fn of(offering: &Offering) -> Self {
        let of_meters = offering.meters.iter().map(|meter| (meter.counts, meter.depends_on()));
        Self {
            of_facts: METERING.into_iter().map(|key| offering.fact(key).depends_on()).collect(),
            of_meters: of_meters.filter(|&(_, parts)| parts != Parts::NONE).collect(),
        }
    }

    /// Leaves out those of the meters that the workload cannot use.
    pub fn depends_on(&self, workload: &Workload) -> Parts {
        let may_keep = workload.kept.is_some() || workload.idle.is_some();
        let used = self.of_meters.iter().filter(|&&(counts, _)| may_use(counts, workload, may_keep));
        self.of_facts | used.map(|&(_, parts)| parts).collect()
    }
}

/// False of a meter for something that the workload does without. `keeps` is whether a session ends up kept.
fn may_use(counts: Counts, workload: &Workload, keeps: bool) -> bool {
    match counts {
        Counts::Gpu | Counts::GpuMemory => workload.gpu.is_some(),
        Counts::Egress => workload.egress.is_some(),
        Counts::Snapshots => workload.snapshots.is_some(),
        Counts::Volume => workload.volume.is_some(),
        _ if counts.is_kept() => keeps || workload.retained.is_some_and(|count| count > 0),
        _ => true,
    }
}

impl<'a> Tally<'a> {
    pub fn add_meters(&mut self) {
        let (after, mut uses) = (self.afterwards(), Uses::new());
        let parts = self
            .order
            .sizes
            .iter()
            .fold(self.order.configuration.setting.parts, |parts, size| parts | size.parts());
        for meter in &self.order.configuration.offering.meters {
            if may_use(meter.counts, self.order.demand.workload, !after.kept.0.is_zero())
                && meter.applies(parts)
            {
                self.add_meter(meter, after, &mut uses);
            }
        }
        self.require_meters(after, parts);
    }

    fn add_meter(&mut self, meter: &'a Meter, after: Afterwards, uses: &mut Uses<'a>) {
        let order = self.order;
        uses.clear();
        for (index, (group, size)) in order.demand.groups.iter().zip(order.sizes).enumerate() {
            if order.sizes.len() > 1 && !meter.applies(order.configuration.setting.parts | size.parts()) {
                continue;
            }
            let Some(quantity) = self.quantity(meter, group, size, after, index == 0) else {
                return self.leave_meter_unpriced(meter, "its quantity is not known");
            };
            let by_shape = size.shape.filter(|_| meter.counts == Counts::Time);
            let (parts, id) =
                by_shape.map_or((Parts::NONE, None), |shape| (shape.bit, Some(shape.id.as_str())));
            match uses.iter_mut().find(|(other, ..)| *other == parts) {
                Some((.., sum)) => *sum = sum.plus(quantity),
                None if quantity.is_zero() => {}
                None => uses.push((parts, id, quantity)),
            }
        }

        if uses.is_empty() {
            return;
        }

        if matches!(meter.counts, Counts::UsedMemory | Counts::KeptUsedMemory)
            && order.demand.workload.memory_used.is_none()
        {
            self.note(|| "Only memory in use is billed, and all of it is taken to be in use; `memory_used` says otherwise.".to_owned());
        }
        let included =
            meter.has(Term::Included).then(|| meter.term(Term::Included, order.configuration.setting));
        let included = included
            .and_then(|fact| self.pick(fact, Effect::Lowers, || text!("The allowance for {}", meter.name)));
        let mut allowance = match included.map(|claim| &claim.value) {
            Some(Value::Quantity(quantity)) => self.base_units(quantity).unwrap_or_default(),
            _ => Decimal::ZERO,
        };
        for &(parts, shape, quantity) in &*uses {
            let covered = if allowance.is_zero() { Decimal::ZERO } else { quantity.min(allowance) };
            if !covered.is_zero() {
                allowance = allowance.minus(covered);
            }
            let label = || shape.map_or_else(|| meter.name.clone(), |shape| joined![meter.name, ", ", shape]);
            match self.pricing(meter, parts) {
                Pricing::Priced(price) => self.add_use(meter, &price, quantity, (covered, included), &label),
                Pricing::Free => {}
                Pricing::Unknown if covered == quantity => {
                    self.totals.usage = None;
                    self.note(|| text!("{} is within the plan's allowance.", meter.name));
                }
                Pricing::Unknown => {
                    self.totals.exceeds_allowance |= included.is_some();
                    self.leave_meter_unpriced(meter, "no price is published for this use");
                }
            }
        }
    }

    fn add_use(
        &mut self,
        meter: &Meter,
        price: &Price<'a>,
        quantity: Decimal,
        (covered, included): (Decimal, Option<&'a Claim>),
        label: &dyn Fn() -> String,
    ) {
        let rate = (price.rate, price.base_units);
        let wording = |suffix: &str, claim: Option<&'a Claim>, note| Wording {
            label: if suffix.is_empty() { label() } else { joined![label(), suffix] },
            unit: price.unit.to_string(),
            claim,
            note,
        };
        let kind = if meter.dependent { LineKind::Dependent } else { LineKind::Usage };
        let amount = self.charge(kind, quantity, rate, || {
            let regional = || text!("{} times {} for the region", price.claim.value, price.factor);
            wording("", Some(price.claim), (price.factor != Decimal::ONE).then(regional))
        });
        self.totals.usage = self.totals.usage.map(|usage| usage + amount);
        if !covered.is_zero() {
            self.charge(LineKind::Allowance, -covered, rate, || {
                wording(", included", included, included.map(|claim| text!("{} a month", claim.value)))
            });
        }
        if meter.round_up
            && let beyond = quantity.minus(covered).checked_div(price.base_units).unwrap_or(Decimal::MAX)
            && beyond.ceil() != beyond
        {
            self.charge(LineKind::RoundUp, beyond.ceil().minus(beyond), (price.rate, Decimal::ONE), || {
                wording(", rounded up", None, None)
            });
        }
    }

    fn pricing(&self, meter: &'a Meter, shape: Parts) -> Pricing<'a> {
        let price = meter.term(Term::Price, self.order.configuration.setting.with(shape));
        let claim = self.pick(price, Effect::Raises, || text!("The price of {}", meter.name));
        let Some((claim, Value::Rate(rate))) = claim.map(|claim| (claim, &claim.value)) else {
            return Pricing::Unknown;
        };
        let Some(unit) = &rate.per else { return Pricing::Free };
        let factor =
            if meter.regional { self.amount(Key::PriceFactor, Effect::Raises) } else { Some(Decimal::ONE) };
        match factor.zip(self.base_units(unit)) {
            Some((factor, base_units)) => Pricing::Priced(Price {
                claim,
                unit,
                base_units,
                rate: if meter.regional { rate.price.0.times(factor) } else { rate.price.0 },
                factor,
            }),
            None => Pricing::Unknown,
        }
    }

    #[inline]
    fn base_units(&self, quantity: &Quantity) -> Option<Decimal> {
        let fixed = quantity.fixed_base_units().filter(|_| quantity.thing != Thing::Core);
        fixed.or_else(|| self.convert(quantity))
    }

    /// The one place where cores become vCPUs.
    #[inline(never)]
    fn convert(&self, quantity: &Quantity) -> Option<Decimal> {
        if quantity.thing != Thing::Core {
            return Some(quantity.in_base_units(self.month(), Decimal::ONE));
        }
        let vcpus = self.amount(Key::VcpusPerCore, Effect::Lowers)?;
        self.note(|| {
            let claims = self.order.configuration.fact(Key::VcpusPerCore).applicable();
            let other = claims.into_iter().find(|claim| claim.value.amount() != Some(vcpus));
            let dissent = other.map(|claim| {
                let who = claim.sources.first().map_or("another source", |source| source.who());
                text!(" By {who} it is {}, which would change the CPU line in proportion.", claim.value)
            });
            text!("A billed core is taken as {vcpus} vCPUs.{}", dissent.unwrap_or_default())
        });
        Some(quantity.in_base_units(self.month(), vcpus))
    }

    fn leave_meter_unpriced(&mut self, meter: &Meter, why: &str) {
        self.totals.usage = None;
        self.leave_unpriced(|| joined![meter.name, ": ", why]);
    }

    /// Something that the work uses and no meter covers is unknown, not free.
    fn require_meters(&mut self, after: Afterwards, parts: Parts) {
        use Counts::{ActiveVcpu, Calls, LargerVcpu, Memory, Sessions, Time, UsedMemory, Vcpu};
        let (order, workload) = (self.order, self.order.demand.workload);
        let has_sessions = order.demand.sessions() > 0 || !order.demand.work().0.is_zero();
        let is_some =
            |size: Option<sanderling_catalog::units::Bytes>| size.is_some_and(|size| !size.0.is_zero());
        let is_kept =
            (has_sessions && !after.kept.0.is_zero()) || workload.retained.is_some_and(|count| count > 0);
        let is_managed = order.configuration.setting.parts.overlaps(Parts::MANAGED);
        let needs: [(&str, bool, &[Counts]); 6] = [
            (
                "Compute",
                has_sessions,
                &[
                    Vcpu,
                    ActiveVcpu,
                    LargerVcpu,
                    Memory,
                    UsedMemory,
                    Time,
                    Sessions,
                    Calls,
                    Counts::Gpu,
                    Counts::GpuMemory,
                ],
            ),
            ("GPU", is_managed && has_sessions && workload.gpu.is_some(), &[Counts::Gpu]),
            // In the user's own cloud these are on the cloud bill.
            ("Egress", is_managed && has_sessions && is_some(workload.egress), &[Counts::Egress]),
            (
                "Kept state",
                is_managed && is_kept,
                &[Counts::KeptDisk, Counts::KeptUsedDisk, Counts::KeptMemory, Counts::KeptUsedMemory],
            ),
            ("Snapshots", is_managed && is_some(workload.snapshots), &[Counts::Snapshots]),
            ("Volumes", is_managed && is_some(workload.volume), &[Counts::Volume]),
        ];

        for &(name, _, counts) in needs.iter().filter(|(_, is_used, _)| *is_used) {
            let covers = |meter: &Meter| {
                counts.contains(&meter.counts)
                    && !meter.dependent
                    && meter.applies(parts)
                    && (workload.gpu.is_some() || !matches!(meter.counts, Counts::Gpu | Counts::GpuMemory))
            };
            if !order.configuration.offering.meters.iter().any(covers) {
                self.totals.usage = None;
                self.leave_unpriced(|| joined![name, ": no price is published"]);
            }
        }
    }
}
