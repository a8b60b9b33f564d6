//! Chooses the catalog's hosts for a configuration that runs on the user's machines: see `docs/bills.md`.

use rust_decimal::{Decimal, dec};
use sanderling_catalog::{
    Cloud, Deployment, Dimension, Host, Isolation, Key, Place, PlaceReading, Value,
    units::{Seconds, Usd},
};

use crate::{
    demand::Demand,
    expand::Configuration,
    inputs::Inputs,
    query::{Gpu, Query, Region, same_word},
    size::Size,
};

/// The rest of a rented host's memory is left to its own system.
const MEMORY_FOR_SANDBOXES: Decimal = dec!(0.9);

/// The catalog's hosts, and the query that says which of them will do.
#[derive(Clone, Copy)]
pub(crate) struct Rentals<'a> {
    pub hosts: &'a [Host],
    pub query: &'a Query,
}

impl<'a> Rentals<'a> {
    /// `None` if the catalog lists no hosts.
    pub fn of(inputs: Inputs<'a>) -> Option<Self> {
        let hosts = &inputs.knowledge.catalog().hosts;
        (!hosts.is_empty()).then_some(Self { hosts, query: inputs.query })
    }
}

/// Whole hosts of one type, held all month.
#[derive(Clone, Copy)]
pub(crate) struct Fleet<'a> {
    pub host: &'a Host,
    pub count: Decimal,
    /// The region that was asked for, if the host is not known to be in it.
    pub instead_of: Option<&'a str>,
    /// The share of the month for which the peak's sandboxes would be running.
    busy: Decimal,
    /// The cost of the least that could stay on: one suitable host, or the smallest cluster.
    cheapest: Usd,
}

impl Fleet<'_> {
    pub fn cost(&self) -> Usd {
        self.host.monthly.times(self.count)
    }

    /// The share of the cost that is left if hosts are released off the peak.
    pub(super) fn least_share(&self) -> Decimal {
        self.cheapest.0.checked_div(self.cost().0).unwrap_or_default().max(self.busy)
    }
}

/// The first need that no listed host meets, of those that meet the needs before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NoHost {
    System,
    Cloud,
    Gpu,
    Kvm,
    Size,
}

/// What one host has for sandboxes. What is `None` sets no limit.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Capacity {
    pub vcpu: Option<Decimal>,
    pub memory: Option<Decimal>,
    pub gpus: Option<Decimal>,
}

impl Capacity {
    fn of(host: &Host) -> Self {
        let memory = host.memory.0 * MEMORY_FOR_SANDBOXES;
        Self { vcpu: Some(host.vcpu.0), memory: Some(memory), gpus: Some(host.gpus.into()) }
    }

    fn each(self) -> [Option<Decimal>; 3] {
        [self.vcpu, self.memory, self.gpus]
    }
}

/// What runs at the peak. Each array holds vCPUs, memory and GPUs.
pub(super) struct Load {
    sandboxes: Decimal,
    smallest: [Decimal; 3],
    largest: [Decimal; 3],
    total: [Decimal; 3],
    /// The month's running time, idle time included.
    seconds: Decimal,
}

impl Load {
    pub fn at_stated_peak(demand: &Demand<'_>, sizes: &[Size<'_>]) -> Self {
        let of_each =
            |resource: usize| sizes.iter().map(move |size| [size.vcpu, size.memory, size.gpus][resource]);
        Self {
            sandboxes: demand.peak.sandboxes.into(),
            smallest: [0, 1, 2].map(|resource| of_each(resource).min().unwrap_or_default()),
            largest: [0, 1, 2].map(|resource| of_each(resource).max().unwrap_or_default()),
            total: [demand.peak.vcpu, demand.peak.memory, demand.peak.gpus],
            seconds: demand.work().0,
        }
    }

    /// With each sandbox left running for `idle`.
    pub fn of(demand: &Demand<'_>, sizes: &[Size<'_>], idle: Seconds) -> Self {
        let load = Self::at_stated_peak(demand, sizes);
        let idling = demand.idling_for(idle).0;
        Self {
            sandboxes: demand.peak_when_idling(idle).into(),
            seconds: load.seconds.saturating_add(idling),
            ..load
        }
    }

    fn fits(&self, capacity: Capacity) -> bool {
        capacity.each().into_iter().zip(self.largest).all(|(has, needs)| has.is_none_or(|has| has >= needs))
    }

    /// Sandboxes are packed whole, since one cannot span two hosts. Mixed sizes are also counted by their totals.
    pub fn hosts_of(&self, capacity: Capacity) -> Decimal {
        let for_resource = |(resource, has): (usize, Option<Decimal>)| {
            let each = has?.checked_div(self.smallest[resource]).map(|each| each.floor().max(Decimal::ONE));
            let by_total = self.total[resource].checked_div(has?.max(self.largest[resource]))?;
            Some(each.map_or(by_total, |each| (self.sandboxes / each).max(by_total)).ceil())
        };
        capacity.each().into_iter().enumerate().filter_map(for_resource).fold(Decimal::ONE, Decimal::max)
    }
}

/// What a host must be and have.
struct Needs {
    clouds: Vec<Cloud>,
    /// The model that was asked for, and the one that the configuration sells. Empty for work with no GPU.
    gpus: Vec<Gpu>,
    kvm: bool,
    vcpu: Option<Decimal>,
    memory: Option<Decimal>,
    /// Of all the hosts together.
    cluster_vcpu: Decimal,
}

impl Needs {
    fn of(Rentals { query, .. }: Rentals<'_>, configuration: Configuration<'_>) -> Result<Self, NoHost> {
        let lacks = |key, words: &[&str]| {
            let is_named = |listed: &String| words.iter().any(|word| same_word(listed, word));
            configuration
                .fact(key)
                .may_be(|value| matches!(value, Value::Words(all) if !all.iter().any(is_named)))
        };
        let is_other =
            |asked: &Option<String>, word| asked.as_ref().is_some_and(|asked| !same_word(asked, word));
        let (require, own) = (&query.require, &query.workload.host);
        if lacks(Key::HostOs, &["linux"])
            || is_other(&require.os, "linux")
            || is_other(&require.arch, "x86_64")
        {
            return Err(NoHost::System);
        }
        let is_usable = |cloud: &Cloud| {
            let is_unsupported = configuration.deployment == Deployment::Byoc
                && lacks(Key::ByocClouds, &[cloud.name(), "any", "kubernetes"]);
            !is_unsupported && !is_other(&require.cloud, cloud.name())
        };
        let is_vm =
            |value: &Value| matches!(value, Value::Isolation(kind) if kind.is_at_least(Isolation::Microvm));
        let kvm = configuration.fact(Key::NeedsKvm);
        let asked = query.workload.gpu.as_deref();
        Ok(Self {
            clouds: Cloud::ALL.iter().copied().filter(is_usable).collect(),
            gpus: asked.into_iter().chain(configuration.id(Dimension::Gpu)).map(Gpu::new).collect(),
            kvm: if kvm.is_unknown() {
                configuration.fact(Key::Isolation).may_be(is_vm)
            } else {
                !kvm.is_no()
            },
            vcpu: configuration.fact(Key::HostMinVcpu).most().max(own.vcpu.map(|vcpu| vcpu.0)),
            memory: configuration.fact(Key::HostMinMemory).most().max(own.memory.map(|memory| memory.0)),
            cluster_vcpu: configuration.fact(Key::ClusterMinVcpu).most().unwrap_or_default(),
        })
    }

    fn unmet_by(&self, host: &Host, load: &Load) -> Option<NoHost> {
        let has_gpu = || match &host.gpu {
            None => self.gpus.is_empty(),
            Some(model) => !self.gpus.is_empty() && self.gpus.iter().all(|gpu| gpu.may_be_model(model)),
        };
        if !self.clouds.contains(&host.cloud) {
            Some(NoHost::Cloud)
        } else if !has_gpu() {
            Some(NoHost::Gpu)
        } else if self.kvm && host.kvm != Some(true) {
            Some(NoHost::Kvm)
        } else if Some(host.vcpu.0) < self.vcpu
            || Some(host.memory.0) < self.memory
            || !load.fits(Capacity::of(host))
        {
            Some(NoHost::Size)
        } else {
            None
        }
    }
}

/// The cheapest suitable hosts: at a cloud that the query leans to, and then as near its region as any are listed.
pub(super) fn cheapest_fleet<'a>(
    rentals: Rentals<'a>,
    configuration: Configuration<'a>,
    load: &Load,
) -> Result<Fleet<'a>, NoHost> {
    let (needs, query) = (Needs::of(rentals, configuration)?, rentals.query);
    let region = query.require.region.as_deref().or(query.prefer.region.as_deref()).map(Region::new);
    let leaning = match region.and_then(|region| region.reading) {
        Some(PlaceReading::CloudRegion { cloud, .. }) => Some(cloud),
        _ => query.prefer.cloud.as_deref(),
    };
    let leaning: Option<Cloud> = leaning.and_then(|cloud| cloud.parse().ok());
    let around = Vec::from_iter(region.and_then(Region::place).into_iter().flat_map(Place::outwards));
    let distance =
        |host: &Host| around.iter().position(|&area| host.place.is_within(area)).unwrap_or(around.len());

    let (mut best, mut nearest_miss, mut cheapest) = (None, NoHost::Cloud, Usd(Decimal::MAX));
    for host in rentals.hosts {
        if let Some(unmet) = needs.unmet_by(host, load) {
            nearest_miss = nearest_miss.max(unmet);
            continue;
        }
        let for_cluster = needs.cluster_vcpu.checked_div(host.vcpu.0).unwrap_or_default().ceil();
        cheapest = cheapest.min(host.monthly.times(for_cluster.max(Decimal::ONE)));
        let count = load.hosts_of(Capacity::of(host)).max(for_cluster);
        let key = (leaning != Some(host.cloud), distance(host), host.monthly.times(count), count);
        if best.is_none_or(|(best, _)| key < best) {
            best = Some((key, host));
        }
    }
    let ((_, distance, _, count), host) = best.ok_or(nearest_miss)?;
    let busy = load.seconds.checked_div(load.sandboxes.saturating_mul(Seconds::MONTH.0)).unwrap_or_default();
    let instead_of = region.filter(|_| distance > 0 || around.is_empty()).map(|region| region.typed);
    Ok(Fleet { host, count, instead_of, busy: busy.min(Decimal::ONE), cheapest })
}
