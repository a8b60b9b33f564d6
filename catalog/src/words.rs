//! Matching the words that people type against the words that we know.

use indexmap::IndexSet;

/// Drops case, spaces and punctuation, so that `SOC 2`, `soc-2` and `soc2` are one word.
pub fn fold(text: &str) -> String {
    folded(text).collect()
}

fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric() || matches!(c, '#' | '+')).flat_map(char::to_lowercase)
}

/// Whether two texts [`fold`] to the same word.
pub fn same_spelling(a: &str, b: &str) -> bool {
    folded(a).eq(folded(b))
}

/// Joins items as prose: `a, b and c`.
pub fn list<S: AsRef<str>>(items: &[S], last_word: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((last, [])) => (*last).to_owned(),
        Some((last, rest)) => [&rest.join(", "), last_word, last].join(" "),
    }
}

/// Asks whether one of the few nearest words was meant, if any is a slip away or is the longer form.
pub fn closest<S: AsRef<str>>(typed: &str, known: &[S]) -> Option<String> {
    const MOST_GUESSES: usize = 3;
    let typed: String = typed.chars().take(64).collect();
    let near: Vec<(usize, &str)> =
        known.iter().filter_map(|word| Some((distance(&typed, word.as_ref())?, word.as_ref()))).collect();
    let least = near.iter().map(|&(distance, _)| distance).min()?;
    let nearest: IndexSet<String> =
        near.iter().filter(|(distance, _)| *distance == least).map(|(_, word)| format!("`{word}`")).collect();
    (nearest.len() <= MOST_GUESSES).then(|| format!("did you mean {}?", list(&Vec::from_iter(nearest), "or")))
}

/// How far `typed` is from `known`, unless it is too far to be meant.
fn distance(typed: &str, known: &str) -> Option<usize> {
    /// Further than any slip.
    const PART_OF_A_NAME: usize = 4;
    let (short, long) = (fold(typed), fold(known));
    let slips = strsim::damerau_levenshtein(&short, &long);
    let starts_alike = short.chars().next() == long.chars().next();
    let most_slips = match short.len() {
        0..=4 => usize::from(starts_alike),
        5 => 1,
        _ if !starts_alike => 1,
        6..=11 => 2,
        _ => 3,
    };
    let has_word = |text: &str, word: &str| {
        word.len() >= 3 && text.split(|c: char| !c.is_alphanumeric()).any(|own| fold(own) == word)
    };
    let is_part =
        (short.len() >= 3 && long.starts_with(&short)) || has_word(known, &short) || has_word(typed, &long);
    if slips <= most_slips { Some(slips) } else { is_part.then_some(PART_OF_A_NAME) }
}

/// What to tell someone who typed a word that is not among `known`. Of many, it names only the first few.
pub fn suggestion<S: AsRef<str>>(typed: &str, known: &[S]) -> String {
    const MOST_LISTED: usize = 10;
    const EXAMPLES: usize = 4;
    closest(typed, known).unwrap_or_else(|| {
        let distinct = Vec::from_iter(known.iter().map(AsRef::as_ref).collect::<IndexSet<&str>>());
        match distinct.len() {
            0 => "there are none to choose from".to_owned(),
            1..=MOST_LISTED => format!("use {}", list(&distinct, "or")),
            count => format!("there are {count}, such as {}", list(&distinct[..EXAMPLES], "and")),
        }
    })
}

/// Finds the choice with one of the given spellings. The first spelling of each is the one suggested.
pub fn choose<T: Copy>(typed: &str, what: &str, choices: &[(T, &[&str])]) -> Result<T, String> {
    let found = choices.iter().find(|(_, names)| names.iter().any(|name| same_spelling(name, typed)));
    found.map(|&(choice, _)| choice).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().filter_map(|(_, names)| names.first().copied()).collect();
        format!("`{typed}` is not {what}; {}", suggestion(typed, &names))
    })
}

/// Makes a type with `FromStr` and `Display` read and write as a string.
#[macro_export]
macro_rules! as_text {
    ($($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        $crate::from_text!($type);
    )+};
}

/// Makes a type with `FromStr` read from a string.
#[doc(hidden)]
#[macro_export]
macro_rules! from_text {
    ($type:ty) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Gives a type that is written as a string its JSON Schema, under a name.
///
/// A `pattern` covers all that is written and the usual ways to type it. A `type` applies only to what is read.
#[doc(hidden)]
#[macro_export]
macro_rules! text_schema {
    ($type:ty as $name:expr, $schema:tt) => {
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let mut schema = schemars::json_schema!($schema);
                if generator.contract().is_serialize() || schema.get("type").is_none() {
                    schema.insert("type".to_owned(), "string".into());
                }
                schema
            }
        }
    };
}

/// Declares an enum that people type as a word, with its other spellings after `|`.
#[macro_export]
macro_rules! word_enum {
    ($(#[$doc:meta])* $type:ident, $what:literal {
        $($(#[$variant_doc:meta])* $variant:ident = $name:literal $(| $alias:literal)*,)+
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, schemars::JsonSchema)]
        pub enum $type { $($(#[$variant_doc])* #[schemars(rename = $name)] $variant,)+ }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }
        }

        impl std::str::FromStr for $type {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                $crate::choose(text, $what, &[$((Self::$variant, &[$name $(, $alias)*])),+])
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        $crate::from_text!($type);
    };
}
