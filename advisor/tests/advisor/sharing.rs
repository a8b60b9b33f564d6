//! Work is shared between configurations and between queries, and no result may show it.

use sanderling_advisor::{Library, estimate, query::presets, recommend};
use sanderling_catalog::{Key, Kind};

use crate::{REAL, TODAY, ask, catalog, hourly, library, order, query, ranked};

#[test]
fn an_answer_is_the_same_whatever_was_asked_before_and_however_it_is_written() {
    let used = library(&REAL);
    for preset in presets() {
        for day in ["2026-12-25", "2026-08-10", "2027-12-25"] {
            let question = query(&REAL, &format!("preset: {}\nas_of: {day}", preset.name));
            let fresh = Library::new(REAL.clone(), &[], Vec::new());
            let expected = recommend(fresh.on(TODAY), &question, None).unwrap();
            let pretty = serde_json::to_string_pretty(&expected).unwrap();
            let answer = recommend(used.on(TODAY), &question, None).unwrap();
            assert_eq!(answer.to_json(), serde_json::to_vec(&expected).unwrap(), "{} on {day}", preset.name);
            assert_eq!(serde_json::to_string_pretty(&answer).unwrap(), pretty, "{} on {day}", preset.name);
        }
    }
}

/// Costs and marks are shared by plans that seem to agree, while the lines and checks that are shown are not.
/// So a fact that the sharing overlooks makes the two differ, which `recommend` asserts of the checks.
#[test]
fn any_fact_can_differ_by_plan() {
    const METERS: &str =
        "  vcpus_per_core: 2 @s\n  gpu_memory: 80GiB @s\n  idle_timeout: 1m @s\n  price_factor: 1 @s
plans: {small: {fee: $0 @s}, big: {fee: $5 @s}}
gpus: {h100: $2 per GPU-hour @s}
meters:
  cpu: {counts: larger-vcpu, price: $0.1 per core-hour @s, regional: true}
  memory: {counts: memory, price: $7 per GiB-month @s}
  disk: {counts: disk, price: $0.3 per GiB-month @s}
  gpu-memory: {counts: gpu-memory, price: $0.01 per GiB-hour @s}
  kept: {counts: kept-memory, price: $0.2 per GiB-month @s}\n";
    const QUESTION: &str = "require: {plan: big}
workload: {sessions: 900, duration: 61s, vcpu: 2, cpu_reserved: 10%, cpu_busy: 1%, memory: 4GiB, disk: 9GiB, gpu: h100,
  gpu_count: 2, concurrency: 50, burst: 40, idle: auto, kept: 3d, volume: 9GiB}";
    for &key in Key::ALL {
        let value = match key.kind() {
            Kind::Support => "yes",
            Kind::Number => "3",
            Kind::Numbers => "3, 5",
            Kind::Memory | Kind::Bytes => "11GiB",
            Kind::Time => "7m",
            Kind::Pace => "3/m",
            Kind::Money => "$13",
            Kind::Share => "30%",
            _ => continue,
        };
        let plan = format!("big: {{{}: '{value} @s'}}", key.name());
        let market = catalog(&[("acme", &METERS.replace("big: {fee: $5 @s}", &plan))]);
        let (library, question) = (library(&market), query(&market, QUESTION));
        recommend(library.on(TODAY), &question, None).unwrap();
        let bill = estimate(library.on(TODAY), &question, None).unwrap().bills.remove(0).bill;
        let sum: rust_decimal::Decimal = bill.lines.iter().map(|line| line.amount.0).sum();
        assert_eq!(sum, bill.low.0, "{}", key.name());
        assert!(bill.lines.len() >= 6, "{}: {:?}", key.name(), bill.lines);
    }
}

#[test]
fn a_market_of_several_batches_is_ranked_as_one() {
    // Prices that jump about, so that every batch has both cheap and dear offerings. The first and last are alike.
    let dollars = |index: usize| 1 + index * 37 % 70;
    let id = |index: usize| format!("o{index:02}");
    let forks = |index: &usize| index % 3 != 2;
    let body = |index| {
        format!("  fork: {} @s\n{}", if forks(&index) { "yes" } else { "no" }, hourly(dollars(index)))
    };
    let offerings: Vec<_> = (0..=70).map(|index| (id(index), body(index))).collect();
    let market = catalog(&Vec::from_iter(offerings.iter().map(|(id, body)| (id.as_str(), body.as_str()))));
    let answer = ask(&market, "require: {features: [fork]}");

    let mut by_price = Vec::from_iter(0..=70);
    by_price.sort_by_key(|&index| dollars(index));
    let (admitted, refused): (Vec<_>, Vec<_>) = by_price.into_iter().partition(forks);
    assert_eq!(order(&answer), Vec::from_iter(admitted.iter().copied().map(id)));
    assert!(answer.ranked.iter().map(|candidate| candidate.rank).eq(1..=admitted.len()));
    assert!(answer.excluded.iter().map(|out| out.offering.to_string()).eq(refused.into_iter().map(id)));
    assert_eq!(ranked(&answer, "o00").tied_with.concat(), "o70");
}

#[test]
fn regions_are_taken_as_one_only_if_nothing_tells_them_apart() {
    const ACME: &str = "regions: {a: de @rival, b: fr @s, c: nl @s}
meters:\n  time: {counts: time, price: $2 per hour @s, regional: true}\n";
    let chosen = |facts: &str, more_meters: &str, question: &str| {
        let market = catalog(&[("acme", &format!("  price_factor: 1 @s\n{facts}{ACME}{more_meters}"))]);
        ranked(&ask(&market, question), "acme").region.clone().unwrap()
    };
    assert_eq!(chosen("", "", "require: {region: eu}"), "a");
    assert_eq!(chosen("", "", "require: {region: eu}\nprefer: {region: nl}"), "c");
    assert_eq!(chosen("", "", "require: {region: eu}\nevidence: {max_age: 90d}"), "b");
    assert_eq!(chosen("  fork: yes @s on c\n", "", "require: {region: eu, features: [fork]}"), "c");
    let surcharge = "  extra:\n    counts: sessions\n    price:\n      - $1 per session @s on a, b\n      - free @s on c\n";
    assert_eq!(chosen("", surcharge, "require: {region: eu}"), "c");
}
