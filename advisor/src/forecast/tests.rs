//! The search against brute force, which needs the ranks that an answer does not show.

use chrono::NaiveDate;
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use sanderling_catalog::{Catalog, File, Files};

use super::{market::members, placement::Placement, *};
use crate::library::Library;

fn offering() -> impl Strategy<Value = String> {
    let plans = (0..60u32, 0..400u32, 0..900u32, 5..80u32);
    let meter = (20..200u32, select(&["", " or $0.25 per hour"][..]), 0..2000u32, any::<bool>());
    let fork = select(&["yes @s", "yes @s", "no @s", "unknown", "yes @s only on big"][..]);
    let big = select(&["concurrency: 150 @s", "concurrency: unlimited @s", "quote_only: yes @s"][..]);
    (plans, meter, fork, big).prop_map(
        |((credit, fee, minimum, slots), (price, other, included, is_tiered), fork, big)| {
            let tiers =
                if is_tiered { ", tiers: [{above: 3000 hours, price: $0.01 per hour @s}]" } else { "" };
            format!(
                "vendor: v\nclass: sandbox
sources: {{s: {{kind: vendor-docs, publisher: Vendor, url: 'https://a.example', date: 2026-12-01}}}}
facts: {{status: live @s, managed: yes @s, fork: {fork}}}
plans:
  small: {{fee: $0 @s, monthly_credit: ${credit} @s, concurrency: {slots} @s}}
  big: {{fee: ${fee} @s, minimum: ${minimum} @s, {big}}}
meters:
  time: {{counts: time, price: $0.{price:03} per hour{other} @s, included: {included} hours @s{tiers}}}\n"
            )
        },
    )
}

fn workload() -> impl Strategy<Value = String> {
    let asks = select(
        &[
            "",
            "",
            ", require: {features: [fork]}",
            ", prefer: {features: [fork]}",
            ", peaks_at: night",
            ", require: {budget: 400}",
        ][..],
    );
    let own = select(&["", ", incumbent: o0", ", incumbent: o0, moving_cost: 300", ", incumbent: o1"][..]);
    (100..20_000u32, 1..60u32, 0..60u32, asks, own).prop_map(|(sessions, peak, growth, asks, own)| {
        format!("{{workload: {{sessions: {sessions}, duration: 20m, concurrency: {peak}}}, growth: {growth}%{asks}{own}}}")
    })
}

fn every_placement(judge: &Judge<'_, '_>) -> Vec<Placement> {
    let (market, count) = (judge.market, judge.admitted.len());
    let mut all = Vec::new();
    for code in 0..count.pow(market.everyone().count_ones()) {
        let set_at = |offering| {
            let here =
                members(market.everyone()).filter(|&one| code / count.pow(one as u32) % count == offering);
            here.map(|one| 1 << one).sum()
        };
        let leases = (0..count).map(|offering| Lease { offering, set: set_at(offering), offer: None });
        let placement = Vec::from_iter(leases.filter(|lease| lease.set != 0));
        if placement.iter().any(|lease| lease.set & !judge.admitted[lease.offering] != 0) {
            continue;
        }
        let signed = |lease: &Lease| Lease {
            offer: (lease.offering == market.offer_sellers[0]).then_some(0),
            ..*lease
        };
        all.extend([placement.iter().map(signed).collect(), placement]);
    }
    all
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_search_finds_what_brute_force_does(
        bodies in prop::collection::vec(offering(), 3..=4),
        workloads in prop::collection::vec(workload(), 2..=4),
        offer in (0..3usize, 5..50u32, 1..6_000u32, select(&["", ", discount_beyond: false", ", prepaid: 500, credit: 700", ", discount_fees: true"][..])),
        vendors in select(&["", "vendor_cost: 0", "vendor_cost: 40"][..]),
    ) {
        let offerings = bodies.iter().enumerate().map(|(index, body)| File::new(format!("o{index}.yaml"), format!("name: o{index}\n{body}")));
        let catalog = Catalog::load(&Files { offerings: offerings.collect(), ..Files::default() }).unwrap();
        let named = Vec::from_iter(workloads.iter().enumerate().map(|(index, one)| format!("  w{index}: {one}"))).join("\n");
        let (seller, discount, commit, more) = offer;
        let text = format!("months: 3\n{vendors}\nworkloads:\n{named}
offers: {{deal: {{offering: o{seller}, discount: {discount}%, commit: {commit}, term: 3mo{more}}}}}");
        let today = NaiveDate::from_ymd_opt(2026, 12, 25).unwrap();
        let query = ForecastQuery::parse(&text, &catalog, today).unwrap();
        let (library, traces) = (Library::new(catalog, &[], Vec::new()), IndexMap::new());
        let knowledge = library.on(today);
        let queries = phase_queries(&query, &traces, knowledge.catalog()).unwrap();
        let starts = starts(knowledge, &query, &queries, &traces).unwrap();
        Setting { knowledge, query: &query, starts: &starts }.with_market(&vec![Departure::NONE; starts.len()], |market| {
            // Every search runs first, while most accounts are still only bounds.
            let (judge, _) = judge(market);
            let best = judge.best(&judge.everywhere());
            let split = judge.best(&Search { vendors: 2..=usize::MAX, ..judge.everywhere() });
            let signed = judge.best(&Search { offers: search::Offers::With(0), ..judge.everywhere() });
            let all = every_placement(&judge);
            let rank = |placement: &Placement| judge.rank_of(placement, Lens::Usual);
            let least = |keep: fn(&&Placement) -> bool| all.iter().filter(keep).filter_map(rank).min();
            assert_eq!(best.as_ref().and_then(rank), least(|_| true));
            assert_eq!(split.as_ref().and_then(rank), least(|placement| placement.len() > 1));
            assert_eq!(signed.as_ref().and_then(rank), least(|placement| placement.iter().any(|lease| lease.offer.is_some())));
            for &lease in all.iter().flatten() {
                assert!(judge.best_hope(lease, Lens::Usual) <= judge.rank(lease, Lens::Usual));
            }
        });
    }
}
