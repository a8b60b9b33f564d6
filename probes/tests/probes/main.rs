//! The engine against a scripted provider, and the local drivers against this host.

mod absence;
mod accounts;
mod budgets;
mod claims;
mod job_files;
mod local;
mod local_jobs;
mod measuring;
mod scripted;
mod secrets;
mod sites;
mod spending;
mod sweeping;
mod teardown;
