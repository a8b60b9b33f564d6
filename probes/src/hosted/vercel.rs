//! Vercel Sandbox: a sandbox is a lasting name, and a session is one run of its VM.

use std::sync::Arc;

use async_trait::async_trait;
use flate2::Compression;
use flate2::write::GzEncoder;
use http::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::common::{self, Labels, if_found, reported, scratch_path};
use crate::options;
use crate::paging::all_pages;
use crate::polling::Pace;
use crate::transport::{Endpoint, Protocol, Rejection, Request, segment};
use crate::{Capabilities, Driver, DriverInfo, Egress, Error, ErrorKind, Installation, Keeps, Output};
use crate::{Placement, Resource, ResourceKind, Result, Sandbox, Settings, Snapshot, Spec, Variable};

const API_URL: &str = "https://api.vercel.com";
/// Where older SDKs reach the same API.
const OLDER_API_URL: &str = "https://vercel.com/api";

pub const INFO: DriverInfo = DriverInfo {
    target: "vercel-sandbox",
    offering: "vercel-sandbox",
    runtime: None,
    variables: &[
        Variable::required("VERCEL_TOKEN"),
        Variable::required("VERCEL_TEAM_ID").account(),
        Variable::required("VERCEL_PROJECT_ID").account(),
        Variable::optional("VERCEL_API_URL").address(&[API_URL, OLDER_API_URL]),
    ],
    paid: true,
    jobs: crate::JobSupport::Sized,
    verified: common::CHECKED_AGAINST_SDK,
    build: |settings| Ok(Arc::new(Vercel::new(settings)?)),
};

/// A day. Snapshots are deleted with their sandbox, so this is only the last resort.
const SNAPSHOT_EXPIRY_MS: u64 = 86_400_000;

struct Vercel {
    api: Endpoint,
    team: String,
    project: String,
    vcpus: u64,
    placement: Placement,
}

#[derive(Deserialize)]
struct WithSession {
    session: Session,
}

#[derive(Deserialize)]
struct Session {
    id: String,
    status: String,
    region: Option<String>,
}

#[derive(Deserialize)]
struct WithSnapshot {
    snapshot: Saved,
}

#[derive(Deserialize)]
struct Saved {
    id: String,
    status: String,
}

#[derive(Deserialize)]
struct Listed {
    name: String,
    tags: Option<Labels>,
}

#[derive(Deserialize)]
struct Listing {
    sandboxes: Vec<Listed>,
    pagination: Pagination,
}

#[derive(Deserialize)]
struct Pagination {
    next: Option<String>,
}

pub fn api(settings: &Settings) -> Result<Endpoint> {
    Ok(Endpoint::configured(settings, "VERCEL_API_URL", API_URL, Protocol::Http)?
        .bearer(&settings.secret("VERCEL_TOKEN")?)?
        .classify(refusal))
}

impl Vercel {
    fn new(settings: &Settings) -> Result<Self> {
        let mut placement = options::placement(&settings.options, &[])?;
        let vcpus = options::complete_at_usual_ratio(&mut placement.size)?;
        let api = api(settings)?;
        let (team, project) = (settings.required("VERCEL_TEAM_ID")?, settings.required("VERCEL_PROJECT_ID")?);
        Ok(Self { api, team, project, vcpus, placement })
    }

    fn request(&self, method: Method, path: &str) -> Request {
        self.api.request(method, path).query(&[("teamId", &self.team)])
    }

    fn on_sandbox(&self, method: Method, name: &str, action: &str) -> Request {
        self.request(method, &format!("/v2/sandboxes/{}{action}", segment(name)))
            .query(&[("projectId", &self.project)])
    }

    fn on_session(&self, sandbox: &Sandbox, action: &str) -> Result<Request> {
        let session = segment(&sandbox.state::<Session>()?.id);
        Ok(self.request(Method::POST, &format!("/v2/sandboxes/sessions/{session}{action}")))
    }

    fn on_snapshot(&self, method: Method, id: &str) -> Request {
        self.request(method, &format!("/v2/sandboxes/snapshots/{}", segment(id)))
    }

    /// Left to itself, this lookup starts a stopped sandbox.
    fn look_up(&self, name: &str, resume: bool) -> Request {
        self.on_sandbox(Method::GET, name, "").query(&[("resume", resume)])
    }

    async fn start(&self, source: Value, sandbox: &mut Sandbox) -> Result<()> {
        let mut body = definition(&sandbox.spec);
        body["projectId"] = self.project.as_str().into();
        body["ports"] = json!([]);
        body["resources"] = json!({"vcpus": self.vcpus});
        body["region"] = json!(self.placement.region);
        body["image"] = json!(self.placement.image.as_ref().filter(|_| source.is_null()));
        body["source"] = source;
        attach(self.request(Method::POST, "/v3/sandboxes").json(&common::without_nulls(body)), sandbox).await
    }

    async fn wait_until_stopped(&self, name: &str, mut session: Session) -> Result<()> {
        let mut pace = Pace::default();
        loop {
            match session.status.as_str() {
                "stopped" => return Ok(()),
                "failed" | "aborted" => {
                    return Err(Error::new(ErrorKind::Unavailable, "the session failed to stop"));
                }
                _ => pace.next().await,
            }
            session = self.look_up(name, false).fetch::<WithSession>().await?.session;
        }
    }
}

/// What a create and a fork both ask for.
fn definition(spec: &Spec) -> Value {
    json!({
        "name": spec.tag.as_str(),
        "tags": common::labels(&spec.tag),
        "timeout": spec.lifetime.as_secs() * 1000,
        // Left out, this is true, and every stop leaves a billed snapshot.
        "persistent": spec.persistent,
        "snapshotExpiration": spec.persistent.then_some(SNAPSHOT_EXPIRY_MS),
        "networkPolicy": match spec.egress {
            Egress::Default => Value::Null,
            Egress::Open => json!({"mode": "allow-all"}),
            Egress::Blocked => json!({"mode": "deny-all"}),
        },
    })
}

/// Sends a request that starts a session of the sandbox named after its tag.
async fn attach(request: Request, sandbox: &mut Sandbox) -> Result<()> {
    let WithSession { session } = request.fetch().await?;
    sandbox.id.set(sandbox.spec.tag.as_str())?;
    if matches!(session.status.as_str(), "failed" | "aborted") {
        return Err(Error::new(ErrorKind::Unavailable, "the session failed to start"));
    }
    sandbox.placement.region = session.region.clone().or(sandbox.placement.region.take());
    sandbox.set_state(session);
    Ok(())
}

fn archive(path: &str, content: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut header = tar::Header::new_ustar();
    header.set_size(content.len() as u64);
    header.set_mode(0o644);
    let mut builder = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    builder.append_data(&mut header, path.trim_start_matches('/'), content)?;
    builder.into_inner()?.finish()
}

fn refusal(rejection: &Rejection) -> Error {
    match (rejection.status, rejection.json["error"]["code"].as_str()) {
        (422, Some("sandbox_stopping" | "sandbox_snapshotting")) => rejection.error(ErrorKind::Conflict),
        // The session has stopped, but the sandbox is still there. The SDK would resume it and try again.
        (410, code) if code != Some("snapshot_not_found") => rejection.error(ErrorKind::Unavailable),
        _ => common::by_wording(rejection),
    }
}

#[async_trait]
impl Driver for Vercel {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            files: true,
            pause: Some(Keeps::Disk),
            snapshot: true,
            restore: true,
            fork: true,
            egress_block: true,
            ..Capabilities::default()
        }
    }

    fn is_named_by_tag(&self, kind: ResourceKind) -> bool {
        kind == ResourceKind::Sandbox
    }

    fn placement(&self) -> Placement {
        self.placement.clone()
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.api)
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.start(Value::Null, sandbox).await.map_err(common::missing_is_setup)
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let body = json!({"command": "sh", "args": ["-c", code], "env": {}, "sudo": false, "wait": true, "logs": true});
        let mut reply = self.on_session(sandbox, "/cmd")?.json(&body).send().await?;
        let (mut stdout, mut stderr) = (String::new(), String::new());
        while let Some(line) = reply.next_line().await? {
            if line.is_empty() {
                continue;
            }
            let line: Value = reply.parse(&line)?;
            if let Some(exit_code) = common::exit_code(&line["command"]["exitCode"]) {
                return Ok(Output { exit_code, stdout, stderr });
            }
            let data = &line["data"];
            match line["stream"].as_str() {
                Some("stdout") => stdout.push_str(data.as_str().unwrap_or_default()),
                Some("stderr") => stderr.push_str(data.as_str().unwrap_or_default()),
                Some("error") => {
                    return Err(reported(
                        &self.api,
                        ErrorKind::CutStream,
                        &format!("the stream failed: {data}"),
                    ));
                }
                _ => {}
            }
        }
        Err(common::no_exit_status())
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        let archive = archive(&scratch_path(name), content).map_err(|error| {
            Error::new(ErrorKind::Internal, format!("the file cannot be packed: {error}"))
        })?;
        self.on_session(sandbox, "/fs/write")?
            .header("x-cwd", "/")
            .body("application/gzip", archive)
            .done()
            .await
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        let request = self.on_session(sandbox, "/fs/read")?.json(&json!({"path": scratch_path(name)}));
        request.download().await
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        let WithSession { session } = self.on_session(sandbox, "/stop")?.fetch().await?;
        self.wait_until_stopped(&sandbox.id, session).await
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        attach(self.look_up(&sandbox.id, true), sandbox).await
    }

    async fn snapshot(&self, sandbox: &mut Sandbox, snapshot: &mut Snapshot) -> Result<()> {
        let request = self.on_session(sandbox, "/snapshot")?.json(&json!({"expiration": SNAPSHOT_EXPIRY_MS}));
        let saved = request.fetch::<WithSnapshot>().await?.snapshot;
        snapshot.id.set(saved.id)?;
        common::snapshot_is_ready(&saved.status).map(drop)
    }

    async fn restore(&self, snapshot: &Snapshot, sandbox: &mut Sandbox) -> Result<()> {
        self.start(json!({"type": "snapshot", "snapshotId": snapshot.id}), sandbox).await
    }

    /// A fork starts from its parent's last snapshot, so a copy of a running sandbox takes a stop as well.
    async fn fork(&self, parent: &mut Sandbox, child: &mut Sandbox) -> Result<()> {
        self.pause(parent).await?;
        let body = common::without_nulls(definition(&child.spec));
        let request = self.on_sandbox(Method::POST, &parent.id, "/fork").json(&body);
        let (forked, resumed) = tokio::join!(attach(request, child), self.resume(parent));
        forked.and(resumed)
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        let request = match resource.kind {
            ResourceKind::Sandbox => {
                self.on_sandbox(Method::DELETE, &resource.id, "").query(&[("deleteOrphanSnapshots", true)])
            }
            ResourceKind::Snapshot => self.on_snapshot(Method::DELETE, &resource.id),
        };
        request.done().await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        Ok(match resource.kind {
            ResourceKind::Sandbox => if_found(self.look_up(&resource.id, false).done().await)?.is_some(),
            ResourceKind::Snapshot => {
                let saved =
                    if_found(self.on_snapshot(Method::GET, &resource.id).fetch::<WithSnapshot>().await)?;
                saved.is_some_and(|saved| saved.snapshot.status != "deleted")
            }
        })
    }

    /// A snapshot has no name or tags to prove whose it is, so it is not listed. It goes with its sandbox.
    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let label = &only.map(|installation| format!("{}:{installation}", Installation::LABEL));
        let fetch = |cursor: Option<String>| async move {
            let query =
                [("project", Some(&self.project)), ("tags", label.as_ref()), ("cursor", cursor.as_ref())];
            let listing: Listing = self.request(Method::GET, "/v2/sandboxes").query(&query).fetch().await?;
            Ok((listing.sandboxes, listing.pagination.next.into()))
        };
        all_pages(fetch, found, |Listed { name, tags }| {
            Some(Resource::sandbox(name, common::labelled_tag(tags.as_ref())?))
        })
        .await
    }
}
