//! Laws that hold on generated catalogs.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use rust_decimal::Decimal;
use sanderling_advisor::{Answer, CheckStatus, SweepRange, Variable, estimate, recommend, sweep};
use sanderling_catalog::Catalog;

use crate::{FROZEN, TODAY, ask, bill, catalog, check, library, order, query};

fn price(unit: &'static str) -> impl Strategy<Value = String> {
    (1..900u32, proptest::option::weighted(0.2, 1..900u32)).prop_map(move |(first, other)| {
        let rate = |thousandths| format!("$0.{thousandths:03} per {unit}");
        format!("{}{} @s", rate(first), other.map(|other| format!(" or {}", rate(other))).unwrap_or_default())
    })
}

pub fn body() -> impl Strategy<Value = String> {
    let facts = (
        select(&["yes @s", "no @s", "yes or no @s", "unknown", "yes @s only on big"][..]),
        select(&["container", "gvisor", "microvm", "gvisor or vm"][..]),
        select(&["1s", "1m", "1m or 20m"][..]),
        select(&["0s", "5m"][..]),
    );
    let plans = (0..300u32, 0..50u32, 0..500u32, 1..400u32);
    let meters = (
        select(&["vcpu", "active-vcpu", "larger-vcpu"][..]),
        price("vCPU-hour"),
        price("GiB-hour"),
        0..2000u32,
        any::<bool>(),
    );
    let latency = (50..3000u32, select(&["s", "bench"][..]));
    (facts, plans, meters, latency).prop_map(|((fork, isolation, increment, minimum_time), (fee, credit, minimum, slots), (counts, cpu, memory, included, round_up), (ms, source))| {
        format!(
            "  fork: {fork}\n  isolation: {isolation} @s\n  increment: {increment} @s\n  minimum_time: {minimum_time} @s
plans:
  small: {{fee: $0 @s, monthly_credit: ${credit} @s, concurrency: {slots} @s}}
  big: {{fee: ${fee} @s, minimum: ${minimum} @s, concurrency: unlimited @s}}
meters:
  cpu: {{counts: {counts}, price: {cpu}}}
  memory: {{counts: memory, price: {memory}, included: {included} GiB-hours @s, round_up: {round_up}}}
latency: [{{of: start, p50: {ms}ms, p95: {}ms, source: {source}}}]\n",
            ms * 2
        )
    })
}

pub fn market(bodies: &[String]) -> Catalog {
    let ids: Vec<String> = (0..bodies.len()).map(|index| format!("o{index}")).collect();
    catalog(&ids.iter().zip(bodies).map(|(id, body)| (id.as_str(), body.as_str())).collect::<Vec<_>>())
}

/// Everything of a workload but its sessions.
pub fn shape() -> impl Strategy<Value = String> {
    (1..7200u32, 1..9u32, 1..17u32, 0..=100u32, 0..600u32).prop_map(|(seconds, vcpu, gib, busy, idle)| {
        format!("duration: {seconds}s, vcpu: {vcpu}, memory: {gib}GiB, cpu_busy: {busy}%, idle: {idle}s")
    })
}

/// 0 meets, 1 unproven, 2 excluded.
fn standing(answer: &Answer, id: &str) -> usize {
    answer
        .ranked
        .iter()
        .find(|candidate| candidate.offering == id)
        .map_or(2, |candidate| candidate.verdict as usize)
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn lines_sum_to_the_total_and_can_be_redone(body in body(), shape in shape(), sessions in 0..200_000u32, more in select(&["", ", egress: 5MB", ", kept: 2d", ", gpu: h100"][..])) {
        let text = format!("workload: {{sessions: {sessions}, {shape}{more}}}");
        let made_up = market(&[body]);
        for catalog in [&made_up, &*FROZEN] {
            for bill in estimate(library(catalog).on(TODAY), &query(catalog, &text), None).unwrap().bills.into_iter().map(|quote| quote.bill) {
                prop_assert_eq!(bill.lines.iter().map(|line| line.amount.0).sum::<Decimal>(), bill.total.unwrap_or(bill.low).0, "{}", &bill.offering);
                prop_assert!(bill.lines.iter().all(|line| (line.quantity * line.rate.0 - line.amount.0).abs() < Decimal::new(1, 8)));
                prop_assert!(bill.total.is_none_or(|total| bill.low <= total && Some(total) <= bill.high));
                prop_assert_eq!(bill.total.is_none(), !bill.unpriced.is_empty());
            }
        }
    }

    #[test]
    fn more_sessions_never_lower_the_bill(body in body(), shape in shape(), sessions in 0..100_000u32, extra in 1..1000u32, plan in select(&["small", "big"][..])) {
        let catalog = market(&[body]);
        let low = |sessions| bill(&catalog, "o0", &format!("workload: {{sessions: {sessions}, {shape}}}\nrequire: {{plan: {plan}}}")).low;
        prop_assert!(low(sessions) <= low(sessions + extra));
    }

    #[test]
    fn an_unknown_price_never_becomes_zero(body in body(), shape in shape(), sessions in 1..100_000u32) {
        let unknown = body.lines().map(|line| if line.starts_with("  cpu:") { "  cpu: {counts: vcpu, price: unknown}" } else { line });
        let catalog = market(&[unknown.collect::<Vec<_>>().join("\n")]);
        let answer = ask(&catalog, &format!("workload: {{sessions: {sessions}, {shape}}}\nrequire: {{budget: 1e12}}"));
        let bill = &answer.ranked[0].bill;
        prop_assert_eq!((bill.usage, bill.total, bill.high), (None, None, None));
        prop_assert_eq!(check(&answer, "o0", "budget").status, CheckStatus::Unproven);
    }

    #[test]
    fn tightening_a_threshold_never_improves_a_verdict(bodies in prop::collection::vec(body(), 3), shape in shape(), budget in 1..20_000u32, ms in 2..5000u32, tighter in 0..3usize) {
        let catalog = market(&bodies);
        let answer = |budget: u32, ms: u32, isolation: &str| {
            ask(&catalog, &format!("workload: {{{shape}}}\nrequire: {{budget: {budget}, start: {{p95: {ms}ms}}, isolation: {isolation}}}"))
        };
        let loose = answer(budget, ms, "gvisor");
        let tight = [answer(budget / 2, ms, "gvisor"), answer(budget, ms / 2, "gvisor"), answer(budget, ms, "microvm")];
        for offering in &catalog.offerings {
            prop_assert!(standing(&loose, &offering.id) <= standing(&tight[tighter], &offering.id));
        }
    }

    #[test]
    fn adding_an_offering_never_reorders_the_others(bodies in prop::collection::vec(body(), 5), shape in shape(), weights in (0..4u32, 1..4u32)) {
        let text = format!("workload: {{{shape}}}\nrequire: {{isolation: gvisor}}\nprefer: {{features: [fork]}}\nweights: {{cost: {}, start: {}}}", weights.0, weights.1);
        let (fewer, all) = (ask(&market(&bodies[..4]), &text), ask(&market(&bodies), &text));
        prop_assert_eq!(order(&fewer), order(&all).into_iter().filter(|&id| id != "o4").collect::<Vec<_>>());
        prop_assert_eq!(all.ranked.len() + all.excluded.len(), 5);
    }

    #[test]
    fn an_unknown_fact_is_never_met(body in body(), shape in shape()) {
        let unknown: Vec<&str> = body.lines().filter(|line| !line.starts_with("  fork:") && !line.starts_with("  isolation:")).collect();
        let answer = ask(&market(&[unknown.join("\n")]), &format!("workload: {{{shape}}}\nrequire: {{features: [fork], isolation: process}}"));
        prop_assert_eq!(["features.fork", "isolation"].map(|requirement| check(&answer, "o0", requirement).status), [CheckStatus::Unproven; 2]);
    }

    #[test]
    fn recommend_estimate_and_sweep_refuse_the_same_queries(body in body(), vantage in "Bench|bench|[a-z]{1,7}", more in select(&["", "include: [o0]", "incumbent: o0"][..])) {
        let catalog = market(&[body.replace("source: s}", "source: bench}")]);
        let (library, query) = (library(&catalog), query(&catalog, &format!("evidence: {{vantage: '{vantage}'}}\n{more}")));
        let range = SweepRange { variable: Variable::Idle, from: None, to: None, points: Some(2) };
        let refusal = recommend(library.on(TODAY), &query, None).err().map(|problem| problem.to_string());
        prop_assert_eq!(refusal.is_none(), vantage.eq_ignore_ascii_case("bench"));
        prop_assert_eq!(&refusal, &estimate(library.on(TODAY), &query, None).err().map(|problem| problem.to_string()));
        prop_assert_eq!(&refusal, &sweep(library.on(TODAY), &query, &range).err().map(|problem| problem.to_string()));
    }

    #[test]
    fn the_same_inputs_give_the_same_bytes(bodies in prop::collection::vec(body(), 3), shape in shape()) {
        let bytes = || serde_json::to_vec(&ask(&market(&bodies), &format!("workload: {{{shape}}}\nrequire: {{features: [fork]}}\nincumbent: o1"))).unwrap();
        prop_assert_eq!(bytes(), bytes());
    }
}
