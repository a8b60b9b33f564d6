//! The interpreter, Cloudflare and command drivers.

mod cloudflare;
mod command;
mod interpreters;
mod subject;
