//! E2B: a REST control plane, and a daemon in each sandbox that speaks the Connect protocol.

use std::sync::Arc;

use async_trait::async_trait;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use chrono::{DateTime, Utc};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::options;
use crate::common::{self, Labels, Page, all_pages, found, no_exit_status, reported, scratch_path};
use crate::transport::{Endpoint, Protocol, Rejection, Request, base_url, frame, segment};
use crate::{Capabilities, Driver, DriverInfo, Egress, Error, ErrorKind, Installation, Keeps, Output};
use crate::{Placement, Resource, ResourceKind, Result, Sandbox, Settings, Snapshot, Tag, Variable};

pub const INFO: DriverInfo = DriverInfo {
    target: "e2b",
    offering: "e2b",
    runtime: None,
    variables: &[
        Variable::required("E2B_API_KEY"),
        Variable::optional("E2B_DOMAIN").address(&[VENDOR_DOMAINS[0]]),
        Variable::optional("E2B_API_URL").address(&["https://api.e2b.app"]),
        Variable::optional("E2B_SANDBOX_URL").route(&[".e2b.app"]),
    ],
    paid: true,
    verified: common::CHECKED_AGAINST_SDK,
    build: |settings| Ok(Arc::new(E2b::new(settings)?)),
};

const DAEMON_PORT: &str = "49983";
/// Under these domains one host serves every sandbox. Elsewhere each sandbox has its own.
const VENDOR_DOMAINS: [&str; 3] = ["e2b.app", "e2b.dev", "e2b.pro"];
/// A paused sandbox is outside its lifetime. This is the shortest retention that E2B takes.
const PAUSED_RETENTION_SECONDS: u64 = 3600;
const END_OF_STREAM: u8 = 2;

struct E2b {
    api: Endpoint,
    domain: String,
    daemon_url: Option<String>,
    cpu_count: Option<u64>,
    placement: Placement,
}

#[derive(Deserialize)]
struct Access {
    #[serde(rename = "sandboxID")]
    id: String,
    #[serde(rename = "envdAccessToken")]
    token: Option<String>,
    domain: Option<String>,
}

#[derive(Deserialize)]
struct Forked {
    sandbox: Option<Access>,
    #[serde(default)]
    error: Value,
}

#[derive(Deserialize)]
struct Listed {
    #[serde(rename = "sandboxID")]
    id: String,
    metadata: Option<Labels>,
}

#[derive(Deserialize)]
struct Saved {
    /// `TEAM/NAME:default`, for a snapshot that was given a name.
    #[serde(rename = "snapshotID")]
    id: String,
}

impl E2b {
    fn new(settings: &Settings) -> Result<Self> {
        let mut placement = options::placement(&settings.options, &[])?;
        options::refuse_region(&placement, "E2B_DOMAIN selects the cluster")?;
        placement.image.get_or_insert_with(|| "base".into());
        let domain = settings.optional("E2B_DOMAIN")?.unwrap_or_else(|| VENDOR_DOMAINS[0].into());
        let url = base_url(settings, "E2B_API_URL", &format!("https://api.{domain}"))?;
        let api = Endpoint::new(settings, &url, Protocol::Http)?
            .secret_header("x-api-key", "", &settings.secret("E2B_API_KEY")?)?
            .classify(refusal);
        let daemon_url = settings.optional("E2B_SANDBOX_URL")?;
        if daemon_url.as_ref().is_some_and(|url| api.at(url).is_err()) {
            return Err(Error::setup("E2B_SANDBOX_URL must be a URL, and https:// if the API's is"));
        }
        let cpu_count = placement.size.vcpu.map(options::whole).transpose()?;
        Ok(Self { api, domain, daemon_url, cpu_count, placement })
    }

    async fn start(&self, template: Option<&str>, sandbox: &mut Sandbox) -> Result<()> {
        let spec = &sandbox.spec;
        let body = common::without_nulls(json!({
            "templateID": template,
            "timeout": spec.lifetime.as_secs(),
            "metadata": common::labels(&spec.tag),
            "autoPause": false,
            "pausedRetentionSeconds": spec.persistent.then_some(PAUSED_RETENTION_SECONDS),
            "allow_internet_access": (spec.egress != Egress::Default).then_some(spec.egress == Egress::Open),
            "cpuCount": self.cpu_count,
            "memoryMB": self.placement.size.memory_mib,
        }));
        let request = self.api.post("/v2/sandboxes").header("idempotency-key", spec.tag.as_str());
        self.attach(request.json(&body).fetch().await?, sandbox)
    }

    fn attach(&self, access: Access, sandbox: &mut Sandbox) -> Result<()> {
        sandbox.id.set(access.id)?;
        let domain = access.domain.as_deref().filter(|domain| !domain.is_empty()).unwrap_or(&self.domain);
        let daemon = match &self.daemon_url {
            Some(url) => self.api.at(url),
            None if VENDOR_DOMAINS.contains(&domain) => self.api.at(&format!("https://sandbox.{domain}")),
            None => self.api.at(&format!("https://{DAEMON_PORT}-{}.{domain}", sandbox.id.as_str())),
        };
        let mut daemon =
            daemon?.header("e2b-sandbox-id", &sandbox.id)?.header("e2b-sandbox-port", DAEMON_PORT)?;
        if let Some(token) = access.token {
            daemon = daemon.secret_header("x-access-token", "", &token.into())?;
        }
        sandbox.set_state(daemon);
        Ok(())
    }

    /// Compatible servers lack this list, and their "not found" is no word on any snapshot.
    async fn snapshots<T>(&self, kept: &mut Vec<T>, keep: impl Fn(Saved) -> Option<T>) -> Result<()> {
        let listed = all_pages(|cursor| page(self.api.get("/snapshots"), cursor), kept, keep).await;
        // A server that lacks the route need not say so in the API's form.
        listed.map_err(|error| match error.kind {
            ErrorKind::NotFound => Error::unsupported("list of snapshots"),
            _ => error,
        })
    }
}

async fn page<T: DeserializeOwned>(request: Request, cursor: Option<String>) -> Result<Page<T>> {
    let reply = request.query(&[("limit", Some("100")), ("nextToken", cursor.as_deref())]).send().await?;
    let next = reply.header("x-next-token").map(String::from);
    Ok((reply.json().await?, next.into()))
}

fn path(id: &str, action: &str) -> String {
    format!("/sandboxes/{}{action}", segment(id))
}

fn refusal(rejection: &Rejection) -> Error {
    match (rejection.status, rejection.json["error_code"].as_str()) {
        (
            _,
            Some("sandbox_capacity_unavailable" | "sandbox_placement_timeout" | "sandbox_no_compatible_node"),
        ) => rejection.error(ErrorKind::NoCapacity),
        (502, _) if rejection.says("was not found") => rejection.error(ErrorKind::NotFound),
        (502, _) if rejection.says("port is not open") => rejection.error(ErrorKind::NotReady),
        (405 | 501, _) => rejection.error(ErrorKind::Unsupported),
        _ => common::by_wording(rejection),
    }
}

#[async_trait]
impl Driver for E2b {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            files: true,
            pause: Some(Keeps::Memory),
            snapshot: true,
            restore: true,
            fork: true,
            egress_block: true,
            ..Capabilities::default()
        }
    }

    fn placement(&self) -> Placement {
        self.placement.clone()
    }

    async fn connect(&self, concurrency: usize) -> Result<()> {
        self.api.connect(concurrency).await
    }

    async fn ping(&self) -> Result<()> {
        self.api.ping().await
    }

    async fn clock(&self) -> Result<DateTime<Utc>> {
        self.api.clock().await
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.start(self.placement.image.as_deref(), sandbox).await.map_err(common::missing_is_setup)
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        // A login shell, as the SDK runs, so that the time is the one that its users get.
        let command = json!({"process": {"cmd": "/bin/bash", "args": ["-l", "-c", code]}, "stdin": false});
        let request = sandbox.state::<Endpoint>()?.post("/process.Process/Start");
        let request = request.header("connect-protocol-version", "1");
        let mut reply =
            request.body("application/connect+json", frame(command.to_string().as_bytes())).send().await?;

        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        while let Some(frame) = reply.next_frame().await? {
            let message: Value = reply.parse(&frame.payload)?;
            if frame.flags & END_OF_STREAM != 0 {
                if let Some(error) = message.get("error") {
                    return Err(reported(
                        &self.api,
                        ErrorKind::Unavailable,
                        &format!("the daemon failed: {error}"),
                    ));
                }
                break;
            }
            let event = &message["event"];
            for (name, output) in [("stdout", &mut stdout), ("stderr", &mut stderr)] {
                let encoded = event["data"][name].as_str().unwrap_or_default();
                let unreadable = |_| Error::new(ErrorKind::BadReply, "the command's output is not base64");
                STANDARD.decode_vec(encoded, output).map_err(unreadable)?;
            }
            // Protobuf's JSON form leaves a zero out, so `exited` is what vouches for it.
            let stated = event["end"]["exitCode"].as_i64().and_then(|code| i32::try_from(code).ok());
            if let Some(exit_code) = stated.or((event["end"]["exited"] == true).then_some(0)) {
                reply.finish().await;
                let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
                return Ok(Output { exit_code, stdout, stderr });
            }
        }
        Err(no_exit_status())
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        let path = scratch_path(name);
        sandbox
            .state::<Endpoint>()?
            .post("/files")
            .query(&[("path", &path)])
            .file(&path, content)
            .done()
            .await
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        let request = sandbox.state::<Endpoint>()?.get("/files").query(&[("path", scratch_path(name))]);
        Ok(request.send().await?.bytes().await?.into())
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.api.post(&path(&sandbox.id, "/pause")).json(&json!({})).done().await
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        let body = json!({"timeout": common::rest_of_lifetime(&sandbox.spec).as_secs()});
        let request = self.api.post(&format!("/v2{}", path(&sandbox.id, "/connect"))).json(&body);
        self.attach(request.fetch().await?, sandbox)
    }

    async fn snapshot(&self, sandbox: &mut Sandbox, snapshot: &mut Snapshot) -> Result<()> {
        let request =
            self.api.post(&path(&sandbox.id, "/snapshots")).json(&json!({"name": snapshot.tag.as_str()}));
        snapshot.id.set(request.fetch::<Saved>().await?.id)
    }

    async fn restore(&self, snapshot: &Snapshot, sandbox: &mut Sandbox) -> Result<()> {
        self.start(Some(&snapshot.id), sandbox).await
    }

    async fn fork(&self, parent: &mut Sandbox, child: &mut Sandbox) -> Result<()> {
        let request =
            self.api.post(&path(&parent.id, "/fork")).header("idempotency-key", child.spec.tag.as_str());
        let [forked]: [Forked; 1] =
            request.json(&json!({"timeout": child.spec.lifetime.as_secs()})).fetch().await?;
        // The status is 201 even when the fork failed.
        let Some(access) = forked.sandbox else {
            let status = forked.error["code"].as_u64().and_then(|code| u16::try_from(code).ok());
            let message = forked.error["message"].as_str().unwrap_or("the fork failed to start");
            let kind = match status.unwrap_or(500) {
                429 if message.contains("concurrent") => ErrorKind::Quota,
                status => ErrorKind::from_status(status),
            };
            return Err(reported(&self.api, kind, message));
        };
        self.attach(access, child)
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        let path = match resource.kind {
            ResourceKind::Sandbox => path(&resource.id, ""),
            ResourceKind::Snapshot => format!("/templates/{}", segment(&resource.id)),
        };
        self.api.delete(&path).done().await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        Ok(match resource.kind {
            ResourceKind::Sandbox => found(self.api.get(&path(&resource.id, "")).done().await)?.is_some(),
            ResourceKind::Snapshot => {
                let mut ids = Vec::new();
                let listed = self.snapshots(&mut ids, |saved| Some(saved.id)).await;
                ids.contains(&resource.id) || listed.map(|()| false)?
            }
        })
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let label = only.map(|installation| format!("{}={installation}", Installation::LABEL));
        let filter = [("metadata", label.as_deref()), ("state", Some("running,paused"))];
        let fetch = |cursor| page(self.api.get("/v2/sandboxes").query(&filter), cursor);
        all_pages(fetch, found, |Listed { id, metadata }| {
            Some(Resource::sandbox(id, common::labelled_tag(metadata.as_ref())?))
        })
        .await
    }

    async fn list_snapshots(&self, _only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        self.snapshots(found, |Saved { id }| {
            let tag = id.split(['/', ':']).find_map(Tag::parse)?;
            Some(Resource::snapshot(id, tag))
        })
        .await
    }
}
