//! Finds and deletes what dead runs and failed teardowns left behind.

use chrono::{DateTime, Utc};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use tokio::time::Instant;

use crate::teardown::{Remover, Trace, guarded, retry_at};
use crate::{Entry, Error, ErrorKind, Ledger, LedgerError, Note, Outcome, Patience, Resource};
use crate::{ResourceKind, Result, Target, Teardown};

/// How many resources are worked on at once.
const AT_ONCE: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub struct SweepOptions {
    /// Only say what would be deleted.
    pub dry_run: bool,
    /// Leave entries alone until their back-off has passed, as a timer should.
    pub only_due: bool,
    /// The operator vouches that entries from another [`Site`](crate::Site) would be found at this one.
    pub same_account: bool,
    pub patience: Patience,
}

/// What a sweep of one target did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Sweep {
    pub target: String,
    pub leftovers: Vec<Leftover>,
    /// Why the provider's own list could not be checked.
    pub error: Option<String>,
}

impl Sweep {
    /// What the ledger alone says of a target whose provider cannot be asked.
    pub fn unchecked(target: &str, entries: &[Entry], why: String) -> Self {
        let now = Utc::now();
        let leftovers = entries.iter().filter(|entry| entry.is_unconfirmed(now)).map(Leftover::from);
        Self { target: target.to_owned(), leftovers: leftovers.collect(), error: Some(why) }
    }

    /// How many leftovers are not proved gone.
    pub fn unconfirmed(&self) -> usize {
        self.leftovers.iter().filter(|leftover| !leftover.gone).count()
    }
}

/// A resource of ours that no live run was looking after.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Leftover {
    pub tag: String,
    pub kind: ResourceKind,
    pub id: Option<String>,
    pub gone: bool,
    pub error: Option<String>,
}

impl From<&Entry> for Leftover {
    fn from(entry: &Entry) -> Self {
        let (id, error) = (entry.id.clone(), entry.last_error.clone());
        Self { tag: entry.tag.to_string(), kind: entry.kind, id, gone: false, error }
    }
}

/// Deletes the resources behind the target's abandoned entries, then whatever else the provider
/// lists under this installation's tag whose entry is closed, or unknown and past its lease.
pub async fn sweep(
    target: &Target,
    ledger: &dyn Ledger,
    options: SweepOptions,
) -> Result<Sweep, LedgerError> {
    let now = Utc::now();
    let mut entries = ledger.unclosed(&target.name).await?;
    entries.retain(|entry| !entry.is_held(now));
    let prepared = guarded(Instant::now() + options.patience.step, target.driver.prepare()).await;
    let remover = Remover::new(target.driver.clone(), ledger.installation(), options.patience);
    let sweeper = Sweeper { target, ledger, options, remover, prepared, now };

    let mut sweep = Sweep { target: target.name.clone(), ..Sweep::default() };
    let mut notes = Vec::new();
    let settling: Vec<_> = entries.iter().map(|entry| sweeper.settle(entry)).collect();
    for (leftover, note) in stream::iter(settling).buffered(AT_ONCE).collect::<Vec<_>>().await {
        sweep.leftovers.extend(leftover);
        notes.extend(note);
    }
    let written = if notes.is_empty() { Ok(()) } else { ledger.write(&notes).await };
    if target.driver.capabilities().teardown == Teardown::Deletable {
        match sweeper.strays().await {
            Ok(strays) => sweep.leftovers.extend(strays),
            Err(error) => sweep.error = Some(sweeper.describe(&error)),
        }
    }
    written.map(|()| sweep)
}

struct Sweeper<'a> {
    target: &'a Target,
    ledger: &'a dyn Ledger,
    options: SweepOptions,
    remover: Remover,
    prepared: Result<()>,
    now: DateTime<Utc>,
}

impl Sweeper<'_> {
    async fn settle(&self, entry: &Entry) -> (Option<Leftover>, Option<Note>) {
        let tag = entry.tag.clone();
        if let Some(expiry) = entry.expires_at {
            let note = Note::Closed { tag, at: self.now, outcome: Outcome::Expires(expiry) };
            return (None, (!self.options.dry_run).then_some(note));
        }
        let mut leftover = Leftover::from(entry);
        if !entry.is_reachable() {
            leftover.error = entry.host.as_ref().map(|host| format!("only a sweep on {host} can reach it"));
            return (Some(leftover), None);
        }
        if let Some(driver) = entry.driver.as_ref().filter(|driver| **driver != self.target.driver_name) {
            leftover.error = Some(format!("it was made with `driver: {driver}`; set that again and sweep"));
            return (Some(leftover), None);
        }
        if self.options.dry_run || self.options.only_due && entry.retry_at.is_some_and(|at| at > self.now) {
            leftover.error = self.moved(entry).map(|moved| self.describe(&moved)).or(leftover.error);
            return (Some(leftover), None);
        }
        let note = match self.clear(entry).await {
            Ok(()) => {
                (leftover.gone, leftover.error) = (true, None);
                Note::Closed { tag, at: Utc::now(), outcome: Outcome::Gone }
            }
            Err(error) => {
                let attempts = entry.attempts.saturating_add(1);
                let (retry_at, error) = (retry_at(attempts, &error), self.describe(&error));
                leftover.error = Some(error.clone());
                Note::Unconfirmed { tag, attempts, retry_at, error }
            }
        };
        (Some(leftover), Some(note))
    }

    /// Why "not found" would prove nothing about an entry.
    fn moved(&self, entry: &Entry) -> Option<Error> {
        let earlier = entry.site.as_ref().filter(|_| !self.options.same_account)?;
        let changes = self.target.site.changes_since(earlier)?;
        Some(Error::setup(format!(
            "it was made elsewhere ({changes}); set that back and sweep, or pass --same-account if both lead \
             to one account"
        )))
    }

    async fn clear(&self, entry: &Entry) -> Result<()> {
        self.prepared.clone()?;
        // Only its tag shows that it is here after all: an id could be another's.
        if let Some(moved) = self.moved(entry)
            && !self.remover.list().await.is_ok_and(|all| all.iter().any(|found| found.tag == entry.tag))
        {
            return Err(moved);
        }
        let Patience { step, grace, .. } = self.options.patience;
        let trace = Trace {
            tag: entry.tag.clone(),
            named: entry.id.clone().map(|id| Resource { kind: entry.kind, id, tag: entry.tag.clone() }),
            settled: self.now > entry.opened_at + step + grace,
            may_have_kin: true,
        };
        self.remover.clear(&trace).await.map(drop)
    }

    /// The ledger is read after the listing, so a sandbox that is listed already has its entry.
    async fn strays(&self) -> Result<Vec<Leftover>> {
        self.prepared.clone()?;
        let mut removals = Vec::new();
        for resource in self.remover.list().await? {
            let closed = self.ledger.is_closed(&resource.tag).await;
            let closed = closed.map_err(|error| Error::new(ErrorKind::Internal, error.to_string()))?;
            if closed.unwrap_or(resource.tag.lease_end() < self.now) {
                removals.push(self.remove_stray(resource));
            }
        }
        Ok(stream::iter(removals).buffered(AT_ONCE).collect().await)
    }

    async fn remove_stray(&self, resource: Resource) -> Leftover {
        let removed =
            if self.options.dry_run { None } else { Some(self.remover.remove(&resource, true).await) };
        Leftover {
            tag: resource.tag.to_string(),
            kind: resource.kind,
            id: Some(resource.id),
            gone: matches!(removed, Some(Ok(_))),
            error: removed.and_then(Result::err).map(|error| self.describe(&error)),
        }
    }

    fn describe(&self, error: &Error) -> String {
        self.target.redactor.excerpt(&error.to_string())
    }
}
