//! `catalog check`: what is wrong, and what deserves another look.

use std::collections::BTreeSet;

use chrono::NaiveDate;
use serde::Serialize;

use crate::{
    Catalog, Claim, Date, Fact, File, Files, Offering, Rereadings, Setting, SourceKind, State, Term, Value,
    document::{Problem, parse},
    mistakes::{Places, Remark},
    profile::cases,
};

/// A price whose newest source is older than this is stale.
pub const PRICES_FRESH_FOR_DAYS: i64 = 120;
const FACTS_FRESH_FOR_DAYS: i64 = 365;
/// In a note, it says that a GB of memory really is 10^9 bytes.
const MEANS_DECIMAL: &str = "10^9";

/// Something that is allowed but worth a maintainer's attention.
pub type Finding = Problem;

#[derive(Debug, Default, Serialize)]
pub struct Review {
    pub offerings: usize,
    pub claims: usize,
    /// Mistakes.
    pub problems: Vec<Problem>,
    /// What loads, and is probably not what was meant.
    pub warnings: Vec<Finding>,
    /// Winning claims whose newest evidence is old.
    pub stale: Vec<Finding>,
    pub disputed: Vec<Finding>,
    /// How many winning claims rest only on sources with neither `date` nor `read`.
    pub undated: usize,
}

/// Checks every file in one pass, as loading does `today`, and looks at the facts as they stand on `day`.
pub fn review(files: &Files, today: NaiveDate, day: NaiveDate) -> Review {
    review_with(files, today, day, &Rereadings::default())
}

/// As [`review`], with what `catalog verify` had found by `day`. A changed claim counts as stale.
pub fn review_with(files: &Files, today: NaiveDate, day: NaiveDate, rereadings: &Rereadings) -> Review {
    let (mut catalog, problems) = Catalog::load_with_mistakes(files, today);
    catalog.reread(rereadings);
    let mut review = Review { offerings: catalog.offerings.len(), problems, ..Review::default() };
    review.warnings.extend(files.overlays.iter().filter_map(|overlay| never_aging(overlay, today)));
    review.stale.extend(stale_hosts(&catalog, files, day));
    for offering in &catalog.offerings {
        let places = Places::of(offering, files);
        let at_claim = |claim: &Claim, field: &str, message| places.at_claim(claim, field, message);
        // A source seems unused if the claim that cites it failed to read.
        if !review.problems.iter().any(|problem| places.holds(problem)) {
            let remarks = unused_sources(offering).chain(undated_sources(offering));
            review.warnings.extend(remarks.map(|remark| places.at_field(remark)));
        }
        let in_gb = memory_priced_in_gb(offering);
        review.warnings.extend(in_gb.map(|(claim, field, message)| at_claim(claim, &field, message)));
        for (field, _, fact) in offering.claimed() {
            review.claims += fact.claims().len();
            let mut seen_lines = BTreeSet::new();
            for (parts, _) in cases(offering, fact, day) {
                let resolution = fact.resolve(Setting { parts, day });
                if let Some(claim) =
                    resolution.changed().filter(|claim| seen_lines.insert((claim.layer, claim.line)))
                {
                    review.stale.push(at_claim(claim, &field, claim.note.clone().unwrap_or_default()));
                }
                let Some(winner) = resolution.survivors().max_by_key(|claim| claim.last_seen()) else {
                    continue;
                };
                if !seen_lines.insert((winner.layer, winner.line)) {
                    continue;
                }
                if resolution.state() == State::Disputed {
                    review.disputed.push(at_claim(winner, &field, resolution.describe()));
                }
                let fresh_for = if is_price(fact) { PRICES_FRESH_FOR_DAYS } else { FACTS_FRESH_FOR_DAYS };
                match winner.last_seen() {
                    Some(date) if (day - date.day).num_days() > fresh_for => {
                        review.stale.push(at_claim(
                            winner,
                            &field,
                            format!("`{}` was last seen on {date}", winner.value),
                        ));
                    }
                    Some(_) => {}
                    None => review.undated += 1,
                }
            }
        }
    }
    review
}

fn stale_hosts(catalog: &Catalog, files: &Files, day: NaiveDate) -> impl Iterator<Item = Finding> {
    let index = files.index.as_ref().map_or("", |index| &index.name);
    catalog.hosts.iter().filter_map(move |host| {
        let date = host.date().filter(|date| (day - date.day).num_days() > PRICES_FRESH_FOR_DAYS)?;
        let message = format!("`{}` was last seen on {date}", host.price);
        Some(Problem::new(message).under(&format!("hosts.{}", host.id)).in_file(index))
    })
}

fn is_price(fact: &Fact) -> bool {
    fact.claims().iter().any(|claim| matches!(claim.value, Value::Rate(_) | Value::Money(_)))
}

fn unused_sources(offering: &Offering) -> impl Iterator<Item = Remark> {
    let claims = offering.claimed().flat_map(|(.., fact)| fact.claims()).flat_map(|claim| &claim.sources);
    let cited: BTreeSet<&str> = claims
        .chain(offering.latency.iter().map(|latency| &latency.source))
        .chain(offering.jobs.iter().map(|timing| &timing.source))
        .chain(offering.events.iter().map(|event| &event.source))
        .chain(offering.shapes.iter().map(|shape| &shape.source))
        .map(|source| source.id.as_str())
        .collect();
    let unused =
        offering.sources.keys().filter(move |id| !cited.contains(id.as_str()) && !id.starts_with("overlay-"));
    unused.map(|id| (format!("sources.{id}"), "nothing cites this source".to_owned()))
}

fn undated_sources(offering: &Offering) -> impl Iterator<Item = Remark> {
    let published = offering.sources.values().filter(|source| source.kind != SourceKind::User);
    published.filter(|source| source.last_seen().is_none()).map(|source| {
        let message = "its claims can never go stale; add `read`, the day on which it was read";
        (format!("sources.{}", source.id), message.to_owned())
    })
}

/// An overlay is its own source. Its date may be ahead, since a contract may be yet to start.
fn never_aging(overlay: &File, today: NaiveDate) -> Option<Finding> {
    let tree = parse(&overlay.text).ok()?;
    let message = match tree.field::<Date>("date").ok()? {
        None => "its claims can never go stale; add the day of the quote or contract".to_owned(),
        Some(date) if (date.day - today).num_days() > FACTS_FRESH_FOR_DAYS => {
            format!("{date} is over a year ahead")
        }
        Some(_) => return None,
    };
    let line = tree.get("date").and_then(|date| date.line);
    Some(Problem::new(message).at(line).under("date").in_file(&overlay.name))
}

/// Vendors write GB for memory, and nearly always mean GiB.
fn memory_priced_in_gb(offering: &Offering) -> impl Iterator<Item = (&Claim, String, String)> {
    let meters = offering.meters.iter().filter(|meter| meter.counts.is_memory());
    let prices = meters.flat_map(|meter| {
        let prices = meter.terms().filter(|(term, _)| *term == Term::Price);
        prices.flat_map(|(_, fact)| fact.claims()).map(move |claim| (meter, claim))
    });
    prices.filter_map(|(meter, claim)| {
        let Value::Rate(rate) = &claim.value else { return None };
        if claim.note.as_ref().is_some_and(|note| note.contains(MEANS_DECIMAL)) {
            return None;
        }
        let (unit, binary, percent) = rate.per.as_ref()?.decimal_size()?;
        let message = format!(
            "`{rate}` is a price for memory in {unit}, which bills {percent}% high if {binary} was meant; \
             write {binary}, or if the vendor does mean {unit}, put `{MEANS_DECIMAL}` in the note"
        );
        Some((claim, format!("meters.{}.price", meter.id), message))
    })
}
