//! The values that pass between the runner and a driver.

use std::any::Any;
use std::ops::Deref;
use std::time::Duration;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::common::checked_id;
use crate::{Error, ErrorKind, Result, Tag};

/// What the runner asks of a new sandbox. Region, image and size come from the driver's options.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spec {
    /// Goes into the create request, as labels or as the name.
    pub tag: Tag,
    /// Goes into the create request, so that the provider ends the sandbox if we cannot.
    pub lifetime: Duration,
    /// The probe will pause, snapshot or fork it. Otherwise ask for one that leaves nothing behind.
    pub persistent: bool,
    pub egress: Egress,
    /// It will run the user's steps, which need more of a sandbox than our own scripts do.
    pub runs_job: bool,
}

impl Spec {
    pub fn new(tag: Tag, lifetime: Duration) -> Self {
        Self { tag, lifetime, persistent: false, egress: Egress::Default, runs_job: false }
    }
}

/// Whether a sandbox may reach the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Egress {
    /// The driver's choice.
    #[default]
    Default,
    Open,
    Blocked,
}

/// The provider's name for a resource, empty until it is known. It is all that `delete` needs, even in
/// another process, and never a secret, since it is stored.
#[derive(Default)]
pub struct Id {
    text: String,
    on_change: Option<Box<OnChange>>,
}

type OnChange = dyn Fn(&str) + Send + Sync;

impl Id {
    /// Call it the moment the provider names the resource, before any waiting: that sends it to the ledger.
    pub fn set(&mut self, id: impl Into<String>) -> Result<()> {
        let id = checked_id(id.into())?;
        if let Some(on_change) = self.on_change.as_ref().filter(|_| id != self.text) {
            on_change(&id);
        }
        self.text = id;
        Ok(())
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn known(&self) -> Option<String> {
        (!self.text.is_empty()).then(|| self.text.clone())
    }

    /// `on_change` runs inside timed spans, so it must not wait.
    pub(crate) fn watched(on_change: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { text: String::new(), on_change: Some(Box::new(on_change)) }
    }
}

impl Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

/// One sandbox. The runner makes it empty and the driver fills it in, so what the driver has learnt
/// survives an error or a deadline.
#[non_exhaustive]
pub struct Sandbox {
    pub spec: Spec,
    /// Any step may change it.
    pub id: Id,
    /// Starts as [`Driver::placement`](crate::Driver::placement). Correct it from the provider's reply.
    pub placement: Placement,
    /// When a self-expiring sandbox ends, if the provider says.
    pub expires_at: Option<DateTime<Utc>>,
    /// Add what each model call used, even a failed one.
    pub tokens: Tokens,
    state: Option<Box<dyn Any + Send + Sync>>,
}

impl Sandbox {
    pub fn new(spec: Spec, placement: Placement) -> Self {
        Self { spec, id: Id::default(), placement, expires_at: None, tokens: Tokens::default(), state: None }
    }

    /// Keeps the driver's own data, such as an endpoint, a token or an open socket.
    pub fn set_state<T: Any + Send + Sync>(&mut self, state: T) {
        self.state = Some(Box::new(state));
    }

    pub fn state<T: Any>(&self) -> Result<&T> {
        self.state.as_ref().and_then(|state| state.downcast_ref()).ok_or_else(no_state)
    }

    pub fn state_mut<T: Any>(&mut self) -> Result<&mut T> {
        self.state.as_mut().and_then(|state| state.downcast_mut()).ok_or_else(no_state)
    }

    /// The sandbox as `delete` and `exists` take it.
    pub fn resource(&self) -> Resource {
        Resource::sandbox(self.id.as_str(), self.spec.tag.clone())
    }
}

fn no_state() -> Error {
    Error::new(ErrorKind::Internal, "the driver has no session with this sandbox")
}

/// A saved sandbox. As with [`Sandbox`], the driver fills in the id as soon as it is known.
#[non_exhaustive]
pub struct Snapshot {
    /// Goes into the request, as labels or as the name.
    pub tag: Tag,
    /// Ask for this expiry, or the shortest that the provider allows above it.
    pub lifetime: Duration,
    pub id: Id,
}

impl Snapshot {
    pub fn new(tag: Tag, lifetime: Duration) -> Self {
        Self { tag, lifetime, id: Id::default() }
    }

    /// The snapshot as `delete` and `exists` take it.
    pub fn resource(&self) -> Resource {
        Resource::snapshot(self.id.as_str(), self.tag.clone())
    }
}

/// Something at a provider that can cost money until it is deleted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Resource {
    pub kind: ResourceKind,
    pub id: String,
    pub tag: Tag,
}

impl Resource {
    pub fn sandbox(id: impl Into<String>, tag: Tag) -> Self {
        Self { kind: ResourceKind::Sandbox, id: id.into(), tag }
    }

    pub fn snapshot(id: impl Into<String>, tag: Tag) -> Self {
        Self { kind: ResourceKind::Snapshot, id: id.into(), tag }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ResourceKind {
    Sandbox,
    Snapshot,
}

impl ResourceKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Sandbox => "sandbox",
            Self::Snapshot => "snapshot",
        }
    }
}

/// The result of code that ran to its end. Without the provider's explicit word that it ended,
/// return [`ErrorKind::CutStream`]: never assume an exit code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub exit_code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Where and how a sandbox really runs. `None` is the provider's default, unknown to us.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Placement {
    pub region: Option<String>,
    pub image: Option<String>,
    pub size: Size,
    pub connection: Connection,
}

impl Placement {
    pub(crate) fn is_local(&self) -> bool {
        self.connection == Connection::Local
    }
}

/// A sandbox's size, in vCPUs whatever the vendor's own unit is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SandboxSize")]
pub struct Size {
    pub vcpu: Option<f64>,
    pub memory_mib: Option<u64>,
}

/// Which connections are open when the stopwatch starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Connection {
    /// The policy for hosted providers: the control plane's connection is open, and a connection to
    /// the sandbox's own endpoint is made inside the timed span.
    #[default]
    Warm,
    /// Even the control plane's connection is made inside the timed span.
    New,
    /// No network is involved.
    Local,
}

impl Connection {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Warm => "warm",
            Self::New => "new",
            Self::Local => "local",
        }
    }
}

/// Tokens that model calls used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Tokens {
    pub input: u64,
    pub output: u64,
}

impl Tokens {
    pub fn add(&mut self, input: u64, output: u64) {
        self.input = self.input.saturating_add(input);
        self.output = self.output.saturating_add(output);
    }
}
