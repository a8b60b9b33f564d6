//! What the world tells a handler about sandboxes and snapshots.

use std::collections::BTreeMap;
use std::time::Duration;
use std::{fmt, io};

use chrono::{DateTime, Utc};
use serde_json::Value;

pub type Tags = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    Paused,
    /// Destroyed, or past its lifetime.
    Gone,
}

/// What a pause keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeps {
    /// Processes are stopped and later continued.
    Memory,
    /// Processes are ended.
    Disk,
    /// Processes are ended and files removed.
    Nothing,
}

#[derive(Clone, Debug, Default)]
pub struct NewSandbox {
    /// For vendors whose clients choose the name. Otherwise [`new_id`](super::Provider::new_id) makes one.
    pub id: Option<String>,
    pub tags: Tags,
    pub lifetime: Option<Duration>,
    /// The create request, or whatever else the stand-in wants back later.
    pub request: Value,
}

#[derive(Clone, Debug)]
pub struct Sandbox {
    pub id: String,
    /// A fresh secret for the sandbox's own endpoint.
    pub token: String,
    pub status: Status,
    pub tags: Tags,
    pub created_at: DateTime<Utc>,
    /// When a running sandbox goes. A paused one stays.
    pub expires_at: Option<DateTime<Utc>>,
    /// Null for a foreign sandbox.
    pub request: Value,
    /// Made by [`add_foreign`](super::World::add_foreign), not through the API.
    pub foreign: bool,
}

/// A copy of a sandbox's files. It outlives the sandbox.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub id: String,
    pub source: String,
    pub created_at: DateTime<Utc>,
    pub request: Value,
}

/// Why the world could not do what a handler asked.
#[derive(Debug)]
pub enum Problem {
    /// No such sandbox, snapshot or file.
    NotFound,
    /// The sandbox is paused.
    NotRunning,
    Io(io::Error),
}

impl Problem {
    /// The status that most vendors give it.
    pub fn usual_status(&self) -> u16 {
        match self {
            Self::NotFound => 404,
            Self::NotRunning => 409,
            Self::Io(_) => 500,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound => f.write_str("not found"),
            Self::NotRunning => f.write_str("the sandbox is not running"),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::NotFound } else { Self::Io(error) }
    }
}
