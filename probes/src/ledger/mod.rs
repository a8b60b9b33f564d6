//! The record of everything that may exist at a provider.
//!
//! An entry is committed before its create is sent, and only confirmed absence closes it. While a
//! run is alive it holds its entries; once it dies or gives up, they are the sweeper's.

mod memory;
mod owner;

use std::time::Duration;

use async_trait::async_trait;
use chrono::{DateTime, TimeDelta, Utc};
use serde::{Serialize, Serializer};

pub use memory::MemoryLedger;
pub use owner::{Owner, host_name};

use crate::{
    Fingerprint, Installation, Limits, Micros, Patience, Refusal, Resource, ResourceKind, Sample, Site, Tag,
};

/// How long a run may be silent before other machines take it for dead.
pub const HOLD: TimeDelta = TimeDelta::seconds(60);

/// No hold or back-off is this long, so a time further ahead was written by a clock that ran fast.
const FURTHEST_AHEAD: TimeDelta = TimeDelta::hours(2);

/// Where entries and samples are kept.
#[async_trait]
pub trait Ledger: Send + Sync {
    fn installation(&self) -> Installation;

    /// Commits all of one target's entries or none, if [`Limits::admit`] allows. No other process
    /// may open entries for that target in between.
    async fn open(&self, entries: &[Entry], limits: &Limits) -> Result<(), LedgerError>;

    /// Commits all the notes in order, or none. Writing them again changes nothing.
    async fn write(&self, notes: &[Note]) -> Result<(), LedgerError>;

    /// Every target's open entries.
    async fn all_unclosed(&self) -> Result<Vec<Entry>, LedgerError>;

    /// A target's open entries.
    async fn unclosed(&self, target: &str) -> Result<Vec<Entry>, LedgerError> {
        let mut entries = self.all_unclosed().await?;
        entries.retain(|entry| entry.target == target);
        Ok(entries)
    }

    /// Whether the entry is closed, or `None` if there is no such entry.
    async fn is_closed(&self, tag: &Tag) -> Result<Option<bool>, LedgerError>;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LedgerError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{0}")]
    Unavailable(String),
}

/// One resource that may exist.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    pub tag: Tag,
    pub kind: ResourceKind,
    pub target: String,
    pub run: String,
    /// The provider's id, once known.
    pub id: Option<String>,
    /// The only host that can reach it, for a local sandbox.
    pub host: Option<String>,
    /// The driver that made it. Another would ask the wrong provider, and find it absent.
    pub driver: Option<String>,
    /// Where it was made, if that was recorded.
    pub site: Option<Site>,
    /// The key that made it, if there is one and it was recorded.
    pub key: Option<Fingerprint>,
    pub opened_at: DateTime<Utc>,
    /// The provider ends it this long after making it. `None` where that is not certain: for a snapshot, a
    /// copy, or a sandbox that may be paused.
    pub lifetime: Option<Duration>,
    /// A pause or a fork may have left other resources under its tag.
    pub may_have_kin: bool,
    /// Set when it cannot be deleted and ends by itself.
    pub expires_at: Option<DateTime<Utc>>,
    /// It is a probe's first sandbox, which carries the charge and the slots of the whole probe.
    pub is_sample: bool,
    /// What it counts against the budget.
    pub charge: Micros,
    /// What it counts against the concurrency cap while open.
    pub slots: u32,
    pub owner: Owner,
    /// `None` once the run has given it up.
    pub held_until: Option<DateTime<Utc>>,
    /// Teardowns that have failed.
    pub attempts: u32,
    pub retry_at: Option<DateTime<Utc>>,
    pub last_error: Option<String>,
}

impl Entry {
    /// A sandbox that this process is about to make, free of charge.
    pub fn new(tag: Tag, target: &str, run: &str) -> Self {
        let now = Utc::now();
        Self {
            tag,
            kind: ResourceKind::Sandbox,
            target: target.to_owned(),
            run: run.to_owned(),
            id: None,
            host: None,
            driver: None,
            site: None,
            key: None,
            opened_at: now,
            lifetime: None,
            may_have_kin: true,
            expires_at: None,
            is_sample: true,
            charge: Micros(0),
            slots: 1,
            owner: Owner::this_process(),
            held_until: Some(now + HOLD),
            attempts: 0,
            retry_at: None,
            last_error: None,
        }
    }

    /// Whether a live run is still looking after it.
    pub fn is_held(&self, now: DateTime<Utc>) -> bool {
        self.held_until.is_some_and(|until| is_ahead(until, now)) && !self.owner.is_known_dead()
    }

    /// Whether it may be costing money with no run looking after it.
    pub fn is_unconfirmed(&self, now: DateTime<Utc>) -> bool {
        self.expires_at.is_none() && !self.is_held(now)
    }

    /// Whether its back-off has passed.
    pub fn is_due(&self, now: DateTime<Utc>) -> bool {
        !self.retry_at.is_some_and(|at| is_ahead(at, now))
    }

    /// When a create that was never answered has had all its time to take effect.
    pub(crate) fn lands_by(&self, patience: Patience) -> DateTime<Utc> {
        self.opened_at + patience.step + patience.grace
    }

    /// When the provider has ended it, even if its create took all the time allowed.
    pub(crate) fn ends_by(&self, patience: Patience) -> Option<DateTime<Utc>> {
        Some(self.opened_at + patience.step + self.lifetime?)
    }

    /// The resource, if the provider has named it.
    pub(crate) fn resource(&self) -> Option<Resource> {
        Some(Resource { kind: self.kind, id: self.id.clone()?, tag: self.tag.clone() })
    }

    /// False for a local sandbox of another host.
    pub fn is_reachable(&self) -> bool {
        self.host.as_ref().is_none_or(|host| *host == host_name())
    }
}

fn is_ahead(time: DateTime<Utc>, now: DateTime<Utc>) -> bool {
    now < time && time < now + FURTHEST_AHEAD
}

/// A change to the ledger.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// The run is alive, and keeps the entries that it still holds.
    Held {
        run: String,
        until: DateTime<Utc>,
    },
    Identified {
        tag: Tag,
        id: String,
    },
    /// Its account is shown to be the one that this site and key reach.
    Adopted {
        tag: Tag,
        site: Site,
        key: Option<Fingerprint>,
    },
    /// Replaces the reservation.
    Charged {
        tag: Tag,
        charge: Micros,
    },
    Closed {
        tag: Tag,
        at: DateTime<Utc>,
        outcome: Outcome,
    },
    /// Teardown failed. The entry stays open, takes one slot and waits for the sweeper.
    Unconfirmed {
        tag: Tag,
        attempts: u32,
        retry_at: DateTime<Utc>,
        error: String,
    },
    Sample(Box<Sample>),
}

/// Why an entry is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The provider confirmed that it does not exist.
    Gone,
    /// Create was refused or never sent.
    NeverMade,
    /// It ends by itself at this time.
    Expires(DateTime<Utc>),
    /// Its create was never answered, and the provider's list never showed it.
    Unlisted,
    /// An operator vouched for it.
    Forgotten,
}

impl Outcome {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Gone => "gone",
            Self::NeverMade => "never-made",
            Self::Expires(_) => "expires",
            Self::Unlisted => "unlisted",
            Self::Forgotten => "forgotten",
        }
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
