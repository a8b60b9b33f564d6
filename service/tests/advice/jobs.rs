//! Cost a run against time a run, on a terminal.

use crate::{
    support::{Home, says},
    timed::{FLAGS, home},
};

const WORK: &str = "--sessions 10000 --duration 1h --vcpu 4 --memory 8GiB --cpu-busy 80%";

fn shown(home: &Home, command: &str, columns: u16) -> String {
    let args = Vec::from_iter(command.split(' ').chain(WORK.split(' ')).chain(FLAGS));
    let output = home.command(&args).env("COLUMNS", columns.to_string()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_ranking_has_each_run_and_fits_the_screen() {
    let home = home();
    let wide = shown(&home, "recommend --job app", 120);
    says(&wide, &["TIME A RUN COST A RUN START", "50 s $0.005 ", "150 s $0.0125 ", "not measured"]);
    let narrow = shown(&home, "recommend --job app", 80);
    says(&narrow, &["A RUN", "50 s", "$0.005 ", "not measured"]);
    assert!(
        narrow.lines().count() <= 30 && narrow.lines().all(|line| line.chars().count() <= 80),
        "{narrow}"
    );
    assert!(!shown(&home, "recommend", 120).contains("A RUN"));
}

#[test]
fn verbose_has_the_intervals_and_names_what_is_not_measured() {
    let home = home();
    for command in ["recommend", "estimate"] {
        says(
            &shown(&home, &format!("{command} --job app/unit-tests --verbose"), 80),
            &[
                "Priced by work done",
                "fast <u> * 50 s 48 to 53 s $0.005 12",
                "slow <u> 150 s 148 to 153 s $0.0125 12",
                "One run of app/unit-tests (version abc123) at 4 vCPU, 8 GiB, timed by Bench.",
                "Not measured, so a range is assumed: untimed-with-a-long-name <u>.",
            ],
        );
    }
}

#[test]
fn an_estimate_and_a_comparison_have_each_run() {
    let home = home();
    says(
        &shown(&home, "estimate --job app", 120),
        &["TIME A RUN COST A RUN", "100 s $0.01 ", "not measured"],
    );
    says(
        &shown(&home, "compare fast slow --job app --format table", 120),
        &["A run 50 s, $0.005 150 s, $0.0125 Concerns"],
    );
}

#[test]
fn with_no_job_the_rival_at_published_speeds_is_named() {
    let home = home();
    for command in ["recommend", "compare --format table"] {
        says(&shown(&home, command, 120), &["These bills assume equal speeds", "fast <u> would lead"]);
    }
}
