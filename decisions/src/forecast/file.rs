//! A forecast's file as a record holds it: JSON, in which every value is text.

use chrono::NaiveDate;
use sanderling_advisor::ForecastQuery;
use sanderling_advisor::Trace;
use sanderling_catalog::{
    Catalog,
    document::{Problem, same_key},
};
use serde_json::{Map, Value};

/// What a record calls a trace that was a file.
const FROZEN: &str = "frozen";

type Object = Map<String, Value>;

pub fn read(written: &Value, catalog: &Catalog, day: NaiveDate) -> Result<ForecastQuery, Problem> {
    // The lines would be those of no file that the user has.
    ForecastQuery::parse(&written.to_string(), catalog, day)
        .map_err(|problem| Problem { line: None, ..problem })
}

fn get<'a>(object: &'a mut Object, key: &str) -> Option<&'a mut Value> {
    object.iter_mut().find(|(spelled, _)| same_key(spelled, key)).map(|(_, value)| value)
}

fn remove(object: &mut Object, key: &str) {
    object.retain(|spelled, _| !same_key(spelled, key));
}

fn section<'a>(written: &'a mut Value, key: &str) -> Option<&'a mut Object> {
    get(written.as_object_mut()?, key)?.as_object_mut()
}

fn workloads(written: &mut Value) -> impl Iterator<Item = &mut Object> {
    section(written, "workloads").into_iter().flat_map(Map::values_mut).filter_map(Value::as_object_mut)
}

/// A record is handed to others, who need not learn the author's files and their headings.
pub fn without_file_names(mut written: Value) -> Value {
    for workload in workloads(&mut written) {
        let Some(Value::String(trace)) = get(workload, "trace") else { continue };
        if !trace.starts_with(Trace::STORED) {
            FROZEN.clone_into(trace);
            remove(workload, "trace_options");
        }
    }
    written
}

/// The digest ignores the order of keys, so the forecast must depend on none but the one given here.
pub fn in_order(mut written: Value, workloads: &[&str], offers: &[&str]) -> Value {
    written.sort_all_objects();
    for (key, names) in [("workloads", workloads), ("offers", offers)] {
        let Some(entries) = section(&mut written, key) else { continue };
        let mut sorted = Vec::from_iter(std::mem::take(entries));
        sorted.sort_by_key(|(name, _)| names.iter().position(|known| known == name));
        *entries = sorted.into_iter().collect();
    }
    written
}

/// Without its day, and without what it says of offerings and plans that have left the catalog.
pub fn for_today(mut written: Value, catalog: &Catalog) -> Value {
    if let Some(offers) = section(&mut written, "offers") {
        offers.retain(|_, offer| {
            let offering = offer.as_object_mut().and_then(|offer| get(offer, "offering"));
            offering.is_none_or(|name| is_listed(name, catalog))
        });
    }
    for workload in workloads(&mut written) {
        let changes = match get(workload, "changes") {
            Some(Value::Array(changes)) => changes.as_mut_slice(),
            Some(only) => std::slice::from_mut(only),
            None => &mut [],
        };
        changes.iter_mut().filter_map(Value::as_object_mut).for_each(|change| drop_unlisted(change, catalog));
        drop_unlisted(workload, catalog);
    }
    if let Some(shared) = written.as_object_mut() {
        remove(shared, "as_of");
        drop_unlisted(shared, catalog);
    }
    let is_plan_gone =
        read(&written, catalog, NaiveDate::default()).is_err_and(|why| why.field.ends_with("incumbent_plan"));
    if is_plan_gone {
        workloads(&mut written).for_each(|workload| remove(workload, "incumbent_plan"));
        written.as_object_mut().into_iter().for_each(|shared| remove(shared, "incumbent_plan"));
    }
    written
}

fn is_listed(name: &Value, catalog: &Catalog) -> bool {
    name.as_str().is_none_or(|name| catalog.offerings_called(name.trim()).is_ok())
}

/// An `include` that holds names a chosen offering, so it cannot become empty, which would let every offering in.
fn drop_unlisted(query: &mut Object, catalog: &Catalog) {
    for key in ["include", "exclude"] {
        let Some(names) = get(query, key) else { continue };
        if let Some(text) = names.as_str() {
            *names = text.split(',').map(str::trim).collect();
        }
        names.as_array_mut().into_iter().for_each(|names| names.retain(|name| is_listed(name, catalog)));
    }
    if get(query, "incumbent").is_some_and(|name| !is_listed(name, catalog)) {
        remove(query, "incumbent");
    }
}

/// The target whose stored usage is this workload's trace.
pub fn target_of(written: &Value, workload: &str) -> Option<String> {
    let mut written = written.clone();
    let workload = section(&mut written, "workloads")?.get_mut(workload)?.as_object_mut()?;
    Some(get(workload, "trace")?.as_str()?.strip_prefix(Trace::STORED)?.to_owned())
}
