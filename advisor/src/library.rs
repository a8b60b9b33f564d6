//! Everything that an answer is made from, other than the query.

use std::{collections::HashMap, fmt, sync::Arc};

use chrono::NaiveDate;
use indexmap::IndexSet;
use sanderling_catalog::{Catalog, Offering, Source, document::Problem, same_spelling, suggestion};

use crate::{
    job_summary::JobSummary,
    query::Query,
    speed::{Cohort, Reference, WorkSize},
    summary::Summary,
    timing::Record,
};

/// A catalog and measurements, arranged once for any number of queries.
pub struct Library {
    catalog: Arc<Catalog>,
    probe_targets: Vec<ProbeTarget>,
    /// By the offering's id.
    timings: HashMap<String, Vec<Record>>,
    /// By the id that answers cite.
    sources: HashMap<String, Source>,
    /// Where anything was measured from, and by whom.
    vantages: Vec<String>,
    /// The catalog's, and then the stored ones.
    jobs: Vec<JobSummary>,
}

/// A library as it stands on one day.
#[derive(Clone, Copy)]
pub struct Knowledge<'a> {
    library: &'a Library,
    pub probe_targets: &'a [ProbeTarget],
    /// Used when the query has no `as_of`.
    pub today: NaiveDate,
}

/// Something that `probe run` can measure.
///
/// A saved decision holds it as `NAME=OFFERING/RUNTIME`, without a name that is the offering's, or a default runtime.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProbeTarget {
    /// What `probe run` takes.
    pub name: String,
    pub offering: String,
    /// `None` for the offering's default.
    pub runtime: Option<String>,
}

impl fmt::Display for ProbeTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.name != self.offering {
            write!(f, "{}=", self.name)?;
        }
        f.write_str(&self.offering)?;
        self.runtime.iter().try_for_each(|runtime| write!(f, "/{runtime}"))
    }
}

impl From<&str> for ProbeTarget {
    fn from(text: &str) -> Self {
        let (names, runtime) =
            text.split_once('/').map_or((text, None), |(names, runtime)| (names, Some(runtime)));
        let (name, offering) = names.split_once('=').unwrap_or((names, names));
        Self { name: name.to_owned(), offering: offering.to_owned(), runtime: runtime.map(str::to_owned) }
    }
}

impl Library {
    pub fn new(
        catalog: impl Into<Arc<Catalog>>,
        summaries: &[Summary],
        probe_targets: Vec<ProbeTarget>,
    ) -> Self {
        let catalog: Arc<Catalog> = catalog.into();
        let (mut timings, mut sources) = (HashMap::new(), HashMap::new());
        for offering in &catalog.offerings {
            timings.insert(offering.id.clone(), Record::all_of(offering, summaries, &catalog.benchmarks));
            for source in offering.sources.values() {
                let id = offering.cite(source);
                sources.insert(id.clone(), source.cited_as(id));
            }
        }
        sources.extend(catalog.hosts.iter().map(|host| (host.cite(), host.source.cited_as(host.cite()))));
        let jobs = catalog.offerings.iter().flat_map(JobSummary::in_catalog).collect();
        Self { vantages: vantages(&catalog, summaries), catalog, probe_targets, timings, sources, jobs }
    }

    /// With stored runs of jobs, beside those that the catalog has.
    pub fn with_jobs(mut self, stored: &[JobSummary]) -> Self {
        self.jobs.extend_from_slice(stored);
        self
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
    let stored = summaries.iter().filter(|summary| summary.counts).flat_map(|summary| {
        [Some(summary.vantage.as_str()), summary.publisher.as_ref().map(|by| by.name.as_str())]
    });
    let distinct: IndexSet<&str> = stored.chain(published).flatten().collect();
    distinct.into_iter().map(str::to_owned).collect()
}

impl<'a> Knowledge<'a> {
    pub fn catalog(&self) -> &'a Catalog {
        &self.library.catalog
    }

    /// The catalog's timings of jobs, and then the stored ones.
    pub fn jobs(&self) -> &'a [JobSummary] {
        &self.library.jobs
    }

    pub(crate) fn day(&self, query: &Query) -> NaiveDate {
        query.as_of.map_or(self.today, |day| day.0)
    }

    /// Refuses a query that is mistaken in itself, or that names something which is not known.
    pub(crate) fn validate(&self, query: &Query) -> Result<(), Problem> {
        query.validate(self.catalog())?;
        self.job(query, WorkSize::default()).transpose()?;
        let known = &self.library.vantages;
        match &query.evidence.vantage {
            // It would silently drop every timing.
            Some(wanted) if !known.iter().any(|name| same_spelling(name, wanted)) => {
                let hint = suggestion(wanted, known);
                Err(Problem::new(format!("nothing was measured from or by `{wanted}`; {hint}"))
                    .under("evidence.vantage"))
            }
            _ => Ok(()),
        }
    }

    /// The timings of the query's job, and where its sessions take the stated time. `None` if it names no job.
    pub(crate) fn job(
        &self,
        query: &Query,
        size: WorkSize,
    ) -> Option<Result<(Cohort<'a>, Reference<'a>), Problem>> {
        let (name, catalog) = (query.workload.job.as_ref()?, self.catalog());
        let cohort = Cohort::choose(name, self.jobs(), (catalog, query, self.day(query)), size);
        Some(cohort.and_then(|cohort| Ok((cohort, Reference::of(query, catalog)?))))
    }

    pub(crate) fn timings(&self, offering: &Offering) -> &'a [Record] {
        self.library.timings.get(&offering.id).map_or(&[], Vec::as_slice)
    }

    /// The sources with these ids, in the order first cited.
    pub(crate) fn sources<'s>(&self, cited: impl IntoIterator<Item = &'s String>) -> Vec<Source> {
        let distinct: IndexSet<&String> = cited.into_iter().collect();
        distinct.into_iter().filter_map(|id| self.library.sources.get(id).cloned()).collect()
    }
}
