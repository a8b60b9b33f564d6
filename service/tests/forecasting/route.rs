use serde_json::json;

use crate::{
    DOUBLING, catalog, home, json, printed, route, serve,
    support::{Home, says, upload},
};

#[test]
fn each_format_is_what_the_command_writes() {
    let home = home(DOUBLING);
    let server = serve(&home);
    for (format, kind) in [
        ("json", "application/json"),
        ("text", "text/plain"),
        ("html", "text/html"),
        ("md", "text/markdown"),
        ("csv", "text/csv"),
        ("xlsx", "application/vnd.openxmlformats"),
    ] {
        let reply = server.post(&format!("{}&format={format}&verbose", route()), DOUBLING);
        assert!(reply.head.contains(&format!("content-type: {kind}")), "{}", reply.text());
        printed(&home, &format!("plan.yaml --format {format} --verbose --out written"));
        assert!(reply.body == std::fs::read(home.path("written")).unwrap(), "{format}");
    }
}

#[test]
fn the_query_in_an_answer_gives_that_answer_again_as_json() {
    let home = home(DOUBLING);
    let forecast = json(&home, "plan.yaml");
    assert_eq!(serve(&home).post("/v1/forecast", forecast["query"].to_string()).json(), forecast);
}

#[test]
fn bad_input_is_a_problem_document() {
    let home = Home::new();
    let server = serve(&home);
    let reply = server.post(&route(), DOUBLING.replace("100%", "fast"));
    let mistake = &reply.json()["errors"][0];
    assert_eq!(
        json!([reply.status, mistake["line"], mistake["field"]]),
        json!([400, 6, "workloads.agent.growth"])
    );
    let padded = format!("{DOUBLING}#{}", "x".repeat(64 << 10));
    for (reply, status, cause) in [
        (server.post(&route(), "workload: {sessions: 5}"), 400, "this is a query"),
        (server.post(&route(), ""), 400, "name at least one"),
        (server.post("/v1/forecast?months=3", DOUBLING), 400, "unknown key `months`"),
        (server.post("/v1/forecast?format=pdf", DOUBLING), 400, "format: `pdf`"),
        (server.post(&route(), &padded), 413, "at most 64 KiB"),
        (upload(&server, &route(), &[], &[("forecast@a.yaml", &padded)]), 413, "at most 64 KiB"),
        (upload(&server, &route(), &[], &[("format", "text")]), 400, "needs the forecast's file"),
    ] {
        assert_eq!(reply.status, status, "{cause}");
        says(&reply.text(), &[cause]);
    }
}

#[test]
fn it_needs_the_token_unless_reads_are_open() {
    let (home, catalog) = (Home::new(), catalog());
    home.write("sanderling.yaml", "schedules: []");
    for (flags, status) in [(&[][..], 401), (&["--open-reads"], 200)] {
        let mut command =
            home.command(&[&["serve", "--listen", "127.0.0.1:0", "--catalog", &catalog], flags].concat());
        command.env("SANDERLING_TOKEN", "made-up-and-long-enough");
        let server = home.serve_with(command);
        assert_eq!(server.request("POST", &route(), &[], DOUBLING.as_bytes()).status, status);
        assert_eq!(server.post(&route(), DOUBLING).status, 200);
    }
}
