//! A decision's record: one JSON document that holds everything its answer was made from.

use chrono::{DateTime, NaiveDate, SubsecRound, Utc};
use sanderling_advisor::{Answer, Query, recommend};
use sanderling_catalog::{Files, document, document::Problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::{
    digest::{self, UniqueKeys},
    gist::{Entry, Gist},
};
use crate::{
    failure::{Failure, Result},
    snapshot::Snapshot,
};

/// The newest format that this release reads, and the one that it writes.
const FORMAT: u64 = 1;
pub const ENGINE: &str = env!("CARGO_PKG_VERSION");
/// In characters, of a note or a title.
pub const LONGEST_NOTE: usize = 10_000;

type Object = Map<String, Value>;

/// A decision with all that it was made from.
///
/// Its objects are laid out as its `engine` wrote them, so a record can be read whatever becomes of their types.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "DecisionRecord")]
pub struct Record {
    pub format: u64,
    pub digest: String,
    /// The release that made the answer.
    pub engine: String,
    /// An RFC 3339 time. It is described as text because to write it in another way is an edit.
    #[schemars(with = "String")]
    pub saved_at: DateTime<Utc>,
    /// The chosen offering's id.
    pub chosen: String,
    // Optional both ways, so that a generated client has one type to export and to verify.
    #[schemars(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[schemars(with = "Object")]
    pub query: Value,
    #[schemars(with = "Object")]
    pub answer: Value,
    day: NaiveDate,
    #[schemars(with = "Vec<Object>")]
    summaries: Value,
    #[schemars(with = "Vec<Object>")]
    findings: Value,
    probe_targets: Vec<String>,
    #[schemars(with = "Object")]
    catalog: Value,
}

/// A decision in one line of a list.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "DecisionOverview")]
pub struct Overview {
    pub id: String,
    pub digest: String,
    pub engine: String,
    pub saved_at: DateTime<Utc>,
    pub title: Option<String>,
    pub note: Option<String>,
    pub chosen: String,
    pub name: String,
    pub runtime: Option<String>,
    pub plan: Option<String>,
    /// From one.
    pub rank: usize,
    /// The requirements that were not proved when it was chosen.
    pub unproven: Vec<String>,
    /// In words.
    pub monthly: String,
}

/// A decision with its question and answer, and without its bulky inputs.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Decision")]
pub struct Shown<'a> {
    #[serde(flatten)]
    pub overview: Overview,
    #[schemars(with = "Query")]
    query: &'a Value,
    /// As its `engine` wrote it, so it lacks whatever later releases have added.
    #[schemars(with = "Answer")]
    answer: &'a Value,
}

/// A file that has the shape of a record, before anything in it is trusted.
pub struct Unchecked {
    content: Value,
    /// The digest that the file states.
    pub stated: String,
    /// Why the file is not as it was saved.
    pub edit: Option<String>,
}

pub fn id_of(digest: &str) -> String {
    digest.chars().take(12).collect()
}

pub fn json(value: &impl Serialize) -> Result<Value> {
    serde_json::to_value(value).map_err(Failure::failed)
}

fn thaw<T: DeserializeOwned>(name: &str, frozen: &Value) -> Result<T> {
    T::deserialize(frozen).map_err(|cause| Problem::new(cause.to_string()).under(name).into())
}

impl Unchecked {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let not_a_record =
            |why: String| Failure::bad_input(format!("this is not a decision's record: {why}"));
        // `decode` tidies no-break spaces, which would be an edit, so it is only for other encodings.
        let text = match str::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => text.trim_start_matches('\u{feff}').to_owned(),
            _ => document::decode(bytes)?,
        };
        let text = text.trim_end_matches('\u{1a}');
        let content: Value = serde_json::from_str(text).map_err(|cause| not_a_record(cause.to_string()))?;
        let (Some(format), Some(stated)) = (content["format"].as_u64(), content["digest"].as_str()) else {
            return Err(not_a_record(
                "it lacks `format` or `digest`; `decision export` writes one".to_owned(),
            ));
        };
        if format > FORMAT {
            let why =
                format!("this release reads decisions of format {FORMAT}, not {format}; upgrade Sanderling");
            return Err(Failure::bad_input(why));
        }
        let edit = match serde_json::from_str::<UniqueKeys>(text) {
            Err(repeated) => Some(repeated.to_string()),
            Ok(_) => {
                (digest::of(&content) != stated).then(|| "its content does not match its digest".to_owned())
            }
        };
        Ok(Self { stated: stated.to_owned(), content, edit })
    }

    /// The record, unless it was edited.
    pub fn trust(self) -> Result<Record> {
        match self.edit {
            Some(why) => {
                Err(Failure::DoesNotHold(format!("The record was edited after it was saved: {why}.")))
            }
            None => serde_json::from_value(self.content)
                .map_err(|cause| Failure::bad_input(format!("the record cannot be read: {cause}"))),
        }
    }
}

impl Record {
    /// Answers the query and freezes it all. With no choice, the first-ranked offering is chosen.
    pub fn make(
        snapshot: &Snapshot,
        mut query: Query,
        choice: Option<&str>,
        note: Option<&str>,
    ) -> Result<Self> {
        let note = note.map(|note| note.trim().replace("\r\n", "\n")).filter(|note| !note.is_empty());
        for (field, text) in [("note", &note), ("title", &query.title)] {
            if text.as_ref().is_some_and(|text| text.chars().count() > LONGEST_NOTE) {
                return Err(Problem::new(format!("keep it to {LONGEST_NOTE} characters"))
                    .under(field)
                    .into());
            }
        }
        // The digest ignores the order of keys, so the answer must not depend on it.
        query.weights.sort_keys();
        let mut files = Files::clone(&snapshot.files);
        for file in files.index.iter_mut().chain(&mut files.offerings).chain(&mut files.overlays) {
            // A record is handed to others, who need not learn this machine's folders.
            file.name = file.name.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        }
        let knowledge = snapshot.knowledge();
        let mut record = Self {
            format: FORMAT,
            digest: String::new(),
            engine: ENGINE.to_owned(),
            saved_at: Utc::now().trunc_subsecs(3),
            chosen: String::new(),
            note,
            query: json(&query)?,
            answer: Value::Null,
            day: knowledge.today,
            summaries: json(&snapshot.summaries)?,
            findings: json(&snapshot.findings)?,
            probe_targets: knowledge.probe_targets.to_vec(),
            catalog: json(&files)?,
        };
        // From the frozen copy, exactly as `verify` will.
        record.answer = record.recompute(&record.snapshot()?)?;
        record.chosen =
            choose(snapshot, &record.gist()?, choice).map_err(|why| Problem::new(why).under("choose"))?;
        record.digest = digest::of(&json(&record)?);
        Ok(record)
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        Unchecked::parse(bytes)?.trust()
    }

    pub fn to_file(&self) -> Result<String> {
        let text = serde_json::to_string_pretty(self).map_err(Failure::failed)?;
        // As ASCII it survives a shell or an editor that guesses the encoding.
        let mut ascii = String::with_capacity(text.len());
        for unit in text.encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte) if byte.is_ascii() => ascii.push(byte.into()),
                _ => ascii += &format!("\\u{unit:04x}"),
            }
        }
        Ok(ascii + "\n")
    }

    /// This release's answer from the frozen inputs alone, given the record's own [`Record::snapshot`].
    pub fn recompute(&self, snapshot: &Snapshot) -> Result<Value> {
        let mut knowledge = snapshot.knowledge();
        (knowledge.probe_targets, knowledge.today) = (&self.probe_targets, self.day);
        json(&recommend(knowledge, &self.question()?, None)?)
    }

    /// How many files its catalog has.
    pub fn file_count(&self) -> usize {
        ["offerings", "overlays"]
            .iter()
            .filter_map(|files| self.catalog[files].as_array())
            .map(Vec::len)
            .sum()
    }

    /// What was known when it was saved.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let unmeasured = Snapshot::without_measurements(thaw("catalog", &self.catalog)?)?;
        Ok(unmeasured
            .with_measurements(thaw("summaries", &self.summaries)?, thaw("findings", &self.findings)?))
    }

    pub fn question(&self) -> Result<Query> {
        thaw("query", &self.query)
    }

    /// The whole saved answer, if it still fits this release's types.
    pub fn typed_answer(&self) -> Option<Answer> {
        Answer::deserialize(&self.answer).ok()
    }

    pub fn gist(&self) -> Result<Gist> {
        Gist::of(&self.answer)
    }

    /// The choice in the saved answer, with its place from zero.
    pub fn choice<'a>(&self, saved: &'a Gist) -> Result<(usize, &'a Entry)> {
        let place = saved.place(&self.chosen).map(|place| (place, &saved.ranked[place]));
        place.ok_or_else(|| Failure::bad_input(format!("the saved answer does not rank `{}`", self.chosen)))
    }

    pub fn overview(&self) -> Result<Overview> {
        let saved = self.gist()?;
        let (place, entry) = self.choice(&saved)?;
        Ok(Overview {
            id: id_of(&self.digest),
            digest: self.digest.clone(),
            engine: self.engine.clone(),
            saved_at: self.saved_at,
            title: self.query["title"].as_str().map(str::to_owned),
            note: self.note.clone(),
            chosen: self.chosen.clone(),
            name: entry.name.clone(),
            runtime: entry.runtime.clone(),
            plan: entry.plan.clone(),
            rank: place + 1,
            unproven: entry
                .checks
                .iter()
                .filter(|check| check.status == "unproven")
                .map(|check| check.requirement.clone())
                .collect(),
            monthly: entry.monthly(),
        })
    }

    pub fn shown(&self) -> Result<Shown<'_>> {
        Ok(Shown { overview: self.overview()?, query: &self.query, answer: &self.answer })
    }
}

fn choose(snapshot: &Snapshot, answer: &Gist, choice: Option<&str>) -> Result<String, String> {
    let Some(choice) = choice else {
        let first = answer.ranked.first().map(|first| first.offering.clone());
        return first
            .ok_or_else(|| "the answer excludes every offering, so there is nothing to choose".to_owned());
    };
    let id = &snapshot.catalog.offering(choice.trim())?.id;
    match answer.excluded.iter().find(|entry| entry.offering == *id) {
        Some(out) => Err(format!("the answer excludes {}: {}", out.name, out.reasons().join("; "))),
        None => Ok(id.clone()),
    }
}
