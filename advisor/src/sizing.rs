//! From the size asked for to the size that is sold. Always rounds up.

use std::{fmt, ops::Deref};

use rust_decimal::Decimal;
use sanderling_catalog::{
    Counts, Deployment, Key, Meter, Offering, Parts, Setting, Shape, Term, Topic, Value,
    units::{Bytes, Memory, Number},
};
use smallvec::SmallVec;

use crate::{
    configuration::Configuration,
    demand::{Demand, Group},
    quick::Quick,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Size<'a> {
    /// What the work needs. An assumed size is cut to the largest on sale; a stated one never is.
    pub needed_vcpu: Decimal,
    pub needed_memory: Decimal,
    /// What is provisioned.
    pub vcpu: Decimal,
    pub memory: Decimal,
    pub disk: Decimal,
    pub shape: Option<&'a Shape>,
    /// Only fixed shapes are sold, and none is big enough.
    pub is_unlisted: bool,
}

impl Size<'_> {
    fn is_same_as(&self, other: &Self) -> bool {
        let amounts = |size: &Self| {
            [size.needed_vcpu, size.needed_memory, size.vcpu, size.memory, size.disk].map(Quick::bits)
        };
        amounts(self) == amounts(other) && self.parts() == other.parts()
    }

    pub fn parts(&self) -> Parts {
        self.shape.map_or(Parts::NONE, |shape| shape.bit)
    }

    pub fn describe(&self) -> String {
        let has_vcpus = self.shape.is_none_or(|shape| shape.vcpu.is_some());
        let vcpu =
            fmt::from_fn(|f| if has_vcpus { write!(f, "{} vCPU, ", Number(self.vcpu)) } else { Ok(()) });
        let disk =
            fmt::from_fn(
                |f| if self.disk.is_zero() { Ok(()) } else { write!(f, ", {} disk", Bytes(self.disk)) },
            );
        let size = format_args!("{vcpu}{}{disk}", Memory(self.memory));
        self.shape.map_or_else(|| text!("{size}"), |shape| text!("{} ({size})", shape.id))
    }
}

/// One size for each of a demand's groups. Only a trace has many.
#[derive(Debug)]
pub(crate) enum Sizes<'a> {
    One(Size<'a>),
    Many(Vec<Size<'a>>),
}

impl Sizes<'_> {
    /// True only if meters and quotas would count the same for both.
    pub fn is_same_as(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || self.iter().zip(other.iter()).all(|(ours, theirs)| ours.is_same_as(theirs))
    }

    pub fn most(&self, of: impl Fn(&Size<'_>) -> Decimal) -> Decimal {
        self.iter().map(of).reduce(Quick::or_more).unwrap_or_default()
    }

    pub fn least(&self, of: impl Fn(&Size<'_>) -> Decimal) -> Decimal {
        self.iter().map(of).reduce(Quick::or_less).unwrap_or_default()
    }
}

impl<'a> Deref for Sizes<'a> {
    type Target = [Size<'a>];

    fn deref(&self) -> &[Size<'a>] {
        match self {
            Self::One(size) => std::slice::from_ref(size),
            Self::Many(sizes) => sizes,
        }
    }
}

/// The fixed shapes that are on sale in this configuration.
pub(crate) fn shapes<'a>(configuration: &Configuration<'a>) -> SmallVec<[&'a Shape; 32]> {
    if configuration.offering.shapes.is_empty() || configuration.deployment == Deployment::SelfHosted {
        return SmallVec::new();
    }
    let is_sold_with = configuration.is_sold_with();
    let on_sale = |shape: &&Shape| shape.scope.covers(configuration.setting.parts) && is_sold_with(shape.bit);
    configuration.offering.shapes.iter().filter(on_sale).collect()
}

/// The parts that can change which size is bought.
pub(crate) fn sizing_depends_on(offering: &Offering) -> Parts {
    let limits = offering.depends_on(Topic::Sizes);
    if offering.shapes.is_empty() {
        return limits;
    }
    let prices = offering.meters.iter().filter(|meter| meter.counts == Counts::Time).map(Meter::depends_on);
    let shapes = offering.shapes.iter().map(|shape| shape.scope.parts());
    limits | offering.fact(Key::Offered).depends_on() | prices.chain(shapes).collect()
}

/// The cheapest size on sale for each of the demand's groups.
pub(crate) fn sizes<'a>(configuration: &Configuration<'a>, demand: &Demand<'_>) -> Sizes<'a> {
    let shapes = shapes(configuration);
    let has_custom = shapes.is_empty() || configuration.fact(Key::CustomSizes).is_yes();
    let largest = |key: Key, of_shape: fn(&Shape) -> Option<Decimal>| {
        let listed = shapes
            .iter()
            .take_while(|_| !has_custom)
            .filter_map(|shape| of_shape(shape))
            .reduce(Quick::or_more);
        configuration.fact(key).least().unwrap_or(Decimal::MAX).or_less(listed.unwrap_or(Decimal::MAX))
    };
    let most_vcpu = largest(Key::MaxVcpu, |shape| shape.vcpu.map(|vcpu| vcpu.0));
    let most_memory = largest(Key::MaxMemory, |shape| shape.memory.map(|memory| memory.0));

    let of_time = configuration
        .offering
        .meters
        .iter()
        .filter(|meter| !shapes.is_empty() && meter.counts == Counts::Time);
    let of_time: SmallVec<[&Meter; 4]> = of_time.collect();

    let size = |group: &Group| {
        let vcpu = if demand.stated.vcpu { group.vcpu } else { group.vcpu.or_less(most_vcpu) };
        let memory = if demand.stated.memory { group.memory.0 } else { group.memory.0.or_less(most_memory) };
        let custom = custom(configuration, vcpu, memory, group.disk.map(|disk| disk.0));
        if shapes.is_empty() {
            return custom;
        }
        let as_shape = |shape: &'a Shape| Size {
            vcpu: shape.vcpu.map_or(vcpu, |vcpu| vcpu.0),
            memory: shape.memory.map_or(memory, |memory| memory.0),
            disk: shape.disk.map_or(custom.disk, |disk| disk.0),
            shape: Some(shape),
            ..custom
        };
        let is_enough = |shape: &&&Shape| {
            shape.memory.is_none_or(|has| has.0.is_at_least(memory))
                && shape.vcpu.is_none_or(|has| has.0.is_at_least(vcpu))
                && group
                    .disk
                    .is_none_or(|disk| shape.disk.map_or(custom.disk, |has| has.0).is_at_least(disk.0))
        };
        let key = |size: &Size<'_>| {
            let is_allowed = most_vcpu.is_at_least(size.vcpu) && most_memory.is_at_least(size.memory);
            let amounts = [
                shape_price(&of_time, configuration.setting.with(size.parts())),
                size.memory,
                size.vcpu,
                size.disk,
            ];
            (!is_allowed, amounts.map(Number))
        };
        let mut best = None;
        for size in
            shapes.iter().filter(is_enough).map(|&shape| as_shape(shape)).chain(has_custom.then_some(custom))
        {
            let key = key(&size);
            if best.as_ref().is_none_or(|(least, _)| key < *least) {
                best = Some((key, size));
            }
        }
        best.map_or(Size { is_unlisted: true, ..custom }, |(_, size)| size)
    };
    match &*demand.groups {
        [only] => Sizes::One(size(only)),
        groups => Sizes::Many(groups.iter().map(size).collect()),
    }
}

/// What the shape itself costs; zero where resources are priced instead, and the most where it is unknown.
fn shape_price(meters: &[&Meter], setting: Setting) -> Decimal {
    meters
        .iter()
        .filter(|meter| meter.applies(setting.parts))
        .map(|meter| meter.term(Term::Price, setting).most().unwrap_or(Decimal::MAX))
        .reduce(Quick::plus)
        .unwrap_or_default()
}

fn custom<'a>(
    configuration: &Configuration<'a>,
    needed_vcpu: Decimal,
    needed_memory: Decimal,
    disk: Option<Decimal>,
) -> Size<'a> {
    let claimed =
        |key| configuration.fact(key).most().filter(|amount| !amount.is_zero() && amount.is_finite());
    let amount = |key| configuration.offering.has(key).then(|| claimed(key))?;
    let no_less = |value: Decimal, least: Option<Decimal>| least.map_or(value, |least| value.or_more(least));
    let at_least = |value, key| no_less(value, amount(key));
    let stepped =
        |value: Decimal, key| amount(key).and_then(|step| value.up_to_multiple_of(step)).unwrap_or(value);

    let to_hold_disk = disk.and_then(|disk| disk.checked_div(amount(Key::DiskInMemory)?));
    let memory = stepped(at_least(no_less(needed_memory, to_hold_disk), Key::MinMemory), Key::MemoryStep);
    let to_hold_memory = amount(Key::MaxMemoryPerVcpu).and_then(|ratio| memory.checked_div(ratio));
    let vcpu = stepped(at_least(no_less(needed_vcpu, to_hold_memory), Key::MinVcpu), Key::VcpuStep);
    let vcpu = next_sold(configuration, Key::VcpuSizes, vcpu).unwrap_or(vcpu);
    let to_match_vcpu = amount(Key::MinMemoryPerVcpu).map(|ratio| vcpu.times(ratio));
    let memory = to_match_vcpu.map_or(memory, |least| stepped(memory.or_more(least), Key::MemoryStep));
    let disk =
        stepped(at_least(disk.or(amount(Key::DefaultDisk)).unwrap_or_default(), Key::MinDisk), Key::DiskStep);
    Size { needed_vcpu, needed_memory, vcpu, memory, disk, shape: None, is_unlisted: false }
}

/// The smallest number in a list of sizes that is at least `wanted`.
pub(crate) fn next_sold(configuration: &Configuration<'_>, key: Key, wanted: Decimal) -> Option<Decimal> {
    match configuration.fact(key).first().map(|claim| &claim.value) {
        Some(Value::Numbers(sold)) => sold.iter().copied().find(|&size| size.is_at_least(wanted)),
        _ => None,
    }
}
