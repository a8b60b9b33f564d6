//! Fills the form from a file or a question. Whatever has no field of its own goes under "Other keys".

use sanderling_catalog::{
    Catalog,
    document::{self, Content, Node, same_key},
};
use serde_json::json;

use super::{
    fields::{Kind, LATER, LATER_FROM, NAME, OTHER, REQUIRE, Section},
    file,
    form::{Form, Part},
    requirements,
};
use crate::{
    failure::{Failure, Result},
    http::request::Parameters,
    pages::form::field_name,
};

/// With the question as its one workload.
pub fn from_question(typed: &Parameters, catalog: &Catalog) -> Result<Form> {
    let mut query = typed.query(&[], catalog)?;
    // The preset is spelled out. Its title would not fit once the workload is changed.
    let name = query.preset.take().unwrap_or_else(|| "main".to_owned());
    let title = query.title.take().filter(|_| typed.0.iter().any(|(name, _)| field_name(name) == "title"));
    let as_of = query.as_of.take();
    let file = json!({"title": title, "as_of": as_of, "workloads": {name: query}});
    Ok(from_file(document::parse(&serde_json::to_string(&file).map_err(Failure::failed)?)?))
}

/// The tree must be one that reads as a forecast.
pub fn from_file(mut tree: Node) -> Form {
    let mut form = Form::default();
    for section in Section::LISTS {
        for entry in take(&mut tree, &section.key()).unwrap_or_default().entries() {
            let mut part = part(section, entry.value.clone());
            part.set(NAME, entry.key.clone());
            form.parts.push(part);
        }
    }
    form.parts.push(part(Section::Whole, tree));
    form.completed()
}

fn part(section: Section, mut tree: Node) -> Part {
    let mut part = Part::blank(section, 0);
    for field in section.fields().iter().filter(|field| !field.key.is_empty()) {
        let value = tree.get(field.key).and_then(|node| match field.kind {
            Kind::YesOrNo => node.to::<bool>().ok().map(|switch| switch.to_string()),
            _ => one_line(node),
        });
        if let Some(value) = value {
            part.set(field.name, value);
            take(&mut tree, field.key);
        }
    }
    if section == Section::Workload {
        part.set(REQUIRE, take_requirements(&mut tree));
        if let Some((month, required)) = take_later_requirement(&mut tree) {
            part.set(LATER_FROM, month);
            part.set(LATER, required);
        }
    }
    if let Content::Map(entries) = &mut tree.content {
        entries.retain(|entry| entry.value.content != Content::Empty);
    }
    if !tree.entries().is_empty() {
        part.set(OTHER, file::yaml(&tree));
    }
    part
}

fn one_line(node: &Node) -> Option<String> {
    node.to::<String>().ok().filter(|text| !text.is_empty() && !text.contains(char::is_control))
}

/// Removes the value at a dotted path, and any section that this leaves empty.
fn take(tree: &mut Node, path: &str) -> Option<Node> {
    let Content::Map(entries) = &mut tree.content else { return None };
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    let position = entries.iter().position(|entry| same_key(&entry.key, key))?;
    if rest.is_empty() {
        return Some(entries.remove(position).value);
    }
    let taken = take(&mut entries[position].value, rest)?;
    if entries[position].value.entries().is_empty() {
        entries.remove(position);
    }
    Some(taken)
}

fn take_requirements(tree: &mut Node) -> String {
    let required = tree.get("require").cloned().unwrap_or_default();
    let taken = required.entries().iter().filter_map(|entry| {
        let written = requirements::write(entry)?;
        take(tree, &format!("require.{}", entry.key)).map(|_| written)
    });
    Vec::from_iter(taken).join("\n")
}

/// The last change, if it is only a month and requirements. The form puts it back last, so their order is kept.
fn take_later_requirement(tree: &mut Node) -> Option<(String, String)> {
    let mut changes = tree.get("changes")?.items().to_vec();
    let mut last = changes.pop()?;
    let (month, required) = (one_line(&take(&mut last, "from")?)?, take_requirements(&mut last));
    if required.is_empty() || !last.entries().is_empty() {
        return None;
    }
    take(tree, "changes");
    if !changes.is_empty() {
        tree.merge(Node::nested("changes", file::of(Content::List(changes))));
    }
    Some((month, required))
}
