//! The ways in which one offering can be bought. Requirements are proved together, on one of them.

use std::cell::LazyCell;

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{
    Class, Deployment, Dimension, Isolation, Key, Offering, Part, Parts, Place, Resolution, Setting, Value,
    same_spelling, units::Seconds,
};

use crate::{
    Query,
    query::{Gpu, Idle, Workload},
};

/// Add-ons are tried in every combination, so only this many are considered unasked.
const MOST_OPTIONAL_ADD_ONS: usize = 5;

#[derive(Clone, Debug)]
pub(crate) struct Configuration<'a> {
    pub offering: &'a Offering,
    pub deployment: Deployment,
    pub setting: Setting,
}

impl<'a> Configuration<'a> {
    pub fn fact(&self, key: Key) -> Resolution<'a> {
        self.offering.resolve(key, self.setting)
    }

    pub fn parts(&self, dimension: Dimension) -> impl Iterator<Item = &'a Part> + use<'a> {
        self.offering.parts_among(dimension, self.setting.parts)
    }

    pub fn part(&self, dimension: Dimension) -> Option<&'a Part> {
        self.parts(dimension).next()
    }

    pub fn id(&self, dimension: Dimension) -> Option<String> {
        self.part(dimension).map(|part| part.id.clone())
    }

    pub fn with(&self, parts: Parts) -> Self {
        Self { setting: self.setting.with(parts), ..*self }
    }

    /// The same configuration with no part of these kinds.
    pub fn without(&self, dimensions: &[Dimension]) -> Self {
        let dropped = dimensions.iter().flat_map(|&dimension| self.parts(dimension));
        let parts = dropped.fold(self.setting.parts, |parts, part| parts.without(part.bit));
        Self { setting: Setting { parts, ..self.setting }, ..*self }
    }

    pub fn is_sold(&self) -> bool {
        self.offering.ruled_out_by(self.setting).is_none()
    }

    /// Timings are of the vendor's own machines, and of sandboxes with no GPU unless the runtime needs one.
    pub fn is_as_measured(&self) -> bool {
        let has_optional_gpu = self.setting.parts.overlaps(Parts::ANY_GPU)
            && self.without(&[Dimension::AnyGpu, Dimension::Gpu]).is_sold();
        self.deployment == self.offering.usual_deployment() && !has_optional_gpu
    }

    pub fn isolation(&self) -> Option<Isolation> {
        if let Value::Isolation(isolation) = self.fact(Key::Isolation).known()? {
            Some(*isolation)
        } else {
            None
        }
    }

    /// The longest that a sandbox may be left running after its work.
    pub fn idle(&self, workload: &Workload) -> Seconds {
        let finite = |key| self.fact(key).most().filter(|&time| time != Decimal::MAX).map(Seconds);
        match workload.idle {
            None => Seconds::default(),
            Some(Idle::For(idle)) => finite(Key::SleepsAfter).map_or(idle, |limit| limit.min(idle)),
            Some(Idle::Auto) => {
                finite(Key::SleepsAfter).or_else(|| finite(Key::IdleTimeout)).unwrap_or_default()
            }
        }
    }

    /// GPUs in one sandbox, rounded up to a count that is sold.
    pub fn gpus(&self, workload: &Workload) -> Decimal {
        let wanted = Decimal::from(if workload.gpu.is_some() { workload.gpu_count.unwrap_or(1) } else { 0 });
        if wanted.is_zero() {
            wanted
        } else {
            crate::sizing::next_sold(self, Key::GpuCounts, wanted).unwrap_or(wanted)
        }
    }

    /// The plan with its add-ons, for people: `Pro + HIPAA`.
    pub fn plan_name(&self) -> Option<String> {
        let parts = self.parts(Dimension::Plan).chain(self.parts(Dimension::AddOn));
        let mut names: Vec<&str> = parts.map(|part| part.name.as_str()).collect();
        names.extend(self.setting.parts.overlaps(Parts::SPOT).then_some("spot"));
        (!names.is_empty()).then(|| names.join(" + "))
    }

    /// Whether one of the offering's regions lies in what was asked for; `None` if it may.
    /// `area` is the place that `asked` names, unless it is a vendor's own id.
    pub fn region_is_in(&self, region: &Part, asked: &str, area: Option<Place>) -> Option<bool> {
        let Some(area) = area else { return Some(region.id.eq_ignore_ascii_case(asked)) };
        match self.without(&[Dimension::Region]).with(region.bit).fact(Key::Place).known() {
            Some(Value::Place(place)) if place.is_within(area) => Some(true),
            Some(Value::Place(place)) if place.id() == "anywhere" || !area.is_within(*place) => Some(false),
            _ => None,
        }
    }
}

/// Every configuration worth assessing, defaults first. Never empty.
pub(crate) fn configurations<'a>(
    offering: &'a Offering,
    query: &Query,
    day: NaiveDate,
) -> Vec<Configuration<'a>> {
    let gpu = query.workload.gpu.as_deref().map(Gpu::new);
    let start = |deployment: Deployment| {
        let parts = deployment.bit() | if gpu.is_some() { Parts::ANY_GPU } else { Parts::NONE };
        Configuration { offering, deployment, setting: Setting { parts, day } }
    };
    let mut all = Vec::new();
    for base in deployments(offering, query).into_iter().map(start) {
        let is_service = base.deployment != Deployment::SelfHosted;
        let runtimes = runtimes(&base, query);
        let plans = if is_service {
            choices(offering, Dimension::Plan, query.require.plan.as_deref())
        } else {
            vec![Parts::NONE]
        };
        let add_ons = if is_service { add_on_sets(offering, query) } else { vec![Parts::NONE] };
        let spot =
            [Some(Parts::NONE), query.workload.spot.then_some(Parts::SPOT)].into_iter().flatten().collect();
        let models = offering
            .parts_of(Dimension::Gpu)
            .filter(|part| gpu.as_ref().is_some_and(|gpu| gpu.matches(&part.id)));
        let models: Vec<Parts> = models.map(|part| part.bit).collect();

        let combinations =
            [runtimes, plans, add_ons, spot].into_iter().fold(vec![base.clone()], |so_far, choices| {
                so_far.iter().flat_map(|partial| choices.iter().map(|&choice| partial.with(choice))).collect()
            });
        let found = all.len();
        for partial in &combinations {
            let before = all.len();
            all.extend(models.iter().flat_map(|&model| placed(&partial.with(model), query)));
            if all.len() == before {
                all.extend(placed(partial, query));
            }
        }
        // When nothing is sold, one configuration stays so that the checks can say why.
        if all.len() == found {
            all.extend(combinations.into_iter().take(1));
        }
    }
    all
}

fn deployments(offering: &Offering, query: &Query) -> Vec<Deployment> {
    let required = query.require.deployment.or(query.require.cloud.as_ref().map(|_| Deployment::Byoc));
    let preferred = query.prefer.deployment.or(query.prefer.cloud.as_ref().map(|_| Deployment::Byoc));
    match (required, preferred) {
        (Some(required), _) => vec![required],
        (None, Some(preferred))
            if preferred != offering.usual_deployment() && offering.class != Class::SelfRun =>
        {
            vec![offering.usual_deployment(), preferred]
        }
        _ => vec![offering.usual_deployment()],
    }
}

/// A runtime that is known not to be Linux is tried only when the query names an operating system or that runtime.
fn runtimes(base: &Configuration<'_>, query: &Query) -> Vec<Parts> {
    let all = choices(base.offering, Dimension::Runtime, query.require.runtime.as_deref());
    let is_linux = |os: &Value| matches!(os, Value::Words(words) if words.iter().any(|word| word == "linux"));
    let linux: Vec<Parts> = all
        .iter()
        .copied()
        .filter(|&runtime| base.with(runtime).fact(Key::Os).agree(is_linux) != Some(false))
        .collect();
    if linux.is_empty() || query.require.os.is_some() || query.prefer.os.is_some() { all } else { linux }
}

/// The parts of one kind, or only the one that the query pins.
fn choices(offering: &Offering, dimension: Dimension, pinned: Option<&str>) -> Vec<Parts> {
    let parts = offering.parts_of(dimension);
    match parts.clone().find(|part| pinned.is_some_and(|id| same_spelling(id, &part.id))) {
        Some(part) => vec![part.bit],
        None => Some(parts.map(|part| part.bit).collect::<Vec<_>>())
            .filter(|all| !all.is_empty())
            .unwrap_or(vec![Parts::NONE]),
    }
}

/// The add-ons that the query names, with each combination of those that change a fact.
fn add_on_sets(offering: &Offering, query: &Query) -> Vec<Parts> {
    let is_named = |part: &Part| query.workload.add_ons.iter().any(|id| same_spelling(id, &part.id));
    let keys = Key::ALL.iter().filter(|key| !matches!(key, Key::Offered | Key::AddOnFee | Key::AddOnShare));
    let deciding =
        LazyCell::new(|| keys.fold(Parts::NONE, |all, &key| all | offering.fact(key).depends_on()));
    let changes_a_fact = |part: &Part| part.bit.overlaps(*deciding);
    let add_ons = offering.parts_of(Dimension::AddOn);
    let named = add_ons.clone().filter(|part| is_named(part)).fold(Parts::NONE, |all, part| all | part.bit);
    let optional = add_ons.filter(|part| !is_named(part) && changes_a_fact(part)).take(MOST_OPTIONAL_ADD_ONS);
    optional.fold(vec![named], |sets, part| {
        sets.iter().copied().chain(sets.iter().map(|&set| set | part.bit)).collect()
    })
}

/// The configuration in each region that the query asks about, and in its default one if none is required.
fn placed<'a>(partial: &Configuration<'a>, query: &Query) -> Vec<Configuration<'a>> {
    let regions = partial.offering.parts_of(Dimension::Region);
    if partial.deployment != Deployment::Managed || regions.clone().next().is_none() {
        return Vec::from_iter(partial.is_sold().then(|| partial.clone()));
    }
    let sold = |region: &Part| Some(partial.with(region.bit)).filter(Configuration::is_sold);
    let within = |asked: &Option<String>| -> Vec<Configuration<'a>> {
        let Some(asked) = asked else { return Vec::new() };
        let area = Place::find(asked);
        let fitting =
            regions.clone().filter(|region| partial.region_is_in(region, asked, area) != Some(false));
        fitting.filter_map(sold).collect()
    };
    let mut chosen = within(&query.require.region);
    if chosen.is_empty() {
        chosen.extend(regions.clone().find_map(sold));
        chosen.extend(within(&query.prefer.region));
    }
    chosen
}
