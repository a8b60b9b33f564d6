//! Reads an offering's file, or an overlay's section, onto an [`Offering`], collecting every problem.

mod claims;
mod hosts;
mod jobs;
mod meters;
mod overlay;
mod pairs;
mod parts;
mod records;
mod tiers;
mod watches;

use std::sync::Arc;

pub(crate) use hosts::hosts;
pub(crate) use overlay::apply_overlay;
use serde::de::DeserializeOwned;

use crate::{
    Key, Offering, Scope, Source,
    document::{Content, Entry, Node, Problem, same_key},
    interrupt::checkpoint,
    suggestion,
};

/// The keys of a file, in the order that they are read: what is cited comes before what cites it.
#[rustfmt::skip]
const SECTIONS: [&str; 19] = [
    "name", "vendor", "class", "url", "summary", "sources", "runtimes", "plans", "regions", "add_ons",
    "gpus", "shapes", "meters", "facts", "together", "latency", "jobs", "events", "status_feed",
];

pub(crate) struct Reader<'a> {
    offering: &'a mut Offering,
    problems: Vec<Problem>,
    /// Zero for an offering's own file.
    layer: usize,
    /// Backs the claims that name no source; only an overlay has one.
    default_source: Option<Arc<Source>>,
}

/// Reads a whole offering. It is complete only if there are no problems.
pub(crate) fn offering(id: &str, node: &Node) -> (Offering, Vec<Problem>) {
    let mut offering = Offering::new(id);
    let reader = Reader { offering: &mut offering, problems: Vec::new(), layer: 0, default_source: None };
    let problems = reader.read(node);
    (offering, problems)
}

impl Reader<'_> {
    fn read(mut self, node: &Node) -> Vec<Problem> {
        for required in ["name", "class"] {
            if self.is_defining() && node.get(required).is_none_or(|value| value.content == Content::Empty) {
                self.report(Problem::new(format!("`{required}` is missing")).at(node.line), "");
            }
        }
        for entry in self.entries(node, "") {
            if !SECTIONS.iter().any(|section| same_key(section, &entry.key)) {
                let problem = match Key::named(&entry.key) {
                    Some(_) => Problem::new("this is a fact; put it under `facts`"),
                    None => Problem::unknown_key(&entry.key, &SECTIONS),
                };
                self.report(problem.at(entry.line), &entry.key);
            }
        }
        self.header(node);
        self.sources(node);
        self.declare_parts(node);
        self.meters(node);
        self.describe_parts(node);
        self.extend_prices_over_tiers();
        for entry in self.section(node, "facts") {
            self.fact(entry, "facts", &Scope::default(), &[]);
        }
        self.pairs(node);
        self.latency(node);
        self.jobs(node);
        self.events(node);
        self.status_feed(node);
        self.problems.sort_by_key(|problem| problem.line);
        self.problems
    }

    /// False of an overlay that changes an offering, where an unknown id is more likely a slip than something new.
    fn is_defining(&self) -> bool {
        self.layer == self.offering.layer
    }

    fn header(&mut self, node: &Node) {
        if let Some(name) = self.field(node, "", "name") {
            self.offering.name = name;
        }
        if let Some(vendor) = self.field(node, "", "vendor") {
            self.offering.vendor = vendor;
        }
        if let Some(class) = self.field(node, "", "class") {
            self.offering.class = class;
        }
        if let Some(summary) = self.field(node, "", "summary") {
            self.offering.summary = summary;
        }
        if let Some(url) = self.field::<String>(node, "", "url") {
            if let Err(problem) = records::check_url(&url) {
                self.report(problem.at(node.get("url").and_then(|url| url.line)), "url");
            }
            self.offering.url = Some(url);
        }
    }

    /// Reads a fact. `other_keys` are what else could have been meant here.
    fn fact(&mut self, entry: &Entry, parent: &str, within: &Scope, other_keys: &[&str]) {
        let field = format!("{parent}.{}", entry.key);
        match Key::named(&entry.key) {
            Some(key) => self.add_claims(key, &entry.value, &field, within),
            None => {
                let known: Vec<&str> =
                    other_keys.iter().copied().chain(Key::ALL.iter().map(|key| key.name())).collect();
                let hint = Some(suggestion(&entry.key, &known)).filter(|hint| hint.ends_with('?'));
                let hint = hint.unwrap_or_else(|| "`sanderling catalog schema` lists the keys".to_owned());
                self.report(
                    Problem::new(format!("unknown key `{}`; {hint}", entry.key)).at(entry.line),
                    &field,
                );
            }
        }
    }

    fn add_claims(&mut self, key: Key, node: &Node, field: &str, within: &Scope) {
        let earlier = self.offering.fact(key).claims().len();
        for claim in self.claims(node, field, key.kind(), within, earlier) {
            self.offering.add_claim(key, claim);
        }
    }

    fn report(&mut self, problem: Problem, field: &str) {
        checkpoint();
        self.problems.push(problem.under(field));
    }

    /// Keeps a good result; records a bad one.
    fn keep<T>(&mut self, result: Result<T, Problem>, node: &Node, field: &str) -> Option<T> {
        checkpoint();
        result.map_err(|problem| self.report(problem.at(node.line), field)).ok()
    }

    /// The value of an optional key.
    fn field<T: DeserializeOwned>(&mut self, node: &Node, parent: &str, key: &str) -> Option<T> {
        self.keep(node.field(key), node, parent).flatten()
    }

    fn entries<'n>(&mut self, node: &'n Node, field: &str) -> &'n [Entry] {
        checkpoint();
        if matches!(node.content, Content::Text(_) | Content::List(_)) {
            self.report(Problem::new("expected keys, each as `key: value`").at(node.line), field);
        }
        node.entries()
    }

    fn section<'n>(&mut self, node: &'n Node, name: &str) -> &'n [Entry] {
        node.get(name).map_or(&[], |section| self.entries(section, name))
    }

    fn source(&self, id: &str) -> Result<Arc<Source>, Problem> {
        let sources = &self.offering.sources;
        sources.get(id).cloned().ok_or_else(|| {
            Problem::new(format!(
                "`{id}` is not under `sources`; {}",
                suggestion(id, &sources.keys().collect::<Vec<_>>())
            ))
        })
    }

    /// The source named by a record's `source` key, which an overlay may leave out.
    fn cited(&self, id: Option<&str>) -> Result<Arc<Source>, Problem> {
        match id {
            Some(id) => self.source(id.trim_start_matches('@')),
            None => self.default_source.clone().ok_or_else(|| Problem::new("`source` is missing")),
        }
    }

    fn scope(&self, within: &Scope, ids: &[impl AsRef<str>]) -> Result<Scope, Problem> {
        ids.iter().map(AsRef::as_ref).try_fold(within.clone(), |scope, id| {
            let part = self.offering.part(id).ok_or_else(|| {
                let known: Vec<&str> = self.offering.parts.iter().map(|part| part.id.as_str()).collect();
                Problem::new(format!("`{id}` is not a part of this offering; {}", suggestion(id, &known)))
            })?;
            Ok(scope.with(part))
        })
    }
}
