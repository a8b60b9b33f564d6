use serde_json::Value;
use sqlx::{Connection, Executor, SqliteConnection};

use crate::rig::*;

#[test]
fn json_logs_name_each_request_and_hold_no_secret_or_query() {
    let rig = Rig::new(BUDGETED);
    let mut command = rig.serve_command(&["--log-format", "json"]);
    command.env("RUST_LOG", "trace");
    let server = rig.home.serve_with(command);
    assert!(matches!(server.start_probe("e2b", 1).status, 201 | 202));
    assert_eq!(server.post("/sign-in", format!("token={TOKEN}")).status, 303);
    let refused = server.post("/v1/recommendations?title=hush-hush", "workload: {memory: hush-hush}");
    let id = refused.header("x-request-id").unwrap();
    assert_eq!(refused.json()["request_id"], id);

    let log = server.log();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    let line = lines.iter().find(|line| line["request_id"] == id).unwrap();
    assert!(
        line["level"] == "DEBUG" && line["route"] == "/v1/recommendations" && line["status"] == 400,
        "{line}"
    );
    for secret in ["hush-hush", TOKEN, &rig.e2b.env()["E2B_API_KEY"]] {
        assert!(!log.contains(secret), "{secret} is in {log}");
    }
}

#[test]
fn every_response_has_an_id_and_a_failure_is_logged_under_it() {
    let rig = Rig::new(BUDGETED);
    let server = rig.serve(&[]);
    for path in ["/healthz", "/metrics", "/", "/nowhere"] {
        let id = server.get(path).header("x-request-id").unwrap().to_owned();
        assert!(id.len() == 36 && !server.log().contains(&id), "{path}");
    }
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let store = format!("sqlite://{}", rig.home.path("store.db").display());
        SqliteConnection::connect(&store).await.unwrap().execute("DROP TABLE decisions").await.unwrap();
    });
    for path in ["/v1/decisions", "/decisions"] {
        let failed = server.get(path);
        let id = failed.header("x-request-id").unwrap();
        assert!(failed.status == 500 && failed.text().contains(id), "{}", failed.text());
        assert!(
            server.log().lines().any(|line| line.contains("ERROR") && line.contains(id)),
            "{}",
            server.log()
        );
    }
}

#[test]
fn a_failure_to_start_is_in_the_logs_format() {
    let rig = Rig::new("vantge: lab");
    let ended = rig.serve_command(&[]).env("SANDERLING_LOG_FORMAT", "json").output().unwrap();
    let line: Value = serde_json::from_slice(&ended.stderr).unwrap();
    assert!(line["message"].as_str().unwrap().starts_with("sanderling.yaml, line 1:"), "{line}");
}
