//! Stay or move.

use sanderling_advisor::{Action, Answer, Incumbent, Query};

use crate::{FROZEN, ask, catalog, hourly};

/// A thousand hours.
const WORK: &str = "workload: {sessions: 1000, duration: 1h}\nincumbent: ours\n";

fn incumbent(answer: &Answer) -> &Incumbent {
    answer.explanation.incumbent.as_ref().unwrap()
}

fn advice(ours: &str, theirs: &str, more: &str) -> (Option<Action>, String) {
    let answer = ask(&catalog(&[("ours", ours), ("theirs", theirs)]), &format!("{WORK}{more}"));
    assert_eq!(answer.headline, incumbent(&answer).advice);
    (incumbent(&answer).action, answer.headline)
}

fn says(action: Action, headline: &str) -> (Option<Action>, String) {
    (Some(action), headline.to_owned())
}

#[test]
fn the_headline_is_stay_or_move() {
    assert_eq!(
        advice(&hourly(1), &hourly(2), ""),
        says(Action::Stay, "Stay with ours, for $1,000.00 a month.")
    );
    assert_eq!(
        advice(&hourly(2), &hourly(1), ""),
        says(Action::Move, "Move from ours to theirs, for $1,000.00 a month. That saves $1,000.00 a month.")
    );
    assert_eq!(
        advice(&hourly(2), &hourly(1.9), ""),
        says(
            Action::Stay,
            "Stay with ours, for $2,000.00 a month. Moving to theirs saves $100.00 a month, which is not enough to be worth the work."
        )
    );
}

#[test]
fn a_few_dollars_are_no_reason_to_move() {
    assert_eq!(advice(&hourly("0.009"), &hourly("0.001"), "").0, Some(Action::Stay));
}

#[test]
fn a_saving_is_a_range_when_a_bill_is() {
    let (_, headline) = advice(&hourly("3 per hour or $4"), &hourly(1), "");
    assert!(headline.ends_with("That saves $2,000.00 to $3,000.00 a month."), "{headline}");
}

#[test]
fn a_rise_is_never_called_a_saving() {
    let forks = |answer, dollars| format!("  fork: {answer} @s\n{}", hourly(dollars));
    let (action, headline) = advice(&forks("no", 1), &forks("yes", 2), "prefer: {features: [fork]}");
    assert_eq!(action, Some(Action::Move));
    assert!(
        headline.ends_with("It fits your preferences better, and costs $1,000.00 a month more."),
        "{headline}"
    );

    let (action, headline) = advice(&hourly(1), &forks("yes", 2), "require: {features: [fork]}");
    assert_eq!(action, Some(Action::Stay));
    assert!(
        headline.ends_with(
            "if it confirms forking. If it does not, move to theirs, which costs $1,000.00 a month more."
        ),
        "{headline}"
    );
}

#[test]
fn the_plan_in_use_is_the_baseline() {
    let plans = format!(
        "plans:\n  free: {{name: Free, fee: $0 @s}}\n  pro: {{name: Pro Max, fee: $500 @s}}\n{}",
        hourly(1)
    );
    assert_eq!(
        advice(&plans, &hourly(1.2), "incumbent_plan: pro max"),
        says(Action::ChangePlan, "Stay with ours, but change from Pro Max to Free, for $1,000.00 a month.")
    );
    assert!(advice(&plans, &hourly(0.5), "incumbent_plan: pro").1.ends_with(
        "That saves $1,000.00 a month, though changing to Free and staying would save $500.00 a month."
    ));

    let refusal = |text| Query::parse(text, &FROZEN).unwrap_err().to_string();
    assert!(refusal("incumbent: e2b\nincumbent_plan: pto").contains("did you mean `pro`?"));
    assert!(refusal("incumbent_plan: pro").contains("name the incumbent too"));
}

#[test]
fn work_that_the_incumbent_cannot_run_has_no_price_there() {
    let answer = ask(&FROZEN, "workload: {gpu: H100}\nincumbent: e2b");
    let incumbent = incumbent(&answer);
    assert_eq!(
        (incumbent.action, incumbent.bill.lines.len(), incumbent.bill.high),
        (Some(Action::Move), 0, None)
    );
    assert!(
        incumbent
            .moves
            .iter()
            .all(|other| (other.saving, other.saving_low, other.saving_high) == (None, None, None))
    );
    assert!(answer.headline.ends_with("does not offer 1 × H100 GPU."), "{}", answer.headline);
}

#[test]
fn an_incumbent_that_is_not_included_is_still_compared() {
    assert_eq!(advice(&hourly(1), &hourly(2), "include: [theirs]").0, Some(Action::Stay));
    assert_eq!(advice(&hourly(1), &hourly(2), "exclude: [ours]").0, Some(Action::Move));
}

#[test]
fn a_move_loses_only_what_the_query_uses() {
    let with = |answer, dollars| format!("  fork: {answer} @s\n  docker: {answer} @s\n{}", hourly(dollars));
    let catalog = catalog(&[("ours", &with("yes", 9)), ("theirs", &with("no", 1))]);
    let loses = |more: &str| incumbent(&ask(&catalog, &format!("{WORK}{more}"))).moves[0].loses.clone();
    assert_eq!((loses(""), loses("prefer: {features: [fork]}")), (vec![], vec!["forking".to_owned()]));
}

#[test]
fn what_is_offered_only_apart_is_said_to_conflict() {
    let answer = ask(&FROZEN, "workload: {gpu: H100}\nrequire: {isolation: microvm}\nincumbent: modal");
    assert!(
        answer.headline.ends_with("does not offer microVM isolation or stronger together with 1 × H100 GPU."),
        "{}",
        answer.headline
    );
}

#[test]
fn a_budget_does_not_change_what_is_paid_today() {
    let today = |more| incumbent(&ask(&FROZEN, &format!("incumbent: fly-sprites\n{more}"))).bill.total;
    assert_eq!(today("require: {budget: 70}"), today(""));
}

#[test]
fn a_slow_start_is_no_reason_to_move_to_an_unmeasured_one() {
    let starts =
        |time, dollars| format!("latency: [{{of: start, p50: {time}, source: bench}}]\n{}", hourly(dollars));
    assert_eq!(advice(&starts("40m", 1), &hourly(2), "").0, Some(Action::Stay));
    assert_eq!(advice(&starts("40m", 1), &starts("1s", 2), "").0, Some(Action::Move));
}

#[test]
fn a_budget_that_nothing_fits_does_not_hide_a_cheaper_offering() {
    let (action, headline) = advice(&hourly(3), &hourly(1), "require: {budget: 20}");
    assert!(
        action.is_none()
            && headline.ends_with("Without the budget, theirs is the best fit, for $1,000.00 a month."),
        "{headline}"
    );
}
