//! The figures of a forecast, which are its options, months, statuses and amounts, and how two forecasts' differ.

use indexmap::IndexMap;
use sanderling_advisor::forecasts::Forecast;
use serde_json::{Value as Json, json};

use crate::figures::{Difference, Kind, Value};

/// Text counts as a figure if it is a number, or stands under one of these keys. The rest is sentences.
const NAMES: [&str; 26] = [
    "add_ons",
    "as_of",
    "assignment",
    "break_even_growth",
    "deployment",
    "digest",
    "discount",
    "end",
    "fit",
    "gpu",
    "growth",
    "id",
    "incumbent",
    "kind",
    "month",
    "offer",
    "offering",
    "offers",
    "payback",
    "periods",
    "plan",
    "region",
    "runtime",
    "start",
    "status",
    "workloads",
];
/// Their keys are the user's names for workloads.
const BY_WORKLOAD: [&str; 3] = ["assignment", "break_even_growth", "usage"];
/// These tell how a figure was come by. The query is compared whole.
const PASSED_OVER: [&str; 5] = ["assumptions", "evidence", "query", "sources", "trace"];

/// In the order of the saved forecast.
pub fn differences(saved: &Forecast, computed: &Forecast) -> Vec<Difference> {
    let [before, after] = [saved, computed].map(|forecast| {
        let mut query = forecast.query.clone();
        query.sort_all_objects();
        let mut figures = IndexMap::from([("query".to_owned(), Value::Name(query.to_string()))]);
        collect(&json!(forecast), "", "", &mut figures);
        figures
    });
    let added = after.keys().filter(|name| !before.contains_key(*name));
    let differing = |name: &String| {
        let (saved, computed) = (before.get(name).cloned(), after.get(name).cloned());
        let agrees = saved.as_ref().zip(computed.as_ref()).is_some_and(|(one, other)| one.agrees_with(other));
        let (offering, name) = ("forecast".to_owned(), name.clone());
        (!agrees).then_some(Difference { offering, kind: Kind::Detail, name, saved, computed })
    };
    before.keys().chain(added).filter_map(differing).collect()
}

/// `key` is that of the field that `value` is, or is in.
fn collect(value: &Json, path: &str, key: &str, figures: &mut IndexMap<String, Value>) {
    let figure = match value {
        Json::Object(fields) => {
            for (name, field) in fields {
                let key = if BY_WORKLOAD.contains(&key) { key } else { name };
                if !PASSED_OVER.contains(&key) {
                    collect(field, format!("{path}.{name}").trim_start_matches('.'), key, figures);
                }
            }
            None
        }
        Json::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                collect(item, &format!("{path}[{index}]"), key, figures);
            }
            None
        }
        Json::Null => None,
        Json::Bool(is) => Some(Value::Name(is.to_string())),
        Json::Number(number) => number.to_string().parse().ok().map(Value::Number),
        // Hours are written with commas between their thousands.
        Json::String(text) => text
            .replace(',', "")
            .parse()
            .ok()
            .map(Value::Number)
            .or_else(|| NAMES.contains(&key).then(|| Value::Name(text.clone()))),
    };
    figures.extend(figure.map(|figure| (path.to_owned(), figure)));
}
