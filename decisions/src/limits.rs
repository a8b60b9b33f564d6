//! A record brings a catalog of its own, so a caller that takes records from others bounds the work first.

use std::collections::HashMap;

use sanderling_catalog::{Catalog, Dimension, Offering, units::grouped};

use crate::{Error, Record, bounds::MOST_SESSIONS, releases};

/// The largest catalog that a record may hold.
#[derive(Clone, Copy)]
pub struct Limits {
    pub files: usize,
    pub configurations: u64,
    /// For a forecast, counted once for each workload in each month. This bounds its time.
    pub forecast_configurations: u64,
    /// Plans with their sets of add-ons, counted likewise. A forecast keeps each, so this bounds its memory.
    pub forecast_plans: u64,
    /// Of jobs, in the catalog and frozen beside it.
    pub timings: usize,
    /// Those of one job times the frozen sessions, which are replayed at each speed.
    pub timed_sessions: u64,
}

impl Limits {
    pub const NONE: Self = Self {
        files: usize::MAX,
        configurations: u64::MAX,
        forecast_configurations: u64::MAX,
        forecast_plans: u64::MAX,
        timings: usize::MAX,
        timed_sessions: u64::MAX,
    };
    /// For a record in a request.
    pub const UPLOAD: Self = Self {
        files: 1000,
        configurations: 200_000,
        forecast_configurations: 8_000_000,
        forecast_plans: 250_000,
        timings: 500,
        timed_sessions: 10_000_000,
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
        catalog.map_or(Ok(()), |catalog| self.check_answer(record, &catalog))
    }

    /// Bounds the work of answering from it.
    pub(crate) fn check_answer(self, record: &Record, catalog: &Catalog) -> Result<(), Error> {
        if catalog.offerings.iter().map(configurations).fold(0, u64::saturating_add) > self.configurations {
            return Err(Error::TooLarge { most: format!("{} configurations", grouped(self.configurations)) });
        }
        let listed = catalog.offerings.iter().flat_map(|offering| &offering.jobs).map(|timing| &*timing.job);
        let frozen = record.jobs.iter().map(|timing| timing["job"].as_str().unwrap_or_default());
        let mut by_job: HashMap<&str, usize> = HashMap::new();
        listed.chain(frozen).for_each(|job| *by_job.entry(job).or_default() += 1);
        if by_job.values().sum::<usize>() > self.timings {
            return Err(Error::TooLarge { most: format!("{} timings of jobs", grouped(self.timings)) });
        }
        let most =
            self.timed_sessions / record.frozen_sessions().unwrap_or_default().clamp(1, MOST_SESSIONS as u64);
        if by_job.values().any(|&count| count as u64 > most) {
            let most = format!("{} timings of one job, the most for this many sessions", grouped(most));
            return Err(Error::TooLarge { most });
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
