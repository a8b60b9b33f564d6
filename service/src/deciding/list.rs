//! The saved decisions, each rechecked.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use chrono::NaiveDate;
use sanderling_decisions::{Recheck, Record, Status, id_of};
use sanderling_store::{Store, decisions::SavedDecision};
use schemars::JsonSchema;
use serde::Serialize;
use tokio::sync::Mutex;

use crate::{compute::Lane, failure::Result, globals::today, http::paging::Next, snapshot::Snapshot};

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "DecisionPage")]
pub struct Rechecks {
    /// Newest first.
    pub decisions: Vec<Recheck>,
    pub unreadable: Vec<Unreadable>,
    #[serde(flatten)]
    pub next: Next,
}

/// A stored record that was edited, or that a later release wrote.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "UnreadableDecision")]
pub struct Unreadable {
    pub id: String,
    pub why: String,
}

impl Rechecks {
    /// One at a time, each a short job. One that has been deleted meanwhile is left out.
    pub async fn of(
        store: &Store,
        snapshot: &Arc<Snapshot>,
        decisions: &[SavedDecision],
        lane: Lane,
    ) -> Result<Self> {
        let mut all = Self::default();
        for saved in decisions {
            let unreadable = |why: String| Unreadable { id: id_of(&saved.digest), why };
            let file = match store.decision(&saved.digest).await {
                Ok(Some(file)) => file,
                Ok(None) => continue,
                Err(damage @ sanderling_store::Error::Corrupt(_)) => {
                    all.unreadable.push(unreadable(damage.to_string()));
                    continue;
                }
                Err(cause) => return Err(cause.into()),
            };
            let snapshot = Arc::clone(snapshot);
            let recheck = move || {
                let record = Record::read(file.as_bytes());
                Ok(record.and_then(|record| Recheck::without_catalog_changes(&record, snapshot.knowledge())))
            };
            match lane.run(recheck).await? {
                Ok(mut recheck) => {
                    recheck.decision.retired_at = saved.retired_at;
                    all.decisions.push(recheck);
                }
                Err(cause) => all.unreadable.push(unreadable(cause.to_string())),
            }
        }
        Ok(all)
    }
}

/// How soon a decision needs its owner, soonest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Unreadable,
    Broken,
    Overtaken,
    /// It holds, with a serious concern that it did not weigh.
    Concern,
    /// It holds, with a requirement that is not proved.
    Unproven,
    Holds,
    Retired,
}

impl Standing {
    pub fn of(recheck: &Recheck) -> Self {
        match recheck.status {
            _ if recheck.decision.retired_at.is_some() => Self::Retired,
            Status::Broken => Self::Broken,
            Status::Overtaken => Self::Overtaken,
            Status::Holds if recheck.new_concerns().next().is_some() => Self::Concern,
            Status::Holds if !recheck.unproven_now.is_empty() => Self::Unproven,
            Status::Holds => Self::Holds,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unreadable => "Unreadable",
            Self::Broken => "Broken",
            Self::Overtaken => "Overtaken",
            Self::Concern => "Holds, with a concern",
            Self::Unproven => "Holds, but unproven",
            Self::Holds => "Holds",
            Self::Retired => "Retired",
        }
    }
}

/// A cache, because putting the broken ones first takes a recheck of every decision.
#[derive(Default)]
pub struct Standings(Mutex<Known>);

#[derive(Default)]
struct Known {
    snapshot: Weak<Snapshot>,
    day: NaiveDate,
    by_digest: HashMap<String, Standing>,
}

impl Standings {
    /// Every saved decision, by its standing and then newest first.
    pub async fn in_order(&self, store: &Store, snapshot: &Arc<Snapshot>) -> Result<Vec<SavedDecision>> {
        let mut known = self.0.lock().await;
        if !known.snapshot.ptr_eq(&Arc::downgrade(snapshot)) || known.day != today() {
            *known = Known { snapshot: Arc::downgrade(snapshot), day: today(), by_digest: HashMap::new() };
        }
        let mut all = store.decisions().await?;
        for saved in all.iter().filter(|saved| saved.retired_at.is_none()) {
            if !known.by_digest.contains_key(&saved.digest) {
                let one = Rechecks::of(store, snapshot, std::slice::from_ref(saved), Lane::Quick).await?;
                let standing = one.decisions.first().map_or(Standing::Unreadable, Standing::of);
                known.by_digest.insert(saved.digest.clone(), standing);
            }
        }
        all.sort_by_key(|saved| {
            saved.retired_at.map_or_else(|| known.by_digest[&saved.digest], |_| Standing::Retired)
        });
        Ok(all)
    }
}
