//! A forecast's months and shared accounts, on made-up offerings, with every figure worked out by hand.

use indexmap::IndexMap;
use sanderling_advisor::{
    ForecastQuery, Session, Trace, forecast,
    forecasts::{Fit, Forecast, ForecastOption, OptionKind, PlanEventKind},
};
use sanderling_catalog::{Catalog, units::Usd};

use crate::{TODAY, catalog, decimal, hourly, library};

/// $1 an hour, of which 100 are included. The plans hold 20 and 50 at once.
pub const ACME: &str = "plans:
  team: {name: Team, fee: $100 @s, concurrency: 20 @s}
  scale: {name: Scale, fee: $400 @s, concurrency: 50 @s}
regions: {us: us @s, eu: de @s}
meters:\n  time: {counts: time, price: $1 per hour @s, included: 100 hours @s}\n";

pub fn plan(catalog: &Catalog, text: &str) -> Forecast {
    with_traces(catalog, text, &IndexMap::new())
}

fn with_traces(catalog: &Catalog, text: &str, traces: &IndexMap<String, Trace>) -> Forecast {
    forecast(library(catalog).on(TODAY), &ForecastQuery::parse(text, catalog, TODAY).unwrap(), traces)
        .unwrap()
}

pub fn usd(dollars: &str) -> Usd {
    Usd(decimal(dollars))
}

pub fn months(option: &ForecastOption) -> Vec<String> {
    option.months.iter().map(|month| month.amount.0.normalize().to_string()).collect()
}

fn option<'a>(forecast: &'a Forecast, label: &str) -> &'a ForecastOption {
    let labels = Vec::from_iter(forecast.options.iter().map(|option| &option.label));
    forecast.options.iter().find(|option| option.label == label).unwrap_or_else(|| panic!("{labels:?}"))
}

/// So many hours a month, 10 at once.
pub fn hours(count: u32, more: &str) -> String {
    format!("{{workload: {{sessions: {count}, duration: 1h, concurrency: 10}}{more}}}")
}

/// An offering with no plans and no limits.
pub fn plain(dollars: &str) -> String {
    format!("  concurrency: unlimited @s\n  create_rate: unlimited @s\n{}", hourly(dollars))
}

#[test]
fn a_whole_year_worked_out_by_hand() {
    let forecast = plan(
        &catalog(&[("acme", ACME)]),
        "start: 2027-01\nincumbent: acme\nworkloads:
  agent: {workload: {sessions: 1000, duration: 1h, concurrency: 10}, growth: 10%}
  evals: {workload: {sessions: 600, duration: 30m, concurrency: 6}}
offers:\n  annual: {offering: acme, discount: 20%, commit: $24,000, term: 12mo}",
    );
    // The agent's hours are 1,000 × 1.1ⁿ to the nearest session, and its peak is 10 × 1.1ⁿ rounded up.
    let agent = &forecast.workloads[0].months;
    let sessions = [1000, 1100, 1210, 1331, 1464, 1611, 1772, 1949, 2144, 2358, 2594, 2853];
    assert_eq!(Vec::from_iter(agent.iter().map(|month| month.sessions)), sessions);
    assert_eq!(
        Vec::from_iter(agent.iter().map(|month| month.peak)),
        [10, 11, 13, 14, 15, 17, 18, 20, 22, 24, 26, 29]
    );

    // Evals add 300 hours, and 100 are included once. With their 6, Team's 20 hold until April: $100, then $400.
    let list = option(&forecast, "Stay on acme");
    let expected =
        ["1300", "1400", "1510", "1631", "2064", "2211", "2372", "2549", "2744", "2958", "3194", "3453"];
    assert_eq!(months(list), expected);
    assert_eq!(
        (list.total, list.breakdown.usage, list.breakdown.fees),
        (Some(usd("27386")), usd("23786"), usd("3600"))
    );
    let events =
        Vec::from_iter(list.accounts[0].events.iter().map(|event| (event.month.to_string(), &*event.text)));
    let upgrade = "Team runs out, and Scale comes next. Needs 21 sandboxes at once; the most is 20.";
    assert_eq!(events, [("2027-01".into(), "Starts on Team."), ("2027-05".into(), upgrade)]);

    // 80% of the $23,786 of use and all $3,600 of fees are $22,628.80, so December adds the missing $1,371.20.
    let signed = &forecast.options[0];
    let expected = [
        "1060", "1140", "1228", "1324.8", "1731.2", "1848.8", "1977.6", "2119.2", "2275.2", "2446.4",
        "2635.2", "4213.6",
    ];
    assert_eq!(months(signed), expected);
    assert_eq!(
        (signed.kind, signed.offer.as_deref(), signed.total),
        (OptionKind::Stay, Some("annual"), Some(usd("24000")))
    );
    assert_eq!(
        Vec::from_iter(signed.quarters.iter().map(|one| one.amount)),
        ["3428", "4904.8", "6372", "9295.2"].map(usd)
    );
    let offer = &forecast.offers[0];
    assert_eq!((offer.advised, offer.saving, offer.shortfall), (true, Some(usd("3386")), usd("1371.2")));
    assert_eq!(
        forecast.headline,
        "Stay on acme, and sign the offer \"annual\". Budget $24,000 over the 12 months to December 2027. \
         That is $3,386 less than list prices. At slower growth the offer loses $2,983."
    );

    // At 5% the agent runs 15,917 hours and needs Scale from August: $18,317 of use and $2,700 of fees.
    assert_eq!((list.slower.total, offer.saving_slower), (Some(usd("21017")), Some(usd("-2983"))));
    assert_eq!((forecast.holds, forecast.cases[0].best.as_deref()), (false, Some("Stay on acme")));
}

#[test]
fn workloads_share_tiers_credit_and_the_minimum() {
    let total = |body: &str| {
        let text = format!("months: 1\nworkloads: {{a: {}, b: {}}}", hours(600, ""), hours(400, ""));
        plan(&catalog(&[("acme", body)]), &text).options[0].total.unwrap()
    };
    assert_eq!(total(&format!("  monthly_credit: $300 @s\n{}", hourly(1))), usd("700"));
    assert_eq!(total(&format!("  minimum: $800 @s\n{}", hourly(1))), usd("1000"));
    let tiered = "meters:\n  time: {counts: time, price: $1 per hour @s, tiers: [{above: 800 hours, price: $0.5 per hour @s}]}";
    assert_eq!(total(tiered), usd("900"));
}

#[test]
fn one_workloads_add_on_and_gpu_go_on_the_shared_invoice() {
    let body = format!(
        "plans: {{pro: {{fee: $50 @s, concurrency: 99 @s}}}}\nadd_ons: {{baa: {{add_on_fee: $200 @s, hipaa: yes @s}}}}
gpus: {{h100: $3 per GPU-hour @s}}\n{}",
        hourly(1)
    );
    let gpu = "{workload: {sessions: 10, duration: 1h, gpu: H100, concurrency: 1}}";
    let text = format!(
        "months: 1\nworkloads: {{a: {}, b: {}, c: {gpu}}}",
        hours(100, ", require: {compliance: [hipaa]}"),
        hours(20, "")
    );
    let forecast = plan(&catalog(&[("acme", &body)]), &text);
    assert_eq!(forecast.options[0].total, Some(usd("410")));
    let bill = &forecast.options[0].accounts[0].bills[0];
    assert_eq!(bill.lines.iter().map(|line| line.amount.0).sum::<rust_decimal::Decimal>(), decimal("410"));
}

#[test]
fn peaks_add_up_unless_they_fall_at_different_times() {
    let plan_for = |sessions, time: &str| {
        let evals = format!("{{workload: {{sessions: 100, duration: 1h, concurrency: 15}}{time}}}");
        let forecast = plan(
            &catalog(&[("acme", ACME)]),
            &format!("months: 1\nworkloads: {{a: {}, b: {evals}}}", hours(sessions, "")),
        );
        forecast.options[0].accounts[0].events[0].plan.clone().unwrap()
    };
    assert_eq!(plan_for(730, ""), "Scale");
    assert_eq!(plan_for(730, ", peaks_at: night"), "Team");
    // Six of the other's are running on average even then.
    assert_eq!(plan_for(6 * 730, ", peaks_at: night"), "Scale");
}

#[test]
fn a_shared_limit_on_creations_counts_every_workload() {
    let market =
        catalog(&[("acme", &format!("  concurrency: unlimited @s\n  create_rate: 1/min @s\n{}", hourly(1)))]);
    let one = "{workload: {sessions: 30000, duration: 1m}}";
    let fit =
        |workloads: &str| plan(&market, &format!("months: 1\nworkloads: {{{workloads}}}")).options[0].fit;
    assert_eq!((fit(&format!("a: {one}")), fit(&format!("a: {one}, b: {one}"))), (Fit::Meets, Fit::Outgrown));
}

#[test]
fn past_the_last_plan_the_figure_is_a_lower_bound() {
    let forecast = plan(
        &catalog(&[("acme", ACME)]),
        &format!("months: 4\nworkloads: {{a: {}}}", hours(1000, ", growth: 100%")),
    );
    let first = &forecast.options[0];
    assert_eq!(months(first), ["1000", "2000", "4300", "8300"]);
    assert_eq!(
        Vec::from_iter(first.months.iter().map(|month| month.total.is_some())),
        [true, true, true, false]
    );
    assert_eq!((first.total, first.high, first.low, first.fit), (None, None, usd("15600"), Fit::Outgrown));
    assert_eq!(first.accounts[0].events.last().unwrap().kind, PlanEventKind::LowerBound);
    assert!(forecast.headline.contains("at least $15,600"), "{}", forecast.headline);
    assert!(forecast.reasons[0].contains("outgrown in April 2027"), "{:?}", forecast.reasons);
    assert_eq!(first.accounts[0].bills[1].total, None);
}

#[test]
fn an_announced_price_counts_from_its_month() {
    let dated = "meters:\n  time:\n    counts: time\n    price:\n      - $1 per hour @s until 2027-02-28\n      - $2 per hour @s from 2027-03-01\n";
    let forecast =
        plan(&catalog(&[("acme", dated)]), &format!("months: 3\nworkloads: {{a: {}}}", hours(100, "")));
    assert_eq!(months(&forecast.options[0]), ["100", "100", "200"]);
}

#[test]
fn volumes_follow_the_file() {
    let market = catalog(&[("acme", &plain("1"))]);
    let volumes = |more: &str| {
        let forecast = plan(&market, &format!("months: 4\nworkloads: {{a: {}}}", hours(1000, more)));
        Vec::from_iter(forecast.workloads[0].months.iter().map(|month| (month.sessions, month.peak)))
    };
    assert_eq!(volumes(", volumes: [500, 0, 2000, 1001]"), [(500, 5), (0, 0), (2000, 20), (1001, 11)]);
    assert_eq!(
        volumes(", growth: 100%, from: 2027-02, until: 2027-03"),
        [(0, 0), (1000, 10), (2000, 20), (0, 0)]
    );
    assert_eq!(volumes(", growth: -50%"), [(1000, 10), (500, 5), (250, 3), (125, 2)]);
    assert_eq!(volumes(", growth: 100%, peak_growth: 0%"), [(1000, 10), (2000, 10), (4000, 10), (8000, 11)]);
    assert_eq!(
        volumes(", changes: [{from: 2027-03, growth: 50%}]"),
        [(1000, 10), (1000, 10), (1500, 15), (2250, 23)]
    );
    let restated = ", growth: 100%, changes: [{from: 2027-03, workload: {sessions: 300}}]";
    assert_eq!(volumes(restated), [(1000, 10), (2000, 20), (300, 3), (600, 6)]);
    let stopped =
        ", changes: [{from: 2027-02, workload: {sessions: 0}}, {from: 2027-04, workload: {always_on: 30}}]";
    assert_eq!(volumes(stopped), [(1000, 10), (0, 0), (0, 0), (30, 30)]);
    let capped = ", growth: 100%, changes: [{from: 2027-03, workload: {concurrency: 12}}]";
    assert_eq!(volumes(capped), [(1000, 10), (2000, 20), (4000, 12), (8000, 24)]);
}

#[test]
fn a_trace_grows_from_its_last_whole_month() {
    // From the first of October to the fifth of December, 8 sessions of an hour start together each day.
    let session = |index: i64| Session {
        start: 1_790_812_800_000 + index / 8 * 86_400_000,
        millis: 3_600_000,
        ..Session::default()
    };
    let traces = IndexMap::from([("a".to_owned(), Trace::from(Vec::from_iter((0..66 * 8).map(session))))]);
    let text = format!("months: 3\nworkloads: {{a: {{trace: x.csv, growth: 100%}}, b: {}}}", hours(60, ""));
    let forecast = with_traces(&catalog(&[("acme", ACME)]), &text, &traces);
    assert_eq!(forecast.workloads[0].load.month.as_deref(), Some("2026-11"));
    let volumes =
        Vec::from_iter(forecast.workloads[0].months.iter().map(|month| (month.sessions, month.peak)));
    assert_eq!(volumes, [(240, 8), (480, 16), (960, 32)]);
    assert_eq!(months(&forecast.options[0]), ["300", "840", "1320"]);
}

#[test]
fn the_users_own_plan_is_kept_while_it_holds() {
    let text =
        |more: &str| format!("months: 1\nincumbent: acme\n{more}\nworkloads: {{a: {}}}", hours(100, ""));
    let total = |more| plan(&catalog(&[("acme", ACME)]), &text(more)).options[0].total.unwrap();
    assert_eq!((total(""), total("incumbent_plan: scale")), (usd("100"), usd("400")));
}

#[test]
fn a_trace_with_an_empty_month_starts_from_one_with_sessions_and_keeps_its_sizes() {
    let sized =
        |start: &str| Session { micro_vcpus: 2_000_000.into(), ..crate::traces::session(start, 3600) };
    let sessions = ["2026-01-01T00:00:00", "2026-01-20T00:00:00", "2026-03-02T00:00:00"].map(sized);
    let (market, traces) = (
        catalog(&[("acme", &plain("1"))]),
        IndexMap::from([("a".to_owned(), Trace::from(sessions.to_vec()))]),
    );
    assert_eq!(
        with_traces(&market, "months: 1\nworkloads: {a: {trace: x.csv}}", &traces).options[0].total,
        Some(usd("2"))
    );
    let changed = "workloads:\n  a:\n    trace: x.csv\n    changes: [{from: 2027-04, workload: {vcpu: 1}}]";
    let problem = forecast(
        library(&market).on(TODAY),
        &ForecastQuery::parse(changed, &market, TODAY).unwrap(),
        &traces,
    );
    assert!(
        problem
            .unwrap_err()
            .to_string()
            .starts_with("line 4: workloads.a.changes: the trace gives its own `vcpu`")
    );
}

#[test]
fn a_budget_never_picks_a_plan_for_having_no_price() {
    let body = format!("plans:\n  pro: {{fee: $100 @s}}\n  big: {{quote_only: yes @s}}\n{}", hourly(1));
    let forecast = plan(
        &catalog(&[("acme", &body)]),
        &format!("months: 1\nworkloads: {{a: {}}}", hours(1000, ", require: {budget: 1050}")),
    );
    assert_eq!((forecast.options[0].total, forecast.is_advice), (Some(usd("1100")), false));
    let over = "acme is over the budget of a from January 2027. Needs a bill of at most $1,050.00 a month; it is $1,100.00.";
    assert_eq!(forecast.reasons[0], over);
}
