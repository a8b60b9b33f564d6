//! Whether a forecast stays, moves or splits, and what its first lines say of that.

use sanderling_advisor::forecasts::{Fit, OptionKind};

use crate::{
    catalog,
    forecasts::{ACME, hours, months, plain, plan, usd},
    hourly,
};

#[test]
fn a_move_must_save_its_cost_and_a_tenth() {
    let ask = |rival: &str, moving: u32| {
        let market = catalog(&[("acme", &plain("1")), ("zed", &plain(rival))]);
        plan(
            &market,
            &format!(
                "workloads: {{a: {}}}",
                hours(1000, &format!(", incumbent: acme, moving_cost: {moving}"))
            ),
        )
    };
    let moved = ask("0.5", 2200);
    let first = &moved.options[0];
    assert_eq!(
        (first.kind, first.total, first.saving),
        (OptionKind::Move, Some(usd("8200")), Some(usd("3800")))
    );
    assert_eq!(
        (first.months[0].amount, first.payback.unwrap().to_string()),
        (usd("2700"), "2027-05".to_owned())
    );

    let stayed = ask("0.5", 5000);
    assert_eq!(stayed.options[0].kind, OptionKind::Stay);
    assert_eq!(
        stayed.options[1].why_not.as_deref(),
        Some("It saves $1,000, and the threshold for a move is $1,200.")
    );
    assert_eq!(ask("0.95", 0).options[0].kind, OptionKind::Stay);
}

#[test]
fn a_later_requirement_rules_out_what_cannot_meet_it() {
    let us_only = format!("  concurrency: unlimited @s\nregions: {{us: us @s}}\n{}", hourly("0.1"));
    let market = catalog(&[("acme", ACME), ("zed", &us_only)]);
    let text = |more: &str| format!("workloads: {{a: {}}}", hours(1000, &format!(", incumbent: zed{more}")));
    assert_eq!(plan(&market, &text("")).options[0].kind, OptionKind::Stay);
    let forecast = plan(&market, &text(", changes: [{from: 2027-04, require: {region: eu}}]"));
    assert_eq!((&*forecast.options[0].label, forecast.options[1].fit), ("Move to acme", Fit::Fails));
    assert!(
        forecast.reasons[0].starts_with("Why not stay: zed cannot run a from April 2027."),
        "{:?}",
        forecast.reasons
    );
    assert_eq!(forecast.workloads[0].requirements, ["a region in the EU, from April 2027"]);

    let nothing = plan(
        &catalog(&[("zed", &us_only)]),
        "workloads: {a: {changes: [{from: 2027-04, require: {region: eu}}]}}",
    );
    assert!(!nothing.is_advice && nothing.options.is_empty() && nothing.reasons[0].contains("April 2027"));
}

#[test]
fn another_vendor_must_be_worth_having() {
    let market = catalog(&[
        ("acme", &format!("  fork: yes @s\n{}", plain("1"))),
        ("zed", &format!("  fork: no @s\n{}", plain("0.5"))),
    ]);
    let best = |other, more: &str| {
        let workloads =
            format!("a: {}, b: {}", hours(1000, ", require: {features: [fork]}"), hours(other, ""));
        let first =
            plan(&market, &format!("months: 1\n{more}\nworkloads: {{{workloads}}}")).options.remove(0);
        (first.kind, first.total.unwrap())
    };
    assert_eq!(best(1000, ""), (OptionKind::Split, usd("1500")));
    assert_eq!(best(100, ""), (OptionKind::Move, usd("1100")));
    assert_eq!(best(100, "vendor_cost: 20"), (OptionKind::Split, usd("1070")));
    assert_eq!(best(1000, "vendor_cost: 600"), (OptionKind::Move, usd("2000")));
}

#[test]
fn a_neighbours_doubt_is_no_reason_for_another_vendor() {
    // Neither publishes a limit on sandboxes at once, which leaves only the large workload unproven.
    let market = catalog(&[("acme", &hourly(1)), ("zed", &hourly(2))]);
    let large = "{workload: {sessions: 1000, duration: 1h, concurrency: 300}}";
    let forecast = plan(&market, &format!("workloads: {{a: {large}, b: {}}}", hours(10, "")));
    assert_eq!((&*forecast.options[0].label, forecast.options[0].fit), ("Use acme", Fit::Unproven));
}

#[test]
fn a_lower_bound_is_never_worth_moving_to() {
    let quoted = |dollars| format!("  quote_only: yes @s\n{}", plain(dollars));
    let market = catalog(&[("acme", &quoted("1")), ("zed", &quoted("0.1"))]);
    let forecast = plan(&market, &format!("workloads: {{a: {}}}", hours(1000, ", incumbent: acme")));
    assert_eq!(forecast.options[0].label, "Stay on acme");
    assert_eq!(forecast.options[1].why_not.as_deref(), Some("Its full price is not published."));
}

#[test]
fn concerns_and_proof_count_as_in_a_recommendation() {
    let incident = "events: [{date: 2026-12-01, kind: incident, text: Keys leaked., source: s}]\n";
    let cheap = format!("{}{incident}", plain("0.1"));
    let market = catalog(&[("acme", &plain("1")), ("zed", &cheap)]);
    let first = |more: &str| plan(&market, &format!("{more}\nworkloads: {{a: {}}}", hours(1000, "")));
    let wary = first("");
    assert_eq!(wary.options[0].label, "Use acme");
    assert!(
        wary.reasons[0].starts_with("Passed over: Use zed") && wary.reasons[0].contains("Keys leaked"),
        "{:?}",
        wary.reasons
    );
    assert_eq!(first("risk: {accept: [incident]}").options[0].label, "Use zed");
    assert_eq!(first("incumbent: zed").options[0].label, "Move to acme");

    // A doubt about the incumbent is something to confirm, and no reason to pay more elsewhere.
    let market = catalog(&[("acme", &format!("  fork: yes @s\n{}", plain("1"))), ("zed", &plain("0.9"))]);
    let unproven = plan(
        &market,
        &format!("incumbent: zed\nworkloads: {{a: {}}}", hours(1000, ", require: {features: [fork]}")),
    );
    assert!(unproven.headline.starts_with("Stay on zed, if zed confirms forking."), "{}", unproven.headline);
    assert_eq!(unproven.confirm[0], "zed: forking. This matters from January 2027.");
}

#[test]
fn the_catalogs_ranges_can_overturn_the_advice() {
    let market = catalog(&[("acme", &plain("1")), ("zed", &plain("0.5 per hour or $2"))]);
    let forecast = plan(&market, &format!("months: 1\nworkloads: {{a: {}}}", hours(1000, "")));
    let other = &forecast.options[1];
    assert_eq!(
        (&*forecast.options[0].label, other.low, other.high),
        ("Use acme", usd("500"), Some(usd("2000")))
    );
    assert_eq!((forecast.holds, forecast.cases[2].best.as_deref()), (false, Some("Use zed")));
}

#[test]
fn a_plan_that_is_said_to_lack_something_is_not_the_budget() {
    let body = format!(
        "plans:\n  pro: {{name: Pro, fee: $10 @s, hipaa: no @rival}}\n  big: {{name: Big, quote_only: yes @s, hipaa: yes @rival}}\n{}",
        hourly(1)
    );
    let proved = format!("  hipaa: yes @s\n{}", plain("2"));
    let text =
        format!("workloads: {{a: {}}}", hours(1000, ", incumbent: acme, require: {compliance: [hipaa]}"));
    let forecast = plan(&catalog(&[("acme", &body), ("zed", &proved)]), &text);
    assert_eq!(
        (forecast.options[0].accounts[0].events[0].plan.as_deref(), forecast.options[0].total),
        (Some("Big"), None)
    );
    assert_eq!(forecast.reasons[1], "The best option with everything proved: Move to zed ($24,000).");
}

#[test]
fn nothing_moves_into_an_account_that_is_a_lower_bound() {
    let body = format!(
        "plans:\n  pro: {{fee: $0 @s, concurrency: 20 @s}}\n  big: {{quote_only: yes @s, concurrency: unlimited @s}}\n{}",
        hourly(1)
    );
    let large = "{workload: {sessions: 1000, duration: 1h, concurrency: 300}, incumbent: acme}";
    let text = format!("workloads: {{a: {large}, b: {}}}", hours(1000, ", incumbent: zed"));
    assert_eq!(
        plan(&catalog(&[("acme", &body), ("zed", &plain("3"))]), &text).options[0].kind,
        OptionKind::Stay
    );
}

#[test]
fn the_first_lines_own_up_to_guesses_and_to_what_was_left_out() {
    let text = "start: 2026-10\nworkloads: {a: {prefer: {features: [fork]}, changes: [{from: 2029-01, require: {region: eu}}]}}";
    let expected = [
        "Assumed for a: 10,000 sessions a month and sessions of 5 min.",
        "acme does not have, or has not proved, what a prefers: forking.",
        "The change to a in January 2029 is after its last month, so it is not counted.",
        "The forecast began in October 2026, and uses the prices known on 2026-12-25.",
    ];
    assert_eq!(plan(&catalog(&[("acme", &plain("1"))]), text).reasons, expected);
}

#[test]
fn a_late_move_is_paid_for_and_pays_back_no_sooner_than_it_is_made() {
    let market = catalog(&[("acme", &plain("1")), ("zed", &plain("0.1"))]);
    for late in [", from: 2027-03", ", volumes: [0, 0, 1000, 1000]"] {
        let text = format!(
            "months: 4\nworkloads: {{a: {}}}",
            hours(1000, &format!(", incumbent: acme, moving_cost: 500{late}"))
        );
        let first = plan(&market, &text).options.remove(0);
        assert_eq!(
            (months(&first).join(" "), first.payback.unwrap().to_string()),
            ("0 0 600 100".into(), "2027-03".into())
        );
    }
}
