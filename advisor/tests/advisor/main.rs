mod audits;
mod billing_rules;
mod buyers;
mod checks;
mod concerns;
mod conditions;
mod disputes;
mod evidence;
mod explanations;
mod forecast_choices;
mod forecast_files;
mod forecast_laws;
mod forecast_offers;
mod forecasts;
mod hosts;
mod incumbents;
mod invoices;
mod latency;
mod laws;
mod names;
mod pipeline;
mod properties;
mod published_bills;
mod queries;
mod queues;
mod sizes;
mod speeds;
mod sweeps;
mod trace_columns;
mod traces;
mod turns;

use std::{
    path::Path,
    sync::{Arc, LazyLock, OnceLock},
};

use chrono::NaiveDate;

use rust_decimal::Decimal;
use sanderling_advisor::{Answer, Bill, Candidate, Check, Library, Query, estimate, recommend};
use sanderling_catalog::{Catalog, File, Files};

/// The built-in catalog as it stood on [`TODAY`], so that correcting a price breaks no test of the engine.
static FROZEN: LazyLock<Catalog> = LazyLock::new(|| frozen("catalog"));

fn frozen(folder: &str) -> Catalog {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/advisor").join(folder);
    Catalog::load(&Files::from_folder(&folder).unwrap()).unwrap()
}

/// For laws that the real data must keep too. No test names one of its prices.
static BUILT_IN: LazyLock<Catalog> = LazyLock::new(|| Catalog::load(&Files::built_in()).unwrap());

const TODAY: NaiveDate = NaiveDate::from_ymd_opt(2026, 12, 25).unwrap();

fn library(catalog: &Catalog) -> Arc<Library> {
    let new = |catalog: &Catalog| Arc::new(Library::new(catalog.clone(), &[], Vec::new()));
    static OF_FROZEN: OnceLock<Arc<Library>> = OnceLock::new();
    static OF_BUILT_IN: OnceLock<Arc<Library>> = OnceLock::new();
    if std::ptr::eq(catalog, &*FROZEN) {
        Arc::clone(OF_FROZEN.get_or_init(|| new(catalog)))
    } else if std::ptr::eq(catalog, &*BUILT_IN) {
        Arc::clone(OF_BUILT_IN.get_or_init(|| new(catalog)))
    } else {
        new(catalog)
    }
}

/// A live, managed sandbox. `body` goes on from its `facts`, and may cite `@s`, `@rival` and `@bench`.
fn offering(id: &str, body: &str) -> File {
    let text = format!(
        "name: {id}\nvendor: {id}\nclass: sandbox
sources:
  s: {{kind: vendor-docs, publisher: Vendor, url: 'https://a.example', date: 2026-12-01}}
  rival: {{kind: competitor, publisher: Rival, url: 'https://b.example', date: 2025-01-01}}
  bench: {{kind: independent, publisher: Bench, url: 'https://c.example', date: 2026-12-01}}
facts:\n  status: live @s\n  managed: yes @s\n{}",
        body.trim_start_matches('\n')
    );
    File::new(format!("{id}.yaml"), text)
}

/// Meters that make an hour cost this much.
fn hourly(dollars: impl std::fmt::Display) -> String {
    format!("meters:\n  time: {{counts: time, price: ${dollars} per hour @s}}\n")
}

fn catalog(offerings: &[(&str, &str)]) -> Catalog {
    let offerings = offerings.iter().map(|(id, body)| offering(id, body)).collect();
    Catalog::load(&Files { offerings, ..Files::default() }).unwrap()
}

fn query(catalog: &Catalog, text: &str) -> Query {
    Query::parse(text, catalog).unwrap()
}

fn ask(catalog: &Catalog, text: &str) -> Answer {
    recommend(library(catalog).on(TODAY), &query(catalog, text), None).unwrap()
}

fn bill(catalog: &Catalog, id: &str, text: &str) -> Bill {
    let query = query(catalog, &format!("{text}\ninclude: [{id}]"));
    estimate(library(catalog).on(TODAY), &query, None).unwrap().bills.remove(0).bill
}

fn order(answer: &Answer) -> Vec<&str> {
    answer.ranked.iter().map(|candidate| candidate.offering.as_str()).collect()
}

fn ranked<'a>(answer: &'a Answer, id: &str) -> &'a Candidate {
    answer
        .ranked
        .iter()
        .find(|candidate| candidate.offering == id)
        .unwrap_or_else(|| panic!("{id} is not ranked"))
}

/// An offering's check, whether it is ranked or excluded.
fn check<'a>(answer: &'a Answer, id: &str, requirement: &str) -> &'a Check {
    let of_ranked = answer
        .ranked
        .iter()
        .filter(|candidate| candidate.offering == id)
        .flat_map(|candidate| &candidate.checks);
    let of_excluded = answer
        .excluded
        .iter()
        .filter(|exclusion| exclusion.offering == id)
        .flat_map(|exclusion| &exclusion.checks);
    of_ranked
        .chain(of_excluded)
        .find(|check| check.requirement == requirement)
        .unwrap_or_else(|| panic!("{id} has no {requirement} check"))
}

fn decimal(text: &str) -> Decimal {
    text.parse().unwrap()
}
