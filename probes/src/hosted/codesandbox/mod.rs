//! CodeSandbox: every sandbox is a fork of another, and runs commands in terminals over one WebSocket.

mod agent;

use std::sync::Arc;

use async_trait::async_trait;
use secrecy::ExposeSecret;
use serde::Deserialize;
use serde_json::json;

use self::agent::Agent;
use crate::common::{self, if_found, scratch_path};
use crate::options;
use crate::paging::all_pages;
use crate::transport::{Endpoint, Protocol, Rejection, segment};
use crate::{Capabilities, Driver, DriverInfo, Error, ErrorKind, Installation, Keeps, Output, Placement};
use crate::{Resource, Result, Sandbox, Settings, Tag, Variable};

const API_URL: &str = "https://api.codesandbox.io";
const GATEWAY_URL: &str = "https://api.together.ai/csb/sdk";

pub const INFO: DriverInfo = DriverInfo {
    target: "codesandbox",
    offering: "codesandbox",
    runtime: None,
    variables: &[
        Variable::required("CSB_API_KEY"),
        Variable::optional("CSB_BASE_URL").address(&[API_URL, GATEWAY_URL]),
    ],
    paid: true,
    jobs: crate::JobSupport::Sized,
    verified: common::CHECKED_AGAINST_SDK,
    build: |settings| Ok(Arc::new(CodeSandbox::new(settings)?)),
};

const UNIVERSAL_TEMPLATE: &str = "pcz35m";
const PRIVATE: u8 = 2;
/// Each by its vCPUs.
const TIERS: [(u64, &str); 7] =
    [(1, "Pico"), (2, "Nano"), (4, "Micro"), (8, "Small"), (16, "Medium"), (32, "Large"), (64, "XLarge")];

struct CodeSandbox {
    api: Endpoint,
    template: String,
    tier: &'static str,
    placement: Placement,
}

enum Session {
    Open(Box<Agent>),
    /// We hung up. The next step starts the VM, which is harmless if it runs.
    Closed,
}

#[derive(Deserialize)]
struct Wrapped<T> {
    data: T,
}

#[derive(Deserialize)]
struct Record {
    id: String,
    title: Option<String>,
}

#[derive(Deserialize)]
struct Started {
    pitcher_url: String,
    pitcher_token: String,
    user_workspace_path: String,
}

#[derive(Deserialize)]
struct Listing {
    sandboxes: Vec<Record>,
    pagination: Pagination,
}

#[derive(Deserialize)]
struct Pagination {
    next_page: Option<u64>,
}

impl CodeSandbox {
    fn new(settings: &Settings) -> Result<Self> {
        let mut placement = options::placement(&settings.options, &[])?;
        options::refuse_region(&placement, "a VM starts in the cluster nearest to the caller")?;
        let vcpus = options::complete_at_usual_ratio(&mut placement.size)?;
        let tier = TIERS.iter().find(|(size, _)| *size == vcpus);
        let (_, tier) =
            tier.ok_or_else(|| Error::setup("CodeSandbox has VMs of 1, 2, 4, 8, 16, 32 or 64 vCPUs"))?;
        let template = placement.image.get_or_insert_with(|| UNIVERSAL_TEMPLATE.into()).clone();
        let key = settings.secret("CSB_API_KEY")?;
        let is_direct = key.expose_secret().starts_with("csb_");
        let default_url = if is_direct { API_URL } else { GATEWAY_URL };
        let api = Endpoint::configured(settings, "CSB_BASE_URL", default_url, Protocol::HttpAndWebSocket)?
            .bearer(&key)?
            .classify(refusal);
        Ok(Self { api, template, tier, placement })
    }

    async fn copy(&self, source: &str, sandbox: &mut Sandbox) -> Result<()> {
        let tag = &sandbox.spec.tag;
        let body = json!({
            "privacy": PRIVATE,
            "private_preview": true,
            "title": tag.as_str(),
            "tags": [list_tag(tag.installation()), "sdk"],
            "path": "/SDK",
        });
        let forked: Wrapped<Record> =
            self.api.post(&format!("/sandbox/{}/fork", segment(source))).json(&body).fetch().await?;
        sandbox.id.set(forked.data.id)
    }

    async fn start(&self, sandbox: &mut Sandbox) -> Result<()> {
        let body = json!({
            "tier": self.tier,
            // There is no lifetime. This at least stops the meter of a VM that we lose.
            "hibernation_timeout_seconds": sandbox.spec.lifetime.as_secs().clamp(60, 86_400),
            "automatic_wakeup_config": {"http": false, "websocket": false},
        });
        let Wrapped::<Started> { data } =
            self.api.post(&vm_path(&sandbox.id, "/start")).json(&body).fetch().await?;
        let agent =
            Agent::join(self.api.at(&data.pitcher_url)?, &data.pitcher_token, data.user_workspace_path)
                .await?;
        sandbox.set_state(Session::Open(Box::new(agent)));
        Ok(())
    }

    async fn agent<'a>(&self, sandbox: &'a mut Sandbox) -> Result<&'a mut Agent> {
        if matches!(sandbox.state()?, Session::Closed) {
            self.start(sandbox).await?;
        }
        match sandbox.state_mut()? {
            Session::Open(agent) => Ok(agent),
            Session::Closed => Err(Error::new(ErrorKind::Internal, "the session did not open")),
        }
    }
}

fn vm_path(id: &str, action: &str) -> String {
    format!("/vm/{}{action}", segment(id))
}

/// CodeSandbox's tags are bare strings. This one narrows the list, and the title holds our own tag.
fn list_tag(installation: &Installation) -> String {
    format!("sanderling-{installation}")
}

fn refusal(rejection: &Rejection) -> Error {
    match (rejection.status, rejection.header("x-csb-vms-remaining")) {
        (429, Some("0")) => rejection.error(ErrorKind::Quota),
        _ => common::by_wording(rejection),
    }
}

#[async_trait]
impl Driver for CodeSandbox {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            lifetime: false,
            files: true,
            pause: Some(Keeps::Memory),
            fork: true,
            ..Capabilities::default()
        }
    }

    fn placement(&self) -> Placement {
        self.placement.clone()
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.api)
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.copy(&self.template, sandbox).await.map_err(common::missing_is_setup)?;
        self.start(sandbox).await
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        self.agent(sandbox).await?.run(code).await
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        self.agent(sandbox).await?.write_file(&scratch_path(name), content).await
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        self.agent(sandbox).await?.read_file(&scratch_path(name)).await
    }

    async fn reattach(&self, sandbox: &mut Sandbox) -> Result<()> {
        sandbox.set_state(Session::Closed);
        Ok(())
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        sandbox.set_state(Session::Closed);
        self.api.post(&vm_path(&sandbox.id, "/hibernate")).done().await
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.start(sandbox).await
    }

    async fn fork(&self, parent: &mut Sandbox, child: &mut Sandbox) -> Result<()> {
        // Nothing promises that a socket outlives a fork of its VM.
        parent.set_state(Session::Closed);
        self.copy(&parent.id, child).await?;
        self.start(child).await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        self.api.delete(&vm_path(&resource.id, "")).done().await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        Ok(if_found(self.api.get(&format!("/sandbox/{}", segment(&resource.id))).done().await)?.is_some())
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let fetch = |page: Option<String>| async move {
            let query = [("tags", only.map(list_tag)), ("page", page.or_else(|| Some("1".into())))];
            let request = self.api.get("/sandbox").query(&query).query(&[("page_size", 50)]);
            let Wrapped::<Listing> { data } = request.fetch().await?;
            Ok((data.sandboxes, data.pagination.next_page.map(|page| page.to_string()).into()))
        };
        all_pages(fetch, found, |Record { id, title }| Some(Resource::sandbox(id, Tag::parse(&title?)?)))
            .await
    }
}
