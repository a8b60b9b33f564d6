//! What the advisor says that a probe's sandbox costs at list prices.

use rust_decimal::Decimal;
use sanderling_advisor::{JobSummary, ProbeLoad, probe_cost};
use sanderling_catalog::units::{Bytes, Usd};
use sanderling_catalog::{Catalog, Offering};
use sanderling_probes::{AllowedRun, SandboxUse};

use super::prober::Prober;
use crate::globals::today;

/// `named` is the configuration's `offering`.
pub(super) fn list_price(catalog: &Catalog, most: &SandboxUse, named: Option<&str>) -> Option<Usd> {
    let SandboxUse { offering, runtime, region, vcpu, memory, disk, lifetime, calls } = most.clone();
    let load = ProbeLoad { runtime, region, vcpu, memory, disk, lifetime, calls };
    probe_cost(priced_as(catalog, &offering, named)?, &load, today())
}

/// `named` prices a target where the catalog lacks the offering that the samples are filed under, as a catalog
/// from 0.1.0 lacks Daytona v2.
fn priced_as<'c>(catalog: &'c Catalog, offering: &str, named: Option<&str>) -> Option<&'c Offering> {
    catalog.offering(offering).ok().or_else(|| catalog.offering(named?).ok())
}

impl Prober {
    /// For a job's median time. `None` on this host, and if the size or the price is unknown.
    pub(super) fn cost_a_run(&self, run: &AllowedRun, summary: &JobSummary) -> Option<Usd> {
        let catalog = self.catalog().filter(|_| run.info.paid)?;
        let named = self.config.target(&run.target.name).offering;
        let offering = priced_as(&catalog, &summary.offering, named.as_deref())?;
        let disk = run.target.driver.unasked().disk_gib.map(|gib| Bytes(Decimal::from(gib << 30)));
        summary.cost_of(summary.time_ms?.value, disk, offering, today())
    }

    /// Whether `recommend --job` can use these runs.
    pub(super) fn can_advise_from(&self, summary: &JobSummary) -> bool {
        let is_listed = self.catalog().is_some_and(|catalog| catalog.offering(&summary.offering).is_ok());
        summary.counts && is_listed && summary.vcpu.is_some() && summary.memory.is_some()
    }
}
