use std::sync::Arc;

use indexmap::IndexMap;

use crate::{
    Claim, Date, Dimension, Drift, Fact, JobTiming, Key, Latency, Meter, Part, Parts, Resolution, Scope,
    Setting, Source, Tier, same_spelling,
    units::{Bytes, Memory, Number},
};

word_enum! {
    /// What sort of product an offering is.
    Class, "a class of offering" {
        Sandbox = "sandbox" | "sandboxes",
        /// A VM API: the user builds exec, files and clean-up.
        Machine = "machine" | "raw machine" | "machines",
        Interpreter = "interpreter" | "interpreters",
        Isolate = "isolate" | "isolates",
        SelfRun = "self-run",
    }
}

word_enum! {
    /// Whose machines the sandboxes run on.
    Deployment, "a deployment" {
        Managed = "managed" | "hosted" | "saas",
        Byoc = "byoc" | "own cloud",
        SelfHosted = "self-hosted" | "self-host",
    }
}

impl Deployment {
    pub fn bit(self) -> Parts {
        match self {
            Self::Managed => Parts::MANAGED,
            Self::Byoc => Parts::BYOC,
            Self::SelfHosted => Parts::SELF_HOSTED,
        }
    }

    /// The fact that says whether it is offered.
    pub fn key(self) -> Key {
        match self {
            Self::Managed => Key::Managed,
            Self::Byoc => Key::Byoc,
            Self::SelfHosted => Key::SelfHosted,
        }
    }
}

word_enum! {
    EventKind, "a kind of event" {
        /// A breach or a flaw in security.
        Incident = "incident",
        /// Lost service or data, with no bearing on security.
        Outage = "outage",
        Licence = "licence" | "license",
        Acquisition = "acquisition",
        Closure = "closure",
        Price = "price",
        Change = "change",
    }
}

/// Something that happened, worded as it was reported.
#[derive(Clone, Debug)]
pub struct Event {
    pub date: Date,
    pub kind: EventKind,
    pub text: String,
    /// An incident whose fix or cause has not been published, which therefore does not age out.
    pub unresolved: bool,
    /// It is shown with the offering, and left out of answers.
    pub is_minor: bool,
    /// The facts that it casts doubt on or changed.
    pub concerns: Vec<Key>,
    pub source: Arc<Source>,
}

/// Two features that may each be offered and still not work at once.
#[derive(Clone, Debug)]
pub struct Pair {
    /// In the order of [`Key::ALL`].
    pub keys: [Key; 2],
    pub works: Fact,
}

/// A fixed size on sale.
#[derive(Clone, Debug)]
pub struct Shape {
    pub id: String,
    pub bit: Parts,
    pub scope: Scope,
    pub vcpu: Option<Number>,
    pub memory: Option<Memory>,
    pub disk: Option<Bytes>,
    pub source: Arc<Source>,
}

/// One product of one vendor.
#[derive(Clone, Debug)]
pub struct Offering {
    pub id: String,
    pub name: String,
    pub vendor: String,
    pub class: Class,
    pub url: Option<String>,
    pub summary: String,
    /// Zero if it has a file; otherwise the position of the overlay that defines it, from one.
    pub layer: usize,
    /// Each at the position of its bit.
    pub(crate) parts: Vec<Part>,
    pub shapes: Vec<Shape>,
    pub meters: Vec<Meter>,
    pub pairs: Vec<Pair>,
    pub latency: Vec<Latency>,
    pub jobs: Vec<JobTiming>,
    pub events: Vec<Event>,
    /// The address of the vendor's incidents, in Statuspage's format.
    pub status_feed: Option<String>,
    /// The claims that their pages no longer bear out and, if there are any, the offering as it was before.
    pub drifts: Vec<Drift>,
    pub before_drift: Option<Arc<Self>>,
    pub sources: IndexMap<String, Arc<Source>>,
    /// One for each of [`Key::ALL`], in its order.
    facts: Vec<Fact>,
}

impl Offering {
    pub(crate) fn new(id: &str) -> Self {
        let (name, vendor, url, summary, parts, shapes, meters, pairs, latency, events, sources) =
            Default::default();
        let (id, class, facts) = (id.to_owned(), Class::Sandbox, vec![Fact::default(); Key::ALL.len()]);
        let mut offering = Self {
            id,
            name,
            vendor,
            class,
            url,
            summary,
            layer: 0,
            parts,
            shapes,
            meters,
            pairs,
            latency,
            jobs: Vec::new(),
            events,
            status_feed: None,
            drifts: Vec::new(),
            before_drift: None,
            sources,
            facts,
        };
        for (id, dimension) in Parts::BUILT_IN_IDS {
            offering.add_part(id, id.to_owned(), dimension);
        }
        offering
    }

    pub fn fact(&self, key: Key) -> &Fact {
        &self.facts[key as usize]
    }

    /// The same facts as [`Self::claimed`] gives.
    pub(crate) fn facts_mut(&mut self) -> impl Iterator<Item = &mut Fact> {
        let pairs = self.pairs.iter_mut().map(|pair| &mut pair.works);
        self.facts.iter_mut().chain(pairs).chain(self.meters.iter_mut().flat_map(Meter::facts_mut))
    }

    pub(crate) fn add_claim(&mut self, key: Key, claim: Claim) {
        self.facts[key as usize].add(claim);
    }

    /// The fact for one configuration and day.
    pub fn resolve(&self, key: Key, setting: Setting) -> Resolution<'_> {
        if setting.parts.overlaps(Parts::SELF_HOSTED) && key.topic().describes_service() {
            self.fact(key).resolve_for_own_copy(setting)
        } else {
            self.fact(key).resolve(setting)
        }
    }

    /// The claim that says this combination of parts is not sold, if there is one.
    pub fn ruled_out_by(&self, setting: Setting) -> Option<&Claim> {
        self.fact(Key::Offered).resolve(setting).veto()
    }

    /// The meter whose allowance this one draws on, which is usually itself.
    pub fn allowance_holder<'a>(&'a self, meter: &'a Meter) -> &'a Meter {
        meter.shares_allowance.map_or(meter, |position| &self.meters[position])
    }

    /// The parts of one kind, the default first.
    pub fn parts_of(&self, dimension: Dimension) -> impl Iterator<Item = &Part> + Clone {
        self.parts.iter().filter(move |part| part.dimension == dimension)
    }

    /// The id of the runtime that is meant where none is named. `None` if it names no runtimes.
    pub fn default_runtime(&self) -> Option<&str> {
        self.parts_of(Dimension::Runtime).next().map(|part| part.id.as_str())
    }

    /// Adds a part, unless there is no room for another.
    pub(crate) fn add_part(&mut self, id: &str, name: String, dimension: Dimension) -> Option<()> {
        let bit = Parts::nth(self.parts.len())?;
        self.parts.push(Part { id: id.to_owned(), name, dimension, bit });
        Some(())
    }

    /// The part with this id, however it is capitalised or punctuated.
    pub fn part(&self, id: &str) -> Option<&Part> {
        let exact = self.parts.iter().find(|part| part.id == id);
        exact.or_else(|| self.parts.iter().find(|part| same_spelling(&part.id, id)))
    }

    /// The ids of the parts that a scope names.
    pub fn scope_ids(&self, scope: &Scope) -> Vec<String> {
        let named = scope.parts();
        self.parts.iter().filter(|part| part.bit.overlaps(named)).map(|part| part.id.clone()).collect()
    }

    /// The earliest day that any of its evidence speaks of.
    pub fn first_seen(&self) -> Option<chrono::NaiveDate> {
        let dates = self
            .sources
            .values()
            .filter_map(|source| source.date)
            .chain(self.events.iter().map(|event| event.date));
        dates
            .map(|date| date.day)
            .chain(self.fact(Key::Status).claims().iter().filter_map(|claim| claim.from))
            .min()
    }

    /// How it is deployed when the query does not say.
    pub fn usual_deployment(&self) -> Deployment {
        if self.class == Class::SelfRun { Deployment::SelfHosted } else { Deployment::Managed }
    }

    /// The usual deployment with the first runtime and region, and no plan.
    pub fn usual_parts(&self) -> Parts {
        let firsts = [Dimension::Runtime, Dimension::Region].map(|dimension| self.parts_of(dimension).next());
        firsts.into_iter().flatten().fold(self.usual_deployment().bit(), |parts, part| parts | part.bit)
    }

    /// Every fact with a claim, pairs and meters' terms included, under a dotted id and a label.
    pub fn claimed(&self) -> impl Iterator<Item = (String, String, &Fact)> {
        let facts =
            Key::ALL.iter().map(|&key| (key.name().to_owned(), key.label().to_owned(), self.fact(key)));
        let pairs = self.pairs.iter().map(|Pair { keys: [one, other], works }| {
            let id = format!("together.{}+{}", one.name(), other.name());
            (id, format!("{} together with {}", one.label(), other.label()), works)
        });
        let terms = self.meters.iter().flat_map(|meter| {
            let (id, name) = (&meter.id, &meter.name);
            let terms = meter.terms().map(move |(term, fact)| {
                (format!("meters.{id}.{term}"), format!("{name}, {}", term.label()), fact)
            });
            let of_what = if meter.tiers_cover_all { "price of all use once" } else { "price" };
            terms.chain(meter.tiers.iter().map(move |Tier { above, price }| {
                (
                    format!("meters.{id}.price above {above}"),
                    format!("{name}, {of_what} above {above}"),
                    price,
                )
            }))
        });
        facts.chain(pairs).chain(terms).filter(|(.., fact)| !fact.claims().is_empty())
    }
}
