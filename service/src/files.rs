//! Writing a file whole or not at all, so that a reader sees the old content or the new, and never a part.

use std::{
    fs::{self, File, Permissions},
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use sanderling_catalog::Files;
use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};

/// A file that is being written. Dropped before it is published, it changes nothing.
pub enum Draft {
    Beside {
        draft: NamedTempFile,
        path: PathBuf,
    },
    /// A device or a pipe, which cannot be replaced.
    InPlace(File),
}

impl Draft {
    pub fn of(path: &Path, readers: Readers) -> io::Result<Self> {
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return File::create(path).map(Self::InPlace);
        }
        // Through a link, as a plain write would go.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let draft = tempfile::Builder::new()
            .prefix(".sanderling-")
            .permissions(Permissions::from_mode(if readers == Readers::Owner { 0o600 } else { 0o666 }))
            .tempfile_in(path.parent().unwrap_or(&path))
            // The error would name the draft, which the user has never heard of.
            .map_err(|error| io::Error::from(error.kind()))?;
        if let (Some(existing), Readers::Usual) = (existing, readers) {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Beside { draft, path })
    }

    pub fn file(&self) -> &File {
        match self {
            Self::Beside { draft, .. } => draft.as_file(),
            Self::InPlace(file) => file,
        }
    }

    pub fn publish(self) -> io::Result<()> {
        let Self::Beside { draft, path } = self else { return Ok(()) };
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failed| failed.error)
    }
}

pub fn write_private(path: &Path, bytes: &[u8]) -> Result<()> {
    write_for(Readers::Owner, path, bytes)
}

fn write_for(readers: Readers, path: &Path, bytes: &[u8]) -> Result<()> {
    let written = Draft::of(path, readers).and_then(|draft| {
        draft.file().write_all(bytes)?;
        draft.publish()
    });
    written.map_err(|cause| unwritable(path, &cause))
}

/// Who may read a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    /// A new file gets the usual permissions, and one that is replaced keeps its own.
    Usual,
    /// Even where it replaces a file that others could read.
    Owner,
}

impl Readers {
    /// For what is made from these files. An overlay holds negotiated terms.
    pub fn of(files: &Files) -> Self {
        if files.overlays.is_empty() { Self::Usual } else { Self::Owner }
    }
}

/// Also makes the folders that lead to it.
pub fn write_with_folders(path: &Path, bytes: &[u8], readers: Readers) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|cause| unwritable(path, &cause))?;
    write_for(readers, path, bytes)
}

fn unwritable(path: &Path, cause: &io::Error) -> Failure {
    Failure::failed(format!("{}: cannot be written: {cause}", path.display()))
}
