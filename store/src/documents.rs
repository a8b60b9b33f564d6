//! JSON documents, kept byte for byte, whose long strings are stored once however many documents hold them.
//!
//! Every write runs in a transaction from [`Store::begin_documents`].

use std::io::{Read, Write};
use std::ops::Range;

use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use sanderling_catalog::document::ascii_json;
use sha2::{Digest, Sha256};
use sqlx::{Any, AnyConnection, Executor, Transaction};

use crate::values::{count, signed};
use crate::{Error, Result, Store};

/// The migration that [`move_in`] completes.
pub(crate) const MIGRATION: i64 = 53;
/// In bytes. A shorter string costs less compressed with its document than as a row and a reference.
const SHORTEST_SHARED: usize = 1024;

impl Store {
    /// Exclusive, so that no string is freed while another document takes it up.
    pub(crate) async fn begin_documents(&self) -> Result<Transaction<'static, Any>> {
        self.begin_exclusive("documents").await
    }

    /// `None` once it has been removed.
    pub(crate) async fn document(&self, id: i64) -> Result<Option<String>> {
        // The strings first: if the rest is still there afterwards, they were all there too.
        let strings: Vec<(i64, String)> = sqlx::query_as(
            "SELECT position, literal FROM document_strings JOIN shared_strings ON id = string
             WHERE document = $1 ORDER BY position",
        )
        .bind(id)
        .fetch_all(&self.pool)
        .await?;
        let rest = sqlx::query_scalar("SELECT rest FROM documents WHERE id = $1").bind(id);
        let rest: Option<Vec<u8>> = rest.fetch_optional(&self.pool).await?;
        rest.map(|rest| join(&rest, &strings)).transpose()
    }
}

/// Gives the document's id, which is random so that a reader never finds another document under a removed one's.
pub(crate) async fn add(connection: &mut AnyConnection, json: &str) -> Result<i64> {
    let id = uuid::Uuid::new_v4().as_u64_pair().1.cast_signed();
    let (mut rest, mut taken) = (String::new(), 0);
    for range in long_strings(json) {
        rest += &json[taken..range.start];
        taken = range.end;
        let string = share(connection, &json[range]).await?;
        sqlx::query("INSERT INTO document_strings (document, position, string) VALUES ($1, $2, $3)")
            .bind(id)
            .bind(signed(rest.len() as u64))
            .bind(string)
            .execute(&mut *connection)
            .await?;
    }
    rest += &json[taken..];
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = packer.write_all(rest.as_bytes()).and_then(|()| packer.finish()).map_err(corrupt)?;
    let insert = sqlx::query("INSERT INTO documents (id, rest) VALUES ($1, $2)");
    insert.bind(id).bind(packed).execute(connection).await?;
    Ok(id)
}

/// Removes a document, and the strings that no other holds.
pub(crate) async fn remove(connection: &mut AnyConnection, id: i64) -> Result<()> {
    for sql in [
        "DELETE FROM shared_strings WHERE id IN (SELECT string FROM document_strings WHERE document = $1)
         AND NOT EXISTS (SELECT 1 FROM document_strings WHERE string = shared_strings.id AND document <> $1)",
        "DELETE FROM document_strings WHERE document = $1",
        "DELETE FROM documents WHERE id = $1",
    ] {
        sqlx::query(sql).bind(id).execute(&mut *connection).await?;
    }
    Ok(())
}

/// Moves the records and revisions that format 1 kept whole. Each is emptied as it goes, so the file does not grow.
pub(crate) async fn move_in(connection: &mut AnyConnection) -> Result<()> {
    let records = [
        "SELECT digest, record FROM decisions WHERE document IS NULL LIMIT 1",
        "UPDATE decisions SET document = $2, record = '' WHERE digest = $1",
        "ALTER TABLE decisions DROP COLUMN record",
    ];
    let revisions = [
        "SELECT digest, files FROM catalog_revisions WHERE document IS NULL LIMIT 1",
        "UPDATE catalog_revisions SET document = $2, files = '' WHERE digest = $1",
        "ALTER TABLE catalog_revisions DROP COLUMN files",
    ];
    move_each(connection, records, str::to_owned).await?;
    move_each(connection, revisions, ascii_json).await
}

async fn move_each(
    connection: &mut AnyConnection,
    [next, update, finish]: [&'static str; 3],
    spell: fn(&str) -> String,
) -> Result<()> {
    while let Some((digest, json)) =
        sqlx::query_as::<_, (String, String)>(next).fetch_optional(&mut *connection).await?
    {
        let id = add(connection, &spell(&json)).await?;
        sqlx::query(update).bind(digest).bind(id).execute(&mut *connection).await?;
    }
    connection.execute(finish).await?;
    Ok(())
}

/// The id of a string, which is stored if it is new.
async fn share(connection: &mut AnyConnection, literal: &str) -> Result<i64> {
    let digest = hex::encode(Sha256::digest(literal));
    let known = sqlx::query_scalar("SELECT id FROM shared_strings WHERE digest = $1").bind(&digest);
    if let Some(id) = known.fetch_optional(&mut *connection).await? {
        return Ok(id);
    }
    let last: i64 = sqlx::query_scalar("SELECT COALESCE(MAX(id), 0) FROM shared_strings")
        .fetch_one(&mut *connection)
        .await?;
    let insert = sqlx::query("INSERT INTO shared_strings (id, digest, literal) VALUES ($1, $2, $3)");
    insert.bind(last + 1).bind(digest).bind(literal).execute(connection).await?;
    Ok(last + 1)
}

/// Where the long strings are, quotes included. Text that is not JSON is only shared less well.
fn long_strings(json: &str) -> Vec<Range<usize>> {
    let (mut found, mut opened) = (Vec::new(), None);
    let mut bytes = json.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, opened) {
            (b'\\', _) => drop(bytes.next()),
            (b'"', None) => opened = Some(at),
            (b'"', Some(start)) => {
                found.extend((at - start >= SHORTEST_SHARED).then_some(start..at + 1));
                opened = None;
            }
            _ => {}
        }
    }
    found
}

fn join(packed: &[u8], strings: &[(i64, String)]) -> Result<String> {
    let mut rest = String::new();
    ZlibDecoder::new(packed).read_to_string(&mut rest).map_err(corrupt)?;
    let (mut json, mut taken) = (String::new(), 0);
    for (position, literal) in strings {
        let position = count(*position)?;
        json += rest.get(taken..position).ok_or_else(|| corrupt("a string lies outside it"))?;
        json += literal;
        taken = position;
    }
    Ok(json + &rest[taken..])
}

fn corrupt(why: impl std::fmt::Display) -> Error {
    Error::Corrupt(format!("a document: {why}"))
}
