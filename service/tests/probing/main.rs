//! Probing through the real binary, against E2B's stand-in and this host.

mod addresses;
mod api;
mod backups;
mod commands;
mod configuration;
mod crashes;
mod history;
mod job_rig;
mod jobs;
mod jobs_unattended;
mod newer_store;
mod outages;
mod relatives;
mod rig;
mod schedules;
mod several;
mod soak;
mod surroundings;
