//! The agent in a CodeSandbox VM: requests, replies and notifications, each one MessagePack map.

use rmpv::Value as Packed;
use serde_json::{Value, json};

use crate::common::{self, reported};
use crate::transport::{Endpoint, WebSocket};
use crate::{Error, ErrorKind, Output, Result};

/// The version that the SDK announces.
const PROTOCOL_VERSION: &str = "0.367.10";
/// Far more than any of the agent's messages needs. The decoder recurses.
const DEEPEST_NESTING: usize = 64;

pub struct Agent {
    endpoint: Endpoint,
    socket: WebSocket,
    workspace: String,
    next_id: u64,
}

/// What a terminal has said so far.
#[derive(Default)]
struct Terminal {
    output: String,
    exit_code: Option<i32>,
}

impl Terminal {
    fn print(&mut self, chunk: &Packed) {
        // The agent puts remarks of its own among the output.
        self.output
            .push_str(chunk.as_str().filter(|text| !text.starts_with("[CODESANDBOX]")).unwrap_or_default());
    }

    fn hear(&mut self, shell: &Packed, notification: &Packed) -> Result<()> {
        let params = &notification["params"];
        match notification["method"].as_str().filter(|_| params["shellId"] == *shell) {
            Some("shell/out") => self.print(&params["out"]),
            Some("shell/exit") => {
                self.exit_code = Some(exit_code(params).ok_or_else(common::no_exit_status)?)
            }
            Some("shell/terminate") if self.exit_code.is_none() => return Err(common::no_exit_status()),
            _ => {}
        }
        Ok(())
    }
}

fn exit_code(shell: &Packed) -> Option<i32> {
    shell["exitCode"].as_i64()?.try_into().ok()
}

fn pack(value: Value) -> Packed {
    rmpv::ext::to_value(value).unwrap_or(Packed::Nil)
}

fn map<const N: usize>(members: [(&str, Packed); N]) -> Packed {
    Packed::Map(members.map(|(name, value)| (name.into(), value)).into())
}

impl Agent {
    pub async fn join(endpoint: Endpoint, token: &str, workspace: String) -> Result<Self> {
        endpoint.redactor().register(token);
        let socket = endpoint.get("/").query(&[("token", token)]).websocket().await?;
        let mut agent = Self { endpoint, socket, workspace, next_id: 0 };
        let params = json!({
            "clientInfo": {"protocolVersion": PROTOCOL_VERSION, "appId": "sdk"},
            "asyncProgress": true,
            "subscriptions": {"shell": {"status": true}},
        });
        agent.call("client/join", pack(params)).await?;
        Ok(agent)
    }

    async fn next(&mut self) -> Result<Packed> {
        loop {
            let data = self.socket.recv().await?;
            // An empty message is a heartbeat.
            if data.is_empty() {
                continue;
            }
            let message = rmpv::decode::read_value_with_max_depth(&mut &data[..], DEEPEST_NESTING).ok();
            let unreadable =
                || Error::new(ErrorKind::BadReply, "the agent's message is not a MessagePack map");
            return message.filter(Packed::is_map).ok_or_else(unreadable);
        }
    }

    /// The result, and the notifications that came before it.
    async fn call(&mut self, method: &str, params: Packed) -> Result<(Packed, Vec<Packed>)> {
        let id = self.next_id;
        self.next_id += 1;
        let mut request = Vec::new();
        rmpv::encode::write_value(
            &mut request,
            &map([("id", id.into()), ("method", method.into()), ("params", params)]),
        )
        .map_err(|error| Error::new(ErrorKind::Internal, format!("{method} cannot be encoded: {error}")))?;
        self.socket.send_binary(request).await?;

        let mut notifications = Vec::new();
        loop {
            let message = self.next().await?;
            if message["id"].as_u64() != Some(id) {
                notifications.push(message);
            } else if message["error"].is_nil() {
                if let Some(token) = message["result"]["reconnectToken"].as_str() {
                    self.endpoint.redactor().register(token);
                }
                return Ok((message["result"].clone(), notifications));
            } else {
                let why = message["error"]["message"].as_str().unwrap_or("no explanation");
                return Err(reported(
                    &self.endpoint,
                    ErrorKind::Unavailable,
                    &format!("{method} failed: {why}"),
                ));
            }
        }
    }

    /// A terminal has one stream, so all the output is `stdout`.
    pub async fn run(&mut self, code: &str) -> Result<Output> {
        let params = json!({
            "command": format!("bash -c {}", common::shell_word(code)),
            "cwd": self.workspace,
            "size": {"cols": 128, "rows": 24},
            "type": "TERMINAL",
            "isSystemShell": true,
        });
        let (created, earlier) = self.call("shell/create", pack(params)).await?;
        let (shell, mut terminal) = (&created["shellId"], Terminal::default());
        earlier.iter().try_for_each(|notification| terminal.hear(shell, notification))?;
        // The buffer repeats whatever was announced before the reply.
        if let Some(buffer) = created["buffer"].as_array().filter(|buffer| !buffer.is_empty()) {
            terminal.output.clear();
            buffer.iter().for_each(|chunk| terminal.print(chunk));
        }
        if matches!(created["status"].as_str(), Some("FINISHED" | "ERROR")) {
            terminal.exit_code = terminal.exit_code.or(exit_code(&created));
        }
        loop {
            if let Some(exit_code) = terminal.exit_code {
                return Ok(Output {
                    exit_code,
                    stdout: terminal.output.replace("\r\n", "\n"),
                    stderr: String::new(),
                });
            }
            terminal.hear(shell, &self.next().await?)?;
        }
    }

    pub async fn write_file(&mut self, path: &str, content: &[u8]) -> Result<()> {
        let params = map([
            ("path", path.into()),
            ("content", content.into()),
            ("create", true.into()),
            ("overwrite", true.into()),
        ]);
        self.call("fs/writeFile", params).await.map(drop)
    }

    pub async fn read_file(&mut self, path: &str) -> Result<Vec<u8>> {
        let (file, _) = self.call("fs/readFile", map([("path", path.into())])).await?;
        let content = file["content"].as_slice().map(Vec::from);
        content.ok_or_else(|| Error::new(ErrorKind::BadReply, "the file came back without content"))
    }
}
