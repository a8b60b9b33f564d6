//! Reads a provider's lists, and keeps what they showed even if they then failed.

use std::collections::HashSet;
use std::time::Duration;

use tokio::time::Instant;

use crate::teardown::guarded;
use crate::{Driver, Error, ErrorKind, Installation, Resource, ResourceKind, Result, Tag};

/// What a provider lists. Only a list that was read to its end says anything of what is not in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    pub resources: Vec<Resource>,
    /// Whether the main list was read to its end.
    pub sandboxes: Result<()>,
    /// Whether a separate list of snapshots was.
    pub snapshots: Result<()>,
}

impl Listing {
    /// The resources of one installation, or of all. Each list has `patience` to itself.
    pub async fn read(driver: &dyn Driver, only: Option<&Installation>, patience: Duration) -> Self {
        let (mut resources, mut saved) = (Vec::new(), Vec::new());
        let deadline = Instant::now() + patience;
        let (sandboxes, snapshots) = tokio::join!(
            guarded(deadline, driver.list(only, &mut resources)),
            guarded(deadline, driver.list_snapshots(only, &mut saved)),
        );
        resources.append(&mut saved);
        // A provider's filter may be a substring match, or ignored, and its pages may overlap.
        let mut seen = HashSet::new();
        resources.retain(|resource| {
            only.is_none_or(|only| resource.tag.installation() == only) && seen.insert(resource.clone())
        });
        Self { resources, sandboxes, snapshots }
    }

    /// Everything that one installation has, or why that is not known.
    pub async fn whole(driver: &dyn Driver, installation: &Installation) -> Result<Vec<Resource>> {
        let listing = Self::read(driver, Some(installation), Duration::from_secs(30)).await;
        listing.sandboxes.and(listing.snapshots).map(|()| listing.resources)
    }

    pub(crate) fn has(&self, tag: &Tag) -> bool {
        self.resources.iter().any(|resource| resource.tag == *tag)
    }

    /// Whether it has the resource, or why its silence says nothing.
    pub(crate) fn shows(&self, resource: &Resource) -> Result<bool> {
        if self.resources.iter().any(|listed| (listed.kind, &listed.id) == (resource.kind, &resource.id)) {
            return Ok(true);
        }
        self.sandboxes.clone()?;
        if resource.kind == ResourceKind::Snapshot {
            self.snapshots.clone()?;
        }
        Ok(false)
    }

    pub(crate) fn lacks_snapshot_list(&self) -> bool {
        self.snapshots.as_ref().is_err_and(|error| error.kind == ErrorKind::Unsupported)
    }

    /// Why a list broke off. A server that has no list of snapshots at all has not failed.
    pub(crate) fn failure(&self) -> Option<&Error> {
        let snapshots = self.snapshots.as_ref().err().filter(|_| !self.lacks_snapshot_list());
        self.sandboxes.as_ref().err().or(snapshots)
    }
}
