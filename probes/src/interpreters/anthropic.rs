//! Anthropic code execution: a container is a side effect of a Messages call, and cannot be deleted.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use serde::Deserialize;
use serde_json::{Value, json};

use super::model;
use crate::options::accept_only;
use crate::transport::{Endpoint, Protocol, Rejection};
use crate::{Capabilities, Driver, DriverInfo, Error, ErrorKind, ModelCall, Output, Placement, Result};
use crate::{Sandbox, Settings, Teardown, Variable};

const API_URL: &str = "https://api.anthropic.com";

pub const INFO: DriverInfo = DriverInfo {
    target: "anthropic-code-execution",
    offering: "anthropic-code-execution",
    runtime: None,
    variables: &[
        Variable::required("ANTHROPIC_API_KEY"),
        Variable::optional("ANTHROPIC_MODEL"),
        Variable::optional("ANTHROPIC_BASE_URL").address(&[API_URL]),
    ],
    paid: true,
    jobs: crate::JobSupport::None,
    verified: super::VERIFIED,
    build,
};

const API_VERSION: &str = "2026-10-21";
const DEFAULT_TOOL: &str = "code_execution_20250825";
/// Assumed only when no reply says when the container expires.
const CONTAINER_LIFE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

struct Anthropic {
    api: Endpoint,
    call: ModelCall,
    tool: String,
}

fn build(settings: &Settings) -> Result<Arc<dyn Driver>> {
    accept_only(&settings.options, &["tool"])?;
    let key = settings.secret("ANTHROPIC_API_KEY")?;
    let call = model::configured(settings, "ANTHROPIC_MODEL")?;
    let api = Endpoint::configured(settings, "ANTHROPIC_BASE_URL", API_URL, Protocol::Http)?
        .bearer(&key)?
        .header("anthropic-version", API_VERSION)?;
    let tool = settings.options.extra.get("tool").map_or(DEFAULT_TOOL, String::as_str).to_owned();
    Ok(Arc::new(Anthropic { api: api.classify(refusal), call, tool }))
}

/// An empty balance and a spend limit both come as plain invalid requests.
fn refusal(rejection: &Rejection) -> Error {
    let kind = match rejection.json["error"]["type"].as_str().unwrap_or_default() {
        "overloaded_error" => ErrorKind::Model,
        "billing_error" => ErrorKind::NoCredit,
        "invalid_request_error" if rejection.says("credit balance") => ErrorKind::NoCredit,
        "invalid_request_error" if rejection.says("usage limit") => ErrorKind::Quota,
        "not_found_error" if rejection.says("model") => ErrorKind::Setup,
        _ => return rejection.usual(),
    };
    rejection.error(kind)
}

#[derive(Deserialize)]
struct Message {
    container: Option<Container>,
    content: Vec<Block>,
    stop_reason: Option<String>,
    usage: Usage,
}

#[derive(Deserialize)]
struct Container {
    id: String,
    expires_at: DateTime<Utc>,
}

#[derive(Deserialize)]
struct Usage {
    input_tokens: u64,
    output_tokens: u64,
    cache_creation_input_tokens: Option<u64>,
    cache_read_input_tokens: Option<u64>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Block {
    ServerToolUse {
        id: String,
        input: Value,
    },
    BashCodeExecutionToolResult {
        tool_use_id: String,
        content: ToolResult,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
#[serde(tag = "type")]
enum ToolResult {
    #[serde(rename = "bash_code_execution_result")]
    Ran { return_code: i32, stdout: String, stderr: String },
    #[serde(rename = "bash_code_execution_tool_result_error")]
    Failed { error_code: String },
}

impl Message {
    /// Judges the first use of the tool and its result alone. What the model says about them is no evidence.
    fn output(self, code: &str) -> Result<Output> {
        let mut blocks = self.content.into_iter();
        let missing = || model::did_not_run(self.stop_reason.as_deref());
        let used = blocks.find_map(|block| match block {
            Block::ServerToolUse { id, input } => Some((id, input)),
            _ => None,
        });
        let (id, input) = used.ok_or_else(missing)?;
        model::ensure_unchanged(code, input["command"].as_str().unwrap_or_default())?;
        let result = blocks.find_map(|block| match block {
            Block::BashCodeExecutionToolResult { tool_use_id, content } if tool_use_id == id => Some(content),
            _ => None,
        });
        match result.ok_or_else(missing)? {
            ToolResult::Ran { return_code, stdout, stderr } => {
                Ok(Output { exit_code: return_code, stdout, stderr })
            }
            ToolResult::Failed { error_code } => {
                let kind = match error_code.as_str() {
                    "too_many_requests" => ErrorKind::RateLimited,
                    "execution_time_exceeded" => ErrorKind::Timeout,
                    "invalid_tool_input" => ErrorKind::Model,
                    _ => ErrorKind::Unavailable,
                };
                Err(Error::new(kind, format!("the tool failed: {error_code}")))
            }
        }
    }
}

#[async_trait]
impl Driver for Anthropic {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            teardown: Teardown::SelfExpiring { after: CONTAINER_LIFE },
            separate_create: false,
            files: true,
            model_call: Some(self.call.clone()),
            ..Capabilities::default()
        }
    }

    fn placement(&self) -> Placement {
        Placement { image: Some(self.tool.clone()), ..Placement::default() }
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.api)
    }

    async fn create(&self, _sandbox: &mut Sandbox) -> Result<()> {
        Ok(())
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let mut body = json!({
            "model": self.call.model,
            "max_tokens": self.call.max_output_tokens,
            "messages": [{"role": "user", "content": model::prompt("bash_code_execution", code)}],
            "tools": [{"type": self.tool, "name": "code_execution"}],
        });
        if !sandbox.id.is_empty() {
            body["container"] = sandbox.id.as_str().into();
        }
        let mut message: Message = self.api.post("/v1/messages").json(&body).fetch().await?;
        let usage = &message.usage;
        sandbox.tokens.add(usage.input_tokens, usage.output_tokens);
        for cached in [usage.cache_creation_input_tokens, usage.cache_read_input_tokens] {
            sandbox.tokens.add(cached.unwrap_or(0), 0);
        }
        if let Some(container) = message.container.take() {
            sandbox.expires_at = Some(container.expires_at);
            sandbox.id.set(container.id)?;
        }
        message.output(code)
    }
}
