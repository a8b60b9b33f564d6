//! The driver that speaks JSON lines to any program. `docs/command-driver.md` defines the protocol.

mod messages;
mod program;

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use async_trait::async_trait;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use tokio::sync::Mutex;

use self::messages::{Content, Existence, Hello, Listing, Made, Moved, Ran, Saved, marks, order};
use self::program::Program;
use crate::driver::{script_to_write, stdout_of};
use crate::{Capabilities, Driver, DriverInfo, Error, ErrorKind, Installation, Output, Placement, Resource};
use crate::{Result, Sandbox, Settings, Snapshot, Tag};

const PROTOCOL: u32 = 1;
const HELLO_WAIT: Duration = Duration::from_secs(60);

/// The targets of this module.
pub fn drivers() -> Vec<DriverInfo> {
    vec![DriverInfo {
        target: "command",
        offering: "",
        runtime: None,
        variables: &[],
        paid: true,
        jobs: crate::JobSupport::SizedIfAsked,
        verified: "The protocol and its example pass the behaviour suite; the rest is up to your program.",
        build,
    }]
}

struct CommandDriver {
    settings: Settings,
    /// The last program that answered `hello`, and its answer.
    latest: RwLock<Option<(Arc<Program>, Hello)>>,
    starting: Mutex<()>,
}

fn build(settings: &Settings) -> Result<Arc<dyn Driver>> {
    if settings.options.command.is_empty() {
        return Err(Error::setup("set the target's `command` option to a program and its arguments"));
    }
    Ok(Arc::new(CommandDriver {
        settings: settings.clone(),
        latest: RwLock::default(),
        starting: Mutex::default(),
    }))
}

impl CommandDriver {
    /// The program, started again if it has ended. For untimed calls, so that teardown outlives a crash.
    async fn started(&self) -> Result<Arc<Program>> {
        let _one_at_a_time = self.starting.lock().await;
        if let Some((program, _)) = self.latest().filter(|(program, _)| program.is_running()) {
            return Ok(program);
        }
        let program = Arc::new(Program::start(&self.settings)?);
        let options = &self.settings.options;
        let greeting = json!({
            "protocol": PROTOCOL,
            "region": options.region,
            "image": options.image,
            "vcpu": options.size.vcpu,
            "memory_mib": options.size.memory_mib,
            "extra": options.extra,
        });
        let silent =
            |_| Error::setup("the program did not answer `hello`; it must flush each line that it prints");
        let hello =
            tokio::time::timeout(HELLO_WAIT, program.call("hello", greeting)).await.map_err(silent)??;
        *self.latest.write().unwrap_or_else(PoisonError::into_inner) = Some((program.clone(), hello));
        Ok(program)
    }

    /// A call that may be timed, and so never includes starting the program.
    async fn call<T: DeserializeOwned>(&self, op: &str, params: Value) -> Result<T> {
        let unstarted =
            || Error::new(ErrorKind::Internal, "the program is not running").with_outcome_unknown(false);
        self.latest().ok_or_else(unstarted)?.0.call(op, params).await
    }

    async fn make(&self, op: &str, mut params: Value, source: Option<(&str, &str)>) -> Result<String> {
        if let Some((name, id)) = source {
            params[name] = id.into();
        }
        Ok(self.call::<Made>(op, params).await?.sandbox)
    }

    /// A step after which some providers know the sandbox by another id.
    async fn step(&self, op: &str, sandbox: &mut Sandbox) -> Result<()> {
        let moved: Moved = self.call(op, json!({"sandbox": sandbox.id})).await?;
        if let Some(id) = moved.sandbox {
            sandbox.id.set(id)?;
        }
        Ok(())
    }

    fn hello(&self) -> Hello {
        self.latest().map(|(_, hello)| hello).unwrap_or_default()
    }

    fn latest(&self) -> Option<(Arc<Program>, Hello)> {
        self.latest.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

#[async_trait]
impl Driver for CommandDriver {
    fn capabilities(&self) -> Capabilities {
        self.hello().capabilities()
    }

    fn placement(&self) -> Placement {
        self.hello().placement()
    }

    fn has_global_ids(&self) -> bool {
        false
    }

    fn account(&self) -> Option<String> {
        self.hello().account.filter(|account| !account.is_empty())
    }

    async fn prepare(&self) -> Result<()> {
        self.started().await.map(drop)
    }

    async fn connect(&self, _concurrency: usize) -> Result<()> {
        if self.hello().ping { self.ping().await } else { Ok(()) }
    }

    async fn ping(&self) -> Result<()> {
        if !self.hello().ping {
            return Err(Error::unsupported("baseline request"));
        }
        self.call::<IgnoredAny>("ping", json!({})).await.map(drop)
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        sandbox.id.set(self.make("create", order(&sandbox.spec), None).await?)
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let Ran { exit_code, stdout, stderr } =
            self.call("exec", json!({"sandbox": sandbox.id, "code": code})).await?;
        Ok(Output { exit_code, stdout, stderr })
    }

    /// By exec, since the program's `write_file` may use any folder.
    async fn upload(&self, sandbox: &mut Sandbox, name: &str, text: &str) -> Result<()> {
        stdout_of(self.exec(sandbox, &script_to_write(name, text.as_bytes())).await?).map(drop)
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        let params = json!({"sandbox": sandbox.id, "name": name, "base64": STANDARD.encode(content)});
        self.call::<IgnoredAny>("write_file", params).await.map(drop)
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        let content: Content = self.call("read_file", json!({"sandbox": sandbox.id, "name": name})).await?;
        let unwrapped: String = content.base64.split_whitespace().collect();
        STANDARD
            .decode(unwrapped)
            .map_err(|_| Error::setup("the program's result for `read_file` is not base64"))
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.step("pause", sandbox).await
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.step("resume", sandbox).await
    }

    async fn snapshot(&self, sandbox: &mut Sandbox, snapshot: &mut Snapshot) -> Result<()> {
        let mut params = marks(&snapshot.tag, snapshot.lifetime);
        params["sandbox"] = sandbox.id.as_str().into();
        snapshot.id.set(self.call::<Saved>("snapshot", params).await?.snapshot)
    }

    async fn restore(&self, snapshot: &Snapshot, sandbox: &mut Sandbox) -> Result<()> {
        sandbox.id.set(self.make("restore", order(&sandbox.spec), Some(("snapshot", &snapshot.id))).await?)
    }

    async fn fork(&self, parent: &mut Sandbox, child: &mut Sandbox) -> Result<()> {
        child.id.set(self.make("fork", order(&child.spec), Some(("sandbox", &parent.id))).await?)
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        let params = json!({"kind": resource.kind, "id": resource.id});
        self.started().await?.call::<IgnoredAny>("delete", params).await.map(drop)
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        let params = json!({"kind": resource.kind, "id": resource.id});
        Ok(self.started().await?.call::<Existence>("exists", params).await?.exists)
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let labels = BTreeMap::from_iter(only.map(|only| (Installation::LABEL, only.as_str())));
        let params = json!({"labels": labels, "prefix": Installation::prefix_of(only)});
        let listing: Listing = self.started().await?.call("list", params).await?;
        found.extend(listing.resources.into_iter().filter_map(|listed| {
            Some(Resource { kind: listed.kind, id: listed.id, tag: Tag::parse(&listed.tag?)? })
        }));
        let broke_off =
            |why: String| Error::new(ErrorKind::Unavailable, self.settings.redactor.excerpt(&why));
        listing.incomplete.map(broke_off).map_or(Ok(()), Err)
    }
}
