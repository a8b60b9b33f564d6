//! A folder, a store and a stand-in, and the binary pointed at them with nothing else in its environment.

use std::process::{Output, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use sanderling_probes::Sample;
use sanderling_standins::frame::{Options, StandIn};
use sanderling_store::{ProbeRun, Store};
use serde_json::Value;
use tokio::process::{Child, Command};

pub const TOKEN: &str = "a-made-up-token-that-is-long-enough";
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Rig {
    pub folder: tempfile::TempDir,
    pub database: String,
    pub e2b: StandIn,
}

impl Rig {
    pub async fn new(config: &str) -> Self {
        Self::with(config, Options { instant: true, ..Options::default() }).await
    }

    pub async fn with(config: &str, options: Options) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let e2b = StandIn::start_with(sanderling_standins::provider("e2b").unwrap(), options).await.unwrap();
        let rig = Self { database: format!("sqlite://{}/store.db", folder.path().display()), folder, e2b };
        rig.configure(config);
        rig
    }

    pub async fn on_postgres(config: &str) -> Self {
        let mut rig = Self::new(config).await;
        let name = format!("test_{}", uuid::Uuid::new_v4().simple());
        rig.database = format!("{}/{name}", psql(&format!("CREATE DATABASE {name}")).await);
        rig
    }

    /// Processes read it as they start.
    pub fn configure(&self, config: &str) {
        self.write("sanderling.yaml", config);
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sanderling"));
        command.args(line.split(' ')).current_dir(&self.folder).env_clear().envs(self.e2b.env());
        command
            .env("PATH", "/usr/bin:/bin")
            .env("HOME", self.folder.path())
            .env("TMPDIR", self.folder.path());
        command.env("SANDERLING_DATABASE_URL", &self.database);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        command
    }

    pub fn spawn(&self, line: &str) -> Child {
        self.command(line).spawn().unwrap()
    }

    pub async fn run(&self, line: &str) -> Ran {
        finish(self.spawn(line)).await
    }

    pub async fn json(&self, line: &str, status: i32) -> Value {
        self.run(&format!("{line} --format json")).await.expect(status).json()
    }

    pub async fn serve(&self) -> Server {
        self.serve_with("").await
    }

    pub async fn serve_with(&self, flags: &str) -> Server {
        self.start(self.command(format!("serve --listen 127.0.0.1:0 {flags}").trim_end())).await
    }

    pub async fn start(&self, mut command: Command) -> Server {
        let log = self.folder.path().join(format!("{}.log", uuid::Uuid::new_v4()));
        let file = std::fs::File::create(&log).unwrap();
        let mut child = command
            .env("SANDERLING_TOKEN", TOKEN)
            .stdout(file.try_clone().unwrap())
            .stderr(file)
            .spawn()
            .unwrap();
        let url = until(async || {
            let said = std::fs::read_to_string(&log).unwrap();
            assert!(child.try_wait().unwrap().is_none(), "{said}");
            let port = said.split_once("http://127.0.0.1:")?.1.split_once(|c: char| !c.is_ascii_digit())?.0;
            Some(format!("http://127.0.0.1:{port}"))
        })
        .await;
        Server { child, url }
    }

    pub async fn store(&self) -> Store {
        Store::open(&self.database).await.unwrap()
    }

    pub fn key(&self) -> String {
        self.e2b.env()["E2B_API_KEY"].clone()
    }

    pub async fn until_live(&self, sandboxes: usize) {
        until(async || (self.e2b.leftovers().len() == sandboxes).then_some(())).await;
    }
}

pub struct Server {
    pub child: Child,
    pub url: String,
}

impl Server {
    pub async fn stop(self) {
        signal(&self.child, Signal::TERM);
        finish(self.child).await.expect(0);
    }
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no `{words}` in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).expect(&self.stderr)
    }
}

pub async fn finish(child: Child) -> Ran {
    let Output { status, stdout, stderr } =
        tokio::time::timeout(PATIENCE, child.wait_with_output()).await.unwrap().unwrap();
    Ran {
        status: status.code(),
        stdout: String::from_utf8(stdout).unwrap(),
        stderr: String::from_utf8(stderr).unwrap(),
    }
}

pub fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_raw(child.id().unwrap() as i32).unwrap(), signal).unwrap();
}

pub async fn until<T>(mut found: impl AsyncFnMut() -> Option<T>) -> T {
    let waiting = async {
        loop {
            if let Some(found) = found().await {
                return found;
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(PATIENCE, waiting).await.expect("the condition never held")
}

/// Oldest first.
pub async fn runs(store: &Store) -> Vec<ProbeRun> {
    store.runs(None, 10_000).await.unwrap().into_iter().rev().collect()
}

pub async fn samples(store: &Store) -> Vec<Sample> {
    let mut samples = Vec::new();
    for run in runs(store).await {
        samples.extend(store.samples_of_run(&run.id).await.unwrap());
    }
    samples
}

/// Runs a statement on the tests' PostgreSQL server, and gives the server's URL.
pub async fn psql(statement: &str) -> String {
    let server = std::env::var("SANDERLING_TEST_POSTGRES").expect("SANDERLING_TEST_POSTGRES is not set");
    let status = Command::new("psql").args([&format!("{server}/postgres"), "-qXc", statement]).status().await;
    assert!(status.unwrap().success());
    server
}
