//! A record that a request brings has a catalog of its own, so the work that it asks for is bounded first.

use sanderling_catalog::{Catalog, Dimension, Offering, document::Problem, units::grouped};

use super::record::Record;

const MOST_FILES: usize = 1000;
const MOST_CONFIGURATIONS: u64 = 200_000;

pub fn check_files(record: &Record) -> Result<(), Problem> {
    if record.file_count() > MOST_FILES {
        return Err(too_large(format!("{} files", grouped(MOST_FILES))));
    }
    Ok(())
}

pub fn check_configurations(catalog: &Catalog) -> Result<(), Problem> {
    if catalog.offerings.iter().map(configurations).fold(0, u64::saturating_add) > MOST_CONFIGURATIONS {
        return Err(too_large(format!("{} configurations", grouped(MOST_CONFIGURATIONS))));
    }
    Ok(())
}

/// Every combination of its runtimes, plans, regions, GPUs and add-ons.
fn configurations(offering: &Offering) -> u64 {
    let count = |dimension| offering.parts_of(dimension).count();
    let add_on_sets = 2u64.saturating_pow(count(Dimension::AddOn) as u32);
    [Dimension::Runtime, Dimension::Plan, Dimension::Region, Dimension::Gpu]
        .map(|dimension| count(dimension).max(1) as u64)
        .into_iter()
        .fold(add_on_sets, u64::saturating_mul)
}

fn too_large(most: String) -> Problem {
    Problem::new(format!("over HTTP it can have at most {most}; use `sanderling decision`")).under("catalog")
}
