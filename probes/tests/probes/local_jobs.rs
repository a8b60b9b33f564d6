//! Jobs in real sandboxes.

use std::path::Path;
use std::sync::Arc;

use sanderling_probes::*;
use tempfile::TempDir;

use crate::job_files::job;
use crate::local::Podman;
use crate::scripted::until;

const SECRET: &str = "made-up-secret-7d1f3b";

struct Host {
    info: DriverInfo,
    settings: Settings,
    folder: TempDir,
}

impl Host {
    fn new(name: &str, docker_host: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let variables =
            [("TMPDIR", folder.path().to_str().unwrap()), ("DOCKER_HOST", docker_host), ("TOKEN", SECRET)];
        let info = drivers().into_iter().find(|info| info.target == name).unwrap();
        Self { info, settings: Settings::with_variables(variables), folder }
    }

    async fn run(&self, job: Job, control: Control) -> Report {
        let target = job.target(self.info.target, &self.info, &self.settings).unwrap();
        let plan = Plan::of_job(Arc::new(job), Mode::Sequential, 1);
        let report = run(&target, &plan, Arc::new(MemoryLedger::default()), control).await;
        assert_eq!(report.unconfirmed, 0, "{report:?}");
        let mut find = std::process::Command::new("find");
        let files = find.arg(self.folder.path()).args(["-name", "home"]).output().unwrap().stdout;
        assert_eq!(String::from_utf8_lossy(&files), "");
        report
    }

    async fn passes(&self, job: Job) -> Report {
        let report = self.run(job, Control::default()).await;
        assert!(report.samples[0].ok, "{report:?}");
        report
    }

    async fn check(&self) {
        for name in Job::shipped_names() {
            self.passes(Job::shipped(name).unwrap()).await;
        }
        self.is_confined().await;
        self.has_a_network_only_if_asked().await;
        self.leaves_no_process().await;
    }

    async fn is_confined(&self) {
        let private = tempfile::NamedTempFile::new().unwrap();
        let text = format!(
            r#"
            secrets: [TOKEN]
            steps:
              - test ! -e {} && test ! -e {}
              - test -z "$CARGO_MANIFEST_DIR$TMPDIR$DOCKER_HOST"
              - mkdir -p locked/in; chmod 0 locked
              - echo "is $TOKEN" > /dev/stderr; kill 0"#,
            private.path().display(),
            env!("CARGO_MANIFEST_DIR"),
        );
        let run = self.run(job(&text), Control::default()).await.samples.remove(0).job.unwrap();
        let failure = run.failure.unwrap();
        assert_eq!((&*failure.step, failure.exit_code), ("step-4", Some(143)), "{failure:?}");
        assert!(failure.output.starts_with("is [redacted]"), "{failure:?}");
        assert!(run.size.vcpu.is_some() && run.size.memory_mib.is_some());
    }

    async fn has_a_network_only_if_asked(&self) {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        // busybox has no curl, and its wget cannot wait for a reply under Debian 12's runsc.
        let url = format!("http://{}/", listener.local_addr().unwrap());
        let steps = format!("steps: ['(curl -q -s {url} || busybox wget -q -O - {url}) | grep hello']");
        let server = axum::serve(listener, axum::Router::new().fallback(async || "hello"));
        let server = tokio::spawn(server.into_future());
        self.passes(job(&format!("network: true\n{steps}"))).await;
        let closed = self.run(job(&steps), Control::default()).await.samples.remove(0);
        assert_eq!(closed.job.unwrap().failure.unwrap().exit_code, Some(1));
        server.abort();
    }

    /// gVisor's processes are not the host's, and go with its own, whose end the teardown confirms.
    async fn leaves_no_process(&self) {
        let mark = format!("86{}", rand::random::<u16>());
        let sleeps = || {
            let is_marked = |folder: &Path| {
                std::fs::read(folder.join("cmdline"))
                    .is_ok_and(|line| line == format!("sleep\0{mark}\0").as_bytes())
            };
            std::fs::read_dir("/proc").unwrap().flatten().any(|entry| is_marked(&entry.path()))
        };
        self.passes(job(&format!("steps: ['setsid sleep {mark} & sleep 0.2']"))).await;
        assert!(!sleeps());
        if self.info.target != "gvisor" {
            let control = Control::default();
            let stop = async {
                until(sleeps).await;
                control.stop.cancel();
            };
            let (report, ()) =
                tokio::join!(self.run(job(&format!("steps: [sleep {mark}]")), control.clone()), stop);
            assert_eq!((report.stopped, sleeps()), (Some(Stop::Interrupted), false));
        }
    }
}

async fn check_on_the_host(name: &str) {
    let host = Host::new(name, "");
    host.check().await;
    let report = host.passes(job("vcpu: 1000\nsteps: ['whoami; getent hosts localhost']")).await;
    assert!(report.samples[0].job.as_ref().unwrap().size.vcpu < Some(1000.0));
    assert!(report.warnings.iter().any(|warning| warning.contains("asks for 1000 vCPUs")), "{report:?}");
}

#[tokio::test]
#[ignore = "needs util-linux, busybox and user namespaces"]
async fn unshare() {
    check_on_the_host("unshare").await;
}

#[tokio::test]
#[ignore = "needs bubblewrap and busybox"]
async fn bubblewrap() {
    check_on_the_host("bubblewrap").await;
}

#[tokio::test]
#[ignore = "needs root, runsc and busybox"]
async fn gvisor() {
    check_on_the_host("gvisor").await;
}

#[tokio::test]
#[ignore = "needs root, podman, runc and busybox-static"]
async fn docker() {
    let podman = Podman::start().await;
    let mut host = Host::new("docker", &format!("unix://{}/socket", podman.folder.path().display()));
    host.settings.options.image = Some(Podman::IMAGE.into());
    host.check().await;
    let absent = host.run(job("image: localhost/absent:1\nsteps: [a]"), Control::default()).await;
    assert_eq!(absent.samples[0].blame, Some(Blame::Prober));
}
