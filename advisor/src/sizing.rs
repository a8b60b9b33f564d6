//! From the size asked for to the size that is sold. Always rounds up.

use std::fmt;

use rust_decimal::Decimal;
use sanderling_catalog::{
    Counts, Deployment, Key, Meter, Offering, Parts, Shape, Term, Topic, Value,
    units::{Bytes, Memory, Number},
};

use crate::{
    configuration::Configuration,
    demand::{Demand, Group},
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
    /// True only if the meters would count the same for both.
    pub fn is_billed_as(&self, other: &Self) -> bool {
        let amounts = |size: &Self| {
            [size.needed_vcpu, size.needed_memory, size.vcpu, size.memory, size.disk]
                .map(|amount| amount.serialize())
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

/// The fixed shapes that are on sale in this configuration.
pub(crate) fn shapes<'a>(configuration: &Configuration<'a>) -> Vec<&'a Shape> {
    if configuration.offering.shapes.is_empty() || configuration.deployment == Deployment::SelfHosted {
        return Vec::new();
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
pub(crate) fn sizes<'a>(configuration: &Configuration<'a>, demand: &Demand<'_>) -> Vec<Size<'a>> {
    let shapes = shapes(configuration);
    let has_custom = shapes.is_empty() || configuration.fact(Key::CustomSizes).is_yes();
    let largest = |key: Key, of_shape: fn(&Shape) -> Option<Decimal>| {
        let listed = shapes.iter().filter(|_| !has_custom).filter_map(|shape| of_shape(shape)).max();
        [configuration.fact(key).least(), listed].into_iter().flatten().min().unwrap_or(Decimal::MAX)
    };
    let most_vcpu = largest(Key::MaxVcpu, |shape| shape.vcpu.map(|vcpu| vcpu.0));
    let most_memory = largest(Key::MaxMemory, |shape| shape.memory.map(|memory| memory.0));

    let size = |group: &Group| {
        let vcpu = if demand.stated.vcpu { group.vcpu } else { group.vcpu.min(most_vcpu) };
        let memory = if demand.stated.memory { group.memory.0 } else { group.memory.0.min(most_memory) };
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
        let fitting = shapes.iter().map(|shape| as_shape(shape)).filter(|size| {
            size.vcpu >= vcpu && size.memory >= memory && size.disk >= group.disk.unwrap_or_default().0
        });
        fitting
            .chain(has_custom.then_some(custom))
            .min_by_key(|size| {
                (
                    size.vcpu > most_vcpu || size.memory > most_memory,
                    shape_price(configuration, size),
                    size.memory,
                    size.vcpu,
                    size.disk,
                )
            })
            .unwrap_or(Size { is_unlisted: true, ..custom })
    };
    demand.groups.iter().map(size).collect()
}

/// What the shape itself costs; zero where resources are priced instead, and the most where it is unknown.
fn shape_price(configuration: &Configuration<'_>, size: &Size<'_>) -> Decimal {
    let setting = configuration.setting.with(size.parts());
    let meters = configuration
        .offering
        .meters
        .iter()
        .filter(|meter| meter.counts == Counts::Time && meter.applies(setting.parts));
    meters
        .map(|meter| meter.term(Term::Price, setting).most().unwrap_or(Decimal::MAX))
        .fold(Decimal::ZERO, Decimal::saturating_add)
}

fn custom<'a>(
    configuration: &Configuration<'a>,
    needed_vcpu: Decimal,
    needed_memory: Decimal,
    disk: Option<Decimal>,
) -> Size<'a> {
    let amount =
        |key| configuration.fact(key).most().filter(|amount| !amount.is_zero() && *amount != Decimal::MAX);
    let no_less = |value: Decimal, least: Option<Decimal>| least.map_or(value, |least| value.max(least));
    let at_least = |value, key| no_less(value, amount(key));
    let stepped = |value: Decimal, key| {
        amount(key).and_then(|step| value.checked_div(step)?.ceil().checked_mul(step)).unwrap_or(value)
    };

    let to_hold_disk = disk.zip(amount(Key::DiskInMemory)).and_then(|(disk, share)| disk.checked_div(share));
    let memory = stepped(at_least(no_less(needed_memory, to_hold_disk), Key::MinMemory), Key::MemoryStep);
    let to_hold_memory = amount(Key::MaxMemoryPerVcpu).and_then(|ratio| memory.checked_div(ratio));
    let vcpu = stepped(at_least(no_less(needed_vcpu, to_hold_memory), Key::MinVcpu), Key::VcpuStep);
    let vcpu = next_sold(configuration, Key::VcpuSizes, vcpu).unwrap_or(vcpu);
    let to_match_vcpu = amount(Key::MinMemoryPerVcpu).map(|ratio| vcpu.saturating_mul(ratio));
    let memory = to_match_vcpu.map_or(memory, |least| stepped(memory.max(least), Key::MemoryStep));
    let disk =
        stepped(at_least(disk.or(amount(Key::DefaultDisk)).unwrap_or_default(), Key::MinDisk), Key::DiskStep);
    Size { needed_vcpu, needed_memory, vcpu, memory, disk, shape: None, is_unlisted: false }
}

/// The smallest number in a list of sizes that is at least `wanted`.
pub(crate) fn next_sold(configuration: &Configuration<'_>, key: Key, wanted: Decimal) -> Option<Decimal> {
    match configuration.fact(key).values().next() {
        Some(Value::Numbers(sold)) => sold.iter().copied().find(|&size| size >= wanted),
        _ => None,
    }
}
