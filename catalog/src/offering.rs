use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;

use crate::{
    Claim, Date, Dimension, Fact, Key, Latency, Meter, Part, Parts, Resolution, Scope, Setting, Source,
    Topic,
    cases::Case,
    fact::UNCLAIMED,
    same_spelling,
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
        Incident = "incident",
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
    /// The facts that it casts doubt on or changed.
    pub concerns: Vec<Key>,
    pub source: Arc<Source>,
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
    /// Each at the position of its bit.
    pub(crate) parts: Vec<Part>,
    /// The parts of each of [`Dimension::ALL`].
    dimensions: [Parts; Dimension::ALL.len()],
    pub shapes: Vec<Shape>,
    pub meters: Vec<Meter>,
    pub latency: Vec<Latency>,
    pub events: Vec<Event>,
    pub sources: IndexMap<String, Arc<Source>>,
    /// One for each of [`Key::ALL`], in its order.
    facts: [Option<Box<Fact>>; Key::ALL.len()],
    /// For each claim that names parts, its fact and those parts.
    scoped: Vec<(Key, Parts)>,
    /// The regions, in sets that nothing but their places tells apart.
    twins: OnceLock<Vec<Parts>>,
}

impl Offering {
    pub(crate) fn new(id: &str) -> Self {
        let (name, vendor, url, summary, parts, dimensions, shapes, meters, latency, events, sources) =
            Default::default();
        let (scoped, twins) = Default::default();
        let (id, class, facts) = (id.to_owned(), Class::Sandbox, [const { None }; Key::ALL.len()]);
        let mut offering = Self {
            id,
            name,
            vendor,
            class,
            url,
            summary,
            parts,
            dimensions,
            shapes,
            meters,
            latency,
            events,
            sources,
            facts,
            scoped,
            twins,
        };
        for (id, dimension) in Parts::BUILT_IN_IDS {
            offering.add_part(id, id.to_owned(), dimension);
        }
        offering
    }

    #[inline]
    pub fn fact(&self, key: Key) -> &Fact {
        self.facts[key as usize].as_deref().unwrap_or(&UNCLAIMED)
    }

    /// Whether anything is claimed of the fact.
    #[inline]
    pub fn has(&self, key: Key) -> bool {
        self.facts[key as usize].is_some()
    }

    pub(crate) fn add_claim(&mut self, key: Key, claim: Claim) {
        if claim.scope != Scope::default() {
            self.scoped.push((key, claim.scope.parts()));
        }
        self.facts[key as usize].get_or_insert_default().add(claim);
        self.twins.take();
    }

    /// The facts that have a claim about any of these parts; some more than once.
    pub fn facts_naming(&self, parts: Parts) -> impl Iterator<Item = Key> {
        self.scoped.iter().filter(move |(_, named)| named.overlaps(parts)).map(|&(key, _)| key)
    }

    /// The parts that the facts of one topic depend on.
    pub fn depends_on(&self, topic: Topic) -> Parts {
        self.scoped.iter().filter(|(key, _)| key.topic() == topic).map(|&(_, named)| named).collect()
    }

    /// The fact for one configuration and day.
    #[inline]
    pub fn resolve(&self, key: Key, setting: Setting) -> Resolution<'_> {
        let is_own_copy = setting.parts.overlaps(Parts::SELF_HOSTED) && key.topic().describes_service();
        self.fact(key).resolve_in(Case { setting, is_own_copy })
    }

    /// The claim that says this combination of parts is not sold, if there is one.
    #[inline]
    pub fn ruled_out_by(&self, setting: Setting) -> Option<&Claim> {
        self.fact(Key::Offered).resolve(setting).veto()
    }

    /// The parts of one kind, the default first.
    #[inline]
    pub fn parts_of(&self, dimension: Dimension) -> impl Iterator<Item = &Part> + Clone {
        self.parts_among(dimension, self.all_of(dimension))
    }

    /// The set of every part of one kind.
    #[inline]
    pub fn all_of(&self, dimension: Dimension) -> Parts {
        self.dimensions[dimension as usize]
    }

    /// The parts of one kind that are in `among`.
    #[inline]
    pub fn parts_among(&self, dimension: Dimension, among: Parts) -> impl Iterator<Item = &Part> + Clone {
        (self.all_of(dimension) & among).positions().map(|position| &self.parts[position])
    }

    /// The regions that differ from this one only in where they are, itself included.
    pub fn twins_of(&self, region: &Part) -> Parts {
        let mut sets = self.twins.get_or_init(|| self.find_twins()).iter().copied();
        sets.find(|set| set.overlaps(region.bit)).unwrap_or(region.bit)
    }

    fn find_twins(&self) -> Vec<Parts> {
        let facts = Key::ALL.iter().filter(|&&key| key != Key::Place).map(|&key| self.fact(key));
        let terms = self.meters.iter().flat_map(Meter::terms).map(|(_, term)| term);
        let scopes = (facts.chain(terms).flat_map(Fact::claims).map(|claim| &claim.scope))
            .chain(self.meters.iter().map(|meter| &meter.scope))
            .chain(self.shapes.iter().map(|shape| &shape.scope));
        scopes.map(Scope::parts).fold(vec![self.all_of(Dimension::Region)], |sets, named| {
            let halves = sets.into_iter().flat_map(|set| [set & named, set.without(named)]);
            halves.filter(|set| set.count() > 1).collect()
        })
    }

    /// Adds a part, unless there is no room for another.
    pub(crate) fn add_part(&mut self, id: &str, name: String, dimension: Dimension) -> Option<()> {
        let bit = Parts::nth(self.parts.len())?;
        self.dimensions[dimension as usize] |= bit;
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

    /// Every fact with a claim, meters' terms included, under a dotted id and a label.
    pub fn claimed(&self) -> impl Iterator<Item = (String, String, &Fact)> {
        let facts =
            Key::ALL.iter().map(|&key| (key.name().to_owned(), key.label().to_owned(), self.fact(key)));
        let terms = self.meters.iter().flat_map(|meter| {
            meter.terms().map(move |(term, fact)| {
                (format!("meters.{}.{term}", meter.id), format!("{}, {}", meter.name, term.label()), fact)
            })
        });
        facts.chain(terms).filter(|(.., fact)| !fact.claims().is_empty())
    }
}
