//! `catalog check`: what is wrong, and what deserves another look.

use std::collections::BTreeSet;

use chrono::NaiveDate;
use serde::Serialize;

use crate::{
    Catalog, Claim, Class, Dimension, Fact, Files, Key, Offering, Setting, State, Thing, Value,
    document::{Problem, parse},
    profile::cases,
};

/// A price whose newest source is older than this is stale.
pub const PRICES_FRESH_FOR_DAYS: i64 = 120;
const FACTS_FRESH_FOR_DAYS: i64 = 365;

/// Something that is allowed but worth a maintainer's attention.
pub type Finding = Problem;

#[derive(Debug, Default, Serialize)]
pub struct Review {
    pub offerings: usize,
    pub claims: usize,
    /// Mistakes.
    pub problems: Vec<Problem>,
    /// Winning claims whose newest evidence is old.
    pub stale: Vec<Finding>,
    pub disputed: Vec<Finding>,
    /// How many winning claims rest only on sources with no date.
    pub undated: usize,
}

/// Checks every file in one pass.
pub fn review(files: &Files, today: NaiveDate) -> Review {
    let (catalog, problems) = Catalog::load_what_reads(files);
    let mut review = Review { offerings: catalog.offerings.len(), problems, ..Review::default() };
    for offering in &catalog.offerings {
        let Some(file) = files.offerings.iter().find(|file| file.stem() == offering.id) else { continue };
        let at_claim = |claim: &Claim, field: &str, message: String| {
            let file = claim.layer.checked_sub(1).and_then(|index| files.overlays.get(index)).unwrap_or(file);
            Problem::new(message).at(claim.line).under(field).in_file(&file.name)
        };
        // What failed to read would make these checks report it a second time.
        if review.problems.iter().all(|problem| problem.file.as_ref() != Some(&file.name)) {
            let tree = parse(&file.text).unwrap_or_default();
            let mistakes = [dates_ahead(offering, today), unused_sources(offering), gaps(offering)].concat();
            review.problems.extend(mistakes.into_iter().map(|(field, message)| {
                let line = tree.get(&field).map_or(tree.line, |node| node.line);
                Problem::new(message).at(line).under(&field).in_file(&file.name)
            }));
            let crossed = crossed_limits(offering, today);
            review.problems.extend(
                crossed.into_iter().map(|(claim, key, message)| at_claim(claim, key.name(), message)),
            );
        }
        for (field, _, fact) in offering.claimed() {
            review.claims += fact.claims().len();
            let mut seen_lines = BTreeSet::new();
            for (parts, _) in cases(offering, fact, today) {
                let resolution = fact.resolve(Setting { parts, day: today });
                let Some(winner) = resolution.survivors().max_by_key(|claim| claim.date()) else { continue };
                if !seen_lines.insert((winner.layer, winner.line)) {
                    continue;
                }
                if resolution.state() == State::Disputed {
                    review.disputed.push(at_claim(winner, &field, resolution.describe()));
                }
                let fresh_for = if is_price(fact) { PRICES_FRESH_FOR_DAYS } else { FACTS_FRESH_FOR_DAYS };
                match winner.date() {
                    Some(date) if (today - date.day).num_days() > fresh_for => {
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

fn is_price(fact: &Fact) -> bool {
    fact.claims().iter().any(|claim| matches!(claim.value, Value::Rate(_) | Value::Money(_)))
}

/// A dotted field and what is wrong with it.
type Mistake = (String, String);

fn dates_ahead(offering: &Offering, today: NaiveDate) -> Vec<Mistake> {
    let sources = offering.sources.values().map(|source| (format!("sources.{}", source.id), source.date));
    let runs = offering.latency.iter().map(|latency| ("latency".to_owned(), latency.date));
    let ahead = |(field, date): (String, Option<crate::Date>)| {
        date.filter(|date| date.day > today).map(|date| (field, format!("{date} is in the future")))
    };
    sources.chain(runs).filter_map(ahead).collect()
}

fn unused_sources(offering: &Offering) -> Vec<Mistake> {
    let claims = offering.claimed().flat_map(|(.., fact)| fact.claims()).flat_map(|claim| &claim.sources);
    let cited: BTreeSet<&str> = claims
        .chain(offering.latency.iter().map(|latency| &latency.source))
        .chain(offering.events.iter().map(|event| &event.source))
        .chain(offering.shapes.iter().map(|shape| &shape.source))
        .map(|source| source.id.as_str())
        .collect();
    let unused =
        offering.sources.keys().filter(|id| !cited.contains(id.as_str()) && !id.starts_with("overlay-"));
    unused.map(|id| (format!("sources.{id}"), "nothing cites this source".to_owned())).collect()
}

/// What the advisor cannot do without.
fn gaps(offering: &Offering) -> Vec<Mistake> {
    let is_stated = |key| !offering.fact(key).claims().is_empty();
    let mut gaps = Vec::new();
    for key in [Key::Status, offering.usual_deployment().key()] {
        if !is_stated(key) {
            gaps.push(("facts".to_owned(), format!("`{}` is missing", key.name())));
        }
    }
    if offering.fact(Key::PaysFor).claims().iter().any(|claim| !claim.scope.names(Dimension::AddOn)) {
        gaps.push(("facts".to_owned(), "`pays_for` belongs inside an add-on".to_owned()));
    }
    for region in offering.parts_of(Dimension::Region) {
        if !offering.fact(Key::Place).claims().iter().any(|claim| claim.scope.parts().overlaps(region.bit)) {
            gaps.push((format!("regions.{}", region.id), "`place` is missing".to_owned()));
        }
    }
    for meter in &offering.meters {
        let field = format!("meters.{}", meter.id);
        let per_core = meter.terms().flat_map(|(_, fact)| fact.claims()).any(|claim| {
            matches!(&claim.value, Value::Rate(rate) if rate.per.as_ref().is_some_and(|per| per.thing == Thing::Core))
        });
        if per_core && !is_stated(Key::VcpusPerCore) {
            gaps.push((field.clone(), "a price per core needs the fact `vcpus_per_core`".to_owned()));
        }
        if meter.regional && !is_stated(Key::PriceFactor) {
            gaps.push((field, "a regional meter needs the fact `price_factor`".to_owned()));
        }
    }
    if offering.class == Class::SelfRun && offering.parts_of(Dimension::Plan).next().is_some() {
        gaps.push((
            "plans".to_owned(),
            "a self-run offering is priced from the user's hosts, and has no plans".to_owned(),
        ));
    }
    gaps
}

fn crossed_limits(offering: &Offering, day: NaiveDate) -> Vec<(&Claim, Key, String)> {
    let pairs = [
        (Key::MinVcpu, Key::MaxVcpu),
        (Key::MinMemory, Key::MaxMemory),
        (Key::MinDisk, Key::MaxDisk),
        (Key::MinMemoryPerVcpu, Key::MaxMemoryPerVcpu),
    ];
    let mut crossed = Vec::new();
    for (least, most) in pairs {
        for (parts, _) in cases(offering, offering.fact(most), day) {
            let [floor, ceiling] = [least, most].map(|key| offering.resolve(key, Setting { parts, day }));
            if let Some(claim) = ceiling
                .survivors()
                .next()
                .filter(|_| ceiling.most().is_some() && floor.least() > ceiling.most())
            {
                crossed.push((
                    claim,
                    most,
                    format!("{} is below `{}`, {}", claim.value, least.name(), floor.describe()),
                ));
            }
        }
    }
    crossed
}
