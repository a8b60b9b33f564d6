//! `--summary`, `--baseline`, `--check` and `recheck --as-of`. Acme costs $1 an hour, and Bolt $2.

use serde_json::{Value, json};

use crate::{
    fixtures::{ACME, FLAGS, edit, home, save, with_flags},
    support::{Home, Ran, says},
};

const PLAN: &str = "start: 2027-01\nmonths: 4\nrequire: {isolation: microvm}\nworkloads:\n  \
                    agent: {workload: {sessions: 100, duration: 1h}, incumbent: bolt}\n";

fn run(home: &Home, words: &str) -> Ran {
    home.run(&with_flags(&Vec::from_iter(words.split_whitespace())))
}

#[track_caller]
fn summary(home: &Home, words: &str) -> Value {
    let ran = run(home, &format!("{words} --format json"));
    serde_json::from_str(&ran.out.replace(ACME, "Acme")).unwrap_or_else(|_| panic!("{ran:?}"))
}

/// Saves a run as `main.json`.
fn keep(home: &Home, words: &str) {
    let ran = run(home, &format!("{words} --format json"));
    assert!(ran.out.starts_with('{'), "{ran:?}");
    home.write("main.json", ran.out);
}

fn planning_home() -> Home {
    let home = home();
    home.write("plan.yaml", PLAN);
    home
}

#[test]
fn a_summary_leads_with_what_the_change_adds() {
    let home = home();
    keep(&home, "recommend query.yaml");
    let markdown = run(&home, "recommend query.yaml --sessions 512 --baseline main.json").out;
    assert!(markdown.starts_with("**This change adds $412.00 a month at Acme"), "{markdown}");
    says(&markdown, &["| $100.00 | meets |", "| $512.00 | meets |", "- workload.sessions: from 100 to 512"]);
    assert!(markdown.lines().count() < 20, "{markdown}");
    for (flags, difference) in [("--sessions 40", "-60.00"), ("", "0.00")] {
        assert_eq!(
            summary(&home, &format!("recommend query.yaml {flags} --baseline main.json"))["difference"],
            difference
        );
    }
    let alone = summary(&home, "recommend query.yaml --summary");
    assert_eq!(
        (&alone["headline"], &alone["difference"]),
        (&summary(&home, "recommend query.yaml")["headline"], &Value::Null)
    );
}

#[test]
fn users_text_stays_text_and_notifies_nobody() {
    let home = home();
    keep(&home, "recommend query.yaml");
    edit(&home, "query.yaml", "CI <!channel>", "\"@team | [x](y) #12\"");
    let markdown = run(&home, "recommend query.yaml --baseline main.json").out;
    says(&markdown, &["Acme \\<script\\>", "to @\u{2060}team \\| \\[x\\](y) \\#12"]);
    assert!(!markdown.contains(" <"), "{markdown}");
}

#[test]
fn a_new_price_is_not_put_down_to_the_change() {
    let home = home();
    keep(&home, "recommend query.yaml");
    edit(&home, "catalog/acme.yaml", "$1.00", "$1.50");
    let both = summary(&home, "recommend query.yaml --sessions 110 --baseline main.json");
    assert_eq!(
        both["headline"],
        "This change adds $15.00 a month at Acme. Apart from that, what has changed in prices, overlays or evidence since the \
         saved run adds $50.00 a month at Acme."
    );
    assert_eq!(both["difference"], "15.00");
    let same = summary(&home, "recommend query.yaml --baseline main.json");
    says(same["headline"].as_str().unwrap(), &["The question is the same.", "adds $50.00 a month"]);
}

#[test]
fn a_saved_trace_cannot_be_priced_again_so_the_cause_is_left_open() {
    let home = home();
    home.write("a.csv", "start,duration\n2026-11-01 10:00,2h\n2026-11-30 10:00,1h\n");
    home.write("b.csv", "start,duration\n2026-11-01 10:00,9h\n2026-11-30 10:00,1h\n");
    let asking = |trace| format!("recommend acme --as-of 2026-12-25 --trace {trace}");
    keep(&home, &asking("a.csv"));
    let headline = || summary(&home, &asking("b.csv --baseline main.json"))["headline"].clone();
    assert_eq!(headline(), "This change adds $7.00 a month at Acme.");
    edit(&home, "catalog/acme.yaml", "$1.00", "$2.00");
    assert_eq!(
        headline(),
        "What has changed since the saved run, prices included, adds $17.00 a month at Acme."
    );
}

#[test]
fn the_bill_is_followed_at_the_incumbent_or_the_choice() {
    let home = home();
    let headline =
        |words: &str| summary(&home, &format!("recommend query.yaml {words}"))["headline"].to_string();
    keep(&home, "recommend query.yaml");
    says(&headline("--incumbent bolt --baseline main.json"), &["leaves the bill as it is"]);
    let moved = summary(&home, "recommend query.yaml --exclude acme --baseline main.json");
    says(moved["markdown"].as_str().unwrap(), &["adds $100.00 a month, going from Acme", "is now ruled out"]);

    keep(&home, "recommend query.yaml --incumbent bolt");
    says(
        &headline("--incumbent bolt --sessions 110 --budget 210 --baseline main.json"),
        &["adds $20.00", "now fails"],
    );
    says(&headline("--incumbent acme --baseline main.json"), &["saves $100.00 a month, going from Bölt"]);
    says(&headline("--incumbent bolt --longest 48h --baseline main.json"), &["unknown effect", "now fails"]);

    let id = save(&home, &["--choose", "bolt", "--out", "decision.json"]);
    for baseline in [&*id, "decision.json"] {
        says(&headline(&format!("--sessions 110 --baseline {baseline}")), &["adds $20.00 a month at Bölt"]);
    }
}

#[test]
fn a_baseline_that_is_no_saved_run_is_refused_with_the_cause() {
    let home = planning_home();
    let whole = run(&home, "recommend query.yaml --format json").out;
    let cases = [
        (String::new(), "it is empty"),
        (run(&home, "recommend query.yaml").out, "it is not JSON"),
        (whole[..whole.len() / 2].to_owned(), "it is not JSON"),
        (run(&home, "recommend query.yaml --brief").out, "it is from --brief"),
        (run(&home, "estimate --format json").out, "it is not a saved run"),
        (run(&home, "forecast plan.yaml --format json").out, "this holds a forecast"),
        (r#"{"ranked": []}"#.to_owned(), "it is not a whole saved run"),
    ];
    for (content, cause) in cases {
        home.write("main.json", content);
        let ran = run(&home, "recommend query.yaml --baseline main.json");
        assert_eq!((ran.code, &*ran.out), (Some(2), ""), "{cause}");
        says(&ran.err, &["--baseline main.json", cause]);
    }
    // As PowerShell redirects it.
    let wide = "\u{feff}".encode_utf16().chain(whole.encode_utf16());
    home.write("main.json", Vec::from_iter(wide.flat_map(u16::to_le_bytes)));
    assert_eq!(summary(&home, "recommend query.yaml --baseline main.json")["difference"], "0.00");
}

#[test]
fn a_check_judges_the_incumbent_and_not_its_rivals() {
    let home = planning_home();
    let check = |flags: &str| run(&home, &format!("recommend query.yaml --check {flags}"));
    assert_eq!(check("--budget 150").code, Some(0));
    assert_eq!(check("--budget 250 --incumbent bolt").code, Some(0));
    assert_eq!(check("--budget 250 --incumbent bolt --include acme").code, Some(0));
    let over = check("--budget 150 --incumbent bolt --summary");
    assert_eq!(
        (over.code, &*over.err),
        (
            Some(3),
            "The incumbent, Bölt | =1+1, does not meet every requirement. Needs a bill of at most $150.00 a month; it is $200.00.\n"
        )
    );
    says(&over.out, &["**The check fails.**", "over budget at $200.00"]);
    let unproven = check("--features fork --incumbent bolt");
    assert!(unproven.code == Some(3) && unproven.err.contains("is not proved"), "{unproven:?}");

    assert_eq!(run(&home, "forecast plan.yaml --check").code, Some(0));
    edit(&home, "plan.yaml", "microvm", "microvm, budget: 150");
    let staying = run(&home, "forecast plan.yaml --check");
    assert_eq!((staying.code, &*staying.err), (Some(3), "Staying with the incumbent fails a requirement.\n"));
    edit(&home, "plan.yaml", ", incumbent: bolt", "");
    assert_eq!(run(&home, "forecast plan.yaml --check").code, Some(0));
}

#[test]
fn a_forecasts_summary_follows_staying_and_keeps_offers_terms_out() {
    let home = planning_home();
    keep(&home, "forecast plan.yaml");
    edit(&home, "plan.yaml", "sessions: 100", "sessions: 306");
    let markdown = run(&home, "forecast plan.yaml --baseline main.json").out;
    says(
        &markdown,
        &["**This change adds $1,648 over 4 months ($412 a month on average) at Bölt", "from 100 to 306"],
    );

    edit(
        &home,
        "plan.yaml",
        "workloads:",
        "offers: {deal: {offering: bolt, discount: 73%, commit: 137, term: 4mo}}\nworkloads:",
    );
    let markdown = run(&home, "forecast plan.yaml --baseline main.json").out;
    says(&markdown, &["offers.deal: added"]);
    assert!(!markdown.contains("73%") && !markdown.contains("$137"), "{markdown}");

    edit(&home, "plan.yaml", "months: 4", "months: 5");
    let longer = summary(&home, "forecast plan.yaml --baseline main.json");
    assert!(longer["difference"].is_null() && longer["headline"].to_string().contains("cannot be compared"));
    for out in ["main.json", "summary.xlsx"] {
        assert_eq!(run(&home, &format!("forecast plan.yaml --baseline main.json --out {out}")).code, Some(2));
    }
}

#[test]
fn a_rechecks_summary_is_against_the_decision_or_an_earlier_recheck() {
    let home = home();
    let recheck = format!("decision recheck {}", save(&home, &[]));
    edit(&home, "catalog/acme.yaml", "$1.00", "$1.25");
    let since_saved = summary(&home, &format!("{recheck} --summary"));
    says(
        since_saved["headline"].as_str().unwrap(),
        &["still holds", "since it was saved adds $25.00 a month."],
    );

    let recheck = format!("{recheck} --as-of 2026-12-25");
    keep(&home, &recheck);
    edit(&home, "catalog/acme.yaml", "$1.25", "$5.37");
    let ran = run(&home, &format!("{recheck} --baseline main.json"));
    assert_eq!(ran.code, Some(3));
    says(&ran.out, &["overtaken. This change adds $412.00 a month.**", "**The check fails.**"]);
}

#[test]
fn a_recheck_can_be_as_of_another_day() {
    let home = home();
    let dated =
        "price:\n      - $1.00 per hour @docs until 2089-12-31\n      - $3.00 per hour @docs from 2090-01-01";
    edit(&home, "catalog/acme.yaml", "price: $1.00 per hour @docs", dated);
    let (id, server) = (save(&home, &[]), home.serve(&FLAGS));
    for (day, total, status) in [("2089-12-31", "100.00", "holds"), ("2090-01-01", "300.00", "overtaken")] {
        let recheck = summary(&home, &format!("decision recheck {id} --as-of {day}"));
        let found = json!([recheck["checked_on"], recheck["cost_now"]["total"], recheck["status"]]);
        assert_eq!((found, &recheck["cost_then"]["total"]), (json!([day, total, status]), &json!("100.00")));
        assert_eq!(
            server.get(&format!("/v1/decisions/{id}/recheck?as_of={day}")).json()["cost_now"],
            recheck["cost_now"]
        );
    }
}

#[test]
fn no_command_writes_over_the_store_or_the_usual_configuration() {
    let home = planning_home();
    let id = save(&home, &[]);
    let export = format!("decision export {id}");
    for command in
        [&*export, "decision save", "report --format md", "forecast plan.yaml --format md", "export"]
    {
        for (file, why) in [("store.db", "is a database"), ("sanderling.yaml", "is also an input")] {
            let ran = run(&home, &format!("{command} --out {file}"));
            assert!(ran.code == Some(2) && ran.err.contains(why), "{command}: {ran:?}");
        }
    }
    assert_eq!(run(&home, &format!("{export} --out -")).out, run(&home, &export).out);
    assert_eq!(run(&home, "decision save --out -").code, Some(2));
    assert!(!home.path("-").exists());
}

#[test]
fn an_offering_that_is_only_over_budget_keeps_its_price() {
    let home = home();
    keep(&home, "recommend query.yaml --incumbent bolt --budget 210");
    let dropped = summary(&home, "recommend query.yaml --sessions 110 --budget 210 --baseline main.json");
    says(
        dropped["markdown"].as_str().unwrap(),
        &["adds $20.00 a month at Bölt", "it is $220.00", "names no incumbent"],
    );

    let recheck = format!("decision recheck {} --summary", save(&home, &["--budget", "120"]));
    edit(&home, "catalog/acme.yaml", "$1.00", "$1.25");
    let broken = summary(&home, &recheck);
    assert!(
        broken["difference"] == "25.00" && broken["headline"].to_string().contains("no longer holds"),
        "{broken}"
    );
}

#[test]
fn the_first_line_and_the_check_are_about_the_same_vendor() {
    let home = home();
    let id = save(&home, &["--incumbent", "bolt", "--choose", "acme"]);
    let headline = |flags: &str| {
        summary(&home, &format!("recommend query.yaml --sessions 110 {flags} --baseline {id}"))["headline"]
            .clone()
    };
    assert_eq!(headline("--incumbent bolt"), "This change adds $20.00 a month at Bölt | =1+1.");
    assert_eq!(headline("--incumbent acme"), "This change adds $10.00 a month at Acme.");
}

#[test]
fn no_amount_is_measured_to_or_from_an_offering_that_is_not_advised() {
    let home = home();
    let lead = |flags: &str| {
        let found = summary(&home, &format!("recommend query.yaml {flags} --baseline main.json"));
        assert_eq!(found["difference"], Value::Null);
        found["headline"].clone()
    };
    keep(&home, "recommend query.yaml");
    for flags in ["--budget 10", "--exclude acme --features fork"] {
        assert_eq!(lead(flags), "No offering is proved to meet every requirement any more.");
    }
    keep(&home, "recommend query.yaml --exclude acme --features fork");
    assert_eq!(
        lead(""),
        "Acme now meets every requirement, for $100.00 a month. In the saved run no offering was proved to."
    );
}

#[test]
fn a_summary_says_when_its_question_or_its_decision_is_another() {
    let home = home();
    keep(&home, "recommend query.yaml");
    says(&summary(&home, "recommend --baseline main.json")["headline"].to_string(), &["so that is assumed"]);

    home.write("catalog/catalog.yaml", "version: 2026-02-01\n");
    keep(&home, &format!("decision recheck {}", save(&home, &["--choose", "bolt"])));
    let other = summary(
        &home,
        &format!("decision recheck {} --as-of 2090-01-01 --baseline main.json", save(&home, &[])),
    );
    says(
        other["markdown"].as_str().unwrap(),
        &["of another decision", "Replacing it saves $100.00", "days old"],
    );
}

#[test]
fn a_new_workload_at_another_vendor_does_not_hide_a_failing_incumbent() {
    let home = planning_home();
    keep(&home, "forecast plan.yaml");
    let new = "  forks: {workload: {sessions: 10, duration: 1h}, include: [acme]}\n";
    home.write("plan.yaml", format!("{PLAN}{new}"));
    assert_eq!(summary(&home, "forecast plan.yaml --baseline main.json")["difference"], "40.00");
    edit(&home, "plan.yaml", "incumbent: bolt", "incumbent: bolt, require: {budget: 150}");
    assert_eq!(run(&home, "forecast plan.yaml --check").code, Some(3));
}

#[test]
fn dropping_the_incumbent_or_its_plan_is_no_saving() {
    let home = planning_home();
    keep(&home, "forecast plan.yaml");
    edit(&home, "plan.yaml", ", incumbent: bolt", "");
    let forecast = summary(&home, "forecast plan.yaml --baseline main.json");

    edit(&home, "catalog/bolt.yaml", "meters:", WITH_PLANS);
    keep(&home, "recommend query.yaml --incumbent bolt --incumbent-plan team");
    let answers = ["", "--incumbent bolt"]
        .map(|flags| summary(&home, &format!("recommend query.yaml {flags} --baseline main.json")));
    for found in answers.into_iter().chain([forecast]) {
        assert!(
            found["difference"].is_null() && found["headline"].to_string().contains("cannot be compared"),
            "{found}"
        );
    }
}

const WITH_PLANS: &str =
    "plans:\n  free: {name: Free, fee: $0 @docs}\n  team: {name: Team, fee: $500 @docs}\n\nmeters:";

#[test]
fn a_recheck_and_a_sweep_say_when_they_are_not_of_the_plan_in_use() {
    let home = home();
    edit(&home, "catalog/bolt.yaml", "meters:", WITH_PLANS);
    let id = save(&home, &["--incumbent", "bolt", "--incumbent-plan", "team", "--choose", "bolt"]);
    edit(&home, "catalog/bolt.yaml", "$500", "$800");
    let recheck = summary(&home, &format!("decision recheck {id} --summary"));
    says(
        &recheck["headline"].to_string(),
        &["(Free). On", "the bill is $1,000.00 a month, where it was $700.00."],
    );
    let sweep = summary(&home, "estimate --sweep sessions --incumbent bolt --incumbent-plan team");
    says(&sweep["conditions"].to_string(), &["not kept on the plan in use"]);
}

#[test]
fn an_edit_that_costs_nothing_does_not_hide_a_new_price() {
    let home = home();
    keep(&home, "recommend query.yaml");
    edit(&home, "catalog/acme.yaml", "$1.00", "$1.50");
    let found = summary(&home, "recommend query.yaml --title Renamed --baseline main.json");
    assert!(
        found["difference"] == "50.00"
            && found["headline"].to_string().starts_with("\"What has changed in prices")
    );
}
