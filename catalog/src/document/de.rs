//! From a [`Node`] to any serde type, with the path and line of whatever is wrong.

use serde::de::{
    DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor,
    value::MapAccessDeserializer,
};

use super::{Content, Entry, Node, Problem, same_key};
use crate::{choose, units::parse_whole};

impl Node {
    fn scalar(&self) -> Result<&str, Problem> {
        match &self.content {
            Content::Text(text) => Ok(text),
            Content::Empty => Err(Problem::new("a value is missing")),
            Content::List(_) => Err(Problem::new("expected one value, but this is a list")),
            Content::Map(_) => Err(Problem::new(
                "expected one value, but this has keys; put text that contains `: ` in quotes",
            )),
        }
    }

    fn keyed(&self, fields: &'static [&'static str]) -> Result<Entries<'_>, Problem> {
        let example = || fields.first().map_or_else(String::new, |field| format!(" such as `{field}: ...`"));
        match &self.content {
            Content::Text(text) => {
                Err(Problem::new(format!("expected keys{}, but found `{text}`", example())))
            }
            Content::List(_) => Err(Problem::new(format!("expected keys{}, but found a list", example()))),
            _ => Ok(Entries { rest: self.entries().iter(), current: None, fields }),
        }
    }
}

macro_rules! whole_numbers {
    ($($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
            let text = self.scalar()?;
            match text.parse::<i64>() {
                Ok(negative @ ..0) => visitor
                    .visit_i64::<Problem>(negative)
                    .map_err(|_| Problem::new(format!("`{text}` cannot be negative"))),
                _ => visitor.visit_u64(parse_whole(text).map_err(Problem::new)?),
            }
        }
    )+};
}

impl<'de> Deserializer<'de> for &Node {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match &self.content {
            Content::Empty => visitor.visit_unit(),
            Content::Text(text) => visitor.visit_str(text),
            Content::List(_) => self.deserialize_seq(visitor),
            Content::Map(_) => self.deserialize_map(visitor),
        }
    }

    whole_numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    whole_numbers!(deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let choices: [(bool, &[&str]); 2] =
            [(true, &["true", "yes", "on", "1"]), (false, &["false", "no", "off", "0"])];
        visitor.visit_bool(choose(self.scalar()?, "a yes or no", &choices).map_err(Problem::new)?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        let text = self.scalar()?;
        let number = text.parse().ok().filter(|number: &f64| number.is_finite());
        visitor.visit_f64(number.ok_or_else(|| Problem::new(format!("`{text}` is not a number")))?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_str(self.scalar()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match &self.content {
            Content::Empty => visitor.visit_none(),
            Content::Text(text) if text.is_empty() => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        visitor.visit_newtype_struct(self)
    }

    /// A single value stands for a list too: `soc2` or `soc2, hipaa`.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        if let Content::Text(text) = &self.content {
            let words = text.split([',', ';']).map(str::trim).filter(|word| !word.is_empty());
            let items: Vec<Node> = words.map(|word| Node { line: self.line, ..Node::text(word) }).collect();
            return visitor.visit_seq(Items(items.iter()));
        }
        visitor.visit_seq(Items(self.items().iter()))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_map(self.keyed(&[])?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        visitor.visit_map(self.keyed(fields)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match &self.content {
            Content::Map(_) => visitor.visit_enum(MapAccessDeserializer::new(self.keyed(variants)?)),
            _ => visitor.visit_enum(spelling(self.scalar()?, variants).into_deserializer()),
        }
    }

    serde::forward_to_deserialize_any!(char bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any);
}

fn spelling<'a>(typed: &'a str, known: &[&'static str]) -> &'a str {
    if known.contains(&typed) {
        return typed;
    }
    known.iter().find(|name| same_key(name, typed)).copied().unwrap_or(typed)
}

struct Items<'a>(std::slice::Iter<'a, Node>);

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Problem;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Problem> {
        self.0.next().map(|item| seed.deserialize(item).map_err(|problem| problem.at(item.line))).transpose()
    }
}

struct Entries<'a> {
    rest: std::slice::Iter<'a, Entry>,
    current: Option<&'a Entry>,
    fields: &'static [&'static str],
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Problem;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Problem> {
        self.current = self.rest.next();
        let read = |entry: &Entry| {
            let key = spelling(&entry.key, self.fields);
            // A map's keys may be of any type, and a struct's are only names.
            let read = match self.fields {
                [] => seed.deserialize(&Node::text(key)),
                _ => seed.deserialize(key.into_deserializer()),
            };
            read.map_err(|problem| problem.at(entry.line).under(&entry.key))
        };
        self.current.map(read).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Problem> {
        let entry = self.current.ok_or_else(|| Problem::new("a value has no key"))?;
        seed.deserialize(&entry.value)
            .map_err(|problem| problem.at(entry.line).under(spelling(&entry.key, self.fields)))
    }
}
