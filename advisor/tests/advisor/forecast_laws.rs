//! Laws of forecasts, on generated catalogs and on the real one.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use sanderling_advisor::{LineKind, estimate, forecasts::Forecast};
use sanderling_catalog::units::Usd;

use crate::{
    BUILT_IN, TODAY, ask,
    forecasts::plan,
    library,
    properties::{body, market, shape},
    query,
};

fn sum(amounts: impl Iterator<Item = Usd>) -> Usd {
    amounts.fold(Usd::ZERO, |sum, amount| sum + amount)
}

fn workloads() -> impl Strategy<Value = Vec<String>> {
    let one = (1..20_000u32, shape(), 0..30u32);
    prop::collection::vec(
        one.prop_map(|(sessions, shape, growth)| {
            format!("workload: {{sessions: {sessions}, {shape}}}, growth: {growth}%")
        }),
        2..=3,
    )
}

fn named(workloads: &[String], more: impl Fn(usize) -> String) -> String {
    let each =
        workloads.iter().enumerate().map(|(index, one)| format!("  w{index}: {{{one}{}}}\n", more(index)));
    format!("workloads:\n{}", each.collect::<String>())
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Config::default() })]

    #[test]
    fn one_workload_for_one_month_equals_an_estimate(body in body(), shape in shape(), sessions in 0..200_000u32, more in select(&["", ", egress: 5MB", ", kept: 2d", ", gpu: h100"][..])) {
        let workload = format!("workload: {{sessions: {sessions}, {shape}{more}}}");
        for catalog in [&market(&[body]), &*BUILT_IN] {
            let quotes = estimate(library(catalog).on(TODAY), &query(catalog, &workload), None).unwrap().bills;
            for quote in quotes.iter().filter(|quote| quote.fits).skip(sessions as usize % 16 * usize::from(quotes.len() > 1)).step_by(16) {
                let bill = &quote.bill;
                let forecast = plan(catalog, &format!("start: 2026-12\nmonths: 1\ninclude: [{}]\nworkloads: {{a: {{{workload}}}}}", bill.offering));
                let first = &forecast.options[0];
                prop_assert_eq!((first.total, first.low, first.high), (bill.total, bill.low, bill.high), "{}", &bill.offering);
            }
        }
    }

    #[test]
    fn one_workload_goes_where_a_recommendation_sends_it(bodies in prop::collection::vec(body(), 3), shape in shape(), sessions in 1..50_000u32, more in select(&["", "incumbent: o1", "require: {isolation: gvisor}", "weights: {cost: 1, start: 2}", "weights: {start: 1}"][..])) {
        let (catalog, workload) = (market(&bodies), format!("workload: {{sessions: {sessions}, {shape}}}"));
        let forecast = plan(&catalog, &format!("months: 1\n{more}\nworkloads: {{a: {{{workload}}}}}"));
        let advised = ask(&catalog, &format!("{more}\n{workload}")).advice.offering;
        prop_assert_eq!(forecast.options.first().map(|first| first.assignment["a"].clone()), advised);
    }

    #[test]
    fn months_add_up_and_a_shortfall_is_always_paid(bodies in prop::collection::vec(body(), 3), workloads in workloads(), commit in 1..200_000u32, more in select(&["", ", discount_beyond: false", ", credit: 900", ", prepaid: 70, credit: 90", ", discount_fees: true"][..])) {
        let offers = format!("offers: {{deal: {{offering: o1, discount: 15%, commit: {commit}, term: 4mo{more}}}}}");
        let text = format!("months: 5\nincumbent: o0\nvendor_cost: 7\n{}{offers}", named(&workloads, |_| ", moving_cost: 33".into()));
        let forecast = plan(&market(&bodies), &text);
        prop_assert_eq!(&serde_json::from_str::<Forecast>(&serde_json::to_string(&forecast).unwrap()).unwrap(), &forecast);
        prop_assert!(forecast.options.iter().any(|option| option.offer.is_some()));
        for option in &forecast.options {
            let parts = option.breakdown;
            prop_assert_eq!(Some(sum(option.months.iter().map(|month| month.total.unwrap()))), option.total);
            prop_assert_eq!(sum(option.quarters.iter().map(|quarter| quarter.amount)), option.amount);
            prop_assert_eq!(parts.usage + parts.fees + parts.offers + parts.own_costs + parts.moving, option.amount);
            prop_assert!(option.low <= option.amount && Some(option.amount) <= option.high);
            for account in option.accounts.iter().filter(|account| account.offer.is_some()) {
                prop_assert!(sum(account.months[..4].iter().map(|month| month.paid)) >= Usd(commit.into()));
                prop_assert!(option.low.min(option.slower.amount) >= Usd(commit.into()));
            }
        }
    }

    #[test]
    fn sharing_an_account_never_charges_a_fee_twice(body in body(), workloads in workloads()) {
        let (catalog, text) = (market(&[body]), "months: 1\nrequire: {plan: big}\n");
        let bill = |workloads: &[String]| plan(&catalog, &format!("{text}{}", named(workloads, |_| String::new()))).options[0].accounts[0].bills[0].clone();
        let (shared, alone) = (bill(&workloads), Vec::from_iter(workloads.chunks(1).map(bill)));
        let of = |bill: &sanderling_advisor::Bill, kind| Vec::from_iter(bill.lines.iter().filter(|line| line.kind == kind).map(|line| line.amount));
        prop_assert_eq!(of(&shared, LineKind::Fee), of(&alone[0], LineKind::Fee));
        prop_assert!(of(&shared, LineKind::Minimum).len() <= 1 && of(&shared, LineKind::Allowance).len() <= 1);
        let apart = sum(alone.iter().map(|bill| bill.usage.unwrap()));
        prop_assert!((shared.usage.unwrap() - apart).0.abs() < crate::decimal("0.0001"));
    }

    #[test]
    fn no_assignment_that_is_forced_costs_less_than_the_best(bodies in prop::collection::vec(body(), 2..=3), workloads in workloads()) {
        let (catalog, count) = (market(&bodies), bodies.len());
        let best = |pin: &dyn Fn(usize) -> String| {
            let first = plan(&catalog, &format!("months: 2\nvendor_cost: 5\n{}", named(&workloads, pin))).options.remove(0);
            (first.fit, first.concerns.len(), first.high)
        };
        let forced = Vec::from_iter((0..count.pow(workloads.len() as u32)).map(|code| best(&|one| format!(", include: [o{}]", code / count.pow(one as u32) % count))));
        let free = best(&|_| String::new());
        prop_assert!(forced.contains(&free));
        let is_clean = |one: &&(_, usize, _)| one.0 == sanderling_advisor::forecasts::Fit::Meets && one.1 == 0;
        prop_assert!(forced.iter().filter(is_clean).all(|one| free <= *one));
    }
}
