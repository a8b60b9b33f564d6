//! What a driver declares, from which the runner and the behaviour suite pick their steps.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The steps a driver offers. Write it with `..Capabilities::default()`: a deletable shell
/// sandbox with a provider-side lifetime and repeated execs, and nothing else.
#[derive(Clone, Debug, PartialEq)]
pub struct Capabilities {
    pub teardown: Teardown,
    /// The provider itself ends a sandbox after [`Spec::lifetime`](crate::Spec::lifetime).
    pub lifetime: bool,
    /// The longest lifetime that it accepts from any account, where a job could ask for more.
    pub longest_lifetime: Option<Duration>,
    pub language: Language,
    /// False when `create` sends nothing and the first exec makes the sandbox, so that only their
    /// sum is a measurement.
    pub separate_create: bool,
    /// A second exec reaches the same sandbox.
    pub warm_exec: bool,
    /// `write_file` and `read_file` work.
    pub files: bool,
    /// `pause` and `resume` work, and the provider says that they keep this much.
    pub pause: Option<Keeps>,
    /// The provider has no pause call and `pause` waits for it to happen, which is no measurement.
    pub pause_is_automatic: bool,
    /// `snapshot` works, and `delete` removes one.
    pub snapshot: bool,
    /// `restore` works.
    pub restore: bool,
    /// `fork` works and leaves the parent usable.
    pub fork: bool,
    /// `create` honours [`Egress::Blocked`](crate::Egress) and [`Egress::Open`](crate::Egress).
    pub egress_block: bool,
    /// Every exec goes through a model, so timings include inference and cost tokens.
    pub model_call: Option<ModelCall>,
    /// The wait before asking again when a new or resumed sandbox is not ready. It bounds the error
    /// of the time to interactive.
    pub ready_poll: Duration,
    /// The wait before each later step, outside the timed span, where the provider limits their rate.
    pub step_spacing: Duration,
    /// The provider's published limit on creates, where an ordinary burst would exceed it.
    pub create_rate: Option<CreateRate>,
}

impl Default for Capabilities {
    fn default() -> Self {
        Self {
            teardown: Teardown::Deletable,
            lifetime: true,
            longest_lifetime: None,
            language: Language::Shell,
            separate_create: true,
            warm_exec: true,
            files: false,
            pause: None,
            pause_is_automatic: false,
            snapshot: false,
            restore: false,
            fork: false,
            egress_block: false,
            model_call: None,
            ready_poll: Duration::from_millis(25),
            step_spacing: Duration::ZERO,
            create_rate: None,
        }
    }
}

/// A token bucket: `burst` creates at once, and then `per_second`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CreateRate {
    pub per_second: u32,
    pub burst: u32,
}

/// How a sandbox comes to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Teardown {
    /// `delete`, `exists` and `list` work.
    Deletable,
    /// It cannot be deleted, and the provider ends it at most this long after it is made.
    SelfExpiring { after: Duration },
    /// Nothing outlives the call.
    Stateless,
}

/// What [`Driver::exec`](crate::Driver::exec) runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// A POSIX script, as for `sh -c`. It keeps its files under `$HOME`, or `/tmp` failing that.
    #[default]
    Shell,
    /// A Python 3 script that prints its answer.
    Python,
    /// Statements that answer through `console.log`, with no `import`, `eval` or `await`.
    JavaScript,
}

/// What a pause keeps. Memory includes the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Kept")]
#[serde(rename_all = "lowercase")]
pub enum Keeps {
    Nothing,
    Disk,
    Memory,
}

impl Keeps {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Disk => "disk",
            Self::Memory => "memory",
        }
    }
}

/// The model behind each exec, and the most tokens that one exec can use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelCall {
    pub model: String,
    pub max_input_tokens: u64,
    pub max_output_tokens: u64,
}
