//! The steps of the lifecycle suite that follow the start, and the claims that they test.

use std::time::Duration;

use sanderling_catalog::units::LEAST_GUEST_MEMORY_SHARE;
use tokio::time::{Instant, sleep};
use url::Url;

use super::Way;
use super::probe::{Existence, Failed, Steps, Tracked, milliseconds};
use crate::plan::runs_scripts;
use crate::scripts::{self, Challenge, Reply, nonce};
use crate::{Egress, Entry, Error, ErrorKind, Finding, Keeps, Limits, Phase, ResourceKind, Result};
use crate::{Size, Snapshot};

/// A share of a CPU is read from a quota, which is rounded.
pub(super) const LEAST_VCPU_SHARE: f64 = 0.99;

/// Where another sandbox comes from.
enum Origin<'a> {
    Fork(&'a mut Tracked),
    Restore(&'a Snapshot),
    Create(Egress),
}

fn during(phase: Phase) -> impl Fn(Error) -> Failed {
    move |error| (phase, error)
}

fn lost(what: &str) -> Error {
    Error::new(ErrorKind::LostState, what)
}

impl Steps {
    pub async fn lifecycle(&mut self, first: &mut Tracked) -> Result<(), Failed> {
        let run = self.run.clone();
        let (steps, scripted) = (&run.steps, runs_scripts(&run.steps));
        let offered: [(bool, &[Phase]); 8] = [
            (steps.warm_exec, &[Phase::WarmExec]),
            (steps.files, &[Phase::Write, Phase::Read]),
            (scripted, &[Phase::Size, Phase::CpuWork]),
            (steps.pause.is_some(), &[Phase::Pause, Phase::Resume]),
            (steps.fork, &[Phase::Fork]),
            (steps.snapshot, &[Phase::Snapshot]),
            (steps.restore, &[Phase::Restore]),
            (steps.egress_block || run.plan.canary.is_none(), &[Phase::Egress]),
        ];
        self.sample.unsupported =
            offered.iter().filter(|(has, _)| !has).flat_map(|(_, p)| p.to_vec()).collect();

        if steps.warm_exec {
            self.timed_exec(first, Phase::WarmExec, Challenge::fresh(steps.language)).await?;
        }
        if steps.files {
            self.files(first).await?;
        }
        if scripted {
            self.size(first).await.map_err(during(Phase::Size))?;
            let took = self.timed_exec(first, Phase::CpuWork, Challenge::cpu_work()).await?;
            self.sample.findings.push(Finding::CpuWork { ms: milliseconds(took) });
        }
        if let Some(promised) = steps.pause {
            self.pauses(first, promised).await?;
        }
        if steps.fork {
            self.fork(first).await.map_err(during(Phase::Fork))?;
        }
        if let Some(canary) = run.plan.canary.as_ref().filter(|_| steps.egress_block) {
            self.egress(canary).await.map_err(during(Phase::Egress))?;
        }
        // Last, because a snapshot may stop its source.
        if steps.snapshot {
            self.snapshot(first).await?;
        }
        Ok(())
    }

    /// Keeps to the provider's rate before a step, and gives the step's deadline and its way.
    async fn next_step(&self) -> Result<(Instant, Option<Way>)> {
        if !self.run.steps.step_spacing.is_zero() {
            self.run.control.stop.run_until_cancelled(sleep(self.run.steps.step_spacing)).await;
        }
        let way = self.run.way_if_local().await;
        self.check_stop().map(|()| (self.deadline(), way))
    }

    async fn ask(&self, tracked: &mut Tracked, script: &str) -> Result<Reply> {
        let (deadline, _way) = self.next_step().await?;
        Reply::of(self.call(deadline, self.run.target.driver.exec(&mut tracked.sandbox, script)).await?)
    }

    /// Runs one step that makes nothing, and gives its result and time.
    async fn measure<T>(&self, call: impl Future<Output = Result<T>>) -> Result<(T, Duration)> {
        let (deadline, _way) = self.next_step().await?;
        let began = Instant::now();
        Ok((self.call(deadline, call).await?, began.elapsed()))
    }

    async fn timed_exec(
        &mut self,
        first: &mut Tracked,
        phase: Phase,
        challenge: Challenge,
    ) -> Result<Duration, Failed> {
        let exec = self.run.target.driver.exec(&mut first.sandbox, &challenge.code);
        let (output, took) = self.measure(exec).await.map_err(during(phase))?;
        challenge.verify(output).map_err(during(phase))?;
        self.time(phase, took);
        Ok(took)
    }

    async fn files(&mut self, first: &mut Tracked) -> Result<(), Failed> {
        let driver = self.run.target.driver.clone();
        let (name, content) = (format!("{}.txt", first.entry.tag), nonce().repeat(32).into_bytes());
        let write = driver.write_file(&mut first.sandbox, &name, &content);
        let ((), wrote) = self.measure(write).await.map_err(during(Phase::Write))?;
        let read = driver.read_file(&mut first.sandbox, &name);
        let (found, took) = self.measure(read).await.map_err(during(Phase::Read))?;
        if found != content {
            return Err((
                Phase::Read,
                Error::new(ErrorKind::WrongAnswer, "the file read is not the file written"),
            ));
        }
        self.time(Phase::Write, wrote);
        self.time(Phase::Read, took);
        Ok(())
    }

    async fn size(&mut self, first: &mut Tracked) -> Result<()> {
        let (asked, delivered) = (self.run.placement.size, self.ask(first, scripts::SIZE).await?.size());
        let cpu = asked.vcpu.zip(delivered.vcpu).map(|(asked, got)| got >= asked * LEAST_VCPU_SHARE);
        let memory = asked.memory_mib.zip(delivered.memory_mib);
        let memory =
            memory.map(|(asked, got)| got as f64 >= asked as f64 * LEAST_GUEST_MEMORY_SHARE.as_f64());
        if delivered != Size::default() {
            let holds = cpu.into_iter().chain(memory).reduce(|cpu, memory| cpu && memory);
            self.sample.findings.push(Finding::Size { asked, delivered, holds });
        }
        Ok(())
    }

    /// Writes a fresh nonce to the probe's file in a sandbox.
    async fn mark(&self, tracked: &mut Tracked) -> Result<String> {
        let nonce = nonce();
        self.ask(tracked, &scripts::write_mark(&self.mark_file(), &nonce)).await?;
        Ok(nonce)
    }

    async fn has_mark(&self, tracked: &mut Tracked, nonce: &str) -> Result<bool> {
        Ok(self.ask(tracked, &scripts::read_mark(&self.mark_file())).await?.get("file")? == nonce)
    }

    fn mark_file(&self) -> String {
        format!("sanderling-{}.mark", self.sample.id)
    }

    /// Starts a process that holds the nonce. `None` if it does not outlive its exec even with no
    /// pause, in which case its absence after one would prove nothing.
    async fn start_witness(&self, first: &mut Tracked, nonce: &str) -> Result<Option<u32>> {
        let reply = self.ask(first, &scripts::start_witness(nonce, self.run.plan.lifetime())).await?;
        let Ok(pid) = reply.get("pid")?.parse() else { return Ok(None) };
        for wait in [0, 50, 250, 1000] {
            sleep(Duration::from_millis(wait)).await;
            if self.ask(first, &scripts::find_witness(pid, nonce, false)).await?.get("memory")? == "0" {
                return Ok(Some(pid));
            }
        }
        self.run.warn(
            "a background process does not outlive its exec here, so memory across a pause is untested",
        );
        Ok(None)
    }

    async fn pauses(&mut self, first: &mut Tracked, promised: Keeps) -> Result<(), Failed> {
        let (mut files, mut memory) = (true, Some(true));
        let mut timings = Vec::new();
        let mut broken = None;
        for (pause, resume) in [(Phase::Pause, Phase::Resume), (Phase::SecondPause, Phase::SecondResume)] {
            let nonce = self.mark(first).await.map_err(during(pause))?;
            let witness = self.start_witness(first, &nonce).await.map_err(during(pause))?;
            let paused = self.pause(first).await.map_err(during(pause))?;
            timings.extend((!self.run.steps.pause_is_automatic).then_some((pause, paused)));
            timings.push((resume, self.resume(first).await.map_err(during(resume))?));

            files &= self.has_mark(first, &nonce).await.map_err(during(resume))?;
            let survived = match witness {
                Some(pid) => {
                    let reply = self.ask(first, &scripts::find_witness(pid, &nonce, true)).await;
                    Some(reply.and_then(|reply| Ok(reply.get("memory")? == "0")).map_err(during(resume))?)
                }
                None => None,
            };
            memory = if memory == Some(false) || survived == Some(false) {
                Some(false)
            } else {
                memory.and(survived)
            };
            if promised >= Keeps::Disk && !files {
                broken = Some((resume, lost("a file written before the pause is gone after it")));
            } else if promised == Keeps::Memory && memory == Some(false) {
                broken = Some((resume, lost("a process running before the pause is gone after it")));
            }
            if broken.is_some() {
                break;
            }
        }
        self.sample.findings.push(Finding::PauseKeepsFiles { holds: files });
        self.sample.findings.extend(memory.map(|holds| Finding::PauseKeepsMemory { holds }));
        if let Some(failed) = broken {
            return Err(failed);
        }
        timings.into_iter().for_each(|(phase, took)| self.time(phase, took));
        self.sample.resumed_from = match (files, memory) {
            (false, _) => Some(Keeps::Nothing),
            (true, Some(true)) => Some(Keeps::Memory),
            (true, None) if promised == Keeps::Memory => None,
            (true, _) => Some(Keeps::Disk),
        };
        Ok(())
    }

    async fn pause(&self, first: &mut Tracked) -> Result<Duration> {
        let (deadline, _way) = self.next_step().await?;
        let began = Instant::now();
        self.settled_call(deadline, self.run.target.driver.pause(&mut first.sandbox)).await?;
        Ok(began.elapsed())
    }

    async fn resume(&self, first: &mut Tracked) -> Result<Duration> {
        let challenge = Challenge::fresh(self.run.steps.language);
        let (deadline, _way) = self.next_step().await?;
        let began = Instant::now();
        self.settled_call(deadline, self.run.target.driver.resume(&mut first.sandbox)).await?;
        self.first_answer(first, &challenge, deadline).await?;
        Ok(began.elapsed())
    }

    /// Commits the entry of another resource, for which the probe's first entry has reserved.
    async fn open(&self, kind: ResourceKind, lifetime: Option<Duration>) -> Result<Entry> {
        let entry = Entry { kind, lifetime, ..self.run.later_entry() };
        let opened = self.run.journal.open(std::slice::from_ref(&entry), &Limits::default()).await;
        opened.map_err(|error| Error::new(ErrorKind::Internal, format!("the store failed: {error}")))?;
        Ok(entry)
    }

    /// Makes another sandbox and gives the time to its first answer. The caller releases it.
    async fn bring_up(&self, other: &mut Tracked, origin: Origin<'_>) -> Result<Duration> {
        let (driver, challenge) = (&self.run.target.driver, Challenge::fresh(self.run.steps.language));
        let (deadline, _way) = self.next_step().await?;
        let making = match origin {
            Origin::Fork(parent) => driver.fork(&mut parent.sandbox, &mut other.sandbox),
            Origin::Restore(snapshot) => driver.restore(snapshot, &mut other.sandbox),
            Origin::Create(egress) => {
                other.sandbox.spec.egress = egress;
                driver.create(&mut other.sandbox)
            }
        };
        let began = Instant::now();
        let made = self.settled_call(deadline, making).await;
        other.existence = Existence::after(&made, &other.sandbox.id);
        made?;
        self.first_answer(other, &challenge, deadline).await?;
        Ok(began.elapsed())
    }

    async fn fork(&mut self, parent: &mut Tracked) -> Result<()> {
        let inherited = self.mark(parent).await?;
        let mut child = self.run.track(self.open(ResourceKind::Sandbox, None).await?);
        let tested: Result<_> = async {
            let took = self.bring_up(&mut child, Origin::Fork(parent)).await?;
            if !self.has_mark(&mut child, &inherited).await? {
                return Ok(Err(lost("the fork lacks a file of its parent")));
            }
            let childs = self.mark(&mut child).await?;
            let parent_untouched = self.has_mark(parent, &inherited).await?;
            self.mark(parent).await?;
            let independent = parent_untouched && self.has_mark(&mut child, &childs).await?;
            Ok(if independent {
                Ok(took)
            } else {
                Err(lost("the fork and its parent see each other's writes"))
            })
        }
        .await;
        self.run.release(child).await;
        let verdict = tested?;
        self.sample.findings.push(Finding::ForkIndependent { holds: verdict.is_ok() });
        self.time(Phase::Fork, verdict?);
        Ok(())
    }

    async fn snapshot(&mut self, first: &mut Tracked) -> Result<(), Failed> {
        let failed = during(Phase::Snapshot);
        let saved = self.mark(first).await.map_err(&failed)?;
        let (_, way) = self.next_step().await.map_err(&failed)?;
        let mut entry = self.open(ResourceKind::Snapshot, None).await.map_err(&failed)?;
        let mut snapshot = Snapshot::new(entry.tag.clone(), self.run.plan.lifetime());
        snapshot.id = self.run.blank_id(&entry);
        let began = Instant::now();
        let taking = self.run.target.driver.snapshot(&mut first.sandbox, &mut snapshot);
        let made = self.settled_call(self.deadline(), taking).await;
        let took = began.elapsed();
        drop(way);
        entry.id = snapshot.id.known();
        let existence = if made.is_ok() { Existence::Seen } else { Existence::after(&made, &snapshot.id) };
        let mut result = made.map_err(failed);
        if result.is_ok() && self.run.steps.restore {
            result = self.restore(&snapshot, &saved).await.map_err(during(Phase::Restore));
        }
        if result.is_ok() {
            self.time(Phase::Snapshot, took);
        }
        self.run.close(entry, existence).await;
        result
    }

    async fn restore(&mut self, snapshot: &Snapshot, saved: &str) -> Result<()> {
        let mut copy = self.run.track(self.open(ResourceKind::Sandbox, None).await?);
        let restored = async {
            let took = self.bring_up(&mut copy, Origin::Restore(snapshot)).await?;
            let kept = self.has_mark(&mut copy, saved).await?;
            kept.then_some(took).ok_or_else(|| lost("the restored copy lacks a file of its source"))
        }
        .await;
        self.run.release(copy).await;
        self.time(Phase::Restore, restored?);
        Ok(())
    }

    async fn egress(&mut self, canary: &Url) -> Result<()> {
        if self.reaches(canary, Egress::Open).await? {
            let holds = !self.reaches(canary, Egress::Blocked).await?;
            self.sample.findings.push(Finding::EgressBlocked { holds });
        } else {
            self.run.warn(
                "the egress block is untested: an unblocked sandbox did not reach the canary with curl, python3 or wget",
            );
        }
        Ok(())
    }

    async fn reaches(&self, canary: &Url, egress: Egress) -> Result<bool> {
        let mut other = self.run.track(self.open(ResourceKind::Sandbox, self.run.certain_lifetime()).await?);
        let reached = async {
            self.bring_up(&mut other, Origin::Create(egress)).await?;
            Ok(self.ask(&mut other, &scripts::fetch(canary)).await?.get("fetch")? == "0")
        }
        .await;
        self.run.release(other).await;
        reached
    }
}
