//! Decisions on forecasts. At acme an hour costs $1, and at bolt $2.

use chrono::{Datelike, Months, NaiveDate, NaiveTime, Utc};
use sanderling_store::usage::{Record, Source};
use serde_json::json;

use crate::{
    fixtures::{FLAGS, edit, home, idle_home, in_store, sqlite, with_flags},
    support::{Home, eventually},
    webhooks::Receiver,
};

/// The first day of the month that began this many months ago.
fn month(ago: u32) -> NaiveDate {
    Utc::now().date_naive().with_day(1).unwrap() - Months::new(ago)
}

/// $600 a month at list prices, from two months ago.
fn plan() -> String {
    format!(
        "title: Next <b>year</b>\nstart: {}\nmonths: 6\nrequire: {{isolation: microvm}}\nworkloads:\n  \
         web: {{workload: {{sessions: 30, duration: 10h, concurrency: 1}}, incumbent: acme}}\n  \
         batch: {{workload: {{sessions: 30, duration: 10h, concurrency: 1}}, incumbent: acme}}\n\
         offers:\n  half: {{offering: acme, discount: 20%, commit: $2500, term: 6mo}}\n",
        month(2).format("%Y-%m")
    )
}

/// The start of a session on each day of that month.
fn starts(ago: u32) -> impl Iterator<Item = String> {
    month(ago).iter_days().take_while(move |day| *day < month(ago - 1)).map(|day| format!("{day}T00:00:00Z"))
}

fn sessions(ago: u32, hours: u32) -> String {
    String::from_iter(
        ["start,duration\n".to_owned()].into_iter().chain(starts(ago).map(|at| format!("{at},{hours}h\n"))),
    )
}

/// Stores that month's usage as acme's, pulled at its end.
fn pull(home: &Home, ago: u32, hours: u32) {
    in_store(&sqlite(home), async |store| {
        let pulled_at = month(ago - 1).and_time(NaiveTime::MIN).and_utc();
        let mut source = Source {
            target: "ours".into(),
            driver: "acme".into(),
            progress: json!({"pulled_at": pulled_at}).to_string(),
            revision: store.usage_sources().await.unwrap().first().map_or(0, |known| known.revision),
        };
        let record = |start: String| Record {
            json: json!({"start": start, "duration": format!("{hours}h")}).to_string(),
            started_at: start.parse().unwrap(),
            id: start,
        };
        store.add_usage(&mut source, &Vec::from_iter(starts(ago).map(record))).await.unwrap().unwrap();
    });
}

fn save(home: &Home, more: &[&str]) -> String {
    let saved = home.json(&with_flags(&[&["decision", "save", "plan.yaml"], more].concat()));
    saved["id"].as_str().unwrap().to_owned()
}

/// Wherever its lines are wrapped.
#[track_caller]
fn says(text: &str, phrases: &[&str]) {
    let unwrapped = Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(phrases.iter().all(|phrase| unwrapped.contains(phrase)), "{text}");
}

#[test]
fn every_command_works_on_a_forecast() {
    let home = home();
    home.write("plan.yaml", plan());
    let run = |args: &[&str]| home.run(&with_flags(&[&["decision"], args].concat()));
    for (more, why) in [(["--choose", "bolt"], "first option"), (["--vcpu", "4"], "give only that")] {
        let refused = run(&[&["save", "plan.yaml"], &more[..]].concat());
        assert!(refused.code == Some(2) && refused.err.contains(why), "{refused:?}");
    }
    let id = save(&home, &["--out", "decision.json"]);
    assert_eq!(save(&home, &[]), id);
    says(&run(&["show", &id]).out, &["in all $2,880", "your private terms for Acme", "OPTION"]);
    assert_eq!(
        home.json(&with_flags(&["decision", "show", &id]))["saved_forecast"]["options"][0]["total"],
        "2880.00"
    );
    says(&run(&["list"]).out, &["$2,880 in all $2,880 in all holds"]);

    let elsewhere = idle_home();
    elsewhere.write("decision.json", run(&["export", &id]).out);
    assert_eq!(elsewhere.json(&["decision", "verify", "decision.json"])["status"], "verified");

    home.write("usage.csv", sessions(2, 10));
    let on_plan = run(&["recheck", &id, "--trace", "usage.csv", "--workload", "web"]);
    assert_eq!(on_plan.code, Some(0), "{on_plan:?}");
    says(&on_plan.out, &["is on plan", "Actual / planned, for web", "? / $300"]);
    assert_eq!(run(&["recheck", &id, "--trace", "usage.csv"]).code, Some(2));

    edit(&home, "catalog/bolt.yaml", "$2.00", "$0.20");
    let overtaken = run(&["recheck", "decision.json"]);
    assert_eq!(overtaken.code, Some(3));
    says(&overtaken.out, &["would not be made today", "its $2,500 is owed"]);
    assert_eq!(run(&["recheck", &id, "--allow-overtaken"]).code, Some(0));
    pull(&home, 2, 10);
    for more in [&[][..], &["--trace", "usage:ours"]] {
        let off_plan = run(&[&["recheck", &id, "--allow-overtaken"], more].concat());
        assert!(off_plan.code == Some(3) && off_plan.err.contains("is off plan"), "{off_plan:?}");
        says(&off_plan.out, &["for web and batch", "from usage:ours", "not on pace"]);
    }

    let empty = run(&["recheck", &id, "--trace", "usage:ours", "--until", "2020-01-01"]);
    assert!(empty.code == Some(2) && empty.err.contains("no sessions are stored"), "{empty:?}");

    says(&run(&["retire", &id]).out, &["is retired"]);
    says(&run(&["delete", &id]).out, &["is deleted"]);
}

#[test]
fn a_trace_beside_the_file_is_frozen_and_never_overwritten() {
    let home = home();
    home.write(
        "plan.yaml",
        "months: 2\nrequire: {isolation: microvm}\nworkloads: {web: {trace: secret.csv}}",
    );
    home.write("secret.csv", sessions(2, 10));
    let refused = home.run(&with_flags(&["decision", "save", "plan.yaml", "--out", "secret.csv"]));
    assert!(refused.err.contains("is also an input"), "{refused:?}");
    save(&home, &["--out", "decision.json"]);
    std::fs::remove_file(home.path("secret.csv")).unwrap();
    assert!(!std::fs::read_to_string(home.path("decision.json")).unwrap().contains("secret"));
    assert_eq!(home.json(&["decision", "verify", "decision.json"])["status"], "verified");
    assert_eq!(home.json(&with_flags(&["decision", "recheck", "decision.json"]))["status"], "holds");
}

#[test]
fn the_service_saves_a_forecast_and_tells_when_pulled_usage_leaves_its_plan() {
    let (home, receiver) = (home(), Receiver::start(0));
    home.write("sanderling.yaml", format!("schedules: []\nwebhooks: [{{url: '{}'}}]", receiver.url));
    let server = home.serve(&FLAGS);
    let saved = server.post("/v1/decisions/forecast?note=Signed", plan());
    assert_eq!(saved.status, 201, "{}", saved.text());
    let path = format!("/v1/decisions/{}", saved.json()["id"].as_str().unwrap());
    assert_eq!(server.post("/v1/decisions/forecast", "workloads: {web: {trace: plan.yaml}}").status, 400);
    assert_eq!(server.get(&path).json()["forecast"]["total"], "$2,880");
    assert_eq!(server.get(&format!("{path}/verify")).json()["status"], "verified");

    let headers = [server.authorization(), vec![("Content-Type", "text/csv")]].concat();
    let upload = format!("{path}/recheck?workload=web&workload=batch");
    let given = server.request("POST", &upload, &headers, sessions(2, 20).as_bytes()).json();
    assert!(given["status"] == "holds" && given["actuals"][0]["commitment"]["on_pace"] == true, "{given}");

    let headers =
        [server.authorization(), vec![("Content-Type", "multipart/form-data; boundary=b")]].concat();
    let form = server.request("POST", &upload, &headers, &[b'-'; 100_000]);
    assert!(form.status == 400 && form.text().contains("send the CSV as the body"), "{}", form.text());

    let listed = || server.get("/v1/decisions").json()["decisions"][0].clone();
    assert_eq!(listed()["total_now"], "$2,880");
    pull(&home, 2, 20);
    eventually("the list has the usage", || listed()["actuals"][0]["source"] == "usage:ours");
    pull(&home, 1, 5);
    let alert = &receiver.wait_for(1)[0];
    assert_eq!(alert["event"], "decision.off_plan");
    says(
        alert["text"].as_str().unwrap(),
        &["Actual usage is off the plan: at Acme", "an offer's commitment"],
    );
    for term in ["shortfall", "break_even", "2,500", "costs more than it saves"] {
        assert!(!alert.to_string().contains(term), "{term}: {alert}");
    }
    let file = server.get(&format!("{path}/export")).text();
    assert_eq!(server.post("/v1/decisions/recheck", file).json()["status"], "off_plan");
    let earlier = format!("{path}/recheck?trace=usage:ours&until={}", month(1).pred_opt().unwrap());
    assert_eq!(server.post(&earlier, "").json()["status"], "holds");

    let page_path = path.trim_start_matches("/v1");
    let page = server.get(page_path).text();
    says(
        &page,
        &["Off plan", "Actual / planned", "/ $600</td>", "The forecast as it was saved", "In all, now"],
    );
    assert!(!page.contains("<script>alert") && !page.contains("<b>year") && !page.contains("Ask it again"));
    says(&server.get("/decisions").text(), &["Off plan", "$2,880"]);
    let memo = server.get(&format!("{page_path}/report?format=md")).text();
    says(memo.split("\n## ").next().unwrap(), &["2,880", "Signed", "private terms"]);
    assert_eq!(memo.matches("private terms for Acme").count(), 1);
}

#[test]
fn another_option_is_saved_with_include_and_exclude() {
    let home = home();
    let work = "workload: {sessions: 30, duration: 10h}, incumbent: acme";
    home.write("plan.yaml", format!("workloads: {{web: {{{work}, include: [bolt], exclude: [acme]}}}}"));
    assert_eq!(home.json(&with_flags(&["decision", "save", "plan.yaml"]))["chosen"], "bolt");
}
