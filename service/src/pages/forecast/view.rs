//! The form, for the `forecast-form` template.

use crate::pulling::trace_of;
use sanderling_catalog::Catalog;
use sanderling_reports::shared::sentence;
use serde_json::{Value, json};

use super::{
    fields::{Field, Kind, NAME, Section},
    form::{Form, PASTED, Part},
    mistakes::{Mistake, PASTED_LABEL},
};

const FEWEST_ROWS: usize = 2;
const MOST_ROWS: usize = 20;

pub struct View<'a> {
    pub form: &'a Form,
    pub mistakes: &'a [Mistake],
    pub catalog: &'a Catalog,
    /// Each target of stored usage, with its description.
    pub stored: &'a [(String, String)],
    /// It stands beside a result, where each workload and offer is folded to one line.
    pub is_answered: bool,
}

impl View<'_> {
    pub fn whole(&self) -> Value {
        let pasted = &self.form.pasted;
        json!({
            "mistakes": self.mistakes, "whole": self.part(&self.form.parts[0]),
            "workloads": self.list(Section::Workload), "offers": self.list(Section::Offer),
            "pasted": {
                "name": PASTED, "label": PASTED_LABEL, "kind": "lines", "value": pasted, "choices": [],
                "help": "YAML or JSON, as the command reads it. It replaces what is in the form",
                "lines": lines(pasted), "rows": rows(pasted).max(8), "mistake": self.mistake(PASTED),
            },
        })
    }

    fn mistake(&self, input: &str) -> Option<&str> {
        self.mistakes.iter().find(|mistake| mistake.name == input).map(|mistake| &*mistake.message)
    }

    fn list(&self, section: Section) -> Value {
        let parts = Vec::from_iter(self.form.of(section).map(|part| self.part(part)));
        let next = (parts.len() < section.most()).then(|| Part::blank(section, parts.len() + 1).id());
        json!({"key": section.key(), "noun": section.noun(), "most": section.most(), "next": next, "parts": parts})
    }

    fn part(&self, part: &Part) -> Value {
        let is_used = |field: &Field| {
            !part.value(field.name).is_empty() || self.mistake(&part.input(field.name)).is_some()
        };
        let is_offered =
            |field: &&Field| field.kind != Kind::StoredUsage || !self.stored.is_empty() || is_used(field);
        let fields = |is_folded| {
            part.section.fields().iter().filter(is_offered).filter(move |field| field.is_folded == is_folded)
        };
        let shown = |is_folded| Vec::from_iter(fields(is_folded).map(|field| self.field(part, field)));
        json!({
            "id": part.id(), "title": sentence(&part.usual_name()), "name": part.value(NAME),
            "fields": shown(false), "folded": shown(true), "is_unfolded": fields(true).any(is_used),
            "is_open": !self.is_answered || self.form.parts.len() == 2,
            "can_go": self.form.of(part.section).count() > part.section.fewest(),
        })
    }

    fn field(&self, part: &Part, field: &Field) -> Value {
        let (name, value) = (part.input(field.name), part.typed.get(field.name).map_or("", String::as_str));
        json!({
            "label": field.label, "help": field.help, "value": value, "mistake": self.mistake(&name), "name": name,
            "placeholder": if field.name == NAME { part.usual_name() } else { field.placeholder.to_owned() },
            "kind": if matches!(field.kind, Kind::Lines | Kind::Requirements) { "lines" } else { "text" },
            "lines": lines(value), "rows": rows(value), "choices": self.choices(field.kind, value.trim()),
        })
    }

    fn choices(&self, kind: Kind, typed: &str) -> Vec<Value> {
        let (mut choices, chosen): (Vec<(String, String)>, &str) = match kind {
            Kind::Text | Kind::Requirements | Kind::Lines => return Vec::new(),
            Kind::YesOrNo => (vec![("true".into(), "Yes".into()), ("false".into(), "No".into())], typed),
            Kind::StoredUsage => {
                let named = self.stored.iter().map(|(target, about)| (trace_of(target), about.clone()));
                (named.collect(), typed)
            }
            Kind::Offering => {
                let mut all = Vec::from_iter(
                    self.catalog.offerings.iter().map(|one| (one.id.clone(), one.name.clone())),
                );
                all.sort_by_key(|(_, name)| name.to_lowercase());
                let called = self.catalog.offering_called(typed).ok().filter(|_| !typed.is_empty());
                (all, called.map_or(typed, |offering| offering.id.as_str()))
            }
        };
        // What a file or an older page gave stays in view, so that it can be changed.
        if !chosen.is_empty() && choices.iter().all(|(value, _)| value != chosen) {
            choices.push((chosen.to_owned(), chosen.to_owned()));
        }
        let choice = |(value, label): (String, String)| json!({"chosen": value == chosen, "value": value, "label": label});
        choices.into_iter().map(choice).collect()
    }
}

fn rows(text: &str) -> usize {
    (text.lines().count() + 1).clamp(FEWEST_ROWS, MOST_ROWS)
}

/// Escaping would make a tab one space, and the YAML reader takes it as four.
fn lines(text: &str) -> Vec<String> {
    text.lines().map(|line| line.replace('\t', "    ")).collect()
}
