//! A folder on the host's disk for each sandbox that runs a job, since the rest of such a sandbox is memory.

use std::fs::{self, DirBuilder, Permissions};
use std::io::{self, ErrorKind::NotFound};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::process::{getegid, geteuid};

use super::host::{self, Shared};
use crate::{Egress, Error, Resource, Result, Settings, Spec, Tag};

/// Where a job's sandbox has its folder.
pub(super) const HOME: &str = "/home/job";

pub(super) struct Disks {
    target: &'static str,
    parent: PathBuf,
}

impl Disks {
    /// `/tmp` is often memory, and `/var/tmp` is not.
    pub fn new(target: &'static str, settings: &Settings) -> Result<Self> {
        let temporary = PathBuf::from(settings.optional("TMPDIR")?.unwrap_or_else(|| "/var/tmp".into()));
        let temporary = std::path::absolute(temporary).map_err(host::failed("find TMPDIR"))?;
        Ok(Self {
            target,
            parent: temporary.join(format!("sanderling-jobs-{target}-{}", geteuid().as_raw())),
        })
    }

    pub fn folder(&self, tag: &Tag) -> PathBuf {
        self.parent.join(tag.as_str())
    }

    /// All that a sandbox gets of the host. For a job, this makes its folder.
    pub fn shared(&self, spec: &Spec) -> Result<Vec<Shared>> {
        let mut shared = host::shared(spec);
        if spec.runs_job {
            let unusable = |error| Error::setup(format!("cannot use {}: {error}", self.parent.display()));
            shared.extend(self.make(spec).map_err(unusable)?);
        }
        Ok(shared)
    }

    /// Many tools look up their user or `localhost`, and the host's own files would say too much.
    fn make(&self, spec: &Spec) -> io::Result<Vec<Shared>> {
        make_private(&self.parent)?;
        let folder = self.folder(&spec.tag);
        fs::create_dir_all(folder.join("home"))?;
        fs::create_dir_all(folder.join("root"))?;
        let (user, group) = (geteuid().as_raw(), getegid().as_raw());
        let mut files = vec![
            ("/etc/passwd", format!("root:x:0:0::{HOME}:/bin/sh\njob:x:{user}:{group}::{HOME}:/bin/sh\n")),
            ("/etc/group", format!("root:x:0:\njob:x:{group}:\n")),
        ];
        if spec.egress != Egress::Open {
            files.push(("/etc/hosts", "127.0.0.1 localhost\n::1 localhost\n".into()));
        }
        let mut shared = vec![Shared::Own { from: folder.join("home"), path: HOME }];
        for (path, content) in files {
            let from = folder.join(path.trim_start_matches("/etc/"));
            fs::write(&from, content)?;
            shared.push(Shared::Own { from, path });
        }
        Ok(shared)
    }

    /// Removes a sandbox's folder, once nothing of the sandbox runs that could change it meanwhile.
    pub async fn remove(&self, tag: &Tag) -> Result<()> {
        let folder = self.folder(tag);
        if !self.holds(tag) {
            return Ok(());
        }
        while host::is_running(self.target, tag).await? {
            host::kill(self.target, tag).await?;
            tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        }
        let removing = tokio::task::spawn_blocking(move || {
            fs::remove_dir_all(&folder)
                .or_else(|_| unlock(&folder).and_then(|()| fs::remove_dir_all(&folder)))
        });
        match removing.await.unwrap_or_else(|error| Err(error.into())) {
            Err(error) if error.kind() != NotFound => Err(host::failed("remove the job's files")(error)),
            _ => Ok(()),
        }
    }

    pub fn holds(&self, tag: &Tag) -> bool {
        self.folder(tag).exists() && is_private(&self.parent)
    }

    /// Adds the sandboxes that have left a folder.
    pub fn list(&self, found: &mut Vec<Resource>) -> Result<()> {
        if !is_private(&self.parent) {
            return Ok(());
        }
        let names = host::names(&self.parent).map_err(host::failed("list the jobs' folders"))?;
        for tag in names.iter().filter_map(|name| Tag::parse(name)) {
            if !found.iter().any(|resource| resource.tag == tag) {
                found.push(Resource::sandbox(tag.to_string(), tag));
            }
        }
        Ok(())
    }
}

/// Others can write to the temporary folder, so ours must really be ours.
pub(super) fn make_private(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    if !is_private(folder) {
        return Err(io::Error::other("it is not private to this user; set TMPDIR to another folder"));
    }
    Ok(())
}

fn is_private(folder: &Path) -> bool {
    let found = folder.symlink_metadata();
    found.is_ok_and(|found| found.is_dir() && found.uid() == geteuid().as_raw() && found.mode() & 0o077 == 0)
}

/// Makes every folder writable again. Go's module cache, for one, is not. Links are not followed.
fn unlock(root: &Path) -> io::Result<()> {
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                folders.push(entry.path());
            }
        }
    }
    Ok(())
}
