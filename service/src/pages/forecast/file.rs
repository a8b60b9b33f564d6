//! Writes the form as a forecast's file. The page answers that very file, so a download gives the same result.

use sanderling_catalog::document::{self, Content, Entry, Node, Problem, same_key};
use serde_json::Value;

use super::{
    fields::{LATER, LATER_FROM, NAME, OTHER, REQUIRE, Section},
    form::{Form, Part},
    mistakes::Mistake,
    requirements,
};
use crate::http::limits;

pub fn write(form: &Form) -> Result<String, Mistake> {
    let mut tree = keys_of(&form.parts[0])?;
    for section in Section::LISTS {
        if tree.get(&section.key()).is_some() {
            let why = format!("`{}` have fields of their own; paste a whole file below", section.key());
            return Err(Mistake::new(&form.parts[0], OTHER, &why));
        }
        let mut entries: Vec<Entry> = Vec::new();
        for part in form.in_use(section) {
            let key = part.name();
            if entries.iter().any(|other| same_key(&other.key, &key)) {
                return Err(Mistake::new(part, NAME, &format!("another {} has this name", section.noun())));
            }
            entries.push(Entry { key, line: None, value: keys_of(part)? });
        }
        if !entries.is_empty() {
            tree.merge(Node::nested(&section.key(), of(Content::Map(entries))));
        }
    }
    Ok(yaml(&tree))
}

pub fn of(content: Content) -> Node {
    Node { line: None, content }
}

/// Aliases can make a tree far larger than what was typed.
pub fn parse(text: &str) -> Result<Node, Problem> {
    let tree = document::parse(text)?;
    limits::check_document(json(&tree).to_string().len())
        .map_err(|refusal| Problem::new(refusal.to_string()))?;
    Ok(tree)
}

/// What is typed under "Other keys".
pub fn other_keys(part: &Part) -> Result<Node, Problem> {
    let tree = parse(part.typed.get(OTHER).map_or("", String::as_str))?;
    match tree.content {
        Content::Empty | Content::Map(_) => Ok(tree),
        _ => Err(Problem::new("write each on a line of its own, as `key: value`")),
    }
}

fn keys_of(part: &Part) -> Result<Node, Mistake> {
    let required = |field| {
        requirements::read(part.value(field)).map_err(|problem| Mistake::new(part, field, &problem.message))
    };
    let mut tree = of(Content::Map(Vec::new()));
    for field in part.section.fields() {
        if !field.key.is_empty() && !part.value(field.name).is_empty() {
            tree.merge(Node::nested(field.key, Node::text(part.value(field.name))));
        }
    }
    let other = other_keys(part).map_err(|problem| Mistake::new(part, OTHER, &problem.to_string()))?;
    for (field, keys) in [(REQUIRE, required(REQUIRE)?), (OTHER, other)] {
        if let Some(path) = overlap(&tree, &keys) {
            let why = format!("`{path}` is given in another field too; keep one of the two");
            return Err(Mistake::new(part, field, &why));
        }
        tree.merge(keys);
    }
    match (part.value(LATER), part.value(LATER_FROM)) {
        ("", "") => {}
        ("", _) => return Err(Mistake::new(part, LATER, "say what is required from that month")),
        (_, "") => return Err(Mistake::new(part, LATER_FROM, "give the month in which it starts")),
        (_, month) => {
            let mut change = Node::nested("from", Node::text(month));
            change.merge(required(LATER)?);
            let earlier = tree.get("changes").map_or(&[][..], Node::items);
            let changes = [earlier, &[change]].concat();
            tree.merge(Node::nested("changes", of(Content::List(changes))));
        }
    }
    Ok(tree)
}

/// The path of a value that merging would replace.
fn overlap(ours: &Node, theirs: &Node) -> Option<String> {
    theirs.entries().iter().find_map(|Entry { key, value, .. }| {
        let known = &ours.entries().iter().find(|entry| same_key(&entry.key, key))?.value;
        match (&known.content, &value.content) {
            (_, Content::Empty) => None,
            (Content::Map(_), Content::Map(_)) => Some(format!("{key}.{}", overlap(known, value)?)),
            _ => Some(key.clone()),
        }
    })
}

/// A tree holds only text. Counts and switches go without quotes, as a person would write them.
pub fn json(node: &Node) -> Value {
    match &node.content {
        Content::Empty => Value::Null,
        Content::Text(text) => match (text.parse::<u32>(), text.parse::<bool>()) {
            (Ok(count), _) if count.to_string() == *text => count.into(),
            (_, Ok(switch)) => switch.into(),
            _ => text.as_str().into(),
        },
        Content::List(items) => items.iter().map(json).collect(),
        Content::Map(entries) => {
            entries.iter().map(|entry| (entry.key.clone(), json(&entry.value))).collect()
        }
    }
}

pub fn yaml(node: &Node) -> String {
    let value = json(node);
    // JSON is YAML too.
    serde_saphyr::to_string(&value).unwrap_or_else(|_| value.to_string())
}
