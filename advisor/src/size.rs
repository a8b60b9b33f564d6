//! From the size asked for to the size that is sold. Always rounds up, and takes a disputed minimum or step at its largest.

use rust_decimal::Decimal;
use sanderling_catalog::{Counts, Deployment, Key, Parts, Shape, Term, Value};

use crate::{
    demand::{Demand, Group},
    expand::Configuration,
};

/// The most ways to settle one bill's disputes that are tried. It bounds the work that a catalog can ask for.
pub(crate) const MOST_READINGS: usize = 256;

/// One sandbox. Memory and disk are in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size<'a> {
    /// What the work needs.
    pub needed_vcpu: Decimal,
    pub needed_memory: Decimal,
    /// What is provisioned.
    pub vcpu: Decimal,
    pub memory: Decimal,
    pub disk: Decimal,
    pub gpus: Decimal,
    pub shape: Option<&'a Shape>,
    /// Only fixed shapes are sold, and none is big enough.
    pub is_unlisted: bool,
}

impl Size<'_> {
    pub fn parts(&self) -> Parts {
        self.shape.map_or(Parts::NONE, |shape| shape.bit)
    }
}

/// The size that is sold for each of the demand's groups, under each reading of the vCPU and GPU counts on sale.
///
/// There is one reading unless those are disputed in a way that matters, and the one listed first comes first.
pub(crate) fn size<'a>(configuration: &Configuration<'a>, demand: &Demand<'_>) -> Vec<Vec<Size<'a>>> {
    let lists = |key| {
        let lists = Vec::from_iter(configuration.fact(key).values().map(Some));
        if lists.is_empty() { vec![None] } else { lists }
    };
    let wanted = demand.workload.gpus();
    let sold =
        |list: Option<&Value>| list.filter(|_| !wanted.is_zero()).and_then(|list| next_sold(list, wanted));
    let gpu_counts: Vec<Decimal> =
        lists(Key::GpuCounts).into_iter().map(|list| sold(list).unwrap_or(wanted)).collect();
    let pairs =
        lists(Key::VcpuSizes).into_iter().flat_map(|vcpus| gpu_counts.iter().map(move |&gpus| (vcpus, gpus)));

    let mut readings: Vec<Vec<Size<'_>>> = Vec::new();
    for (vcpu_sizes, gpus) in pairs.take(MOST_READINGS + 1) {
        let sizes = cheapest_sizes(configuration, demand, vcpu_sizes, gpus);
        let billed = |size: &Size<'_>| (size.vcpu, size.memory, size.gpus, size.parts());
        if !readings.iter().any(|known| known.iter().map(billed).eq(sizes.iter().map(billed))) {
            readings.push(sizes);
        }
    }
    readings
}

fn cheapest_sizes<'a>(
    configuration: &Configuration<'a>,
    demand: &Demand<'_>,
    vcpu_sizes: Option<&Value>,
    gpus: Decimal,
) -> Vec<Size<'a>> {
    let shapes = shapes_on_sale(configuration);
    let has_custom = shapes.is_empty() || configuration.fact(Key::CustomSizes).is_yes();
    let largest = |key: Key, of_shape: fn(&Shape) -> Option<Decimal>| {
        let listed = shapes.iter().filter_map(|shape| of_shape(shape)).max().filter(|_| !has_custom);
        configuration.fact(key).least().into_iter().chain(listed).min().unwrap_or(Decimal::MAX)
    };
    let most_vcpu = largest(Key::MaxVcpu, |shape| shape.vcpu.map(|vcpu| vcpu.0));
    let most_memory = largest(Key::MaxMemory, |shape| shape.memory.map(|memory| memory.0));

    let cheapest = |group: &Group| {
        let (vcpu, memory) = (group.vcpu, group.memory.0);
        let disk = group.disk.map(|disk| disk.0);
        let custom = Size { gpus, ..custom_size(configuration, vcpu_sizes, vcpu, memory, disk) };
        let as_shape = |&shape: &&'a Shape| Size {
            vcpu: shape.vcpu.map_or(vcpu, |vcpu| vcpu.0),
            memory: shape.memory.map_or(memory, |memory| memory.0),
            disk: shape.disk.map_or(custom.disk, |disk| disk.0),
            shape: Some(shape),
            ..custom
        };
        let is_enough =
            |size: &Size<'_>| size.vcpu >= vcpu && size.memory >= memory && Some(size.disk) >= disk;
        let choices = shapes.iter().map(as_shape).filter(is_enough).chain(has_custom.then_some(custom));
        let best = choices.min_by_key(|size| {
            let is_over_a_limit = size.vcpu > most_vcpu || size.memory > most_memory;
            (is_over_a_limit, shape_price(configuration, size), size.memory, size.vcpu, size.disk)
        });
        best.unwrap_or(Size { is_unlisted: true, ..custom })
    };
    demand.groups.iter().map(cheapest).collect()
}

pub(crate) fn shapes_on_sale<'a>(configuration: &Configuration<'a>) -> Vec<&'a Shape> {
    let is_on_sale = |shape: &&Shape| {
        configuration.deployment != Deployment::SelfHosted
            && shape.scope.covers(configuration.setting.parts)
            && configuration.with(shape.bit).is_sold()
    };
    configuration.offering.shapes.iter().filter(is_on_sale).collect()
}

/// What the shape itself costs; zero where resources are priced instead, and the most where it is unknown.
fn shape_price(configuration: &Configuration<'_>, size: &Size<'_>) -> Decimal {
    let setting = configuration.setting.with(size.parts());
    (configuration.offering.meters.iter())
        .filter(|meter| meter.counts == Counts::Time && meter.applies(setting.parts))
        .map(|meter| meter.term(Term::Price, setting).most().unwrap_or(Decimal::MAX))
        .fold(Decimal::ZERO, Decimal::saturating_add)
}

fn custom_size<'a>(
    configuration: &Configuration<'a>,
    vcpu_sizes: Option<&Value>,
    needed_vcpu: Decimal,
    needed_memory: Decimal,
    disk: Option<Decimal>,
) -> Size<'a> {
    let amount =
        |key| configuration.fact(key).most().filter(|&amount| !amount.is_zero() && amount != Decimal::MAX);
    let at_least = |value: Decimal, least: Option<Decimal>| least.map_or(value, |least| value.max(least));
    let stepped = |value: Decimal, step| {
        amount(step).and_then(|step| value.checked_div(step)?.ceil().checked_mul(step)).unwrap_or(value)
    };
    let sold = |value, least, step| stepped(at_least(value, amount(least)), step);

    let to_hold_disk = disk.and_then(|disk| disk.checked_div(amount(Key::DiskInMemory)?));
    let memory = sold(at_least(needed_memory, to_hold_disk), Key::MinMemory, Key::MemoryStep);
    let to_hold_memory = amount(Key::MaxMemoryPerVcpu).and_then(|ratio| memory.checked_div(ratio));
    let vcpu = sold(at_least(needed_vcpu, to_hold_memory), Key::MinVcpu, Key::VcpuStep);
    let vcpu = vcpu_sizes.and_then(|list| next_sold(list, vcpu)).unwrap_or(vcpu);
    let to_match_vcpu = amount(Key::MinMemoryPerVcpu).map(|ratio| vcpu.saturating_mul(ratio));
    let memory = to_match_vcpu.map_or(memory, |least| stepped(memory.max(least), Key::MemoryStep));
    let disk = sold(disk.or(amount(Key::DefaultDisk)).unwrap_or_default(), Key::MinDisk, Key::DiskStep);
    Size {
        needed_vcpu,
        needed_memory,
        vcpu,
        memory,
        disk,
        gpus: Decimal::ZERO,
        shape: None,
        is_unlisted: false,
    }
}

/// The smallest number in a list of sizes that is at least `wanted`.
pub(crate) fn next_sold(list: &Value, wanted: Decimal) -> Option<Decimal> {
    match list {
        Value::Numbers(sold) => sold.iter().copied().find(|&size| size >= wanted),
        _ => None,
    }
}
