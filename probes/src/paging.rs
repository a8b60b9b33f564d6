//! Reads a provider's list to its end, one page at a time.

use std::collections::HashSet;

use crate::{Error, ErrorKind, Result};

/// A list that goes on for longer would use up the requests that deletes need.
const MOST_PAGES: usize = 200;

/// One page of a list, and what follows it.
pub type Page<T> = (Vec<T>, Next);

pub enum Next {
    End,
    Cursor(String),
    /// The provider says that there is more, and not how to get it.
    Missing,
}

impl Next {
    /// For a provider that says that there is another page.
    pub fn promised(cursor: Option<String>) -> Self {
        cursor.filter(|cursor| !cursor.is_empty()).map_or(Self::Missing, Self::Cursor)
    }
}

/// For a provider whose last page has no cursor.
impl From<Option<String>> for Next {
    fn from(cursor: Option<String>) -> Self {
        cursor.filter(|cursor| !cursor.is_empty()).map_or(Self::End, Self::Cursor)
    }
}

/// Adds what `keep` makes of each item to `found`, page by page, so that a later failure loses nothing.
pub async fn all_pages<T, U, F>(
    fetch: impl Fn(Option<String>) -> F,
    found: &mut Vec<U>,
    keep: impl Fn(T) -> Option<U>,
) -> Result<()>
where
    F: Future<Output = Result<Page<T>>>,
{
    let broken = |why: &str| Err(Error::new(ErrorKind::BadReply, why));
    let (mut seen, mut cursor) = (HashSet::new(), None);
    for _ in 0..MOST_PAGES {
        let (page, next) = fetch(cursor).await?;
        found.extend(page.into_iter().filter_map(&keep));
        match next {
            Next::End => return Ok(()),
            Next::Cursor(next) if seen.insert(next.clone()) => cursor = Some(next),
            Next::Cursor(_) => return broken("the list's pages go round in a circle"),
            Next::Missing => return broken("the list has another page but no cursor"),
        }
    }
    broken(&format!("the list has not ended after {MOST_PAGES} pages"))
}
