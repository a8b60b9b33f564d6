//! What idle time costs: the metered use with it, less the same without it.

use sanderling_catalog::{Deployment, Key, units::Usd};

use super::{Cost, Input, Item, Unpriced, Use, reading::Reading, tally::Tally};
use crate::expand::Configuration;

impl<'a> Cost<'a> {
    /// Meters the month twice more, at list rates. `None` if there is no idle time, or its price is not known.
    pub fn meter_idle_time(&self, configuration: Configuration<'a>) -> Option<Usd> {
        if self.demand.known.idle.is_none() && !self.demand.known.has_own_idle {
            return None;
        }
        let takes_own_hosts = configuration.deployment == Deployment::SelfHosted || self.fleet.is_some();
        if takes_own_hosts || self.unpriced.iter().any(may_be_idle_time) {
            return None;
        }
        let [with, without] = [false, true].map(|skips_idle| {
            let mut tally = Tally {
                skips_idle,
                ..Tally::new(configuration, self.demand, &self.sizes, Reading::default())
            };
            tally.add_meters();
            let used = tally.charges.iter().filter(|charge| matches!(charge.item, Item::Usage(_)));
            Usd::sum(used.map(|charge| charge.amount))
        });
        Some(with - without)
    }
}

/// True of something unpriced that idle time may add to.
fn may_be_idle_time(what: &Unpriced<'_>) -> bool {
    let grows_with_time =
        |what| matches!(what, Use::Compute | Use::Disk | Use::Gpu | Use::KeptState | Use::Pausing);
    match *what {
        Unpriced::Quantity(meter) | Unpriced::Price(meter, ..) => grows_with_time(Use::of(meter.counts)),
        Unpriced::NoMeter(what) => grows_with_time(what),
        Unpriced::EndlessIdling | Unpriced::TooManyDisputes | Unpriced::Hosts => true,
        Unpriced::Changed(input, _) => !matches!(input, Input::Fact(Key::Fee) | Input::AddOnPrice(_)),
        Unpriced::Fee
        | Unpriced::Quote
        | Unpriced::AddOn(_)
        | Unpriced::Tokens
        | Unpriced::CloudBill
        | Unpriced::FeeOnSpareCapacity
        | Unpriced::NoHost(_) => false,
    }
}
