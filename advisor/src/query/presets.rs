//! Ready-made queries for common situations. They state needs, and never name the answer.

use std::sync::LazyLock;

use sanderling_catalog::{
    document::{Content, Node, Problem, parse, same_key},
    suggestion,
};
use schemars::JsonSchema;
use serde::Serialize;

static PRESETS: LazyLock<Node> =
    LazyLock::new(|| parse(include_str!("../../presets.yaml")).expect("the built-in presets are valid"));

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Preset {
    pub name: String,
    pub title: String,
}

pub fn presets() -> Vec<Preset> {
    let title = |node: &Node| node.field("title").ok().flatten().unwrap_or_default();
    PRESETS
        .entries()
        .iter()
        .map(|entry| Preset { name: entry.key.clone(), title: title(&entry.value) })
        .collect()
}

pub(super) fn tree(name: &str) -> Result<Node, Problem> {
    let Some(entry) = PRESETS.entries().iter().find(|entry| same_key(&entry.key, name)) else {
        let known: Vec<&String> = PRESETS.entries().iter().map(|entry| &entry.key).collect();
        return Err(
            Problem::new(format!("`{name}` is not a preset; {}", suggestion(name, &known))).under("preset")
        );
    };
    let mut tree = entry.value.clone();
    forget_lines(&mut tree);
    Ok(tree)
}

/// A preset's lines would be mistaken for lines of the user's file.
fn forget_lines(node: &mut Node) {
    node.line = None;
    match &mut node.content {
        Content::List(items) => items.iter_mut().for_each(forget_lines),
        Content::Map(entries) => entries.iter_mut().for_each(|entry| {
            entry.line = None;
            forget_lines(&mut entry.value);
        }),
        Content::Empty | Content::Text(_) => {}
    }
}
