//! A record brings a catalog of its own, so a caller that takes records from others bounds the work first.

use sanderling_catalog::{Catalog, Dimension, Offering, units::grouped};

use crate::{Error, Record, releases};

/// The largest catalog that a record may hold.
#[derive(Clone, Copy)]
pub struct Limits {
    pub files: usize,
    pub configurations: u64,
}

impl Limits {
    pub const NONE: Self = Self { files: usize::MAX, configurations: u64::MAX };

    /// Bounds the work of loading the record's catalog.
    pub(crate) fn check_files(self, record: &Record) -> Result<(), Error> {
        if record.file_count() > self.files {
            return Err(Error::TooLarge { most: format!("{} files", grouped(self.files)) });
        }
        Ok(())
    }

    /// Bounds the work of a recheck, which answers from the record's catalog if the rules have changed since.
    pub fn check_recheck(self, record: &Record) -> Result<(), Error> {
        self.check_files(record)?;
        let catalog = releases::change_since(&record.engine).and_then(|_| record.load_catalog().ok());
        catalog.map_or(Ok(()), |catalog| self.check_configurations(&catalog))
    }

    /// Bounds the work of answering from it.
    pub(crate) fn check_configurations(self, catalog: &Catalog) -> Result<(), Error> {
        if catalog.offerings.iter().map(configurations).fold(0, u64::saturating_add) > self.configurations {
            return Err(Error::TooLarge { most: format!("{} configurations", grouped(self.configurations)) });
        }
        Ok(())
    }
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
