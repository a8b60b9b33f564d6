//! A provider in memory that misbehaves on cue, and a ledger that can be taken away.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use async_trait::async_trait;
use sanderling_probes::*;
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;

/// What happens to the next call of one kind.
#[derive(Clone)]
pub enum Cue {
    Pass,
    /// It fails and has no effect.
    Refuse(Error),
    /// It has its effect, and then fails.
    Lose(Error),
    /// It reports success and has no effect.
    Pretend,
    Say(i32, &'static str),
    /// It has its effect, and answers once the gate has a permit.
    Stall,
    Panic,
}

pub fn error(kind: ErrorKind) -> Error {
    Error::new(kind, "on cue")
}

#[derive(Clone, Default)]
pub struct Machine {
    pub file: String,
    pub process: bool,
    pub egress: Egress,
}

#[derive(Default)]
pub struct World {
    pub live: HashMap<Resource, Arc<Mutex<Machine>>>,
    pub calls: Vec<&'static str>,
    pub specs: Vec<Spec>,
    pub peak: usize,
    /// Listings that miss everything, as an index that lags does.
    pub blind_listings: usize,
    /// What each pause in turn keeps. After these, everything.
    pub pauses_keep: VecDeque<Keeps>,
    pub forks_share_a_disk: bool,
    pub forks_inherit_the_tag: bool,
    pub resume_makes_a_successor: bool,
    pub reaches: Vec<Egress>,
    pub connection: Connection,
    pub ids_are_tags: bool,
    /// Deleted, and still listed.
    pub stale: Vec<Resource>,
    pub ids_are_per_account: bool,
    /// The call that sets its id and then waits at the gate, as a driver that waits for readiness does.
    pub waits_after: Option<&'static str>,
    cues: HashMap<&'static str, VecDeque<Cue>>,
    always: HashMap<&'static str, Cue>,
    next_id: u32,
}

pub struct Provider {
    pub capabilities: Capabilities,
    pub gate: Semaphore,
    ledger: Arc<FlakyLedger>,
    world: Mutex<World>,
}

impl Provider {
    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }

    pub fn cue(&self, call: &'static str, cues: impl IntoIterator<Item = Cue>) {
        self.world().cues.entry(call).or_default().extend(cues);
    }

    pub fn always(&self, call: &'static str, cue: Cue) {
        self.world().always.insert(call, cue);
    }

    pub fn count(&self, call: &str) -> usize {
        self.world().calls.iter().filter(|made| **made == call).count()
    }

    pub fn plant(&self, tag: Tag) -> Resource {
        self.world().add(ResourceKind::Sandbox, tag, Default::default())
    }

    /// `None` stands for a pretended success.
    async fn play<T>(
        &self,
        call: &'static str,
        effect: impl FnOnce(&mut World) -> Result<T>,
    ) -> Result<Option<T>> {
        let cue = {
            let mut world = self.world();
            world.calls.push(call);
            let next = world.cues.get_mut(call).and_then(VecDeque::pop_front);
            next.or(world.always.get(call).cloned()).unwrap_or(Cue::Pass)
        };
        tokio::task::yield_now().await;
        match cue {
            Cue::Refuse(error) => Err(error),
            Cue::Pretend => Ok(None),
            cue => {
                let done = effect(&mut self.world());
                match cue {
                    Cue::Lose(error) => return Err(error),
                    Cue::Stall => self.gate.acquire().await.unwrap().forget(),
                    Cue::Panic => panic!("on cue"),
                    _ => {}
                }
                done.map(Some)
            }
        }
    }

    async fn make(
        &self,
        call: &'static str,
        kind: ResourceKind,
        tags: [&Tag; 2],
        from: Arc<Mutex<Machine>>,
    ) -> Result<String> {
        let [entry, carried] = tags;
        assert_eq!(
            self.ledger.memory.is_closed(entry).await,
            Ok(Some(false)),
            "{call} before its ledger entry"
        );
        Ok(self.play(call, |world| Ok(world.add(kind, carried.clone(), from).id)).await?.unwrap())
    }

    async fn name(&self, call: &'static str, id: &mut Id, given: String) -> Result<()> {
        id.set(given)?;
        if self.world().waits_after == Some(call) {
            self.world().calls.push("wait");
            self.gate.acquire().await.unwrap().forget();
        }
        Ok(())
    }

    fn copy_of(&self, id: &str) -> Result<Arc<Mutex<Machine>>> {
        Ok(Arc::new(Mutex::new(self.world().machine(id)?.lock().unwrap().clone())))
    }
}

impl World {
    fn add(&mut self, kind: ResourceKind, tag: Tag, machine: Arc<Mutex<Machine>>) -> Resource {
        self.next_id += 1;
        let id = if self.ids_are_tags { tag.to_string() } else { format!("id-{}", self.next_id) };
        let resource = Resource { kind, id, tag };
        self.live.insert(resource.clone(), machine);
        self.peak = self.peak.max(self.live.keys().filter(|live| live.kind == ResourceKind::Sandbox).count());
        resource
    }

    fn machine(&self, id: &str) -> Result<Arc<Mutex<Machine>>> {
        let found = self.live.iter().find(|(resource, _)| resource.id == id);
        found.map(|(_, machine)| machine.clone()).ok_or(error(ErrorKind::NotFound))
    }

    /// Answers the runner's scripts by their gist. The local drivers' tests run them for real.
    fn interpret(&self, machine: &mut Machine, code: &str) -> String {
        let after =
            |word: &str| code.split_once(word).unwrap().1.split([' ', '\'']).next().unwrap().to_owned();
        let digest = |bytes: String| hex::encode(Sha256::digest(bytes));
        if code.contains("printf %s ") {
            let zeros = "83ee47245398adee79bd9c0a8bc57b821e92aba10f5f9ade8a5d1fae4d8c4302";
            format!("{zeros}  -\r\n{}  -\r\n", digest(after("printf %s ")))
        } else if code.contains("hashlib") {
            digest(after("b'"))
        } else if code.contains("nproc") {
            "cpus=64 quota=100000 period=100000 total_kib=99999999 limit=4294967296".into()
        } else if code.contains("echo file=") {
            format!("file={}", machine.file)
        } else if code.contains("echo pid=") {
            machine.process = true;
            "pid=7".into()
        } else if code.contains("echo memory=") {
            format!("memory={}", u8::from(!machine.process))
        } else if code.contains("echo fetch=") {
            format!("fetch={}", u8::from(!self.reaches.contains(&machine.egress)))
        } else {
            machine.file = after("; echo ");
            String::new()
        }
    }
}

#[async_trait]
impl Driver for Provider {
    fn capabilities(&self) -> Capabilities {
        self.capabilities.clone()
    }

    fn placement(&self) -> Placement {
        let size = Size { vcpu: Some(2.0), memory_mib: Some(4096) };
        Placement {
            region: Some("north".into()),
            image: Some("base".into()),
            size,
            connection: self.world().connection,
        }
    }

    fn is_named_by_tag(&self, _: ResourceKind) -> bool {
        self.world().ids_are_tags
    }

    fn has_global_ids(&self) -> bool {
        !self.world().ids_are_per_account
    }

    async fn prepare(&self) -> Result<()> {
        self.play("prepare", |_| Ok(())).await.map(drop)
    }

    async fn connect(&self, _: usize) -> Result<()> {
        self.play("connect", |_| Ok(())).await.map(drop)
    }

    async fn ping(&self) -> Result<()> {
        Ok(())
    }

    async fn create(&self, sandbox: &mut Sandbox) -> Result<()> {
        self.world().specs.push(sandbox.spec.clone());
        let machine = Arc::new(Mutex::new(Machine { egress: sandbox.spec.egress, ..Machine::default() }));
        let id = self.make("create", ResourceKind::Sandbox, [&sandbox.spec.tag; 2], machine).await?;
        self.name("create", &mut sandbox.id, id).await
    }

    async fn exec(&self, sandbox: &mut Sandbox, code: &str) -> Result<Output> {
        if self.capabilities.model_call.is_some() {
            sandbox.tokens.add(100, 10);
        }
        let next = self.world().cues.get("exec").and_then(|cues| cues.front().cloned());
        let ran = self.play("exec", |world| {
            Ok(match next {
                Some(Cue::Say(exit_code, stdout)) => (exit_code, stdout.replace("CODE", code)),
                _ if code.contains("exit 3") => (3, "partial".into()),
                _ => (0, world.interpret(&mut world.machine(&sandbox.id)?.lock().unwrap(), code)),
            })
        });
        let (exit_code, stdout) = ran.await?.unwrap_or_default();
        Ok(Output { exit_code, stdout, stderr: String::new() })
    }

    async fn write_file(&self, sandbox: &mut Sandbox, _: &str, content: &[u8]) -> Result<()> {
        sandbox.set_state(Vec::<u8>::new());
        if self.play("write", |_| Ok(())).await?.is_some() {
            sandbox.set_state(content.to_vec());
        }
        Ok(())
    }

    async fn read_file(&self, sandbox: &mut Sandbox, _: &str) -> Result<Vec<u8>> {
        self.play("read", |_| Ok(())).await?;
        sandbox.state().cloned()
    }

    async fn pause(&self, sandbox: &mut Sandbox) -> Result<()> {
        let paused = self.play("pause", |world| {
            let (keeps, machine) =
                (world.pauses_keep.pop_front().unwrap_or(Keeps::Memory), world.machine(&sandbox.id)?);
            let mut machine = machine.lock().unwrap();
            machine.process &= keeps == Keeps::Memory;
            if keeps == Keeps::Nothing {
                machine.file.clear();
            }
            Ok(())
        });
        paused.await.map(drop)
    }

    async fn resume(&self, sandbox: &mut Sandbox) -> Result<()> {
        let resumed = self.play("resume", |world| {
            if !world.resume_makes_a_successor {
                return Ok(sandbox.id.to_string());
            }
            let machine = world.live.remove(&sandbox.resource()).unwrap();
            world.add(ResourceKind::Snapshot, sandbox.spec.tag.clone(), machine.clone());
            Ok(world.add(ResourceKind::Sandbox, sandbox.spec.tag.clone(), machine).id)
        });
        let id = resumed.await?.unwrap();
        self.name("resume", &mut sandbox.id, id).await
    }

    async fn snapshot(&self, sandbox: &mut Sandbox, snapshot: &mut Snapshot) -> Result<()> {
        let id = self
            .make("snapshot", ResourceKind::Snapshot, [&snapshot.tag; 2], self.copy_of(&sandbox.id)?)
            .await?;
        self.name("snapshot", &mut snapshot.id, id).await
    }

    async fn restore(&self, snapshot: &Snapshot, sandbox: &mut Sandbox) -> Result<()> {
        let id = self
            .make("restore", ResourceKind::Sandbox, [&sandbox.spec.tag; 2], self.copy_of(&snapshot.id)?)
            .await?;
        self.name("restore", &mut sandbox.id, id).await
    }

    async fn fork(&self, parent: &mut Sandbox, child: &mut Sandbox) -> Result<()> {
        let shared = self.world().forks_share_a_disk;
        let machine = if shared { self.world().machine(&parent.id)? } else { self.copy_of(&parent.id)? };
        let carried = if self.world().forks_inherit_the_tag { &parent.spec.tag } else { &child.spec.tag };
        let id = self.make("fork", ResourceKind::Sandbox, [&child.spec.tag, carried], machine).await?;
        self.name("fork", &mut child.id, id).await
    }

    async fn delete(&self, resource: &Resource) -> Result<()> {
        let deleted = self.play("delete", |world| {
            world.machine(&resource.id)?;
            world.live.retain(|live, _| live.id != resource.id);
            Ok(())
        });
        deleted.await.map(drop)
    }

    async fn exists(&self, resource: &Resource) -> Result<bool> {
        Ok(self.play("exists", |world| Ok(world.machine(&resource.id).is_ok())).await?.unwrap_or(false))
    }

    async fn list(&self, only: Option<&Installation>, found: &mut Vec<Resource>) -> Result<()> {
        let listed = self.play("list", |world| {
            let blind = world.blind_listings > 0;
            world.blind_listings -= usize::from(blind);
            Ok(world.live.keys().chain(&world.stale).filter(|_| !blind).cloned().collect::<Vec<_>>())
        });
        let ignores_filter = matches!(self.world().always.get("filter"), Some(Cue::Pretend));
        let mut listed = listed.await?.unwrap_or_default();
        let breaks_off = self.world().always.get("next page").cloned();
        listed
            .retain(|resource| ignores_filter || only.is_none_or(|only| resource.tag.installation() == only));
        found.extend(listed);
        if breaks_off.is_some() { self.play("next page", |_| Ok(())).await.map(drop) } else { Ok(()) }
    }

    async fn list_snapshots(&self, _: Option<&Installation>, _: &mut Vec<Resource>) -> Result<()> {
        self.play("list snapshots", |_| Ok(())).await.map(drop)
    }
}

#[derive(Default)]
pub struct FlakyLedger {
    pub memory: MemoryLedger,
    pub down: AtomicBool,
}

impl FlakyLedger {
    fn up(&self) -> Result<&MemoryLedger, LedgerError> {
        if self.down.load(Ordering::SeqCst) {
            Err(LedgerError::Unavailable("locked".into()))
        } else {
            Ok(&self.memory)
        }
    }
}

#[async_trait]
impl Ledger for FlakyLedger {
    fn installation(&self) -> Installation {
        self.memory.installation()
    }

    async fn open(&self, entries: &[Entry], limits: &Limits) -> Result<(), LedgerError> {
        self.up()?.open(entries, limits).await
    }

    async fn write(&self, notes: &[Note]) -> Result<(), LedgerError> {
        self.up()?.write(notes).await
    }

    async fn all_unclosed(&self) -> Result<Vec<Entry>, LedgerError> {
        self.up()?.all_unclosed().await
    }

    async fn is_closed(&self, tag: &Tag) -> Result<Option<bool>, LedgerError> {
        self.up()?.is_closed(tag).await
    }
}

/// A provider with every capability, its target and a ledger.
#[derive(Clone)]
pub struct Rig {
    pub provider: Arc<Provider>,
    pub target: Target,
    pub ledger: Arc<FlakyLedger>,
    pub control: Control,
    /// For sweeps.
    pub unlisted: Option<Duration>,
}

/// Deadlines that a test waits out are short. Retries that must all happen need [`LONG`] ones.
pub const BRIEF: Duration = Duration::from_millis(300);
pub const LONG: Duration = Duration::from_secs(60);

pub fn plan(suite: Suite, mode: Mode, samples: u32) -> Plan {
    let mut plan = Plan::new(suite, mode, samples);
    plan.stagger = Duration::from_millis(1);
    plan.patience =
        Patience { step: LONG, teardown: LONG, grace: BRIEF, unlisted: Some(Duration::ZERO), store: LONG };
    plan
}

pub fn starts(samples: u32) -> Plan {
    plan(Suite::Start, Mode::Sequential, samples)
}

pub fn lifecycle() -> Plan {
    plan(Suite::Lifecycle, Mode::Sequential, 1)
}

pub fn hasty(mut plan: Plan) -> Plan {
    plan.patience.teardown = BRIEF;
    plan
}

impl Rig {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(change: impl FnOnce(&mut Capabilities)) -> Self {
        let mut capabilities = Capabilities {
            files: true,
            pause: Some(Keeps::Memory),
            snapshot: true,
            restore: true,
            fork: true,
            egress_block: true,
            ready_poll: Duration::from_millis(1),
            ..Capabilities::default()
        };
        change(&mut capabilities);
        let ledger = Arc::new(FlakyLedger::default());
        let provider = Arc::new(Provider {
            capabilities,
            gate: Semaphore::new(0),
            ledger: ledger.clone(),
            world: Mutex::default(),
        });
        let target = Target::new("acme", provider.clone(), Redactor::default());
        Self { provider, target, ledger, control: Control::default(), unlisted: Some(Duration::ZERO) }
    }

    pub async fn run(&self, plan: Plan) -> Report {
        run(&self.target, &plan, self.ledger.clone(), self.control.clone()).await
    }

    pub fn spawn(&self, plan: Plan) -> tokio::task::JoinHandle<Report> {
        let rig = self.clone();
        tokio::spawn(async move { rig.run(plan).await })
    }

    pub async fn one(&self, plan: Plan) -> Sample {
        self.run(plan).await.samples.remove(0)
    }

    pub async fn sweep(&self, options: SweepOptions) -> Sweep {
        let patience = Patience { unlisted: self.unlisted, ..hasty(starts(1)).patience };
        sweep(&self.target, &*self.ledger, SweepOptions { patience, ..options }).await.unwrap()
    }

    pub fn open_entries(&self) -> usize {
        self.ledger.memory.entries().iter().filter(|(_, outcome)| outcome.is_none()).count()
    }

    #[track_caller]
    pub fn assert_clean(&self) {
        assert_eq!(self.provider.world().live.keys().collect::<Vec<_>>(), Vec::<&Resource>::new());
        assert_eq!(self.open_entries(), 0);
    }
}

pub fn failure(sample: &Sample) -> (Phase, ErrorKind, Blame) {
    assert_eq!((sample.ok, sample.tti_ms), (false, None), "a failure has no latency");
    let error = sample.error.as_ref().unwrap();
    (error.phase.unwrap(), error.kind.unwrap(), sample.blame.unwrap())
}

pub async fn until(condition: impl Fn() -> bool) {
    let waiting = async {
        while !condition() {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    tokio::time::timeout(LONG, waiting).await.expect("the condition never held");
}
