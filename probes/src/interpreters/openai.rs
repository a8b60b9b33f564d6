//! OpenAI Code Interpreter: containers and their files have an API, but code runs only through a model.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::json;

use super::model;
use crate::common::if_found;
use crate::options::accept_only;
use crate::paging::{Next, all_pages};
use crate::transport::{Endpoint, Protocol, Rejection, segment};
use crate::{Capabilities, Driver, DriverInfo, Error, ErrorKind, Installation, Language, ModelCall, Output};
use crate::{Placement, Resource, Result, Sandbox, Settings, Size, Tag, Variable};

const API_URL: &str = "https://api.openai.com/v1";

pub const INFO: DriverInfo = DriverInfo {
    target: "openai-code-interpreter",
    offering: "openai-code-interpreter",
    runtime: None,
    variables: &[
        Variable::required("OPENAI_API_KEY"),
        Variable::optional("OPENAI_MODEL"),
        Variable::optional("OPENAI_BASE_URL").address(&[API_URL]),
        Variable::optional("OPENAI_ORG_ID").account(),
        Variable::optional("OPENAI_PROJECT_ID").account(),
    ],
    paid: true,
    jobs: crate::JobSupport::None,
    verified: super::VERIFIED,
    build,
};

const MEMORY_TIERS_GIB: [u64; 4] = [1, 4, 16, 64];

struct OpenAi {
    api: Endpoint,
    call: ModelCall,
    memory_gib: u64,
}

/// The server's id for each file that was written.
#[derive(Default)]
struct FileIds(HashMap<String, String>);

fn build(settings: &Settings) -> Result<Arc<dyn Driver>> {
    accept_only(&settings.options, &[])?;
    let key = settings.secret("OPENAI_API_KEY")?;
    let call = model::configured(settings, "OPENAI_MODEL")?;
    let asked_mib = settings.options.size.memory_mib.unwrap_or(0);
    let memory_gib = MEMORY_TIERS_GIB.into_iter().find(|gib| gib * 1024 >= asked_mib);
    let memory_gib = memory_gib.ok_or_else(|| Error::setup("an OpenAI container has at most 64 GiB"))?;
    let mut api = Endpoint::configured(settings, "OPENAI_BASE_URL", API_URL, Protocol::Http)?
        .bearer(&key)?
        .classify(refusal);
    for (variable, header) in
        [("OPENAI_ORG_ID", "openai-organization"), ("OPENAI_PROJECT_ID", "openai-project")]
    {
        if let Some(value) = settings.optional(variable)? {
            api = api.header(header, &value)?;
        }
    }
    Ok(Arc::new(OpenAi { api, call, memory_gib }))
}

/// An empty balance and a spend limit both come with the status of a rate limit.
fn refusal(rejection: &Rejection) -> Error {
    let error = &rejection.json["error"];
    let kind = match error["code"].as_str().unwrap_or_default() {
        "model_not_found" => ErrorKind::Setup,
        code if code.ends_with("_spend_limit_exceeded") => ErrorKind::Quota,
        "insufficient_quota" | "credit_balance_exhausted" | "billing_not_active" => ErrorKind::NoCredit,
        _ if error["type"] == "insufficient_quota" => ErrorKind::NoCredit,
        _ if rejection.status == 503 && rejection.says("overloaded") => ErrorKind::Model,
        _ => return rejection.usual(),
    };
    rejection.error(kind)
}

#[derive(Deserialize)]
struct Identified {
    id: String,
}

#[derive(Deserialize)]
struct Container {
    id: String,
    name: String,
    status: String,
}

impl Container {
    /// An expired container stays on record, at no cost.
    fn exists(&self) -> bool {
        !matches!(self.status.as_str(), "expired" | "deleted")
    }
}

#[derive(Deserialize)]
struct Page {
    data: Vec<Container>,
    has_more: bool,
}

#[derive(Deserialize)]
struct Response {
    status: Option<String>,
    output: Vec<Item>,
    usage: Option<Usage>,
}

#[derive(Deserialize)]
struct Usage {
    input_tokens: u64,
    output_tokens: u64,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Item {
    CodeInterpreterCall {
        code: Option<String>,
        status: String,
        outputs: Option<Vec<Logs>>,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct Logs {
    /// Empty for an image.
    #[serde(default)]
    logs: String,
}

impl Response {
    /// Judges the tool's item alone. What the model says about it is no evidence.
    fn output(self, asked: &str) -> Result<Output> {
        let call = self.output.into_iter().find(|item| !matches!(item, Item::Other));
        let Some(Item::CodeInterpreterCall { code, status, outputs }) = call else {
            return Err(model::did_not_run(self.status.as_deref()));
        };
        model::ensure_unchanged(asked, &code.unwrap_or_default())?;
        let logs: String = outputs.into_iter().flatten().map(|output| output.logs).collect();
        // The tool has no exit code and no separate error stream.
        let raised = logs.contains("Traceback (most recent call last)");
        match status.as_str() {
            "completed" | "failed" if raised => {
                Ok(Output { exit_code: 1, stdout: String::new(), stderr: logs })
            }
            "completed" => Ok(Output { exit_code: 0, stdout: logs, stderr: String::new() }),
            "failed" => Err(Error::new(ErrorKind::Unavailable, "the container failed to run the code")),
            _ => Err(model::did_not_run(Some(&status))),
        }
    }
}

fn path(id: &str) -> String {
    format!("/containers/{}", segment(id))
}

#[async_trait]
impl Driver for OpenAi {
    fn capabilities(&self) -> Capabilities {
        let model_call = Some(self.call.clone());
        Capabilities { language: Language::Python, files: true, model_call, ..Capabilities::default() }
    }

    fn placement(&self) -> Placement {
        Placement {
            size: Size { vcpu: None, memory_mib: Some(self.memory_gib * 1024) },
            ..Placement::default()
        }
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.api)
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        let body = json!({
            "name": sandbox.spec.tag.as_str(),
            "memory_limit": format!("{}g", self.memory_gib),
            // The only expiry there is counts idle time, and an abandoned container is idle.
            "expires_after": {"anchor": "last_active_at", "minutes": sandbox.spec.lifetime.as_secs().div_ceil(60)},
            "network_policy": {"type": "disabled"},
        });
        sandbox.id.set(self.api.post("/containers").json(&body).fetch::<Identified>().await?.id)?;
        sandbox.set_state(FileIds::default());
        Ok(())
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let body = json!({
            "model": self.call.model,
            "input": model::prompt("python", code),
            "tools": [{"type": "code_interpreter", "container": sandbox.id}],
            "tool_choice": "required",
            "include": ["code_interpreter_call.outputs"],
            "max_tool_calls": 1,
            "max_output_tokens": self.call.max_output_tokens,
            "store": false,
        });
        let response: Response = self.api.post("/responses").json(&body).fetch().await?;
        if let Some(usage) = &response.usage {
            sandbox.tokens.add(usage.input_tokens, usage.output_tokens);
        }
        response.output(code)
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        let upload = self.api.post(&format!("{}/files", path(&sandbox.id))).file(name, content);
        let file: Identified = upload.fetch().await?;
        sandbox.state_mut::<FileIds>()?.0.insert(name.to_owned(), file.id);
        Ok(())
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        let id = sandbox.state::<FileIds>()?.0.get(name);
        let id = id.ok_or_else(|| Error::new(ErrorKind::Internal, "the file was never written"))?;
        let request = self.api.get(&format!("{}/files/{}/content", path(&sandbox.id), segment(id)));
        request.download().await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        self.api.delete(&path(&resource.id)).done().await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        let container = if_found(self.api.get(&path(&resource.id)).fetch::<Container>().await)?;
        Ok(container.is_some_and(|container| container.exists()))
    }

    /// The only label is the name, and its filter wants a whole one, so this reads the project's every container.
    async fn list(&self, _only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let fetch = |after: Option<String>| async move {
            let query = [("limit", Some("100")), ("after", after.as_deref())];
            let Page { data, has_more } = self.api.get("/containers").query(&query).fetch().await?;
            let next =
                if has_more { Next::promised(data.last().map(|last| last.id.clone())) } else { Next::End };
            Ok((data, next))
        };
        all_pages(fetch, found, |container: Container| {
            let tag = Tag::parse(&container.name)?;
            container.exists().then(|| Resource::sandbox(container.id, tag))
        })
        .await
    }
}
