//! The Forecast page. Acme charges $1 an hour and Bolt $2, and neither has a fee.

use base64::{Engine, prelude::BASE64_STANDARD};
use sanderling_store::usage::{Record, Source};
use serde_json::{Value, json};

use crate::{
    ACME, between, checked,
    fixtures::{FLAGS, edit, home, idle_home, in_store, sqlite, with_flags},
    page, reload, says,
    support::{Home, Reply, Server},
};

/// 100, 200 and 400 hours of one workload, and 50 a month of the other: $850, or $765 with the offer.
const PLAN: [(&str, &str); 16] = [
    ("start", "2027-01"),
    ("months", "3"),
    ("workload-1-name", "agent <u>"),
    ("workload-1-sessions", "100"),
    ("workload-1-duration", "1h"),
    ("workload-1-growth", "100%"),
    ("workload-1-incumbent", "acme"),
    ("workload-2-name", "evals"),
    ("workload-2-sessions", "50"),
    ("workload-2-duration", "1h"),
    ("workload-2-incumbent", "acme"),
    ("other", "require: {isolation: microvm}"),
    ("offer-1-offering", "acme"),
    ("offer-1-discount", "10%"),
    ("offer-1-commit", "$500"),
    ("offer-1-term", "3"),
];

type Fields<'a> = [(&'a str, &'a str)];

fn encoded(fields: &Fields<'_>) -> String {
    url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
}

/// Of two values for a field, the later counts.
fn post(server: &Server, fields: &Fields<'_>, changes: &Fields<'_>) -> Reply {
    let kept = fields.iter().filter(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    server.post("/forecast", encoded(&Vec::from_iter(kept.chain(changes).copied())))
}

#[track_caller]
fn send(server: &Server, fields: &Fields<'_>, changes: &Fields<'_>, status: u16) -> String {
    checked(server, "/forecast", &post(server, fields, changes), status)
}

fn unescaped(html: &str) -> String {
    let entities =
        [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&#10;", "\r\n"), ("&amp;", "&")];
    entities.iter().fold(html.to_owned(), |text, (entity, plain)| text.replace(entity, plain))
}

/// What a browser would send of the page's form.
struct Filled(Vec<(String, String)>);

impl Filled {
    fn of(html: &str) -> Self {
        let form = between(html, "action=\"/forecast\"", "</form>");
        let field = |(at, _): (usize, &str)| {
            let (tag, rest) = (form[..at].rsplit('<').next().unwrap(), &form[at..]);
            let value = match tag {
                "input" => between(rest, "value=\"", "\""),
                "textarea" => between(rest, ">", "</textarea>"),
                _ => (between(rest, ">", "</select>").split_once("\" selected"))
                    .map_or("", |(before, _)| before.rsplit('"').next().unwrap()),
            };
            (between(rest, " name=\"", "\"").to_owned(), unescaped(value))
        };
        Self(form.match_indices(" id=\"field-").map(field).collect())
    }

    fn fields(&self) -> Vec<(&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
    }

    #[track_caller]
    fn holds(&self, expected: &Fields<'_>) {
        for (name, value) in expected {
            let found = self.0.iter().find(|(known, _)| known == name).map(|(_, value)| value.trim());
            assert_eq!(found, Some(*value), "{name}");
        }
    }

    fn file(&self, server: &Server) -> Value {
        post(server, &self.fields(), &[("action", "json")]).json()
    }
}

fn linked(html: &str, media_type: &str) -> Vec<u8> {
    BASE64_STANDARD
        .decode(between(between(html, &format!("data:{media_type}"), " "), "base64,", "\""))
        .unwrap()
}

fn printed(home: &Home, file: &str, format: &str) -> String {
    home.ok(&with_flags(&["forecast", file, "--format", format]))
}

#[test]
fn the_result_opens_with_the_decision_and_its_downloads_give_the_commands_own() {
    let home = home();
    let server = home.serve(&FLAGS);
    let html = send(&server, &PLAN, &[], 200);
    says(between(&html, "<h1>", "</h1>"), &[ACME, "$765"]);
    says(&html, &["<dd>$765</dd>", "agent &lt;u&gt;", "<svg", "Download the workbook", "href=\"#question\""]);
    Filled::of(&html).holds(&PLAN);
    assert!(linked(&html, "application/vnd.openxmlformats").starts_with(b"PK"));

    for format in ["yaml", "json"] {
        let (reply, name) = (post(&server, &PLAN, &[("action", format)]), format!("inputs.{format}"));
        says(&reply.head, &[&format!("attachment; filename=\"sanderling-forecast-{name}\""), "nosniff"]);
        home.write(&name, reply.body);
        assert_eq!(printed(&home, &name, "html"), String::from_utf8(linked(&html, "text/html")).unwrap());
    }
}

#[test]
fn a_blank_form_is_of_the_usual_workload_and_its_file_names_the_first_month() {
    let home = home();
    let server = home.serve(&FLAGS);
    let html = page(&server, "/forecast", 200);
    says(&html, &["href=\"/forecast\" aria-current", "placeholder=\"10,000\"", "Add an offer"]);
    let form = Filled::of(&html);
    assert!(form.0.iter().all(|(_, value)| value.is_empty()));
    let file = form.file(&server);
    assert!(file["start"].is_string() && file["workloads"] == json!({"workload 1": {}}), "{file}");
    says(&send(&server, &form.fields(), &[], 200), &["Assumed"]);
}

#[test]
fn an_answer_opens_the_form_with_every_key_of_its_question() {
    // The presets name real offerings.
    let home = idle_home();
    let server = home.serve(&[]);
    let whole = "title=Ours&as_of=2026-12-25&sessions=100&duration=1h&incumbent=e2b&disk=20GiB&burst=10/30s\
        &isolation=microvm&compliance=soc2,hipaa&start=p95%3D2s&budget=3,000&prefer-features=fork\
        &weights=cost%3D3&exclude=daytona&accept=incident&measured-only=true";
    let presets = sanderling_advisor::query::presets()
        .into_iter()
        .map(|preset| format!("preset={}&gpu=none", preset.name));
    for question in presets.chain([whole.to_owned()]) {
        let answer = page(&server, &format!("/answer?{question}"), 200);
        let link = between(&answer, "href=\"/forecast?", "\">Plan the year");
        let form = Filled::of(&page(&server, &format!("/forecast?{}", unescaped(link)), 200));
        let file = form.file(&server);
        let workload = file["workloads"].as_object().unwrap().values().next().unwrap();
        let mut again = server.post("/v1/recommendations", workload.to_string()).json()["query"].take();
        let mut asked = server.get(&format!("/v1/recommendations?{question}")).json()["query"].take();
        if question == whole {
            form.holds(&[("title", "Ours"), ("workload-1-sessions", "100"), ("workload-1-incumbent", "e2b")]);
            (again["title"], again["as_of"]) = (file["title"].clone(), file["as_of"].clone());
        } else {
            asked.as_object_mut().unwrap().retain(|key, _| key != "preset" && key != "title");
        }
        assert_eq!(again, asked, "{question}");
    }
}

#[test]
fn workloads_and_offers_come_and_go_without_losing_what_is_typed() {
    let home = home();
    let server = home.serve(&FLAGS);
    let unfinished =
        [("workload-2-memory", "lots"), ("workload-2-other", "a: [\r\n</textarea>"), ("file", "half")];
    let mut form =
        Filled::of(&send(&server, &[&PLAN[..], &unfinished].concat(), &[("action", "add-offer")], 200));
    for action in ["add-workload", "add-offer"].repeat(7) {
        form = Filled::of(&send(&server, &form.fields(), &[("action", action)], 200));
    }
    form.holds(&[&PLAN[..], &unfinished, &[("workload-8-name", ""), ("offer-8-name", "")]].concat());
    let full = send(&server, &form.fields(), &[("action", "add-workload")], 200);
    says(&full, &["at most 8 workloads", "at most 8 offers"]);
    assert!(!full.contains("workload-9") && !full.contains("value=\"add-"));

    let fewer = Filled::of(&send(&server, &form.fields(), &[("action", "remove-workload-1")], 200));
    fewer.holds(&[("workload-1-name", "evals"), ("workload-1-memory", "lots"), ("offer-1-commit", "$500")]);
    let mended = [("workload-1-memory", ""), ("workload-1-other", ""), ("file", ""), ("action", "json")];
    let file = post(&server, &fewer.fields(), &mended).json();
    assert_eq!([&file["workloads"], &file["offers"]].map(|list| list.as_object().unwrap().len()), [1, 1]);
    says(&send(&server, &PLAN, &[("workload-9-name", "extra")], 400), &["no such field"]);
}

#[test]
fn a_mistake_is_beside_its_field_in_the_forms_words() {
    let home = home();
    let server = home.serve(&FLAGS);
    let long = "x".repeat(41);
    let cases: &[(&Fields<'_>, &str, &str)] = &[
        (&[("start", "soon")], "start", "is not a month"),
        (&[("months", "61")], "months", "at most 60"),
        (&[("vendor-cost", "lots")], "vendor-cost", "lots"),
        (&[("other", "exclud: [bolt]")], "other", "exclude"),
        (&[("other", "workloads: {a: {}}")], "other", "fields of their own"),
        (&[("workload-2-name", "Agent <U>")], "workload-2-name", "Another workload has this name"),
        (&[("workload-2-name", &long)], "workload-2-name", "40 characters"),
        (&[("workload-2-name", "agent <u>.b"), ("workload-2-vcpu", "0")], "workload-2-vcpu", "vCPUs (agent"),
        (&[("workload-1-growth", "growth")], "workload-1-growth", "\"growth\" is not a rate"),
        (&[("workload-1-moving-cost", "$5/month")], "workload-1-moving-cost", "whole sum"),
        (&[("workload-1-incumbent", "nobody")], "workload-1-incumbent", "nobody"),
        (&[("workload-1-require", "hippa")], "workload-1-require", "hipaa"),
        (&[("workload-1-require", "region")], "workload-1-require", "needs a value"),
        (&[("workload-1-require", "keeps: all of it")], "workload-1-require", "all of it"),
        (&[("workload-1-require", "sessions: 5")], "workload-1-require", "another field too"),
        (&[("workload-1-later", "EU")], "workload-1-later-from", "Give the month"),
        (&[("workload-1-later-from", "2027-02")], "workload-1-later", "what is required"),
        (
            &[("workload-1-later", "EU"), ("workload-1-later-from", "May")],
            "workload-1-later-from",
            "not a month",
        ),
        (
            &[("workload-1-later", "region: Atlantis"), ("workload-1-later-from", "2027-02")],
            "workload-1-later",
            "Atlantis",
        ),
        (&[("workload-1-other", "from: 2027-02\r\nuntil: 2027-01")], "workload-1-other", "line 2"),
        (&[("workload-1-other", "workload: {sessions: 5}")], "workload-1-other", "another field too"),
        (&[("workload-1-other", "a: [")], "workload-1-other", "valid YAML"),
        (&[("workload-1-stored", "query.yaml")], "workload-1-stored", "reads no files"),
        (&[("workload-1-other", "trace: query.yaml")], "workload-1-other", "reads no files"),
        (&[("workload-1-stored", "usage:nothing")], "workload-1-stored", "nothing"),
        (&[("offer-1-offering", "")], "offer-1-offering", "Choose the vendor"),
        (&[("offer-1-term", "")], "offer-1-term", "\"12mo\" in “Term”"),
        (&[("offer-1-term", "12")], "offer-1-term", "\"12\" in “Months”"),
        (&[("offer-1-term", "long")], "offer-1-term", "whole number of months"),
        (&[("offer-1-discount", ""), ("offer-1-commit", "")], "offer-1-discount", "“Commitment”"),
        (&[("offer-1-prepaid", "$100"), ("offer-1-credit", "$50")], "offer-1-credit", "less than is prepaid"),
        (&[("file", "months: 3\r\nworkloads: {a: {growht: 5%}}")], "file", "Line 2: workloads.a.growht"),
    ];
    for (changes, field, words) in cases {
        let html = send(&server, &PLAN, changes, 400);
        let alert = unescaped(between(&html, "role=\"alert\"", "</div>"));
        says(&alert, &[&format!("href=\"#field-{field}\""), words]);
        assert_eq!(alert.matches("<li>").count(), 1, "{alert}");
        says(&html, &[&format!("id=\"{field}-help\"><strong class=\"mistake\">")]);
        Filled::of(&html).holds(&[*changes, &[("workload-2-sessions", "50")]].concat());
    }

    let several = [
        ("workload-1-vcpu", "0"),
        ("workload-1-growth", "x"),
        ("workload-2-memory", "x"),
        ("offer-1-commit", "x"),
    ];
    let html = send(
        &server,
        &PLAN,
        &[&several[..], &[("offer-1-discount-beyond", "false"), ("action", "yaml")]].concat(),
        400,
    );
    assert_eq!(html.matches(" aria-invalid").count(), several.len(), "{html}");
}

#[test]
fn a_pasted_file_fills_the_form_and_means_the_same() {
    const FILE: &str = "\
start: 2027-01
months: 3
title: 'null'
exclude: [crate]
workloads:
  '007': # A name that looks like a number.
    workload: {sessions: 100, duration: 1h, cpu-busy: 10%}
    require: {isolation: microvm, budget: $3,000, start: {p95: 2s}}
    growth: 100%
    incumbent: bolt
    moving_cost: $20
    changes: [{from: 2027-03, growth: 0%}, {from: 2027-02, require: {compliance: [soc2], features: [fork]}}]
  'a: b # c': {workload: {duration: 1h}, volumes: [10, 20, 30], peaks_at: night}
offers:
  'true': {offering: acme, discount: 10%, term: 1mo, renews: yes, discount_fees: no}
";
    let home = home();
    let server = home.serve(&FLAGS);
    let form = Filled::of(&send(&server, &PLAN, &[("file", FILE)], 200));
    form.holds(&[
        ("file", ""),
        ("workload-1-name", "007"),
        ("workload-1-require", "isolation: microvm\r\nbudget: $3000"),
        ("workload-1-later", "compliance: soc2\r\nfeatures: fork"),
        ("workload-1-later-from", "2027-02"),
        ("workload-2-peaks-at", "night"),
        ("offer-1-commit", ""),
        ("offer-1-discount-fees", "false"),
    ]);
    home.write("pasted.yaml", FILE);
    home.write("downloaded.yaml", post(&server, &form.fields(), &[("action", "yaml")]).body);
    let [pasted, downloaded] = ["pasted.yaml", "downloaded.yaml"].map(|file| {
        let mut forecast: Value = serde_json::from_str(&printed(&home, file, "json")).unwrap();
        forecast["query"].take();
        forecast
    });
    assert_eq!(downloaded, pasted);
}

#[test]
fn a_workload_can_start_from_stored_usage() {
    let home = home();
    in_store(&sqlite(&home), async |store| {
        let mut source =
            Source { target: "ours".into(), driver: "e2b".into(), progress: "{}".into(), revision: 0 };
        let record = |day| {
            let start = format!("2026-11-{day:02}T00:00:00Z");
            let json = json!({"start": start, "duration": "1h"}).to_string();
            Record { id: start.clone(), started_at: start.parse().unwrap(), json }
        };
        store.add_usage(&mut source, &Vec::from_iter((1..=30).map(record))).await.unwrap();
    });
    let server = home.serve(&FLAGS);
    says(&page(&server, "/forecast", 200), &["<option value=\"usage:ours\">ours, 2026-11-01 to 2026-11-30"]);
    let fields = [("months", "2"), ("workload-1-stored", "usage:ours")];
    let html = send(&server, &fields, &[], 200);
    home.write("inputs.yaml", post(&server, &fields, &[("action", "yaml")]).body);
    assert_eq!(printed(&home, "inputs.yaml", "csv").into_bytes(), linked(&html, "text/csv"));
    assert!(!html.contains("is a default for"));
}

/// What the page's form for a decision sends.
fn decision(html: &str, note: &str) -> String {
    let [file, seen] =
        ["forecast", "seen"].map(|name| unescaped(between(html, &format!("name=\"{name}\" value=\""), "\"")));
    encoded(&[("forecast", &file), ("seen", &seen), ("title", "Our <u>year"), ("note", note)])
}

#[test]
fn a_forecast_is_saved_once_and_only_at_the_figures_that_were_shown() {
    let home = home();
    let server = home.serve(&FLAGS);
    let save = |html: &str, note: &str| server.post("/decisions", decision(html, note));
    let refused = |html: &str, note: &str, status| checked(&server, "/decisions", &save(html, note), status);
    let shown = send(&server, &PLAN, &[], 200);
    let long = "x".repeat(sanderling_decisions::LONGEST_NOTE + 1);
    says(&refused(&shown, &long, 400), &["id=\"note-mistake\"", &long, "<dd>$765</dd>"]);

    edit(&home, "catalog/acme.yaml", "$1.00", "$1.20");
    reload(&server);
    let today = refused(&shown, "Agreed <u>", 409);
    says(
        &today,
        &["has changed since you opened it", "<dd>$918</dd>", "Agreed &lt;u&gt;", "Our &lt;u&gt;year"],
    );
    Filled::of(&today).holds(&[("workload-1-name", "agent <u>"), ("offer-1-commit", "$500")]);
    assert_eq!(server.get("/v1/decisions").json()["decisions"], json!([]));

    let click = || between(&save(&today, "Agreed").head, "location: ", "\r").to_owned();
    let path = click();
    assert_eq!(click(), path);
    says(&page(&server, &path, 200), &["Our &lt;u&gt;year", "Agreed", "$918"]);
    home.ok(&with_flags(&["decision", "verify", path.trim_start_matches("/decisions/")]));

    for offering in ["acme", "bolt"] {
        edit(&home, &format!("catalog/{offering}.yaml"), "microvm", "container");
    }
    reload(&server);
    says(&refused(&today, "Agreed", 400), &["No option fits", "name=\"forecast\"", "Agreed&#10;"]);
    assert!(!send(&server, &PLAN, &[], 200).contains("Save as a decision"));
}

#[test]
fn it_has_the_access_rules_and_limits_of_any_computation() {
    let home = home();
    let body = encoded(&PLAN);
    let sent =
        |server: &Server, headers: &Fields<'_>| server.request("POST", "/forecast", headers, body.as_bytes());
    let local = home.serve(&FLAGS);
    assert_eq!(sent(&local, &[("Origin", "https://elsewhere.example")]).status, 403);
    assert_eq!(post(&local, &PLAN, &[("file", &"#".repeat(65 << 10))]).status, 413);

    let guarded = |flags: &[&str]| {
        let mut command = home.command(&with_flags(&[&["serve", "--listen", "127.0.0.1:0"], flags].concat()));
        command.env("SANDERLING_TOKEN", "made-up-and-long-enough");
        home.serve_with(command)
    };
    let (closed, open) = (guarded(&[]), guarded(&["--open-reads"]));
    assert_eq!([sent(&closed, &[]).status, sent(&open, &[]).status], [401, 200]);
    let saving = decision(&sent(&open, &[]).text(), "Agreed");
    assert_eq!(open.request("POST", "/decisions", &[], saving.as_bytes()).status, 401);
    let as_browser = [("Accept", "text/html"), ("Content-Type", "application/x-www-form-urlencoded")];
    says(
        &sent(&closed, &as_browser).text(),
        &["resend=%2Fforecast", "name=\"offer-1-commit\" value=\"$500\""],
    );
    let resent = send(&closed, &PLAN, &[("token", "made-up-and-long-enough")], 200);
    assert!(!resent.contains("made-up-and"));
}
