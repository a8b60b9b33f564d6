//! Decisions on forecasts. At Alder, on the plan pro, a month costs $1 an hour and $15 more.

use chrono::{DateTime, NaiveDate, NaiveTime, Utc};
use indexmap::IndexMap;
use sanderling_advisor::{
    ForecastQuery, Session, Trace,
    query::forecast::{MOST_MONTHS, MOST_WORKLOADS},
};
use sanderling_catalog::{Catalog, File, Files};
use sanderling_decisions::{
    Actual, Error, Inputs, Limits, Outcome, Recheck, Record, Status, StoredUsage, verify,
};
use serde_json::{Value, json};

use crate::{TODAY, World, in_crate, resealed, verify_resealed};

const HOUR: u64 = 3_600_000;
/// 2,000 hours a month: $2,015 at list prices, and $1,615 with the offer.
const PLAN: &str = "\
start: 2026-10
months: 6
include: [alder, birch]
risk: {accept: [incident]}
workloads:
  web: {workload: {sessions: 1000, duration: 1h, concurrency: 10}, incumbent: alder}
  batch: {workload: {sessions: 500, duration: 2h, concurrency: 5}, incumbent: alder}
offers:
  half: {offering: alder, discount: 20%, commit: $9000, term: 6mo}
";
const BOTH: &[&str] = &["web", "batch"];

fn at(month: u32, day: u32) -> DateTime<Utc> {
    NaiveDate::from_ymd_opt(2026, month, day).unwrap().and_time(NaiveTime::MIN).and_utc()
}

/// Sessions of an hour, eight at a time, on the first days of each month.
pub fn daily(months: &[(u32, u32)], count: u64) -> Trace {
    let days = months.iter().flat_map(|&(month, days)| (1..=days).map(move |day| at(month, day)));
    let sessions = days.flat_map(|day| {
        (0..count).map(move |one| Session {
            start: day.timestamp_millis() + (one / 8 * HOUR).cast_signed(),
            millis: HOUR,
            ..Session::default()
        })
    });
    Vec::from_iter(sessions).into()
}

pub fn try_save(world: &World, file: &str, traces: &[(&str, Trace)]) -> Result<Record, Error> {
    let inputs = Inputs {
        files: &world.files,
        summaries: &[],
        jobs: &world.jobs,
        findings: &[],
        rereadings: &Default::default(),
        probe_targets: &[],
        today: TODAY,
        usage: None,
    };
    let query = ForecastQuery::parse(file, world.library.on(TODAY).catalog(), TODAY).unwrap();
    let traces = IndexMap::from_iter(traces.iter().map(|(name, trace)| ((*name).to_owned(), trace.clone())));
    Record::read(Record::of_forecast(inputs, &query, &traces, None, at(12, 31))?.to_file().as_bytes())
}

fn saved(file: &str) -> Record {
    try_save(&World::made_up(), file, &[]).unwrap()
}

pub fn of(workloads: &[&str], trace: Trace) -> Actual {
    Actual { trace, workloads: workloads.iter().map(|&name| name.to_owned()).collect(), ..Actual::default() }
}

fn try_compare(record: &Record, actual: Actual) -> Result<Recheck, Error> {
    let world = World::made_up();
    let mut recheck = world.recheck(record);
    recheck.compare(record, world.library.on(TODAY), &[actual]).map(|()| recheck)
}

fn compared(file: &str, actual: Actual) -> (Recheck, Value) {
    let recheck = try_compare(&saved(file), actual).unwrap();
    let comparison = json!(recheck.actuals[0]);
    (recheck, comparison)
}

fn said(recheck: &Recheck) -> String {
    let changes = recheck.changes.iter().map(|change| &change.text);
    Vec::from_iter([&recheck.summary].into_iter().chain(changes).chain(&recheck.notes).cloned()).join("\n")
}

#[track_caller]
pub fn assert_says(recheck: &Recheck, status: Status, phrases: &[&str]) {
    let text = said(recheck);
    assert!(recheck.status == status && phrases.iter().all(|phrase| text.contains(phrase)), "{text}");
}

fn status_of(file: &[u8]) -> Outcome {
    verify(file, None, Limits::NONE).unwrap().status
}

fn with_trace() -> Record {
    let own = "web: {trace: /home/secret/secret.csv, trace_options: {column: [start=secret]},";
    let file = PLAN.replace("web: {workload: {sessions: 1000, duration: 1h, concurrency: 10},", own);
    try_save(&World::made_up(), &file, &[("web", daily(&[(9, 30)], 32))]).unwrap()
}

#[test]
fn a_forecast_verifies_and_rechecks_with_no_changes() {
    let record = saved(PLAN);
    assert_eq!(status_of(record.to_file().as_bytes()), Outcome::Verified);
    let recheck = World::made_up().recheck(&record);
    assert_says(&recheck, Status::Holds, &["still stands", "its total is still $9,690"]);
    assert!(recheck.changes.is_empty() && recheck.notes.is_empty());
    let overview = json!(recheck.decision);
    assert_eq!(
        json!([overview["chosen"], overview["monthly"], overview["private_terms"], overview["forecast"]]),
        json!(["alder", "$1,615", ["alder"], {
            "start": "2026-10", "end": "2027-03", "assignment": {"web": "alder", "batch": "alder"},
            "offers": ["half"], "total": "$9,690",
        }])
    );
}

/// Once its release is out, the file must never change. Until then, delete it and set `UPDATE_SNAPSHOTS`.
#[test]
fn a_frozen_record_of_format_3_opens_and_verifies() {
    let path = in_crate("tests/decisions/releases/0.2.0-forecast.json");
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() && !path.exists() {
        std::fs::write(&path, format!("{}\n", json!(with_trace()))).unwrap();
    }
    let file = std::fs::read(path).unwrap();
    let result = verify(&file, None, Limits::NONE).unwrap();
    assert_eq!(result.status, Outcome::Verified, "{result:#?}");
    let record = Record::read(&file).unwrap();
    assert_eq!((record.format, record.overview().unwrap().frozen_sessions), (3, Some(960)));
    assert_eq!(json!(record), serde_json::from_slice::<Value>(&file).unwrap());
    assert_eq!(World::made_up().recheck(&record).status, Status::Holds);
}

#[test]
fn a_trace_is_frozen_without_its_file_or_headings() {
    let record = with_trace();
    assert!(!record.to_file().contains("secret"));
    assert!(World::made_up().recheck(&record).changes.is_empty());
}

#[test]
fn verifying_compares_figures_and_neither_sentences_nor_the_order_of_keys() {
    let record = json!(saved(PLAN));
    let mut reworded = record.clone();
    for pointer in ["/headline", "/confidence", "/offers/0/text", "/options/0/label"] {
        *reworded["answer"].pointer_mut(pointer).unwrap() = "other words".into();
    }
    // It sorts every key, so `batch` comes before `web`.
    assert_eq!(verify_resealed(&reworded).status, Outcome::Verified);

    for (pointer, value) in [
        ("/answer/options/0/months/2/amount", json!("1.00")),
        ("/answer/options/0/accounts/0/months/1/usage/web", json!("1.00")),
        ("/answer/options/0/assignment/web", json!("birch")),
        ("/answer/options/0/fit", json!("unproven")),
        ("/answer/offers/0/break_even_volume", json!("0.1")),
        ("/answer/workloads/0/months/0/sessions", json!(7)),
        ("/answer/workloads/0/months/0/hours", json!("1001")),
        ("/answer/query/months", json!("7")),
        ("/query/offers/half/discount", json!("30%")),
        ("/chosen", json!("birch")),
    ] {
        let mut edited = record.clone();
        *edited.pointer_mut(pointer).unwrap() = value;
        assert_eq!(status_of(edited.to_string().as_bytes()), Outcome::Edited, "{pointer}");
        assert_eq!(verify_resealed(&edited).status, Outcome::NotReproduced, "{pointer}");
    }
    let mut older = record;
    older["engine"] = "0.1.0".into();
    assert!(Record::read(&resealed(older)).is_err_and(|why| why.to_string().contains("could not save")));
}

#[test]
fn only_the_private_terms_that_the_forecast_used_are_kept() {
    let mut files = World::made_up().files;
    let terms = "title: Secret deals\nofferings:\n  alder: {plans: {pro: {fee: $10}}}\n  \
                 cedar: {meters: {time: {price: $0.4441 per hour}}}";
    files.overlays = vec![File::new("secret.yaml", terms)];
    let world = World::of(files);
    let record = try_save(&world, PLAN, &[]).unwrap();
    let file = record.to_file();
    assert!(!file.contains("4441") && !file.to_lowercase().contains("secret"));
    assert_eq!(status_of(file.as_bytes()), Outcome::Verified);
    let recheck = Recheck::of(&record, world.library.on(TODAY)).unwrap();
    assert_says(&recheck, Status::Holds, &["still $9,630"]);
    assert_eq!(json!([recheck.decision.private_terms, recheck.catalog_changes]), json!([["alder"], []]));
}

#[test]
fn a_forecast_that_nothing_fits_is_not_saved() {
    let refusal = try_save(&World::made_up(), &PLAN.replace("duration: 2h", "duration: 30h"), &[]);
    assert!(refusal.is_err_and(|why| why.to_string().contains("no option fits")));
}

#[test]
fn a_recheck_says_whether_it_stands_and_why_its_total_moved() {
    let (record, world) = (saved(PLAN), World::made_up());
    let dearer = world.edited("alder", "$1.00", "$1.10").recheck(&record);
    // 12,000 hours at 10 cents more, of which the offer takes a fifth.
    let phrases = ["still stands", "rose 9.9%, from $9,690 to $10,650", "+$1,200 in metered use and -$240"];
    assert_says(&dearer, Status::Holds, &phrases);

    let rival = world.edited("birch", "$2.00 per hour or $2.50 per hour", "$0.30 per hour").recheck(&record);
    let phrases =
        ["would not be made today", "Birch", "still $9,690", "its $9,000 is owed to Alder whatever"];
    assert_says(&rival, Status::Overtaken, &phrases);

    let shorter = world.edited("alder", "max_session: 24h", "max_session: 90m").recheck(&record);
    assert_says(&shorter, Status::Broken, &["no longer holds", "batch"]);
    assert_eq!(shorter.total_now, None);
    assert_says(&world.without("alder").recheck(&record), Status::Broken, &["no longer in the catalog"]);
    assert_says(&world.without("birch").recheck(&record), Status::Holds, &["still $9,690"]);
}

#[test]
fn a_chosen_option_that_is_no_longer_listed_is_still_priced() {
    let file = "start: 2026-10\nmonths: 2\nrisk: {accept: [incident, slow-start]}\nworkloads:\n  \
                one: {workload: {sessions: 5000, duration: 1h, concurrency: 10}}\n  \
                two: {workload: {sessions: 5000, duration: 1h, concurrency: 10}, exclude: [cedar]}";
    let record = saved(file);
    assert_eq!(record.chosen, "cedar+alder");
    let recheck = World::made_up().edited("alder", "$1.00", "$2.90").recheck(&record);
    // Twice 5,000 hours at $0.50, and as many at $2.90 with $15 a month.
    assert_says(&recheck, Status::Overtaken, &["to $34,030"]);
}

#[test]
fn usage_on_the_plan_holds_and_months_with_no_data_stay_unknown() {
    let (recheck, comparison) = compared(PLAN, of(BOTH, daily(&[(10, 31)], 64)));
    assert_says(&recheck, Status::Holds, &["on plan", "$1,999 at list prices, against a planned $2,015"]);
    let months = comparison["months"].as_array().unwrap();
    assert_eq!(
        months[0]["planned"],
        json!({"sessions": 1500, "hours": "2000", "peak": 15, "cost": "2015.00"})
    );
    assert_eq!(months[0]["actual"], json!({"sessions": 1984, "hours": "1984", "peak": 8, "cost": "1999.00"}));
    assert!(months.len() == 3 && months[1..].iter().all(|month| month["actual"].is_null()));
    assert_eq!(
        [&comparison["commitment"]["on_pace"], &comparison["commitment"]["below_break_even"]],
        [true, false]
    );

    let (_, skipping) = compared(PLAN, of(BOTH, daily(&[(10, 31), (12, 20)], 64)));
    assert!(skipping["months"][1]["actual"].is_null() && skipping["months"][2]["partial"] == true);
}

#[test]
fn a_partial_month_is_compared_at_its_pace() {
    let (recheck, comparison) = compared(PLAN, of(BOTH, daily(&[(11, 10)], 64)));
    assert_says(&recheck, Status::Holds, &["At the pace of 10 days of November 2026", "$1,935"]);
    let november = &comparison["months"][1];
    assert_eq!(november["actual"], json!({"sessions": 640, "hours": "640", "peak": 8, "cost": null}));
    assert_eq!(november["pace"], json!({"sessions": 1920, "hours": "1920", "peak": 8, "cost": "1935.00"}));

    let (recheck, comparison) = compared(PLAN, of(BOTH, daily(&[(11, 6)], 8)));
    assert_says(&recheck, Status::Holds, &["too little usage"]);
    assert!(comparison["commitment"].is_null());
}

#[test]
fn a_month_is_off_the_plan_beyond_a_fifth_either_way() {
    let unsigned = PLAN.split("offers:").next().unwrap();
    // November's bounds are $1,612 and $2,418.
    for (count, status) in
        [(53, Status::OffPlan), (54, Status::Holds), (80, Status::Holds), (81, Status::OffPlan)]
    {
        assert_eq!(compared(unsigned, of(BOTH, daily(&[(11, 30)], count))).0.status, status, "{count}");
    }
}

#[test]
fn a_slow_pace_gives_the_shortfall_that_it_would_leave() {
    let (recheck, comparison) = compared(PLAN, of(BOTH, daily(&[(10, 31), (11, 15)], 32)));
    let phrases = ["Usage aside, the decision", "still stands", "not on pace"];
    assert_says(&recheck, Status::OffPlan, &phrases);
    let opening = "Actual usage is off the plan: at Alder, this pace would leave a shortfall of $4,200. \
                   The data covers 2 of the 2 months so far (1 in part), and ends on 15 November 2026.";
    assert!(recheck.summary.starts_with(opening), "{}", recheck.summary);
    let alert = recheck.without_offer_terms();
    assert_says(&alert, Status::OffPlan, &["November 2026 is on pace to be under by $1,040"]);
    assert!(!json!(alert).to_string().contains("4,200"));
    // 1,472 of 3,000 hours. The invoices are $808.60, $791.53 and four of $800.07.
    let figures =
        ["volume", "projected", "shortfall", "below_break_even"].map(|key| &comparison["commitment"][key]);
    assert_eq!(json!(figures), json!(["0.4907", "4800.41", "4199.59", true]));

    // 1,710 hours are within a month's bounds, and six invoices of $1,383 leave more than 5% of the commitment.
    let (recheck, _) = compared(&PLAN.replace("2026-10", "2026-11"), of(BOTH, daily(&[(11, 30)], 57)));
    assert_says(&recheck, Status::OffPlan, &["shortfall of $702", "pays down to 74%"]);
}

#[test]
fn one_workloads_usage_is_compared_with_its_own_share() {
    let (recheck, comparison) = compared(PLAN, of(&["web"], daily(&[(11, 30)], 32)));
    assert_says(&recheck, Status::Holds, &["$960 at list prices, against a planned $1,000"]);
    assert!(comparison["commitment"].is_null() && comparison["notes"].to_string().contains("whole account"));

    let record = saved(PLAN);
    for (names, why) in [(&[][..], "the forecast has web and batch"), (&["wbe"], "no workload `wbe`")] {
        let refusal = try_compare(&record, of(names, daily(&[(11, 1)], 1))).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn stored_usage_is_known_until_its_last_pull_but_for_its_gaps() {
    let stored = Actual {
        target: Some("ours".to_owned()),
        offering: Some("alder".to_owned()),
        until: Some(at(12, 11)),
        gaps: vec![at(10, 21)..at(12, 1)],
        ..of(&[], daily(&[(10, 20)], 64))
    };
    let (recheck, comparison) = compared(PLAN, stored);
    let months = &comparison["months"];
    assert_eq!([&months[0]["days"], &months[0]["pace"]["hours"]], ["20", "1984"]);
    assert!(months[1]["actual"].is_null());
    assert_eq!(months[2]["pace"], json!({"sessions": 0, "hours": "0", "peak": 0, "cost": "20.00"}));
    assert_says(&recheck, Status::OffPlan, &["10 days of December 2026"]);
}

#[test]
fn stored_usage_is_found_for_an_account_only_where_it_is_clear_whose_it_is() {
    let wanted = |record: &Record, sources: &[(&str, &str)]| {
        let source = |&(target, offering): &(&str, &str)| StoredUsage {
            target: target.into(),
            offering: offering.into(),
        };
        let wanted = record.usage_wanted(&Vec::from_iter(sources.iter().map(source)), TODAY).unwrap();
        json!([wanted.targets, wanted.notes.len()])
    };
    let (record, two) = (saved(PLAN), [("ours", "alder"), ("theirs", "alder")]);
    assert_eq!(wanted(&record, &[("ours", "alder"), ("other", "birch")]), json!([[["ours", BOTH]], 0]));
    assert_eq!(wanted(&record, &two), json!([[], 1]));

    let file =
        PLAN.replace("workload: {sessions: 1000, duration: 1h, concurrency: 10}", "trace: 'usage:theirs'");
    let save = |file: &str| try_save(&World::made_up(), file, &[("web", daily(&[(9, 30)], 32))]).unwrap();
    assert_eq!(wanted(&save(&file), &two), json!([[["theirs", BOTH]], 0]));
    // What is left at the offering that it moves from says nothing of the plan.
    let moved = save(&file.replace("incumbent: alder", "incumbent: birch"));
    assert_eq!((&*moved.chosen, wanted(&moved, &[("theirs", "birch")])), ("alder", json!([[], 0])));
}

#[test]
fn a_saved_option_with_repeated_or_too_many_accounts_is_refused() {
    for (count, why) in [(2, "two accounts at `alder`"), (9, "more than 8 accounts")] {
        let mut record = json!(saved(PLAN));
        let accounts = &mut record["answer"]["options"][0]["accounts"];
        *accounts = json!(vec![accounts[0].clone(); count]);
        record["chosen"] = vec!["alder"; count].join("+").into();
        let stored = [StoredUsage { target: "ours".into(), offering: "alder".into() }];
        let wanted = Record::read(&resealed(record)).and_then(|record| record.usage_wanted(&stored, TODAY));
        let refusal = wanted.err().unwrap().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn the_limits_on_an_upload_count_workloads_and_months() {
    // Alder has two plans and the other three have one, for two workloads in six months.
    let file = saved(PLAN).to_file();
    let within = |limits| verify(file.as_bytes(), None, limits).map(|result| result.status);
    assert_eq!(within(Limits { forecast_plans: 60, ..Limits::UPLOAD }).unwrap(), Outcome::Verified);
    for limits in [
        Limits { forecast_plans: 59, ..Limits::UPLOAD },
        Limits { forecast_configurations: 59, ..Limits::UPLOAD },
    ] {
        assert!(matches!(within(limits), Err(Error::TooLarge { .. })));
    }
    let built_in = Catalog::load(&Files::built_in()).unwrap();
    Limits::UPLOAD.check_forecast(&built_in, (MOST_WORKLOADS * MOST_MONTHS) as u64).unwrap();
}

#[test]
fn a_move_that_staying_now_beats_is_overtaken_and_not_broken() {
    let work = "workload: {sessions: 5000, duration: 1h, concurrency: 10}, incumbent: birch";
    let record = saved(&format!(
        "start: 2026-10\nmonths: 2\nrisk: {{accept: [incident, slow-start]}}\nworkloads:\n  \
         one: {{{work}, exclude: [alder]}}\n  two: {{{work}, exclude: [cedar]}}"
    ));
    assert_eq!(record.chosen, "cedar+alder");
    let cheaper = World::made_up().edited("birch", "$2.00 per hour or $2.50 per hour", "$0.10 per hour");
    assert_says(&cheaper.recheck(&record), Status::Overtaken, &["still $15,030"]);
}

#[test]
fn what_is_stored_is_priced_as_it_has_grown() {
    let meter = "meters:\n  kept: {counts: volume, price: $1 per GiB-month @docs}\n";
    let world = World::made_up().edited("alder", "meters:\n", meter);
    let file = "start: 2026-10\nmonths: 3\ninclude: [alder]\nrisk: {accept: [incident]}\nworkloads:\n  \
                web: {workload: {sessions: 120, duration: 1h, concurrency: 8, volume: 1000GiB}, growth: 100%}";
    let record = try_save(&world, file, &[]).unwrap();
    let mut recheck = world.recheck(&record);
    recheck.compare(&record, world.library.on(TODAY), &[of(&[], daily(&[(11, 30)], 8))]).unwrap();
    // In November, 240 hours and 2,000 GiB.
    assert_says(&recheck, Status::Holds, &["$2,255 at list prices, against a planned $2,255"]);
}

#[test]
fn an_offer_that_renews_is_owed_for_all_its_terms() {
    let record = saved(&PLAN.replace("$9000, term: 6mo", "$4000, term: 3mo, renews: true"));
    let cheaper = World::made_up().edited("birch", "$2.00 per hour or $2.50 per hour", "$0.30 per hour");
    let recheck = cheaper.recheck(&record);
    assert_says(&recheck, Status::Overtaken, &["its $8,000 is owed"]);
    assert!(!json!(recheck.without_offer_terms()).to_string().contains("8,000"));
}

#[test]
fn a_pace_is_settled_by_the_offers_own_terms() {
    let pace = |terms: &str, count| {
        let file = PLAN.replace("2026-10", "2026-11").replace("commit: $9000", terms);
        let (_, comparison) = compared(&file, of(BOTH, daily(&[(11, 30)], count)));
        json!(
            ["projected", "shortfall", "unused_credit"]
                .map(|key| { comparison["commitment"][key].as_str().unwrap().parse::<f64>().unwrap() })
        )
    };
    // Six invoices of $1,383, or of $1,935.
    assert_eq!(pace("prepaid: $9000", 57), json!([8298.0, 0.0, 702.0]));
    assert_eq!(pace("prepaid: $9000", 80), json!([11610.0, 0.0, 0.0]));
    // Four of $1,935 leave $1,260 of the commitment. The rest of the fifth, and the sixth, are at the list's $2,415.
    assert_eq!(pace("commit: $9000, discount_beyond: false", 80), json!([12257.44, 0.0, 0.0]));
}

#[test]
fn usage_that_cannot_be_compared_is_an_error_unless_nobody_asked_for_it() {
    let (record, world) = (saved(PLAN), World::made_up());
    for is_unasked in [true, false] {
        let mut recheck = world.recheck(&record);
        let stored = Actual { target: Some("ours".into()), is_unasked, ..of(BOTH, daily(&[(11, 30)], 8)) };
        let outcome = recheck.compare(&record, world.without("alder").library.on(TODAY), &[stored]);
        assert_eq!(outcome.is_ok(), is_unasked);
    }
}

#[test]
fn an_overrun_so_far_is_off_the_plan_though_the_latest_month_is_on_it() {
    let mut trace = daily(&[(10, 31)], 128);
    trace.sessions.extend(daily(&[(11, 30)], 64).sessions);
    let (recheck, _) = compared(PLAN, of(BOTH, trace));
    // $3,983 and $1,935, against twice $2,015.
    assert_says(&recheck, Status::OffPlan, &["$5,918 at list prices, against a plan of $4,030", "47% above"]);
    let opening = "Actual usage is off the plan: at Alder, it is over by $1,888 at list prices so far.";
    assert!(recheck.summary.starts_with(opening), "{}", recheck.summary);

    // October is 24% over, and the two months together 10%.
    let mut trace = daily(&[(10, 31)], 80);
    trace.sessions.extend(daily(&[(11, 30)], 64).sessions);
    assert_eq!(compared(PLAN, of(BOTH, trace)).0.status, Status::Holds);
}

#[test]
fn a_month_that_sessions_only_run_into_is_unknown() {
    let mut trace = daily(&[(10, 31)], 64);
    let start = at(11, 1).timestamp_millis() - HOUR.cast_signed();
    trace.sessions.push(Session { start, millis: 2 * HOUR, ..Session::default() });
    trace.sessions.extend(daily(&[(12, 20)], 64).sessions);
    let (recheck, comparison) = compared(PLAN, of(BOTH, trace));
    assert!(comparison["months"][1]["actual"].is_null());
    assert_says(&recheck, Status::Holds, &["half is on pace", "covers 2 of the 3 months so far (1 in part)"]);
}

#[test]
fn the_summary_says_how_old_the_usage_is() {
    let (recheck, _) = compared(PLAN, of(BOTH, daily(&[(10, 31)], 64)));
    let ending = "is on plan. The data covers 1 of the 2 months so far, and ends on 31 October 2026.";
    assert!(recheck.summary.ends_with(ending), "{}", recheck.summary);
}
