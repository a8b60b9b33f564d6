//! The text for a terminal.

use serde_json::{Value, json};

use crate::{
    DOUBLING, YEAR_AHEAD, catalog, home, json, printed,
    support::{DAY, Home, says},
};

fn at_100_columns(home: &Home, flags: &[&str]) -> String {
    let mut command = home.command(&[&["forecast", "plan.yaml", "--as-of", DAY], flags].concat());
    let output = command.env("COLUMNS", "100").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    text
}

/// The sentences in a JSON array, or under `key` in each of its items.
fn texts<'a>(array: &'a Value, key: &str) -> Vec<&'a str> {
    array.as_array().unwrap().iter().filter_map(|item| item.as_str().or(item[key].as_str())).collect()
}

#[test]
fn two_workloads_and_an_offer_open_with_the_decision_and_fit_32_lines() {
    let home = home(YEAR_AHEAD);
    let (text, forecast) =
        (at_100_columns(&home, &[]), home.json(&["forecast", "plan.yaml", "--as-of", DAY]));
    assert!(text.lines().count() <= 32, "{text}");
    let headline = forecast["headline"].as_str().unwrap();
    let opening = [vec![headline], texts(&forecast["reasons"], ""), texts(&forecast["offers"], "text")];
    let first_lines = text.split("\n\n").next().unwrap();
    assert_eq!(Vec::from_iter(first_lines.split_whitespace()).join(" "), opening.concat().join(" "));
    says(&text, &[forecast["confidence"].as_str().unwrap(), texts(&forecast["confirm"], "")[0], "2027 Q4"]);
}

#[test]
fn it_gives_the_options_the_quarters_and_the_month_that_a_plan_runs_out() {
    says(
        &printed(&home(DOUBLING), "plan.yaml"),
        &[
            "$3,800 meets",
            "$7,200 $3,400 more meets",
            "2027 Q1 2027 Q2 (1 MONTH) Budget $1,780 $2,020",
            "Mar 2027, Acme:",
        ],
    );
}

/// Acme would cost half of Bolt's $7,200, with $200 of fees and $3,000 to move.
#[test]
fn a_cheaper_option_that_is_not_advised_has_its_reason() {
    let home = home(&DOUBLING.replace("acme", "bolt\n    moving_cost: 3000"));
    let (text, forecast) = (printed(&home, "plan.yaml"), json(&home, "plan.yaml"));
    says(&text, &["$6,800 $400 less meets", forecast["options"][1]["why_not"].as_str().unwrap()]);
}

#[test]
fn over_eight_quarters_the_budget_goes_by_years() {
    let flat = DOUBLING.replace("100%", "0%");
    says(&printed(&home(&flat.replace("months: 4", "months: 24")), "plan.yaml"), &["2028 Q4"]);
    let text = printed(&home(&flat.replace("months: 4", "months: 25")), "plan.yaml");
    says(&text, &["2027 2028 2029 (1 MONTH) Budget $2,880 $2,880 $240"]);
}

/// In May the peak is 320, and Acme's largest plan allows 200.
#[test]
fn a_lower_bound_says_so_wherever_it_stands() {
    let home = home(&DOUBLING.replace("months: 4", "months: 5\ninclude: [acme]"));
    for flags in ["", "--verbose"] {
        let text = printed(&home, &format!("plan.yaml {flags}"));
        says(&text, &["at least $7,740", "$1,780 at least $5,960", "May 2027"]);
        let unwrapped = Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase();
        assert!(!unwrapped.replace("at least $7,740", "").contains("$7,740"), "{text}");
    }
}

/// Each workload has its own offering, and there its own offer, which pays at the plan and loses at slower growth.
#[test]
fn eight_workloads_and_offers_over_60_months_fit_42_lines_and_hide_no_loss() {
    let (home, mut file) = (Home::new(), json!({"start": "2027-01", "months": 60}));
    let bolt = std::fs::read_to_string(catalog() + "/bolt.yaml").unwrap();
    home.write("catalog/catalog.yaml", "version: '2026.1'");
    for number in 1..=8 {
        let offering = format!("bolt-{number}");
        home.write(&format!("catalog/{offering}.yaml"), bolt.replace("Bolt", &format!("Bolt {number}")));
        let workload = json!({"sessions": 1000, "duration": "1h"});
        let others =
            Vec::from_iter((1..=8).filter(|&other| other != number).map(|other| format!("bolt-{other}")));
        file["workloads"][format!("workload-{number}")] =
            json!({"workload": workload, "growth": "3%", "exclude": others});
        file["offers"][format!("offer-{number}")] =
            json!({"offering": offering, "discount": "20%", "commit": 60_000, "term": "5y"});
    }
    home.write("plan.yaml", file.to_string());
    let text = at_100_columns(&home, &["--catalog", "catalog"]);
    assert!(text.lines().count() <= 42, "{text}");
    says(&text, &["Sign the offers", "At slower growth \"offer-8\" loses $", "1 As above", "2031 Budget"]);
}

#[test]
fn verbose_gives_every_month_and_every_sentence() {
    let home = home(&format!(
        "{DOUBLING}offers: {{annual: {{offering: acme, discount: 10%, commit: 9000, term: 4mo}}}}"
    ));
    let (text, forecast) = (printed(&home, "plan.yaml --verbose"), json(&home, "plan.yaml"));
    says(&text, &["Mar 2027 $960 $100 $1,060", "Total $3,600 $200 $3,800", "Apr 2027 8,000 8,000 160"]);
    for sentences in [
        texts(&forecast["options"], "why_not"),
        texts(&forecast["options"][0]["accounts"][0]["events"], "text"),
        texts(&forecast["notes"], ""),
        texts(&forecast["offers"], "terms"),
        texts(&forecast["workloads"][0]["assumptions"], "value"),
    ] {
        assert!(!sentences.is_empty(), "{forecast}");
        says(&text, &sentences);
    }
}

#[test]
fn names_neither_steer_the_terminal_nor_start_a_line() {
    let (name, awkward) = ("<b>\u{202e}agent", "x\u{1b}[2J\n# h\u{202e}");
    let file = json!({
        "title": awkward,
        "months": 2,
        "workloads": {name: {"trace": "a.csv", "peaks_at": awkward, "incumbent": "acme"}},
        "offers": {name: {"offering": "acme", "discount": "5%"}},
    });
    let home = home(&file.to_string());
    home.write("a.csv", format!("start,duration,\"{awkward}\"\n2026-11-03T00:00:00Z,1h,red\n"));
    for flags in ["", "--verbose"] {
        let text = printed(&home, &format!("plan.yaml {flags}"));
        says(&text, &["<b> agent"]);
        assert!(!text.contains(['\u{1b}', '\u{202e}']) && !text.contains("\n# h"), "{text:?}");
    }
}

/// Acme's offer saves $85 at the planned growth, and loses at slower growth.
#[test]
fn a_better_option_with_a_long_label_goes_by_its_number_if_it_is_listed() {
    let work = "workload: {sessions: 1000, duration: 1h, concurrency: 20}";
    for (other_offer, is_listed) in [("", true), (", plain: {offering: bolt, discount: 5%}", false)] {
        let home = home(&format!(
            "start: 2027-01\nmonths: 4\nworkloads:\n  \
             a-workload-with-a-rather-long-name: {{{work}, exclude: [bolt], growth: 30%}}\n  \
             another-workload-with-a-long-name: {{{work}, exclude: [acme]}}\n\
             offers: {{annual: {{offering: acme, discount: 20%, commit: 1400, term: 4mo}}{other_offer}}}"
        ));
        let (text, forecast) = (printed(&home, "plan.yaml"), json(&home, "plan.yaml"));
        let best = forecast["cases"][0]["best"].as_str().unwrap();
        let position = texts(&forecast["options"], "label").iter().position(|&label| label == best);
        assert_eq!(position.is_some(), is_listed, "{text}");
        says(&text, &[&position.map_or(format!("{best} ("), |at| format!("option {} (", at + 1))]);
    }
}
