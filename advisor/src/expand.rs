//! The ways in which one offering can be bought. Requirements are proved together, on one of them.

use chrono::NaiveDate;
use sanderling_catalog::{
    Claim, Class, Deployment, Dimension, Isolation, Key, Offering, Part, Parts, Place, Resolution, Setting,
    Support, Value, same_spelling,
};

use crate::{
    demand::Placement,
    query::{Gpu, Query, Region},
};

/// Add-ons are tried in every combination, so only this many are considered unasked.
const MOST_OPTIONAL_ADD_ONS: usize = 5;

/// One runtime, deployment, plan, region, GPU and set of add-ons, on one day.
#[derive(Clone, Copy, Debug)]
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
        let chosen = self.setting.parts;
        self.offering.parts_of(dimension).filter(move |part| part.bit.overlaps(chosen))
    }

    pub fn part(&self, dimension: Dimension) -> Option<&'a Part> {
        self.parts(dimension).next()
    }

    pub fn id(&self, dimension: Dimension) -> Option<&'a str> {
        self.part(dimension).map(|part| part.id.as_str())
    }

    pub fn with(&self, parts: Parts) -> Self {
        Self { setting: self.setting.with(parts), ..*self }
    }

    /// The same configuration with no part of these kinds.
    pub fn without(&self, dimensions: &[Dimension]) -> Self {
        let dropped = dimensions.iter().flat_map(|&dimension| self.parts(dimension)).map(|part| part.bit);
        self.less(dropped.collect())
    }

    /// This configuration with each part of one kind that it is sold with.
    pub fn sold_with_each(&self, dimension: Dimension) -> impl Iterator<Item = (&'a Part, Self)> + use<'a> {
        let base = self.without(&[dimension]);
        let each = self.offering.parts_of(dimension).map(move |part| (part, base.with(part.bit)));
        each.filter(|(_, configuration)| configuration.is_sold())
    }

    /// The add-on that this feature needs, if none that pays for it is bought.
    pub fn missing_add_on(&self, feature: Key) -> Option<&'a Part> {
        if self.deployment == Deployment::SelfHosted || self.offering.fact(Key::PaysFor).claims().is_empty() {
            return None;
        }
        // An overlay that grants the feature speaks of the user's own terms, which come before the catalog's.
        let granted_in = self.fact(feature).survivors().map(|claim| claim.layer).max().unwrap_or(0);
        let pays = |add_on: &&Part| {
            let fact = self.with_only(add_on).fact(Key::PaysFor);
            fact.survivors()
                .any(|claim| claim.layer >= granted_in && claim.value.features().contains(&feature))
        };
        let is_paid_for = self.parts(Dimension::AddOn).any(|add_on| pays(&add_on));
        self.offering.parts_of(Dimension::AddOn).find(pays).filter(|_| !is_paid_for)
    }

    /// With this add-on and no other, so that two add-ons' facts are not taken for a dispute.
    pub fn with_only(&self, add_on: &Part) -> Self {
        self.without(&[Dimension::AddOn]).with(add_on.bit)
    }

    pub fn is_sold(&self) -> bool {
        self.offering.ruled_out_by(self.setting).is_none()
    }

    /// The claim that it is sold only on conditions, or perhaps not at all.
    pub fn unconfirmed_sale(&self) -> Option<&'a Claim> {
        self.fact(Key::Offered).survivors().find(|claim| claim.value == Value::Support(Support::Partial))
    }

    /// Timings are of the vendor's own machines, and of sandboxes with no GPU unless the runtime needs one.
    pub fn is_as_measured(&self) -> bool {
        let has_optional_gpu = self.setting.parts.overlaps(Parts::ANY_GPU)
            && self.without(&[Dimension::AnyGpu, Dimension::Gpu]).is_sold();
        self.deployment == self.offering.usual_deployment() && !has_optional_gpu
    }

    pub fn isolation(&self) -> Option<Isolation> {
        match self.fact(Key::Isolation).known()? {
            Value::Isolation(isolation) => Some(*isolation),
            _ => None,
        }
    }

    /// How the same account would run sessions with another GPU than `own_gpu`, or with none, or in another region.
    ///
    /// It keeps its runtime and region where those are sold. A GPU that is not sold leaves it with no model.
    pub fn placed(self, placement: &Placement, own_gpu: Option<&str>) -> Self {
        let (region, is_own_gpu) =
            (placement.region.as_deref().map(Region::new), placement.gpu.as_deref() == own_gpu);
        if is_own_gpu {
            return region.and_then(|region| self.sold_in(Some(region))).unwrap_or(self);
        }
        let bare = self.without(&[Dimension::Gpu]).less(Parts::ANY_GPU);
        let (base, models) = match placement.gpu.as_deref().map(Gpu::new) {
            None => (bare, vec![Parts::NONE]),
            Some(gpu) => {
                let models = self.offering.parts_of(Dimension::Gpu).filter(|model| gpu.may_be(model));
                (bare.with(Parts::ANY_GPU), models.map(|model| model.bit).collect())
            }
        };
        let runtimes = self.offering.parts_of(Dimension::Runtime);
        let runtimes =
            [base].into_iter().chain(runtimes.map(|one| base.without(&[Dimension::Runtime]).with(one.bit)));
        let with_models = runtimes.flat_map(|partial| models.iter().map(move |&model| partial.with(model)));
        with_models
            .flat_map(|one| [one, one.less(Parts::SPOT)])
            .find_map(|one| one.sold_in(region))
            .unwrap_or(base)
    }

    /// The same offering and day, with exactly these parts.
    pub fn as_parts(self, parts: Parts) -> Self {
        Self { setting: Setting { parts, ..self.setting }, ..self }
    }

    pub fn on(self, day: NaiveDate) -> Self {
        Self { setting: Setting { day, ..self.setting }, ..self }
    }

    fn less(self, parts: Parts) -> Self {
        self.as_parts(self.setting.parts.without(parts))
    }

    /// In its own region if that will do, else in one that is or may be `asked`, else wherever it is sold.
    fn sold_in(self, asked: Option<Region<'_>>) -> Option<Self> {
        let elsewhere = self.sold_with_each(Dimension::Region).map(|(_, other)| other);
        let sold = [self].into_iter().filter(Self::is_sold).chain(elsewhere.filter(|_| self.has_regions()));
        sold.min_by_key(|one| match asked.map(|asked| one.is_in(asked)) {
            None | Some(Some(true)) => 0,
            Some(None) => 1,
            Some(Some(false)) => 2,
        })
    }

    pub fn has_regions(&self) -> bool {
        self.deployment == Deployment::Managed && self.offering.parts_of(Dimension::Region).next().is_some()
    }

    /// Whether its region lies in what was asked for; `None` if it may.
    pub fn is_in(&self, asked: Region<'_>) -> Option<bool> {
        let Some(region) = self.id(Dimension::Region) else { return Some(false) };
        if let Some(pinned) = asked.pinned_in(self.offering) {
            return Some(pinned.id == region);
        }
        let Some(area) = asked.place() else { return Some(false) };
        match self.fact(Key::Place).known() {
            Some(Value::Place(place)) if place.is_within(area) => Some(true),
            Some(Value::Place(place)) if *place == Place::ANYWHERE || !area.is_within(*place) => Some(false),
            _ => None,
        }
    }
}

/// Every configuration worth evaluating for the query, defaults first. There is at least one.
///
/// `others` are the queries of any workloads that may share the account, and so bring their add-ons to it.
pub(crate) fn expand<'a>(
    offering: &'a Offering,
    query: &Query,
    others: &[&Query],
    day: NaiveDate,
) -> Vec<Configuration<'a>> {
    let gpu = query.workload.gpu.as_deref().map(Gpu::new);
    let is_asked_for = |model: &&Part| gpu.as_ref().is_some_and(|gpu| gpu.may_be(model));
    let models: Vec<&Part> = offering.parts_of(Dimension::Gpu).filter(is_asked_for).collect();
    let on_sale = |partial: &Configuration<'a>| {
        let with_gpu =
            Vec::from_iter(models.iter().flat_map(|model| in_regions(partial.with(model.bit), query)));
        if with_gpu.is_empty() { in_regions(*partial, query) } else { with_gpu }
    };
    let mut all = Vec::new();
    for deployment in deployments(offering, query) {
        let parts = deployment.bit() | if gpu.is_some() { Parts::ANY_GPU } else { Parts::NONE };
        let partials = combinations(
            Configuration { offering, deployment, setting: Setting { parts, day } },
            query,
            others,
        );
        let sold: Vec<_> = partials.iter().flat_map(on_sale).collect();
        // When nothing is sold, one configuration stays so that the checks can say why.
        all.extend(partials.first().filter(|_| sold.is_empty()));
        all.extend(sold);
    }
    all
}

/// In each region that may be the required one, or else in the default region and each that may be preferred.
fn in_regions<'a>(partial: Configuration<'a>, query: &Query) -> Vec<Configuration<'a>> {
    if !partial.has_regions() {
        return Vec::from_iter(partial.is_sold().then_some(partial));
    }
    let sold = || partial.sold_with_each(Dimension::Region).map(|(_, configuration)| configuration);
    let may_be_in = |asked: &Option<String>| match asked.as_deref().map(Region::new) {
        Some(region) => sold().filter(|configuration| configuration.is_in(region) != Some(false)).collect(),
        None => Vec::new(),
    };
    let required = may_be_in(&query.require.region);
    if required.is_empty() {
        sold().take(1).chain(may_be_in(&query.prefer.region)).collect()
    } else {
        required
    }
}

/// Each runtime on each plan, with each set of add-ons, and on spot capacity if that is acceptable.
fn combinations<'a>(base: Configuration<'a>, query: &Query, others: &[&Query]) -> Vec<Configuration<'a>> {
    let mut factors = vec![runtimes(&base, query)];
    if base.deployment != Deployment::SelfHosted {
        factors.push(choices(base.offering, Dimension::Plan, query.require.plan.as_deref()));
        factors.push(add_on_sets(base.offering, query, others));
    }
    if query.workload.spot {
        factors.push(vec![Parts::NONE, Parts::SPOT]);
    }
    factors.iter().fold(vec![base], |partials, choices| {
        partials.iter().flat_map(|partial| choices.iter().map(|&parts| partial.with(parts))).collect()
    })
}

fn deployments(offering: &Offering, query: &Query) -> Vec<Deployment> {
    let usual = offering.usual_deployment();
    match (query.require.implied_deployment(), query.prefer.implied_deployment()) {
        (Some(required), _) => vec![required],
        (None, Some(preferred)) if preferred != usual && offering.class != Class::SelfRun => {
            vec![usual, preferred]
        }
        _ => vec![usual],
    }
}

/// A runtime that is known not to be Linux is tried only when the query names an operating system or that runtime.
fn runtimes(base: &Configuration<'_>, query: &Query) -> Vec<Parts> {
    let all = choices(base.offering, Dimension::Runtime, query.require.runtime.as_deref());
    if query.require.os.is_some() || query.prefer.os.is_some() {
        return all;
    }
    let is_linux = |os: &Value| matches!(os, Value::Words(words) if words.iter().any(|word| word == "linux"));
    let may_be_linux = |&runtime: &Parts| base.with(runtime).fact(Key::Os).agree(is_linux) != Some(false);
    let linux: Vec<Parts> = all.iter().copied().filter(may_be_linux).collect();
    if linux.is_empty() { all } else { linux }
}

/// The parts of one kind, or only the one that the query pins. With no such parts, the one choice is none.
fn choices(offering: &Offering, dimension: Dimension, pinned: Option<&str>) -> Vec<Parts> {
    let parts = offering.parts_of(dimension);
    match pinned.and_then(|id| parts.clone().find(|part| same_spelling(id, &part.id))) {
        Some(part) => vec![part.bit],
        None if parts.clone().next().is_none() => vec![Parts::NONE],
        None => parts.map(|part| part.bit).collect(),
    }
}

/// The add-ons that the query names, with each combination of those that change or pay for a fact which it looks at.
fn add_on_sets(offering: &Offering, query: &Query, others: &[&Query]) -> Vec<Parts> {
    let names =
        |query: &Query, part: &Part| query.workload.add_ons.iter().any(|id| same_spelling(id, &part.id));
    let may_look_at = |key| query.may_look_at(key) || others.iter().any(|other| other.may_look_at(key));
    let may_help = |key: Key, value: &Value| match key {
        Key::Offered | Key::AddOnFee | Key::AddOnShare => false,
        Key::QuoteOnly => value.is_no(),
        Key::SelfServe => value.is_yes(),
        Key::PaysFor => value.features().iter().any(|&feature| may_look_at(feature)),
        _ => may_look_at(key),
    };
    let changes_a_fact = |part: &&Part| {
        Key::ALL.iter().any(|&key| {
            let mut claims = offering.fact(key).claims().iter();
            claims.any(|claim| claim.scope.parts().overlaps(part.bit) && may_help(key, &claim.value))
        })
    };
    let (named, rest): (Vec<&Part>, Vec<&Part>) =
        offering.parts_of(Dimension::AddOn).partition(|part| names(query, part));
    let may_matter = |part: &&Part| changes_a_fact(part) || others.iter().any(|other| names(other, part));
    let optional = rest.into_iter().filter(may_matter).take(MOST_OPTIONAL_ADD_ONS);
    optional.fold(vec![named.iter().map(|part| part.bit).collect()], |sets, part| {
        sets.iter().copied().chain(sets.iter().map(|&set| set | part.bit)).collect()
    })
}
