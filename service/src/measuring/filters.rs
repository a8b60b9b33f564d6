//! Choosing samples, by flag or by URL parameter.

use std::str::FromStr;

use chrono::Utc;
use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_advisor::query::Day;
use sanderling_catalog::{
    Catalog, Mode, Operation,
    document::Problem,
    fold, suggestion,
    units::{Number, Seconds, grouped},
};
use sanderling_store::{Store, measurements::Selection};

use crate::{failure::Result, http::request::Parameters};

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct Filters {
    /// Only these offerings; may be repeated
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    offering: Vec<String>,
    /// sequential, staggered or burst
    #[arg(long)]
    mode: Option<Mode>,
    /// Where the probes ran
    #[arg(long, value_name = "NAME")]
    vantage: Option<String>,
    /// Who published the samples, or `own` for your probes
    #[arg(long, value_name = "NAME")]
    publisher: Option<String>,
    /// Leave out the samples after this day, in UTC
    #[arg(long, value_name = "DATE")]
    as_of: Option<Day>,
}

impl Filters {
    /// Refuses an offering that is neither in the catalog nor among the samples.
    pub async fn selection(self, catalog: &Catalog, store: &Store) -> Result<Selection> {
        let mut selection = Selection::default();
        let mut known: Vec<String> = catalog.offerings.iter().map(|offering| offering.id.clone()).collect();
        if self.offering.iter().any(|typed| !known.contains(typed)) {
            known.extend(store.sampled_offerings().await?);
            known.extend(store.job_summaries(None).await?.into_iter().map(|job| job.offering));
            known.sort();
            known.dedup();
        }
        for typed in &self.offering {
            let id = known.iter().find(|id| fold(id) == fold(typed));
            let id = id.or_else(|| Some(&catalog.offering(typed).ok()?.id)).ok_or_else(|| {
                let hint = suggestion(typed, &known);
                Problem::new(format!("`{typed}` is not in the catalog or the store; {hint}"))
                    .under("offering")
            })?;
            selection.offerings.push(id.clone());
        }
        (selection.mode, selection.vantage, selection.publisher) = (self.mode, self.vantage, self.publisher);
        selection.until = self.as_of.map(|day| Selection::end_of(day.0));
        Ok(selection)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct StatsFilters {
    /// Only these operations, such as start, exec or resume; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    operation: Vec<Operation>,
    /// Days up to each row's own newest sample, such as 7d, or the time up to now, such as 15m or 2h [default: 30d]
    #[arg(long, value_name = "TIME")]
    window: Option<Window>,
    #[command(flatten)]
    samples: Filters,
}

impl StatsFilters {
    pub const NAMES: [&str; 7] = ["offering", "mode", "vantage", "publisher", "as_of", "operation", "window"];

    pub fn take(parameters: &mut Parameters) -> Result<Self> {
        let samples = Filters {
            offering: parameters.take_all("offering")?,
            mode: parameters.take("mode")?,
            vantage: parameters.take("vantage")?,
            publisher: parameters.take("publisher")?,
            as_of: parameters.take("as_of")?,
        };
        Ok(Self { samples, operation: parameters.take_all("operation")?, window: parameters.take("window")? })
    }

    pub async fn selection(self, catalog: &Catalog, store: &Store) -> Result<Selection> {
        let mut selection = self.samples.selection(catalog, store).await?;
        selection.operations = self.operation;
        match self.window {
            Some(Window::Days(days)) => selection.window_days = days,
            Some(Window::Minutes(minutes)) => selection.keep_last(minutes, Utc::now()),
            None => {}
        }
        Ok(selection)
    }
}

#[derive(Clone, Copy)]
pub enum Window {
    /// `7`, `7d`, `48h` or `2 weeks`.
    Days(u32),
    /// No whole number of days: `15m` or `2h`.
    Minutes(u32),
}

impl Window {
    /// In days.
    pub const LONGEST: u32 = 36_500;
    const MINUTES_A_DAY: u32 = 24 * 60;
}

impl FromStr for Window {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let whole = |number: Decimal| number.to_u32().filter(|_| number.is_integer());
        // `Number` would take the `s` of `90s` for a plural.
        let minutes = if text.trim_end().ends_with(char::is_alphabetic) {
            text.parse().ok().and_then(|Seconds(seconds)| whole(seconds / Decimal::from(60)))
        } else {
            text.parse().ok().and_then(|Number(days)| whole(days)?.checked_mul(Self::MINUTES_A_DAY))
        };
        match minutes.filter(|minutes| (1..=Self::LONGEST * Self::MINUTES_A_DAY).contains(minutes)) {
            Some(minutes) if minutes.is_multiple_of(Self::MINUTES_A_DAY) => {
                Ok(Self::Days(minutes / Self::MINUTES_A_DAY))
            }
            Some(minutes) => Ok(Self::Minutes(minutes)),
            None => Err(format!(
                "`{text}` is not a whole number of minutes, hours or days up to {} days, such as 15m, 2h or 7d",
                grouped(Self::LONGEST)
            )),
        }
    }
}
