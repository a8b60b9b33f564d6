//! Daytona's v2 API: a REST control plane with long polls, and a toolbox in each sandbox.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::common::{self, if_found, reported, scratch_path};
use crate::options;
use crate::paging::all_pages;
use crate::polling::Pace;
use crate::transport::{Endpoint, Protocol, Rejection, Request, segment};
use crate::{Capabilities, Driver, DriverInfo, Egress, Error, ErrorKind, Installation, Keeps, Output};
use crate::{
    Placement, Resource, ResourceKind, Result, Sandbox, Settings, Snapshot, Spec, Tag, Unasked, Variable,
};

const API_URL: &str = "https://api.daytona.com";

pub const INFO: DriverInfo = DriverInfo {
    target: "daytona",
    offering: "daytona-v2",
    runtime: None,
    variables: &[
        Variable::required("DAYTONA_API_KEY"),
        Variable::optional("DAYTONA_V2_API_URL").address(&[API_URL]),
    ],
    paid: true,
    jobs: crate::JobSupport::Sized,
    verified: common::CHECKED_AGAINST_SDK,
    build: |settings| Ok(Arc::new(Daytona::new(settings)?)),
};

const VCPUS_PER_CORE: f64 = 2.0;
const HOLD_MS: &str = "30000";
/// By default a create that nobody waits for may still boot an hour later.
const CREATE_TIMEOUT_SECONDS: u64 = 120;

struct Daytona {
    api: Endpoint,
    /// The same, with the header that takes a create or a restore to its region.
    regional: Endpoint,
    placement: Placement,
}

#[derive(Deserialize)]
struct Accepted {
    id: String,
    status: String,
    toolbox_proxy_url: String,
    access_token: Option<String>,
}

/// A sandbox or a snapshot.
#[derive(Deserialize)]
struct Record {
    id: String,
    #[serde(default)]
    name: String,
    status: String,
}

#[derive(Deserialize)]
struct Records {
    #[serde(alias = "snapshots")]
    sandboxes: Vec<Record>,
    next_cursor: Option<String>,
}

#[derive(Deserialize)]
struct Token {
    access_token: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Process {
    #[serde(default)]
    id: String,
    /// Why it ended. Absent while it runs.
    reason: Option<String>,
    exit_code: Option<i32>,
    logs: Option<Logs>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Logs {
    eof: bool,
    next_cursor: String,
    frames: Vec<LogFrame>,
}

#[derive(Deserialize)]
struct LogFrame {
    channel: String,
    data: String,
}

impl Daytona {
    fn new(settings: &Settings) -> Result<Self> {
        let mut placement = options::placement(&settings.options, &[])?;
        let (vcpu, _) = options::complete(&mut placement.size);
        options::whole(vcpu)?;
        // To the SDK these are ways to say "the default region".
        placement.region.take_if(|region| matches!(&*region.trim().to_lowercase(), "" | "local"));
        let api = Endpoint::configured(settings, "DAYTONA_V2_API_URL", API_URL, Protocol::Http)?
            .bearer(&settings.secret("DAYTONA_API_KEY")?)?;
        let api = api.classify(refusal);
        let regional = match &placement.region {
            Some(region) => api.clone().header("x-daytona-region", region)?,
            None => api.clone(),
        };
        Ok(Self { api, regional, placement })
    }

    /// What a create and a restore both ask for.
    fn definition(&self, spec: &Spec) -> Value {
        json!({
            "name": spec.tag.as_str(),
            "labels": common::labels(&spec.tag),
            "lifecycle_policy": {"timeout_seconds": spec.lifetime.as_secs(), "on_timeout": "delete"},
            "region_id": self.placement.region,
            "create_timeout_seconds": CREATE_TIMEOUT_SECONDS,
            "wait_seconds": 60,
        })
    }

    async fn attach(&self, accepted: Accepted, sandbox: &mut Sandbox) -> Result<()> {
        if accepted.status != "running" {
            self.wait_for(sandbox, "running").await?;
        }
        let token = match accepted.access_token {
            Some(token) => token,
            None => self.new_token(sandbox).await?,
        };
        let (base, id) = (accepted.toolbox_proxy_url, segment(&sandbox.id));
        let url = match base.contains("{sandbox_id}") {
            true => base.replace("{sandbox_id}", &id),
            false => format!("{}/{id}", base.trim_end_matches('/')),
        };
        sandbox.set_state(self.api.at(&url)?.bearer(&token.into())?);
        Ok(())
    }

    async fn new_token(&self, sandbox: &Sandbox) -> Result<String> {
        let request = self.api.post(&path(&sandbox.id, "/access-token")).json(&json!({}));
        Ok(request.fetch::<Token>().await?.access_token)
    }

    async fn wait_for(&self, sandbox: &Sandbox, wanted: &str) -> Result<()> {
        let mut pace = Pace::default();
        loop {
            pace.next().await;
            let query = [("ids", sandbox.id.as_str()), ("wait", wanted), ("timeout_ms", HOLD_MS)];
            let records: Records = self.api.get("/sandboxes/batch-wait").query(&query).fetch().await?;
            let Some(record) = records.sandboxes.into_iter().find(|record| record.id == sandbox.id.as_str())
            else {
                continue;
            };
            match record.status.as_str() {
                status if status == wanted => return Ok(()),
                status @ ("failed" | "lost" | "deleting" | "deleted") => {
                    let message = format!("the sandbox is {status} and will never be {wanted}");
                    return Err(Error::new(ErrorKind::Unavailable, message));
                }
                _ => {}
            }
        }
    }

    /// By name, because a fork takes a name and no labels.
    async fn every(
        &self,
        kind: ResourceKind,
        path: &str,
        name_prefix: Option<&str>,
        found: &mut Vec<Resource>,
    ) -> Result<()> {
        let fetch = |cursor: Option<String>| async move {
            let query = [("name_prefix", name_prefix), ("limit", Some("100")), ("cursor", cursor.as_deref())];
            let records: Records = self.api.get(path).query(&query).fetch().await?;
            Ok((records.sandboxes, records.next_cursor.into()))
        };
        all_pages(fetch, found, |Record { id, name, status }| {
            Some(Resource { kind, id, tag: Tag::parse(&name)? }).filter(|_| status != "deleted")
        })
        .await
    }
}

/// Sends a request that makes a sandbox.
async fn submit(request: Request, body: Value, sandbox: &mut Sandbox) -> Result<Accepted> {
    let request = request.header("idempotency-key", sandbox.spec.tag.as_str());
    let accepted: Accepted = request.json(&common::without_nulls(body)).fetch().await?;
    sandbox.id.set(accepted.id.clone())?;
    Ok(accepted)
}

fn path(id: &str, action: &str) -> String {
    format!("/sandboxes/{}{action}", segment(id))
}

fn resource_path(resource: &Resource) -> String {
    match resource.kind {
        ResourceKind::Sandbox => path(&resource.id, ""),
        ResourceKind::Snapshot => format!("/snapshots/{}", segment(&resource.id)),
    }
}

fn refusal(rejection: &Rejection) -> Error {
    let error = match rejection.json["code"].as_str().unwrap_or_default() {
        "LIMIT_EXCEEDED" | "PROJECT_BUDGET_EXCEEDED" => rejection.error(ErrorKind::Quota),
        "INSUFFICIENT_BALANCE" | "PAYMENT_REQUIRED" | "PAYMENT_METHOD_REQUIRED" => {
            rejection.error(ErrorKind::NoCredit)
        }
        // `OVERLOADED` comes as a 429, but is no limit of the account's.
        "PLACEMENT_UNAVAILABLE" | "OVERLOADED" => rejection.error(ErrorKind::NoCapacity),
        "SANDBOX_NOT_RUNNING" | "SANDBOX_WAKING" => rejection.error(ErrorKind::NotReady),
        "SANDBOX_TRANSITION_IN_PROGRESS" | "DELETE_LOCK_TIMEOUT" => rejection.error(ErrorKind::Conflict),
        "DEFAULT_IMAGE_NOT_CONFIGURED" | "REGION_NOT_FOUND" | "UNKNOWN_REGION" => {
            rejection.error(ErrorKind::Setup)
        }
        // Most of these come as a 409.
        code if code.starts_with("IMAGE_") => rejection.error(ErrorKind::Setup),
        "NOT_SUPPORTED_FOR_CLASS" => rejection.error(ErrorKind::Unsupported),
        "WORKLOAD_PLANE_ELSEWHERE" | "MANAGEMENT_PLANE_ELSEWHERE" => {
            Error::setup(format!("check DAYTONA_V2_API_URL and the region: {}", rejection.usual().message))
        }
        _ if rejection.status == 400 && rejection.says("state change in progress") => {
            rejection.error(ErrorKind::Conflict)
        }
        _ => rejection.usual(),
    };
    let in_body = rejection.json["retry_after_seconds"]
        .as_f64()
        .and_then(|wait| Duration::try_from_secs_f64(wait).ok());
    let retry_after = in_body.or(error.retry_after).or_else(|| wait_of_limit(rejection));
    error.with_retry_after(retry_after)
}

/// Daytona ends the name of its `Retry-After` header with that of the limit that was met. `ms` is a unit, not a limit.
pub(super) fn wait_of_limit(rejection: &Rejection) -> Option<Duration> {
    let is_of_a_limit = |name: &&str| name.strip_prefix("retry-after-").is_some_and(|limit| limit != "ms");
    rejection.wait_in(rejection.header_names().find(is_of_a_limit)?)
}

#[async_trait]
impl Driver for Daytona {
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

    /// Daytona does not say which generation of CPU a sandbox gets when it names none.
    fn unasked(&self) -> Unasked {
        Unasked { runtimes: &["linux-zen4", "linux-zen5"], ..Unasked::default() }
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.api)
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        let (spec, size) = (&sandbox.spec, self.placement.size);
        let mut body = self.definition(spec);
        body["image"] = json!(self.placement.image);
        body["persistent"] = spec.persistent.into();
        // Without a maximum a sandbox boots with 16 cores, whatever it reserves.
        for key in ["cpu", "cores_max"] {
            body[key] = json!(size.vcpu.map(|vcpu| vcpu / VCPUS_PER_CORE));
        }
        for key in ["memory_mib", "memory_max_mib"] {
            body[key] = json!(size.memory_mib);
        }
        if spec.egress != Egress::Default {
            body["network_policy"] = json!({"block_all": spec.egress == Egress::Blocked});
        }
        let accepted = submit(self.regional.post("/sandboxes"), body, sandbox)
            .await
            .map_err(common::missing_is_setup)?;
        self.attach(accepted, sandbox).await
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let toolbox = sandbox.state::<Endpoint>()?;
        let body =
            json!({"kind": "exec", "shellCommand": code, "stdin": "closed", "keepLogs": "on_exit_ttl"});
        let request = toolbox.post("/processes").query(&[("waitMs", HOLD_MS), ("logs", "text")]);
        let mut process: Process = request.json(&body).fetch().await?;
        let (own, mut logs) = (format!("/processes/{}", segment(&process.id)), process.logs.take());

        let mut pace = Pace::default();
        while process.reason.is_none() {
            pace.next().await;
            process = toolbox.get(&format!("{own}/wait")).query(&[("timeoutMs", HOLD_MS)]).fetch().await?;
        }
        let (Some("exited" | "signaled"), Some(exit_code)) = (process.reason.as_deref(), process.exit_code)
        else {
            let reason = process.reason.unwrap_or_default();
            return Err(reported(
                toolbox,
                ErrorKind::CutStream,
                &format!("the command has no exit status: {reason}"),
            ));
        };

        let mut output = Output { exit_code, stdout: String::new(), stderr: String::new() };
        let mut cursor = None;
        loop {
            let page = match logs.take() {
                Some(page) => page,
                None => {
                    let query = [("encoding", Some("text")), ("cursor", cursor.as_deref())];
                    toolbox.get(&format!("{own}/logs")).query(&query).fetch().await?
                }
            };
            for LogFrame { channel, data } in &page.frames {
                if channel == "stderr" { &mut output.stderr } else { &mut output.stdout }.push_str(data);
            }
            if page.eof {
                return Ok(output);
            }
            common::within_limit(output.stdout.len() + output.stderr.len())?;
            if page.frames.is_empty() {
                pace.next().await;
            }
            cursor = Some(page.next_cursor);
        }
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        let request =
            sandbox.state::<Endpoint>()?.post("/files/upload").query(&[("path", scratch_path(name))]);
        request.file(name, content).done().await
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        let request =
            sandbox.state::<Endpoint>()?.get("/files/download").query(&[("path", scratch_path(name))]);
        request.download().await
    }

    async fn reattach(&self, sandbox: &mut Sandbox) -> Result<()> {
        let token = self.new_token(sandbox).await?;
        let toolbox = sandbox.state::<Endpoint>()?.clone().bearer(&token.into())?;
        sandbox.set_state(toolbox);
        Ok(())
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.api.post(&path(&sandbox.id, "/pause")).done().await?;
        self.wait_for(sandbox, "paused").await
    }

    /// `start` would also wake it, but without its memory.
    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        let record: Record = self.api.post(&path(&sandbox.id, "/resume")).fetch().await?;
        if record.status == "running" { Ok(()) } else { self.wait_for(sandbox, "running").await }
    }

    async fn snapshot(&self, sandbox: &mut Sandbox, snapshot: &mut Snapshot) -> Result<()> {
        let request =
            self.api.post(&path(&sandbox.id, "/snapshots")).json(&json!({"name": snapshot.tag.as_str()}));
        let mut record: Record = request.fetch().await?;
        snapshot.id.set(record.id)?;
        let mut pace = Pace::default();
        while !common::snapshot_is_ready(&record.status)? {
            pace.next().await;
            let request = self.api.get(&resource_path(&snapshot.resource()));
            record = request.query(&[("wait", "ready"), ("timeout_ms", HOLD_MS)]).fetch().await?;
        }
        Ok(())
    }

    async fn restore(&self, snapshot: &Snapshot, sandbox: &mut Sandbox) -> Result<()> {
        let mut body = self.definition(&sandbox.spec);
        body["snapshot"] = snapshot.id.as_str().into();
        let accepted = submit(self.regional.post("/sandboxes/from-snapshot"), body, sandbox).await?;
        self.attach(accepted, sandbox).await
    }

    async fn fork(&self, parent: &mut Sandbox, child: &mut Sandbox) -> Result<()> {
        let body = json!({"name": child.spec.tag.as_str()});
        let accepted = submit(self.api.post(&path(&parent.id, "/fork")), body, child).await?;
        self.attach(accepted, child).await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        self.api.delete(&resource_path(resource)).done().await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        let record = if_found(self.api.get(&resource_path(resource)).fetch::<Record>().await)?;
        Ok(record.is_some_and(|record| record.status != "deleted"))
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let prefix = Installation::prefix_of(only);
        match self.every(ResourceKind::Sandbox, "/sandboxes/search", Some(&prefix), found).await {
            // Not every deployment has the search index.
            Err(error) if matches!(error.kind, ErrorKind::Unavailable | ErrorKind::Setup) => {
                self.every(ResourceKind::Sandbox, "/sandboxes", None, found).await
            }
            searched => searched,
        }
    }

    async fn list_snapshots(&self, _only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        self.every(ResourceKind::Snapshot, "/snapshots", None, found).await
    }
}
