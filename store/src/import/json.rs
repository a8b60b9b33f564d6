//! Finding and reading a publisher's JSON files.

use std::io;
use std::path::{Path, PathBuf};

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_catalog::document::{Problem, decode};

/// The file itself, or the JSON files under a folder in order of name. Links to folders are not followed.
pub(super) fn files_at(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = path.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut files = Vec::new();
    for entry in entries.map_err(|error| unreadable(path, &error))? {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.starts_with('.') || name == "node_modules" {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(files_at(&entry.path())?);
        } else if name.ends_with(".json") {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// What `parse` makes of a file's text. A problem names the file.
pub(super) fn read<T>(file: &Path, parse: impl FnOnce(&str) -> Result<T, Problem>) -> Result<T, Problem> {
    let bytes = std::fs::read(file).map_err(|error| unreadable(file, &error))?;
    decode(&bytes)
        .and_then(|text| parse(&text))
        .map_err(|problem| problem.in_file(file.display().to_string()))
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("cannot be read: {error}")).in_file(path.display().to_string())
}

pub(super) fn problem(what: &str, error: &serde_json::Error) -> Problem {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause = if error.is_eof() { "it is empty or cut short" } else { cause };
    Problem::new(format!("this {what}: {cause}")).at(u32::try_from(error.line()).ok())
}

/// Summaries end at the newest sample, so one from the future would hide all the others.
pub(super) fn check_past(time: DateTime<Utc>) -> Result<(), Problem> {
    match time > Utc::now() + TimeDelta::days(1) {
        true => Err(Problem::new(format!("{time} is in the future"))),
        false => Ok(()),
    }
}
