//! Puts any driver and its stand-in through the behaviour suite and the fault matrix.
//!
//! ```text
//! #[path = "../wire/subject.rs"]
//! mod subject;
//!
//! let e2b = Subject::new("e2b").expecting(Op::Exec, Fault::HtmlPage, None);
//! let sample = e2b.behaves().await;
//! e2b.survives_faults().await;
//! ```

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::sync::Arc;
use std::time::Duration;

use chrono::Utc;
use futures_util::future::join_all;
use sanderling_probes::{
    Control, DriverInfo, ErrorKind, Installation, JobSupport, MemoryLedger, Mode, Options, Plan, Report,
    Sample,
};
use sanderling_probes::{Sandbox, Settings, Spec, Suite, Tag, Target, Teardown, behaviour, drivers, run};
use sanderling_standins::frame::{self, Fault, KEY, Op, Plane, Refusal, StandIn, Tags};

const ALWAYS: usize = usize::MAX;

pub fn info(target: &str) -> DriverInfo {
    drivers().into_iter().find(|info| info.target == target).expect("a listed driver")
}

/// Every driver that speaks a vendor's protocol. The others run on this host, or run the user's program.
pub fn vendor_drivers() -> impl Iterator<Item = DriverInfo> {
    drivers().into_iter().filter(|info| info.paid && info.target != "command")
}

/// The vendors' targets that have a lasting shell, which the tests in `hosted/` go through.
pub fn sandbox_targets() -> impl Iterator<Item = &'static str> {
    vendor_drivers().filter(|info| info.jobs != JobSupport::None).map(|info| info.target)
}

/// All the vendors' other targets, which the tests in `wire/interpreters.rs` go through.
pub fn interpreter_targets() -> impl Iterator<Item = &'static str> {
    vendor_drivers().filter(|info| info.jobs == JobSupport::None).map(|info| info.target)
}

pub struct Subject {
    pub target: &'static str,
    pub options: Options,
    pub standin: frame::Options,
    /// The vendor's SDK sends the account key to a sandbox's own endpoint too.
    pub key_reaches_sandbox: bool,
    exceptions: Vec<(Op, Fault, Option<ErrorKind>)>,
}

/// A fault, how many requests it strikes, and the errors that it may give. With none, the sample succeeds.
struct Case {
    op: Op,
    fault: Fault,
    times: usize,
    kinds: Vec<ErrorKind>,
}

impl Subject {
    /// The driver and the stand-in that have this name.
    pub fn new(target: &'static str) -> Self {
        let (options, standin, exceptions) = Default::default();
        Self { target, options, standin, key_reaches_sandbox: false, exceptions }
    }

    /// Where this vendor differs from the usual. `None` means that the sample succeeds in spite of the fault.
    pub fn expecting(mut self, op: Op, fault: Fault, kind: Option<ErrorKind>) -> Self {
        self.exceptions.push((op, fault, kind));
        self
    }

    /// A stand-in that holds three foreign sandboxes, and a target that points at it.
    pub async fn start(&self) -> (StandIn, Target) {
        let provider = sanderling_standins::provider(self.target).expect("a stand-in with the target's name");
        let standin = StandIn::start_with(provider, self.standin).await.unwrap();
        let rival = Tag::new(&Installation::random(), Utc::now() - Duration::from_secs(3600));
        standin.add_foreign(rival.labels().iter().map(|(k, v)| (k.to_string(), v.to_string())).collect());
        standin.add_foreign(Tags::new());
        standin.add_foreign(Tags::new());
        let target = self.target_with(standin.env());
        (standin, target)
    }

    pub fn target_with(&self, variables: impl IntoIterator<Item = (String, String)>) -> Target {
        let settings = Settings { options: self.options.clone(), ..Settings::with_variables(variables) };
        Target::build(&info(self.target), &settings).unwrap()
    }

    /// Runs the shared suite, checks what the stand-in saw, and gives the lifecycle sample.
    pub async fn behaves(&self) -> Sample {
        let (standin, target) = self.start().await;
        let sample = behaviour::check(&target).await.unwrap_or_else(|why| panic!("{}: {why}", self.target));
        assert_eq!(self.harm_done(&standin, &target), Vec::<String>::new());
        if target.driver.capabilities().teardown == Teardown::Deletable {
            self.sets_a_lifetime_and_reads_every_page().await;
        }
        sample
    }

    async fn sets_a_lifetime_and_reads_every_page(&self) {
        let (standin, Target { driver, .. }) = self.start().await;
        let (installation, lifetime) = (Installation::random(), Duration::from_secs(300));
        driver.prepare().await.unwrap();
        for _ in 0..5 {
            let spec = Spec::new(Tag::new(&installation, Utc::now() + lifetime), lifetime);
            driver.create(&mut Sandbox::new(spec, driver.placement())).await.unwrap();
        }
        assert_eq!(
            sanderling_probes::Listing::whole(&*driver, &installation).await.unwrap().len(),
            5,
            "the list has every page"
        );
        if driver.capabilities().lifetime {
            for sandbox in standin.sandboxes().iter().filter(|sandbox| !sandbox.foreign) {
                assert!(sandbox.expires_at.is_some(), "the create request sets a lifetime");
            }
        }
    }

    /// Every fault gives a short, typed error with the right blame, and teardown still runs.
    pub async fn survives_faults(&self) {
        let cases = self.cases(&self.start().await.1);
        let mut problems = join_all(cases.iter().map(|case| self.try_case(case))).await.concat();
        problems.extend(self.try_another_key().await);
        problems.extend(self.try_deletes_that_never_work().await);
        assert!(problems.is_empty(), "{}:\n{}", self.target, problems.join("\n"));
    }

    fn cases(&self, target: &Target) -> Vec<Case> {
        use ErrorKind::*;
        let can = target.driver.capabilities();
        let steps = if can.separate_create { &[Op::Create, Op::Exec][..] } else { &[Op::Exec] };
        let mut cases = Vec::new();
        let mut add = |op, fault, times, usual: &[ErrorKind]| {
            let exception = self.exceptions.iter().find(|(o, f, _)| (*o, *f) == (op, fault));
            let kinds = exception.map_or(usual.to_vec(), |(.., kind)| kind.iter().copied().collect());
            let is_outlasted = exception.is_some() && kinds.is_empty();
            cases.push(Case { op, fault, times: if is_outlasted { 1 } else { times }, kinds });
        };
        add(steps[0], Fault::Refuse(Refusal::WrongKey), ALWAYS, &[BadCredentials]);
        add(steps[0], Fault::Refuse(Refusal::NoCredit), ALWAYS, &[NoCredit]);
        add(steps[0], Fault::Refuse(Refusal::Quota), ALWAYS, &[Quota]);
        add(steps[0], Fault::Refuse(Refusal::RateLimit), 1, &[RateLimited]);
        add(steps[0], Fault::CommitThenFail, 1, &[Timeout]);
        for &op in steps {
            add(op, Fault::HtmlPage, 1, &[Unavailable]);
            add(op, Fault::EchoHeaders, 1, &[Unavailable]);
            add(op, Fault::Redirect, 1, &[Setup]);
            add(op, Fault::Hang, 1, &[Timeout]);
            add(op, Fault::CutStream, ALWAYS, &[CutStream]);
            add(op, Fault::Truncated, ALWAYS, &[CutStream, BadReply]);
            add(op, Fault::Endless, ALWAYS, &[BadReply]);
            add(op, Fault::Oversized, ALWAYS, &[BadReply]);
        }
        add(Op::Exec, Fault::CutAtEnd, ALWAYS, &[]);
        add(Op::Exec, Fault::HangAtEnd, ALWAYS, &[]);
        if can.teardown == Teardown::Deletable {
            for fault in [Fault::HtmlPage, Fault::Refuse(Refusal::RateLimit), Fault::CommitThenFail] {
                add(Op::Destroy, fault, 1, &[]);
            }
        }
        cases
    }

    async fn try_case(&self, case: &Case) -> Vec<String> {
        let (standin, target) = self.start().await;
        standin.inject(case.op, case.fault, case.times);
        let mut plan = one_start();
        if case.fault == Fault::Hang {
            // The other cases go first, so that they do not eat into this short deadline.
            tokio::time::sleep(Duration::from_secs(1)).await;
            plan.patience.step = Duration::from_secs(3);
        }
        let report = probe(&target, &plan).await;
        let mut problems = self.harm_done(&standin, &target);
        problems.extend(wrong_verdict(&report, &case.kinds));
        let shown = serde_json::to_string(&report).unwrap();
        if standin.secrets().iter().any(|secret| shown.contains(secret)) {
            problems.push(format!("the report shows a secret: {shown}"));
        }
        if report.unconfirmed > 0 {
            problems.push(format!("teardown is unconfirmed: {:?}", report.leftovers));
        }
        if standin.history().iter().filter(|sandbox| !sandbox.foreign).count() > 1 {
            problems.push("the create was sent again".into());
        }
        problems.iter().map(|problem| format!("{:?} on {:?}: {problem}", case.fault, case.op)).collect()
    }

    /// Unlike an injected refusal, this shows that the stand-in checks the key.
    async fn try_another_key(&self) -> Option<String> {
        let (standin, _) = self.start().await;
        let variables =
            standin.env().into_iter().map(|(name, value)| (name, value.replace(KEY, "another0key")));
        let report = probe(&self.target_with(variables), &one_start()).await;
        wrong_verdict(&report, &[ErrorKind::BadCredentials]).map(|problem| format!("another key: {problem}"))
    }

    async fn try_deletes_that_never_work(&self) -> Option<String> {
        let (standin, target) = self.start().await;
        if target.driver.capabilities().teardown != Teardown::Deletable {
            return None;
        }
        standin.inject(Op::Destroy, Fault::Status(500), ALWAYS);
        let mut plan = one_start();
        plan.patience.teardown = Duration::from_millis(500);
        let report = probe(&target, &plan).await;
        (report.unconfirmed != 1).then(|| format!("a failed delete must stay unconfirmed: {report:?}"))
    }

    fn harm_done(&self, standin: &StandIn, target: &Target) -> Vec<String> {
        let log = standin.log();
        let key_strayed = log.iter().any(|request| request.plane == Plane::Sandbox && request.contains(KEY));
        let expires = matches!(target.driver.capabilities().teardown, Teardown::SelfExpiring { .. });
        let harms = [
            (!expires && !standin.leftovers().is_empty(), "something was left behind"),
            (standin.foreign_disturbed(), "a foreign sandbox was disturbed"),
            (log.iter().any(|request| request.plane == Plane::Elsewhere), "a redirect was followed"),
            (key_strayed && !self.key_reaches_sandbox, "the account key went to a sandbox's endpoint"),
        ];
        harms.iter().filter(|(done, _)| *done).map(|(_, harm)| harm.to_string()).collect()
    }
}

/// One sample of the start suite. A stand-in lists a sandbox at once, so the waits for it are short.
pub fn one_start() -> Plan {
    let mut plan = Plan::new(Suite::Start, Mode::Sequential, 1);
    plan.patience.grace = Duration::from_millis(300);
    plan.patience.unlisted = Some(Duration::ZERO);
    plan
}

pub async fn probe(target: &Target, plan: &Plan) -> Report {
    run(target, plan, Arc::new(MemoryLedger::default()), Control::default()).await
}

/// What is wrong with the report, unless its one sample failed with one of these kinds, or with none succeeded.
pub fn wrong_verdict(report: &Report, kinds: &[ErrorKind]) -> Option<String> {
    let [sample] = &report.samples[..] else { return Some(format!("expected one sample: {report:?}")) };
    let right = match &sample.error {
        None => kinds.is_empty() && sample.ok,
        Some(failure) => {
            let typed =
                failure.kind.is_some_and(|kind| kinds.contains(&kind) && sample.blame == Some(kind.blame()));
            typed
                && sample.tti_ms.is_none()
                && failure.message.len() < 400
                && !failure.message.contains("<html")
        }
    };
    (!right).then(|| format!("expected {kinds:?}, got {:?}, blamed on {:?}", sample.error, sample.blame))
}
