//! What an offer costs and saves, and whether to sign it.

use sanderling_advisor::forecasts::Fit;

use crate::{
    catalog, decimal,
    forecasts::{ACME, hours, months, plain, plan, usd},
};

#[test]
fn an_offer_stops_paying_where_list_prices_fall_to_the_commitment() {
    let market = catalog(&[("acme", &plain("1"))]);
    let offer = |commit: u32| {
        let offers =
            format!("offers: {{deal: {{offering: acme, discount: 20%, commit: {commit}, term: 2mo}}}}");
        plan(&market, &format!("months: 2\nworkloads: {{a: {}}}\n{offers}", hours(1000, ", growth: 20%")))
            .offers
            .remove(0)
    };
    // List prices are 1,000 + 1,200. They are 1,980 at 90% of that, or with growth of -2%.
    let is_near =
        |found: rust_decimal::Decimal, expected| (found - decimal(expected)).abs() <= decimal("0.002");
    let pays = offer(1980);
    assert!(
        is_near(pays.break_even_volume.unwrap(), "0.9") && is_near(pays.break_even_growth["a"].0, "-0.02"),
        "{pays:?}"
    );
    let loses = offer(2420);
    assert_eq!((loses.advised, loses.saving, loses.shortfall), (false, Some(usd("-220")), usd("660")));
    assert!(
        is_near(loses.break_even_volume.unwrap(), "1.1") && is_near(loses.break_even_growth["a"].0, "0.42"),
        "{loses:?}"
    );
    assert!(loses.text.contains("would pay only above 110% of the planned volume"), "{}", loses.text);
}

#[test]
fn each_term_of_an_offer_changes_what_is_paid() {
    let market = catalog(&[("acme", ACME)]);
    // At list prices each month is $1,000 of use and a fee of $100.
    let paid = |terms: &str| {
        let text = format!(
            "months: 4\nworkloads: {{a: {}}}\noffers: {{deal: {{offering: acme, {terms}}}}}",
            hours(1100, "")
        );
        let forecast = plan(&market, &text);
        months(&forecast.options[forecast.offers[0].option.unwrap()]).join(" ")
    };
    assert_eq!(paid("discount: 20%"), "900 900 900 900");
    assert_eq!(paid("discount: 20%, discount_fees: true"), "880 880 880 880");
    assert_eq!(paid("discount: 20%, from: 2027-02, term: 2mo"), "1100 900 900 1100");
    // $450 of the commitment is left for the second month, which covers half of it.
    assert_eq!(paid("discount: 20%, commit: 1350, term: 4mo, discount_beyond: false"), "900 1000 1100 1100");
    assert_eq!(paid("discount: 20%, commit: 2000, term: 2mo, renews: true"), "900 1100 900 1100");
    assert_eq!(paid("prepaid: 2000, credit: 2500"), "2000 0 800 1100");
    assert_eq!(paid("prepaid: 3000, term: 2mo"), "3000 0 1100 1100");
    // Credit that was given is not spending, so it does not count toward a commitment.
    assert_eq!(paid("credit: 1500, commit: 4000, term: 4mo"), "0 700 1100 2200");
}

#[test]
fn a_discount_does_not_go_below_the_plans_minimum() {
    let market = catalog(&[("acme", &format!("  minimum: $900 @s\n{}", plain("1")))]);
    let text = format!(
        "months: 1\nworkloads: {{a: {}}}\noffers: {{deal: {{offering: acme, discount: 50%}}}}",
        hours(1000, "")
    );
    assert_eq!(plan(&market, &text).options[0].total, Some(usd("900")));
}

#[test]
fn nothing_is_signed_for_work_that_cannot_run() {
    let market = catalog(&[("acme", &format!("  fork: no @s\n{}", plain("1")))]);
    let workloads =
        format!("workloads: {{a: {}}}", hours(1000, ", incumbent: acme, require: {features: [fork]}"));
    let forecast =
        plan(&market, &format!("{workloads}\noffers: {{deal: {{offering: acme, discount: 20%}}}}"));
    assert!(
        forecast
            .headline
            .starts_with("No option meets every requirement. The nearest is this: Stay on acme (")
    );
    assert!(!forecast.is_advice && !forecast.offers[0].advised && forecast.confirm.is_empty());
}

#[test]
fn an_offer_must_save_a_twentieth_of_its_commitment() {
    let offer = |commit: u32| {
        let offers =
            format!("offers: {{deal: {{offering: acme, discount: 20%, commit: {commit}, term: 1mo}}}}");
        plan(
            &catalog(&[("acme", &plain("1"))]),
            &format!("months: 1\nworkloads: {{a: {}}}\n{offers}", hours(1000, "")),
        )
        .offers
        .remove(0)
    };
    assert!(offer(950).advised);
    let thin = offer(960);
    assert!(
        !thin.advised
            && thin.text.contains("It saves $40, and the threshold for a commitment of this size is $48."),
        "{}",
        thin.text
    );
}

#[test]
fn an_offer_is_weighed_with_the_budget_the_commitment_and_include() {
    let market = catalog(&[("acme", &plain("1")), ("zed", &plain("2"))]);
    let first = |top: &str, a: &str, b: &str| {
        let offers = "offers: {deal: {offering: acme, discount: 40%, commit: 100, term: 2mo}}";
        let mut forecast = plan(
            &market,
            &format!("months: 2\n{top}\nworkloads: {{a: {}, b: {}}}\n{offers}", hours(1000, a), hours(10, b)),
        );
        let first = forecast.options.remove(0);
        (first.label, first.fit)
    };
    let signed = ("Use acme, and sign the offer \"deal\"".to_owned(), Fit::Meets);
    assert_eq!(first("", ", require: {budget: 700}", ""), signed);
    assert_eq!(first("include: [zed]", "", ""), signed);
    assert_eq!(first("", ", include: [zed]", ", include: [zed]").0, "Use zed");
    assert_eq!(first("", ", require: {commitment: 1mo}", "").0, "Use acme");
}

#[test]
fn a_budget_counts_all_that_an_offer_saves_or_loses() {
    let fit = |terms: &str| {
        let workloads = format!("workloads: {{a: {}}}", hours(1000, ", require: {budget: 800}"));
        let text =
            format!("months: 4\n{workloads}\noffers: {{deal: {{offering: acme, term: 4mo, {terms}}}}}");
        let forecast = plan(&catalog(&[("acme", &plain("1"))]), &text);
        (forecast.options[forecast.offers[0].option.unwrap()].fit, forecast.is_advice)
    };
    let (meets, fails) = ((Fit::Meets, true), (Fit::Fails, false));
    assert_eq!(fit("discount: 30%, commit: 2000"), meets);
    assert_eq!(fit("prepaid: 2000, credit: 4000"), meets);
    assert_eq!(fit("discount: 30%, commit: 9000"), fails);
    assert_eq!(fit("discount: 30%, commit: 700, discount_beyond: false"), fails);
}
