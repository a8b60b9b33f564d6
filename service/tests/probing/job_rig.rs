//! A rig whose stand-ins really run commands, with a second vendor and a `command` target beside E2B.

use sanderling_standins::frame::{Options, StandIn};
use tokio::process::Command;

use crate::rig::*;

pub const SECRET: &str = "a-made-up-secret-for-the-job";

pub struct JobRig {
    pub rig: Rig,
    pub blaxel: StandIn,
}

impl std::ops::Deref for JobRig {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.rig
    }
}

impl JobRig {
    /// `job` goes into `job.yaml`.
    pub async fn new(config: &str, job: &str) -> Self {
        let rig = Rig::with(config, Options::default()).await;
        rig.write("job.yaml", job);
        Self { rig, blaxel: StandIn::start(sanderling_standins::provider("blaxel").unwrap()).await.unwrap() }
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.rig.command(line);
        command.envs(self.blaxel.env()).env("JOB_TOKEN", SECRET).env("COLUMNS", "300");
        command
    }

    pub async fn run(&self, line: &str) -> Ran {
        finish(self.command(line).spawn().unwrap()).await
    }

    pub async fn serve(&self) -> Server {
        self.start(self.command("serve --listen 127.0.0.1:0 --open-reads")).await
    }

    /// Makes `acme` a `command` target whose sandboxes are folders.
    pub fn configure_with_acme(&self, others: &str) {
        self.write(
            "sanderling_protocol.py",
            include_str!("../../../examples/command-driver/sanderling_protocol.py"),
        );
        self.write("driver.py", include_str!("../../../probes/tests/wire/folders_driver.py"));
        let folder = self.folder.path().join("sandboxes");
        std::fs::create_dir(&folder).unwrap();
        let acme = format!("{{driver: command, command: [python3, driver.py, '{}']}}", folder.display());
        self.configure(&format!("targets: {{acme: {acme}, {others}}}"));
    }

    /// The store, its journal and the logs.
    pub fn files(&self) -> String {
        let read = |file: std::fs::DirEntry| std::fs::read(file.path()).unwrap_or_default();
        let bytes = std::fs::read_dir(&self.folder).unwrap().flat_map(|file| read(file.unwrap()));
        String::from_utf8_lossy(&Vec::from_iter(bytes)).into_owned()
    }

    pub fn nothing_was_asked(&self) -> bool {
        self.e2b.log().is_empty() && self.blaxel.log().is_empty()
    }
}
