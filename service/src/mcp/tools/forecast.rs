//! `forecast`: the decision, the options and the budget.

use axum::body::Bytes;
use sanderling_advisor::{
    forecast,
    forecasts::{Forecast, ForecastOption, PlanEventKind},
    query::Day,
};
use sanderling_catalog::{Catalog, document::Problem, units::Usd};
use serde_json::{Map, Value, json};

use super::{Arguments, Reply, Trim, assumed, how_it_was_read, with_basis, without_blanks};
use crate::{
    backend::Backend,
    failure::Result,
    forecasting::{ask_forecast, read_query},
    http::{limits, upload::Part},
    mcp::arguments::{document, unquoted},
};

const TRIMS: &[Trim] = &[
    Trim::new("/months", 0, 0),
    Trim::new("/options", 5, 3),
    Trim::new("/events", 5, 2),
    Trim::new("/confirm", 4, 2),
    Trim::new("/quarters", 21, 4),
    Trim::new("/workloads", 8, 2),
    Trim::new("/options", 5, 1),
];

/// The arguments are the keys of a forecast's file, unless `forecast` holds the file.
pub async fn call(backend: &Backend, mut given: Map<String, Value>) -> Result<Reply> {
    given.retain(|_, value| !value.is_null() && value != "");
    for key in ["workloads", "offers", "traces"] {
        given.get_mut(key).into_iter().for_each(|value| *value = unquoted(value.take()));
    }
    let traces = traces(given.shift_remove("traces"))?;
    let (file, as_of) = match given.shift_remove("forecast") {
        None => (Bytes::from(Value::from(given).to_string()), None),
        Some(file) => {
            let mut rest = Arguments::read(given)?;
            let as_of: Option<Day> = rest.parameters.take("as_of")?;
            if let Some((name, _)) = rest.parameters.0.first() {
                return Err(Problem::new("`forecast` is the whole file, so put this in it")
                    .under(name)
                    .into());
            }
            rest.refuse_the_rest(&[])?;
            (document(file).map_err(|why| why.under("forecast"))?, as_of)
        }
    };
    limits::check_document(file.len())?;
    // JSON that was written here is one line, whose number would tell nothing.
    let has_lines = file.contains(&b'\n');
    let read = move |catalog: &Catalog| Ok(read_query(&file, as_of, catalog)?);
    let asked = ask_forecast(backend, read, traces, |snapshot, query, traces| {
        Ok(with_basis(Reply::new(show(&forecast(snapshot.knowledge(), &query, &traces)?), TRIMS), snapshot))
    });
    let unnumbered = |problem: Problem| Problem { line: problem.line.filter(|_| has_lines), ..problem };
    asked.await.map_err(|failure| failure.map_problems(unnumbered))
}

fn traces(given: Option<Value>) -> Result<Vec<Part>, Problem> {
    let files = match given {
        None => Map::new(),
        Some(Value::Object(files)) => files,
        Some(_) => return Err(Problem::new("give the text of each file under its name").under("traces")),
    };
    let part = |(name, content): (String, Value)| {
        let content = document(content).map_err(|why| why.under(&name).under("traces"))?;
        Ok(Part::trace(name, content))
    };
    files.into_iter().map(part).collect()
}

fn show(forecast: &Forecast) -> Value {
    let mut offers = Vec::from_iter(&forecast.offers);
    offers.sort_by_key(|offer| !offer.advised);
    let advice =
        forecast.reasons.iter().chain(offers.iter().map(|offer| &offer.text)).chain([&forecast.confidence]);
    let workloads = forecast.workloads.iter().map(|one| {
        let shown = json!({
            "name": one.name, "summary": one.summary, "required": one.requirements,
            "trace": how_it_was_read(one.trace.as_ref()), "assumed": assumed(&one.assumptions),
        });
        without_blanks(shown, &[])
    });
    // The budget is that of the first option, which is no advice where nothing fits.
    let first = forecast.options.first().filter(|_| forecast.is_advice);
    let quarters = first.iter().flat_map(|first| &first.quarters);
    let months = first.iter().flat_map(|first| &first.months);
    let shown = json!({
        "headline": forecast.headline, "advice": Vec::from_iter(advice.filter(|text| !text.is_empty())),
        "start": forecast.start, "end": forecast.end, "options": Vec::from_iter(forecast.options.iter().map(option)),
        "quarters": Vec::from_iter(quarters.map(|one| amount("quarter", json!(one.quarter), one.total, one.amount))),
        "months": Vec::from_iter(months.map(|one| amount("month", json!(one.month), one.total, one.amount))),
        "events": first.map(events).unwrap_or_default(), "confirm": forecast.confirm,
        "workloads": Vec::from_iter(workloads), "as_of": forecast.as_of, "catalog": forecast.catalog.version,
    });
    without_blanks(shown, &[])
}

fn amount(key: &str, period: Value, total: Option<Usd>, least: Usd) -> Value {
    without_blanks(json!({key: period, "total": total, "low": total.is_none().then_some(least)}), &["low"])
}

fn option(option: &ForecastOption) -> Value {
    let shown = json!({
        "label": option.label, "kind": option.kind, "fit": option.fit, "total": option.total, "low": option.low,
        "high": option.high, "concerns": Vec::from_iter(option.concerns.iter().map(|concern| concern.kind)),
        "why_not": option.why_not,
    });
    without_blanks(shown, &["why_not"])
}

/// Each month in which a plan runs out or changes.
fn events(option: &ForecastOption) -> Vec<String> {
    let mut all = Vec::new();
    for account in &option.accounts {
        let changes = account.events.iter().filter(|event| event.kind != PlanEventKind::Start);
        all.extend(
            changes.map(|event| (event.month, format!("{}, {}: {}", event.month, account.name, event.text))),
        );
    }
    all.sort();
    all.into_iter().map(|(_, text)| text).collect()
}
