//! The user's own steps, run and timed in a sandbox: see `docs/jobs.md`.

mod file;
mod outcome;
pub(crate) mod output;
pub(crate) mod scripts;
mod tags;
mod targets;
mod uploads;

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::json;
use sha2::{Digest, Sha256};

pub use self::outcome::{JobRun, StepFailure, StepTime};
pub use self::targets::{JobSupport, Secrets};
use self::uploads::Upload;
use crate::Size;

/// What a sandbox gets beyond the job's timeout, for its start, the uploads and its teardown.
const OVERHEAD: Duration = Duration::from_secs(300);

/// A job, read and checked, with the content of its files. It holds no secret's value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Job {
    pub name: String,
    /// A digest of what runs.
    pub version: String,
    pub image: Option<String>,
    /// By target or driver, in place of `image`. `None` is the target's own.
    pub images: BTreeMap<String, Option<String>>,
    pub size: Size,
    /// For all the steps together.
    pub timeout: Duration,
    pub steps: Vec<JobStep>,
    pub env: BTreeMap<String, String>,
    /// The variables whose values are sent to the sandbox.
    pub secrets: Vec<String>,
    /// `None` is the target's usual: a hosted sandbox has a network, and a local one has none.
    pub network: Option<bool>,
    pub(crate) files: Vec<Upload>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JobStep {
    pub name: String,
    pub run: String,
}

impl Job {
    /// The lifetime that each create asks for, and that a reservation pays for.
    pub fn lifetime(&self) -> Duration {
        self.timeout + OVERHEAD
    }

    pub(crate) fn names_image(&self, image: &str) -> bool {
        self.image.iter().chain(self.images.values().flatten()).any(|named| named == image)
    }

    /// The size is left out because it is recorded beside the version, and the timeout so that raising it for one
    /// slow target does not discard the others' runs. Stored runs depend on this staying as it is.
    fn digest(&self) -> String {
        let steps: Vec<_> = self.steps.iter().map(|step| [&step.name, &step.run]).collect();
        let file =
            |file: &Upload| json!([file.path, file.is_executable, hex::encode(Sha256::digest(&file.bytes))]);
        let files: Vec<_> = self.files.iter().map(file).collect();
        let (images, env): (Vec<_>, Vec<_>) = (self.images.iter().collect(), self.env.iter().collect());
        let content = json!([steps, files, env, self.secrets, self.image, images, self.network]);
        hex::encode(&Sha256::digest(content.to_string())[..6])
    }
}
