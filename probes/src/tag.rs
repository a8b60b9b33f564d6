//! The marks by which an installation knows its own resources.

use std::fmt;

use chrono::{DateTime, Utc};

const PREFIX: &str = "sl";

/// One store and the replicas that share it: eight hexadecimal digits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Installation(String);

impl Installation {
    /// The label whose value is the installation, for providers that filter lists by label.
    pub const LABEL: &'static str = "sanderling-installation";

    pub fn random() -> Self {
        Self(format!("{:08x}", rand::random::<u32>()))
    }

    pub fn parse(text: &str) -> Option<Self> {
        is_hex(text, 8).then(|| Self(text.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// How the tags of one installation begin, or those of all.
    pub fn prefix_of(only: Option<&Self>) -> String {
        only.map_or_else(|| format!("{PREFIX}-"), Self::tag_prefix)
    }

    /// How all of this installation's tags begin, for providers that only have names.
    pub fn tag_prefix(&self) -> String {
        format!("{PREFIX}-{}-", self.0)
    }
}

impl fmt::Display for Installation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The unique mark of one resource: 31 characters of `[a-z0-9-]` that start with a letter, fit for
/// a name, a label or an idempotency key. It spells out the installation and the end of the lease,
/// so a name alone tells a sweeper whose a resource is and whether it may still be in use.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    text: String,
    installation: Installation,
    lease_end: DateTime<Utc>,
}

impl Tag {
    /// The label whose value is the tag.
    pub const LABEL: &'static str = "sanderling-tag";

    pub fn new(installation: &Installation, lease_end: DateTime<Utc>) -> Self {
        let seconds = u32::try_from(lease_end.timestamp().max(0)).unwrap_or(u32::MAX);
        let unique = rand::random::<u64>() >> 24;
        Self {
            text: format!("{}{seconds:08x}-{unique:010x}", installation.tag_prefix()),
            installation: installation.clone(),
            lease_end: DateTime::from_timestamp(seconds.into(), 0).unwrap_or(lease_end),
        }
    }

    /// `None` for anything that Sanderling did not write.
    pub fn parse(text: &str) -> Option<Self> {
        let parts: Vec<&str> = text.split('-').collect();
        let [PREFIX, installation, seconds, unique] = parts[..] else { return None };
        if !is_hex(seconds, 8) || !is_hex(unique, 10) {
            return None;
        }
        Some(Self {
            text: text.to_owned(),
            installation: Installation::parse(installation)?,
            lease_end: DateTime::from_timestamp(i64::from_str_radix(seconds, 16).ok()?, 0)?,
        })
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn installation(&self) -> &Installation {
        &self.installation
    }

    /// When the probe that made the resource is certainly over.
    pub fn lease_end(&self) -> DateTime<Utc> {
        self.lease_end
    }

    /// The two labels to put on a resource, as key and value.
    pub fn labels(&self) -> [(&'static str, &str); 2] {
        [(Installation::LABEL, self.installation.as_str()), (Self::LABEL, &self.text)]
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}
