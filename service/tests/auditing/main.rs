//! `audit`, its route and its page, through the real program on a made-up catalog.

#[path = "../support/mod.rs"]
mod support;

mod command;
mod labels;
mod page;
mod route;
mod stored;

use support::{Home, Ran, Server, repository, says, upload};

const ASKED: &str = "offering=dear&plan=flex&as_of=2026-12-25";

/// October and November. An hour of `small` costs $0.24 and one of `big` $0.96, so a day costs $3.84.
/// On 10 November three sandboxes are left for a day, which adds $17.28.
fn sessions() -> String {
    let mut csv =
        "sandbox_id,start,duration,vcpu,memory,idle_seconds,peak_memory,template,team,colour\n".to_owned();
    for (month, day) in (1..=31).map(|day| (10, day)).chain((1..=30).map(|day| (11, day))) {
        for (index, hour) in [0, 2, 4, 6, 8, 10, 12, 14, 16, 23].into_iter().enumerate() {
            let rest = if index < 8 { "2,4GiB,900,3.5GiB,small,search" } else { "8,16GiB,0,1GiB,big,evals" };
            csv +=
                &format!("sb-{month}-{day}-{index},2026-{month}-{day:02}T{hour:02}:00:00Z,1h,{rest},red\n");
        }
    }
    for index in 0..3 {
        csv += &format!("left-{index},2026-11-10T00:00:00Z,24h,2,4GiB,85800,3.5GiB,small,search,red\n");
    }
    csv
}

fn catalog() -> String {
    repository().join("service/tests/auditing/catalog").display().to_string()
}

fn home() -> Home {
    let home = Home::new();
    home.write("sessions.csv", sessions());
    home
}

fn run(home: &Home, words: &str) -> Ran {
    let catalog = catalog();
    let fixed = ["audit", "--catalog", &catalog, "--as-of", "2026-12-25"];
    home.run(&Vec::from_iter(fixed.into_iter().chain(words.split_whitespace())))
}

/// What the command prints for Dear Cloud's Flex plan.
#[track_caller]
fn audit(home: &Home, words: &str) -> String {
    let ran = run(home, &format!("--offering dear --plan flex {words}"));
    assert_eq!(ran.code, Some(0), "{words}: {}", ran.err);
    ran.out
}

fn serve(home: &Home) -> Server {
    home.write("sanderling.yaml", "schedules: []");
    home.serve(&["--catalog", &catalog()])
}

/// A FOCUS file that charges November's $132.48 under this description.
fn focus(description: &str) -> String {
    format!(
        "BillingPeriodStart,BillingPeriodEnd,ChargePeriodStart,ChargePeriodEnd,BilledCost,BillingCurrency,ChargeCategory,ChargeDescription\n\
         2026-11-01T00:00:00Z,2026-12-01T00:00:00Z,2026-11-01T00:00:00Z,2026-12-01T00:00:00Z,132.48,USD,Usage,\"{}\"\n",
        description.replace('"', "\"\"")
    )
}
