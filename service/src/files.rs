//! Writing a file whole or not at all, so that a reader sees the old content or the new, and never a part.

use std::{
    fs::{self, File, Permissions},
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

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
    pub fn of(path: &Path) -> io::Result<Self> {
        Self::with_mode(path, None)
    }

    /// With no `mode`, a new file gets the usual permissions and one that is replaced keeps its own.
    fn with_mode(path: &Path, mode: Option<u32>) -> io::Result<Self> {
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return File::create(path).map(Self::InPlace);
        }
        // Through a link, as a plain write would go.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let draft = tempfile::Builder::new()
            .prefix(".sanderling-")
            .permissions(Permissions::from_mode(mode.unwrap_or(0o666)))
            .tempfile_in(path.parent().unwrap_or(&path))
            // The error would name the draft, which the user has never heard of.
            .map_err(|error| io::Error::from(error.kind()))?;
        if let (Some(existing), None) = (existing, mode) {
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

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with_mode(path, bytes, None)
}

/// For its owner alone, even where it replaces a file that others could read.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with_mode(path, bytes, Some(0o600))
}

fn write_with_mode(path: &Path, bytes: &[u8], mode: Option<u32>) -> Result<()> {
    let written = Draft::with_mode(path, mode).and_then(|draft| {
        draft.file().write_all(bytes)?;
        draft.publish()
    });
    written.map_err(|cause| unwritable(path, &cause))
}

/// Also makes the folders that lead to it.
pub fn write_with_folders(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|cause| unwritable(path, &cause))?;
    write(path, bytes)
}

fn unwritable(path: &Path, cause: &io::Error) -> Failure {
    Failure::failed(format!("{}: cannot be written: {cause}", path.display()))
}
