//! Pricing by work done, on made-up offerings, with every figure worked out by hand.

use indexmap::IndexMap;
use sanderling_advisor::{
    Answer, AuditOptions, Bill, CheckStatus, Estimate, ForecastQuery, JobSummary, Library, Publisher,
    SavingKind, Session, StepSummary, SweepRange, Trace, Variable, audit, forecast, recommend, sweep,
};
use sanderling_catalog::{Catalog, Class, document::Problem};

use crate::{TODAY, catalog, check, forecasts::usd, hourly, order, query, ranked, traces::session};

/// A run of `build` at 4 vCPU and 8 GiB, with no spread.
fn run(offering: &str, seconds: f64) -> JobSummary {
    let time = |seconds: f64| Estimate { value: seconds * 1e3, low: seconds * 1e3, high: seconds * 1e3 };
    JobSummary {
        job: "build".into(),
        version: "abc123".into(),
        offering: offering.into(),
        runtime: None,
        publisher: None,
        source: None,
        via: None,
        counts: true,
        region: None,
        image: None,
        vcpu: Some("4".parse().unwrap()),
        billed_vcpu: None,
        memory: Some("8GiB".parse().unwrap()),
        last_run: Some("2026-12-20T00:00:00Z".parse().unwrap()),
        successes: 6,
        job_failures: 0,
        provider_failures: 0,
        excused: 0,
        time_ms: Some(time(seconds)),
        steps: vec![StepSummary { name: "unit-tests".into(), runs: 6, time_ms: time(10.0) }],
    }
}

fn published(offering: &str, seconds: f64) -> JobSummary {
    let publisher = Some(Publisher { name: "Bench".into(), url: "https://c.example".into() });
    JobSummary { publisher, ..run(offering, seconds) }
}

const LIMITS: &str = "  max_vcpu: 8 @s\n  max_memory: 16GiB @s\n  max_session: 3h @s\n";

/// `slow` has the lowest price for an hour, and nobody has timed `unknown`.
fn market(facts: &str) -> Catalog {
    let priced = |dollars| format!("{LIMITS}{facts}{}", hourly(dollars));
    let [fast, middle, slow, unknown] = ["1", "1", "0.9", "0.95"].map(priced);
    catalog(&[("fast", &fast), ("middle", &middle), ("slow", &slow), ("unknown", &unknown)])
}

fn three() -> Vec<JobSummary> {
    vec![run("fast", 50.0), run("middle", 100.0), run("slow", 150.0)]
}

fn library(catalog: &Catalog, jobs: &[JobSummary]) -> Library {
    Library::new(catalog.clone(), &[], vec!["unknown".into()]).with_jobs(jobs)
}

fn try_ask(
    catalog: &Catalog,
    jobs: &[JobSummary],
    text: &str,
    trace: Option<&Trace>,
) -> Result<Answer, Problem> {
    recommend(library(catalog, jobs).on(TODAY), &query(catalog, text), trace)
}

/// 1,000 sessions of an hour.
fn hours(workload: &str) -> String {
    format!("workload: {{sessions: 1000, duration: 1h, {workload}}}\n")
}

fn ask(jobs: &[JobSummary], text: &str) -> Answer {
    try_ask(&market(""), jobs, text, None).unwrap()
}

fn bill<'a>(answer: &'a Answer, id: &str) -> &'a Bill {
    &ranked(answer, id).bill
}

fn ranges(answer: &Answer) -> [String; 4] {
    ["fast", "middle", "slow", "unknown"].map(|id| bill(answer, id).range())
}

#[test]
fn the_busy_part_follows_the_speed_and_the_waiting_does_not() {
    let answer = ask(&three(), &hours("job: build, cpu_busy: 80%"));
    // 0.2 + 0.8 × 0.5, 1 and 1.5; the unmeasured one from 0.5 to 2.
    assert_eq!(ranges(&answer), ["$600.00", "$1,000.00", "$1,260.00", "$570.00 to $1,710.00"]);
    assert_eq!(order(&answer), ["fast", "middle", "slow", "unknown"]);
    let job = answer.job.as_ref().unwrap();
    assert_eq!(
        (job.reference.as_deref(), job.reference_seconds, job.is_same_size),
        (None, Some(100.0), true)
    );
    assert!(answer.advice.reasons.contains(&job.text));
    assert!(
        job.text.contains("busy 80%") && job.text.contains("100 s, the median of 3 timed"),
        "{}",
        job.text
    );

    let idling = ask(&three(), &hours("job: build, cpu_busy: 80%, idle: 30m"));
    assert_eq!(bill(&idling, "fast").range(), "$1,100.00");
    let waiting = ask(&three(), &hours("job: build, cpu_busy: 0%"));
    assert_eq!(ranges(&waiting), ranges(&ask(&three(), &hours("cpu_busy: 0%"))));
}

#[test]
fn a_job_that_uses_one_core_of_four_can_still_fill_the_session() {
    let answer = ask(&three(), &hours("job: build, cpu_busy: 25%, job_share: 100%"));
    assert_eq!(bill(&answer, "fast").range(), "$500.00");
}

#[test]
fn cpu_that_is_billed_by_use_follows_the_speed_in_full() {
    let meters = "meters:\n  cpu: {counts: active-vcpu, price: $1 per vCPU-hour @s}\n";
    let both = catalog(&[("fast", meters), ("slow", meters)]);
    let ask = |workload| {
        let text = format!("workload: {{job: build, job_reference: fast, cpu_busy: 50%, {workload}}}");
        let answer = try_ask(&both, &[run("fast", 50.0), run("slow", 150.0)], &text, None).unwrap();
        ["fast", "slow"].map(|id| bill(&answer, id).range())
    };
    assert_eq!(ask("sessions: 100, duration: 1h"), ["$200.00", "$600.00"]);
    // What is always on runs no longer, and cannot use more than its four vCPUs.
    assert_eq!(ask("always_on: 1"), ["$1,460.00", "$2,920.00"]);
}

#[test]
fn a_speed_that_took_more_vcpus_is_billed_for_them() {
    let meters = "meters:\n  cpu: {counts: vcpu, price: $3.6 per vCPU-hour @s}\n";
    let jobs =
        [run("plain", 100.0), JobSummary { billed_vcpu: Some("8".parse().unwrap()), ..run("cores", 100.0) }];
    let both = catalog(&[("plain", meters), ("cores", meters)]);
    let answer = try_ask(&both, &jobs, &hours("job: build"), None).unwrap();
    let costs = ["plain", "cores"]
        .map(|id| bill(&answer, id))
        .map(|bill| (bill.low, bill.job.as_ref().unwrap().cost));
    assert_eq!(costs, [(usd("14400"), Some(usd("0.4"))), (usd("28800"), Some(usd("0.8")))]);
}

#[test]
fn an_unmeasured_offering_is_billed_at_the_slow_end_and_told_how_to_be_measured() {
    let answer = ask(&three(), &hours("job: build, cpu_busy: 100%"));
    let (bill, speed) = (bill(&answer, "unknown"), bill(&answer, "unknown").job.as_ref().unwrap());
    assert_eq!(
        (bill.total, speed.seconds, speed.low_seconds, speed.high_seconds),
        (bill.high, None, 50.0, 200.0)
    );
    assert_eq!(speed.probe.as_deref(), Some("sanderling probe run unknown --job build@abc123"));
    assert!(answer.advice.reasons.iter().any(|reason| reason.contains("probe run unknown")));

    // One measurement says nothing of the others.
    let alone = ask(&[run("fast", 50.0)], &hours("job: build, cpu_busy: 100%"));
    assert_eq!(
        ranges(&alone),
        ["$1,000.00", "$500.00 to $2,000.00", "$450.00 to $1,800.00", "$475.00 to $1,900.00"]
    );
}

#[test]
fn the_interval_of_a_median_is_the_range_of_the_bill() {
    let mut jobs = three();
    jobs[0].time_ms = Some(Estimate { value: 50e3, low: 40e3, high: 110e3 });
    let answer = ask(&jobs, &hours("job: build, cpu_busy: 100%"));
    assert_eq!(
        (bill(&answer, "fast").range(), bill(&answer, "fast").total),
        ("$400.00 to $1,100.00".into(), Some(usd("500")))
    );
    assert!(ranked(&answer, "middle").tied_with.contains(&"fast".to_owned()));
}

#[test]
fn the_incumbent_is_the_reference() {
    let answer = ask(&three(), &(hours("job: build, cpu_busy: 100%") + "incumbent: slow"));
    assert_eq!(ranges(&answer)[..3], ["$333.00", "$667.00", "$900.00"]);
    assert!(answer.headline.starts_with("Move from slow to fast"), "{}", answer.headline);

    // It may be the fastest of all, so no move is sure to save.
    let untimed = ask(&three(), &(hours("job: build, cpu_busy: 100%") + "incumbent: unknown"));
    assert_eq!(ranges(&untimed)[0], "$250.00 to $1,000.00");
    assert!(untimed.headline.starts_with("Stay with unknown, for $950.00 a month."), "{}", untimed.headline);
}

#[test]
fn no_move_is_sure_to_save_while_the_incumbents_own_time_is_in_doubt() {
    let mut jobs = three();
    jobs[2].time_ms = Some(Estimate { value: 150e3, low: 50e3, high: 200e3 });
    let answer = ask(&jobs, &(hours("job: build, cpu_busy: 100%") + "incumbent: slow"));
    assert_eq!(ranges(&answer)[0], "$250.00 to $1,000.00");
    assert!(answer.headline.starts_with("Stay with slow"), "{}", answer.headline);
}

#[test]
fn the_incumbents_faster_runtime_comes_before_a_move() {
    let acme = format!("{LIMITS}runtimes: {{box: {{name: Box}}, vm: {{name: VM}}}}\n{}", hourly(1));
    let market = catalog(&[("acme", &acme), ("rival", &format!("{LIMITS}{}", hourly(1)))]);
    let jobs = [
        run("acme", 100.0),
        JobSummary { runtime: Some("vm".into()), ..run("acme", 50.0) },
        run("rival", 48.0),
    ];
    let answer =
        try_ask(&market, &jobs, &(hours("job: build, cpu_busy: 100%") + "incumbent: acme"), None).unwrap();
    assert_eq!(
        answer.headline,
        "Stay with acme, but change from the Box runtime to the VM runtime, for $500.00 a month."
    );
    assert_eq!(answer.explanation.incumbent.unwrap().bill.total, Some(usd("1000")));
}

#[test]
fn an_offering_on_which_half_of_the_runs_fail_is_unproven() {
    let never =
        JobSummary { time_ms: None, steps: Vec::new(), successes: 0, job_failures: 3, ..run("unknown", 1.0) };
    let half = JobSummary { successes: 2, job_failures: 2, ..run("fast", 50.0) };
    let mostly = JobSummary { successes: 3, job_failures: 1, ..run("middle", 100.0) };
    let answer = ask(&[never, half, mostly, run("slow", 150.0)], &hours("job: build, cpu_busy: 100%"));
    assert_eq!(order(&answer), ["middle", "slow", "fast", "unknown"]);
    assert_eq!(check(&answer, "fast", "job").offered, "2 of 4 runs failed or timed out");
    assert_eq!(check(&answer, "unknown", "job").status, CheckStatus::Unproven);
}

#[test]
fn an_untimed_runtime_does_not_hide_the_failures_on_the_incumbents_own() {
    let acme = format!("{LIMITS}runtimes: {{box: {{name: Box}}, vm: {{name: VM}}}}\n{}", hourly(1));
    let market = catalog(&[("acme", &acme), ("rival", &format!("{LIMITS}{}", hourly(1)))]);
    let failed =
        JobSummary { time_ms: None, steps: Vec::new(), successes: 0, job_failures: 2, ..run("acme", 1.0) };
    let (jobs, text) =
        ([failed, run("rival", 48.0)], hours("job: build, cpu_busy: 100%") + "incumbent: acme");
    let answer = try_ask(&market, &jobs, &text, None).unwrap();
    assert!(
        answer
            .headline
            .starts_with("Stay with acme, for $1,000.00 a month, if build can be made to finish there (2 of 2 runs failed or timed out)."),
        "{}",
        answer.headline
    );
}

#[test]
fn a_trial_on_the_users_own_host_sets_no_size_and_displaces_no_provider() {
    let mut market = market("");
    market.offerings.iter_mut().find(|offering| offering.id == "unknown").unwrap().class = Class::SelfRun;
    let (last_run, memory) = (Some("2026-12-24T00:00:00Z".parse().unwrap()), Some("24GiB".parse().unwrap()));
    let trial = JobSummary { version: "fed987".into(), last_run, memory, ..run("unknown", 1.0) };

    let alone = try_ask(&market, std::slice::from_ref(&trial), "workload: {job: build}", None).unwrap();
    assert!(alone.load.summary.contains("2 vCPU, 4 GiB"), "{}", alone.load.summary);
    assert!(alone.job.unwrap().text.contains("the bill of every provider is a guess"));

    let job = try_ask(&market, &[three(), vec![trial]].concat(), "workload: {job: build}", None)
        .unwrap()
        .job
        .unwrap();
    assert!(job.version == "abc123" && job.text.contains("A newer version, build@fed987"), "{}", job.text);
}

#[test]
fn a_guess_at_a_speed_proves_only_a_budget_of_twice_its_slow_end() {
    // At its slow end, `unknown` costs $1,900.
    for (budget, expected) in [(3799, CheckStatus::Unproven), (3800, CheckStatus::Met)] {
        let answer =
            ask(&three(), &(hours("job: build, cpu_busy: 100%") + &format!("require: {{budget: {budget}}}")));
        let statuses = ["slow", "unknown"].map(|id| check(&answer, id, "budget").status);
        assert_eq!(statuses, [CheckStatus::Met, expected]);
    }
}

#[test]
fn one_or_two_runs_give_a_range_however_alike_they_are() {
    for (successes, range, budget) in [
        (1, "$400.00 to $625.00", CheckStatus::Unproven),
        (2, "$400.00 to $625.00", CheckStatus::Unproven),
        (3, "$500.00", CheckStatus::Met),
    ] {
        let jobs = [JobSummary { successes, ..run("fast", 50.0) }, run("middle", 100.0), run("slow", 150.0)];
        let answer = ask(&jobs, &(hours("job: build, cpu_busy: 100%") + "require: {budget: 510}"));
        assert_eq!(
            (&*bill(&answer, "fast").range(), check(&answer, "fast", "budget").status),
            (range, budget)
        );
    }
}

#[test]
fn a_sweep_and_a_forecast_say_who_is_not_timed() {
    let market = market("");
    let (library, asked) = (library(&market, &three()), query(&market, "workload: {job: build}"));
    let range =
        SweepRange { variable: Variable::Sessions, from: None, to: Some("20000".into()), points: Some(2) };
    let conditions = sweep(library.on(TODAY), &asked, &range).unwrap().conditions;
    assert!(conditions.contains("Not timed, and priced as if a run took 200 s: unknown."), "{conditions}");

    let asked =
        ForecastQuery::parse("workloads: {ci: {workload: {job: build}, include: [unknown]}}", &market, TODAY);
    let reasons = forecast(library.on(TODAY), &asked.unwrap(), &IndexMap::new()).unwrap().reasons;
    assert!(reasons.iter().any(|reason| reason.starts_with("unknown is not timed")), "{reasons:?}");
}

#[test]
fn leaving_an_offering_out_changes_no_other_bill() {
    let text = hours("job: build, cpu_busy: 100%");
    let (all, two) = (ask(&three(), &text), ask(&three(), &(text.clone() + "include: [fast, unknown]")));
    assert_eq!([bill(&all, "fast"), bill(&all, "unknown")], [bill(&two, "fast"), bill(&two, "unknown")]);
}

#[test]
fn speeds_compare_only_at_one_size_and_version() {
    let text = hours("job: build, cpu_busy: 100%");
    let larger = JobSummary { vcpu: Some("8".parse().unwrap()), ..run("unknown", 10.0) };
    let answer = ask(&[three(), vec![larger.clone()]].concat(), &text);
    assert_eq!(ranges(&answer), ranges(&ask(&three(), &text)));
    assert!(bill(&answer, "unknown").notes[0].contains("only at 8 vCPU, 8 GiB, which does not compare"));
    let at_eight = ask(&[three(), vec![larger]].concat(), &hours("job: build, cpu_busy: 100%, vcpu: 8"));
    assert_eq!(at_eight.job.unwrap().runs.len(), 1);

    let as_seen_inside = JobSummary { memory: Some("7.7GiB".parse().unwrap()), ..run("unknown", 100.0) };
    assert_eq!(bill(&ask(&[three(), vec![as_seen_inside]].concat(), &text), "unknown").range(), "$950.00");

    let last_run = Some("2026-12-24T00:00:00Z".parse().unwrap());
    let edited =
        [three(), vec![JobSummary { version: "fed987".into(), last_run, ..run("slow", 1.0) }]].concat();
    let newest = ask(&edited, &text).job.unwrap();
    assert!(
        newest.runs.len() == 1 && newest.text.contains("An older version, build@abc123"),
        "{}",
        newest.text
    );
    assert_eq!(ask(&edited, &hours("job: build@abc")).job.unwrap().runs.len(), 3);
    assert_eq!(ask(&edited, &(text + "as_of: 2026-12-22")).job.unwrap().version, "abc123");
}

#[test]
fn at_another_size_the_range_also_covers_no_difference() {
    let answer = ask(&three(), &hours("job: build, cpu_busy: 100%, vcpu: 2"));
    assert_eq!(ranges(&answer)[..3], ["$500.00 to $1,000.00", "$1,000.00", "$900.00 to $1,350.00"]);
    assert!(!answer.job.unwrap().is_same_size && answer.load.summary.contains("2 vCPU, 4 GiB"));
}

#[test]
fn the_peak_and_the_longest_session_stretch_too() {
    let limited = market("  concurrency: 120 @s\n");
    let answer =
        try_ask(&limited, &three(), &hours("job: build, cpu_busy: 100%, concurrency: 100"), None).unwrap();
    assert_eq!(bill(&answer, "fast").job.as_ref().unwrap().peak_concurrency, 50);
    let statuses = ["middle", "slow", "unknown"].map(|id| check(&answer, id, "concurrency").status);
    assert_eq!(statuses, [CheckStatus::Met, CheckStatus::Failed, CheckStatus::Unproven]);
    assert!(check(&answer, "unknown", "concurrency").offered.contains("how fast it runs the job"));

    let long =
        try_ask(&limited, &three(), &hours("job: build, cpu_busy: 100%, longest: 150m"), None).unwrap();
    assert_eq!(check(&long, "slow", "duration").status, CheckStatus::Failed);

    // A burst is as large however soon it ends.
    let burst = ask(&three(), &hours("job: build, cpu_busy: 100%, burst: 20"));
    assert_eq!(bill(&burst, "fast").job.as_ref().unwrap().peak_concurrency, 20);
}

#[test]
fn cost_a_run_is_set_against_time_a_run() {
    let market = catalog(&[("fast", &hourly(7.2)), ("middle", &hourly(7.2)), ("slow", &hourly(1.2))]);
    let answer = try_ask(&market, &three(), "workload: {job: build}", None).unwrap();
    let runs = answer.job.unwrap().runs.into_iter().map(|run| (run.seconds, run.cost.unwrap(), run.on_front));
    assert_eq!(
        Vec::from_iter(runs),
        [(50.0, usd("0.1"), true), (100.0, usd("0.2"), false), (150.0, usd("0.05"), true)]
    );
}

#[test]
fn a_job_or_a_step_is_found_however_it_is_spelt_or_else_the_error_says_why() {
    for typed in ["build/unit-tests", "Build_unit_tests", "build@abc/unit tests"] {
        assert_eq!(
            ask(&three(), &format!("workload: {{job: '{typed}'}}")).job.unwrap().name,
            "build/unit-tests"
        );
    }
    let refusal =
        |jobs: &[JobSummary], text: &str| try_ask(&market(""), jobs, text, None).unwrap_err().message;
    let failed =
        JobSummary { time_ms: None, steps: Vec::new(), successes: 0, job_failures: 3, ..run("fast", 1.0) };
    for (jobs, text, cause) in [
        (three(), "workload: {job: biuld}", "did you mean `build`"),
        (three(), "workload: {job: jobs/build.yaml}", "did you mean `build`"),
        (three(), "workload: {job: build/lint}", "no such step"),
        (three(), "workload: {job: build@fff}", "no such version; use abc123"),
        (three(), "workload: {job: build, job_reference: fast/vm}", "no runtime `vm`"),
        (three(), "workload: {job: build}\nevidence: {max_age: 2d}", "longer ago"),
        (vec![JobSummary { counts: false, ..run("fast", 1.0) }], "workload: {job: build}", "another address"),
        (vec![JobSummary { vcpu: None, ..run("fast", 1.0) }], "workload: {job: build}", "size"),
        (vec![failed], "workload: {job: build}", "no successful run"),
    ] {
        assert!(refusal(&jobs, text).contains(cause), "{text}: {}", refusal(&jobs, text));
    }
}

#[test]
fn cpu_heavy_work_is_told_when_published_speeds_would_change_the_winner() {
    let jobs = [published("fast", 50.0), published("middle", 100.0), published("slow", 150.0)];
    let heavy = ask(&jobs, &hours("cpu_busy: 80%"));
    let rival = heavy.advice.by_speed.as_ref().unwrap();
    assert_eq!((order(&heavy)[0], &*rival.offering, rival.saving), ("slow", "fast", Some(usd("660"))));
    assert!(heavy.job.is_none() && bill(&heavy, "slow").range() == "$900.00");

    assert_eq!(ask(&jobs, &hours("cpu_busy: 25%")).advice.by_speed, None);
    assert_eq!(ask(&three(), &hours("cpu_busy: 80%")).advice.by_speed, None);
    assert_eq!(ask(&jobs, &(hours("cpu_busy: 80%") + "incumbent: unknown")).advice.by_speed, None);
    let cheapest_is_fastest = [published("slow", 50.0), published("fast", 100.0)];
    let advice = ask(&cheapest_is_fastest, &hours("cpu_busy: 80%")).advice;
    assert_eq!(advice.by_speed, None);
    assert!(
        advice.confirm.iter().any(|line| line.contains("takes from 50 s to 100 s")),
        "{:?}",
        advice.confirm
    );
}

/// Every day of November has two sessions of an hour, 70 minutes apart, which use `cpu_hours` of their 4 vCPUs.
fn november(cpu_hours: u64) -> Trace {
    let at = |day, time| Session {
        micro_vcpus: 4_000_000.into(),
        memory_bytes: (8 << 30).into(),
        cpu_millis: (cpu_hours * 3_600_000).into(),
        ..session(&format!("2026-11-{day:02}T{time}:00"), 3600)
    };
    Vec::from_iter((1..=30).flat_map(|day| [at(day, "10:00"), at(day, "11:10")])).into()
}

#[test]
fn a_trace_is_replayed_at_each_speed_by_its_own_cpu_time() {
    let ask = |cpu_hours| {
        try_ask(&market(""), &three(), "workload: {job: build}", Some(&november(cpu_hours))).unwrap()
    };
    let peak = |answer: &Answer| bill(answer, "slow").job.as_ref().unwrap().peak_concurrency;
    // A quarter busy: 67.5 minutes, which ends before the next begins.
    assert_eq!((ranges(&ask(1))[..3].join(" "), peak(&ask(1))), ("$52.50 $60.00 $60.75".into(), 1));
    assert_eq!((ranges(&ask(4))[..3].join(" "), peak(&ask(4))), ("$30.00 $60.00 $81.00".into(), 2));
}

#[test]
fn a_session_across_the_end_of_a_month_is_stretched_once() {
    let trace = vec![session("2026-10-31T23:00:00", 4 * 3600)].into();
    let (market, text) = (market(""), "workload: {job: build, cpu_busy: 100%}\ninclude: [fast]");
    let estimates = sanderling_advisor::estimate(
        library(&market, &three()).on(TODAY),
        &query(&market, text),
        Some(&trace),
    );
    assert_eq!(
        Vec::from_iter(estimates.unwrap().bills.iter().map(|one| one.bill.range())),
        ["$0.50", "$1.50"]
    );
}

#[test]
fn an_audit_bills_what_ran_and_prices_a_move_by_work_done() {
    let (market, options) =
        (market(""), AuditOptions { offering: Some("slow".into()), ..AuditOptions::default() });
    let asked = query(&market, "workload: {job: build}");
    let audit = audit(library(&market, &three()).on(TODAY), &asked, november(4), &options).unwrap();
    let moved = audit.savings.iter().find(|saving| saving.kind == SavingKind::Move).unwrap();
    assert_eq!((audit.total, moved.amount), (Some(usd("54")), usd("34.02")));
}

#[test]
fn workloads_of_a_forecast_keep_their_own_speeds_on_one_account() {
    let market = market("");
    let text = "months: 2\nworkloads:
  builds: {workload: {sessions: 1000, duration: 1h, cpu_busy: 100%, job: build}, include: [fast], growth: 10%}
  agents: {workload: {sessions: 100, duration: 1h}, include: [fast]}";
    let asked = ForecastQuery::parse(text, &market, TODAY).unwrap();
    let forecast = forecast(library(&market, &three()).on(TODAY), &asked, &IndexMap::new()).unwrap();
    assert_eq!(crate::forecasts::months(&forecast.options[0]), ["600", "650"]);
    assert!(
        forecast.reasons.iter().any(|reason| reason.contains("Priced by work done")),
        "{:?}",
        forecast.reasons
    );
}
