//! A wrong clock, a new host name, a full disk, a damaged file and a pooler.

use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use chrono::{TimeDelta, Utc};
use rustix::process::Signal;
use sanderling_probes::Sample;
use sanderling_store::{RunStatus, Store};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::rig::*;

const TARGETS: &str = "targets: {e2b: {price: {sandbox: 1}, budget: {daily: 999}}}";
const SERVE: &str = "serve --listen 127.0.0.1:0";

fn every(period: &str) -> String {
    format!("{TARGETS}\nschedules: [{{target: e2b, every: {period}, samples: 1, name: regular}}]")
}

/// Starts a command after a shell script, in namespaces of its own.
fn after_script(rig: &Rig, script: &str, line: &str) -> Child {
    let inner = rig.command(line);
    let inner = inner.as_std();
    let mut command = Command::new("unshare");
    command.args([
        "--map-root-user",
        "--uts",
        "--mount",
        "sh",
        "-ec",
        &format!("{script}\nexec \"$@\""),
        "sh",
    ]);
    command.arg(inner.get_program()).args(inner.get_args()).current_dir(&rig.folder).env_clear();
    command.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true).spawn().unwrap()
}

fn with_clock(rig: &Rig, offset: &str) -> Child {
    let mut command = rig.command(SERVE);
    command.env("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1").env("FAKETIME", offset);
    command.env("FAKETIME_DONT_FAKE_MONOTONIC", "1").spawn().unwrap()
}

async fn stop(server: Child) {
    signal(&server, Signal::TERM);
    finish(server).await.expect(0);
}

async fn until_done(store: &Store, count: usize) {
    let done = async || runs(store).await.iter().filter(|run| run.status == RunStatus::Done).count();
    until(async || (done().await >= count).then_some(())).await;
}

async fn vantages(store: &Store) -> Vec<String> {
    Vec::from_iter(BTreeSet::from_iter(runs(store).await.into_iter().map(|run| run.vantage)))
}

async fn add_aged(store: &Store, days: &[i64]) {
    let aged = |days: &i64| {
        let taken = Utc::now() - TimeDelta::days(*days);
        Sample::new(days.to_string(), "run".into(), "e2b".into(), "lab".into(), taken)
    };
    store.add_samples(&Vec::from_iter(days.iter().map(aged))).await.unwrap();
}

#[tokio::test]
async fn with_no_retention_everything_is_kept() {
    let rig = Rig::new(&every("1s")).await;
    let store = rig.store().await;
    add_aged(&store, &[4000]).await;
    let server = rig.serve().await;
    until_done(&store, 2).await;
    server.stop().await;
    assert_eq!(store.samples_of_run("run").await.unwrap().len(), 1);
}

#[tokio::test]
#[ignore = "needs libfaketime"]
async fn a_fast_clock_prunes_nothing_and_its_correction_silences_nothing() {
    let rig = Rig::new(&format!("retention: 7d\n{}", every("1s"))).await;
    let store = rig.store().await;
    add_aged(&store, &[8, 6]).await;
    for offset in ["+900d", "+900d", "+900d", "+0"] {
        let (before, server) = (runs(&store).await.len(), with_clock(&rig, offset));
        until_done(&store, before + 2).await;
        stop(server).await;
        assert_eq!(
            Vec::from_iter(store.samples_of_run("run").await.unwrap().into_iter().map(|s| s.id)),
            ["6"]
        );
    }
    assert!(runs(&store).await[0].started_at > Utc::now() + TimeDelta::days(899), "the clock was never fast");
}

#[tokio::test]
async fn a_report_that_a_fast_clock_wrote_is_written_again() {
    let rig =
        Rig::new("schedules: []\nreports: [{out: report.md, every: 3650d, compare: [e2b, modal]}]").await;
    let path = rig.folder.path().join("report.md");
    std::fs::File::create(&path).unwrap().set_modified((Utc::now() + TimeDelta::days(3)).into()).unwrap();
    let _server = rig.serve().await;
    until(async || std::fs::read_to_string(&path).unwrap().contains("E2B").then_some(())).await;
}

#[tokio::test]
#[ignore = "needs user namespaces"]
async fn on_sqlite_a_new_host_name_keeps_the_series_and_its_slots() {
    let rig = Rig::new(&every("3650d")).await;
    let (store, first) = (rig.store().await, after_script(&rig, "hostname first", SERVE));
    until_done(&store, 1).await;
    stop(first).await;
    let probe = after_script(&rig, "hostname second; HOME=$PWD/other", "probe run e2b --samples 1");
    finish(probe).await.expect(0);
    assert_eq!(vantages(&store).await, ["first"]);
}

#[tokio::test]
#[ignore = "needs user namespaces, and PostgreSQL at SANDERLING_TEST_POSTGRES"]
async fn on_postgres_a_vantage_follows_the_data_folder_and_places_never_pool() {
    let rig = Rig::on_postgres(&every("3650d")).await;
    let probe = async |script: &str, vantage: &str| {
        let ran = finish(after_script(&rig, script, "probe run e2b --samples 1")).await;
        ran.expect(0).says(&format!("e2b from {vantage}:"));
    };
    let (store, server) = (rig.store().await, after_script(&rig, "hostname server", SERVE));
    until_done(&store, 1).await;
    probe("hostname beside", "beside").await;
    stop(server).await;
    probe("hostname laptop; HOME=$PWD/laptop", "laptop").await;
    probe("hostname renamed", "server").await;
    probe("hostname beside", "beside").await;

    let container = after_script(&rig, "hostname container; HOME=$PWD/container", SERVE);
    until(async || store.last_slot("regular", "container").await.unwrap()).await;
    stop(container).await;
    assert_eq!(vantages(&store).await, ["beside", "laptop", "server"], "the slot ran again");
}

async fn measured() -> Rig {
    let rig = Rig::new("targets: {e2b: {offering: e2b}}").await;
    rig.run("probe run e2b --samples 10 --vantage lab").await.expect(0);
    rig
}

#[tokio::test]
async fn a_damaged_store_is_named_and_left_as_it_is() {
    let rig = measured().await;
    let path = rig.folder.path().join("store.db");
    let whole = std::fs::read(&path).unwrap();
    let overwritten = |bytes: std::ops::Range<usize>| {
        let mut damaged = whole.clone();
        damaged[bytes].fill(0xff);
        damaged
    };
    let page_of =
        |text: &[u8]| whole.windows(text.len()).rposition(|found| found == text).unwrap() / 4096 * 4096;
    let (samples, runs) = (page_of(b"|sequential|"), page_of(b"labstartsequential"));
    for damaged in [
        overwritten(0..100),
        whole[..whole.len() / 2].to_vec(),
        overwritten(samples..samples + 4096),
        // No answer reads this page, but keeping the catalog's revision would write to the file.
        overwritten(runs..runs + 4096),
    ] {
        std::fs::write(&path, &damaged).unwrap();
        for line in ["recommend", "estimate e2b", "compare e2b modal"] {
            let ran = rig.run(line).await.expect(0).says(path.to_str().unwrap());
            assert!(ran.stdout.contains('$') && std::fs::read(&path).unwrap() == damaged, "{line}");
        }
    }
    rig.run("probe runs").await.expect(1).says("is damaged");
}

#[tokio::test]
#[ignore = "needs user namespaces"]
async fn a_full_disk_still_gives_its_measurements() {
    let (stopped, crashed) = (measured().await, Rig::new("targets: {e2b: {offering: e2b}}").await);
    // While this is open, the samples stay in the log.
    let _open = crashed.store().await;
    crashed.run("probe run e2b --samples 10 --vantage lab").await.expect(0);
    let on_full_disk = |files: &str| {
        format!(
            "mkdir -p disk; mount -t tmpfs -o size=8m none disk; cp {files} disk
             cat /dev/zero >disk/filler 2>/dev/null || export SANDERLING_DATABASE_URL=sqlite://disk/store.db"
        )
    };
    for (rig, files) in [(&stopped, "store.db"), (&crashed, "store.db store.db-wal")] {
        for line in ["recommend --include e2b --format json", "stats"] {
            let ran = finish(after_script(rig, &on_full_disk(files), line)).await;
            assert!(
                ran.expect(0).says("disk/store.db").stdout.contains("probes from lab"),
                "{files}: {line}"
            );
        }
        finish(after_script(rig, &on_full_disk(files), "store backup copy.db")).await.expect(0);
        rig.run("stats --database sqlite://copy.db").await.expect(0).says("probes from lab");
    }
    stopped.configure("schedules: [{target: unshare, cron: '0 0 29 2 *'}]");
    let mut serve = after_script(
        &stopped,
        &on_full_disk("store.db").replace("cat /dev/zero >disk/filler 2>/dev/null || ", ""),
        "serve --listen 127.0.0.1:0",
    );
    let mut said = String::new();
    BufReader::new(serve.stdout.take().unwrap()).read_line(&mut said).await.unwrap();
    let url = said.split_whitespace().last().unwrap();
    let status = async |path| crate::api::client().get(format!("{url}{path}")).send().await.unwrap().status();
    assert_eq!(status("/readyz").await, 200);
    let filler = format!("/proc/{}/cwd/disk/filler", serve.id().unwrap());
    assert_eq!(std::fs::write(filler, vec![1; 9 << 20]).unwrap_err().kind(), std::io::ErrorKind::StorageFull);
    assert_eq!([status("/readyz").await, status("/v1/recommendations").await], [503, 200]);
    let page = crate::api::client().get(format!("{url}/probes")).send().await.unwrap().text().await.unwrap();
    assert!(page.contains("Disk full") && !page.contains("Budget too small"), "{page}");

    finish(after_script(&stopped, &on_full_disk("sanderling.yaml"), "estimate"))
        .await
        .expect(0)
        .says("disk/store.db");
}

/// Debian's PgBouncer with these settings, in front of the rig's database.
async fn pooled(settings: &str) -> (Rig, Child) {
    let mut rig = Rig::on_postgres("").await;
    let mut url = url::Url::parse(&rig.database).unwrap();
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let ini = format!(
        "[databases]\n* = host={} port={} user={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n\
         unix_socket_dir =\nauth_type = any\n{settings}\n",
        url.host_str().unwrap(),
        url.port().unwrap_or(5432),
        url.username()
    );
    std::fs::write(rig.folder.path().join("pgbouncer.ini"), ini).unwrap();
    std::fs::set_permissions(&rig.folder, PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = Command::new("/usr/sbin/pgbouncer");
    // It refuses to run as root.
    command
        .args(rustix::process::getuid().is_root().then_some("--user=nobody"))
        .args(["--quiet", "pgbouncer.ini"]);
    let pooler = command.current_dir(&rig.folder).kill_on_drop(true).spawn().unwrap();
    until(async || std::net::TcpStream::connect(("127.0.0.1", port)).ok()).await;
    url.set_port(Some(port)).unwrap();
    rig.database = url.into();
    (rig, pooler)
}

#[tokio::test]
#[ignore = "needs PgBouncer, and PostgreSQL at SANDERLING_TEST_POSTGRES"]
async fn pgbouncer_works_with_the_settings_that_the_errors_name() {
    const IGNORE: &str = "ignore_startup_parameters = extra_float_digits";
    let (rig, _pooler) = pooled("").await;
    rig.run("stats").await.expect(1).says(IGNORE);
    let (rig, _pooler) = pooled(&format!("{IGNORE}\npool_mode = transaction")).await;
    rig.run("stats").await.expect(1).says("pool_mode = session");

    let (rig, _pooler) = pooled(IGNORE).await;
    rig.configure(&every("1s"));
    let (store, server) = (rig.store().await, rig.serve().await);
    until_done(&store, 2).await;
    server.stop().await;
    rig.run("recommend").await.expect(0);
}

#[tokio::test]
async fn an_emptied_store_is_not_replaced_in_silence() {
    let rig = Rig::new("").await;
    assert!(!rig.run("stats").await.expect(0).stderr.contains("empty file"));
    std::fs::write(rig.folder.path().join("store.db"), "").unwrap();
    rig.run("estimate e2b").await.expect(0).says("store.db is an empty file");
}
