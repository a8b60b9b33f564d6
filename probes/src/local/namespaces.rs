//! bubblewrap and util-linux's `unshare`: new namespaces, an empty root with the host's programs
//! read-only, and no capabilities.

use std::path::{Path, PathBuf};

use async_trait::async_trait;
use tokio::process::Command;
use tokio::sync::OnceCell;

use super::disks::{self, Disks};
use super::host::{self, Shared};
use super::shell::{self, Shells};
use crate::common::shell_word;
use crate::{
    Capabilities, Driver, Egress, Installation, Output, Placement, Resource, ResourceKind, Result, Sandbox,
};
use crate::{Settings, Spec};

#[derive(Clone, Copy)]
pub(super) enum Tool {
    Bubblewrap,
    Unshare,
}

pub(super) struct Namespaces {
    tool: Tool,
    target: &'static str,
    program: PathBuf,
    shells: Shells,
    disks: Disks,
    works: OnceCell<()>,
}

impl Namespaces {
    pub fn new(tool: Tool, settings: &Settings) -> Result<Self> {
        let (target, program) = match tool {
            Tool::Bubblewrap => ("bubblewrap", host::program(settings, "bwrap", "bubblewrap")?),
            Tool::Unshare => ("unshare", host::program(settings, "unshare", "util-linux")?),
        };
        let disks = Disks::new(target, settings)?;
        Ok(Self { tool, target, program, shells: Shells::new(target), disks, works: OnceCell::new() })
    }

    fn command(&self, spec: &Spec) -> Result<Command> {
        let (mut command, shared) = (shell::command(&self.program), self.disks.shared(spec)?);
        if spec.runs_job {
            command.env("HOME", disks::HOME);
        }
        let open = spec.egress == Egress::Open;
        match self.tool {
            Tool::Bubblewrap => {
                command
                    .args(["--unshare-all", "--new-session", "--cap-drop", "ALL"])
                    .args(open.then_some("--share-net"));
                // bubblewrap's own first process would stay for as long as a step's background processes do.
                command.args(spec.runs_job.then_some("--as-pid-1"));
                for shared in shared {
                    match shared {
                        Shared::ReadOnly(path) => command.args(["--ro-bind", path, path]),
                        Shared::Link { path, to } => command.arg("--symlink").arg(to).arg(path),
                        Shared::Own { from, path } => command.arg("--bind").arg(from).arg(path),
                    };
                }
                command.args([
                    "--proc",
                    "/proc",
                    "--remount-ro",
                    "/proc",
                    "--dev",
                    "/dev",
                    "--tmpfs",
                    "/tmp",
                ]);
            }
            Tool::Unshare => {
                command.args([
                    "--user",
                    "--map-root-user",
                    "--pid",
                    "--fork",
                    "--kill-child",
                    "--mount",
                    "--ipc",
                    "--uts",
                ]);
                // A job's folder may be under `/tmp`, where the new root would hide it.
                let root =
                    if spec.runs_job { self.disks.folder(&spec.tag).join("root") } else { "/tmp".into() };
                let script = confinement(&root, shared, spec.runs_job);
                command.args((!open).then_some("--net")).args(["sh", "-ec", &script, "sh"]);
            }
        }
        command.args(host::first_process(self.target, spec));
        Ok(command)
    }
}

/// What `unshare` leaves undone: by itself it still shows the host's files. The new root is mounted
/// over `root`, in the new mount namespace only. `/proc` is read-only because root could otherwise
/// change the host's kernel settings through it.
fn confinement(root: &Path, shared: Vec<Shared>, runs_job: bool) -> String {
    let root = shell_word(&root.to_string_lossy());
    let mut script =
        format!("mount -t tmpfs -o mode=755 sandbox {root}; cd {root}; mkdir dev etc old proc tmp\n");
    if runs_job {
        script += "mkdir -p dev/shm etc/ssl; ln -s /proc/self/fd dev/fd; ln -s fd/0 dev/stdin; ln -s fd/1 dev/stdout\n\
                   ln -s fd/2 dev/stderr; ln -s urandom dev/random; ip link set lo up 2>/dev/null || true\n";
    }
    for shared in shared {
        script += &match shared {
            Shared::Link { path, to } => format!("ln -s {} .{path}\n", shell_word(&to.to_string_lossy())),
            Shared::Own { from, path } => {
                let from = shell_word(&from.to_string_lossy());
                format!(
                    "if [ -d {from} ]; then mkdir -p .{path}; else : > .{path}; fi; mount --bind {from} .{path}\n"
                )
            }
            Shared::ReadOnly(path) => format!(
                "if [ -d {path} ]; then mkdir -p .{path}; else : > .{path}; fi\n\
                 mount --rbind {path} .{path}; mount -o remount,bind,ro .{path}\n"
            ),
        };
    }
    script
        + "for device in null zero urandom; do : > dev/$device; mount --bind /dev/$device dev/$device; done\n\
           mount -t proc -o ro,nosuid,nodev,noexec proc proc\n\
           pivot_root . old; cd /; umount -l /old; rmdir /old; unset OLDPWD\n\
           exec setsid setpriv --no-new-privs --bounding-set=-all --inh-caps=-all \"$@\""
}

#[async_trait]
impl Driver for Namespaces {
    fn capabilities(&self) -> Capabilities {
        Capabilities { files: true, egress_block: true, ..Capabilities::default() }
    }

    fn is_named_by_tag(&self, _kind: ResourceKind) -> bool {
        true
    }

    fn placement(&self) -> Placement {
        host::placement()
    }

    async fn prepare(&self) -> Result<()> {
        self.works.get_or_try_init(|| shell::trial(self)).await.copied()
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.shells.start(self.command(&sandbox.spec)?, sandbox).await
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        self.shells.exec(sandbox, code).await
    }

    async fn upload(&self, sandbox: &mut Sandbox, name: &str, text: &str) -> Result<()> {
        self.shells.upload(sandbox, name, text).await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        self.shells.end(&resource.tag).await?;
        self.disks.remove(&resource.tag).await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        Ok(self.disks.holds(&resource.tag) || host::is_running(self.target, &resource.tag).await?)
    }

    async fn list(&self, _only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let tags = host::processes(self.target).await?.into_iter().map(|(_, tag)| tag);
        found.extend(tags.map(|tag| Resource::sandbox(tag.to_string(), tag)));
        self.disks.list(found)
    }
}
