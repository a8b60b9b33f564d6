//! The user's own steps, run and timed in a sandbox: see `docs/jobs.md`.

mod outcome;

pub use outcome::{JobRun, StepFailure, StepTime};
