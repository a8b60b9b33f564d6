//! One probe: its start, the steps that every suite is made of, and its teardown.

use std::sync::Arc;
use std::time::Duration;

use chrono::Utc;
use tokio::sync::{Barrier, oneshot};
use tokio::time::{Instant, sleep};

use super::{Approach, Run, Way};
use crate::scripts::Challenge;
use crate::teardown::{Cleared, Trace, guarded, retry_at};
use crate::{Blame, Connection, Entry, Error, ErrorKind, Id, Leftover, Micros, Note, Outcome, Phase};
use crate::{Result, Sample, Sandbox, Spec, Suite};

/// A failed step.
pub(super) type Failed = (Phase, Error);

/// How far a resource is known to have got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Existence {
    NotMade,
    /// The provider answered that it could not make it.
    Declined,
    /// Its create was sent and not plainly refused.
    Possible,
    /// It has answered.
    Seen,
}

impl Existence {
    pub fn after(made: &Result<()>, id: &str) -> Self {
        match made {
            Err(error) if !error.outcome_unknown && id.is_empty() => Self::NotMade,
            Err(error) if matches!(error.kind, ErrorKind::NoCapacity | ErrorKind::NotFound) => Self::Declined,
            _ => Self::Possible,
        }
    }
}

/// A sandbox and its ledger entry.
pub(super) struct Tracked {
    pub entry: Entry,
    pub sandbox: Sandbox,
    pub existence: Existence,
}

/// The deadlines and the result of a probe. Its sandboxes are kept apart, to be lent to each step.
pub(super) struct Steps {
    pub run: Arc<Run>,
    pub sample: Sample,
    /// Shortly before the provider would end the first sandbox.
    ends_by: Instant,
    /// The total of suspensions before the probe. One more ends it.
    suspended: Duration,
}

pub(super) struct Probe {
    steps: Steps,
    first: Tracked,
    challenge: Challenge,
}

impl Probe {
    /// Does all that can be done before the stopwatch starts.
    pub fn new(run: Arc<Run>, entry: Entry, approach: &Approach) -> Self {
        let mut first = run.track(entry);
        if approach.cold {
            first.sandbox.placement.connection = Connection::New;
        }
        let mut sample = run.blank_sample();
        sample.phases_ms.extend(approach.timings.iter().map(|(phase, took)| (*phase, milliseconds(*took))));
        let challenge = Challenge::fresh(run.steps.language);
        let ends_by = Instant::now() + run.plan.lifetime() - Duration::from_secs(30);
        Self { steps: Steps { run, sample, ends_by, suspended: approach.suspended }, first, challenge }
    }

    /// Takes the sample. In a burst, nothing follows the start until `all_started`, so that no
    /// probe's clean-up competes with another's timed span. `done` is dropped when the next
    /// sequential probe may start.
    pub async fn take(
        self,
        mut way: Option<Way>,
        all_started: Option<Arc<Barrier>>,
        done: Option<oneshot::Sender<()>>,
    ) {
        let Self { mut steps, mut first, challenge } = self;
        let run = steps.run.clone();
        let mut result = steps.start(&mut first, &challenge).await;
        if let Some(all_started) = all_started {
            all_started.wait().await;
        }
        if result.is_ok() && run.plan.suite == Suite::Lifecycle {
            // Each step asks for its own, so that the caller's work goes on between them.
            drop(way.take());
            result = steps.lifecycle(&mut first).await;
            way = run.way_if_local().await;
        }
        if let Some(job) = &run.plan.job {
            // The caller's work cannot wait for hours.
            drop(way.take());
            result = match result {
                Ok(()) => steps.job(job, &mut first).await,
                Err(failed) => Err(steps.blame_start(job, failed)),
            };
        }
        let mut sample = steps.sample;
        (sample.placement, sample.tokens) = (first.sandbox.placement.clone(), first.sandbox.tokens);
        match result {
            Ok(()) => sample.ok = true,
            Err((phase, error))
                if error.blame == Blame::Provider && run.journal.lapsed_since(sample.started_at) =>
            {
                let message =
                    format!("the run lost touch with the store, so a sweeper may have caused this: {error}");
                run.fail(&mut sample, phase, &Error::new(ErrorKind::Internal, message));
            }
            Err((phase, error)) => run.fail(&mut sample, phase, &error),
        }
        run.charge(&first, &sample);
        if first.existence != Existence::Seen {
            // There is no destroy to time, and searching can take a while.
            let searching = first.sandbox.id.is_empty() && first.existence != Existence::NotMade;
            drop(way);
            run.record(sample);
            let _done = done.filter(|_| !searching);
            run.release(first).await;
            return;
        }
        if let Some(took) = run.release(first).await {
            sample.phases_ms.insert(Phase::Destroy, milliseconds(took));
        }
        drop(way);
        run.record(sample);
    }
}

impl Steps {
    async fn start(&mut self, first: &mut Tracked, challenge: &Challenge) -> Result<(), Failed> {
        self.check_stop().map_err(|error| (Phase::Create, error))?;
        let driver = self.run.target.driver.clone();
        self.sample.started_at = Utc::now();
        let deadline = self.deadline();
        let began = Instant::now();
        let stalled_before = self.run.stalled();
        // A create is never cancelled by a stop: its answer is the surest way to the sandbox.
        let made = self.settled_call(deadline, driver.create(&mut first.sandbox)).await;
        let created = began.elapsed();
        first.existence = Existence::after(&made, &first.sandbox.id);
        made.map_err(|error| (Phase::Create, error))?;
        let answered = self.first_answer(first, challenge, deadline).await;
        let stalled = self.run.stalled().zip(stalled_before).map(|(after, before)| after - before);
        let interactive = began.elapsed();
        self.sample.stalled_ms = stalled.map(milliseconds);
        if self.run.steps.separate_create {
            self.time(Phase::Create, created);
        } else if first.existence != Existence::Seen {
            first.existence = Existence::after(&answered, &first.sandbox.id);
        }
        answered.map_err(|error| (Phase::FirstExec, error))?;
        if self.run.steps.separate_create {
            self.time(Phase::FirstExec, interactive - created);
        }
        self.sample.tti_ms = Some(milliseconds(interactive));
        Ok(())
    }

    /// Waits for a new or resumed sandbox to answer. Only "not there yet" is asked again.
    pub async fn first_answer(
        &self,
        tracked: &mut Tracked,
        challenge: &Challenge,
        deadline: Instant,
    ) -> Result<()> {
        let steps = &self.run.steps;
        let mut not_ready = None;
        let asking = async {
            loop {
                match self.run.target.driver.exec(&mut tracked.sandbox, &challenge.code).await {
                    // Where the first exec makes the sandbox, another could make a second.
                    Err(error)
                        if matches!(error.kind, ErrorKind::NotReady | ErrorKind::NotFound)
                            && (steps.separate_create || !tracked.sandbox.id.is_empty())
                            && steps.model_call.is_none() =>
                    {
                        let wait = steps.ready_poll.max(error.retry_after.unwrap_or_default());
                        not_ready = Some(error);
                        sleep(wait).await;
                    }
                    answer => return answer,
                }
            }
        };
        let output = self.call(deadline, asking).await.map_err(|error| match not_ready {
            Some(last) if error.kind == ErrorKind::Timeout => {
                Error { message: format!("not ready before the deadline: {}", last.message), ..error }
            }
            _ => error,
        })?;
        tracked.existence = Existence::Seen;
        challenge.verify(output)
    }

    /// A call that makes nothing, and so may be abandoned when the run is stopped.
    pub async fn call<T>(&self, deadline: Instant, call: impl Future<Output = Result<T>>) -> Result<T> {
        let result = self.run.control.stop.run_until_cancelled(self.settled_call(deadline, call)).await;
        result.unwrap_or_else(|| Err(interrupted()))
    }

    /// A call that may make something, and so runs to its end.
    pub async fn settled_call<T>(
        &self,
        deadline: Instant,
        call: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let answer =
            guarded(deadline, call).await.map_err(|error| match self.run.excuse(self.suspended, error) {
                // The step did not get its full time.
                error if error.kind == ErrorKind::Timeout && self.is_out_of_time() => {
                    error.with_blame(Blame::Prober)
                }
                error => error,
            })?;
        // Its time would hold the gap.
        self.run.suspension(self.suspended).map_or(Ok(answer), Err)
    }

    pub fn deadline(&self) -> Instant {
        self.ends_by.min(Instant::now() + self.run.plan.patience.step)
    }

    pub fn is_out_of_time(&self) -> bool {
        Instant::now() >= self.ends_by
    }

    pub fn check_stop(&self) -> Result<()> {
        let stopped = self.run.control.stop.is_cancelled().then(interrupted);
        stopped.or_else(|| self.run.suspension(self.suspended)).map_or(Ok(()), Err)
    }

    pub fn time(&mut self, phase: Phase, took: Duration) {
        self.sample.phases_ms.insert(phase, milliseconds(took));
    }
}

impl Run {
    pub(super) fn track(&self, entry: Entry) -> Tracked {
        let mut spec =
            Spec { persistent: entry.may_have_kin, ..Spec::new(entry.tag.clone(), self.plan.lifetime()) };
        if let Some(job) = &self.plan.job {
            (spec.runs_job, spec.egress) = (true, job.egress(&self.target.driver.capabilities()));
        }
        let mut sandbox = Sandbox::new(spec, self.placement.clone());
        sandbox.id = self.blank_id(&entry);
        Tracked { entry, sandbox, existence: Existence::NotMade }
    }

    /// An id that reaches the ledger as soon as the driver sets it. On this host the write would compete with the
    /// start that is being timed, and the tag is all that a sweep needs.
    pub(super) fn blank_id(&self, entry: &Entry) -> Id {
        if self.placement.is_local() && self.target.driver.is_named_by_tag(entry.kind) {
            return Id::default();
        }
        self.journal.id_of(&entry.tag)
    }

    /// The reservation stands, except that nothing made costs nothing and tokens count as reported.
    fn charge(&self, first: &Tracked, sample: &Sample) {
        let Some(price) = self.target.price else { return };
        let reserved = first.entry.charge;
        let tokens = price.of_tokens(sample.tokens);
        let used = price.sandbox.plus(tokens);
        let charge = match first.existence {
            Existence::NotMade if tokens == Micros(0) => Micros(0),
            _ if self.steps.model_call.is_none() => reserved,
            // A failed call may have used tokens that nobody reported.
            _ if sample.ok && tokens > Micros(0) => used,
            _ => used.max(reserved),
        };
        if charge != reserved {
            self.journal.note(Note::Charged { tag: first.entry.tag.clone(), charge });
        }
    }

    /// Tears a sandbox down. Gives the time that the delete took, if that is a measurement.
    pub(super) async fn release(&self, tracked: Tracked) -> Option<Duration> {
        let Tracked { mut entry, sandbox, existence } = tracked;
        entry.id = sandbox.id.known();
        entry.expires_at = entry.expires_at.map(|assumed| sandbox.expires_at.unwrap_or(assumed));
        // An open socket could keep the sandbox awake.
        drop(sandbox);
        self.close(entry, existence).await
    }

    pub(super) async fn close(&self, entry: Entry, existence: Existence) -> Option<Duration> {
        let tag = entry.tag.clone();
        let ended = match (existence, entry.expires_at) {
            (Existence::NotMade, _) => Ok(Cleared { outcome: Outcome::NeverMade, took: None }),
            (_, Some(expiry)) => Ok(Cleared { outcome: Outcome::Expires(expiry), took: None }),
            (_, None) => {
                let (settled, declined) = (existence == Existence::Seen, existence == Existence::Declined);
                let on_named =
                    &|id: &str| self.journal.note(Note::Identified { tag: tag.clone(), id: id.to_owned() });
                self.clear(&Trace { entry: &entry, settled, declined, on_named }).await
            }
        };
        match ended {
            Ok(Cleared { outcome, took }) => {
                self.journal.note(Note::Closed { tag, at: Utc::now(), outcome });
                took
            }
            Err(error) => {
                self.note_retry_after(&error);
                let (retry_at, error) = (retry_at(1, &error), self.target.redactor.describe(&error));
                let leftover = Leftover::from(&entry).because(error.clone());
                self.progress().report.leftovers.push(leftover);
                self.journal.note(Note::Unconfirmed { tag, attempts: 1, retry_at, error });
                None
            }
        }
    }

    /// A suspension spoils the time of the delete, and uses up the time that it had.
    async fn clear(&self, trace: &Trace<'_>) -> Result<Cleared> {
        let earlier = self.suspensions.total();
        let cleared = self.remover.clear(trace).await;
        let cleared = match cleared {
            _ if self.suspensions.total() == earlier => return cleared,
            Ok(cleared) => cleared,
            Err(_) => self.remover.clear(trace).await?,
        };
        Ok(Cleared { took: None, ..cleared })
    }
}

pub(super) fn interrupted() -> Error {
    Error::new(ErrorKind::Interrupted, "the run was stopped")
}

/// To the microsecond, which is what the store keeps.
pub(super) fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}
