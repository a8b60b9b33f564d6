//! What rests on the user's own overlay, and not on what a vendor publishes.

use chrono::NaiveDate;
use sanderling_advisor::Bill;
use sanderling_catalog::{Key, Offering, Parts, Resolution, Setting, Topic};

pub const OWN_FACT: &str = "Your overlay";
pub const OWN_PRICES: &str = "Your own prices, from your overlay";

pub fn is_own(fact: &Resolution<'_>) -> bool {
    fact.survivors().any(|claim| claim.layer > 0)
}

/// True if a line's rate, or a term of the plan, is the user's own.
pub fn has_own_prices(offering: &Offering, bill: &Bill, day: NaiveDate) -> bool {
    let terms = offering.meters.iter().flat_map(|meter| meter.terms()).flat_map(|(_, fact)| fact.claims());
    let mut own_sources = terms.filter(|claim| claim.layer > 0).flat_map(|claim| offering.cite_all(claim));
    let mut of_plan = Key::ALL.iter().filter(|key| key.topic() == Topic::Billing);
    own_sources.any(|id| bill.lines.iter().any(|line| line.sources.contains(&id)))
        || of_plan.any(|&key| is_own(&offering.resolve(key, setting_of(offering, bill, day))))
}

/// The configuration that a bill is for.
pub fn setting_of(offering: &Offering, bill: &Bill, day: NaiveDate) -> Setting {
    let ids = [&bill.runtime, &bill.plan, &bill.region, &bill.gpu].into_iter().flatten().chain(&bill.add_ons);
    let gpu = if bill.gpu.is_some() { Parts::ANY_GPU } else { Parts::NONE };
    let parts =
        ids.filter_map(|id| offering.part(id)).fold(bill.deployment.bit() | gpu, |all, part| all | part.bit);
    Setting { parts, day }
}
