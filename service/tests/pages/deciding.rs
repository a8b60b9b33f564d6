//! Saving, listing, retiring and deleting decisions.

use std::{io::Write, net::TcpStream};

use crate::{
    between,
    fixtures::{FLAGS, edit, home, save},
    page, reload, says,
    support::{Reply, Server, eventually},
};

const QUESTION: &str = "sessions=100&duration=1h&isolation=microvm&budget=250";
const NOTE: &str = "Agreed&#10;&lt;/textarea&gt;";

/// Sends the form on a page, with a note.
fn submit(server: &Server, html: &str) -> Reply {
    submit_choice(server, html, "acme")
}

fn submit_choice(server: &Server, html: &str, choice: &str) -> Reply {
    let seen = between(html, "name=\"seen\" value=\"", "\"");
    let fields =
        [("question", QUESTION), ("seen", seen), ("choose", choice), ("note", "Agreed\r\n</textarea>")];
    server.post(
        "/decisions",
        url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish(),
    )
}

fn answer(server: &Server) -> String {
    page(server, &format!("/answer?{QUESTION}"), 200)
}

#[track_caller]
fn not_saved(reply: &Reply, status: u16, why: &str) {
    assert_eq!(reply.status, status, "{}", reply.text());
    says(&reply.text(), &["The decision was not saved", why, NOTE]);
}

fn saved_prices(server: &Server) -> Vec<String> {
    let list = server.get("/v1/decisions").json();
    list["decisions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["monthly"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_double_click_saves_one() {
    let home = home();
    let server = home.serve(&FLAGS);
    let html = answer(&server);
    let click = || between(&submit(&server, &html).head, "location: ", "\r").to_owned();
    let [one, other] =
        std::thread::scope(|scope| [scope.spawn(click), scope.spawn(click)].map(|sent| sent.join().unwrap()));
    assert_eq!([&one, &other], [&click(); 2]);
    assert_eq!(saved_prices(&server), ["$100.00"]);
}

#[test]
fn a_price_that_was_not_seen_is_shown_and_not_saved() {
    let home = home();
    let server = home.serve(&FLAGS);
    let html = answer(&server);
    edit(&home, "catalog/acme.yaml", "$1.00", "$1.50");
    reload(&server);
    let refused = submit(&server, &html);
    not_saved(&refused, 409, "Sons is now $150.00");
    assert!(!refused.text().contains("is the same"));
    assert_eq!(saved_prices(&server), [""; 0]);

    edit(&home, "catalog/acme.yaml", "made-up", "invented");
    reload(&server);
    assert_eq!(submit(&server, &refused.text()).status, 303);
    assert_eq!(saved_prices(&server), ["$150.00"]);
}

#[test]
fn the_note_is_given_back_when_nothing_qualifies_or_the_store_fails() {
    let home = home();
    let server = home.serve(&FLAGS);
    let html = answer(&server);
    std::fs::rename(home.path("store.db"), home.path("away.db")).unwrap();
    not_saved(&submit(&server, &html), 500, "Something failed inside the service");
    std::fs::rename(home.path("away.db"), home.path("store.db")).unwrap();

    edit(&home, "catalog/acme.yaml", "$1.00", "$9.00");
    edit(&home, "catalog/bolt.yaml", "$2.00", "$9.00");
    reload(&server);
    not_saved(&submit(&server, &html), 400, "Nothing qualifies any more");
}

#[test]
fn the_note_is_given_back_by_a_busy_service() {
    let home = home();
    let server = home.serve(&[&FLAGS[..], &["--max-requests", "1"]].concat());
    let html = answer(&server);
    let mut unfinished = Vec::new();
    eventually("the one place to be taken", || {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        write!(stream, "POST /v1/recommendations HTTP/1.0\r\nContent-Length: 9\r\n\r\n").unwrap();
        unfinished.push(stream);
        server.get("/v1/catalog").status == 503
    });
    not_saved(&submit(&server, &html), 503, "too busy");
}

#[test]
fn the_list_has_broken_ones_first_on_its_first_page_and_only_a_proved_choice_green() {
    let home = home();
    let broken = save(&home, &[]);
    let unproven = save(&home, &["--choose", "bolt", "--compliance", "soc2"]);
    let [holds, retired] = ["One", "Two"].map(|note| save(&home, &["--choose", "bolt", "--note", note]));
    let server = home.serve(&FLAGS);
    says(&page(&server, "/decisions?limit=1", 200), &[&unproven]);
    edit(&home, "catalog/acme.yaml", "microvm", "container");
    reload(&server);
    says(&page(&server, "/decisions?limit=1", 200), &[&broken]);

    for action in ["retire", "delete"] {
        assert_eq!(server.post(&format!("/decisions/{}/{action}", &holds[..11]), "").status, 400);
    }
    assert_eq!(server.post(&format!("/decisions/{retired}/retire"), "").status, 303);
    let list = page(&server, "/decisions", 200);
    let words = [
        "Broken",
        &broken,
        "Holds, but unproven",
        &unproven,
        "Not proved: SOC 2",
        &holds,
        "Retired",
        &retired,
    ];
    assert!(words.map(|word| list.find(word).unwrap()).is_sorted(), "{list}");
    assert_eq!(list.matches("mark met").count(), 1);

    assert_eq!([(); 2].map(|()| server.post(&format!("/decisions/{retired}/delete"), "").status), [303; 2]);
    page(&server, &format!("/decisions/{retired}"), 404);
}

#[test]
fn every_view_of_a_decision_says_whose_private_terms_it_holds() {
    let home = home();
    home.write("ours.yaml", "offerings: {bolt: {meters: {time: {price: $0.50 per hour}}}}");
    let id = save(&home, &["--overlay", "ours.yaml"]);
    let server = home.serve(&FLAGS);
    for path in ["", "/ID", "/ID/report", "/ID/report?format=md"] {
        says(
            &server.get(&format!("/decisions{}", path.replace("ID", &id))).text(),
            &["your private terms for Bölt"],
        );
    }
}

#[test]
fn a_refusal_names_what_moved_and_not_the_choice_that_did_not() {
    let home = home();
    let server = home.serve(&FLAGS);
    for (from, to, moved) in [
        ("$2.00", "$2.20", "is now $220.00"),
        ("  isolation: microvm @docs\n", "", "is no longer proved to fit"),
        ("$2.20", "$9.00", "no longer qualifies"),
        ("$9.00", "$2.00", "is now ranked"),
    ] {
        let html = answer(&server);
        edit(&home, "catalog/bolt.yaml", from, to);
        reload(&server);
        let refused = submit(&server, &html);
        not_saved(&refused, 409, moved);
        let text = refused.text();
        let why = between(&text, "id=\"choice-mistake\">", "</strong>");
        says(why, &["Bölt", moved, "Sons, is the same"]);
        assert!(!why.contains("$100.00"), "{why}");
    }
}

#[test]
fn a_choice_that_no_longer_qualifies_is_empty_until_the_buyer_picks() {
    let home = home();
    let server = home.serve(&FLAGS);
    let html = answer(&server);
    edit(&home, "catalog/acme.yaml", "microvm", "container");
    reload(&server);
    let refused = submit(&server, &html);
    not_saved(&refused, 400, "excludes");
    let unpicked = submit_choice(&server, &refused.text(), "");
    not_saved(&unpicked, 400, "Pick the offering");
    for html in [refused.text(), unpicked.text()] {
        let choices = between(&html, "<select id=\"save-choose\"", "</select>");
        says(choices, &[" required", "<option value=\"\" selected>"]);
        assert_eq!(choices.matches(" selected").count(), 1);
    }
    assert_eq!(saved_prices(&server), [""; 0]);
    assert_eq!(submit_choice(&server, &unpicked.text(), "bolt").status, 303);
}
