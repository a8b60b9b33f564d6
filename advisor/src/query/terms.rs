//! The small vocabularies of a query.

use std::{fmt, str::FromStr};

use chrono::NaiveDate;
use sanderling_catalog::{
    Date, Key, Kind, Topic, as_text, fold, same_spelling, suggestion, text_schema,
    units::{NUMBER_PATTERN, Seconds, Usd},
    word_enum,
};

// What is real whether or not an offering lists it, so that asking for it is a question and not a typo.
pub(super) const SYSTEMS: &[&str] = &["linux", "windows", "macos", "android"];
pub(super) const ARCHITECTURES: &[&str] = &["x86_64", "arm64"];
pub(super) const CLOUDS: &[&str] = &["aws", "gcp", "azure"];
#[rustfmt::skip]
pub(super) const LANGUAGES: &[&str] = &[
    "python", "typescript", "go", "rust", "java", "kotlin", "ruby", "php", "csharp", "c", "c++", "swift", "elixir",
    "r", "julia", "bash",
];

word_enum! {
    Keeps, "something that a pause keeps" {
        Memory = "memory" | "ram" | "processes",
        Disk = "disk" | "files" | "filesystem",
        Volume = "volume" | "volumes",
    }
}

impl Keeps {
    pub(crate) fn key(self) -> Key {
        match self {
            Self::Memory => Key::KeepsMemory,
            Self::Disk => Key::KeepsDisk,
            Self::Volume => Key::Volumes,
        }
    }
}

word_enum! {
    Unknowns, "a way to treat unknowns" {
        Rank = "rank",
        Exclude = "exclude",
    }
}

/// A yes-or-no fact as a query names it.
pub(crate) fn choice_name(key: Key) -> &'static str {
    key.name().strip_suffix("_in_region").unwrap_or(key.name())
}

/// Declares a choice among the yes-or-no facts that pass a test, with other spellings.
macro_rules! fact_choice {
    ($(#[$doc:meta])* $type:ident, $what:literal, $is_offered:expr, $aliases:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $type(pub Key);

        impl $type {
            pub fn all() -> impl Iterator<Item = Self> {
                Key::ALL.iter().copied().filter(|key| key.kind() == Kind::Support).filter($is_offered).map(Self)
            }

            pub fn name(self) -> &'static str {
                choice_name(self.0)
            }
        }

        impl FromStr for $type {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let typed = fold(text);
                let by_alias = $aliases.into_iter().find(|&(alias, _)| alias == typed).map(|(_, key)| Self(key));
                by_alias.or_else(|| Self::all().find(|choice| same_spelling(choice.name(), text))).ok_or_else(|| {
                    let known: Vec<String> = Self::all().map(|choice| choice.name().replace('_', "-")).collect();
                    format!("`{text}` is not {}; {}", $what, suggestion(text, &known))
                })
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.name())
            }
        }

        text_schema!($type as stringify!($type), {
            "enum": (Self::all().map(|choice| choice.to_string()).collect::<Vec<_>>()),
        });
    };
}

fact_choice!(
    /// An attestation or agreement.
    Compliance,
    "a known standard",
    |key| key.topic() == Topic::Compliance,
    [
        ("soc2typeii", Key::Soc2Type2),
        ("soc2ii", Key::Soc2Type2),
        ("baa", Key::Hipaa),
        ("hipaabaa", Key::Hipaa),
        ("dpa", Key::Gdpr),
        ("gdprdpa", Key::Gdpr),
        ("pcidss", Key::Pci),
        ("isoiec27001", Key::Iso27001),
        ("zdr", Key::ZeroRetention),
    ]
);

fact_choice!(
    /// Something beside the sandbox itself that must stay in the region.
    Residency,
    "something that can be held in a region",
    |key| key.topic() == Topic::Residency,
    [("backups", Key::SnapshotsInRegion)]
);

fact_choice!(
    /// Something that a sandbox can do.
    Feature,
    "a known feature",
    |key| {
        matches!(key.topic(), Topic::Features | Topic::Network) || matches!(key, Key::OpenSource | Key::AirGapped)
    },
    [
        ("snapshot", Key::Snapshots),
        ("volume", Key::Volumes),
        ("computeruse", Key::Desktop),
        ("terminal", Key::Pty),
        ("websocket", Key::Websockets),
        ("dind", Key::Docker),
        ("dockerindocker", Key::Docker),
        ("airgap", Key::AirGapped),
        ("dockercompose", Key::Compose),
        ("nestedvirtualization", Key::NestedVirtualisation),
        ("denyall", Key::EgressBlock),
        ("domainallowlist", Key::EgressDomains),
        ("staticip", Key::FixedIp),
        ("inboundports", Key::PreviewUrls),
    ]
);

/// How long a sandbox is left running after its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idle {
    For(Seconds),
    /// Until the provider stops it.
    Auto,
}

impl FromStr for Idle {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if fold(text) == "auto" {
            return Ok(Self::Auto);
        }
        text.parse().map(Self::For).map_err(|cause| format!("{cause} (or `auto`)"))
    }
}

impl fmt::Display for Idle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::For(time) => time.fmt(f),
            Self::Auto => f.write_str("auto"),
        }
    }
}

/// Dollars a month.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monthly(pub Usd);

impl FromStr for Monthly {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Usd::parse_monthly(text).map(Self)
    }
}

impl fmt::Display for Monthly {
    /// Three decimals would read back as thousands, so they are padded to four.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0, if self.0.0.scale() == 3 { "0" } else { "" })
    }
}

/// A full date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day(pub NaiveDate);

impl FromStr for Day {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse()? {
            Date { day, month_only: false } => Ok(Self(day)),
            Date { day, .. } => Err(format!("`{text}` is a month; give the day too, as in {day}")),
        }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

as_text!(Compliance, Residency, Feature, Idle, Monthly, Day);
text_schema!(Idle as "Idle", {
    "description": "A length of time with its unit, or `auto`",
    "pattern": format!("^(auto|({NUMBER_PATTERN} ?(ms|s|m|min|h|d|days|w|mo|y))+)$"),
    "examples": ["5m", "auto"],
});
text_schema!(Monthly as "MonthlyMoney", {
    "description": "US dollars a month",
    "type": ["string", "number"],
    "pattern": format!("^{NUMBER_PATTERN}$"),
    "examples": ["5000"],
});
text_schema!(Day as "Day", {"format": "date", "examples": ["2026-12-25"]});

/// Compares languages, architectures and clouds under their usual other names.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    let usual = |word: &str| match fold(word).as_str() {
        "js" | "ts" | "node" | "nodejs" | "javascript" => "typescript".to_owned(),
        "py" | "python3" => "python".to_owned(),
        "golang" => "go".to_owned(),
        "c#" | "dotnet" | "net" => "csharp".to_owned(),
        "sh" | "shell" => "bash".to_owned(),
        "amd64" | "x64" | "x86" => "x8664".to_owned(),
        "aarch64" | "arm" => "arm64".to_owned(),
        "mac" | "osx" => "macos".to_owned(),
        "google" | "googlecloud" => "gcp".to_owned(),
        other => other.to_owned(),
    };
    usual(a) == usual(b)
}
