//! The CSV: one row for each offering.

use crate::escape::visible;

#[derive(Clone, Debug, Default)]
pub struct Flat {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Flat {
    pub fn to_csv(&self) -> Result<Vec<u8>, csv::Error> {
        let rows = [&self.headings].into_iter().chain(&self.rows);
        to_csv(rows.map(|row| row.iter().map(|field| defuse(field)).collect()))
    }
}

/// Any text among the fields must be defused already.
pub fn to_csv(rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>, csv::Error> {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    for row in rows {
        writer.write_record(row)?;
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}

/// A spreadsheet runs a field that starts with one of these signs, unless an apostrophe comes first.
/// Where the list separator is a semicolon, a field can start after one of those too.
pub fn defuse(field: &str) -> String {
    let (mut safe, mut is_at_start) = (String::new(), true);
    for c in field.chars().map(visible) {
        if is_at_start && "=+-@".contains(c) {
            safe.push('\'');
        }
        is_at_start = c == ';' || (is_at_start && (c.is_whitespace() || c == '"'));
        safe.push(c);
    }
    safe
}
