//! The keys under `require` and `prefer`. A new one does not compile until `check/requirements.rs` checks it.

use sanderling_catalog::{
    Class, Deployment, Isolation, Key,
    units::{Bytes, Seconds, Share},
    word_enum,
};

use super::{Compliance, Feature, Keeps, Monthly, Residency, section::sections};

sections! {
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
        /// The cloud for BYOC or your own hosts, such as aws
        cloud: Option<String>,
        /// Any of soc2, soc2-type2, iso27001, hipaa, gdpr, fedramp, pci, zero-retention, sla
        compliance: Vec<Compliance>,
        /// An area (EU, US East), a country, a city, or a cloud's or vendor's region (us-east-1)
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
}

impl Requirements {
    /// The deployment that is named, or that a cloud or an air gap implies.
    pub(crate) fn implied_deployment(&self) -> Option<Deployment> {
        let is_air_gapped = self.features.contains(&Feature(Key::AirGapped));
        self.deployment
            .or(self.cloud.as_ref().map(|_| Deployment::Byoc))
            .or(is_air_gapped.then_some(Deployment::SelfHosted))
    }
}

impl Limits {
    /// Each percentile that has a limit.
    pub fn by_rank(&self) -> impl Iterator<Item = (u8, Seconds)> {
        let Self { p50, p90, p95, p99 } = *self;
        [(50, p50), (90, p90), (95, p95), (99, p99)]
            .into_iter()
            .filter_map(|(rank, limit)| Some((rank, limit?)))
    }

    pub(crate) fn is_set(&self) -> bool {
        self.by_rank().next().is_some()
    }
}

word_enum! {
    /// What a check is about: a key of a query, or something that every query takes for granted.
    Subject, "the subject of a check" {
        Allowance = "allowance",
        Api = "api",
        Arch = "arch",
        Budget = "budget",
        Burst = "burst",
        Class = "class",
        Cloud = "cloud",
        Commitment = "commitment",
        Compliance = "compliance",
        Concurrency = "concurrency",
        CpuBusy = "cpu_busy",
        CreationRate = "creation_rate",
        Deployment = "deployment",
        Disk = "disk",
        Duration = "duration",
        Exclude = "exclude",
        Exec = "exec",
        Features = "features",
        Gpu = "gpu",
        Include = "include",
        Isolation = "isolation",
        Job = "job",
        Keeps = "keeps",
        Language = "language",
        Memory = "memory",
        NonCommercial = "non_commercial",
        Offered = "offered",
        Os = "os",
        Plan = "plan",
        Platform = "platform",
        Region = "region",
        Residency = "residency",
        Restore = "restore",
        Resume = "resume",
        Retention = "retention",
        Runtime = "runtime",
        Sdk = "sdk",
        SelfServe = "self_serve",
        Shape = "shape",
        Start = "start",
        Status = "status",
        SuccessRate = "success_rate",
        Unarchive = "unarchive",
        Vcpu = "vcpu",
        Volume = "volume",
    }
}
