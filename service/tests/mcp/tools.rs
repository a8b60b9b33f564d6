use serde_json::{Value, json};

use crate::{
    Client, each,
    fixtures::{FLAGS, QUERY, edit, home, in_store, sqlite, starts, with_flags},
    support::{DAY, Home, repository},
};

const SESSIONS: &str = "start,duration,team\n2026-11-01 10:00,2h,red\n2026-11-30 10:00,1h,blue\n";

fn hundred_hours() -> Value {
    json!({"sessions": 100, "duration": "1h", "isolation": "microvm"})
}

#[test]
fn the_tools_only_read_and_their_list_is_small() {
    let line = Client::start(&Home::new(), &[]).request("tools/list", json!({}));
    assert!(line.len() < 20_000, "{}", line.len());
    let tools = &serde_json::from_str::<Value>(&line).unwrap()["result"]["tools"];
    let names = ["recommend", "explain", "estimate", "compare", "forecast", "audit", "status"];
    assert_eq!(each(tools, "name"), json!(names));
    for tool in tools.as_array().unwrap() {
        assert_eq!(tool["annotations"]["readOnlyHint"], true);
        // Past these, clients cut the description and drop the schema's own.
        assert!(tool["description"].as_str().unwrap().len() < 2000);
        let schema = tool["inputSchema"].to_string();
        assert!(schema.len() < 5000 && !schema.contains("--"), "{}: {schema}", schema.len());
    }
}

#[test]
fn recommend_has_the_fields_of_the_brief_answer_however_the_query_is_written() {
    let home = home();
    let brief: Value =
        serde_json::from_str(&home.ok(&with_flags(&["recommend", "query.yaml", "--brief"]))).unwrap();
    let mut client = Client::start(&home, &FLAGS);
    let nested =
        json!({"workload": {"sessions": 100.0, "duration": "1h"}, "require": {"isolation": "microvm"}});
    let with_blanks =
        json!({"query": hundred_hours(), "gpu": "", "spot": false, "features": [], "region": null});
    for arguments in [hundred_hours(), nested, with_blanks, json!({"query": QUERY})] {
        let reply = client.ok("recommend", arguments);
        for field in ["headline", "offering", "advice", "ranked", "confirm", "ranked_count", "as_of"] {
            assert_eq!(reply[field], brief[field], "{field}");
        }
        assert_eq!(reply["ranked"][0]["bill"]["total"], "100.00");
        assert_eq!(each(&reply["ruled_out"], "offering"), json!(["crate"]));
        assert!(reply["assumed"].as_str().unwrap().contains("vCPUs (2)"), "{reply}");
    }
    let doubled = client.ok("recommend", json!({"query": QUERY, "sessions": "200"}));
    assert_eq!(doubled["ranked"][0]["bill"]["total"], "200.00");
}

#[test]
fn explain_gives_the_checks_bill_and_sources_of_any_offering() {
    let home = home();
    let mut client = Client::start(&home, &FLAGS);
    let mut explain = |offering: &str, mut query: Value, more: Value| {
        query.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        client.ok("explain", json!({"offering": offering, "query": query}))
    };
    let second = explain("bolt", hundred_hours(), json!({}));
    assert_eq!((&second["verdict"], &second["standing"]), (&json!("meets"), &json!("Ranked 2 of 2.")));
    assert_eq!(second["bill"]["lines"][0]["amount"], "200.00");
    assert_eq!(second["sources"][0]["at"], "https://bolt.example/docs");
    assert_eq!(second["bill"]["lines"][0]["sources"][0], second["sources"][0]["id"]);

    let unproven = explain("bolt", hundred_hours(), json!({"features": ["fork"]}));
    assert_eq!(unproven["checks"][0]["status"], "unproven");
    assert!(unproven["checks"][0]["ask"].is_string(), "{unproven}");

    let too_dear = explain("bolt", hundred_hours(), json!({"budget": 150}));
    assert_eq!((&too_dear["verdict"], &too_dear["bill"]["total"]), (&json!("ruled out"), &json!("200.00")));

    let unfit = explain("crate", hundred_hours(), json!({}));
    assert_eq!((&unfit["checks"][0]["status"], &unfit["bill"]), (&json!("failed"), &Value::Null));

    let left_out = explain("bolt", hundred_hours(), json!({"exclude": ["bolt"]}));
    assert!(left_out["standing"].as_str().unwrap().contains("does not consider it"), "{left_out}");
}

#[test]
fn estimate_and_compare_price_the_named_offerings() {
    let home = home();
    let mut client = Client::start(&home, &FLAGS);
    let asked = json!({"offering": ["bolt", "acme"], "query": hundred_hours()});
    let bills = &client.ok("estimate", asked.clone())["bills"];
    assert_eq!(each(&each(bills, "bill"), "total"), json!(["100.00", "200.00"]));
    assert_eq!(bills[0]["bill"]["lines"][0]["charge"], "100 × hour, $1.00");

    let swept = client.ok(
        "estimate",
        json!({"sweep": "sessions", "from": 100, "to": 200, "duration": "1h", "offering": "bolt"}),
    );
    assert_eq!(swept["points"][0], json!({"at": "100", "cheapest": "bolt", "cost": "200.00"}));

    let compared =
        &client.ok("compare", json!({"offerings": "crate,acme", "query": hundred_hours()}))["offerings"];
    assert_eq!(each(compared, "verdict"), json!(["meets", "ruled out"]));
    assert_eq!((&compared[0]["features"]["Fork"], &compared[1]["bill"]), (&json!("Yes"), &Value::Null));
}

#[test]
fn forecast_takes_keys_or_a_files_text_and_its_traces() {
    let home = home();
    let mut client = Client::start(&home, &FLAGS);
    let agent = json!({"workload": {"sessions": 100, "duration": "1h"}, "growth": "100%", "incumbent": "acme", "include": "acme"});
    let keys = json!({"start": "2027-01", "months": 3, "workloads": {"agent": agent}});
    let text = serde_json::to_string_pretty(&keys).unwrap();
    for arguments in [keys.clone(), json!({"forecast": keys}), json!({"forecast": text, "as_of": DAY})] {
        let reply = client.ok("forecast", arguments);
        assert_eq!(reply["quarters"], json!([{"quarter": "2027 Q1", "total": "700.00"}]));
        assert_eq!((&reply["options"][0]["kind"], &reply["left_out"]["months"]), (&json!("stay"), &json!(3)));
    }
    let traced = json!({
        "months": 1, "include": ["acme"], "workloads": {"agent": {"trace": "november.csv"}},
        "traces": {"november.csv": SESSIONS}, "verbose": true,
    });
    assert_eq!(client.ok("forecast", traced)["months"][0]["total"], "3.00");
}

#[test]
fn audit_takes_sessions_as_text_or_as_json() {
    let home = home();
    let mut client = Client::start(&home, &FLAGS);
    let rows = json!([
        {"start": "2026-11-01 10:00", "duration": "2h", "team": "red"},
        {"start": "2026-11-30 10:00", "duration": "1h", "team": "blue"},
    ]);
    for trace in [json!(SESSIONS), json!(rows.to_string()), rows] {
        let reply =
            client.ok("audit", json!({"trace": trace, "offering": "bolt", "by": "team", "invoice": 10}));
        assert_eq!(reply["bill"]["total"], "6.00");
        assert_eq!(
            reply["by"],
            json!([{"value": "red", "amount": "4.00"}, {"value": "blue", "amount": "2.00"}])
        );
        assert_eq!(reply["invoice"]["unexplained"], "4.00");
    }
}

#[test]
fn each_call_sees_the_files_and_the_store_as_they_are_now() {
    let home = home();
    let mut client = Client::start(&home, &FLAGS);
    let nothing = client.ok("status", json!({}));
    assert!(nothing["offerings"] == json!([]) && nothing["note"].is_string());
    assert_eq!(client.ok("status", json!({"offering": "acme"}))["offerings"][0]["state"], "unknown");
    in_store(&sqlite(&home), async |store| store.add_samples(&starts("run", 20, 400.0)).await.unwrap());
    assert_eq!(client.ok("status", json!({}))["offerings"][0]["state"], "up");
    edit(&home, "catalog/acme.yaml", "$1.00", "$1.50");
    let reply = client.ok("recommend", hundred_hours());
    assert_eq!((&reply["ranked"][0]["bill"]["total"], &reply["warning"]), (&json!("150.00"), &Value::Null));
}

#[test]
fn a_reply_says_that_it_is_without_a_damaged_store() {
    let home = home();
    home.write("store.db", "not a database, but long enough to be taken for the start of one");
    let reply = Client::start(&home, &FLAGS).ok("recommend", hundred_hours());
    assert!(reply["warning"].as_str().unwrap().contains("without the user's own measurements"));
}

/// `Client::call` checks each size.
#[test]
fn on_the_whole_catalog_every_reply_is_small_and_no_sentence_is_clipped() {
    let (home, example) =
        (Home::new(), |name| std::fs::read_to_string(repository().join("examples").join(name)).unwrap());
    let mut client = Client::start(&home, &[]);
    let demanding = json!({"query": example("coding-agent.yaml"), "as_of": DAY});
    let calls = [
        ("recommend", demanding.clone()),
        ("recommend", json!({"gpu": "H100", "budget": 5000, "incumbent": "modal", "as_of": DAY})),
        ("explain", json!({"offering": "E2B", "query": demanding})),
        ("explain", json!({"offering": "northflank", "query": demanding})),
        ("estimate", json!({"as_of": DAY})),
        ("estimate", json!({"offering": ["e2b", "modal"], "query": demanding})),
        ("compare", json!({"offering": ["e2b", "modal", "daytona", "vercel"], "query": demanding})),
        ("compare", json!({"as_of": DAY})),
        ("forecast", json!({"forecast": example("forecast.yaml"), "as_of": DAY})),
        ("audit", json!({"trace": example("traces/month.csv"), "offering": "e2b", "as_of": DAY})),
    ];
    for (tool, arguments) in calls {
        let reply = client.ok(tool, arguments);
        assert_eq!(reply["left_out"]["also"], Value::Null, "{tool}: {reply}");
    }
    let (brief, whole) =
        (client.ok("recommend", json!({})), client.ok("recommend", json!({"verbose": true})));
    let count = |reply: &Value| reply["ranked"].as_array().unwrap().len() as u64;
    assert_eq!(count(&brief) + brief["left_out"]["ranked"].as_u64().unwrap(), count(&whole));
    assert_eq!(whole["ranked_count"], count(&whole));
}

#[test]
fn the_incumbent_is_explained_and_priced_on_the_plan_in_use() {
    let home = Home::new();
    let catalog = repository().join("service/tests/forecasting/catalog").display().to_string();
    let mut client = Client::start(&home, &["--catalog", &catalog]);
    let mut on = |tool, plan, peak| {
        let query = json!({"sessions": 1000, "duration": "1h", "concurrency": peak, "incumbent": "acme", "incumbent_plan": plan});
        client.ok(tool, json!({"offering": "acme", "query": query}))
    };
    assert_eq!(on("estimate", "team", 20)["bills"][0]["bill"]["total"], "340.00");
    let dearer = on("explain", "team", 20);
    assert!(
        dearer["bill"]["total"] == "340.00" && dearer["standing"].to_string().contains("$240.00"),
        "{dearer}"
    );
    assert_eq!(on("explain", "starter", 60)["verdict"], "ruled out");
}

#[test]
fn an_offering_that_is_over_budget_keeps_its_concerns() {
    let home = home();
    edit(&home, "catalog/bolt.yaml", "status: live", "status: legacy");
    let mut client = Client::start(&home, &FLAGS);
    let query = json!({"query": QUERY, "budget": 150});
    let explained = client.ok("explain", json!({"offering": "bolt", "query": query}));
    assert_eq!(each(&explained["concerns"], "kind"), json!(["legacy"]));
    let ruled_out = client.ok("recommend", query)["ruled_out"].clone();
    assert!(
        ruled_out.as_array().unwrap().iter().any(|out| out["concerns"] == json!(["legacy"])),
        "{ruled_out}"
    );
}

#[test]
fn json_in_a_string_and_nested_short_forms_are_read() {
    let home = home();
    let mut client = Client::start(&home, &FLAGS);
    let flat = client.ok("recommend", json!({"sessions": 100, "start_p95": "2s", "compliance": ["soc2"]}));
    for arguments in [
        json!({"query": r#"{"sessions": 100, "start": {"p95": "2s"}}"#, "compliance": r#"["soc2"]"#}),
        json!({"workload": r#"{"sessions": 100}"#, "require": {"soc2": true, "start": {"p95": "2s"}}}),
    ] {
        assert_eq!(client.ok("recommend", arguments), flat);
    }
    client.ok("forecast", json!({"workloads": r#"{"a": {"workload": {"sessions": 100}}}"#}));
}
