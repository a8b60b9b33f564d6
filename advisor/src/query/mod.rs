//! What a user asks: a workload, requirements, preferences and how far to trust evidence.
//!
//! Every key is optional. The doc comment of each field is also the help of its flag.

mod parameters;
mod presets;
mod terms;
mod validate;

use indexmap::IndexMap;
pub use parameters::{Parameter, parameters, tree_from_parameters};
pub use presets::{Preset, presets};
use sanderling_catalog::{
    Catalog, Class, Deployment, Isolation, Key, Operation, Topic,
    document::{Content, Node, Problem, same_key},
    units::{Bytes, Memory, Number, Seconds, Share},
};
pub use terms::{Compliance, Day, Feature, Idle, Keeps, Monthly, Residency, Unknowns};
pub(crate) use terms::{Gpu, choice_name, same_word};

/// A key of a query: its name, its Rust type and its help.
type Field = (&'static str, &'static str, &'static str);

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

macro_rules! sections {
    ($($(#[$doc:meta])* $section:ident { $(#[doc = $help:literal] $field:ident: $type:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $section {
            $(#[doc = $help] #[serde(skip_serializing_if = "is_default")] pub $field: $type,)+
        }

        impl $section {
            const FIELDS: &[Field] = &[$((stringify!($field), stringify!($type), $help)),+];

            /// The names of the keys that are set.
            #[allow(dead_code, reason = "only some sections are asked")]
            fn stated(&self) -> impl Iterator<Item = &'static str> {
                [$((!is_default(&self.$field)).then_some(stringify!($field))),+].into_iter().flatten()
            }
        }
    )+};
}

sections! {
    /// A whole question.
    Query {
        /// A name for the question, shown on reports
        title: Option<String>,
        /// Start from a ready-made query (see `sanderling presets`)
        preset: Option<String>,
        /// What will run
        workload: Workload,
        /// What an offering must do
        require: Requirements,
        /// What earns points and never excludes
        prefer: Requirements,
        /// How much each criterion counts, as in cost=3,start=1
        weights: IndexMap<String, Number>,
        /// What counts as proof
        evidence: Policy,
        /// What the sandbox will be exposed to
        risk: Risk,
        /// The offering in use today, to compare the others with
        incumbent: Option<String>,
        /// Consider only these offerings
        include: Vec<String>,
        /// Leave out these offerings
        exclude: Vec<String>,
        /// Answer as on this day, such as 2026-06-01
        as_of: Option<Day>,
    }

    /// What will run, in one month.
    Workload {
        /// Sessions a month, such as 50000 or 2M
        sessions: Option<u64>,
        /// Typical length of a session's work, such as 10m
        duration: Option<Seconds>,
        /// The longest session, if longer than the typical one
        longest: Option<Seconds>,
        /// A session may be restarted when it reaches a plan's time limit
        restartable: bool,
        /// Sandboxes that run all month, beside the sessions
        always_on: Option<u64>,
        /// vCPUs of a sandbox
        vcpu: Option<Number>,
        /// Share of those vCPUs in use while it works, such as 15%
        cpu_busy: Option<Share>,
        /// Share of those vCPUs to reserve, where a sandbox may burst above its reservation
        cpu_reserved: Option<Share>,
        /// Memory of a sandbox, such as 4GiB
        memory: Option<Memory>,
        /// Memory really used, where only that is billed
        memory_used: Option<Memory>,
        /// Disk of a sandbox, such as 10GiB
        disk: Option<Bytes>,
        /// Disk really written, where only that is billed
        disk_used: Option<Bytes>,
        /// GPU model, such as H100, or any
        gpu: Option<String>,
        /// GPUs in each sandbox
        gpu_count: Option<u64>,
        /// Spot capacity is acceptable
        spot: bool,
        /// Sandboxes running at the peak
        concurrency: Option<u64>,
        /// Sandboxes started together, as in 1000/30s
        burst: Burst,
        /// Sandboxes are pooled and reused, so creation limits do not bind
        reuse: bool,
        /// Time left running after the work, or auto for until the provider stops it
        idle: Option<Idle>,
        /// Time then kept paused or stopped, such as 7d
        kept: Option<Seconds>,
        /// Sandboxes kept paused or stopped all month, beside those
        retained: Option<u64>,
        /// Snapshots stored all month, in total, such as 100GiB
        snapshots: Option<Bytes>,
        /// Volumes stored all month, in total
        volume: Option<Bytes>,
        /// Traffic out for each session, such as 20MB
        egress: Option<Bytes>,
        /// Commands in each session
        calls: Option<u64>,
        /// Add-ons to buy where an offering has them, by id
        add_ons: Vec<String>,
        /// Your own monthly cloud bill under BYOC
        cloud_bill: Option<Monthly>,
        /// The machines that a self-hosted offering would run on
        host: Host,
    }

    /// Sandboxes that start together.
    Burst {
        /// Sandboxes in a burst
        size: Option<u64>,
        /// Time within which a whole burst must be created
        within: Option<Seconds>,
    }

    /// One of the user's own machines.
    Host {
        /// Monthly cost of one of your hosts, for self-hosted offerings
        cost: Option<Monthly>,
        /// vCPUs of one host
        vcpu: Option<Number>,
        /// Memory of one host
        memory: Option<Memory>,
        /// Monthly cost of looking after the hosts
        labour: Option<Monthly>,
    }

    /// What is asked of an offering, as a requirement or a preference.
    Requirements {
        /// Kinds of product to admit: sandbox, machine, interpreter, isolate, self-run
        class: Vec<Class>,
        /// Admit plans that are for non-commercial use only
        non_commercial: bool,
        /// At least this strong: process, isolate, container, gvisor or microvm
        isolation: Option<Isolation>,
        /// managed, byoc or self-hosted
        deployment: Option<Deployment>,
        /// The cloud for BYOC, such as aws
        cloud: Option<String>,
        /// Any of soc2, soc2-type2, iso27001, hipaa, gdpr, fedramp, pci, zero-retention, sla
        compliance: Vec<Compliance>,
        /// An area (eu, us, apac), a country (de, uk) or a vendor's region id
        region: Option<String>,
        /// What else must stay in the region: snapshots, volumes, images, logs, control-plane
        residency: Vec<Residency>,
        /// What a pause must keep: memory, disk or volume
        keeps: Option<Keeps>,
        /// How long that state must be kept, such as 30d
        retention: Option<Seconds>,
        /// Time from create to the first command, as in 1s (the median) or p95=2s
        start: Limits,
        /// Time to resume a paused sandbox: from memory, unless only the disk must be kept
        resume: Limits,
        /// Time to run a command in a warm sandbox
        exec: Limits,
        /// Time to start from a snapshot
        restore: Limits,
        /// Time to restore from an archive
        unarchive: Limits,
        /// Size of the state that a resume or restore must have been measured with
        snapshot_size: Option<Bytes>,
        /// Least measured share of starts that succeed, such as 99%
        success_rate: Option<Share>,
        /// Features, such as fork, docker, desktop, egress-block, egress-domains, usage-api
        features: Vec<Feature>,
        /// Operating system, such as linux or windows
        os: Option<String>,
        /// CPU architecture: x86_64 or arm64
        arch: Option<String>,
        /// Language that an SDK must exist for
        sdk: Vec<String>,
        /// Language that the sandbox must run
        language: Vec<String>,
        /// An offering whose API it must speak
        api: Option<String>,
        /// The platform that you are already on
        platform: Option<String>,
        /// Most to pay a month, in US dollars
        budget: Option<Monthly>,
        /// Longest commitment that you would sign, such as 1mo
        commitment: Option<Seconds>,
        /// Must be available without talking to sales
        self_serve: bool,
        /// Only this plan, by id
        plan: Option<String>,
        /// Only this runtime, by id
        runtime: Option<String>,
    }

    /// The longest acceptable time at each percentile.
    Limits {
        /// Longest median
        p50: Option<Seconds>,
        /// Longest p90
        p90: Option<Seconds>,
        /// Longest p95
        p95: Option<Seconds>,
        /// Longest p99
        p99: Option<Seconds>,
    }

    /// What counts as proof.
    Policy {
        /// Let vendors' latency figures, and timings of the API call alone, prove a limit
        vendor_claims: bool,
        /// Ignore vendors' latency figures, and prove what a probe can test only by a test
        measured_only: bool,
        /// Evidence that is older than this, or undated, proves nothing
        max_age: Option<Seconds>,
        /// Whether products and features in public preview count (they do unless this is false)
        previews: Option<bool>,
        /// What to do with an offering that has unproven checks: rank or exclude
        unknowns: Option<Unknowns>,
        /// Use only timings from this vantage or publisher
        vantage: Option<String>,
    }

    /// What makes open egress dangerous.
    Risk {
        /// The sandbox will hold private data
        private_data: bool,
        /// The agent reads input that an attacker could write
        untrusted_input: bool,
    }
}

impl Query {
    /// Reads a query from layers (a file, then flags), later ones winning, over the preset that they name.
    pub fn read(layers: impl IntoIterator<Item = Node>, catalog: &Catalog) -> Result<Self, Problem> {
        let (mut stated, mut alone) = (Node::default(), None);
        for mut layer in layers.into_iter().filter(|layer| layer.content != Content::Empty) {
            parameters::expand_shorthands(&mut layer)?;
            // A later layer must not hide a mistake in an earlier one.
            let read: Self = layer.to().map_err(parameters::hint_at_section)?;
            alone = (stated.content == Content::Empty).then_some(read);
            stated.merge(layer);
        }
        let locate = |problem: Problem| {
            let line = stated.get(&problem.field).and_then(|node| node.line);
            problem.at(line)
        };
        let query: Self = match stated.field::<String>("preset")? {
            Some(name) => {
                let mut tree = presets::tree(&name).map_err(locate)?;
                tree.merge(stated.clone());
                tree.to()?
            }
            None => alone.map_or_else(|| stated.to(), Ok)?,
        };
        query.validate(catalog).map_err(locate)?;
        Ok(query)
    }

    /// Reads a query from the text of a YAML or JSON file.
    pub fn parse(text: &str, catalog: &Catalog) -> Result<Self, Problem> {
        Self::read([sanderling_catalog::document::parse(text)?], catalog)
    }

    /// True if `include` names the offering.
    pub(crate) fn includes(&self, id: &str) -> bool {
        self.include.iter().any(|named| same_key(named, id))
    }

    pub(crate) fn excludes(&self, id: &str) -> bool {
        self.exclude.iter().any(|named| same_key(named, id))
    }

    /// False of a fact that is checked only when it is asked for, and is not.
    pub(crate) fn may_look_at(&self, key: Key) -> bool {
        let mut sections = [&self.require, &self.prefer].into_iter();
        match key.topic() {
            // A workload can imply these.
            _ if matches!(key, Key::Volumes | Key::Snapshots) => true,
            Topic::Compliance => sections.any(|asked| asked.compliance.contains(&Compliance(key))),
            Topic::Residency => sections.any(|asked| asked.residency.contains(&Residency(key))),
            Topic::Features | Topic::Network => sections.any(|asked| asked.features.contains(&Feature(key))),
            _ => true,
        }
    }

    /// Resuming means from memory, unless only the disk has to survive.
    pub(crate) fn resume_operation(&self) -> Operation {
        match self.require.keeps.or(self.prefer.keeps) {
            Some(Keeps::Disk | Keeps::Volume) => Operation::ResumeDisk,
            _ => Operation::Resume,
        }
    }
}

impl Limits {
    pub(crate) fn ranks(&self) -> impl Iterator<Item = (u8, Seconds)> {
        let ranks = [(50, self.p50), (90, self.p90), (95, self.p95), (99, self.p99)];
        ranks.into_iter().filter_map(|(rank, limit)| Some((rank, limit?)))
    }

    pub(crate) fn is_set(&self) -> bool {
        [&self.p50, &self.p90, &self.p95, &self.p99].into_iter().any(Option::is_some)
    }
}
