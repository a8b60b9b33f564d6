//! Where a target's variables point it. Another address or account would report a sandbox absent.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use url::Url;

use crate::registry::Role;
use crate::{DriverInfo, Result, Settings};

/// The variables that name an account or an unusual address, with their values. The [`Key`](crate::Key)
/// is kept apart, because it is secret.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site(BTreeMap<String, String>);

impl Site {
    /// The site of these settings, and the host that they reach in place of the vendor's.
    pub(crate) fn of(info: &DriverInfo, settings: &Settings) -> Result<(Self, Option<String>)> {
        let (mut site, mut via) = (Self::default(), None);
        for variable in info.variables.iter().filter(|variable| variable.role != Role::Other) {
            let Some(mut value) = settings.optional(variable.name)? else { continue };
            if let Role::Address { usual } | Role::Route { usual } = variable.role {
                let Some(url) = parse(&value) else { continue };
                if usual.iter().filter_map(|usual| parse(usual)).any(|usual| usual.origin() == url.origin()) {
                    continue;
                }
                let host = url.host_str().unwrap_or_default();
                if !usual.iter().any(|usual| usual.starts_with('.') && host.ends_with(usual)) {
                    via = Some(settings.redactor.redact(host));
                }
                if matches!(variable.role, Role::Route { .. }) {
                    continue;
                }
                // A proxy's path may hold a secret.
                value = url.authority().to_owned();
            }
            site.0.insert(variable.name.to_owned(), settings.redactor.redact(&value));
        }
        Ok((site, via))
    }

    /// What has changed since `earlier`, as in `FLY_APP was a and is b`.
    pub(crate) fn changes_since(&self, earlier: &Self) -> Option<String> {
        let names: BTreeSet<&String> = self.0.keys().chain(earlier.0.keys()).collect();
        let changes = names.into_iter().filter_map(|name| {
            let [was, is] = [earlier, self].map(|site| site.0.get(name).map_or("unset", String::as_str));
            (was != is).then(|| format!("{name} was {was} and is {is}"))
        });
        changes.reduce(|all, change| format!("{all}, {change}"))
    }
}

/// A URL or a bare domain.
fn parse(address: &str) -> Option<Url> {
    let scheme = if address.contains("://") { "" } else { "https://" };
    Url::parse(&format!("{scheme}{address}")).ok()
}
