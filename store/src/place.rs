//! What a database URL names.

use std::path::{Path, PathBuf};

use sqlx::any::AnyConnectOptions;
use url::Url;

use crate::{Error, Result};

pub(crate) enum Place {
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
        Url::parse(url)
            .map(Self::Server)
            .map_err(|_| Error::Url("is malformed (percent-encode the password)"))
    }

    /// The error names the place without its password.
    pub fn cannot_open(&self, why: impl ToString) -> Error {
        let place = match self {
            Self::File(path) => path.display().to_string(),
            Self::Server(url) => {
                format!("{}:{}", url.host_str().unwrap_or("localhost"), url.port().unwrap_or(5432))
            }
        };
        Error::Open { place, why: why.to_string() }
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

/// Whether SQLite's write-ahead log lies beside a file, as it does in use and after a crash.
pub(crate) fn has_log(path: &Path) -> bool {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    Path::new(&log).exists()
}
