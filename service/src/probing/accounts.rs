//! What the ledger says of each target, for the metrics. It starts no program and reaches no provider.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{TimeDelta, Utc};
use sanderling_probes::{DriverInfo, Limits, Micros, Order, Usage};
use tokio::time::timeout;

use super::Probing;
use crate::{app::STORE_PATIENCE, config::LOCAL};

pub struct Accounts {
    /// For every target, with zero where there are none.
    pub unconfirmed: BTreeMap<String, usize>,
    /// The paid targets that are configured, or were used in the last month.
    pub paid: Vec<Account>,
}

pub struct Account {
    pub target: String,
    /// If not, the dollars in `usage` say nothing of what it cost.
    pub is_priced: bool,
    pub usage: Usage,
    pub limits: Limits,
}

/// Which targets one catalog prices. Finding out builds a driver, which is too dear for every scrape.
#[derive(Default)]
pub(super) struct Priced {
    catalog_digest: String,
    targets: BTreeMap<String, bool>,
}

impl Probing {
    /// `None` if the store does not answer promptly.
    pub async fn accounts(&self) -> Option<Accounts> {
        let (store, config, now) = (&self.app.store, &self.prober.config, Utc::now());
        let names = config.target_names().into_iter().filter(|name| name != LOCAL);
        let mut unconfirmed: BTreeMap<_, _> = names.map(|name| (name, 0)).collect();
        for entry in promptly(store.open_entries()).await? {
            if entry.is_unconfirmed(now) {
                *unconfirmed.entry(entry.target).or_default() += 1;
            }
        }

        let mut targets: BTreeSet<_> = config.targets.keys().cloned().collect();
        targets.extend(promptly(store.targets_used_since(now - TimeDelta::days(31))).await?);
        let mut paid = Vec::new();
        for target in targets {
            let config = self.prober.config.target(&target);
            if let Some(driver) = config.driver(&target).ok().filter(|driver| driver.paid) {
                let usage = promptly(store.usage(&target, now)).await?;
                let is_priced = self.is_priced(&target, &driver, &usage).await;
                paid.push(Account {
                    limits: config.spending().paid_limits(is_priced, 0),
                    target,
                    is_priced,
                    usage,
                });
            }
        }
        Some(Accounts { unconfirmed, paid })
    }

    async fn is_priced(&self, target: &str, driver: &DriverInfo, usage: &Usage) -> bool {
        // A `command` target's price depends on what its program says, so only the ledger can tell.
        if driver.offering.is_empty() {
            return usage.this_month > Micros(0);
        }
        let (mut priced, snapshot) = (self.priced.lock().await, self.app.latest());
        let digest = &snapshot.catalog.revision.digest;
        if priced.catalog_digest != *digest {
            *priced = Priced { catalog_digest: digest.clone(), targets: BTreeMap::new() };
        }
        if let Some(&is_priced) = priced.targets.get(target) {
            return is_priced;
        }
        // It cannot be foreseen while, say, its key file is unreadable, and that may be mended.
        let Some(run) = self.prober.foresee(&Order::new(target)).await else { return false };
        *priced.targets.entry(target.to_owned()).or_insert(run.target.price.is_some())
    }
}

async fn promptly<T>(read: impl Future<Output = sanderling_store::Result<T>>) -> Option<T> {
    timeout(STORE_PATIENCE, read).await.ok()?.ok()
}
