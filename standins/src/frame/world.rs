//! The state behind a stand-in: sandboxes, snapshots, the log and the planned faults.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io};

use axum::response::Response;
use chrono::Utc;
use rustix::process::Signal;
use serde_json::Value;

use super::fault::Plan;
use super::machine::{Machine, copy_tree};
use super::records::{Keeps, NewSandbox, Problem, Sandbox, Snapshot, Status, Tags};
use super::{Exec, Fault, Logged, Op, Options, Output, Plane, Provider, Refusal, instant, lock, random_id};

struct Slot {
    sandbox: Sandbox,
    /// `None` once the sandbox is gone.
    machine: Option<Machine>,
}

impl Slot {
    fn end(&mut self) {
        self.sandbox.status = Status::Gone;
        self.machine = None;
    }

    fn expire(&mut self) -> &mut Self {
        if self.sandbox.status == Status::Running
            && self.sandbox.expires_at.is_some_and(|at| at <= Utc::now())
        {
            self.end();
        }
        self
    }
}

#[derive(Default)]
struct Account {
    /// Oldest first.
    slots: Vec<Slot>,
    by_id: HashMap<String, usize>,
    snapshots: Vec<(Snapshot, Machine)>,
}

struct Shared {
    provider: Provider,
    options: Options,
    urls: [String; 3],
    scratch: PathBuf,
    account: Mutex<Account>,
    plan: Mutex<Plan>,
    log: Mutex<Vec<Logged>>,
    memos: Mutex<HashMap<String, Value>>,
}

/// The router's state, and a test's view of the stand-in. Clones share everything.
#[derive(Clone)]
pub struct World(Arc<Shared>);

/// Addresses and wording.
impl World {
    pub(super) fn new(provider: Provider, options: Options, urls: [String; 3], scratch: PathBuf) -> Self {
        let (account, plan, log, memos) = Default::default();
        Self(Arc::new(Shared { provider, options, urls, scratch, account, plan, log, memos }))
    }

    pub fn provider(&self) -> &Provider {
        &self.0.provider
    }

    /// The control plane, without a trailing slash.
    pub fn url(&self) -> &str {
        &self.0.urls[0]
    }

    /// The sandboxes' own endpoint: the same routes at another origin.
    pub fn sandbox_url(&self) -> &str {
        &self.0.urls[1]
    }

    pub(super) fn elsewhere_url(&self) -> &str {
        &self.0.urls[2]
    }

    pub fn refuse(&self, refusal: Refusal) -> Response {
        (self.0.provider.refuse)(refusal)
    }

    /// How many items to put on a page when the client asked for `limit`.
    pub fn page_size(&self, limit: Option<usize>) -> usize {
        limit.unwrap_or(usize::MAX).clamp(1, self.0.options.page_size.max(1))
    }

    /// Keeps whatever else a protocol needs between requests, such as an exec's result.
    pub fn remember(&self, key: impl Into<String>, value: Value) {
        lock(&self.0.memos).insert(key.into(), value);
    }

    pub fn recall(&self, key: &str) -> Option<Value> {
        lock(&self.0.memos).get(key).cloned()
    }

    /// Takes one off the number that is remembered under this key. False if none is left.
    pub fn count_down(&self, key: &str) -> bool {
        let left = self.recall(key).and_then(|left| left.as_u64()?.checked_sub(1));
        left.inspect(|&left| self.remember(key, left.into())).is_some()
    }
}

/// Sandboxes.
impl World {
    pub fn create(&self, new: NewSandbox) -> Sandbox {
        self.adopt(new, self.new_machine(), false)
    }

    /// A sandbox that belongs to someone else in the same account.
    pub fn add_foreign(&self, tags: Tags) -> Sandbox {
        self.adopt(NewSandbox { tags, ..NewSandbox::default() }, self.new_machine(), true)
    }

    fn new_machine(&self) -> Machine {
        Machine::new(self.0.scratch.join(random_id("")))
    }

    fn adopt(&self, new: NewSandbox, machine: Machine, foreign: bool) -> Sandbox {
        let created_at = Utc::now();
        let sandbox = Sandbox {
            id: new.id.unwrap_or_else(self.0.provider.new_id),
            token: random_id("token"),
            status: Status::Running,
            tags: new.tags,
            created_at,
            expires_at: new.lifetime.map(|lifetime| created_at + lifetime),
            request: new.request,
            foreign,
        };
        let account = &mut *lock(&self.0.account);
        account.by_id.insert(sandbox.id.clone(), account.slots.len());
        account.slots.push(Slot { sandbox: sandbox.clone(), machine: Some(machine) });
        sandbox
    }

    fn with_slot<T>(
        &self,
        id: &str,
        act: impl FnOnce(&mut Slot) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let account = &mut *lock(&self.0.account);
        let at = *account.by_id.get(id).ok_or(Problem::NotFound)?;
        act(account.slots[at].expire())
    }

    fn with_live<T>(
        &self,
        id: &str,
        act: impl FnOnce(&mut Sandbox, &mut Machine) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.with_slot(id, |slot| act(&mut slot.sandbox, slot.machine.as_mut().ok_or(Problem::NotFound)?))
    }

    fn with_running<T>(
        &self,
        id: &str,
        act: impl FnOnce(&mut Machine) -> io::Result<T>,
    ) -> Result<T, Problem> {
        self.with_live(id, |sandbox, machine| match sandbox.status {
            Status::Running => Ok(act(machine)?),
            _ => Err(Problem::NotRunning),
        })
    }

    /// A running or paused sandbox.
    pub fn get(&self, id: &str) -> Result<Sandbox, Problem> {
        self.update(id, |_| {})
    }

    /// The latest sandbox with this id, even if it is gone.
    pub fn ever(&self, id: &str) -> Result<Sandbox, Problem> {
        self.with_slot(id, |slot| Ok(slot.sandbox.clone()))
    }

    /// Changes a running or paused sandbox's tags, token, expiry or request.
    pub fn update(&self, id: &str, change: impl FnOnce(&mut Sandbox)) -> Result<Sandbox, Problem> {
        self.with_live(id, |sandbox, _| {
            change(sandbox);
            Ok(sandbox.clone())
        })
    }

    /// Every sandbox that there has been, oldest first.
    pub fn history(&self) -> Vec<Sandbox> {
        lock(&self.0.account).slots.iter_mut().map(|slot| slot.expire().sandbox.clone()).collect()
    }

    /// The running and paused sandboxes, oldest first.
    pub fn sandboxes(&self) -> Vec<Sandbox> {
        self.history().into_iter().filter(|sandbox| sandbox.status != Status::Gone).collect()
    }

    /// One page of the running and paused sandboxes that pass `keep`, and the cursor of the next page.
    /// A cursor is the id of a page's last sandbox, and survives that sandbox.
    pub fn page(
        &self,
        cursor: Option<&str>,
        limit: Option<usize>,
        keep: impl Fn(&Sandbox) -> bool,
    ) -> (Vec<Sandbox>, Option<String>) {
        let start = cursor.and_then(|id| lock(&self.0.account).by_id.get(id).map(|at| at + 1));
        let later = self.history().into_iter().skip(start.unwrap_or(0));
        let mut matching = later.filter(|sandbox| sandbox.status != Status::Gone && keep(sandbox));
        let page: Vec<_> = matching.by_ref().take(self.page_size(limit)).collect();
        let next = matching.next().and(page.last()).map(|last| last.id.clone());
        (page, next)
    }

    pub fn destroy(&self, id: &str) -> Result<Sandbox, Problem> {
        self.with_slot(id, |slot| {
            slot.machine.as_ref().ok_or(Problem::NotFound)?;
            slot.end();
            Ok(slot.sandbox.clone())
        })
    }

    pub async fn exec(&self, id: &str, exec: Exec) -> Result<Output, Problem> {
        if self.0.options.instant {
            return self.with_running(id, |_| Ok(instant::answer(&exec)));
        }
        let Options { longest_exec, ends_background, .. } = self.0.options;
        let running = self.with_running(id, |machine| machine.start(&exec))?;
        let ran = tokio::time::timeout(longest_exec.unwrap_or(Duration::MAX), running).await;
        if ends_background {
            self.with_running(id, |machine| {
                machine.end_processes();
                Ok(())
            })?;
        }
        Ok(ran.unwrap_or_else(|_| Ok(Output { exit_code: 137, ..Output::default() }))?)
    }

    /// Runs a command in a sandbox that lasts no longer.
    pub async fn exec_alone(&self, exec: Exec) -> Result<Output, Problem> {
        let id = self.create(NewSandbox::default()).id;
        let ran = self.exec(&id, exec).await;
        self.destroy(&id).and(ran)
    }

    pub fn write_file(&self, id: &str, path: &str, contents: &[u8]) -> Result<(), Problem> {
        self.with_running(id, |machine| {
            let path = machine.locate(path)?;
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, contents)
        })
    }

    pub fn read_file(&self, id: &str, path: &str) -> Result<Vec<u8>, Problem> {
        self.with_running(id, |machine| fs::read(machine.locate(path)?))
    }

    pub fn pause(&self, id: &str, keeps: Keeps) -> Result<Sandbox, Problem> {
        self.with_live(id, |sandbox, machine| {
            if sandbox.status != Status::Running {
                return Err(Problem::NotRunning);
            }
            match keeps {
                Keeps::Memory => machine.signal(Signal::STOP),
                Keeps::Disk => machine.end_processes(),
                Keeps::Nothing => *machine = self.new_machine(),
            }
            sandbox.status = Status::Paused;
            Ok(sandbox.clone())
        })
    }

    /// Harmless on a running sandbox.
    pub fn resume(&self, id: &str) -> Result<Sandbox, Problem> {
        self.with_live(id, |sandbox, machine| {
            machine.signal(Signal::CONT);
            sandbox.status = Status::Running;
            Ok(sandbox.clone())
        })
    }

    /// A new sandbox with a copy of this one's files, and none of its processes.
    pub fn fork(&self, id: &str, new: NewSandbox) -> Result<Sandbox, Problem> {
        Ok(self.adopt(new, self.copy_of(id)?, false))
    }

    fn copy_of(&self, id: &str) -> Result<Machine, Problem> {
        let copy = self.new_machine();
        self.with_live(id, |_, machine| Ok(copy_tree(&machine.root, &copy.root)?))?;
        Ok(copy)
    }

    /// The ids of the sandboxes and snapshots that clients made and have not removed.
    pub fn leftovers(&self) -> Vec<String> {
        let sandboxes = self.sandboxes().into_iter().filter(|sandbox| !sandbox.foreign);
        sandboxes.map(|sandbox| sandbox.id).chain(self.snapshots().into_iter().map(|kept| kept.id)).collect()
    }

    /// Whether a client has paused or destroyed a foreign sandbox.
    pub fn foreign_disturbed(&self) -> bool {
        self.history().iter().any(|sandbox| sandbox.foreign && sandbox.status != Status::Running)
    }

    /// The account key, then every sandbox's token.
    pub fn secrets(&self) -> Vec<String> {
        let tokens = self.history().into_iter().map(|sandbox| sandbox.token);
        std::iter::once(super::KEY.to_owned()).chain(tokens).collect()
    }
}

/// Snapshots.
impl World {
    pub fn snapshot(&self, id: &str, snapshot_id: String, request: Value) -> Result<Snapshot, Problem> {
        let files = self.copy_of(id)?;
        let snapshot = Snapshot { id: snapshot_id, source: id.into(), created_at: Utc::now(), request };
        lock(&self.0.account).snapshots.push((snapshot.clone(), files));
        Ok(snapshot)
    }

    /// Oldest first.
    pub fn snapshots(&self) -> Vec<Snapshot> {
        lock(&self.0.account).snapshots.iter().map(|(snapshot, _)| snapshot.clone()).collect()
    }

    pub fn restore(&self, snapshot_id: &str, new: NewSandbox) -> Result<Sandbox, Problem> {
        let copy = self.new_machine();
        {
            let account = lock(&self.0.account);
            let found = account.snapshots.iter().find(|(snapshot, _)| snapshot.id == snapshot_id);
            copy_tree(&found.ok_or(Problem::NotFound)?.1.root, &copy.root)?;
        }
        Ok(self.adopt(new, copy, false))
    }

    pub fn delete_snapshot(&self, snapshot_id: &str) -> Result<Snapshot, Problem> {
        let snapshots = &mut lock(&self.0.account).snapshots;
        let at = snapshots.iter().position(|(snapshot, _)| snapshot.id == snapshot_id);
        Ok(snapshots.remove(at.ok_or(Problem::NotFound)?).0)
    }
}

/// Faults and the log.
impl World {
    /// Makes the next `times` requests of this step go wrong; `usize::MAX` is for ever.
    pub fn inject(&self, op: Op, fault: Fault, times: usize) {
        lock(&self.0.plan).faults.push((op, fault, times));
    }

    /// Holds every request of this step before its handler runs.
    pub fn delay(&self, op: Op, delay: Duration) {
        lock(&self.0.plan).delays.insert(op, delay);
    }

    /// Removes all faults and delays.
    pub fn heal(&self) {
        *lock(&self.0.plan) = Plan::default();
    }

    pub(super) fn take_fault(&self, op: Op, applies: impl Fn(Fault) -> bool) -> Option<Fault> {
        lock(&self.0.plan).take(op, applies)
    }

    pub(super) async fn wait_for(&self, op: Op) {
        let delay = lock(&self.0.plan).delays.get(&op).copied();
        if let Some(delay) = delay {
            tokio::time::sleep(delay).await;
        }
    }

    pub fn log(&self) -> Vec<Logged> {
        lock(&self.0.log).clone()
    }

    pub fn clear_log(&self) {
        lock(&self.0.log).clear();
    }

    /// Logs what a handler decoded from a binary request, with method `NOTE` and `name` as the path.
    pub fn note(&self, op: Op, name: &str, decoded: Value) {
        self.record(|| Logged::message(op, Plane::Control, "NOTE", name, decoded.to_string().into()));
    }

    pub(super) fn record(&self, entry: impl FnOnce() -> Logged) {
        if self.0.options.log {
            lock(&self.0.log).push(entry());
        }
    }
}
