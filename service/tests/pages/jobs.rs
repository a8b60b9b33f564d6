//! A job on the Ask form, and in its answer.

use crate::{
    between, page, says,
    timed::{FLAGS, home},
};

const QUESTION: &str = "/answer?sessions=10000&duration=1h&vcpu=4&memory=8GiB&cpu-busy=80%25";

#[test]
fn the_form_lists_the_jobs_and_keeps_what_was_asked() {
    let home = home();
    let server = home.serve(&FLAGS);
    let form = page(&server, "/", 200);
    says(
        between(&form, "Work that is like yours", "<details"),
        &["value=\"app\">app: the whole job<", "value=\"app/unit-tests\">app: unit tests<"],
    );
    says(between(&form, "More about the workload", "</details>"), &["\"job-share\"", "\"job-reference\""]);
    assert_eq!(form.matches("name=\"job\"").count(), 1);

    let asked = page(&server, &format!("{QUESTION}&job=app/unit-tests"), 200);
    says(&asked, &["value=\"app/unit-tests\" selected"]);
    let mistaken = page(&server, "/answer?job=%3Cu%3E", 400);
    says(between(&mistaken, "id=\"field-job\"", "</span>"), &["aria-invalid", "\"&lt;u&gt;\" selected"]);
}

#[test]
fn the_rival_at_published_speeds_links_to_an_answer_with_its_job() {
    let home = home();
    let server = home.serve(&FLAGS);
    let html = page(&server, QUESTION, 200);
    assert!(!html.contains("Cost a run"));
    let card = between(&html, "card verdict", "</section>");
    says(card, &["<h1>slow", "would lead", "Ask again with this job"]);
    let again = between(card, "href=\"/answer?", "\"").replace("&amp;", "&");

    let html = page(&server, &format!("/answer?{again}"), 200);
    says(&html, &["<h1>fast", "as its speed is not measured"]);
    says(between(&html, "id=\"ranked-fast\"", "</summary>"), &["50 s, $0.005"]);
    says(between(&html, "id=\"ranked-untimed", "</summary>"), &["not measured"]);
    says(
        between(&html, "<h2 id=\"job\">", "</section>"),
        &["class=\"whisker\"", "48 to 53 s", "$0.0125", "href=\"https://bench.example/\"", "48 to 200 s"],
    );
}
