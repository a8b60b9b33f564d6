//! What a run did, and why it ended early.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::Serialize;

use crate::{LedgerError, Leftover, Period, Refusal, Sample, StopReason};

#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// In the order in which they started.
    pub samples: Vec<Sample>,
    /// How many resources are not proved gone. The sweeper keeps trying.
    pub unconfirmed: usize,
    pub leftovers: Vec<Leftover>,
    /// Why the run ended early, or was not recorded in full.
    pub stopped: Option<Stop>,
    pub warnings: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    #[error(transparent)]
    Refused(Refusal),
    #[error("the store failed: {0}")]
    Store(String),
    #[error(
        "a burst does not start while earlier sandboxes are not confirmed gone ({0}): sweep first, or let them expire"
    )]
    Leftovers(usize),
    #[error("{0} sandboxes are not confirmed gone, so creates are spaced out to keep room under the cap")]
    KeepingRoom(usize),
    #[error("the provider asks for a wait of {} s", .0.as_secs())]
    RateLimited(Duration),
    #[error("the target could not be prepared")]
    NotPrepared,
    #[error("interrupted")]
    Interrupted,
    #[error("the run failed on an internal error")]
    Panicked,
}

impl Stop {
    pub fn reason(&self) -> StopReason {
        match self {
            Self::Refused(Refusal::Budget { period: Period::Day, .. }) => StopReason::DailyBudget,
            Self::Refused(Refusal::Budget { period: Period::Month, .. }) => StopReason::MonthlyBudget,
            Self::Refused(Refusal::Samples { .. }) => StopReason::DailySamples,
            Self::Refused(Refusal::Concurrency { .. }) => StopReason::Concurrency,
            Self::Store(_) => StopReason::Store,
            Self::Leftovers(_) | Self::KeepingRoom(_) => StopReason::Leftovers,
            Self::RateLimited(_) => StopReason::RateLimited,
            Self::NotPrepared => StopReason::NotReady,
            Self::Interrupted => StopReason::Interrupted,
            Self::Panicked => StopReason::Internal,
        }
    }
}

impl Serialize for Stop {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl From<LedgerError> for Stop {
    fn from(error: LedgerError) -> Self {
        match error {
            LedgerError::Refused(refusal) => Self::Refused(refusal),
            LedgerError::Unavailable(why) => Self::Store(why),
        }
    }
}
