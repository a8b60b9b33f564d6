//! What local drivers need of the host: its programs, its system folders and its processes.

use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::process::{Pid, Signal, kill_process};

use crate::{Connection, Egress, Error, ErrorKind, Options, Placement, Result, Settings, Spec, Tag};

/// Where programs are found inside a sandbox.
pub(super) const PATH: &str = "/usr/bin:/bin:/usr/sbin:/sbin";

/// A sandbox runs the host's own `/usr`, at the host's size.
pub(super) fn placement() -> Placement {
    Placement { connection: Connection::Local, ..Placement::default() }
}

/// Finds a program on `PATH`, for a target that takes no options.
pub(super) fn program(settings: &Settings, name: &str, package: &str) -> Result<PathBuf> {
    if !cfg!(target_os = "linux") {
        return Err(Error::setup("it needs Linux"));
    }
    if settings.options != Options::default() {
        return Err(Error::setup("it runs the host's programs at the host's size, and takes no options"));
    }
    let path = settings.optional("PATH")?.unwrap_or_else(|| PATH.to_owned());
    let runs =
        |file: &PathBuf| file.metadata().is_ok_and(|m| m.is_file() && m.permissions().mode() & 0o111 != 0);
    let found = std::env::split_paths(&path)
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(name))
        .find(runs);
    found.ok_or_else(|| Error::setup(format!("{name} is not on PATH: install {package}")))
}

/// A path of the host that a sandbox gets.
pub(super) enum Shared {
    ReadOnly(&'static str),
    Link {
        path: &'static str,
        to: PathBuf,
    },
    /// A file or folder that was made for this sandbox, which may write to it.
    Own {
        from: PathBuf,
        path: &'static str,
    },
}

/// The host's programs and libraries, and with open egress what it takes to reach a URL.
pub(super) fn shared(spec: &Spec) -> Vec<Shared> {
    let system =
        ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"].map(|path| match std::fs::read_link(path) {
            Ok(to) => (path, Shared::Link { path, to }),
            Err(_) => (path, Shared::ReadOnly(path)),
        });
    let is_open = spec.egress == Egress::Open;
    let extras: [(bool, &[&str]); 3] = [
        (is_open, &["/etc/resolv.conf", "/etc/hosts", "/etc/ssl/certs"]),
        // Programs such as `awk` and `cc` are links through the first.
        (spec.runs_job, &["/etc/alternatives", "/etc/ld.so.cache"]),
        // Where Fedora and Arch keep their certificates.
        (
            is_open && spec.runs_job,
            &[
                "/etc/ssl/cert.pem",
                "/etc/pki/tls/certs",
                "/etc/pki/ca-trust/extracted",
                "/etc/ca-certificates/extracted",
            ],
        ),
    ];
    let extras = extras.into_iter().filter(|(is_needed, _)| *is_needed).flat_map(|(_, paths)| paths);
    let all = system.into_iter().chain(extras.map(|path| (*path, Shared::ReadOnly(path))));
    all.filter(|(path, _)| Path::new(path).exists()).map(|(_, shared)| shared).collect()
}

/// The last argument of a sandbox's processes, by which any later process can find them.
pub(super) fn marker(target: &str, tag: &Tag) -> String {
    format!("{target}.{tag}")
}

/// A sandbox's first process: a shell that ends with its input, or with its lifetime.
pub(super) fn first_process(target: &str, spec: &Spec) -> Vec<String> {
    let seconds = spec.lifetime.as_secs().max(1).to_string();
    ["timeout", "-s", "KILL", &seconds, "sh", "-s", &marker(target, &spec.tag)].map(str::to_owned).into()
}

/// The live processes that carry a marker of this target.
pub(super) async fn processes(target: &'static str) -> Result<Vec<(Pid, Tag)>> {
    const PROGRAMS: [&str; 6] = ["unshare", "bwrap", "runsc", "runsc-sandbox", "timeout", "sh"];
    let marked = move |folder: PathBuf| {
        let pid = Pid::from_raw(folder.file_name()?.to_str()?.parse().ok()?)?;
        let line = std::fs::read_to_string(folder.join("cmdline")).ok()?;
        let mut arguments = line.split_terminator('\0');
        let program = arguments.next()?.rsplit('/').next()?;
        let tag = Tag::parse(arguments.next_back()?.strip_prefix(target)?.strip_prefix('.')?)?;
        PROGRAMS.contains(&program).then_some((pid, tag))
    };
    let scan =
        move || Ok(std::fs::read_dir("/proc")?.filter_map(|entry| marked(entry.ok()?.path())).collect());
    let scanned = tokio::task::spawn_blocking(scan).await.unwrap_or_else(|error| Err(error.into()));
    scanned.map_err(failed("read /proc"))
}

pub(super) async fn is_running(target: &'static str, tag: &Tag) -> Result<bool> {
    Ok(processes(target).await?.iter().any(|(_, found)| found == tag))
}

pub(super) async fn kill(target: &'static str, tag: &Tag) -> Result<()> {
    for (pid, _) in processes(target).await?.into_iter().filter(|(_, found)| found == tag) {
        match kill_process(pid, Signal::KILL) {
            Ok(()) | Err(rustix::io::Errno::SRCH) => {}
            Err(errno) => return Err(failed("end the sandbox")(errno.into())),
        }
    }
    Ok(())
}

pub(super) fn names(folder: &Path) -> io::Result<Vec<String>> {
    match std::fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect(),
    }
}

/// A fault of this host, such as a full disk or too many open files.
pub(super) fn failed(doing: &str) -> impl Fn(std::io::Error) -> Error {
    move |error| Error::new(ErrorKind::Internal, format!("cannot {doing}: {error}"))
}
