use serde_json::json;

use crate::{
    Client,
    fixtures::{FLAGS, QUERY, home},
    outcome,
    support::{Home, Reply, Server},
};

const TOKEN: &str = "a-made-up-token-that-is-long-enough";

fn call(server: &Server, headers: &[(&str, &str)]) -> Reply {
    let params = json!({"name": "recommend", "arguments": {"query": QUERY}});
    let body = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
    let usual = [("Content-Type", "application/json"), ("Accept", "application/json, text/event-stream")];
    server.request("POST", "/mcp", &[&usual, headers].concat(), body.to_string().as_bytes())
}

fn with_token(home: &Home, flags: &[&str]) -> Server {
    let mut command = home.command(&[&["serve", "--listen", "127.0.0.1:0"], flags, &FLAGS].concat());
    command.env("SANDERLING_TOKEN", TOKEN);
    home.serve_with(command)
}

#[test]
fn the_service_answers_as_the_command_does_with_no_session() {
    let home = home();
    let server = home.serve(&FLAGS);
    let reply = call(&server, &[]);
    assert!(!reply.head.contains("mcp-session-id"));
    assert_eq!(
        outcome(&reply.json()),
        Client::start(&home, &FLAGS).call("recommend", json!({"query": QUERY}))
    );
    assert_eq!(server.get("/mcp").status, 405);
}

#[test]
fn it_is_open_to_exactly_those_who_may_ask_the_api() {
    let home = home();
    let bearer = format!("Bearer {TOKEN}");
    let callers: [&[(&str, &str)]; 7] = [
        &[],
        &[("Authorization", &bearer)],
        &[("Authorization", "Bearer another-made-up-token")],
        &[("Authorization", &bearer), ("Host", "sanderling.example")],
        &[("Host", "rebound.example")],
        &[("Origin", "https://elsewhere.example")],
        &[("X-Forwarded-For", "192.0.2.1")],
    ];
    let services = [
        (home.serve(&FLAGS), [200, 200, 200, 403, 403, 403, 401]),
        (with_token(&home, &[]), [401, 200, 401, 200, 401, 403, 401]),
        (with_token(&home, &["--open-reads"]), [200, 200, 200, 200, 403, 403, 200]),
    ];
    for (server, expected) in services {
        let of_api =
            callers.map(|headers| server.request("POST", "/v1/recommendations", headers, b"").status);
        assert_eq!((callers.map(|headers| call(&server, headers).status), of_api), (expected, expected));
    }
}
