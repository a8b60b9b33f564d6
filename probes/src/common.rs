//! What several drivers need.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use chrono::Utc;
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use crate::transport::{Endpoint, LARGEST_REPLY, Rejection};
use crate::{Error, ErrorKind, Result, Spec, Tag};

pub const CHECKED_AGAINST_SDK: &str =
    "Tested against a stand-in that the vendor's own SDK also accepts; never run against the live service.";

/// For providers that run a container image and have no default. It has every program that probes use.
pub const SMALL_IMAGE: &str = "alpine:3.21";

/// A list that goes on for longer would use up the requests that deletes need.
const MOST_PAGES: usize = 200;

pub type Labels = BTreeMap<String, String>;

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

pub fn labels(tag: &Tag) -> Value {
    tag.labels().into_iter().collect()
}

pub fn labelled_tag(labels: Option<&Labels>) -> Option<Tag> {
    Tag::parse(labels?.get(Tag::LABEL)?)
}

/// Where the file steps keep their file.
pub fn scratch_path(name: &str) -> String {
    format!("/tmp/{name}")
}

/// An object without its null members, since several APIs take null for a value.
pub fn without_nulls(mut value: Value) -> Value {
    if let Some(members) = value.as_object_mut() {
        members.retain(|_, member| !member.is_null());
        members.values_mut().for_each(|member| *member = without_nulls(member.take()));
    }
    value
}

/// The lifetime to ask for when a resume restarts the provider's countdown.
pub fn rest_of_lifetime(spec: &Spec) -> Duration {
    let until_lease_ends = (spec.tag.lease_end() - Utc::now()).to_std().unwrap_or_default();
    until_lease_ends.min(spec.lifetime).max(Duration::from_secs(1))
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

/// `None` on the provider's word that there is no such thing.
pub fn found<T>(lookup: Result<T>) -> Result<Option<T>> {
    match lookup {
        Err(error) if error.from_gateway => {
            Err(Error::new(ErrorKind::BadReply, format!("not the API's own answer: {}", error.message)))
        }
        Err(error) if error.kind == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// On a create, "not found" is about the image or the project, which is no fault of the provider's.
pub fn missing_is_setup(error: Error) -> Error {
    match error.kind {
        ErrorKind::NotFound => Error::setup(format!("check the image and the project: {}", error.message)),
        _ => error,
    }
}

/// An empty id would aim a later delete at the whole collection.
pub fn checked_id(id: String) -> Result<String> {
    if id.is_empty() { Err(Error::new(ErrorKind::BadReply, "the reply has an empty id")) } else { Ok(id) }
}

/// An error that quotes what the provider said inside a successful reply.
pub fn reported(api: &Endpoint, kind: ErrorKind, text: &str) -> Error {
    Error::new(kind, api.redactor().excerpt(text))
}

pub fn no_exit_status() -> Error {
    Error::new(ErrorKind::CutStream, "the command's output ended without an exit status")
}

/// Tells a quota and a lack of credit by their wording, for vendors that give them no code of their own.
pub fn by_wording(rejection: &Rejection) -> Error {
    let is_refusal = match rejection.grpc_code {
        Some(code) => matches!(code, 7..=9),
        None => matches!(rejection.status, 400 | 403 | 409 | 422 | 429),
    };
    let says_any = |phrases: &[&str]| is_refusal && phrases.iter().any(|phrase| rejection.says(phrase));
    if says_any(&["insufficient credit", "insufficient balance", "payment method", "spend limit"]) {
        rejection.error(ErrorKind::NoCredit)
    } else if says_any(&["quota", "concurrent", "machine limit", "resource allowance"]) {
        rejection.error(ErrorKind::Quota)
    } else {
        rejection.usual()
    }
}

/// The text as one word of a shell command.
pub fn shell_word(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// For output that comes in several replies, each of which is within the limit by itself.
pub fn within_limit(bytes: usize) -> Result<()> {
    if bytes > LARGEST_REPLY {
        Err(Error::new(ErrorKind::BadReply, "the output is too large"))
    } else {
        Ok(())
    }
}

pub fn snapshot_is_ready(status: &str) -> Result<bool> {
    match status {
        "failed" => Err(Error::new(ErrorKind::Unavailable, "the snapshot failed")),
        status => Ok(status == "ready"),
    }
}

/// Spaces the starts of a series of polls. A poll that the server holds is followed at once, so it
/// adds no error, and one that the server answers early does not become a busy loop.
pub struct Pace {
    spacing: Duration,
    due: Option<Instant>,
}

impl Pace {
    pub fn every(spacing: Duration) -> Self {
        Self { spacing, due: None }
    }

    pub async fn next(&mut self) {
        if let Some(due) = self.due.filter(|due| *due > Instant::now()) {
            sleep_until(due).await;
        }
        self.due = Some(Instant::now() + self.spacing);
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self::every(Duration::from_millis(50))
    }
}
