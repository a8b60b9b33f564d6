//! Compact JSON, for answers. It gives the bytes that serde_json does, which tests each byte of every key and text
//! in turn, and has no place for JSON that is already written.

use std::cell::Cell;

use serde::{
    Serialize, Serializer,
    ser::{self, Error as _, Impossible},
};
use serde_json::{Error, Result};

thread_local! {
    /// Ready-made JSON suits only this writer, and serde does not say which writer is at work.
    static IS_WRITING: Cell<bool> = const { Cell::new(false) };
}

/// Appends the value to `out`. It must be plain data: keys that are text, and no bytes or enums with fields.
pub fn write_json(out: &mut Vec<u8>, value: &impl Serialize) -> Result<()> {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_WRITING.set(self.0);
        }
    }
    let _restore = Restore(IS_WRITING.replace(true));
    let mut writer = Writer(std::mem::take(out));
    let outcome = value.serialize(&mut writer);
    *out = writer.0;
    outcome
}

/// True within [`write_json`], which takes bytes to be ready-made JSON.
pub(crate) fn is_writing() -> bool {
    IS_WRITING.get()
}

struct Writer(Vec<u8>);

impl Writer {
    #[inline]
    fn raw(&mut self, json: &[u8]) -> Result<()> {
        self.0.extend_from_slice(json);
        Ok(())
    }

    #[inline]
    fn plain_text(&mut self, text: &str) -> Result<()> {
        self.open(b'"')?.raw(text.as_bytes())?;
        self.raw(b"\"")
    }

    #[inline(never)]
    fn by_serde_json(&mut self, value: impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.0, &value)
    }

    #[inline]
    fn open(&mut self, bracket: u8) -> Result<&mut Self> {
        self.0.push(bracket);
        Ok(self)
    }

    /// Every item is followed by a comma, and [`Writer::close`] takes back the last.
    #[inline]
    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        value.serialize(&mut *self)?;
        self.raw(b",")
    }

    #[inline]
    fn close(&mut self, bracket: u8) -> Result<()> {
        self.0.pop_if(|last| *last == b',');
        self.raw(&[bracket])
    }
}

/// Each run of bytes is tested whole, which the compiler does in a few vector instructions.
#[inline]
fn needs_escapes(text: &[u8]) -> bool {
    #[inline]
    fn in_runs_of<const N: usize>(text: &[u8]) -> Option<bool> {
        // Flipping one bit puts the quote next to the control characters.
        let is_special = |byte: u8| u8::from(byte ^ 2 <= b' ') | u8::from(byte == b'\\');
        let has_special = |run: &[u8; N]| run.iter().fold(0, |found, &byte| found | is_special(byte)) != 0;
        Some(has_special(text.last_chunk()?) || text.as_chunks().0.iter().any(has_special))
    }
    let found = in_runs_of::<16>(text).or_else(|| in_runs_of::<8>(text)).or_else(|| in_runs_of::<4>(text));
    found.unwrap_or_else(|| in_runs_of::<1>(text) == Some(true))
}

macro_rules! by_serde_json {
    ($($method:ident $type:ty),+) => {$(
        fn $method(self, value: $type) -> Result<()> {
            self.by_serde_json(value)
        }
    )+};
}

fn not_plain<T>(what: &str) -> Result<T> {
    Err(Error::custom(format!("{what} is not plain data")))
}

impl<'w> Serializer for &'w mut Writer {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeMap = Self;
    type SerializeStruct = Fields<'w>;
    type SerializeTupleStruct = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeStructVariant = Impossible<(), Error>;

    by_serde_json!(serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64);
    by_serde_json!(serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64);
    by_serde_json!(serialize_f32 f32, serialize_char char);

    fn serialize_f64(self, value: f64) -> Result<()> {
        if value.to_bits() == 0 { self.raw(b"0.0") } else { self.by_serde_json(value) }
    }

    #[inline(never)]
    fn serialize_str(self, text: &str) -> Result<()> {
        if needs_escapes(text.as_bytes()) {
            return self.by_serde_json(text);
        }
        self.plain_text(text)
    }

    fn serialize_bool(self, value: bool) -> Result<()> {
        if value { self.raw(b"true") } else { self.raw(b"false") }
    }

    fn serialize_bytes(self, json: &[u8]) -> Result<()> {
        self.raw(json)
    }

    #[inline]
    fn serialize_none(self) -> Result<()> {
        self.raw(b"null")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<()> {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<()> {
        self.serialize_none()
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<()> {
        debug_assert!(!needs_escapes(variant.as_bytes()));
        self.plain_text(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<()> {
        value.serialize(self)
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Self> {
        self.open(b'[')
    }

    fn serialize_tuple(self, _: usize) -> Result<Self> {
        self.open(b'[')
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self> {
        self.open(b'{')
    }

    #[inline]
    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Fields<'w>> {
        Ok(Fields { start: self.0.len(), writer: self })
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Result<Impossible<(), Error>> {
        not_plain(name)
    }

    fn serialize_newtype_variant<T: ?Sized>(self, name: &str, _: u32, _: &str, _: &T) -> Result<()> {
        not_plain(name)
    }

    fn serialize_tuple_variant(self, name: &str, _: u32, _: &str, _: usize) -> Result<Impossible<(), Error>> {
        not_plain(name)
    }

    fn serialize_struct_variant(
        self,
        name: &str,
        _: u32,
        _: &str,
        _: usize,
    ) -> Result<Impossible<(), Error>> {
        not_plain(name)
    }
}

macro_rules! lists {
    ($($kind:ident),+) => {$(
        impl ser::$kind for &mut Writer {
            type Ok = ();
            type Error = Error;

            fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                self.item(value)
            }

            #[inline]
            fn end(self) -> Result<()> {
                self.close(b']')
            }
        }
    )+};
}

lists!(SerializeSeq, SerializeTuple);

impl ser::SerializeMap for &mut Writer {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        key.serialize(&mut **self)?;
        if self.0.ends_with(b"\"") { self.raw(b":") } else { not_plain("a key other than text") }
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.item(value)
    }

    fn end(self) -> Result<()> {
        self.close(b'}')
    }
}

/// Each name is written with a comma before it, and the first comma then becomes the opening brace.
struct Fields<'w> {
    writer: &'w mut Writer,
    start: usize,
}

impl ser::SerializeStruct for Fields<'_> {
    type Ok = ();
    type Error = Error;

    /// Inlined, so that the name is copied as a constant.
    #[inline(always)]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<()> {
        debug_assert!(!needs_escapes(name.as_bytes()));
        let (mut key, end) = ([b'"'; 64], name.len() + 3);
        key[2..end - 1].copy_from_slice(name.as_bytes());
        (key[0], key[end]) = (b',', b':');
        self.writer.raw(&key[..=end])?;
        value.serialize(&mut *self.writer)
    }

    #[inline]
    fn end(self) -> Result<()> {
        match self.writer.0.get_mut(self.start) {
            Some(comma) => *comma = b'{',
            None => self.writer.0.push(b'{'),
        }
        self.writer.raw(b"}")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde_json::json;

    use super::*;

    fn written(value: &impl Serialize) -> Result<String> {
        let mut out = Vec::new();
        write_json(&mut out, value).map(|()| String::from_utf8(out).unwrap())
    }

    #[test]
    fn any_character_anywhere_in_a_text_is_written_as_serde_json_writes_it() {
        for character in ('\0'..='\u{80}').chain(['é', '\u{2028}', '🐦']) {
            for (before, after) in (0..35).flat_map(|length| (0..=length).map(move |at| (at, length - at))) {
                let text = format!("{}{character}{}", "a".repeat(before), "z".repeat(after));
                assert_eq!(written(&text).unwrap(), serde_json::to_string(&text).unwrap());
            }
        }
    }

    #[test]
    fn so_is_every_shape() {
        let value = json!({
            "": [[], {}, [[]], "", ",", [","], null, true, false],
            "a \"key\",": {"numbers": [0, -1, u64::MAX, 0.0, -0.0, 0.1, 1e300, -2.5e-9]},
        });
        #[derive(Serialize)]
        struct Pair {
            #[serde(skip_serializing_if = "Option::is_none")]
            first: Option<u8>,
            #[serde(skip_serializing_if = "Option::is_none")]
            second: Option<u8>,
        }
        let pairs = [None, Some(1)].map(|first| [None, Some(2)].map(|second| Pair { first, second }));
        let value = (value, f64::NAN, Some('"'), None::<u8>, (), pairs);
        assert_eq!(written(&value).unwrap(), serde_json::to_string(&value).unwrap());
    }

    #[test]
    fn what_is_not_plain_is_refused() {
        assert!(written(&BTreeMap::from([(1, 2)])).is_err());
        assert!(written(&Ok::<u8, u8>(1)).is_err());
        assert!(!is_writing());
    }
}
