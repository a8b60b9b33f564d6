//! Why the store failed. No message holds the URL's password.

use sqlx::sqlite::SqliteError;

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
    #[error("the store lacks a migration, and was opened only to be read")]
    Outdated,
    #[error(
        "the store {place} is damaged ({why}) and has been left as it is; restore a backup, or move it away"
    )]
    Damaged { place: String, why: String },
    #[error("the store's file {0} was removed or replaced while in use")]
    Gone(String),
    #[error("the disk that holds the store {0} is full")]
    Full(String),
    #[error("the store holds a value that cannot be read: {0}")]
    Corrupt(String),
    #[error("the statistics cannot be worked out: {0}")]
    Statistics(String),
    #[error("cannot write the backup {place}: {why}")]
    Backup { place: String, why: String },
    #[error("the store is on PostgreSQL; back it up with `pg_dump --format custom --file FILE URL`")]
    NotSqlite,
    #[error("{}", with_remedy(.0))]
    Database(#[from] sqlx::Error),
}

/// Adds what mends an error. As for PgBouncer, sqlx's `Any` driver cannot leave out `extra_float_digits`,
/// and prepares a statement and runs it in separate exchanges, which a pooler must send to one session.
fn with_remedy(error: &sqlx::Error) -> String {
    const DUPLICATE_STATEMENT: &str = "42P05";
    const UNKNOWN_STATEMENT: &str = "26000";
    let Some(reply) = error.as_database_error() else { return error.to_string() };
    if is_damage(error) {
        return format!(
            "the store's file is damaged ({}); restore a backup, or move it away",
            reply.message()
        );
    }
    let setting = match reply.code().as_deref() {
        Some(DUPLICATE_STATEMENT | UNKNOWN_STATEMENT) => "pool_mode = session",
        _ if reply.message().contains("extra_float_digits") => {
            "ignore_startup_parameters = extra_float_digits"
        }
        _ => return error.to_string(),
    };
    format!("{}; for PgBouncer, set `{setting}` in pgbouncer.ini", reply.message())
}

pub(crate) fn is_damage(error: &sqlx::Error) -> bool {
    const SQLITE_CORRUPT: u32 = 11;
    const SQLITE_NOTADB: u32 = 26;
    let reply = error.as_database_error().filter(|reply| reply.try_downcast_ref::<SqliteError>().is_some());
    let code = reply.and_then(|reply| reply.code()?.parse::<u32>().ok());
    code.is_some_and(|extended| matches!(extended & 0xff, SQLITE_CORRUPT | SQLITE_NOTADB))
}
