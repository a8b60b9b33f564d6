//! Modal, over the gRPC interface that its SDK uses. Modal promises no compatibility for it.

mod client;
mod messages;
mod router;

use std::sync::{Arc, PoisonError, RwLock};

use async_trait::async_trait;
use tokio::sync::OnceCell;

use self::client::Client;
use self::messages::{AppRequest, CreateReply, CreateRequest, Definition, Environment, Image, ImageReply};
use self::messages::{
    ImageRequest, Label, ListReply, ListRequest, NetworkAccess, Persistent, PersistentReply,
};
use self::messages::{PersistentRequest, Regions, Resources, TaskReply, Text, WaitReply, WaitRequest, ended};
use self::router::Router;
use crate::common::{self, if_found, reported};
use crate::options;
use crate::paging::all_pages;
use crate::polling::Pace;
use crate::transport::Endpoint;
use crate::{Capabilities, Driver, DriverInfo, Egress, Error, ErrorKind, Installation, Keeps, Output};
use crate::{Placement, Resource, ResourceKind, Result, Sandbox, Settings, Snapshot, Spec, Tag, Variable};

pub const INFO: DriverInfo = DriverInfo {
    target: "modal",
    offering: "modal",
    runtime: Some("gvisor"),
    variables: &[
        Variable::required("MODAL_TOKEN_ID"),
        Variable::required("MODAL_TOKEN_SECRET"),
        Variable::optional("MODAL_ENVIRONMENT").account(),
        Variable::optional("MODAL_SERVER_URL").address(&[client::API_URL]),
    ],
    paid: true,
    jobs: crate::JobSupport::Sized,
    verified: common::CHECKED_AGAINST_SDK,
    build: |settings| Ok(Arc::new(Modal::new(settings)?)),
};

const APP_NAME: &str = "sanderling";
/// Modal counts physical cores, and says that one is two vCPUs.
const MILLICORES_PER_VCPU: f64 = 500.0;
const PERSISTENT_PREFIX: &str = "sx-";

struct Modal {
    client: Client,
    environment: String,
    /// Whether to use the experimental persistent sandboxes, the only ones that can pause.
    pauses: bool,
    resources: Resources,
    placement: Placement,
    app_id: OnceCell<String>,
    /// A failure is kept for `create`, so that a broken image cannot stop a sweep.
    image_id: RwLock<Result<String>>,
}

impl Modal {
    fn new(settings: &Settings) -> Result<Self> {
        let mut placement = options::placement(&settings.options, &["pause"])?;
        let pauses = match settings.options.extra.get("pause").map(String::as_str) {
            None => false,
            Some("experimental") => true,
            Some(_) => return Err(Error::setup("the option `pause` can only be `experimental`")),
        };
        let (vcpu, memory_mib) = options::complete(&mut placement.size);
        placement.image.get_or_insert_with(|| common::SMALL_IMAGE.into());
        // Without the maximums a sandbox may use, and be billed for, more than it asked.
        let (milli_cpu, memory_mb) = ((vcpu * MILLICORES_PER_VCPU).round() as u32, memory_mib as u32);
        Ok(Self {
            client: Client::new(settings)?,
            environment: settings.optional("MODAL_ENVIRONMENT")?.unwrap_or_default(),
            pauses,
            resources: Resources { memory_mb, milli_cpu, memory_mb_max: memory_mb, milli_cpu_max: milli_cpu },
            placement,
            app_id: OnceCell::new(),
            image_id: RwLock::new(Err(Error::setup("the driver has not been prepared"))),
        })
    }

    async fn app_id(&self) -> Result<String> {
        let look_up = || async {
            let request = AppRequest {
                app_name: APP_NAME.into(),
                environment_name: self.environment.clone(),
                object_creation_type: messages::CREATE_IF_MISSING,
            };
            let app = self.client.call("AppGetOrCreate").grpc_unary::<Text>(&request).await;
            common::checked_id(app.map_err(common::missing_is_setup)?.value)
        };
        self.app_id.get_or_try_init(look_up).await.cloned()
    }

    fn image_id(&self) -> Result<String> {
        self.image_id.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Has Modal pull the image, which it does once for a workspace.
    async fn build_image(&self) -> Result<String> {
        let environment: Environment =
            self.client.call("EnvironmentGetOrCreate").grpc_unary(&Text::of(&self.environment)).await?;
        let version = environment.metadata.and_then(|metadata| metadata.image_builder_version);
        let from = self.placement.image.iter().map(|image| format!("FROM {image}"));
        let request = ImageRequest {
            image: Some(Image { dockerfile_commands: from.collect() }),
            app_id: self.app_id().await?,
            namespace: messages::WORKSPACE_NAMESPACE,
            builder_version: version.unwrap_or_default().value,
        };
        let ImageReply { image_id, result } =
            self.client.call("ImageGetOrCreate").grpc_unary(&request).await?;
        let (mut outcome, mut pace) = (ended(result), Pace::default());
        loop {
            match outcome {
                Some(outcome) if outcome.status == messages::SUCCESS => return common::checked_id(image_id),
                Some(outcome) => {
                    let message = format!("Modal cannot build the image: {}", outcome.exception);
                    return Err(reported(&self.client.api, ErrorKind::Setup, &message));
                }
                None => pace.next().await,
            }
            let join = [WaitRequest { id: image_id.clone(), timeout: 55.0 }];
            let mut progress = self.client.call("ImageJoinStreaming").grpc(&join).await?;
            while let Some(WaitReply { result }) = progress.next().await? {
                outcome = outcome.or(ended(result));
            }
        }
    }

    fn definition(&self, image_id: String, spec: &Spec) -> Definition {
        let seconds = spec.lifetime.as_secs();
        let blocked = spec.egress == Egress::Blocked;
        Definition {
            entrypoint_args: vec!["sleep".into(), seconds.to_string()],
            image_id,
            resources: Some(self.resources.clone()),
            timeout_secs: seconds.try_into().unwrap_or(u32::MAX),
            scheduler_placement: self
                .placement
                .region
                .clone()
                .map(|region| Regions { regions: vec![region] }),
            network_access: Some(NetworkAccess {
                network_access_type: if blocked { messages::NETWORK_BLOCKED } else { messages::NETWORK_OPEN },
            }),
            runtime: INFO.runtime.map(String::from),
        }
    }

    async fn start(&self, image_id: String, sandbox: &mut Sandbox) -> Result<()> {
        let (app_id, definition) = (self.app_id().await?, Some(self.definition(image_id, &sandbox.spec)));
        let tags = sandbox.spec.tag.labels().map(|(name, value)| label(name, value)).into();
        let session = if self.pauses && sandbox.spec.persistent {
            let request = PersistentRequest { app_id, definition, tags };
            let made: PersistentReply = self.client.sandbox_call("SxSandboxCreate", &request).await?;
            sandbox.id.set(made.sx_id)?;
            CreateReply { sandbox_id: made.sandbox_id, ..CreateReply::default() }
        } else {
            let request = CreateRequest { app_id, definition, tags };
            let made: CreateReply = self.client.sandbox_call("SandboxCreateV2", &request).await?;
            sandbox.id.set(made.sandbox_id.clone())?;
            made
        };
        self.attach(session, sandbox).await
    }

    /// Asks for whatever the reply to a create left out.
    async fn attach(&self, session: CreateReply, sandbox: &mut Sandbox) -> Result<()> {
        let CreateReply { sandbox_id, mut task_id, router, sandbox_token } = session;
        self.client.api.redactor().register(&sandbox_token);
        let (id, mut pace) = (Text { value: sandbox_id }, Pace::default());
        while task_id.is_empty() {
            pace.next().await;
            let task: TaskReply = self.client.sandbox_call("SandboxGetTaskIdV2", &id).await?;
            if let Some(outcome) = ended(task.task_result) {
                let message = format!("the sandbox ended before it started: {}", outcome.exception);
                return Err(reported(&self.client.api, ErrorKind::Unavailable, &message));
            }
            task_id = task.task_id;
        }
        let access = match router.filter(|access| !access.url.is_empty()) {
            Some(access) => access,
            None => self.client.sandbox_call("SandboxGetCommandRouterAccess", &id).await?,
        };
        sandbox.set_state(Router::new(&self.client.api, task_id, access)?);
        Ok(())
    }

    async fn has_ended(&self, sandbox_id: &str, hold_seconds: f32) -> Result<bool> {
        let request = WaitRequest { id: sandbox_id.into(), timeout: hold_seconds };
        let reply = if_found(self.client.sandbox_call::<WaitReply>("SandboxWaitV2", &request).await)?;
        Ok(reply.is_none_or(|reply| ended(reply.result).is_some()))
    }
}

fn label(name: &str, value: &str) -> Label {
    Label { name: name.into(), value: value.into() }
}

#[async_trait]
impl Driver for Modal {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            files: true,
            pause: self.pauses.then_some(Keeps::Disk),
            snapshot: true,
            restore: true,
            egress_block: true,
            ..Capabilities::default()
        }
    }

    fn placement(&self) -> Placement {
        self.placement.clone()
    }

    async fn prepare(&self) -> Result<()> {
        self.client.renew_token().await?;
        self.app_id().await?;
        if self.image_id().is_err() {
            let built = self.build_image().await.map_err(|error| error.with_outcome_unknown(false));
            *self.image_id.write().unwrap_or_else(PoisonError::into_inner) = built;
        }
        Ok(())
    }

    fn control_plane(&self) -> Option<&Endpoint> {
        Some(&self.client.api)
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.start(self.image_id()?, sandbox).await
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        sandbox.state::<Router>()?.exec(code).await
    }

    async fn reattach(&self, sandbox: &mut Sandbox) -> Result<()> {
        const MEMORY_KILLS: std::ops::RangeInclusive<i32> = 8..=10;
        let request = WaitRequest { id: sandbox.id.to_string(), timeout: 0.0 };
        let reply: WaitReply = self.client.sandbox_call("SandboxWaitV2", &request).await?;
        if reply.result.is_some_and(|outcome| MEMORY_KILLS.contains(&outcome.status)) {
            return Err(Error::new(ErrorKind::StepFailed, "the sandbox was ended for want of memory"));
        }
        let (id, task_id) =
            (Text { value: sandbox.id.to_string() }, sandbox.state::<Router>()?.task_id.clone());
        let access = self.client.sandbox_call("SandboxGetCommandRouterAccess", &id).await?;
        sandbox.set_state(Router::new(&self.client.api, task_id, access)?);
        Ok(())
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        let session: Text = self.client.sandbox_call("SxSandboxPause", &Text::of(&sandbox.id)).await?;
        let mut pace = Pace::default();
        while !session.value.is_empty() && !self.has_ended(&session.value, 10.0).await? {
            pace.next().await;
        }
        Ok(())
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        let session: Text = self.client.sandbox_call("SxSandboxResume", &Text::of(&sandbox.id)).await?;
        self.attach(CreateReply { sandbox_id: session.value, ..CreateReply::default() }, sandbox).await
    }

    async fn snapshot(&self, sandbox: &mut Sandbox, snapshot: &mut Snapshot) -> Result<()> {
        snapshot.id.set(sandbox.state::<Router>()?.snapshot(snapshot.lifetime).await?)
    }

    async fn restore(&self, snapshot: &Snapshot, sandbox: &mut Sandbox) -> Result<()> {
        self.start(snapshot.id.to_string(), sandbox).await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        let id = Text::of(&resource.id);
        match resource.kind {
            ResourceKind::Snapshot => self.client.call("ImageDelete").grpc_unary(&id).await,
            _ if resource.id.starts_with(PERSISTENT_PREFIX) => {
                self.client.sandbox_call("SxSandboxTerminate", &id).await
            }
            _ => self.client.sandbox_call("SandboxTerminateV2", &id).await,
        }
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        let id = Text::of(&resource.id);
        Ok(match resource.kind {
            ResourceKind::Snapshot => {
                if_found(self.client.call("ImageFromId").grpc_unary::<()>(&id).await)?.is_some()
            }
            _ if resource.id.starts_with(PERSISTENT_PREFIX) => {
                let sandbox = if_found(self.client.sandbox_call::<Persistent>("SxSandboxGet", &id).await)?;
                sandbox.is_some_and(|sandbox| sandbox.terminated_at.is_none())
            }
            _ => !self.has_ended(&resource.id, 0.0).await?,
        })
    }

    /// A snapshot has no tags and is in no list. One whose id we lose ends with its lifetime.
    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let fetch = |cursor: Option<String>| async move {
            let request = ListRequest {
                app_id: self.app_id().await?,
                tags: only.iter().map(|only| label(Installation::LABEL, only.as_str())).collect(),
                page_token: cursor.unwrap_or_default(),
            };
            let page: ListReply = self.client.sandbox_call("SandboxListPage", &request).await?;
            Ok((page.sandboxes, Some(page.next_page_token).into()))
        };
        all_pages(fetch, found, |entry| {
            let (id, tags) = match (entry.sandbox, entry.persistent) {
                (Some(one), _) => {
                    ended(one.task.and_then(|task| task.result)).is_none().then_some((one.id, one.tags))
                }
                (_, Some(one)) => one.terminated_at.is_none().then_some((one.sx_id, one.tags)),
                _ => None,
            }?;
            let tag = tags.iter().find(|label| label.name == Tag::LABEL)?;
            Some(Resource::sandbox(id, Tag::parse(&tag.value)?))
        })
        .await
    }
}
