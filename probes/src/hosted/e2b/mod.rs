//! E2B's API, which Novita and CubeSandbox speak too: a REST control plane, and a daemon in each sandbox.

mod daemon;
mod targets;

use async_trait::async_trait;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::daemon::{Daemon, PORT, lacks_default_user};
pub use self::targets::{CUBESANDBOX, E2B, NOVITA, api};
use crate::common::{self, Labels, if_found, reported};
use crate::paging::{Page, all_pages};
use crate::polling::Pace;
use crate::transport::{Endpoint, Request, segment};
use crate::{Capabilities, Driver, Egress, Error, ErrorKind, Installation, Keeps, Output};
use crate::{Placement, Resource, ResourceKind, Result, Sandbox, Size, Snapshot, Tag, Unasked};

/// Under these domains one host serves every sandbox. Elsewhere each sandbox has its own.
const E2B_DOMAINS: [&str; 3] = ["e2b.app", "e2b.dev", "e2b.pro"];
const BASE_TEMPLATE: &str = "base";
/// On the plans that have a list price.
const LARGEST_TEMPLATE: Size = Size { vcpu: Some(8.0), memory_mib: Some(8192) };
/// A paused sandbox is outside its lifetime. This is the shortest retention that E2B takes.
const PAUSED_RETENTION_SECONDS: u64 = 3600;
const PAGE_SIZE: &str = "100";
/// CubeSandbox's list has one page, and its `limit` counts the cluster's nodes, not sandboxes.
const MOST_CUBE_NODES: &str = "10000";

/// Whose server it is. The other two follow an earlier version of E2B's API.
#[derive(Clone, Copy)]
enum Dialect {
    E2b { cpu_count: Option<u64> },
    Novita,
    Cube,
}

struct E2b {
    dialect: Dialect,
    api: Endpoint,
    /// The sandboxes' domain, where a reply names none.
    domain: Option<String>,
    /// One address for every sandbox's daemon.
    shared_daemon: Option<Endpoint>,
    placement: Placement,
}

#[derive(Deserialize)]
struct Access {
    #[serde(rename = "sandboxID")]
    id: String,
    #[serde(rename = "envdAccessToken")]
    token: Option<String>,
    domain: Option<String>,
    #[serde(rename = "envdVersion")]
    daemon_version: Option<String>,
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
struct Inspected {
    state: String,
}

#[derive(Deserialize)]
struct Given {
    #[serde(rename = "cpuCount")]
    vcpu: Option<f64>,
    #[serde(rename = "memoryMB")]
    memory_mib: Option<u64>,
}

#[derive(Deserialize)]
struct Saved {
    /// `TEAM/NAME:default`, for a snapshot that was given a name.
    #[serde(rename = "snapshotID")]
    id: String,
}

impl E2b {
    fn is_e2b(&self) -> bool {
        matches!(self.dialect, Dialect::E2b { .. })
    }

    async fn start(&self, template: Option<&str>, sandbox: &mut Sandbox) -> Result<()> {
        let spec = &sandbox.spec;
        let mut body = json!({
            "templateID": template,
            "timeout": spec.lifetime.as_secs(),
            "metadata": common::labels(&spec.tag),
            "allow_internet_access": (spec.egress != Egress::Default).then_some(spec.egress == Egress::Open),
        });
        let request = match self.dialect {
            Dialect::E2b { cpu_count } => {
                body["autoPause"] = false.into();
                body["pausedRetentionSeconds"] = json!(spec.persistent.then_some(PAUSED_RETENTION_SECONDS));
                body["cpuCount"] = json!(cpu_count);
                body["memoryMB"] = json!(self.placement.size.memory_mib);
                self.api.post("/v2/sandboxes").header("idempotency-key", spec.tag.as_str())
            }
            Dialect::Novita => {
                body["autoPause"] = false.into();
                // Otherwise the daemon answers anyone who knows the id.
                body["secure"] = true.into();
                self.api.post("/sandboxes")
            }
            Dialect::Cube => self.api.post("/sandboxes"),
        };
        self.attach(request.json(&common::without_nulls(body)).fetch().await?, sandbox)
    }

    fn attach(&self, access: Access, sandbox: &mut Sandbox) -> Result<()> {
        sandbox.id.set(access.id)?;
        let domain = access.domain.as_deref().filter(|domain| !domain.is_empty()).or(self.domain.as_deref());
        let domain = domain.ok_or_else(|| Error::new(ErrorKind::BadReply, "the reply names no domain"))?;
        let mut endpoint = self.daemon_endpoint(&sandbox.id, domain)?;
        if let Some(token) = access.token {
            endpoint = endpoint.secret_header("x-access-token", "", &token.into())?;
        }
        // As each vendor's SDK chooses.
        let user = match self.dialect {
            Dialect::Cube => Some("root"),
            _ => access.daemon_version.as_deref().is_some_and(lacks_default_user).then_some("user"),
        };
        sandbox.set_state(Daemon { endpoint, user });
        Ok(())
    }

    fn daemon_endpoint(&self, id: &str, domain: &str) -> Result<Endpoint> {
        let host = format!("{PORT}-{id}.{domain}");
        let endpoint = match (&self.shared_daemon, self.dialect) {
            (Some(shared), _) => shared.clone(),
            (None, Dialect::E2b { .. }) if E2B_DOMAINS.contains(&domain) => {
                self.api.at(&format!("https://sandbox.{domain}"))?
            }
            (None, Dialect::Cube) => self.api.at(&format!("{}://{host}", self.api.url().scheme()))?,
            (None, _) => self.api.at(&format!("https://{host}"))?,
        };
        match self.dialect {
            Dialect::E2b { .. } => endpoint.header("e2b-sandbox-id", id)?.header("e2b-sandbox-port", PORT),
            Dialect::Novita => endpoint.header("novita-sandbox-id", id)?.header("novita-sandbox-port", PORT),
            // Its proxy tells sandboxes apart by their host alone.
            Dialect::Cube if self.shared_daemon.is_some() => endpoint.header("host", &host),
            Dialect::Cube => Ok(endpoint),
        }
    }

    async fn wait_until_paused(&self, id: &str) -> Result<()> {
        let mut pace = Pace::default();
        loop {
            pace.next().await;
            if self.api.get(&path(id, "")).fetch::<Inspected>().await?.state == "paused" {
                return Ok(());
            }
        }
    }

    /// Compatible servers lack this list, and their "not found" is no word on any snapshot.
    async fn snapshots<T>(&self, kept: &mut Vec<T>, keep: impl Fn(Saved) -> Option<T>) -> Result<()> {
        let listed =
            all_pages(|cursor| page(self.api.get("/snapshots"), PAGE_SIZE, cursor), kept, keep).await;
        // A server that lacks the route need not say so in the API's form.
        listed.map_err(|error| match error.kind {
            ErrorKind::NotFound => Error::unsupported("list of snapshots"),
            _ => error,
        })
    }
}

async fn page<T: DeserializeOwned>(request: Request, limit: &str, cursor: Option<String>) -> Result<Page<T>> {
    let reply = request.query(&[("limit", Some(limit)), ("nextToken", cursor.as_deref())]).send().await?;
    let next = reply.header("x-next-token").map(String::from);
    Ok((reply.json().await?, next.into()))
}

fn path(id: &str, action: &str) -> String {
    format!("/sandboxes/{}{action}", segment(id))
}

#[async_trait]
impl Driver for E2b {
    fn capabilities(&self) -> Capabilities {
        // Novita's SDK gives no name to a snapshot, nor to the one behind a clone, so neither could be tagged.
        // Some versions of CubeSandbox make up a snapshot's id, and list none.
        let copies = self.is_e2b();
        Capabilities {
            // Some versions of CubeSandbox take `timeout` for the create's deadline, and never end a sandbox.
            lifetime: !matches!(self.dialect, Dialect::Cube),
            files: true,
            pause: Some(Keeps::Memory),
            snapshot: copies,
            restore: copies,
            fork: copies,
            egress_block: true,
            ..Capabilities::default()
        }
    }

    fn placement(&self) -> Placement {
        self.placement.clone()
    }

    fn unasked(&self) -> Unasked {
        let is_own_template = self.is_e2b() && self.placement.image.as_deref() != Some(BASE_TEMPLATE);
        Unasked {
            size: if is_own_template { LARGEST_TEMPLATE } else { Size::default() },
            ..Unasked::default()
        }
    }

    /// E2B's template may have overruled the request.
    async fn size_given(&self, sandbox: &mut Sandbox) -> Result<Size> {
        if !self.is_e2b() {
            return Ok(sandbox.placement.size);
        }
        let Given { vcpu, memory_mib } = self.api.get(&path(&sandbox.id, "")).fetch().await?;
        Ok(Size { vcpu: vcpu.filter(|vcpu| *vcpu > 0.0), memory_mib: memory_mib.filter(|mib| *mib > 0) })
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.api)
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.start(self.placement.image.as_deref(), sandbox).await.map_err(common::missing_is_setup)
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        sandbox.state::<Daemon>()?.exec(code).await
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        sandbox.state::<Daemon>()?.write_file(name, content).await
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        sandbox.state::<Daemon>()?.read_file(name).await
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        let request = self.api.post(&path(&sandbox.id, "/pause"));
        match self.dialect {
            Dialect::E2b { .. } => request.json(&json!({})).done().await,
            Dialect::Novita => request.done().await,
            Dialect::Cube => {
                request.done().await?;
                self.wait_until_paused(&sandbox.id).await
            }
        }
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        let body = json!({"timeout": common::rest_of_lifetime(&sandbox.spec).as_secs()});
        let version = if self.is_e2b() { "/v2" } else { "" };
        let request = self.api.post(&format!("{version}{}", path(&sandbox.id, "/connect"))).json(&body);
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
            ResourceKind::Sandbox => if_found(self.api.get(&path(&resource.id, "")).done().await)?.is_some(),
            ResourceKind::Snapshot => {
                let mut ids = Vec::new();
                let listed = self.snapshots(&mut ids, |saved| Some(saved.id)).await;
                ids.contains(&resource.id) || listed.map(|()| false)?
            }
        })
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let label = only.map(|installation| format!("{}={installation}", Installation::LABEL));
        let (state, limit) = match self.dialect {
            // Its filter takes one state, and without one it lists all.
            Dialect::Cube => (None, MOST_CUBE_NODES),
            _ => (Some("running,paused"), PAGE_SIZE),
        };
        let filter = [("metadata", label.as_deref()), ("state", state)];
        let fetch = |cursor| page(self.api.get("/v2/sandboxes").query(&filter), limit, cursor);
        all_pages(fetch, found, |Listed { id, metadata }| {
            Some(Resource::sandbox(id, common::labelled_tag(metadata.as_ref())?))
        })
        .await
    }

    async fn list_snapshots(&self, _only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        if !self.capabilities().snapshot {
            return Ok(());
        }
        self.snapshots(found, |Saved { id }| {
            let tag = id.split(['/', ':']).find_map(Tag::parse)?;
            Some(Resource::snapshot(id, tag))
        })
        .await
    }
}
