//! The size that is bought, and laws of the bills on real catalogs.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use sanderling_advisor::{
    CheckStatus::{Failed, Met, Unproven},
    LineKind, Quote, estimate,
};
use sanderling_catalog::{Catalog, units::Usd};

use crate::{BUILT_IN, FROZEN, TODAY, ask, bill, catalog, check, library, query};

const VCPUS: [&str; 9] = ["0.25", "0.5", "1", "2", "3", "4", "6", "8", "16"];
const MEMORIES: [&str; 10] =
    ["256MiB", "1GiB", "2GiB", "3GiB", "4GiB", "6GiB", "8GiB", "12GiB", "16GiB", "32GiB"];
const DISKS: [&str; 6] = ["1GiB", "3GiB", "8GB", "10GiB", "20GB", "50GiB"];

fn quotes(catalog: &Catalog, workload: &str) -> Vec<Quote> {
    let query = query(catalog, &format!("workload: {{{workload}}}"));
    estimate(library(catalog).on(TODAY), &query, None).unwrap().bills
}

#[test]
fn more_vcpus_are_bought_where_their_throttled_share_carries_the_work() {
    let body = "  cpu_baseline: 10% @s\n  vcpu_sizes: 1, 2, 4, 8 @s\nmeters: {m: {counts: vcpu, price: $1 per vCPU-hour @s}}";
    let acme = catalog(&[("acme", body)]);
    let text = |busy| format!("workload: {{sessions: 1, duration: 1h, vcpu: 1, cpu_busy: {busy}}}");
    assert_eq!(
        ["10%", "11%", "80%"].map(|busy| bill(&acme, "acme", &text(busy)).range()),
        ["$1.00", "$2.00", "$8.00"]
    );
    assert_eq!(
        ["80%", "81%"].map(|busy| check(&ask(&acme, &text(busy)), "acme", "cpu_busy").status),
        [Met, Failed]
    );
}

#[test]
fn the_size_with_the_lowest_bill_is_bought_and_not_the_one_with_least_memory() {
    let body = "shapes:
  wide: {vcpu: 8, memory: 4GiB, source: s}
  tall: {vcpu: 2, memory: 8GiB, source: s}
meters:
  cpu: {counts: vcpu, price: $1 per vCPU-hour @s}
  memory: {counts: memory, price: $0.1 per GiB-hour @s}";
    let priced = bill(
        &catalog(&[("acme", body)]),
        "acme",
        "workload: {sessions: 1, duration: 1h, vcpu: 2, memory: 4GiB}",
    );
    assert_eq!((priced.range().as_str(), priced.sizes[0].as_str()), ("$2.80", "tall (2 vCPU, 8 GiB)"));
}

#[test]
fn more_vcpus_than_any_count_on_sale_fail() {
    let status = |counts: &str| {
        let acme = catalog(&[("acme", &format!("  vcpu_sizes: {counts} @s"))]);
        let found = check(&ask(&acme, "workload: {vcpu: 6}"), "acme", "vcpu").clone();
        (found.status, found.offered)
    };
    assert_eq!(status("1, 2, 4"), (Failed, "the counts sold are 1, 2, 4".to_owned()));
    assert_eq!(status("1, 2, 4 or 1, 8").0, Unproven);
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(14), failure_persistence: None, max_shrink_iters: 20, ..Config::default() })]

    #[test]
    fn a_bigger_size_never_costs_less(
        vcpu in 0..VCPUS.len() - 2, memory in 0..MEMORIES.len() - 2, disk in 0..DISKS.len() - 2, step in 1..3usize,
        rest in select(&["sessions: 10000", "sessions: 300, cpu_busy: 5%", "sessions: 50000, cpu_busy: 90%, idle: 5m", "sessions: 900, kept: 2d"][..]),
    ) {
        for catalog in [&*BUILT_IN, &*FROZEN] {
            let at = |[vcpu, memory, disk]: [usize; 3]| {
                quotes(catalog, &format!("{rest}, vcpu: {}, memory: {}, disk: {}", VCPUS[vcpu], MEMORIES[memory], DISKS[disk]))
            };
            let smaller = at([vcpu, memory, disk]);
            for size in [[vcpu + step, memory, disk], [vcpu, memory + step, disk], [vcpu, memory, disk + step]] {
                for big in at(size).into_iter().filter(|quote| quote.fits) {
                    let small = smaller.iter().find(|quote| quote.bill.offering == big.bill.offering).unwrap();
                    let is_dearer = big.bill.high.is_some_and(|high| small.bill.high.unwrap_or(small.bill.low) > high);
                    prop_assert!(small.fits && !is_dearer, "{}: {:?} is {}, and {:?} is {}", big.bill.offering, small.bill.sizes, small.bill.range(), big.bill.sizes, big.bill.range());
                }
            }
        }
    }

    #[test]
    fn the_lines_as_shown_add_up_to_the_total_as_shown(
        sessions in prop_oneof![1..30u32, 1..200_000u32], seconds in 1..4000u32,
        more in select(&["", ", egress: 5MB", ", kept: 2d", ", idle: 7m, volume: 3GiB", ", gpu: h100"][..]),
    ) {
        let read = |shown: String| shown.replace(['$', ','], "").parse().map(Usd).unwrap();
        for Quote { bill, .. } in quotes(&BUILT_IN, &format!("sessions: {sessions}, duration: {seconds}s{more}")) {
            let lines = bill.shown_lines();
            let sum = lines.iter().fold(Usd::ZERO, |sum, line| sum + read(line.amount.pretty()));
            prop_assert_eq!(sum, read(bill.total.unwrap_or(bill.low).pretty()), "{}", &bill.offering);
            // Rounding takes up half a cent for each line at most, so it can hide no charge.
            let rounding = lines.iter().find(|line| line.kind == LineKind::Rounding).map(|line| line.amount.0.abs());
            prop_assert!(rounding <= Some(rust_decimal::Decimal::new(5 * lines.len() as i64, 3)));
        }
    }
}
