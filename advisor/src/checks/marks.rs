//! Checks without their words, which is all that comparing configurations needs.

use std::borrow::Cow;

use sanderling_catalog::Key;
use smallvec::SmallVec;

use super::CheckStatus;

macro_rules! needs {
    ($($variant:ident $name:literal,)+) => {
        /// What a check is about. Most are keys of a query.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Need { $($variant,)+ }

        impl Need {
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }
        }
    };
}

needs! {
    Allowance "allowance",
    Api "api",
    Arch "arch",
    Budget "budget",
    Burst "burst",
    Class "class",
    Cloud "cloud",
    Commitment "commitment",
    Compliance "compliance",
    Concurrency "concurrency",
    CpuBusy "cpu_busy",
    CreationRate "creation_rate",
    Deployment "deployment",
    Disk "disk",
    Duration "duration",
    Exclude "exclude",
    Exec "exec",
    Features "features",
    Gpu "gpu",
    Include "include",
    Isolation "isolation",
    Keeps "keeps",
    Language "language",
    Memory "memory",
    NonCommercial "non_commercial",
    Offered "offered",
    Os "os",
    Plan "plan",
    Platform "platform",
    Region "region",
    Residency "residency",
    Restore "restore",
    Resume "resume",
    Retention "retention",
    Runtime "runtime",
    Sdk "sdk",
    SelfServe "self_serve",
    Shape "shape",
    Start "start",
    Status "status",
    SuccessRate "success_rate",
    Unarchive "unarchive",
    Vcpu "vcpu",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
// Makes a mark four bytes, which are copied as one.
#[repr(align(2))]
pub(crate) struct Requirement {
    pub need: Need,
    /// Which one of a list.
    item: Option<Key>,
}

/// The parts of a sheet of checks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Terms,
    Budget,
    Gpu,
    Size,
    Capacity,
    Allowance,
}

impl Need {
    pub(super) fn stage(self) -> Stage {
        match self {
            Self::Budget => Stage::Budget,
            Self::Gpu => Stage::Gpu,
            Self::Vcpu | Self::Memory | Self::Disk | Self::Shape | Self::CpuBusy => Stage::Size,
            Self::Duration | Self::Concurrency | Self::CreationRate | Self::Burst => Stage::Capacity,
            Self::Allowance => Stage::Allowance,
            _ => Stage::Terms,
        }
    }

    pub(super) fn of(self, item: Key) -> Requirement {
        Requirement { need: self, item: Some(item) }
    }
}

impl From<Need> for Requirement {
    fn from(need: Need) -> Self {
        Self { need, item: None }
    }
}

impl Requirement {
    /// As a check gives it: `budget`, `compliance.soc2`.
    pub fn name(self) -> Cow<'static, str> {
        let need = self.need.name();
        self.item
            .map_or_else(|| need.into(), |item| joined![need, ".", crate::query::choice_name(item)].into())
    }

    /// In alphabetical order.
    pub fn names(requirements: &[Self]) -> Vec<String> {
        let mut names: Vec<String> = requirements.iter().map(|one| one.name().into_owned()).collect();
        names.sort();
        names
    }
}

pub(crate) type Mark = (Requirement, CheckStatus);

/// More than most configurations have, so they are seldom on the heap.
const USUAL_MOST: usize = 16;

pub(crate) type Marks = SmallVec<[Mark; USUAL_MOST]>;
pub(crate) type RequirementSet = SmallVec<[Requirement; USUAL_MOST]>;

/// The requirements whose checks ended this way or worse, each once.
pub(crate) fn requirements_among(marks: impl Iterator<Item = Mark>, at_least: CheckStatus) -> RequirementSet {
    let mut found = RequirementSet::new();
    marks.filter(|mark| mark.1 >= at_least).for_each(|(requirement, _)| {
        if !found.contains(&requirement) {
            found.push(requirement);
        }
    });
    found
}

/// The names of those whose worst check ended this way, each once.
pub(crate) fn requirements_that_are(status: CheckStatus, marks: &[Mark]) -> Vec<String> {
    let stands_for_it = |&(index, &(requirement, own)): &(usize, &Mark)| {
        own == status
            && !marks[..index].contains(&(requirement, own))
            && marks.iter().all(|other| other.0 != requirement || other.1 <= own)
    };
    let found: RequirementSet =
        marks.iter().enumerate().filter(stands_for_it).map(|(_, mark)| mark.0).collect();
    found.iter().map(|requirement| requirement.name().into_owned()).collect()
}
