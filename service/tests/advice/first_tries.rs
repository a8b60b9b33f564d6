//! What a newcomer types does what it says, or is answered with the right form.

use serde_json::Value;

use crate::{
    acme,
    support::{DAY, Home},
};

/// Four offerings, of which two are one vendor's.
fn home() -> Home {
    let home = Home::new();
    for (id, dollars) in
        [("bolt", "0.05"), ("cove-sandbox", "0.10"), ("dune-vms", "0.20"), ("dune-boxes", "0.40")]
    {
        home.write(&format!("catalog/{id}.yaml"), acme(dollars));
    }
    home
}

fn words(line: &str) -> Vec<&str> {
    ["--catalog", "catalog"].into_iter().chain(line.split(' ')).collect()
}

#[test]
fn a_first_try_gives_what_the_long_form_gives() {
    let home = home();
    for (short, long) in [
        ("estimate bolt cove", "estimate --offering bolt,cove-sandbox"),
        ("estimate bolt --provider cove", "estimate --offering bolt,cove-sandbox"),
        ("recommend dune", "recommend --include dune-boxes,dune-vms"),
        ("recommend coding-agent hipaa", "recommend --preset coding-agent --compliance hipaa"),
        ("recommend --soc2 --compliance gdpr --docker", "recommend --compliance soc2,gdpr --features docker"),
        (
            "recommend --self-hosted --microvm --eu",
            "recommend --deployment self-hosted --isolation microvm --region eu",
        ),
        ("recommend --ram 8GB --cpu=4 --cpu_busy 5%", "recommend --memory 8GiB --vcpu 4 --cpu-busy 5%"),
        ("recommend --gpu --hipaa=no", "recommend --gpu any"),
        ("compare bolt vs cove", "compare bolt cove-sandbox"),
        ("catalog show cove", "catalog show cove-sandbox"),
    ] {
        let answer: Value = serde_json::from_str(&home.ok(&words(&format!("{short} --json")))).unwrap();
        assert_eq!(answer, home.json(&words(long)), "{short}");
    }
}

#[test]
fn a_file_still_wins_over_an_offering_of_its_name() {
    let home = home();
    home.write("bolt", "workload: {sessions: 7}");
    let estimates = home.json(&words("estimate bolt"));
    assert!(estimates["loads"][0]["sessions"] == 7 && estimates["bills"].as_array().unwrap().len() == 4);
}

#[test]
fn what_is_unclear_is_answered_in_one_line_with_the_right_form() {
    let home = home();
    for (line, ending) in [
        ("recommend --python", "write `--language python` or `--sdk python`"),
        ("recommend --hippa", "did you mean `--hipaa`?"),
        ("recommend --zzz", "recommend --help` lists the flags"),
        ("recommend --compliance docker", "write `--features docker`"),
        ("recommend --gpus 2", "write `--gpu H100` or `--gpu any`"),
        ("recommend codingagnet", "did you mean `coding-agent`?"),
        ("estimate blot", "did you mean `bolt`?"),
        ("estimate sessions.csv", "write `--trace sessions.csv`"),
        ("catalog show dune", "could be `dune-boxes` or `dune-vms`; name one"),
        ("price bolt", "did you mean `sanderling estimate`?"),
        ("presets --hipaa", "presets --help` lists the flags"),
    ] {
        let ran = home.run(&words(line));
        assert!(ran.code == Some(2) && ran.err.lines().count() == 1, "{line}: {ran:?}");
        assert!(ran.err.trim_end().ends_with(ending), "{line}: {}", ran.err);
    }
}

#[test]
fn a_comparison_is_a_table_when_asked_and_html_in_a_pipe() {
    let home = home();
    let table = home.ok(&words("compare bolt cove --budget 50 --format table"));
    let row = table.lines().find(|line| line.contains("Verdict")).unwrap();
    assert_eq!(row.split_whitespace().collect::<Vec<_>>(), ["Verdict", "meets", "ruled", "out"]);
    assert!(table.lines().count() < 30 && table.contains("$41.67") && table.contains("$83.33"), "{table}");
    assert!(home.ok(&words("compare bolt cove")).starts_with("<!doctype html>"));
}

#[test]
#[ignore = "needs script, for a terminal"]
fn a_comparison_on_a_terminal_is_a_table() {
    let home = home();
    let line = format!("'{}' --catalog catalog compare bolt cove", env!("CARGO_BIN_EXE_sanderling"));
    let mut script = std::process::Command::new("/usr/bin/script");
    script
        .args(["-qec", &line, "/dev/null"])
        .env_clear()
        .env("HOME", home.path(""))
        .current_dir(home.path(""));
    let shown = String::from_utf8(script.output().unwrap().stdout).unwrap();
    assert!(shown.contains("$41.67") && !shown.contains('<'), "{shown}");
}

#[test]
fn every_command_reads_a_name_or_a_month_alike() {
    let home = Home::new();
    assert_eq!(home.json(&["status", "vercel"])["offerings"][0]["offering"], "vercel-sandbox");
    let saved = home.json(&["decision", "save", "--choose", "vercel", "--as-of", DAY]);
    assert_eq!(saved["chosen"], "vercel-sandbox");

    let build = home.json(&["jobs", "better-auth/build"]);
    let version = build["jobs"][0]["version"].as_str().unwrap();
    for name in ["Better Auth build".to_owned(), format!("better-auth/build@{version}")] {
        assert_eq!(home.json(&["jobs", &name]), build, "{name}");
        home.ok(&["recommend", "--job", &name, "--as-of", DAY]);
    }

    home.write("t.csv", "start,duration\n2026-10-05 10:00,1h\n2026-11-05 10:00,2h\n");
    let audit = |month| ["audit", "e2b", "--trace", "t.csv", "--month", month];
    assert_eq!(home.json(&audit("October 2026"))["month"], "2026-10");
    assert!(home.run(&audit("last")).err.contains("`last` is not a month"));
}
