//! A consistent copy of a SQLite store that may be in use.

use std::fmt::Display;
use std::fs::File;
use std::io;
use std::path::Path;

use sqlx::{AnyConnection, Connection};

use crate::database::is_on_full_disk;
use crate::error::is_damage;
use crate::opening::{look_into, look_into_alone};
use crate::place::Place;
use crate::{Error, Result, migrate};

/// Copies the store at `url` to a new file that only its owner can read, and gives the copy's size in bytes.
/// The store is neither made nor migrated, and the file appears only when it is whole.
pub async fn back_up(url: &str, file: &Path) -> Result<u64> {
    let place = Place::parse(url)?;
    let Place::File(path) = &place else { return Err(Error::NotSqlite) };
    let path = path.canonicalize().map_err(|why| place.cannot_open(why))?;
    let unreadable = |error| if let Error::Database(why) = error { place.cannot_open(why) } else { error };
    let mut connection = look_into(&path).await.map_err(unreadable)?;
    if is_on_full_disk(&path) && migrate::applied(&mut connection).await.is_err() {
        let _ = connection.close().await;
        connection = look_into_alone(&path).await.map_err(unreadable)?;
    }
    let unwritten =
        |why: &dyn Display| Error::Backup { place: file.display().to_string(), why: why.to_string() };
    let copied = match migrate::applied(&mut connection).await {
        Ok(applied) if applied.is_empty() => Err(place.cannot_open("it is not a Sanderling store")),
        Ok(_) => copy(&mut connection, file).await.map_err(|why| match why.downcast::<sqlx::Error>() {
            Ok(why) if is_damage(&why) => place.locate(why.into()),
            Ok(why) => unwritten(&why),
            Err(why) => unwritten(&why),
        }),
        Err(error) => Err(unreadable(error)),
    };
    // The copy is whole, or has failed, whatever becomes of this.
    let _ = connection.close().await;
    copied
}

async fn copy(connection: &mut AnyConnection, file: &Path) -> io::Result<u64> {
    if file.symlink_metadata().is_ok() {
        return Err(io::Error::other("it exists, and a backup replaces nothing"));
    }
    let file = std::path::absolute(file)?;
    let folder = file.parent().unwrap_or(&file);
    let folder_handle = File::open(folder)?;
    let partial =
        tempfile::Builder::new().prefix("sanderling-backup-").suffix(".partial").tempfile_in(folder)?;
    let name = partial.path().to_str().ok_or_else(|| io::Error::other("its folder's name is not UTF-8"))?;
    sqlx::query("VACUUM INTO $1").bind(name).execute(connection).await.map_err(io::Error::other)?;
    partial.as_file().sync_all()?;
    let size = partial.persist_noclobber(&file)?.metadata()?.len();
    folder_handle.sync_all()?;
    Ok(size)
}
