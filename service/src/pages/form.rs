//! The Ask form: its fields come from the advisor's parameters.

use sanderling_advisor::{
    Assumption, ConcernKind, JobSummary,
    query::{Compliance, Feature, Keeps, Parameter, Unknowns, parameter, parameters},
};
use sanderling_catalog::{Class, Deployment, Isolation, document::same_key};
use sanderling_reports::shared::{sentence, term};
use serde::Serialize;
use serde_json::Value;

pub use super::labels::label;
use super::{jobs, mistakes::Mistake};
use crate::http::request::Parameters;

/// Always shown: the name, what is assumed when it is left empty, and an example. The field accepts both as typed.
const BASICS: [(&str, &str, &str); 10] = [
    ("sessions", "10,000", ""),
    ("duration", "5 min", ""),
    ("vcpu", "2", ""),
    ("memory", "4 GiB", ""),
    ("gpu", "None", "Such as H100"),
    ("isolation", "", ""),
    ("region", "Any", "Such as EU or Tokyo"),
    ("budget", "No limit", ""),
    ("incumbent", "None", "Such as e2b"),
    ("incumbent-plan", "", "Such as pro"),
];
/// Shown after them, if any job is known.
const JOB: &str = "job";
const JOB_HELP: &str = "Bills follow each provider’s speed on it";
/// The parameters' headings, and the folded sections that they become.
const SECTIONS: [(&str, &str); 5] = [
    ("Workload", "More about the workload"),
    ("Requirements", "More requirements"),
    ("Preferences", "Preferences"),
    ("Evidence", "Evidence and risk"),
    ("Question", "Weights and scope"),
];
const USUAL_PREFERENCES: [&str; 5] =
    ["prefer-isolation", "prefer-region", "prefer-platform", "prefer-compliance", "prefer-features"];
/// Other ways to say what another field says.
const SHORT_FORMS: [&str; 4] = ["preset", "byoc", "resume-under", "prefer"];

#[derive(Serialize)]
pub struct Form {
    basics: Vec<Field>,
    sections: Vec<Section>,
    mistakes: Vec<Mistake>,
    /// It stands beside an answer, so after Back the browser must not refill it with a later question.
    is_answered: bool,
}

#[derive(Serialize)]
struct Section {
    title: &'static str,
    /// How many of its fields have a value.
    filled: usize,
    has_mistake: bool,
    fields: Vec<Field>,
}

#[derive(Serialize)]
struct Field {
    name: String,
    label: String,
    help: String,
    placeholder: String,
    /// `text`, `switch`, `one` or `many`.
    kind: &'static str,
    value: String,
    choices: Vec<Choice>,
    mistake: Option<String>,
}

#[derive(Serialize)]
struct Choice {
    value: String,
    label: String,
    chosen: bool,
}

/// Whether these parameters came from the form, and not from a link that someone wrote.
pub fn sent(typed: &Parameters) -> bool {
    BASICS.iter().all(|basic| typed.0.iter().any(|(name, _)| name == basic.0))
}

pub fn field_name(typed: &str) -> &str {
    parameter(typed).map_or(typed, |known| &known.name)
}

/// A query as the form's own parameters, with its preset spelled out.
pub fn spell_out(query: &Value) -> Parameters {
    fn text(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(","),
            Value::Object(map) if map.contains_key("size") => [map.get("size"), map.get("within")]
                .into_iter()
                .flatten()
                .map(text)
                .collect::<Vec<_>>()
                .join("/"),
            Value::Object(map) => {
                map.iter().map(|(key, value)| format!("{key}={}", text(value))).collect::<Vec<_>>().join(",")
            }
            other => other.to_string(),
        }
    }
    let is_whole = |known: &Parameter| {
        let parent = known.path.rsplit_once('.').map_or("", |(parent, _)| parent);
        !SHORT_FORMS.contains(&&*known.name) && (parent == "prefer" || parameter(parent).is_none())
    };
    let stated = parameters().iter().filter(|known| is_whole(known)).filter_map(|known| {
        Some((known.name.clone(), text(query.pointer(&format!("/{}", known.path.replace('.', "/")))?)))
    });
    Parameters(stated.collect())
}

impl Form {
    pub fn new(values: &Parameters, mistakes: Vec<Mistake>, known_jobs: &[JobSummary]) -> Self {
        let jobs = jobs::choices(known_jobs);
        let field = |name: &str| {
            Field::new(name, if name == JOB { jobs.clone() } else { choices(name) }, values, &mistakes)
        };
        let basics = Vec::from_iter(BASICS.map(|basic| basic.0).into_iter().chain(jobs.first().map(|_| JOB)));
        let is_usual = |known: &Parameter| {
            USUAL_PREFERENCES.contains(&&*known.name)
                || !(known.is_variant || SHORT_FORMS.contains(&&*known.name))
        };
        let mut names: Vec<&str> =
            parameters().iter().filter(|known| is_usual(known)).map(|known| &*known.name).collect();
        // Whatever else a URL holds gets a field too, so that it can be seen, corrected or cleared.
        for name in values.0.iter().map(|(name, _)| field_name(name)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names.retain(|name| !basics.contains(name));
        let section = |(heading, title)| {
            let inside = names
                .iter()
                .filter(|name| parameter(name).map_or("Question", |known| known.heading) == heading);
            let mut fields: Vec<Field> = inside.map(|name| field(name)).collect();
            fields.sort_by_key(|field| (field.kind != "many", field.kind == "switch"));
            let filled = fields.iter().filter(|field| !field.value.is_empty()).count();
            Section { title, filled, has_mistake: fields.iter().any(|field| field.mistake.is_some()), fields }
        };
        let (basics, sections) = (basics.into_iter().map(field).collect(), SECTIONS.map(section).into());
        Self { basics, sections, mistakes, is_answered: false }
    }

    /// Shows what an answer assumed in the fields that were left empty, since the defaults depend on the question.
    pub fn assuming(mut self, assumptions: &[Assumption]) -> Self {
        for field in &mut self.basics {
            if let Some(assumed) = assumptions.iter().find(|assumed| assumed.field == field.name) {
                field.placeholder.clone_from(&assumed.value);
            }
        }
        Self { is_answered: true, ..self }
    }
}

impl Field {
    fn new(
        name: &str,
        mut options: Vec<(String, String)>,
        values: &Parameters,
        mistakes: &[Mistake],
    ) -> Self {
        let (known, basic) = (parameter(name), BASICS.iter().find(|basic| basic.0 == name));
        let is_switch = known.is_some_and(|known| known.is_switch);
        let typed = values.0.iter().filter(|(given, _)| field_name(given) == name);
        let typed = typed.map(|(_, value)| if is_switch && value.is_empty() { "true" } else { value });
        let value = typed.collect::<Vec<_>>().join(",");
        let kind = match known {
            _ if is_switch && matches!(&*value, "" | "true") => "switch",
            _ if options.is_empty() => "text",
            Some(known) if known.is_list => "many",
            _ => "one",
        };
        let picked: Vec<&str> = value.split(',').map(str::trim).filter(|part| !part.is_empty()).collect();
        for part in picked.iter().filter(|_| matches!(kind, "one" | "many")) {
            if options.iter().all(|(value, _)| !same_key(value, part)) {
                options.push(((*part).to_owned(), (*part).to_owned()));
            }
        }
        let choice = |(value, label): (String, String)| Choice {
            chosen: picked.iter().any(|part| same_key(&value, part)),
            value,
            label,
        };
        let help = match known {
            Some(known) if matches!(kind, "text" | "switch") => known.help,
            _ if name == JOB => JOB_HELP,
            _ => "",
        };
        Self {
            name: name.to_owned(),
            label: label(name),
            help: basic.map_or(help, |basic| basic.2).to_owned(),
            placeholder: basic.map_or("", |basic| basic.1).to_owned(),
            kind,
            choices: options.into_iter().map(choice).collect(),
            mistake: mistakes
                .iter()
                .find(|mistake| mistake.name == name)
                .map(|mistake| mistake.message.clone()),
            value,
        }
    }
}

/// Each as its value and label.
fn choices(name: &str) -> Vec<(String, String)> {
    fn named<T: std::fmt::Display>(all: &[T]) -> Vec<(String, String)> {
        all.iter().map(|one| (one.to_string(), term(&one.to_string()))).collect()
    }
    match name.trim_start_matches("prefer-") {
        "isolation" => named(Isolation::ALL),
        "deployment" => named(Deployment::ALL),
        "class" => named(Class::ALL),
        "accept" => ConcernKind::ALL.iter().map(|kind| (kind.to_string(), sentence(kind.label()))).collect(),
        "keeps" => named(Keeps::ALL),
        "unknowns" => named(Unknowns::ALL),
        "previews" => {
            vec![("true".to_owned(), "Count".to_owned()), ("false".to_owned(), "Do not count".to_owned())]
        }
        "compliance" => Compliance::all().map(|one| (one.to_string(), sentence(one.0.label()))).collect(),
        "features" => Feature::all().map(|one| (one.to_string(), sentence(one.0.label()))).collect(),
        _ => Vec::new(),
    }
}
