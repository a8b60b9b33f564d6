//! A `multipart/form-data` body, which has already met the limit on any body.

use std::convert::Infallible;

use axum::{
    body::Bytes,
    http::{HeaderMap, header},
};

use super::{browser::text, limits::MOST_PARAMETERS, request::Parameters};
use crate::failure::{Failure, Result};

pub const MULTIPART: &str = "multipart/form-data";

#[derive(Default)]
pub struct Upload {
    parts: Vec<Part>,
    /// The parts are copies. While this is held, they count against the room for bodies.
    _body: Bytes,
}

#[derive(Clone)]
pub struct Part {
    name: String,
    /// Only a label: it is never opened.
    pub file_name: Option<String>,
    pub content: Bytes,
}

impl Part {
    /// A trace that did not come in a form.
    pub fn trace(file_name: String, content: Bytes) -> Self {
        Self { name: "trace".to_owned(), file_name: Some(file_name), content }
    }
}

pub fn is_multipart(headers: &HeaderMap) -> bool {
    text(headers, header::CONTENT_TYPE).unwrap_or_default().to_lowercase().starts_with(MULTIPART)
}

impl Upload {
    /// `None` if the body is of another type.
    pub async fn read(headers: &HeaderMap, body: &Bytes) -> Result<Option<Self>> {
        if !is_multipart(headers) {
            return Ok(None);
        }
        let kind = text(headers, header::CONTENT_TYPE).unwrap_or_default();
        let unreadable = |cause| Failure::bad_input(format!("the body is not valid {MULTIPART}: {cause}"));
        let whole = futures_util::stream::iter([Ok::<_, Infallible>(body.clone())]);
        let mut form = multer::Multipart::new(whole, multer::parse_boundary(kind).map_err(unreadable)?);
        let mut parts = Vec::new();
        while let Some(field) = form.next_field().await.map_err(unreadable)? {
            if parts.len() == MOST_PARAMETERS {
                return Err(Failure::bad_input(format!("a form can have at most {MOST_PARAMETERS} parts")));
            }
            let name = field.name().unwrap_or_default().to_owned();
            let file_name = field.file_name().filter(|name| !name.is_empty()).map(str::to_owned);
            parts.push(Part { name, file_name, content: field.bytes().await.map_err(unreadable)? });
        }
        Ok(Some(Self { parts, _body: body.clone() }))
    }

    /// Removes the parts of this name. A browser sends an empty one with no file name where no file was chosen.
    pub fn take_each(&mut self, name: &str) -> Vec<Part> {
        let named = self.parts.extract_if(.., |part| part.name == name);
        named.filter(|part| part.file_name.is_some() || !part.content.is_empty()).collect()
    }

    /// Removes a part that may be sent only once.
    pub fn take(&mut self, name: &str) -> Result<Option<Part>> {
        let mut given = self.take_each(name);
        if given.len() > 1 {
            return Err(Failure::bad_input(format!("`{name}` is sent {} times; send it once", given.len())));
        }
        Ok(given.pop())
    }

    /// Removes the parts that are left, which must be text.
    pub fn take_fields(&mut self) -> Result<Parameters> {
        let field = |Part { name, file_name, content }| match String::from_utf8(content.into()) {
            Ok(value) if file_name.is_none() => Ok((name, value)),
            Ok(_) => Err(Failure::bad_input(format!("`{name}` cannot be a file"))),
            Err(_) => Err(Failure::bad_input(format!("`{name}` is not text in UTF-8"))),
        };
        self.parts.drain(..).map(field).collect::<Result<_>>().map(Parameters)
    }
}
