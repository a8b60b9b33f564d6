//! Everything that an answer is made from, other than the query.

use std::sync::Arc;

use chrono::NaiveDate;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use sanderling_catalog::{Catalog, Offering, Shared, Source, document::Problem, same_spelling, suggestion};

use crate::{Query, Summary, timings::Record};

/// A catalog and measurements, arranged once for any number of queries.
pub struct Library {
    catalog: Arc<Catalog>,
    probe_targets: Vec<String>,
    /// By offering.
    timings: IndexMap<String, Vec<Record>, RandomState>,
    /// By the id that answers cite.
    sources: IndexMap<String, Shared<Source>, RandomState>,
    /// Where anything was measured from, and by whom.
    vantages: Vec<String>,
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
        let (mut timings, mut sources) = (IndexMap::default(), IndexMap::default());
        for offering in &catalog.offerings {
            timings.insert(offering.id.clone(), Record::all_of(offering, summaries, &catalog.benchmarks));
            for source in offering.sources.values() {
                let cited = Source { id: offering.cite(source), url: source.link(), ..Source::clone(source) };
                sources.insert(cited.id.clone(), cited.into());
            }
        }
        Self { vantages: vantages(&catalog, summaries), catalog, probe_targets, timings, sources }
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

    pub(crate) fn timings(&self, offering: &Offering) -> &'a [Record] {
        self.library.timings.get(&offering.id).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn source(&self, id: &str) -> Option<&'a Source> {
        self.library.sources.get(id).map(|source| &**source)
    }

    /// The sources with these ids, in the order first cited.
    pub(crate) fn sources<'s>(&self, cited: impl IntoIterator<Item = &'s String>) -> Vec<Shared<Source>> {
        let all = &self.library.sources;
        let mut is_listed = vec![false; all.len()];
        let found = cited.into_iter().filter_map(|id| all.get_full(id));
        found
            .filter(|&(index, ..)| !std::mem::replace(&mut is_listed[index], true))
            .map(|(.., source)| source.clone())
            .collect()
    }
}
