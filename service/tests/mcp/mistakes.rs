use serde_json::json;

use crate::{
    Client,
    fixtures::{FLAGS, home},
    support::says,
};

#[test]
fn bad_arguments_get_the_errors_of_the_api() {
    let home = home();
    let (mut client, server) = (Client::start(&home, &FLAGS), home.serve(&FLAGS));
    for (name, value) in
        [("budgte", "5"), ("memory", "lots"), ("incumbent", "acmee"), ("preset", "codin-agent")]
    {
        let of_api = server.get(&format!("/v1/recommendations?{name}={value}")).json();
        assert_eq!(client.refusal("recommend", json!({name: value})), of_api["detail"]);
    }
    let cases = [
        ("explain", json!({}), "offering: name one offering"),
        ("explain", json!({"offering": "blt"}), "did you mean `bolt`"),
        ("compare", json!({"offering": ["acme", "blt"]}), "did you mean `bolt`"),
        ("recommend", json!({"provider": "acme"}), "write `incumbent`"),
        ("recommend", json!({"incumbent": "acme", "plan": "pro"}), "write `incumbent_plan`"),
        ("estimate", json!({"from": 5}), "sweep"),
        ("status", json!({"sessions": 5}), "unknown key `sessions`"),
        ("audit", json!({"offering": "acme"}), "an audit is of real sessions"),
        ("audit", json!({"offering": "acme", "trace": "usage:acme"}), "usage pull"),
        ("audit", json!({"offering": "acme", "trace": "start,end\n2026-11-01 10:00,\n"}), " skip_incomplete"),
        ("forecast", json!({"workloads": {"a": {"growht": "5%"}}}), "did you mean `growth`"),
        ("forecast", json!({"forecast": "months: 3\n", "months": 4}), "months: `forecast` is the whole file"),
        ("recommend", json!({"verbose": "very"}), "verbose"),
        ("recommend", json!({"include": vec!["acme"; 600]}), "at most 500"),
        ("recommend", json!({"x".repeat(100_000): 1}), "at most 64 KiB"),
    ];
    for (tool, arguments, expected) in cases {
        says(&client.refusal(tool, arguments), &[expected]);
    }
    says(&client.request("tools/call", json!({"name": "recomend"})), &["-32602", "did you mean `recommend`"]);
}

#[test]
fn no_tool_opens_a_file_or_takes_a_setting() {
    let home = home();
    let path = home.write("sessions.csv", "start,duration\n2026-11-01 10:00,2h\n").display().to_string();
    let mut client = Client::start(&home, &FLAGS);
    let cases = [
        ("audit", json!({"offering": "acme", "trace": path})),
        ("audit", json!({"offering": "acme", "trace": "sessions.csv"})),
        ("recommend", json!({"query": "query.yaml"})),
        ("estimate", json!({"trace": "https://example.com/sessions.csv"})),
        ("forecast", json!({"forecast": "query.yaml"})),
    ];
    for (tool, arguments) in cases {
        says(&client.refusal(tool, arguments), &["a tool opens no file or URL"]);
    }
    says(&client.refusal("forecast", json!({"workloads": {"a": {"trace": path}}})), &["reads no files"]);
    let with_invoice =
        json!({"offering": "acme", "trace": "start,duration\n2026-11-01 10:00,2h\n", "invoice": path});
    says(&client.refusal("audit", with_invoice), &["is not an amount"]);
    for setting in ["overlay", "catalog", "database", "config", "out", "templates"] {
        says(&client.refusal("recommend", json!({setting: path})), &["unknown parameter"]);
    }
}

#[test]
fn a_wrong_setting_stops_the_command_and_no_input_ends_it() {
    let home = home();
    let ran = home.run(&["mcp", "--overlay", "missing.yaml"]);
    assert!(ran.code == Some(2) && ran.out.is_empty() && ran.err.contains("missing.yaml"), "{ran:?}");
    assert_eq!(home.ok(&["mcp"]), "");
}
