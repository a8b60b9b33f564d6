//! From bytes to text, for every file that a user gives.

use encoding_rs::UTF_8;

use super::Problem;

/// Stands for bytes that did not decode. It is a noncharacter, since valid text, once stored, may hold U+FFFD.
const LOST: &str = "\u{fdd0}";

/// Reads UTF-8, or what a byte-order mark says, into a string with `\n` line ends.
///
/// Bytes that do not decode are marked, so that an accent in a comment or an unused column does no
/// harm. A reader passes the values that it uses to [`check_utf8`].
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, has_errors) = UTF_8.decode(bytes);
    let text = if has_errors { text.replace(char::REPLACEMENT_CHARACTER, LOST).into() } else { text };
    // Old DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    if let Some((before, _)) = text.split_once('\0') {
        let problem =
            Problem::new("a zero byte shows that this is not a text file, or not UTF-8; save it as UTF-8");
        return Err(problem.at(u32::try_from(before.split('\n').count()).ok()));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() })
}

/// Text from [`decode`] as it may be shown, with U+FFFD for each lost character.
pub fn showing_losses(text: &str) -> String {
    text.replace(LOST, "\u{fffd}")
}

/// Refuses a value in which [`decode`] lost a character. The message does not quote it, as it may be a secret.
pub fn check_utf8(value: &str) -> Result<(), Problem> {
    if value.contains(LOST) {
        return Err(Problem::new("a character here is not UTF-8; save the file as UTF-8"));
    }
    Ok(())
}

/// [`check_utf8`] for a file of which all is used. The problem names the line.
pub fn check_utf8_by_line(text: &str) -> Result<(), Problem> {
    (1..)
        .zip(text.lines())
        .try_for_each(|(number, line)| check_utf8(line).map_err(|problem| problem.at(Some(number))))
}

/// The same JSON in ASCII, which survives a shell or an editor that guesses the encoding.
pub fn ascii_json(json: &str) -> String {
    let mut ascii = String::with_capacity(json.len());
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => ascii.push(byte.into()),
            _ => ascii += &format!("\\u{unit:04x}"),
        }
    }
    ascii
}
