//! The one trait that every provider is reached through.

use async_trait::async_trait;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use chrono::{DateTime, Utc};

use crate::transport::Endpoint;
use crate::{Capabilities, Error, ErrorKind, Installation, Output, Placement, Resource, Result};
use crate::{ResourceKind, Sandbox, Size, Snapshot, Teardown, Unasked};

/// One provider's protocol.
///
/// A driver sends each request once and classifies what comes back. It may wait for a state that a
/// step needs, with no deadline of its own: the runner drops the future when time is up. One driver
/// serves all the concurrent sandboxes of a run.
#[async_trait]
pub trait Driver: Send + Sync {
    /// May change during `prepare`, where it depends on the host or on another program.
    fn capabilities(&self) -> Capabilities;

    /// The region, image and size that `create` asks for.
    fn placement(&self) -> Placement;

    /// What the provider may give, and bill, beyond the placement.
    fn unasked(&self) -> Unasked {
        Unasked::default()
    }

    /// Whether the id of every resource of this kind is its tag, so that one whose create was never
    /// answered can still be looked up directly.
    fn is_named_by_tag(&self, _kind: ResourceKind) -> bool {
        false
    }

    /// Whether no two accounts can have the same id, so that a key that finds one of our ids is the account's.
    fn has_global_ids(&self) -> bool {
        true
    }

    /// Names the account once prepared, if the driver can. It then stands in for the key, which may change.
    fn account(&self) -> Option<String> {
        None
    }

    /// Untimed work that every other call may rely on, such as fetching a token. It comes before a
    /// sweep too, may be called again, and must start nothing billable.
    async fn prepare(&self) -> Result<()> {
        Ok(())
    }

    /// The API that creates go to, if it is reached over HTTP. It serves `connect`, `ping` and `clock`.
    fn control_plane(&self) -> Option<&Endpoint> {
        None
    }

    /// Opens enough connections to the control plane for this many creates at once. It is timed
    /// apart from them.
    async fn connect(&self, concurrency: usize) -> Result<()> {
        match self.control_plane() {
            Some(api) => api.connect(concurrency).await,
            None => Ok(()),
        }
    }

    /// One cheap request to the control plane, timed as the baseline round trip.
    async fn ping(&self) -> Result<()> {
        self.control_plane().ok_or_else(|| Error::unsupported("baseline request"))?.ping().await
    }

    /// The provider's own clock, if it can be read. It is asked before time alone settles an entry.
    async fn clock(&self) -> Result<DateTime<Utc>> {
        // What cannot be deleted has its expiry in the ledger, and waits for no clock.
        let api = self.control_plane().filter(|_| self.capabilities().teardown == Teardown::Deletable);
        api.ok_or_else(|| Error::unsupported("clock"))?.clock().await
    }

    /// Makes the sandbox that `sandbox.spec` describes and sets `sandbox.id`.
    async fn create(&self, sandbox: &mut Sandbox) -> Result<()>;

    /// Runs code in the declared [`Language`](crate::Language) to its end. On a new or resumed
    /// sandbox the runner asks again after `NotReady` or `NotFound`, and counts the wait.
    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output>;

    /// Writes a small text file. `name` is a bare name of `[a-z0-9.-]`; the driver picks the folder.
    /// The default goes through the shell, for a provider that has no file API.
    async fn write_file(&self, sandbox: &mut Sandbox, name: &str, content: &[u8]) -> Result<()> {
        stdout_of(self.exec(sandbox, &script_to_write(name, content)).await?).map(drop)
    }

    /// Reads a file that `write_file` wrote.
    async fn read_file(&self, sandbox: &mut Sandbox, name: &str) -> Result<Vec<u8>> {
        let encoded = stdout_of(self.exec(sandbox, &format!("{ENTER_HOME}; base64 < '{name}'")).await?)?;
        STANDARD
            .decode(encoded.split_whitespace().collect::<String>())
            .map_err(|_| Error::new(ErrorKind::BadReply, "the file did not come back as base64"))
    }

    /// Puts a piece of a job, as ASCII text, in `/tmp` or in the home folder. It may hold secrets, so it should
    /// take a way that neither a log of commands nor a list of processes shows.
    async fn upload(&self, sandbox: &mut Sandbox, name: &str, text: &str) -> Result<()> {
        self.write_file(sandbox, name, text.as_bytes()).await
    }

    /// The size that the provider gave it, for a job's record.
    async fn size_given(&self, sandbox: &mut Sandbox) -> Result<Size> {
        Ok(sandbox.placement.size)
    }

    /// Renews what a long job can outlast, such as the sandbox's token or socket. It is called after a failed exec.
    /// `StepFailed` is the provider's word that it ended the sandbox for using too much memory.
    async fn reattach(&self, _sandbox: &mut Sandbox) -> Result<()> {
        Ok(())
    }

    /// Returns once the sandbox is paused. Whatever this or `resume` makes on the way, a snapshot
    /// or a successor, must carry the sandbox's tag, so that teardown finds it in `list`.
    async fn pause(&self, _sandbox: &mut Sandbox) -> Result<()> {
        Err(Error::unsupported("pause"))
    }

    async fn resume(&self, _sandbox: &mut Sandbox) -> Result<()> {
        Err(Error::unsupported("resume"))
    }

    /// Saves the sandbox, sets `snapshot.id` and returns once it can be restored. It is the last
    /// step on a sandbox, so it may stop it.
    async fn snapshot(&self, _sandbox: &mut Sandbox, _snapshot: &mut Snapshot) -> Result<()> {
        Err(Error::unsupported("snapshot"))
    }

    /// Like `create`, from a snapshot.
    async fn restore(&self, _snapshot: &Snapshot, _sandbox: &mut Sandbox) -> Result<()> {
        Err(Error::unsupported("restore"))
    }

    /// Like `create`, as a copy of a running sandbox. Where the request takes no labels, the child
    /// may carry its parent's tag.
    async fn fork(&self, _parent: &mut Sandbox, _child: &mut Sandbox) -> Result<()> {
        Err(Error::unsupported("fork"))
    }

    /// Asks for a sandbox, in any state, or a snapshot to be removed for good. Pass on `NotFound`
    /// and `Conflict`: the runner knows what they mean.
    async fn delete(&self, _resource: &Resource) -> Result<()> {
        Err(Error::unsupported("delete"))
    }

    /// False only on the provider's word that the resource is gone or in a terminal state that
    /// costs nothing. It must not wake or start anything.
    async fn exists(&self, _resource: &Resource) -> Result<bool> {
        Err(Error::unsupported("lookup"))
    }

    /// Adds every sandbox that still exists and carries a [`Tag`](crate::Tag), paused and stopped ones
    /// included. Add each page as it arrives, so that an error or a deadline loses none. `only` is for
    /// the provider's filter: [`Listing`](crate::Listing) drops other installations' itself.
    async fn list(&self, _only: Option<&Installation>, _found: &mut Vec<Resource>) -> Result<()> {
        Err(Error::unsupported("listing"))
    }

    /// Like `list`, for snapshots that are in a list of their own. `Unsupported` if this server lacks it.
    async fn list_snapshots(&self, _only: Option<&Installation>, _found: &mut Vec<Resource>) -> Result<()> {
        Ok(())
    }
}

/// A shell script that writes a file where the default `read_file` looks for it.
pub(crate) fn script_to_write(name: &str, content: &[u8]) -> String {
    format!("{ENTER_HOME}; echo '{}' | base64 -d > '{name}'", STANDARD.encode(content))
}

/// Prefers the home folder, because `/tmp` is often memory, which a disk-only pause may drop.
pub(crate) const ENTER_HOME: &str = r#"cd "${HOME:-/tmp}" 2>/dev/null && [ -w . ] || cd /tmp"#;

/// What a script printed, if it succeeded.
pub(crate) fn stdout_of(output: Output) -> Result<String> {
    let Output { exit_code, stdout, stderr } = output;
    let said = if stderr.trim().is_empty() { stdout.trim() } else { stderr.trim() };
    match exit_code {
        0 => Ok(stdout),
        126 | 127 => Err(Error::setup(format!("the image lacks a program that the probe needs: {said}"))),
        _ => Err(Error::new(ErrorKind::WrongAnswer, format!("exit status {exit_code}: {said}"))),
    }
}
