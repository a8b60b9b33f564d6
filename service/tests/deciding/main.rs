//! Decisions and webhooks, through the real program.

#[path = "../support/mod.rs"]
mod support;

mod fixtures;
mod forecasts;
mod jobs;
mod managing;
mod rechecking;
mod records;
mod routes;
mod status;
mod summaries;
mod traces;
mod verifying;
mod webhooks;
