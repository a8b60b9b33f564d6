//! The ways in which one offering can be bought. Requirements are proved together, on one of them.

use chrono::NaiveDate;
use rust_decimal::Decimal;
use sanderling_catalog::{
    Class, Deployment, Dimension, Isolation, Key, Offering, Part, Parts, Place, Resolution, Setting, State,
    Value, same_spelling, units::Seconds,
};

use smallvec::{SmallVec, smallvec};

use crate::{
    Query,
    memo::Memo,
    query::{Gpu, Idle, Workload},
    quick::Quick,
};

/// Add-ons are tried in every combination, so only this many are considered unasked.
const MOST_OPTIONAL_ADD_ONS: usize = 5;

/// More configurations than most queries have.
const USUAL_MOST: usize = 128;

/// The sets of parts to choose among, which are usually few.
type Choices = SmallVec<[Parts; 8]>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Configuration<'a> {
    pub offering: &'a Offering,
    pub deployment: Deployment,
    pub setting: Setting,
}

impl<'a> Configuration<'a> {
    #[inline]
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
        let parts = dimensions
            .iter()
            .fold(self.setting.parts, |parts, &dimension| parts.without(self.offering.all_of(dimension)));
        Self { setting: Setting { parts, ..self.setting }, ..*self }
    }

    pub fn is_sold(&self) -> bool {
        self.offering.ruled_out_by(self.setting).is_none()
    }

    pub fn may_be_quoted(&self) -> bool {
        let quoted = self.fact(Key::QuoteOnly);
        quoted.state() != State::Unknown && !quoted.is_no()
    }

    /// Tests whether it would be sold with one more part, sooner than asking afresh for each of many.
    pub fn is_sold_with(&self) -> impl Fn(Parts) -> bool + use<'a> {
        let (base, named, is_sold) = (*self, self.offering.fact(Key::Offered).depends_on(), self.is_sold());
        move |part| if part.overlaps(named) { base.with(part).is_sold() } else { is_sold }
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
        let finite = |key| self.fact(key).most().filter(|time| time.is_finite()).map(Seconds);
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
        if workload.gpu.is_none() {
            return Decimal::ZERO;
        }
        let wanted = Decimal::from(workload.gpu_count.unwrap_or(1));
        crate::sizing::next_sold(self, Key::GpuCounts, wanted).unwrap_or(wanted)
    }

    /// The plan with its add-ons, for people: `Pro + HIPAA`.
    pub fn plan_name(&self) -> Option<String> {
        let parts = self.parts(Dimension::Plan).chain(self.parts(Dimension::AddOn));
        let mut names: Vec<&str> = parts.map(|part| part.name.as_str()).collect();
        names.extend(self.setting.parts.overlaps(Parts::SPOT).then_some("spot"));
        (!names.is_empty()).then(|| names.join(" + "))
    }

    /// Whether one of the offering's regions lies in what was asked for; `None` if it may.
    pub fn region_is_in(&self, region: &Part, asked: Region<'_>) -> Option<bool> {
        let area = match asked {
            Region::Area(area) => area,
            Region::Id(id) => return Some(region.id.eq_ignore_ascii_case(id)),
        };
        match self.without(&[Dimension::Region]).with(region.bit).fact(Key::Place).known() {
            Some(Value::Place(place)) if place.is_within(area) => Some(true),
            Some(Value::Place(place)) if *place == Place::ANYWHERE || !area.is_within(*place) => Some(false),
            _ => None,
        }
    }
}

/// What a query asks for that narrows the configurations, read once for every offering.
pub(crate) struct Wishes<'q> {
    query: &'q Query,
    gpu: Option<Gpu>,
    pub required_region: Option<Region<'q>>,
    pub preferred_region: Option<Region<'q>>,
    /// Nothing in the query tells apart two places in the area that it asks for.
    twins_tie: bool,
}

/// A region as it was asked for.
#[derive(Clone, Copy)]
pub(crate) enum Region<'q> {
    Area(Place),
    /// One vendor's own id.
    Id(&'q str),
}

/// Those of an offering that may lie in the required region, and in the preferred one.
type Regions<'a> = Memo<'a, [Parts; 2]>;

impl<'q> Wishes<'q> {
    pub fn of(query: &'q Query) -> Self {
        let region = |asked: &'q Option<String>| {
            asked.as_deref().map(|asked| Place::find(asked).map_or(Region::Id(asked), Region::Area))
        };
        Self {
            query,
            gpu: query.workload.gpu.as_deref().map(Gpu::new),
            required_region: region(&query.require.region),
            preferred_region: region(&query.prefer.region),
            twins_tie: query.require.region.is_some() != query.prefer.region.is_some()
                && query.evidence.max_age.is_none(),
        }
    }

    /// Every configuration worth assessing, by offering and defaults first. Each offering has at least one.
    pub fn configurations<'a>(
        &self,
        offerings: impl IntoIterator<Item = &'a Offering>,
        day: NaiveDate,
    ) -> Vec<Configuration<'a>> {
        let mut regions: Regions<'a> = Memo::new(|offering| offering.fact(Key::Place).depends_on());
        let mut all = Vec::with_capacity(USUAL_MOST);
        for offering in offerings {
            self.add(offering, day, &mut regions, &mut all);
        }
        all
    }

    fn add<'a>(
        &self,
        offering: &'a Offering,
        day: NaiveDate,
        regions: &mut Regions<'a>,
        all: &mut Vec<Configuration<'a>>,
    ) {
        let query = self.query;
        let listed =
            |gpu: &Gpu| offering.parts_of(Dimension::Gpu).filter(|model| gpu.matches(&model.id)).collect();
        let models: Vec<&Part> = self.gpu.as_ref().map(listed).unwrap_or_default();
        for deployment in deployments(offering, query) {
            let parts = deployment.bit() | if self.gpu.is_some() { Parts::ANY_GPU } else { Parts::NONE };
            let base = Configuration { offering, deployment, setting: Setting { parts, day } };
            let combinations = combinations(base, query);
            let found = all.len();
            for partial in combinations.iter().map(|&parts| base.with(parts)) {
                let before = all.len();
                for model in &models {
                    self.place(partial.with(model.bit), regions, all);
                }
                if all.len() == before {
                    self.place(partial, regions, all);
                }
            }
            // When nothing is sold, one configuration stays so that the checks can say why.
            if all.len() == found {
                all.extend(combinations.first().map(|&parts| base.with(parts)));
            }
        }
    }

    /// Adds the configuration in each region that the query asks about, and in its default one if none is required.
    fn place<'a>(
        &self,
        partial: Configuration<'a>,
        regions: &mut Regions<'a>,
        all: &mut Vec<Configuration<'a>>,
    ) {
        let (offering, before) = (partial.offering, all.len());
        if partial.deployment != Deployment::Managed || offering.all_of(Dimension::Region) == Parts::NONE {
            return all.extend(Some(partial).filter(Configuration::is_sold));
        }
        let fitting = |asked: Option<Region<'_>>| {
            let Some(asked) = asked else { return Parts::NONE };
            let (mut inside, mut unplaced) = (Parts::NONE, Parts::NONE);
            for region in offering.parts_of(Dimension::Region) {
                match partial.region_is_in(region, asked) {
                    // It could only tie with one that comes before it.
                    Some(true) if self.twins_tie && offering.twins_of(region).overlaps(inside) => {}
                    Some(true) => inside |= region.bit,
                    Some(false) => {}
                    None => unplaced |= region.bit,
                }
            }
            inside | unplaced
        };
        let [required, preferred] = match [self.required_region, self.preferred_region] {
            [None, None] => [Parts::NONE; 2],
            asked => *regions.get(&partial, |_| asked.map(fitting)),
        };
        let is_sold_with = partial.is_sold_with();
        let sold = |among: Parts| {
            among.each().filter(|&region| is_sold_with(region)).map(|region| partial.with(region))
        };
        all.extend(sold(required));
        if all.len() == before {
            all.extend(sold(offering.all_of(Dimension::Region)).next());
            all.extend(sold(preferred));
        }
    }
}

/// Each runtime on each plan, with each set of add-ons, and on spot capacity if that is acceptable.
fn combinations(base: Configuration<'_>, query: &Query) -> Choices {
    let (plans, add_ons) = match base.deployment {
        Deployment::SelfHosted => (smallvec![Parts::NONE], smallvec![Parts::NONE]),
        _ => (
            choices(base.offering, Dimension::Plan, query.require.plan.as_deref()),
            add_on_sets(base.offering, query),
        ),
    };
    let mut all = Choices::new();
    for runtime in runtimes(&base, query) {
        for &plan in &plans {
            for &add_ons in &add_ons {
                all.push(runtime | plan | add_ons);
                if query.workload.spot {
                    all.push(runtime | plan | add_ons | Parts::SPOT);
                }
            }
        }
    }
    all
}

fn deployments(offering: &Offering, query: &Query) -> SmallVec<[Deployment; 2]> {
    let required = query.require.deployment.or(query.require.cloud.as_ref().map(|_| Deployment::Byoc));
    let preferred = query.prefer.deployment.or(query.prefer.cloud.as_ref().map(|_| Deployment::Byoc));
    match (required, preferred) {
        (Some(required), _) => smallvec![required],
        (None, Some(preferred))
            if preferred != offering.usual_deployment() && offering.class != Class::SelfRun =>
        {
            smallvec![offering.usual_deployment(), preferred]
        }
        _ => smallvec![offering.usual_deployment()],
    }
}

/// A runtime that is known not to be Linux is tried only when the query names an operating system or that runtime.
fn runtimes(base: &Configuration<'_>, query: &Query) -> Choices {
    let all = choices(base.offering, Dimension::Runtime, query.require.runtime.as_deref());
    let is_linux = |os: &Value| matches!(os, Value::Words(words) if words.iter().any(|word| word == "linux"));
    if all.len() == 1 || query.require.os.is_some() || query.prefer.os.is_some() {
        return all;
    }
    let linux: Choices = all
        .iter()
        .copied()
        .filter(|&runtime| base.with(runtime).fact(Key::Os).agree(is_linux) != Some(false))
        .collect();
    if linux.is_empty() { all } else { linux }
}

/// The parts of one kind, or only the one that the query pins.
fn choices(offering: &Offering, dimension: Dimension, pinned: Option<&str>) -> Choices {
    let parts = offering.parts_of(dimension);
    match pinned.and_then(|id| parts.clone().find(|part| same_spelling(id, &part.id))) {
        Some(part) => smallvec![part.bit],
        None if offering.all_of(dimension) == Parts::NONE => smallvec![Parts::NONE],
        None => offering.all_of(dimension).each().collect(),
    }
}

/// The add-ons that the query names, with each combination of those that change a fact which it looks at.
fn add_on_sets(offering: &Offering, query: &Query) -> Choices {
    let is_named = |part: &Part| query.workload.add_ons.iter().any(|id| same_spelling(id, &part.id));
    let changes_a_fact = |part: &Part| {
        offering.facts_naming(part.bit).any(|key| {
            !matches!(key, Key::Offered | Key::AddOnFee | Key::AddOnShare) && query.may_look_at(key)
        })
    };
    let add_ons = offering.parts_of(Dimension::AddOn);
    let named = add_ons.clone().filter(|part| is_named(part)).fold(Parts::NONE, |all, part| all | part.bit);
    let optional = add_ons.filter(|part| !is_named(part) && changes_a_fact(part)).take(MOST_OPTIONAL_ADD_ONS);
    optional.fold(smallvec![named], |sets, part| {
        sets.iter().copied().chain(sets.iter().map(|&set| set | part.bit)).collect()
    })
}
