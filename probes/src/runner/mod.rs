//! Owns the stopwatch, the deadlines and teardown, alike for every driver.

mod control;
mod job;
mod journal;
mod lifecycle;
mod pace;
mod probe;
mod report;
mod stalls;
mod suspensions;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use chrono::Utc;
use tokio::sync::Barrier;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

pub use self::control::{Control, MakeWay, OnSample, Way};
use self::journal::Journal;
use self::probe::Probe;
pub use self::report::{Report, Stop};
use self::stalls::StallClock;
use self::suspensions::Suspensions;
use crate::teardown::{Remover, guarded};
use crate::{Blame, ErrorKind, Fingerprint, JobRun};
use crate::{Capabilities, Connection, Entry, Error, Installation, Ledger, LedgerError, Mode};
use crate::{Note, Phase, Placement, Plan, Refusal, Sample, Tag, Target, Teardown};

/// A provider that asks for a longer wait than this ends the run.
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(60);

/// Creates sent in one instant are answered in one instant, and the answers would then queue for our own CPU
/// inside their timed spans. At this pace 100 take 25 ms to send.
const BURST_SPACING: Duration = Duration::from_micros(250);

/// Probes a target and records the samples. Dropping the future stops the run as
/// [`Control::stop`] does: teardown goes on in the background.
pub async fn run(target: &Target, plan: &Plan, ledger: Arc<dyn Ledger>, control: Control) -> Report {
    let control = Control { stop: control.stop.child_token(), ..control };
    let _stop_if_dropped = control.stop.clone().drop_guard();
    let task = tokio::spawn(conduct(target.clone(), plan.clone(), ledger, control));
    task.await.unwrap_or_else(|_| Report { stopped: Some(Stop::Panicked), ..Report::default() })
}

async fn conduct(target: Target, plan: Plan, ledger: Arc<dyn Ledger>, control: Control) -> Report {
    let journal = Journal::start(ledger.clone(), plan.id.clone(), plan.patience.store);
    let is_local = target.driver.placement().is_local();
    let suspensions = Suspensions::watch(is_local && (plan.mode != Mode::Sequential || plan.job.is_some()));
    let preparing = guarded(Instant::now() + plan.patience.step, target.driver.prepare());
    let Some(prepared) = control.stop.run_until_cancelled(preparing).await else {
        return Report { stopped: Some(Stop::Interrupted), ..Report::default() };
    };
    let capabilities = target.driver.capabilities();
    let placement = target.driver.placement();
    // Starts in sequence do not wait for each other, and local sandboxes are meant to compete for the CPU.
    let may_queue = plan.mode != Mode::Sequential && !is_local;
    let run = Arc::new(Run {
        steps: plan.steps(&capabilities),
        placement,
        stall_clock: may_queue.then(StallClock::start),
        suspensions,
        key: target.fingerprint(&ledger.installation()),
        installation: ledger.installation(),
        remover: Remover::new(target.driver.clone(), ledger.installation(), plan.patience),
        journal,
        progress: Mutex::default(),
        target,
        plan,
        control,
    });
    for why in [run.target.why_uncounted(), run.plan.why_too_fast(&run.target)].into_iter().flatten() {
        run.warn(&why);
    }
    let prepared = prepared.and_then(|()| match &run.plan.job {
        Some(job) => job.check_target(&run.target).map_err(|why| Error::setup(why.to_string())),
        None => Ok(()),
    });
    let mut probes = JoinSet::new();
    let launched = match prepared.map_err(|error| run.excuse(Duration::ZERO, error)) {
        Ok(()) => run.launch(&mut probes).await,
        Err(error) => {
            let mut sample = run.blank_sample();
            run.fail(&mut sample, Phase::Prepare, &error);
            run.record(sample);
            Err(Stop::NotPrepared)
        }
    };
    let mut stopped = launched.err();
    while let Some(ended) = probes.join_next().await {
        stopped = stopped.or(ended.err().map(|_| Stop::Panicked));
    }
    let unwritten = run.journal.finish().await.err().map(Stop::from);
    let mut report = std::mem::take(&mut run.progress().report);
    report.stopped = unwritten.or(stopped).or(run.control.stop.is_cancelled().then_some(Stop::Interrupted));
    report.unconfirmed = report.leftovers.len();
    report.warnings.extend(stalls::warning(&report.samples));
    let suspended = run.suspensions.total();
    report.warnings.extend((!suspended.is_zero()).then(|| {
        format!("this process was suspended for {:.1} s; steps under way then are not timed or blamed on the provider", suspended.as_secs_f64())
    }));
    report.samples.sort_by_key(|sample| sample.started_at);
    report
}

/// What the probes of one run share.
struct Run {
    target: Target,
    plan: Plan,
    control: Control,
    /// The capabilities that the plan uses.
    steps: Capabilities,
    placement: Placement,
    installation: Installation,
    key: Option<Fingerprint>,
    journal: Journal,
    remover: Remover,
    stall_clock: Option<Arc<StallClock>>,
    suspensions: Arc<Suspensions>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    report: Report,
    /// The provider's last request to wait: when it came and for how long.
    retry_after: Option<(Instant, Duration)>,
}

/// What was measured before a probe's stopwatch started.
#[derive(Clone, Default)]
struct Approach {
    timings: BTreeMap<Phase, Duration>,
    /// No connection could be opened in advance.
    cold: bool,
    /// The total of suspensions when it ended. A later one may have cut the connections.
    suspended: Duration,
}

impl Run {
    async fn launch(self: &Arc<Self>, probes: &mut JoinSet<()>) -> Result<(), Stop> {
        if self.plan.mode == Mode::Burst {
            return self.launch_burst(probes).await;
        }
        let sequential = self.plan.mode == Mode::Sequential;
        let mut approach: Option<Approach> = None;
        let mut next = Instant::now();
        let mut one_at_a_time = true;
        for _ in 0..self.plan.samples {
            self.wait_until(next).await?;
            if one_at_a_time {
                // After unanswered creates, staggered starts overlap only once one has worked.
                let is_wary = self.keep_room().await? > 0;
                one_at_a_time =
                    sequential || is_wary && !self.progress().report.samples.iter().any(|one| one.ok);
            }
            self.honour_retry_after().await?;
            approach.take_if(|approach| self.suspensions.total() > approach.suspended);
            let approach = match &mut approach {
                Some(approach) if sequential => self.reconnect(approach).await?,
                Some(approach) => approach,
                None => approach.insert(self.approach(self.plan.peak(&self.steps)).await?),
            };
            let entry = self.admit_one(probes).await?;
            let way = self.way_if_local().await;
            next = Instant::now() + if sequential { Duration::ZERO } else { self.plan.stagger };
            let (done, ended) = tokio::sync::oneshot::channel();
            probes.spawn(Probe::new(self.clone(), entry, approach).take(way, None, Some(done)));
            if one_at_a_time {
                let _ = ended.await;
            }
        }
        Ok(())
    }

    /// Stops a run that must leave room for later ones, or gives the number of entries in doubt. It is called between
    /// probes, when an open entry of this run's is one that is still being looked for.
    async fn keep_room(&self) -> Result<usize, Stop> {
        let Some(cap) = self.target.limits.concurrency.filter(|_| self.plan.keeps_room) else { return Ok(0) };
        let mut in_doubt = self.journal.unclosed(&self.target.name).await?;
        let now = Utc::now();
        in_doubt.retain(|entry| entry.run == self.plan.id || entry.is_unconfirmed(now));
        // A full cap refuses in its own words.
        if in_doubt.len() as u64 >= cap || pace::allows(&in_doubt, cap, self.plan.patience, now) {
            Ok(in_doubt.len())
        } else {
            Err(Stop::KeepingRoom(in_doubt.len()))
        }
    }

    async fn launch_burst(self: &Arc<Self>, probes: &mut JoinSet<()>) -> Result<(), Stop> {
        let earlier = self.journal.unclosed(&self.target.name).await?;
        match earlier.iter().filter(|entry| entry.is_reachable() && entry.is_unconfirmed(Utc::now())).count()
        {
            0 => {}
            count => return Err(Stop::Leftovers(count)),
        }
        let approach = self.approach(self.plan.samples.into()).await?;
        let entries: Vec<Entry> = (0..self.plan.samples).map(|_| self.first_entry()).collect();
        self.journal.open(&entries, &self.target.limits).await?;
        let all_started = Arc::new(Barrier::new(entries.len()));
        let way = self.control.way().await;
        let ready: Vec<Probe> = entries.into_iter().map(|e| Probe::new(self.clone(), e, &approach)).collect();
        let began = Instant::now();
        for (place, probe) in (0..).zip(ready) {
            sleep_until(began + BURST_SPACING * place).await;
            probes.spawn(probe.take(way.clone(), Some(all_started.clone()), None));
        }
        Ok(())
    }

    fn stalled(&self) -> Option<Duration> {
        match &self.control.busy_time {
            Some(busy_time) if self.placement.is_local() => Some(busy_time()),
            _ => self.stall_clock.as_ref().map(|clock| clock.stalled()),
        }
    }

    /// The prober's own error, if it was suspended since their total was `earlier`.
    fn suspension(&self, earlier: Duration) -> Option<Error> {
        let lost = self.suspensions.total() - earlier;
        let message = || format!("the prober was suspended for {:.1} s", lost.as_secs_f64());
        (!lost.is_zero()).then(|| Error::new(ErrorKind::Interrupted, message()))
    }

    /// While nobody listens, deadlines pass, connections are dropped and sandboxes end.
    fn excuse(&self, earlier: Duration, error: Error) -> Error {
        match self.suspension(earlier).filter(|_| error.blame == Blame::Provider) {
            Some(ours) => {
                ours.with_outcome_unknown(error.outcome_unknown).with_retry_after(error.retry_after)
            }
            None => error,
        }
    }

    async fn way_if_local(&self) -> Option<Way> {
        if self.placement.is_local() { self.control.way().await } else { None }
    }

    /// Opens one probe's entry, waiting at the concurrency cap for this run's own probes to end.
    async fn admit_one(&self, probes: &mut JoinSet<()>) -> Result<Entry, Stop> {
        loop {
            let entry = self.first_entry();
            match self.journal.open(std::slice::from_ref(&entry), &self.target.limits).await {
                Ok(()) => return Ok(entry),
                Err(LedgerError::Refused(Refusal::Concurrency { .. })) if !probes.is_empty() => {
                    if let Some(Err(_)) = probes.join_next().await {
                        return Err(Stop::Panicked);
                    }
                    self.honour_retry_after().await?;
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Opens connections and measures the baseline. A failure here shows again in create, which classifies it.
    async fn approach(&self, concurrency: u64) -> Result<Approach, Stop> {
        let mut approach = Approach { suspended: self.suspensions.total(), ..Approach::default() };
        if self.placement.is_local() {
            return Ok(approach);
        }
        let driver = &self.target.driver;
        let deadline = self.approach_deadline();
        let measure = async {
            let began = Instant::now();
            approach.cold = guarded(deadline, driver.connect(concurrency as usize)).await.is_err();
            if approach.cold {
                return;
            }
            if self.placement.connection == Connection::Warm {
                approach.timings.insert(Phase::Connect, began.elapsed());
            }
            for _ in 0..3 {
                let began = Instant::now();
                if let Err(error) = guarded(deadline, driver.ping()).await {
                    return self.note_retry_after(&error);
                }
                let shortest = approach.timings.entry(Phase::Baseline).or_insert(Duration::MAX);
                *shortest = began.elapsed().min(*shortest);
            }
        };
        self.control.stop.run_until_cancelled(measure).await.ok_or(Stop::Interrupted)?;
        self.honour_retry_after().await?;
        let suspended = self.suspensions.total();
        if suspended > approach.suspended {
            approach = Approach { timings: BTreeMap::new(), suspended, ..approach };
        }
        Ok(approach)
    }

    /// The last probe's failure, pause or wait may have closed the connection.
    async fn reconnect<'a>(&self, approach: &'a mut Approach) -> Result<&'a mut Approach, Stop> {
        if self.placement.connection == Connection::Warm {
            let connecting = guarded(self.approach_deadline(), self.target.driver.connect(1));
            approach.cold =
                self.control.stop.run_until_cancelled(connecting).await.ok_or(Stop::Interrupted)?.is_err();
        }
        Ok(approach)
    }

    fn approach_deadline(&self) -> Instant {
        Instant::now() + self.plan.patience.step.min(Duration::from_secs(30))
    }

    fn note_retry_after(&self, error: &Error) {
        if let Some(wait) = error.retry_after {
            self.progress().retry_after = Some((Instant::now(), wait));
        }
    }

    async fn honour_retry_after(&self) -> Result<(), Stop> {
        let asked = self.progress().retry_after.take();
        match asked {
            Some((_, wait)) if wait > LONGEST_RETRY_AFTER => Err(Stop::RateLimited(wait)),
            Some((at, wait)) => self.wait_until(at + wait).await,
            None => Ok(()),
        }
    }

    async fn wait_until(&self, time: Instant) -> Result<(), Stop> {
        self.control.stop.run_until_cancelled(sleep_until(time)).await.ok_or(Stop::Interrupted)
    }

    /// The entry of a probe's first sandbox, which reserves for the whole probe.
    fn first_entry(&self) -> Entry {
        let charge = self.target.price.map(|price| self.plan.worst_case(&self.steps, &price));
        let is_persistent = self.steps.pause.is_some() || self.steps.snapshot || self.steps.fork;
        Entry {
            is_sample: true,
            may_have_kin: is_persistent,
            lifetime: self.certain_lifetime().filter(|_| !is_persistent),
            charge: charge.unwrap_or_default(),
            slots: self.plan.slots(&self.steps),
            ..self.later_entry()
        }
    }

    /// The lifetime of a sandbox that comes from `create` and is never paused.
    fn certain_lifetime(&self) -> Option<Duration> {
        self.steps.lifetime.then(|| self.plan.lifetime())
    }

    fn later_entry(&self) -> Entry {
        let now = Utc::now();
        let tag = Tag::new(&self.installation, now + self.plan.lifetime() + self.plan.patience.teardown);
        let expires_at = match self.steps.teardown {
            Teardown::Deletable => None,
            Teardown::SelfExpiring { after } => Some(now + after.min(Duration::from_secs(u32::MAX.into()))),
            Teardown::Stateless => Some(now),
        };
        let host = self.placement.is_local().then(crate::host_name);
        Entry {
            is_sample: false,
            slots: 0,
            expires_at,
            host,
            driver: Some(self.target.driver_name.clone()),
            site: Some(self.target.site.clone()),
            key: self.key.clone(),
            may_have_kin: false,
            ..Entry::new(tag, &self.target.name, &self.plan.id)
        }
    }

    fn blank_sample(&self) -> Sample {
        let (plan, id) = (&self.plan, uuid::Uuid::new_v4().to_string());
        Sample {
            runtime: self.target.runtime.clone(),
            via: self.target.via.clone(),
            vouched: self.target.vouched,
            suite: plan.suite,
            mode: plan.mode,
            concurrency: if plan.mode == Mode::Sequential { 1 } else { plan.samples },
            placement: self.placement.clone(),
            model: self.steps.model_call.as_ref().map(|call| call.model.clone()),
            job: plan.job.as_ref().map(|job| JobRun::new(job, self.placement.size)),
            ..Sample::new(id, plan.id.clone(), self.target.offering.clone(), plan.vantage.clone(), Utc::now())
        }
    }

    fn fail(&self, sample: &mut Sample, phase: Phase, error: &Error) {
        let message = self.target.redactor.excerpt(&error.message);
        (sample.ok, sample.tti_ms, sample.blame) = (false, None, Some(error.blame));
        sample.error = Some(crate::Failure { phase: Some(phase), kind: Some(error.kind), message });
        self.note_retry_after(error);
    }

    fn record(&self, sample: Sample) {
        self.journal.note(Note::Sample(Box::new(sample.clone())));
        self.progress().report.samples.push(sample.clone());
        if let Some(on_sample) = &self.control.on_sample {
            on_sample(&sample);
        }
    }

    fn warn(&self, warning: &str) {
        self.progress().report.warnings.insert(warning.to_owned());
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
