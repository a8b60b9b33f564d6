//! gVisor's `runsc`, with or without root.
//!
//! Each sandbox runs in the foreground of a `runsc` that we hold, so it is reaped at once and ends
//! with us. Each resource has a folder named by its tag: a sandbox's bundle, or a snapshot's image.

use std::fs;
use std::io::{self, ErrorKind::NotFound};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use async_trait::async_trait;
use rustix::process::{getegid, geteuid};
use serde_json::json;
use tokio::process::Command;
use tokio::sync::OnceCell;

use super::disks::{self, Disks, make_private};
use super::host::{self, Shared, names};
use super::shell::{self, Shells};
use crate::{Capabilities, Driver, Egress, Error, ErrorKind, Installation, Keeps, Output, Placement};
use crate::{Resource, ResourceKind, Result, Sandbox, Settings, Snapshot, Spec, Tag};

const TARGET: &str = "gvisor";

/// The status with which `runsc` reports a failure of its own.
const RUNSC_FAILED: i32 = 128;

pub(super) fn build(settings: &Settings) -> Result<Arc<dyn Driver>> {
    let program = host::program(settings, "runsc", "runsc (gVisor)")?;
    let temporary = PathBuf::from(settings.optional("TMPDIR")?.unwrap_or_else(|| "/tmp".into()));
    let temporary = std::path::absolute(temporary).map_err(host::failed("find TMPDIR"))?;
    let home = temporary.join(format!("sanderling-gvisor-{}", geteuid().as_raw()));
    let disks = Disks::new(TARGET, settings)?;
    Ok(Arc::new(Gvisor { program, home, disks, shells: Shells::new(TARGET), works: OnceCell::new() }))
}

struct Gvisor {
    program: PathBuf,
    home: PathBuf,
    disks: Disks,
    shells: Shells,
    works: OnceCell<()>,
}

impl Gvisor {
    fn folder(&self, kind: ResourceKind, tag: &Tag) -> PathBuf {
        self.home.join(kind.as_str()).join(tag.as_str())
    }

    fn runsc(&self, spec: &Spec, verb: &str) -> Command {
        let mut command = shell::command(&self.program);
        let network = if spec.egress == Egress::Open { "--network=host" } else { "--network=none" };
        command.arg("--root").arg(self.home.join("state")).args([network, "--ignore-cgroups", verb]);
        command
    }

    /// Runs a verb on a sandbox to its end.
    async fn control(&self, spec: &Spec, verb: &str, image: Option<&Path>) -> Result<()> {
        let mut command = self.runsc(spec, verb);
        if let Some(image) = image {
            fs::create_dir_all(image).map_err(host::failed("make the snapshot's folder"))?;
            command.arg("--image-path").arg(image);
        }
        match finish(command.arg(host::marker(TARGET, &spec.tag))).await? {
            Output { exit_code: 0, .. } => Ok(()),
            Output { stderr, .. } => {
                Err(Error::new(ErrorKind::Unavailable, format!("runsc {verb}: {stderr}")))
            }
        }
    }

    /// Starts a sandbox afresh, or from a checkpoint.
    async fn boot(&self, sandbox: &mut Sandbox, image: Option<&Path>) -> Result<()> {
        let bundle = self.folder(ResourceKind::Sandbox, &sandbox.spec.tag);
        sandbox.id.set(sandbox.spec.tag.as_str())?;
        if !bundle.exists() {
            let shared = self.disks.shared(&sandbox.spec)?;
            make_private(&self.home)
                .and_then(|()| write_bundle(&bundle, &sandbox.spec, shared))
                .map_err(host::failed("write the bundle"))?;
        }
        let mut command = self.runsc(&sandbox.spec, if image.is_some() { "restore" } else { "run" });
        if let Some(image) = image {
            command.arg("--image-path").arg(image);
        }
        command.arg("--bundle").arg(bundle).arg(host::marker(TARGET, &sandbox.spec.tag));
        self.shells.start(command, sandbox).await
    }

    /// Removes a resource's folder, and the state that a killed `runsc` leaves.
    fn remove_files(&self, resource: &Resource) -> io::Result<()> {
        let unless_absent =
            |removed: io::Result<()>| removed.or_else(|e| if e.kind() == NotFound { Ok(()) } else { Err(e) });
        for name in
            names(&self.home.join("state"))?.iter().filter(|name| name.contains(resource.tag.as_str()))
        {
            unless_absent(fs::remove_file(self.home.join("state").join(name)))?;
        }
        unless_absent(fs::remove_dir_all(self.folder(resource.kind, &resource.tag)))
    }
}

async fn finish(command: &mut Command) -> Result<Output> {
    let output = command.output().await.map_err(host::failed("run runsc"))?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let exit_code =
        output.status.code().ok_or_else(|| Error::new(ErrorKind::CutStream, "runsc was killed"))?;
    Ok(Output { exit_code, stdout: text(&output.stdout), stderr: text(&output.stderr) })
}

fn write_bundle(bundle: &Path, spec: &Spec, shared: Vec<Shared>) -> io::Result<()> {
    let inside = |path: &str| bundle.join(format!("root{path}"));
    let mut mounts = Vec::new();
    for (path, kind) in [("/proc", "proc"), ("/dev", "tmpfs"), ("/tmp", "tmpfs")] {
        fs::create_dir_all(inside(path))?;
        mounts.push(json!({"destination": path, "type": kind, "source": kind}));
    }
    for shared in shared {
        match shared {
            Shared::Link { path, to } => symlink(to, inside(path))?,
            Shared::Own { from, path } => {
                mounts.push(json!({"destination": path, "type": "bind", "source": from.to_string_lossy(), "options": ["rbind", "rw"]}));
            }
            Shared::ReadOnly(path) => {
                mounts.push(
                    json!({"destination": path, "type": "bind", "source": path, "options": ["rbind", "ro"]}),
                );
            }
        }
    }
    let mut linux = json!({});
    let mut namespaces = vec!["pid", "ipc", "uts", "mount"];
    namespaces.extend((spec.egress != Egress::Open).then_some("network"));
    if !geteuid().is_root() {
        // runsc's own --rootless allows only one-shot commands.
        namespaces.push("user");
        linux["uidMappings"] = json!([{"containerID": 0, "hostID": geteuid().as_raw(), "size": 1}]);
        linux["gidMappings"] = json!([{"containerID": 0, "hostID": getegid().as_raw(), "size": 1}]);
    }
    linux["namespaces"] = namespaces.iter().map(|kind| json!({"type": kind})).collect();
    let config = json!({
        "ociVersion": "1.0.0",
        "root": {"path": "root", "readonly": true},
        "process": {
            "args": host::first_process(TARGET, spec),
            "env": [format!("PATH={}", host::PATH), format!("HOME={}", if spec.runs_job { disks::HOME } else { "/tmp" })],
            "cwd": "/tmp",
            "user": {"uid": 0, "gid": 0},
        },
        "mounts": mounts,
        "linux": linux,
    });
    fs::write(bundle.join("config.json"), config.to_string())
}

#[async_trait]
impl Driver for Gvisor {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            files: true,
            pause: Some(Keeps::Memory),
            snapshot: true,
            restore: true,
            fork: true,
            // The test needs an open sandbox too, and runsc shares the host's network only with root.
            egress_block: geteuid().is_root(),
            ..Capabilities::default()
        }
    }

    fn is_named_by_tag(&self, _kind: ResourceKind) -> bool {
        true
    }

    fn placement(&self) -> Placement {
        host::placement()
    }

    async fn prepare(&self) -> Result<()> {
        make_private(&self.home)
            .map_err(|error| Error::setup(format!("cannot use {}: {error}", self.home.display())))?;
        self.works.get_or_try_init(|| shell::trial(self)).await.copied()
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.boot(sandbox, None).await
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        let id = host::marker(TARGET, &sandbox.spec.tag);
        let output = finish(self.runsc(&sandbox.spec, "exec").args([&id, "sh", "-c", code])).await?;
        if output.exit_code == RUNSC_FAILED {
            return Err(Error::new(ErrorKind::Unavailable, format!("runsc exec: {}", output.stderr)));
        }
        Ok(output)
    }

    async fn upload(&self, sandbox: &mut Sandbox, name: &str, text: &str) -> Result<()> {
        self.shells.upload(sandbox, name, text).await
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.control(&sandbox.spec, "pause", None).await
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.control(&sandbox.spec, "resume", None).await
    }

    async fn snapshot(&self, sandbox: &mut Sandbox, snapshot: &mut Snapshot) -> Result<()> {
        snapshot.id.set(snapshot.tag.as_str())?;
        self.control(&sandbox.spec, "checkpoint", Some(&self.folder(ResourceKind::Snapshot, &snapshot.tag)))
            .await
    }

    async fn restore(&self, snapshot: &Snapshot, sandbox: &mut Sandbox) -> Result<()> {
        self.boot(sandbox, Some(&self.folder(ResourceKind::Snapshot, &snapshot.tag))).await
    }

    /// A checkpoint stops its source, so both sides are restored from it. It lies in the parent's
    /// folder and goes with that.
    async fn fork(&self, parent: &mut Sandbox, child: &mut Sandbox) -> Result<()> {
        let image = self.folder(ResourceKind::Sandbox, &parent.spec.tag).join(child.spec.tag.as_str());
        let saved = self.control(&parent.spec, "checkpoint", Some(&image)).await;
        saved.map_err(|error| error.with_outcome_unknown(false))?;
        self.shells.end(&parent.spec.tag).await?;
        let (parent, child) = tokio::join!(self.boot(parent, Some(&image)), self.boot(child, Some(&image)));
        parent.and(child)
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        self.shells.end(&resource.tag).await?;
        self.disks.remove(&resource.tag).await?;
        self.remove_files(resource).map_err(host::failed("remove the sandbox's files"))
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        Ok(self.folder(resource.kind, &resource.tag).exists()
            || self.disks.holds(&resource.tag)
            || host::is_running(TARGET, &resource.tag).await?)
    }

    async fn list(&self, _only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        for kind in [ResourceKind::Sandbox, ResourceKind::Snapshot] {
            let names = names(&self.home.join(kind.as_str())).map_err(host::failed("list sandboxes"))?;
            let tags = names.iter().filter_map(|name| Tag::parse(name));
            found.extend(tags.map(|tag| Resource { kind, id: tag.to_string(), tag }));
        }
        self.disks.list(found)
    }
}
