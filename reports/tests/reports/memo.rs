//! The memo follows the advice, and the appendix follows the memo.

use sanderling_advisor::{Advice, Answer, Knowledge, recommend};
use sanderling_catalog::{Catalog, File, Files};
use sanderling_reports::{Format, Report};
use serde_json::json;

use crate::{assert_has, catalog_files, knowledge, knowledge_of, query, report, text, view};

/// The usual catalog, with one piece of text replaced wherever it is.
fn knowledge_with(old: &str, new: &str) -> Knowledge<'static> {
    let mut files: Files = catalog_files();
    for file in &mut files.offerings {
        *file = File { text: file.text.replace(old, new), ..file.clone() };
    }
    knowledge_of(Catalog::load(&files).unwrap())
}

fn answer(changes: &str) -> Answer {
    recommend(knowledge(), &query(changes), None).unwrap()
}

/// The Markdown before the appendix, and the appendix.
fn halves(report: &Report) -> (String, String) {
    let markdown = text(report, Format::Markdown);
    let (memo, appendix) = markdown.split_once("## Appendix").unwrap();
    (memo.to_owned(), appendix.to_owned())
}

#[test]
fn what_was_passed_over_comes_with_its_saving_and_its_concern() {
    let knowledge = knowledge_with("p95: 900ms, samples: 100, succeeded: 100", "samples: 100, succeeded: 3");
    let report = Report::new(knowledge, &query(""), None).unwrap();
    let (memo, appendix) = halves(&report);
    assert_has(
        &memo,
        &["Passed over: Tiered Cloud", "would save $28.70", "3 of 100 starts", "Meets; failing"],
    );
    assert_has(&appendix, &["Concern: failing", "| 3 of 100 started |", "which has a serious concern"]);
    assert_has(&text(&report, Format::Csv), &[",failing,3 of 100 started"]);
    let html = text(&report, Format::Html);
    assert!(html.contains("Tiered Cloud: 3 of 100 started") && !html.contains("400 ms</text>"));
}

#[test]
fn when_the_advice_is_to_stay_every_mark_is_on_the_incumbent() {
    // Awkward then costs $202.50, too little above Tiered's $196.30 to move for.
    let knowledge = knowledge_with("$0.30 per vCPU-hour or $0.40 per vCPU-hour", "$0.27 per vCPU-hour");
    let report = Report::new(knowledge, &query("incumbent: awkward"), None).unwrap();
    let (view, (_, appendix)) = (view(&report), halves(&report));
    let (pick, rows) = (&view["cover"]["pick"], &view["sections"][0]["blocks"][0]["table"]["rows"]);
    assert_eq!([&pick["label"], &pick["offering"], &pick["cost"]], ["Stay with", "awkward", "$202.50"]);
    assert_eq!(view["cover"]["runner_up"]["label"], "Best alternative");
    assert_eq!([&rows[0]["is_strong"], &rows[1]["is_strong"]], [false, true]);
    assert_has(&appendix, &["| Sessions a month | =1+1"]);
    assert!(!appendix.contains("How firm the lead is"));
}

#[test]
fn a_move_gives_a_years_saving_as_a_range() {
    let (memo, _) = halves(&report("incumbent: awkward"));
    assert_has(&memo, &["## Move to: Tiered Cloud", "Saves $344 to $1,244 a year", "(in use today)"]);
}

#[test]
fn an_incumbent_outside_the_ranking_can_be_the_advice() {
    let report = report("incumbent: tiered\ninclude: [awkward]");
    let (memo, appendix) = halves(&report);
    assert_has(&memo, &["## Stay with: Tiered Cloud", "Monthly cost: $196.30"]);
    assert_has(&appendix, &["### Tiered Cloud (advised, in use today)"]);
}

#[test]
fn a_lower_bound_says_so_and_a_figure_without_the_gpu_is_not_given() {
    let mut answer = answer("include: [tiered]");
    let bill = &mut answer.ranked[0].bill;
    (bill.high, bill.total, bill.unpriced) = (None, None, vec!["Tokens".to_owned()]);
    let (memo, _) = halves(&Report::of_answer(&answer));
    assert_has(&memo, &["at least $196.30", "At least $2,356 a year", "lower bound", "Tokens."]);

    answer.ranked[0].bill.without_gpu = true;
    let cover = view(&Report::of_answer(&answer))["cover"].take();
    assert_eq!(cover["pick"]["cost"], "GPU not priced");
    assert!(!cover.to_string().contains("196") && !cover.to_string().contains("2,356"), "{cover}");
}

#[test]
fn assumptions_are_in_plain_words_and_do_not_crowd_the_requirements() {
    let query =
        sanderling_advisor::Query::parse("require: {isolation: microvm}", knowledge().catalog()).unwrap();
    let (memo, appendix) = halves(&Report::new(knowledge(), &query, None).unwrap());
    assert_has(&memo, &["so assumed: sessions a month (10,000)", "Prices and facts are from the catalog of"]);
    assert!(!memo.contains("cpu\\_busy") && !memo.contains('`'), "{memo}");
    assert_has(&appendix, &["No limit on record stands in the way of this workload for"]);
    assert!(!appendix.contains("| Creation rate"), "{appendix}");
}

#[test]
fn an_answer_saved_without_advice_still_has_its_reason_and_its_doubts() {
    let saved = Answer { advice: Advice::default(), ..answer("include: [quoted]") };
    let report = Report::of_answer(&saved);
    assert_eq!(view(&report)["cover"]["why"][0]["text"], json!(saved.explanation.why));
    assert_has(
        &halves(&report).0,
        &["**Required**: microVM isolation or stronger; SOC 2", "Get proof of SOC 2"],
    );
}
