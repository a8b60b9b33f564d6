//! Serious concerns, and the order among unproven offerings.

use sanderling_advisor::{Answer, Brief, ConcernKind, Verdict};
use sanderling_catalog::{Catalog, File, Files};

use crate::{FROZEN, ask, catalog, hourly, offering, order, ranked};

/// `cheap` has the lines given, and costs a half of `sound`.
fn beside_a_sound_one(lines: &str) -> Catalog {
    catalog(&[("cheap", &format!("{lines}\n{}", hourly(1))), ("sound", &hourly(2))])
}

fn kinds(answer: &Answer, id: &str) -> Vec<ConcernKind> {
    ranked(answer, id).concerns.iter().map(|concern| concern.kind).collect()
}

fn run(mode: &str, succeeded: u32) -> String {
    format!(
        "latency: [{{of: start, mode: {mode}, p50: 90ms, samples: 100, succeeded: {succeeded}, source: bench}}]"
    )
}

fn event(date: &str, rest: &str) -> String {
    format!(
        "events: [{{date: {date}, source: s, text: 'Vendor said that keys leaked. It went on.', kind: {rest}}}]"
    )
}

#[test]
fn each_kind_ranks_an_offering_after_a_dearer_one_until_it_is_accepted() {
    use ConcernKind::{Failing, Incident, Legacy, SlowStart};
    let slow = "latency: [{of: start, p50: 3m, samples: 100, succeeded: 100, source: bench}]".to_owned();
    for (lines, kind) in [
        (run("sequential", 80), Failing),
        (run("burst", 10), Failing),
        (event("2027-03-01", "closure"), Legacy),
        (event("2026-10-01", "incident"), Incident),
        (event("2024-01-01", "incident, unresolved: true"), Incident),
        (slow, SlowStart),
    ] {
        let catalog = beside_a_sound_one(&lines);
        let answer = ask(&catalog, "");
        assert_eq!(
            (order(&answer), kinds(&answer, "cheap")),
            (vec!["sound", "cheap"], vec![kind]),
            "{lines}"
        );
        let passed_over = &answer.advice.passed_over[0];
        assert!(passed_over.text.contains("would save $833.34 a month"), "{}", passed_over.text);
        assert!(passed_over.text.contains(&ranked(&answer, "cheap").concerns[0].text));

        let accepted = ask(&catalog, &format!("risk: {{accept: [{kind}]}}"));
        assert_eq!((order(&accepted), kinds(&accepted, "cheap")), (vec!["cheap", "sound"], vec![]));
        assert!(accepted.advice.confirm.iter().any(|text| text.starts_with("Accepted: ")));
        assert_eq!(order(&ask(&catalog, "risk: {accept: [raw-machine]}"))[0], "sound");
    }
}

#[test]
fn what_is_slight_old_or_not_about_security_is_no_concern() {
    for lines in [
        run("sequential", 94),
        run("burst", 80),
        event("2026-09-01", "incident"),
        event("2026-12-01", "outage"),
        event("2027-01-05", "incident"),
    ] {
        assert_eq!(order(&ask(&beside_a_sound_one(&lines), "")), ["cheap", "sound"], "{lines}");
    }
}

#[test]
fn a_raw_machine_is_a_concern_unless_its_class_is_named() {
    let machine = offering("cheap", &hourly(1)).text.replace("class: sandbox", "class: machine");
    let offerings = vec![File::new("cheap.yaml", machine), offering("sound", &hourly(2))];
    let catalog = Catalog::load(&Files { offerings, ..Files::default() }).unwrap();
    assert_eq!(kinds(&ask(&catalog, ""), "cheap"), [ConcernKind::RawMachine]);
    assert_eq!(order(&ask(&catalog, "require: {class: [machine, sandbox]}")), ["cheap", "sound"]);
}

#[test]
fn an_unmeasured_runtime_does_not_hide_the_failures_of_another() {
    let lines =
        format!("runtimes: {{first: {{name: First}}, second: {{name: Second}}}}\n{}", run("burst", 0));
    assert_eq!(kinds(&ask(&beside_a_sound_one(&lines), ""), "cheap"), [ConcernKind::Failing]);
}

#[test]
fn a_concern_counts_only_within_a_verdict_and_a_winner_s_is_in_the_headline() {
    let catalog = beside_a_sound_one(&format!("  fork: yes @s\n{}", event("2026-12-01", "incident")));
    let answer = ask(&catalog, "require: {features: [fork]}");
    assert_eq!(order(&answer), ["cheap", "sound"]);
    assert!(answer.headline.ends_with("but it has had a security incident."), "{}", answer.headline);
    assert!(answer.advice.reasons[1].ends_with("2026-12-01: Vendor said that keys leaked."));
}

#[test]
fn the_default_answer_says_why_the_cheapest_was_passed_over() {
    let answer = ask(&FROZEN, "");
    assert_eq!(order(&answer)[0], "cloudflare-sandbox");
    let passed_over = &answer.advice.passed_over;
    assert_eq!(
        Vec::from_iter(passed_over.iter().map(|rival| &rival.offering)),
        ["fly-machines", "northflank"]
    );
    assert!(passed_over[1].text.contains("0 of 100"), "{}", passed_over[1].text);
    assert_eq!(kinds(&answer, "codesandbox"), [ConcernKind::Legacy]);
}

#[test]
fn promising_evidence_beats_silence() {
    let resumes = |figure: &str, dollars| format!("  keeps_memory: yes @s\n{figure}\n{}", hourly(dollars));
    let catalog = catalog(&[
        ("claimed", &resumes("latency: [{of: resume, claim: under 25ms, source: s}]", 4)),
        ("close", &resumes("latency: [{of: resume, p50: 506ms, source: bench}]", 3)),
        ("silent", &resumes("", 1)),
        ("vague", &resumes("latency: [{of: resume, claim: under 1s, source: s}]", 2)),
    ]);
    assert_eq!(order(&ask(&catalog, "require: {resume: 500ms}")), ["close", "claimed", "vague", "silent"]);
}

#[test]
fn a_bill_without_the_gpu_is_never_the_headline_figure() {
    let answer = ask(&FROZEN, "workload: {gpu: H100}\ninclude: [together-code-sandbox]");
    assert!(
        answer.headline.contains("no known price for the GPU") && !answer.headline.contains('$'),
        "{}",
        answer.headline
    );
}

#[test]
fn a_far_cheaper_unproven_rival_is_named() {
    let catalog = catalog(&[("dear", &format!("  fork: yes @s\n{}", hourly(4))), ("quiet", &hourly(1))]);
    let rival = ask(&catalog, "require: {features: [fork]}").advice.unproven_rival.unwrap();
    assert!(rival.text.starts_with("dear costs 4 times as much as quiet"), "{}", rival.text);
}

#[test]
fn a_limited_answer_claims_nothing_about_the_market() {
    let none = ask(&FROZEN, "workload: {gpu: H100}\ninclude: [e2b, blaxel]");
    assert_eq!(none.headline, "None of the offerings that you named meets every requirement.");
    let some = ask(&FROZEN, "workload: {gpu: H100}\ninclude: [e2b, modal]");
    assert_eq!(some.ranked[0].verdict, Verdict::Meets);
    assert!(some.headline.contains("of the offerings that you named"), "{}", some.headline);
    assert!(some.advice.reasons[0].contains("of those considered"));
}

#[test]
fn the_brief_form_is_under_4_kb_whatever_a_catalog_says() {
    let long = format!(
        "events: [{}]",
        vec![format!("{{date: 2026-12-01, kind: incident, source: s, text: '{}'}}", "é\"".repeat(3000)); 9]
            .join(",")
    );
    let wordy = beside_a_sound_one(&long);
    let questions =
        ["", "preset: coding-agent", "incumbent: northflank", "workload: {gpu: H100}\nrequire: {budget: 1}"];
    for answer in questions
        .map(|text| ask(&FROZEN, text))
        .into_iter()
        .chain([ask(&wordy, ""), ask(&wordy, "include: [cheap]")])
    {
        let brief = Brief::of(&answer);
        assert!(serde_json::to_string_pretty(&brief).unwrap().len() < 4000);
        assert_eq!(
            brief.ranked.first().map(|row| &row.offering),
            answer.ranked.first().map(|first| &first.offering)
        );
    }
}

#[test]
fn a_budget_that_every_priced_gpu_exceeds_is_answered_with_what_it_would_take() {
    assert_eq!(
        ask(&FROZEN, "workload: {gpu: H100}\nrequire: {budget: 500}").headline,
        "Nothing is proved to meet every requirement within $500.00 a month. Without the budget, Daytona is the best fit, \
         for $4,115.60 to $4,115.92 a month. The cheapest is Northflank Sandboxes, for $2,740.00 a month, but its starts \
         have been failing and it has had a security incident."
    );
}

#[test]
fn the_headline_says_what_a_lower_bound_leaves_out() {
    let headline = |text| ask(&FROZEN, text).headline;
    assert!(
        headline("require: {compliance: [hipaa]}\ninclude: [modal]")
            .ends_with("plus a contract whose price is not published.")
    );
    assert!(headline("workload: {snapshots: 9GiB}\ninclude: [e2b]").contains(", not counting snapshots"));
    assert!(!headline("require: {features: [air-gapped]}").contains("Cloudflare"));
}
