//! The job suite after the start: the uploads, the steps, and the wait for them.

use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sanderling_catalog::units::LEAST_GUEST_MEMORY_SHARE;
use sanderling_catalog::units::Seconds;
use sha2::{Digest, Sha256};
use tokio::time::{Instant, sleep};

use super::lifecycle::LEAST_VCPU_SHARE;
use super::probe::{Failed, Steps, Tracked, interrupted, milliseconds};
use crate::job::scripts::{self, Ended};
use crate::job::{Job, JobRun, StepFailure, StepTime, output};
use crate::scripts::Reply;
use crate::teardown::guarded;
use crate::{Blame, Error, ErrorKind, Phase, Result, Size};

/// Where an upload is an exec's argument, it has to stay under Linux's 128 KiB once encoded again.
const UPLOAD_BYTES: usize = 32 * 1024;
/// One exec waits no longer, which is within every provider's limit. The next follows at once, since Blaxel
/// freezes a sandbox that has no request open.
const LONGEST_HOLD: Duration = Duration::from_secs(20);
/// A local sandbox notices that the prober has died only between execs.
const LONGEST_LOCAL_HOLD: Duration = Duration::from_secs(2);
/// For how long a sandbox may be out of reach while its steps run.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
/// As a shell reports SIGKILL.
const KILLED: i32 = 137;
/// The shortest limit on a sandbox's life among the providers' plans: Vercel's Hobby.
const SHORTEST_PLAN_LIMIT: Duration = Duration::from_secs(45 * 60);

const UNREAD: &str = "(its output could not be read)";

/// How a step failed.
#[derive(Clone, Copy)]
enum Ending {
    Status(i32),
    Timeout,
    /// Something inside ended the supervisor, or took its folder or the last of the disk.
    Unsupervised,
}

impl Steps {
    pub async fn job(&mut self, job: &Job, first: &mut Tracked) -> Result<(), Failed> {
        let variables = self.set_up(job, first).await.map_err(|error| (Phase::Upload, error))?;
        let failure = self.run_steps(job, first, &variables).await.map_err(|error| (Phase::Job, error))?;
        let Some((number, ending)) = failure else {
            let run = self.job_run(job);
            run.total_ms =
                Some((run.steps.iter().map(|step| step.ms).sum::<f64>() * 1000.0).round() / 1000.0);
            return Ok(());
        };
        let step = job.steps[number].name.clone();
        let message = match ending {
            Ending::Timeout => {
                let timeout = Seconds::from_millis(job.timeout.as_millis() as u64);
                format!("the step {step} had not ended by the job's timeout of {timeout}")
            }
            Ending::Status(KILLED) => format!("the step {step} was killed, perhaps for want of memory"),
            Ending::Status(code) => format!("the step {step} exited with status {code}"),
            Ending::Unsupervised => format!(
                "the job's supervisor or its folder ~/{} was gone, at or after the step {step}",
                scripts::CONTROL
            ),
        };
        let output = self.output_of(first, number).await;
        let (exit_code, output) = match ending {
            Ending::Status(code) => (Some(code), output),
            Ending::Timeout => (None, output),
            // The log may have gone with the folder.
            Ending::Unsupervised => (Some(KILLED), if output.is_empty() { UNREAD.into() } else { output }),
        };
        self.job_run(job).failure = Some(StepFailure { step, exit_code, output });
        Err((Phase::Job, Error::new(ErrorKind::StepFailed, message)))
    }

    /// A sandbox that does not start from the job's own image is no evidence against the provider.
    pub fn blame_start(&self, job: &Job, (phase, error): Failed) -> Failed {
        let (name, message) = (&self.run.target.name, error.message.to_lowercase());
        let is_refused = matches!(error.kind, ErrorKind::BadRequest | ErrorKind::Setup);
        if is_refused && job.lifetime() > SHORTEST_PLAN_LIMIT {
            let minutes = job.lifetime().as_secs().div_ceil(60);
            self.run.warn(&format!(
                "the job's timeout needs a sandbox that lives for {minutes} minutes; \
                 if your plan at {name} allows less, shorten the timeout"
            ));
        }
        let Some(image) = self.run.placement.image.as_ref().filter(|image| job.names_image(image)) else {
            return (phase, error);
        };
        let words = ["image", "template", "manifest", "snapshot", "executable file", &image.to_lowercase()];
        let is_about_it = error.blame == Blame::Provider && words.iter().any(|word| message.contains(word));
        if is_refused || is_about_it {
            self.run.warn(&format!(
                "{name} may not have the image {image}. Where a provider has templates or snapshots of its own, \
                 name one in the job, as `images: {{{name}: NAME}}`"
            ));
        }
        (phase, if is_about_it { error.with_blame(Blame::Prober) } else { error })
    }

    fn job_run(&mut self, job: &Job) -> &mut JobRun {
        self.sample.job.get_or_insert_with(|| JobRun::new(job, Size::default()))
    }

    /// Puts everything in place, and gives the names of the uploads that hold the variables.
    async fn set_up(&mut self, job: &Job, first: &mut Tracked) -> Result<Vec<String>> {
        let payload = scripts::payload(job);
        let uploads = self.upload(first, "payload", &payload).await?;
        let reply = self.tell(first, &scripts::unpack(&uploads)).await?;
        if reply.get("digest")? != hex::encode(Sha256::digest(&payload)) {
            return Err(Error::new(ErrorKind::WrongAnswer, "the job's files did not arrive whole"));
        }
        if let Ok("tmpfs" | "ramfs") = reply.get("filesystem") {
            self.run.warn("the job's work folder is in memory here, so its writes do not reach a disk");
        }
        // Without the provider's word, the size is what was seen.
        let given = self.attend(self.deadline(), self.run.target.driver.size_given(&mut first.sandbox)).await;
        self.job_run(job).size = self.size_had(job, given.unwrap_or_default(), reply.size());

        let target = &self.run.target;
        let variables = scripts::variables(job, &target.secrets);
        // A provider's error may quote the upload, as it is or as an exec carries it.
        for piece in scripts::pieces(&variables, UPLOAD_BYTES).filter(|_| !target.secrets.is_empty()) {
            target.redactor.register(piece);
            target.redactor.register(&STANDARD.encode(piece));
        }
        self.upload(first, "variables", &variables).await
    }

    /// The size that the run counts for, with a warning if that is not what was wanted.
    fn size_had(&self, job: &Job, given: Size, seen: Size) -> Size {
        let is_sold = !self.is_local() && !self.run.target.is_sized_by_image;
        let (first, second) = if is_sold { (given, seen) } else { (seen, given) };
        let had =
            Size { vcpu: first.vcpu.or(second.vcpu), memory_mib: first.memory_mib.or(second.memory_mib) };
        let shares = |size: Size, of: Size| {
            let memory = size.memory_mib.zip(of.memory_mib).map(|(size, of)| size as f64 / of as f64);
            (size.vcpu.zip(of.vcpu).map_or(1.0, |(size, of)| size / of), memory.unwrap_or(1.0))
        };
        let (vcpu, memory) = shares(had, job.size);
        if (vcpu - 1.0).abs() > 0.01 || memory.min(1.0 / memory) < LEAST_GUEST_MEMORY_SHARE.as_f64() {
            let (wanted, had) = (in_words(job.size), in_words(had));
            self.run.warn(&format!(
                "the job asks for {wanted}, but ran with {had}, and its times count for that size"
            ));
        }
        let (vcpu, memory) = shares(seen, had);
        if vcpu < LEAST_VCPU_SHARE || memory < LEAST_GUEST_MEMORY_SHARE.as_f64() {
            self.run.warn(&format!(
                "a sandbox sold as {} shows {} from inside",
                in_words(had),
                in_words(seen)
            ));
        }
        had
    }

    async fn upload(&self, first: &mut Tracked, what: &str, text: &str) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for (number, piece) in scripts::pieces(text, UPLOAD_BYTES).enumerate() {
            let name = format!("sanderling-{}-{what}{number}", &self.sample.id[..8]);
            self.pace().await?;
            self.attend(self.deadline(), self.run.target.driver.upload(&mut first.sandbox, &name, piece))
                .await?;
            names.push(name);
        }
        Ok(names)
    }

    /// Records each step that succeeds. Gives the one that did not, and how it ended.
    async fn run_steps(
        &mut self,
        job: &Job,
        first: &mut Tracked,
        variables: &[String],
    ) -> Result<Option<(usize, Ending)>> {
        let is_detached = self.tell(first, &scripts::start(variables)).await?.get("detached")? == "1";
        let began = Instant::now();
        if !is_detached {
            self.run_attached(job, first, variables).await?;
        }
        let (mut number, mut total) = (0, Duration::ZERO);
        let longest_hold = if self.is_local() { LONGEST_LOCAL_HOLD } else { LONGEST_HOLD };
        loop {
            let hold = job.timeout.saturating_sub(began.elapsed()).min(longest_hold);
            let hold = hold.min(self.run.plan.patience.step / 3);
            let reply = match self.look(first, &scripts::wait(began.elapsed(), hold)).await {
                Ok(reply) => reply,
                Err(error) if error.blame == Blame::Job => return Ok(Some((number, Ending::Status(KILLED)))),
                Err(error) => return Err(self.lost(&job.steps[number].name, error)),
            };
            while let Some(ended) = reply.get(&format!("step{number}")).ok().and_then(Ended::parse) {
                total += ended.took;
                match ended.exit_code {
                    0 if total > job.timeout => return Ok(Some((number, Ending::Timeout))),
                    0 => {}
                    code => return Ok(Some((number, Ending::Status(code)))),
                }
                let time = StepTime { name: job.steps[number].name.clone(), ms: milliseconds(ended.took) };
                self.job_run(job).steps.push(time);
                number += 1;
                if number == job.steps.len() {
                    return Ok(None);
                }
            }
            if hold.is_zero() {
                return Ok(Some((number, Ending::Timeout)));
            }
            if reply.get("running")? == "0" {
                return Ok(Some((number, Ending::Unsupervised)));
            }
        }
    }

    /// The only way where nothing outlives its exec.
    async fn run_attached(&self, job: &Job, first: &mut Tracked, variables: &[String]) -> Result<()> {
        self.run.warn(
            "a background process does not outlive its exec here, so the whole job has to fit in one exec",
        );
        self.pace().await?;
        let (deadline, script) = (Instant::now() + job.timeout, scripts::run_attached(variables));
        match self.attend(deadline, self.run.target.driver.exec(&mut first.sandbox, &script)).await {
            Err(error) if Instant::now() < deadline => Err(error.with_blame(Blame::Prober)),
            _ => Ok(()),
        }
    }

    /// A step can take its whole sandbox down, and nothing outside tells that from a fault of the provider's.
    fn lost(&self, step: &str, error: Error) -> Error {
        if error.blame != Blame::Provider {
            return error;
        }
        let message = format!(
            "the sandbox was lost at or after the step {step}, perhaps for want of memory: {}",
            error.message
        );
        let blame = if self.is_local() { Blame::Prober } else { Blame::Provider };
        Error { message, ..error }.with_blame(blame)
    }

    /// Runs a script that only looks. That is no measurement, so after a failure it is sent again.
    async fn look(&self, first: &mut Tracked, script: &str) -> Result<Reply> {
        let (mut give_up, mut pause) = (None, Duration::from_millis(250));
        loop {
            let error = match self.tell(first, script).await {
                Ok(reply) if reply.get("running").is_ok() => return Ok(reply),
                Ok(_) => {
                    Error::new(ErrorKind::WrongAnswer, "the reply does not say whether the job is running")
                }
                Err(error) => error,
            };
            let patience = if self.is_local() { Duration::from_secs(1) } else { LONGEST_SILENCE };
            let give_up = *give_up.get_or_insert(self.deadline().min(Instant::now() + patience));
            let wait = pause.max(error.retry_after.unwrap_or_default());
            if error.kind == ErrorKind::Interrupted
                || wait > give_up.saturating_duration_since(Instant::now())
            {
                return Err(error);
            }
            self.rest(wait).await?;
            pause = (pause * 2).min(Duration::from_secs(5));
            match self.attend(give_up, self.run.target.driver.reattach(&mut first.sandbox)).await {
                Err(error) if error.blame == Blame::Job => return Err(error),
                // After any other failure, the next try says why.
                _ => {}
            }
        }
    }

    /// No error is quoted, since it could hold the output in a form that hides a secret from the redactor.
    async fn output_of(&self, first: &mut Tracked, number: usize) -> String {
        let reply = self.tell(first, &scripts::output(number)).await.ok();
        let part = |key| STANDARD.decode(reply.as_ref()?.get(key).ok()?).ok();
        match (part("old"), part("log")) {
            (Some(old), Some(log)) => {
                output::ending(&[old, log], &self.run.target.secrets, &self.run.target.redactor)
            }
            _ => UNREAD.into(),
        }
    }

    async fn tell(&self, first: &mut Tracked, script: &str) -> Result<Reply> {
        self.pace().await?;
        Reply::of(
            self.attend(self.deadline(), self.run.target.driver.exec(&mut first.sandbox, script)).await?,
        )
    }

    /// Like `call`, except that a hosted sandbox times its own steps, so a suspension of ours spoils nothing.
    async fn attend<T>(&self, deadline: Instant, call: impl Future<Output = Result<T>>) -> Result<T> {
        if self.is_local() {
            return self.call(deadline, call).await;
        }
        let earlier = self.run.suspensions.total();
        let answer = self.run.control.stop.run_until_cancelled(guarded(deadline, call)).await;
        let is_ours = self.run.suspensions.total() > earlier || self.is_out_of_time();
        answer.ok_or_else(interrupted)?.map_err(|error| match error.blame {
            Blame::Provider if is_ours => error.with_blame(Blame::Prober),
            _ => error,
        })
    }

    async fn pace(&self) -> Result<()> {
        self.rest(self.run.steps.step_spacing).await
    }

    async fn rest(&self, wait: Duration) -> Result<()> {
        self.run.control.stop.run_until_cancelled(sleep(wait)).await.ok_or_else(interrupted)
    }

    fn is_local(&self) -> bool {
        self.run.placement.is_local()
    }
}

fn in_words(size: Size) -> String {
    let vcpus = size.vcpu.map(|vcpu| format!("{vcpu} vCPU{}", if vcpu == 1.0 { "" } else { "s" }));
    let memory = size.memory_mib.map(|mib| format!("{} GiB", (mib as f64 / 10.24).round() / 100.0));
    vcpus.into_iter().chain(memory).collect::<Vec<_>>().join(" and ")
}
