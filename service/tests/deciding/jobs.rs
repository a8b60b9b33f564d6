//! Decisions that price work by the user's own runs of a job.

use chrono::Utc;
use sanderling_probes::{JobRun, Sample, Size, StepTime, Suite};

use crate::{
    fixtures::{home, in_store, save, sqlite, with_flags},
    support::{Home, says},
    webhooks::Receiver,
};

const QUERY: &str = "\
require: {isolation: microvm}
workload: {sessions: 100, duration: 1h, cpu_busy: 100%, job: tests, job_reference: acme}";

fn ran(home: &Home, job: &str, version: &str, offering: &str, seconds: f64) {
    let run = || {
        let id = uuid::Uuid::new_v4().to_string();
        let mut sample = Sample::new(id, "run".into(), offering.into(), "office".into(), Utc::now());
        (sample.suite, sample.ok, sample.tti_ms) = (Suite::Job, true, Some(5.0));
        sample.job = Some(JobRun {
            job: job.into(),
            version: version.into(),
            size: Size { vcpu: Some(2.0), memory_mib: Some(4096) },
            steps: vec![StepTime { name: "build".into(), ms: seconds * 1000.0 }],
            total_ms: Some(seconds * 1000.0),
            failure: None,
        });
        sample
    };
    in_store(&sqlite(home), async |store| store.add_samples(&[run(), run(), run()]).await.unwrap());
}

/// Bolt costs twice as much an hour as Acme, and is four times as fast.
fn home_with_runs() -> Home {
    let home = home();
    home.write("query.yaml", QUERY);
    ran(&home, "tests", "a1", "acme", 100.0);
    ran(&home, "tests", "a1", "bolt", 25.0);
    ran(&home, "unannounced", "b1", "acme", 9.0);
    home
}

#[test]
fn a_record_with_a_job_verifies_without_the_store_and_its_recheck_asks_for_it() {
    let home = home_with_runs();
    save(&home, &["--out", "decision.json"]);
    assert!(!std::fs::read_to_string(home.path("decision.json")).unwrap().contains("unannounced"));
    assert_eq!(home.json(&["decision", "verify", "decision.json"])["status"], "verified");

    let here = home.json(&with_flags(&["decision", "recheck", "decision.json"]));
    assert!(here["chosen"] == "bolt" && here["monthly_now"] == "$50.00" && here["holds"] == true, "{here:#}");
    let elsewhere = home.run(&["decision", "recheck", "decision.json", "--catalog", "catalog"]);
    assert_eq!(elsewhere.code, Some(3));
    says(&elsewhere.out, &["cannot be confirmed", "as timed by your probes", "Recheck with the store"]);
}

#[test]
fn the_service_rechecks_when_a_job_has_new_runs() {
    let (home, receiver) = (home_with_runs(), Receiver::start(0));
    home.write("hooks.yaml", format!("schedules: []\nwebhooks: [{{url: '{}'}}]", receiver.url));
    save(&home, &[]);
    let _server = home.serve(&with_flags(&["--config", "hooks.yaml"]));
    ran(&home, "tests", "a2", "acme", 100.0);
    ran(&home, "tests", "a2", "bolt", 100.0);
    let alert = &receiver.wait_for(1)[0];
    assert_eq!(alert["event"], "decision.overtaken");
    says(&alert["details"]["changes"].to_string(), &["used version a1", "those of a2"]);
    ran(&home, "tests", "a3", "acme", 100.0);
    ran(&home, "tests", "a3", "bolt", 20.0);
    assert_eq!(receiver.events(2), ["decision.overtaken", "decision.holds"]);
}
