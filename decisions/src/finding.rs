//! What the user's probes found, as a record holds it, and what it tells the catalog.

use chrono::{DateTime, Utc};
use sanderling_catalog::{Key, Observation};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The latest result of one probe's test of one offering and runtime.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    offering: String,
    runtime: Option<String>,
    found_at: DateTime<Utc>,
    vantage: String,
    /// The host that was probed in place of the vendor's usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    via: Option<String>,
    /// The name of the test.
    claim: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    holds: Option<bool>,
    /// Kept for the reader; no answer depends on it.
    #[serde(flatten)]
    details: Map<String, Value>,
}

impl Finding {
    /// `None` for a test that settles no fact. Today's answers use this too, so that a record repeats them.
    pub fn observation(&self) -> Option<Observation> {
        let (key, how) = match self.claim.as_str() {
            "pause-keeps-files" => (Key::KeepsDisk, "tested with a file across pauses"),
            "pause-keeps-memory" => (Key::KeepsMemory, "tested with a running process across pauses"),
            "fork-independent" => (Key::Fork, "tested for independence from its parent"),
            "egress-blocked" => (Key::EgressBlock, "tested against your canary"),
            "size" => (Key::SizeDelivered, "read from inside the sandbox"),
            _ => return None,
        };
        Some(Observation {
            offering: self.offering.clone(),
            runtime: self.runtime.clone(),
            key,
            holds: self.holds?,
            day: self.found_at.date_naive(),
            vantage: self.vantage.clone(),
            note: Some(self.via.as_ref().map_or_else(|| how.to_owned(), |host| format!("{how}, via {host}"))),
        })
    }
}
