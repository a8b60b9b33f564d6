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

use super::{Actuals, actuals::Pulls};
use crate::{
    compute::Lane,
    failure::Result,
    globals::today,
    http::{limits, paging::Next},
    snapshot::Snapshot,
};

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
    /// One at a time, each a job of its own. One that has been deleted meanwhile is left out.
    pub async fn of(
        store: &Store,
        snapshot: &Arc<Snapshot>,
        decisions: &[SavedDecision],
        lane: Lane,
    ) -> Result<Self> {
        let (mut all, pulls) = (Self::default(), Pulls::of(store).await?);
        for saved in decisions {
            match recheck(store, snapshot, &saved.digest, &pulls, lane).await? {
                Some(Ok(mut recheck)) => {
                    recheck.decision.retired_at = saved.retired_at;
                    all.decisions.push(recheck);
                }
                Some(Err(why)) => all.unreadable.push(Unreadable { id: id_of(&saved.digest), why }),
                None => {}
            }
        }
        Ok(all)
    }
}

/// A recheck, or why the record is unreadable.
type Outcome = std::result::Result<Recheck, String>;

/// One snapshot's rechecks of traces and forecasts, by digest, so that a list does not replay them again that day.
#[derive(Default)]
pub struct Replays(Mutex<HashMap<String, (Recheck, Pulls)>>);

/// `None` if the decision has been deleted.
async fn recheck(
    store: &Store,
    snapshot: &Arc<Snapshot>,
    digest: &str,
    pulls: &Pulls,
    lane: Lane,
) -> Result<Option<Outcome>> {
    let cached = snapshot.replays.0.lock().await.get(digest).cloned();
    let is_current = |(cached, then): &(Recheck, Pulls)| {
        cached.checked_on == today() && (then == pulls || cached.decision.forecast.is_none())
    };
    if let Some((cached, _)) = cached.filter(is_current) {
        return Ok(Some(Ok(cached)));
    }
    let file = match store.decision(digest).await {
        Ok(Some(file)) => file,
        Ok(None) => return Ok(None),
        Err(damage @ sanderling_store::Error::Corrupt(_)) => return Ok(Some(Err(damage.to_string()))),
        Err(cause) => return Err(cause.into()),
    };
    let record = match lane.run(move || Ok(Record::read(file.as_bytes()))).await? {
        Ok(record) => Arc::new(record),
        Err(cause) => return Ok(Some(Err(cause.to_string()))),
    };
    let (is_long, shared) = (record.is_long_job(), Arc::clone(snapshot));
    let lane = if is_long { Lane::Long } else { lane };
    let actuals = Actuals::found(store, &record, today(), limits::STORED_USAGE).await?;
    let work = move || Ok(actuals.recheck(&record, shared.knowledge(), Recheck::without_catalog_changes));
    let outcome = lane.run(work).await?;
    if is_long && let Ok(recheck) = &outcome {
        snapshot.replays.0.lock().await.insert(digest.to_owned(), (recheck.clone(), pulls.clone()));
    }
    Ok(Some(outcome.map_err(|cause| cause.to_string())))
}

/// How soon a decision needs its owner, soonest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Unreadable,
    Broken,
    OffPlan,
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
            Status::OffPlan => Self::OffPlan,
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
            Self::OffPlan => "Off plan",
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
    pulls: Pulls,
    by_digest: HashMap<String, Standing>,
}

impl Standings {
    /// Every saved decision, by its standing and then newest first.
    pub async fn in_order(&self, store: &Store, snapshot: &Arc<Snapshot>) -> Result<Vec<SavedDecision>> {
        let (mut known, pulls) = (self.0.lock().await, Pulls::of(store).await?);
        if !known.snapshot.ptr_eq(&Arc::downgrade(snapshot)) || known.day != today() || known.pulls != pulls {
            *known =
                Known { snapshot: Arc::downgrade(snapshot), day: today(), pulls, by_digest: HashMap::new() };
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
