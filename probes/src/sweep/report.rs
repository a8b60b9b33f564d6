//! What a sweep found and did.

use chrono::{DateTime, Utc};
use serde::Serialize;

use crate::{Entry, Outcome, Resource, ResourceKind};

/// What a sweep of one target did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    pub target: String,
    pub leftovers: Vec<Leftover>,
    /// What is listed and may belong to a run that is still going, which is left alone.
    pub in_use: Vec<Leftover>,
    /// The target lacks a key, a program or its configuration, so the provider was not asked.
    #[serde(skip)]
    pub lacks_setup: bool,
    /// Why the provider's own list could not be read to its end.
    pub error: Option<String>,
    /// The server has no list of snapshots, so only those in the ledger were looked for.
    pub lacks_snapshot_list: bool,
    /// What other installations have there, which is left alone.
    pub others: Vec<Foreign>,
    /// Why there may be more of those.
    pub others_error: Option<String>,
}

impl Sweep {
    /// What the ledger alone says of a target whose provider cannot be asked.
    pub fn unchecked(target: &str, entries: &[Entry], why: String) -> Self {
        let now = Utc::now();
        let leftovers = entries.iter().filter(|entry| entry.is_unconfirmed(now)).map(Leftover::from);
        Self {
            target: target.to_owned(),
            leftovers: leftovers.collect(),
            error: Some(why),
            lacks_setup: true,
            ..Self::default()
        }
    }

    /// How many leftovers are still open.
    pub fn unconfirmed(&self) -> usize {
        self.leftovers.iter().filter(|leftover| leftover.outcome.is_none()).count()
    }
}

/// A resource of ours that no live run was looking after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Leftover {
    pub tag: String,
    pub kind: ResourceKind,
    pub id: Option<String>,
    /// The provider said so, or its lifetime has passed.
    pub gone: bool,
    /// How it was settled, if it was.
    pub outcome: Option<Outcome>,
    pub error: Option<String>,
}

impl Leftover {
    pub(super) fn settled(self, outcome: Outcome) -> Self {
        Self { gone: outcome != Outcome::Unlisted, outcome: Some(outcome), error: None, ..self }
    }

    pub(crate) fn because(self, error: String) -> Self {
        Self { error: Some(error), ..self }
    }
}

impl From<&Entry> for Leftover {
    fn from(entry: &Entry) -> Self {
        let (id, error) = (entry.id.clone(), entry.last_error.clone());
        Self { tag: entry.tag.to_string(), kind: entry.kind, id, gone: false, outcome: None, error }
    }
}

impl From<Resource> for Leftover {
    fn from(Resource { kind, id, tag }: Resource) -> Self {
        Self { tag: tag.to_string(), kind, id: Some(id), gone: false, outcome: None, error: None }
    }
}

/// A resource that carries another installation's tag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Foreign {
    pub installation: String,
    pub tag: String,
    pub kind: ResourceKind,
    pub id: String,
    /// After this its probe is over, so it was left behind.
    pub lease_end: DateTime<Utc>,
}

impl From<Resource> for Foreign {
    fn from(Resource { kind, id, tag }: Resource) -> Self {
        let installation = tag.installation().to_string();
        Self { installation, tag: tag.to_string(), kind, id, lease_end: tag.lease_end() }
    }
}
