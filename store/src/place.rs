//! What a database URL names.

use std::fmt;
use std::path::{Path, PathBuf};

use sqlx::any::AnyConnectOptions;
use url::Url;

use crate::error::is_damage;
use crate::{Error, Result};

pub enum Place {
    File(PathBuf),
    Server(Url),
}

impl Place {
    pub fn parse(url: &str) -> Result<Self> {
        let url = url.trim();
        if let Some(rest) = url.strip_prefix("sqlite:") {
            let path = rest.strip_prefix("//").unwrap_or(rest);
            // Other tools need this parameter to make the file, so people add it.
            return match path.strip_suffix("?mode=rwc").unwrap_or(path) {
                "" => Err(Error::Url("has no path")),
                ":memory:" => Err(Error::Url("names no file, and the ledger must outlive the process")),
                path => Ok(Self::File(path.into())),
            };
        }
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            return Err(Error::Url("names no supported engine"));
        }
        // After a bare `/`, `?` or `#` in a password, its parts would be taken for the host and the name, and shown.
        let is_split = |url: &Url| {
            url.path().contains('@')
                || url.fragment().is_some()
                || url.query_pairs().any(|(key, _)| key.contains('@'))
        };
        let url = Url::parse(url).ok().filter(|url| !is_split(url));
        url.map(Self::Server).ok_or(Error::Url("is malformed (percent-encode the password)"))
    }

    pub(crate) fn cannot_open(&self, why: impl ToString) -> Error {
        Error::Open { place: self.to_string(), why: why.to_string() }
    }

    /// Adds the place to an error of the database's own, which does not name it.
    pub(crate) fn locate(&self, error: Error) -> Error {
        match error {
            Error::Database(why) if is_damage(&why) => {
                let why = why.as_database_error().map(|reply| reply.message().to_owned()).unwrap_or_default();
                Error::Damaged { place: self.to_string(), why }
            }
            Error::Database(_) | Error::Corrupt(_) => self.cannot_open(error),
            _ => error,
        }
    }
}

/// Without the password.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(f),
            Self::Server(url) => {
                write!(f, "{}:{}", url.host_str().unwrap_or("localhost"), url.port().unwrap_or(5432))
            }
        }
    }
}

pub(crate) fn options(url: &str) -> Result<AnyConnectOptions> {
    sqlx::any::install_default_drivers();
    url.parse().map_err(|_| Error::Url("is malformed"))
}

/// The URL by which sqlx opens the file at an absolute path.
pub(crate) fn file_url(path: &Path) -> Result<String> {
    let url = Url::from_file_path(path).map_err(|()| Error::Url("is malformed"))?;
    Ok(format!("sqlite://{}", url.path()))
}

/// The size of SQLite's write-ahead log, if one lies beside a file, as it does in use and after a crash.
pub(crate) fn log_size(path: &Path) -> Option<u64> {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    Path::new(&log).metadata().ok().map(|log| log.len())
}
