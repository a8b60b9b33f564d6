use std::sync::Arc;

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::IgnoredAny};

use crate::{
    Claim, Dimension, File, Files, Host, Key, Offering, Part, Scope, Source, SourceKind, Support, Value,
    document::{Node, Problem, parse, same_key},
    read, suggestion,
};

/// The newest file format that this release reads.
const FORMAT: u64 = 1;

/// `catalog.yaml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Index {
    version: Option<String>,
    #[serde(rename = "format")]
    _format: Option<u64>,
    benchmarks: Vec<String>,
    /// These two are read by [`read::hosts`], which lists every problem.
    #[serde(rename = "hosts")]
    _hosts: IgnoredAny,
    #[serde(rename = "sources")]
    _sources: IgnoredAny,
}

/// Names exactly the data that an answer was made from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "CatalogRevision")]
pub struct Revision {
    pub version: String,
    /// SHA-256 of the files, overlays included.
    pub digest: String,
    /// The overlays' file names.
    pub overlays: Vec<String>,
}

impl Revision {
    /// The version, and the short digest in brackets.
    pub fn label(&self) -> String {
        format!("{} ({})", self.version, self.short_digest())
    }

    pub fn short_digest(&self) -> &str {
        self.digest.get(..12).unwrap_or(&self.digest)
    }
}

/// What one of the user's own probes found out about a fact that is yes or no.
#[derive(Clone, Debug)]
pub struct Observation {
    pub offering: String,
    /// `None` for the default runtime.
    pub runtime: Option<String>,
    pub key: Key,
    pub holds: bool,
    pub day: NaiveDate,
    pub vantage: String,
    pub note: Option<String>,
}

/// Every offering, ordered by id.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub revision: Revision,
    pub offerings: Vec<Offering>,
    /// Publishers of benchmarks, in the order that they are preferred, so that offerings are compared on one.
    pub benchmarks: Vec<String>,
    pub hosts: Vec<Host>,
}

impl Catalog {
    /// Reads a catalog that was once accepted, such as a stored one, or lists every problem in reading it.
    pub fn load(files: &Files) -> Result<Self, Vec<Problem>> {
        match Self::load_what_reads(files) {
            (catalog, problems) if problems.is_empty() => Ok(catalog),
            (_, problems) => Err(problems),
        }
    }

    pub(crate) fn load_what_reads(files: &Files) -> (Self, Vec<Problem>) {
        let mut problems = Vec::new();
        let mut report = |file: &File, found: Vec<Problem>| {
            problems.extend(found.into_iter().map(|problem| problem.in_file(&file.name)));
        };
        let (mut index, mut hosts) = (Index::default(), Vec::new());
        if let Some(file) = &files.index {
            match parse(&file.text).and_then(|node| check_format(&node).and_then(|()| Ok((node.to()?, node))))
            {
                Ok((stated, node)) => {
                    let (read, found) = read::hosts(&node);
                    (index, hosts) = (stated, read);
                    report(file, found);
                }
                Err(problem) => report(file, vec![problem]),
            }
        }
        let mut offerings: Vec<Offering> = Vec::new();
        for file in &files.offerings {
            match parse(&file.text) {
                _ if offerings.iter().any(|offering| offering.id == file.stem()) => {
                    report(file, vec![Problem::new(format!("another file has the id `{}`", file.stem()))]);
                }
                Ok(node) => {
                    let (offering, found) = read::offering(file.stem(), &node);
                    offerings.push(offering);
                    report(file, found);
                }
                Err(problem) => report(file, vec![problem]),
            }
        }
        offerings.sort_by(|a, b| a.id.cmp(&b.id));
        problems.extend(apply_overlays(&mut offerings, &files.overlays));
        let revision = Revision {
            version: index.version.unwrap_or_else(|| "unversioned".to_owned()),
            digest: files.digest(),
            overlays: files.overlays.iter().map(|file| file.stem().to_owned()).collect(),
        };
        (Self { revision, offerings, benchmarks: index.benchmarks, hosts }, problems)
    }

    /// A trial of overlays on a catalog that has none, which is faster than loading it all. `revision` stays as it is.
    pub fn trying(&self, overlays: &[File]) -> Result<Self, Vec<Problem>> {
        let mut catalog = self.clone();
        let problems = apply_overlays(&mut catalog.offerings, overlays);
        if problems.is_empty() { Ok(catalog) } else { Err(problems) }
    }

    /// The offering with this id, or a message that suggests one.
    pub fn offering(&self, id: &str) -> Result<&Offering, String> {
        self.offerings.iter().find(|offering| same_key(&offering.id, id)).ok_or_else(|| {
            let known: Vec<&String> = self.offerings.iter().map(|offering| &offering.id).collect();
            format!("`{id}` is not in the catalog; {}", suggestion(id, &known))
        })
    }

    /// Adds what a probe saw as a first-hand claim. An offering or runtime outside the catalog is passed over.
    pub fn observe(&mut self, seen: Observation) {
        let Some(offering) = self.offerings.iter_mut().find(|offering| offering.id == seen.offering) else {
            return;
        };
        let is_named = |part: &&Part| seen.runtime.as_ref().is_none_or(|id| *id == part.id);
        let runtime = offering.parts_of(Dimension::Runtime).find(is_named);
        if runtime.is_none() && seen.runtime.is_some() {
            return;
        }
        let scope = runtime.into_iter().fold(Scope::default(), Scope::with);
        let deployment = offering.part(offering.usual_deployment().name());
        let scope = deployment.into_iter().fold(scope, Scope::with);
        let id = format!("probe-{}-{}", seen.vantage, seen.day);
        let title = format!("your probe from {}", seen.vantage);
        let source = Arc::new(Source::titled(&id, SourceKind::OwnProbe, title, Some(seen.day.into())));
        offering.sources.insert(id, Arc::clone(&source));
        offering.add_claim(
            seen.key,
            Claim {
                value: Value::Support(if seen.holds { Support::Yes } else { Support::No }),
                sources: vec![source],
                scope,
                from: Some(seen.day),
                until: None,
                note: seen.note,
                overrules: (!seen.holds).then(|| "A probe saw it fail.".to_owned()),
                layer: 0,
                line: None,
                watch: None,
                change: None,
            },
        );
    }
}

fn apply_overlays(offerings: &mut Vec<Offering>, overlays: &[File]) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (file, layer) in overlays.iter().zip(1..) {
        let applied = parse(&file.text).map(|node| read::apply_overlay(offerings, &node, &file.name, layer));
        let found = applied.unwrap_or_else(|problem| vec![problem]);
        problems.extend(found.into_iter().map(|problem| problem.in_file(&file.name)));
    }
    problems
}

/// Refuses a file that says it is of a newer format.
pub(crate) fn check_format(node: &Node) -> Result<(), Problem> {
    match node.field::<u64>("format")? {
        Some(format) if format > FORMAT => {
            let message = format!("this release reads format {FORMAT}, not {format}; upgrade Sanderling");
            Err(Problem::new(message).at(node.get("format").and_then(|node| node.line)).under("format"))
        }
        _ => Ok(()),
    }
}
