use sanderling_advisor::query::presets;

use crate::{
    ACME, between,
    fixtures::{FLAGS, edit, home, idle_home, save},
    page, says,
    support::{Reply, Server},
};

const QUESTION: &str = "sessions=100&duration=1h&isolation=microvm&compliance=soc2";

fn submit(server: &Server, origin: &str, fields: &[(&str, &str)]) -> Reply {
    let body = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
    server.request("POST", "/decisions", &[("Origin", origin)], body.as_bytes())
}

fn location(reply: &Reply) -> &str {
    assert_eq!(reply.status, 303, "{}", reply.text());
    reply.head.lines().find_map(|line| line.strip_prefix("location: ")).unwrap()
}

#[test]
fn an_answer_has_bills_evidence_exclusions_and_reports() {
    let home = home();
    let server = home.serve(&FLAGS);
    assert_eq!(
        location(&server.get("/answer?gpu=&sessions=100&region=+&spot")),
        "/answer?sessions=100&spot="
    );
    let html = page(&server, &format!("/answer?{QUESTION}&title=%22%3E%3Cscript%3E"), 200);
    says(between(&html, "<h1>", "</h1>"), &[ACME, "best fit", "$100.00"]);
    says(
        between(&html, "id=\"ranked-acme\"", "</details>"),
        &["100 × $1.00 per hour", "Outweighed: “no”, from Rival"],
    );
    says(between(&html, "id=\"ranked-bolt\"", "</details>"), &["Unproven", "Ask the vendor"]);
    says(between(&html, "Ruled out, and why", "</details>"), &["Crate&#39;s {{box}}", "container"]);
    says(&html, &["$1,200"]);
    for format in ["html", "xlsx", "csv", "md"] {
        let start = format!("/v1/reports?format={format}");
        let report = server.get(&format!("{start}{}", between(&html, &start, "\"").replace("&amp;", "&")));
        assert_eq!(report.status, 200);
        assert!(format == "xlsx" || report.text().contains("100.00"), "{format}");
    }
    let nothing = page(&server, "/answer?sessions=100&duration=1h&budget=1", 200);
    assert!(nothing.contains("What you could relax") && !nothing.contains("Save the decision"));
}

#[test]
fn every_mistake_is_beside_its_field_with_what_was_typed() {
    let home = home();
    let server = home.serve(&FLAGS);
    let html = page(
        &server,
        "/answer?sessions=%22%3E%3Cscript%3E&vcpu=0&memory=8GiB&start=p95%3Dsoon&compliance=soc3&hue=red",
        400,
    );
    let field = |name: &str| between(&html, &format!("id=\"field-{name}\""), "</span>");
    says(field("sessions"), &["value=\"&quot;&gt;&lt;script&gt;\""]);
    says(field("start"), &["value=\"p95=soon\""]);
    for name in ["sessions", "vcpu", "start", "compliance", "hue"] {
        says(field(name), &["aria-invalid", "class=\"mistake\""]);
    }
    assert!(field("memory").contains("value=\"8GiB\"") && !field("memory").contains("aria-invalid"));
    says(&html, &["value=\"soc3\" checked"]);
}

/// What a browser would send from the form on a page.
fn resubmitted(html: &str) -> String {
    let mut fields = url::form_urlencoded::Serializer::new(String::new());
    let mut name = "";
    for tag in between(html, "<form class=\"question\"", "</form>").split('<') {
        let tag = tag.split('>').next().unwrap();
        if tag.contains(" name=\"") {
            name = between(tag, " name=\"", "\"");
        }
        let is_text = tag.starts_with("input id=");
        if is_text || tag.contains("\" checked") || tag.contains("\" selected") {
            let value = between(tag, " value=\"", "\"");
            fields.extend_pairs((!value.is_empty()).then_some((name, value)));
        }
    }
    fields.finish()
}

#[test]
fn the_form_asks_again_exactly_what_the_url_asked() {
    let home = idle_home();
    let server = home.serve(&[]);
    let others = [
        "burst=1000/30s&start-p95=2s&resume-under=500ms&byoc&spot&previews=false&idle=auto&egress=20MB&budget=3000.5",
        "host-cost=100&host-vcpu=8&host-memory=32GiB&prefer=start=1s&weights.cost=2&compliance=baa&exclude=e2b,modal&as-of=2026-06-01",
    ];
    let questions = presets()
        .into_iter()
        .map(|preset| format!("preset={}", preset.name))
        .chain(others.map(str::to_owned));
    for question in questions {
        let query = |question: &str| {
            let mut query = server.get(&format!("/v1/recommendations?{question}")).json()["query"].take();
            query.as_object_mut().expect(question).retain(|key, _| key != "preset" && key != "title");
            // Ticked boxes are sent in the form's order.
            let fields =
                query.as_object_mut().unwrap().values_mut().filter_map(|section| section.as_object_mut());
            for list in fields.flat_map(|fields| fields.values_mut()).filter_map(|field| field.as_array_mut())
            {
                list.sort_by_key(ToString::to_string);
            }
            query
        };
        assert_eq!(
            query(&resubmitted(&page(&server, &format!("/answer?{question}"), 200))),
            query(&question)
        );
    }
}

#[test]
fn a_decision_is_saved_from_the_form_and_a_refusal_keeps_the_note() {
    let home = home();
    let server = home.serve(&FLAGS);
    let origin = format!("http://{}", server.address);
    let fields = |choice| {
        [("question", QUESTION), ("choose", choice), ("title", "<script>"), ("note", "One\r\n</textarea><u>")]
    };
    assert_eq!(submit(&server, "https://other.example", &fields("acme")).status, 403);
    let refused = submit(&server, &origin, &fields("crate"));
    assert_eq!(refused.status, 400);
    says(
        &refused.text(),
        &["id=\"choice-mistake\">The answer excludes", "One&#10;&lt;/textarea&gt;&lt;u&gt;"],
    );
    says(&page(&server, "/decisions", 200), &["No decision is saved yet"]);

    let saved = submit(&server, &origin, &fields("bolt"));
    let html = page(&server, location(&saved), 200);
    says(
        &html,
        &["The choice of Bölt | =1+1 still holds", "Verified", "ranked 2", "One<br>&lt;/textarea&gt;"],
    );
    let report = server.get(&format!("{}/report?format=md", location(&saved))).text();
    says(&report, &["was chosen on", "$200.00"]);
}

#[test]
fn a_decision_shows_what_moved_beside_the_answer_as_it_was() {
    let home = home();
    let id = save(&home, &[]);
    drop(home.serve(&FLAGS));
    edit(&home, "catalog/acme.yaml", "$1.00", "$3.00");
    let server = home.serve(&FLAGS);
    says(&page(&server, "/decisions", 200), &["Overtaken", "$100.00", "$300.00"]);
    let html = page(&server, &format!("/decisions/{id}"), 200);
    says(&html, &["rose 200%", "100 × $1.00 per hour", "Verified"]);
    let again = format!("/answer?{}", between(&html, "href=\"/answer?", "\"").replace("&amp;", "&"));
    says(between(&page(&server, &again, 200), "<h1>", "</h1>"), &["Bölt", "$200.00"]);
    says(&page(&server, "/changes", 200), &[ACME, "rose 200% from $1.00", "Rival reported an outage"]);
}

#[test]
fn decisions_are_listed_a_page_at_a_time() {
    let home = home();
    let [older, newer] = ["older", "newer"].map(|note| save(&home, &["--note", note]));
    let server = home.serve(&FLAGS);
    let first = page(&server, "/decisions?limit=1", 200);
    assert!(
        first.contains(&format!("/decisions/{newer}")) && !first.contains(&format!("/decisions/{older}"))
    );
    let next = between(&first, "href=\"/decisions?", "\"").replace("&amp;", "&");
    let last = page(&server, &format!("/decisions?{next}"), 200);
    assert!(last.contains(&format!("/decisions/{older}")) && !last.contains("More decisions"));
    page(&server, "/decisions?after=nothing", 400);
}
