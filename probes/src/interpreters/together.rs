//! Together Code Interpreter: the first exec opens a session, which cannot be ended early.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::common::reported;
use crate::driver::stdout_of;
use crate::options::accept_only;
use crate::transport::{Endpoint, Protocol};
use crate::{Capabilities, Driver, DriverInfo, Error, ErrorKind, Language, Output, Placement, Result};
use crate::{Sandbox, Settings, Teardown, Variable};

const API_URL: &str = "https://api.together.ai/v1";

pub const INFO: DriverInfo = DriverInfo {
    target: "together-code-interpreter",
    offering: "together-code-interpreter",
    runtime: None,
    variables: &[
        Variable::required("TOGETHER_API_KEY"),
        Variable::optional("TOGETHER_BASE_URL").address(&[API_URL]),
    ],
    paid: true,
    jobs: crate::JobSupport::None,
    verified: "Its requests match those of SDK 2.42.0 against a stand-in. SDK 3 dropped this product, and the \
               live service has not been met.",
    build,
};

struct Together {
    api: Endpoint,
}

fn build(settings: &Settings) -> Result<Arc<dyn Driver>> {
    accept_only(&settings.options, &[])?;
    let key = settings.secret("TOGETHER_API_KEY")?;
    let api = Endpoint::configured(settings, "TOGETHER_BASE_URL", API_URL, Protocol::Http)?
        .bearer(&key)?
        .classify(super::untyped_refusal);
    Ok(Arc::new(Together { api }))
}

/// A failure can arrive with status 200, as `errors` and no `data`.
#[derive(Deserialize)]
struct Reply {
    data: Option<Execution>,
    #[serde(default)]
    errors: Value,
}

#[derive(Deserialize)]
struct Execution {
    session_id: String,
    outputs: Vec<Piece>,
}

#[derive(Deserialize)]
struct Piece {
    #[serde(rename = "type")]
    kind: String,
    /// Text, except for rich displays.
    data: Value,
}

impl Together {
    async fn execute(&self, sandbox: &mut Sandbox, mut body: Value) -> Result<Output> {
        body["language"] = "python".into();
        if !sandbox.id.is_empty() {
            body["session_id"] = sandbox.id.as_str().into();
        }
        let reply: Reply = self.api.post("/tci/execute").json(&body).fetch().await?;
        let Some(Execution { session_id, outputs }) = reply.data else {
            let message = format!("the code did not run: {}", reply.errors);
            return Err(reported(&self.api, ErrorKind::Unavailable, &message));
        };
        sandbox.id.set(session_id)?;
        let text = |kinds: &[&str]| {
            let pieces = outputs.iter().filter(|piece| kinds.contains(&piece.kind.as_str()));
            pieces.filter_map(|piece| piece.data.as_str()).collect()
        };
        // There is no exit code: the reply comes when the code has ended, and an exception is an `error`.
        let exit_code = outputs.iter().any(|piece| piece.kind == "error").into();
        Ok(Output { exit_code, stdout: text(&["stdout"]), stderr: text(&["stderr", "error"]) })
    }
}

#[async_trait]
impl Driver for Together {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            teardown: Teardown::SelfExpiring { after: Duration::from_secs(60 * 60) },
            language: Language::Python,
            separate_create: false,
            files: true,
            ..Capabilities::default()
        }
    }

    fn placement(&self) -> Placement {
        Placement::default()
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.api)
    }

    async fn create(&self, _sandbox: &mut Sandbox) -> Result<()> {
        Ok(())
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        self.execute(sandbox, json!({"code": code})).await
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        let file = json!({"name": name, "encoding": "base64", "content": STANDARD.encode(content)});
        stdout_of(self.execute(sandbox, json!({"code": "pass", "files": [file]})).await?).map(drop)
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        let printed =
            stdout_of(self.exec(sandbox, &format!("print(open('{name}', 'rb').read().hex())")).await?)?;
        hex::decode(printed.trim())
            .map_err(|_| Error::new(ErrorKind::BadReply, "the file did not come back as hex"))
    }
}
