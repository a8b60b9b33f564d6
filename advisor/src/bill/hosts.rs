//! A self-hosted offering costs the user's own machines: enough for the peak, all month.

use rust_decimal::Decimal;

use super::{
    LineKind,
    tally::{Tally, Wording},
};

impl Tally<'_> {
    pub fn add_hosts(&mut self) {
        let (host, peak) = (&self.order.demand.workload.host, self.order.demand.peak);
        let Some(cost) = host.cost else {
            self.totals.usage = None;
            return self
                .leave_unpriced(|| "Your own hosts; give the monthly cost of one as `host.cost`".to_owned());
        };
        let capacities = [host.vcpu.map(|vcpu| vcpu.0), host.memory.map(|memory| memory.0)];
        let largest = |of: fn(&crate::sizing::Size<'_>) -> Decimal| {
            self.order.sizes.iter().map(of).max().unwrap_or_default()
        };
        let needs = [(peak.vcpu, largest(|size| size.vcpu)), (peak.memory, largest(|size| size.memory))];
        let is_uniform = self.order.demand.month.is_none();
        let hosts_for = |(capacity, (total, each)): (Option<Decimal>, (Decimal, Decimal))| {
            // Sandboxes of one size are packed whole, since one cannot span two hosts.
            let per_host = capacity?.checked_div(each)?.floor().max(Decimal::ONE);
            if is_uniform {
                Decimal::from(peak.sandboxes).checked_div(per_host)
            } else {
                total.checked_div(capacity?)
            }
        };
        let hosts = capacities.into_iter().zip(needs).filter_map(hosts_for).max().map(|hosts| hosts.ceil());
        if hosts.is_none() {
            self.note(|| {
                "One host is assumed to carry the peak; give `host.vcpu` and `host.memory` to size the fleet."
                    .to_owned()
            });
        }
        let amount = self.charge(
            LineKind::OwnCost,
            hosts.unwrap_or_default().max(Decimal::ONE),
            (cost.0.0, Decimal::ONE),
            || Wording { unit: "host-month".to_owned(), ..Wording::monthly("Your hosts", None) },
        );
        self.totals.usage = Some(amount);
        match host.labour {
            Some(labour) => self
                .charge_once(LineKind::OwnCost, labour.0.0.into(), || Wording::monthly("Your labour", None)),
            None => self.note(|| {
                "Patching and operating the hosts is not in the total; give it as `host.labour`.".to_owned()
            }),
        }
    }
}
