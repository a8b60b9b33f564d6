//! Tells that a target's key has changed, without keeping the key. Another account's would find nothing.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use crate::transport::is_secret;
use crate::{DriverInfo, Installation, Settings};

/// Variables that look like credentials, and differ between a terminal, cron and a service.
const OF_THE_SESSION: [&str; 3] = ["SSH_AUTH_SOCK", "XAUTHORITY", "GNOME_KEYRING_CONTROL"];

/// A digest of whatever selects the account. It stays in memory: only its [`Fingerprint`] is stored.
#[derive(Clone)]
pub struct Key([u8; 32]);

/// A key's hash, salted with the installation so that it matches in no other store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub String);

impl Key {
    pub fn new<T: AsRef<str>>(parts: impl IntoIterator<Item = T>) -> Self {
        let mut digest = Sha256::new();
        for part in parts {
            digest.update(part.as_ref());
            digest.update([0]);
        }
        Self(digest.finalize().into())
    }

    /// `None` for a driver that takes no key. Which variables a program reads is unknown, so its key is
    /// its command line and all that look like credentials.
    pub(crate) fn of(info: &DriverInfo, settings: &Settings) -> Option<Self> {
        let (command, variables) = (&settings.options.command, &settings.variables);
        let mut names: BTreeSet<&str> = info.variables.iter().map(|variable| variable.name).collect();
        if !command.is_empty() {
            let inherited = variables.iter().map(|(name, _)| name.strip_suffix("_FILE").unwrap_or(name));
            names.extend(
                inherited.filter(|name| !name.starts_with("SANDERLING_") && !OF_THE_SESSION.contains(name)),
            );
        }
        // A file that cannot be read is no key. If a driver needed it, the driver was not built.
        let keys =
            names.into_iter().filter(|name| is_secret(name)).filter_map(|name| variables.get(name).ok()?);
        let parts: Vec<String> = command.iter().cloned().chain(keys).collect();
        (!parts.is_empty()).then(|| Self::new(parts))
    }

    pub(crate) fn fingerprint(&self, installation: &Installation) -> Fingerprint {
        let salted = Sha256::new().chain_update(installation.as_str()).chain_update(self.0).finalize();
        Fingerprint(hex::encode(&salted[..8]))
    }
}
