use sanderling_store::{
    Store,
    usage::{Record, Source},
};
use serde_json::{Value, json};

use crate::{
    home, json, refusal, route, serve,
    support::{Home, says, upload},
};

/// A session on each day of November, at $0.24 an hour.
fn sessions(hours: u32) -> Vec<Value> {
    let session = |day: u32| {
        let start = format!("2026-11-{day:02}T00:00:00Z");
        json!({"start": start, "duration": format!("{hours}h"), "vcpu": 2, "memory": "4GiB"})
    };
    (1..=30).map(session).collect()
}

fn csv(hours: u32) -> String {
    let row = |one: &Value| format!("{},{hours}h,2,4GiB\n", one["start"].as_str().unwrap());
    format!("start,duration,vcpu,memory\n{}", String::from_iter(sessions(hours).iter().map(row)))
}

/// One month. The workloads are `w0`, on line 4, and so on.
fn plan(workloads: &[&str]) -> String {
    let lines = workloads.iter().enumerate().map(|(index, keys)| format!("  w{index}: {{{keys}}}\n"));
    format!("start: 2027-01\nmonths: 1\nworkloads:\n{}", String::from_iter(lines))
}

#[track_caller]
fn usage(forecast: &Value) -> Value {
    forecast["options"][0]["accounts"][0]["months"][0]["usage"].clone()
}

/// The default store, with 20 hours a day under the target `ours`.
async fn pulled(home: &Home) {
    let path = home.write(".local/share/sanderling/sanderling.db", "");
    let store = Store::open(&format!("sqlite://{}", path.display())).await.unwrap();
    let mut source =
        Source { target: "ours".into(), driver: "e2b".into(), progress: "{}".into(), revision: 0 };
    let record = |one: &Value| {
        let start = one["start"].as_str().unwrap();
        Record { id: start.into(), started_at: start.parse().unwrap(), json: one.to_string() }
    };
    store.add_usage(&mut source, &Vec::from_iter(sessions(20).iter().map(record))).await.unwrap();
    store.close().await;
}

#[test]
fn files_and_folders_are_found_beside_the_forecast_and_may_be_shared() {
    let home = Home::new();
    home.write("year/plan.yaml", plan(&["trace: a.csv", "trace: a.csv", "trace: ../runs"]));
    home.write("year/a.csv", csv(20));
    home.write("a.csv", csv(1));
    home.write("runs/sessions.json", json!(sessions(10)).to_string());
    assert_eq!(usage(&json(&home, "year/plan.yaml")), json!({"w0": "144.00", "w1": "144.00", "w2": "72.00"}));
    says(&refusal(&home, "year/plan.yaml --out year/a.csv"), &["year/a.csv is also an input"]);
}

#[test]
fn a_mistake_in_a_trace_names_both_files_and_the_option_that_mends_it() {
    let home = home(&plan(&["growth: 1%", "trace: a.csv"]));
    home.write("a.csv", csv(20) + "2026-11-05T00:00:00Z,,2,4GiB\n");
    says(
        &refusal(&home, "plan.yaml"),
        &[
            "plan.yaml, line 5: workloads.w1.trace: a.csv, line 32:",
            "`trace_options: {skip_incomplete: true}`",
        ],
    );
    home.write("plan.yaml", plan(&["trace: a.csv, trace_options: {skip_incomplete: true}"]));
    let forecast = json(&home, "plan.yaml");
    assert_eq!(usage(&forecast), json!({"w0": "144.00"}));
    assert_eq!(forecast["workloads"][0]["trace"]["left_out"][0]["count"], 1);
}

#[test]
fn options_say_how_to_read_a_trace() {
    let options = "column: [start=t0], dates: day-first, decimal: comma";
    let home = home(&plan(&[&format!("trace: a.csv, trace_options: {{{options}}}")]));
    let rows = (1..=30).map(|day| format!("{day:02}/11/2026 00:00;20h;2,000;4GiB\n"));
    home.write("a.csv", format!("t0;duration;vcpu;memory\n{}", String::from_iter(rows)));
    assert_eq!(usage(&json(&home, "plan.yaml")), json!({"w0": "144.00"}));
}

#[test]
fn a_trace_that_cannot_be_read_is_its_workloads_mistake() {
    for (keys, message) in [
        ("trace: gone.csv", "trace: gone.csv: cannot be read"),
        ("trace: '-'", "trace: a forecast's trace cannot be standard input"),
        ("trace: 'usage:ours'", "trace: no usage of `ours` is stored"),
        ("trace: a.csv, trace_options: {dates: odd}", "trace_options.dates: `odd`"),
        ("trace: a.csv, trace_options: {since: 2026-11-01}", "trace_options: `since` and `until` go only"),
    ] {
        let message = format!("plan.yaml, line 4: workloads.w0.{message}");
        says(&refusal(&home(&plan(&[keys])), "plan.yaml"), &[&message]);
    }
}

#[tokio::test]
async fn stored_usage_is_read_by_the_command_and_the_route() {
    let whole = plan(&["trace: 'usage:ours'"]);
    let home = home(&whole);
    pulled(&home).await;
    let (forecast, server) = (json(&home, "plan.yaml"), serve(&home));
    assert_eq!(usage(&forecast), json!({"w0": "144.00"}));
    assert_eq!(server.post(&route(), whole).json(), forecast);

    let later = plan(&["trace: 'usage:ours', trace_options: {since: 2026-12-01}"]);
    home.write("plan.yaml", &later);
    for message in [refusal(&home, "plan.yaml"), server.post(&route(), later).text()] {
        says(
            &message,
            &["line 4: workloads.w0.trace: usage:ours: no sessions are stored, or none for these days"],
        );
    }
}

#[test]
fn a_form_carries_traces_beside_the_forecast() {
    let file = plan(&["trace: traces/a.csv", "trace: b.csv", "trace: b.csv"]);
    let (home, long, short) = (home(&file), csv(20), csv(10));
    let parts = [("trace@b.csv", &*short), ("forecast@plan.yaml", &file), ("trace@a.csv", &long)];
    let forecast = upload(&serve(&home), &route(), &[], &parts).json();
    assert_eq!(usage(&forecast), json!({"w0": "144.00", "w1": "72.00", "w2": "72.00"}));
    home.write("traces/a.csv", long);
    home.write("b.csv", short);
    assert_eq!(forecast, json(&home, "plan.yaml"));
}

#[test]
fn an_upload_must_be_the_trace_of_one_name() {
    let (home, trace) = (Home::new(), csv(20));
    let (server, sent) = (serve(&home), ("trace@a.csv", &*trace));
    let (one, twins) = (plan(&["trace: a.csv"]), plan(&["trace: eu/a.csv", "trace: us/a.csv"]));
    for (parts, cause) in [
        (vec![("forecast", &*twins), sent], "could be `eu/a.csv` or `us/a.csv`"),
        (vec![("forecast", &one), sent, sent], "send it once"),
        (
            vec![("forecast", &one), sent, ("trace@b.csv", &trace)],
            "`b.csv` is uploaded, and no workload has it",
        ),
        (vec![("forecast", &one), ("trace@a.csv", "start,duration\nsoon,1h\n")], "w0.trace: a.csv, line 2"),
    ] {
        let reply = upload(&server, &route(), &[], &parts);
        assert_eq!(reply.status, 400, "{cause}");
        says(&reply.text(), &[cause]);
    }
}

#[test]
fn a_request_cannot_name_a_path() {
    let home = Home::new();
    let file = home.write("runs/a.csv", csv(20)).display().to_string();
    let server = serve(&home);
    for path in [&*file, "runs/a.csv", "runs", "runs/gone.csv", "-"] {
        let forecast = plan(&[&format!("trace: '{path}'")]);
        for reply in
            [server.post(&route(), &forecast), upload(&server, &route(), &[], &[("forecast", &forecast)])]
        {
            assert_eq!(reply.status, 400, "{path}");
            says(&reply.text(), &["line 4: workloads.w0.trace: the service reads no files"]);
        }
    }
}
