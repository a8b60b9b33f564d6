//! The part of a bill that particular sessions cause.

use rust_decimal::Decimal;
use sanderling_catalog::units::{Seconds, Share, Usd};

use super::{Charge, Cost, Item, Use, bill, dearness_at, reading::Reading, tally::Tally};
use crate::{demand::Demand, expand::Configuration, query::Workload, size::size, speed::JobSize};

impl Cost<'_> {
    /// At list rates, without what is unpriced or held all month.
    pub fn by_use(&self) -> Usd {
        sum_of_use(&self.charges)
    }

    /// The same, for a month of one session. `None` unless the vendor prices all of its running.
    pub fn of_one_run(&self) -> Option<Usd> {
        let cost = Usd(self.by_use().0.round_dp(8).normalize());
        self.usage
            .and(Some(cost))
            .filter(|&cost| cost > Usd::ZERO && self.sizes.iter().all(|size| !size.is_unlisted))
    }
}

/// One run of a job, with the CPU fully busy.
pub(crate) fn cost_of_run(configuration: Configuration<'_>, size: JobSize, time: Seconds) -> Option<Usd> {
    let cpu_busy = Some(Share(Decimal::ONE));
    let workload = Workload { sessions: Some(1), duration: Some(time), cpu_busy, ..Workload::default() };
    bill(configuration, &Demand::from_workload(&workload, (size.vcpu.0, size.memory))).of_one_run()
}

/// As [`Cost::by_use`], for some of a month's sessions.
pub(crate) fn metered_use<'a>(configuration: Configuration<'a>, slice: &'a Demand<'a>) -> Usd {
    let readings = size(&configuration, slice, dearness_at);
    let mut tally = Tally::new(configuration, slice, &readings[0], Reading::default());
    tally.add_meters();
    sum_of_use(&tally.charges)
}

fn sum_of_use(charges: &[Charge<'_>]) -> Usd {
    let is_by_use = |charge: &&Charge<'_>| match charge.item {
        Item::Usage(used) => {
            !matches!(Use::of(used.meter.counts), Use::Capacity | Use::Snapshots | Use::Volumes)
        }
        _ => false,
    };
    Usd::sum(charges.iter().filter(is_by_use).map(|charge| charge.amount))
}
