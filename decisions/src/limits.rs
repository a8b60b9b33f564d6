//! A record brings a catalog of its own, so a caller that takes records from others bounds the work first.

use sanderling_catalog::{Catalog, Dimension, Offering, units::grouped};

use crate::{Error, Record, releases};

/// The largest catalog that a record may hold.
#[derive(Clone, Copy)]
pub struct Limits {
    pub files: usize,
    pub configurations: u64,
    /// For a forecast, counted once for each workload in each month. This bounds its time.
    pub forecast_configurations: u64,
    /// Plans with their sets of add-ons, counted likewise. A forecast keeps each, so this bounds its memory.
    pub forecast_plans: u64,
}

impl Limits {
    pub const NONE: Self = Self {
        files: usize::MAX,
        configurations: u64::MAX,
        forecast_configurations: u64::MAX,
        forecast_plans: u64::MAX,
    };
    /// For a record in a request.
    pub const UPLOAD: Self = Self {
        files: 1000,
        configurations: 200_000,
        forecast_configurations: 8_000_000,
        forecast_plans: 250_000,
    };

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

    /// Bounds the work of a forecast from it, whose workloads times its months come to `workload_months`.
    pub fn check_forecast(self, catalog: &Catalog, workload_months: u64) -> Result<(), Error> {
        let check = |count: fn(&Offering) -> u64, limit: u64, what: &str| {
            let most = limit / workload_months.max(1);
            if catalog.offerings.iter().map(count).fold(0, u64::saturating_add) > most {
                let most = format!("{} {what}, the most for this many workloads and months", grouped(most));
                return Err(Error::TooLarge { most });
            }
            Ok(())
        };
        check(plans, self.forecast_plans, "combinations of plan and add-ons")?;
        check(configurations, self.forecast_configurations, "configurations")
    }
}

/// Every combination of its plans and add-ons.
fn plans(offering: &Offering) -> u64 {
    let count = |dimension| offering.parts_of(dimension).count();
    2u64.saturating_pow(count(Dimension::AddOn) as u32).saturating_mul(count(Dimension::Plan).max(1) as u64)
}

/// Every combination of those with its runtimes, regions and GPUs.
fn configurations(offering: &Offering) -> u64 {
    [Dimension::Runtime, Dimension::Region, Dimension::Gpu]
        .map(|dimension| offering.parts_of(dimension).count().max(1) as u64)
        .into_iter()
        .fold(plans(offering), u64::saturating_mul)
}
