//! Reads YAML and JSON into a tree that remembers lines, and the tree into types.
//!
//! Files, flags and URL parameters all become a [`Node`], so they share one set of rules and messages.

mod de;
mod parse;
mod problem;
mod text;

pub use parse::parse;
pub(crate) use parse::plain_spaces;
pub use problem::Problem;
pub use text::{ascii_json, check_utf8, check_utf8_by_line, decode, showing_losses};

use serde::de::DeserializeOwned;

/// A value and the line that it is on, if it came from a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub line: Option<u32>,
    pub content: Content,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Content {
    #[default]
    Empty,
    /// Any scalar, as typed: `0.10` stays exact and `no` stays a word until a type asks for it.
    Text(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: String,
    pub line: Option<u32>,
    pub value: Node,
}

/// Reads the bytes of a YAML or JSON file into a type.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    parse(&decode(bytes)?)?.to()
}

impl Node {
    pub fn text(text: impl Into<String>) -> Self {
        Self { line: None, content: Content::Text(text.into()) }
    }

    pub fn to<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        T::deserialize(self).map_err(|problem| problem.at(self.line))
    }

    /// The entries of a map; nothing for any other node.
    pub fn entries(&self) -> &[Entry] {
        match &self.content {
            Content::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The items of a list, or the node itself when it is a single value.
    pub fn items(&self) -> &[Node] {
        match &self.content {
            Content::List(items) => items,
            Content::Empty => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// The node at a dotted path such as `workload.burst.size`.
    pub fn get(&self, path: &str) -> Option<&Node> {
        path.split('.').try_fold(self, |node, key| {
            node.entries().iter().find(|entry| same_key(&entry.key, key)).map(|entry| &entry.value)
        })
    }

    /// The value at a dotted path, if there is one.
    pub fn field<T: DeserializeOwned>(&self, path: &str) -> Result<Option<T>, Problem> {
        self.get(path).map_or(Ok(None), |node| node.to().map_err(|problem| problem.under(path)))
    }

    /// A tree that holds `value` at a dotted path.
    pub fn nested(path: &str, value: Node) -> Self {
        path.rsplit('.').fold(value, |value, key| Self {
            line: None,
            content: Content::Map(vec![Entry { key: key.to_owned(), line: None, value }]),
        })
    }

    /// Lays `other` over this tree: maps are merged key by key, and anything else is replaced.
    pub fn merge(&mut self, other: Node) {
        match (&mut self.content, other.content) {
            (_, Content::Empty) => {}
            (Content::Map(entries), Content::Map(others)) => {
                let before = entries.len();
                for other in others {
                    match entries[..before].iter_mut().find(|entry| same_key(&entry.key, &other.key)) {
                        Some(entry) => {
                            entry.line = other.line;
                            entry.value.merge(other.value);
                        }
                        None => entries.push(other),
                    }
                }
            }
            (_, content) => *self = Node { line: other.line, content },
        }
    }
}

/// `cpu_busy`, `cpu-busy` and `CpuBusy` are the same key.
pub fn same_key(a: &str, b: &str) -> bool {
    fn letters(key: &str) -> impl Iterator<Item = u8> {
        key.bytes().filter(|byte| !matches!(byte, b'_' | b'-' | b' ')).map(|byte| byte.to_ascii_lowercase())
    }
    a == b || letters(a).eq(letters(b))
}
