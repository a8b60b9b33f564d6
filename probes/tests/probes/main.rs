//! The engine against a scripted provider, and the local drivers against this host.

mod absence;
mod accounts;
mod budgets;
mod claims;
mod local;
mod measuring;
mod scripted;
mod secrets;
mod sites;
mod spending;
mod sweeping;
mod teardown;
