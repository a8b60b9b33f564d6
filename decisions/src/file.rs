//! A record as bytes: writing it, and reading it with a check of its digest.

use sanderling_catalog::document::{self, Problem};
use serde_json::{Value, json};

use crate::{
    Error, Record,
    digest::{self, UniqueKeys},
    format::NEWEST_FORMAT,
};

/// A file that has the shape of a record, before anything in it is trusted.
pub struct Unchecked {
    content: Value,
    /// The digest that the file states.
    pub stated: String,
    /// Why the file is not as it was saved.
    pub edit: Option<String>,
}

impl Unchecked {
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let text = document::decode(bytes)?;
        let content: Value =
            serde_json::from_str(&text).map_err(|cause| Error::NotARecord(cause.to_string()))?;
        let (Some(format), Some(stated)) = (content["format"].as_u64(), content["digest"].as_str()) else {
            let why = "it lacks `format` or `digest`; `decision export` writes one";
            return Err(Error::NotARecord(why.to_owned()));
        };
        if format > NEWEST_FORMAT {
            return Err(Error::LaterFormat(format));
        }
        let edit = match serde_json::from_str::<UniqueKeys>(&text) {
            Err(repeated) => Some(repeated.to_string()),
            Ok(_) => {
                (digest::of(&content) != stated).then(|| "its content does not match its digest".to_owned())
            }
        };
        Ok(Self { stated: stated.to_owned(), content, edit })
    }

    /// The record, unless it was edited.
    pub fn trust(self) -> Result<Record, Error> {
        if let Some(why) = self.edit {
            return Err(Error::Edited(why));
        }
        let record: Record = serde_json::from_value(self.content)
            .map_err(|cause| Problem::new(format!("the record cannot be read: {cause}")))?;
        record.check_format()?;
        Ok(record)
    }
}

impl Record {
    /// Refuses a file that does not match its digest.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Unchecked::parse(bytes)?.trust()
    }

    pub fn to_file(&self) -> String {
        document::ascii_json(&format!("{:#}\n", json!(self)))
    }
}
