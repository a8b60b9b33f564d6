//! Northflank: a sandbox is a deployment service in a project, and each exec opens a WebSocket.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use async_trait::async_trait;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use crate::common::{self, if_found, reported};
use crate::options;
use crate::paging::{Next, all_pages};
use crate::polling::Pace;
use crate::transport::{Endpoint, Protocol, Rejection, Reply, Request, segment};
use crate::{Capabilities, Driver, DriverInfo, Error, ErrorKind, Installation, Keeps, Output, Placement};
use crate::{Resource, ResourceKind, Result, Sandbox, Settings, Size, Tag, Variable};

const API_URL: &str = "https://api.northflank.com";

pub const INFO: DriverInfo = DriverInfo {
    target: "northflank",
    offering: "northflank",
    runtime: Some("microvm"),
    variables: &[
        Variable::required("NORTHFLANK_TOKEN"),
        Variable::required("NORTHFLANK_PROJECT_ID").account(),
        Variable::optional("NORTHFLANK_TEAM_ID").account(),
        Variable::optional("NORTHFLANK_API_URL").address(&[API_URL]),
    ],
    paid: true,
    jobs: crate::JobSupport::Sized,
    verified: common::CHECKED_AGAINST_SDK,
    build: |settings| Ok(Arc::new(Northflank::new(settings)?)),
};

const USUAL_PLAN: &str = "nf-compute-200";
/// An account may send 1,000 requests an hour, so polls are slow.
const POLL: Duration = Duration::from_millis(500);
/// A service that is not ready is looked up after every so many tries, to see whether it ever will be.
const TRIES_PER_LOOKUP: u32 = 4;
/// Enough to create one service, delete it and see it gone, with some retries.
const REQUESTS_PER_SERVICE: u64 = 10;

struct Northflank {
    api: Endpoint,
    /// The same host without the token, which an exec carries in its first message.
    sockets: Endpoint,
    token: SecretString,
    /// The project's path, after `/v1` or `/v1/command-exec`.
    project: String,
    plan: String,
    placement: Placement,
    /// The image is the default one, or has run a command.
    image_works: AtomicBool,
    allowance: Mutex<Allowance>,
}

/// A service bills until it is deleted, so the hour's requests must never run out before that.
#[derive(Default)]
struct Allowance {
    /// How many requests are left, and until when.
    left: Option<(u64, Instant)>,
    /// The services that may still need deleting.
    live: HashSet<Tag>,
}

impl Allowance {
    /// Fails if the requests that are left are needed for this many more services and the live ones.
    fn check(&self, more: u64) -> Result<()> {
        let Some((left, until)) = self.left.filter(|(_, until)| *until > Instant::now()) else {
            return Ok(());
        };
        if left >= (self.live.len() as u64 + more) * REQUESTS_PER_SERVICE {
            return Ok(());
        }
        let message =
            format!("the {left} requests that Northflank still allows this hour are kept for deletes");
        Err(Error::new(ErrorKind::RateLimited, message).with_retry_after(until - Instant::now()))
    }
}

/// Whether the service has run a command since it was created or resumed.
enum Readiness {
    Starting { tries: u32 },
    Answered,
}

#[derive(Deserialize)]
struct Wrapped<T> {
    data: T,
    pagination: Option<Pagination>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pagination {
    has_next_page: bool,
    cursor: Option<String>,
}

#[derive(Deserialize)]
struct Service {
    id: String,
    #[serde(default)]
    name: String,
}

#[derive(Deserialize)]
struct Services {
    services: Vec<Service>,
}

#[derive(Deserialize)]
struct Containers {
    containers: Vec<Container>,
}

#[derive(Deserialize)]
struct Container {
    status: String,
}

impl Container {
    fn has_ended(&self) -> bool {
        matches!(self.status.as_str(), "TASK_KILLED" | "TASK_FAILED" | "TASK_FINISHED")
    }
}

impl Northflank {
    fn new(settings: &Settings) -> Result<Self> {
        let mut placement = options::placement(&settings.options, &["plan"])?;
        options::refuse_region(&placement, "a service runs in its project's region")?;
        let image_works = placement.image.as_ref().is_none_or(|image| image == common::SMALL_IMAGE).into();
        placement.image.get_or_insert_with(|| common::SMALL_IMAGE.into());
        let usual = options::sized(2.0, 4096);
        let Size { vcpu, memory_mib } = placement.size;
        let plan = match settings.options.extra.get("plan") {
            Some(plan) if vcpu.is_some() && memory_mib.is_some() => plan.clone(),
            None if vcpu.or(usual.vcpu) == usual.vcpu
                && memory_mib.or(usual.memory_mib) == usual.memory_mib =>
            {
                placement.size = usual;
                USUAL_PLAN.into()
            }
            _ => {
                return Err(Error::setup(
                    "for another size, give the option `plan` with that plan's vCPUs and memory",
                ));
            }
        };
        let token = settings.secret("NORTHFLANK_TOKEN")?;
        let team = settings.optional("NORTHFLANK_TEAM_ID")?.map(|team| format!("/teams/{}", segment(&team)));
        let project = segment(&settings.required("NORTHFLANK_PROJECT_ID")?);
        let project = format!("{}/projects/{project}", team.unwrap_or_default());
        let sockets =
            Endpoint::configured(settings, "NORTHFLANK_API_URL", API_URL, Protocol::HttpAndWebSocket)?
                .classify(refusal);
        let api = sockets.clone().bearer(&token)?;
        Ok(Self { api, sockets, token, project, plan, placement, image_works, allowance: Mutex::default() })
    }

    fn allowance(&self) -> MutexGuard<'_, Allowance> {
        self.allowance.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn path(&self, id: &str, action: &str) -> String {
        format!("/v1{}/services/{}{action}", self.project, segment(id))
    }

    /// Sends a request and notes how many more are allowed.
    async fn send(&self, request: Request) -> Result<Reply> {
        let reply = request.send().await?;
        let number = |name| reply.header(name)?.parse::<u32>().ok().map(u64::from);
        if let Some((left, reset)) = number("x-ratelimit-remaining").zip(number("x-ratelimit-reset")) {
            self.allowance().left = Some((left, Instant::now() + Duration::from_secs(reset.min(3600))));
        }
        Ok(reply)
    }

    async fn fetch<T: DeserializeOwned>(&self, request: Request) -> Result<Wrapped<T>> {
        self.send(request).await?.json().await
    }

    async fn done(&self, request: Request) -> Result<()> {
        self.send(request).await?.bytes().await.map(drop)
    }

    /// Collects a command's output, and gives the exit code that its completion states.
    async fn run(
        &self,
        id: &str,
        code: &str,
        stdout: &mut String,
        stderr: &mut String,
    ) -> Result<Option<i32>> {
        let path = format!("/v1/command-exec{}/services/{}", self.project, segment(id));
        let mut socket = self.sockets.get(&path).websocket().await?;
        let init = json!({"type": "init", "data": {
            "auth": {"type": "apiToken", "apiToken": self.token.expose_secret()},
            "context": {"command": ["sh", "-c", code], "shell": "none"},
        }});
        socket.send_binary(init.to_string()).await?;
        loop {
            let message: Value = socket.recv_json().await?;
            let data = &message["data"];
            match message["type"].as_str() {
                Some("stdOut") => stdout.push_str(data.as_str().unwrap_or_default()),
                Some("stdErr") => stderr.push_str(data.as_str().unwrap_or_default()),
                Some("completion") => {
                    socket.close().await;
                    return Ok(common::exit_code(&data["exitCode"]));
                }
                Some("init") if data["auth"] == "successful" => {}
                Some("init" | "error") => {
                    let why = data["message"].as_str().unwrap_or("no explanation");
                    let is_about_the_key = ["unauthorized", "permission", "token", "api key"]
                        .iter()
                        .any(|words| why.to_lowercase().contains(words));
                    let kind =
                        if is_about_the_key { ErrorKind::BadCredentials } else { ErrorKind::Unavailable };
                    return Err(reported(&self.api, kind, &format!("the exec was refused: {why}")));
                }
                _ => {}
            }
        }
    }

    /// Fails if the service will never start. A lookup that fails or cannot be spared shows nothing.
    async fn check_deployment(&self, id: &str) -> Result<()> {
        if self.allowance().check(0).is_err() {
            return Ok(());
        }
        let service = self.fetch::<Value>(self.api.get(&self.path(id, ""))).await;
        if !service.is_ok_and(|service| service.data["status"]["deployment"]["status"] == "FAILED") {
            return Ok(());
        }
        let image = self.placement.image.as_deref().unwrap_or_default();
        Err(match self.image_works.load(Ordering::Relaxed) {
            true => Error::new(ErrorKind::Unavailable, "the deployment failed"),
            false => Error::setup(format!(
                "the deployment failed; check that the image `{image}` exists and has `sleep`"
            )),
        })
    }
}

fn refusal(rejection: &Rejection) -> Error {
    let error = common::by_wording(rejection);
    let reset = rejection.header("x-ratelimit-reset").and_then(|seconds| seconds.parse().ok());
    match (error.kind, error.retry_after) {
        (ErrorKind::RateLimited, None) => error.with_retry_after(reset.map(Duration::from_secs)),
        _ => error,
    }
}

#[async_trait]
impl Driver for Northflank {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            lifetime: false,
            files: true,
            pause: Some(Keeps::Nothing),
            ready_poll: POLL,
            ..Capabilities::default()
        }
    }

    /// A service's id is its name in lower case with hyphens, which a tag already is.
    fn is_named_by_tag(&self, _kind: ResourceKind) -> bool {
        true
    }

    fn placement(&self) -> Placement {
        self.placement.clone()
    }

    /// Learns the allowance before anything is created.
    async fn prepare(&self) -> Result<()> {
        self.done(self.api.get(&format!("/v1{}", self.project))).await.map_err(common::missing_is_setup)
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.api)
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        let tag = sandbox.spec.tag.clone();
        {
            let mut allowance = self.allowance();
            allowance.live.retain(|live| live.lease_end() > chrono::Utc::now());
            allowance.check(1)?;
            allowance.live.insert(tag.clone());
        }
        let body = json!({
            "name": tag.as_str(),
            "billing": {"deploymentPlan": self.plan},
            "deployment": {
                "instances": 1,
                "external": {"imagePath": self.placement.image},
                "docker": {"configType": "customCommand", "customCommand": "sleep infinity"},
            },
        });
        let created = self.fetch::<Service>(self.api.post(&self.path("deployment", "")).json(&body)).await;
        let created = created.map_err(common::missing_is_setup);
        if created.as_ref().is_err_and(|error| !error.outcome_unknown) {
            self.allowance().live.remove(&tag);
        }
        sandbox.id.set(created?.data.id)?;
        sandbox.set_state(Readiness::Starting { tries: 0 });
        Ok(())
    }

    /// Northflank has no word for a container that is still starting. It shows as almost any failure.
    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        use ErrorKind::*;
        let (mut stdout, mut stderr) = (String::new(), String::new());
        let error = match self.run(&sandbox.id, code, &mut stdout, &mut stderr).await {
            Ok(exit_code) => {
                sandbox.set_state(Readiness::Answered);
                self.image_works.store(true, Ordering::Relaxed);
                return Ok(Output {
                    exit_code: exit_code.ok_or_else(common::no_exit_status)?,
                    stdout,
                    stderr,
                });
            }
            Err(error) => error,
        };
        let may_be_early = matches!(error.kind, Unavailable | Timeout | Conflict | CutStream | NotFound)
            && stdout.is_empty()
            && stderr.is_empty();
        match sandbox.state_mut()? {
            Readiness::Starting { tries } if may_be_early => {
                *tries += 1;
                if *tries % TRIES_PER_LOOKUP == 0 {
                    self.check_deployment(&sandbox.id).await?;
                }
                Err(Error::new(NotReady, error.message).with_retry_after(error.retry_after))
            }
            _ => Err(error),
        }
    }

    /// Waits for the container to go, or the resume would be timed against one that never stopped.
    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.done(self.api.post(&self.path(&sandbox.id, "/pause"))).await?;
        let mut pace = Pace::every(POLL * 2);
        loop {
            pace.next().await;
            self.allowance().check(0)?;
            let listed =
                self.fetch::<Containers>(self.api.get(&self.path(&sandbox.id, "/containers"))).await?;
            if listed.data.containers.iter().all(Container::has_ended) {
                return Ok(());
            }
        }
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        sandbox.set_state(Readiness::Starting { tries: 0 });
        self.done(self.api.post(&self.path(&sandbox.id, "/resume")).json(&json!({"instances": 1}))).await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        self.done(self.api.delete(&self.path(&resource.id, "")).query(&[("delete_child_objects", true)]))
            .await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        let exists =
            if_found(self.fetch::<IgnoredAny>(self.api.get(&self.path(&resource.id, ""))).await)?.is_some();
        if !exists {
            self.allowance().live.remove(&resource.tag);
        }
        Ok(exists)
    }

    /// Tags have to be defined beforehand and the list has no filter, so the name is the mark.
    async fn list(&self, _only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let fetch = |cursor: Option<String>| async move {
            if cursor.is_some() {
                self.allowance().check(1)?;
            }
            let request = self.api.get(&format!("/v1{}/services", self.project));
            let request = request.query(&[("per_page", Some("100")), ("cursor", cursor.as_deref())]);
            let Wrapped { data, pagination } = self.fetch::<Services>(request).await?;
            let more = pagination.filter(|pagination| pagination.has_next_page);
            Ok((data.services, more.map_or(Next::End, |more| Next::promised(more.cursor))))
        };
        all_pages(fetch, found, |Service { id, name }| Some(Resource::sandbox(id, Tag::parse(&name)?))).await
    }
}
