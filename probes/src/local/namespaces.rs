//! bubblewrap and util-linux's `unshare`: new namespaces, an empty root with the host's programs
//! read-only, and no capabilities.

use std::path::PathBuf;

use async_trait::async_trait;
use tokio::process::Command;
use tokio::sync::OnceCell;

use super::host::{self, Shared};
use super::shell::{self, Shells};
use crate::common::shell_word;
use crate::{
    Capabilities, Driver, Egress, Installation, Output, Placement, Resource, ResourceKind, Result, Sandbox,
};
use crate::{Settings, Spec, read_file_by_exec, write_file_by_exec};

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
    works: OnceCell<()>,
}

impl Namespaces {
    pub fn new(tool: Tool, settings: &Settings) -> Result<Self> {
        let (target, program) = match tool {
            Tool::Bubblewrap => ("bubblewrap", host::program(settings, "bwrap", "bubblewrap")?),
            Tool::Unshare => ("unshare", host::program(settings, "unshare", "util-linux")?),
        };
        Ok(Self { tool, target, program, shells: Shells::new(target), works: OnceCell::new() })
    }

    fn command(&self, spec: &Spec) -> Command {
        let mut command = shell::command(&self.program);
        let open = spec.egress == Egress::Open;
        match self.tool {
            Tool::Bubblewrap => {
                command
                    .args(["--unshare-all", "--new-session", "--cap-drop", "ALL"])
                    .args(open.then_some("--share-net"));
                for shared in host::shared(spec.egress) {
                    match shared {
                        Shared::ReadOnly(path) => command.args(["--ro-bind", path, path]),
                        Shared::Link { path, to } => command.arg("--symlink").arg(to).arg(path),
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
                command.args((!open).then_some("--net")).args(["sh", "-ec", &confinement(spec.egress), "sh"]);
            }
        }
        command.args(host::first_process(self.target, spec));
        command
    }
}

/// What `unshare` leaves undone: by itself it still shows the host's files. The new root is mounted
/// over `/tmp`, in the new mount namespace only. `/proc` is read-only because root could otherwise
/// change the host's kernel settings through it.
fn confinement(egress: Egress) -> String {
    let mut script =
        String::from("mount -t tmpfs -o mode=755 sandbox /tmp; cd /tmp; mkdir dev etc old proc tmp\n");
    for shared in host::shared(egress) {
        script += &match shared {
            Shared::Link { path, to } => format!("ln -s {} .{path}\n", shell_word(&to.to_string_lossy())),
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
        self.shells.start(self.command(&sandbox.spec), sandbox).await
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        self.shells.exec(sandbox, code).await
    }

    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        write_file_by_exec(self, sandbox, name, content).await
    }

    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        read_file_by_exec(self, sandbox, name).await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        self.shells.end(&resource.tag).await
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        host::is_running(self.target, &resource.tag).await
    }

    async fn list(&self, _only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let tags = host::processes(self.target).await?.into_iter().map(|(_, tag)| tag);
        found.extend(tags.map(|tag| Resource::sandbox(tag.to_string(), tag)));
        Ok(())
    }
}
