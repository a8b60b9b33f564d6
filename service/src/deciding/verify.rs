//! Whether a record is as it was saved, and whether its inputs still give its answer.

use sanderling_catalog::document::Problem;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{
    digest::canonical,
    gist::Gist,
    record::{ENGINE, Record, Unchecked, id_of},
    upload,
};
use crate::{failure::Result, snapshot::Snapshot};

const MOST_DIFFERENCES: usize = 10;
/// The length of an id. Fewer characters would be easy to match with another record.
pub const SHORTEST_DIGEST: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "VerificationStatus")]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Unedited, and recomputed exactly.
    Verified,
    /// Unedited, but made by another release, whose answer this one does not repeat.
    OtherEngine,
    /// The content does not match the digest.
    Edited,
    /// The digest matches, yet the same release gives another answer.
    NotReproduced,
}

#[derive(Serialize, JsonSchema)]
pub struct Verification {
    pub id: String,
    pub digest: String,
    pub status: Outcome,
    pub ok: bool,
    pub summary: String,
    /// Where the recomputed answer first departs from the saved one.
    pub differences: Vec<String>,
}

/// `expected` is the digest, or the id, from a place that the caller trusts more than the file.
pub fn verify(bytes: &[u8], expected: Option<&str>) -> Result<Verification> {
    verify_with(bytes, expected, |record| Ok(record.snapshot()))
}

/// As [`verify`], but it refuses a record that would take too much work.
pub fn verify_upload(bytes: &[u8], expected: Option<&str>) -> Result<Verification> {
    verify_with(bytes, expected, |record| {
        upload::check_files(record)?;
        let snapshot = record.snapshot();
        snapshot.iter().try_for_each(|snapshot| upload::check_configurations(&snapshot.catalog))?;
        Ok(snapshot)
    })
}

/// `open` may refuse the record. Frozen inputs that cannot be used are a finding instead.
fn verify_with(
    bytes: &[u8],
    expected: Option<&str>,
    open: fn(&Record) -> Result<Result<Snapshot>>,
) -> Result<Verification> {
    let expected = expected.map(|digest| digest.trim().to_lowercase());
    if expected.as_ref().is_some_and(|digest| digest.len() < SHORTEST_DIGEST) {
        return Err(Problem::new(format!("give at least {SHORTEST_DIGEST} characters"))
            .under("digest")
            .into());
    }
    let file = Unchecked::parse(bytes)?;
    let digest = file.stated.clone();
    let conclude = |status, summary: String, differences| Verification {
        id: id_of(&digest),
        digest: digest.clone(),
        status,
        ok: matches!(status, Outcome::Verified | Outcome::OtherEngine),
        summary,
        differences,
    };
    let unexpected = expected.filter(|expected| !digest.starts_with(expected));
    let unexpected = unexpected.map(|expected| format!("its digest is not the expected {expected}"));
    if let Some(why) = file.edit.clone().or(unexpected) {
        let summary = format!("The record was edited after it was saved: {why}.");
        return Ok(conclude(Outcome::Edited, summary, Vec::new()));
    }

    let record = file.trust()?;
    let answer = open(&record)?.and_then(|snapshot| record.recompute(&snapshot));
    let mut differences = match &answer {
        Ok(answer) => Differences::between(&record.answer, answer),
        Err(cause) => vec![format!("the frozen inputs cannot be used: {cause}")],
    };
    differences.extend(record.overview().err().map(|cause| cause.to_string()));
    let (status, summary) = judge(&record, answer.ok().as_ref(), differences.is_empty());
    Ok(conclude(status, summary, differences))
}

/// Of a record that matches its digest. `answer` is `None` if it could not be recomputed.
fn judge(record: &Record, answer: Option<&Value>, is_repeated: bool) -> (Outcome, String) {
    let engine = &record.engine;
    match (is_repeated, engine == ENGINE) {
        (true, true) => {
            let summary = "Verified: the record is unedited, and its inputs give exactly its answer.";
            (Outcome::Verified, summary.to_owned())
        }
        (true, false) => {
            let summary = format!(
                "Verified: the record is unedited, and engine {ENGINE} gives exactly the answer that engine \
                 {engine} saved."
            );
            (Outcome::Verified, summary)
        }
        (false, true) => {
            let summary = "The digest matches, but the record's inputs do not give its answer. It was edited and \
                 given a new digest, or made by a modified build.";
            (Outcome::NotReproduced, summary.to_owned())
        }
        (false, false) => {
            let how = match (record.gist(), answer.map(Gist::of)) {
                (Ok(saved), Some(Ok(now))) if saved.agrees_with(&now) => {
                    "gives the same ranking, checks and monthly costs, and differs in other details"
                }
                (_, Some(_)) => "gives another ranking, check or monthly cost",
                (_, None) => "cannot use its inputs",
            };
            let summary = format!(
                "The record matches its digest. It was made by engine version {engine}, and this is {ENGINE}, \
                 which {how}; use {engine} to recompute it exactly."
            );
            (Outcome::OtherEngine, summary)
        }
    }
}

#[derive(Default)]
struct Differences {
    changed: Vec<String>,
    /// Listed last, so that the fields which a later release adds cannot crowd out a changed figure.
    added: Vec<String>,
}

impl Differences {
    fn between(saved: &Value, now: &Value) -> Vec<String> {
        let mut found = Self::default();
        found.compare("answer", &canonical(saved), &canonical(now));
        found.changed.into_iter().chain(found.added).take(MOST_DIFFERENCES).collect()
    }

    fn compare(&mut self, path: &str, saved: &Value, now: &Value) {
        if saved == now || self.changed.len() >= MOST_DIFFERENCES {
            return;
        }
        match (saved, now) {
            (Value::Object(old), Value::Object(new)) => {
                for (key, old) in old {
                    match new.get(key) {
                        Some(new) => self.compare(&format!("{path}.{key}"), old, new),
                        None => self.changed.push(format!("{path}.{key}: only in the saved answer")),
                    }
                }
                let added = new.keys().filter(|key| !old.contains_key(*key));
                self.added.extend(added.map(|key| format!("{path}.{key}: only in the recomputed answer")));
            }
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                for (index, (old, new)) in old.iter().zip(new).enumerate() {
                    self.compare(&format!("{path}[{index}]"), old, new);
                }
            }
            _ => self.changed.push(format!("{path}: saved {}, recomputed {}", brief(saved), brief(now))),
        }
    }
}

fn brief(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("{} items", items.len()),
        _ => value.to_string().chars().take(120).collect(),
    }
}
