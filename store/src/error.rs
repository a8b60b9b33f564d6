//! Why the store failed. No message holds the URL's password.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("the database URL {0}; write it as sqlite://PATH or postgres://USER@HOST/NAME")]
    Url(&'static str),
    #[error("cannot open the store at {place}: {why}")]
    Open { place: String, why: String },
    #[error("the store was written by a newer release (it has migration {0}); upgrade Sanderling to use it")]
    Newer(i64),
    #[error("the store's file {0} was removed or replaced while in use")]
    Gone(String),
    #[error("the store holds a value that cannot be read: {0}")]
    Corrupt(String),
    #[error("the statistics cannot be worked out: {0}")]
    Statistics(String),
    #[error("cannot write the backup {place}: {why}")]
    Backup { place: String, why: String },
    #[error("the store is on PostgreSQL; back it up with `pg_dump --format custom --file FILE URL`")]
    NotSqlite,
    #[error("{0}")]
    Database(#[from] sqlx::Error),
}
