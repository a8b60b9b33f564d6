//! The MCP server, spoken to in plain JSON-RPC. `../mcp_client` holds it to the official Python client.

#[path = "../deciding/fixtures/mod.rs"]
mod fixtures;
#[path = "../support/mod.rs"]
mod support;

mod http;
mod mistakes;
mod tools;

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Stdio},
};

use serde_json::{Value, json};
use support::Home;

const MOST_BYTES: usize = 4000;

/// `sanderling mcp`, past its handshake.
struct Client {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    fn start(home: &Home, flags: &[&str]) -> Self {
        let mut command = home.command(&[&["mcp"], flags].concat());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut client = Self { replies: BufReader::new(child.stdout.take().unwrap()), child };
        let about = json!({"name": "test", "version": "0"});
        client.request(
            "initialize",
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about}),
        );
        client.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        client
    }

    fn send(&mut self, message: &Value) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    /// The whole response, as it was sent.
    fn request(&mut self, method: &str, params: Value) -> String {
        self.send(&json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        line
    }

    /// Unless it is verbose, the whole response must be under 4 kB.
    #[track_caller]
    fn call(&mut self, tool: &str, arguments: Value) -> Result<Value, String> {
        let is_verbose = arguments["verbose"] == true;
        let line = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        assert!(is_verbose || line.len() < MOST_BYTES, "{} bytes: {line}", line.len());
        outcome(&serde_json::from_str(&line).unwrap())
    }

    #[track_caller]
    fn ok(&mut self, tool: &str, arguments: Value) -> Value {
        self.call(tool, arguments).unwrap()
    }

    #[track_caller]
    fn refusal(&mut self, tool: &str, arguments: Value) -> String {
        self.call(tool, arguments).unwrap_err()
    }
}

/// It ends when its input does.
impl Drop for Client {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let status = self.child.wait().unwrap();
        assert!(status.success() || std::thread::panicking(), "{status}");
    }
}

#[track_caller]
fn outcome(response: &Value) -> Result<Value, String> {
    let text = response["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{response}"));
    if response["result"]["isError"] == true {
        Err(text.to_owned())
    } else {
        Ok(serde_json::from_str(text).unwrap())
    }
}

/// The field of each item.
fn each(items: &Value, field: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
