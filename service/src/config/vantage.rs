//! The vantage when none is stated: the host's name when it first probed, remembered through later names.
//!
//! A SQLite store is on one machine, and remembers that itself. PostgreSQL is shared between places, which only
//! their own disks can tell apart. In doubt a new series starts, since samples that are pooled cannot be parted.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use sanderling_probes::{Ledger, host_name};
use sanderling_store::Store;
use sha2::{Digest, Sha256};

use crate::failure::{Failure, Result};

pub(super) async fn by_default(store: &Store) -> Result<String> {
    let host = host_name();
    if let Some(vantage) = store.own_vantage(&host).await? {
        return Ok(vantage);
    }
    Ok(from_data_folder(store, &host).await.unwrap_or_else(|why| {
        tracing::warn!("the vantage {host} will not outlast this host name, unless `vantage` is set: {why}");
        host
    }))
}

/// The note is two lines: the vantage, and the host name that uses it. Each process that uses it holds a shared
/// lock, so that it passes to a new name only once the old one has stopped.
async fn from_data_folder(store: &Store, host: &str) -> Result<String> {
    let path = note_path(store).ok_or_else(|| Failure::failed("there is no home folder"))?;
    let fault = |why| Failure::failed(format!("{}: {why}", path.display()));
    let read = || {
        let note = fs::read_to_string(&path).ok()?;
        note.trim_end().split_once('\n').map(|(vantage, user)| (vantage.to_owned(), user.to_owned()))
    };
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(fault)?;
    let mut file = File::options().append(true).create(true).open(&path).map_err(fault)?;
    if file.try_lock().is_ok() && read().is_none_or(|(_, user)| user != host) {
        let vantage = match read() {
            Some((vantage, _)) if !store.has_run_from(host).await? => vantage,
            _ => host.to_owned(),
        };
        file.set_len(0).and_then(|()| writeln!(file, "{vantage}\n{host}")).map_err(fault)?;
    }
    file.lock_shared().map_err(fault)?;
    let Some((vantage, _)) = read().filter(|(_, user)| user == host) else { return Ok(host.to_owned()) };
    // The lock lasts as long as the process.
    std::mem::forget(file);
    Ok(vantage)
}

/// One for each store and machine, since machines can share a home folder.
fn note_path(store: &Store) -> Option<PathBuf> {
    let machine = fs::read_to_string("/etc/machine-id").unwrap_or_default();
    let name = hex::encode(&Sha256::digest(format!("{} {machine}", store.installation()))[..8]);
    Some(dirs::data_dir()?.join("sanderling/vantages").join(name))
}
