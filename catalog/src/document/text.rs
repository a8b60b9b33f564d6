use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Problem;

/// Turns a text file into a string with `\n` line ends, whichever way an editor saved it.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    let text = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding.decode(bytes).0,
        (None, [first, 0, ..]) if *first != 0 => UTF_16LE.decode(bytes).0,
        (None, [0, second, ..]) if *second != 0 => UTF_16BE.decode(bytes).0,
        (None, _) => std::str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Into::into),
    };
    // Old DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    if text.contains('\0') {
        return Err(Problem::new("this is not a text file"));
    }
    if text.is_ascii() && !text.contains('\r') {
        return Ok(text.to_owned());
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
