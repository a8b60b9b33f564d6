mod authoring;
mod documents;
mod evidence;
mod files;
mod jobs;
mod resolving;
mod units;
mod watches;

use chrono::NaiveDate;
use sanderling_catalog::{Catalog, File, Files, Offering, Parts, Setting};

fn day(text: &str) -> NaiveDate {
    text.parse().unwrap()
}

fn today() -> NaiveDate {
    day("2026-12-31")
}

fn files(offering: &str) -> Files {
    Files { offerings: vec![File::new("acme.yaml", offering)], ..Files::default() }
}

fn built_in() -> Catalog {
    Catalog::load(&Files::built_in()).unwrap()
}

/// A managed configuration with these parts, today.
fn on(offering: &Offering, ids: &[&str]) -> Setting {
    let parts = ids.iter().fold(Parts::MANAGED, |parts, id| parts | offering.part(id).unwrap().bit);
    Setting { parts, day: today() }
}
