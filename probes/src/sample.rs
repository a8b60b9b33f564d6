//! What one probe found.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Blame, ErrorKind, JobRun, Keeps, Placement, Size, Tokens};

/// Changes whenever the code that a probe runs, or what is timed, changes. Versions never pool.
pub const PROBE_VERSION: &str = "1";

/// An enum with one name for each variant, the same in JSON, the store and on the command line.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        $(#[$doc])*
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $text)] $variant,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let found = Self::ALL.iter().find(|value| value.as_str().eq_ignore_ascii_case(text.trim()));
                found.copied().ok_or_else(|| format!("expected one of {}", [$($text),+].join(", ")))
            }
        }
    };
}

named! {
    /// The steps that a probe takes.
    Suite {
        /// Create, first verified exec and destroy.
        Start = "start",
        /// Also every other step that the target offers, and the claim tests.
        Lifecycle = "lifecycle",
        /// The steps of a job. Its starts are in the user's image, so they count in no summary of starts.
        Job = "job",
    }
}

named! {
    /// How a run spaces its probes.
    #[schemars(rename = "ProbeMode")]
    Mode {
        /// Each starts when the last has been torn down.
        Sequential = "sequential",
        /// They start at a fixed interval.
        Staggered = "staggered",
        /// All start together, four each millisecond.
        Burst = "burst",
    }
}

named! {
    /// A step of a probe.
    Phase {
        /// Untimed.
        Prepare = "prepare",
        /// The shortest of three cheap round trips to the control plane, before the run.
        Baseline = "baseline",
        /// Opening connections to the control plane, before the stopwatch starts.
        Connect = "connect",
        Create = "create",
        /// From the end of create to the first verified answer.
        FirstExec = "first-exec",
        WarmExec = "warm-exec",
        Write = "write",
        Read = "read",
        /// Untimed.
        Size = "size",
        /// The round trip of an exec that hashes 32 MiB.
        CpuWork = "cpu-work",
        Pause = "pause",
        /// To the first verified answer.
        Resume = "resume",
        SecondPause = "second-pause",
        SecondResume = "second-resume",
        /// To the child's first verified answer.
        Fork = "fork",
        Snapshot = "snapshot",
        /// To the copy's first verified answer.
        Restore = "restore",
        /// Untimed.
        Egress = "egress",
        /// Sending a job and its files. Untimed.
        Upload = "upload",
        /// A job's steps, whose times are in the sample's `job`.
        Job = "job",
        /// The delete request, when the first one is accepted.
        Destroy = "destroy",
    }
}

named! {
    /// The kind of cause that ended a run early.
    StopReason {
        DailyBudget = "daily-budget",
        MonthlyBudget = "monthly-budget",
        DailySamples = "daily-samples",
        Concurrency = "concurrency",
        /// Earlier sandboxes are not confirmed gone.
        Leftovers = "leftovers",
        RateLimited = "rate-limited",
        /// The target lacks a key, a program or a permission.
        NotReady = "not-ready",
        Interrupted = "interrupted",
        Store = "store",
        Internal = "internal",
    }
}

impl Phase {
    /// The phases that can have a timing.
    pub fn timed() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|phase| {
            !matches!(phase, Self::Prepare | Self::Size | Self::Egress | Self::Upload | Self::Job)
        })
    }
}

/// One attempt to start a sandbox, our own or a publisher's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Sample {
    /// Unique, so storing a sample twice keeps one.
    pub id: String,
    /// Shared by the samples of one run.
    pub run: String,
    /// Who published it. `None` for this installation's own probes.
    pub publisher: Option<String>,
    /// Where it was published.
    pub source: Option<String>,
    /// A catalog id, or the publisher's name for a provider outside the catalog.
    pub offering: String,
    pub runtime: Option<String>,
    pub started_at: DateTime<Utc>,
    pub suite: Suite,
    pub mode: Mode,
    /// How many probes were started together: 1 in a sequential run.
    pub concurrency: u32,
    /// Where the prober ran.
    pub vantage: String,
    /// The host that was probed in place of the vendor's usual one.
    pub via: Option<String>,
    /// The target's configuration names the offering, so the sample counts for it even with `via`.
    #[serde(default)]
    pub vouched: bool,
    #[serde(flatten)]
    pub placement: Placement,
    pub probe_version: String,
    /// Set when the timings include a call to this model.
    pub model: Option<String>,
    pub ok: bool,
    /// Time to interactive: from sending create to the first verified answer. `None` unless `ok`.
    pub tti_ms: Option<f64>,
    /// How much of the start the prober spent behind with its own work, and so about the most that it added.
    /// Watched in a burst or staggered run of a hosted target.
    pub stalled_ms: Option<f64>,
    /// `None` when `ok`, or when a publisher does not say.
    pub blame: Option<Blame>,
    pub error: Option<Failure>,
    /// The steps that succeeded, even if a later one failed.
    pub phases_ms: BTreeMap<Phase, f64>,
    /// What was seen to survive both pauses, and so which operation the resume timings measure.
    pub resumed_from: Option<Keeps>,
    /// Steps of the suite that the target lacks.
    pub unsupported: Vec<Phase>,
    pub findings: Vec<Finding>,
    pub tokens: Tokens,
    /// Only in the `job` suite.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<JobRun>,
}

impl Sample {
    /// A sequential start sample with no result yet.
    pub fn new(id: String, run: String, offering: String, vantage: String, at: DateTime<Utc>) -> Self {
        Self {
            id,
            run,
            publisher: None,
            source: None,
            offering,
            runtime: None,
            started_at: at,
            suite: Suite::Start,
            mode: Mode::Sequential,
            concurrency: 1,
            vantage,
            via: None,
            vouched: false,
            placement: Placement::default(),
            probe_version: PROBE_VERSION.to_owned(),
            model: None,
            ok: false,
            tti_ms: None,
            stalled_ms: None,
            blame: None,
            error: None,
            phases_ms: BTreeMap::new(),
            resumed_from: None,
            unsupported: Vec::new(),
            findings: Vec::new(),
            tokens: Tokens::default(),
            job: None,
        }
    }

    /// Whether it is evidence about its offering. Another address may be a mock or somebody's own copy.
    pub fn counts(&self) -> bool {
        self.via.is_none() || self.vouched
    }
}

/// Why a sample failed. A published failure has only its message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "SampleFailure")]
pub struct Failure {
    pub phase: Option<Phase>,
    pub kind: Option<ErrorKind>,
    /// Redacted and short, but it may quote the provider.
    pub message: String,
}

/// The result of testing a claim. An inconclusive test gives none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "claim", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Finding {
    PauseKeepsFiles {
        holds: bool,
    },
    /// A running process survives a pause.
    PauseKeepsMemory {
        holds: bool,
    },
    /// A fork starts with its parent's files, and neither sees the other's later writes.
    ForkIndependent {
        holds: bool,
    },
    /// `holds` is `None` when no size was asked for.
    Size {
        asked: Size,
        delivered: Size,
        holds: Option<bool>,
    },
    CpuWork {
        ms: f64,
    },
    /// A blocked sandbox cannot reach a URL that an open one does reach.
    EgressBlocked {
        holds: bool,
    },
}

impl Finding {
    /// The value of `claim` in JSON.
    pub fn claim(&self) -> &'static str {
        match self {
            Self::PauseKeepsFiles { .. } => "pause-keeps-files",
            Self::PauseKeepsMemory { .. } => "pause-keeps-memory",
            Self::ForkIndependent { .. } => "fork-independent",
            Self::Size { .. } => "size",
            Self::CpuWork { .. } => "cpu-work",
            Self::EgressBlocked { .. } => "egress-blocked",
        }
    }
}
