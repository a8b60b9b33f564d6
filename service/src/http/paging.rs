//! Every list takes `limit` and `after`, and gives `next`.

use std::ops::Range;

use sanderling_catalog::document::Problem;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::{openapi::Operation, request::Parameters};
use crate::failure::{Failure, Result};

/// How many items a page holds.
#[derive(Clone, Copy)]
pub struct PageSize {
    usual: usize,
    most: usize,
}

impl PageSize {
    /// For items that are at hand.
    pub const LARGE: Self = Self { usual: 1000, most: 1000 };
    /// For items that each take work.
    pub const SMALL: Self = Self { usual: 20, most: 100 };
}

/// The page that a request asks for.
pub struct Paging {
    pub limit: usize,
    pub after: Option<String>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Next {
    /// Send it as `after` for the next page. `None` on the last page.
    pub next: Option<String>,
}

impl Paging {
    pub const NAMES: [&str; 2] = ["limit", "after"];

    pub fn take(parameters: &mut Parameters, size: PageSize) -> Result<Self> {
        let limit = parameters.take_count("limit")?.unwrap_or(size.usual);
        if !(1..=size.most).contains(&limit) {
            return Err(Problem::new(format!("it must be from 1 to {}", size.most)).under("limit").into());
        }
        Ok(Self { limit, after: parameters.take("after")? })
    }

    /// For a route that has no other parameter.
    pub fn only(mut parameters: Parameters, size: PageSize) -> Result<Self> {
        let paging = Self::take(&mut parameters, size)?;
        parameters.finish(&Self::NAMES).map(|()| paging)
    }

    /// The places of the items on this page, given the key of every item in order.
    pub fn places(&self, keys: &[impl AsRef<str>]) -> Result<(Range<usize>, Next)> {
        let start = match &self.after {
            Some(after) => 1 + keys.iter().position(|key| key.as_ref() == after).ok_or_else(Self::lost)?,
            None => 0,
        };
        let end = keys.len().min(start + self.limit);
        let next = (end < keys.len()).then(|| keys[end - 1].as_ref().to_owned());
        Ok((start..end, Next { next }))
    }

    pub fn page_of<'a, T>(&self, items: &'a [T], key: fn(&T) -> &String) -> Result<(&'a [T], Next)> {
        let (places, next) = self.places(&items.iter().map(key).collect::<Vec<_>>())?;
        Ok((&items[places], next))
    }

    /// `after` is the key of no item.
    pub fn lost() -> Failure {
        Problem::new("it is not the `next` of a page of this list").under("after").into()
    }
}

impl Operation<'_> {
    pub fn paged(self, size: PageSize) -> Self {
        let limit = json!({"type": "integer", "minimum": 1, "maximum": size.most, "default": size.usual});
        self.parameter_like("limit", "The most items on a page", limit)
            .parameter::<String>("after", "The `next` of the page before")
    }
}
