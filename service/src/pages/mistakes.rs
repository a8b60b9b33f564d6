//! Reads a question from the form, and finds the field that each mistake belongs beside.

use sanderling_advisor::{
    Query,
    query::{parameter, reword_settings},
};
use sanderling_catalog::{Catalog, document::Problem};
use sanderling_reports::shared::sentence;
use serde::Serialize;

use super::form::{field_name, label};
use crate::{failure::Failure, http::request::Parameters};

/// What was wrong, and the name of the parameter at fault, which is empty if none is.
#[derive(Serialize)]
pub struct Mistake {
    pub name: String,
    label: String,
    pub message: String,
}

/// The query, or every mistake. A reader stops at the first, so each culprit is set aside in turn.
pub fn read(typed: &Parameters, catalog: &Catalog) -> Result<Query, Vec<Mistake>> {
    const MOST_MISTAKES: usize = 20;
    let (mut rest, mut mistakes) = (typed.clone(), Vec::new());
    while mistakes.len() < MOST_MISTAKES {
        let problem = match rest.query(&[], catalog) {
            Ok(query) if mistakes.is_empty() => return Ok(query),
            Ok(_) => break,
            Err(failure) => first_problem(failure),
        };
        let mistake = blame(&rest, problem);
        let count = rest.0.len();
        rest.0.retain(|(name, _)| field_name(name) != mistake.name);
        mistakes.push(mistake);
        if rest.0.len() == count {
            break;
        }
    }
    Err(mistakes)
}

pub fn first_problem(failure: Failure) -> Problem {
    match failure {
        Failure::BadInput(problems) => problems.into_iter().next().unwrap_or_default(),
        other => Problem::new(other.to_string()),
    }
}

pub fn blame(typed: &Parameters, problem: Problem) -> Mistake {
    let at = problem.field.split('[').next().unwrap_or_default();
    let is_within = |inner: &str, outer: &str| format!("{inner}.").starts_with(&format!("{outer}."));
    let given = typed
        .0
        .iter()
        .map(|(name, _)| (field_name(name), parameter(name).map_or(&**name, |known| &known.path)));
    let culprit = (given.clone().find(|&(name, path)| path == at || name == at))
        .or_else(|| given.clone().find(|&(_, path)| is_within(at, path) || is_within(path, at)));
    let name = culprit.map(|(name, _)| name).or_else(|| Some(&parameter(at)?.name)).unwrap_or_default();
    let message =
        reword_settings(&problem.message, |field, value| format!("`{value}` in `{}`", label(&field.name)));
    let label = label(if name.is_empty() { at } else { name });
    let is_stray = !name.is_empty() && parameter(name).is_none() && !name.starts_with("weights.");
    let message = if is_stray && !message.contains("; ") {
        "This is not part of a question; clear it".to_owned()
    } else {
        sentence(&message.replace('`', "\""))
    };
    Mistake { name: name.to_owned(), label, message }
}
