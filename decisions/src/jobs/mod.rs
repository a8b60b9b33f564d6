//! What a record holds of the timings of jobs, and what a recheck says of them.

mod frozen;
mod speeds;

pub use frozen::{check, used};
pub use speeds::{Speeds, as_run_on, between, missing};
