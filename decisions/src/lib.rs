//! Records a choice of sandbox provider, and verifies and rechecks it.
//!
//! A [`Record`] freezes a question, all that was known and the answer, under a digest. [`verify`] computes the
//! answer again from the record's own inputs and compares the figures. A [`Recheck`] asks the question with what
//! is known today, and says what moved. The answer may be a forecast, whose recheck also compares real usage with the
//! plan.
//!
//! This crate knows nothing of HTTP, SQL, files or the clock. Its Rust types are internal and free to change;
//! what stays is the JSON of a record and of the results.

mod bounds;
mod changes;
mod check_ids;
mod columns;
mod digest;
mod error;
mod figures;
mod file;
mod finding;
mod first_release;
mod first_release_words;
mod forecast;
mod format;
mod frozen_trace;
mod inputs;
mod jobs;
mod limits;
mod overlays;
mod overview;
mod recheck;
mod record;
mod releases;
mod usage_changes;
mod verify;

pub use changes::{Change, Status};
pub use error::Error;
pub use finding::Finding;
pub use first_release_words::fit_to_short_form;
pub use forecast::{Actual, Chosen, Commitment, Comparison, MonthCompared, StoredUsage, Totals, Wanted};
pub use frozen_trace::Usage;
pub use inputs::Inputs;
pub use limits::Limits;
pub use overview::{Overview, Shown};
pub use recheck::Recheck;
pub use record::{Choice, LONGEST_NOTE, Record, id_of};
pub use verify::{Outcome, SHORTEST_DIGEST, Verification, verify};
