//! A digest of what a JSON document says, whatever its layout. Saved decisions depend on every byte of this.

use std::{collections::HashSet, fmt};

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use sha2::{Digest, Sha256};

/// SHA-256 of the canonical form of a record without its `digest`.
pub fn of(record: &Value) -> String {
    let mut content = canonical(record);
    content.as_object_mut().map(|fields| fields.shift_remove("digest"));
    hex::encode(Sha256::digest(content.to_string()))
}

/// Keys in order, and `2.0` as `2`, since tools that re-indent JSON change both.
fn canonical(value: &Value) -> Value {
    /// Whole numbers up to here are exact as floats.
    const EXACT: f64 = (1u64 << 53) as f64;
    match value {
        Value::Array(items) => items.iter().map(canonical).collect(),
        Value::Object(fields) => {
            let mut fields: Vec<_> =
                fields.iter().map(|(key, value)| (key.clone(), canonical(value))).collect();
            fields.sort_by(|a, b| a.0.cmp(&b.0));
            fields.into_iter().collect()
        }
        _ => match value.as_f64() {
            Some(number) if number.fract() == 0.0 && number.abs() < EXACT => (number as i64).into(),
            _ => value.clone(),
        },
    }
}

/// Parses only if no object repeats a key. A person reads the first of two, and a parser the last.
pub struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($type:ty)?)),+) => {$(
        fn $visit<E>(self $(, _: $type)?) -> Result<Self, E> {
            Ok(self)
        }
    )+};
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        let mut seen = HashSet::new();
        while let Some((key, Self)) = fields.next_entry::<String, Self>()? {
            if let Some(key) = seen.replace(key) {
                return Err(A::Error::custom(format!("`{key}` is given twice")));
            }
        }
        Ok(self)
    }
}
