use crate::{
    example,
    support::{DAY, Home, Server},
};

/// With no scheduled probe, so that the measurements hold still.
pub fn serve(home: &Home, flags: &[&str]) -> Server {
    home.write("quiet.yaml", "schedules: []\n");
    home.serve(&[&["--config", "quiet.yaml"], flags].concat())
}

#[test]
fn serve_needs_no_setup() {
    let home = Home::new();
    let server = home.serve(&[]);
    assert_eq!([server.get("/healthz").status, server.get("/readyz").status], [200, 200]);
    assert!(home.path(".local/share/sanderling/sanderling.db").exists() || cfg!(target_os = "macos"));
}

#[test]
fn get_post_and_the_command_give_the_same_answer() {
    let home = Home::new();
    let server = serve(&home, &[]);
    let command =
        home.json(&["recommend", "--gpu", "H100", "--budget", "5000", "--cpu-busy", "15%", "--as-of", DAY]);
    let body = format!(
        r#"{{"workload": {{"gpu": "H100", "cpu_busy": "15%"}}, "require": {{"budget": 5000}}, "as_of": "{DAY}"}}"#
    );
    assert_eq!(
        server.get(&format!("/v1/recommendations?gpu=H100&budget=5000&cpu_busy=15%25&as-of={DAY}")).json(),
        command
    );
    assert_eq!(server.post("/v1/recommendations", body).json(), command);
    let file = example("coding-agent.yaml");
    let posted = server.post(&format!("/v1/recommendations?as_of={DAY}"), std::fs::read(&file).unwrap());
    assert_eq!(posted.json(), home.json(&["recommend", &file, "--as-of", DAY]));
}

#[test]
fn estimates_take_a_query_a_trace_or_a_sweep() {
    let home = Home::new();
    let server = serve(&home, &[]);
    let path = format!("/v1/estimates?offering=e2b&as_of={DAY}");
    assert_eq!(
        server.post(&path, "workload: {sessions: 1, duration: 1h}").json()["bills"][0]["usage"],
        "0.1656"
    );
    let traced = server.request(
        "POST",
        &path,
        &[("Content-Type", "text/csv")],
        b"start,duration\n2026-10-01 10:00,2h\n",
    );
    assert_eq!(traced.json()["bills"][0]["usage"], "0.3312");
    assert_eq!(
        server.get(&format!("{path}&sweep=idle&points=3")).json()["curves"][0]["costs"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn every_error_is_a_problem_document() {
    let home = Home::new();
    let server = serve(&home, &[]);
    let bad = server.post("/v1/recommendations", "workload:\n  memory: 4096\n");
    assert_eq!(
        (&bad.json()["errors"][0]["field"], &bad.json()["errors"][0]["line"]),
        (&"workload.memory".into(), &2.into())
    );
    for (reply, status, detail) in [
        (bad, 400, "no unit"),
        (server.get("/v1/recommendations?budgte=5"), 400, "did you mean `budget`?"),
        (server.post("/v1/recommendations", "{\"workload\": "), 400, "not valid"),
        (server.get("/v1/offerings/modl"), 404, "did you mean `modal`?"),
        (server.get("/v1/nothing"), 404, "/v1/nothing"),
        (server.request("DELETE", "/v1/offerings", &[], b""), 405, "Method Not Allowed"),
    ] {
        let problem = reply.json();
        assert!(reply.head.contains("content-type: application/problem+json"), "{}", reply.head);
        assert!(
            reply.status == status && problem["status"] == status && problem["request_id"].is_string(),
            "{problem}"
        );
        assert!(problem["detail"].as_str().unwrap().contains(detail), "{problem}");
    }
}

#[test]
fn on_loopback_another_sites_page_is_refused() {
    let home = Home::new();
    let server = serve(&home, &[]);
    let status = |headers: &[(&str, &str)]| server.request("GET", "/v1/offerings", headers, b"").status;
    assert_eq!(
        [
            status(&[("Host", "rebound.example")]),
            status(&[("Origin", "https://other.example")]),
            status(&[("Origin", "null")])
        ],
        [403; 3]
    );
    assert_eq!(
        [status(&[("Host", "localhost:1")]), status(&[("Origin", &format!("http://{}", server.address))])],
        [200; 2]
    );
}
