//! The files and processes of one pretend sandbox.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Component, Path, PathBuf};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};

/// Absolute paths under these folders are the sandbox's own, in commands as well as in file calls.
const PRIVATE_FOLDERS: [&str; 7] =
    ["/tmp", "/var/tmp", "/workspace", "/home/user", "/mnt/data", "/project", "/vercel"];

/// A command to run.
#[derive(Clone, Debug)]
pub struct Exec {
    pub argv: Vec<String>,
}

impl Exec {
    pub fn argv(argv: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { argv: argv.into_iter().map(Into::into).collect() }
    }

    pub fn shell(script: &str) -> Self {
        Self::argv(["sh", "-c", script])
    }
}

#[derive(Clone, Debug, Default)]
pub struct Output {
    /// As a shell reports it: 127 for a missing program, 128 and more for a signal.
    pub exit_code: i32,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Output {
    pub fn stdout_text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    pub fn stderr_text(&self) -> String {
        String::from_utf8_lossy(&self.stderr).into_owned()
    }
}

pub(super) struct Machine {
    pub root: PathBuf,
    /// Leads the group that every command joins. While it is unreaped, the group's id cannot be reused.
    leader: Option<Child>,
}

impl Machine {
    pub fn new(root: PathBuf) -> Self {
        Self { root, leader: None }
    }

    /// Where a sandbox's path is on this machine. A relative one starts from the working folder.
    pub fn locate(&self, path: &str) -> io::Result<PathBuf> {
        if Path::new(path).components().any(|part| part == Component::ParentDir) {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the path contains `..`"));
        }
        Ok(if path.starts_with('/') {
            self.root.join(path.trim_start_matches('/'))
        } else {
            self.home().join(path)
        })
    }

    fn home(&self) -> PathBuf {
        self.root.join("home/user")
    }

    pub fn signal(&self, signal: Signal) {
        if let Some(leader) = &self.leader {
            kill_process_group(Pid::from_child(leader), signal).ok();
        }
    }

    pub fn end_processes(&mut self) {
        self.signal(Signal::KILL);
        if let Some(mut leader) = self.leader.take() {
            leader.wait().ok();
        }
    }

    fn group(&mut self) -> io::Result<i32> {
        if let Some(leader) = &self.leader {
            return Ok(leader.id() as i32);
        }
        for folder in PRIVATE_FOLDERS {
            fs::create_dir_all(self.locate(folder)?)?;
        }
        // If the stand-in is killed, the pipe closes and the leader takes its own group down.
        let leader = Command::new("/bin/sh")
            .args(["-c", "read line; kill -s KILL 0"])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(self.leader.insert(leader).id() as i32)
    }

    /// Starts the command; the future gives its output. Files, unlike pipes, need not be closed by a
    /// background child for that.
    pub fn start(&mut self, exec: &Exec) -> io::Result<impl Future<Output = io::Result<Output>> + use<>> {
        let group = self.group()?;
        let root = self.root.display().to_string();
        let mut argv = exec.argv.iter().map(|argument| relocate(argument, &root));
        let program = argv.next().ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "no command"))?;
        // A login shell would read this machine's profile.
        let is_shell = program.ends_with("sh");
        let argv = argv.filter(|argument| !(is_shell && argument == "-l"));

        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        let spawned = tokio::process::Command::new(&program)
            .args(argv)
            .env_clear()
            .env("PATH", concat!(env!("CARGO_MANIFEST_DIR"), "/shims:/usr/local/bin:/usr/bin:/bin"))
            .env("HOME", self.home())
            .env("TMPDIR", self.root.join("tmp"))
            .current_dir(self.home())
            .stdin(Stdio::null())
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            .process_group(group)
            .kill_on_drop(true)
            .spawn();
        Ok(async move {
            let status = match spawned {
                Ok(mut child) => child.wait().await?,
                Err(error) => {
                    let stderr = format!("{program}: {error}\n").into();
                    return Ok(Output { exit_code: 127, stdout: Vec::new(), stderr });
                }
            };
            let exit_code = status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or_default());
            Ok(Output { exit_code, stdout: contents(stdout)?, stderr: contents(stderr)? })
        })
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.end_processes();
        fs::remove_dir_all(&self.root).ok();
    }
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Puts `root` in front of each path in the text that starts with a private folder.
fn relocate(text: &str, root: &str) -> String {
    let in_name = |c: char| c.is_alphanumeric() || "._-".contains(c);
    let mut moved = String::new();
    for (at, c) in text.char_indices() {
        let (before, rest) = text.split_at(at);
        let is_private =
            |folder: &&str| rest.strip_prefix(folder).is_some_and(|after| !after.starts_with(in_name));
        if !before.ends_with(in_name) && PRIVATE_FOLDERS.iter().any(is_private) {
            moved.push_str(root);
        }
        moved.push(c);
    }
    moved
}

/// Copies a folder's files and subfolders. A folder that was never made counts as empty.
pub(super) fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    if !from.exists() {
        return Ok(());
    }
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (kind, target) = (entry.file_type()?, to.join(entry.file_name()));
        if kind.is_dir() {
            copy_tree(&entry.path(), &target)?;
        } else if kind.is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
