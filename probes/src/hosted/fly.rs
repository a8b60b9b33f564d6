//! Fly Machines: plain VMs in an app that the user has made.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::json;

use crate::common::{self, Labels, if_found};
use crate::options;
use crate::paging::all_pages;
use crate::polling::Pace;
use crate::transport::{Endpoint, Protocol, Rejection, segment};
use crate::{
    Capabilities, CreateRate, Driver, DriverInfo, Error, ErrorKind, Installation, Keeps, Output, Placement,
};
use crate::{Resource, Result, Sandbox, Settings, Tag, Variable};

const API_URL: &str = "https://api.machines.dev";

pub const INFO: DriverInfo = DriverInfo {
    target: "fly-machines",
    offering: "fly-machines",
    runtime: Some("performance"),
    variables: &[
        Variable::required("FLY_API_TOKEN"),
        Variable::required("FLY_APP").account(),
        Variable::optional("FLY_API_HOSTNAME").address(&[API_URL]),
    ],
    paid: true,
    jobs: crate::JobSupport::Sized,
    verified: "Tested against a stand-in and checked once against Fly's OpenAPI description, since there is no \
               SDK to compare with; never run against the live service.",
    build: |settings| Ok(Arc::new(Fly::new(settings)?)),
};

const LARGEST_SUSPENDABLE_MIB: u64 = 2048;
/// Fly allows each action on a Machine once a second, and a lookup five times.
const ACTION_SPACING: Duration = Duration::from_secs(1);
const LOOKUP_SPACING: Duration = Duration::from_millis(200);

struct Fly {
    api: Endpoint,
    machines: String,
    cpus: u64,
    placement: Placement,
}

#[derive(Deserialize)]
struct Machine {
    id: String,
    #[serde(default)]
    name: String,
    state: String,
    region: Option<String>,
    config: Option<Config>,
}

#[derive(Deserialize)]
struct Config {
    metadata: Option<Labels>,
}

/// Fly leaves out whatever is zero or empty.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Ran {
    exit_code: i32,
    exit_signal: i32,
    stdout: String,
    stderr: String,
}

impl Fly {
    fn new(settings: &Settings) -> Result<Self> {
        let mut placement = options::placement(&settings.options, &[])?;
        // The usual size is too large to be suspended.
        placement.size.vcpu.get_or_insert(1.0);
        let (vcpu, _) = options::complete(&mut placement.size);
        placement.image.get_or_insert_with(|| common::SMALL_IMAGE.into());
        let (scheme, token) = credentials(&settings.secret("FLY_API_TOKEN")?);
        let api = Endpoint::configured(settings, "FLY_API_HOSTNAME", API_URL, Protocol::Http)?
            .secret_header("authorization", scheme, &token)?
            .header("accept", "application/json")?;
        let machines = format!("/v1/apps/{}/machines", segment(&settings.required("FLY_APP")?));
        Ok(Self { api: api.classify(refusal), machines, cpus: options::whole(vcpu)?, placement })
    }

    fn path(&self, id: &str, action: &str) -> String {
        format!("{}/{}{action}", self.machines, segment(id))
    }

    async fn wait_for(&self, id: &str, wanted: &str) -> Result<()> {
        let mut pace = Pace::every(LOOKUP_SPACING);
        loop {
            pace.next().await;
            let query = [("state", wanted), ("state", "failed"), ("state", "destroyed"), ("timeout", "60")];
            match self.api.get(&self.path(id, "/wait")).query(&query).fetch::<serde_json::Value>().await {
                Ok(reached) => match reached["state"].as_str() {
                    Some(state @ ("failed" | "destroyed")) => {
                        let message = format!("the Machine is {state} and will never be {wanted}");
                        return Err(Error::new(ErrorKind::Unavailable, message));
                    }
                    _ => return Ok(()),
                },
                // The hold ran out, or the Machine is too new to be visible.
                Err(error) if matches!(error.kind, ErrorKind::Timeout | ErrorKind::NotFound) => {}
                Err(error) => return Err(error),
            }
        }
    }
}

/// `fly tokens create` prints a token with its scheme, and `fly auth token` prints one without.
fn credentials(configured: &SecretString) -> (&'static str, SecretString) {
    let text = configured.expose_secret();
    let token =
        ["FlyV1 ", "Bearer "].iter().find_map(|scheme| text.strip_prefix(scheme)).unwrap_or(text).trim();
    let is_macaroon =
        text.starts_with("FlyV1 ") || ["fm1r_", "fm2_"].iter().any(|start| token.starts_with(start));
    (if is_macaroon { "FlyV1 " } else { "Bearer " }, token.into())
}

fn refusal(rejection: &Rejection) -> Error {
    match rejection.json["status"].as_str() {
        Some("insufficient_capacity") => rejection.error(ErrorKind::NoCapacity),
        _ if rejection.status == 412 && rejection.says("not running") => rejection.error(ErrorKind::NotReady),
        _ => common::by_wording(rejection),
    }
}

#[async_trait]
impl Driver for Fly {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            files: true,
            pause: (self.placement.size.memory_mib <= Some(LARGEST_SUSPENDABLE_MIB)).then_some(Keeps::Memory),
            ready_poll: ACTION_SPACING,
            step_spacing: ACTION_SPACING,
            create_rate: Some(CreateRate { per_second: 1, burst: 3 }),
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
        let body = common::without_nulls(json!({
            "name": sandbox.spec.tag.as_str(),
            "region": self.placement.region,
            "config": {
                "image": self.placement.image,
                "guest": {"cpu_kind": INFO.runtime, "cpus": self.cpus, "memory_mb": self.placement.size.memory_mib},
                "metadata": common::labels(&sandbox.spec.tag),
                // Fly has no lifetime, so the Machine's one process ends and takes the Machine with it.
                "init": {"exec": ["/bin/sleep", sandbox.spec.lifetime.as_secs().to_string()]},
                "auto_destroy": true,
                "restart": {"policy": "no"},
            },
        }));
        let machine: Machine =
            self.api.post(&self.machines).json(&body).fetch().await.map_err(common::missing_is_setup)?;
        sandbox.id.set(machine.id)?;
        sandbox.placement.region = machine.region.or(sandbox.placement.region.take());
        if machine.state == "started" { Ok(()) } else { self.wait_for(&sandbox.id, "started").await }
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let body = json!({"command": ["sh", "-c", code], "timeout": 60});
        let ran: Ran = self.api.post(&self.path(&sandbox.id, "/exec")).json(&body).fetch().await?;
        let exit_code = if ran.exit_signal > 0 { ran.exit_signal.saturating_add(128) } else { ran.exit_code };
        Ok(Output { exit_code, stdout: ran.stdout, stderr: ran.stderr })
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.api.post(&self.path(&sandbox.id, "/suspend")).done().await?;
        self.wait_for(&sandbox.id, "suspended").await
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.api.post(&self.path(&sandbox.id, "/start")).done().await?;
        self.wait_for(&sandbox.id, "started").await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        self.api.delete(&self.path(&resource.id, "")).query(&[("force", true)]).done().await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        let machine = if_found(self.api.get(&self.path(&resource.id, "")).fetch::<Machine>().await)?;
        Ok(machine.is_some_and(|machine| machine.state != "destroyed"))
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let label = &format!("metadata.{}", Installation::LABEL);
        let fetch = |cursor: Option<String>| async move {
            let query = [
                (label.as_str(), only.map(Installation::as_str)),
                ("limit", Some("100")),
                ("cursor", cursor.as_deref()),
            ];
            let reply = self.api.get(&self.machines).query(&query).send().await?;
            let next = reply.header("fly-next-cursor").map(String::from);
            Ok((reply.json::<Option<Vec<Machine>>>().await?.unwrap_or_default(), next.into()))
        };
        all_pages(fetch, found, |machine: Machine| {
            // A Machine on an unreachable host is listed without its config.
            let labels = machine.config.and_then(|config| config.metadata);
            let tag = common::labelled_tag(labels.as_ref()).or(Tag::parse(&machine.name))?;
            (machine.state != "destroyed").then(|| Resource::sandbox(machine.id, tag))
        })
        .await
    }
}
