//! `jobs` and `/v1/jobs`: what is known of each job's speed.

mod cli;
mod listing;
mod routes;
mod text;

pub use cli::{Args, run};
pub use routes::router;
