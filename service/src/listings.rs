//! The lists of offerings and presets. A route gives a page of one, and a command all of it.

use chrono::NaiveDate;
use sanderling_advisor::query::{Day, Preset};
use sanderling_catalog::{Offering, Revision, profile::Listing};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{globals::today, http::paging::Next};

#[derive(Serialize, JsonSchema)]
pub struct OfferingPage {
    pub catalog: Revision,
    pub offerings: Vec<Listing>,
    #[serde(flatten)]
    pub next: Next,
}

#[derive(Serialize, JsonSchema)]
pub struct PresetPage {
    pub presets: Vec<Preset>,
    #[serde(flatten)]
    pub next: Next,
}

pub fn listings(offerings: &[Offering], day: NaiveDate) -> Vec<Listing> {
    offerings.iter().map(|offering| offering.listing(day)).collect()
}

pub fn day_or_today(as_of: Option<Day>) -> NaiveDate {
    as_of.map_or_else(today, |day| day.0)
}
