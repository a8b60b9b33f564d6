//! The small rules that drivers share on what a request carries and what a reply means.

use std::collections::BTreeMap;
use std::time::Duration;

use chrono::Utc;
use serde_json::Value;

use crate::transport::{Endpoint, LARGEST_REPLY, Rejection};
use crate::{Error, ErrorKind, Result, Spec, Tag};

pub const CHECKED_AGAINST_SDK: &str =
    "Tested against a stand-in that the vendor's own SDK also accepts; never run against the live service.";

/// For providers that run a container image and have no default. It has every program that probes use.
pub const SMALL_IMAGE: &str = "alpine:3.21";

pub type Labels = BTreeMap<String, String>;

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

/// `None` on the provider's word that there is no such thing.
pub fn if_found<T>(lookup: Result<T>) -> Result<Option<T>> {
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

/// `None` for anything but a whole number that fits.
pub fn exit_code(stated: &Value) -> Option<i32> {
    stated.as_i64()?.try_into().ok()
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
    let says_any = |phrases: &[&str]| is_refusal && rejection.says_any(phrases);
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
