//! Published timings: what vendors claim and what others measured.

use std::{fmt, str::FromStr, sync::Arc};

use crate::{
    Date, Source,
    units::{Bytes, Seconds},
};

word_enum! {
    /// What was timed. Figures for different operations never stand in for each other.
    Operation, "an operation" {
        /// From the create request to the first verified command.
        Start = "start",
        Exec = "exec",
        Pause = "pause",
        /// From a pause that kept memory.
        Resume = "resume",
        ResumeDisk = "resume-disk",
        Snapshot = "snapshot",
        /// A new sandbox from a snapshot.
        Restore = "restore",
        Unarchive = "unarchive",
        Fork = "fork",
        /// The create call alone.
        Create = "create",
        WriteFile = "write-file",
        ReadFile = "read-file",
        /// A fixed piece of CPU work.
        CpuWork = "cpu-work",
        Destroy = "destroy",
    }
}

impl Operation {
    pub fn label(self) -> &'static str {
        match self {
            Self::Exec => "run a command",
            Self::Resume => "resume from memory",
            Self::ResumeDisk => "resume from disk",
            Self::Restore => "start from a snapshot",
            Self::Unarchive => "restore from archive",
            _ => self.name(),
        }
    }
}

word_enum! {
    /// How the samples of a run were launched.
    Mode, "a mode" {
        Sequential = "sequential",
        Staggered = "staggered",
        Burst = "burst",
    }
}

/// A figure with no samples behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advertised {
    About(Seconds),
    Under(Seconds),
    Over(Seconds),
    Between(Seconds, Seconds),
}

impl Advertised {
    /// The fastest that the claim says it typically is.
    pub fn at_least(self) -> Option<Seconds> {
        match self {
            Self::About(time) | Self::Over(time) | Self::Between(time, _) => Some(time),
            Self::Under(_) => None,
        }
    }

    /// The slowest that the claim says it typically is.
    pub fn at_most(self) -> Option<Seconds> {
        match self {
            Self::About(time) | Self::Under(time) | Self::Between(_, time) => Some(time),
            Self::Over(_) => None,
        }
    }
}

impl FromStr for Advertised {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text.split_once(' '), text.split_once(" to ")) {
            (_, Some((low, high))) => Ok(Self::Between(low.parse()?, high.parse()?)),
            (Some(("about", time)), _) => time.parse().map(Self::About),
            (Some(("under", time)), _) => time.parse().map(Self::Under),
            (Some(("over", time)), _) => time.parse().map(Self::Over),
            _ => text.parse().map(Self::About),
        }
    }
}

impl fmt::Display for Advertised {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::About(time) => write!(f, "about {time}"),
            Self::Under(time) => write!(f, "under {time}"),
            Self::Over(time) => write!(f, "over {time}"),
            Self::Between(low, high) => write!(f, "{low} to {high}"),
        }
    }
}

as_text!(Advertised);
text_schema!(Advertised as "AdvertisedTime", {
    "description": "A time as a vendor words it",
    "examples": ["under 200 ms", "1 s to 3 s"],
});

/// One published figure or benchmark run.
#[derive(Clone, Debug)]
pub struct Latency {
    pub operation: Operation,
    /// `None` for the default runtime.
    pub runtime: Option<String>,
    pub advertised: Option<Advertised>,
    /// Rank and time, in ascending order.
    pub percentiles: Vec<(u8, Seconds)>,
    pub samples: Option<u64>,
    pub succeeded: Option<u64>,
    pub mode: Mode,
    pub at_once: Option<u64>,
    pub vantage: Option<String>,
    /// The timing ends when the API call returns, so the real wait is longer.
    pub call_only: bool,
    pub snapshot_size: Option<Bytes>,
    pub source: Arc<Source>,
    pub date: Option<Date>,
    pub note: Option<String>,
}

impl Latency {
    /// The figures in words.
    pub fn describe(&self) -> String {
        let claimed = self.advertised.map(|claim| format!("claimed {claim}"));
        let measured = self.percentiles.iter().map(|(rank, time)| format!("p{rank} {time}"));
        let success = self.succeeded.zip(self.samples).map(|(ok, all)| format!("{ok} of {all} succeeded"));
        let method = [
            (self.mode != Mode::Sequential).then(|| self.mode.to_string()),
            self.call_only.then(|| "API call only".to_owned()),
        ];
        let words: Vec<String> =
            claimed.into_iter().chain(measured).chain(success).chain(method.into_iter().flatten()).collect();
        words.join(", ")
    }
}
