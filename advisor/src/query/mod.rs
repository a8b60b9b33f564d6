//! What a user asks: a workload, requirements, preferences and how far to trust evidence.
//!
//! Every key is optional. The doc comment of each field is also the help of its flag.

mod concern;
pub mod forecast;
mod gpu;
mod parameters;
mod presets;
mod region;
mod requirements;
mod section;
mod shorthand;
mod terms;
mod validate;

use chrono::NaiveDate;
pub use concern::ConcernKind;
pub(crate) use gpu::Gpu;
use indexmap::IndexMap;
pub use parameters::{Parameter, parameter, parameters, reword_settings, spelled_out, tree_from_parameters};
pub use presets::{Preset, presets};
pub(crate) use region::Region;
pub(crate) use requirements::Subject;
pub use requirements::{Limits, Requirements};
use rust_decimal::Decimal;
use sanderling_catalog::{
    Catalog, Date, Dimension, Key, Offering, Operation, Part, Topic,
    document::{Content, Node, Problem, same_key},
    same_spelling,
    units::{Bytes, Memory, Number, Seconds, Share},
};
use section::sections;
pub use shorthand::{Meaning, how_to_write, meanings, usual_shorthands};
pub use terms::{Compliance, Day, Feature, Idle, Keeps, Monthly, Residency, Unknowns};
pub(crate) use terms::{choice_name, same_word};
pub(crate) use validate::{MOST_ALWAYS_ON, MOST_COUNTED, known_gpu};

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
        /// What the sandbox will be exposed to, and which concerns you accept
        risk: Risk,
        /// The offering in use today, to compare the others with
        incumbent: Option<String>,
        /// The plan that you are on there
        incumbent_plan: Option<String>,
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
        /// Mean length of a session's work, such as 10m
        duration: Option<Seconds>,
        /// A job that is like the work (see `sanderling jobs`), whose measured speeds stretch the busy part of a session
        job: Option<String>,
        /// Share of a session that is spent on such work, and not waiting, if more than --cpu-busy
        job_share: Option<Share>,
        /// The offering on which sessions take the stated time, if not the incumbent; OFFERING or OFFERING/RUNTIME
        job_reference: Option<String>,
        /// The longest session, if longer than the mean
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
        /// Share of that memory to reserve, where a sandbox may burst above its reservation
        memory_reserved: Option<Share>,
        /// Memory really used, where only that is billed
        memory_used: Option<Memory>,
        /// Disk of a sandbox, such as 10GiB
        disk: Option<Bytes>,
        /// Disk really written, where only that is billed
        disk_used: Option<Bytes>,
        /// GPU model, such as H100, "A100 80GB" or 8xH100, or any
        gpu: Option<String>,
        /// GPUs in each sandbox
        gpu_count: Option<u64>,
        /// Spot capacity is acceptable
        spot: bool,
        /// Sandboxes running at the peak
        concurrency: Option<u64>,
        /// Sandboxes started together, as in 1000, or with a deadline 1000/30s
        burst: Burst,
        /// Sandboxes are pooled and reused, so creation limits do not bind
        reuse: bool,
        /// Times that a session is resumed. Its work is shared evenly among its turns
        resumes: Option<u64>,
        /// Time between a session's turns, in total, such as 2h
        paused: Option<Seconds>,
        /// Time left running after each turn's work, or auto for until the provider stops it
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
        /// Your own monthly cloud bill under BYOC or self-hosting, in place of an estimate
        cloud_bill: Option<Monthly>,
        /// Your own machines under BYOC or self-hosting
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
        /// Monthly cost of one of your hosts, in place of an estimate
        cost: Option<Monthly>,
        /// vCPUs of one host
        vcpu: Option<Number>,
        /// Memory of one host
        memory: Option<Memory>,
        /// GPUs of one host
        gpus: Option<u64>,
        /// Monthly cost of looking after the hosts
        labour: Option<Monthly>,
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

    /// What makes open egress dangerous, and the concerns that the buyer accepts.
    Risk {
        /// The sandbox will hold private data
        private_data: bool,
        /// The agent reads input that an attacker could write
        untrusted_input: bool,
        /// Concerns that should not lower an offering's rank: failing, legacy, incident, raw-machine, slow-start
        accept: Vec<ConcernKind>,
    }
}

impl Query {
    /// Reads a query from layers (a file, then flags), later ones winning, over the preset that they name.
    pub fn read(layers: impl IntoIterator<Item = Node>, catalog: &Catalog) -> Result<Self, Problem> {
        let mut stated = Node::default();
        for mut layer in layers.into_iter().filter(|layer| layer.content != Content::Empty) {
            parameters::expand_shorthands(&mut layer)?;
            // A later layer must not hide a mistake in an earlier one.
            layer.to::<Self>().map_err(parameters::hint_at_section).map_err(hint_at_month)?;
            stated.merge(layer);
        }
        let locate = |problem: Problem| {
            let line = stated.get(&problem.field).and_then(|node| node.line);
            problem.at(line)
        };
        let mut query: Self = match stated.field::<String>("preset")? {
            Some(name) => {
                let mut tree = presets::tree(&name).map_err(locate)?;
                tree.merge(stated.clone());
                tree.to()?
            }
            None => stated.to()?,
        };
        query.name_offerings_in_full(catalog).map_err(locate)?;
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

    /// The plan of this offering that `incumbent_plan` names, by its id or its name.
    pub(crate) fn incumbent_plan_of<'a>(&self, offering: &'a Offering) -> Option<&'a Part> {
        let (named, plans) = (self.incumbent_plan.as_ref()?, || offering.parts_of(Dimension::Plan));
        let by_name = || plans().find(|plan| same_spelling(&plan.name, named));
        plans().find(|plan| same_spelling(&plan.id, named)).or_else(by_name)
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

    pub fn asks_about_resuming(&self) -> bool {
        self.require.resume.is_set() || self.prefer.resume.is_set() || self.weights.contains_key("resume")
    }

    /// Resuming means from memory, unless only the disk has to survive.
    pub fn resume_operation(&self) -> Operation {
        match self.require.keeps.or(self.prefer.keeps) {
            Some(Keeps::Disk | Keeps::Volume) => Operation::ResumeDisk,
            _ => Operation::Resume,
        }
    }

    /// The criteria of a score that are times, each with its operation.
    pub(crate) fn timed_criteria(&self) -> [(&'static str, Operation); 3] {
        [("start", Operation::Start), ("resume", self.resume_operation()), ("exec", Operation::Exec)]
    }

    /// How many of this operation happen together, if several do.
    pub(crate) fn burst_for(&self, operation: Operation) -> Option<u64> {
        self.workload.burst.size.filter(|&size| size > 1 && operation == Operation::Start)
    }
}

/// For `sessions: 1000/day`.
fn hint_at_month(problem: Problem) -> Problem {
    match problem.field.as_str() {
        "workload.sessions" if problem.message.contains('/') || problem.message.contains("day") => {
            Problem { message: format!("{}; give the sessions of one month", problem.message), ..problem }
        }
        _ => problem,
    }
}

impl Workload {
    /// Whether it speaks of sandboxes that are kept paused or stopped.
    pub(crate) fn is_kept(&self) -> bool {
        self.kept.is_some() || self.retained.is_some() || self.paused.is_some()
    }

    /// The GPUs that one sandbox asks for.
    pub(crate) fn gpus(&self) -> Decimal {
        self.gpu.as_ref().map_or(0, |_| self.gpu_count.unwrap_or(1)).into()
    }
}

impl Policy {
    /// Whether evidence of this date passes `max_age` on `day`.
    pub(crate) fn is_recent_enough(&self, date: Option<Date>, day: NaiveDate) -> bool {
        let age = |date: Date| Seconds(Decimal::from((day - date.day).num_days()) * Seconds::DAY.0);
        self.max_age.is_none_or(|limit| date.is_some_and(|date| age(date) <= limit))
    }
}
