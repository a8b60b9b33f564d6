//! Most of an answer is evidence that no query changes. It is shared between answers, and written as JSON once.

use std::{
    borrow::Cow,
    cell::Cell,
    fmt,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};
use serde_json::value::{RawValue, to_raw_value};

/// An immutable value that is cheap to clone. It reads, compares and serialises as the value itself.
pub struct Shared<T>(Arc<(T, OnceLock<Box<RawValue>>)>);

thread_local! {
    /// Ready-made JSON suits only the compact JSON writer, and serde does not say which writer is at work.
    static IS_WRITING_COMPACT_JSON: Cell<bool> = const { Cell::new(false) };
}

/// The same bytes as `serde_json::to_writer` appends to `out`, sooner for whatever holds [`Shared`] values.
pub fn write_json(out: &mut Vec<u8>, value: &impl Serialize) -> serde_json::Result<()> {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_WRITING_COMPACT_JSON.set(self.0);
        }
    }
    let _restore = Restore(IS_WRITING_COMPACT_JSON.replace(true));
    serde_json::to_writer(out, value)
}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (value, json) = &*self.0;
        match json.get() {
            _ if !IS_WRITING_COMPACT_JSON.get() => value.serialize(serializer),
            Some(json) => json.serialize(serializer),
            None => {
                let written = to_raw_value(value).map_err(S::Error::custom)?;
                json.get_or_init(|| written).serialize(serializer)
            }
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::from)
    }
}

impl<T: JsonSchema> JsonSchema for Shared<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new((value, OnceLock::new())))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: fmt::Debug> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
