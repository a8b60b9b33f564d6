//! The local files that a job takes along.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use sanderling_catalog::document::{Node, Problem};

use crate::files::read_at_most;

const MOST_BYTES: u64 = 1 << 20;
/// Folders count too, which ends a circle of links.
const MOST_ENTRIES: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Upload {
    /// Relative to the work folder, and inside it.
    pub path: String,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

/// The files and folders that `items` name, in the order of their paths.
pub(super) fn read(items: &[Node], folder: &Path) -> Result<Vec<Upload>, Problem> {
    if items.is_empty() {
        return Ok(Vec::new());
    }
    let root = Path::new(".").join(folder).canonicalize().map_err(unreadable(folder))?;
    let mut gathered = Gathered { root, files: BTreeMap::new(), bytes: 0, entries: 0 };
    for item in items {
        let path = item.to::<String>().and_then(|written| relative(&written));
        path.and_then(|path| gathered.add(&path)).map_err(|problem| problem.at(item.line))?;
    }
    Ok(gathered.files.into_values().collect())
}

fn relative(written: &str) -> Result<PathBuf, Problem> {
    let parts = Path::new(written).components().filter(|part| *part != Component::CurDir);
    if written.is_empty() || parts.clone().any(|part| !matches!(part, Component::Normal(_))) {
        return Err(Problem::new(format!(
            "`{written}` is not a path inside the job file's folder; write it from there, without `..`"
        )));
    }
    Ok(parts.collect())
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(format!("cannot read `{}`: {error}", path.display()))
}

struct Gathered {
    root: PathBuf,
    files: BTreeMap<String, Upload>,
    bytes: u64,
    entries: usize,
}

impl Gathered {
    fn add(&mut self, path: &Path) -> Result<(), Problem> {
        let refuse = |why: &str| Problem::new(format!("`{}` {why}", path.display()));
        let too_much = |limit: &str| refuse(&format!("takes the job past {limit}; fetch the rest in a step"));
        let name = path.to_str().filter(|name| !name.contains(char::is_control));
        let name = name.ok_or_else(|| refuse("has a name that is not plain text"))?;
        if self.files.contains_key(name) {
            return Ok(());
        }
        self.entries += 1;
        if self.entries > MOST_ENTRIES {
            return Err(too_much(&format!("{MOST_ENTRIES} files and folders")));
        }
        let real = self.root.join(path).canonicalize().map_err(unreadable(path))?;
        if !real.starts_with(&self.root) {
            return Err(refuse("is a link that leads out of the job file's folder"));
        }
        let metadata = real.metadata().map_err(unreadable(path))?;
        if metadata.is_dir() {
            for entry in fs::read_dir(&real).map_err(unreadable(path))? {
                self.add(&path.join(entry.map_err(unreadable(path))?.file_name()))?;
            }
            return Ok(());
        }
        if !metadata.is_file() {
            return Err(refuse("is neither a file nor a folder"));
        }
        let bytes = read_at_most(&real, MOST_BYTES - self.bytes).map_err(unreadable(path))?;
        let bytes = bytes.ok_or_else(|| too_much("1 MiB of files"))?;
        self.bytes += bytes.len() as u64;
        let is_executable = metadata.permissions().mode() & 0o100 != 0;
        self.files.insert(name.to_owned(), Upload { path: name.to_owned(), bytes, is_executable });
        Ok(())
    }
}
