//! Sorts a trace's sizes into few enough classes to price on every configuration: see `docs/bills.md`.

use indexmap::IndexSet;
use sanderling_catalog::{document::Problem, interrupt::checkpoint};

use crate::trace::Given;

/// Pricing one class everywhere takes about as long as reading 2,000 rows.
pub(super) const MOST_CLASSES: usize = 400;
pub(super) const VCPU: u64 = 1_000_000;
const GIB: u64 = 1 << 30;

/// What one session asks for, with the workload's values where it has none.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Asked {
    pub micro_vcpus: u64,
    pub memory: u64,
    pub disk: Given,
    pub gpus: u16,
    pub placement: u16,
}

/// How finely a size is told from others. The edges are where vendors' sizes step, so a class seldom straddles a step.
#[derive(Clone, Copy)]
enum Grain {
    Exact,
    Eighths,
    Whole,
    /// 1, 2, 3, 4, 6, 8, 12 and so on.
    HalfDoublings,
    Doublings,
    Any,
}

/// For vCPUs and memory, and for the disk. That is cheap and mostly priced by the byte, so it gives way first.
const GRAINS: [(Grain, Grain); 9] = {
    use Grain::{Any, Doublings, Eighths, Exact, HalfDoublings, Whole};
    [
        (Exact, Exact),
        (Eighths, Whole),
        (Eighths, Doublings),
        (Whole, Whole),
        (Whole, Doublings),
        (Whole, Any),
        (HalfDoublings, Any),
        (Doublings, Any),
        (Any, Any),
    ]
};

impl Grain {
    /// The upper edge of the class of an amount.
    fn edge(self, amount: u64, unit: u64) -> u64 {
        let eighths = amount.div_ceil(unit / 8);
        let doubling = eighths.next_power_of_two();
        let in_eighths = match self {
            Self::Exact => return amount,
            Self::Any => 0,
            Self::Eighths => eighths,
            Self::Whole if eighths > 8 => eighths.next_multiple_of(8),
            Self::HalfDoublings if doubling > 16 && eighths <= doubling / 4 * 3 => doubling / 4 * 3,
            Self::Whole | Self::HalfDoublings | Self::Doublings => doubling,
        };
        in_eighths * (unit / 8)
    }
}

pub(super) struct Classes {
    pub of_sessions: Vec<u32>,
    pub count: usize,
    /// Each class is one size.
    pub are_exact: bool,
}

/// The finest classes of which there are at most `most`.
pub(super) fn classify(sizes: impl Iterator<Item = Asked> + Clone, most: usize) -> Result<Classes, Problem> {
    // A limit is checked against the largest, so those are never averaged with others.
    let largest = sizes.clone().fold([0; 3], |[vcpus, memory, disk], size| {
        [vcpus.max(size.micro_vcpus), memory.max(size.memory), disk.max(size.disk.get().unwrap_or(0))]
    });
    'grains: for (position, (compute, disk)) in GRAINS.into_iter().enumerate() {
        let most = if position + 1 == GRAINS.len() { MOST_CLASSES } else { most };
        let edge = |grain: Grain, amount, unit, largest| {
            if amount == largest { u64::MAX / 2 } else { grain.edge(amount, unit) }
        };
        let (mut classes, mut of_sessions) = (IndexSet::new(), Vec::with_capacity(sizes.size_hint().0));
        for size in sizes.clone() {
            checkpoint();
            let (class, _) = classes.insert_full(Asked {
                micro_vcpus: edge(compute, size.micro_vcpus, VCPU, largest[0]),
                memory: edge(compute, size.memory, GIB, largest[1]),
                disk: size.disk.get().map(|bytes| edge(disk, bytes, GIB, largest[2])).into(),
                ..size
            });
            if classes.len() > most {
                continue 'grains;
            }
            of_sessions.push(class as u32);
        }
        return Ok(Classes { of_sessions, count: classes.len(), are_exact: position == 0 });
    }
    Err(Problem::new(format!(
        "the trace has more than {MOST_CLASSES} combinations of GPUs and region; check those columns, or split it"
    )))
}
