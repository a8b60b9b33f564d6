use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::suggestion;

/// One mistake in something that a person wrote: where it is, and what would be right.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "Mistake")]
pub struct Problem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The dotted path of the field; empty when the whole document is at fault.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub field: String,
    pub message: String,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        const LONGEST: usize = 900;
        let mut message: String = message.into();
        // A message quotes what was typed, which may be huge or hold terminal escapes.
        if message.len() > LONGEST {
            let cut = message.floor_char_boundary(LONGEST / 3)
                ..message.ceil_char_boundary(message.len() - LONGEST / 3);
            message.replace_range(cut, "…");
        }
        Self { message: printable(&message), ..Self::default() }
    }

    /// Sets the line, unless a more exact one is known.
    pub fn at(mut self, line: Option<u32>) -> Self {
        self.line = self.line.or(line);
        self
    }

    /// Puts the problem inside the field `parent`.
    pub fn under(mut self, parent: &str) -> Self {
        let dot =
            if self.field.is_empty() || self.field.starts_with('[') || parent.is_empty() { "" } else { "." };
        let parent: String = super::showing_losses(parent).chars().take(120).collect();
        self.field = format!("{}{dot}{}", printable(&parent), self.field);
        self
    }

    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.file = Some(file.into());
        self
    }

    pub fn unknown_key<S: AsRef<str>>(key: &str, known: &[S]) -> Self {
        if key.starts_with(|c: char| c.is_ascii_digit()) && key.len() >= 3 {
            return Self::new(format!(
                "unknown key `{key}`; inside {{...}} a comma ends a value, so put a number such as \"3,000\" in quotes"
            ));
        }
        Self::new(format!("unknown key `{key}`; {}", suggestion(key, known)))
    }
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        if !self.field.is_empty() {
            write!(f, "{}: ", self.field)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

impl serde::de::Error for Problem {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn unknown_field(field: &str, expected: &'static [&'static str]) -> Self {
        Self::unknown_key(field, expected)
    }

    fn unknown_variant(variant: &str, expected: &'static [&'static str]) -> Self {
        Self::new(format!("`{variant}` is not a choice here; {}", suggestion(variant, expected)))
    }

    fn missing_field(field: &'static str) -> Self {
        Self::new(format!("`{field}` is missing"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::new(format!("`{field}` is given twice"))
    }
}
