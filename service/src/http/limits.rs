//! How much a request may hold. `docs/api.md` lists these with the limits that the commands share.

use axum::http::StatusCode;
use sanderling_usage::Limits;

use crate::failure::{Failure, Result};

/// Of a query, a forecast or a probe order, which are written by hand. Traces and records have the limit of any body.
const LARGEST_DOCUMENT: usize = 64 << 10;
/// Half of what the HTTP library itself refuses with no explanation.
const LONGEST_URL: usize = 32 << 10;
pub const MOST_PARAMETERS: usize = 500;
pub const LONGEST_LIST: usize = 200;
/// Lower than a command's, since uploads share the service's cores and memory.
pub const TRACE: Limits =
    Limits { sessions: 1_000_000, unpacked_bytes: 128 << 20, months: 132, splits: 250_000 };
/// Of the records that one request reads from the store.
pub const STORED_USAGE: usize = 128 << 20;

pub fn check_document(bytes: usize) -> Result<()> {
    check_size(bytes, LARGEST_DOCUMENT, StatusCode::PAYLOAD_TOO_LARGE, "a query, a forecast or an order")
}

pub fn check_url(bytes: usize) -> Result<()> {
    check_size(bytes, LONGEST_URL, StatusCode::URI_TOO_LONG, "a URL")
}

fn check_size(bytes: usize, most: usize, status: StatusCode, what: &str) -> Result<()> {
    if bytes > most {
        return Err(Failure::Refused(status, format!("{what} can be at most {} KiB", most >> 10)));
    }
    Ok(())
}
