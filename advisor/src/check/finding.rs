//! What one check found, as data.

use std::fmt;

use sanderling_catalog::{Key, Parts};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Capacity, Creations, Latency, Product, Sizing, Terms};
use crate::{
    job_summary::JobSummary,
    query::{Subject, choice_name},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CheckStatus {
    Met,
    Unproven,
    Failed,
}

impl From<Option<bool>> for CheckStatus {
    fn from(holds: Option<bool>) -> Self {
        match holds {
            Some(true) => Self::Met,
            Some(false) => Self::Failed,
            None => Self::Unproven,
        }
    }
}

impl fmt::Display for CheckStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Met => "met",
            Self::Unproven => "unproven",
            Self::Failed => "failed",
        })
    }
}

/// Tells a check from a configuration's others: `budget`, `start.p99`, `sdk.python`, `compliance.soc2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CheckId<'a> {
    pub subject: Subject,
    item: Option<Item<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item<'a> {
    Fact(Key),
    Word(&'a str),
    Percentile(u8),
    /// The workload's `kept`, as opposed to a stated `retention`.
    Kept,
}

impl Subject {
    /// Whether it is a limit that more volume runs into.
    pub(crate) fn is_quota(self) -> bool {
        matches!(self, Self::Allowance | Self::Burst | Self::Concurrency | Self::CreationRate | Self::Volume)
    }

    pub(super) fn of(self, item: Item<'_>) -> CheckId<'_> {
        CheckId { subject: self, item: Some(item) }
    }
}

impl From<Subject> for CheckId<'_> {
    fn from(subject: Subject) -> Self {
        Self { subject, item: None }
    }
}

impl CheckId<'_> {
    /// The item of a list of features, attestations or things held in a region.
    pub fn listed_fact(self) -> Option<Key> {
        if let Some(Item::Fact(key)) = self.item { Some(key) } else { None }
    }

    /// What a user would give up to be rid of the check. A limit's percentiles go together, and so do languages.
    pub fn requirement(self) -> Self {
        Self { item: self.item.filter(|item| matches!(item, Item::Fact(_))), ..self }
    }
}

impl fmt::Display for CheckId<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = self.subject;
        match self.item {
            None => write!(f, "{subject}"),
            Some(Item::Fact(key)) => write!(f, "{subject}.{}", choice_name(key)),
            Some(Item::Word(word)) => write!(f, "{subject}.{word}"),
            Some(Item::Percentile(rank)) => write!(f, "{subject}.p{rank}"),
            Some(Item::Kept) => write!(f, "{subject}.kept"),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Finding<'a> {
    pub id: CheckId<'a>,
    pub status: CheckStatus,
    /// The fact that it rests on.
    pub fact: Option<Key>,
    pub doubt: Option<Doubt>,
    /// The parts of the configuration that it was found on, which for some of a trace's sessions may be another.
    pub found_on: Parts,
    pub detail: Detail<'a>,
}

impl Finding<'_> {
    pub fn is_of_a_quota(&self) -> bool {
        self.id.subject.is_quota()
    }

    /// Whether it is about running the work at all, as opposed to what else is required of a provider.
    pub fn is_of_the_work(&self) -> bool {
        matches!(self.detail, Detail::Sizing(_) | Detail::Capacity(_) | Detail::Creations(_))
            || matches!(self.id.subject, Subject::Keeps | Subject::Retention)
    }
}

/// Why the winning claims of a fact are not good enough to decide a check.
#[derive(Clone, Copy)]
pub(crate) enum Doubt {
    Hearsay,
    TooOld,
    Untested,
    /// It holds at one end of the range of speeds, and not at the other.
    Speed,
}

/// What was asked and what was found, by the module that checks it.
#[derive(Clone, Copy)]
pub(crate) enum Detail<'a> {
    /// The fact is a yes or no, and must be yes.
    Support(Key),
    /// Most of these runs of the job failed.
    FailedJob(&'a JobSummary),
    Product(Product<'a>),
    Terms(Terms<'a>),
    Latency(Latency<'a>),
    Sizing(Sizing<'a>),
    Capacity(Capacity),
    Creations(Creations),
}
