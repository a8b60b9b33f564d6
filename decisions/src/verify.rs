//! Whether a record is as it was saved, and whether its inputs still give its figures.

use sanderling_catalog::{Catalog, document::Problem};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Error, Limits, Record,
    figures::{self, Difference},
    file::Unchecked,
    forecast, id_of,
    releases::{self, Audit, Comparison, ENGINE, RuleChange},
};

const MOST_DIFFERENCES: usize = 20;
/// The length of an id. Fewer characters would be easy to match with another record.
pub const SHORTEST_DIGEST: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "VerificationStatus")]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It matches its digest, and its inputs give its order, configurations, statuses and amounts.
    Verified,
    /// It matches its digest, but a release with other rules made it, whose figures this one does not repeat.
    OtherEngine,
    /// The content does not match the digest.
    Edited,
    /// The digest matches, yet the rules that should give its figures give others.
    NotReproduced,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Verification {
    pub id: String,
    pub digest: String,
    pub status: Outcome,
    pub ok: bool,
    pub summary: String,
    /// The figures that differ, each with its offering and its saved and computed values; at most 20.
    pub differences: Vec<String>,
}

/// `expected` is the digest, or the id, from a place that the caller trusts more than the file.
pub fn verify(bytes: &[u8], expected: Option<&str>, limits: Limits) -> Result<Verification, Error> {
    let expected = expected.map(|digest| digest.trim().to_lowercase());
    if expected.as_ref().is_some_and(|digest| digest.len() < SHORTEST_DIGEST) {
        let problem = Problem::new(format!("give at least {SHORTEST_DIGEST} characters"));
        return Err(problem.under("digest").into());
    }
    let file = Unchecked::parse(bytes)?;
    let unexpected = expected.filter(|expected| !file.stated.starts_with(expected));
    let unexpected = unexpected.map(|expected| format!("its digest is not the expected {expected}"));
    if let Some(why) = file.edit.clone().or(unexpected) {
        let summary = Error::Edited(why).to_string();
        return Ok(Verification::new(&file.stated, Outcome::Edited, summary, Vec::new()));
    }

    let record = file.trust()?;
    limits.check_files(&record)?;
    let catalog = record.load_catalog();
    if let Ok(catalog) = &catalog {
        limits.check_answer(&record, catalog)?;
        if let Some(count) = record.is_forecast().then(|| record.workload_months(catalog)).flatten() {
            limits.check_forecast(catalog, count)?;
        }
    }
    // Frozen inputs that cannot be used are a result, not an error.
    Ok(catalog
        .and_then(|catalog| compare(&record, catalog))
        .unwrap_or_else(|cause| unusable(&record, &cause)))
}

fn compare(record: &Record, catalog: Catalog) -> Result<Verification, Error> {
    let library = record.library(catalog)?;
    if record.is_forecast() {
        let saved = record.read_forecast()?;
        let differences = forecast::differences(&saved, &record.recompute_forecast(&saved, &library)?);
        let (status, summary) = by_count(&record.engine, differences.len(), "options, months");
        let listed = differences.iter().take(MOST_DIFFERENCES).map(Difference::to_string).collect();
        return Ok(Verification::new(&record.digest, status, summary, listed));
    }
    let (saved, trace) = (record.read_answer()?, record.read_trace()?);
    let computed = record.recompute(&library, trace.as_ref())?;
    record.chosen_in(&saved)?;
    let change = releases::change_since(&record.engine);
    let mut differences = figures::differences(&saved, &computed);
    differences.retain(|difference| !change.is_some_and(|change| (change.is_new)(difference)));
    let mut listed = Vec::from_iter(differences.iter().map(Difference::to_string));
    let (status, summary) = match change {
        Some(change) if !differences.is_empty() => {
            let knowledge = library.on(record.day);
            let audit = (change.audit)(&Comparison {
                knowledge,
                saved: &saved,
                computed: &computed,
                differences: &differences,
            });
            if audit.faults.is_empty() {
                (Outcome::OtherEngine, passed(&record.engine, change, &audit, saved.ranked.len()))
            } else {
                listed = audit.faults;
                judge(
                    &record.engine,
                    &format!("Sanderling {} would not have saved these figures", record.engine),
                )
            }
        }
        _ => by_count(&record.engine, differences.len(), "order, configurations"),
    };
    listed.truncate(MOST_DIFFERENCES);
    Ok(Verification::new(&record.digest, status, summary, listed))
}

/// The outcome for a record that this release's rules must reproduce. `figures` are those of its kind.
fn by_count(engine: &str, differences: usize, figures: &str) -> (Outcome, String) {
    match differences {
        0 => {
            let summary = format!(
                "Verified: the record matches its digest, and its inputs give its {figures}, statuses and amounts."
            );
            (Outcome::Verified, summary)
        }
        1 => judge(engine, "1 figure differs"),
        count => judge(engine, &format!("{count} figures differ")),
    }
}

/// What is and is not known of an earlier release's record that passed its audit.
fn passed(engine: &str, change: &RuleChange, audit: &Audit, bills: usize) -> String {
    let RuleChange { release, confirmed, unconfirmed, .. } = change;
    format!(
        "The record matches its digest, and is confirmed in part. Sanderling {engine} saved it, and the rules changed \
         in {release}, so its inputs now give other figures. Confirmed: {confirmed}. Ranked bills that come out again \
         on their saved plans: {} of {bills}. Not confirmed: {unconfirmed}. Use Sanderling {engine} to verify all of it.",
        audit.bills_repeated
    )
}

fn unusable(record: &Record, cause: &Error) -> Verification {
    let (status, summary) = judge(&record.engine, "it cannot be recomputed");
    Verification::new(&record.digest, status, summary, vec![cause.to_string()])
}

/// The outcome for a record that matches its digest and was not reproduced. `what` says what went wrong.
fn judge(engine: &str, what: &str) -> (Outcome, String) {
    let (status, why) = if releases::is_later(engine) {
        let why = format!(
            "Sanderling {engine} saved it, and this is {ENGINE}, so its figures are not confirmed. Upgrade to verify them."
        );
        (Outcome::OtherEngine, why)
    } else if releases::is_release(engine) {
        (
            Outcome::NotReproduced,
            "It was edited and given a new digest, or made by a modified build.".to_owned(),
        )
    } else {
        (Outcome::NotReproduced, "No release of Sanderling has the version that it names.".to_owned())
    };
    (status, format!("The record matches its digest, but {what}. {why}"))
}

impl Verification {
    fn new(digest: &str, status: Outcome, summary: String, differences: Vec<String>) -> Self {
        let ok = matches!(status, Outcome::Verified | Outcome::OtherEngine);
        Self { id: id_of(digest), digest: digest.to_owned(), status, ok, summary, differences }
    }
}
