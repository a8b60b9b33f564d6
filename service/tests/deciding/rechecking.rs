use serde_json::{Value, json};

use crate::{
    fixtures::{edit, home, in_store, save, sqlite, starts, with_flags},
    support::Home,
};

#[track_caller]
fn expect(home: &Home, id: &str, status: &str, says: &[&str]) {
    let ran = home.run(&with_flags(&["decision", "recheck", id, "--format", "json"]));
    let result: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(result["status"], status, "{result:#}");
    assert_eq!(ran.code, Some(if status == "holds" { 0 } else { 3 }));
    for words in says {
        assert!(ran.out.contains(words), "{words} is not in {}", ran.out);
    }
}

#[test]
fn a_price_rises_until_the_choice_is_overtaken_and_then_over_budget() {
    let home = home();
    let id = save(&home, &["--budget", "500"]);
    expect(&home, &id, "holds", &["nothing moved"]);
    edit(&home, "catalog/acme.yaml", "$1.00", "$1.50");
    expect(&home, &id, "holds", &["rose 50%: it was $100.00, and is $150.00", "meters.time.price"]);
    edit(&home, "catalog/acme.yaml", "$1.50", "$2.00");
    expect(&home, &id, "holds", &["rose 100%"]);
    edit(&home, "catalog/acme.yaml", "$2.00", "$3.00");
    expect(&home, &id, "overtaken", &["Bölt | =1+1 now costs less and ranks ahead"]);
    home.ok(&with_flags(&["decision", "recheck", &id, "--allow-overtaken"]));
    edit(&home, "catalog/acme.yaml", "$3.00", "$6.00");
    expect(&home, &id, "broken", &["Now fails", "Bölt | =1+1 now ranks first"]);
    assert_eq!(home.run(&with_flags(&["decision", "recheck", &id, "--allow-overtaken"])).code, Some(3));
    home.ok(&with_flags(&["decision", "verify", &id]));
}

#[test]
fn something_cheaper_qualifies() {
    let home = home();
    let (leader, deliberate) = (save(&home, &[]), save(&home, &["--choose", "bolt"]));
    edit(&home, "catalog/crate.yaml", "container", "microvm");
    expect(
        &home,
        &leader,
        "overtaken",
        &["now qualifies, costs less and ranks ahead ($50.00 a month against $100.00)"],
    );
    expect(&home, &deliberate, "holds", &["now qualifies, costs less"]);
}

#[test]
fn a_p95_crosses_its_limit() {
    let home = home();
    let measure = |run, ms| {
        in_store(&sqlite(&home), async |store| store.add_samples(&starts(run, 200, ms)).await.unwrap())
    };
    measure("quick", 400.0);
    let id = save(&home, &["--start", "p95=1s"]);
    measure("slow", 3000.0);
    expect(&home, &id, "broken", &["Now fails", "p95 3,0", "Before: "]);
    home.ok(&with_flags(&["decision", "verify", &id]));
}

#[test]
fn proof_is_lost_and_found() {
    let home = home();
    let (proved, open) =
        (save(&home, &["--features", "fork"]), save(&home, &["--features", "fork", "--choose", "bolt"]));
    expect(&home, &open, "holds", &["nothing moved"]);
    assert_eq!(home.json(&with_flags(&["decision", "show", &open]))["unproven"][0], "features.fork");
    assert!(!home.ok(&with_flags(&["decision", "show", &open])).contains("features.fork"));
    edit(&home, "catalog/acme.yaml", "  fork: yes @docs\n", "");
    edit(&home, "catalog/bolt.yaml", "facts:\n", "facts:\n  fork: yes @docs\n");
    expect(&home, &proved, "broken", &["No longer proved"]);
    expect(&home, &open, "holds", &["Now proved"]);
}

#[test]
fn a_vendor_closes_or_leaves_the_catalog() {
    let home = home();
    let (acme, bolt) = (save(&home, &[]), save(&home, &["--choose", "bolt", "--incumbent", "acme"]));
    edit(&home, "catalog/acme.yaml", "status: live", "status: closed");
    expect(&home, &acme, "broken", &["Now fails", "closed"]);
    std::fs::remove_file(home.path("catalog/acme.yaml")).unwrap();
    expect(&home, &acme, "broken", &["no longer in the catalog"]);
    expect(&home, &bolt, "holds", &[]);
}

#[test]
fn a_question_about_an_earlier_day_is_asked_about_today() {
    let home = home();
    let prices = "[$1.00 per hour @docs until 2026-01-31, $1.20 per hour @docs from 2026-02-01]";
    edit(&home, "catalog/acme.yaml", "$1.00 per hour @docs", prices);
    expect(&home, &save(&home, &["--as-of", "2026-01-15"]), "holds", &["it was $100.00, and is $120.00"]);
}

#[test]
fn a_limit_at_two_percentiles_holds_when_nothing_has_changed() {
    let home = Home::new();
    home.ok(&["decision", "save", "--include", "e2b", "--start", "p50=2s,p99=5s", "--out", "d.json"]);
    let result = home.json(&["decision", "recheck", "d.json"]);
    assert_eq!((&result["status"], &result["changes"]), (&json!("holds"), &json!([])));
}
