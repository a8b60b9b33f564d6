//! Finds and deletes what dead runs and failed teardowns left behind.

mod account;
mod report;

use chrono::{DateTime, Utc};
use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;
use tokio::time::Instant;

pub use self::report::{Foreign, Leftover, Sweep};
use crate::teardown::{Remover, Trace, guarded, retry_at};
use crate::{Entry, Error, ErrorKind, Fingerprint, Ledger, LedgerError, Listing, Note, Outcome, Patience};
use crate::{Resource, Result, Tag, Target, Teardown};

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
/// lists under this installation's tag whose entry is closed, abandoned under another target's name,
/// or unknown and past its lease.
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

    let lacks_setup = sweeper.prepared.as_ref().is_err_and(|error| error.kind == ErrorKind::Setup);
    let mut sweep = Sweep { target: target.name.clone(), lacks_setup, ..Sweep::default() };
    let written = sweeper.settle_all(&mut entries, &mut sweep).await;
    if target.driver.capabilities().teardown == Teardown::Deletable {
        sweep.error =
            sweeper.read_lists(&entries, &mut sweep).await.err().map(|error| sweeper.describe(&error));
    }
    written.map(|()| sweep)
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

    async fn settle_all(&self, entries: &mut [Entry], sweep: &mut Sweep) -> Result<(), LedgerError> {
        // A store that cannot be written is no reason to leave a sandbox running.
        let adopted = self.write(&self.adopt(entries).await).await;
        let mut notes = Vec::new();
        let settling: Vec<_> = entries.iter().map(|entry| self.settle(entry)).collect();
        for (leftover, more) in stream::iter(settling).buffered(AT_ONCE).collect::<Vec<_>>().await {
            sweep.leftovers.extend(leftover);
            notes.extend(more);
        }
        adopted.and(self.write(&notes).await)
    }

    async fn settle(&self, entry: &Entry) -> (Option<Leftover>, Vec<Note>) {
        let (tag, leftover) = (entry.tag.clone(), Leftover::from(entry));
        let closed = |outcome| vec![Note::Closed { tag: entry.tag.clone(), at: Utc::now(), outcome }];
        if let Some(expiry) = entry.expires_at {
            return (None, closed(Outcome::Expires(expiry)));
        }
        let doubt = self.doubt(entry);
        if let Some(end) = entry.ends_by(self.options.patience)
            && (doubt.is_some() || !self.can_ask_about(entry))
            && self.remover.has_passed(end).await
        {
            return (Some(leftover.settled(Outcome::Expires(end))), closed(Outcome::Expires(end)));
        }
        if let Some(host) = entry.host.as_ref().filter(|_| !entry.is_reachable()) {
            return (Some(leftover.because(format!("only a sweep on {host} can reach it"))), Vec::new());
        }
        if let Some(driver) = self.other_driver(entry) {
            let why = format!("it was made with `driver: {driver}`; set that again and sweep");
            return (Some(leftover.because(why)), Vec::new());
        }
        if self.options.dry_run || !(self.is_due(entry) || self.has_appeared(entry).await) {
            let error = doubt.map(|doubt| self.describe(&doubt)).or(leftover.error.clone());
            return (Some(Leftover { error, ..leftover }), Vec::new());
        }
        let (cleared, learned) = self.clear_and_learn(entry, doubt).await;
        let leftover = Leftover { id: learned.clone().or(leftover.id), ..leftover };
        match cleared {
            Ok(outcome) => (Some(leftover.settled(outcome)), closed(outcome)),
            Err(error) => {
                let attempts = entry.attempts.saturating_add(1);
                let (retry_at, error) = (retry_at(attempts, &error), self.describe(&error));
                let mut notes = Vec::from_iter(learned.map(|id| Note::Identified { tag: tag.clone(), id }));
                notes.push(Note::Unconfirmed { tag, attempts, retry_at, error: error.clone() });
                (Some(leftover.because(error)), notes)
            }
        }
    }

    /// Also gives the last id that a list showed. Each is stored at once, in case this process dies.
    async fn clear_and_learn(
        &self,
        entry: &Entry,
        doubt: Option<Error>,
    ) -> (Result<Outcome>, Option<String>) {
        let (named, mut ids) = mpsc::unbounded_channel();
        let clearing = self.clear(entry, doubt, move |id: &str| drop(named.send(id.to_owned())));
        let storing = async {
            let mut last = None;
            while let Some(id) = ids.recv().await {
                // If this fails, the sweep's last write has the id too.
                self.write(&[Note::Identified { tag: entry.tag.clone(), id: id.clone() }]).await.ok();
                last = Some(id);
            }
            last
        };
        tokio::join!(clearing, storing)
    }

    async fn clear(
        &self,
        entry: &Entry,
        doubt: Option<Error>,
        on_named: impl Fn(&str) + Sync,
    ) -> Result<Outcome> {
        self.prepared.clone()?;
        if let Some(doubt) = doubt {
            return Err(doubt);
        }
        let settled = self.now > entry.lands_by(self.options.patience);
        let trace = Trace { entry, settled, declined: false, on_named: &on_named };
        Ok(self.remover.clear(&trace).await?.outcome)
    }

    /// Deletes what else of ours the provider lists, even if the list then breaks off.
    async fn read_lists(&self, handled: &[Entry], sweep: &mut Sweep) -> Result<()> {
        self.prepared.clone()?;
        let listing = self.remover.list().await;
        sweep.lacks_snapshot_list = listing.lacks_snapshot_list();
        let internal = |error: LedgerError| Error::new(ErrorKind::Internal, error.to_string());
        let is_among = |entries: &[Entry], tag: &Tag| entries.iter().any(|entry| entry.tag == *tag);
        // The ledger is read after the listing, so a sandbox that is listed already has its entry.
        let mut abandoned = self.ledger.all_unclosed().await.map_err(internal)?;
        // The target that made one may have been renamed or removed since.
        abandoned.retain(|entry| {
            listing.has(&entry.tag) && !entry.is_held(Utc::now()) && !is_among(handled, &entry.tag)
        });
        let mut removals = Vec::new();
        for resource in listing.resources.iter().filter(|resource| !is_among(&abandoned, &resource.tag)) {
            let closed = self.ledger.is_closed(&resource.tag).await.map_err(internal)?;
            if closed.unwrap_or(resource.tag.lease_end() < self.now) {
                removals.push(self.remove_stray(resource));
            } else if !is_among(handled, &resource.tag) {
                sweep.in_use.push(resource.clone().into());
            }
        }
        for stray in stream::iter(removals).buffered(AT_ONCE).collect::<Vec<_>>().await {
            // A list that lags shows again what was just deleted, and one that shows it overrules "gone".
            sweep.leftovers.retain(|earlier| (&earlier.tag, &earlier.id) != (&stray.tag, &stray.id));
            sweep.leftovers.push(stray);
        }
        self.settle_all(&mut abandoned, sweep).await.map_err(internal)?;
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
