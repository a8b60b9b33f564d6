use sanderling_probes::{Entry, Ledger, Limits, Note, Outcome, Tag};
use sanderling_standins::frame::{Fault, Op, Options, Refusal, StandIn};
use serde_json::json;

use crate::rig::*;

const BRIEF: &str = "timeouts: {teardown: 1s, grace: 1s}\n";

#[tokio::test]
async fn a_run_states_its_cost_first_and_stores_what_it_prints() {
    let rig = Rig::new("vantage: lab").await;
    let ran = rig.run("probe run e2b --samples 3 --mode burst --format json").await.expect(0);
    assert!(
        ran.stderr.starts_with("Probing e2b: 3 samples of the start suite, burst. It reserves $0.0"),
        "{}",
        ran.stderr
    );
    let printed = ran.json();
    assert_eq!((&printed["unconfirmed"], printed["samples"].as_array().unwrap().len()), (&json!(0), 3));
    let stored = samples(&rig.store().await).await;
    for sample in printed["samples"].as_array().unwrap() {
        let kept = stored.iter().find(|kept| sample["id"] == kept.id).unwrap();
        assert_eq!(
            (sample["tti_ms"].as_f64(), &sample["blame"], &*kept.vantage),
            (kept.tti_ms, &json!(null), "lab")
        );
    }
    assert!(rig.e2b.leftovers().is_empty());
    assert!(
        rig.e2b.history().iter().all(|sandbox| sandbox.expires_at.is_some()),
        "the lifetime is in the request"
    );
}

#[tokio::test]
#[cfg_attr(not(target_os = "linux"), ignore = "the stand-in's commands need Linux")]
async fn a_lifecycles_findings_are_shown_and_kept() {
    let rig = Rig::with("targets: {e2b: {offering: e2b}}", Options::default()).await;
    rig.run("probe run e2b --samples 1 --suite lifecycle")
        .await
        .expect(0)
        .says("a fork is an independent copy: yes");
    let findings = rig.store().await.latest_findings().await.unwrap();
    assert!(
        findings.iter().any(|found| found.offering == "e2b" && found.finding.claim() == "pause-keeps-files")
    );
}

#[tokio::test]
async fn a_budget_holds_across_processes() {
    let rig = Rig::new("targets: {e2b: {price: {sandbox: $1}, budget: {daily: $3.50}}}").await;
    rig.run("probe run e2b --samples 2").await.expect(0);
    rig.run("probe run e2b --samples 2").await.expect(1).says("the daily budget of $3.50");
    rig.run("probe run e2b --samples 1").await.expect(1);
    assert_eq!(rig.e2b.history().len(), 3);
    rig.run("probe targets").await.expect(0).says("reserved $3.00 of $3.50 today");
}

#[tokio::test]
async fn a_key_that_the_provider_echoes_is_in_no_output_and_no_file() {
    let rig = Rig::new(BRIEF).await;
    rig.e2b.inject(Op::Create, Fault::EchoHeaders, 1);
    rig.e2b.inject(Op::Destroy, Fault::EchoHeaders, usize::MAX);
    let mut seen = String::new();
    for line in
        ["probe run e2b --samples 2 --trace-http --format json", "probe sweep", "probe targets --format json"]
    {
        let ran = rig.run(line).await;
        seen += &(ran.stdout + &ran.stderr);
    }
    for file in std::fs::read_dir(&rig.folder).unwrap() {
        seen += &String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap_or_default());
    }
    assert!(seen.contains("[redacted]") && !seen.contains(&rig.key()));
    assert!(rig.e2b.secrets().iter().all(|secret| !seen.contains(secret)));
}

#[tokio::test]
async fn what_is_not_confirmed_gone_fails_the_run_and_waits_for_a_sweep() {
    let rig = Rig::new(BRIEF).await;
    rig.e2b.add_foreign([("sanderling-installation".to_owned(), "00000000".to_owned())].into());
    rig.e2b.inject(Op::Destroy, Fault::Refuse(Refusal::WrongKey), usize::MAX);
    let report = rig.json("probe run e2b --samples 3", 1).await;
    assert_eq!(report["unconfirmed"], 3);
    rig.e2b.heal();
    rig.configure("");

    let keyless = finish(rig.command("probe sweep").env_remove("E2B_API_KEY").spawn().unwrap()).await;
    keyless.expect(1).says("NOT CONFIRMED GONE").says("set E2B_API_KEY");
    rig.run("probe sweep --dry-run").await.expect(0).says("would delete");
    assert_eq!(rig.e2b.leftovers().len(), 3);
    let tag = report["leftovers"][0]["tag"].as_str().unwrap();
    rig.run(&format!("probe sweep --forget {tag}")).await.expect(0);
    rig.run(&format!("probe sweep --forget {tag}")).await.expect(2);
    assert_eq!(rig.store().await.open_entries().await.unwrap().len(), 2);

    assert_eq!(rig.json("probe sweep", 0).await["unconfirmed"], 0);
    assert!(rig.e2b.leftovers().is_empty() && !rig.e2b.foreign_disturbed());
}

#[tokio::test]
async fn targets_says_what_each_lacks_and_would_cost_and_reaches_no_provider() {
    let rig = Rig::new(
        "targets: {e2b: {price: {sandbox: $0.01}, budget: {monthly: 10}}}\nschedules: [{target: e2b, every: 1h, samples: 2}]",
    )
    .await;
    let listed = rig.json("probe targets", 0).await;
    let target =
        |name: &str| listed["targets"].as_array().unwrap().iter().find(|it| it["target"] == name).unwrap();
    assert_eq!(
        (&target("e2b")["ready"], &target("e2b")["schedules"][0]["monthly_cost"]),
        (&json!(true), &json!("14.60"))
    );
    assert!(target("daytona")["lacks"].as_str().unwrap().contains("DAYTONA_API_KEY"));
    rig.run("probe targets").await.says("over the monthly budget");
    assert!(target("modal")["lacks"].as_str().unwrap().contains("MODAL_TOKEN_ID and MODAL_TOKEN_SECRET"));
    assert!(target("modal")["sample_cost"].is_string(), "a price needs no key");
    assert!(rig.e2b.log().is_empty());
}

#[tokio::test]
async fn a_mistake_is_named_and_nothing_is_made() {
    let rig = Rig::new("").await;
    for (line, status, words) in [
        ("probe run e2bb", 2, "`e2b`"),
        ("probe sweep daytonna", 2, "`daytona`"),
        ("probe run e2b --samples 0", 2, "from 1 to 1000"),
        ("probe run e2b --samples 1001", 2, "from 1 to 1000"),
        ("probe run e2b --mode parallel", 2, "burst"),
        ("probe run e2b --stagger 1s", 2, "staggered"),
        ("probe run command", 1, "`command`"),
        ("probe run daytona", 1, "DAYTONA_API_KEY"),
    ] {
        rig.run(line).await.expect(status).says(words);
    }
    let bare = finish(rig.command("probe run local").env("PATH", rig.folder.path()).spawn().unwrap()).await;
    bare.expect(1).says("this host allows no local sandbox");
    assert!(rig.e2b.log().is_empty());
}

#[tokio::test]
#[ignore = "needs util-linux and user namespaces"]
async fn local_falls_back_to_unshare() {
    let rig = Rig::new("").await;
    std::os::unix::fs::symlink("/usr/bin/unshare", rig.folder.path().join("unshare")).unwrap();
    let ran =
        finish(rig.command("probe run local --samples 3").env("PATH", rig.folder.path()).spawn().unwrap())
            .await;
    ran.expect(0).says("3 of 3 samples succeeded");
    assert!(samples(&rig.store().await).await.iter().map(|sample| &*sample.offering).eq(["unshare"; 3]));
}

#[tokio::test]
async fn the_next_run_deletes_a_sandbox_that_appeared_after_the_search_for_it() {
    let rig = Rig::new(BRIEF).await;
    rig.e2b.inject(Op::Create, Fault::Status(504), 1);
    rig.run("probe run e2b --samples 1").await.expect(1);
    let create = rig.e2b.log().into_iter().find(|logged| logged.op == Op::Create).unwrap();
    let tags = serde_json::from_value(create.json["metadata"].clone()).unwrap();
    rig.e2b.create(sanderling_standins::frame::NewSandbox { tags, ..Default::default() });
    rig.configure("");
    rig.run("probe run e2b --samples 1").await.expect(0).says("confirmed gone");
    assert!(rig.e2b.leftovers().is_empty());
}

#[tokio::test]
async fn a_budget_that_cannot_hold_an_unpriced_target_refuses_it() {
    let rig = Rig::new("targets: {e2b: {runtime: misspelt, budget: {daily: $0.01}}}").await;
    rig.run("probe run e2b --samples 1").await.expect(1).says("no known price");
    rig.configure("targets: {e2b: {runtime: misspelt, budget: {daily: $0, samples_per_day: 4}}}");
    rig.run("probe run e2b --samples 1").await.expect(1).says("its budget is $0");
    assert_eq!(rig.e2b.history().len(), 0);
}

#[tokio::test]
async fn a_scheduled_burst_must_fit_the_cap() {
    let config = "targets: {e2b: {budget: {daily: $1}, concurrency: 2}}\nschedules: [{target: e2b, every: 1h, mode: burst}]";
    Rig::new(config).await.run("serve --listen 127.0.0.1:0").await.expect(2).says("targets.e2b.concurrency");
}

#[tokio::test]
async fn an_entry_is_not_closed_by_asking_another_provider() {
    let rig = Rig::new("targets: {mine: {driver: e2b}}").await;
    let store = rig.store().await;
    let tag = Tag::new(&store.installation(), chrono::Utc::now());
    let mut entry = Entry::new(tag, "mine", "run");
    (entry.held_until, entry.driver) = (None, Some("fly-machines".into()));
    Ledger::open(&store, &[entry], &Limits::default()).await.unwrap();
    rig.run("probe sweep mine").await.says("driver: fly-machines");
    assert_eq!(store.open_entries().await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_burst_beyond_flys_rate_is_announced_as_such() {
    let rig = Rig::new("").await;
    let fly = StandIn::start(sanderling_standins::provider("fly-machines").unwrap()).await.unwrap();
    let mut command = rig.command("probe run fly-machines --samples 4 --mode burst");
    let ran = finish(command.envs(fly.env()).spawn().unwrap()).await.expect(0);
    let second_line = ran.stderr.lines().nth(1).unwrap();
    assert!(second_line.contains("then 1 a second, so expect about 1 of these 4"), "{}", ran.stderr);
}

#[tokio::test]
async fn a_run_fails_while_an_earlier_sandbox_is_not_confirmed_gone() {
    let rig = Rig::new("").await;
    let store = rig.store().await;
    let mut entry = Entry::new(Tag::new(&store.installation(), chrono::Utc::now()), "e2b", "run");
    entry.held_until = None;
    Ledger::open(&store, &[entry], &Limits::default()).await.unwrap();
    rig.run("probe run e2b --samples 1")
        .await
        .expect(1)
        .says("1 of 1")
        .says("1 resource is not confirmed gone");
}

#[tokio::test]
async fn a_plain_sweep_fails_on_an_incomplete_list_but_not_on_a_key_that_is_gone() {
    let rig = Rig::new("timeouts: {teardown: 5s}").await;
    rig.run("probe run e2b --samples 1").await.expect(0);
    rig.e2b.inject(Op::List, Fault::Status(500), usize::MAX);
    rig.run("probe sweep").await.expect(1).says("list is incomplete");
    finish(rig.command("probe sweep").env_remove("E2B_API_KEY").spawn().unwrap()).await.expect(0);
}

#[tokio::test]
async fn what_a_removed_target_left_is_deleted_by_a_target_that_lists_it() {
    let rig = Rig::new("targets: {mine: {driver: e2b}}\ntimeouts: {teardown: 1s}").await;
    rig.e2b.inject(Op::Destroy, Fault::Status(500), usize::MAX);
    rig.run("probe run mine --samples 1").await.expect(1);
    rig.e2b.heal();
    rig.configure("");
    rig.run("probe sweep e2b").await.expect(0).says("confirmed gone");
    assert!(rig.e2b.leftovers().is_empty() && rig.store().await.open_entries().await.unwrap().is_empty());
}

#[tokio::test]
async fn a_job_whose_file_is_gone_does_not_stop_a_sweep() {
    let targets = "targets: {mine: {driver: e2b}}\ntimeouts: {teardown: 1s}";
    let rig = Rig::new(targets).await;
    rig.e2b.inject(Op::Destroy, Fault::Status(500), usize::MAX);
    rig.run("probe run mine --samples 1").await.expect(1);
    rig.e2b.heal();
    rig.configure(&format!(
        "{targets}\njobs: {{ours: gone.yaml}}\nschedules: [{{target: mine, job: ours, every: 1h}}]"
    ));
    rig.run("probe targets").await.expect(2).says("gone.yaml");
    rig.run("probe sweep").await.expect(0).says("confirmed gone");
    assert!(rig.e2b.leftovers().is_empty());
}

#[tokio::test]
async fn what_a_fast_clock_closed_as_expired_is_open_again_once_it_is_corrected() {
    let rig = Rig::new("").await;
    let (store, now, minutes) = (rig.store().await, chrono::Utc::now(), chrono::TimeDelta::minutes);
    for opened_at in [now, now - minutes(30)] {
        let mut entry = Entry::new(Tag::new(&store.installation(), now), "e2b", "run");
        (entry.opened_at, entry.lifetime) = (opened_at, minutes(5).to_std().ok());
        let (tag, outcome) = (entry.tag.clone(), Outcome::Expires(opened_at + minutes(7)));
        Ledger::open(&store, &[entry], &Limits::default()).await.unwrap();
        store.write(&[Note::Closed { tag, at: now + minutes(60), outcome }]).await.unwrap();
    }
    assert_eq!(rig.json("probe sweep", 1).await["unconfirmed"], 1);
}
