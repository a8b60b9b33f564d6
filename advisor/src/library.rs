//! Everything that an answer is made from, other than the query.

use std::{collections::HashMap, sync::Arc};

use chrono::NaiveDate;
use foldhash::fast::RandomState;
use sanderling_catalog::{Catalog, Offering, Parts, Source, document::Problem, same_spelling, suggestion};
use smallvec::SmallVec;

use crate::{
    Query, Summary,
    bill::MeterParts,
    checks::{capacity_depends_on, capacity_depends_on_size, size_checks_depend_on},
    sizing::sizing_depends_on,
    timings::Record,
};

/// A catalog and measurements, arranged once for any number of queries.
pub struct Library {
    catalog: Arc<Catalog>,
    probe_targets: Vec<String>,
    /// In the order of the catalog's offerings.
    dossiers: Vec<Dossier>,
    /// By the id that answers cite.
    sources: HashMap<SourceId, Cited, RandomState>,
    /// Where anything was measured from, and by whom.
    vantages: Vec<String>,
}

/// Held in the table itself, since an answer looks up hundreds.
type SourceId = SmallVec<[u8; 32]>;

struct Cited {
    number: usize,
    source: Source,
}

/// What is worked out beforehand about one offering.
pub(crate) struct Dossier {
    pub timings: Vec<Record>,
    pub sizing_depends_on: Parts,
    pub metering: MeterParts,
    pub size_checks_depend_on: Parts,
    pub capacity_depends_on: Parts,
    pub capacity_depends_on_size: bool,
}

/// A library as it stands on one day.
#[derive(Clone, Copy)]
pub struct Knowledge<'a> {
    library: &'a Library,
    /// What `probe run` can measure: an offering's id for its default runtime, or else `ID/RUNTIME`.
    pub probe_targets: &'a [String],
    /// Used when the query has no `as_of`.
    pub today: NaiveDate,
}

impl Library {
    pub fn new(catalog: impl Into<Arc<Catalog>>, summaries: &[Summary], probe_targets: Vec<String>) -> Self {
        let catalog: Arc<Catalog> = catalog.into();
        let (mut dossiers, mut sources) = (Vec::new(), HashMap::default());
        for offering in &catalog.offerings {
            let dossier = Dossier {
                timings: Record::all_of(offering, summaries, &catalog.benchmarks),
                sizing_depends_on: sizing_depends_on(offering),
                metering: MeterParts::of(offering),
                size_checks_depend_on: size_checks_depend_on(offering),
                capacity_depends_on: capacity_depends_on(offering),
                capacity_depends_on_size: capacity_depends_on_size(offering),
            };
            dossiers.push(dossier);
            for source in offering.sources.values() {
                let cited = source.cited_as(offering.cite(source));
                let (id, number) = (SourceId::from_slice(cited.id.as_bytes()), sources.len());
                sources.entry(id).or_insert(Cited { number, source: cited.into() });
            }
        }
        Self { vantages: vantages(&catalog, summaries), catalog, probe_targets, dossiers, sources }
    }

    pub fn on(&self, today: NaiveDate) -> Knowledge<'_> {
        Knowledge { library: self, probe_targets: &self.probe_targets, today }
    }
}

fn vantages(catalog: &Catalog, summaries: &[Summary]) -> Vec<String> {
    let runs = catalog.offerings.iter().flat_map(|offering| &offering.latency);
    let published = runs
        .filter(|run| !run.percentiles.is_empty())
        .flat_map(|run| [Some(run.source.who()), run.vantage.as_deref()]);
    let stored = summaries.iter().flat_map(|summary| {
        [Some(summary.vantage.as_str()), summary.publisher.as_ref().map(|by| by.name.as_str())]
    });
    let distinct: indexmap::IndexSet<&str> = stored.chain(published).flatten().collect();
    distinct.into_iter().map(str::to_owned).collect()
}

impl<'a> Knowledge<'a> {
    pub fn catalog(&self) -> &'a Catalog {
        &self.library.catalog
    }

    pub(crate) fn day(&self, query: &Query) -> NaiveDate {
        query.as_of.map_or(self.today, |day| day.0)
    }

    /// A vantage that nothing was measured from would silently drop every timing.
    pub(crate) fn check_vantage(&self, query: &Query) -> Result<(), Problem> {
        let known = &self.library.vantages;
        match &query.evidence.vantage {
            Some(wanted) if !known.iter().any(|name| same_spelling(name, wanted)) => {
                let hint = suggestion(wanted, known);
                Err(Problem::new(format!("nothing was measured from or by `{wanted}`; {hint}"))
                    .under("evidence.vantage"))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn dossier(&self, offering: &Offering) -> &'a Dossier {
        let position = self.catalog().offerings.element_offset(offering);
        &self.library.dossiers[position.expect("only the catalog's own offerings are assessed")]
    }

    pub(crate) fn source(&self, id: &str) -> Option<&'a Source> {
        self.library.sources.get(id.as_bytes()).map(|cited| &cited.source)
    }

    /// The sources with these ids, in the order first cited.
    pub(crate) fn sources<'s>(&self, cited: impl IntoIterator<Item = &'s String>) -> Vec<Source> {
        let all = &self.library.sources;
        let mut is_listed = vec![false; all.len()];
        // One source is often cited several times running.
        let mut last = "";
        let cited = cited.into_iter().filter(|&id| std::mem::replace(&mut last, id) != id);
        let found = cited.filter_map(|id| all.get(id.as_bytes()));
        let mut sources = Vec::with_capacity(all.len() / 4);
        sources.extend(
            found
                .filter(|cited| !std::mem::replace(&mut is_listed[cited.number], true))
                .map(|cited| cited.source.clone()),
        );
        sources
    }
}
