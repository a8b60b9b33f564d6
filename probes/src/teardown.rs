//! Deleting until absence is confirmed, for the runner and the sweeper alike.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, timeout_at};

use crate::common::found;
use crate::{Driver, Error, ErrorKind, Installation, Patience, Resource, Result, Tag};

/// Runs a driver's call with a deadline, and turns a panic into an error so that teardown follows.
pub(crate) async fn guarded<T>(deadline: Instant, call: impl Future<Output = Result<T>>) -> Result<T> {
    match timeout_at(deadline, AssertUnwindSafe(call).catch_unwind()).await {
        Ok(Ok(result)) => result,
        Ok(Err(_)) => Err(Error::new(ErrorKind::Internal, "the driver panicked")),
        Err(_) => Err(Error::new(ErrorKind::Timeout, "no answer before the deadline")),
    }
}

/// What is known of the resources behind one ledger entry.
pub(crate) struct Trace {
    pub tag: Tag,
    /// The resource, if the provider named it.
    pub named: Option<Resource>,
    /// It has been seen to exist, or has had the time to appear, so "not found" means gone.
    pub settled: bool,
    /// Other resources may carry the tag.
    pub may_have_kin: bool,
}

pub(crate) struct Remover {
    driver: Arc<dyn Driver>,
    installation: Installation,
    patience: Patience,
    /// The last listing and when it began. Sharing it spares the provider one listing per sandbox.
    listing: Mutex<Option<(Instant, Result<Vec<Resource>>)>>,
}

impl Remover {
    pub fn new(driver: Arc<dyn Driver>, installation: Installation, patience: Patience) -> Self {
        Self { driver, installation, patience, listing: Mutex::default() }
    }

    /// Removes everything behind an entry. Gives the time of the delete request, if the first worked.
    pub async fn clear(&self, trace: &Trace) -> Result<Option<Duration>> {
        let took = match &trace.named {
            Some(resource) => self.remove(resource, trace.settled).await,
            None => Ok(None),
        };
        if trace.named.is_none() || trace.may_have_kin {
            let found = self.search(&trace.tag, trace.named.is_none() && !trace.settled).await?;
            let others = found.iter().filter(|resource| Some(*resource) != trace.named.as_ref());
            let removals = futures_util::future::join_all(others.map(|resource| self.remove(resource, true)));
            removals.await.into_iter().collect::<Result<Vec<_>>>()?;
        }
        took
    }

    /// This installation's resources, from a listing that began after this call.
    pub async fn list(&self) -> Result<Vec<Resource>> {
        let asked = Instant::now();
        let mut last = self.listing.lock().await;
        if let Some((_, listing)) = last.as_ref().filter(|(began, _)| *began > asked) {
            return listing.clone();
        }
        let began = Instant::now();
        let listing =
            crate::Listing::read(&*self.driver, Some(&self.installation), self.patience.teardown).await;
        let listing = listing.failure().cloned().map_or(Ok(listing.resources), Err);
        *last = Some((began, listing.clone()));
        listing
    }

    /// What carries the tag. If it may yet appear, an empty listing counts only after the grace period.
    async fn search(&self, tag: &Tag, may_appear: bool) -> Result<Vec<Resource>> {
        let appears_by = Instant::now() + if may_appear { self.patience.grace } else { Duration::ZERO };
        let mut backoff = Backoff::until(appears_by + self.patience.teardown, self.patience.grace / 30);
        loop {
            let late_enough = Instant::now() >= appears_by;
            match self.list().await {
                Ok(mut found) => {
                    found.retain(|resource| resource.tag == *tag);
                    if !found.is_empty() || late_enough {
                        return Ok(found);
                    }
                    sleep(backoff.next().min(appears_by.saturating_duration_since(Instant::now()))).await;
                }
                Err(error) => backoff.after(error).await?,
            }
        }
    }

    /// Deletes one resource and waits for the provider's word that it is gone.
    pub async fn remove(&self, resource: &Resource, mut settled: bool) -> Result<Option<Duration>> {
        let began = Instant::now();
        let appears_by = began + if settled { Duration::ZERO } else { self.patience.grace };
        let deadline = appears_by + self.patience.teardown;
        let mut backoff = Backoff::until(deadline, Duration::from_millis(20));
        let mut took = None;
        for attempt in 0.. {
            settled |= Instant::now() >= appears_by;
            let error = match guarded(deadline, self.driver.delete(resource)).await {
                Ok(()) => {
                    settled = true;
                    took = took.or((attempt == 0).then(|| began.elapsed()));
                    None
                }
                Err(error) => Some(error),
            };
            // The delete may have worked in spite of its error, so look, unless told to hold off.
            let error = match error {
                Some(error) if error.kind == ErrorKind::RateLimited || is_hopeless(&error) => error,
                error => match self.exists(resource, deadline).await {
                    Ok(false) if settled => break,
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
        Ok(found(guarded(deadline, self.driver.exists(resource)).await)? == Some(true))
    }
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
pub(crate) fn retry_at(attempts: u32, error: &Error) -> chrono::DateTime<chrono::Utc> {
    let asked = error.retry_after.unwrap_or_default().min(Duration::from_secs(3600));
    chrono::Utc::now() + Duration::from_secs(15 << attempts.saturating_sub(1).min(6)).max(asked)
}
