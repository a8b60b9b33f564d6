//! What one sandbox costs: the most for a probe, and the usual for a run of a job.

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{
    Key, Offering,
    units::{Bytes, Memory, Number, Seconds, Share, Usd},
};

use crate::{
    bill::{Cost, bill},
    demand::{Demand, usual_size},
    expand::expand,
    job_summary::JobSummary,
    query::Query,
};

/// One sandbox of a probe. What is `None` takes the default of a query.
#[derive(Clone, Debug, Default)]
pub struct ProbeLoad {
    pub runtime: Option<String>,
    /// A region's id in the catalog, or a place.
    pub region: Option<String>,
    pub vcpu: Option<Number>,
    pub memory: Option<Memory>,
    pub disk: Option<Bytes>,
    /// The longest that it can run.
    pub lifetime: Seconds,
    pub calls: u64,
}

/// List rates with the CPU fully busy and no allowance, on the dearest plan.
/// `None` if any plan has no price for it, or the catalog does not know the runtime.
pub fn probe_cost(offering: &Offering, load: &ProbeLoad, day: NaiveDate) -> Option<Usd> {
    on_each_plan(offering, load, day, |cost| cost.most_usage)?
        .into_iter()
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .max()
}

/// What a job that runs for `load.lifetime` costs at list rates, with the CPU fully busy, on the first plan that
/// has a price for it.
fn list_cost_of_run(offering: &Offering, load: &ProbeLoad, day: NaiveDate) -> Option<Usd> {
    on_each_plan(offering, load, day, |cost| cost.of_one_run())?.into_iter().flatten().next()
}

impl JobSummary {
    /// The list cost of that long in one of these sandboxes. `None` if their size or its price is unknown.
    pub fn cost_of(&self, ms: f64, disk: Option<Bytes>, offering: &Offering, day: NaiveDate) -> Option<Usd> {
        let load = ProbeLoad {
            runtime: self.runtime.clone(),
            region: self.region.clone(),
            vcpu: Some(self.billed_vcpu.or(self.vcpu)?),
            memory: Some(self.memory?),
            disk,
            lifetime: Seconds::from_millis(ms.ceil() as u64),
            calls: 1,
        };
        // The catalog may know the region by another name than the provider's API does.
        list_cost_of_run(offering, &load, day)
            .or_else(|| list_cost_of_run(offering, &ProbeLoad { region: None, ..load }, day))
    }
}

fn on_each_plan(
    offering: &Offering,
    load: &ProbeLoad,
    day: NaiveDate,
    figure: impl Fn(Cost<'_>) -> Option<Usd>,
) -> Option<Vec<Option<Usd>>> {
    if load.runtime.as_ref().is_some_and(|runtime| offering.part(runtime).is_none()) {
        return None;
    }
    let mut query = Query::default();
    let default_runtime = offering.default_runtime().map(str::to_owned);
    (query.require.runtime, query.require.region) =
        (load.runtime.clone().or(default_runtime), load.region.clone());
    let workload = &mut query.workload;
    (workload.sessions, workload.duration, workload.calls) = (Some(1), Some(load.lifetime), Some(load.calls));
    (workload.vcpu, workload.memory, workload.cpu_busy) = (load.vcpu, load.memory, Some(Share(Decimal::ONE)));
    workload.disk = load.disk;

    let demand = Demand::from_workload(&query.workload, usual_size(offering.class));
    let all = expand(offering, &query, &[], day);
    let with_list_prices =
        all.iter().filter(|configuration| !configuration.fact(Key::QuoteOnly).is_yes() || all.len() == 1);
    let costs = with_list_prices.map(|&configuration| figure(bill(configuration, &demand)));
    Some(costs.collect())
}
