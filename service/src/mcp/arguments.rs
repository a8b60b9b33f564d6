//! A tool's JSON arguments, as the parameters and bodies that a route would get.

use axum::body::Bytes;
use sanderling_advisor::query::{parameter, spelled_out};
use sanderling_catalog::document::{Problem, same_key};
use serde_json::{Map, Value};

use crate::{
    backend::Backend,
    failure::Result,
    http::{question::Question, request::Parameters},
    pulling::target_of,
};

/// What a model calls the argument that names offerings.
const OFFERING: [&str; 4] = ["offering", "offerings", "provider", "providers"];

#[derive(Default)]
pub struct Arguments {
    pub parameters: Parameters,
    /// A query as its file has it, which the parameters override. It may be empty.
    pub query: Bytes,
    /// Sessions that were given as text. Stored usage is named in the parameters.
    pub trace: Option<Bytes>,
}

impl Arguments {
    pub fn read(given: Map<String, Value>) -> Result<Self> {
        let mut arguments = Self::default();
        arguments.add_all(given)?;
        arguments.parameters.check_count()?;
        Ok(arguments)
    }

    pub async fn question(self, backend: &Backend) -> Result<Question> {
        let given = |wanted: &[&str]| {
            let mut names = self.parameters.0.iter().map(|(name, _)| name.as_str());
            names.find(|name| wanted.iter().any(|wanted| same_key(name, wanted)))
        };
        if let Some(name) = given(&OFFERING) {
            let how = "write `incumbent` for the offering in use today, or `include` to consider only some";
            return Err(Problem::new(how).under(name).into());
        }
        if given(&["plan"]).is_some()
            && given(&["incumbent"]).is_some()
            && given(&["include", "incumbent_plan"]).is_none()
        {
            let how = "this would hide every offering with no plan of that name; for the plan in use today, write `incumbent_plan`";
            return Err(Problem::new(how).under("plan").into());
        }
        Question::new(backend, self.parameters, self.query, self.trace, None).await
    }

    pub fn take_offerings(&mut self) -> Result<Vec<String>> {
        let named = OFFERING.iter().map(|name| self.parameters.take_all(name));
        Ok(named.collect::<Result<Vec<_>>>()?.concat())
    }

    /// For a tool that takes no query, once it has taken its own arguments.
    pub fn refuse_the_rest(mut self, known: &[&str]) -> Result<()> {
        let texts = [("query", !self.query.is_empty()), ("trace", self.trace.is_some())];
        let given = texts.into_iter().filter(|(_, is_given)| *is_given);
        self.parameters.0.extend(given.map(|(name, _)| (name.to_owned(), String::new())));
        self.parameters.finish(known)
    }

    fn add_all(&mut self, given: Map<String, Value>) -> Result<()> {
        for (name, value) in given {
            match (name.as_str(), if name == "title" { value } else { unquoted(value) }) {
                (_, Value::Null) => {}
                ("query", Value::Object(inner)) => self.add_all(inner)?,
                ("query", Value::String(text)) => {
                    self.query = file_text(text).map_err(|why| why.under("query"))?
                }
                ("trace", Value::String(text)) if target_of(&text).is_some() || text.trim().is_empty() => {
                    self.parameters.0.push((name, text));
                }
                ("trace", sessions) => {
                    self.trace = Some(document(sessions).map_err(|why| why.under("trace"))?)
                }
                (_, value) => self.add(name, value),
            }
        }
        Ok(())
    }

    /// `{"require": {"start": {"p95": "2s"}}}` is the parameter `require.start.p95`, and a list repeats its name.
    fn add(&mut self, name: String, value: Value) {
        match value {
            Value::Null => {}
            // Some clients send every argument, and leave blank those that they do not mean.
            Value::String(text) if text.trim().is_empty() => {}
            Value::String(text) => self.parameters.0.push((name, text)),
            Value::Bool(_) | Value::Number(_) => self.parameters.0.push((name, value.to_string())),
            Value::Array(items) => items.into_iter().for_each(|item| self.add(name.clone(), item)),
            Value::Object(entries) => {
                entries.into_iter().for_each(|(key, inner)| self.add(inner_name(&name, &key), inner))
            }
        }
    }
}

/// `start: {p95}` is the parameter `start-p95`, and `require: {hipaa}` is the short form `hipaa`.
fn inner_name(outer: &str, key: &str) -> String {
    let (path, flag) = (format!("{outer}.{key}"), format!("{outer}-{key}"));
    match (parameter(&path), parameter(&flag)) {
        (None, Some(_)) => flag,
        (None, None) if ["workload", "require"].contains(&outer) && spelled_out(key, "").is_some() => {
            key.to_owned()
        }
        _ => path,
    }
}

/// Models often send an object or a list as a string that holds its JSON.
pub fn unquoted(value: Value) -> Value {
    let inner = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    inner.filter(|inner| inner.is_object() || inner.is_array()).unwrap_or(value)
}

/// What would be a file's bytes: its text, or the JSON itself.
pub fn document(value: Value) -> Result<Bytes, Problem> {
    match value {
        Value::String(text) => file_text(text),
        other => Ok(other.to_string().into()),
    }
}

/// Refuses a path or a URL, which a parser would only call malformed.
fn file_text(text: String) -> Result<Bytes, Problem> {
    let line = text.trim();
    let is_content =
        line.is_empty() || line.contains('\n') || line.contains(": ") || line.starts_with(['{', '[']);
    if !is_content {
        return Err(Problem::new(
            "a tool opens no file or URL, and reads no prose; give arguments, or the text of the file itself. For a \
             large file, run the `sanderling` command on it",
        ));
    }
    Ok(text.into())
}

/// Removes `verbose`.
pub fn take_verbose(given: &mut Map<String, Value>) -> Result<bool> {
    let mut arguments = Arguments::default();
    arguments.add("verbose".to_owned(), given.shift_remove("verbose").unwrap_or_default());
    arguments.parameters.take_switch("verbose")
}
