//! From YAML text to a [`Node`].

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{Location, NonFiniteFloatPolicy, Spanned, UserMessageFormatter};

use super::{Content, Entry, Node, Problem, check_utf8};

/// Parses YAML or JSON. Duplicate keys, deep nesting and alias bombs are refused.
pub fn parse(text: &str) -> Result<Node, Problem> {
    match parse_as_yaml(text) {
        Ok(tree) if !has_cut_number(&tree) => Ok(tree),
        as_typed => match without_thousands_commas(text) {
            joined if joined == text => as_typed,
            joined => parse_as_yaml(&joined),
        },
    }
}

/// Inside `{...}` a comma ends a value, so YAML reads `{commit: $60,000}` as $60 and a key `000`.
fn has_cut_number(node: &Node) -> bool {
    match &node.content {
        Content::Map(entries) => entries.iter().any(|Entry { key, value, .. }| {
            (value.content == Content::Empty && starts_with_thousands(key)) || has_cut_number(value)
        }),
        Content::List(items) => items.iter().any(has_cut_number),
        Content::Empty | Content::Text(_) => false,
    }
}

fn starts_with_thousands(text: &str) -> bool {
    text.bytes().take_while(u8::is_ascii_digit).count() == 3
}

/// Drops the commas from each number that is the value of a key inside `{...}`.
fn without_thousands_commas(text: &str) -> String {
    let (mut out, mut is_in_number) = (String::with_capacity(text.len()), false);
    for (index, piece) in text.split(',').enumerate() {
        let goes_on = is_in_number && starts_with_thousands(piece);
        out.extend((index > 0 && !goes_on).then_some(','));
        out.push_str(piece);
        let entry = piece.rsplit_once('{').map(|(_, first)| first).or((index > 0).then_some(piece));
        is_in_number = (goes_on && piece.len() == 3)
            || entry.and_then(|entry| entry.split_once(": ")).is_some_and(|(_, value)| {
                let digits = value.trim_start().trim_start_matches("US").trim_start_matches('$');
                // After a zero, the comma is a decimal mark.
                (1..=3).contains(&digits.len())
                    && !digits.starts_with('0')
                    && digits.bytes().all(|byte| byte.is_ascii_digit())
            });
    }
    out
}

fn parse_as_yaml(text: &str) -> Result<Node, Problem> {
    crate::interrupt::checkpoint();
    let (typed, text) = (text, tidy(text));
    let options = serde_saphyr::options! {
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        // So that the field which holds `1e999` refuses it, by name.
        non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
        with_snippet: false,
        budget: serde_saphyr::budget! { max_depth: 24, max_nodes: 100_000 },
    };
    match serde_saphyr::from_str_with_options::<Spanned<Raw>>(&text, options) {
        Ok(raw) => {
            let root = node(raw, &text);
            check_values(&root, &text).map(|()| root)
        }
        Err(_) if text.lines().all(|line| line.trim().is_empty() || line.trim().starts_with('#')) => {
            Ok(Node::default())
        }
        Err(error) => {
            // A garbled space or quote breaks the syntax, and the parser's message would not say why.
            for (number, line) in (1..).zip(text.lines()) {
                let before_comment = line.split('#').next().unwrap_or(line);
                check_utf8(before_comment).map_err(|problem| problem.at(Some(number)))?;
            }
            let rendered = error.render_with_formatter(&UserMessageFormatter);
            let message = rendered.split(" at line ").next().unwrap_or(&rendered);
            let is_mixed = ["\n\t", "\n "].iter().all(|indent| typed.contains(indent));
            let hint = if is_mixed {
                "; the file indents with both tabs and spaces, so use spaces only"
            } else {
                ""
            };
            Err(Problem::new(format!("not valid YAML or JSON: {message}{hint}"))
                .at(error.location().and_then(line)))
        }
    }
}

/// Editors indent with tabs, which YAML forbids, and text copied from Markdown brings its fences. Lines keep their numbers.
fn tidy(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for line in plain_spaces(text).split_inclusive('\n') {
        let line = if line.starts_with("```") { "\n" } else { line };
        let body = line.trim_start_matches('\t');
        out.extend(std::iter::repeat_n("    ", line.len() - body.len()));
        out.push_str(body);
    }
    out
}

/// Text copied from a web page has no-break spaces, which YAML takes as part of a word.
pub(crate) fn plain_spaces(text: &str) -> String {
    text.replace(['\u{a0}', '\u{202f}'], " ")
}

/// Refuses a key or value that was not saved as UTF-8. Comments are not in the tree, so they may hold anything.
fn check_values(node: &Node, text: &str) -> Result<(), Problem> {
    match &node.content {
        Content::Empty => Ok(()),
        Content::Text(value) => check_utf8(value).map_err(|problem| {
            // A value may run over several lines.
            let mut lines = (1..).zip(text.lines()).filter(|&(number, _)| Some(number) >= node.line);
            problem
                .at(lines.find(|(_, line)| check_utf8(line).is_err()).map(|(number, _)| number))
                .at(node.line)
        }),
        Content::List(items) => items.iter().try_for_each(|item| check_values(item, text)),
        Content::Map(entries) => entries.iter().try_for_each(|entry| {
            check_utf8(&entry.key)
                .and_then(|()| check_values(&entry.value, text))
                .map_err(|problem| problem.at(entry.line).under(&entry.key))
        }),
    }
}

fn line(location: Location) -> Option<u32> {
    u32::try_from(location.line()).ok().filter(|&line| line > 0)
}

fn node(raw: Spanned<Raw>, text: &str) -> Node {
    let content = match raw.value {
        Raw::Empty => Content::Empty,
        Raw::Text(text) => Content::Text(unquote(&text).to_owned()),
        Raw::Number(parsed) => Content::Text(as_typed(raw.defined, text).map_or(parsed, str::to_owned)),
        Raw::List(items) => Content::List(items.into_iter().map(|item| node(item, text)).collect()),
        Raw::Map(entries) => Content::Map(
            entries
                .into_iter()
                .map(|(key, value)| Entry {
                    key: unquote(&key.value).to_owned(),
                    line: line(key.referenced),
                    value: node(value, text),
                })
                .collect(),
        ),
    };
    Node { line: line(raw.referenced), content }
}

/// The digits of a number as they were typed, since a float would turn `50.000` into `50`.
fn as_typed(location: Location, text: &str) -> Option<&str> {
    let span = location.span();
    let start = usize::try_from(span.byte_offset()?).ok()?;
    let typed = text.get(start..start + usize::try_from(span.byte_len()?).ok()?)?;
    typed.parse::<f64>().is_ok().then_some(typed)
}

/// Word processors turn quotes into ones that YAML takes as part of the value.
fn unquote(text: &str) -> &str {
    let text = text.trim();
    [('“', '”'), ('‘', '’')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .unwrap_or(text)
}

enum Raw {
    Empty,
    Text(String),
    Number(String),
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<String>, Spanned<Raw>)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

macro_rules! visit_numbers {
    ($($method:ident $type:ty),+) => {$(
        fn $method<E>(self, number: $type) -> Result<Raw, E> {
            Ok(Raw::Number(number.to_string()))
        }
    )+};
}

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value, a list or a map")
    }

    visit_numbers!(visit_i64 i64, visit_u64 u64, visit_i128 i128, visit_u128 u128, visit_f64 f64);

    fn visit_bool<E>(self, value: bool) -> Result<Raw, E> {
        Ok(Raw::Text(value.to_string()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Raw, E> {
        Ok(Raw::Text(text.to_owned()))
    }

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Empty)
    }

    fn visit_none<E>(self) -> Result<Raw, E> {
        Ok(Raw::Empty)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| seq.next_element().transpose()).collect::<Result<_, _>>().map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Raw::Map)
    }
}
