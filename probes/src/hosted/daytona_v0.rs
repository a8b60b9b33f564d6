//! Daytona's older platform, which its SDK calls v0: a REST control plane, and a toolbox behind a proxy.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use reqwest::multipart::{Form, Part};
use secrecy::SecretString;
use serde::Deserialize;
use serde_json::{Value, json};

use super::daytona::wait_of_limit;
use crate::common::{self, if_found, reported, scratch_path, shell_word};
use crate::options;
use crate::paging::{Next, all_pages};
use crate::polling::Pace;
use crate::transport::{Endpoint, Protocol, Rejection, segment};
use crate::{Capabilities, Driver, DriverInfo, Egress, Error, ErrorKind, Installation, Keeps, Output};
use crate::{Placement, Resource, ResourceKind, Result, Sandbox, Settings, Snapshot, Spec, Tag};
use crate::{Unasked, Variable};

const API_URL: &str = "https://app.daytona.io/api";
const KEY: &str = "DAYTONA_V0_API_KEY";

pub const INFO: DriverInfo = DriverInfo {
    target: "daytona-v0",
    offering: "daytona",
    runtime: Some("container"),
    variables: &[
        // The SDK reads DAYTONA_API_KEY, which is the target `daytona`'s.
        Variable::required(KEY),
        Variable::optional("DAYTONA_API_URL").address(&[API_URL]),
    ],
    paid: true,
    jobs: crate::JobSupport::SizedByImageOrAsked,
    verified: common::CHECKED_AGAINST_SDK,
    build: |settings| Ok(Arc::new(DaytonaV0::new(settings)?)),
};

/// Daytona's own snapshots: the end of the name, vCPUs, MiB of memory and GiB of disk.
const PRESETS: [(&str, u64, u64, u64); 3] =
    [("small", 1, 1024, 3), ("medium", 2, 4096, 8), ("large", 4, 8192, 10)];
/// The standard limit, which stands for the disk of a user's own snapshot.
const LARGEST_DISK_GIB: u64 = 10;
/// The toolbox and the analytics API take the account's key, so they must be under this or under the API's host.
const VENDOR_DOMAIN: &str = "daytona.io";
/// How often the SDK polls at first.
const POLL: Duration = Duration::from_millis(100);

/// A snapshot fixes the class of its sandboxes, which is the catalog's runtime.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Container,
    Vm,
}

struct DaytonaV0 {
    api: Endpoint,
    key: SecretString,
    class: Class,
    disk_gib: u64,
    placement: Placement,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Details {
    id: String,
    #[serde(default)]
    state: String,
    error_reason: Option<String>,
    sandbox_class: Option<String>,
    cpu: f64,
    /// In GiB.
    memory: f64,
    gpu: f64,
    toolbox_proxy_url: String,
}

/// A sandbox or a snapshot.
#[derive(Deserialize)]
struct Record {
    id: String,
    name: String,
    #[serde(default)]
    state: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Sandboxes {
    items: Vec<Record>,
    next_cursor: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Snapshots {
    items: Vec<Record>,
    page: u64,
    total_pages: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Executed {
    exit_code: Option<i32>,
    /// Standard output and standard error together.
    result: String,
}

impl Class {
    fn of_runtime(runtime: Option<&str>) -> Result<Self> {
        match runtime {
            None | Some("container") => Ok(Self::Container),
            Some("vm") => Ok(Self::Vm),
            Some(other) => Err(Error::setup(format!(
                "this target probes the runtimes `container` and `vm`, not `{other}`"
            ))),
        }
    }

    fn in_api(self) -> &'static str {
        match self {
            Self::Container => "container",
            Self::Vm => "linux-vm",
        }
    }
}

pub fn api(settings: &Settings) -> Result<Endpoint> {
    let key = settings.secret(KEY)?;
    let api = Endpoint::configured(settings, "DAYTONA_API_URL", API_URL, Protocol::Http)?
        .bearer(&key)?
        .classify(refusal);
    if api.url().host_str().is_some_and(|host| is_under(host, "daytona.com")) {
        return Err(Error::setup("DAYTONA_API_URL names Daytona v2, which is the target `daytona`"));
    }
    Ok(api)
}

/// Where the user says it is, or else where the API's `configuration` does.
pub async fn analytics_api(
    api: &Endpoint,
    settings: &Settings,
    configuration: impl Future<Output = Result<Value>>,
) -> Result<Endpoint> {
    const VARIABLE: &str = "DAYTONA_ANALYTICS_URL";
    let key = settings.secret(KEY)?;
    if settings.optional(VARIABLE)?.is_some() {
        return Ok(Endpoint::configured(settings, VARIABLE, "", Protocol::Http)?
            .bearer(&key)?
            .classify(refusal));
    }
    match configuration.await?["analyticsApiUrl"].as_str() {
        Some(url) => with_key(api.at(url)?, api, &key),
        None => {
            Err(Error::setup(format!("this Daytona names no analytics API; if it has one, set {VARIABLE}")))
        }
    }
}

/// Gives the account's key to an endpoint that `api` named, unless it is at a stranger's host.
fn with_key(named: Endpoint, api: &Endpoint, key: &SecretString) -> Result<Endpoint> {
    let [host, own] = [&named, api].map(|endpoint| endpoint.url().host_str().unwrap_or_default());
    if !is_under(host, VENDOR_DOMAIN) && !is_under(host, own) {
        let message = format!("the key is not sent to {host}, which is not under {VENDOR_DOMAIN} or {own}");
        return Err(reported(api, ErrorKind::Setup, &message));
    }
    named.bearer(key)
}

impl DaytonaV0 {
    fn new(settings: &Settings) -> Result<Self> {
        let mut placement = options::placement(&settings.options, &[])?;
        let class = Class::of_runtime(settings.options.runtime.as_deref())?;
        let disk_gib = match placement.image {
            Some(_) => options::check_size_is_stated(placement.size).map(|()| LARGEST_DISK_GIB)?,
            None => choose_preset(class, &mut placement)?,
        };
        let (api, key) = (api(settings)?, settings.secret(KEY)?);
        Ok(Self { api, key, class, disk_gib, placement })
    }

    async fn start(&self, snapshot: Option<&str>, sandbox: &mut Sandbox) -> Result<()> {
        let (spec, minutes) = (&sandbox.spec, minutes(&sandbox.spec));
        let body = common::without_nulls(json!({
            "name": spec.tag.as_str(),
            "labels": common::labels(&spec.tag),
            "snapshot": snapshot,
            "target": self.placement.region,
            "ttlMinutes": minutes,
            // These end it too, on a server that is older than `ttlMinutes`. Zero deletes it as it stops.
            "autoStopInterval": minutes,
            "autoDeleteInterval": if spec.persistent { minutes } else { 0 },
            "networkBlockAll": (spec.egress != Egress::Default).then_some(spec.egress == Egress::Blocked),
        }));
        let made: Details = self.api.post("/sandbox").json(&body).fetch().await?;
        sandbox.id.set(made.id.clone())?;
        self.check_is_as_stated(&made)?;
        self.attach(made, sandbox).await
    }

    /// The snapshot decides what is made, and a sample is filed and priced by what the target states.
    fn check_is_as_stated(&self, made: &Details) -> Result<()> {
        let Details { cpu, memory, gpu, .. } = *made;
        let class = made.sandbox_class.as_deref().unwrap_or(Class::Container.in_api());
        let size = options::sized(cpu, (memory * 1024.0) as u64);
        if (class, size, gpu) == (self.class.in_api(), self.placement.size, 0.0) {
            return Ok(());
        }
        let message = format!(
            "the snapshot gives a {class} with {cpu} vCPUs, {memory} GiB and {gpu} GPUs; \
             the target's `runtime`, `vcpu` and `memory` must say so, and GPUs are not probed"
        );
        Err(reported(&self.api, ErrorKind::Setup, &message))
    }

    async fn attach(&self, made: Details, sandbox: &mut Sandbox) -> Result<()> {
        let Details { id, toolbox_proxy_url, .. } = self.wait_for(made, "started").await?;
        let toolbox =
            self.api.at(&format!("{}/{}", toolbox_proxy_url.trim_end_matches('/'), segment(&id)))?;
        sandbox.set_state(with_key(toolbox, &self.api, &self.key)?);
        Ok(())
    }

    async fn wait_for(&self, mut details: Details, wanted: &str) -> Result<Details> {
        let mut pace = Pace::every(POLL);
        while details.state != wanted {
            if matches!(&*details.state, "error" | "build_failed" | "destroying" | "destroyed") {
                let why = details.error_reason.as_deref().unwrap_or("no reason was given");
                let message = format!("the sandbox's state is {}, not {wanted}: {why}", details.state);
                return Err(reported(&self.api, ErrorKind::Unavailable, &message));
            }
            pace.next().await;
            details = self.api.get(&path(&details.id, "")).fetch().await?;
        }
        Ok(details)
    }

    /// Some of these requests are answered before the sandbox has left its state, or with no body.
    async fn change_state(&self, sandbox: &Sandbox, action: &str, wanted: &str) -> Result<()> {
        self.api.post(&path(&sandbox.id, action)).done().await?;
        self.wait_for(self.api.get(&path(&sandbox.id, "")).fetch().await?, wanted).await.map(drop)
    }

    /// A snapshot may have no record until its sandbox has been saved, so it is looked up by name.
    async fn wait_for_snapshot(&self, source: Details, snapshot: &mut Snapshot) -> Result<()> {
        self.wait_for(source, "started").await?;
        let mut pace = Pace::every(POLL);
        loop {
            pace.next().await;
            let lookup = self.api.get(&format!("/snapshots/{}", snapshot.tag)).fetch::<Record>().await;
            let Some(record) = if_found(lookup)? else { continue };
            if snapshot.id.is_empty() {
                snapshot.id.set(record.id)?;
            }
            match record.state.as_str() {
                "active" => return Ok(()),
                "error" | "build_failed" => {
                    return Err(Error::new(ErrorKind::Unavailable, "the snapshot failed"));
                }
                _ => {}
            }
        }
    }
}

/// Sets the snapshot that has the size asked for, and gives its GiB of disk.
fn choose_preset(class: Class, placement: &mut Placement) -> Result<u64> {
    let asked = placement.size;
    let fits = |&(_, vcpu, mib, _): &(&str, u64, u64, u64)| match (asked.vcpu, asked.memory_mib) {
        (None, None) => vcpu as f64 == options::USUAL_VCPUS,
        _ => {
            asked.vcpu.is_none_or(|asked| asked == vcpu as f64)
                && asked.memory_mib.is_none_or(|asked| asked == mib)
        }
    };
    let (name, vcpu, mib, disk_gib) = PRESETS.into_iter().find(fits).ok_or_else(|| {
        Error::setup(
            "Daytona's snapshots have 1 vCPU and 1 GiB, 2 and 4 GiB, or 4 and 8 GiB; \
             for another size, give your own snapshot as the `image`",
        )
    })?;
    placement.image = Some(format!("daytona-{}{name}", if class == Class::Vm { "vm-" } else { "" }));
    placement.size = options::sized(vcpu as f64, mib);
    Ok(disk_gib)
}

fn is_under(host: &str, domain: &str) -> bool {
    host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

fn minutes(spec: &Spec) -> u64 {
    spec.lifetime.as_secs().div_ceil(60).max(1)
}

fn path(id: &str, action: &str) -> String {
    format!("/sandbox/{}{action}", segment(id))
}

fn resource_path(resource: &Resource) -> String {
    match resource.kind {
        ResourceKind::Sandbox => path(&resource.id, ""),
        ResourceKind::Snapshot => format!("/snapshots/{}", segment(&resource.id)),
    }
}

/// Tagged by name, because a fork takes a name and inherits its parent's labels.
fn tagged(kind: ResourceKind, Record { id, name, state }: Record) -> Option<Resource> {
    Some(Resource { kind, id, tag: Tag::parse(&name)? }).filter(|_| state != "destroyed")
}

fn refusal(rejection: &Rejection) -> Error {
    let error = worded_refusal(rejection);
    let retry_after = error.retry_after.or_else(|| wait_of_limit(rejection));
    error.with_retry_after(retry_after)
}

/// Most refusals are a 400, and only their wording tells them apart.
fn worded_refusal(rejection: &Rejection) -> Error {
    let kind = match rejection.status {
        403 if rejection.says_any(&["credits depleted", "payment method"]) => ErrorKind::NoCredit,
        400 | 403 if rejection.says_any(&["limit exceeded", "exceeds maximum allowed"]) => ErrorKind::Quota,
        400 if rejection.says("no available runners") => ErrorKind::NoCapacity,
        400 if rejection.says("is the sandbox started") => ErrorKind::NotReady,
        400 if rejection.says_any(&["state change in progress", "active fork children"]) => {
            ErrorKind::Conflict
        }
        400 if rejection.says_any(&["did you add it", "is not available", "only ephemeral"]) => {
            ErrorKind::Setup
        }
        _ => return common::by_wording(rejection),
    };
    rejection.error(kind)
}

#[async_trait]
impl Driver for DaytonaV0 {
    fn capabilities(&self) -> Capabilities {
        let is_vm = self.class == Class::Vm;
        Capabilities {
            files: true,
            pause: Some(if is_vm { Keeps::Memory } else { Keeps::Disk }),
            snapshot: true,
            restore: true,
            fork: is_vm,
            egress_block: true,
            ..Capabilities::default()
        }
    }

    fn placement(&self) -> Placement {
        self.placement.clone()
    }

    fn unasked(&self) -> Unasked {
        Unasked { disk_gib: Some(self.disk_gib), ..Unasked::default() }
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.api)
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        let started = self.start(self.placement.image.as_deref(), sandbox).await;
        // Once it has an id, "not found" is about the sandbox.
        started.map_err(|error| if sandbox.id.is_empty() { common::missing_is_setup(error) } else { error })
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let toolbox = sandbox.state::<Endpoint>()?;
        // The toolbox feeds a command to zsh where there is one, which is no POSIX shell.
        let body = json!({"command": format!("sh -c {}", shell_word(code))});
        let Executed { exit_code, result } = toolbox.post("/process/execute").json(&body).fetch().await?;
        // -1 stands for a command that did not start, or whose end was not seen.
        let exit_code = exit_code.filter(|code| *code >= 0).ok_or_else(common::no_exit_status)?;
        Ok(Output { exit_code, stdout: result, stderr: String::new() })
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        let file = Part::bytes(content.to_vec()).file_name(name.to_owned());
        let form = Form::new().percent_encode_noop().text("files[0].path", scratch_path(name));
        let request = sandbox.state::<Endpoint>()?.post("/files/bulk-upload");
        request.multipart(form.part("files[0].file", file)).done().await
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        let request =
            sandbox.state::<Endpoint>()?.get("/files/download").query(&[("path", scratch_path(name))]);
        request.download().await
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        match self.class {
            Class::Container => self.change_state(sandbox, "/stop", "stopped").await,
            Class::Vm => self.change_state(sandbox, "/pause", "paused").await,
        }
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.change_state(sandbox, "/start", "started").await
    }

    async fn snapshot(&self, sandbox: &mut Sandbox, snapshot: &mut Snapshot) -> Result<()> {
        // A running VM can be saved only with its memory, and a container only without.
        let body = json!({"name": snapshot.tag.as_str(), "includeMemory": self.class == Class::Vm});
        let source = self.api.post(&path(&sandbox.id, "/snapshot")).json(&body).fetch().await?;
        // It was accepted, so it may come to exist whatever goes wrong from here.
        self.wait_for_snapshot(source, snapshot).await.map_err(|error| error.with_outcome_unknown(true))
    }

    async fn restore(&self, snapshot: &Snapshot, sandbox: &mut Sandbox) -> Result<()> {
        self.start(Some(snapshot.tag.as_str()), sandbox).await
    }

    async fn fork(&self, parent: &mut Sandbox, child: &mut Sandbox) -> Result<()> {
        let body = json!({"name": child.spec.tag.as_str()});
        let made: Details = self.api.post(&path(&parent.id, "/fork")).json(&body).fetch().await?;
        child.id.set(made.id.clone())?;
        // The request for a fork takes no lifetime.
        self.api.post(&path(&child.id, &format!("/ttl/{}", minutes(&child.spec)))).done().await?;
        self.attach(made, child).await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        self.api.delete(&resource_path(resource)).done().await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        let record = if_found(self.api.get(&resource_path(resource)).fetch::<Record>().await)?;
        Ok(record.is_some_and(|record| record.state != "destroyed"))
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let prefix = &Installation::prefix_of(only);
        let fetch = |cursor: Option<String>| async move {
            let query =
                [("name", Some(prefix.as_str())), ("limit", Some("100")), ("cursor", cursor.as_deref())];
            let page: Sandboxes = self.api.get("/sandbox").query(&query).fetch().await?;
            Ok((page.items, page.next_cursor.into()))
        };
        all_pages(fetch, found, |record| tagged(ResourceKind::Sandbox, record)).await
    }

    async fn list_snapshots(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let prefix = &Installation::prefix_of(only);
        let fetch = |number: Option<String>| async move {
            let query =
                [("name", prefix.as_str()), ("limit", "100"), ("page", number.as_deref().unwrap_or("1"))];
            let Snapshots { items, page, total_pages } =
                self.api.get("/snapshots").query(&query).fetch().await?;
            Ok((items, if page < total_pages { Next::Cursor((page + 1).to_string()) } else { Next::End }))
        };
        all_pages(fetch, found, |record| tagged(ResourceKind::Snapshot, record)).await
    }
}
