//! Decisions that price work by the speed of a job. An hour costs $0.50 at Cedar and $3 at Dogwood.

use sanderling_advisor::{Estimate, JobSummary, Publisher, StepSummary, recommend};
use sanderling_catalog::File;
use sanderling_decisions::{Error, Limits, Outcome, Recheck, Record, Status, Usage, verify};
use serde_json::{Value, json};

use crate::{
    TODAY, World,
    forecasts::{self, assert_says, daily},
    in_crate, resealed, verify_resealed,
};

const BUSY: &str = "\
include: [cedar, dogwood]
workload: {sessions: 100, duration: 1h, cpu_busy: 100%, vcpu: 2, memory: 4GiB}
";
/// Ten times as fast at Dogwood, where the work then costs $30 against Cedar's $50.
const BY_JOB: &str = "\
include: [cedar, dogwood]
workload: {sessions: 100, duration: 1h, cpu_busy: 100%, vcpu: 2, memory: 4GiB, job: tests, job_reference: cedar}
";
const PLAN: &str = "\
start: 2026-11
months: 2
include: [cedar, dogwood]
workloads:
  ci:
    workload: {sessions: 300, duration: 10h, concurrency: 80, cpu_busy: 100%, job: tests, job_reference: cedar}
";

fn timed(job: &str, version: &str, offering: &str, seconds: f64) -> JobSummary {
    let time_ms = Estimate { value: seconds * 1000.0, low: seconds * 1000.0, high: seconds * 1000.0 };
    JobSummary {
        job: job.to_owned(),
        version: version.to_owned(),
        offering: offering.to_owned(),
        runtime: None,
        publisher: None,
        source: None,
        via: None,
        counts: true,
        region: None,
        image: Some("registry.example/secret".to_owned()),
        vcpu: Some("2".parse().unwrap()),
        billed_vcpu: None,
        memory: Some("4GiB".parse().unwrap()),
        // A later version ran later.
        last_run: Some(format!("2026-12-0{}T00:00:00Z", &version[1..2]).parse().unwrap()),
        successes: 10,
        job_failures: 0,
        provider_failures: 0,
        excused: 0,
        time_ms: Some(time_ms),
        steps: vec![StepSummary { name: "build".to_owned(), runs: 10, time_ms }],
    }
}

fn pair(job: &str, version: &str, at_dogwood: f64) -> Vec<JobSummary> {
    vec![timed(job, version, "cedar", 100.0), timed(job, version, "dogwood", at_dogwood)]
}

fn published(job: &str, at_dogwood: f64) -> Vec<JobSummary> {
    let publisher = Some(Publisher { name: "Bench".to_owned(), url: "https://bench.example".to_owned() });
    pair(job, "v1", at_dogwood)
        .into_iter()
        .map(|one| JobSummary { publisher: publisher.clone(), ..one })
        .collect()
}

fn unrelated() -> Vec<JobSummary> {
    let elsewhere = JobSummary {
        counts: false,
        via: Some("secret.example".into()),
        ..timed("tests", "v2", "alder", 1.0)
    };
    let strays = vec![elsewhere, timed("tests", "v2", "secret-vendor", 1.0)];
    [pair("secret", "v3", 1.0), pair("tests", "v1-secret", 70.0), pair("tests-secret", "v3", 2.0), strays]
        .concat()
}

fn world(jobs: &[Vec<JobSummary>]) -> World {
    World::made_up().with_jobs(jobs.concat())
}

fn usual() -> World {
    world(&[unrelated(), pair("tests", "v2", 10.0), published("open", 50.0)])
}

/// The names of the jobs that it holds, once it has verified.
fn frozen(record: &Record) -> Vec<Value> {
    let file = record.to_file();
    let verified = verify(file.as_bytes(), None, Limits::UPLOAD).unwrap();
    assert_eq!(verified.status, Outcome::Verified, "{verified:?}");
    assert!(!file.contains("secret"));
    json!(record)["jobs"].as_array().into_iter().flatten().map(|one| one["job"].clone()).collect()
}

#[test]
fn a_record_holds_the_timings_of_its_job_and_no_others() {
    for job in ["tests", "Tests/build", "tests@v2"] {
        let query = BY_JOB.replace("tests", job);
        let record = usual().try_save(&query, None).unwrap();
        assert_eq!(frozen(&record), ["tests", "tests"]);
        assert_eq!((&*record.chosen, &*record.overview().unwrap().monthly), ("dogwood", "$30.00"));
        assert_eq!(json!(usual().recheck(&record).changes), json!([]));
    }
}

#[test]
fn a_publishers_timings_are_held_only_if_they_change_the_answer() {
    let light = BUSY.replace("100%", "10%");
    assert_eq!(usual().save(&light, "cedar").to_file(), World::made_up().save(&light, "cedar").to_file());

    // The winner stays, but the answer gives the spread of the times.
    let warned = usual().save(BUSY, "cedar");
    assert_eq!(frozen(&warned), ["open", "open"]);
    assert!(warned.read_answer().unwrap().advice.by_speed.is_none());

    let affected = world(&[unrelated(), published("open", 10.0)]).save(BUSY, "cedar");
    assert_eq!(frozen(&affected), ["open", "open"]);
    assert_eq!(
        (affected.format, &*affected.read_answer().unwrap().advice.by_speed.unwrap().offering),
        (1, "dogwood")
    );
}

#[test]
fn a_record_with_a_job_has_a_format_that_the_first_release_refuses() {
    let trace = daily(&[(11, 30)], 8);
    let query = "include: [cedar, dogwood]\nworkload: {job: tests, cpu_busy: 100%}";
    let traced = usual().try_save_on(query, Some(Usage { trace: &trace, flags: &[] }), None).unwrap();
    for record in [traced, usual().save(BY_JOB, "dogwood")] {
        assert_eq!((record.format, frozen(&record).len()), (2, 2));
        for (key, value) in [("format", json!(1)), ("engine", json!("0.1.0"))] {
            let mut edited = json!(record);
            edited[key] = value;
            assert!(Record::read(&resealed(edited)).is_err_and(|why| why.to_string().starts_with("format")));
        }
    }
}

/// Once its release is out, the file must never change. Until then, delete it and set `UPDATE_SNAPSHOTS`.
#[test]
fn a_frozen_record_of_format_2_opens_and_verifies() {
    let path = in_crate("tests/decisions/releases/0.2.0-trace-and-job.json");
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() && !path.exists() {
        let usage = Usage { trace: &daily(&[(11, 30)], 8), flags: &[] };
        let query = "include: [cedar, dogwood]\nworkload: {job: tests, cpu_busy: 100%}";
        let record = usual().try_save_on(query, Some(usage), None).unwrap();
        std::fs::write(&path, format!("{}\n", json!(record))).unwrap();
    }
    let file = std::fs::read(path).unwrap();
    let result = verify(&file, None, Limits::NONE).unwrap();
    assert_eq!(result.status, Outcome::Verified, "{result:#?}");
    let record = Record::read(&file).unwrap();
    assert_eq!((record.format, record.overview().unwrap().frozen_sessions), (2, Some(240)));
    assert_eq!((frozen(&record).len(), usual().recheck(&record).status), (2, Status::Holds));
    assert_eq!(json!(record), serde_json::from_slice::<Value>(&file).unwrap());
}

#[test]
fn a_job_that_cannot_be_used_is_refused_as_an_answer_refuses_it() {
    let world = world(&[vec![JobSummary { counts: false, ..timed("tests", "v1", "cedar", 1.0) }]]);
    let cause = recommend(world.library.on(TODAY), &world.query(BY_JOB), None).unwrap_err();
    assert!(world.try_save(BY_JOB, None).is_err_and(|why| why.to_string() == cause.to_string()));
}

#[test]
fn an_edited_timing_or_speed_is_not_reproduced() {
    let record = json!(usual().save(BY_JOB, "dogwood"));
    for (pointer, value, expected) in [
        ("/jobs/1/time_ms/high", json!(12_000), "bill.high"),
        ("/jobs", json!([]), "no job called `tests`"),
        ("/answer/job/version", json!("v9"), "job.version: saved v9, computed v2"),
        ("/answer/job/runs/0/seconds", json!(1), "dogwood: job.runs.seconds: saved 1, computed 10"),
        ("/answer/ranked/0/bill/job/factor", json!(1), "bill.job.factor: saved 1, computed 0.1"),
        ("/jobs/1/time_ms/high", json!(1e300), "jobs: timing 2 has a time that is"),
        ("/jobs/0/steps/0/time_ms/low", json!(-1), "jobs: timing 1 has a time that is"),
        ("/jobs/0/vcpu", json!("1e15"), "more than 4,096 vCPUs"),
        ("/jobs/0/memory", json!("1e15GiB"), "more than 64 TiB"),
        ("/jobs/0/job_failures", json!(4e15 as u64), "counts too many runs"),
    ] {
        let mut edited = record.clone();
        *edited.pointer_mut(pointer).unwrap() = value;
        let result = verify_resealed(&edited);
        assert!(
            result.status == Outcome::NotReproduced && result.differences.join("\n").contains(expected),
            "{result:?}"
        );
    }
}

#[test]
fn an_upload_has_a_bounded_number_of_timings() {
    let mut record = json!(usual().save(BY_JOB, "dogwood"));
    let refusal = |record: &Value| match verify(&resealed(record.clone()), None, Limits::UPLOAD) {
        Err(Error::TooLarge { most }) => most,
        other => panic!("{other:?}"),
    };
    record["jobs"] = json!(vec![record["jobs"][0].clone(); 501]);
    assert_eq!(refusal(&record), "500 timings of jobs");

    record["jobs"].as_array_mut().unwrap().truncate(34);
    record["trace"] = json!({"sessions": 300_000});
    assert_eq!(refusal(&record), "33 timings of one job, the most for this many sessions");
}

#[test]
fn a_recheck_gives_the_speed_that_moved_the_cost_or_the_rank() {
    let record = usual().save(BY_JOB, "dogwood");
    let at = |seconds| world(&[pair("tests", "v2", seconds)]).recheck(&record);
    assert_says(
        &at(12.0),
        Status::Holds,
        &["Dogwood now runs tests in 12 s; it took 10 s there.", "rose 20%"],
    );
    assert_says(&at(50.0), Status::Overtaken, &["Dogwood now runs tests in 50 s", "Cedar now costs less"]);

    let reference = vec![timed("tests", "v2", "cedar", 50.0), timed("tests", "v2", "dogwood", 10.0)];
    let says = ["Cedar now runs tests in 50 s", "reference time of tests", "was 100 s and is 50 s."];
    assert_says(&world(&[reference]).recheck(&record), Status::Overtaken, &says);
}

#[test]
fn a_recheck_gives_the_speed_that_put_the_choice_over_its_budget() {
    let record = usual().save(&format!("{BY_JOB}require: {{budget: 40}}"), "dogwood");
    let recheck = world(&[pair("tests", "v2", 20.0)]).recheck(&record);
    assert_says(
        &recheck,
        Status::Broken,
        &["Now fails", "Dogwood now runs tests in 20 s; it took 10 s there."],
    );
}

#[test]
fn a_recheck_follows_an_edited_job_unless_its_version_is_named() {
    let later = world(&[pair("tests", "v2", 10.0), vec![timed("tests", "v3", "cedar", 100.0)]]);
    let says = ["used version v2, and today's speeds are those of v3", "Dogwood has no time for tests"];
    assert_says(&later.recheck(&usual().save(BY_JOB, "dogwood")), Status::Overtaken, &says);
    let pinned = usual().save(&BY_JOB.replace("tests", "tests@v2"), "dogwood");
    assert_eq!(json!(later.recheck(&pinned).changes), json!([]));
}

#[test]
fn a_job_that_is_unknown_here_is_not_taken_to_hold() {
    for record in [usual().save(BY_JOB, "dogwood"), forecasts::try_save(&usual(), PLAN, &[]).unwrap()] {
        let recheck = world(&[pair("secret", "v1", 1.0)]).recheck(&record);
        assert_says(
            &recheck,
            Status::Broken,
            &["cannot be confirmed", "the job tests, as timed by your probes"],
        );
        assert!(recheck.changes[0].kind == "job" && !json!(recheck).to_string().contains("secret"));
    }
}

#[test]
fn a_forecast_holds_its_jobs_and_its_recheck_gives_a_new_speed() {
    let record = forecasts::try_save(&usual(), &PLAN.replace("80", "8"), &[]).unwrap();
    assert_eq!((&*record.chosen, frozen(&record).len()), ("dogwood", 2));
    assert_eq!(json!(usual().recheck(&record).changes), json!([]));
    let recheck = world(&[pair("tests", "v2", 50.0)]).recheck(&record);
    assert_says(&recheck, Status::Overtaken, &["Dogwood now runs tests in 50 s; it took 10 s there."]);
}

#[test]
fn real_sessions_are_compared_as_they_ran_with_a_plan_at_that_offerings_speed() {
    let (world, record) = (usual(), forecasts::try_save(&usual(), PLAN, &[]).unwrap());
    let mut recheck = world.recheck(&record);
    recheck
        .compare(&record, world.library.on(TODAY), &[forecasts::of(&["ci"], daily(&[(11, 30)], 10))])
        .unwrap();
    let november = json!(recheck.actuals[0].months[0]);
    for side in ["planned", "actual"] {
        let figures = json!([november[side]["hours"], november[side]["peak"], november[side]["cost"]]);
        assert_eq!(figures, json!(["300", 8, "900.00"]), "{side}");
    }
    assert_eq!(recheck.status, Status::Holds);
}

#[test]
fn an_overlay_keeps_only_the_timings_that_the_answer_used() {
    let entry = |job: &str, time: &str| {
        format!(
            "{{job: {job}, version: 1, vcpu: 2, memory: 4GiB, time: {{p50: {time}, runs: 3}}, steps: {{secret: {{p50: 1s}}}}}}"
        )
    };
    let with = |at_dogwood: &str| {
        let (cedar, dogwood, other) =
            (entry("tests", "100s"), entry("tests", at_dogwood), entry("secret", "5s"));
        let text =
            format!("offerings: {{cedar: {{jobs: [{cedar}]}}, dogwood: {{jobs: [{dogwood}, {other}]}}}}");
        let mut files = World::made_up().files;
        files.overlays.push(File::new("ours.yaml", text));
        World::of(files)
    };
    let record = with("10s").try_save(BY_JOB, None).unwrap();
    assert_eq!((&*record.overview().unwrap().monthly, frozen(&record).len()), ("$30.00", 0));
    assert_says(&with("12s").recheck(&record), Status::Holds, &["Dogwood now runs tests in 12 s"]);
}

#[test]
fn of_the_catalogs_timings_a_recheck_lists_those_of_its_job() {
    let with = |seconds: u32| {
        let entry = |job| {
            format!(
                "  - {{job: {job}, version: 1, vcpu: 2, memory: 4GiB, source: bench, time: {{p50: {seconds}s}}}}\n"
            )
        };
        World::made_up().edited(
            "cedar",
            "sources:",
            &format!("jobs:\n{}{}sources:", entry("tests"), entry("other")),
        )
    };
    let listed = |query| {
        let recheck = Recheck::of(&with(10).save(query, "cedar"), with(20).library.on(TODAY)).unwrap();
        Vec::from_iter(recheck.catalog_changes.unwrap().into_iter().filter_map(|change| change.after))
    };
    assert_eq!(listed(BY_JOB), ["tests@1 at 2 vCPU and 4 GiB: 20 s (1 run), 2026-12-01"]);
    assert_eq!(listed(BUSY), [""; 0]);
}
