//! A forecast's file, from a path or from a request.

use std::path::{Path, PathBuf};

use sanderling_advisor::{ForecastQuery, Query, query::Day};
use sanderling_catalog::{
    Catalog,
    document::{self, Content, Node, Problem},
};

use crate::{
    failure::{Failure, Result},
    globals::today,
    output::read_input,
};

/// Reads YAML or JSON. `as_of` overrides the file's.
pub fn read_query(bytes: &[u8], as_of: Option<Day>, catalog: &Catalog) -> Result<ForecastQuery, Problem> {
    let mut tree = document::parse(&document::decode(bytes)?)?;
    if is_plain_query(&tree, catalog) {
        return Err(Problem::new(
            "this is a query, for one month. To make it a forecast, add a line such as \
             `workloads: {main: {growth: 10%}}`: the rest of the file then describes that workload",
        ));
    }
    if let (Some(day), Content::Map(_)) = (as_of, &tree.content) {
        tree.merge(Node::nested("as_of", Node::text(day.to_string())));
    }
    ForecastQuery::read(&tree, catalog, today())
}

fn is_plain_query(tree: &Node, catalog: &Catalog) -> bool {
    !tree.entries().is_empty()
        && tree.get("workloads").is_none()
        && Query::read([tree.clone()], catalog).is_ok()
}

/// The file that a command was given, or standard input for `-`.
#[derive(Clone, Copy)]
pub struct ForecastFile<'a>(pub &'a Path);

impl ForecastFile<'_> {
    pub fn read(self, as_of: Option<Day>, catalog: &Catalog) -> Result<ForecastQuery> {
        read_query(&read_input(self.0)?, as_of, catalog).map_err(|problem| self.blame(problem))
    }

    /// Says that a mistake is in this file.
    pub fn blame(self, failure: impl Into<Failure>) -> Failure {
        failure.into().map_problems(|problem| problem.in_file(self.0.display().to_string()))
    }

    /// Where a path that it gives leads. Those of standard input start from the working folder.
    pub fn resolve(self, path: &str) -> PathBuf {
        self.0.parent().unwrap_or(Path::new("")).join(path)
    }
}
