//! Cuts a tool's reply down to what a model has room for, and says what was cut.

use serde_json::{Map, Value, json};

/// Of the text as it is sent, with its quotes escaped. The protocol's own fields bring it to under 4 kB.
const MOST_BYTES: usize = 3_750;

/// A list in a reply whose last items matter least.
pub struct Trim {
    /// A JSON pointer.
    list: &'static str,
    usual: usize,
    least: usize,
}

impl Trim {
    /// The list has at most `usual` items, and gives up all but `least` of them if the reply is too long.
    pub const fn new(list: &'static str, usual: usize, least: usize) -> Self {
        Self { list, usual, least }
    }
}

pub struct Reply {
    json: Value,
    /// In the order in which they give way.
    trims: &'static [Trim],
}

impl Reply {
    /// `json` is an object.
    pub fn new(json: Value, trims: &'static [Trim]) -> Self {
        Self { json, trims }
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.json[key] = value.into();
        self
    }

    pub fn whole(self) -> String {
        self.json.to_string()
    }

    pub fn brief(mut self) -> String {
        for trim in self.trims {
            self.keep(trim.list, trim.usual);
        }
        for trim in self.trims {
            while !self.fits() && self.length(trim.list) > trim.least {
                self.keep(trim.list, self.length(trim.list) - 1);
            }
        }
        // Any text or list can be long, since users write catalogs and traces.
        for (items, bytes) in [(8, 500), (5, 300), (3, 200), (2, 100), (1, 100), (1, 30)] {
            if !self.fits() {
                let left_out = self.json.as_object_mut().and_then(|fields| fields.shift_remove("left_out"));
                shorten(&mut self.json, items, bytes);
                self.json["left_out"] = left_out.unwrap_or_else(note_of_cuts);
                self.json["left_out"]["also"] = "the ends of long texts and lists".into();
            }
        }
        self.whole()
    }

    fn fits(&self) -> bool {
        size_as_sent(&self.json.to_string()) <= MOST_BYTES
    }

    fn length(&self, list: &str) -> usize {
        self.json.pointer(list).and_then(Value::as_array).map_or(0, Vec::len)
    }

    fn keep(&mut self, list: &str, items: usize) {
        let Some(Value::Array(all)) = self.json.pointer_mut(list) else { return };
        let cut = all.len().saturating_sub(items);
        all.truncate(items);
        if cut > 0 {
            // An empty list would read as none.
            if let (0, Some(fields)) = (items, self.json.as_object_mut()) {
                fields.shift_remove(&list[1..]);
            }
            if self.json["left_out"].is_null() {
                self.json["left_out"] = note_of_cuts();
            }
            let count = &mut self.json["left_out"][list[1..].replace('/', ".")];
            *count = (count.as_u64().unwrap_or_default() + cut as u64).into();
        }
    }
}

fn note_of_cuts() -> Value {
    json!({"see": "verbose: true"})
}

fn size_as_sent(text: &str) -> usize {
    Value::from(text).to_string().len()
}

fn shorten(value: &mut Value, items: usize, bytes: usize) {
    match value {
        Value::String(text) => clip(text, bytes),
        Value::Array(all) => {
            all.truncate(items);
            all.iter_mut().for_each(|item| shorten(item, items, bytes));
        }
        Value::Object(fields) => fields.values_mut().for_each(|field| shorten(field, items, bytes)),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

fn clip(text: &mut String, bytes: usize) {
    if text.len() > bytes {
        text.truncate(text.floor_char_boundary(bytes));
        text.push('…');
    }
}

/// An error's text, within the size of a reply even if every byte of it needs an escape.
pub fn bounded(mut text: String) -> String {
    clip(&mut text, MOST_BYTES / 2);
    text
}

/// The object without its empty lists and texts, and without the nulls of these keys. A null amount stays, since it
/// means unknown.
pub fn without_blanks(mut object: Value, optional: &[&str]) -> Value {
    let is_blank = |key: &str, value: &Value| match value {
        Value::Null => optional.contains(&key),
        Value::Array(items) => items.is_empty(),
        Value::String(text) => text.is_empty(),
        _ => false,
    };
    if let Some(fields) = object.as_object_mut() {
        Map::retain(fields, |key, value| !is_blank(key, value));
    }
    object
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRIMS: &[Trim] = &[Trim::new("/notes", 50, 0), Trim::new("/bill/lines", 3, 2)];

    fn brief(json: Value) -> Value {
        let text = Reply::new(json, TRIMS).brief();
        assert!(size_as_sent(&text) <= MOST_BYTES);
        serde_json::from_str(&text).unwrap()
    }

    #[test]
    fn a_short_reply_is_whole() {
        let json = json!({"headline": "Stay.", "notes": ["a"], "bill": {"lines": [1, 2, 3]}});
        assert_eq!(brief(json.clone()), json);
    }

    #[test]
    fn lists_give_way_in_order_and_what_is_cut_is_counted() {
        let cut = brief(json!({"notes": vec!["n".repeat(1000); 6], "bill": {"lines": [1, 2, 3, 4, 5]}}));
        assert_eq!(cut["notes"].as_array().unwrap().len(), 3);
        assert_eq!(cut["bill"]["lines"], json!([1, 2, 3]));
        assert_eq!(cut["left_out"], json!({"see": "verbose: true", "notes": 3, "bill.lines": 2}));
    }

    #[test]
    fn long_texts_are_clipped_on_a_character_and_it_says_so() {
        for letter in ["é", "\"", "\u{1}"] {
            let long = letter.repeat(5000);
            let cut = brief(json!({"headline": long, "rows": vec![json!({"why": [long, long]}); 40]}));
            assert!(cut["headline"].as_str().unwrap().ends_with('…'));
            assert!(cut["left_out"]["also"].is_string());
        }
    }
}
