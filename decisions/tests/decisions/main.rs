//! Making, verifying and rechecking records, mostly on the made-up offerings in `catalog/`.

mod forecasts;
mod jobs;
mod old_records;
mod private_terms;
mod rechecking;
mod traces;
mod unchanged;
mod verifying;

use std::path::{Path, PathBuf};

use chrono::{NaiveDate, NaiveTime};
use sanderling_advisor::{JobSummary, Library, Query};
use sanderling_catalog::{Catalog, Files};
use sanderling_decisions::{Choice, Error, Inputs, Limits, Recheck, Record, Usage, Verification, verify};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const TODAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 12, 31).unwrap();

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A catalog, with no measurements but those of jobs.
struct World {
    files: Files,
    jobs: Vec<JobSummary>,
    library: Library,
}

impl World {
    fn of(files: Files) -> Self {
        Self {
            library: Library::new(Catalog::load(&files).unwrap(), &[], Vec::new()),
            files,
            jobs: Vec::new(),
        }
    }

    fn with_jobs(self, jobs: Vec<JobSummary>) -> Self {
        Self { library: self.library.with_jobs(&jobs), jobs, ..self }
    }

    fn made_up() -> Self {
        Self::of(Files::from_folder(&in_crate("tests/decisions/catalog")).unwrap())
    }

    fn edited(&self, id: &str, from: &str, to: &str) -> Self {
        let mut files = self.files.clone();
        let file = files.offerings.iter_mut().find(|file| file.stem() == id).unwrap();
        assert!(file.text.contains(from), "{id} lacks {from}");
        file.text = file.text.replace(from, to);
        Self::of(files)
    }

    fn without(&self, id: &str) -> Self {
        let mut files = self.files.clone();
        files.offerings.retain(|file| file.stem() != id);
        Self::of(files)
    }

    fn query(&self, text: &str) -> Query {
        Query::parse(text, self.library.on(TODAY).catalog()).unwrap()
    }

    /// The record as it is read back from its file.
    fn try_save(&self, query: &str, offering: Option<&str>) -> Result<Record, Error> {
        self.try_save_on(query, None, offering)
    }

    fn try_save_on(
        &self,
        query: &str,
        usage: Option<Usage<'_>>,
        offering: Option<&str>,
    ) -> Result<Record, Error> {
        let inputs = Inputs {
            files: &self.files,
            summaries: &[],
            jobs: &self.jobs,
            findings: &[],
            rereadings: &Default::default(),
            probe_targets: &[],
            today: TODAY,
            usage,
        };
        let (choice, now) = (Choice { offering, note: None }, TODAY.and_time(NaiveTime::MIN).and_utc());
        Record::read(Record::make(inputs, self.query(query), choice, now)?.to_file().as_bytes())
    }

    fn save(&self, query: &str, offering: &str) -> Record {
        self.try_save(query, Some(offering)).unwrap()
    }

    fn recheck(&self, record: &Record) -> Recheck {
        Recheck::without_catalog_changes(record, self.library.on(TODAY)).unwrap()
    }
}

/// The file of an edited record, with a new digest as the manual defines it.
fn resealed(mut record: Value) -> Vec<u8> {
    record.as_object_mut().unwrap().shift_remove("digest");
    record.sort_all_objects();
    visit(&mut record, &mut |_, value| {
        if let Some(whole) = value.as_f64().filter(|number| number.fract() == 0.0) {
            *value = json!(whole as i64);
        }
    });
    record["digest"] = hex::encode(Sha256::digest(record.to_string())).into();
    record.to_string().into()
}

fn verify_resealed(record: &Value) -> Verification {
    verify(&resealed(record.clone()), None, Limits::NONE).unwrap()
}

/// Calls `edit` on each value inside `value`, with its key. A list's items have the list's key.
fn visit(value: &mut Value, edit: &mut dyn FnMut(&str, &mut Value)) {
    fn walk(key: &str, value: &mut Value, edit: &mut dyn FnMut(&str, &mut Value)) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| walk(key, item, edit)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| walk(key, field, edit)),
            _ => edit(key, value),
        }
    }
    walk("", value, edit);
}

/// As if a release with other sentences had saved it.
fn reword(record: &mut Value) {
    const PROSE: [&str; 13] = [
        "advice", "asked", "by", "headline", "label", "note", "notes", "offered", "question", "summary",
        "text", "unit", "why",
    ];
    visit(&mut record["answer"], &mut |key, value| {
        if PROSE.contains(&key) && value.is_string() {
            *value = "other words".into();
        }
    });
}
