//! A self-hosted offering costs the user's own machines: enough for the peak, all month.

use rust_decimal::Decimal;

use super::{Item, Note, Unpriced, tally::Tally};

impl Tally<'_, '_> {
    pub fn add_hosts(&mut self) {
        let (host, peak) = (&self.demand.workload.host, self.demand.peak);
        let Some(cost) = host.cost else { return self.leave_usage_unpriced(Unpriced::Hosts) };
        let hosts_for = |capacity: Option<Decimal>, total: Decimal, largest: Option<Decimal>| {
            let per_host = capacity?.checked_div(largest?)?.floor().max(Decimal::ONE);
            match self.demand.replay {
                // Sandboxes of one size are packed whole, since one cannot span two hosts.
                None => Decimal::from(peak.sandboxes).checked_div(per_host),
                Some(_) => total.checked_div(capacity?),
            }
        };
        let sizes = || self.sizes.iter();
        let by_vcpu = hosts_for(host.vcpu.map(|vcpu| vcpu.0), peak.vcpu, sizes().map(|size| size.vcpu).max());
        let by_memory =
            hosts_for(host.memory.map(|memory| memory.0), peak.memory, sizes().map(|size| size.memory).max());
        let needed = by_vcpu.max(by_memory);
        if needed.is_none() {
            self.notes.push(Note::OneHostAssumed);
        }
        let hosts = needed.unwrap_or_default().ceil().max(Decimal::ONE);
        self.usage = Some(self.charge(Item::Hosts, hosts, (cost.0, Decimal::ONE), None));
        match host.labour {
            Some(labour) => self.charge_once(Item::Labour, labour.0, None),
            None => self.notes.push(Note::LabourLeftOut),
        }
    }
}
