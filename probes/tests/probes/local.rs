//! Real sandboxes. They need programs and user namespaces that not every machine has.

use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use chrono::Utc;
use sanderling_probes::*;
use tempfile::TempDir;

use crate::scripted::{LONG, until};

fn target(name: &str, settings: &Settings) -> Target {
    Target::build(drivers().iter().find(|info| info.target == name).unwrap(), settings).unwrap()
}

async fn started(target: &Target, lifetime: Duration) -> Sandbox {
    let spec = Spec::new(Tag::new(&Installation::random(), Utc::now()), lifetime);
    let mut sandbox = Sandbox::new(spec, target.driver.placement());
    target.driver.create(&mut sandbox).await.unwrap();
    sandbox
}

async fn wait_until_gone(target: &Target, resource: &Resource) {
    let waiting = async {
        while target.driver.exists(resource).await.unwrap() {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(LONG, waiting).await.expect("the sandbox is still there");
}

/// Runs the behaviour suite and what is asked of local drivers alone.
async fn check(name: &str, settings: &Settings) -> Sample {
    let target = target(name, settings);
    let sample = behaviour::check(&target).await.unwrap();
    hides_the_host(&target).await;
    if target.driver.capabilities().egress_block {
        blocks_egress(&target).await;
    }

    let mut left_behind = started(&target, LONG).await;
    if target.driver.capabilities().pause.is_some() {
        target.driver.pause(&mut left_behind).await.unwrap();
    }
    let another_process = self::target(name, settings);
    another_process.driver.delete(&left_behind.resource()).await.unwrap();
    wait_until_gone(&another_process, &left_behind.resource()).await;
    sample
}

async fn hides_the_host(target: &Target) {
    let private = tempfile::NamedTempFile::new().unwrap();
    let mut sandbox = started(target, LONG).await;
    let mut exec = async |code: &str| target.driver.exec(&mut sandbox, code).await.unwrap();
    for path in [private.path().to_str().unwrap(), env!("CARGO_MANIFEST_DIR"), "/etc/shadow", "/old"] {
        assert_eq!(exec(&format!("test -e '{path}'")).await.exit_code, 1, "{path} is in sight");
    }
    assert!(std::env::var("CARGO_MANIFEST_DIR").is_ok());
    let environments = exec("env; cat /proc/[0-9]*/environ").await.stdout;
    assert!(environments.contains("PATH=") && !environments.contains("CARGO"), "{environments}");
    let interfaces = exec("grep : /proc/net/dev").await.stdout;
    assert!(interfaces.lines().all(|line| line.trim().starts_with("lo:")), "{interfaces}");
    if target.name != "docker" {
        assert_eq!(exec("test -w /usr/bin").await.exit_code, 1);
        assert!(exec("grep CapEff /proc/self/status").await.stdout.contains("0000000000000000"));
    }
    let quoted = exec("printf '%s' \"it's 1\"; echo oops >&2; exit 4").await;
    assert_eq!(quoted, Output { exit_code: 4, stdout: "it's 1".into(), stderr: "oops\n".into() });
    target.driver.delete(&sandbox.resource()).await.unwrap();
}

async fn blocks_egress(target: &Target) {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut plan = Plan::new(Suite::Lifecycle, Mode::Sequential, 1);
    plan.canary = Some(format!("http://{}/it's", listener.local_addr().unwrap()).parse().unwrap());
    let canary =
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(async || "hello")).into_future());
    let report = run(target, &plan, Arc::new(MemoryLedger::default()), Control::default()).await;
    canary.abort();
    assert!(report.samples[0].findings.contains(&Finding::EgressBlocked { holds: true }), "{report:?}");
}

async fn ends_with_its_lifetime(target: &Target) {
    wait_until_gone(target, &started(target, Duration::from_secs(3)).await.resource()).await;
}

#[tokio::test]
#[ignore = "needs util-linux and user namespaces"]
async fn unshare() {
    check("unshare", &Settings::default()).await;
    ends_with_its_lifetime(&target("unshare", &Settings::default())).await;
}

#[tokio::test]
#[ignore = "needs bubblewrap"]
async fn bubblewrap() {
    check("bubblewrap", &Settings::default()).await;
    ends_with_its_lifetime(&target("bubblewrap", &Settings::default())).await;
}

#[tokio::test]
#[ignore = "needs runsc"]
async fn gvisor() {
    let folder = TempDir::new().unwrap();
    let settings = Settings::with_variables([("TMPDIR", folder.path().to_str().unwrap())]);
    let sample = check("gvisor", &settings).await;
    assert_eq!(sample.resumed_from, Some(Keeps::Memory));
    assert!(sample.findings.contains(&Finding::ForkIndependent { holds: true }));
    assert_eq!(local::best(&settings).await.unwrap().target, "gvisor");
    let files = Command::new("find").arg(folder.path()).args(["-mindepth", "3"]).output().unwrap().stdout;
    assert_eq!(String::from_utf8_lossy(&files), "");
}

/// Runs the tests above, and two of jobs, again, as `nobody`, from a copy of this program that such a user can reach.
#[test]
#[ignore = "needs root, to give it up"]
fn none_of_those_needs_root() {
    let folder = TempDir::new().unwrap();
    std::fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let copy = folder.path().join("probes");
    assert!(Command::new("cp").arg(std::env::current_exe().unwrap()).arg(&copy).status().unwrap().success());
    let mut command = Command::new("setpriv");
    command.args(["--reuid", "65534", "--regid", "65534", "--clear-groups"]).arg(copy).current_dir("/");
    command.args(["--ignored", "--exact", "local::unshare", "local::bubblewrap", "local::gvisor"]);
    command.args(["local_jobs::unshare", "local_jobs::bubblewrap"]);
    let said = command
        .env_clear()
        .env("PATH", "/usr/bin:/bin")
        .env("CARGO_MANIFEST_DIR", "set")
        .output()
        .unwrap()
        .stdout;
    let said = String::from_utf8_lossy(&said);
    assert!(said.contains("5 passed; 0 failed"), "{said}");
}

#[tokio::test]
#[ignore = "needs root, podman, runc and busybox-static"]
async fn docker() {
    let podman = Podman::start().await;
    let mut settings = Settings::with_variables([(
        "DOCKER_HOST",
        format!("unix://{}/socket", podman.folder.path().display()),
    )]);
    let ledger = Arc::new(MemoryLedger::default());
    let plan = Plan::new(Suite::Start, Mode::Sequential, 1);
    settings.options.image = Some("localhost/absent:1".into());
    let report = run(&target("docker", &settings), &plan, ledger, Control::default()).await;
    assert_eq!((report.samples[0].blame, report.unconfirmed), (Some(Blame::Prober), 0), "{report:?}");

    settings.options.image = Some(Podman::IMAGE.into());
    assert_eq!(check("docker", &settings).await.resumed_from, Some(Keeps::Memory));
    ends_with_its_lifetime(&target("docker", &settings)).await;
}

#[tokio::test]
async fn a_host_with_no_sandbox_is_told_what_to_install() {
    let empty = TempDir::new().unwrap();
    let settings = Settings::with_variables([("PATH", empty.path().to_str().unwrap())]);
    let message = local::best(&settings).await.unwrap_err().message;
    assert!(
        ["gvisor", "bubblewrap", "unshare", "install", "DOCKER_HOST"]
            .iter()
            .all(|word| message.contains(word))
    );
}

/// A podman with its own storage and socket, and one image made of busybox.
pub struct Podman {
    pub folder: TempDir,
    server: Child,
}

impl Podman {
    pub const IMAGE: &str = "localhost/busybox:1";

    pub async fn start() -> Self {
        let folder = TempDir::new().unwrap();
        // conmon lingers for five minutes after each exec unless told otherwise.
        let setup = format!(
            "printf '[engine]\\nexit_command_delay = 1\\n' > containers.conf
             mkdir -p image/bin image/tmp; cp /bin/busybox image/bin
             for applet in $(busybox --list | grep -vx busybox); do ln -s busybox image/bin/$applet; done
             tar -C image -cf image.tar .
             set -- --root $PWD/root --runroot $PWD/run --tmpdir $PWD/tmp --storage-driver vfs \
                 --cgroup-manager cgroupfs --events-backend none --runtime runc
             podman \"$@\" import image.tar {}
             exec podman \"$@\" system service --time 120 unix://$PWD/socket",
            Self::IMAGE
        );
        let mut command = Command::new("sh");
        command.args(["-ec", &setup]).current_dir(&folder).env_clear().env("PATH", "/usr/bin:/usr/sbin:/bin");
        command.env("HOME", folder.path()).env("CONTAINERS_CONF", folder.path().join("containers.conf"));
        let podman =
            Self { server: command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(), folder };
        until(|| podman.folder.path().join("socket").exists()).await;
        podman
    }
}

impl Drop for Podman {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
