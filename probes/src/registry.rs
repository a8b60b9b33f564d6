//! The list of targets.

use std::sync::Arc;

use crate::{Driver, JobSupport, Result, Settings, cloudflare, command, hosted, interpreters, local};

/// What is known of a driver before it is built.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DriverInfo {
    /// The name that `probe run` takes.
    pub target: &'static str,
    /// The catalog offering that its samples describe. Empty when the configuration names it.
    pub offering: &'static str,
    /// The offering's runtime, where it has several.
    pub runtime: Option<&'static str>,
    pub variables: &'static [Variable],
    /// Running it can cost money.
    pub paid: bool,
    pub jobs: JobSupport,
    /// How far the driver is verified, in one sentence.
    pub verified: &'static str,
    /// Checks the settings and builds the driver, without touching the network.
    pub build: fn(&Settings) -> Result<Arc<dyn Driver>>,
}

/// An environment variable that a driver reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: &'static str,
    pub required: bool,
    pub(crate) role: Role,
}

/// What a variable says of a target's [`Site`](crate::Site).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// `usual` has the vendor's own addresses. One that starts with a dot is a domain of its customers' hosts.
    Address {
        usual: &'static [&'static str],
    },
    /// An address at which running sandboxes are reached. It does not change which of them the vendor lists.
    Route {
        usual: &'static [&'static str],
    },
    /// A workspace, team, project or engine, outside which its sandboxes are not found.
    Account,
    Other,
}

impl Variable {
    pub(crate) const fn required(name: &'static str) -> Self {
        Self { name, required: true, role: Role::Other }
    }

    pub(crate) const fn optional(name: &'static str) -> Self {
        Self { name, required: false, role: Role::Other }
    }

    pub(crate) const fn address(self, usual: &'static [&'static str]) -> Self {
        Self { role: Role::Address { usual }, ..self }
    }

    pub(crate) const fn route(self, usual: &'static [&'static str]) -> Self {
        Self { role: Role::Route { usual }, ..self }
    }

    pub(crate) const fn account(self) -> Self {
        Self { role: Role::Account, ..self }
    }
}

/// Every driver, local ones first.
pub fn drivers() -> Vec<DriverInfo> {
    [local::drivers(), hosted::drivers(), cloudflare::drivers(), interpreters::drivers(), command::drivers()]
        .concat()
}
