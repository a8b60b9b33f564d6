//! Choosing samples, by flag or by URL parameter.

use std::str::FromStr;

use rust_decimal::prelude::ToPrimitive;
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
    /// How far each row looks back from its own newest sample [default: 30d]
    #[arg(long, value_name = "DAYS")]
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
        selection.window_days = self.window.map_or(selection.window_days, |window| window.0);
        Ok(selection)
    }
}

/// A number of days: `7`, `7d` or `2 weeks`.
#[derive(Clone, Copy)]
pub struct Window(u32);

impl Window {
    pub const LONGEST: u32 = 36_500;
}

impl FromStr for Window {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let days = text
            .parse()
            .map(|Number(days)| days)
            .or_else(|_| text.parse().map(|Seconds(s)| s / Seconds::DAY.0));
        days.ok()
            .filter(|days| days.is_integer())
            .and_then(|days| days.to_u32())
            .filter(|days| (1..=Self::LONGEST).contains(days))
            .map(Self)
            .ok_or_else(|| {
                format!(
                    "`{text}` is not a whole number of days from 1 to {}, such as 7d",
                    grouped(Self::LONGEST)
                )
            })
    }
}
