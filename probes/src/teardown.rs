//! Deleting until absence is confirmed, for the runner and the sweeper alike.

use std::collections::HashSet;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use futures_util::FutureExt;
use futures_util::future::join_all;
use tokio::sync::{Mutex, OnceCell};
use tokio::time::{Instant, sleep, timeout_at};

use crate::common::if_found;
use crate::{Driver, Entry, Error, ErrorKind, Installation, Listing, Outcome, Patience, Resource};
use crate::{ResourceKind, Result};

/// Runs a driver's call with a deadline, and turns a panic into an error so that teardown follows.
pub(crate) async fn guarded<T>(deadline: Instant, call: impl Future<Output = Result<T>>) -> Result<T> {
    match timeout_at(deadline, AssertUnwindSafe(call).catch_unwind()).await {
        Ok(Ok(result)) => result,
        Ok(Err(_)) => Err(Error::new(ErrorKind::Internal, "the driver panicked")),
        Err(_) => Err(Error::new(ErrorKind::Timeout, "no answer before the deadline")),
    }
}

/// The default of [`Patience::unlisted`] at a provider that has lifetimes.
const LONGEST_UNLISTED: Duration = Duration::from_secs(3600);

/// A `Date` header is in whole seconds and takes time to arrive, so a smaller lead means nothing.
const CLOCK_TOLERANCE: TimeDelta = TimeDelta::seconds(5);

/// What is known of the resources behind one ledger entry.
pub(crate) struct Trace<'a> {
    pub entry: &'a Entry,
    /// It has been seen to exist, or has had the time to appear, so "not found" means gone.
    pub settled: bool,
    /// The provider answered that it could not make it, so a list that lacks it is the second word.
    pub declined: bool,
    /// Is told an id that a list gave and that the entry should keep, since a later list may leave it out.
    pub on_named: &'a (dyn Fn(&str) + Sync),
}

/// What the list had under an entry's tag.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Listed {
    Removed,
    Nothing,
    /// The server has no list of that kind of resource.
    Unknowable,
}

pub(crate) struct Cleared {
    pub outcome: Outcome,
    /// The time of the delete request, if the first worked.
    pub took: Option<Duration>,
}

pub(crate) struct Remover {
    driver: Arc<dyn Driver>,
    installation: Installation,
    patience: Patience,
    /// The last listing and when it began. Sharing it spares the provider one listing per sandbox.
    listing: Mutex<Option<(Instant, Arc<Listing>)>>,
    /// Those whose delete the provider accepted. A list may go on showing them for a while.
    deleted: Mutex<HashSet<(ResourceKind, String)>>,
    /// How far this host's clock is ahead of the provider's.
    clock_lead: OnceCell<TimeDelta>,
}

impl Remover {
    pub fn new(driver: Arc<dyn Driver>, installation: Installation, patience: Patience) -> Self {
        let (listing, deleted, clock_lead) = Default::default();
        Self { driver, installation, patience, listing, deleted, clock_lead }
    }

    /// Removes everything behind an entry.
    pub async fn clear(&self, trace: &Trace<'_>) -> Result<Cleared> {
        let Some(resource) = trace.entry.resource() else {
            return Ok(Cleared { outcome: self.clear_unnamed(trace).await?, took: None });
        };
        let took = self.remove(&resource, trace.settled).await;
        if trace.entry.may_have_kin {
            // An entry has one id, which passes to its kin only once its own resource is gone.
            let on_named = if took.is_ok() { trace.on_named } else { &|_: &str| {} };
            self.remove_listed(&Trace { on_named, ..*trace }, Duration::ZERO).await?;
        }
        Ok(Cleared { outcome: Outcome::Gone, took: took? })
    }

    async fn clear_unnamed(&self, trace: &Trace<'_>) -> Result<Outcome> {
        let grace = if trace.settled { Duration::ZERO } else { self.patience.grace };
        match self.remove_listed(trace, grace).await {
            Ok(Listed::Removed) => Ok(Outcome::Gone),
            listed if self.driver.is_named_by_tag(trace.entry.kind) => self.clear_by_tag(trace, listed).await,
            Err(error) => Err(error),
            Ok(_) if trace.declined => Ok(Outcome::Gone),
            Ok(Listed::Nothing) => self.outcome_of_unlisted(trace.entry).await,
            Ok(Listed::Unknowable) => Err(may_exist("has no list of snapshots", None)),
        }
    }

    /// Where the id is the tag, absence is proof once the create can no longer land.
    async fn clear_by_tag(&self, trace: &Trace<'_>, listed: Result<Listed>) -> Result<Outcome> {
        let entry = trace.entry;
        let by_tag = Resource { kind: entry.kind, id: entry.tag.to_string(), tag: entry.tag.clone() };
        let lands_by = entry.lands_by(self.patience);
        // On this host, nothing is left to make it.
        let mut may_land = entry.host.is_none() && !trace.declined && !self.has_passed(lands_by).await;
        if may_land && self.exists(&by_tag, Instant::now() + self.patience.teardown).await == Ok(true) {
            (trace.on_named)(&by_tag.id);
            may_land = false;
        }
        // A listing that failed early has not waited for it to appear.
        self.remove(&by_tag, trace.settled || listed.is_ok()).await?;
        listed?;
        match self.patience.unlisted.and_then(|wait| after_opening(entry, wait)) {
            _ if !may_land => Ok(Outcome::Gone),
            Some(given_up_at) if self.has_passed(given_up_at).await => Ok(Outcome::Unlisted),
            _ => Err(may_exist("does not have it yet", Some(lands_by))),
        }
    }

    /// A list can lag or leave things out, so its silence alone does not prove that nothing was made.
    async fn outcome_of_unlisted(&self, entry: &Entry) -> Result<Outcome> {
        let has_lifetimes = self.driver.capabilities().lifetime;
        let wait = self.patience.unlisted.or(has_lifetimes.then_some(LONGEST_UNLISTED));
        let (ends_by, given_up_at) =
            (entry.ends_by(self.patience), wait.and_then(|wait| after_opening(entry, wait)));
        match (ends_by, given_up_at) {
            (Some(end), _) if self.has_passed(end).await => Ok(Outcome::Expires(end)),
            (_, Some(at)) if self.has_passed(at).await => Ok(Outcome::Unlisted),
            _ => Err(may_exist("does not list it", ends_by.into_iter().chain(given_up_at).min())),
        }
    }

    /// Whether that time has come by this host's clock, and by the provider's if that can be read.
    pub async fn has_passed(&self, time: DateTime<Utc>) -> bool {
        let read_lead = async || {
            let theirs = guarded(Instant::now() + self.patience.teardown, self.driver.clock()).await;
            let lead = theirs.ok().map(|theirs| Utc::now() - theirs);
            lead.filter(|lead| *lead > CLOCK_TOLERANCE).unwrap_or_default()
        };
        let now = Utc::now();
        time <= now && time <= now - *self.clock_lead.get_or_init(read_lead).await
    }

    /// This installation's resources, from a listing that began after this call.
    pub async fn list(&self) -> Arc<Listing> {
        let asked = Instant::now();
        let mut last = self.listing.lock().await;
        if let Some((_, listing)) = last.as_ref().filter(|(began, _)| *began > asked) {
            return listing.clone();
        }
        let began = Instant::now();
        let listing = Listing::read(&*self.driver, Some(&self.installation), self.patience.teardown).await;
        last.insert((began, Arc::new(listing))).1.clone()
    }

    /// Removes what is listed under the entry's tag but not its id. An empty listing counts only after
    /// `grace`, and one that broke off never does.
    async fn remove_listed(
        &self,
        &Trace { entry, on_named, .. }: &Trace<'_>,
        grace: Duration,
    ) -> Result<Listed> {
        let appears_by = Instant::now() + grace;
        let mut backoff = Backoff::until(appears_by + self.patience.teardown, self.patience.grace / 30);
        let (named, mut removed_any) = (entry.resource(), false);
        loop {
            let late_enough = Instant::now() >= appears_by;
            let listing = self.list().await;
            let tagged =
                listing.resources.iter().filter(|one| one.tag == entry.tag && Some(*one) != named.as_ref());
            let tagged: Vec<_> = tagged.collect();
            let is_alike = |one: &Resource| one.kind == entry.kind;
            if let Some(seen) = tagged.iter().find(|one| named.is_none() && is_alike(one)) {
                on_named(&seen.id);
            }
            let removed = join_all(tagged.iter().map(|resource| self.remove(resource, true))).await;
            if let Some((left, _)) =
                tagged.iter().zip(&removed).find(|(one, end)| end.is_err() && is_alike(one))
            {
                on_named(&left.id);
            }
            removed_any |= !removed.into_iter().collect::<Result<Vec<_>>>()?.is_empty();
            let failure = match entry.kind {
                _ if entry.may_have_kin => listing.failure(),
                _ if removed_any => None,
                ResourceKind::Sandbox => listing.sandboxes.as_ref().err(),
                ResourceKind::Snapshot => listing.failure(),
            };
            match failure {
                None if removed_any => return Ok(Listed::Removed),
                None if entry.kind == ResourceKind::Snapshot && listing.lacks_snapshot_list() => {
                    return Ok(Listed::Unknowable);
                }
                None if late_enough => return Ok(Listed::Nothing),
                None => sleep(backoff.next().min(appears_by.saturating_duration_since(Instant::now()))).await,
                // Reading endless pages again and again would use up the account's requests.
                Some(error) if error.kind == ErrorKind::BadReply => return Err(error.clone()),
                Some(error) => backoff.after(error.clone()).await?,
            }
        }
    }

    /// Deletes one resource and waits for the provider's word that it is gone.
    pub async fn remove(&self, resource: &Resource, mut settled: bool) -> Result<Option<Duration>> {
        let began = Instant::now();
        let appears_by = began + if settled { Duration::ZERO } else { self.patience.grace };
        let deadline = appears_by + self.patience.teardown;
        let mut backoff = Backoff::until(deadline, Duration::from_millis(20));
        let (mut took, key) = (None, (resource.kind, resource.id.clone()));
        for attempt in 0.. {
            settled |= Instant::now() >= appears_by;
            let error = match guarded(deadline, self.driver.delete(resource)).await {
                Ok(()) => {
                    settled = true;
                    took = took.or((attempt == 0).then(|| began.elapsed()));
                    self.deleted.lock().await.insert(key.clone());
                    None
                }
                Err(error) => Some(error),
            };
            // The delete may have worked in spite of its error, so look, unless told to hold off.
            let error = match error {
                Some(error) if error.kind == ErrorKind::RateLimited || is_hopeless(&error) => error,
                error => match self.exists(resource, deadline).await {
                    Ok(false) if self.deleted.lock().await.contains(&key) => break,
                    // With no delete accepted, "not found" could be a gateway's, so the list must agree.
                    Ok(false) if settled => match self.list().await.shows(resource) {
                        Ok(false) => break,
                        Ok(true) => {
                            Error::new(ErrorKind::Conflict, "it is not found by its id, but is still listed")
                        }
                        Err(error) => {
                            let message =
                                format!("it is not found, but no list confirms that: {}", error.message);
                            match (Error { message, ..error }) {
                                error if error.kind == ErrorKind::BadReply => return Err(error),
                                error => error,
                            }
                        }
                    },
                    Ok(false) => Error::new(ErrorKind::NotFound, "it may not be visible yet"),
                    Ok(true) => {
                        settled = true;
                        error
                            .unwrap_or_else(|| Error::new(ErrorKind::Timeout, "it still exists after delete"))
                    }
                    Err(lookup) => error.filter(|error| error.kind != ErrorKind::NotFound).unwrap_or(lookup),
                },
            };
            backoff.after(error).await?;
        }
        Ok(took)
    }

    async fn exists(&self, resource: &Resource, deadline: Instant) -> Result<bool> {
        Ok(if_found(guarded(deadline, self.driver.exists(resource)).await)? == Some(true))
    }
}

fn after_opening(entry: &Entry, wait: Duration) -> Option<DateTime<Utc>> {
    entry.opened_at.checked_add_signed(TimeDelta::from_std(wait).ok()?)
}

/// Why an entry with no id stays open, and until when.
fn may_exist(silence: &str, until: Option<DateTime<Utc>>) -> Error {
    let advice = match until {
        Some(at) => format!("sweeps look for it until {}", at.format("%F %T UTC")),
        None => "look for its tag at the provider, then pass that to `probe sweep --forget`".to_owned(),
    };
    Error::new(
        ErrorKind::NotFound,
        format!("the provider never named it and {silence}, but may have made it; {advice}"),
    )
}

/// Asking again within this run cannot help.
fn is_hopeless(error: &Error) -> bool {
    matches!(error.kind, ErrorKind::BadCredentials | ErrorKind::Setup | ErrorKind::Unsupported)
}

struct Backoff {
    deadline: Instant,
    wait: Duration,
}

impl Backoff {
    const LONGEST: Duration = Duration::from_secs(3);

    fn until(deadline: Instant, wait: Duration) -> Self {
        Self { deadline, wait }
    }

    fn next(&mut self) -> Duration {
        let wait = self.wait;
        self.wait = (wait * 2).min(Self::LONGEST);
        wait
    }

    /// Waits before another try, or hands the error back if there is to be none.
    async fn after(&mut self, error: Error) -> Result<()> {
        let wait = self.next().max(error.retry_after.unwrap_or_default());
        if is_hopeless(&error) || wait >= self.deadline.saturating_duration_since(Instant::now()) {
            return Err(error);
        }
        sleep(wait).await;
        Ok(())
    }
}

/// When the sweeper should try again: after 15 seconds, doubling to 16 minutes, or as the provider asks.
pub(crate) fn retry_at(attempts: u32, error: &Error) -> DateTime<Utc> {
    let asked = error.retry_after.unwrap_or_default().min(Duration::from_secs(3600));
    Utc::now() + Duration::from_secs(15 << attempts.saturating_sub(1).min(6)).max(asked)
}
