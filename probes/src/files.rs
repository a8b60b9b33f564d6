//! Reads a file that the user names, which may be huge or, like a device, have no end.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// `None` if the file is larger.
pub fn read_at_most(path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most).then_some(bytes))
}
