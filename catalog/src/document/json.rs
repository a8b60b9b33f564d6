//! From JSON to the [`Node`] that the YAML parser would give, several times sooner.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Content, Entry, Node, parse::unquote};

/// Each level of nesting is read again, so this is only for documents of a query's size.
const LONGEST: usize = 4 << 10;
const DEEPEST: usize = 8;

/// `None` for all but a small JSON object with no escapes. The YAML parser reads the rest, or says what is wrong.
pub(super) fn parse(text: &str) -> Option<Node> {
    let object = text.trim_ascii();
    let is_suited = text.len() <= LONGEST
        && object.starts_with('{')
        && !text.split("\r\n").any(|part| part.contains('\r'));
    let breaks = || Vec::from_iter(text.matches('\n').map(|found| found.as_ptr().addr()));
    is_suited.then(|| node(object, &breaks(), 0))?
}

/// `breaks` are the addresses of the line breaks in the text that `json` is a slice of.
fn node(json: &str, breaks: &[usize], depth: usize) -> Option<Node> {
    let line = |part: &str| {
        u32::try_from(1 + breaks.partition_point(|&address| address < part.as_ptr().addr())).ok()
    };
    let inner = |value: &RawValue| node(value.get(), breaks, depth + 1);
    let content = match json.as_bytes().first()? {
        _ if depth > DEEPEST => return None,
        b'{' => {
            let mut reader = serde_json::Deserializer::from_str(json);
            let pairs = reader.deserialize_map(Pairs).ok().filter(|_| reader.end().is_ok())?;
            let mut entries: Vec<Entry> = Vec::with_capacity(pairs.len());
            for (name, value) in pairs {
                let key = Some(unquote(name)).filter(|key| entries.iter().all(|entry| entry.key != *key))?;
                entries.push(Entry { key: key.to_owned(), line: line(name), value: inner(value)? });
            }
            Content::Map(entries)
        }
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
            Content::List(items.into_iter().map(inner).collect::<Option<_>>()?)
        }
        b'"' => Content::Text(unquote(serde_json::from_str(json).ok()?).to_owned()),
        b'n' => Content::Empty,
        _ => Content::Text(json.to_owned()),
    };
    Some(Node { line: line(json), content })
}

/// Unlike a map, it keeps a key that is given twice.
struct Pairs;

impl<'de> Visitor<'de> for Pairs {
    type Value = Vec<(&'de str, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{super::parse::parse_yaml, parse};

    #[test]
    fn it_gives_what_the_yaml_parser_gives() {
        let values = r##"0 -0 50.000 1e3 -1.5E-2 123456789012345678901234567890123456789012 true false null [] {}
            "" "null" "~" "007" "“quoted”" "#hash" "a:b" [1,[2,{"b":null}]]"##;
        for value in values.split_whitespace().chain([r#"" padded ""#]) {
            for layout in
                [r#"{"a":@}"#, "\n{\n  \"a\": @,\n\n  \" b\":\n    [@]\n}\n", "{\r\n\t\"a\": @\r\n}"]
            {
                let text = layout.replace('@', value);
                assert_eq!(parse(&text), Some(parse_yaml(&text).unwrap()), "{text}");
            }
        }
    }

    #[test]
    fn it_leaves_the_rest_to_the_yaml_parser() {
        let deep = format!(r#"{{"a":{}{}}}"#, "[".repeat(30), "]".repeat(30));
        for text in [
            r#"{"a":1,"a":2}"#,
            r#"{"a":1,}"#,
            r#"{"a":"\n"}"#,
            "{a: 1}",
            r#"{"a":1} x"#,
            "{\r\"a\":1}",
            "[]",
            "",
            &deep,
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
