//! A sandbox whose first process is a shell that we hold by its pipes. It ends when we do, even on
//! SIGKILL, because its input closes.

use std::collections::HashMap;
use std::process::Stdio;
use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::Duration;

use chrono::Utc;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::sync::Mutex;
use tokio::time::timeout;

use super::host;
use crate::common::shell_word;
use crate::driver::stdout_of;
use crate::scripts::{Challenge, nonce};
use crate::{Driver, Error, ErrorKind, Installation, Language, Listing, Output, Result, Sandbox, Spec, Tag};

const LARGEST_OUTPUT: usize = 1 << 20;

/// How long a shell gets to leave by itself, which lets each process be reaped by its own parent.
const POLITE_EXIT: Duration = Duration::from_secs(2);

/// The shells of one driver.
pub(super) struct Shells {
    target: &'static str,
    held: std::sync::Mutex<HashMap<Tag, Arc<Mutex<Shell>>>>,
}

struct Shell {
    child: Child,
    stdin: Option<ChildStdin>,
    stdout: ChildStdout,
    stderr: ChildStderr,
}

/// A command that sees none of our environment, and that Ctrl-C at the terminal does not reach.
pub(super) fn command(program: &std::path::Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", host::PATH).env("HOME", "/tmp").current_dir("/").process_group(0);
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    command
}

impl Shells {
    pub fn new(target: &'static str) -> Self {
        Self { target, held: Default::default() }
    }

    /// Starts the sandbox's command and waits for its shell to answer.
    pub async fn start(&self, mut command: Command, sandbox: &mut Sandbox) -> Result<()> {
        let spawned = command.stdin(Stdio::piped()).spawn();
        let mut child =
            spawned.map_err(|error| host::failed("start the sandbox")(error).with_outcome_unknown(false))?;
        sandbox.id.set(sandbox.spec.tag.as_str())?;
        let (stdin, Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(Error::new(ErrorKind::Internal, "the sandbox has no pipes"));
        };
        let shell = Arc::new(Mutex::new(Shell { child, stdin, stdout, stderr }));
        self.held().insert(sandbox.spec.tag.clone(), shell.clone());
        shell.lock().await.send(":").await.map(drop)
    }

    pub async fn exec(&self, sandbox: &Sandbox, code: &str) -> Result<Output> {
        self.send(sandbox, &format!("sh -c {} </dev/null", shell_word(code))).await
    }

    /// Through the pipe and a built-in command, so that the text is no process's argument.
    pub async fn upload(&self, sandbox: &Sandbox, name: &str, text: &str) -> Result<()> {
        stdout_of(self.send(sandbox, &format!("printf %s {} > /tmp/{name}", shell_word(text))).await?)
            .map(drop)
    }

    async fn send(&self, sandbox: &Sandbox, command: &str) -> Result<Output> {
        let shell = self.held().get(&sandbox.spec.tag).cloned();
        let shell =
            shell.ok_or_else(|| Error::new(ErrorKind::Internal, "this process holds no such sandbox"))?;
        shell.lock().await.send(command).await
    }

    /// Ends a sandbox, whichever process started it.
    pub async fn end(&self, tag: &Tag) -> Result<()> {
        let Some(shell) = self.held().remove(tag) else { return host::kill(self.target, tag).await };
        let mut shell = shell.lock().await;
        shell.stdin = None;
        if timeout(POLITE_EXIT, shell.child.wait()).await.is_err() {
            host::kill(self.target, tag).await?;
            shell.child.kill().await.map_err(host::failed("end the sandbox"))?;
        }
        Ok(())
    }

    fn held(&self) -> MutexGuard<'_, HashMap<Tag, Arc<Mutex<Shell>>>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shell {
    /// Runs one command. A fresh boundary closes each stream, on standard output after the status.
    async fn send(&mut self, command: &str) -> Result<Output> {
        let boundary = nonce();
        let line = format!("{command}; printf ' %d{boundary}' $?; printf {boundary} >&2\n");
        if let Some(stdin) = &mut self.stdin {
            // If the shell is gone, its standard error says why.
            let _ = stdin.write_all(line.as_bytes()).await;
        }
        let ((stdout, complete), (stderr, _)) =
            tokio::try_join!(read_to(&mut self.stdout, &boundary), read_to(&mut self.stderr, &boundary))?;
        let ended = stdout.rsplit_once(' ').filter(|_| complete);
        match ended.and_then(|(stdout, status)| Some((stdout, status.parse().ok()?))) {
            Some((stdout, exit_code)) => Ok(Output { exit_code, stdout: stdout.to_owned(), stderr }),
            None => Err(Error::new(ErrorKind::CutStream, format!("the sandbox ended: {}", stderr.trim()))),
        }
    }
}

/// The text before the boundary, and whether the boundary came.
async fn read_to(pipe: &mut (impl AsyncRead + Unpin), boundary: &str) -> Result<(String, bool)> {
    let mut bytes = Vec::new();
    let mut searched = 0;
    loop {
        let read = pipe.read_buf(&mut bytes).await.map_err(host::failed("read from the sandbox"))?;
        let found =
            bytes[searched..].windows(boundary.len()).position(|window| window == boundary.as_bytes());
        if found.is_some() || read == 0 {
            let end = found.map_or(bytes.len(), |at| searched + at);
            return Ok((String::from_utf8_lossy(&bytes[..end]).into_owned(), found.is_some()));
        }
        if bytes.len() > LARGEST_OUTPUT {
            return Err(Error::new(ErrorKind::BadReply, "the output is over 1 MiB"));
        }
        searched = bytes.len().saturating_sub(boundary.len());
    }
}

/// Starts one sandbox to see whether the host allows it. It needs no ledger entry, as it ends with us.
pub(super) async fn trial(driver: &dyn Driver) -> Result<()> {
    // All trials share one mark, so that each can clear away the files of one that was killed.
    let trials = Installation::parse("00000000").unwrap_or_else(Installation::random);
    for old in Listing::whole(driver, &trials).await?.iter().filter(|old| old.tag.lease_end() < Utc::now()) {
        let _ = driver.delete(old).await;
    }
    let lifetime = Duration::from_secs(60);
    let spec = Spec::new(Tag::new(&trials, Utc::now() + lifetime), lifetime);
    let mut sandbox = Sandbox::new(spec, driver.placement());
    let challenge = Challenge::fresh(Language::Shell);
    let tried = async {
        driver.create(&mut sandbox).await?;
        challenge.verify(driver.exec(&mut sandbox, &challenge.code).await?)
    }
    .await;
    let deleted = driver.delete(&sandbox.resource()).await;
    tried
        .and(deleted)
        .map_err(|error| Error::setup(format!("it does not work on this host: {}", error.message)))
}
