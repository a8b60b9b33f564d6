//! Blaxel: sandboxes addressed by name, which go to standby by themselves and wake on a request.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_trait::async_trait;
use secrecy::SecretString;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::common::{self, Labels, if_found, reported, scratch_path};
use crate::options;
use crate::paging::{Next, Page, all_pages};
use crate::polling::Pace;
use crate::transport::{Endpoint, Protocol, Rejection, segment};
use crate::{Capabilities, Driver, DriverInfo, Error, ErrorKind, Installation, Keeps, Output, Placement};
use crate::{Resource, ResourceKind, Result, Sandbox, Settings, Snapshot, Spec, Tag, Variable};

const API_URL: &str = "https://api.blaxel.ai/v0";

pub const INFO: DriverInfo = DriverInfo {
    target: "blaxel",
    offering: "blaxel",
    runtime: None,
    variables: &[
        Variable::required("BL_API_KEY"),
        Variable::required("BL_WORKSPACE").account(),
        Variable::optional("BL_REGION"),
        Variable::optional("BL_API_URL").address(&[API_URL]),
    ],
    paid: true,
    jobs: crate::JobSupport::Sized,
    verified: common::CHECKED_AGAINST_SDK,
    build: |settings| Ok(Arc::new(Blaxel::new(settings)?)),
};

const API_VERSION: &str = "2026-04-28";
/// The workspace's flag for Mark 3.1, the only generation that has forks and snapshots.
const MARK_31: &str = "generation_mk31";
const SHORTEST_LIFETIME_MINUTES: u64 = 5;
/// A sandbox's own API takes the account's key, so it must be under one of these or on the API's host.
const VENDOR_DOMAINS: [&str; 3] = [".bl.run", ".blaxel.ai", ".blaxel.dev"];

struct Blaxel {
    api: Endpoint,
    account: Account,
    placement: Placement,
    /// Empty until the workspace's features have been read.
    on_mark_31: OnceLock<bool>,
}

struct Account {
    key: SecretString,
    workspace: String,
}

impl Account {
    fn sign(&self, endpoint: Endpoint) -> Result<Endpoint> {
        let endpoint = endpoint.secret_header("x-blaxel-authorization", "Bearer ", &self.key)?;
        endpoint.header("x-blaxel-workspace", &self.workspace)?.header("blaxel-version", API_VERSION)
    }
}

#[derive(Deserialize)]
struct Record {
    metadata: Metadata,
    #[serde(default)]
    spec: serde_json::Value,
    status: Option<String>,
    state: Option<String>,
}

#[derive(Deserialize)]
struct Metadata {
    name: String,
    url: Option<String>,
    labels: Option<Labels>,
}

impl Record {
    fn is_gone(&self) -> bool {
        self.status.as_deref() == Some("TERMINATED")
    }

    fn check_alive(&self) -> Result<()> {
        match self.status.as_deref() {
            Some(status @ ("FAILED" | "DELETING" | "TERMINATED")) => {
                Err(Error::new(ErrorKind::Unavailable, format!("the sandbox's status is {status}")))
            }
            _ => Ok(()),
        }
    }
}

#[derive(Deserialize)]
struct Saved {
    id: String,
    name: String,
    status: String,
}

#[derive(Deserialize)]
struct Listing<T> {
    data: Option<Vec<T>>,
    meta: Paging,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Paging {
    has_more: Option<bool>,
    next_cursor: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Process {
    status: String,
    exit_code: Option<i32>,
    stdout: Option<String>,
    stderr: Option<String>,
}

#[derive(Deserialize)]
struct File {
    content: String,
}

impl Blaxel {
    fn new(settings: &Settings) -> Result<Self> {
        let mut placement = options::placement(&settings.options, &[])?;
        options::complete_at_usual_ratio(&mut placement.size)?;
        placement.image.get_or_insert_with(|| "blaxel/base-image:latest".into());
        placement.region = placement.region.or(settings.optional("BL_REGION")?);
        let account =
            Account { key: settings.secret("BL_API_KEY")?, workspace: settings.required("BL_WORKSPACE")? };
        let api = account
            .sign(Endpoint::configured(settings, "BL_API_URL", API_URL, Protocol::Http)?)?
            .classify(refusal);
        Ok(Self { api, account, placement, on_mark_31: OnceLock::new() })
    }

    fn may_copy(&self) -> bool {
        self.on_mark_31.get() != Some(&false)
    }

    /// A copy that fails must not count against Blaxel when the workspace may never have had copies.
    fn check_features_known(&self) -> Result<()> {
        let unknown = || {
            Error::setup(
                "GET /features failed, so it is unknown whether this workspace has forks and snapshots",
            )
        };
        self.on_mark_31.get().map(drop).ok_or_else(unknown)
    }

    /// Waits, if it has to, until the sandbox has an address.
    async fn attach(&self, mut record: Record, sandbox: &mut Sandbox) -> Result<()> {
        let mut pace = Pace::default();
        let own = loop {
            record.check_alive()?;
            if let Some(url) = record.metadata.url.as_deref().filter(|url| !url.is_empty()) {
                break self.api.at(url)?;
            }
            pace.next().await;
            record = self.api.get(&path(&sandbox.id)).fetch().await?;
        };
        let host = own.url().host_str().unwrap_or_default();
        if Some(host) != self.api.url().host_str()
            && !VENDOR_DOMAINS.iter().any(|domain| host.ends_with(domain))
        {
            let message =
                format!("the sandbox is at {host}, which is not Blaxel's, so it does not get the key");
            return Err(reported(&self.api, ErrorKind::BadReply, &message));
        }
        if let Some(region) = record.spec["region"].as_str() {
            sandbox.placement.region = Some(region.into());
        }
        sandbox.set_state(self.account.sign(own)?);
        Ok(())
    }

    /// Forks a sandbox or a snapshot. The request takes no labels, so the tag is the name.
    async fn copy(&self, source: &str, child: &mut Sandbox) -> Result<()> {
        self.check_features_known()?;
        let name = child.spec.tag.to_string();
        let expiry = json!({"type": "ttl-max-age", "value": ttl(&child.spec), "action": "delete"});
        let body = json!({"targetName": name, "targetType": "sandbox", "lifecycle": {"expirationPolicies": [expiry]}});
        self.api.post(&format!("{source}/fork")).json(&body).done().await?;
        child.id.set(name)?;
        let mut pace = Pace::default();
        loop {
            pace.next().await;
            if let Some(record) = if_found(self.api.get(&path(&child.id)).fetch().await)? {
                return self.attach(record, child).await;
            }
        }
    }

    async fn page<T: DeserializeOwned>(
        &self,
        path: &str,
        part: Option<&str>,
        cursor: Option<String>,
    ) -> Result<Page<T>> {
        let query = [("q", part), ("limit", Some("100")), ("cursor", cursor.as_deref())];
        let Listing { data, meta } = self.api.get(path).query(&query).fetch().await?;
        let next = match meta.has_more {
            Some(true) => Next::promised(meta.next_cursor),
            Some(false) => Next::End,
            None => meta.next_cursor.into(),
        };
        Ok((data.unwrap_or_default(), next))
    }
}

fn ttl(spec: &Spec) -> String {
    format!("{}m", spec.lifetime.as_secs().div_ceil(60).max(SHORTEST_LIFETIME_MINUTES))
}

fn path(name: &str) -> String {
    format!("/sandboxes/{}", segment(name))
}

fn snapshot_path(id: &str) -> String {
    format!("/snapshots/{}", segment(id))
}

fn file_path(name: &str) -> String {
    format!("/filesystem/{}", segment(&scratch_path(name)))
}

fn refusal(rejection: &Rejection) -> Error {
    match rejection.json["code"].as_str().or(rejection.json["error"]["code"].as_str()) {
        Some("QUOTA_EXCEEDED" | "USAGE_LIMIT_EXCEEDED") => rejection.error(ErrorKind::Quota),
        // A 404 that means "ask again".
        Some("WORKLOAD_UNAVAILABLE") => rejection.error(ErrorKind::NotReady),
        _ => common::by_wording(rejection),
    }
}

#[async_trait]
impl Driver for Blaxel {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            files: true,
            pause: Some(Keeps::Memory),
            pause_is_automatic: true,
            snapshot: self.may_copy(),
            restore: self.may_copy(),
            fork: self.may_copy(),
            ..Capabilities::default()
        }
    }

    fn placement(&self) -> Placement {
        self.placement.clone()
    }

    /// Starts and sweeps need no features, so they go ahead if these cannot be read.
    async fn prepare(&self) -> Result<()> {
        if self.on_mark_31.get().is_none()
            && let Ok(reply) = self.api.get("/features").fetch::<serde_json::Value>().await
        {
            self.on_mark_31.get_or_init(|| reply["features"][MARK_31] == true);
        }
        Ok(())
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.api)
    }

    /// Sends no name, because only unnamed sandboxes come from the warm pool.
    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        let body = common::without_nulls(json!({
            "metadata": {"labels": common::labels(&sandbox.spec.tag)},
            "spec": {
                "region": self.placement.region,
                "runtime": {
                    "image": self.placement.image,
                    "memory": self.placement.size.memory_mib,
                    "generation": "mk3",
                    "ttl": ttl(&sandbox.spec),
                },
            },
        }));
        let record: Record =
            self.api.post("/sandboxes").json(&body).fetch().await.map_err(common::missing_is_setup)?;
        sandbox.id.set(record.metadata.name.clone())?;
        self.attach(record, sandbox).await
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let request = sandbox.state::<Endpoint>()?.post("/process");
        let process: Process =
            request.json(&json!({"command": code, "waitForCompletion": true})).fetch().await?;
        // A process that is still running, or was killed, has an exit code of 0 all the same.
        let exit_code = match (process.status.as_str(), process.exit_code) {
            ("completed", Some(code)) => code,
            ("failed", Some(code)) if code != 0 => code,
            _ => return Err(common::no_exit_status()),
        };
        Ok(Output {
            exit_code,
            stdout: process.stdout.unwrap_or_default(),
            stderr: process.stderr.unwrap_or_default(),
        })
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        let body = json!({"content": String::from_utf8_lossy(content)});
        sandbox.state::<Endpoint>()?.put(&file_path(name)).json(&body).done().await
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        Ok(sandbox.state::<Endpoint>()?.get(&file_path(name)).fetch::<File>().await?.content.into())
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        // Even an idle connection keeps a sandbox awake.
        self.api.close_connections()?;
        let mut pace = Pace::every(Duration::from_millis(500));
        loop {
            pace.next().await;
            let record: Record = self.api.get(&path(&sandbox.id)).fetch().await?;
            record.check_alive()?;
            if record.state.as_deref() == Some("STANDBY") {
                return Ok(());
            }
        }
    }

    /// The next exec wakes it.
    async fn resume(&self, _sandbox: &mut Sandbox) -> Result<()> {
        Ok(())
    }

    /// The endpoint under the sandbox would make up a name of its own.
    async fn snapshot(&self, sandbox: &mut Sandbox, snapshot: &mut Snapshot) -> Result<()> {
        self.check_features_known()?;
        let body = json!({"name": snapshot.tag.as_str(), "source": {"name": sandbox.id}});
        let mut saved: Saved = self.api.post("/snapshots").json(&body).fetch().await?;
        snapshot.id.set(saved.id)?;
        let mut pace = Pace::default();
        while !common::snapshot_is_ready(&saved.status)? {
            pace.next().await;
            saved = self.api.get(&snapshot_path(&snapshot.id)).fetch().await?;
        }
        Ok(())
    }

    async fn restore(&self, snapshot: &Snapshot, sandbox: &mut Sandbox) -> Result<()> {
        self.copy(&snapshot_path(&snapshot.id), sandbox).await
    }

    async fn fork(&self, parent: &mut Sandbox, child: &mut Sandbox) -> Result<()> {
        self.copy(&path(&parent.id), child).await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        match resource.kind {
            ResourceKind::Sandbox => self.api.delete(&path(&resource.id)).done().await,
            ResourceKind::Snapshot => self.api.delete(&snapshot_path(&resource.id)).done().await,
        }
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        Ok(match resource.kind {
            ResourceKind::Sandbox => if_found(self.api.get(&path(&resource.id)).fetch::<Record>().await)?
                .is_some_and(|one| !one.is_gone()),
            ResourceKind::Snapshot => {
                if_found(self.api.get(&snapshot_path(&resource.id)).done().await)?.is_some()
            }
        })
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        // `q` matches any part of a name or a label.
        let fetch = |cursor| self.page("/sandboxes", only.map(Installation::as_str), cursor);
        all_pages(fetch, found, |record: Record| {
            let Metadata { name, labels, .. } = &record.metadata;
            let tag = Tag::parse(name).or(common::labelled_tag(labels.as_ref()))?;
            (!record.is_gone()).then(|| Resource::sandbox(name, tag))
        })
        .await
    }

    async fn list_snapshots(&self, _only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        if !self.may_copy() {
            return Ok(());
        }
        let fetch = |cursor| self.page("/snapshots", None, cursor);
        all_pages(fetch, found, |saved: Saved| Some(Resource::snapshot(saved.id, Tag::parse(&saved.name)?)))
            .await
    }
}
