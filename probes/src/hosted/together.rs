//! Together's sandboxes, which only ever run once: a pause is a snapshot, and a resume is a new sandbox.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::common::{self, Labels, if_found, reported, scratch_path};
use crate::options;
use crate::paging::all_pages;
use crate::polling::Pace;
use crate::transport::{Endpoint, Protocol, segment};
use crate::{Capabilities, Driver, DriverInfo, Error, ErrorKind, Installation, Keeps, Output, Placement};
use crate::{Resource, ResourceKind, Result, Sandbox, Settings, Snapshot, Tag, Variable};

const API_URL: &str = "https://api.bartender.codesandbox.io";

pub const INFO: DriverInfo = DriverInfo {
    target: "together-code-sandbox",
    offering: "together-code-sandbox",
    runtime: None,
    variables: &[
        Variable::required("TOGETHER_API_KEY"),
        Variable::optional("TOGETHER_SANDBOX_SNAPSHOT"),
        Variable::optional("TOGETHER_BASE_URL").address(&[API_URL]),
    ],
    paid: true,
    jobs: crate::JobSupport::Sized,
    verified: common::CHECKED_AGAINST_SDK,
    build: |settings| Ok(Arc::new(Together::new(settings)?)),
};

const ENDED: [&str; 3] = ["terminated", "failed_to_start", "unrecovered"];

struct Together {
    api: Endpoint,
    /// The id or alias of the snapshot to start from.
    image: String,
    placement: Placement,
}

/// A sandbox or a snapshot.
#[derive(Deserialize)]
struct Record {
    id: String,
    #[serde(default)]
    status: String,
    status_reason: Option<String>,
    agent: Option<Agent>,
    tags: Option<Labels>,
    retired_at: Option<String>,
}

impl Record {
    fn exists(&self) -> bool {
        !ENDED.contains(&self.status.as_str()) && self.retired_at.is_none()
    }
}

#[derive(Deserialize)]
struct Agent {
    url: Option<String>,
    token: Option<String>,
}

#[derive(Deserialize)]
struct Listing {
    data: Vec<Record>,
    next_cursor: Option<String>,
}

#[derive(Deserialize)]
struct Started {
    id: String,
}

#[derive(Deserialize)]
struct File {
    content: String,
    encoding: Option<String>,
}

impl Together {
    fn new(settings: &Settings) -> Result<Self> {
        let key = settings.secret("TOGETHER_API_KEY")?;
        let mut placement = options::placement(&settings.options, &[])?;
        options::refuse_region(&placement, "Together chooses it")?;
        options::complete(&mut placement.size);
        placement.image = placement.image.or(settings.optional("TOGETHER_SANDBOX_SNAPSHOT")?);
        let image = placement.image.clone().ok_or_else(|| {
            Error::setup(
                "Together has no default image: set TOGETHER_SANDBOX_SNAPSHOT to a snapshot's id or alias",
            )
        })?;
        let api = Endpoint::configured(settings, "TOGETHER_BASE_URL", API_URL, Protocol::Http)?
            .bearer(&key)?
            .classify(common::by_wording);
        Ok(Self { api, image, placement })
    }

    async fn launch(&self, snapshot: &str, lifetime: Duration, sandbox: &mut Sandbox) -> Result<Record> {
        let source = if uuid::Uuid::try_parse(snapshot).is_ok() { "snapshot_id" } else { "snapshot_alias" };
        let body = json!({
            source: snapshot,
            "cpu": self.placement.size.vcpu,
            "memory_bytes": self.placement.size.memory_mib.map(|mib| mib << 20),
            "ttl": lifetime.as_secs(),
            "tags": common::labels(&sandbox.spec.tag),
        });
        let record: Record = self.api.post("/v1/sandboxes").json(&body).fetch().await?;
        sandbox.id.set(record.id.clone())?;
        Ok(record)
    }

    async fn attach(&self, record: Record, sandbox: &mut Sandbox) -> Result<()> {
        let record = self.wait_for(record, "running").await?;
        let Some(Agent { url: Some(url), token: Some(token) }) = record.agent else {
            return Err(Error::new(ErrorKind::BadReply, "the running sandbox has no agent"));
        };
        sandbox.set_state(self.api.at(&url)?.bearer(&token.into())?);
        Ok(())
    }

    async fn wait_for(&self, mut record: Record, wanted: &str) -> Result<Record> {
        let mut pace = Pace::default();
        while record.status != wanted {
            if !record.exists() {
                let reason = record.status_reason.unwrap_or_default();
                let kind =
                    if reason == "out_of_capacity" { ErrorKind::NoCapacity } else { ErrorKind::Unavailable };
                return Err(reported(
                    &self.api,
                    kind,
                    &format!("the sandbox is {}: {reason}", record.status),
                ));
            }
            pace.next().await;
            record = self.api.post(&path(&record.id, "/wait")).fetch().await?;
        }
        Ok(record)
    }

    /// Ends the sandbox, leaving a snapshot of its memory under the alias `sandbox:ID`.
    async fn hibernate(&self, id: &str, tag: &Tag, lifetime: Duration) -> Result<()> {
        let body =
            json!({"snapshot": {"memory": true, "ttl": lifetime.as_secs(), "tags": common::labels(tag)}});
        let record = self.api.post(&path(id, "/terminate")).json(&body).fetch().await?;
        self.wait_for(record, "terminated").await.map(drop)
    }

    async fn every(
        &self,
        kind: ResourceKind,
        only: Option<&Installation>,
        found: &mut Vec<Resource>,
    ) -> Result<()> {
        let label = &format!("tags[{}]", Installation::LABEL);
        let fetch = |cursor: Option<String>| async move {
            let request = match kind {
                // Terminated sandboxes stay in the list, and would soon make it long.
                ResourceKind::Sandbox => self.api.get("/v1/sandboxes").query(
                    &["starting", "running", "terminating", "recovering"]
                        .map(|status| ("statuses[]", status)),
                ),
                ResourceKind::Snapshot => self.api.get("/v1/snapshots").query(&[("exclude_retired", true)]),
            };
            let request =
                request.query(&[(label.as_str(), only.map(Installation::as_str)), ("limit", Some("100"))]);
            let listing: Listing = request.query(&[("cursor", cursor)]).fetch().await?;
            Ok((listing.data, listing.next_cursor.into()))
        };
        all_pages(fetch, found, |record: Record| {
            let tag = common::labelled_tag(record.tags.as_ref())?;
            record.exists().then_some(Resource { kind, id: record.id, tag })
        })
        .await
    }
}

fn path(id: &str, action: &str) -> String {
    format!("/v1/sandboxes/{}{action}", segment(id))
}

fn snapshot_path(id: &str, action: &str) -> String {
    format!("/v1/snapshots/{}{action}", segment(id))
}

fn file_path(name: &str) -> String {
    format!("/api/v1/files/{}", segment(&scratch_path(name)))
}

#[async_trait]
impl Driver for Together {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            files: true,
            pause: Some(Keeps::Memory),
            snapshot: true,
            restore: true,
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
        let record = self
            .launch(&self.image, sandbox.spec.lifetime, sandbox)
            .await
            .map_err(common::missing_is_setup)?;
        self.attach(record, sandbox).await
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let agent = sandbox.state::<Endpoint>()?;
        let body = json!({"command": "sh", "args": ["-c", code], "autostart": true});
        let started: Started = agent.post("/api/v1/execs").json(&body).fetch().await?;
        let request = agent.get(&format!("/api/v1/stream/execs/{}/io", segment(&started.id)));
        let mut reply = request.header("accept", "text/event-stream").send().await?;
        let (mut stdout, mut stderr) = (String::new(), String::new());
        while let Some(event) = reply.next_event().await? {
            let event: Value = reply.parse(&event.data)?;
            let output = if event["type"] == "stderr" { &mut stderr } else { &mut stdout };
            output.push_str(event["output"].as_str().unwrap_or_default());
            if let Some(exit_code) = common::exit_code(&event["exitCode"]) {
                return Ok(Output { exit_code, stdout, stderr });
            }
        }
        Err(common::no_exit_status())
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        sandbox
            .state::<Endpoint>()?
            .post(&file_path(name))
            .body("application/octet-stream", content)
            .done()
            .await
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        let file: File = sandbox.state::<Endpoint>()?.get(&file_path(name)).fetch().await?;
        match file.encoding.as_deref() {
            Some("base64") => STANDARD
                .decode(file.content)
                .map_err(|_| Error::new(ErrorKind::BadReply, "the file is not base64")),
            _ => Ok(file.content.into()),
        }
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.hibernate(&sandbox.id, &sandbox.spec.tag, sandbox.spec.lifetime).await
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        let (alias, lifetime) =
            (format!("sandbox:{}", sandbox.id.as_str()), common::rest_of_lifetime(&sandbox.spec));
        let record = self.launch(&alias, lifetime, sandbox).await?;
        self.attach(record, sandbox).await
    }

    async fn snapshot(&self, sandbox: &mut Sandbox, snapshot: &mut Snapshot) -> Result<()> {
        self.hibernate(&sandbox.id, &snapshot.tag, snapshot.lifetime).await?;
        let by_alias = format!("/v1/snapshots/@{}", segment(&format!("sandbox:{}", sandbox.id.as_str())));
        snapshot.id.set(self.api.get(&by_alias).fetch::<Record>().await?.id)
    }

    async fn restore(&self, snapshot: &Snapshot, sandbox: &mut Sandbox) -> Result<()> {
        let record = self.launch(&snapshot.id, sandbox.spec.lifetime, sandbox).await?;
        self.attach(record, sandbox).await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        let request = match resource.kind {
            ResourceKind::Sandbox => {
                self.api.post(&path(&resource.id, "/terminate")).json(&json!({"snapshot": null}))
            }
            ResourceKind::Snapshot => self.api.post(&snapshot_path(&resource.id, "/retire")),
        };
        request.done().await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        let path = match resource.kind {
            ResourceKind::Sandbox => path(&resource.id, ""),
            ResourceKind::Snapshot => snapshot_path(&resource.id, ""),
        };
        Ok(if_found(self.api.get(&path).fetch::<Record>().await)?.is_some_and(|record| record.exists()))
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        self.every(ResourceKind::Sandbox, only, found).await
    }

    async fn list_snapshots(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        self.every(ResourceKind::Snapshot, only, found).await
    }
}
