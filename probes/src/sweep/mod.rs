//! Finds and deletes what dead runs and failed teardowns left behind.

mod account;
mod report;

use chrono::{DateTime, Utc};
use futures_util::{StreamExt, stream};
use tokio::time::Instant;

pub use self::report::{Foreign, Leftover, Sweep};
use crate::teardown::{Remover, Trace, guarded, retry_at};
use crate::{Entry, Error, ErrorKind, Fingerprint, Ledger, LedgerError, Listing, Note, Outcome, Patience};
use crate::{Resource, Result, Target, Teardown};

/// How many resources are worked on at once.
const AT_ONCE: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub struct SweepOptions {
    /// Only say what would be deleted.
    pub dry_run: bool,
    /// Leave entries alone until their back-off has passed, as a timer should.
    pub only_due: bool,
    /// The operator vouches that entries from another [`Site`](crate::Site) or key would be found with these.
    pub same_account: bool,
    /// Also say what other installations have, which can take a list of the whole account.
    pub mention_others: bool,
    pub patience: Patience,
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
    let key = target.fingerprint(&ledger.installation());
    let sweeper = Sweeper { target, ledger, options, remover, prepared, key, now };

    let mut sweep = Sweep { target: target.name.clone(), ..Sweep::default() };
    // A store that cannot be written is no reason to leave a sandbox running.
    let adopted = sweeper.write(&sweeper.adopt(&mut entries).await).await;
    let mut notes = Vec::new();
    let settling: Vec<_> = entries.iter().map(|entry| sweeper.settle(entry)).collect();
    for (leftover, note) in stream::iter(settling).buffered(AT_ONCE).collect::<Vec<_>>().await {
        sweep.leftovers.extend(leftover);
        notes.extend(note);
    }
    let written = sweeper.write(&notes).await;
    if target.driver.capabilities().teardown == Teardown::Deletable {
        sweep.error = sweeper.read_lists(&mut sweep).await.err().map(|error| sweeper.describe(&error));
    }
    adopted.and(written).map(|()| sweep)
}

struct Sweeper<'a> {
    target: &'a Target,
    ledger: &'a dyn Ledger,
    options: SweepOptions,
    remover: Remover,
    prepared: Result<()>,
    key: Option<Fingerprint>,
    now: DateTime<Utc>,
}

impl Sweeper<'_> {
    async fn write(&self, notes: &[Note]) -> Result<(), LedgerError> {
        if notes.is_empty() || self.options.dry_run { Ok(()) } else { self.ledger.write(notes).await }
    }

    fn other_driver<'a>(&self, entry: &'a Entry) -> Option<&'a String> {
        entry.driver.as_ref().filter(|driver| **driver != self.target.driver_name)
    }

    fn can_ask_about(&self, entry: &Entry) -> bool {
        entry.expires_at.is_none() && entry.is_reachable() && self.other_driver(entry).is_none()
    }

    fn is_due(&self, entry: &Entry) -> bool {
        !self.options.only_due || entry.is_due(self.now)
    }

    /// An entry that waits for the list to show it need not wait out its back-off too.
    async fn has_appeared(&self, entry: &Entry) -> bool {
        entry.id.is_none() && self.prepared.is_ok() && self.remover.list().await.has(&entry.tag)
    }

    async fn settle(&self, entry: &Entry) -> (Option<Leftover>, Option<Note>) {
        let (tag, leftover) = (entry.tag.clone(), Leftover::from(entry));
        let closed = |outcome| Some(Note::Closed { tag: entry.tag.clone(), at: Utc::now(), outcome });
        if let Some(expiry) = entry.expires_at {
            return (None, closed(Outcome::Expires(expiry)));
        }
        let doubt = self.doubt(entry);
        let ended = entry.ends_by(self.options.patience).filter(|end| *end < self.now).map(Outcome::Expires);
        if let Some(outcome) = ended.filter(|_| doubt.is_some() || !self.can_ask_about(entry)) {
            return (Some(leftover.settled(outcome)), closed(outcome));
        }
        if let Some(host) = entry.host.as_ref().filter(|_| !entry.is_reachable()) {
            return (Some(leftover.because(format!("only a sweep on {host} can reach it"))), None);
        }
        if let Some(driver) = self.other_driver(entry) {
            let why = format!("it was made with `driver: {driver}`; set that again and sweep");
            return (Some(leftover.because(why)), None);
        }
        if self.options.dry_run || !(self.is_due(entry) || self.has_appeared(entry).await) {
            let error = doubt.map(|doubt| self.describe(&doubt)).or(leftover.error.clone());
            return (Some(Leftover { error, ..leftover }), None);
        }
        match self.clear(entry, doubt).await {
            Ok(outcome) => (Some(leftover.settled(outcome)), closed(outcome)),
            Err(error) => {
                let attempts = entry.attempts.saturating_add(1);
                let (retry_at, error) = (retry_at(attempts, &error), self.describe(&error));
                (
                    Some(leftover.because(error.clone())),
                    Some(Note::Unconfirmed { tag, attempts, retry_at, error }),
                )
            }
        }
    }

    async fn clear(&self, entry: &Entry, doubt: Option<Error>) -> Result<Outcome> {
        self.prepared.clone()?;
        if let Some(doubt) = doubt {
            return Err(doubt);
        }
        let Patience { step, grace, .. } = self.options.patience;
        let trace = Trace { entry, settled: self.now > entry.opened_at + step + grace, declined: false };
        Ok(self.remover.clear(&trace).await?.outcome)
    }

    /// Deletes the strays that the provider lists, even if the list then breaks off.
    async fn read_lists(&self, sweep: &mut Sweep) -> Result<()> {
        self.prepared.clone()?;
        let listing = self.remover.list().await;
        sweep.lacks_snapshot_list = listing.lacks_snapshot_list();
        let mut removals = Vec::new();
        // The ledger is read after the listing, so a sandbox that is listed already has its entry.
        for resource in &listing.resources {
            let closed = self.ledger.is_closed(&resource.tag).await;
            let closed = closed.map_err(|error| Error::new(ErrorKind::Internal, error.to_string()))?;
            if closed.unwrap_or(resource.tag.lease_end() < self.now) {
                removals.push(self.remove_stray(resource));
            }
        }
        sweep.leftovers.extend(stream::iter(removals).buffered(AT_ONCE).collect::<Vec<_>>().await);
        if self.options.mention_others {
            let all = Listing::read(&*self.target.driver, None, self.options.patience.teardown).await;
            sweep.others_error = all.failure().map(|error| self.describe(error));
            let ours = self.ledger.installation();
            let others = all.resources.into_iter().filter(|resource| *resource.tag.installation() != ours);
            sweep.others = others.map(Foreign::from).collect();
        }
        listing.failure().cloned().map_or(Ok(()), Err)
    }

    async fn remove_stray(&self, resource: &Resource) -> Leftover {
        let leftover = Leftover::from(resource.clone());
        if self.options.dry_run {
            return leftover;
        }
        match self.remover.remove(resource, true).await {
            Ok(_) => leftover.settled(Outcome::Gone),
            Err(error) => leftover.because(self.describe(&error)),
        }
    }

    fn describe(&self, error: &Error) -> String {
        self.target.redactor.describe(error)
    }
}
