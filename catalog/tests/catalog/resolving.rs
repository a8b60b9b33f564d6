//! Resolving is held against the rule as the manual states it.

use chrono::NaiveDate;
use sanderling_catalog::{
    Catalog, Claim, Dimension, Files, Offering, Parts, Setting, SourceKind, State, Value,
};

fn survivors_by_the_manual(claims: &[Claim], setting: Setting) -> Vec<&Claim> {
    let standing = |claim: &Claim| {
        let strength = claim.sources.iter().map(|source| source.strength()).max().unwrap_or(0);
        let kinds = Dimension::ALL.iter().filter(|&&kind| claim.scope.names(kind)).count();
        let narrowness = if claim.is_from(SourceKind::OwnProbe) { 0 } else { kinds };
        let order = (claim.scope.names(Dimension::AddOn), claim.layer, claim.overrules.is_some(), narrowness);
        (strength > 0 || claim.value == Value::Unknown).then_some((order, strength))
    };
    let recency = |claim: &Claim| claim.date().map(|date| date.day).max(claim.from);
    let mut left: Vec<&Claim> =
        claims.iter().filter(|claim| claim.applies(setting) && standing(claim).is_some()).collect();
    let best = left.iter().map(|claim| standing(claim)).max().flatten();
    left.retain(|claim| standing(claim) == best);
    let newest = left.iter().filter_map(|claim| recency(claim)).max();
    left.retain(|claim| {
        recency(claim).zip(newest).is_none_or(|(own, newest)| (newest - own).num_days() <= 30)
    });
    left.retain(|claim| claim.value != Value::Unknown);
    left
}

/// Sets with at most one part of each kind, in which every part turns up with several of the others.
fn combinations(offering: &Offering) -> impl Iterator<Item = Parts> {
    (0..60usize).map(|round| {
        let one_of = |(&kind, stride): (&Dimension, usize)| {
            let choices = offering.parts_of(kind).count() + 1;
            offering.parts_of(kind).nth((round + round / stride) % choices).map(|part| part.bit)
        };
        Dimension::ALL.iter().zip([2, 3, 5, 61, 7, 11, 13, 4, 9]).filter_map(one_of).collect()
    })
}

#[test]
fn every_fact_of_the_catalog_resolves_as_the_manual_says() {
    let catalog = Catalog::load(&Files::built_in()).unwrap();
    let days: [NaiveDate; 3] = ["2025-06-01", "2026-09-30", "2026-12-25"].map(|day| day.parse().unwrap());
    let mut disputes = 0;
    for offering in &catalog.offerings {
        let facts: Vec<_> = offering.claimed().collect();
        for setting in combinations(offering).flat_map(|parts| days.map(|day| Setting { parts, day })) {
            for (id, _, fact) in &facts {
                let (expected, found) =
                    (survivors_by_the_manual(fact.claims(), setting), fact.resolve(setting));
                let addresses = expected.iter().map(|&claim| std::ptr::from_ref(claim));
                assert!(
                    found.survivors().map(std::ptr::from_ref).eq(addresses),
                    "{} {id} {setting:?}",
                    offering.id
                );
                let state = match expected.first() {
                    None => State::Unknown,
                    Some(first) if expected.iter().all(|claim| claim.value == first.value) => State::Known,
                    Some(_) => State::Disputed,
                };
                assert_eq!(found.state(), state, "{} {id} {setting:?}", offering.id);
                disputes += usize::from(state == State::Disputed);
            }
        }
    }
    assert!(disputes > 0);
}

#[test]
fn a_fact_has_a_limit_on_claims_however_they_are_written() {
    let load = |counts: [usize; 2]| {
        let [general, on_plan] = counts.map(|count| vec!["1h"; count].join(" or "));
        Catalog::load(&crate::files(&format!(
            "name: Acme\nclass: sandbox\nsources: {{s: {{kind: user}}}}
plans: {{pro: {{max_session: {on_plan} @s}}}}\nfacts: {{max_session: {general} @s}}"
        )))
    };
    assert!(load([250, 250]).is_ok());
    assert_eq!(load([251, 250]).unwrap_err()[0].message, "a fact can have at most 500 claims");
}
