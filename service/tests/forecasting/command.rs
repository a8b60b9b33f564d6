use std::fs::{self, File};

use serde_json::json;

use crate::{
    DOUBLING, YEAR_AHEAD, catalog, home, json, printed, refusal, run,
    support::{DAY, says},
};

#[test]
fn the_json_gives_each_option_by_month_best_first() {
    let forecast = json(&home(DOUBLING), "plan.yaml");
    let first = &forecast["options"][0];
    let months = first["months"].as_array().unwrap().iter().map(|one| json!([one["month"], one["total"]]));
    assert_eq!(
        json!(Vec::from_iter(months)),
        json!([["2027-01", "240.00"], ["2027-02", "480.00"], ["2027-03", "1060.00"], ["2027-04", "2020.00"]])
    );
    let options = forecast["options"].as_array().unwrap().iter();
    let options = options.map(|one| json!([one["kind"], one["offer"], one["assignment"], one["total"]]));
    assert_eq!(
        json!(Vec::from_iter(options)),
        json!([["stay", null, {"agent": "acme"}, "3800.00"], ["move", null, {"agent": "bolt"}, "7200.00"]])
    );
}

#[test]
fn a_year_on_the_real_catalog_has_a_verdict_on_its_offer() {
    let forecast = home(YEAR_AHEAD).json(&["forecast", "plan.yaml", "--as-of", DAY]);
    assert_eq!(json!([forecast["start"], forecast["end"]]), json!(["2027-01", "2027-12"]));
    assert_eq!(forecast["offers"][0]["id"], "annual");
    let options = forecast["options"].as_array().unwrap();
    assert!(options.iter().all(|option| option["months"].as_array().unwrap().len() == 12));
    assert!(options.iter().any(|option| option["kind"] == "stay"));
    assert!(options.iter().any(|option| option["offer"] == "annual"));
}

#[test]
fn standard_input_is_read_as_the_file_is() {
    let home = home(DOUBLING);
    let mut command = home.command(&["forecast", "-", "--catalog", &catalog(), "--as-of", DAY]);
    let output = command.stdin(File::open(home.path("plan.yaml")).unwrap()).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), printed(&home, "plan.yaml"));
}

#[test]
fn the_flag_overrides_the_files_day_and_so_its_first_month() {
    let forecast = json(&home(&DOUBLING.replace("start: 2027-01", "as_of: 2026-10-05")), "plan.yaml");
    assert_eq!(json!([forecast["as_of"], forecast["start"]]), json!([DAY, "2027-01"]));
}

#[test]
fn an_overlay_changes_the_rates() {
    let home = home(DOUBLING);
    home.write("ours.yaml", "offerings: {acme: {plans: {team: {fee: $40}}}}");
    assert_eq!(json(&home, "plan.yaml --overlay ours.yaml")["options"][0]["total"], "3680.00");
}

#[test]
fn the_extension_of_out_chooses_the_format() {
    let home = home(DOUBLING);
    for (name, start) in [("a.html", "<!"), ("a.md", "# "), ("a.json", "{"), ("a.xlsx", "PK")] {
        assert_eq!(printed(&home, &format!("plan.yaml --out {name}")), "");
        assert!(fs::read(home.path(name)).unwrap().starts_with(start.as_bytes()), "{name}");
    }
    printed(&home, "plan.yaml --out a.txt");
    assert_eq!(fs::read_to_string(home.path("a.txt")).unwrap(), printed(&home, "plan.yaml"));
    says(&refusal(&home, "plan.yaml --out a.pdf"), &["a.pdf does not end in", "print the HTML"]);
    says(&refusal(&home, "plan.yaml --format json --out plan.yaml"), &["plan.yaml is also an input"]);
}

#[test]
fn a_mistake_is_named_by_file_line_and_field() {
    for (right, wrong, message) in [
        ("months: 4", "months: 61", "plan.yaml, line 2: months: a forecast can have at most 60 months"),
        ("4GiB", "4096", "plan.yaml, line 5: workloads.agent.workload.memory: `4096` has no unit"),
        ("growth", "grwoth", "plan.yaml, line 6: workloads.agent.grwoth: unknown key `grwoth`"),
        ("acme", "acmee", "plan.yaml, line 7: workloads.agent.incumbent:"),
        (DOUBLING, "", "workloads: name at least one"),
        (DOUBLING, "[1, 2]", "plan.yaml, line 1: expected keys"),
    ] {
        says(&refusal(&home(&DOUBLING.replace(right, wrong)), "plan.yaml"), &[message]);
    }
    says(&refusal(&home(""), "gone.yaml"), &["gone.yaml: cannot be read"]);
}

#[test]
fn a_plain_query_is_told_the_line_that_makes_it_a_forecast() {
    let query = "workload: {sessions: 1000, duration: 1h, vcpu: 2, memory: 4GiB}\n";
    let message = refusal(&home(query), "plan.yaml");
    says(&message, &["plan.yaml: this is a query"]);
    let line = message.split('`').nth(1).unwrap();
    let forecast = json(&home(&format!("{query}{line}")), "plan.yaml");
    let months = &forecast["options"][0]["months"];
    assert_eq!(json!([months[0]["total"], months[1]["total"]]), json!(["240.00", "264.00"]));
}

#[test]
fn a_command_that_takes_a_query_points_a_forecast_to_its_own() {
    let ran = home(DOUBLING).run(&["recommend", "plan.yaml"]);
    assert_eq!(ran.code, Some(2));
    says(&ran.err, &["plan.yaml: this is a forecast", "`sanderling forecast`"]);
}

#[test]
fn when_nothing_fits_only_check_makes_it_a_failure() {
    let home = home(&DOUBLING.replace("vcpu: 2", "vcpu: 64"));
    assert_eq!(json(&home, "plan.yaml")["is_advice"], false);
    let checked = run(&home, "plan.yaml --check");
    assert_eq!((checked.code, checked.out), (Some(3), printed(&home, "plan.yaml")));
    home.write("plan.yaml", DOUBLING);
    assert_eq!(run(&home, "plan.yaml --check").code, Some(0));
}

#[cfg(unix)]
#[test]
fn a_file_that_holds_offers_is_for_its_owner_alone() {
    use std::{fs::Permissions, os::unix::fs::PermissionsExt};

    let offer = "offers: {annual: {offering: acme, discount: 10%}}";
    for (offers, mode) in [("", 0o644), (offer, 0o600)] {
        let home = home(&format!("{DOUBLING}{offers}"));
        for name in ["a.html", "a.md", "a.xlsx", "a.csv", "a.json", "a.txt"] {
            home.write(name, "");
            std::fs::set_permissions(home.path(name), Permissions::from_mode(0o644)).unwrap();
            printed(&home, &format!("plan.yaml --out {name}"));
            assert_eq!(home.path(name).metadata().unwrap().permissions().mode() & 0o777, mode, "{name}");
        }
    }
}

#[test]
fn a_required_plan_is_said_to_narrow_the_market() {
    let (home, catalog) = (home(""), catalog());
    let answer = home.json(&["recommend", "--catalog", &catalog, "--incumbent", "acme", "--plan", "team"]);
    let reasons = answer["advice"]["reasons"].to_string();
    assert!(
        reasons.starts_with("[\"Only offerings with a plan called") && !reasons.contains("not given"),
        "{reasons}"
    );
}
