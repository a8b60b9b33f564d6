//! One invoice for several workloads, which share the plan's fee, allowances, tiers, credit and minimum.

use std::cmp::Reverse;

use sanderling_catalog::{Key, interrupt::checkpoint, units::Share};

use super::{Cost, Pace, Rentals, cost_over, paces, tally::Tally, under_each_reading};
use crate::{demand::Demand, expand::Configuration, inputs::Inputs, size::Size};

/// An offer's discount. It comes off before the monthly credit, as the catalog's own does.
#[derive(Clone, Copy)]
pub(crate) struct Rebate {
    pub share: Share,
    pub covers_fees: bool,
}

/// A workload on one configuration, at each of its speeds.
pub(crate) struct Placed<'a> {
    pub inputs: Inputs<'a>,
    pub configuration: Configuration<'a>,
    pub paces: Vec<Pace<'a>>,
}

/// The same, at one speed and under one reading of the sizes that are sold.
#[derive(Clone, Copy)]
pub(super) struct Tenant<'s, 'a> {
    pub configuration: Configuration<'a>,
    pub demand: &'a Demand<'a>,
    pub sizes: &'s [Size<'a>],
    pub rentals: Option<Rentals<'a>>,
}

impl<'a> Placed<'a> {
    pub fn new(inputs: Inputs<'a>, configuration: Configuration<'a>) -> Self {
        Self { inputs, configuration, paces: paces(configuration, inputs.demand) }
    }

    fn under(&self, (pace, reading): (usize, usize)) -> Tenant<'_, 'a> {
        let Pace { demand, readings } = &self.paces[pace.min(self.paces.len() - 1)];
        Tenant {
            configuration: self.configuration,
            demand,
            sizes: &readings[reading.min(readings.len() - 1)],
            rentals: Rentals::of(self.inputs),
        }
    }
}

/// Bills workloads whose configurations have the same plan and add-ons. There must be at least one.
///
/// A runtime can change a plan's terms, so they are read where they are dearest. The cost's demand and sizes are that
/// workload's, whose position comes with it.
pub(crate) fn bill_account<'a>(workloads: &[Placed<'a>], rebate: Option<Rebate>) -> (usize, Cost<'a>) {
    checkpoint();
    let terms = |&position: &usize| {
        let fact = |key| workloads[position].configuration.fact(key);
        Reverse((
            fact(Key::QuoteOnly).may_be(|value| !value.is_no()),
            fact(Key::Fee).most(),
            fact(Key::Minimum).most(),
        ))
    };
    let mut order = Vec::from_iter(0..workloads.len());
    order.sort_by_cached_key(terms);
    let speeds = workloads.iter().map(|one| one.paces.len()).max().unwrap_or(1);
    let readings =
        workloads.iter().flat_map(|one| &one.paces).map(|one| one.readings.len()).max().unwrap_or(1);
    let under = |reading| Vec::from_iter(order.iter().map(|&position| workloads[position].under(reading)));
    let tenants = Vec::from_iter(
        (0..speeds).flat_map(|pace| (0..readings).map(move |reading| (pace, reading))).map(under),
    );
    let tallies = tenants.iter().flat_map(|tenants| {
        let (Tenant { configuration, demand, sizes, rentals }, others) = (tenants[0], &tenants[1..]);
        under_each_reading(move |reading| Tally {
            rentals,
            others,
            rebate,
            ..Tally::new(configuration, demand, sizes, reading)
        })
    });
    let first = &workloads[order[0]];
    (order[0], cost_over(first.configuration, &first.paces[0], speeds, tallies))
}
